import { describe, expect, it } from 'vitest'
import { png } from '#testing/images'
import { padded, recoloured, sheetOf } from '#testing/sprites/artEdits'
import { figure } from '#testing/sprites/figures'
import { linkedSprite } from '#testing/sprites/linkedSprite'
import { boundsOf, copyImage, crop, visibleBounds, type RgbaImage } from '../../imaging/image'
import { splitOffAnimations } from '../../sprite/edits/showSlices'
import { pivotOf } from '../../sprite/lookup'
import { candidatesFor, rematch } from '../../sprite/reconcile/rematch'
import { openMatches, openReviews } from '../../sprite/reconcile/reviews'
import { signDocument } from './refreshDocument'

const POSES = [1, 2, 3, 4].map(figure)
const brighter = (image: RgbaImage) => recoloured(image, (rgb) => rgb.map((each) => 1.03 * each))
const folder = (images: RgbaImage[], name = 'run') =>
  Object.fromEntries(images.map((image, at) => [`${name}/${at + 1}.png`, png(image)]))
const sheet = (images: RgbaImage[]) => ({ 'sheet.png': png(sheetOf(images, 3)) })

/** Every frame has a hurt box and a socket, and frame 2 a notify and a duration. */
async function designed(layout: typeof folder | typeof sheet, keepsSignatures = true, poses = POSES) {
  const source = layout === sheet ? ['/hero/sheet.png', { cell: { width: 97, height: 71 } }] : []
  const hero = Object.assign(await linkedSprite(layout(poses), ...source), { keepsSignatures })
  await hero.refresh()
  hero.notify('hit', 2)
  hero.edit(({ animations: [{ frames }] }) => {
    frames[2].durationMs = 250
    frames.forEach(({ poses: [pose] }, at) => {
      pose.boxes = [{ id: `box${at}`, name: 'hurt', x: at, y: -40, width: 20, height: 28 }]
      pose.sockets = [{ id: `socket${at}`, name: 'hand', x: 20, y: at, angle: 0 }]
    })
  })
  return hero
}

/** Each frame as where its box is on the canvas, with its duration and notifies. */
function work({ sprite }: Awaited<ReturnType<typeof designed>>) {
  const [{ frames, notifies }] = sprite.animations
  return frames.map(({ id, durationMs, poses: [pose] }) => {
    const boxes = pose.boxes?.map(({ x }) => Math.floor(pivotOf(sprite, pose).x + x)) ?? []
    return [...boxes, durationMs ?? [], notifies.flatMap(({ frame, name }) => (frame === id ? name : []))]
      .flat()
      .join(' ')
  })
}

describe.each([
  ['a folder', folder],
  ['a sheet', sheet],
])('%s', (_, layout) => {
  it.each([
    [
      [16, 0, 0, 0],
      ['64', '65', '66 250 hit', '67'],
    ],
    [
      [8, 0, 8, 0],
      ['56', '57', '58 250 hit', '59'],
    ],
    [
      [0, 0, 16, 0],
      ['48', '49', '50 250 hit', '51'],
    ],
  ])('keeps boxes on their drawings when 97×71 becomes 113×71 by %j', async (sides, expected) => {
    const hero = await designed(layout)
    const { problems } = await hero.refresh(layout(POSES.map((image) => padded(image, sides))))
    expect(hero.sprite.slices.map(({ width }) => width)).toEqual([113, 113, 113, 113])
    expect({ problems, work: work(hero) }).toEqual({ problems: [], work: expected })
  })

  it('asks about frames that differed only in their colours, since a recolour hides whether they changed places', async () => {
    const glowing = recoloured(POSES[0], ([red, green, blue]) => [green, blue, red])
    const hero = await designed(layout, true, POSES.with(1, glowing))
    await hero.refresh(layout([glowing, POSES[0], POSES[2], POSES[3]].map(brighter)))
    const slices = hero.sprite.animations[0].frames.map(({ poses }) => poses[0].slice)
    expect(openMatches(hero.sprite).map(({ slice }) => slices.indexOf(slice))).toEqual(expect.arrayContaining([0, 1]))
  })

  it('asks about a held frame that has changed while its twin has not', async () => {
    const hero = await designed(layout, true, POSES.with(1, POSES[0]))
    const [blinking, { x, y, width, height }] = [copyImage(POSES[0]), visibleBounds(POSES[0])!]
    blinking.data.set([255, 255, 255, 255], 4 * ((y + (height >> 1)) * blinking.width + x + (width >> 1)))
    await hero.refresh(layout(POSES.with(1, blinking)))
    const { slice } = hero.sprite.animations[0].frames[1].poses[0]
    expect(openMatches(hero.sprite)).toMatchObject([{ slice }])
  })

  it('moves boxes along when every drawing is moved on its canvas', async () => {
    const hero = await designed(layout)
    const { problems } = await hero.refresh(
      layout(POSES.map((image) => crop(padded(image, [3, 0, 0, 0]), boundsOf(image)))),
    )
    expect({ problems, work: work(hero) }).toEqual({ problems: [], work: ['51', '52', '53 250 hit', '54'] })
    expect(hero.sprite.pivot).toBeUndefined()
  })

  it('follows frames that are brightened while one is inserted, and that one inherits what all have', async () => {
    const hero = await designed(layout)
    const { problems } = await hero.refresh(layout([figure(0), ...POSES].map(brighter)))
    expect({ problems, work: work(hero) }).toEqual({
      problems: ['inherited'],
      work: ['48', '48', '49', '50 250 hit', '51'],
    })
    expect(hero.sprite.animations[0].frames[0].poses[0].sockets).toMatchObject([{ name: 'hand', x: 20, y: 0 }])
    expect(await hero.refresh()).toEqual({ changed: false, problems: ['inherited'] })
  })

  it('asks when a frame with work is replaced by something else, until it is settled', async () => {
    const hero = await designed(layout)
    const other = crop(padded(figure(5), [0, 30, 0, 0]), boundsOf(POSES[0]))
    expect((await hero.refresh(layout(POSES.with(2, other)))).problems).toEqual(['unsure'])
    expect(await hero.refresh()).toEqual({ changed: false, problems: ['unsure'] })
    expect(openMatches(splitOffAnimations(hero.sprite, hero.sprite.animations))).toHaveLength(1)
  })

  it('asks when a frame with work is replaced by a copy of another', async () => {
    const hero = await designed(layout)
    expect((await hero.refresh(layout(POSES.with(2, POSES[0])))).problems).toEqual(['unsure'])
  })

  it('asks nothing about drawings that carry no work', async () => {
    const hero = Object.assign(await linkedSprite(layout(POSES), ...(layout === sheet ? ['/hero/sheet.png'] : [])), {
      keepsSignatures: true,
    })
    await hero.refresh()
    expect((await hero.refresh(layout([5, 0, 6, 2, 1].map(figure)))).problems).toEqual([])
  })
})

it('asks where it has only hashes to go by, and trades the work of the frames that the designer points at', async () => {
  const hero = await designed(folder, false)
  expect((await hero.refresh(folder([figure(0), ...POSES].map(brighter)))).problems).toContain('unsure')
  expect(work(hero).slice(0, 4)).toEqual(['48', '49', '50 250 hit', '51'])
  const review = openMatches(hero.sprite)[2]
  const next = candidatesFor(hero.sprite, review).find(({ showing }) => showing?.index === 3)!
  hero.sprite = rematch(hero.sprite, review.id, next.slice.id)
  expect(work(hero).slice(0, 4)).toEqual(['48', '49', '51', '50 250 hit'])
})

it('signs a sprite as a refresh would, reading only its own pictures', async () => {
  const hero = await linkedSprite({ ...folder(POSES), ...folder([figure(5)], 'other') }, '/hero/run')
  const host = { ...hero.host, listFiles: () => Promise.reject(new Error('listed')) }
  const { content } = await signDocument({ name: 'hero', file: null, content: hero.sprite }, host)
  hero.keepsSignatures = true
  await hero.refresh()
  expect(content).toMatchObject({ slices: hero.sprite.slices })
})

it('keeps the name of an animation whose folder is renamed and recoloured, and offers the new one', async () => {
  const hero = await designed(folder)
  expect((await hero.refresh(folder(POSES.map(brighter), 'sprint'))).problems).toEqual([])
  expect(hero.sprite.animations.map(({ name }) => name)).toEqual(['run'])
  expect(work(hero)).toEqual(['48', '49', '50 250 hit', '51'])
  expect(openReviews(hero.sprite)).toMatchObject([{ kind: 'renamed', name: 'sprint' }])
})
