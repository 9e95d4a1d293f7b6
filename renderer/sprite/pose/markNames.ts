import { isBox, isSocket, marksOn, type Mark } from '#shared/sprite/marks'
import type { Sprite } from '#shared/sprite/model'
import { colorsOfNames } from '../timeline/notifyColor'

interface MarkNames {
  boxes: string[]
  sockets: string[]
  colors: Map<string, string>
}

const known = new WeakMap<Sprite, MarkNames>()

/** What a sprite's boxes and sockets are called, in any animation, and the colour of each name. */
export function markNamesOf(sprite: Sprite): MarkNames {
  const kept = known.get(sprite)
  if (kept) return kept
  const marks = sprite.animations.flatMap(({ frames }) => frames.flatMap(({ poses }) => poses.flatMap(marksOn)))
  const distinct = (some: Mark[]): string[] => [...new Set(some.map(({ name }) => name))]
  const [boxes, sockets] = [distinct(marks.filter(isBox)), distinct(marks.filter(isSocket))]
  const names = { boxes, sockets, colors: colorsOfNames(distinct(marks)) }
  known.set(sprite, names)
  return names
}
