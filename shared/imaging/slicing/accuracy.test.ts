import { readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { hasCorpus } from '#testing/corpus'
import { host } from '#testing/host'
import {
  effectStrips,
  heldOutArt,
  labelledSheets,
  moreSheets,
  otherSheets,
  singlePictures,
  tuningArt,
} from '#testing/sheets/corpusSheets'
import { isSlicedRight } from '#testing/sheets/isSlicedRight'
import { gridOf, type KnownSheet } from '#testing/sheets/layOut'
import { remix } from '#testing/sheets/remix'
import { sliceSheet } from './sliceSheet'

it.each([false, true])('finds the 16 px tiles of the sample’s tileset (told that it is one: %s)', async (tiles) => {
  const file = 'resources/sample/art/cave-tiles.png'
  const image = await host.decodeImage(readFileSync(file), file)
  expect(sliceSheet(image, file, { tiles }).grid).toEqual(gridOf(16, 16))
})

it('is sure of the sample’s tank, though rounder cells fit its first row', async () => {
  const file = 'resources/sample/art/tank.png'
  const image = await host.decodeImage(readFileSync(file), file)
  expect(sliceSheet(image, file)).toMatchObject({ grid: gridOf(64, 36), sure: true })
})

const shareRight = (sheets: KnownSheet[]) => sheets.filter(isSlicedRight).length / sheets.length

describe.skipIf(!hasCorpus)('slicing real art unaided', () => {
  it('gets every labelled sheet right', async () => {
    expect(shareRight(await labelledSheets())).toBe(1)
  })

  it('gets every sheet and tileset of two more games right', async () => {
    const sheets = await moreSheets()
    const found = sheets.map(({ name, image }) => sliceSheet(image, 'a.png', { tiles: name.includes('tileset') }).grid)
    expect(found).toEqual(sheets.map(({ grid }) => grid))
  })

  it('gets nearly all strips of loose particles right', async () => {
    expect(shareRight(await effectStrips())).toBeGreaterThanOrEqual(0.9)
  })

  it('gets most tilesets, strips and atlases of the maps right', async () => {
    expect(shareRight(await otherSheets())).toBeGreaterThanOrEqual(0.75)
  })

  it('leaves single pictures whole', async () => {
    expect(shareRight(await singlePictures())).toBeGreaterThanOrEqual(0.9)
  })

  it.each([
    ['tuning', tuningArt, 1],
    ['held-out', heldOutArt, 3],
  ])('gets four in five of the sheets laid out from %s art right', { timeout: 300_000 }, async (_, art, seed) => {
    expect(shareRight(Object.values(remix(await art(), 3, seed)).flat())).toBeGreaterThanOrEqual(0.8)
  })
})
