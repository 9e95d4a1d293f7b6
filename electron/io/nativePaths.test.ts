import { posix, win32 } from 'node:path'
import { commonFolder, isWithin, relative, resolve } from '#shared/base/paths'
import { describe, expect, test } from 'vitest'
import { fromNative, toNative } from './nativePaths'

const { raw } = String

describe('a path that the user chose', () => {
  test.each([
    [raw`\\nas\art\hero.png`, '//nas/art/hero.png'],
    [raw`\\nas\art`, '//nas/art'],
    [raw`\\nas\art\..\..\other`, '//nas/art/other'],
    [raw`\\wsl.localhost\Debian\home\그림`, '//wsl.localhost/Debian/home/그림'],
    ['E:\\', 'E:/'],
    ['e:\\art\\', 'E:/art'],
    [raw`C:\Users\민수\..\hero.png`, 'C:/Users/hero.png'],
    [raw`\\?\C:\long\hero.png`, 'C:/long/hero.png'],
    [raw`\\?\UNC\nas\art\hero.png`, '//nas/art/hero.png'],
  ])('on Windows, %s, is %s, and goes back to the same place', (native, ours) => {
    expect(fromNative(native, win32)).toBe(ours)
    expect(fromNative(toNative(ours, win32), win32)).toBe(ours)
    expect(toNative(ours, win32)).not.toContain('/')
  })

  test.each([
    ['//tmp/art/', '/tmp/art'],
    ['/', '/'],
  ])('elsewhere, %s, is %s', (native, ours) => {
    expect(fromNative(native, posix)).toBe(ours)
  })
})

describe('a path in a document', () => {
  test.each([
    ['//nas/art/hero', '../tiles/a.png', '//nas/art/tiles/a.png'],
    ['//nas/art/hero', '..', '//nas/art'],
    ['//nas/art', 'a.png', '//nas/art/a.png'],
    ['//nas/art', '//NAS/sounds/a.wav', '//NAS/sounds/a.wav'],
    ['//nas/art', 'C:/art/a.png', 'C:/art/a.png'],
    ['E:/', 'art/a.png', 'E:/art/a.png'],
    ['E:/art', '..', 'E:/'],
    ['C:/game', 'D:/art/a.png', 'D:/art/a.png'],
  ])('in %s, %s leads to %s, and is written so again', (folder, written, path) => {
    expect(resolve(folder, written)).toBe(path)
    expect(resolve(folder, written.replaceAll('/', '\\'))).toBe(path)
    expect(relative(folder, path)).toBe(written)
  })

  test('stays in its share, however that is spelt', () => {
    expect(relative('//NAS/Art/hero', '//nas/art/tiles/a.png')).toBe('../tiles/a.png')
  })

  test.each(['C:/game', '//nas/art/hero', '/home/artist'])('in %s reaches no other server', (folder) => {
    const ways = ['//other/x/a.png', '../../../other/x', '//nas/art/../../other/x', '//nas/../other/x', '///other/x']
    for (const written of [...ways, raw`\\?\UNC\other\x`, raw`\\.\UNC\other\x`, '//nas@other/x'])
      expect(win32.resolve(resolve(folder, written))).not.toMatch(/^\\\\(?!nas\\)/)
  })
})

test('a drive and a share hold their files', () => {
  expect([isWithin('E:/', 'E:/a.png'), isWithin('//nas/art', '//nas/art/a.png')]).toEqual([true, true])
  expect(commonFolder(['E:/a/b.png', 'E:/c.png'])).toBe('E:/')
  expect(commonFolder(['//nas/art/a/b.png', '//nas/art/c.png'])).toBe('//nas/art')
})
