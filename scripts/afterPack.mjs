// The image codec needs Microsoft's C runtime, which a fresh Windows lacks. Node looks for it beside the codec.

import { copyFileSync, readdirSync } from 'node:fs'
import { dirname, join } from 'node:path'

const RUNTIME = 'vcruntime140.dll'

/** @param {{ electronPlatformName: string, appOutDir: string }} packed */
export default function afterPack({ electronPlatformName, appOutDir }) {
  if (electronPlatformName !== 'win32') return
  const installed = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', RUNTIME)
  for (const file of readdirSync(appOutDir, { recursive: true, encoding: 'utf8' })) {
    if (file.endsWith('.node')) copyFileSync(installed, join(appOutDir, dirname(file), RUNTIME))
  }
}
