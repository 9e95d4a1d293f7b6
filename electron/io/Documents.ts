import { basename, dirname, join } from 'pathe'
import { stemOf } from '#shared/base/names'
import { InputError, isError, unlessFailed, type Problem } from '#shared/base/problems'
import { roomFaults, worldFaults } from '#shared/check/checkWorld'
import { checkReferences, type RefreshedDocument } from '#shared/check/references'
import type { Host } from '#shared/host/host'
import { Spelling } from '#shared/host/spelling'
import type { ImportOptions } from '#shared/imaging/slicing/slicing'
import { importSource } from '#shared/pipeline/import/importSource'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import { playableMap, playableWorld, type Playable } from '#shared/playtest/playable'
import {
  exportBeside,
  originalOf,
  plannedFile,
  referencesOf,
  withPaths,
  type Content,
  type DocumentKind,
  type NamedDocument,
} from '#shared/project/documents'
import {
  filesOfFields,
  typeProblems,
  typesFilesOf,
  withResolvedValues,
  type ResolvedDocument,
} from '#shared/project/instances'
import { withSharedSettings } from '#shared/project/workspace/config'
import type { Sprite } from '#shared/sprite/model'
import type { ProjectTypes } from '#shared/types/model'
import { withMaps, withNeighbours } from '#shared/world/rooms'
import { MovedFiles } from './MovedFiles'
import { realPathOf } from './realPath'
import { EVERY_TIME, type Steps } from './steps'
import { readWorkspaceConfig, workspaceOf } from './workspace'

/** A document as a game would get it: up to date with the artist's files, and with its workspace's settings. */
export interface LoadedDocument extends RefreshedDocument {
  /** The file or folder that it came from: its own, or what was imported. Absent for one that is new. */
  source?: string
  /** Importing `source` with these gives it again. Absent where it does not, as after an edit. */
  slicing?: ImportOptions
}

/** The documents that one export or check reads, each opened once. Those that it is given stand in for their files. */
export class Documents {
  readonly #byFile = new Map<string, Promise<LoadedDocument>>()
  readonly #added = new Map<string, LoadedDocument>()
  /** Those that were imported and have no file, by `plannedKey`. */
  readonly #planned = new Map<string, LoadedDocument>()
  readonly #rooms = new Map<LoadedDocument, Promise<Map<string, LoadedDocument>>>()
  readonly #problems = new Map<LoadedDocument, Problem[]>()
  readonly #playables = new Map<LoadedDocument, Promise<Playable | undefined>>()
  readonly #movedFiles = new MovedFiles()

  constructor(
    readonly host: Host,
    readonly steps: Steps = EVERY_TIME,
  ) {}

  has(file: string): boolean {
    return this.#byFile.has(canonicalPathOf(file))
  }

  /** Takes a document as it stands. `workspace` is for one that has no file to find its own by. */
  async add(document: LoadedDocument, workspace: string | null = null): Promise<LoadedDocument> {
    const { file, content } = document
    const folder = (file === null ? null : await workspaceOf(file)) ?? workspace
    const settled = folder === null ? content : withSharedSettings(content, await readWorkspaceConfig(folder))
    const spelling = file !== null && new Spelling(dirname(file), this.host)
    const added = {
      ...document,
      content: withPaths(settled, (path, role) => (spelling && role === 'file' ? spelling.of(path) : path)),
      source: document.source && canonicalPathOf(document.source),
    }
    if (file === null) {
      this.#planned.set(plannedKey(added, plannedFile('', added.name, content.kind)), added)
      return added
    }
    this.#byFile.set(canonicalPathOf(file), Promise.resolve(added))
    this.#added.set(canonicalPathOf(file), added)
    return added
  }

  /** Takes a document once it has been brought up to date, and has followed the files that were moved. */
  async refresh(document: Omit<LoadedDocument, 'problems'>, workspace?: string | null): Promise<LoadedDocument> {
    const { name, file } = document
    const { content, found } = await this.#movedFiles.follow(document)
    // Never one that is still being opened, which may be waiting for this one.
    const original = originalOf(content, (to) => this.#added.get(canonicalPathOf(to))?.content)
    const refreshed = await this.steps.run(`refresh ${file ?? name}`, [content, original], () =>
      refreshDocument({ ...document, content }, this.host, { original }),
    )
    return this.add({ ...document, content: refreshed.content, problems: [...found, ...refreshed.problems] }, workspace)
  }

  /** The saved document in a file. Throws the reason why there is none. */
  open(file: string): Promise<LoadedDocument> {
    const opening = this.#byFile.get(canonicalPathOf(file)) ?? this.import(file, stemOf(file))
    this.#byFile.set(canonicalPathOf(file), opening)
    return opening
  }

  /** The document of this name that a file or a folder gives. */
  async import(source: string, name: string, slicing?: ImportOptions): Promise<LoadedDocument> {
    const planned = (named: string, kind: DocumentKind): LoadedDocument | undefined =>
      this.#planned.get(plannedKey({ source: canonicalPathOf(source) }, plannedFile('', named, kind)))
    // A project is imported once, and not for each of its levels.
    const level = planned(name, 'map')
    if (level) return level
    const { documents } = await this.steps.run(`import ${source}`, [slicing], () =>
      importSource(source, this.host, slicing),
    )
    const document = documents.find((each) => each.name === name)
    if (!document) throw new InputError(source, 'files.unknownSource')
    if (document.file !== null) return this.refresh({ ...document, source })
    // It may refer to the others that came with it.
    const imported = (each: NamedDocument): LoadedDocument => ({ ...each, source, slicing, problems: [] })
    const known = (each: NamedDocument): LoadedDocument | undefined => planned(each.name, each.content.kind)
    if (document.content.kind === 'sprite') return this.add(imported(document))
    for (const each of documents) if (!known(each)) await this.add(imported(each))
    return known(document) ?? this.add(imported(document))
  }

  /** What a reference leads to. */
  async follow(holder: LoadedDocument, file: string): Promise<LoadedDocument> {
    const sibling = holder.file === null && this.#planned.get(plannedKey(holder, file))
    return sibling || this.open((await exportInPlaceOf(file, holder, this.host)) ?? file)
  }

  /** The world that a map names, if it can be read. */
  async worldOf(document: LoadedDocument): Promise<LoadedDocument | undefined> {
    const { content } = document
    const world =
      content.kind === 'map' && content.world ? await unlessFailed(this.follow(document, content.world)) : undefined
    return world?.content.kind === 'world' ? world : undefined
  }

  /** Those of a world's rooms that can be read, by the files that it knows them by. */
  roomsOf(world: LoadedDocument): Promise<Map<string, LoadedDocument>> {
    const rooms = this.#rooms.get(world) ?? this.#readRooms(world)
    this.#rooms.set(world, rooms)
    return rooms
  }

  /** With the defaults of its types filled in. A world holds its maps, and a room its neighbours. */
  async resolve(document: LoadedDocument): Promise<LoadedDocument & ResolvedDocument> {
    const types = await this.#typesOf(document)
    const content = withResolvedValues(await this.#withRooms(document), (file) => types.get(file))
    return { ...document, content, definitions: [...types.values()] }
  }

  /**
   * A map or a world as it is played, and a room through its world: one world gives one and the same for all of them.
   * Undefined for any other kind, and for a world whose first room cannot be read.
   */
  async playableOf(document: LoadedDocument): Promise<Playable | undefined> {
    const isRoom = (await this.#asRoom(document))?.file !== undefined
    const whole = (isRoom && (await this.worldOf(document))) || document
    const playable = this.#playables.get(whole) ?? this.#readPlayable(whole)
    this.#playables.set(whole, playable)
    return playable
  }

  /** Those that stand on a map and all that they hold, by their files. One that cannot be read is left out. */
  async spritesOn(map: LoadedDocument): Promise<Map<string, Sprite>> {
    const sprites = new Map<string, Sprite>()
    const holders = map.content.kind === 'map' ? [map] : []
    // The list grows meanwhile.
    for (const holder of holders) {
      for (const { role, to } of referencesOf(holder.content)) {
        if ((role !== 'placed' && role !== 'attached') || sprites.has(to)) continue
        const held = await unlessFailed(this.follow(holder, to))
        if (held?.content.kind !== 'sprite') continue
        sprites.set(to, held.content)
        holders.push(held)
      }
    }
    return sprites
  }

  /** All that is wrong with a document, its references and its types. An error keeps it from being exported. */
  async problemsOf(document: LoadedDocument): Promise<Problem[]> {
    const problems = this.#problems.get(document) ?? (await this.#check(document))
    this.#problems.set(document, problems)
    return problems
  }

  async #readPlayable(document: LoadedDocument): Promise<Playable | undefined> {
    const { name, content } = await this.resolve(document)
    if (content.kind === 'map') return playableMap(content, name)
    if (content.kind !== 'world') return undefined
    const maps = new Map<string, Content>()
    for (const [file, room] of await this.roomsOf(document)) maps.set(file, (await this.resolve(room)).content)
    return playableWorld(withMaps(content, (file) => maps.get(file)))
  }

  async #readRooms(world: LoadedDocument): Promise<Map<string, LoadedDocument>> {
    const rooms = new Map<string, LoadedDocument>()
    for (const { file } of world.content.kind === 'world' ? world.content.rooms : []) {
      const room = await unlessFailed(this.follow(world, file))
      if (room) rooms.set(file, room)
    }
    return rooms
  }

  /** Where a map stands in the world that it names. */
  async #asRoom(
    document: LoadedDocument,
  ): Promise<{ world: Content; rooms: Map<string, LoadedDocument>; file?: string } | undefined> {
    const world = await this.worldOf(document)
    if (!world) return undefined
    const rooms = await this.roomsOf(world)
    return { world: world.content, rooms, file: [...rooms].find(([, room]) => room === document)?.[0] }
  }

  async #withRooms(document: LoadedDocument): Promise<Content> {
    const { content } = document
    if (content.kind === 'world') {
      const rooms = await this.roomsOf(document)
      return withMaps(content, (file) => rooms.get(file)?.content)
    }
    if (content.kind !== 'map') return content
    const { world, rooms, file = null } = (await this.#asRoom(document)) ?? {}
    return withNeighbours(content, file, (to) => (to === content.world ? world : rooms?.get(to)?.content))
  }

  async #membershipFaults(document: LoadedDocument, content: Content, file: string): Promise<Problem[]> {
    if (content.kind === 'world')
      return worldFaults(content, file, async (to) => (await this.follow(document, to)) === document)
    const room = await this.#asRoom(document)
    return room && content.kind === 'map' ? roomFaults(content, file, room.file !== undefined) : []
  }

  async #check(document: LoadedDocument): Promise<Problem[]> {
    const { name, file, content } = document
    const types = await this.#typesOf(document)
    const resolved = await this.resolve(document)
    const problems = [
      ...(await checkReferences(
        resolved,
        (to) => this.follow(document, to),
        this.host,
        filesOfFields(resolved.content, (to) => types.get(to)),
      )),
      ...(await this.#membershipFaults(document, resolved.content, file ?? name)),
      ...typeProblems(content, file ?? name, (to) => types.get(to)),
    ]
    for (const to of types.keys())
      problems.push(...(await this.problemsOf(await this.follow(document, to))).filter(concernsUsers))
    return problems
  }

  /** By their files. Those that cannot be read are left out, for `checkReferences` to report. */
  async #typesOf(document: LoadedDocument): Promise<Map<string, ProjectTypes>> {
    const types = new Map<string, ProjectTypes>()
    for (const file of typesFilesOf(document.content)) {
      const opened = await this.follow(document, file).catch(() => undefined)
      if (opened?.content.kind === 'types') types.set(file, opened.content)
    }
    return types
  }
}

/** The export that stands in for a document which does not exist, if there is one. */
export async function exportInPlaceOf(file: string, holder: NamedDocument, host: Host): Promise<string | undefined> {
  const exported = exportBeside(file)
  const isExported = holder.file === null && !(await host.kindOf(file)) && (await host.kindOf(exported))
  return isExported ? exported : undefined
}

function plannedKey({ source }: Pick<LoadedDocument, 'source'>, file: string): string {
  return JSON.stringify([source, basename(file)])
}

/** Of a types document's problems, those that its instances have too. */
function concernsUsers(problem: Problem): boolean {
  return isError(problem) || problem.key === 'move.found'
}

/** One spelling for a file, whichever links lead to its folder. */
export function canonicalPathOf(path: string): string {
  return join(realPathOf(dirname(path)), basename(path))
}
