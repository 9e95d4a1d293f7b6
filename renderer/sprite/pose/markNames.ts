import weakMemoize from '@emotion/weak-memoize'
import { isBox, isSocket, marksOn, type Mark } from '#shared/sprite/marks'
import type { Sprite } from '#shared/sprite/model'
import { colorsOfNames } from '../timeline/notifyColor'

interface MarkNames {
  boxes: string[]
  sockets: string[]
  colors: Map<string, string>
}

/** What a sprite's boxes and sockets are called, in any animation, and the colour of each name. */
export const markNamesOf = weakMemoize((sprite: Sprite): MarkNames => {
  const marks = sprite.animations.flatMap(({ frames }) => frames.flatMap(({ poses }) => poses.flatMap(marksOn)))
  const distinct = (some: Mark[]): string[] => [...new Set(some.map(({ name }) => name))]
  const [boxes, sockets] = [distinct(marks.filter(isBox)), distinct(marks.filter(isSocket))]
  return { boxes, sockets, colors: colorsOfNames(distinct(marks)) }
})
