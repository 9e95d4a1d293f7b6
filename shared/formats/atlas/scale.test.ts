import { range } from 'es-toolkit'
import { expect, it } from 'vitest'
import { png } from '#testing/images'
import { lettered, linkedSprite } from '#testing/sprites/linkedSprite'
import { importSource } from '../../pipeline/import/importSource'
import { compileSprite } from '../../sprite/compile'

/** Two square frames. */
function packed(scale: number, pivot?: object, drawnSide = 8) {
  const side = drawnSide * scale
  const frames = range(2).map((at) => ({
    filename: `run_${at}`,
    frame: { x: at * side, y: 0, w: side, h: side },
    pivot,
  }))
  const page = lettered(...range(side).map(() => 'a'.repeat(side) + 'z'.repeat(side)))
  return { 'a.json': Buffer.from(JSON.stringify({ frames, meta: { scale: String(scale) } })), 'a.png': png(page) }
}

it('says at what size a scaled atlas plays', async () => {
  const { host } = await linkedSprite(packed(0.5), '/hero/a.json')
  expect((await importSource('/hero/a.json', host)).problems).toMatchObject([{ values: { scale: 0.5, inverse: 2 } }])
})

it.each([
  ['the packer’s', { x: 0.25, y: 0.75 }],
  ['the designer’s', undefined],
])('scales the work when it is packed at another scale, about %s pivot', async (_, pivot) => {
  const linked = await linkedSprite(packed(1, pivot), '/hero/a.json')
  linked.keepsSignatures = true
  linked.edit((sprite) => {
    sprite.pivot = { x: 2, y: 6 }
    Object.assign(sprite.animations[0].frames[1].poses[0], {
      motion: { x: 6, y: 0 },
      boxes: [{ id: 'b', name: 'blade', x: 2, y: -4, width: 4, height: 2 }],
      sockets: [{ id: 's', name: 'hand', x: 2, y: -2, angle: 90 }],
    })
  })
  await linked.refresh()
  const played = () => compileSprite(linked.sprite).animations[0].directions[0].frames
  const before = played()
  expect((await linked.refresh(packed(0.5, pivot))).problems).toEqual(['atlasScale'])
  expect(played()[1]).toEqual({
    image: 1,
    pivot: [1, 3],
    motion: [3, 0],
    boxes: [{ name: 'blade', x: 1, y: -2, width: 2, height: 1 }],
    sockets: [{ name: 'hand', x: 1, y: -1, angle: 90 }],
  })
  expect(await linked.refresh()).toEqual({ changed: false, problems: [] })
  expect((await linked.refresh(packed(1, pivot))).problems).toEqual([])
  expect(played()).toEqual(before)
})

it('leaves the work alone when only the stated scale changes, as for art that was redrawn twice as large', async () => {
  const linked = await linkedSprite(packed(1), '/hero/a.json')
  const boxes = [{ name: 'blade', x: 2, y: -4, width: 4, height: 2 }]
  linked.edit((sprite) => (sprite.animations[0].frames[1].poses[0].boxes = [{ id: 'b', ...boxes[0] }]))
  const played = () => compileSprite(linked.sprite).animations[0].directions[0].frames[1].boxes
  await linked.refresh(packed(0.5, undefined, 16))
  expect(played()).toEqual(boxes)
  await linked.refresh(packed(1, undefined, 16))
  expect(played()).toEqual([{ name: 'blade', x: 4, y: -8, width: 8, height: 4 }])
})
