import { groupBy } from '../../collections'
import { foldName } from '../../names'
import { namesADirection } from './directionNames'
import { isNumbered, runsOf, type Art, type Run } from './runs'
import { defaultModeOf, namesAState, withoutOrderPrefix } from './stateNames'

/** Folder names from the opened folder's parent down. */
export type Trail = string[]

/** A run, and what its path says that it is. */
export interface Placed<Item extends Art> {
  character: Trail
  state: string
  direction?: string
  items: Item[]
  /** Set when the run has a folder to itself, which is an effect unless a character claims it. */
  asEffect?: { character: Trail; state: string }
}

interface Folder {
  trail: Trail
  name: string
  isOpened: boolean
  isDirection: boolean
  hasSubfolders: boolean
}

const MEANINGLESS_LABEL = /^(|f|frame|frames|img|image|sprite|tile|layer|untitled|프레임)$/i
const PREVIEW = /(^|[^a-z])(preview|thumb(nail)?|screenshot|mockup)($|[^a-z])|미리보기/i
/** Among numbered frames, an unnumbered image with such a name is a copy of them or their packaging. */
const PACKAGING = /(^|[^a-z])(cover|sample|palette|logo|banner|atlas|(sprite|tile)?sheet)($|[^a-z])/i

export const keyOf = (trail: Trail): string => trail.join('/')

/** Matches each path from its leaf upward. Pictures that seem to be no frames are left out only if `mayLeaveOut`. */
export function placeRuns<Item extends Art>(items: Item[], opened: Trail, mayLeaveOut: boolean): Placed<Item>[] {
  const hasFrames = items.some(({ name, isStrip }) => !isStrip && isNumbered(name))
  const isShowcase = ({ name }: Art): boolean =>
    PREVIEW.test(name) || (hasFrames && PACKAGING.test(name) && !isNumbered(name) && !namesAState(name))
  const wanted = mayLeaveOut && !items.every(isShowcase) ? items.filter((item) => !isShowcase(item)) : items
  const groups = [...groupBy(wanted, ({ folders }) => keyOf(folders)).values()]
  const describe = folderDescriber(
    groups.map(([{ folders }]) => [...opened, ...folders]),
    opened,
  )
  const placed = groups.flatMap((group) => {
    const folder = describe([...opened, ...group[0].folders])
    const isOneAnimation = !folder.hasSubfolders && (folder.isDirection || namesAState(folder.name))
    const runs = runsOf(group, isOneAnimation)
    const frames = runs.filter((run) => !isLyingAbout(run, runs, folder))
    const strays = mayLeaveOut ? [] : runs.filter((run) => !frames.includes(run))
    return [...placeInFolder(frames, folder, opened), ...strays.map((run) => placeByLabel(run, folder))]
  })
  return withEffects(placed)
}

function folderDescriber(trails: Trail[], opened: Trail): (trail: Trail) => Folder {
  const parents = new Set(trails.flatMap((trail) => trail.map((_, depth) => keyOf(trail.slice(0, depth)))))
  const leaves = trails.filter((trail) => !parents.has(keyOf(trail)))
  const siblings = groupBy(leaves, (trail) => keyOf(trail.slice(0, -1)))
  return (trail) => {
    const names = siblings.get(keyOf(trail.slice(0, -1)))?.map(nameOf) ?? []
    const isOpened = trail.length === opened.length
    const hasSubfolders = parents.has(keyOf(trail))
    // `down` among `idle` and `walk` is a state, and `old` among eight numbers is one more direction.
    const isDirection = !isOpened && !hasSubfolders && names.filter(namesADirection).length > names.length / 2
    return { trail, name: nameOf(trail), isOpened, isDirection, hasSubfolders }
  }
}

function isLyingAbout(run: Run<Art>, runs: Run<Art>[], folder: Folder): boolean {
  const isStrip = ({ items }: Run<Art>): boolean => items.some((item) => item.isStrip)
  if (!run.isLoose && !isStrip(run)) return false
  const mayBeState = isStrip(run) || namesAState(run.label)
  if (folder.hasSubfolders) return !mayBeState
  const counted = runs.filter((each) => !each.isLoose && !isStrip(each))
  if (counted.length === 0 || !fillsFolder(counted, folder)) return false
  const isPlainlyFrames = counted.every(({ label }) => MEANINGLESS_LABEL.test(label))
  return !mayBeState || isPlainlyFrames || folder.isDirection || namesAState(folder.name)
}

/** Whether the runs are one animation that their folder names, rather than states that their files name. */
function fillsFolder(runs: Run<Art>[], { trail, name, isDirection, hasSubfolders }: Folder): boolean {
  const [label = '', ...others] = new Set(runs.map((run) => foldName(run.label)))
  if (hasSubfolders || others.length > 0) return false
  const stateFolder = isDirection ? nameOf(trail.slice(0, -1)) : name
  const repeatsFolder = label === foldName(withoutOrderPrefix(stateFolder))
  return repeatsFolder || namesAState(stateFolder) || !runs.some((run) => namesAState(run.label))
}

function placeInFolder<Item extends Art>(runs: Run<Item>[], folder: Folder, opened: Trail): Placed<Item>[] {
  if (!fillsFolder(runs, folder)) return runs.map((run) => placeByLabel(run, folder))
  const { trail, name, isOpened, isDirection } = folder
  const parent = trail.slice(0, -1)
  return runs.map(({ label, direction, items }) => {
    if (isDirection) {
      // The opened folder is a state only by its name: `hero/left/0.png` must not be named for `Downloads`.
      const isCharacter = parent.length === opened.length && !namesAState(nameOf(parent))
      return { character: isCharacter ? parent : parent.slice(0, -1), state: nameOf(parent), direction: name, items }
    }
    const asEffect = { character: trail, state: namesAState(name) ? name : stateIn(label, name) }
    return isOpened ? { ...asEffect, direction, items } : { character: parent, state: name, direction, items, asEffect }
  })
}

function placeByLabel<Item extends Art>({ label, direction, items }: Run<Item>, folder: Folder): Placed<Item> {
  const { trail, name, isOpened, isDirection } = folder
  const parent = trail.slice(0, -1)
  if (isDirection) return { character: parent, state: stateIn(label, nameOf(parent)), direction: name, items }
  if (isOpened || !namesAState(name)) return { character: trail, state: stateIn(label, name), direction, items }
  const state = foldName(label).includes(foldName(withoutOrderPrefix(name))) ? label : `${name} ${label}`.trim()
  return { character: parent, state, direction, items }
}

/** `attack` for `eagle-attack` in the folder `eagle`. */
function stateIn(label: string, folder: string): string {
  if (MEANINGLESS_LABEL.test(label)) return folder
  const rest = foldName(label).startsWith(foldName(folder)) ? label.slice(folder.length) : ''
  return /^[\s_.-]+\p{L}/u.test(rest) ? rest.replace(/^[\s_.-]+/, '') : label
}

/** A folder of frames that stands among characters is an effect, unless its neighbours are plainly states. */
function withEffects<Item extends Art>(placed: Placed<Item>[]): Placed<Item>[] {
  const holdsCharacters = new Set(
    placed.flatMap(({ character }) => character.map((_, depth) => keyOf(character.slice(0, depth)))),
  )
  const plainStates = placed.filter(({ state, direction }) => direction || defaultModeOf(state) === 'loop')
  const plainCharacters = new Set(plainStates.map(({ character }) => keyOf(character)))
  return placed.map((run) => {
    const key = keyOf(run.character)
    return holdsCharacters.has(key) && !plainCharacters.has(key) ? { ...run, ...run.asEffect } : run
  })
}

function nameOf(trail: Trail): string {
  return trail.at(-1) ?? ''
}
