import { join } from 'pathe'
import { serializeDocument, type Content } from '#shared/documents/document'
import type { RgbaImage } from '#shared/imaging/image'
import { encodePng } from '../../electron/io/encodePng'
import { writeAtomically } from '../../electron/io/writeAtomically'
import { caveMap } from './cave'
import { caveTiles } from './caveTiles'
import { HERO_PIVOT, heroAnimations } from './hero'
import { sheetSprite } from './sheetSprite'
import { TANK_PIVOT, tankAnimations } from './tank'

/** Draws the sample workspace: its art, and the documents that use it. */
export async function writeSample(folder: string): Promise<void> {
  const art = (name: string): string => join(folder, 'art', `${name}.png`)
  const tank = sheetSprite(art('tank'), TANK_PIVOT, tankAnimations())
  const hero = sheetSprite(art('hero'), HERO_PIVOT, heroAnimations())
  const tiles = caveTiles()
  const cave = caveMap(
    { file: art('cave-tiles'), width: tiles.width, height: tiles.height },
    join(folder, 'tank.sprite.json'),
    join(folder, 'hero.sprite.json'),
  )

  const images: Record<string, RgbaImage> = { tank: tank.image, hero: hero.image, 'cave-tiles': tiles }
  for (const [name, image] of Object.entries(images)) await writeAtomically(art(name), await encodePng(image))

  const documents: Record<string, Content> = {
    'tank.sprite.json': tank.sprite,
    'hero.sprite.json': hero.sprite,
    'cave.map.json': cave,
  }
  for (const [name, content] of Object.entries(documents)) {
    await writeAtomically(join(folder, name), serializeDocument(content, join(folder, name)))
  }
}
