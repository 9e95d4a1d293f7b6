import { expect, it, vi } from 'vitest'
import { groupBy } from '#shared/base/collections'
import { createSprite } from '#shared/sprite/create'
import { EMPTY_WORLD } from '#shared/world/edits'
import { mapOf, rock } from '#testing/maps/lettered'
import { isEnabled, isInFocus } from '../actions/action'
import { Tab } from '../documents/Tab'
import { useTabs } from '../documents/tabs'
import { focusPanel, PANELS } from '../ui/focus'
import { currentActions } from './registry'

// These two need a window as soon as they are loaded.
vi.mock('../ui/theme', () => ({}))
vi.mock('../map/canvas/renderTiles/RenderTiles', () => ({}))
vi.stubGlobal('requestAnimationFrame', () => 0)

it.each([createSprite(), mapOf(['a']), rock(), EMPTY_WORLD])(
  'gives no key to two actions in a $kind just opened',
  (content) => {
    useTabs.setState({ active: new Tab({ name: 'new', file: null, content }) })
    const bindings = PANELS.flatMap((panel) => {
      focusPanel(panel)
      const actions = currentActions().filter((action) => isInFocus(action) && isEnabled(action))
      return actions.flatMap(({ label, keys = [] }) => keys.map((key) => ({ key: `${key} in ${panel}`, label })))
    })
    expect(bindings.length).toBeGreaterThan(10)
    expect([...groupBy(bindings, ({ key }) => key).values()].filter((sharing) => sharing.length > 1)).toEqual([])
  },
)
