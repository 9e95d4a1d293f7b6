import { partition } from 'es-toolkit'
import { groupBy } from '../../base/collections'
import { compareNaturally, foldName, nameAllocator } from '../../base/names'
import { angleInName, namesADirection, turnsSideways } from '../../sprite/angles'
import {
  defaultModeOf,
  isPackaging,
  isShowcase,
  namesABackdrop,
  namesACast,
  namesACollection,
  namesAnEffect,
  namesAPhase,
  namesAState,
  namesSeveral,
  withoutOrderPrefix,
} from '../../sprite/stateNames'
import { withDirectionsInNames, withOneNameForEachWay, withOwnLengths, type StateRun } from './directions'
import { byOwner } from './owners'
import { isNumbered, runsOf, type FrameRun, type NamedImage } from './runs'

export interface GroupedSprite<Item> {
  name: string
  /** The folders from the opened one down to the character's own. */
  folders: string[]
  states: State<Item>[]
}

export interface State<Item> {
  name: string
  /** What it would be called, had another state not taken that name. */
  wantedName: string
  directions: { name?: string; items: Item[] }[]
}

interface OpenedFolder {
  name: string
  parentName: string
  /** True for a folder, which may hold previews and the like. In an atlas, every picture is wanted. */
  mayLeaveOut: boolean
}

/** Sorts named pictures into characters, states and directions. */
export function groupFrames<Item extends NamedImage>(items: Item[], opened: OpenedFolder): GroupedSprite<Item>[] {
  const top = [opened.parentName || opened.name, opened.name]
  const byFolder = byCharacter(classifyRuns(items, top, opened.mayLeaveOut))
  const characters = opened.mayLeaveOut
    ? byFolder.flatMap((runs) => byOwner(runs, nameOf(runs[0].character)))
    : byFolder
  characters.sort(([a], [b]) => compareNaturally(keyOf(a.character), keyOf(b.character)))
  // `knight/PNG Sequences/` is the knight. The opened folder keeps its name, which the user chose it by.
  const withoutPackaging = (path: FolderPath): FolderPath =>
    path.filter((name, depth) => depth < top.length || !isPackaging(name))
  const paths = characters.map(([{ character }]) => withoutPackaging(character))
  const unique = nameAllocator()
  return characters.map((runs) => {
    const [{ character, owner }] = runs
    const name = unique(owner ?? distinctName(withoutPackaging(character), paths))
    return { name, folders: character.slice(top.length), states: statesOf(runs) }
  })
}

/** The folder's name, after as many of its parents' as tell it from the others. */
function distinctName(path: FolderPath, paths: FolderPath[]): string {
  const nameAt = (of: FolderPath, depth: number): string => of.slice(-depth).map(withoutOrderPrefix).join('_')
  const others = paths.filter((other) => keyOf(other) !== keyOf(path))
  const clashes = (depth: number): boolean =>
    others.some((other) => foldName(nameAt(other, depth)) === foldName(nameAt(path, depth)))
  const least = /^\d+$/.test(nameOf(path)) && namesACast(nameOf(parentOf(path))) ? 2 : 1
  const depth = path.map((_, index) => index + least).find((candidate) => !clashes(candidate))
  return nameAt(path, depth ?? 1) || 'sprite'
}

function statesOf<Item extends NamedImage>(named: ClassifiedRun<Item>[]): State<Item>[] {
  const faced = withDirectionsInNames(named, nameOf(named[0]?.character ?? []))
  const runs = withOwnLengths(withOneNameForEachWay(faced))
  const states = groupBy(runs, (run) => (run.direction === undefined ? run : run.state))
  const ordered = [...states.values()].sort(([a], [b]) => compareNaturally(a.state, b.state))
  const unique = nameAllocator()
  return ordered.map((group) => {
    const wantedName = withoutOrderPrefix(group[0].state).trim() || 'all'
    return { name: unique(wantedName), wantedName, directions: directionsOf(group) }
  })
}

function directionsOf<Item>(runs: StateRun<Item>[]): State<Item>['directions'] {
  const unique = nameAllocator()
  return runs.map(({ direction, items }) => (direction === undefined ? { items } : { name: unique(direction), items }))
}

/** Folder names from the opened folder's parent down. */
type FolderPath = string[]

/** A run, and what its path says that it is. */
interface ClassifiedRun<Item> extends StateRun<Item> {
  character: FolderPath
  /** Which character, where a folder holds several. */
  owner?: string
  /** Where the run goes if it is an effect rather than a character's state. Set when it has a folder to itself. */
  asEffect?: { character: FolderPath; state: string }
}

const keyOf = (path: FolderPath): string => path.join('/')
const nameOf = (path: FolderPath): string => path.at(-1) ?? ''
const parentOf = (path: FolderPath): FolderPath => path.slice(0, -1)

/** The keys of all the folders above these. */
function parentKeysOf(paths: FolderPath[]): Set<string> {
  return new Set(paths.flatMap((path) => path.map((_, depth) => keyOf(path.slice(0, depth)))))
}

interface Folder {
  path: FolderPath
  name: string
  isOpened: boolean
  isDirection: boolean
  hasSubfolders: boolean
  /** The names of the folders beside it that have no subfolders, with its own. */
  siblings: string[]
}

const MOST_COVERS = 6
const MEANINGLESS_LABEL = /^(|f|frame|frames|img|image|sprite|tile|layer|untitled|프레임)$/i
/** Among numbered frames, an unnumbered image with such a name is a copy of them or their packaging. */
const SHEET_OR_COVER = /(^|[^a-z])(cover|sample|palette|logo|banner|atlas|(sprite|tile)?sheet)($|[^a-z])/i

/**
 * Classifies each run by its path, from the leaf upward. Pictures that seem not to be frames are left out only if
 * `mayLeaveOut`.
 */
function classifyRuns<Item extends NamedImage>(
  items: Item[],
  opened: FolderPath,
  mayLeaveOut: boolean,
): ClassifiedRun<Item>[] {
  const withFrames = parentKeysOf(
    items.flatMap(({ folders, name, isStrip }) =>
      !isStrip && isNumbered(name) ? [[...folders.filter((each) => !isPackaging(each)), name]] : [],
    ),
  )
  const isExtra = ({ folders, name }: NamedImage): boolean =>
    isShowcase(name) ||
    (withFrames.has(keyOf(folders.filter((each) => !isPackaging(each)))) &&
      SHEET_OR_COVER.test(name) &&
      !isNumbered(name) &&
      !namesAState(name))
  const wanted = mayLeaveOut && !items.every(isExtra) ? items.filter((item) => !isExtra(item)) : items
  const groups = [...groupBy(wanted, ({ folders }) => keyOf(folders)).values()]
  const paths = groups.map(([{ folders }]) => [...opened, ...folders])
  const describe = folderDescriber(paths, opened)
  const classified = groups.flatMap((group) => {
    const named = describe([...opened, ...group[0].folders])
    const isOneAnimation = !named.hasSubfolders && (named.isDirection || namesAState(named.name))
    const runs = runsOf(group, isOneAnimation).flatMap((run) => (mayLeaveOut ? apartIfCollected(run, named) : run))
    const folder = isNumberedCharacter(named, runs) ? { ...named, isDirection: false } : named
    const [others, frames] = partition(runs, unrelatedAmong(runs, folder))
    const unrelated = mayLeaveOut ? [] : others
    return [...classifyInFolder(frames, folder, opened), ...unrelated.map((run) => classifyByLabel(run, folder))]
  })
  // These correct what each run's own path said, by what its neighbours turned out to be.
  return withEffects(withVariants(withDirectionsAbove(classified, opened), opened))
}

/** `tiles/1.png` and `tiles/2.png` are two tiles, and not two frames. */
function apartIfCollected<Item extends NamedImage>(run: FrameRun<Item>, { name }: Folder): FrameRun<Item>[] {
  const { label, items } = run
  const isUnnamed = MEANINGLESS_LABEL.test(label) || namesACollection(label)
  const areBackdrops = namesABackdrop(name) && (namesABackdrop(label) || /layer/i.test(label))
  const areUnlike = items.some(
    ({ size }) => size?.width !== items[0]?.size?.width && size?.height !== items[0]?.size?.height,
  )
  if (!areBackdrops && !(namesACollection(name) && (isUnnamed || (areUnlike && !namesAState(label))))) return [run]
  return items.map((item) => ({ label: item.name, isLoose: true, items: [item] }))
}

function folderDescriber(paths: FolderPath[], opened: FolderPath): (path: FolderPath) => Folder {
  const parents = parentKeysOf(paths)
  const leaves = paths.filter((path) => !parents.has(keyOf(path)))
  const siblings = groupBy(leaves, (path) => keyOf(parentOf(path)))
  return (path) => {
    const names = siblings.get(keyOf(parentOf(path)))?.map(nameOf) ?? []
    const isOpened = path.length === opened.length
    const hasSubfolders = parents.has(keyOf(path))
    // `down` among `idle` and `walk` is a state, and `old` among eight numbers is one more direction.
    const isMember = namesSeveral(nameOf(parentOf(path))) && /^\d+$/.test(nameOf(path))
    // Beside `idle`, the folders `left` and `up` lie in a character, and not in one of its states.
    const isAmongStates = !namesAState(nameOf(parentOf(path))) && names.some(namesAState) && names.some(turnsSideways)
    const isDirection =
      !isOpened &&
      !hasSubfolders &&
      !isMember &&
      !isAmongStates &&
      names.filter(namesADirection).length > names.length / 2
    return { path, name: nameOf(path), isOpened, isDirection, hasSubfolders, siblings: names }
  }
}

/**
 * Asset packs number their characters from 1: `1/Idle.png`, `1/Walk.png`, `2/Idle.png`. Exactly eight such folders are
 * directions.
 */
function isNumberedCharacter({ siblings }: Folder, runs: FrameRun<NamedImage>[]): boolean {
  const areCounted = siblings.length !== 8 && Math.min(...siblings.map(Number)) === 1
  return areCounted && runs.filter(({ label }) => namesAState(label)).length > 1
}

/** Tells the runs that are no part of their folder's sprite. */
function unrelatedAmong(runs: FrameRun<NamedImage>[], folder: Folder): (run: FrameRun<NamedImage>) => boolean {
  const isStrip = ({ items }: FrameRun<NamedImage>): boolean => items.some((item) => item.isStrip)
  const counted = runs.filter((each) => !each.isLoose && !isStrip(each))
  const isFilled = counted.length > 0 && fillsFolder(counted, folder)
  const isPlainlyFrames = counted.every(
    ({ label, direction }) => MEANINGLESS_LABEL.test(label) && direction?.length !== 1,
  )
  // `rock-1` and `rock-2` do not make an animation of a folder of props.
  const isOutnumbered = runs.length - counted.length <= counted.flatMap(({ items }) => items).length
  return (run) => {
    if (!run.isLoose && !isStrip(run)) return false
    const mayBeState = isStrip(run) || namesAState(run.label)
    // A few pictures beside folders are covers, and many are props.
    if (folder.hasSubfolders) return !mayBeState && runs.length <= MOST_COVERS
    if (!isFilled) return false
    return (!mayBeState && isOutnumbered) || isPlainlyFrames || folder.isDirection || namesAState(folder.name)
  }
}

/** Whether the runs are one animation that their folder names, rather than states that their files name. */
function fillsFolder(runs: FrameRun<unknown>[], { path, name, isDirection, hasSubfolders }: Folder): boolean {
  const [label = '', ...others] = new Set(runs.map((run) => foldName(run.label)))
  if (hasSubfolders || others.length > 0) return false
  const stateFolder = isDirection ? nameOf(parentOf(path)) : name
  const repeatsFolder = label === foldName(withoutOrderPrefix(stateFolder))
  return repeatsFolder || namesAState(stateFolder) || !runs.some((run) => namesAState(run.label))
}

function classifyInFolder<Item>(runs: FrameRun<Item>[], folder: Folder, opened: FolderPath): ClassifiedRun<Item>[] {
  if (!fillsFolder(runs, folder)) return runs.map((run) => classifyByLabel(run, folder))
  const { path, name, isOpened, isDirection } = folder
  const parent = parentOf(path)
  return runs.map(({ label, direction, items }) => {
    if (isDirection) {
      // The opened folder is a state only by its name: `hero/left/0.png` must not be named for `Downloads`.
      const isCharacter = parent.length === opened.length && !namesAState(nameOf(parent))
      return { character: isCharacter ? parent : parentOf(parent), state: nameOf(parent), direction: name, items }
    }
    const asEffect = { character: path, state: namesAState(name) ? name : stateIn(label, name) }
    return isOpened ? { ...asEffect, direction, items } : { character: parent, state: name, direction, items, asEffect }
  })
}

function classifyByLabel<Item>({ label, direction, items }: FrameRun<Item>, folder: Folder): ClassifiedRun<Item> {
  const { path, name, isOpened, isDirection } = folder
  const parent = parentOf(path)
  if (isDirection) return { character: parent, state: stateIn(label, nameOf(parent)), direction: name, items }
  if (isOpened || !namesAState(name)) return { character: path, state: stateIn(label, name), direction, items }
  const state = foldName(label).includes(foldName(withoutOrderPrefix(name))) ? label : `${name} ${label}`.trim()
  return { character: parent, state, direction, items }
}

/** `attack` for `eagle-attack` in the folder `eagle`. */
function stateIn(label: string, folder: string): string {
  if (MEANINGLESS_LABEL.test(label)) return folder
  const owner = withoutOrderPrefix(folder)
  const rest = foldName(label).startsWith(foldName(owner)) ? label.slice(owner.length) : ''
  return /^[\s_.-]+\p{L}/u.test(rest) ? rest.replace(/^[\s_.-]+/, '') : label
}

/** In `hero/left/walk/` and `hero/up/walk/`, `left` and `up` are no characters. */
function withDirectionsAbove<Item>(classified: ClassifiedRun<Item>[], opened: FolderPath): ClassifiedRun<Item>[] {
  const families = groupBy(classified, ({ character }) => keyOf(parentOf(character)))
  return [...families.values()].flatMap((runs) => {
    const names = [...new Set(runs.map(({ character }) => nameOf(character)))]
    const areDirections =
      runs.every(({ character, direction }) => character.length > opened.length && direction === undefined) &&
      names.length > 1 &&
      names.every((name) => angleInName(name) !== undefined || turnsSideways(name)) &&
      names.some(turnsSideways)
    if (!areDirections) return runs
    return runs.map(({ character, state, items }): ClassifiedRun<Item> => {
      return { character: parentOf(character), state, direction: nameOf(character), items }
    })
  })
}

/** In `hero/attack/light/` and `hero/attack/heavy/`, `attack` is no character. */
function withVariants<Item>(classified: ClassifiedRun<Item>[], opened: FolderPath): ClassifiedRun<Item>[] {
  return byCharacter(classified).flatMap((runs) => {
    const [{ character }] = runs
    const name = nameOf(character)
    const areVariants =
      character.length > opened.length &&
      namesAState(name) &&
      runs.every(({ state, direction, asEffect }) => asEffect && direction === undefined && !namesAState(state))
    if (!areVariants) return runs
    return runs.map(({ state, items }) => {
      return { character: parentOf(character), state: isPackaging(state) ? name : `${name} ${state}`, items }
    })
  })
}

/** Folders of frames are effects or creatures, each a sprite, where their names say so or where they stand among characters. */
function withEffects<Item>(classified: ClassifiedRun<Item>[]): ClassifiedRun<Item>[] {
  const holdsCharacters = parentKeysOf(classified.map(({ character }) => character))
  return byCharacter(classified).flatMap((runs) => {
    const [{ character }] = runs
    if (runs.some(({ state }) => defaultModeOf(state) === 'loop' || namesAPhase(state))) return runs
    const isOwn = (state: string): boolean => foldName(state).startsWith(foldName(nameOf(character)))
    const areEffects =
      namesSeveral(nameOf(character)) ||
      runs.every(({ state }) => namesAnEffect(state) && !isOwn(state)) ||
      (holdsCharacters.has(keyOf(character)) && !runs.some(({ direction }) => direction))
    return areEffects ? runs.map((run) => ({ ...run, ...run.asEffect })) : runs
  })
}

function byCharacter<Item>(runs: ClassifiedRun<Item>[]): [ClassifiedRun<Item>, ...ClassifiedRun<Item>[]][] {
  return [...groupBy(runs, ({ character }) => keyOf(character)).values()]
}
