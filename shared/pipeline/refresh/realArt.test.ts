// Edits real animations at random. FRAMEFALL_TRIALS sets how often, and prints the shares.

import { readdirSync, readFileSync } from 'node:fs'
import { chunk, range } from 'es-toolkit'
import { expect, it } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { EDITS, picker, sheetOf, type Art } from '#testing/sprites/artEdits'
import { linkedSprite } from '#testing/sprites/linkedSprite'
import { plus } from '../../base/geometry'
import { ImageLoader } from '../../codecs/imageLoader'
import { isSame } from '../../document/merge'
import { crop, visibleBounds, type RgbaImage } from '../../imaging/image'
import { hashImage } from '../../imaging/trim'
import { pivotOf, sliceOf, slicesShownBy } from '../../sprite/lookup'
import type { Sprite } from '../../sprite/model'
import { openMatches } from '../../sprite/reconcile/reviews'
import { importSource } from '../import/importSource'

const { FRAMEFALL_TRIALS: trials, FRAMEFALL_SEED: firstSeed = 0 } = process.env

/**
 * Swapped lookalikes (two), a frame replaced by a copy of another, a new frame more like the old one than its retouch is,
 * a recolour that gives one frame another's pixels, a fading silhouette (two), a twin in a sheet whose grid is missed,
 * a recolour of two swapped frames that differed only in their colours, a new frame in the place of a held one,
 * and retouches that a grid of half the height would part from their drawings.
 */
const HARD_SEEDS = [10849, 30267, 10994, 30544, 40270, 50387, 60458, 50394, 70847, 90960, 110420]

/** Runs of 4 to 10 frames, all of one size. */
async function realAnimations() {
  const inside = (folder: string) => readdirSync(corpusPath(folder)).map((name) => [corpusPath(folder, name), {}])
  const sheets = ['sheets', 'more-sheets'].flatMap((folder) =>
    Object.entries(JSON.parse(readFileSync(corpusPath(folder, 'truth.json'), 'utf8'))).flatMap(([name, { cell }]) =>
      cell && !/tiles/.test(name) ? [[corpusPath(folder, name), { cell: { width: cell[0], height: cell[1] } }]] : [],
    ),
  )
  const animations: { name: string; images: RgbaImage[] }[] = []
  for (const [path, options] of [...sheets, ...inside('folders'), ...inside('gifs')]) {
    const [loader, { documents }] = [new ImageLoader(host), await importSource(path, host, options)]
    for (const { name, content: sprite } of documents) {
      for (const run of sprite.animations.flatMap((animation) => chunk(slicesShownBy(animation), 10))) {
        const images = await Promise.all(run.map((id) => loader.picture(sliceOf(sprite, id).picture)))
        const isEven = images.every(
          (each) => each.width === images[0].width && each.height === images[0].height && visibleBounds(each),
        )
        if (isEven && images.length >= 4) animations.push({ name, images })
      }
    }
  }
  return animations
}

/**
 * From the best to the worst. Work that is set aside is warned of. It is `replaced` when it stays, unasked, on a new
 * drawing that has taken the very place of its own.
 */
const OUTCOMES = ['right', 'asked', 'set aside', 'replaced', 'wrong']

const LAYOUTS = {
  folder: (images: RgbaImage[]) => Object.fromEntries(images.map((image, at) => [`run/${at + 1}.png`, png(image)])),
  strip: (images: RgbaImage[]) => ({ 'sheet.png': png(sheetOf(images)) }),
  sheet: (images: RgbaImage[]) => ({ 'sheet.png': png(sheetOf(images, 4)) }),
}

async function trial(seed: number, animations: Awaited<ReturnType<typeof realAnimations>>) {
  const pick = picker(seed)
  const { name, images } = animations[pick(animations.length)]
  // The frame that is inserted is one of the animation's own, so it is as like its neighbours as any can be.
  const spareAt = pick(images.length)
  const olds = images.toSpliced(spareAt, 1)
  const layout = Object.keys(LAYOUTS)[pick(3)]
  const chosen = Object.keys(EDITS).filter((edit) => pick(edit === 'swap' || edit === 'nudge' ? 8 : 2) === 0)
  const edits = chosen.length > 0 ? chosen : ['retouch']
  const unedited: Art = { frames: olds.map((image, was) => ({ image, was })), shift: { x: 0, y: 0 } }
  const art = edits.reduce((each, edit) => EDITS[edit](each, pick, images[spareAt]), unedited)

  const cell = { width: olds[0].width, height: olds[0].height }
  const source = layout === 'folder' ? ['/hero'] : ['/hero/sheet.png', { cell, colorKey: null }]
  const linked = await linkedSprite(LAYOUTS[layout](olds), ...source)
  linked.keepsSignatures = true
  await linked.refresh()
  olds.forEach((_, at) => linked.notify(String(at), at))
  linked.edit(({ animations: [{ frames }] }) =>
    frames.forEach(({ poses }, at) => (poses[0].sockets = [{ id: `s${at}`, name: 'hand', x: 0, y: 0, angle: 0 }])),
  )
  const before = linked.sprite
  await linked.refresh(LAYOUTS[layout](art.frames.map(({ image }) => image)))
  const isKept = (index: number) => art.frames.some(({ was }) => was === index)
  const origins = art.frames.map(({ was }) => hashImage(was === undefined ? images[spareAt] : olds[was]))
  const verdicts = olds.map((old, at) => {
    const hash = hashImage(old)
    const isRemoved = olds.some((twin, index) => hashImage(twin) === hash && !isKept(index))
    const verdict = judge(before, linked.sprite, at, art, (index) => origins[index] === hash, isRemoved)
    const isReplaced = verdict === 'wrong' && !isKept(at) && art.frames[at]?.was === undefined
    return isReplaced && judge(before, linked.sprite, at, art, (index) => index === at, true) === 'right'
      ? 'replaced'
      : verdict
  })
  return { seed, name, layout, edits, verdicts, outcome: OUTCOMES.findLast((each) => verdicts.includes(each)) }
}

/** What became of the work on one old frame. `isIt` says whether a new frame was that drawing, or one just like it. */
function judge(
  before: Sprite,
  after: Sprite,
  at: number,
  { frames, shift }: Art,
  isIt: (index: number) => boolean,
  isRemoved: boolean,
) {
  const [animation] = after.animations
  const notify = animation.notifies.find(({ name }) => name === String(at))
  const pose = animation.frames.find(({ id }) => id === notify?.frame)?.poses[0]
  if (!pose) return isRemoved ? 'right' : 'set aside'
  if (openMatches(after).some(({ slice }) => slice === pose.slice)) return 'asked'
  const [was, now] = [pivotOf(before, before.animations[0].frames[at].poses[0]), pivotOf(after, pose)]
  const [socket] = pose.sockets ?? []
  // Where a sheet's cells have exactly doubled, the old grid still cuts each drawing whole, from a part of its cell.
  const { picture, width, height, hash } = sliceOf(after, pose.slice)
  const canvas = frames[0].image
  const part = { x: (picture.rect?.x ?? 0) % canvas.width, y: (picture.rect?.y ?? 0) % canvas.height, width, height }
  const isInPlace = socket?.id === `s${at}` && isSame(plus(plus(part, now), socket), plus(was, shift))
  const isShown = (image: RgbaImage) =>
    hashImage(crop(image, part)) === hash && isSame(visibleBounds(image, part), visibleBounds(image))
  return isInPlace && frames.some(({ image }, index) => isIt(index) && isShown(image)) ? 'right' : 'wrong'
}

it.skipIf(!hasCorpus)('never puts work on the wrong drawing without asking', { timeout: 1_800_000 }, async () => {
  const animations = await realAnimations()
  const results = []
  const seeds = trials ? range(Number(trials)).map((at) => at + Number(firstSeed)) : [...range(120), ...HARD_SEEDS]
  for (const seed of seeds) results.push(await trial(seed, animations))
  const tally = (outcomes) =>
    Object.fromEntries(OUTCOMES.map((each) => [each, outcomes.filter((other) => other === each).length]))
  const outcomesOf = (some) => tally(some.map(({ outcome }) => outcome))
  if (trials)
    console.table({
      'one edit': outcomesOf(results.filter(({ edits }) => edits.length === 1)),
      'several edits': outcomesOf(results.filter(({ edits }) => edits.length > 1)),
      all: outcomesOf(results),
      frames: tally(results.flatMap(({ verdicts }) => verdicts)),
    })
  expect(results.filter(({ outcome }) => outcome === 'wrong').map((each) => JSON.stringify(each))).toEqual([])
  expect(outcomesOf(results).right / results.length).toBeGreaterThan(0.6)
})
