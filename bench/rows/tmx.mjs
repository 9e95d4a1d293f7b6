import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inTurns, measureExport, measureTiled, SCRATCH, workload } from '../measure.mjs'
import { atLeast } from '../results.mjs'

export async function measure() {
  return [
    await toTmj('TMX with 50,000 objects to TMJ, beside Tiled', 'things', 50_000),
    await toTmj('a 768×768 CSV map to TMJ, beside Tiled', 'csv', 768),
  ]
}

async function toTmj(work, kind, size) {
  const map = join(workload(kind, size), `${kind}.tmx`)
  const [out, theirs] = [join(SCRATCH, kind), join(SCRATCH, `${kind}.tmj`)]
  const [ours, peer] = await inTurns([
    () => measureExport(map, out, '--format', 'tmj'),
    () => measureTiled('tiled', '--export-map', map, theirs),
  ])
  // Ours ends with a layer of collision.
  const wanted = layersIn(theirs)
  assert.deepEqual(layersIn(join(out, `${kind}.tmj`)).slice(0, wanted.length), wanted)
  return atLeast(1, work, 'ms', ours.ms, peer.ms)
}

function layersIn(file) {
  return JSON.parse(readFileSync(file, 'utf8')).layers.map(({ name, data, objects }) => ({ name, data, objects }))
}
