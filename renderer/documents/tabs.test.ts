import { afterEach, expect, it } from 'vitest'
import { lettered } from '#testing/sprites/lettered'
import { openTab, restoreTabs, tabFor, useTabs } from './tabs'

const documentOf = (name) => ({ name, file: `/game/${name}.sprite.json`, content: lettered('a') })

afterEach(() => useTabs.setState(useTabs.getInitialState()))

it('restores tabs around the one that the user has opened meanwhile', () => {
  const opened = openTab(documentOf('hero'))
  const [bat, hero, slime] = ['bat', 'hero', 'slime'].map((name) => tabFor(documentOf(name)))
  restoreTabs([bat, hero, slime], slime)
  const { tabs, active } = useTabs.getState()
  expect([tabs.map(({ id }) => id), active.id]).toEqual([[bat.id, opened.id, slime.id], opened.id])
})
