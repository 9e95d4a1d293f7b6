// Names cannot tell `rock_1, rock_2` from `coin_1, coin_2`. Where they leave it open, the reading says so.

import { difference, memoize, sum, uniqBy } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import type { Size } from '../../base/geometry'
import { listOfNames, wordsOf } from '../../base/names'
import { warning, type Problem } from '../../base/problems'
import type { ImageLoader } from '../../codecs/imageLoader'
import { inRows } from '../../imaging/grid'
import { COARSE_COLORS, coarseColorOf, isVisible, pixelsOf, type RgbaImage } from '../../imaging/image'
import { angleInName } from '../../sprite/angles'
import {
  holdsStills,
  namesABackdrop,
  namesACollection,
  namesAnEffect,
  namesAPhase,
  namesAState,
  namesEffects,
  namesASheet,
} from '../../sprite/stateNames'
import type { GroupedSprite, State } from './groupFrames'
import { splitAtState } from './owners'
import { labelOf, type NamedImage } from './runs'
import { countLooseFigures, isLong, LEAST_CELL_SIDE, sizeKeyOf, type Strip } from './strips'

interface MeasuredImage extends NamedImage {
  file: string
  size: Size
  strip: Strip | null
  isIcon: boolean
}

/** A longer run of numbered pictures is seldom a set of variants. */
const MOST_VARIANTS = 8
/** A strip of fewer frames than this has the shape of a plank or a button. */
const LEAST_SQUARE_FRAMES = 3

/** A single drawing is seldom in this many pieces of one size. */
const LEAST_FIGURES = 4

/** Of their pixels, between two animations of one character. */
const LEAST_SHARED_COLOR = 0.5

export async function groupingDoubts(
  characters: GroupedSprite<MeasuredImage>[],
  loader: ImageLoader,
): Promise<Problem[]> {
  const doubts: Problem[] = []
  for (const character of characters) {
    const byName = mayBeSeveralSprites(character.states)
    doubts.push(...(byName.length > 0 ? byName : await mayHoldStrangers(character.states, loader)))
    doubts.push(...stateDoubts(character))
  }
  const mayBeStrip = new Set(doubts.flatMap(({ key, file }) => (key === 'import.folderWholeGuessed' ? file : [])))
  for (const { file, folders, name, isIcon } of characters.flatMap(({ states }) => states.flatMap(stillsOf))) {
    if (isIcon || mayBeStrip.has(file) || [...folders, name].some(namesABackdrop)) continue
    const total = countLooseFigures(await loader.image({ file }))
    if (total >= LEAST_FIGURES) doubts.push(warning(file, 'import.folderSheetGuessed', { total }))
  }
  return doubts
}

/** A character's sheet often has a row for each animation, and an effect's runs on from row to row. */
export function rowDoubts({ file, strip }: MeasuredImage): Problem[] {
  const total = inRows(strip?.frames ?? []).length
  const isOneRowEach = total === strip?.frames.length
  return total > 1 && !isOneRowEach ? [warning(file, 'import.folderRowsGuessed', { total })] : []
}

/** The images that are a whole animation, or one direction of it, and were not cut. */
function stillsOf({ directions }: State<MeasuredImage>): MeasuredImage[] {
  return directions.flatMap(({ items: [image, next] }) => (image && !next && !image.strip ? image : []))
}

function stateDoubts({ states }: GroupedSprite<MeasuredImage>): Problem[] {
  // A character's frames are frames, whatever their sizes.
  const mayBeProps = !states.some(({ name }) => namesAState(name))
  const images = states.flatMap(({ directions }) => directions.flatMap(({ items }) => items))
  const cells = new Set(images.flatMap(({ strip }) => (strip ? sizeKeyOf(strip.grid) : [])))
  return states.flatMap((state) => [
    ...mayBeCharacters(state),
    ...(mayBeProps ? mayBePictures(state) : []),
    ...mayBeStrips(state, cells),
  ])
}

export function cutDoubts({ file, strip }: MeasuredImage): Problem[] {
  if (strip?.evidence !== 'likely') return []
  if (strip.isUneven) return [warning(file, 'import.folderUnevenGuessed', { frames: strip.frames.length })]
  const { width, height } = strip.grid
  return [warning(file, 'import.folderCutGuessed', { frames: strip.frames.length, width, height })]
}

interface Sample {
  name: string
  /** The first. */
  image: MeasuredImage
  /** An animation may fade in or out, so this shows its colours best. */
  middle: MeasuredImage
  moves: boolean
}

function samplesOf(states: State<MeasuredImage>[]): Sample[] {
  return states.flatMap(({ name, directions: [lane] }) => {
    const items = lane?.items ?? []
    const [image, middle] = [items[0], items[items.length >> 1]]
    return image && middle ? { name, image, middle, moves: image.strip !== null || items.length > 1 } : []
  })
}

/** One character's animations are named for what it does, or at least some are and all are drawn at one size. */
function mayBeSeveralSprites(states: State<MeasuredImage>[]): Problem[] {
  const firsts = samplesOf(states)
  const [moving, ...alsoMoving] = firsts.filter(({ moves }) => moves)
  const sizes = groupBy(firsts, ({ image }) => sizeKeyOf(image.strip?.grid ?? image.size))
  const areOneSize = [...sizes.values()].some(({ length }) => length > firsts.length / 2)
  const areStates = firsts.filter(({ name }) => namesAState(name)).length > firsts.length / 4
  const saysNothing = states.every(
    ({ name, directions }) => !namesAState(name) && !namesAPhase(name) && directions.length === 1,
  )
  const main = moving ?? firsts[0]
  if (!main || areStates || (areOneSize && !(saysNothing && alsoMoving.length > 0))) return []
  // Props and buttons are expected to share a sprite.
  if (!moving && main.image.folders.some(holdsStills)) return []
  const names = listOfNames(alsoMoving.length > 0 ? alsoMoving : firsts.filter((each) => each !== main))
  return [warning(main.image.file, 'import.folderSpriteGuessed', { names })]
}

/** `slime` beside `idle`, or `orc_attack` beside `elf_attack`, may be another character. Its colours tell. */
async function mayHoldStrangers(states: State<MeasuredImage>[], loader: ImageLoader): Promise<Problem[]> {
  const moving = samplesOf(states).filter(({ moves }) => moves)
  const actions = moving.filter(({ name }) => splitAtState(name)?.owner === '' || namesAPhase(name))
  const own = actions.length > 0 ? actions : moving.slice(0, 1)
  const paletteIn = memoize(async ({ file, strip }: MeasuredImage) =>
    paletteOf(await loader.image({ file, colorKey: strip?.colorKey })),
  )
  async function hasOwnColors(suspect: MeasuredImage): Promise<boolean> {
    for (const { middle } of own) {
      const [first, second] = [await paletteIn(middle), await paletteIn(suspect)]
      if (sum(first.map((share, color) => Math.min(share, second[color] ?? 0))) >= LEAST_SHARED_COLOR) return true
    }
    return false
  }
  const strangers = []
  for (const suspect of difference(moving, own)) if (!(await hasOwnColors(suspect.middle))) strangers.push(suspect)
  const [main] = own
  if (!main || strangers.length === 0) return []
  return [warning(main.image.file, 'import.folderSpriteGuessed', { names: listOfNames(strangers) })]
}

/** The share of the visible pixels in each coarse colour. */
function paletteOf(image: RgbaImage): number[] {
  const colors = pixelsOf(image).filter(isVisible).map(coarseColorOf)
  const shares = Array<number>(COARSE_COLORS).fill(0)
  for (const color of colors) shares[color] = (shares[color] ?? 0) + 1 / colors.length
  return shares
}

/** `guard/1/` and `guard/2/` may be two guards. */
function mayBeCharacters({ name, directions }: State<MeasuredImage>): Problem[] {
  const image = directions[0]?.items[0]
  const areNumbers = directions.every((lane) => lane.name !== undefined && angleInName(lane.name) === undefined)
  if (!image || !areNumbers || directions.length % 8 === 0 || namesAState(name)) return []
  return [warning(image.file, 'import.folderDirectionsGuessed', { name, total: directions.length })]
}

function mayBePictures({ name, directions }: State<MeasuredImage>): Problem[] {
  const items = directions.length === 1 ? (directions[0]?.items ?? []) : []
  const [first, second] = items
  if (!first || !second || namesAnEffect(name) || first.folders.some(namesEffects)) return []
  // Whoever opens a folder of like frames by itself means them as one animation.
  const isAmongOthers = first.folders.length > 0
  const areFew =
    items.length <= MOST_VARIANTS && (isAmongOthers || uniqBy(items, ({ size }) => sizeKeyOf(size)).length > 1)
  const lastWord = wordsOf(labelOf(first)).at(-1)
  const areCollected = (lastWord === undefined ? first.folders.slice(-2) : [lastWord]).some(namesACollection)
  return areFew || areCollected ? [warning(first.file, 'import.folderFramesGuessed', { total: items.length })] : []
}

/** `cells` are the sizes of the character's other frames. */
function mayBeStrips(state: State<MeasuredImage>, cells: Set<string>): Problem[] {
  const { name } = state
  return stillsOf(state).flatMap((image) => {
    if (cells.has(sizeKeyOf(image.size))) return []
    const { width, height } = image.size
    const holdsSquares = height >= LEAST_CELL_SIDE && width % height === 0 && width >= LEAST_SQUARE_FRAMES * height
    const moves = namesAState(name) || namesAnEffect(name) || [...wordsOf(name), ...image.folders].some(namesEffects)
    const isSuspect =
      holdsSquares ||
      namesASheet(image.name) ||
      (moves && (isLong(image.size) || height >= LEAST_SQUARE_FRAMES * width))
    return isSuspect ? warning(image.file, 'import.folderWholeGuessed') : []
  })
}
