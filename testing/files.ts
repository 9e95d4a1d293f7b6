import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'pathe'
import { onTestFinished } from 'vitest'

/** A folder holding these files, removed when the current unit test ends. */
export function temporaryFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = join(realpathSync(mkdtempSync(join(tmpdir(), 'framefall-'))))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}
