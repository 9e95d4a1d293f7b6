import { describe, expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { png } from '#testing/images'
import { importSprite } from '#testing/sprites/importSprite'
import { exportKnight } from '#testing/sprites/knight'
import { frameFiles, lettered, linkedSprite } from '#testing/sprites/linkedSprite'
import { compileSprite } from './compile'
import { isUntouchedStarter } from './create'
import { duplicateAnimation, duplicateFrames } from './edits/animations'
import { addMirroredDirection, removeDirection } from './edits/directions'
import { copyFrames, pasteFrames } from './edits/frameClipboard'
import { reskin } from './edits/reskin'
import { reslice } from './edits/slices'
import { BOX_FIELDS, FRAME_FIELDS, POSE_FIELDS, SOCKET_FIELDS } from './fields'
import type { SheetSource, Sprite } from './model'
import { placeOrphan } from './reconcile/orphans'

const box = { name: 'hit', x: 1, y: -2, width: 3, height: 2, role: 'hurt', payload: { damage: 3 } }
const socket = { name: 'hand', x: 2, y: -1, angle: 30, behind: true }
const pose = {
  pivot: { x: 0.25, y: 3 },
  flipX: true,
  motion: { x: 4, y: -1 },
  boxes: [{ id: 'box', ...box }],
  sockets: [{ id: 'socket', ...socket }],
}
const frame = { durationMs: 250 }
const whole = { ...frame, poses: [pose] }

const fileSprite = () => linkedSprite(frameFiles({ swing: 'abc' }))
const sheetSprite = () =>
  linkedSprite({ 's.png': png(lettered('abc')) }, '/hero/s.png', { cell: { width: 1, height: 1 } })
const frameOf = (sprite: Sprite, index = 1) => sprite.animations[0].frames[index]

/** Its second frame has every field. */
async function filled(make = fileSprite) {
  const linked = await make()
  linked.edit((sprite) => {
    Object.assign(frameOf(sprite), frame)
    Object.assign(frameOf(sprite).poses[0], pose)
  })
  return linked
}

it('has a value here for every field in the tables', () => {
  const keys = (items: object[]) => items.map((item) => Object.keys(item))
  expect(keys([box, socket, pose, frame])).toEqual(keys([BOX_FIELDS, SOCKET_FIELDS, POSE_FIELDS, FRAME_FIELDS]))
})

describe('a frame with every field keeps them all', () => {
  it('when it is saved, and its picture is repainted or moved', async () => {
    const linked = await filled()
    await linked.refresh(frameFiles({ swing: 'axc' }))
    expect(frameOf(linked.sprite)).toMatchObject(whole)
    await linked.refresh(frameFiles({ swing: 'dacx' }))
    expect(frameOf(linked.sprite, 3)).toMatchObject(whole)
  })

  it('as an orphan that is restored, or placed by hand', async () => {
    const linked = await filled()
    await linked.refresh(frameFiles({ swing: 'ac' }))
    const { sprite } = linked
    const placed = placeOrphan(sprite, sprite.strays![0].id, sprite.animations[0].id, frameOf(sprite).id)
    expect(frameOf(placed)).toMatchObject(whole)
    await linked.refresh(frameFiles({ swing: 'abc' }))
    expect(frameOf(linked.sprite)).toMatchObject(whole)
  })

  it('when it is pasted or duplicated', async () => {
    const [{ sprite }, { sprite: other }] = [await filled(), await sheetSprite()]
    const [animation] = sprite.animations
    const ids = [frameOf(sprite).id]
    expect(frameOf(pasteFrames(other, other.animations[0].id, 1, copyFrames(sprite, animation, ids)))).toMatchObject(
      whole,
    )
    expect(frameOf(duplicateFrames(sprite, animation.id, ids), 2)).toMatchObject(whole)
    expect(duplicateAnimation(sprite, animation.id, 'copy').animations[1].frames[1]).toMatchObject(whole)
  })

  it('when it is mirrored twice', async () => {
    const mirror = (sprite: Sprite) => {
      const [{ id }] = sprite.directions
      return removeDirection(addMirroredDirection(sprite, id), id)
    }
    const once = mirror((await filled()).sprite)
    expect(frameOf(once).poses).toMatchObject([
      { motion: { x: -4, y: -1 }, boxes: [{ x: -4 }], sockets: [{ x: -2, angle: 150 }] },
    ])
    expect(frameOf(once).poses[0]).not.toHaveProperty('flipX')
    expect(frameOf(mirror(once))).toMatchObject(whole)
  })

  it('when its sheet is sliced again', async () => {
    const { sprite } = await filled(sheetSprite)
    const frames = [0, 1, 2].map((x) => ({ x, y: 0, width: 1, height: 2 }))
    const sheet = { source: sprite.sources[0] as SheetSource, image: lettered('abc', 'def') }
    expect(frameOf(reslice(sprite, sheet, { grid: null, frames }).sprite)).toMatchObject(whole)
  })

  it('when another sprite is reskinned from it', async () => {
    const { sprite } = await linkedSprite(frameFiles({ swing: 'xyz' }))
    expect(frameOf(reskin(sprite, (await filled()).sprite).sprite)).toMatchObject(whole)
  })

  it('when it is exported and imported', async () => {
    const root = temporaryFolder(frameFiles({ swing: 'abc' }))
    const { sprite } = await importSprite(`${root}/swing`)
    Object.assign(frameOf(sprite), frame)
    Object.assign(frameOf(sprite).poses[0], pose)
    expect(compileSprite(sprite).animations[0].directions[0].frames[1]).toEqual({
      ...pose,
      image: 1,
      pivot: [0.25, 3],
      motion: [4, -1],
      boxes: [box],
      sockets: [socket],
    })
    const { files } = await exportKnight(sprite, 'framefall')
    const imported = await importSprite(`${temporaryFolder(files)}/knight.json`)
    expect(frameOf(imported.sprite)).toMatchObject({ ...frame, poses: [{ ...pose, boxes: [box], sockets: [socket] }] })
  })
})

it.each(Object.entries(pose))('a starter animation with only %s set is not made afresh', async (key, value) => {
  const { sprite } = await sheetSprite()
  expect(isUntouchedStarter(sprite.animations[0], sprite.slices)).toBe(true)
  Object.assign(frameOf(sprite).poses[0], { [key]: value })
  expect(isUntouchedStarter(sprite.animations[0], sprite.slices)).toBe(false)
})
