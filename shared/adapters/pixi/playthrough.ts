import { Container, Ticker } from 'pixi.js'
import { unknownName } from '../../runtime/checks.js'
import type { RoomsData } from '../../runtime/index.js'
import { DrawnPlaythrough, type PlaythroughOptions, type Stage } from '../DrawnPlaythrough.js'
import type { LoadedMap } from './loadMap.js'
import { spriteOf } from './makers.js'
import { FramefallMap } from './map.js'
import { addOverlay, stampsOf } from './overlay.js'
import type { FramefallSprite } from './sprite.js'

/** As much as it needs of what `loadGame` gives. */
interface Levels {
  maps: Readonly<Record<string, LoadedMap>>
  rooms?: Readonly<Record<string, RoomsData>>
}

/** A `Playthrough` of a map or a world, which it draws in `view`. */
export class FramefallPlaythrough extends DrawnPlaythrough<Container, FramefallSprite, FramefallMap, LoadedMap> {
  /** The rooms and the player, in the world's pixels. Add it to the stage. */
  readonly view: Container

  constructor(
    { maps, rooms = {} }: Levels,
    name: string,
    ticker: Ticker = Ticker.shared,
    options: PlaythroughOptions<FramefallSprite> = {},
  ) {
    const view = new Container({ sortableChildren: true })
    if (options.player) view.addChild(options.player)
    function mapNamed(room: string): LoadedMap {
      const map = maps[room]
      if (!map) throw unknownName('map or world', room, Object.keys({ ...maps, ...rooms }))
      return map
    }
    const stage: Stage<FramefallMap, LoadedMap, Container> = {
      sourceOf: mapNamed,
      draw: (room, { x, y }, shown) => view.addChild(new FramefallMap(room, ticker, shown)).updateTransform({ x, y }),
      add: (picture) => view.addChild(spriteOf(picture)),
      addOverlay: (paint) => addOverlay(view, paint),
      stampsOf,
      setOrder: (map, zIndex) => (map.zIndex = zIndex),
    }
    super(rooms[name] ?? name, stage, options)
    this.view = view
  }

  /** Shifts the layers that have parallax, for a view whose middle is at this point of the world. */
  lookAt(x: number, y: number): void {
    for (const map of this.maps.values()) map.lookAt(x - map.x, y - map.y)
  }

  /** The player's sprite is only taken out. */
  override destroy(): void {
    super.destroy()
    this.view.destroy()
  }
}
