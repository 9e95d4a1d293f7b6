import type { Container, Ticker } from 'pixi.js'
import { Effect } from '../Effect.js'
import type { RigHost, Spawn } from '../Rig.js'
import { speaker, type PixiArt } from './art.js'
import { Layers } from './layers.js'
import { tickWhileAlive } from './tickWhileAlive.js'

export function hostFor(holder: Container, ticker: Ticker): RigHost<PixiArt> {
  return {
    find: ({ sprites }, name) => sprites?.get(name),
    playSound({ sounds }, name, lateMs) {
      const sound = sounds?.get(name)
      if (sound) speaker.play(sound, lateMs)
    },
    spawn: (spawn) => addEffect(spawn, holder, ticker),
  }
}

/** It stands beside its holder, which it may outlive, and destroys itself. */
function addEffect(spawn: Spawn<PixiArt>, holder: Container, ticker: Ticker): void {
  const { parent, zIndex } = holder
  if (!parent) return
  const layers: Layers = Object.assign(new Layers(() => effect.layers()), { label: spawn.art.data.name, zIndex })
  const effect = new Effect(spawn, hostFor(layers, ticker))
  parent.addChildAt(layers, spawn.isBehind ? parent.getChildIndex(holder) : parent.children.length)

  function update(deltaMs: number): void {
    effect.update(deltaMs)
    if (effect.isOver) layers.destroy({ children: true })
  }
  // A ticker calls a new listener in the very tick that adds it, whose time `lateMs` stands for.
  const spawnedAt = ticker.lastTime
  tickWhileAlive(layers, ticker, (deltaMs) => ticker.lastTime !== spawnedAt && update(deltaMs))
  update(spawn.lateMs)
}
