import { cpus, loadavg } from 'node:os'
import { gridFromCells, readCells } from '#shared/map/cellGrid'
import { playableMap } from '#shared/playtest/playable'
import { findReach } from '#shared/playtest/reach/findReach'
import { levelOf, randomLevel } from '#testing/maps/levels'

const RUNS = 5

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
  ...(process.argv.includes('--huge')
    ? [
        ['4096×4096', huge],
        ['4096×4096, top-down', () => huge({ topDown: true })],
      ]
    : []),
]

// The editor's worker has searched before, so its code is compiled.
findReach(playableMap(level(0, true)))

const rows = CASES.map(([name, make]) => {
  const map = make()
  const runs = Array.from({ length: map.bounds.width > 256 ? 1 : RUNS }, () => {
    const startMs = performance.now()
    return { ...findReach(playableMap(map)), ms: Math.round(performance.now() - startMs) }
  }).sort((a, b) => a.ms - b.ms)
  const { ms: medianMs, surfaces, states, cutShort } = runs[runs.length >> 1]
  const reached = surfaces.filter(({ verdict }) => verdict !== 'noRoute').length
  const peakMB = Math.round(process.resourceUsage().maxRSS / 1024)
  return [name, { fastestMs: runs[0].ms, medianMs, surfaces: surfaces.length, reached, states, cutShort, peakMB }]
})
console.table(Object.fromEntries(rows))
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`)
