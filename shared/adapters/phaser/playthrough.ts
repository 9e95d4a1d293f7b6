import * as Phaser from 'phaser'
import type { MapData, RoomsData } from '../../runtime/index.js'
import { DrawnPlaythrough, type PlaythroughOptions, type Stage } from '../DrawnPlaythrough.js'
import { Keyboard } from './Keyboard.js'
import { loadedMap, type PhaserMap } from './loadMap.js'
import { imageOf } from './makers.js'
import { FramefallMap } from './map.js'
import { addOverlay, stampsOf } from './overlay.js'
import type { FramefallSprite } from './sprite.js'

type Image = Phaser.GameObjects.Image

/** A `Playthrough` of a map or a world, whose rooms it adds to the scene at depths below 0. */
export class FramefallPlaythrough extends DrawnPlaythrough<Image, FramefallSprite, FramefallMap, PhaserMap> {
  readonly #scene: Phaser.Scene
  #stopRunning: (() => void) | undefined

  /** A world's rooms must be loaded with their names as keys, as `loadGame` does. */
  constructor(scene: Phaser.Scene, key: string, options: PlaythroughOptions<FramefallSprite> = {}) {
    const json: RoomsData | MapData | undefined = scene.cache.json.get(key)
    const stage: Stage<FramefallMap, PhaserMap, Image> = {
      sourceOf: (room) => loadedMap(scene, room),
      draw: (room, { x, y }, shown) => new FramefallMap(scene, room.key, { ...shown, x, y }),
      add: (picture) => scene.add.existing(imageOf(scene, picture)),
      addOverlay: (paint) => addOverlay(scene, paint),
      stampsOf,
      setOrder({ layers, containers }, depth) {
        for (const layer of [...layers, ...containers]) layer.setDepth(depth)
      },
    }
    super(json && 'rooms' in json ? json : key, stage, options)
    this.#scene = scene
  }

  /** Plays it on every frame with the editor's keys, and has the camera follow. The game then need not call `update`. */
  run(camera = this.#scene.cameras.main): this {
    const { events } = this.#scene
    const { UPDATE, SHUTDOWN } = Phaser.Scenes.Events
    const keyboard = new Keyboard(this.#scene)
    const step = (_timeMs: number, deltaMs: number): void => {
      this.update(deltaMs, this.inputOf(keyboard.take()))
      const { x, y, width, height } = this.follow({ width: camera.displayWidth, height: camera.displayHeight })
      camera.centerOn(x + width / 2, y + height / 2)
    }
    const stop = (): void => {
      events.off(UPDATE, step).off(SHUTDOWN, stop)
      keyboard.destroy()
    }
    this.#stopRunning?.()
    this.#stopRunning = stop
    events.on(UPDATE, step).once(SHUTDOWN, stop)
    step(0, 0)
    return this
  }

  override destroy(): void {
    this.#stopRunning?.()
    super.destroy()
  }
}
