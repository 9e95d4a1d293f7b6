import { execFileSync } from 'node:child_process'
import { dirname, join } from 'node:path'
import { FRAMEFALL, inTurns, measureProcess, SCRATCH, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'
import { assertSameFiles } from '../sameFiles.mjs'

export async function measure() {
  const [roster, zip] = [workload('roster', 25), join(SCRATCH, 'pack.zip')]
  execFileSync('zip', ['-qr', zip, 'roster'], { cwd: dirname(roster) })
  let [runs, out] = [0, '']

  /** Into a new folder, with nothing of the run before still on its way to the disk. */
  function unpackWith(...command) {
    execFileSync('sync')
    out = join(SCRATCH, `unpacked-${runs++}`)
    return measureProcess([...command, out])
  }

  const [peer, ours] = await inTurns([
    () => unpackWith('unzip', '-q', zip, '-d'),
    () => unpackWith(...FRAMEFALL, 'unpack', zip, '--out'),
  ])
  assertSameFiles(join(out, 'roster'), roster)
  return [atMost(2.5, 'unpack 10,000 small files, beside unzip', 'ms', ours.ms, peer.ms)]
}
