import { peekText } from '../base/text/decodeText'

const OUR_EXPORT = /"format"\s*:\s*"framefall\.(sprite|map|world)"/

export function isOurExport(bytes: Uint8Array): boolean {
  return OUR_EXPORT.test(peekText(bytes))
}

export function isOurSpriteExport(bytes: Uint8Array): boolean {
  return OUR_EXPORT.exec(peekText(bytes))?.[1] === 'sprite'
}
