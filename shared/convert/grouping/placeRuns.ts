import { groupBy } from '../../base/collections'
import { foldName } from '../../base/names'
import { namesADirection } from '../../sprite/directionNames'
import { isShowcase, namesAState, withoutOrderPrefix } from '../../sprite/stateNames'
import { isNumbered, runsOf, type Art, type Run } from './runs'
import { keyOf, nameOf, parentKeysOf, parentOf, type Placed, type Trail } from './trail'

interface Folder {
  trail: Trail
  name: string
  isOpened: boolean
  isDirection: boolean
  hasSubfolders: boolean
  /** The names of the folders beside it that have no subfolders, with its own. */
  siblings: string[]
}

const MEANINGLESS_LABEL = /^(|f|frame|frames|img|image|sprite|tile|layer|untitled|프레임)$/i
/** Among numbered frames, an unnumbered image with such a name is a copy of them or their packaging. */
const SHEET_OR_COVER = /(^|[^a-z])(cover|sample|palette|logo|banner|atlas|(sprite|tile)?sheet)($|[^a-z])/i

/** Matches each path from its leaf upward. Pictures that seem to be no frames are left out only if `mayLeaveOut`. */
export function placeRuns<Item extends Art>(items: Item[], opened: Trail, mayLeaveOut: boolean): Placed<Item>[] {
  const hasFrames = items.some(({ name, isStrip }) => !isStrip && isNumbered(name))
  const isExtra = ({ name }: Art): boolean =>
    isShowcase(name) || (hasFrames && SHEET_OR_COVER.test(name) && !isNumbered(name) && !namesAState(name))
  const wanted = mayLeaveOut && !items.every(isExtra) ? items.filter((item) => !isExtra(item)) : items
  const groups = [...groupBy(wanted, ({ folders }) => keyOf(folders)).values()]
  const describe = folderDescriber(
    groups.map(([{ folders }]) => [...opened, ...folders]),
    opened,
  )
  return groups.flatMap((group) => {
    const named = describe([...opened, ...group[0].folders])
    const runs = runsOf(group, !named.hasSubfolders && (named.isDirection || namesAState(named.name)))
    const folder = isNumberedCharacter(named, runs) ? { ...named, isDirection: false } : named
    const frames = runs.filter((run) => !isLyingAbout(run, runs, folder))
    const strays = mayLeaveOut ? [] : runs.filter((run) => !frames.includes(run))
    return [...placeInFolder(frames, folder, opened), ...strays.map((run) => placeByLabel(run, folder))]
  })
}

function folderDescriber(trails: Trail[], opened: Trail): (trail: Trail) => Folder {
  const parents = parentKeysOf(trails)
  const leaves = trails.filter((trail) => !parents.has(keyOf(trail)))
  const siblings = groupBy(leaves, (trail) => keyOf(parentOf(trail)))
  return (trail) => {
    const names = siblings.get(keyOf(parentOf(trail)))?.map(nameOf) ?? []
    const isOpened = trail.length === opened.length
    const hasSubfolders = parents.has(keyOf(trail))
    // `down` among `idle` and `walk` is a state, and `old` among eight numbers is one more direction.
    const isDirection = !isOpened && !hasSubfolders && names.filter(namesADirection).length > names.length / 2
    return { trail, name: nameOf(trail), isOpened, isDirection, hasSubfolders, siblings: names }
  }
}

/** Packs count their characters from 1: `1/Idle.png`, `1/Walk.png`, `2/Idle.png`. Eight of them are directions. */
function isNumberedCharacter({ siblings }: Folder, runs: Run<Art>[]): boolean {
  const areCounted = siblings.length !== 8 && Math.min(...siblings.map(Number)) === 1
  return areCounted && runs.filter(({ label }) => namesAState(label)).length > 1
}

function isLyingAbout(run: Run<Art>, runs: Run<Art>[], folder: Folder): boolean {
  const isStrip = ({ items }: Run<Art>): boolean => items.some((item) => item.isStrip)
  if (!run.isLoose && !isStrip(run)) return false
  const mayBeState = isStrip(run) || namesAState(run.label)
  if (folder.hasSubfolders) return !mayBeState
  const counted = runs.filter((each) => !each.isLoose && !isStrip(each))
  if (counted.length === 0 || !fillsFolder(counted, folder)) return false
  const isPlainlyFrames = counted.every(({ label }) => MEANINGLESS_LABEL.test(label))
  // `rock-1` and `rock-2` do not make an animation of a folder of props.
  const isOutnumbered = runs.length - counted.length <= counted.flatMap(({ items }) => items).length
  return (!mayBeState && isOutnumbered) || isPlainlyFrames || folder.isDirection || namesAState(folder.name)
}

/** Whether the runs are one animation that their folder names, rather than states that their files name. */
function fillsFolder(runs: Run<Art>[], { trail, name, isDirection, hasSubfolders }: Folder): boolean {
  const [label = '', ...others] = new Set(runs.map((run) => foldName(run.label)))
  if (hasSubfolders || others.length > 0) return false
  const stateFolder = isDirection ? nameOf(parentOf(trail)) : name
  const repeatsFolder = label === foldName(withoutOrderPrefix(stateFolder))
  return repeatsFolder || namesAState(stateFolder) || !runs.some((run) => namesAState(run.label))
}

function placeInFolder<Item extends Art>(runs: Run<Item>[], folder: Folder, opened: Trail): Placed<Item>[] {
  if (!fillsFolder(runs, folder)) return runs.map((run) => placeByLabel(run, folder))
  const { trail, name, isOpened, isDirection } = folder
  const parent = parentOf(trail)
  return runs.map(({ label, direction, items }) => {
    if (isDirection) {
      // The opened folder is a state only by its name: `hero/left/0.png` must not be named for `Downloads`.
      const isCharacter = parent.length === opened.length && !namesAState(nameOf(parent))
      return { character: isCharacter ? parent : parentOf(parent), state: nameOf(parent), direction: name, items }
    }
    const asEffect = { character: trail, state: namesAState(name) ? name : stateIn(label, name) }
    return isOpened ? { ...asEffect, direction, items } : { character: parent, state: name, direction, items, asEffect }
  })
}

function placeByLabel<Item extends Art>({ label, direction, items }: Run<Item>, folder: Folder): Placed<Item> {
  const { trail, name, isOpened, isDirection } = folder
  const parent = parentOf(trail)
  if (isDirection) return { character: parent, state: stateIn(label, nameOf(parent)), direction: name, items }
  if (isOpened || !namesAState(name)) return { character: trail, state: stateIn(label, name), direction, items }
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
