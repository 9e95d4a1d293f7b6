import type { Game } from './game'

export const ENGINES = ['phaser', 'pixi'] as const

/** Starts a game in which `engine` is `games/ENGINE.mjs`. */
export function startIn(game: Game, engine: (typeof ENGINES)[number], body: string) {
  return game.start(`import * as engine from '/project/e2e/engines/games/${engine}.mjs'\n${body}`)
}
