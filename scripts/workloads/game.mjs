import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CANVAS, drawFigure, encodePng, makePalette, seededRandom, wordFor, writeTiles } from './art.mjs'
import { makeTmx } from './tiled.mjs'

const STATES = ['idle', 'move', 'attack']
const FRAMES = 8

/** @type {(dir: string, sprites?: number) => void} What a game's documents are imported from. */
export function writeGame(dir, sprites = 300) {
  const random = seededRandom(10)
  for (let sprite = 0; sprite < sprites; sprite++) {
    const [folder, palette] = [join(dir, 'art', wordFor(sprite)), makePalette(random)]
    mkdirSync(folder, { recursive: true })
    for (const state of STATES) {
      for (let frame = 0; frame < FRAMES; frame++)
        writeFileSync(join(folder, `${state}_${frame}.png`), encodePng(CANVAS, drawFigure(random, palette)))
    }
  }
  writeTiles(join(dir, 'tiled'), random)
  writeFileSync(join(dir, 'tiled/game.tiled-project'), JSON.stringify({ folders: ['.'], propertyTypes: [] }))
  for (let map = 0; map < (sprites * 2) / 3; map++)
    writeFileSync(join(dir, 'tiled', `level${map}.tmx`), makeTmx(random, { side: 64, layers: 3, objects: 30 }))
}
