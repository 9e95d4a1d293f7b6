import { groupBy } from '../../base/collections'
import { compareNaturally, foldName, nameAllocator } from '../../base/names'
import { isPackaging, withoutOrderPrefix } from '../../sprite/stateNames'
import { byCharacter, classifyRuns, keyOf, type ClassifiedRun, type FolderPath } from './classifyRuns'
import type { NamedImage } from './runs'

export interface Character<Item> {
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

export interface OpenedFolder {
  name: string
  parentName: string
  /** True for a folder, which may hold previews and the like. In an atlas, every picture is wanted. */
  mayLeaveOut: boolean
}

/** Sorts named pictures into characters, states and directions. */
export function groupFrames<Item extends NamedImage>(items: Item[], opened: OpenedFolder): Character<Item>[] {
  const top = [opened.parentName || opened.name, opened.name]
  const characters = [...byCharacter(classifyRuns(items, top, opened.mayLeaveOut)).values()]
  characters.sort(([a], [b]) => compareNaturally(keyOf(a.character), keyOf(b.character)))
  // `knight/PNG Sequences/` is the knight. The opened folder keeps its name, which the user chose it by.
  const withoutPackaging = (path: FolderPath): FolderPath =>
    path.filter((name, depth) => depth < top.length || !isPackaging(name))
  const paths = characters.map(([{ character }]) => withoutPackaging(character))
  const unique = nameAllocator()
  return characters.map((runs) => {
    const [{ character }] = runs
    const name = unique(distinctName(withoutPackaging(character), paths))
    return { name, folders: character.slice(top.length), states: statesOf(runs) }
  })
}

/** The folder's name, after as many of its parents' as tell it from the others. */
function distinctName(path: FolderPath, paths: FolderPath[]): string {
  const nameOf = (of: FolderPath, depth: number): string => of.slice(-depth).map(withoutOrderPrefix).join('_')
  const clashes = (depth: number): boolean =>
    paths.some(
      (other) => keyOf(other) !== keyOf(path) && foldName(nameOf(other, depth)) === foldName(nameOf(path, depth)),
    )
  const depth = path.map((_, index) => index + 1).find((candidate) => !clashes(candidate))
  return nameOf(path, depth ?? 1) || 'sprite'
}

function statesOf<Item>(runs: ClassifiedRun<Item>[]): State<Item>[] {
  const states = groupBy(runs, (run) => (run.direction === undefined ? run : run.state))
  const ordered = [...states.values()].sort(([a], [b]) => compareNaturally(a.state, b.state))
  const unique = nameAllocator()
  return ordered.map((group) => {
    const wantedName = withoutOrderPrefix(group[0].state).trim() || 'all'
    return { name: unique(wantedName), wantedName, directions: directionsOf(group) }
  })
}

function directionsOf<Item>(runs: ClassifiedRun<Item>[]): State<Item>['directions'] {
  const unique = nameAllocator()
  return runs.map(({ direction, items }) => (direction === undefined ? { items } : { name: unique(direction), items }))
}
