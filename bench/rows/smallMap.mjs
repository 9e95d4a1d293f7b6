import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inTurns, measureExport, measureProcess, RUNS, SCRATCH, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'

export async function measure() {
  const [map, out] = [join(workload('csv', 40), 'csv.tmx'), join(SCRATCH, 'small-map')]
  const [ours, bare] = await inTurns(
    [() => measureExport(map, out), () => measureProcess([process.execPath, '--eval', '0'])],
    3 * RUNS,
  )
  const drawn = Array.from(readFileSync(map, 'utf8').matchAll(/"csv">([^<]+)/g), ([, text]) => JSON.parse(`[${text}]`))
  const { layers } = JSON.parse(readFileSync(join(out, 'csv.json'), 'utf8'))
  assert.deepEqual(
    layers.map(({ data }) => data),
    drawn,
  )
  return [atMost(2, 'export a 40×40 TMX, beside bare Node', 'ms', ours.ms, bare.ms)]
}
