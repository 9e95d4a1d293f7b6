import { rm } from 'node:fs/promises'
import { join } from 'pathe'
import { importSource } from '#shared/pipeline/import/importSource'
import type { Sprite } from '#shared/sprite/model'
import { zipOf } from '#testing/formats/zip'
import { createNodeHost } from '../../electron/io/nodeHost'
import { writeAtomically } from '../../electron/io/writeAtomically'
import { caveMap } from './cave'
import { caveTiles } from './caveTiles'
import { designed, frameFiles } from './folderSprite'
import { writeGame } from './game/writeGame'
import { heroAnimations } from './hero'
import { HERO_PIVOT } from './heroFigure'
import { NOTES } from './notes'
import { saveConfig, saveDocument, savePng } from './save'
import { sheetSprite } from './sheetSprite'
import { TANK_PIVOT, tankAnimations } from './tank'

const HERO_ARCHIVE = { zip: 'zips/hero.zip', into: 'art/hero' }
const STORED = 0

/** Draws the sample workspace: its art, and the documents that use it. */
export async function writeSample(folder: string): Promise<void> {
  const at = (path: string): string => join(folder, path)

  const tank = sheetSprite(at('art/tank.png'), TANK_PIVOT, tankAnimations())
  await savePng(at('art/tank.png'), tank.image)
  await saveDocument(at('tank.sprite.json'), tank.sprite)

  // Not deflated, since the bytes would then depend on Node's zlib.
  const frames = Object.entries(await frameFiles(heroAnimations))
  await writeAtomically(
    at(HERO_ARCHIVE.zip),
    zipOf(frames.map(([name, content]) => ({ name, content, method: STORED }))),
  )
  await writeAtomically(at('.gitignore'), `/${HERO_ARCHIVE.into}/\n`)
  const hero = await importFrames(frames, at(HERO_ARCHIVE.into))
  await saveDocument(at('hero.sprite.json'), designed(hero, HERO_PIVOT, heroAnimations))

  const tiles = caveTiles()
  const tilesImage = { file: at('art/cave-tiles.png'), width: tiles.width, height: tiles.height }
  await savePng(tilesImage.file, tiles)
  await saveDocument(at('cave.map.json'), caveMap(tilesImage, at('tank.sprite.json'), at('hero.sprite.json')))

  await saveConfig(folder, { archives: [HERO_ARCHIVE] }, NOTES)
  await writeGame(at('quest'))
}

/** Imports them as the editor would. They are not left there, but unpacked when the sample is opened. */
async function importFrames(frames: [name: string, png: Uint8Array][], folder: string): Promise<Sprite> {
  const clear = (): Promise<void> => rm(folder, { recursive: true, force: true })
  await clear()
  await Promise.all(frames.map(([name, png]) => writeAtomically(join(folder, name), png)))
  const { documents, problems } = await importSource(folder, createNodeHost())
  await clear()
  const sprite = documents[0]?.content
  if (sprite?.kind !== 'sprite' || problems.length > 0) throw new Error(`${folder}: ${JSON.stringify(problems)}`)
  return sprite
}
