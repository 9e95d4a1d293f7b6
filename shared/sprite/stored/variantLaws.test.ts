import { expect, test } from 'vitest'
import { Dice } from '#testing/edits/dice'
import { editsOf } from '#testing/edits/documentEdits'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { namesOf } from '../../base/collections'
import { isSame } from '../../document/merge'
import { parseDocument, serializeDocument } from '../../project/documents'
import { AnimationGraph } from '../../runtime/index'
import { animatorOf, compileSprite } from '../compile'
import { createVariant, designOf } from '../variant'
import { withDesign } from './merge'
import { overridesOf, resetAnimation, resetOthers } from './overrides'

const RUNS = Number(process.env.FRAMEFALL_EDIT_RUNS ?? 4) * 10
/** Only the original cuts its art. */
const SLICING = /slice$|^(move|merge|remove)Slices|setColorKey/i

test('whatever is done to a variant and its original, it follows, plays, and can give up its changes', async () => {
  const { content: opened, file } = await openDocument(`${FIXTURES}/v2/variant/knight.sprite.json`)
  const stored = (sprite) => parseDocument('sprite', serializeDocument(sprite, file), file)
  for (let seed = 1; seed <= RUNS; seed++) {
    const [dice, made] = [new Dice(seed * 7919), []]
    function edited(sprite) {
      for (let step = dice.int(1, 5); step > 0; step--) {
        const offered = Object.entries(editsOf(dice, sprite, opened))
        const [label, edit] = dice.pick(offered.filter(([name]) => !sprite.variantOf || !SLICING.test(name)))
        made.push(label)
        sprite = edit()
      }
      made.push('|')
      return stored(sprite)
    }
    const untouched = createVariant(opened, '/knight.sprite.json')
    const [variant, original] = [edited(untouched), edited(opened)]
    const follow = (sprite) => stored(withDesign(sprite, designOf(original), original))
    const story = made.join(' ')
    expect(compileSprite(follow(untouched)), `seed ${seed}: ${story}`).toEqual(compileSprite(original))

    const followed = follow(variant)
    expect(isSame(follow(followed), followed), `seed ${seed}: ${story}`).toBe(true)
    const { animations, graph } = compileSprite(followed)
    if (graph) new AnimationGraph(animatorOf(animations, graph)).update(1000)

    const withoutOwn = (sprite) =>
      resetOthers(overridesOf(sprite).animations.reduce((each, { id }) => resetAnimation(each, id), sprite))
    // One change may hold another in place, as a transition does an animation, and that a name.
    const reset = stored(withoutOwn(withoutOwn(withoutOwn(followed))))
    const { animations: own, hasOthers } = overridesOf(reset)
    expect([namesOf(own), hasOthers], `seed ${seed}: ${story}`).toEqual([[], false])
  }
})
