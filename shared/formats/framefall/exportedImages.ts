import { dirname, resolve } from 'pathe'
import { decodeText, peekText } from '../../text/decodeText'
import { isRecord, parseJson } from '../../text/parseJson'
import type { SourceFile } from '../importer'

const OUR_EXPORT = /"format"\s*:\s*"framefall\.(sprite|map|world)"/

export function isOurExport(bytes: Uint8Array): boolean {
  return OUR_EXPORT.test(peekText(bytes))
}

export function isOurSpriteExport(bytes: Uint8Array): boolean {
  return OUR_EXPORT.exec(peekText(bytes))?.[1] === 'sprite'
}

/** The images that were exported with this file. Any other file, or a damaged one, names none. */
export function exportedImages({ path, bytes }: SourceFile): string[] {
  if (!isOurExport(bytes)) return []
  try {
    const json = parseJson(decodeText(bytes, path), path)
    return imagesIn(json).map((image) => resolve(dirname(path), image))
  } catch {
    return []
  }
}

/** Pages, tilesets and image layers, which groups may nest. */
function imagesIn(holder: unknown): string[] {
  if (!isRecord(holder)) return []
  const nested = [holder.pages, holder.tilesets, holder.layers].flat().flatMap(imagesIn)
  return typeof holder.image === 'string' ? [holder.image, ...nested] : nested
}
