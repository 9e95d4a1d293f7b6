import { cp } from 'node:fs/promises'
import { app } from 'electron'
import { join } from 'pathe'
import { onDisk } from '../io/diskError'

/** The user's own copy of the sample workspace. Files that they have changed there are kept. */
export async function copySample(): Promise<string> {
  const shipped = join(app.isPackaged ? process.resourcesPath : join(import.meta.dirname, '../../resources'), 'sample')
  const copy = join(app.getPath('userData'), 'Sample')
  await onDisk(copy, () => cp(shipped, copy, { recursive: true, force: false }))
  return copy
}
