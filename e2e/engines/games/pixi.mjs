// What the tests do in PixiJS. `phaser.mjs` offers the same.
import {
  FramefallArena,
  FramefallMap,
  FramefallPlaythrough,
  FramefallSprite,
  liveReload,
  loadGame,
  loadMap,
  loadSprite,
} from 'framefall/pixi'
import { AnimatedSprite, Application, Assets, Container, Texture, TextureSource } from 'pixi.js'

const app = new Application()

export async function boot(width, height) {
  TextureSource.defaultOptions.scaleMode = 'nearest'
  await app.init({ width, height, preference: 'webgl' })
  // Or a long frame would reach the game as 100 ms.
  app.ticker.minFPS = 0
  document.body.append(app.canvas)
}

function place(object, x, y) {
  object.position.set(x, y)
  return app.stage.addChild(object)
}

export async function loadBoth(name) {
  const file = `art/${encodeURIComponent(name)}`
  const [sheet, ours] = await Promise.all([Assets.load(`${file}.pixi.json`), loadSprite(`${file}.json`)])
  return {
    adapted: (x, y) => place(new FramefallSprite(ours, app.ticker), x, y),
    plain(x, y, clip) {
      const { frames, loop } = sheet.data.clips[clip]
      const textures = frames.map(({ texture, time }) => ({ texture: Texture.from(texture), time }))
      const anchor = textures[0].texture.defaultAnchor
      const sprite = Object.assign(new AnimatedSprite(textures, false), { loop, anchor, updateAnchor: true })
      sprite.gotoAndPlay(0)
      app.ticker.add((ticker) => sprite.update(ticker))
      return place(sprite, x, y)
    },
  }
}

export async function loadAdapted(name) {
  const { sprites } = await loadGame('art/framefall.manifest.json')
  return (x, y, sprite = name) => place(new FramefallSprite(sprites[sprite], app.ticker), x, y)
}

export async function play(map, hero) {
  const art = await loadGame('art/framefall.manifest.json')
  const player = new FramefallSprite(art.sprites[hero], app.ticker)
  const playthrough = new FramefallPlaythrough(art, map, app.ticker, { player })
  app.stage.addChild(playthrough.view)
  return playthrough
}

export const watch = () => liveReload('art/framefall.manifest.json')
export const arena = () => new FramefallArena(app.ticker)
export const objectCount = () => app.stage.children.length

/** Puts a sprite into a container that is scaled by 2 and turned a quarter. Gives what asks for world positions. */
export function carry(sprite, x, y) {
  place(new Container({ scale: 2, angle: 90, children: [sprite] }), x, y)
  return () => ({ socket: sprite.socket('tip', app.stage), boxes: sprite.boxes(app.stage) })
}

export async function showMap(name, left, top) {
  const map = place(new FramefallMap(await loadMap(`art/${name}.json`), app.ticker), -left, -top)
  map.lookAt(left + app.screen.width / 2, top + app.screen.height / 2)
  return map
}

/** Loads the whole export. `show` puts a map on screen with its placed sprites, and gives their names. */
export async function loadAll() {
  const { sprites, maps, textures, sounds } = await loadGame('art/framefall.manifest.json')
  return {
    sprites: Object.keys(sprites),
    maps: Object.keys(maps),
    imageWidth: (name) => textures[name].width,
    hasSound: async (name) => (await fetch(sounds[name])).ok,
    show: (name) => spritesOn(place(new FramefallMap(maps[name], app.ticker), 0, 0)),
  }
}

const spritesOn = ({ data, objects: shown }) =>
  data.layers
    .flatMap(({ objects = [] }) => objects)
    .flatMap(({ id, sprite }) => (shown.get(id)?.animator ? sprite : []))

export const quit = () => app.destroy(false, { children: true })
