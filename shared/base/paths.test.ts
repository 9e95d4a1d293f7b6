import { basename, dirname, join } from 'pathe'
import { expect, test } from 'vitest'
import { childOf, lastStepOf, splitPath } from './paths'

test.for(['/', '/art', '/art/a.png', 'C:/', 'C:/art', 'C:/art/a.png', '//nas/art/a.png', 'a.png', 'art/a.png'])(
  'the quick ways to split and join %s agree with the library',
  (path) => {
    expect(splitPath(path)).toEqual([dirname(path), basename(path)])
    expect(lastStepOf(path)).toBe(basename(path))
    expect(childOf(path, 'b')).toBe(join(path, 'b'))
  },
)
