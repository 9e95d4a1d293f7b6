import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { checkWorldExport, exportWorld } from '../exportWorld.mjs'
import { emptied, inTurns, measureTiled, SCRATCH, workload } from '../measure.mjs'
import { atLeast, atMost } from '../results.mjs'

export async function measure() {
  const world = workload('world', 1024)
  const [out, peerOut] = [join(SCRATCH, 'world-ours'), join(SCRATCH, 'world-peer')]
  const [ours, tiled] = await inTurns([() => exportWorld(world, out), () => exportWithTiled(world, peerOut)])
  for (const folder of [out, peerOut]) checkWorldExport(world, folder)
  return [
    atLeast(4, 'world TMJ to TMJ, beside Tiled', 'ms', ours.ms, tiled.ms),
    atMost(1, 'world TMJ to TMJ: memory', 'MB', ours.megabytes, tiled.megabytes),
  ]
}

function exportWithTiled(world, out) {
  mkdirSync(emptied(out))
  return measureTiled('tiled', '--export-map', join(world, 'world.tmj'), join(out, 'world.tmj'))
}
