import { InputError } from '../../../base/problems'
import { decodeText, peekText } from '../../../base/text/decodeText'
import { isRecord } from '../../../base/text/parseJson'
import type { SourceFile } from '../../../host/host'
import { fromJson } from './fromJson'
import { fromXml } from './fromXml'

export interface TiledFile {
  kind: 'map' | 'tileset' | 'template'
  /** In the shape of today's JSON, but not yet checked. */
  json: Record<string, unknown>
}

/** Tiled's JavaScript export, which is its JSON as the last argument of a call. */
const SCRIPT_START = /^\(function\(name,data\)\{/

export function looksLikeTiled({ path, bytes }: SourceFile): boolean {
  const start = peekText(bytes).trimStart()
  // An extension is enough for a damaged file, so that it gets a useful error; but `.tsx` is React's too.
  if (/\.(tmx|tmj|tsj|tx|tj)$/i.test(path) && /^[<{]/.test(start)) return true
  if (start.startsWith('<')) return /<(map|tileset)\s[^>]*\btilewidth\s*=/.test(start)
  if (SCRIPT_START.test(start)) return true
  if (!/^[{/]/.test(start) || /"format"\s*:\s*"framefall\./.test(start)) return false
  // Tiled sorts its keys, which puts the telling ones after the layers.
  return /"(tilewidth|tiledversion|compressionlevel)"\s*:/.test(peekText(bytes, bytes.length))
}

/** Reads any of Tiled's files, in either syntax and of any age. */
export function parseTiled({ path, bytes }: SourceFile): TiledFile {
  const whole = decodeText(bytes, path)
  const text = SCRIPT_START.test(whole) ? whole.slice(whole.indexOf('\n{'), whole.lastIndexOf('}') + 1) : whole
  const json = /^\s*</.test(text) ? fromXml(text, path) : fromJson(text, path)
  const kind = isRecord(json) ? kindOf(json) : undefined
  if (!isRecord(json) || !kind) throw new InputError(path, 'tiled.notTiled')
  return { kind, json }
}

// Old JSON files have no `type`.
function kindOf(json: Record<string, unknown>): TiledFile['kind'] | undefined {
  if (json.type === 'map' || 'layers' in json) return 'map'
  if (json.type === 'tileset' || 'tilewidth' in json) return 'tileset'
  return json.type === 'template' ? 'template' : undefined
}
