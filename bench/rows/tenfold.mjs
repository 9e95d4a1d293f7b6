import { join } from 'node:path'
import { checkRosterExport } from '../exportRoster.mjs'
import { checkWorldExport, exportWorld } from '../exportWorld.mjs'
import { inTurns, measureExport, SCRATCH, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'

export async function measure() {
  return [
    ...(await growth('40,000 frames', ['roster', 10, 100], measureExport, checkRosterExport)),
    ...(await growth('3,240×3,240 world', ['world', 1024, 3240], exportWorld, checkWorldExport)),
  ]
}

async function growth(work, [kind, size, largeSize], exportTo, check) {
  const [usualInput, largeInput] = [workload(kind, size), workload(kind, largeSize)]
  const out = join(SCRATCH, 'tenfold')
  const [usual, large] = await inTurns([() => exportTo(usualInput, out), () => exportTo(largeInput, out)], 3)
  await check(largeInput, out)
  return [
    atMost(12, `${work}, beside a tenth of it`, 'ms', large.ms, usual.ms),
    atMost(12, `${work}: memory`, 'MB', large.megabytes, usual.megabytes),
  ]
}
