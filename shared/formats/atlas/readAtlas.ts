import { dirname, resolve } from 'pathe'
import { InputError } from '../../base/problems'
import { decodeText, peekText } from '../../base/text/decodeText'
import { isOurExport } from '../../convert/ourExports'
import type { Host, SourceFile } from '../../host/host'
import { firstExisting } from '../../host/spelling'
import type { Atlas } from './atlas'
import { readJsonAtlas } from './readJson'
import { readStarlingAtlas } from './readStarling'

const STARLING = /^\s*<[^]*?(?<=<)TextureAtlas[\s>]/
const PACKED_JSON = /"frame"\s*:\s*\{|"(frameTags|smartupdate)"\s*:|^\s*\{\s*"frames"\s*:\s*(\{\s*\}|\[\s*\])/

export interface Pack extends Atlas {
  dataFile: string
}

export function isAtlas(bytes: Uint8Array): boolean {
  const start = peekText(bytes)
  if (isOurExport(bytes)) return false
  if (STARLING.test(start) || PACKED_JSON.test(start)) return true
  // Some packers write long lists before the frames.
  return /^\s*\{\s*"(meta|animations)"/.test(start) && PACKED_JSON.test(peekText(bytes, bytes.length))
}

/** The data file, then the others of its multipack, over which an animation's frames may be spread. */
export async function readPacks(file: SourceFile, host: Host): Promise<[Pack, ...Pack[]]> {
  const packs: [Pack, ...Pack[]] = [readPack(file)]
  for (const { dataFile, relatedFiles = [] } of packs) {
    const folder = dirname(dataFile)
    for (const name of relatedFiles) {
      const path = await firstExisting([resolve(folder, name)], folder, host)
      if (!path) throw new InputError(dataFile, 'import.atlasNoPack', { name })
      if (packs.some((pack) => pack.dataFile === path)) continue
      const bytes = await host.read(path)
      // An error in its contents would quote them, and an atlas may name any file.
      if (!isAtlas(bytes)) throw new InputError(dataFile, 'trust.notAPack', { name })
      packs.push(readPack({ path, bytes }))
    }
  }
  return packs
}

function readPack({ path, bytes }: SourceFile): Pack {
  const read = STARLING.test(peekText(bytes)) ? readStarlingAtlas : readJsonAtlas
  return { ...read(decodeText(bytes, path), path), dataFile: path }
}
