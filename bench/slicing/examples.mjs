import { isDeepStrictEqual } from 'node:util'
import { countBy, range, sumBy } from 'es-toolkit'
import { areaOf } from '#shared/base/geometry'
import { crop, visibleBounds } from '#shared/imaging/image'
import { possibleCuts } from '#shared/imaging/slicing/cuts'
import { measureSheet } from '#shared/imaging/slicing/measureSheet'
import { findColorKey } from '#shared/imaging/slicing/background'
import {
  cellsOf,
  effectStrips,
  labelledSheets,
  moreSheets,
  otherSheets,
  singlePictures,
} from '#testing/sheets/corpusSheets'
import { onShelves } from '#testing/sheets/layOut'
import { remix } from '#testing/sheets/remix'

/** Made-up examples are alike in ways that real ones are not, so each counts less. */
const MADE_UP = 0.5
/** The corpus's labels were checked against the art, and the list's were not. */
const CORPUS = 4

/** What the weights are fitted to: the tuning sheets, the corpus, and sheets and single poses made from their cells. */
export async function examplesFrom(listed) {
  const corpus = (await Promise.all([labelledSheets(), moreSheets(), otherSheets(), effectStrips()]))
    .flat()
    .map((sheet) => ({
      ...sheet,
      kind: /tile|outdoor/.test(sheet.name) ? 'tileset' : 'sheet',
    }))
  const pictures = (await singlePictures()).map((sheet) => ({ ...sheet, kind: 'picture' }))
  const cells = (kind) =>
    listed
      .filter((sheet) => sheet.kind === kind && Math.min(sheet.grid.width, sheet.grid.height) >= 12)
      .filter(({ grid }) => Math.max(grid.width, grid.height) <= 128)
      .map(({ image, grid }) => cellsOf(image, grid))
      .filter((frames) => frames.length >= 4)
  const figures = cells('sheet')
  const mixed = figures.map(([first]) => crop(first, visibleBounds(first)))
  const laidOut = Object.entries(remix({ figures, tiles: cells('tileset'), mixed }, 25, 1)).flatMap(([name, sheets]) =>
    sheets.map((sheet) => ({
      ...sheet,
      kind: name === 'enlarged' ? 'either' : /tiles/.test(name) ? 'tileset' : 'sheet',
    })),
  )
  const poses = figures.map((frames) => ({ image: frames[frames.length >> 1], kind: 'picture' }))
  const trimmed = figures.map((frames) => frames.slice(0, 12).map((frame) => crop(frame, visibleBounds(frame))))
  const atlases = range(0, trimmed.length - 8, 4).map((first) => {
    const sprites = trimmed
      .slice(first, first + 1 + (first % 7))
      .flat()
      .sort((a, b) => b.height - a.height)
    const width = Math.max(130, Math.ceil(1.2 * Math.sqrt(sumBy(sprites, areaOf))))
    return {
      ...onShelves(sprites, first % 8 ? width : 2 ** Math.ceil(Math.log2(width)), () => 1 + (first % 3)),
      kind: 'sheet',
    }
  })
  // One game's sheets share their habits, and its mistakes.
  const alike = countBy(listed, ({ repository, kind }) => repository + kind)
  return [
    ...listed.flatMap((sheet) => examplesOf(sheet, 2 / Math.sqrt(alike[sheet.repository + sheet.kind]))),
    ...corpus.flatMap((sheet) => examplesOf(sheet, CORPUS)),
    ...pictures.flatMap((sheet) => examplesOf(sheet, 1)),
    ...[...laidOut, ...atlases, ...poses].flatMap((sheet) => examplesOf(sheet, MADE_UP)),
  ]
}

/** A tileset is an example twice: when the slicer is told that it is one, and when it is not. */
function examplesOf({ image, grid, kind }, weight) {
  const measured = measureSheet(image, kind === 'sheet' ? findColorKey(image) : undefined)
  const truth = kind === 'picture' ? 'whole' : (grid ?? 'separate')
  return (kind === 'tileset' ? [true, false] : [false]).map((tiles) => {
    const readings = possibleCuts(measured, { tiles }, null).map((reading) => ({
      ...reading,
      isRight: isDeepStrictEqual(reading.cut, truth) && !(kind === 'sheet' && reading.kind === 'tiles'),
    }))
    return { readings, weight: kind === 'tileset' && !tiles ? weight / 2 : weight }
  })
}
