import { expect, it, vi } from 'vitest'
import { setFrameRate } from '#shared/sprite/edits/regroup'
import { lettered, played } from '#testing/sprites/lettered'
import { draftOf } from './drafts'
import { applySetting, createReview, selectDrafts, undoEdit, withSettingsForAll } from './review'

vi.mock('../bridge/call', () => ({}))

it('gives a sprite that is added the rate that was set for all, and not one that was set for some or undone', () => {
  const review = createReview({
    kind: 'found',
    sprites: ['cat', 'dog'].map((name) => ({ name, content: lettered('a') })),
  })
  const setRate = (fps: number) => applySetting(review, (sprite, id) => setFrameRate(sprite, id, fps))
  const addedMs = () => played(withSettingsForAll(review, [draftOf('elf', lettered('a'))])[0].content).durations
  expect(addedMs()).toEqual([100])
  setRate(20)
  setRate(25)
  expect(addedMs()).toEqual([40])
  undoEdit(review)
  selectDrafts(review, [review.getState().drafts[0].id])
  setRate(5)
  expect(addedMs()).toEqual([50])
})
