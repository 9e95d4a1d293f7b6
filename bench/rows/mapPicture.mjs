import assert from 'node:assert/strict'
import { join } from 'node:path'
import { pixelsIn } from '../exportRoster.mjs'
import { inTurns, measureExport, measureTiled, SCRATCH, workload } from '../measure.mjs'
import { atLeast } from '../results.mjs'

export async function measure() {
  const map = join(workload('world', 256), 'world.tmj')
  const [out, theirs] = [join(SCRATCH, 'picture'), join(SCRATCH, 'picture.png')]
  const [ours, peer] = await inTurns([
    () => measureExport(map, out, '--format', 'png'),
    () => measureTiled('tmxrasterizer', map, theirs),
  ])
  assert.ok(pixelsIn(join(out, 'world.png')).equals(pixelsIn(theirs)), 'The pictures differ')
  return [atLeast(1.5, 'a 256×256 map of 4 layers to PNG, beside tmxrasterizer', 'ms', ours.ms, peer.ms)]
}
