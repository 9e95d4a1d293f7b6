import { dirname } from 'pathe'
import { resolve } from '../../base/paths'
import { decodeText, peekText } from '../../base/text/decodeText'
import { isRecord, parseJson } from '../../base/text/parseJson'
import { exportTypeOf } from '../../convert/format'
import { looksLikeTiled, parseTiled } from '../../formats/tiled/read/parseTiled'
import { SIGNATURE, type SourceFile } from '../../host/host'

export function isOurTiledExport(file: SourceFile): boolean {
  return peekText(file.bytes).includes(SIGNATURE) && looksLikeTiled(file)
}

/** The images that were exported with this file. Any other file, or a damaged one, names none. */
export function exportedImages(file: SourceFile): string[] {
  const { path, bytes } = file
  const isTiled = isOurTiledExport(file)
  if (!isTiled && !exportTypeOf(bytes)) return []
  try {
    const json = isTiled ? parseTiled(file).json : parseJson(decodeText(bytes, path), path)
    return imagesIn(json).map((image) => resolve(dirname(path), image))
  } catch {
    return []
  }
}

/** Pages, tilesets, their tiles and image layers, which groups may nest. */
function imagesIn(holder: unknown): string[] {
  if (!isRecord(holder)) return []
  const nested = [holder.pages, holder.tilesets, holder.tiles, holder.layers].flat().flatMap(imagesIn)
  return typeof holder.image === 'string' ? [holder.image, ...nested] : nested
}
