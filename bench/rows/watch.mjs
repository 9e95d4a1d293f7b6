import { spawn } from 'node:child_process'
import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { checkRosterExport } from '../exportRoster.mjs'
import { FRAMEFALL, inTurns, measureExport, SCRATCH, workload } from '../measure.mjs'
import { atLeast } from '../results.mjs'

export async function measure() {
  const untouched = workload('roster', 10)
  const [roster, out] = [join(SCRATCH, 'watch', 'roster'), join(SCRATCH, 'watch-out')]
  cpSync(untouched, roster, { recursive: true })
  const [node, ...command] = FRAMEFALL
  const watcher = spawn(node, [...command, 'export', roster, '--out', out, '--watch', '--json'])
  const exports = createInterface({ input: watcher.stdout })[Symbol.asyncIterator]()
  let repaints = 0

  /** From the artist's save to the line that says it is exported. */
  async function repaint() {
    const [hero, otherHero] = [repaints % 10, ++repaints % 10]
    const picture = readFileSync(join(untouched, `hero${otherHero}/die/3/4.png`))
    const startMs = performance.now()
    writeFileSync(join(roster, `hero${hero}/move/2/5.png`), picture)
    await exports.next()
    const ms = performance.now() - startMs
    await sleep(500)
    return { ms }
  }

  try {
    await exports.next()
    const [full, again] = await inTurns([() => measureExport(untouched, join(SCRATCH, 'watch-full')), repaint])
    await checkRosterExport(roster, out)
    return [atLeast(5, 'one frame changed under --watch, beside a full export', 'ms', again.ms, full.ms)]
  } finally {
    watcher.kill()
  }
}
