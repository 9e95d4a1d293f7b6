import { expect, test } from 'vitest'
import { host } from '#testing/host'
import { mapOf } from '#testing/maps/lettered'
import { swordsman } from '#testing/sprites/swordsman'
import { checkReferences } from './references'

test('a playtest’s key may be bound to an animation or to a trigger, and to nothing else', async () => {
  const bindings = ['slash1', 'Attack', 'wave'].map((animation) => ({ key: 'KeyJ', animation }))
  const content = { ...mapOf(['.'], { player: { sprite: '/game/hero.sprite.json', bindings } }), tilesets: [] }
  const open = async (file: string) => ({ name: 'hero', file, content: swordsman('/game').hero })
  const problems = await checkReferences({ name: 'cave', file: null, content, problems: [] }, open, host)
  expect(problems).toMatchObject([{ key: 'check.missingAnimation', values: { animation: 'wave' } }])
})
