import { expect, it } from 'vitest'
import { EMPTY_GRID } from '#shared/map/chunks'
import { withPaths } from '#shared/project/documents'
import { groundOf, mapOf } from '#testing/maps/lettered'
import { refreshWithoutBulk } from './refresh'

it('sends no cells to be refreshed, and keeps the very same ones', async () => {
  const map = mapOf(['abc'])
  const relink = (content) => withPaths(content, () => '/art/moved.png')
  const { content } = await refreshWithoutBulk({ name: 'cave', file: null, content: map }, async (sent) => {
    expect(groundOf(sent.content).cells).toEqual(EMPTY_GRID)
    return { content: structuredClone(relink(sent.content)), problems: [] }
  })
  expect(content).toEqual(relink(map))
  expect(groundOf(content)).toBe(groundOf(map))
})
