import { expect, it } from 'vitest'
import { Spelling } from './spelling'

const [COMPOSED, DECOMPOSED] = ['용사', '용사'.normalize('NFD')]
const DISK = {
  '/work': ['game', 'Shared'],
  '/work/Shared': [`${DECOMPOSED}.png`],
  '/work/game': ['art', 'Art'],
  '/work/game/art': ['tank.png', 'TANK.png'],
  '/work/game/Art': ['hero.png'],
}

it.each([
  ['the exact name among its namesakes', '/work/game/art/tank.png', '/work/game/art/tank.png'],
  ['the other exact name', '/work/game/art/TANK.png', '/work/game/art/TANK.png'],
  ['the one of two like folders that has the file', '/work/game/art/HERO.png', '/work/game/Art/hero.png'],
  ['a file above the base', `/work/shared/${COMPOSED}.PNG`, `/work/Shared/${DECOMPOSED}.png`],
  ['as much of a missing path as is there', '/work/SHARED/New/a.png', '/work/Shared/New/a.png'],
  ['nothing, on a drive that is not here', 'C:/Art/a.png', 'C:/Art/a.png'],
])('finds %s', (_, stored, found) => {
  const spelling = new Spelling('/work/game', { namesIn: (folder) => [...(DISK[folder] ?? [])] })
  expect(spelling.of(stored)).toBe(found)
})
