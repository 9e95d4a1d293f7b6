import type { MessageKey } from '../messages/translate'
import { InputError } from './problems'

export const MEBIBYTE = 2 ** 20

/** The most that Framefall reads. `docs/limits.md` gives each one, and a test holds it to these. */
export const LIMITS = {
  fileMebibytes: 512,
  imagePixels: 16_384 ** 2,
  // A BMP, a WebP or a JPEG, as RGBA.
  otherImageMebibytes: 512,
  gridCells: 65_536,
  frames: 100_000,
  framePixels: 2 ** 32,
  boxes: 1_000_000,
  layers: 4096,
  mapSide: 65_536,
  mapCells: 2 ** 28,
  paintedCells: 2 ** 26,
  cellsUnderTile: 2 ** 20,
  // These three fill the bits of a cell.
  tilesets: 255,
  tileColumns: 1024,
  tileRows: 2048,
  importedRooms: 10_000,
  // Of LDtk's value layers. Rules run over every cell, whether or not the file lists it.
  unlistedCells: 2 ** 22,
  patternSeconds: 2,
  nesting: 128,
  // A group or a class is two levels here, and may have been one in the file that it was imported from.
  documentNesting: 512,
  folderFiles: 1_000_000,
  archiveEntries: 100_000,
  archiveMebibytes: 4096,
}

export const MAX_FILE_BYTES = LIMITS.fileMebibytes * MEBIBYTE

/** An image's limit, as messages give it. */
export const MEGAPIXELS = Math.floor(LIMITS.imagePixels / 1e6)

/** The limits that have a sentence of their own. */
type Counted<Key = MessageKey> = Key extends `limits.${infer Limit extends keyof typeof LIMITS}` ? Limit : never

/** Call this with what a file declares, before making room for it. */
export function checkLimit(limit: Counted, amount: number, file: string): void {
  if (amount > LIMITS[limit]) throw limitError(limit, file, amount)
}

export function limitError(limit: Counted, file: string, amount = Infinity): InputError {
  const shown = (count: number): string => Math.ceil(count).toLocaleString('en')
  return new InputError(file, `limits.${limit}`, { amount: shown(amount), limit: shown(LIMITS[limit]) })
}
