import type { PlayerData, SpriteData } from '../runtime/index.js'
import { findNamed } from '../runtime/nameTable.js'
import { hasBodyParameter } from './steering.js'

export type GuessedGraph = NonNullable<PlayerData['guessed']>

/** The sprite as it is, if a later export has given it a graph that follows the body, or taken an animation away. */
export function withGuessedGraph(sprite: SpriteData, { graph, ranges }: GuessedGraph): SpriteData {
  const parameters = Object.keys(sprite.graph?.parameters ?? {}).map((name) => ({ name }))
  if (hasBodyParameter(parameters)) return sprite
  if (!Object.keys(ranges).every((name) => findNamed(sprite.animations, name))) return sprite
  const animations = sprite.animations.map((animation) => {
    const added = Object.entries(ranges).find(([name]) => name === animation.name)?.[1] ?? []
    const fitting = added.filter(({ frame, lastFrame = frame }) => lastFrame < animation.durations.length)
    return { ...animation, notifies: [...animation.notifies, ...fitting] }
  })
  return { ...sprite, animations, graph }
}
