import { basename, dirname } from 'pathe'
import { groupBy } from '../../../base/collections'
import { plus } from '../../../base/geometry'
import { derivedId } from '../../../base/ids'
import { fileNameFor, foldName, listOfNames, nameAllocator, stemOf } from '../../../base/names'
import { relative } from '../../../base/paths'
import { plainValueOf, warning, type Problem } from '../../../base/problems'
import { ImageLoader } from '../../../codecs/imageLoader'
import type { Imported } from '../../../convert/format'
import { Notes } from '../../../convert/notes'
import { withImportedTypes } from '../../../convert/tiled/sharing/importedTypes'
import {
  SharedTileset,
  withSharedMarks,
  withSharedTilesets,
  type SharedFor,
} from '../../../convert/tiled/sharing/SharedTileset'
import type { Host, SourceFile } from '../../../host/host'
import { originInTiled } from '../../../map/drawing/placedLayers'
import type { GameMap, MapTileset, Tileset } from '../../../map/model'
import { plannedFile, type NamedDocument } from '../../../project/documents'
import { definitionsOf } from '../../../types/edits'
import type { ProjectTypes } from '../../../types/model'
import type { Room } from '../../../world/model'
import { Classes, type TiledReading } from '../import/Classes'
import { importContent } from '../import/content'
import { parseTiled } from '../read/parseTiled'
import { findRules, isRuleMap } from './automapping'
import type { TiledProject } from './findProject'
import { toTypes } from './types'
import { withTiledValues } from './values'
import type { TiledWorld } from './worlds'

/** Tiled's files as documents that link each other. They do so as if `source` were their folder. */
export class ProjectImport {
  readonly reading: TiledReading
  readonly #types: ProjectTypes
  /** By their files, each as it would be by itself. */
  readonly #contents = new Map<string, GameMap | Tileset>()
  readonly #ofFiles: Problem[] = []

  constructor(
    private readonly source: string,
    private readonly project: TiledProject,
    host: Host,
  ) {
    const [images, notes, classes] = [new ImageLoader(host), new Notes(source), new Classes(project.types)]
    this.reading = { file: source, host, images, notes, classes }
    this.#types = toTypes(this.reading)
  }

  get hasMaps(): boolean {
    return this.#maps().size > 0
  }

  /** A map or a tileset. */
  async add(file: SourceFile): Promise<void> {
    const notes = new Notes(file.path)
    const content = await importContent(parseTiled(file), { ...this.reading, file: file.path, notes }, this.#types)
    if (content.kind === 'map' && isRuleMap(content)) notes.add('tiledProject.ruleMap')
    const problems = notes.problems()
    if (file.path !== this.source && problems.some(({ key }) => key === 'tiledProject.ruleMap'))
      return this.reading.notes.add('tiledProject.automapping', this.#shown(file.path))
    this.#contents.set(file.path, content)
    this.#ofFiles.push(...problems)
  }

  /** As in Tiled, one that cannot be read does not keep the others from opening. */
  async addEach(paths: string[]): Promise<void> {
    const { host, notes } = this.reading
    const rules = await findRules(paths, this.project.rulesFile, host)
    for (const [index, path] of paths.entries()) {
      host.progress(index, paths.length)
      if (rules.includes(path) || this.#hasTileset(path)) continue
      const adding = host.read(path).then((bytes) => this.add({ path, bytes }))
      if (!(await notes.unlessBad(adding.then(() => true)))) notes.add('tiledProject.unreadFiles', this.#shown(path))
    }
    for (const path of rules) notes.add('tiledProject.automapping', this.#shown(path))
  }

  /** The worlds come first, then the maps, the tilesets and the types. */
  async finish(worlds: TiledWorld[] = []): Promise<Imported> {
    const { reading, project } = this
    if (this.#contents.get(this.source)?.kind === 'map') {
      for (const path of await findRules([this.source], project.rulesFile, reading.host))
        reading.notes.add('tiledProject.automapping', this.#shown(path))
    }
    // Again, now that the maps have shown what their lists hold.
    const { types } = withImportedTypes(project.file, toTypes(reading))
    const typesName = stemOf(project.file)
    const typesFile = definitionsOf(types).length > 0 ? plannedFile(this.source, typesName, 'types') : undefined
    if (typesFile) for (const [file, each] of this.#contents) this.#contents.set(file, linking(each, types, typesFile))

    const documents = this.#withWorlds(this.#sharingTilesets(), worlds)
    if (typesFile) documents.push({ name: typesName, file: null, content: types })
    const problems = [...project.problems, ...reading.notes.problems(), ...this.#gathered()]
    return { documents, problems }
  }

  #maps(): Map<string, GameMap> {
    return new Map([...this.#contents].flatMap(([file, each]) => (each.kind === 'map' ? [[file, each]] : [])))
  }

  #hasTileset(file: string): boolean {
    return [...this.#maps().values()].some(({ tilesets }) => tilesets.some((use) => externalFileOf(use) === file))
  }

  #sharingTilesets(): { maps: Map<string, GameMap>; tilesets: NamedDocument[] } {
    const shared = new Map<string, SharedTileset>()
    for (const [file, content] of this.#contents) {
      const tilesets = content.kind === 'map' ? content.tilesets.map((use) => use.tileset) : [content]
      for (const tileset of tilesets) {
        const from = content.kind === 'map' ? tileset.importedFrom?.file : file
        if (from !== undefined && !shared.has(from)) shared.set(from, new SharedTileset(from, tileset))
      }
      if (content.kind === 'tileset') shared.get(file)?.takeMarks(content)
    }
    const names = namesFor([...shared.keys()])
    const sharedFor: SharedFor = (use) => shared.get(externalFileOf(use) ?? '')
    const link = (use: MapTileset): MapTileset => {
      const name = names.get(externalFileOf(use) ?? '')
      return name === undefined ? use : { ...use, shared: { file: plannedFile(this.source, name, 'tileset') } }
    }
    const marked = Array.from(this.#maps(), ([file, map]) => ({ file, map: withSharedMarks(map, sharedFor) }))
    return {
      maps: new Map(
        marked.map(({ file, map }) => [
          file,
          withSharedTilesets({ ...map, tilesets: map.tilesets.map(link) }, sharedFor),
        ]),
      ),
      tilesets: Array.from(shared, ([file, { tileset }]) => ({
        name: names.get(file) ?? '',
        file: null,
        content: tileset,
      })),
    }
  }

  #withWorlds(
    { maps, tilesets }: { maps: Map<string, GameMap>; tilesets: NamedDocument[] },
    worlds: TiledWorld[],
  ): NamedDocument[] {
    const names = namesFor([...maps.keys()])
    // A world is exported beside its maps, and games know those by their names.
    const taken = new Set(Array.from(names.values(), foldName))
    const unique = nameAllocator([...taken])
    const documents: NamedDocument[] = []
    for (const { file, grid, maps: placed } of worlds) {
      const name = unique(fileNameFor(stemOf(file) + (taken.has(foldName(stemOf(file))) ? '_world' : '')))
      const rooms: Room[] = []
      let start: string | undefined
      for (const { file: from, x, y } of placed) {
        const [map, room] = [maps.get(from), names.get(from) ?? '']
        if (map?.world) this.reading.notes.add('tiledProject.twoWorlds', `${room} (${basename(file)})`)
        if (!map || map.world) continue
        maps.set(from, { ...map, world: plannedFile(this.source, name, 'world') })
        const corner = plus({ x, y }, originInTiled(map))
        rooms.push({ id: derivedId('room', room), file: plannedFile(this.source, room, 'map'), ...corner })
        if (map.spawn) start ??= derivedId('room', room)
      }
      if (rooms.length > 0) documents.push({ name, file: null, content: { kind: 'world', start, grid, rooms } })
    }
    const rooms = Array.from(maps, ([file, content]) => ({ name: names.get(file) ?? '', file: null, content }))
    return [...documents, ...rooms, ...tilesets]
  }

  /** What several files have to say of one kind is one warning, which names each file after its things. */
  #gathered(): Problem[] {
    return [...groupBy(this.#ofFiles, ({ key }) => key)].flatMap(([key, alike]) => {
      if (alike.length === 1 || !alike.every(({ values }) => values?.items)) return alike
      const parts = Array.from(
        groupBy(alike, (problem) => plainValueOf(problem, 'items')),
        ([items, same]) => `${items} (${listOfNames(same.map(({ file }) => ({ name: stemOf(file) })))})`,
      )
      return warning(this.source, key, { items: parts.join('; ') })
    })
  }

  #shown(path: string): string {
    return relative(dirname(this.source), path)
  }
}

function externalFileOf({ tileset }: MapTileset): string | undefined {
  return tileset.importedFrom?.file
}

function linking(content: GameMap | Tileset, types: ProjectTypes, typesFile: string): GameMap | Tileset {
  const linked = { ...withTiledValues(content, types), typesFile }
  if (linked.kind === 'tileset') return linked
  return { ...linked, tilesets: linked.tilesets.map((use) => ({ ...use, tileset: { ...use.tileset, typesFile } })) }
}

/** Each file's own name, after its folder's where two have the same. */
function namesFor(files: string[]): Map<string, string> {
  const [namesakes, unique] = [groupBy(files, (file) => foldName(stemOf(file))), nameAllocator()]
  return new Map(
    files.map((file) => {
      const isShared = namesakes.get(foldName(stemOf(file)))?.some((other) => dirname(other) !== dirname(file))
      return [file, unique(isShared ? `${basename(dirname(file))}_${stemOf(file)}` : stemOf(file))]
    }),
  )
}
