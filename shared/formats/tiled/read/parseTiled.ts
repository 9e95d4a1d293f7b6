import { InputError } from '../../../base/problems'
import { decodeText, peekText } from '../../../base/text/decodeText'
import { isRecord, parseJson } from '../../../base/text/parseJson'
import type { SourceFile } from '../../../host/host'
import { fromXml } from './fromXml'
import { upgradeOldJson } from './oldJson'

export interface TiledFile {
  kind: 'map' | 'tileset' | 'template'
  /** In the shape of today's JSON, but not yet checked. */
  json: Record<string, unknown>
}

export function looksLikeTiled({ path, bytes }: SourceFile): boolean {
  const start = peekText(bytes).trimStart()
  // An extension is enough for a damaged file, so that it gets a useful error; but `.tsx` is React's too.
  if (/\.(tmx|tmj|tsj|tx|tj)$/i.test(path) && /^[<{]/.test(start)) return true
  if (start.startsWith('<')) return /<(map|tileset)\s[^>]*\btilewidth\s*=/.test(start)
  if (!/^[{/]/.test(start) || /"format"\s*:\s*"framefall\./.test(start)) return false
  // Tiled sorts its keys, which puts the telling ones after the layers.
  return /"(tilewidth|tiledversion|compressionlevel)"\s*:/.test(peekText(bytes, bytes.length))
}

/** Reads any of Tiled's files, in either syntax and of any age. */
export function parseTiled({ path, bytes }: SourceFile): TiledFile {
  const text = decodeText(bytes, path)
  const json = /^\s*</.test(text) ? fromXml(text, path) : parseJson(text, path)
  const kind = isRecord(json) ? kindOf(json) : undefined
  if (!isRecord(json) || !kind) throw new InputError(path, 'tiled.notTiled')
  return { kind, json: upgradeOldJson(json) }
}

// Old JSON files have no `type`.
function kindOf(json: Record<string, unknown>): TiledFile['kind'] | undefined {
  if (json.type === 'map' || 'layers' in json) return 'map'
  if (json.type === 'tileset' || 'tilewidth' in json) return 'tileset'
  return json.type === 'template' ? 'template' : undefined
}
