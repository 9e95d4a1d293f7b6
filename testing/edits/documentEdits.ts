import { ImageLoader } from '#shared/codecs/imageLoader'
import { FIXTURES } from '../fixtures'
import { host } from '../host'
import type { Dice } from './dice'
import { mapEdits } from './mapEdits'
import { spriteEdits } from './spriteEdits'
import { tilesetEdits } from './tilesetEdits'
import { typesEdits } from './typesEdits'
import { worldEdits } from './worldEdits'

export const FIXTURE_DOCUMENTS = ['hero.sprite.json', 'cave.map.json', 'rock.tileset.json']

/** With what only Tiled makes: rearranged tiles, columns, and a list with the types of its items. */
export const TILED_COLLECTION = 'v2/tiled/props.tileset.json'

/** One of every kind. */
export const EVERY_KIND = [
  ...FIXTURE_DOCUMENTS.map((name) => `v1/${name}`),
  TILED_COLLECTION,
  'v2/tiled/store.map.json',
  'v2/oriented/town.map.json',
  'v2/oriented/hills.map.json',
  'v2/typed/project.types.json',
  'v2/world/castle.world.json',
]

const folder = `${FIXTURES}/v1`
const sheet = await new ImageLoader(host).image({ file: `${folder}/art/hero.png` })
const image = { file: `${folder}/art/hero.png`, width: sheet.width, height: sheet.height }

/** The edits that the editor could offer for one of the first fixture's documents, by name. `earlier` is a revision to paste from. */
export function editsOf(dice: Dice, content, earlier) {
  if (content.kind === 'sprite') return spriteEdits(dice, content, earlier, sheet)
  if (content.kind === 'types') return typesEdits(dice, content)
  if (content.kind === 'world') return worldEdits(dice, content, `${FIXTURES}/v2/world/castle.world.json`)
  if (content.kind === 'tileset') return tilesetEdits(dice, content, image)
  return mapEdits(dice, content, earlier, { folder, image, sprite: `${folder}/hero.sprite.json` })
}
