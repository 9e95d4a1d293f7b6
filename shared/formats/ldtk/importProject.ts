import { groupBy, mostCommon } from '../../base/collections'
import { fileNameFor, foldName, nameAllocator, stemOf } from '../../base/names'
import { InputError } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import type { Imported } from '../../convert/format'
import { Notes } from '../../convert/notes'
import type { Host, SourceFile } from '../../host/host'
import type { GameMap } from '../../map/model'
import { plannedFile, type Content, type NamedDocument } from '../../project/documents'
import { objectLink } from '../../types/links'
import { floorsOf } from './floors'
import { noteLeftOut } from './leftOut'
import { LevelImport, type ProjectContext } from './LevelImport'
import { levelsOf, readProject, type LoadedProject } from './readProject'
import type { LayerDefinition, LdtkLevel } from './schema'
import { readSheets } from './sheets'
import { toTilesets } from './tilesets'
import { toTypes } from './types'
import { toValues, type Floors } from './values'
import { toWorld } from './worlds'

/**
 * Opens an LDtk project, or one level of it, as documents that link each other. They do so as if the project's file
 * were their folder, where no file of an earlier import can be.
 */
export async function importProject(source: SourceFile, host: Host): Promise<Imported> {
  const project = await readProject(source, host)
  const [{ file }, notes] = [project, new Notes(source.path)]
  const reading = { file, host, images: new ImageLoader(host), notes }
  const sheets = await readSheets(project.defs.tilesets, reading)
  const floors = floorsOf(project)
  const tilesets = toTilesets(project, sheets, floors, notes)
  const [types, names] = [toTypes(project, sheets), levelNamesOf(project)]
  const hasTypes = types.types.length + types.enums.length > 0
  const fileOf = (level: LdtkLevel): string => plannedFile(file, names.get(level) ?? '', 'map')
  const homes = new Map(levelsOf(project).flatMap((level) => iidsIn(level).map((iid) => [iid, level])))
  const context: ProjectContext = {
    ...reading,
    project,
    sheets,
    tilesets,
    types,
    typesFile: hasTypes ? plannedFile(file, stemOf(file), 'types') : undefined,
    floors,
    gridSize: gridSizeOf(project, floors),
    referenceTo(iid, from) {
      const home = homes.get(iid)
      return home && objectLink(iid, home === from ? undefined : fileOf(home))
    },
  }

  const documents: NamedDocument[] = []
  const add = (name: string, content: Content): number => documents.push({ name, file: null, content })
  const uniqueWorld = nameAllocator([...names.values()])
  for (const world of project.worlds) {
    const isWhole = !project.isOneLevel && world.levels.length > 0
    // It is exported beside its levels, and games know those by their names.
    const isTaken = [...names.values()].some((each) => foldName(each) === foldName(world.identifier))
    const name = isWhole ? uniqueWorld(fileNameFor(world.identifier + (isTaken ? '_world' : ''))) : undefined
    const maps = new Map<LdtkLevel, GameMap>()
    for (const level of world.levels) {
      host.progress(documents.length + maps.size, names.size + project.worlds.length)
      const map = await new LevelImport(level, context).toMap()
      maps.set(level, name ? { ...map, world: plannedFile(file, name, 'world') } : map)
    }
    const start = world.levels.find((level) => maps.get(level)?.spawn)
    if (name) add(name, toWorld(world, fileOf, start))
    for (const [level, map] of maps) add(names.get(level) ?? '', map)
  }
  if (documents.length === 0) throw new InputError(file, 'ldtk.noLevels')
  for (const { tileset } of tilesets.values()) add(tileset.name, tileset)
  if (hasTypes) add(stemOf(file), types)
  noteLeftOut(project, notes)
  return { documents, problems: notes.problems() }
}

/** Their own, after their world's where two worlds have a level of one name. */
function levelNamesOf(project: LoadedProject): Map<LdtkLevel, string> {
  const namesakes = groupBy(levelsOf(project), ({ identifier }) => foldName(identifier))
  const unique = nameAllocator()
  return new Map(
    project.worlds.flatMap((world) =>
      world.levels.map((level) => {
        const isShared = namesakes.get(foldName(level.identifier))?.some((other) => !world.levels.includes(other))
        return [level, unique(fileNameFor(isShared ? `${world.identifier}_${level.identifier}` : level.identifier))]
      }),
    ),
  )
}

/** A map's collision has the map's cells, so they are those of the finest layer that collides or is the floor. */
function gridSizeOf({ defs: { layers }, defaultGridSize }: LoadedProject, floors: Floors): number {
  const sizesOf = (holds: (layer: LayerDefinition) => boolean): number[] =>
    layers.filter(holds).map(({ gridSize }) => gridSize)
  const colliding = sizesOf(
    (layer) => floors.has(layer.uid) || toValues(layer, new Map(), floors).some(({ collision }) => collision),
  )
  if (colliding.length > 0) return Math.min(...colliding)
  const [painted, ruled] = [sizesOf(({ type }) => type === 'Tiles'), sizesOf(({ type }) => type !== 'Entities')]
  return mostCommon(painted) ?? mostCommon(ruled) ?? defaultGridSize
}

function iidsIn({ layerInstances = [] }: LdtkLevel): string[] {
  return layerInstances.flatMap(({ entityInstances }) => entityInstances.flatMap(({ iid }) => iid ?? []))
}
