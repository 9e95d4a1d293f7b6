import type { RgbaImage } from '#shared/imaging/image'
import { burst, noise } from './art'
import type { Art } from './corpusSheets'
import { enlarged, inRows, onColor, onGrid, onShelves, padded, tightened, type KnownSheet } from './layOut'

/** `each` sheets of every kind, laid out at random from the art. */
export function remix(art: Art, each: number, seed: number): Record<string, KnownSheet[]> {
  let draws = 0
  const between = (least: number, most: number) => least + Math.floor(noise(seed, draws++) * (most - least + 1))
  const pick = <Item>(items: Item[]) => items[between(0, items.length - 1)]
  const run = (frames: RgbaImage[], count: number) => {
    const first = between(0, frames.length - 1)
    return Array.from({ length: count }, (_, index) => frames[(first + index) % frames.length])
  }
  const block = (frames: RgbaImage[], spare = 0) => {
    const columns = between(3, 8)
    return inRows(run(frames, columns * between(2, 6) - between(0, spare)), columns)
  }
  const ragged = (frames: RgbaImage[]) => Array.from({ length: between(2, 7) }, () => run(frames, between(2, 8)))
  const gaps = () =>
    pick(
      [
        [0, 1],
        [0, 2],
        [1, 1],
        [2, 2],
        [1, 2],
        [0, 4],
        [4, 4],
        [3, 2],
      ].map(([margin, spacing]) => ({ margin, spacing })),
    )
  const extrusion = () => pick([1, 1, 2].map((extrude) => ({ margin: extrude, spacing: 2 * extrude, extrude })))

  const kinds: Record<string, () => KnownSheet> = {
    strips: () => onGrid([run(pick(art.figures), between(2, 12))]),
    'upright strips': () => onGrid(inRows(run(pick(art.figures), between(2, 8)), 1)),
    blocks: () => onGrid(block(pick(art.figures), 2)),
    'ragged rows': () => onGrid(ragged(pick(art.figures))),
    'sprites with gutters': () => onGrid(block(pick(art.figures), 2), gaps()),
    'sprites on a colour': () => onColor(onGrid(block(pick(art.figures), 2)), pick(['#ff00ff', '#00ffff', '#5a7d9c'])),
    'touching sprites': () => onGrid(inRows(tightened(run(pick(art.figures), between(4, 16))), pick([4, 16]))),
    'padded to a power of two': () => padded(onGrid(block(pick(art.figures), 2))),
    enlarged: () =>
      enlarged(onGrid(inRows(run(pick([...art.figures, ...art.tiles]), 12), pick([3, 4]))), between(2, 4)),
    sparks: () => onGrid(inRows(burst(pick([32, 48, 50, 64]), between(6, 16), between(0, 999)), pick([4, 5, 16]))),
    tiles: () => onGrid(block(pick(art.tiles))),
    'tiles with gutters': () => onGrid(block(pick(art.tiles)), gaps()),
    'extruded tiles': () => onGrid(block(pick(art.tiles)), extrusion()),
    packed: () => onShelves(run(art.mixed, between(6, 30)), between(200, 500), () => 2),
    'placed by hand': () => onShelves(run(art.mixed, between(5, 20)), between(300, 700), () => between(6, 24)),
  }
  return Object.fromEntries(Object.entries(kinds).map(([kind, make]) => [kind, Array.from({ length: each }, make)]))
}
