import { tileKey } from '#shared/map/cell'
import { ruledMap } from './ruled'

const own = { x: 0, y: 0 }
const ROWS = ['............', '.1111....22.', '.1111111111.', '111....11111', '111111111111']
const GROUND = [{ pattern: [own, { x: -1, y: 0, not: true }], flipX: true }, { pattern: [own] }]
const top = [own, { x: 0, y: -1, not: true }]

/** Rule layers that one tile in a cell cannot hold, by name. `file` is an image of 64×64. */
export const OVERGROWN = {
  stacked: (file) =>
    ruledMap(ROWS, [{ pattern: top, goesOn: true, opacity: 0.5, offset: { x: 0, y: -4 } }, ...GROUND], { file }),
  scattered(file) {
    const tree = [tileKey(0, 2), tileKey(1, 2), tileKey(0, 3), tileKey(1, 3)]
    const rules = [
      {
        pattern: top,
        goesOn: true,
        flipX: true,
        flipY: true,
        chance: 0.6,
        jitter: { min: { x: -5, y: -5 }, max: { x: 5, y: 5 } },
      },
      { pattern: top, goesOn: true, modulo: { x: 3, y: 1 }, choices: [tree], pivot: { x: 0.5, y: 1 } },
    ]
    return ruledMap(ROWS, [...rules, ...GROUND], { file })
  },
  dual: (file) => ruledMap(ROWS, GROUND, { file, ruleSet: { dualGrid: true } }),
  coarse: (file) =>
    ruledMap(ROWS.map((row) => row.slice(0, 6).padEnd(12, '.')).fill('.'.repeat(12), 3), GROUND, {
      file,
      layer: { cellSize: 16 },
    }),
}
