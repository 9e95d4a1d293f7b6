import { randomAt } from '#shared/map/rules/random'
import { patterned, tmx } from './tiled'

export type MadeUpGrid = { orientation: string; tilewidth: number; tileheight: number } & Record<
  string,
  string | number
>

/**
 * The files of a seeded Tiled map with overlapping tiles of three tilesets, every flip, layers with offsets, tile objects
 * and an image. The map is `level.tmx`.
 */
export function randomTiledMap(grid: MadeUpGrid, seed: number) {
  let draws = 0
  const below = (limit: number) => randomAt(seed, draws++, 0, limit)
  const between = (least: number, most: number) => least + below(most - least + 1)
  const sizes = [
    [grid.tilewidth, grid.tileheight],
    [grid.tilewidth, grid.tileheight + 2 * between(2, 6)],
    [2 * between(4, 20), 2 * between(4, 20)],
  ]
  // Our JSON keeps no alignment, so objects that have one are not sorted by their position.
  const isListed = seed % 2 === 1
  const tilesets = sizes.map(([width, height], at) => {
    const offset = at === 0 ? '' : `<tileoffset x="${between(-6, 6)}" y="${between(-6, 6)}"/>`
    return `<tileset firstgid="${1 + 2 * at}" name="set ${at}" tilewidth="${width}" tileheight="${height}"
      ${at === 2 && isListed ? 'objectalignment="topright"' : ''}>${offset}<image source="${at}.png"/></tileset>`
  })
  // On a hexagonal map the other two flags turn a tile by 60°, and no two programs agree on every pixel of that.
  const flags = () =>
    below(grid.orientation === 'hexagonal' ? 4 : 8) * 2 ** (grid.orientation === 'hexagonal' ? 30 : 29)
  // Tiled loses an edge of a flipped tile that lies between two pixels.
  const isFlippable = () =>
    below(2) && (grid.orientation !== 'isometric' || (grid.tilewidth | grid.tileheight) % 2 === 0)
  const gid = () => between(1, 6) + (isFlippable() ? flags() : 0)
  const [width, height] = [between(3, 9), between(3, 9)]
  const cells = () => Array.from({ length: width * height }, (_, at) => (at === 0 || below(4) ? gid() : 0)).join()
  // Tiled before 1.9 frames an infinite isometric map rightly only if its rows are centred on half its stated height.
  const chunk = () =>
    `<chunk x="${-between(1, 2)}" y="${-between(1, 2)}" width="${width}" height="${height}">${cells()}</chunk>`
  const offset = () => `offsetx="${between(-9, 9)}" offsety="${between(-9, 9)}"`
  const layer = (name: string, attributes = '') =>
    `<layer name="${name}" width="${width}" height="${height}" ${attributes}>
      <data encoding="csv">${grid.infinite ? chunk() : cells()}</data></layer>`
  const place = () => between(0, 3) * 2 * grid.tileheight
  const objects = Array.from(
    { length: 5 },
    (_, at) =>
      `<object id="${at + 1}" gid="${between(1, 6) + (isFlippable() ? below(4) * 2 ** 30 : 0)}" x="${place()}" y="${place()}" rotation="${isFlippable() ? 180 : 0}"/>`,
  )
  // Our JSON adds an object layer's offset to its objects, so it must not be what frames the picture.
  const raised = offset()
  const text = tmx(
    `${tilesets.join('')}<imagelayer name="sky" ${offset()}><image source="rock.png"/></imagelayer>${layer('ground')}
     <group name="raised" ${offset()}>${layer('walls', raised)}
       <objectgroup name="things" ${raised} draworder="${isListed ? 'index' : 'topdown'}">${objects.join('')}</objectgroup></group>`,
    { width, height: grid.infinite && grid.orientation === 'isometric' ? 0 : height, renderorder: 'left-up', ...grid },
  )
  const images = sizes.map(([wide, tall], at): [string, Uint8Array] => [`${at}.png`, patterned(2 * wide, tall)])
  return { 'level.tmx': text, 'rock.png': patterned(64, 32), ...Object.fromEntries(images) }
}
