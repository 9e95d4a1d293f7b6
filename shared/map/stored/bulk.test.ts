import { expect, test } from 'vitest'
import { Dice } from '#testing/edits/dice'
import { editsOf, EVERY_KIND } from '#testing/edits/documentEdits'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { SHARED_CHUNKS } from './bulk'

const { without, restore } = SHARED_CHUNKS

test.each(EVERY_KIND.filter((name) => name.endsWith('.map.json')))(
  'any two revisions of %s are whole again with the chunks of the first',
  async (name) => {
    const { content: saved } = await openDocument(`${FIXTURES}/${name}`)
    for (let seed = 1; seed <= 30; seed++) {
      const dice = new Dice(seed * 7919)
      let edited = saved
      for (let step = dice.int(1, 6); step > 0; step--)
        edited = dice.pick(Object.values(editsOf(dice, edited, saved)))()
      const [before, after] = [without(saved, edited), without(edited, saved)]
      expect([restore(before, after, saved), restore(after, before, saved)], `seed ${seed}`).toEqual([saved, edited])
    }
  },
)
