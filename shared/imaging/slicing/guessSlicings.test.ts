import { Transformer } from '@napi-rs/image'
import { range } from 'es-toolkit'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { host } from '#testing/host'
import { drawn } from '#testing/images'
import { burst, meadow, noise, tiles, walker } from '#testing/sheets/art'
import {
  enlarged,
  gridOf,
  inRows,
  onColor,
  onGrid,
  onShelves,
  onTiles,
  padded,
  painted,
  tightened,
  type KnownSheet,
} from '#testing/sheets/layOut'
import { intersection } from '../../base/geometry'
import { slackOf } from '../grid'
import { boundsOf, copyPixels, createImage, crop, pixelsOf, visibleBounds, type RgbaImage } from '../image'
import { guessSlicings } from './sliceSheet'

const best = (image: RgbaImage, name = 'sheet.png') => guessSlicings(image, name)[0]
const walkers = (columns: number, count: number) => inRows(walker(30, 44, count), columns)
const ground = inRows(tiles(16, 20), 5)
const crowd = [24, 60, 33, 41, 28, 52, 37].flatMap((side, seed) => walker(side, side + 9 * (seed % 3), 1, seed))

function placed(width: number, height: number, ...parts: [RgbaImage, number, number][]) {
  const image = createImage(width, height)
  for (const [part, x, y] of parts) copyPixels(part, boundsOf(part), image, { x, y })
  return image
}

/** As some tools extrude: the pixels where the gutters of 32 px tiles cross stay clear. */
function withoutCorners(sheet: KnownSheet): KnownSheet {
  const { width, height } = sheet.image
  const isGutter = (line: number) => (line + 1) % 34 < 2
  const pixels = pixelsOf(sheet.image)
  return { ...sheet, image: painted(width, height, (x, y) => (isGutter(x) && isGutter(y) ? 0 : pixels[y * width + x])) }
}

describe('the best guess', () => {
  it.each(
    Object.entries({
      'a strip': onGrid(walkers(6, 6)),
      'two frames': onGrid(walkers(2, 2)),
      'an upright strip': onGrid(walkers(1, 5)),
      'ragged rows': onGrid([6, 2, 4, 1].map((count, seed) => walker(32, 32, count, seed))),
      'sprites that touch': onGrid(inRows(tightened(walker(30, 44, 12)), 4)),
      'sprites with gutters': onGrid(walkers(5, 14), { margin: 2, spacing: 2 }),
      'sprites in a power-of-two texture': padded(onGrid(walkers(6, 17))),
      'sprites enlarged tenfold': enlarged(onGrid([walker(16, 16, 4)]), 10),
      'loose sparks': onGrid([burst(48, 8)]),
      'a colour key': onColor(onGrid(walkers(4, 10)), '#ff00ff'),
      'an opaque background': onColor(onGrid(walkers(4, 10)), '#5a7d9c'),
      'frames with a backdrop': onGrid([
        walker(40, 30, 6).map((frame) =>
          painted(40, 30, (x, y) => pixelsOf(frame)[y * 40 + x] || 0xff402000 + x + 2 * y),
        ),
      ]),
      'opaque tiles': onGrid(ground),
      'enlarged tiles': enlarged(onGrid(ground), 3),
      'tiles of one flat colour each': onGrid(
        inRows(
          tiles(1, 12).map((dot) => enlarged(onGrid([[dot]]), 16).image),
          4,
        ),
      ),
      'tiles with clear gutters': onGrid(ground, { margin: 1, spacing: 2 }),
      'tiles with black gutters': {
        ...onColor(onGrid(ground, { margin: 1, spacing: 1 }), '#000000'),
        colorKey: undefined,
      },
      'tiles with wide gutters': onGrid(ground, { margin: 20, spacing: 20 }),
      'extruded tiles': onGrid(ground, { margin: 2, spacing: 4, extrude: 2 }),
      'extruded tiles with gutters': onGrid(ground, { margin: 2, spacing: 4, extrude: 1 }),
      'extruded tiles without their corners': withoutCorners(
        onGrid(inRows(tiles(32, 12), 4), { margin: 1, spacing: 2, extrude: 1 }),
      ),
      'packed sprites': onShelves(crowd, 100, () => 1),
      'packed sprites on white': onColor(
        onShelves(crowd, 100, () => 3),
        '#ffffff',
      ),
      'one sprite': onGrid(walkers(1, 1)),
      'one tile': onGrid([tiles(32, 1)]),
      'one pixel': onGrid([[drawn('r')]]),
    }),
  )('slices %s', (_, { image, grid, frames, colorKey }) => {
    const found = best(image)
    expect([found.grid, found.frames.length, found.colorKey]).toEqual([grid, frames, colorKey])
  })

  it.each([
    [100, 9, 1],
    [100, 9, -1],
    [128, 5, -2],
    [53, 6, 2],
    [64, 16, -3],
    [96, 4, 3],
  ])('finds %i px frames, all %i of them, on a strip that is %i px off', (side, count, off) => {
    const { image, grid } = onGrid([walker(side, side, count)])
    const found = best(crop(image, { ...boundsOf(image), width: image.width + off }))
    expect([found.grid, found.frames.length]).toEqual([grid, count])
  })

  it('finds nine 2×2 cells in a 10×10 sheet with a margin and spacing of 1', () => {
    const { grid, frames } = best(onGrid(inRows(tiles(2, 9), 3), { margin: 1, spacing: 1 }).image)
    expect(grid).toEqual(gridOf(2, 2, 1, 1))
    expect(frames).toEqual([1, 4, 7].flatMap((y) => [1, 4, 7].map((x) => ({ x, y, width: 2, height: 2 }))))
  })

  it('sees through the noise of a JPEG', async () => {
    const { image, grid } = onColor(onGrid(walkers(5, 13)), '#ffffff')
    const jpeg = Transformer.fromRgbaPixels(image.data, image.width, image.height).jpegSync(85)
    const found = best(await host.decodeImage(jpeg, 'sheet.jpg'))
    expect([found.grid, found.frames.length]).toEqual([grid, 13])
  })

  it('ignores the colours of invisible pixels', () => {
    const { image, grid } = onGrid(walkers(4, 7))
    for (let at = 0; at < image.data.length; at += 4) if (image.data[at + 3] === 0) image.data[at] = 255 * noise(at)
    expect(best(image)).toMatchObject({ grid, frames: { length: 7 } })
  })

  it.each([
    ['checks', (x: number, y: number) => (((x >> 4) + (y >> 4)) % 2 ? 0xff804020 : 0xffa06040)],
    ['dots', (x: number, y: number) => (Math.hypot((x % 32) - 16, (y % 32) - 16) < 7 ? 0xff2020c0 : 0xffcccccc)],
  ])('leaves a backdrop of %s whole, with all its colours', (_, colorAt) => {
    const { grid, colorKey } = best(painted(64, 64, colorAt))
    expect([grid, colorKey]).toEqual([gridOf(64, 64), undefined])
  })

  it('leaves a drawing whole whose pixels were enlarged to the size of tiles', () => {
    const dots = painted(8, 8, (x, y) => [0xff2080c0, 0xff40c0e0, 0xff1050a0][Math.floor(3 * noise(x, y))])
    const { image } = enlarged(onGrid([[dots]]), 8)
    expect(best(image).frames).toEqual([boundsOf(image)])
  })

  it('leaves a title whole, though its letters stand apart', () => {
    const rows = [
      'w   www w w www w  ',
      'w   w   w w w   w  ',
      'w   ww  w w ww  w  ',
      'w   w   w w w   w  ',
      'www www  w  www www',
    ]
    const title = painted(19 * 6 - 1, 30, (x, y) =>
      rows[Math.floor(y / 6)][Math.floor(x / 6)] === 'w' ? 0xffffffff : 0,
    )
    expect(best(title).frames).toEqual([boundsOf(title)])
  })

  it('does not take the sky from behind its clouds', () => {
    const clouds = [
      [30, 20, 9],
      [95, 34, 12],
      [150, 16, 7],
    ]
    const isCloud = (x: number, y: number) => clouds.some(([u, v, radius]) => Math.hypot((x - u) / 2, y - v) < radius)
    const { colorKey, frames } = best(painted(200, 120, (x, y) => (isCloud(x, y) ? 0xffffffff : 0xffe0a060)))
    expect([colorKey, frames.length]).toEqual([undefined, 1])
  })

  it('keeps the magenta of an image that has clear pixels, however few', () => {
    const isRim = (x: number, y: number) => Math.min(x, y, 63 - x, 31 - y) < 2
    expect(best(painted(64, 32, (x, y) => x + y && (isRim(x, y) ? 0xffff00ff : 0xff000000))).colorKey).toBeUndefined()
  })

  it('does not take the grass of a tileset for a background', () => {
    const grass = painted(16, 16, () => 0xff3c9650)
    const flower = painted(16, 16, (x, y) => (Math.hypot(x - 8, y - 8) < 4 ? 0xff00c8ff : 0xff3c9650))
    const { image } = onGrid([[grass, flower, grass, flower], [flower, grass, grass, grass], tiles(16, 4)])
    expect(best(image).colorKey).toBeUndefined()
    expect(best(flower).colorKey).toBeUndefined()
  })
})

describe('a tileset', () => {
  const asTiles = (image: RgbaImage, name = 'a.png') => guessSlicings(image, name, { tiles: true })

  it.each([16, 24, 32])('is cut into the %i px cells that its objects span', (side) => {
    const props = range(20).flatMap((seed) => {
      const [width, height] = [1, 2].map((key) => Math.round(side * (1 + 3 * noise(seed, key))))
      return tightened(walker(width, height, 1, seed))
    })
    const { image, grid } = onTiles(props, side, 12)
    expect(asTiles(image)[0].grid).toEqual(grid)
  })

  it.each([
    [35, 0, 1],
    [32, 2, 2],
    [21, 2, 2],
  ])(
    'of %i px tiles keeps its margin of %i and gutters of %i, though a stray object crosses them',
    (side, margin, spacing) => {
      const { image, grid } = onGrid(inRows(tiles(side, 144), 12), { margin, spacing })
      const [stray] = tiles(30, 1, 7)
      copyPixels(stray, boundsOf(stray), image, { x: 57, y: 57 })
      expect(asTiles(image)[0].grid).toEqual(grid)
    },
  )

  it('whose gaps could be empty tiles is unsure, and offers them as such', () => {
    const guesses = asTiles(onGrid(ground, { margin: 16, spacing: 16 }).image)
    expect(guesses[0].sure).toBe(false)
    expect(guesses.slice(0, 3).map(({ grid }) => grid)).toContainEqual(gridOf(16, 16))
  })

  it('of large tiles is unsure, and offers the grids that a map may lay over them', () => {
    const { image, grid } = onGrid(inRows(tiles(128, 12), 4))
    const [first, ...others] = asTiles(image)
    expect(first).toMatchObject({ grid, sure: false })
    expect(others.slice(0, 2).map((other) => other.grid)).toEqual(
      expect.arrayContaining([gridOf(16, 16), gridOf(32, 32)]),
    )
    expect(asTiles(image, 'ground_128x128.png')[0]).toMatchObject({ grid, sure: true })
  })
})

describe('separate sprites', () => {
  const [big, small] = [tightened(walker(60, 70, 1))[0], tightened(walker(40, 44, 1))[0]]
  const separate = (image: RgbaImage) => guessSlicings(image, 'a.png').find(({ grid }) => !grid)!.frames

  it('keep their loose fragments, and come in reading order', () => {
    const image = placed(200, 170, [small, 5, 20], [big, 90, 3], [drawn('ww', 'ww'), 84, 10], [small, 40, 110])
    expect(separate(image).map(({ x, y }) => [x, y])).toEqual([
      [5, 20],
      [84, 3],
      [40, 110],
    ])
  })

  it('are not sure in one line, where they may be letters', () => {
    expect(best(onShelves(crowd, 400, () => 3).image)).toMatchObject({ grid: null, sure: false })
  })

  it('are parted where two of them touch', () => {
    const image = placed(200, 170, [big, 0, 0], [big, big.width, 0], [big, 20, 90])
    expect(separate(image)).toHaveLength(3)
  })
})

describe('a size in the name', () => {
  const seamless = meadow(96, 64)

  it('decides where the pixels cannot', () => {
    expect(best(seamless).frames).toHaveLength(1)
    expect(best(seamless, 'grass (32x32).png').grid).toEqual(gridOf(32, 32))
  })

  it('keeps a frame of that very size whole', () => {
    const image = placed(41, 37, [walker(20, 30, 1)[0], 0, 7], [tiles(9, 1)[0], 30, 2])
    const isInPieces = (name: string) => guessSlicings(image, name).some(({ grid }) => !grid)
    expect([isInPieces('Throw.png'), isInPieces('Throw (41x37).png')]).toEqual([true, false])
    expect(best(image, 'Throw (41x37).png').frames).toEqual([boundsOf(image)])
  })

  it.each(['hero-180x88.png', 'hero-15x22.png', 'hero-64x64.png', 'hero_6x2.png'])('does not mislead in %s', (name) => {
    expect(best(onGrid(walkers(6, 12)).image, name).grid).toEqual(gridOf(30, 44))
  })
})

describe('tiles in the name', () => {
  const seamless = meadow(96, 64)

  it('cut what could be one picture, which is still offered', () => {
    const [first, ...others] = guessSlicings(seamless, 'grass-tiles.png')
    expect(first).toMatchObject({ grid: guessSlicings(seamless, 'grass.png', { tiles: true })[0].grid, sure: false })
    expect(others.map(({ frames }) => frames)).toContainEqual([boundsOf(seamless)])
  })

  it('count for nothing where the image is known to hold none', () => {
    expect(guessSlicings(seamless, 'grass-tiles.png', { tiles: false })[0].frames).toEqual([boundsOf(seamless)])
  })

  it('do not mislead on a sheet of figures', () => {
    expect(best(onGrid(walkers(6, 12)).image, 'player_tilesheet.png').grid).toEqual(gridOf(30, 44))
  })
})

describe('the next-best guesses', () => {
  it('differ, and include separate sprites and the whole image', () => {
    const { image } = onGrid(walkers(4, 8))
    const guesses = guessSlicings(image, 'a.png')
    expect(new Set(guesses.map(({ frames }) => JSON.stringify(frames))).size).toBe(guesses.length)
    expect(guesses.filter(({ grid }) => !grid).map(({ frames }) => frames.length)).toEqual([8])
    expect(guesses.at(-1)!.frames).toEqual([boundsOf(image)])
  })

  it('are both heights for small figures under an empty row, which games cut either way', () => {
    const { image } = onGrid([walker(12, 14, 12).map((figure) => placed(32, 64, [figure, 10, 36]))])
    const [first, second] = guessSlicings(image, 'a.png')
    expect(first.sure).toBe(false)
    expect([first.grid, second.grid]).toEqual(expect.arrayContaining([gridOf(32, 32), gridOf(32, 64)]))
  })

  it('hold visible frames inside the image, but for a short last cell, and as separate sprites lose no pixel', () => {
    const side = fc.integer({ min: 1, max: 40 })
    const inks = fc.array(fc.constantFrom(0, 0, 0xff0000ff, 0xffffffff, 0xffff00ff, 0x05000000), { minLength: 1 })
    fc.assert(
      fc.property(side, side, fc.integer({ min: 1, max: 9 }), inks, (width, height, block, colors) => {
        const pick = (x: number, y: number) => noise(Math.floor(x / block), Math.floor(y / block)) * colors.length
        const image = painted(width, height, (x, y) => colors[Math.floor(pick(x, y))])
        for (const { grid, frames, colorKey } of guessSlicings(image, 'a.png')) {
          const room = grid ? { width: width + slackOf(grid.width), height: height + slackOf(grid.height) } : image
          expect(frames.map((frame) => intersection(frame, boundsOf(room)))).toEqual(frames)
          expect(frames.every((frame) => visibleBounds(image, frame))).toBe(true)
          if (grid || colorKey) continue
          const uncovered = crop(image, boundsOf(image))
          for (const frame of frames) copyPixels(createImage(width, height), frame, uncovered, frame)
          expect(visibleBounds(uncovered)).toBeNull()
        }
      }),
      { numRuns: 60 },
    )
  })
})

it('reads 34 px cells as 32 px ones with padding, unless the art or the name uses all 34', () => {
  const { image, grid } = onGrid(inRows(walker(32, 32, 8), 4), { margin: 1, spacing: 2 })
  expect(guessSlicings(image, 'a.png').slice(0, 2)).toMatchObject([{ grid, sure: false }, { grid: gridOf(34, 34) }])
  expect(best(onGrid(inRows(burst(50, 8), 4)).image).grid).toEqual(gridOf(50, 50))
  expect(best(image, 'hero_34x34.png').grid).toEqual(gridOf(34, 34))
  expect(best(onGrid(inRows(walker(34, 34, 8), 4)).image).grid).toEqual(gridOf(34, 34))
})

it('offers small cells that are rounded down from a strip with a few pixels to spare', () => {
  const { image, grid } = onGrid([walker(25, 26, 6)])
  const wider = crop(image, { ...boundsOf(image), width: image.width + 2 })
  expect(guessSlicings(wider, 'a.png').slice(0, 3)).toContainEqual(expect.objectContaining({ grid }))
})
