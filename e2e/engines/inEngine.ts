import { test, type Game, type Version } from './game'

export const ENGINES = ['phaser', 'pixi'] as const

export const NEWEST: Version[] = [
  { engine: 'phaser', name: 'phaser' },
  { engine: 'pixi', name: 'pixi.js' },
]

/** The two ends of each range in `peerDependencies`. */
export const BOTH_ENDS: Version[] = [
  ...NEWEST,
  { engine: 'phaser', name: 'phaser-3.60' },
  { engine: 'pixi', name: 'pixi.js-8.0' },
]

export const EVERY_RENDERER: Version[] = [
  ...BOTH_ENDS,
  { engine: 'phaser', name: 'phaser-3.90' },
  { engine: 'phaser', name: 'phaser', isCanvas: true },
]

/** Declares the same tests for each version. */
export function inEach(versions: Version[], declare: (engine: Version['engine'], version: Version) => void) {
  for (const version of versions) {
    test.describe(version.isCanvas ? `${version.name} on a canvas` : version.name, () => {
      test.use({ version })
      declare(version.engine, version)
    })
  }
}

/** Starts a game in which `engine` is `games/ENGINE.mjs`. */
export function startIn(game: Game, engine: (typeof ENGINES)[number], body: string) {
  return game.start(`import * as engine from '/project/e2e/engines/games/${engine}.mjs'\n${body}`)
}
