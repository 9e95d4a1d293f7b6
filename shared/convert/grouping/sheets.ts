import { once, partition } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { compareNaturally, foldName } from '../../base/names'
import { namesATileset } from '../../imaging/slicing/tilesInName'
import { angleInName } from '../../sprite/angles'
import {
  isPackaging,
  isPortrait,
  isShowcase,
  namesABeing,
  namesACast,
  namesAState,
  namesEffects,
} from '../../sprite/stateNames'
import { isNumbered, type NamedImage } from './runs'

interface FolderImage extends NamedImage {
  /** It is cut into several rows and columns. */
  isBlock: boolean
}

interface Sorted<Item> {
  /** Each is a whole sprite, and not one of a character's animations. */
  sheets: { name: string; item: Item }[]
  /** What is left to group. Copies, portraits and sheets that repeat a character's frames are in neither list. */
  frames: Item[]
}

const COPY = /[\s_-]+(copy|copie|kopie|c[oó]pia|копия|コピー|副本|복사본)( ?\(?\d+\)?)?$/i
/** What Windows calls a second `07.png`. Alone, `run (2)` is the second frame. */
const SECOND_COPY = / \(\d\)$/
const SHEET = /[\s_-]*(sprite[\s_-]?)?sheets?(?!\p{Ll})|[\s_-]+\d{2,}-\d{2,}$/giu
/** `7`, and its recolour `7-b`. */
const BARE_NUMBER = /^\d+([\s_-]*\p{L})?$/u

/** Takes out of a folder's images what is no frame or strip of a character. */
export function sortOutSheets<Item extends FolderImage>(items: Item[], opened: string): Sorted<Item> {
  const pathOf = (...steps: string[]): string => foldName(steps.join('/'))
  const byFolder = groupBy(items, ({ folders }) => pathOf(...folders))
  const names = once(() => new Set(items.map(({ folders, name }) => pathOf(...folders, name))))
  const strips = new Set(items.flatMap(({ folders, name, isStrip }) => (isStrip ? pathOf(...folders, name) : [])))
  // One `death.png` among a whole game's sheets does not make them one character.
  const isCharacters = (ofFolder: Item[]): boolean =>
    ofFolder.filter(({ name }) => namesAState(name)).length > ofFolder.length / 4
  const stateFolders = once(
    () => new Set([...byFolder].flatMap(([path, ofFolder]) => (isCharacters(ofFolder) ? path : []))),
  )
  const folderOf = ({ folders }: Item): string => folders.findLast((name) => !isPackaging(name)) ?? opened

  function isExtra(item: Item): boolean {
    const { folders, name, isStrip } = item
    if (COPY.test(name) && strips.has(pathOf(...folders, name.replace(COPY, '')))) return true
    const original = name.replace(SECOND_COPY, '')
    if (original !== name && isNumbered(original) && names().has(pathOf(...folders, original))) return true
    if (namesATileset(name) && !isNumbered(name)) return true
    if (isStrip) return false
    // `knight.png` beside the folder `knight` shows what is in it.
    const isCover = byFolder.has(pathOf(...folders, name)) && !namesAState(name)
    return isCover || (isPortrait(name) && !isNumbered(name) && !isPortrait(folderOf(item)))
  }

  /** Whose sheet it is, and which of theirs: `knight` and `b` for `knight/sprite-sheet-b`. */
  function ownerOf(item: Item): string[] {
    const rest = item.name.replace(SHEET, '').replace(/^[\s_.-]+/, '')
    return BARE_NUMBER.test(rest) || /^[a-z]?$/i.test(rest) ? [folderOf(item), rest].filter(Boolean) : [rest]
  }

  function isSheet(item: Item): boolean {
    const { name, folders, isStrip, isBlock } = item
    const folder = folderOf(item)
    const namesAPart = (word: string): boolean => namesAState(word) || angleInName(word) !== undefined
    if (!isStrip || isShowcase(name)) return false
    if (namesEffects(folder) || (namesACast(folder) && (namesABeing(name) || !namesAPart(name)))) return true
    if (namesAPart(name) || namesAPart(folder)) return false
    if (!stateFolders().has(pathOf(...folders))) return isBlock || BARE_NUMBER.test(name)
    return isBlock && foldName(ownerOf(item)[0] ?? '') === foldName(folder)
  }

  const wanted = items.every(isExtra) ? items : items.filter((item) => !isExtra(item))
  if (!wanted.some(({ isStrip }) => isStrip)) return { sheets: [], frames: wanted }
  const singles = groupBy(
    wanted.filter(({ isStrip }) => !isStrip),
    ({ folders }) => pathOf(...folders.filter((name) => !isPackaging(name))),
  )
  // `sheet.png` beside `frames/` holds the same frames again.
  const isRepeat = (item: Item): boolean =>
    item.isStrip === true &&
    item.name.replace(SHEET, '') === '' &&
    singles.get(pathOf(...item.folders.filter((name) => !isPackaging(name))))?.length === item.frameCount
  const [sheets, frames] = partition(
    wanted.filter((item) => !isRepeat(item)),
    isSheet,
  )
  if (sheets.length === 0) return { sheets: [], frames }
  const animated = new Set(
    frames.flatMap(({ folders, name }) =>
      [name, ...folders].some(namesAState) ? [opened, ...folders].map(foldName) : [],
    ),
  )
  const named = sheets.map((item) => ({ owner: ownerOf(item), item }))
  return {
    sheets: named
      .filter(({ owner: [owner = ''], item }) => BARE_NUMBER.test(item.name) || !animated.has(foldName(owner)))
      .map(({ owner, item }) => ({ name: owner.join('_'), item }))
      .sort((a, b) => compareNaturally(a.name, b.name)),
    frames,
  }
}
