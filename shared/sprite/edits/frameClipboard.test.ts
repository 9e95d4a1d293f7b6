import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { importSprite } from '#testing/sprites/importSprite'
import { refreshSprite } from '../../pipeline/refresh/refreshDocument'
import { copyFrames, pasteFrames } from './frameClipboard'

it('keeps frames pasted from another sprite when the art is read again, and brings nothing else', async () => {
  const frames = (owner, inks) => inks.map((ink, index) => [`${owner}/idle/${index}.png`, png(drawn(ink))])
  const root = temporaryFolder(Object.fromEntries([...frames('hero', ['r', 'g']), ...frames('slime', ['b', 'w', 'k'])]))
  const [{ sprite: hero }, { sprite: slime }] = [
    await importSprite(`${root}/hero`),
    await importSprite(`${root}/slime`),
  ]
  const [idle] = slime.animations
  const pasted = pasteFrames(hero, hero.animations[0].id, 1, copyFrames(slime, idle, [idle.frames[1].id]))
  expect(pasted.animations[0].frames).toHaveLength(3)
  expect(await refreshSprite({ name: 'hero', file: null, content: pasted }, host)).toEqual({
    content: pasted,
    problems: [],
  })
})
