import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { inTurns, SCRATCH } from '../measure.mjs'
import { atMost } from '../results.mjs'
import { driven, freshFlags } from '../window.mjs'
import { largeWorkspace } from '../windowWorkloads.mjs'

export async function measure() {
  const workspace = join(SCRATCH, 'large-workspace')
  const sprites = largeWorkspace(workspace, 4)
  const [one, forty] = await inTurns([starter(workspace, sprites.slice(-1)), starter(workspace, sprites)])
  const result = atMost(1.5, 'start with 40 tabs among 36,000 files, beside one', 'ms', forty.ms, one.ms)
  return [{ ...result, note: `all are read by ${Math.round(forty.allMs)} ms` }]
}

/** Gives a function that starts the app as it was left with these tabs. The first start has filled its caches. */
export function starter(workspace, files) {
  const flags = freshFlags()
  const tabs = files.map((file, index) => ({ id: `tab${index}`, name: basename(file, '.sprite.json'), file }))
  const session = { workspace, tabs, active: tabs.at(-1).id }
  writeFileSync(join(flags[0].replace('--user-data-dir=', ''), 'session.json'), JSON.stringify(session))
  function start() {
    const { opened, ...times } = driven('manyTabs', { tabs: tabs.length }, flags)
    assert.deepEqual(opened, files)
    return times
  }
  start()
  return start
}
