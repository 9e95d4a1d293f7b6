import { Actor } from '#shared/adapters/Actor'
import { PlayingEffect } from '#shared/adapters/PlayingEffect'
import { pictureTransform } from '#shared/adapters/mount'
import { IDENTITY, mirroredIf, shifted, turned, within } from '#shared/adapters/transform'
import { stemOf } from '#shared/base/names'

/** What the scene `play` of Scenes.cs must give, by the code that the editor's preview and the web adapters run. */
export function staged(sprites, soundLengthsMs: Record<string, number>, { scaleX, angle, frames }) {
  const placed = { x: 0, y: 0 }
  const toWorld = () => within(turned(shifted(IDENTITY, placed.x, placed.y), angle), { ...IDENTITY, a: scaleX, d: 2 })
  const effects = []
  const sounds: string[] = []
  const notifiedAt: number[][] = []
  const host = {
    find: (_, name) => ({ data: sprites[name] }),
    playSound(_, file, lateMs) {
      if (lateMs < soundLengthsMs[file]) sounds.push(`${stemOf(file)} from ${Math.floor(lateMs + 0.01)} ms`)
    },
    spawn(spawn) {
      const effect = new PlayingEffect(spawn, host)
      effects.push(effect)
      effect.update(spawn.lateMs)
    },
  }
  const hero = new Actor({ data: sprites.hero }, host, placed, toWorld)
  const { animator } = hero
  animator.on('notify', () => {
    const { tx, ty } = shifted(toWorld(), animator.motionX, animator.motionY)
    notifiedAt.push([tx, ty])
  })

  return frames.map(({ flipX, direction, trigger, deltaMs }) => {
    hero.flipX = flipX
    animator.setDirection(direction)
    if (trigger) hero.graph.trigger(trigger)
    for (const each of [hero, ...effects]) each.update(deltaMs)

    const own = { art: { data: sprites.hero }, pose: animator.pose, transform: mirroredIf(flipX, IDENTITY) }
    const held = [...hero.attachedLayers('behind'), own, ...hero.attachedLayers('front')]
    const layers = [
      ...held.map((layer) => ({ ...layer, transform: within(toWorld(), layer.transform) })),
      ...effects.flatMap((effect) => effect.layers()),
    ]
    const hand = hero.socket('hand', toWorld())
    const radians = (hand?.angle * Math.PI) / 180
    return {
      pictures: layers.map(pictureOf),
      socket: hand ? [hand.x, hand.y, Math.cos(radians), Math.sin(radians)] : null,
      boxes: hero.boxes(toWorld()).map(({ x, y, width, height }) => [x, y, width, height]),
      notifiedAt: notifiedAt.splice(0),
      sounds: sounds.splice(0).sort(),
    }
  })
}

function pictureOf({ art: { data }, pose, transform }) {
  const { page, x, y, width, height, offsetX, offsetY } = data.images[pose.image]
  const corner = (across: number, down: number) => {
    const { tx, ty } = shifted(pictureTransform(pose, transform), offsetX + across, offsetY + down)
    return [tx, ty]
  }
  return {
    page: stemOf(data.pages[page].image),
    rect: [x, y, width, height],
    corners: [corner(0, 0), corner(width, 0), corner(0, height)],
  }
}
