// A run replays the root motion that it was recorded with, so it proves nothing once the player's has changed.

import weakMemoize from '@emotion/weak-memoize'
import { derivedId } from '../base/ids'
import { findNamed } from '../base/names'
import type { GameMap, MapPlayer } from '../map/model'
import type { Trial } from '../map/testModel'
import type { AnimationData } from '../runtime/spriteData'
import { compileSprite } from '../sprite/compile'
import type { Sprite } from '../sprite/model'
import type { Playable } from './playable'

/** How one of a sprite's animations moves a body. */
export interface RootMotion {
  id: string
  name: string
  /** Empty where it moves nothing, whatever its timing. */
  fingerprint: string
}

export const rootMotionsOf = weakMemoize((sprite: Sprite): RootMotion[] => {
  const { animations } = compileSprite(sprite)
  return sprite.animations.flatMap(({ id, name }) => {
    const played = findNamed(animations, name)
    return played ? { id, name, fingerprint: fingerprintOf(played) } : []
  })
})

function fingerprintOf({ mode, reverse, speed, durations, directions }: AnimationData): string {
  const motions = directions.map(({ frames }) => frames.map(({ motion = [0, 0] }) => motion))
  return motions.flat(2).some(Boolean) ? derivedId(JSON.stringify([mode, reverse, speed, durations, motions])) : ''
}

/** Whether an animation that a run has played now moves otherwise. One that has gone moves nothing. */
export function hasOtherMotion(trial: Trial, motions: RootMotion[]): boolean {
  const fingerprintNow = (id: string): string => motions.find((each) => each.id === id)?.fingerprint ?? ''
  return trial.kind === 'run' && Object.entries(trial.played ?? {}).some(([id, then]) => fingerprintNow(id) !== then)
}

/** A room that names none is played as the room where its world begins is. */
export function playerIn(playable: Playable, map: GameMap): MapPlayer | undefined {
  return map.player ?? playable[0].map.player
}
