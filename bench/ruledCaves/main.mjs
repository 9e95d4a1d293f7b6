// node bench/bundled.mjs ruledCaves FILE IMAGE SIDE: a map of caves, drawn by 47 rules for walls and one for scatter.
import { writeFileSync } from 'node:fs'
import { tileKey } from '#shared/map/cell'
import { gridFromCells } from '#shared/map/cellGrid'
import { createMap, createRuleLayer, createTileset } from '#shared/map/create'
import { serializeDocument } from '#shared/project/documents'

const [file, image, size] = process.argv.slice(3)
const side = Number(size)

/** Clockwise from above. A corner counts only between two sides that are both rock. */
const AROUND = [0, 1, 2, 3, 4, 5, 6, 7].map((step) => ({
  x: Math.round(Math.sin((step * Math.PI) / 4)) + 0,
  y: 0 - Math.round(Math.cos((step * Math.PI) / 4)),
}))
const has = (mask, step) => Boolean((mask >> (step & 7)) & 1)
const counts = (mask, step) => step % 2 === 0 || (has(mask, step - 1) && has(mask, step + 1))
const masks = Array.from({ length: 256 }, (_, mask) => mask).filter((mask) =>
  AROUND.every((_, step) => counts(mask, step) || !has(mask, step)),
)

const rock = { x: 0, y: 0, value: 1 }
const walls = masks.map((mask, index) => ({
  id: `wall ${mask}`,
  seed: index,
  pattern: [
    rock,
    ...AROUND.flatMap((at, step) => (counts(mask, step) ? { ...at, value: 1, not: !has(mask, step) } : [])),
  ],
  choices: [[tileKey(index % 16, index >> 4)]],
}))
const jitter = { min: { x: -4, y: -4 }, max: { x: 4, y: 4 } }
const scatter = {
  id: 'scatter',
  seed: 99,
  pattern: [rock],
  chance: 0.1,
  goesOn: true,
  jitter,
  choices: [[tileKey(0, 8)]],
}
const ruleSet = {
  id: 'caves',
  name: 'caves',
  values: [{ id: 'rock', number: 1, name: 'rock', color: '#808080', collision: 'blocked' }],
  groups: [{ id: 'walls', name: 'walls', rules: [scatter, ...walls] }],
}

// Measured from the middle, where the window opens, so that maps of any size show the same caves.
const bounds = { x: -side / 2, y: -side / 2, width: side, height: side }
const cells = Uint32Array.from({ length: side * side }, (_, at) => {
  const [x, y] = [bounds.x + (at % side), bounds.y + Math.floor(at / side)]
  return Number(Math.sin(x / 3) + Math.sin(y / 2 + x / 7) > 0)
})
const tileset = createTileset({ file: image, width: 256, height: 256 }, { tileWidth: 16, tileHeight: 16 })
const map = createMap({ ...tileset, ruleSets: [ruleSet] }, { bounds })
const values = gridFromCells(bounds, cells)
const layer = createRuleLayer({ name: 'caves', tileset: map.tilesets[0].id, ruleSet: ruleSet.id, values })
writeFileSync(file, serializeDocument({ ...map, layers: [layer] }, file))
