import { join } from 'node:path'
import { measureProcess, PROJECT, SCRATCH, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'
import { strokeCost } from '../strokeCost.mjs'

/** The small one still fills the view, so that both have as much to draw. */
const [SMALL, LARGE] = [128, 1024]

export async function measure() {
  const [small, large] = [await strokeCost(caves(SMALL)), await strokeCost(caves(LARGE))]
  return [
    atMost(1.25, 'a stroke on a rule layer, drawn, and its undo: 1024×1024, beside a small map', 'ms', large, small),
  ]
}

function caves(side) {
  const [file, image] = [join(SCRATCH, `caves-${side}.map.json`), join(workload('world', SMALL), 'tiles.png')]
  measureProcess([process.execPath, join(PROJECT, 'bench/bundled.mjs'), 'ruledCaves', file, image, String(side)])
  return file
}
