import { basename, dirname, isAbsolute } from 'pathe'
import type { Size } from '../../base/geometry'
import { resolve } from '../../base/paths'
import { toProblem } from '../../base/problems'
import type { ImageLoader } from '../../codecs/imageLoader'
import type { Notes } from '../notes'
import type { Host } from '../../host/host'
import { firstExisting } from '../../host/spelling'
import type { SizedImage } from '../../map/model'

/** An import in progress, at one of its files. Paths in that file are relative to it. */
export interface Reading {
  file: string
  host: Host
  images: ImageLoader
  notes: Notes
}

interface NamedImage {
  image?: string
  transparentcolor?: string
}

/** Where a named file is. A map from another machine may spell it in another case, or name a drive that is not here. */
export async function locate(written: string, { file, host }: Pick<Reading, 'file' | 'host'>): Promise<string> {
  const name = written.replace(/^file:\/\/(\/(?=[a-z]:))?/i, '')
  const stated = resolve(dirname(file), name)
  const candidates = isAbsolute(name) ? [stated, resolve(dirname(file), basename(name))] : [stated]
  return (await firstExisting(candidates, dirname(file), host)) ?? stated
}

/** The image with its real size; or, when it cannot be read, with the size that the file gave it. */
export async function readImage(named: NamedImage, stated: Size, reading: Reading): Promise<SizedImage | undefined> {
  if (!named.image) return undefined
  const file = await locate(named.image, reading)
  const keyed = named.transparentcolor && { colorKey: `#${named.transparentcolor.slice(-6)}` }
  try {
    const { width, height } = await reading.images.image({ file })
    return { file, width, height, ...keyed }
  } catch (error) {
    const isMissing = toProblem(error, file).key === 'files.missing'
    reading.notes.add(isMissing ? 'tiled.missingImages' : 'tiled.unreadableImages', file)
    return { file, ...stated, ...keyed }
  }
}
