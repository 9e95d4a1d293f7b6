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
import { inRows, onGrid, onShelves, onTiles } from '#testing/sheets/layOut'
import { remix } from '#testing/sheets/remix'

/** Made-up examples are alike in ways that real ones are not, so each counts less. */
const MADE_UP = 0.35
/** But the list has no atlases and few buttons, so those are all that is known of them. */
const STAND_IN = 1
/** A cell that the game does not depend on is often not the one that the art was drawn to. */
const UNPROVEN = 0.5
/** The corpus's labels were checked against the art, and the list's were not. */
const CORPUS = 4

export async function corpusExamples() {
  const corpus = (await Promise.all([labelledSheets(), moreSheets(), otherSheets(), effectStrips()]))
    .flat()
    .map((sheet) => ({
      ...sheet,
      kind: /tile|outdoor/.test(sheet.name) ? 'tileset' : 'sheet',
    }))
  const pictures = (await singlePictures()).map((sheet) => ({ ...sheet, kind: 'picture' }))
  return [...corpus.flatMap((sheet) => examplesOf(sheet, CORPUS)), ...pictures.flatMap((sheet) => examplesOf(sheet, 1))]
}

export function listedExamples(listed) {
  // One game's sheets share their habits, and its mistakes.
  const alike = countBy(listed, ({ repository, kind }) => repository + kind)
  return listed.flatMap((sheet) =>
    examplesOf(sheet, (2 * (sheet.isProven ? 1 : UNPROVEN)) / Math.sqrt(alike[sheet.repository + sheet.kind])),
  )
}

/** Sheets, atlases and single poses that are made from the listed sheets' cells. */
export function madeUpExamples(listed, seed) {
  const cells = (kind) =>
    listed
      .filter(({ isProven }) => isProven)
      .filter((sheet) => sheet.kind === kind && Math.min(sheet.grid.width, sheet.grid.height) >= 12)
      .filter(({ grid }) => Math.max(grid.width, grid.height) <= 128)
      .map(({ image, grid }) => cellsOf(image, grid))
      .filter((frames) => frames.length >= 4)
  const figures = cells('sheet')
  const mixed = figures.map(([first]) => crop(first, visibleBounds(first)))
  const laidOut = Object.entries(remix({ figures, tiles: cells('tileset'), mixed }, 7, seed)).flatMap(
    ([name, sheets]) =>
      sheets.map((sheet) => ({
        ...sheet,
        kind: name === 'enlarged' ? 'either' : /tiles/.test(name) ? 'tileset' : 'sheet',
      })),
  )
  const poses = figures
    .filter((_, index) => index % 2)
    .map((frames) => ({ image: frames[frames.length >> 1], kind: 'picture' }))
  const standIns = [...atlasesOf(figures), ...smallAtlasesOf(mixed), ...buttonsOf(listed)]
  return [
    ...[...laidOut, ...poses, ...propSheetsOf(mixed), ...offSizeSheetsOf(listed)].flatMap((sheet) =>
      examplesOf(sheet, MADE_UP),
    ),
    ...standIns.flatMap((sheet) => examplesOf({ ...sheet, kind: 'sheet' }, STAND_IN)),
  ]
}

/** The trimmed frames of a few sheets each, packed tallest first. */
function atlasesOf(figures) {
  const trimmed = figures.map((frames) => frames.slice(0, 12).map((frame) => crop(frame, visibleBounds(frame))))
  return range(0, trimmed.length - 8, 4).map((first) => {
    const sprites = trimmed
      .slice(first, first + 1 + (first % 7))
      .flat()
      .sort((a, b) => b.height - a.height)
    const width = Math.max(130, Math.ceil(1.2 * Math.sqrt(sumBy(sprites, areaOf))))
    return onShelves(sprites, first % 8 ? width : 2 ** Math.ceil(Math.log2(width)), () => 1 + (first % 3))
  })
}

function smallAtlasesOf(sprites) {
  return range(0, sprites.length - 8, 3).map((first) => {
    const few = sprites.slice(first, first + 4 + (first % 5))
    return onShelves(few, Math.ceil(1.3 * Math.sqrt(sumBy(few, areaOf))), () => 1 + (first % 4))
  })
}

/** Tilesets whose objects span tiles. */
function propSheetsOf(sprites) {
  return range(0, sprites.length - 20, 4).map((first, index) => {
    const side = [16, 32, 16, 24, 16, 48][index % 6]
    return { ...onTiles(sprites.slice(first, first + 8 + (first % 13)), side, 8 + (index % 9)), kind: 'tileset' }
  })
}

/** Sheets whose canvas is a pixel or two wider or narrower than their cells. */
function offSizeSheetsOf(listed) {
  return listed
    .filter(({ kind, isProven, grid }) => kind === 'sheet' && isProven && grid.margin.x + grid.spacing.x === 0)
    .filter(({ image, grid }) => grid.width >= 40 && image.width % grid.width === 0 && image.width > 2 * grid.width)
    .filter((_, index) => index % 3 === 0)
    .map(({ image, grid, kind }, index) => {
      const width = image.width + [1, -1, 2, 1, -2, 1][index % 6]
      return { image: crop(image, { x: 0, y: 0, width, height: image.height }), grid, kind }
    })
}

/** A small picture two or three times with no gap, each time darker, like a button's states. */
function buttonsOf(listed) {
  const darkened = (image, by) => ({
    ...image,
    data: image.data.map((value, at) => (at % 4 === 3 ? value : value * (1 - by))),
  })
  return listed
    .filter(({ kind, image }) => kind === 'picture' && areaOf(image) < 30_000 && image.width >= image.height)
    .slice(0, 12)
    .map(({ image }, index) => {
      const states = range(2 + (index % 2)).map((state) => darkened(image, state / 5))
      return onGrid(inRows(states, index % 3 ? 1 : 3))
    })
}

/** A tileset is an example twice: when the slicer is told that it is one, and when it is not. */
function examplesOf({ image, grid, kind, isProven }, weight) {
  const truth = kind === 'picture' ? 'whole' : (grid ?? 'separate')
  const measured = measureSheet(image, kind === 'sheet' ? findColorKey(image) : undefined)
  const cuts = possibleCuts(measured, {}, null).map((each) => ({
    ...each,
    isRight: isDeepStrictEqual(each.cut, truth) && !(kind === 'sheet' && each.kind === 'tiles'),
  }))
  const untold = { kind, isProven, truth, tiles: false, cuts, weight }
  if (kind !== 'tileset') return [untold]
  const told = { ...untold, tiles: true, cuts: cuts.filter((each) => each.kind === 'tiles') }
  return [told, { ...untold, weight: weight / 2 }]
}
