import { expect, it } from 'vitest'
import { fitOnScreen } from './fitOnScreen'

const rect = (x, y, width, height) => ({ x, y, width, height })
const [LAPTOP, LEFT] = [rect(0, 24, 1440, 876), rect(-2560, 0, 2560, 1440)]

it.each([
  ['stays where it fits', rect(-2000, 100, 1800, 1200), [LAPTOP, LEFT], rect(-2000, 100, 1800, 1200)],
  ['goes to the screen that shows most of it', rect(-900, 0, 1000, 600), [LAPTOP, LEFT], rect(-1000, 0, 1000, 600)],
  ['shrinks onto the first screen when its own is gone', rect(-2000, 100, 1800, 1200), [LAPTOP], LAPTOP],
])('a window %s', (_, window, screens, expected) => {
  expect(fitOnScreen(window, screens)).toEqual(expected)
})
