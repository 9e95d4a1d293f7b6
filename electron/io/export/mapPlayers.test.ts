import { beforeEach, expect, test, vi } from 'vitest'
import { serializeDocument } from '#shared/project/documents'
import { put, readJson } from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { groveFiles } from '#testing/maps/grove'
import { lettered } from '#testing/sprites/lettered'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

function heroWith(...names: string[]) {
  const hero = lettered('a', [], '/grove/hero.png')
  const [{ frames, ...first }] = hero.animations
  const animations = names.map((name) => ({ ...first, id: name, name, frames: [{ ...frames[0], id: name }] }))
  return serializeDocument({ ...hero, animations }, '/grove/hero.sprite.json')
}

test.each(['./', './hero.sprite.json'])('a map’s guessed graph follows its player, on exporting %s', async (source) => {
  const root = temporaryFolder({ ...groveFiles(), 'framefall.json': '{}', 'hero.sprite.json': heroWith('idle', 'run') })
  const out = temporaryFolder()
  const send = async (path: string) => expect((await framefall(root, ['export', path, '--out', out])).status).toBe(0)
  const reached = () => new Set(readJson(out, 'grove.json').player.guessed.graph.transitions.map(({ to }) => to))

  await send(root)
  expect(reached()).toEqual(new Set(['idle', 'run']))
  expect(readJson(out, 'grove.json').version).toBe(1)
  expect(readJson(out, 'hero.json').version).toBe(1)
  expect(readJson(out, 'hero.json').graph).toBeUndefined()

  put(root, 'hero.sprite.json', heroWith('idle', 'walk', 'attack'))
  await send(`${root}/${source}`)
  expect(reached()).toEqual(new Set(['idle', 'walk', 'attack']))
  expect(readJson(out, 'grove.json').player).toMatchObject({ sprite: 'hero', keys: { KeyJ: 'attack' } })
})

test('a sprite’s export leaves its map’s alone while it is played as before', async () => {
  const root = temporaryFolder({ ...groveFiles(), 'framefall.json': '{}', 'hero.sprite.json': heroWith('idle', 'run') })
  const out = temporaryFolder()
  await framefall(root, ['export', root, '--out', out])
  const before = readJson(out, 'grove.json')

  put(root, 'grove.map.json', JSON.stringify({ ...readJson(root, 'grove.map.json'), spawn: { x: 1, y: 2 } }))
  put(root, 'hero.sprite.json', JSON.stringify({ ...readJson(root, 'hero.sprite.json'), pivot: { x: 7, y: 7 } }))
  await framefall(root, ['export', `${root}/hero.sprite.json`, '--out', out])
  expect(readJson(out, 'hero.json').animations[0].directions[0].frames[0].pivot).toEqual([7, 7])
  expect(readJson(out, 'grove.json')).toEqual(before)
})
