import { type Container, type Ticker, UPDATE_PRIORITY } from 'pixi.js'
import { PlayingEffect } from '../PlayingEffect.js'
import { latest } from '../revisions.js'
import type { RigHost, Spawn } from '../Rig.js'
import { speaker, type PixiArt } from './art.js'
import { RigContainer } from './layers.js'
import { tickWhileAlive } from './tickWhileAlive.js'

export function hostFor(holder: Container, ticker: Ticker): RigHost<PixiArt> {
  return {
    find({ sprites }, name) {
      const art = sprites?.get(name)
      return art && latest(art)
    },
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
  const layers: RigContainer = Object.assign(new RigContainer(() => effect.layers()), {
    label: spawn.art.data.name,
    zIndex,
  })
  const effect = new PlayingEffect(spawn, hostFor(layers, ticker))
  parent.addChildAt(layers, spawn.isBehind ? parent.getChildIndex(holder) : parent.children.length)

  function update(deltaMs: number): void {
    effect.update(deltaMs)
    if (effect.isOver) layers.destroy({ children: true })
  }
  // Ahead of whatever spawned it, so that it misses this tick, whose time `lateMs` stands for.
  tickWhileAlive(layers, ticker, update, UPDATE_PRIORITY.HIGH + spawn.lineage.length)
  update(spawn.lateMs)
}
