import { mapValues, range } from 'es-toolkit'
import { derivedId } from '#shared/base/ids'
import { boundsOf, copyPixels, createImage, type RgbaImage } from '#shared/imaging/image'
import { tileKey, type TileKey } from '#shared/map/cell'
import { createTileset } from '#shared/map/create'
import { MASKS, type Mask } from '#shared/map/layouts/layout'
import { layoutRules } from '#shared/map/layouts/layoutRules'
import type { Tile, Tileset } from '#shared/map/model'
import type { CellTest, CellValue, Rule, RuleGroup, RuleSet } from '#shared/map/ruleModel'
import { TILE } from '../brushes'
import type { Drawing } from '../Drawing'
import { CRYSTALS, PLANTS, PROPS, STALACTITES, TORCH, VINES } from './scenery'
import * as terrain from './terrain'

const SOLID = 'solid'

/** What a room is painted with, by its letter in a plan. */
const PAINTS = {
  '#': { name: 'rock', color: '#b07b76', collision: 'blocked', group: SOLID },
  B: { name: 'brick', color: '#8690b5', collision: 'blocked', group: SOLID },
  '-': { name: 'plank', color: '#d9a066', collision: 'oneWay' },
  H: { name: 'ladder', color: '#ffd95a', collision: 'ladder' },
  T: { name: 'ladder top', color: '#f0a23a', collision: 'ladderTop' },
  '~': { name: 'water', color: '#4f92c7', collision: 'hazard' },
  '^': { name: 'spikes', color: '#f0564f', collision: 'hazard' },
  ':': { name: 'back wall', color: '#41466b' },
} satisfies Record<string, Omit<CellValue, 'id' | 'number'>>

/** 0 for a letter that paints nothing. */
export const valueOf = (letter: string): number => Object.keys(PAINTS).indexOf(letter) + 1

export const RULE_SET_ID = derivedId('ruins')
export const groupId = (name: 'outdoors' | 'underground'): string => derivedId('group', name)

export type Prop = keyof typeof PROPS | 'torch'
/** Each prop's tiles, in rows. */
export type Stamps = Record<Prop, TileKey[][]>

const SHEET = { columns: 16, rows: 11 }
const PROPS_ROW = 6

/** A tileset's image, which gives each drawing that is put on it its keys. */
class Sheet {
  readonly image = createImage(SHEET.columns * TILE, SHEET.rows * TILE)
  #tiles = 0
  #propColumns = 0

  tile(drawing: Drawing): TileKey {
    const [column, row] = [this.#tiles % SHEET.columns, Math.floor(this.#tiles++ / SHEET.columns)]
    this.#draw(drawing, column, row)
    return tileKey(column, row)
  }

  prop(drawing: Drawing): TileKey[][] {
    const [left, { width, height }] = [this.#propColumns, drawing.image]
    this.#propColumns += width / TILE
    this.#draw(drawing, left, PROPS_ROW)
    return range(height / TILE).map((y) => range(width / TILE).map((x) => tileKey(left + x, PROPS_ROW + y)))
  }

  #draw({ image }: Drawing, column: number, row: number): void {
    copyPixels(image, boundsOf(image), this.image, { x: column * TILE, y: row * TILE })
  }
}

type Draft = Omit<Rule, 'id' | 'seed'>

const is = (letter: keyof typeof PAINTS, x = 0, y = 0): CellTest => ({ x, y, value: valueOf(letter) })
const isEmpty = (x = 0, y = 0): CellTest => ({ x, y, not: true })
const isSolid = (x: number, y: number): CellTest => ({ x, y, group: SOLID })
const isOpen = (x: number, y: number): CellTest => ({ ...isSolid(x, y), not: true })

function group(name: string, drafts: Draft[], optional?: true): RuleGroup {
  const rules = drafts.map((draft, index) => ({ id: derivedId('rule', name, index), seed: index, ...draft }))
  return { id: derivedId('group', name), name, optional, rules }
}

/** A rule for each of a solid's shapes. Rock and brick join one another without an edge. */
function edges(sheet: Sheet, letter: '#' | 'B', masks: Mask[], draw: (mask: Mask) => Drawing): Draft[] {
  const tiles = masks.map((mask) => ({ mask, key: sheet.tile(draw(mask)) }))
  return layoutRules({ kind: 'blob', tiles }, valueOf(letter)).map(({ pattern, choices }) => ({
    pattern: pattern.map((test) => (test.not ? isOpen(test.x, test.y) : test)),
    choices,
  }))
}

export function ruinsTileset(file: string): { image: RgbaImage; tileset: Tileset; stamps: Stamps } {
  const sheet = new Sheet()
  const tiles = new Map<TileKey, Tile>()
  const oneOf = (...drawings: Drawing[]): TileKey[][] => drawings.map((drawing) => [sheet.tile(drawing)])
  function animated(frames: Drawing[], durationMs: number): TileKey[][] {
    const animation = frames.map((frame) => ({ tile: sheet.tile(frame), durationMs }))
    return animation.slice(0, 1).map(({ tile }) => {
      tiles.set(tile, { animation })
      return [tile]
    })
  }

  const rock = edges(sheet, '#', MASKS.blob, terrain.rock)
  const brick = edges(sheet, 'B', MASKS.sides, terrain.brick)
  const around = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => is('#', x, y)))
  const ground = [is('#'), isEmpty(0, -1)]
  const underRoof = [isEmpty(), isSolid(0, -1)]
  const groups = [
    group(
      'outdoors',
      [
        { pattern: [...ground, isOpen(-1, 0)], choices: oneOf(terrain.TURF_END), flipX: true, goesOn: true },
        { pattern: [...ground, isSolid(-1, 0), isSolid(1, 0)], choices: oneOf(terrain.TURF_MIDDLE), goesOn: true },
        { pattern: [isEmpty(), is('#', 0, 1)], choices: oneOf(...PLANTS), chance: 0.8 },
        { pattern: underRoof, choices: oneOf(...VINES), chance: 0.75 },
      ],
      true,
    ),
    group(
      'underground',
      [
        { pattern: [isEmpty(), isSolid(0, 1)], choices: oneOf(...CRYSTALS), chance: 0.45 },
        { pattern: underRoof, choices: oneOf(...STALACTITES), chance: 0.4 },
      ],
      true,
    ),
    group('rock', [{ pattern: around, choices: oneOf(...terrain.FINDS), chance: 0.08 }, ...rock]),
    group('brick', [...brick, { pattern: [is(':')], choices: oneOf(terrain.BACK_WALL) }]),
    group('water', [
      { pattern: [is('~'), { ...is('~', 0, -1), not: true }], choices: animated(range(4).map(terrain.waves), 220) },
      { pattern: [is('~'), is('~', 0, -2)], choices: oneOf(terrain.DEPTHS) },
      { pattern: [is('~')], choices: oneOf(terrain.SHALLOWS) },
    ]),
    group('wood and iron', [
      { pattern: [is('-')], choices: oneOf(terrain.PLANK) },
      { pattern: [is('H')], choices: oneOf(terrain.LADDER) },
      { pattern: [is('T')], choices: oneOf(terrain.LADDER_TOP) },
      { pattern: [is('^')], choices: oneOf(terrain.SPIKES) },
    ]),
  ]
  const values = Object.entries(PAINTS).map(([letter, paint]) => ({
    id: derivedId('value', paint.name),
    number: valueOf(letter),
    ...paint,
  }))
  const ruleSet: RuleSet = { id: RULE_SET_ID, name: 'ruins', values, groups }
  const stamps = { ...mapValues(PROPS, (drawing) => sheet.prop(drawing)), torch: animated(TORCH, 130) }

  const { image } = sheet
  const tileset = createTileset(
    { file, width: image.width, height: image.height },
    { tileWidth: TILE, tileHeight: TILE },
  )
  return { image, tileset: { ...tileset, tiles, ruleSets: [ruleSet] }, stamps }
}
