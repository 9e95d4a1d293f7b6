// Maps that between them have all that a Godot scene must show. Each is the files of a folder, `level.*` first.

import { createImage } from '#shared/imaging/image'
import { tileKey } from '#shared/map/cell'
import { serializeDocument } from '#shared/project/documents'
import { randomTiledMap } from '../formats/orientedMaps'
import { patterned, rockTileset, tileLayer, tmx } from '../formats/tiled'
import { png } from '../images'
import { ruledMap } from '../maps/ruled'

const ROCK = { 'rock.png': patterned(64, 32) }
const EVERY_FLIP = [0, 1, 2, 3, 4, 5, 6, 7].map((flips) => flips * 2 ** 29)

const csvLayer = (name: string, gids: number[], attributes = '') =>
  `<layer name="${name}" width="8" height="${gids.length / 8}" ${attributes}><data encoding="csv">${gids.join()}</data></layer>`
const flipped = (...gids: number[]) => gids.flatMap((gid) => EVERY_FLIP.map((flips) => gid + flips))

/** With each animated tile replaced by the frame that it shows at `timeMs`, if that is given. */
export function animatedMap(timeMs?: 250) {
  const frames = (id: number, ...list: [number, number][]) =>
    `<tile id="${id}"><animation>${list.map(([tile, ms]) => `<frame tileid="${tile}" duration="${ms}"/>`).join('')}</animation></tile>`
  const animations =
    frames(0, [6, 100], [2, 100], [5, 100]) + frames(1, [3, 120], [7, 60]) + frames(2, [0, 50], [4, 0], [1, 50])
  const [a, b, c] = timeMs ? [6, 4, 5] : [1, 2, 3]
  const objects = [a, b + 2 ** 31, c].map(
    (gid, at) => `<object gid="${gid}" x="${at * 40}" y="80" width="32" height="32"/>`,
  )
  const layers = `${csvLayer('water', [...flipped(a, b, c), ...Array(16).fill(0)])}<objectgroup name="buoys">${objects.join('')}</objectgroup>`
  return { 'level.tmx': tmx(rockTileset(timeMs ? '' : animations) + layers, { width: 8, height: 5 }), ...ROCK }
}

function looks() {
  const text = tmx(
    `<tileset firstgid="1" name="rock" tilewidth="16" tileheight="16" margin="3" spacing="2"><image source="rock.png"/></tileset>
     <imagelayer name="sky" repeatx="1" repeaty="1" offsetx="5" offsety="-3" opacity="0.8" tintcolor="#80ffff"><image source="rock.png"/></imagelayer>
     ${csvLayer('땅 &quot;a.b/c&quot; \\ 100%', flipped(1, 2, 3))}
     ${csvLayer('hidden', flipped(3, 3, 3), 'visible="0"')}
     <group name="far" offsetx="4" offsety="4" tintcolor="#ff8040" opacity="0.5">${csvLayer('far', flipped(2, 0, 1), 'parallaxx="0.5"')}</group>`,
    { width: 8 },
  )
  return { 'level.tmx': text, ...ROCK }
}

/** Tiles that overlap, of odd sizes, from a collection and fitted to the grid. */
function sizes(renderorder: string) {
  const text = tmx(
    `<tileset firstgid="1" name="props" tilewidth="40" tileheight="33"><tileoffset x="2" y="-3"/>
       <tile id="0"><image source="wide.png"/></tile><tile id="3"><image source="odd.png"/></tile></tileset>
     <tileset firstgid="9" name="fitted" tilewidth="8" tileheight="8" tilerendersize="grid"><image source="rock.png"/></tileset>
     ${csvLayer('props', flipped(1, 4, 1, 10))}
     <objectgroup name="things"><object gid="4" x="30" y="60" rotation="90" opacity="0.5"/><object gid="${2 ** 30 + 1}" x="20" y="50" width="80" height="20"/></objectgroup>`,
    { width: 8, height: 4, renderorder },
  )
  return { 'level.tmx': text, 'wide.png': patterned(40, 20), 'odd.png': patterned(21, 33), ...ROCK }
}

/** A layer with parallax or, with `isSeen`, one that lies where a view of the whole map has it. */
export function parallaxMap(isSeen = false) {
  const [drift, place] = isSeen ? ['', 'x="52" y="26"'] : ['parallaxx="0.5" parallaxy="2"', 'x="30" y="40"']
  const text = `${csvLayer('ground', flipped(1, 1, 1))}<objectgroup name="far" ${drift}><object gid="2" ${place}/></objectgroup>`
  return { 'level.tmx': tmx(rockTileset() + text, { width: 8, parallaxoriginx: 20, parallaxoriginy: 10 }), ...ROCK }
}

/** Beyond the cells that Godot can count. */
function faraway() {
  const chunk = `<chunk x="40000" y="-50000" width="8" height="2">${flipped(1, 6).join()}</chunk>`
  const layer = `<layer name="ground" width="8" height="2"><data encoding="csv">${chunk}</data></layer>`
  return { 'level.tmx': tmx(rockTileset() + layer, { infinite: 1 }), ...ROCK }
}

/** Tiles that stack, lie off the grid and are faint. */
function ruled(grid = {}) {
  const rules = [
    {
      goesOn: true,
      chance: 0.5,
      opacity: 0.5,
      offset: { x: 3, y: -2 },
      jitter: { min: { x: -4, y: -4 }, max: { x: 4, y: 4 } },
    },
    { goesOn: true, chance: 0.2, choices: [[tileKey(1, 1), tileKey(2, 1), tileKey(1, 2)]] },
    {},
  ]
  const map = ruledMap(['1111.111', '11111111', '.11111..', '11111111'], rules, { file: '/level/tiles.png' })
  return {
    'level.map.json': serializeDocument({ ...map, ...grid }, '/level/level.map.json'),
    'tiles.png': patterned(64, 64),
  }
}

/** Nearly clear black beside white, over a black tile. */
function faint() {
  const image = createImage(64, 32)
  for (let at = 0; at < 64 * 32; at++)
    image.data.set(at % 64 >= 16 ? [0, 0, 0, 255] : at % 2 ? [0, 0, 0, 19] : [255, 255, 255, 255], 4 * at)
  const layers = tileLayer('ground', ['2...', '....', '....']) + tileLayer('mist', ['1...', '....', '....'])
  return { 'level.tmx': tmx(rockTileset() + layers), 'rock.png': png(image) }
}

const GRIDS = [
  { orientation: 'isometric', tilewidth: 32, tileheight: 16 },
  { orientation: 'staggered', tilewidth: 33, tileheight: 17, staggeraxis: 'x', staggerindex: 'even' },
  { orientation: 'staggered', tilewidth: 32, tileheight: 16, staggeraxis: 'y', staggerindex: 'odd', infinite: 1 },
  { orientation: 'hexagonal', tilewidth: 28, tileheight: 32, hexsidelength: 16, staggerindex: 'even' },
  { orientation: 'hexagonal', tilewidth: 30, tileheight: 24, hexsidelength: 10, staggeraxis: 'x' },
]

export const DRAWN_MAPS: Record<string, Record<string, string | Uint8Array>> = {
  plain: { 'level.tmx': tmx(rockTileset() + tileLayer('ground', ['1234', '5..8', '1111'])), ...ROCK },
  looks: looks(),
  rightward: sizes('right-down'),
  leftward: sizes('left-down'),
  upward: sizes('left-up'),
  animated: animatedMap(),
  faint: faint(),
  faraway: faraway(),
  ruled: ruled(),
  ruledIsometric: ruled({ orientation: 'isometric', tileWidth: 8, tileHeight: 4 }),
  ...Object.fromEntries(GRIDS.map((grid, at) => [grid.orientation + at, randomTiledMap(grid, 2 * at + 1)])),
}
