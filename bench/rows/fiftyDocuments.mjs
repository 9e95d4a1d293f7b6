import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { PROJECT, SCRATCH, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'
import { APP_MAIN, ELECTRON, freshFlags } from '../window.mjs'

const DOCUMENTS = 50
/** Code is compiled and caches are sized during the first few. */
const WARM_UP = 6

export function measure() {
  const files = Array.from({ length: WARM_UP + DOCUMENTS }, (_, index) => documentFor(index))
  const plan = { main: APP_MAIN, warmUp: files.slice(0, WARM_UP), measured: files.slice(WARM_UP) }
  const printed = execFileSync(ELECTRON, [join(PROJECT, 'bench/memory/driver.mjs'), ...freshFlags()], {
    encoding: 'utf8',
    env: { ...process.env, MEMORY_PLAN: JSON.stringify(plan), FRAMEFALL_STATE: join(SCRATCH, 'state') },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 600_000,
  })
  const { before, after } = JSON.parse(printed)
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
  const [kind, size, file] = index % 2 === 0 ? ['sheet', 8, 'sheet.png'] : ['world', 128, 'world.tmj']
  const folder = join(SCRATCH, `document-${index}`)
  cpSync(workload(kind, size), folder, { recursive: true })
  return join(folder, file)
}
