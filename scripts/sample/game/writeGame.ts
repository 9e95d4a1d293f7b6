import { join } from 'pathe'
import type { Point } from '#shared/base/geometry'
import { derivedId } from '#shared/base/ids'
import { documentFileName } from '#shared/project/documents'
import type { Sprite } from '#shared/sprite/model'
import { writeAtomically } from '../../../electron/io/writeAtomically'
import { at } from '../caveLessons'
import type { DrawnAnimation } from '../drawn'
import { saveConfig, saveDocument, savePng } from '../save'
import { sheetSprite } from '../sheetSprite'
import { BACKDROPS } from './backdrops'
import { equipped, KNIGHT_PIVOT, knightAnimations } from './knight'
import { NOTES } from './notes'
import { PLANS } from './plans'
import { roomOf } from './room'
import { sounds } from './sounds'
import { SWORD_PIVOT, swordAnimations } from './sword'
import { thingAnimations, THINGS_PIVOT, thingTypes } from './things'
import { ruinsTileset } from './tileset'

/** The game has settings of its own, so that the cave and the tutorial's level keep the default body. */
const SETTINGS = { view: { width: 368, height: 208 }, body: { coyoteMs: 100, jumpBufferMs: 100 } }

export async function writeGame(folder: string): Promise<void> {
  const artFile = (name: string): string => join(folder, `art/${name}.png`)
  const soundFile = (name: string): string => join(folder, `sounds/${name}.wav`)
  const fileOf = (...named: Parameters<typeof documentFileName>): string => join(folder, documentFileName(...named))
  const files = {
    knight: fileOf('knight', 'sprite'),
    sword: fileOf('sword', 'sprite'),
    things: fileOf('things', 'sprite'),
    tileset: fileOf('ruins', 'tileset'),
    types: fileOf('project', 'types'),
    world: fileOf('quest', 'world'),
  }
  async function drawSprite(name: string, pivot: Point, animations: DrawnAnimation[]): Promise<Sprite> {
    const { image, sprite } = sheetSprite(artFile(name), pivot, animations)
    await savePng(artFile(name), image)
    return sprite
  }

  for (const [name, wav] of sounds()) await writeAtomically(soundFile(name), wav)
  const knight = await drawSprite('knight', KNIGHT_PIVOT, knightAnimations())
  await saveDocument(files.knight, equipped(knight, { ...files, soundFile }))
  await saveDocument(files.sword, await drawSprite('sword', SWORD_PIVOT, swordAnimations()))
  await saveDocument(files.things, await drawSprite('things', THINGS_PIVOT, thingAnimations()))
  const types = thingTypes(files.things)
  await saveDocument(files.types, types)

  for (const [name, { draw }] of Object.entries(BACKDROPS)) await savePng(artFile(name), draw().image)
  const { image, tileset, stamps } = ruinsTileset(artFile('ruins'))
  await savePng(artFile('ruins'), image)
  await saveDocument(files.tileset, tileset)

  for (const plan of PLANS)
    await saveDocument(fileOf(plan.name, 'map'), roomOf(plan, { tileset, stamps, types, artFile, files }))
  const rooms = PLANS.map((plan) => ({ id: derivedId(plan.name), file: fileOf(plan.name, 'map'), ...at(...plan.at) }))
  await saveDocument(files.world, { kind: 'world', start: rooms[0]?.id, rooms })
  await saveConfig(folder, SETTINGS, NOTES)
}
