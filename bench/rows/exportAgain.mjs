import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { FRAMEFALL, inTurns, measureExport, measureProcess, RUNS, SCRATCH, workload } from '../measure.mjs'
import { atLeast } from '../results.mjs'
import { assertSameFiles } from '../sameFiles.mjs'

export async function measure() {
  const game = importedGame()
  const [out, fresh] = [join(SCRATCH, 'game-again'), join(SCRATCH, 'game-fresh')]
  const actors = readdirSync(join(game, 'art')).map((name) => join(game, 'art', name))
  let edits = 0

  function exportAfter(edit) {
    edit(++edits)
    return measureProcess([...FRAMEFALL, 'export', game, '--out', out])
  }
  const repaint = (actor) => copyFileSync(join(actors[0], 'idle_0.png'), join(actors[actor], 'move_3.png'))
  function rename(level) {
    const file = join(game, `maps/level${level}.map.json`)
    writeFileSync(file, readFileSync(file, 'utf8').replace('"thing7"', '"renamed"'))
  }

  measureExport(game, out)
  const [frame, map, first] = await inTurns(
    [() => exportAfter(repaint), () => exportAfter(rename), () => measureExport(game, fresh)],
    Math.min(RUNS, 3),
  )
  assert.equal(readdirSync(out).filter((name) => name.endsWith('.json')).length, 501)
  assertSameFiles(out, fresh)
  return [
    atLeast(10, '300 sprites and 200 maps after a repainted frame, beside the first export', 'ms', frame.ms, first.ms),
    atLeast(10, 'the same after an edited map', 'ms', map.ms, first.ms),
  ]
}

function importedGame() {
  const cwd = workload('game', 300)
  const [node, ...command] = FRAMEFALL
  const framefall = (...args) => execFileSync(node, [...command, ...args], { cwd, stdio: 'ignore' })
  writeFileSync(join(cwd, 'framefall.json'), '{}')
  framefall('import', 'art', '--out', 'sprites')
  framefall('import', 'tiled/game.tiled-project', '--out', 'maps')
  return cwd
}
