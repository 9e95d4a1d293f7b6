import { expect, it, vi } from 'vitest'
import { warning } from '#shared/base/problems'
import { lettered } from '#testing/sprites/lettered'
import { importNotices } from './importNotices'
import { usePacks } from './packs'
import { openTab } from './tabs'

vi.mock('../bridge/call', () => ({}))

it('leads from a guess to the review of the sprites that came with it', () => {
  const [, hero] = ['bat', 'hero'].map((name) => openTab({ name, file: null, content: lettered('a') }))
  const problems = [warning('/hero/run.png', 'import.folderCutGuessed'), warning('/hero/a.png', 'import.folderLeftOut')]
  const [guess, leftOut] = importNotices(problems, [hero])
  expect(leftOut.offers).toBeUndefined()
  guess.offers[0].accept()
  expect(usePacks.getState().packs.map(({ tabs }) => tabs.map(({ id }) => id))).toEqual([[hero.id]])
})

it('lists the originals beside a folder’s strips in one row', () => {
  const originals = ['run.aseprite', 'idle.gif'].map((name) => warning(`/hero/${name}`, 'import.folderAnimated'))
  expect(importNotices(originals, [])).toMatchObject([{ values: { names: 'run.aseprite, idle.gif' } }])
  expect(importNotices(originals.slice(1), [])).toMatchObject([{ file: '/hero/idle.gif' }])
})
