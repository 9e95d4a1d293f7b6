import fc from 'fast-check'
import { expect, test } from 'vitest'
import { intersection } from '../../base/geometry'
import { packPages } from './packPages'

const size = (min: number, max: number) =>
  fc.record({ width: fc.integer({ min, max }), height: fc.integer({ min, max }) })

test('every rectangle is placed once, inside its page and clear of the others', () => {
  fc.assert(
    fc.property(fc.array(fc.oneof(size(1, 4), size(1, 45)), { maxLength: 80, size: 'max' }), (items) => {
      const pages = packPages(items, 40)
      const placed = pages.flatMap((page) => page.placed.map(({ item }) => items.indexOf(item)))
      expect(placed.sort((a, b) => a - b)).toEqual([...items.keys()])
      for (const page of pages) {
        const rects = page.placed.map(({ item, x, y }) => ({ ...item, x, y }))
        expect(rects.filter((a, index) => rects.slice(0, index).some((b) => intersection(a, b)))).toEqual([])
        expect(Math.max(...rects.map(({ x, width }) => x + width))).toBe(page.width)
        expect(Math.max(...rects.map(({ y, height }) => y + height))).toBe(page.height)
        expect(rects.length === 1 || Math.max(page.width, page.height) <= 40).toBe(true)
      }
    }),
  )
})

test('frames of mixed sizes fill nine tenths of their page', () => {
  const items = fc.sample(fc.noBias(size(20, 70)), 400)
  const [page, ...others] = packPages(items, 2048)
  expect(others).toEqual([])
  const area = items.reduce((sum, { width, height }) => sum + width * height, 0)
  expect(area / (page.width * page.height)).toBeGreaterThan(0.9)
})
