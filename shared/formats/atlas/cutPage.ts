import { basename, dirname, join, resolve } from 'pathe'
import type { Size } from '../../base/geometry'
import { stemOf } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import type { SliceDraft } from '../../convert/grouping/buildSprite'
import type { Host } from '../../host/host'
import { firstExisting } from '../../host/spelling'
import { cutPicture, type Picture } from '../../imaging/picture'
import { hashImage } from '../../imaging/trim'
import type { AtlasFrame, AtlasPage } from './atlas'

/** Finds a page's image, and cuts and hashes its frames. */
export async function cutPage(page: AtlasPage, dataFile: string, isOnlyPage: boolean, host: Host): Promise<CutPage> {
  const { file, problems } = await findImage(page.image, dataFile, isOnlyPage, host)
  const image = await new ImageLoader(host).image({ file })
  const cuts = page.frames.map((frame, index): SliceDraft => {
    host.progress(index, page.frames.length)
    const { name, pivot, durationMs } = frame
    refuseOutside(frame, image, dataFile)
    const picture = pictureOf(frame, file)
    const pixels = cutPicture(image, picture)
    const { width, height } = pixels
    return { name, picture, width, height, hash: hashImage(pixels), ...(durationMs && { durationMs }), pivot }
  })
  return { cuts, problems }
}

interface CutPage {
  cuts: SliceDraft[]
  problems: Problem[]
}

function pictureOf({ rect, rotated, frame }: AtlasFrame, file: string): Picture {
  const size = frame && { ...frame, width: Math.max(1, frame.width), height: Math.max(1, frame.height) }
  if (rect.width > 0 && rect.height > 0)
    return { file, rect, ...(rotated && { rotated }), ...(size && { frame: size }) }
  // Nothing lies outside the page, so that is where an empty frame is cut from.
  return { file, rect: { x: -1, y: -1, width: 1, height: 1 }, ...(size && { frame: size }) }
}

function refuseOutside({ name, rect }: AtlasFrame, { width, height }: Size, dataFile: string): void {
  if (rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= width && rect.y + rect.height <= height) return
  throw new InputError(dataFile, 'import.atlasOutside', { name, width, height })
}

/** Atlases get renamed and moved, and carry paths from other machines. */
async function findImage(
  named: string | undefined,
  dataFile: string,
  isOnlyPage: boolean,
  host: Host,
): Promise<{ file: string; problems: Problem[] }> {
  const folder = dirname(dataFile)
  const stated = named && resolve(folder, named)
  const found = stated && (await firstExisting([stated], folder, host))
  if (found) return { file: found, problems: [] }

  const namesakes = isOnlyPage ? ['png', 'webp', 'bmp', 'jpg', 'jpeg'].map((type) => `${stemOf(dataFile)}.${type}`) : []
  const candidates = [...(stated ? [basename(stated)] : []), ...namesakes].map((name) => join(folder, name))
  const file = await firstExisting(candidates, folder, host)
  if (!file) throw new InputError(dataFile, 'import.atlasNoImage', { image: named || `${stemOf(dataFile)}.png` })
  const problems = named ? [warning(dataFile, 'import.atlasOtherImage', { named, used: basename(file) })] : []
  return { file, problems }
}
