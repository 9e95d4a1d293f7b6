import { Arena, type Body, type Fighter } from '../runtime/index.js'
import { ACTOR, type Actor, type Placed } from './Actor.js'
import type { Art } from './Rig.js'

export interface JoinOptions {
  /** Those of one team do not hit each other. */
  team?: string
  /** The arena updates it, by the fighter's `input`, and keeps the sprite on it. */
  body?: Body
}

interface Member {
  actor: Actor<Art>
  body: Body | undefined
  /** The fighter's `stoppedMs`, when the last update ended. */
  stoppedMs: number
}

/**
 * An arena of an adapter's sprites, which it updates in place of the engine. They must have one parent and one scale,
 * since hits are tested in the pixels of the art.
 */
export class SpriteArena<Sprite extends { [ACTOR]: Actor<Art> }> extends Arena {
  readonly #members = new Map<Fighter, Member>()
  readonly #sprites = new WeakMap<Fighter, Sprite>()
  #scale = 1

  /** It leaves when it is destroyed, when it joins another arena, or when its fighter is removed. */
  join(sprite: Sprite, { team, body }: JoinOptions = {}): Fighter {
    const actor = sprite[ACTOR]
    actor.leaveArena?.()
    this.#takeScaleOf(actor)
    const fighter = this.add(actor.graph ?? actor.animator, { team, place: body ?? placeOf(actor, this.#scale) })
    // So that a listener finds the sprite where the body is at that moment.
    const unsubscribe = body?.on('tick', () => this.#put(actor, body.x, body.y))
    if (body) this.#put(actor, body.x, body.y)
    this.#members.set(fighter, { actor, body, stoppedMs: 0 })
    this.#sprites.set(fighter, sprite)
    actor.leaveArena = () => {
      unsubscribe?.()
      actor.leaveArena = undefined
      this.#members.delete(fighter)
      super.remove(fighter)
    }
    return fighter
  }

  /** Of a hit's `attacker` or `target`. */
  spriteOf(fighter: Fighter): Sprite {
    const sprite = this.#sprites.get(fighter)
    if (!sprite) throw new RangeError('That fighter has no sprite. Put a sprite into the arena with join().')
    return sprite
  }

  override remove(fighter: Fighter): void {
    this.#members.get(fighter)?.actor.leaveArena?.()
    super.remove(fighter)
  }

  override update(deltaMs: number): void {
    for (const { actor, body } of this.#members.values()) {
      if (body) this.#put(actor, body.x, body.y)
      actor.startArenaUpdate()
    }
    try {
      super.update(deltaMs)
    } finally {
      for (const [{ stoppedMs }, member] of this.#members) {
        const { actor, body } = member
        if (body) this.#put(actor, body.drawX, body.drawY)
        actor.finishUpdate(Math.max(deltaMs - (stoppedMs - member.stoppedMs), 0))
        member.stoppedMs = stoppedMs
      }
    }
  }

  /** Gives its sprites back to the engine's clock. */
  destroy(): void {
    for (const fighter of this.fighters) this.remove(fighter)
  }

  #takeScaleOf(actor: Actor<Art>): void {
    const { a, b } = actor.toParent()
    const scale = Math.hypot(a, b)
    if (this.#members.size === 0 && scale > 0) this.#scale = scale
    if (Math.abs(scale - this.#scale) < 1e-6) return
    const { name } = actor.animator.sprite
    throw new RangeError(`"${name}" has a scale of ${scale}. Every sprite in this arena must have ${this.#scale}.`)
  }

  #put({ placed }: Actor<Art>, x: number, y: number): void {
    placed.x = x * this.#scale
    placed.y = y * this.#scale
  }
}

/** The sprite's own position, so that a game may move it at any time. A destroyed one has none. */
function placeOf(actor: Actor<Art>, scale: number): Placed {
  const axis = (name: keyof Placed): PropertyDescriptor => ({
    get: () => (actor.isDestroyed ? 0 : actor.placed[name] / scale),
    set: (value: number) => actor.isDestroyed || (actor.placed[name] = value * scale),
  })
  return Object.defineProperties({ x: 0, y: 0 }, { x: axis('x'), y: axis('y') })
}
