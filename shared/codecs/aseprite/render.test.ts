import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { damaged } from '#testing/badInput/mutations'
import {
  aseprite,
  cel,
  chunk,
  FLIP,
  layer,
  linkedCel,
  palette,
  rawCel,
  slice,
  tags,
  tilemapCel,
  tileset,
  userData,
  words,
} from '#testing/formats/aseprite'
import { host } from '#testing/host'
import { drawn, INKS } from '#testing/images'
import { InputError } from '../../base/problems'
import { asepriteImporter } from '../../formats/aseprite/format'
import { parseAseprite } from './parse'
import { renderAseprite } from './render'

const render = (...file: Parameters<typeof aseprite>) =>
  renderAseprite(parseAseprite(aseprite(...file), '/a.ase'), host).map(({ draw }) => draw())
const row = (width: number, ...data: number[]) => ({ width, height: 1, data })
const firstPixel = (chunks: number[][], flags = 1) => [...render([chunks], { flags })[0].data.subarray(0, 4)]
const [red, green, blue] = ['r', 'g', 'b'].map((ink) => drawn(ink))

describe('drawing an Aseprite file', () => {
  it('clips cels to the canvas, and follows links', () => {
    const frames = [[layer(), cel(0, drawn('rgb'), { x: -1 })], [linkedCel(0, 0, { x: 1 })], [rawCel(0, blue)], []]
    expect(render(frames)).toEqual(['gb', '.r', 'b.', '..'].map((inks) => drawn(inks)))
  })

  it('leaves out hidden layers, reference layers and the children of hidden groups', () => {
    const layers = [
      layer(),
      layer({ flags: 0 }),
      layer({ flags: 65 }),
      layer({ flags: 0, type: 1 }),
      layer({ depth: 1 }),
    ]
    expect(firstPixel([...layers, cel(0, red), cel(1, blue), cel(2, blue), cel(4, blue)])).toEqual(INKS.r)
  })

  it("multiplies the cel's opacity by the layer's, if the header says that layers have one", () => {
    const chunks = [layer({ opacity: 128 }), cel(0, red, { opacity: 128 })]
    expect([firstPixel(chunks)[3], firstPixel(chunks, 0)[3]]).toEqual([64, 128])
  })

  it('flattens a group first only if the header says so', () => {
    const chunks = [
      layer({ type: 1, opacity: 128 }),
      layer({ depth: 1 }),
      layer({ depth: 1 }),
      cel(1, red),
      cel(2, blue),
    ]
    expect(firstPixel(chunks)).toEqual(INKS.b)
    expect(firstPixel(chunks, 3)).toEqual([0, 0, 255, 128])
  })

  it.each([
    [1, 0, 'b'],
    [2, 0, 'r'],
    [0, -1, 'g'],
  ])('orders by z-index: %i at the bottom and %i on top shows %s', (bottom, top, ink) => {
    const cels = [cel(0, red, { z: bottom }), cel(1, green), cel(2, blue, { z: top })]
    expect(firstPixel([layer(), layer(), layer(), ...cels])).toEqual(INKS[ink])
  })

  // Worked from the textbook formulas, for 200, 100, 50 under 60, 120, 240.
  it.each([
    ['multiply', 1, [47, 47, 47]],
    ['screen', 2, [213, 173, 243]],
    ['overlay', 3, [171, 94, 94]],
    ['darken', 4, [60, 100, 50]],
    ['lighten', 5, [200, 120, 240]],
    ['color dodge', 6, [255, 189, 255]],
    ['color burn', 7, [21, 0, 37]],
    ['hard light', 8, [94, 94, 231]],
    ['soft light', 9, [177, 96, 106]],
    ['difference', 10, [140, 20, 190]],
    ['exclusion', 11, [166, 126, 196]],
    ['hue', 12, [78, 128, 228]],
    ['saturation', 13, [215, 95, 35]],
    ['color', 14, [69, 129, 249]],
    ['luminosity', 15, [190, 90, 40]],
    ['addition', 16, [255, 220, 255]],
    ['subtract', 17, [140, 0, 0]],
    ['divide', 18, [255, 213, 53]],
  ])('blends by %s, and as normal over nothing', (_, blend, expected) => {
    const above = [60, 120, 240, 255]
    const cels = [cel(0, row(1, 200, 100, 50, 255)), cel(1, row(2, ...above, ...above))]
    expect([...render([[layer(), layer({ blend }), ...cels]])[0].data]).toEqual([...expected, 255, ...above])
  })

  it('shows the transparent index only on the background, in the palette of each frame', () => {
    const frames = (flags: number) => [
      [palette(0, INKS.r, INKS.g), layer({ flags }), cel(0, row(2, 0, 1))],
      [palette(0, INKS.h), linkedCel(0, 0)],
    ]
    expect(render(frames(1), { depth: 8, transparent: 1 })).toEqual([drawn('r.'), drawn('h.')])
    expect(render(frames(9), { depth: 8, transparent: 1 })).toEqual([drawn('rg'), drawn('hg')])
  })

  it('reads the old palettes, unless there is a new one', () => {
    const old = (type: number, full: number) => chunk(type, words(1), [1, 1, full, 0, full])
    const shown = (...palettes: number[][]) => render([[...palettes, layer(), cel(0, row(2, 0, 1))]], { depth: 8 })[0]
    expect([shown(old(0x04, 255)), shown(old(0x11, 63))]).toEqual([drawn('.m'), drawn('.m')])
    expect(shown(palette(1, INKS.h), old(0x04, 255))).toEqual(drawn('.h'))
  })

  it('reads greyscale', () => {
    expect(render([[layer(), cel(0, row(2, 255, 255, 0, 255))]], { depth: 16 })).toEqual([drawn('wk')])
  })

  it('flips tiles, the diagonal first', () => {
    const tiles = tilemapCel(0, [1, 1 | FLIP.x, 1 | FLIP.y, 1 | FLIP.diagonal, 1 | FLIP.diagonal | FLIP.x, 0, 9])
    const chunks = [tileset(drawn('..', '..', 'rg', 'bw')), layer({ type: 2 }), tiles]
    expect(render([chunks], { width: 14, height: 2 })).toEqual([drawn('rggrbwrbbr....', 'bwwbrggwwg....')])
  })
})

describe('a damaged Aseprite file', () => {
  const open = (bytes: Uint8Array) => asepriteImporter.import({ path: '/a.ase', bytes }, host, {})
  const layers = [layer({ type: 1 }), layer({ depth: 1, blend: 12 }), layer({ type: 2 })]
  const notes = [tags({ name: 'a', from: 0, to: 1 }), userData('go', [['n', words(4, 7)]]), slice('s', [0, 0, 0, 1, 1])]
  const first = [palette(0, INKS.r), tileset(drawn('.', 'r')), ...layers, ...notes, cel(1, red), tilemapCel(2, [1])]
  const whole = aseprite([first, [linkedCel(1, 0)]])

  it('is refused wherever it is cut short', async () => {
    for (let length = 0; length < whole.length; length++) {
      await expect(open(whole.subarray(0, length))).rejects.toThrow(InputError)
    }
  })

  it('is read or refused, whichever bytes are wrong', async () => {
    const readOrRefused = (bytes: Uint8Array) =>
      open(bytes).then(
        () => true,
        (error) => error instanceof InputError,
      )
    await expect(
      fc.assert(fc.asyncProperty(damaged(whole, 12), readOrRefused), { numRuns: 600 }),
    ).resolves.toBeUndefined()
  })

  it('is refused before memory is taken for a huge canvas', async () => {
    await expect(open(aseprite([[], []], { width: 16_000, height: 16_000 }))).rejects.toThrow('megapixels')
  })
})
