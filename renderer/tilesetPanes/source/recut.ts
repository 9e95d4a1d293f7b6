import { isEqual, pick } from 'es-toolkit'
import pLimit from 'p-limit'
import { listOfNames } from '#shared/base/names'
import { patched } from '#shared/base/patching'
import { warning } from '#shared/base/problems'
import { followRecut, keysNamedBy, keysPlacedIn, movesOfRecut, recutTileset } from '#shared/map/edits/recut'
import type { GameMap, MapTileset, TileGrid, Tileset } from '#shared/map/model'
import type { Content, NamedDocument } from '#shared/project/documents'
import type { UndoStep } from '#shared/project/openDocument'
import { warnUntilUndone } from '../../documents/editWarnings'
import { editWorkspace } from '../../documents/editWorkspace'
import type { Tab } from '../../documents/Tab'
import { workspaceDocuments } from '../../documents/workspaceDocuments'
import { currentTileset, currentUse, editTileset, inTileset, type TilesetTab } from '../view'

const TOPIC = 'recut'

/** The next field may be typed while the workspace is being read. */
const inTurn = pLimit(1)

/**
 * By the step that has left cells on other drawings, the cut that they were painted under. The size, the margin and the
 * spacing are typed one after another, and may be typed back.
 */
const paintedUnder = new WeakMap<UndoStep, TileGrid>()

const cutOf = (tileset: Tileset): TileGrid => pick(tileset, ['tileWidth', 'tileHeight', 'margin', 'spacing'])

/** Cuts the current tileset anew. Cells and rules stay on their drawings, in every map, or else the user is warned. */
export function recut(tab: TilesetTab, changes: Partial<TileGrid>): Promise<void> {
  return inTurn(() => recutNow(tab, changes))
}

async function recutNow(tab: TilesetTab, changes: Partial<TileGrid>): Promise<void> {
  const [tileset, use, lastStep] = [currentTileset(tab), currentUse(tab), tab.source.past.at(-1)]
  if (!tileset) return
  const painted = { ...tileset, ...(lastStep && paintedUnder.get(lastStep)) }
  const grid = { ...cutOf(tileset), ...changes }
  const file = use ? use.shared?.file : (tab.document.file ?? undefined)
  const usesIn = ({ tilesets }: GameMap): MapTileset[] =>
    tilesets.filter(({ id, shared }) => (file === undefined ? id === use?.id : shared?.file === file))

  const documents: NamedDocument[] = file === undefined ? [tab.document] : (await workspaceDocuments()).all
  const maps = documents.flatMap(({ name, content }) => {
    const keys = content.kind === 'map' ? usesIn(content).flatMap((each) => keysPlacedIn(content, each)) : []
    return keys.length > 0 ? { name, keys } : []
  })
  const placed = maps.flatMap(({ keys }) => keys)
  const moves = isEqual(grid, cutOf(painted)) ? new Map<number, number>() : movesOfRecut(painted, grid, placed)

  if (!moves || [...moves].every(([from, to]) => from === to)) editTileset(tab, (own) => patched(own, changes))
  else {
    const recutOwn = (own: Tileset): Tileset => recutTileset(own, grid, moves)
    const follow = <Of extends Content>(content: Of): Of | GameMap =>
      content.kind === 'map'
        ? usesIn(content).reduce<GameMap>((map, each) => followRecut(map, each, moves), content)
        : content
    if (file === undefined) tab.edit((content) => inTileset(tab, recutOwn)(follow(content)))
    else {
      await editWorkspace(
        (content, document) =>
          document.file === file && content.kind === 'tileset' ? recutOwn(content) : follow(content),
        tab as Tab,
      )
    }
  }

  const step = tab.source.past.at(-1)
  if (moves || !step) return warnUntilUndone(tab, TOPIC, [])
  paintedUnder.set(step, cutOf(painted))
  warnUntilUndone(tab, TOPIC, [
    ...(maps.length > 0 ? [warning(file ?? '', 'tileset.recutCells', { maps: listOfNames(maps) })] : []),
    ...(keysNamedBy(tileset).length > 0 ? [warning(file ?? '', 'tileset.recutMarks')] : []),
  ])
}
