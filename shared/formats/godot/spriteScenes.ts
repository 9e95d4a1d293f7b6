// The scenes that a sprite gets where the game has the addon.

import { maxBy } from 'es-toolkit'
import type { Point } from '../../base/geometry'
import { fileNameFor } from '../../base/names'
import type { Stance } from '../../combat/comboPlay'
import { playCombo } from '../../combat/playCombo'
import { chainThrough, usualDistance } from '../../combat/usualCombo'
import { SIGNATURE, type OutputFile } from '../../host/host'
import type { SpriteData } from '../../runtime/spriteData'
import { NEAREST_FILTER, Scene } from './Scene'
import { string, vector2 } from './values'

export const SPRITE_SCENE = '.sprite.tscn'
export const DEMO_SCENE = '.demo.tscn'

/** The sprite as a node to drag into a game and, if it has a graph, a scene that plays that from the keyboard. */
export function spriteScenes(data: SpriteData): OutputFile[] {
  const stem = fileNameFor(data.name)
  const node = new Scene(data.name, (scene) => ({
    texture_filter: NEAREST_FILTER,
    script: addonScript(scene, 'FramefallSprite'),
    sprite: scene.file('JSON', `${stem}.json`),
  }))
  const starter = (ending: string, scene: Scene): OutputFile => ({
    name: stem + ending,
    content: scene.text(`; ${SIGNATURE} Change it as you like, and exports leave it alone.`),
    isStarter: true,
  })
  return [starter(SPRITE_SCENE, node), ...(data.graph ? [starter(DEMO_SCENE, demoScene(data))] : [])]
}

/** By its class, since the addon may lie anywhere in the project. */
function addonScript(scene: Scene, className: string): string {
  return scene.script(`@tool\nextends ${className}\n`)
}

function demoScene(data: SpriteData): Scene {
  const opponent = opponentOf(data)
  const demo = new Scene('Demo', (scene) => ({
    script: addonScript(scene, 'FramefallDemo'),
    faces_left: opponent.x < 0 && 'true',
  }))
  const instance = `instance=${demo.file('PackedScene', fileNameFor(data.name) + SPRITE_SCENE)}`
  demo.add('Opponent', instance, {
    position: vector2(opponent),
    direction: opponent.direction && string(opponent.direction),
    flip_h: opponent.flipX && 'true',
  })
  demo.add('Player', instance, {})
  return demo
}

/** Where the editor stands it at first or, for a sprite without a hit box, just clear of the player. */
function opponentOf(data: SpriteData): Point & Partial<Stance> {
  const [first] = chainThrough(data, undefined)
  const move = data.animations.find(({ name }) => name === first)
  const play = move && playCombo(data, data, { moves: [move], distance: usualDistance(data, data, move) })
  return play?.moments[0]?.opponent ?? { x: maxBy(data.images, ({ width }) => width)?.width ?? 0, y: 0, flipX: true }
}
