import { COLLISION_CHARACTERS } from '#shared/map/collisionKinds'
import { LEGEND_KINDS } from '#shared/runtime/cellKinds'
import { Animator, TileMap } from '#shared/runtime/index'

/** An exported sprite whose animations give only what matters to a test. */
export function spriteOf(...animations) {
  return {
    format: 'framefall.sprite',
    version: 1,
    name: 'test',
    pages: [],
    images: [],
    animations: animations.map((animation) => ({
      name: 'a',
      directions: [{ name: 'default', frames: animation.durations.map((_, image) => ({ image, pivot: [0, 0] })) }],
      ...animation,
    })),
  }
}

/** Plays the first animation, and logs each event as `[atMs, type, name or frame]`. */
export function recording(...animations) {
  const sprite = spriteOf(...animations)
  const animator = new Animator(sprite)
  const events = []
  let nowMs = 0
  for (const type of ['notify', 'rangeStart', 'rangeEnd', 'frame', 'end'] as const) {
    animator.on(type, (value, lateMs) => {
      events.push([Math.round((nowMs - lateMs) * 1000) / 1000 + 0, type, value.name ?? value])
    })
  }
  animator.play(sprite.animations[0].name)
  return {
    animator,
    events,
    /** The events as text, without the frames. */
    story: () => events.filter(([, type]) => type !== 'frame').map((event) => event.join(' ')),
    advance: (...deltas: number[]) => {
      for (const deltaMs of deltas) {
        nowMs += deltaMs
        animator.update(deltaMs)
      }
    },
  }
}

/** An exported map of 16 px tiles. */
export function mapDataOf(collision: string[], rest = {}) {
  const size = { width: collision[0].length, height: collision.length, tileWidth: 16, tileHeight: 16 }
  return { format: 'framefall.map', version: 1, name: 'test', ...size, collision, tilesets: [], layers: [], ...rest }
}

export const LEGEND = Object.fromEntries(
  Object.entries(LEGEND_KINDS).map(([kind, entry]) => [COLLISION_CHARACTERS[kind], entry]),
)

export const tileMapOf = (collision: string[], rest = {}) =>
  new TileMap(mapDataOf(collision, { legend: LEGEND, ...rest }))
