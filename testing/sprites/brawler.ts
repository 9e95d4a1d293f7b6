import { createAnimation, DEFAULT_DIRECTION } from '#shared/sprite/create'
import type { Payload } from '#shared/runtime/spriteData'
import type { Sprite } from '#shared/sprite/model'
import { msOfTicks } from '#shared/sprite/ticks'
import { lettered } from './lettered'

export const TICK_MS = msOfTicks(1)
const BODY = { id: 'body', name: 'body', role: 'hurt', x: -5, y: -20, width: 10, height: 20 } as const
const BLADE = { id: 'blade', name: 'blade', role: 'hit', x: 5, y: -15, width: 15, height: 5 } as const

/** A frame for each letter, one tick long: `X` has the hit box, `c` is in the range `cancel`, and `C` is both. */
export function move(name: string, letters: string, payload?: Payload) {
  const frames = letters.split('').map((letter, index) => ({
    id: `${name}${index}`,
    poses: [{ direction: DEFAULT_DIRECTION.id, slice: 'a', boxes: 'XC'.includes(letter) ? [BODY, BLADE] : [BODY] }],
  }))
  const cancels = frames.filter((_, index) => 'cC'.includes(letters[index]))
  const range = { id: `${name}-cancel`, name: 'cancel', frame: cancels[0]?.id, lastFrame: cancels.at(-1)?.id }
  const notifies = cancels.length > 0 ? [range] : []
  const hits = payload && { hits: [{ name: 'blade', payload }] }
  return createAnimation({ id: name, name, defaultDurationMs: TICK_MS, frames, notifies, ...hits })
}

export const stunning = (ticks: number, stopTicks = 0) => ({
  damage: 10,
  hitStopMs: stopTicks * TICK_MS,
  stunMs: ticks * TICK_MS,
})

/** `jab` cancels into `cross`, and either can be played from `idle`. It reaches an opponent nearer than 25 px. */
export function brawler(
  jab = move('jab', '..XXcc..', stunning(6)),
  cross = move('cross', '...X....', stunning(9)),
): Sprite {
  return {
    ...lettered('a'),
    animations: [{ ...move('idle', '..'), mode: 'loop' }, jab, cross],
    graph: {
      parameters: [],
      triggers: [
        { id: 'light', name: 'light', bufferMs: 100 },
        { id: 'heavy', name: 'heavy' },
      ],
      transitions: [
        { id: '1', from: ['jab'], to: 'cross', trigger: 'heavy', during: 'cancel' },
        { id: '2', from: ['idle'], to: 'jab', trigger: 'light' },
        { id: '3', from: ['idle'], to: 'cross', trigger: 'heavy' },
        { id: '4', from: ['jab', 'cross'], to: 'idle', atEnd: true },
      ],
    },
  }
}
