import { cpSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { SCRATCH, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'
import { driven } from '../window.mjs'
import { savedWorld } from '../windowWorkloads.mjs'

const DOCUMENTS = 50
/** Code is compiled and caches are sized during the first few. */
const WARM_UP = 6

export function measure() {
  const files = Array.from({ length: WARM_UP + DOCUMENTS }, (_, index) => documentFor(index))
  const { before, after } = driven('fiftyDocuments', {
    warmUp: files.slice(0, WARM_UP),
    measured: files.slice(WARM_UP),
  })
  const line = (times, what, unit, key) =>
    atMost(times, `after fifty documents, beside before: ${what}`, unit, after[key], before[key])
  return [
    line(1.2, 'the heap of the page', 'MB', 'heap'),
    line(1.05, 'DOM', 'nodes', 'nodes'),
    line(1.05, 'events', 'listeners', 'listeners'),
    line(1.2, 'all processes', 'MB', 'processes'),
  ]
}

/** Sheets and maps in turn. Each is a copy of its own, so that no cache can hide what it costs. */
function documentFor(index) {
  const file = index % 2 === 0 ? join(workload('sheet', 8), 'sheet.png') : savedWorld(128)
  const folder = join(SCRATCH, `document-${index}`)
  cpSync(dirname(file), folder, { recursive: true })
  return join(folder, basename(file))
}
