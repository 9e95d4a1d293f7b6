import fc from 'fast-check'
import { expect, it } from 'vitest'
import { frameFiles, linkedSprite } from '#testing/sprites/linkedSprite'
import type { Sprite } from '../model'

type Linked = Awaited<ReturnType<typeof linkedSprite>>

const word = (letters: string, minLength: number) =>
  fc.string({ unit: fc.constantFrom(...letters.split('')), minLength, maxLength: 5 })

/** Few letters, so that twins, moves and repaints all happen by chance. */
const folders = fc.record({
  'idle/0': word('abcdefg', 1),
  'idle/1': word('abcdefg.', 0),
  jump: word('abcdefg.', 0),
  'run/1': word('abcdefg.', 0),
})

/** Duplicates a frame, then gives every frame a duration, a notify and boxes, each with a name of its own. */
function annotate(linked: Linked, withRange: boolean) {
  let count = 0
  linked.edit(({ animations }) => {
    for (const { frames, notifies } of animations) {
      frames.splice(1, 0, { id: `copy${++count}`, poses: frames[0].poses.map((pose) => ({ ...pose })) })
      for (const frame of frames) {
        frame.durationMs = ++count
        notifies.push({ id: `n${count}`, name: `n${count}`, frame: frame.id })
        for (const pose of frame.poses)
          pose.boxes = [{ id: `b${++count}`, name: `b${count}`, x: 0, y: 0, width: 1, height: 1 }]
      }
      if (withRange)
        notifies.push({ id: `r${++count}`, name: 'range', frame: frames[0].id, lastFrame: frames.at(-1)!.id })
    }
  })
}

/** All the work in a sprite, placed or orphaned. A range may be both, so it counts once. An inherited box is a copy. */
function workIn({ animations, strays = [] }: Sprite) {
  const frames = [...animations.flatMap(({ frames }) => frames), ...strays.map(({ frame }) => frame)]
  const notifies = [...animations, ...strays].flatMap(({ notifies }) => notifies.map(({ id }) => id))
  return [
    ...frames.flatMap(({ durationMs }) => (durationMs ? `${durationMs} ms` : [])),
    ...frames.flatMap(({ poses }) =>
      poses.flatMap(({ boxes = [] }) => boxes.flatMap(({ id, name }) => (id === name ? id : []))),
    ),
    ...notifies.filter((id, index) => id.startsWith('n') || notifies.indexOf(id) === index),
  ].sort()
}

it('neither drops nor doubles any work, whatever the artist does', async () => {
  const property = fc.asyncProperty(
    folders,
    fc.array(folders, { minLength: 1, maxLength: 3 }),
    async (first, later) => {
      const linked = await linkedSprite(frameFiles(first))
      annotate(linked, true)
      const work = workIn(linked.sprite)
      for (const files of later) {
        const { problems } = await linked.refresh(frameFiles(files))
        expect(workIn(linked.sprite)).toEqual(work)
        expect(problems.filter((key) => key.startsWith('linkStray'))).toHaveLength(linked.sprite.strays?.length ?? 0)
        expect((await linked.refresh()).changed).toBe(false)
      }
    },
  )
  await fc.assert(property, { numRuns: 40 })
})

it('ends where a fresh import would, if the designer only took the new names', async () => {
  const sorted = (linked: Linked) => {
    linked.edit(({ animations, directions }) => {
      const place = (id: string) => directions.find((each) => each.id === id)!.name
      for (const { poses } of animations.flatMap(({ frames }) => frames)) {
        poses.sort((a, b) => place(a.direction).localeCompare(place(b.direction)))
      }
    })
    return linked.outline().sort()
  }
  const property = fc.asyncProperty(folders, folders, async (before, after) => {
    const linked = await linkedSprite(frameFiles(before))
    await linked.refresh(frameFiles(after))
    linked.edit(({ animations, reviews = [] }) => {
      for (const offer of reviews) animations.find(({ id }) => id === offer.animation).name = offer.name
    })
    expect(sorted(linked)).toEqual(sorted(await linkedSprite(frameFiles(after))))
  })
  await fc.assert(property, { numRuns: 40 })
})

it('is as it was once pictures that were removed come back', async () => {
  const letters = 'abcdefg'.split('')
  const order = fc.shuffledSubarray([...letters.keys()], { minLength: letters.length })
  const property = fc.asyncProperty(fc.subarray(letters, { minLength: 1 }), order, async (kept, places) => {
    const linked = await linkedSprite(frameFiles({ swing: letters.join('') }))
    linked.edit(({ animations: [swing] }) => (swing.frames = places.map((place) => swing.frames[place])))
    annotate(linked, false)
    const before = linked.outline()
    await linked.refresh(frameFiles({ swing: kept.join('') }))
    expect((await linked.refresh(frameFiles({ swing: letters.join('') }))).problems).toEqual([])
    expect(linked.outline()).toEqual(before)
  })
  await fc.assert(property, { numRuns: 25 })
})
