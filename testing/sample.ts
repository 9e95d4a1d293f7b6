import { cpSync } from 'node:fs'
import { join } from 'pathe'

const SAMPLE = join(import.meta.dirname, '../resources/sample')

/** The sample as it is shipped: its hero is still zipped, whatever has been unpacked in the checkout. */
export function copySample(folder: string) {
  cpSync(SAMPLE, folder, { recursive: true, filter: (path) => join(path) !== join(SAMPLE, 'art/hero') })
  return folder
}
