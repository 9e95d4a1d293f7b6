import assert from 'node:assert/strict'
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { emptied, FRAMEFALL, inTurns, measureProcess, SCRATCH, workload } from '../measure.mjs'
import { atMost, within } from '../results.mjs'

const game = join(SCRATCH, 'team')
const run = (...args) => measureProcess([...FRAMEFALL, ...args], { FRAMEFALL_STATE: join(SCRATCH, 'state') })

export async function measure() {
  cpSync(workload('roster', 30), join(game, 'art'), { recursive: true })
  writeFileSync(join(game, 'framefall.json'), '{}')
  run('import', join(game, 'art'), '--out', join(game, 'sprites'))
  const places = ['pictures', 'art'].map((name) => join(game, name))
  // There and back, in turn.
  const [move] = await inTurns([() => run('move', ...places.reverse())])
  const [merge, copy] = await inTurns([
    mergingWorld(),
    () => run('import', join(SCRATCH, 'merge/world.map.json'), '--out', emptied(join(SCRATCH, 'copy'))),
  ])
  return [
    within(2000, 'move the art of 30 sprites, with 12,000 frames', 'ms', move.ms),
    atMost(3, 'merge three versions of world, beside reading and writing one', 'ms', merge.ms, copy.ms),
  ]
}

/** Each branch paints another cell of one row. */
function mergingWorld() {
  const folder = emptied(join(SCRATCH, 'merge'))
  run('import', join(workload('world', 1024), 'world.tmj'), '--out', folder)
  const [base, ours, theirs, result] = ['world.map.json', 'ours', 'theirs', 'result'].map((name) => join(folder, name))
  function erased(...columns) {
    const map = JSON.parse(readFileSync(base, 'utf8'))
    const [block] = map.layers[0].cells
    block.rows[0] = block.rows[0]
      .split(' ')
      .map((cell, at) => (columns.includes(at) ? '.' : cell))
      .join(' ')
    return map
  }
  writeFileSync(ours, JSON.stringify(erased(1)))
  writeFileSync(theirs, JSON.stringify(erased(5)))
  return () => {
    copyFileSync(ours, result)
    const measured = run('merge', base, result, theirs)
    assert.equal(
      JSON.parse(readFileSync(result, 'utf8')).layers[0].cells[0].rows[0],
      erased(1, 5).layers[0].cells[0].rows[0],
    )
    return measured
  }
}
