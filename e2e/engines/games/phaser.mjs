// What the tests do in Phaser. `pixi.mjs` offers the same.
import {
  FramefallArena,
  FramefallMap,
  FramefallPlaythrough,
  FramefallSprite,
  liveReload,
  loadGame,
  loadMap,
  loadSprite,
} from 'framefall/phaser'
import * as Phaser from 'phaser'

export let scene

export function boot(width, height, type = window.isCanvas ? 'CANVAS' : 'WEBGL') {
  return new Promise((resolve) => {
    function create() {
      scene = this
      // Or the canvas renderer draws everything half a pixel larger.
      if (type === 'CANVAS') scene.cameras.main.roundPixels = false
      resolve()
    }
    const physics = { default: 'arcade', arcade: { gravity: { y: 600 } } }
    // Smoothing would hide a long frame from the game.
    const fps = { smoothStep: false }
    const quiet = { banner: false }
    window.game = new Phaser.Game({
      type: type === 'CANVAS' ? Phaser.CANVAS : Phaser.WEBGL,
      width,
      height,
      pixelArt: true,
      fps,
      physics,
      ...quiet,
      scene: { create },
    })
  })
}

function load(queue) {
  scene.load.setPath('art')
  queue()
  scene.load.setPath('elsewhere')
  return new Promise((resolve) => scene.load.once('complete', resolve).start())
}

export async function loadBoth(name) {
  const file = encodeURIComponent(name)
  await load(() => {
    loadSprite(scene, 'ours', `${file}.json`)
    scene.load.multiatlas(name, `${file}.phaser.json`).animation('clips', `${file}.phaser.json`)
  })
  return {
    adapted: (x, y) => new FramefallSprite(scene, x, y, 'ours'),
    plain: (x, y, clip) => scene.add.sprite(x, y, name).play(`${name}/${clip}`),
  }
}

export async function loadAdapted(name) {
  await load(() => loadGame(scene, 'framefall.manifest.json'))
  return (x, y, sprite = name) => new FramefallSprite(scene, x, y, sprite)
}

export async function play(map, hero) {
  await load(() => loadGame(scene, 'framefall.manifest.json'))
  return new FramefallPlaythrough(scene, map, { player: new FramefallSprite(scene, 0, 0, hero) })
}

export const watch = () => liveReload(scene.game, 'art/framefall.manifest.json')
export const arena = () => new FramefallArena(scene)
export const objectCount = () => scene.children.length

/** Puts a sprite into a container that is scaled by 2 and turned a quarter. Gives what asks for world positions. */
export function carry(sprite, x, y) {
  scene.add.container(x, y, [sprite]).setScale(2).setAngle(90)
  return () => ({ socket: sprite.socket('tip'), boxes: sprite.boxes() })
}

export async function showMap(name, left, top) {
  await load(() => loadMap(scene, name, `${name}.json`))
  scene.cameras.main.setScroll(left, top)
  return new FramefallMap(scene, name)
}

/** Loads the whole export. `show` puts a map on screen with its placed sprites, and gives their names. */
export async function loadAll() {
  await load(() => loadGame(scene, 'framefall.manifest.json'))
  const formatOf = (key) => scene.cache.json.get(key).format
  const namesOf = (format) => scene.cache.json.getKeys().filter((key) => formatOf(key) === format)
  return {
    sprites: namesOf('framefall.sprite'),
    maps: [...namesOf('framefall.map'), ...namesOf('framefall.world')],
    imageWidth: (name) => scene.textures.getFrame(name).width,
    hasSound: async (name) => scene.cache.audio.has(name),
    show: (name) => spritesOn(new FramefallMap(scene, name)),
  }
}

const spritesOn = ({ data, objects: shown }) =>
  data.layers
    .flatMap(({ objects = [] }) => objects)
    .flatMap(({ id, sprite }) => (shown.get(id)?.animator ? sprite : []))

export const quit = () => scene.game.destroy()
