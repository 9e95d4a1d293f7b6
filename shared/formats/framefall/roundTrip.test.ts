import fc from 'fast-check'
import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { exportDocuments } from '#testing/formats/exports'
import { host } from '#testing/host'
import { drawn } from '#testing/images'
import { importSprite } from '#testing/sprites/importSprite'
import { exportKnight, spriteWith } from '#testing/sprites/knight'
import { importSource } from '../../pipeline/import/importSource'
import { refreshDocument } from '../../pipeline/refresh/refreshDocument'
import { createAnimation } from '../../sprite/create'
import type { Sprite } from '../../sprite/model'

// `twin` has the pixels of `a`, and `blank` has none.
const PICTURES = { a: drawn('r.', 'gb'), twin: drawn('r.', 'gb'), b: drawn('.w.'), blank: drawn('..') }
const DIRECTIONS = ['east', 'west', 'north']

const optional = <Value>(value: fc.Arbitrary<Value>) => fc.option(value, { nil: undefined, freq: 2 })
const place = { x: fc.integer({ min: -3, max: 3 }), y: fc.constantFrom(-1.5, 0, 2) }
const named = { id: fc.uuid(), name: fc.constantFrom('hit', 'hand') }
const payload = optional(fc.constant({ damage: 3 }))
const few = <Item>(item: fc.Arbitrary<Item>) => fc.array(item, { maxLength: 2 })

const pose = fc.record({
  direction: fc.constantFrom(...DIRECTIONS),
  slice: fc.constantFrom(...Object.keys(PICTURES)),
  pivot: optional(fc.record(place)),
  flipX: optional(fc.boolean()),
  boxes: optional(few(fc.record({ ...named, ...place, width: fc.nat(3), height: fc.nat(3), payload }))),
  sockets: optional(few(fc.record({ ...named, ...place, angle: fc.constantFrom(0, -30, 200) }))),
})
const frame = fc.record({
  durationMs: optional(fc.constantFrom(1000 / 60, 250)),
  poses: fc.uniqueArray(pose, { selector: ({ direction }) => direction, minLength: 1 }),
})
const animation = fc
  .record({
    mode: fc.constantFrom('once', 'loop', 'pingpong'),
    reverse: fc.boolean(),
    speed: fc.constantFrom(0, 1, 1.5),
    frames: fc.array(frame, { minLength: 1, maxLength: 4 }),
    notifies: few(fc.record({ ...named, frame: fc.nat(), lastFrame: optional(fc.nat()), payload })),
  })
  .map(({ frames, notifies, ...playback }) => {
    const idOf = (index?: number) => (index === undefined ? undefined : `${index % frames.length}`)
    return {
      ...playback,
      frames: frames.map((each, index) => ({ ...each, id: idOf(index) })),
      notifies: notifies.map((each) => ({ ...each, frame: idOf(each.frame), lastFrame: idOf(each.lastFrame) })),
    }
  })
const design = fc.record({
  pivot: optional(fc.record(place)),
  directions: fc
    .tuple(fc.shuffledSubarray(DIRECTIONS, { minLength: 3 }), optional(fc.constantFrom('east', 'north')))
    .map(([names, mirrorOf]) =>
      names.map((name) => (name === 'west' ? { id: name, name, angle: 180, mirrorOf } : { id: name, name })),
    ),
  animations: fc
    .array(animation, { minLength: 1, maxLength: 3 })
    .map((all) => all.map((each, index) => createAnimation({ ...each, id: `${index}`, name: `move${index}` }))),
})

/** The exported animations, with each pose's image and page in place of the image's number. */
function played(files: Record<string, Buffer>) {
  const { animations, images, pages } = JSON.parse(String(files['knight.json']))
  for (const shown of animations.flatMap(({ directions }) => directions.flatMap(({ frames }) => frames))) {
    const image = images[shown.image]
    shown.image = { ...image, page: files[pages[image.page].image].toString('base64') }
  }
  return animations
}

it('an export that is imported, saved, opened, refreshed and exported plays as it did', async () => {
  const { slices } = spriteWith(PICTURES, {})
  const property = fc.asyncProperty(design, async (parts) => {
    const first = await exportKnight({ kind: 'sprite', sources: [], slices, ...parts }, 'framefall')
    const { sprite } = await importSprite(`${temporaryFolder(first.files)}/knight.json`)
    const { content, problems } = await refreshDocument({ name: 'knight', file: null, content: sprite }, host)
    expect(problems).toEqual([])
    expect(played((await exportKnight(content as Sprite, 'framefall')).files)).toEqual(played(first.files))
    expect(content).toBe(sprite)
  })
  await fc.assert(property, { numRuns: 60 })
})

it('an exported map that is imported and exported again keeps the groups of its layers', async () => {
  const layers = [['far', 'sky'], ['far', 'sky'], ['far'], [], ['far']].map((groups, index) => {
    return { type: 'objects', name: `layer ${index}`, objects: [], opacity: 0.5, ...(groups.length > 0 && { groups }) }
  })
  const size = { width: 1, height: 1, tileWidth: 8, tileHeight: 8 }
  const map = { format: 'framefall.map', version: 1, ...size, collision: ['#'], layers }
  const { documents } = await importSource(`${temporaryFolder({ 'cave.json': JSON.stringify(map) })}/cave.json`, host)
  expect(documents[0].content).toMatchObject({ layers: [{ name: 'far' }, { name: 'layer 3' }, { name: 'far' }] })
  const { files } = await exportDocuments(documents, 'framefall', host, {})
  expect(JSON.parse(String(files[0].content)).layers).toMatchObject(layers)
})
