import { atMost } from '../results.mjs'
import { strokeCost } from '../strokeCost.mjs'
import { savedWorld } from '../windowWorkloads.mjs'

/** The small one still fills the view, so that both have as much to draw. */
const [SMALL, LARGEST] = [128, 3240]

export async function measure() {
  const [small, largest] = [await costOn(SMALL), await costOn(LARGEST)]
  return [
    atMost(1.25, 'a stroke, its undo and their recovery copies: largest map, beside a small one', 'ms', largest, small),
  ]
}

const costOn = (side) => strokeCost(savedWorld(side))
