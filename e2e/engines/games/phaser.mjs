// What the tests do in Phaser. `pixi.mjs` offers the same.
import { FramefallMap, FramefallSprite, loadMap, loadSprite } from 'framefall/phaser'
import Phaser from 'phaser'

export let scene

export function boot(width, height, type = 'WEBGL') {
  return new Promise((resolve) => {
    function create() {
      scene = this
      resolve()
    }
    const physics = { default: 'arcade', arcade: { gravity: { y: 600 } } }
    // Smoothing would hide a long frame from the game.
    const fps = { smoothStep: false }
    const quiet = { banner: false, audio: { noAudio: true } }
    window.game = new Phaser.Game({
      type: Phaser[type],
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

export const quit = () => scene.game.destroy()
