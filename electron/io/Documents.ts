import { unlessFailed } from '#shared/base/problems'
import { exportedWorldOf } from '#shared/pipeline/import/roomsImporter'
import { playableMap, playableWorld, type Playable } from '#shared/playtest/playable'
import { referencesOf, type Content } from '#shared/project/documents'
import { typesFilesOf, withResolvedValues, type ResolvedDocument } from '#shared/project/instances'
import type { Sprite } from '#shared/sprite/model'
import type { ProjectTypes } from '#shared/types/model'
import { withMaps, withNeighbours } from '#shared/world/rooms'
import { DocumentLoader, type LoadedDocument } from './DocumentLoader'

/** Puts a document together with those that it refers to: its types, its world, its rooms and its sprites. */
export class Documents extends DocumentLoader {
  readonly #rooms = new Map<LoadedDocument, Promise<Map<string, LoadedDocument>>>()
  readonly #playables = new Map<LoadedDocument, Promise<Playable | undefined>>()

  /** The world that a map names, if it can be read. */
  async worldOf(document: LoadedDocument): Promise<LoadedDocument | undefined> {
    const { content } = document
    const world =
      content.kind === 'map' && content.world ? await unlessFailed(this.follow(document, content.world)) : undefined
    return world?.content.kind === 'world' ? world : undefined
  }

  /** A map that was imported by itself, as a room of the exported world that lists its file, if that can be read. */
  async inExportedWorld({ file, source, content }: LoadedDocument): Promise<LoadedDocument | undefined> {
    if (file !== null || !source || content.kind !== 'map' || content.world) return undefined
    const world = await exportedWorldOf(source, this.host)
    return world && unlessFailed(this.import(world.path, world.room))
  }

  /** Those of a world's rooms that can be read, by the files that it knows them by. */
  roomsOf(world: LoadedDocument): Promise<Map<string, LoadedDocument>> {
    const rooms = this.#rooms.get(world) ?? this.#readRooms(world)
    this.#rooms.set(world, rooms)
    return rooms
  }

  /** Where a map stands in the world that it names. */
  async asRoom(
    document: LoadedDocument,
  ): Promise<{ world: Content; rooms: Map<string, LoadedDocument>; file?: string } | undefined> {
    const world = await this.worldOf(document)
    if (!world) return undefined
    const rooms = await this.roomsOf(world)
    return { world: world.content, rooms, file: [...rooms].find(([, room]) => room === document)?.[0] }
  }

  /** Its types, by their files. Those that cannot be read are left out, for `problemsOf` to report. */
  async typesOf(document: LoadedDocument): Promise<Map<string, ProjectTypes>> {
    const types = new Map<string, ProjectTypes>()
    for (const file of typesFilesOf(document.content)) {
      const opened = await this.follow(document, file).catch(() => undefined)
      if (opened?.content.kind === 'types') types.set(file, opened.content)
    }
    return types
  }

  /** With the defaults of its types filled in. A world holds its maps, and a room its neighbours. */
  async resolve(document: LoadedDocument): Promise<LoadedDocument & ResolvedDocument> {
    const types = await this.typesOf(document)
    const content = withResolvedValues(await this.#withRooms(document), (file) => types.get(file))
    return { ...document, content, definitions: [...types.values()] }
  }

  /**
   * A map or a world as it is played, and a room through its world: one world gives one and the same for all of them.
   * Undefined for any other kind, and for a world whose first room cannot be read.
   */
  async playableOf(document: LoadedDocument): Promise<Playable | undefined> {
    const isRoom = (await this.asRoom(document))?.file !== undefined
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
      // An object may have its sprite from its type.
      for (const { role, to } of referencesOf((await this.resolve(holder)).content)) {
        if ((role !== 'placed' && role !== 'attached') || sprites.has(to)) continue
        const held = await unlessFailed(this.follow(holder, to))
        if (held?.content.kind !== 'sprite') continue
        sprites.set(to, held.content)
        holders.push(held)
      }
    }
    return sprites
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

  async #withRooms(document: LoadedDocument): Promise<Content> {
    const { content } = document
    if (content.kind === 'world') {
      const rooms = await this.roomsOf(document)
      return withMaps(content, (file) => rooms.get(file)?.content)
    }
    if (content.kind !== 'map') return content
    const { world, rooms, file = null } = (await this.asRoom(document)) ?? {}
    return withNeighbours(content, file, (to) => (to === content.world ? world : rooms?.get(to)?.content))
  }
}
