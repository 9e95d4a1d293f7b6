import {
  areaBox,
  type BodyInput,
  type Box,
  type LayerData,
  type MapData,
  type ObjectData,
  type PlayerData,
  Playthrough,
  type PlaythroughSnapshot,
  project,
  type RoomsData,
  type Start,
} from '../runtime/index.js'
import type { Offset } from '../runtime/track.js'
import { ACTOR, type Actor, type Placed } from './Actor.js'
import { type Size, viewFollowing } from './camera.js'
import { bodyInputOf, heldButtons } from './controls.js'
import { CoverPainter, type CoverPicture } from './CoverPainter.js'
import { coversOf, depthOf, SCENERY, type Scenery } from './covers.js'
import type { CanvasPicture } from './drawText.js'
import { layerNamed, type MapOptions } from './MapArt.js'
import { reloadPlaythrough } from './reloading.js'
import { latest, type Loaded, revisedAt, revisionCount, urlOf } from './revisions.js'
import type { Art } from './Rig.js'
import { boundsOf, moved, type ImageStamp } from './stamps.js'
import { playerStandIn } from './standIns.js'
import { BodyFollower, FACING_RIGHT, steered, turn } from './steering.js'
import { urlBeside } from './urlBeside.js'

export interface PlaythroughOptions<Sprite> extends Pick<MapOptions, 'objects'> {
  /** It is kept on the body, faces the way that it is steered, and is updated with it. */
  player?: Sprite
  /**
   * The tile or object layer, in every room, among whose things the player stands. By default it is drawn as in the
   * editor: seen from above, behind what stands lower and under what is overhead, and otherwise in front of all.
   */
  layer?: string
  /** For a player whose art has no directions, and looks left. By default, as the first room's `player` says. */
  facesLeft?: boolean
  /** False for a game that plays the animations by name. Otherwise the first room's `player` is played as in the editor. */
  animates?: boolean
  /** Whether boxes stand in for the player, and for the objects that act, where they have no art. They do by default. */
  standIns?: boolean
}

/** What is needed of an engine's map. */
interface DrawnMap<Sprite> {
  readonly objects: ReadonlyMap<string, Placed & { visible: boolean }>
  readonly [SCENERY]: Scenery
  place(actor: Sprite, x: number, y: number, layerName: string): void
  destroy(): void
}

/** How an engine shows rooms. */
export interface Stage<Drawn, Source extends Loaded<MapData>, Thing> {
  /** Throws unless the game has loaded it. */
  sourceOf(room: string): Source
  /** `at` is where its own 0, 0 lies in the world. */
  draw(source: Source, at: Offset, options: MapOptions): Drawn
  /** Shows it in front of the rooms. */
  add(picture: CanvasPicture): Thing
  /** Before each frame is drawn, lays what `paint` gives right over a thing. */
  addOverlay(paint: () => (CoverPicture & { over: Thing }) | undefined): { destroy(): void }
  stampsOf(thing: Thing): ImageStamp[]
  /** Puts it behind the player, and behind or in front of other rooms. */
  setOrder(map: Drawn, order: typeof BEHIND | typeof IN_FRONT): void
}

interface Room<Source = unknown> extends Offset {
  name: string
  source: Source
  data: MapData
  /** In the world. */
  box: { left: number; top: number; right: number; bottom: number }
  depth: number
}

interface Shown<Drawn> {
  map: Drawn
  hasParallax: boolean
  /** What shows each object that may go or move, and where it was made. */
  acting: { object: ObjectData; thing: Placed & { visible: boolean }; home: Offset }[]
}

const [BEHIND, IN_FRONT] = [-2, -1] as const

/** A playthrough that keeps an engine's picture of it up to date, in the world's pixels. */
export class DrawnPlaythrough<
  Thing extends Placed & { destroy(): void },
  Sprite extends Thing & { [ACTOR]: Actor<Art> },
  Drawn extends DrawnMap<Sprite>,
  Source extends Loaded<MapData>,
> extends Playthrough {
  readonly #stage: Stage<Drawn, Source, Thing>
  readonly #options: PlaythroughOptions<Sprite>
  #world: RoomsData | string
  #rooms: Room<Source>[]
  #revisionCount = revisionCount
  readonly #shown = new Map<Room<Source>, Shown<Drawn>>()
  #current: Room<Source>
  #player: Sprite | undefined
  /** What the first room says of the player, if it is played by that sprite. */
  #setup: PlayerData | undefined
  readonly #follower = new BodyFollower()
  /** In place of a player. */
  #box: (Size & { thing: Thing }) | undefined
  #overlay: { destroy(): void } | undefined
  #view: Box | undefined
  #facing = FACING_RIGHT
  #isDestroyed = false

  /** Takes a world's index, or the name of one map. */
  constructor(given: RoomsData | string, stage: Stage<Drawn, Source, Thing>, options: PlaythroughOptions<Sprite>) {
    const { world, rooms, json, maps } = readWorld(given, stage)
    super(json, maps)
    const { player, layer } = options
    // Now, and not when the player first walks into a room that lacks it.
    if (layer !== undefined) for (const { data } of rooms) layerNamed(data, layer)
    this.#world = world
    this.#stage = stage
    this.#options = options
    this.#rooms = rooms
    this.#current = this.#findCurrent()
    if (player) this.#take(player)
    this.on('room', () => this.#showRooms())
    for (const cut of ['room', 'door', 'respawn'] as const) this.on(cut, () => (this.#view = undefined))
    this.body.on('tick', () => this.#tellPlayer())
    this.#showAll()
  }

  /** Where the feet are drawn in the world, for a camera. */
  get feet(): Offset {
    return this.#inWorld(this.body.drawX, this.body.drawY)
  }

  /** The current room's and its neighbours', by their names. */
  get maps(): Map<string, Drawn> {
    return new Map([...this.#shown].map(([{ name }, { map }]) => [name, map]))
  }

  /** Moves a view of this size after the player, within the room, as the editor's camera does. In the world's pixels. */
  follow(size: Size): Box {
    const { x, y, data } = this.#current
    const cells = { x: data.originColumn ?? 0, y: data.originRow ?? 0, width: data.width, height: data.height }
    const room = { ...areaBox(data, cells), ...data.clip }
    const middle = this.#inWorld(this.body.drawX, this.body.drawY - this.body.settings.height / 2)
    return (this.#view = viewFollowing(middle, size, { ...room, x: x + room.x, y: y + room.y }, this.#view))
  }

  /** What the editor's keys give `update`. `isDown` is asked by `KeyboardEvent.code`. */
  inputOf(isDown: (code: string) => boolean): BodyInput {
    return bodyInputOf(heldButtons(isDown), this.body.settings.topDown, this.#current.data)
  }

  /** Call it on every frame. */
  override update(deltaMs: number, input: BodyInput = {}): void {
    if (this.#revisionCount !== revisionCount) this.#reload()
    const actor = this.#player?.[ACTOR]
    if (!this.body.dashing) {
      const heading = project(this.#current.data, { x: input.move ?? 0, y: input.moveY ?? 0 })
      this.#facing = steered(this.#facing, heading, this.body.settings.topDown)
    }
    this.#putPlayer(this.body.x, this.body.y)
    actor?.startArenaUpdate()
    try {
      super.update(deltaMs, input, actor?.graph ?? actor?.animator)
    } finally {
      this.#showFrame()
      actor?.finishUpdate(deltaMs)
    }
  }

  override start(start?: Start): void {
    super.start(start)
    this.#showAll()
  }

  override restore(snapshot: PlaythroughSnapshot): void {
    super.restore(snapshot)
    this.#showAll()
  }

  /** Removes the rooms, and gives the player's sprite back to the engine's clock. */
  destroy(): void {
    this.#isDestroyed = true
    this.#player?.[ACTOR].leaveArena?.()
    this.#box?.thing.destroy()
    this.#overlay?.destroy()
    this.#removeRooms()
  }

  #removeRooms(): void {
    for (const { map } of this.#shown.values()) map.destroy()
    this.#shown.clear()
  }

  #reload(): void {
    this.#revisionCount = revisionCount
    const { world, rooms, json, maps } = readWorld(this.#world, this.#stage)
    if (world === this.#world && rooms.every(({ data }, at) => data === this.#rooms[at]?.data)) return
    this.#removeRooms()
    this.#world = world
    this.#rooms = rooms
    this.#setUpPlayer()
    reloadPlaythrough(this, json, maps)
  }

  #take(player: Sprite): void {
    const actor = player[ACTOR]
    actor.leaveArena?.()
    this.#player = player
    actor.leaveArena = () => (this.#player = actor.leaveArena = undefined)
    this.#setUpPlayer()
  }

  #setUpPlayer(): void {
    const [actor, world] = [this.#player?.[ACTOR], this.#world]
    const first = this.#rooms.find(({ name }) => name === (typeof world === 'string' ? world : world.start))
    this.#setup = first?.data.player?.sprite === actor?.art.data.name ? first?.data.player : undefined
    actor?.playBy(this.#options.animates === false ? undefined : this.#setup?.guessed)
  }

  #findCurrent(): Room<Source> {
    // A lone map goes by the game's key for it, which need not be its own name.
    return this.#rooms.reduce((found, room) => (room.name === this.room ? room : found))
  }

  #showAll(): void {
    this.#view = undefined
    this.#showRooms()
    this.#showFrame()
  }

  #showRooms(): void {
    if (this.#isDestroyed) return
    const current = (this.#current = this.#findCurrent())
    const wanted = this.#rooms.filter((room) => touches(room, current))
    // A neighbour's parallax layers would drift over this room, and this room's drift behind its neighbours.
    const hasParallax = current.data.layers.some(drifts)
    for (const [room, shown] of this.#shown) {
      if (wanted.includes(room) && shown.hasParallax === (room === current && hasParallax)) continue
      shown.map.destroy()
      this.#shown.delete(room)
    }
    for (const room of wanted) {
      const shown = this.#shown.get(room) ?? this.#draw(room, room === current && hasParallax)
      this.#shown.set(room, shown)
      this.#stage.setOrder(shown.map, (room === current) === hasParallax ? BEHIND : IN_FRONT)
      if (room === current) this.#putPlayer(this.body.x, this.body.y)
    }
  }

  #draw(room: Room<Source>, hasParallax: boolean): Shown<Drawn> {
    const layers = (layer: LayerData): boolean => hasParallax || !drifts(layer)
    const { objects: wanted, standIns = true } = this.#options
    const map = this.#stage.draw(room.source, room, { objects: wanted, layers, standIns })
    const objects = room.data.layers.flatMap((layer) => (layer.type === 'objects' ? layer.objects : []))
    const acting = objects.flatMap((object) => {
      const thing = object.behavior && object.id !== undefined ? map.objects.get(object.id) : undefined
      return thing ? { object, thing, home: { x: thing.x, y: thing.y } } : []
    })
    return { map, hasParallax, acting }
  }

  #showFrame(): void {
    this.#putPlayer(this.body.drawX, this.body.drawY)
    this.#showBox()
    this.#showCovers()
    for (const [{ data }, { acting }] of this.#shown) {
      for (const { object, thing, home } of acting) {
        const kind = object.behavior?.kind
        if (kind === 'pickup' || kind === 'lock') thing.visible = !this.isGone(object)
        if (kind !== 'mover') continue
        const { x, y } = project(data, this.offsetOf(object))
        Object.assign(thing, { x: home.x + x, y: home.y + y })
      }
    }
  }

  #showBox(): void {
    const [{ player, standIns = true }, { settings }] = [this.#options, this.body]
    if (player || !standIns || this.#isDestroyed) return
    const { width, height } = settings
    // A pickup may change the body's size.
    if (this.#box?.width !== width || this.#box.height !== height) {
      this.#box?.thing.destroy()
      this.#box = { width, height, thing: this.#stage.add(playerStandIn(this.#current.data, settings)) }
    }
    Object.assign(this.#box.thing, this.feet)
  }

  #showCovers(): void {
    if (this.#overlay || this.#isDestroyed || !this.body.settings.topDown || this.#options.layer !== undefined) return
    const painter = new CoverPainter()
    this.#overlay = this.#stage.addOverlay(() => {
      const [room, over, { drawX, drawY, settings }] = [this.#current, this.#player ?? this.#box?.thing, this.body]
      const map = this.#shown.get(room)?.map
      const player = over ? this.#stage.stampsOf(over).map((stamp) => moved(stamp, -room.x, -room.y)) : []
      if (!over || !map || player.length === 0) return undefined
      const [area, depth] = [boundsOf(player), depthOf(room.data, { x: drawX, y: drawY }, settings.height)]
      const covers = coversOf(map[SCENERY], { area, depth })
      if (covers.length === 0) return undefined
      return { canvas: painter.paint(player, covers, area), x: room.x + area.x, y: room.y + area.y, over }
    })
  }

  /** After each tick, so that the graph and the game's listeners see the same at any frame rate. */
  #tellPlayer(): void {
    const [graph, { body }] = [this.#player?.[ACTOR].graph, this]
    const cues = this.#options.animates === false ? undefined : this.#setup
    const isActing = graph?.transition?.trigger !== undefined
    if (graph) this.#follower.follow(graph, cues ?? {}, body, body.settings.topDown, isActing)
    this.#putPlayer(this.body.x, this.body.y)
  }

  #putPlayer(x: number, y: number): void {
    const [player, { layer, facesLeft = this.#setup?.facesLeft ?? false }] = [this.#player, this.#options]
    if (!player) return
    const { graph, animator } = player[ACTOR]
    if (graph) graph.grid = this.#current.data
    turn(animator, this.#facing, facesLeft)
    if (layer === undefined) Object.assign(player, this.#inWorld(x, y))
    else this.#shown.get(this.#current)?.map.place(player, x, y, layer)
  }

  #inWorld(x: number, y: number): Offset {
    const seen = project(this.#current.data, { x, y })
    return { x: this.#current.x + seen.x, y: this.#current.y + seen.y }
  }
}

interface World<Source> {
  world: RoomsData | string
  rooms: Room<Source>[]
  /** These two are what a `Playthrough` takes. */
  json: RoomsData | MapData
  maps: Record<string, MapData>
}

/** As it is after any live reload. */
function readWorld<Source extends Loaded<MapData>>(
  given: RoomsData | string,
  stage: Pick<Stage<unknown, Source, unknown>, 'sourceOf'>,
): World<Source> {
  if (typeof given === 'string') {
    const source = latest(stage.sourceOf(given))
    const box = { left: 0, top: 0, right: 0, bottom: 0 }
    const room = { name: given, source, data: source.data, x: 0, y: 0, depth: 0, box }
    return { world: given, rooms: [room], json: source.data, maps: {} }
  }
  const [world, url] = [latest({ data: given }).data, urlOf(given)]
  const rooms = world.rooms.map(({ name, file, x, y, width, height, left = 0, top = 0, depth = 0 }) => {
    // The game has not loaded a room that was added since.
    const source = revisedAt<Source>(url && urlBeside(url, file)) ?? latest(stage.sourceOf(name))
    const box = { left: x + left, top: y + top, right: x + left + width, bottom: y + top + height }
    return { name, source, data: source.data, x, y, depth, box }
  })
  return { world, rooms, json: world, maps: Object.fromEntries(rooms.map(({ name, data }) => [name, data])) }
}

/** A corner is enough, and a room touches itself. */
function touches({ box: a, depth }: Room, { box: b, depth: otherDepth }: Room): boolean {
  return depth === otherDepth && a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom
}

function drifts({ parallaxX = 1, parallaxY = 1 }: LayerData): boolean {
  return parallaxX !== 1 || parallaxY !== 1
}
