import { beforeEach, expect, it, vi } from 'vitest'
import { namesOf } from '#shared/base/collections'
import { renameAnimation } from '#shared/sprite/edits/animations'
import { lettered } from '#testing/sprites/lettered'
import { openTab, removeTab, useTabs } from '../documents/tabs'
import { useNotices } from '../notices/notices'
import { allAnimationsOf, moveAnimations } from './drafts'
import { applyToTabs } from './finish'
import { changeDraft, createReview, editDrafts } from './review'

vi.mock('../bridge/call', () => ({}))

function reviewOfTwo(areSaved: boolean) {
  const tabs = ['cat', 'dog'].map((name) =>
    openTab({ name, file: areSaved ? `/${name}.sprite.json` : null, content: lettered('ab', [], `/${name}.png`) }),
  )
  const pack = { id: 'pack', workspace: undefined, kind: 'open' as const, tabs, active: tabs[0] }
  const review = createReview(pack)
  const mergeDog = () => editDrafts(review, (all) => moveAnimations(all, allAnimationsOf([all[1]]), all[0].id))
  return { cat: tabs[0], dog: tabs[1], review, mergeDog, apply: () => applyToTabs(review, pack) }
}

beforeEach(() => {
  for (const tab of useTabs.getState().tabs) removeTab(tab)
  useNotices.setState({ notices: [] })
})

it('keeps what changed in a tab while the review was open', () => {
  const { cat, mergeDog, apply } = reviewOfTwo(true)
  mergeDog()
  cat.edit((sprite) => renameAnimation(sprite, 'run', 'dart'))
  apply()
  expect(namesOf(cat.content.animations)).toEqual(['dart', 'run 2'])
  expect(useNotices.getState().notices).toMatchObject([{ file: '/dog.sprite.json', key: 'packs.emptied' }])
})

it.each([
  ['types', (name) => ({ typesFile: `/${name}.types.json` })],
  ['palette', (name) => ({ palette: name === 'dog' ? { '#000000': '#ff0000' } : undefined })],
  ['attachment', (name) => ({ attachments: [{ socket: 'hand', file: `/${name}-toy.sprite.json` }] })],
])('does not merge away the %s of one sprite', (clash, partsOf) => {
  const { review, mergeDog } = reviewOfTwo(true)
  editDrafts(review, (all) => all.map((each) => ({ ...each, content: { ...each.content, ...partsOf(each.name) } })))
  const { drafts } = review.getState()
  mergeDog()
  expect(review.getState()).toMatchObject({ drafts, failure: { file: 'dog', key: `packs.clash_${clash}` } })
})

it('says so where the tab and the review disagree', () => {
  const { cat, review, apply } = reviewOfTwo(true)
  changeDraft(review, cat.id, { content: renameAnimation(cat.content, 'run', 'dash') })
  cat.edit((sprite) => renameAnimation(sprite, 'run', 'dart'))
  apply()
  expect(namesOf(cat.content.animations)).toEqual(['dart'])
  expect(useNotices.getState().notices).toMatchObject([{ key: 'packs.partlyApplied' }])
})

it('empties a saved sprite that was merged away, as one undo step', () => {
  const { dog, mergeDog, apply } = reviewOfTwo(true)
  mergeDog()
  apply()
  expect(dog.content).toMatchObject({ animations: [], sources: [] })
  dog.undo()
  expect(namesOf(dog.content.animations)).toEqual(['run'])
})

it('closes one that had only been imported', () => {
  const { cat, mergeDog, apply } = reviewOfTwo(false)
  mergeDog()
  apply()
  expect(useTabs.getState().tabs).toEqual([cat])
})
