import { expect, it } from 'vitest'
import { createSprite } from '#shared/sprite/create'
import { documentStore, Tab } from './Tab'

const open = () => new Tab({ name: 'hero', file: null, content: createSprite({ pivot: { x: 0, y: 0 } }) })
const markSaved = (tab, content) =>
  documentStore.markSaved(tab.source, { name: 'hero', file: '/hero.sprite.json', content })
const nudge = (sprite) => ({ ...sprite, pivot: { x: sprite.pivot.x + 1, y: 0 } })

it('is clean again when undo returns to what was saved', () => {
  const tab = open()
  tab.edit(nudge)
  markSaved(tab, tab.content)
  tab.edit(nudge)
  expect(tab.isDirty).toBe(true)
  tab.undo()
  expect(tab.isDirty).toBe(false)
  tab.undo()
  expect([tab.content.pivot.x, tab.isDirty]).toEqual([0, true])
  tab.redo()
  tab.redo()
  expect(tab.content.pivot.x).toBe(2)
})

it('stays dirty when it was edited while a save was being written', () => {
  const tab = open()
  const beingSaved = tab.content
  tab.edit(nudge)
  markSaved(tab, beingSaved)
  expect(tab.isDirty).toBe(true)
})

it('makes one undo step of a gesture, and none of a cancelled one', () => {
  const tab = open()
  const stroke = tab.begin()
  stroke.extend(nudge)
  stroke.extend(nudge)
  stroke.commit()
  const drag = tab.begin()
  drag.preview(nudge)
  drag.preview(nudge)
  expect(tab.content.pivot.x).toBe(3)
  drag.cancel()
  drag.preview(nudge)
  expect(tab.content.pivot.x).toBe(2)
  tab.undo()
  expect([tab.content.pivot.x, tab.isDirty]).toEqual([0, false])
})

it.each(['commit', 'cancel'])('keeps an edit made by key during a drag that goes on to %s', (end) => {
  const tab = open()
  const drag = tab.begin()
  drag.preview(nudge)
  tab.edit((sprite) => ({ ...sprite, pivot: { ...sprite.pivot, y: 7 } }))
  drag.preview(nudge)
  drag[end]()
  expect(tab.content.pivot).toEqual({ x: 1, y: 7 })
  expect(tab.store.getState().past.map((step) => step.get(null).before.pivot.x)).toEqual([0, 1])
})

it('merges a run of edits with one key', () => {
  const tab = open()
  tab.edit(nudge)
  tab.edit(nudge, 'arrow')
  tab.edit(nudge, 'arrow')
  tab.undo()
  expect(tab.content.pivot.x).toBe(1)
})
