import { peekText } from '../base/text/decodeText'

/** `sprite`, `map` or `world`, for an export in our own JSON. */
export function exportTypeOf(bytes: Uint8Array): string | undefined {
  return /"format"\s*:\s*"framefall\.(sprite|map|world)"/.exec(peekText(bytes))?.[1]
}

export function isOurExport(bytes: Uint8Array): boolean {
  return exportTypeOf(bytes) !== undefined
}
