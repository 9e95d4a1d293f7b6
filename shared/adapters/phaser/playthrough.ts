import type * as Phaser from 'phaser'
import type { MapData, RoomsData } from '../../runtime/index.js'
import { DrawnPlaythrough, type PlaythroughOptions, type Stage } from '../DrawnPlaythrough.js'
import { loadedMap, type PhaserMap } from './loadMap.js'
import { FramefallMap } from './map.js'
import type { FramefallSprite } from './sprite.js'

/** A `Playthrough` of a map or a world, whose rooms it adds to the scene at depths below 0. */
export class FramefallPlaythrough extends DrawnPlaythrough<FramefallSprite, FramefallMap, PhaserMap> {
  /** A world's rooms must be loaded with their names as keys, as `loadGame` does. */
  constructor(scene: Phaser.Scene, key: string, options: PlaythroughOptions<FramefallSprite> = {}) {
    const json: RoomsData | MapData | undefined = scene.cache.json.get(key)
    const stage: Stage<FramefallMap, PhaserMap> = {
      sourceOf: (room) => loadedMap(scene, room),
      draw: (room, { x, y }, shown) => new FramefallMap(scene, room.key, { ...shown, x, y }),
      setOrder({ layers, containers }, depth) {
        for (const layer of [...layers, ...containers]) layer.setDepth(depth)
      },
    }
    super(json && 'rooms' in json ? json : key, stage, options)
  }
}
