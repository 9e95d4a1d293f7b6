import { foldName } from '../../base/names'
import type { LayerChoice } from '../../imaging/picture'
import type { AsepriteFile, FileLayer } from './file'

/** A layer or a group, as the user chooses it. */
export interface LayerEntry {
  /** `head/hat` for `hat` in the group `head`. */
  path: string
  name: string
  isGroup: boolean
  /** Whether it is in the picture, with all the groups around it. */
  isShown: boolean
}

/** One for each of the file's layers, in their order. */
export function layerEntries({ layers }: AsepriteFile): LayerEntry[] {
  const groups: LayerEntry[] = []
  return layers.map(({ name, depth, visible, children }) => {
    const group = groups[depth - 1]
    const path = group ? `${group.path}/${name}` : name
    const isShown = visible && (group?.isShown ?? true)
    return (groups[depth] = { path, name, isGroup: children !== undefined, isShown })
  })
}

/** Those with this path or, failing that, with this name in any group. Case counts only where it tells two apart. */
function layersCalled(wanted: string, entries: LayerEntry[]): LayerEntry[] {
  const tests = [
    ({ path }: LayerEntry) => path === wanted,
    ({ path }: LayerEntry) => foldName(path) === foldName(wanted),
    ({ name }: LayerEntry) => foldName(name) === foldName(wanted),
  ]
  return tests.map((test) => entries.filter(test)).find(({ length }) => length > 0) ?? []
}

export function missingLayers(names: string[] | undefined, entries: LayerEntry[]): string[] {
  return names?.filter((name) => layersCalled(name, entries).length === 0) ?? []
}

/** The file with the layers that are not chosen hidden. One that is asked for by name shows even if it was hidden. */
export function withLayers(file: AsepriteFile, choice: LayerChoice | undefined): AsepriteFile {
  if (!choice) return file
  const entries = layerEntries(file)
  const indexesOf = (names: string[] = []): Set<number> =>
    new Set(names.flatMap((name) => layersCalled(name, entries)).map((entry) => entries.indexOf(entry)))
  const [only, without] = [indexesOf(choice.only), indexesOf(choice.without)]
  const holdsChosen = ({ index, children = [] }: FileLayer): boolean => only.has(index) || children.some(holdsChosen)

  const layers: FileLayer[] = []
  function choose(layer: FileLayer, isInChosen: boolean): FileLayer {
    const { index, children } = layer
    const visible = !without.has(index) && (holdsChosen(layer) || (isInChosen && layer.visible))
    const chosen = children?.map((child) => choose(child, isInChosen || only.has(index)))
    return (layers[index] = { ...layer, visible, children: chosen })
  }
  for (const layer of file.layers) if (layer.depth === 0) choose(layer, !choice.only)
  return { ...file, layers }
}

/** A layer that has pixels, as the window lists it. */
export interface ListedLayer extends Pick<LayerEntry, 'path' | 'isShown'> {
  /** As the artist saved it, whatever the choice. */
  isVisible: boolean
  /** It was chosen by name, and the file no longer has it. */
  isMissing?: boolean
}

export function listLayers(file: AsepriteFile, choice: LayerChoice | undefined): ListedLayer[] {
  const saved = layerEntries(file)
  const present = layerEntries(withLayers(file, choice)).flatMap(({ path, isGroup, isShown }, index) =>
    isGroup ? [] : { path, isShown, isVisible: saved[index]?.isShown === true },
  )
  const missing = missingLayers(choice?.only, saved)
  return [...present, ...missing.map((path) => ({ path, isShown: false, isVisible: false, isMissing: true }))]
}

/**
 * The choice that shows just these. Where it can, it names what is left out, so that a layer that the artist adds is
 * drawn; but a sprite that was made of named layers stays so.
 */
export function choiceShowing(paths: string[], layers: ListedLayer[], before?: LayerChoice): LayerChoice | undefined {
  const showsHidden = layers.some(({ path, isVisible }) => !isVisible && paths.includes(path))
  const off = layers.filter(({ path }) => !paths.includes(path))
  // A layer of boxes gives them only while it is left out by name.
  const named = off.map(({ path }) => path).filter((path) => before?.without?.includes(path))
  const without = off.filter(({ path, isVisible }) => isVisible || named.includes(path)).map(({ path }) => path)
  if (!showsHidden && without.length === 0) return undefined
  return showsHidden || before?.only ? { only: paths, ...(named.length > 0 && { without: named }) } : { without }
}
