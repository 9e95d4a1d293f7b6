import { expect, it } from 'vitest'
import { fitCamera, toWorld, visibleRect, zoomAt } from './camera'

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
