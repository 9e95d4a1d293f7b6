import type { Size } from '../../base/geometry'
import { stemOf } from '../../base/names'

const SIZE = /(?<!\d)([1-9]\d{0,4}) ?[x×] ?([1-9]\d{0,4})(?!\d)(?: ?px)?/i
const SIZE_WITH_PUNCTUATION = new RegExp(String.raw`([\s_.@-]*)[([]?${SIZE.source}[)\]]?([\s_.-]*)`, 'i')

/** 32×32 for `Run (32x32).png`. Only a hint: it may be the whole image's size, or a count of columns and rows. */
export function sizeInName(fileName: string): Size | null {
  const match = SIZE.exec(stemOf(fileName))
  return match && { width: Number(match[1]), height: Number(match[2]) }
}

/** `Run` for `art/Run (32x32).png`. A name that is nothing but a size is kept. */
export function nameWithoutSize(fileName: string): string {
  const stem = stemOf(fileName)
  const match = SIZE_WITH_PUNCTUATION.exec(stem)
  if (!match) return stem
  const [before, after] = [stem.slice(0, match.index), stem.slice(match.index + match[0].length)]
  return [before, after].filter(Boolean).join(match[1] || match[4]) || stem
}
