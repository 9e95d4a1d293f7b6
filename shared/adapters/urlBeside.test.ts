import { expect, test } from 'vitest'
import { urlBeside } from './urlBeside'

test.each(['hero@2x.png', 'salt & pepper+1, $&.json', '용사 100%.json', 'cave.chunks/-1_0.json'])(
  'a server that decodes as Vite does finds %s',
  (name) => expect(decodeURI(urlBeside('art/index.json?v=a/b', name))).toBe(`art/${name}?v=a/b`),
)

test('a name cannot end the path, or begin another address', () => {
  expect(urlBeside('index.json', 'a:b#1?.png')).toBe('a%3Ab%231%3F.png')
})
