import assert from 'node:assert/strict'
import { join } from 'node:path'
import { pixelsIn, readSprite } from '../exportRoster.mjs'
import { inTurns, measureExport, SCRATCH, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'

export async function measure() {
  const [few, many, out] = [workload('icons', 1000), workload('icons', 10_000), join(SCRATCH, 'icons')]
  const [usual, large] = await inTurns([() => measureExport(few, out), () => measureExport(many, out)], 1)
  const { animations, pixelsOf } = readSprite(out, 'icons')
  assert.equal(animations.length, 10_000)
  for (const { name, directions } of animations)
    assert.ok(pixelsOf(directions[0].frames[0].image).equals(pixelsIn(join(many, `${name}.png`))), `${name} differs`)
  return [atMost(10, 'an atlas of 10,000 named icons, beside one of 1,000', 'ms', large.ms, usual.ms)]
}
