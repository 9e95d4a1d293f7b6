import { cpus, loadavg } from 'node:os'
import { collisionCode } from '#shared/map/cell'
import { gridFromCells, readCells } from '#shared/map/cellGrid'
import { playableMap } from '#shared/playtest/playable'
import { findReach, Prover } from '#shared/playtest/reach/findReach'
import { levelOf, randomLevel } from '#testing/maps/levels'
import { randomWorld } from '#testing/maps/randomWorlds'

const RUNS = 5
/** In place of the worlds, whose memory would hide its own. */
const HUGE = process.argv.includes('--huge')

const level = (seed, allKinds, body) => levelOf(randomLevel(seed, 256, 64, allKinds), { body })

/** One level, repeated to fill 4096×4096 cells. */
function huge(body) {
  const map = level(1, true, body)
  const cells = readCells(map.collision, map.bounds)
  const bounds = { x: 0, y: 0, width: 4096, height: 4096 }
  const all = new Uint32Array(4096 ** 2).map((_, index) => cells[((index >> 12) % 64) * 256 + (index % 256)])
  return { ...map, bounds, collision: gridFromCells(bounds, all) }
}

const CASES = [
  ...[1, 2, 3].map((seed) => [`256×64, blocks, seed ${seed}`, () => level(seed, false)]),
  ...[1, 2, 3].map((seed) => [`256×64, all kinds, seed ${seed}`, () => level(seed, true)]),
  ['256×64, acceleration', () => level(1, true, { acceleration: 600, coyoteMs: 100 })],
  ['256×64, top-down', () => level(1, true, { topDown: true })],
  ...(HUGE
    ? [
        ['4096×4096', huge],
        ['4096×4096, top-down', () => huge({ topDown: true })],
      ]
    : []),
]

const WORLD = { across: 6, down: 5, width: 64, height: 36, movers: 6, springs: 4, checkpoints: 4, doors: 2 }
const ITEMS = ['boots', 'cape', 'red', 'green', 'blue', 'gold']
const TARGETS = { coldMs: 10_000, afterEditMs: 1000 }

function timed(prover, playable) {
  const startMs = performance.now()
  const steps = prover.prove(playable)
  for (let step = steps.next(); ; step = steps.next())
    if (step.done) return { ...step.value, ms: Math.round(performance.now() - startMs) }
}

/** Proves a world, and again after a block has been put into each of five rooms in turn. */
function worldRow(seed, cellsPerPiece) {
  const prover = new Prover()
  let playable = randomWorld(seed, { ...WORLD, items: ITEMS, cellsPerPiece })
  const { ms: coldMs, surfaces, states, cutShort } = timed(prover, playable)
  const edits = [3, 8, 14, 21, 27].map((index) => {
    const { map } = playable[index]
    const cells = readCells(map.collision, map.bounds).with(20 * WORLD.width + 30, collisionCode('blocked'))
    playable = playable.with(index, {
      ...playable[index],
      map: { ...map, collision: gridFromCells(map.bounds, cells) },
    })
    return timed(prover, playable).ms
  })
  const reached = surfaces.filter(({ verdict }) => verdict !== 'noRoute').length
  return { coldMs, afterEditMs: edits.sort((a, b) => a - b)[2], surfaces: surfaces.length, reached, states, cutShort }
}

// The first is proved before any code is compiled, as on the command line.
const worlds = Object.entries(HUGE ? {} : { open: 60, crowded: 20 }).flatMap(([name, cellsPerPiece]) =>
  [11, 12, 13].map((seed) => [`30 ${name} rooms, seed ${seed}`, worldRow(seed, cellsPerPiece)]),
)
console.table(Object.fromEntries(worlds))
if (worlds.some(([, row]) => row.cutShort || Object.entries(TARGETS).some(([key, most]) => row[key] >= most)))
  process.exitCode = 1

const rows = CASES.map(([name, make]) => {
  const map = make()
  const runs = Array.from({ length: map.bounds.width > 256 ? 1 : RUNS }, () => {
    const startMs = performance.now()
    return { ...findReach(playableMap(map)), ms: Math.round(performance.now() - startMs) }
  }).sort((a, b) => a.ms - b.ms)
  const { ms: medianMs, surfaces, states, cutShort } = runs[runs.length >> 1]
  const reached = surfaces.filter(({ verdict }) => verdict !== 'noRoute').length
  const peakMB = Math.round(process.resourceUsage().maxRSS / 1024)
  return [
    name,
    { fastestMs: runs[0].ms, medianMs, surfaces: surfaces.length, reached, states, cutShort, ...(HUGE && { peakMB }) },
  ]
})
console.table(Object.fromEntries(rows))
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`)
