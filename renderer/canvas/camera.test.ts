import { expect, it } from 'vitest'
import { createStore } from 'zustand'
import { fitCamera, holdCamera, refitIfResized, toWorld, visibleRect, zoomAt } from './camera'

it('zooms at the cursor', () => {
  const camera = { x: 30, y: -12, zoom: 2 }
  const cursor = { x: 130, y: 88 }
  expect(toWorld(zoomAt(camera, cursor, 8), cursor)).toEqual({ x: 50, y: 50 })
})

it('fits small art at a whole zoom, centred', () => {
  const viewport = { width: 400, height: 200 }
  const camera = fitCamera({ x: -16, y: -32, width: 32, height: 32 }, viewport)
  expect(visibleRect(camera, viewport)).toEqual({ x: -40, y: -36, width: 80, height: 40 })
})

it.each([
  ['an edit has only held it', false],
  ['the user has moved it', true],
])('fits a resized view again, or not, when %s', (_, isMoved) => {
  const [fitted, moved] = [0, 9].map((x) => ({ x, y: 0, zoom: 2 }))
  const store = createStore(() => ({ camera: isMoved ? moved : null, size: { width: 100, height: 100 } }))
  holdCamera(store, fitted)
  refitIfResized(store)
  expect(store.getState().camera).toBe(isMoved ? moved : fitted)
  store.setState({ size: { width: 80, height: 100 } })
  refitIfResized(store)
  expect(store.getState().camera).toBe(isMoved ? moved : null)
})
