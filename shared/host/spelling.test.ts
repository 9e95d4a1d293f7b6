import { expect, it } from 'vitest'
import { Spelling } from './spelling'

const [COMPOSED, DECOMPOSED] = ['용사', '용사'.normalize('NFD')]
const DISK = {
  '/studio': ['game', 'Shared'],
  '/studio/Shared': [`${DECOMPOSED}.png`],
  '/studio/game': ['art', 'Art'],
  '/studio/game/art': ['tank.png', 'TANK.png'],
  '/studio/game/Art': ['hero.png'],
}

it.each([
  ['the exact name among its namesakes', '/studio/game/art/tank.png', '/studio/game/art/tank.png'],
  ['the other exact name', '/studio/game/art/TANK.png', '/studio/game/art/TANK.png'],
  ['the one of two like folders that has the file', '/studio/game/art/HERO.png', '/studio/game/Art/hero.png'],
  ['a file above the base', `/studio/shared/${COMPOSED}.PNG`, `/studio/Shared/${DECOMPOSED}.png`],
  ['as much of a missing path as is there', '/studio/SHARED/New/a.png', '/studio/Shared/New/a.png'],
  ['nothing, on a drive that is not here', 'C:/Art/a.png', 'C:/Art/a.png'],
])('finds %s', (_, stored, found) => {
  const spelling = new Spelling('/studio/game', { namesIn: (folder) => [...(DISK[folder] ?? [])] })
  expect(spelling.of(stored)).toBe(found)
})
