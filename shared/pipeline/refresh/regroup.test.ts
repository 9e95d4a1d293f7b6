import { writeFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { openDocument } from '#testing/fixtures'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { walker } from '#testing/sheets/art'
import { onGrid } from '#testing/sheets/layOut'
import { serializeDocument } from '../../project/documents'
import { mergeInto } from '../../sprite/edits/mergeInto'
import {
  joinAnimations,
  setFrameRate,
  slicesOfAnimations,
  splitByImage,
  splitByRow,
  takeAnimations,
} from '../../sprite/edits/regroup'
import { joinAsDirections, splitByDirection } from '../../sprite/edits/regroupDirections'
import { changeStripGrids, gridBehind } from '../../sprite/edits/stripGrids'
import type { Sprite } from '../../sprite/model'
import { importSource } from '../import/importSource'
import { refreshSprite } from './refreshDocument'

let seed = 0
const pose = () => png(walker(24, 24, 1, ++seed)[0])
const strip = (count: number) => png(onGrid([walker(32, 32, count, ++seed)]).image)
const lengths = ({ animations }: Sprite) => animations.map(({ name, frames }) => `${name} ${frames.length}`).join(', ')
const idsOf = ({ animations }: Sprite, ...names: string[]) =>
  animations.filter(({ name }) => names.includes(name)).map(({ id }) => id)

const shownIn = (sprite: Sprite, animation: string) =>
  slicesOfAnimations(sprite, idsOf(sprite, animation)).map(({ name }) => name)

async function pack(...names: string[]) {
  const folder = temporaryFolder(
    Object.fromEntries(names.map((name) => [name, /[A-Z]/.test(name) ? strip(4) : pose()])),
  )
  const sprites = (await importSource(folder, host)).documents.map(({ content }) => content as Sprite)
  /** Saved, opened again and refreshed. */
  async function reopened(sprite: Sprite) {
    const file = `${folder}/a.sprite.json`
    writeFileSync(file, serializeDocument(sprite, file))
    const { content, problems } = await refreshSprite(await openDocument(file), host)
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
    return content
  }
  return { sprites, reopened, draw: (name: string) => writeFileSync(`${folder}/${name}`, pose()) }
}

describe('a regrouped sprite', () => {
  it('follows both folders once two are merged, though their ids were alike', async () => {
    const { sprites, reopened, draw } = await pack(
      'a/hero/idle_1.png',
      'b/hero/idle/left/1.png',
      'b/hero/idle/up/1.png',
    )
    const merged = mergeInto(sprites[0], sprites[1])
    expect((await reopened(merged)).animations).toEqual(merged.animations)
    for (const name of ['a/hero/idle_2.png', 'a/hero/run_1.png', 'b/hero/idle/up/2.png', 'b/hero/idle/up/3.png'])
      draw(name)
    const after = await reopened(merged)
    expect(lengths(after).split(', ').sort()).toEqual(['idle 2 3', 'idle 2', 'run 1'].sort())
    expect(after.directions.map(({ name }) => name)).toEqual(['left', 'up'])
  })

  it('has an animation that was moved, which the other sprite does not get back', async () => {
    const { sprites, reopened, draw } = await pack(
      'cat/idle_1.png',
      'cat/run_1.png',
      'cat/walk_1.png',
      'dog/idle_1.png',
    )
    const first = takeAnimations(sprites[0], idsOf(sprites[0], 'run'))
    const second = takeAnimations(first.rest!, idsOf(sprites[0], 'walk'))
    const dog = mergeInto(mergeInto(sprites[1], first.taken), second.taken)
    for (const name of ['cat/run_2.png', 'cat/jump_1.png']) draw(name)
    expect(lengths(await reopened(dog))).toBe('idle 1, run 2, walk 1')
    expect(dog.sources).toHaveLength(2)
    expect(lengths(await reopened(second.rest!))).toBe('idle 1, jump 1')
  })

  it('stays split by image, and new images follow', async () => {
    const { sprites, reopened, draw } = await pack('props/rock_1.png', 'props/rock_2.png')
    const split = splitByImage(sprites[0], sprites[0].animations[0].id)
    draw('props/rock_3.png')
    expect(lengths(await reopened(split))).toBe('rock_1 1, rock_2 1, rock_3 1')
  })

  it('stays joined, with its frame rate', async () => {
    const { sprites, reopened, draw } = await pack('cat/jump_1.png', 'cat/land_1.png')
    const ids = idsOf(sprites[0], 'jump', 'land')
    const joined = setFrameRate(joinAnimations(sprites[0], ids), ids[0], 20)
    draw('cat/jump_2.png')
    const { animations, slices } = await reopened(joined)
    const shown = animations[0].frames.map(({ poses }) => slices.find(({ id }) => id === poses[0].slice)?.name)
    expect([animations.length, animations[0].defaultDurationMs, shown]).toEqual([
      1,
      50,
      ['jump_1.png', 'jump_2.png', 'land_1.png'],
    ])
  })

  it('keeps the directions that it was given, and new frames follow', async () => {
    const { sprites, reopened, draw } = await pack('cat/idle_1.png', 'cat/walk_izq_1.png', 'cat/walk_der_1.png')
    const [, der, izq] = sprites[0].animations
    const step = ({ id, frames }) => [{ id: `step ${id}`, name: 'step', frame: frames[0].id }]
    const worked = {
      ...sprites[0],
      animations: sprites[0].animations.map((each) => ({ ...each, notifies: step(each) })),
    }
    const joined = joinAsDirections(worked, [der.id, izq.id])
    for (const name of ['cat/walk_izq_2.png', 'cat/walk_der_2.png']) draw(name)
    const after = await reopened(joined)
    expect([lengths(after), after.directions.map(({ name }) => name)]).toEqual(['idle 1, walk 2', ['der', 'izq']])
    expect(shownIn(after, 'walk')).toEqual(['walk_der_1.png', 'walk_izq_1.png', 'walk_der_2.png', 'walk_izq_2.png'])
    expect(after.animations[1].notifies).toHaveLength(1)
  })

  it('stays split by direction, and new frames follow', async () => {
    const { sprites, reopened, draw } = await pack('town/guard/1/1.png', 'town/guard/2/1.png', 'town/guard/3/1.png')
    const split = splitByDirection(sprites[0], sprites[0].animations[0].id)
    draw('town/guard/2/2.png')
    const after = await reopened(split)
    expect([lengths(after), after.directions.length]).toEqual(['guard_1 1, guard_2 2, guard_3 1', 1])
    expect(shownIn(after, 'guard_2')).toEqual(['guard/2/1.png', 'guard/2/2.png'])
  })

  it('stays split by row', async () => {
    const { sprites, reopened } = await pack('cat/Idle.png', 'cat/Run.png')
    const run = idsOf(sprites[0], 'Run')
    const halves = await reopened(changeStripGrids(sprites[0], run, { height: 16 }))
    expect(lengths(await reopened(splitByRow(halves, run[0])))).toBe('Idle 4, Run 1 4, Run 2 4')
  })

  it('cuts a strip as it was told, or not at all', async () => {
    const { sprites, reopened } = await pack('cat/Idle.png', 'cat/Run.png')
    const wide = await reopened(changeStripGrids(sprites[0], idsOf(sprites[0], 'Run'), { width: 64, height: 32 }))
    expect(lengths(wide)).toBe('Idle 4, Run 2')
    const whole = await reopened(changeStripGrids(wide, idsOf(wide, 'Idle'), null))
    expect(lengths(await reopened(whole))).toBe('Idle 1, Run 2')
  })

  it('keeps a strip’s margin and spacing when its frame size is corrected', async () => {
    const { sprites, reopened } = await pack('cat/Idle.png', 'cat/Run.png')
    const run = idsOf(sprites[0], 'Run')
    const gaps = { margin: { x: 1, y: 0 }, spacing: { x: 2, y: 0 } }
    const spaced = await reopened(changeStripGrids(sprites[0], run, { width: 30, ...gaps }))
    // As if the gaps had been guessed.
    const guessed = { ...spaced, sources: spaced.sources.map((source) => ({ ...source, options: undefined })) }
    const lower = await reopened(changeStripGrids(guessed, run, { height: 31 }))
    const slices = lower.slices.filter(({ name }) => name?.startsWith('Run'))
    expect(slices.map(({ picture }) => picture.rect?.x)).toEqual([1, 33, 65, 97])
    expect(gridBehind(lower, slices[0])).toEqual({ width: 30, height: 31, ...gaps })
  })
})
