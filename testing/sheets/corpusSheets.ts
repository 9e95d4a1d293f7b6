import { readFileSync } from 'node:fs'
import type { Rect } from '#shared/base/geometry'
import { gridCells, type Grid } from '#shared/imaging/grid'
import { crop, visibleBounds, withoutColor, type RgbaImage } from '#shared/imaging/image'
import { corpusPath } from '../corpus'
import { host } from '../host'
import { gridOf, type KnownSheet } from './layOut'

const text = (path: string) => readFileSync(corpusPath(path), 'utf8')
const load = (path: string) => host.decodeImage(readFileSync(corpusPath(path)), path)

export const cellsOf = (image: RgbaImage, grid: Grid) =>
  gridCells(grid, image)
    .filter((cell) => visibleBounds(image, cell))
    .map((cell) => crop(image, cell))

interface Truth {
  cell?: [number, number]
  margin?: [number, number]
  spacing?: [number, number]
  frames: number
  background?: string
}

/** The sheets of `truth.json`. */
export function labelledSheets(): Promise<KnownSheet[]> {
  const truths: Record<string, Truth> = JSON.parse(text('sheets/truth.json'))
  return Promise.all(
    Object.entries(truths).map(async ([name, { cell, margin, spacing, frames, background }]) => {
      const grid = cell ? gridOf(...cell, margin?.[0], spacing?.[0]) : null
      return { name, image: await load(`sheets/${name}`), grid, frames, colorKey: background }
    }),
  )
}

/** Sheets and tilesets whose own games state their cells. */
export function moreSheets(): Promise<KnownSheet[]> {
  const truths: Record<string, Required<Truth>> = JSON.parse(text('more-sheets/truth.json'))
  return Promise.all(
    Object.entries(truths).map(async ([name, { cell }]) => {
      const image = await load(`more-sheets/${name}`)
      return { name, image, grid: gridOf(...cell), frames: cellsOf(image, gridOf(...cell)).length }
    }),
  )
}

/** Model-labelled: the frame widths of `1.png`, `2.png` and so on. */
const EFFECT_WIDTHS = [112, 140, 127, 102, 117, 117, 65, 193, 79, 73, 83, 124, 126, 81]

/** Strips of odd sizes whose frames grow, fly apart and fade. */
export function effectStrips(): Promise<KnownSheet[]> {
  return Promise.all(
    EFFECT_WIDTHS.map(async (width, index) => {
      const name = `packs/rpg-battle/fx/${index + 1}.png`
      const image = await load(name)
      const grid = gridOf(width, image.height)
      return { name, image, grid, frames: cellsOf(image, grid).length }
    }),
  )
}

/** The corpus's other sheets: a cell size, or the number of separate sprites. */
const OTHER_SHEETS: Record<string, [number, number] | number> = {
  'atlases/aseprite-json/16x16Deliveryman.png': [16, 16],
  'atlases/array/atlas.png': 57,
  'atlases/hash-rotated/dudes.png': 4,
  'atlases/hash-trimmed-utf16/p1_walk.png': 11,
  'atlases/starling-xml/enemies.png': 100,
  'maps/encodings/tilesheet.png': [32, 32],
  'maps/isometric/isometric_grass_and_water.png': [64, 64],
  'maps/outside/buch-outdoor.png': [16, 16],
  'maps/sunny-land/textures/Actors/eagle-attack.png': [40, 41],
  'maps/sunny-land/textures/Actors/opossum.png': [36, 28],
  'maps/sunny-land/textures/Items/cherry.png': [21, 21],
  'maps/sunny-land/textures/Items/gem.png': [15, 13],
  'maps/sunny-land/textures/Layers/tileset.png': [16, 16],
}

export function otherSheets(): Promise<KnownSheet[]> {
  return Promise.all(
    Object.entries(OTHER_SHEETS).map(async ([name, truth]) => {
      const image = await load(name)
      if (typeof truth === 'number') return { name, image, grid: null, frames: truth }
      return { name, image, grid: gridOf(...truth), frames: cellsOf(image, gridOf(...truth)).length }
    }),
  )
}

/** Props and backdrops, which are one frame each. */
export async function singlePictures(): Promise<KnownSheet[]> {
  const props = await host.listFiles(corpusPath('maps/sunny-land/textures/Props'))
  const backdrops = ['Layers/back.png', 'Layers/middle.png', 'Preview.png'].map(
    (name) => `maps/sunny-land/textures/${name}`,
  )
  return Promise.all(
    [...props, ...backdrops, 'maps/melon-platformer/img/background.png'].map(async (name) => {
      const image = await load(name)
      return { name, image, grid: gridOf(image.width, image.height), frames: 1 }
    }),
  )
}

/** Frames to lay out anew. Within a list of `figures` or `tiles`, all have one size. */
export interface Art {
  figures: RgbaImage[][]
  tiles: RgbaImage[][]
  mixed: RgbaImage[]
}

/** The cells of the labelled sheets. */
export async function tuningArt(): Promise<Art> {
  const sheets = (await labelledSheets()).filter(({ grid }) => grid)
  const cells = (wanted: boolean) =>
    sheets
      .filter(({ name }) => name.includes('tiles') === wanted)
      .map(({ image, grid, colorKey }) => cellsOf(colorKey ? withoutColor(image, colorKey) : image, grid!))
  const figures = cells(false)
  return { figures, tiles: cells(true), mixed: figures.flatMap((frames) => frames.slice(0, 4)) }
}

/** Frames that no sheet in `tuningArt` has. */
export async function heldOutArt(): Promise<Art> {
  const folder = async (path: string) => Promise.all((await host.listFiles(corpusPath(path))).map(load))
  const sheets = (await otherSheets()).filter(({ grid }) => grid)
  const cells = (pattern: RegExp) =>
    sheets.filter(({ name }) => pattern.test(name)).map(({ image, grid }) => cellsOf(image, grid!))
  const atlas = await load('atlases/starling-xml/enemies.png')
  const rects = text('atlases/starling-xml/enemies.xml').matchAll(/x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"/g)
  const rectOf = ([, x, y, width, height]: string[]): Rect => ({ x: +x, y: +y, width: +width, height: +height })
  return {
    figures: [
      await folder('folders/bomb-guy'),
      await folder('folders/alien'),
      ...cells(/Actors|Items|Delivery|isometric/),
    ],
    tiles: cells(/tilesheet|outdoor|tileset/),
    mixed: Array.from(rects, (match) => crop(atlas, rectOf(match))),
  }
}
