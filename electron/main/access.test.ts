import { symlinkSync } from 'node:fs'
import { beforeEach, expect, it, vi } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { Access } from './access'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const [yes, no] = [async () => true, async () => false]
const refusal = (key) => ({ problem: { key } })

function opening(...paths: string[]) {
  const access = new Access()
  for (const path of paths) access.choose(path)
  return access
}

it('opens a chosen folder and nothing beside it', () => {
  const access = opening('/games/cave')
  expect(access.canWrite('/games/cave/art/hero.png')).toBe(true)
  expect(access.canRead('/games/cave-2/hero.png')).toBe(false)
  expect(() => access.readable('/games/cave/../other.png')).toThrow(/other\.png: /)
})

it('lets what is linked be decoded, but not listed, hashed or written', () => {
  const access = new Access()
  access.link(['/art/hero.png', '/notes.txt', '/frames', '/'], '/game/hero.sprite.json')
  for (const path of ['/art/hero.png', '/notes.txt', '/frames']) {
    expect([access.readable(path), access.canWatch(path)]).toEqual([path, true])
    for (const use of ['opened', 'document', 'writable']) expect(() => access[use](path)).toThrow(path)
  }
  expect(['/frames/0.png', '/frames/diary.txt'].map((path) => access.canRead(path))).toEqual([true, false])
  expect(access.canWatch('/')).toBe(false)
})

it('saves chosen documents and the tilesets that they share nearby, and nothing else', async () => {
  const access = opening('/game', '/alone/cave.map.json')
  access.link(['/game/tiles/rock.tileset.json', '/art/hero.sprite.json', '/frames'], '/game/maps/cave.map.json')
  access.link(['/alone/sand.tileset.json'], '/alone/cave.map.json')
  for (const file of ['/game/maps/cave.map.json', '/game/tiles/rock.tileset.json', '/alone/sand.tileset.json']) {
    expect(await access.savable(file, no)).toBe(file)
  }
  for (const file of ['/game/hero.png', '/art/hero.sprite.json', '/art/sand.tileset.json', '/frames/a.tileset.json']) {
    await expect(access.savable(file, yes)).rejects.toMatchObject(refusal('app.notOpened'))
  }
})

it('asks once before saving a tileset that a map names elsewhere, even in another opened folder', async () => {
  const access = opening('/download', '/mine')
  const file = '/mine/rock.tileset.json'
  access.link([file], '/download/cave.map.json')
  await expect(access.savable(file, no)).rejects.toMatchObject(refusal('trust.notAllowed'))
  expect([await access.savable(file, yes), await access.savable(file, no)]).toEqual([file, file])
})

it.skipIf(process.platform === 'win32')('does not let a link in a chosen folder lead a write out', async () => {
  const [game, outside] = [temporaryFolder(), temporaryFolder({ 'notes.txt': '', 'b.map.json': '' })]
  symlinkSync(outside, `${game}/out`)
  symlinkSync(`${outside}/notes.txt`, `${game}/a.map.json`)
  symlinkSync(`${outside}/b.map.json`, `${game}/b.map.json`)
  const access = opening(game)
  expect(access.canWrite(`${game}/out/new`)).toBe(false)
  await expect(access.savable(`${game}/a.map.json`, yes)).rejects.toMatchObject(refusal('app.notOpened'))
  await expect(access.savable(`${game}/b.map.json`, no)).rejects.toMatchObject(refusal('trust.notAllowed'))
  expect(await access.savable(`${game}/b.map.json`, yes)).toBe(`${game}/b.map.json`)
})
