import { describe, expect, it } from 'vitest'
import { png } from '#testing/images'
import { frameFiles, lettered, linkedSprite } from '#testing/sprites/linkedSprite'
import { importFileList } from '../../formats/frames/importFrames'
import { compileSprite } from '../../sprite/compile'
import { createAnimation } from '../../sprite/create'
import { discardOrphan, placeOrphan } from '../../sprite/reconcile/orphans'
import { relinkSource } from '../../sprite/reconcile/relinkSource'

const box = (name: string) => ({ id: name, name, x: 0, y: 0, width: 1, height: 1 })

/** A swing whose second frame has a box, a notify and a duration. */
async function swing(letters: string, others = {}) {
  const linked = await linkedSprite(frameFiles({ swing: letters, ...others }))
  linked.notify('hit', 1)
  linked.edit(({ animations: [{ frames }] }) => {
    frames[1].durationMs = 50
    frames[1].poses[0].boxes = [box('blade')]
  })
  return linked
}
const WORK = '[blade]!hit@50'

describe('a linked folder', () => {
  it('is left alone while nothing changes', async () => {
    expect(await (await swing('abc')).refresh()).toEqual({ changed: false, problems: [] })
  })

  it.each([
    ['a repaint', 'abc', 'aBc', 'a B* c'],
    ['everything repainted', 'abc', 'ABC', 'A B* C'],
    ['an added file', 'abc', 'abcd', 'a b* c d'],
    ['an insertion', 'abc', 'axbc', 'a x b* c'],
    ['a removal', 'abc', 'bc', 'b* c'],
    ['a gap in the numbers', 'abc', '.BC', 'B* C'],
    ['a swap', 'abc', 'cab', 'c a b*'],
    ['an insertion and repaints', 'abc', 'xaBC', 'x a B* C'],
    ['an insertion before twins', 'aab', 'xaab', 'x a a* b'],
    ['an insertion between twins', 'aab', 'axab', 'a x a* b'],
    ['a repainted twin', 'aaa', 'Aaa', 'A a* a'],
    ['a repaint into a twin', 'abc', 'acc', 'a c* c'],
  ])('follows %s', async (_, before, after, expected) => {
    const linked = await swing(before)
    expect(await linked.refresh(frameFiles({ swing: after }))).toEqual({ changed: true, problems: [] })
    expect(linked.outline()).toEqual([`swing: ${expected.replace('*', WORK)}`])
  })

  it('admits a guess', async () => {
    const linked = await swing('abc')
    expect((await linked.refresh(frameFiles({ swing: 'axBc' }))).problems).toEqual(['unsure'])
  })

  it('follows a renamed state under its old name, but not a backup copy', async () => {
    const linked = await swing('abc')
    await linked.refresh(frameFiles({ slash: 'aBc' }))
    expect(linked.outline()).toEqual([`swing: a B${WORK} c`])
    expect(linked.sprite.reviews).toMatchObject([{ kind: 'renamed', name: 'slash' }])
    await linked.refresh(frameFiles({ old: 'aBc', slash: 'xyz' }))
    expect(linked.outline()).toEqual(['old: a B c', `swing: x y${WORK} z`])
  })

  it('follows a picture into another state', async () => {
    const linked = await swing('abc', { tumble: 'de' })
    expect((await linked.refresh(frameFiles({ swing: 'ac', tumble: 'bde' }))).problems).toEqual([])
    expect(linked.outline()).toEqual(['swing: a c', `tumble: b${WORK} d e`])
  })

  it('gains directions, and follows an insertion made in one at a time', async () => {
    const linked = await swing('ab')
    await linked.refresh(frameFiles({ 'swing/0': 'ab', 'swing/1': 'cd', 'swing/2': 'ef' }))
    expect(linked.sprite.directions.map(({ name }) => name)).toEqual(['0', '1', '2'])
    linked.edit(({ animations }) => (animations[0].frames[1].poses[1].boxes = [box('side')]))
    await linked.refresh(frameFiles({ 'swing/0': 'ab', 'swing/1': 'cyd', 'swing/2': 'ef' }))
    await linked.refresh(frameFiles({ 'swing/0': 'axb', 'swing/1': 'cyd', 'swing/2': 'ef' }))
    await linked.refresh(frameFiles({ 'swing/0': 'axb', 'swing/1': 'cyd', 'swing/2': 'ezf' }))
    expect(linked.outline()).toEqual(['swing: ace xyz b[blade]d[side]f!hit@50'])
  })

  it("keeps the designer's renaming, deleting, reordering and duplicating", async () => {
    const linked = await linkedSprite(frameFiles({ idle: 'abcd', jump: 'ef' }))
    linked.edit(({ animations }) => {
      const [a, b, , d] = animations[0].frames
      animations[0].frames = [d, a, { ...a, id: 'copy' }, b]
      animations[0].name = 'run'
      animations.pop()
    })
    await linked.refresh(frameFiles({ idle: 'Axbcd', jump: 'efg', run: 'h' }))
    expect(linked.outline()).toEqual(['run: d A A x b', 'run 2: h'])
  })

  it.each([false, true])('does not bring back a deleted frame that goes and returns (slice too: %s)', async (isCut) => {
    const linked = await linkedSprite(frameFiles({ idle: 'abcd' }))
    linked.edit(({ animations, slices }) =>
      [animations[0].frames, isCut ? slices : []].map((list) => list.splice(1, 1)),
    )
    for (const idle of ['acD', 'acd', 'abcd', 'abcdx']) await linked.refresh(frameFiles({ idle }))
    expect([linked.outline(), linked.sprite.slices.length]).toEqual([['idle: a c d x'], isCut ? 4 : 5])
    // Another drawing in its place is new.
    for (const idle of ['acd', 'aycd']) await linked.refresh(frameFiles({ idle }))
    expect(linked.outline()).toEqual(['idle: a y c d'])
  })

  it('does not give a split-off sprite the rest', async () => {
    const linked = await linkedSprite(frameFiles({ idle: 'ab', jump: 'cd' }))
    linked.edit((sprite) => {
      sprite.animations.pop()
      sprite.slices.length = 2
      sprite.sources[0].partial = true
    })
    expect((await linked.refresh(frameFiles({ idle: 'ab', jump: 'Cde', run: 'f' }))).changed).toBe(false)
    await linked.refresh(frameFiles({ idle: 'axb', jump: 'Cde', run: 'f' }))
    expect([linked.outline(), linked.sprite.slices.length]).toEqual([['idle: a x b'], 3])
  })

  it('loses nothing to a missing folder or a half-written frame', async () => {
    const linked = await swing('abc')
    expect(await linked.refresh({})).toEqual({ changed: false, problems: ['missing'] })
    const halfWritten = { ...frameFiles({ swing: 'abc' }), 'swing/2.png': png(lettered('B')).subarray(0, 40) }
    expect(await linked.refresh(halfWritten)).toMatchObject({ changed: false, problems: [expect.any(String)] })
  })

  it('can be relinked', async () => {
    const linked = await swing('abc')
    linked.sprite = relinkSource(linked.sprite, linked.sprite.sources[0].id, '/hero/moved')
    expect(await linked.refresh(frameFiles({ 'moved/swing': 'abc' }))).toEqual({ changed: false, problems: [] })
    expect(linked.sprite.slices[0].picture.file).toBe('/hero/moved/swing/1.png')
  })

  it('keeps to a list of files', async () => {
    const linked = await swing('abc')
    const { documents } = await importFileList(['/hero/swing/1.png', '/hero/swing/2.png'], linked.host)
    Object.assign(linked, { sprite: documents[0].content })
    await linked.refresh(frameFiles({ swing: 'aBcd' }))
    expect(linked.outline()).toEqual(['swing: a B'])
  })
})

describe('an orphan', () => {
  it('is reported each time, until its picture returns', async () => {
    const linked = await swing('abc')
    expect(await linked.refresh(frameFiles({ swing: 'ac' }))).toEqual({ changed: true, problems: ['linkStrayWork'] })
    expect(await linked.refresh()).toEqual({ changed: false, problems: ['linkStrayWork'] })
    expect((await linked.refresh(frameFiles({ swing: 'acb' }))).problems).toEqual([])
    expect(linked.outline()).toEqual([`swing: a c b${WORK}`])
  })

  it('can be placed or discarded', async () => {
    const linked = await swing('abc')
    await linked.refresh(frameFiles({ swing: 'ac' }))
    const [{ id }] = linked.sprite.strays!
    const [animation] = linked.sprite.animations
    expect(discardOrphan(linked.sprite, id).strays).toBeUndefined()
    linked.sprite = placeOrphan(linked.sprite, id, animation.id, animation.frames[1].id)
    expect([linked.outline(), await linked.refresh()]).toEqual([
      [`swing: a c${WORK}`],
      { changed: false, problems: [] },
    ])
  })

  it('shortens a range, and gives it back its end', async () => {
    const linked = await linkedSprite(frameFiles({ swing: 'abcd' }))
    linked.notify('armed', 1, 3)
    expect((await linked.refresh(frameFiles({ swing: 'abc' }))).problems).toEqual(['linkStrayWork'])
    expect(linked.outline()).toEqual(['swing: a b!armed c!armed'])
    await linked.refresh(frameFiles({ swing: 'abcd' }))
    expect(linked.outline()).toEqual(['swing: a b!armed c d!armed'])
  })

  it('waits for a whole state, while one without work just goes', async () => {
    const linked = await swing('abc', { tumble: 'd', walk: 'e' })
    linked.edit(({ animations }) => (animations[0].name = 'slash'))
    expect((await linked.refresh(frameFiles({ walk: 'e' }))).problems).toEqual(['linkStrayWork', 'linkVanished'])
    expect(linked.outline()).toEqual(['slash: ', 'walk: e'])
    await linked.refresh(frameFiles({ swing: 'abc', tumble: 'd', walk: 'e' }))
    expect(linked.outline()).toEqual([`slash: a b${WORK} c`, 'tumble: d', 'walk: e'])
  })
})

describe('a sheet', () => {
  const sheet = (...rows: string[]) => ({ 'sheet.png': png(lettered(...rows)) })

  async function withRow() {
    const linked = await linkedSprite(sheet('abc', 'de.'), '/hero/sheet.png', {
      cell: { width: 1, height: 1 },
      colorKey: null,
    })
    linked.edit(({ animations }) => {
      animations.push(createAnimation({ id: 'row', name: 'row', frames: animations[0].frames.slice(0, 3) }))
    })
    linked.notify('hit', 2, undefined, 1)
    return linked
  }

  it.each([
    ['no change', ['abc', 'de.'], ['all: a b c d e', 'row: a b c!hit']],
    ['a repaint', ['abC', 'de.'], ['all: a b C d e', 'row: a b C!hit']],
    ['a cell inserted', ['axb', 'cde'], ['all: a x b c d e', 'row: a x b c!hit']],
    ['a widening', ['abcx', 'de.y'], ['all: a b c x d e y', 'row: a b c!hit x']],
  ])('follows %s', async (change, rows, expected) => {
    const linked = await withRow()
    expect(await linked.refresh(sheet(...rows))).toEqual({ changed: change !== 'no change', problems: [] })
    expect(linked.outline()).toEqual(expected)
  })

  it('puts frames back in their places when their cells return', async () => {
    const linked = await withRow()
    expect((await linked.refresh(sheet('a..', 'de.'))).problems).toHaveLength(4)
    expect((await linked.refresh(sheet('abc', 'de.'))).problems).toEqual([])
    expect(linked.outline()).toEqual(['all: a b c d e', 'row: a b c!hit'])
  })

  it('does not bring back a cell that the designer deleted', async () => {
    const linked = await withRow()
    linked.edit(({ animations, slices }) =>
      [slices, ...animations.map(({ frames }) => frames)].map((list) => list.splice(1, 1)),
    )
    await linked.refresh(sheet('aBC', 'de.'))
    expect(linked.outline()).toEqual(['all: a C d e', 'row: a C!hit'])
  })

  it('does not bring back a deleted frame whose cell goes and returns', async () => {
    const linked = await withRow()
    linked.edit(({ animations }) => animations[1].frames.splice(1, 1))
    await linked.refresh(sheet('a.c', 'de.'))
    await linked.refresh(sheet('abc', 'de.'))
    expect(linked.outline()).toEqual(['all: a b c d e', 'row: a c!hit'])
  })

  it('keeps two slices of one cell', async () => {
    const linked = await withRow()
    linked.edit(({ slices }) => slices.push({ ...slices[0], id: 'second' }))
    expect(await linked.refresh()).toEqual({ changed: false, problems: [] })
  })

  it('moves free rectangles with their pictures', async () => {
    const linked = await linkedSprite(sheet('a.b.....'), '/hero/sheet.png', {
      cell: { width: 1, height: 1 },
      colorKey: null,
    })
    linked.edit(({ sources }) => Object.assign(sources[0], { grid: undefined }))
    await linked.refresh(sheet('a....b..'))
    expect(linked.sprite.slices.map(({ picture }) => picture.rect?.x)).toEqual([0, 5])
  })
})

describe("Aseprite's atlas", () => {
  /** Frames in the order of `letters`, packed as in `page`, with a notify and a box on the one that shows `b`. */
  function atlas(letters: string, page: string, { duration = 100, data = 'hit', x = 0 } = {}) {
    const frames = letters.split('').map((letter, index) => {
      return { filename: `hero ${index}`, frame: { x: page.indexOf(letter), y: 0, w: 1, h: 1 }, duration }
    })
    const frame = letters.indexOf('b')
    const keys = [0, 1].map((after) => ({ frame: frame + after, bounds: { x, y: 0, w: 1 - after, h: 1 } }))
    const meta =
      frame < 0 ? {} : { layers: [{ name: 'fx', cels: [{ frame, data }] }], slices: [{ name: 'blade', keys }] }
    const frameTags = [{ name: 'swing', from: 0, to: letters.length - 1 }]
    return {
      'a.json': Buffer.from(JSON.stringify({ frames, meta: { ...meta, frameTags } })),
      'a.png': png(lettered(page)),
    }
  }

  it('updates what came from it, through a repack and an insertion', async () => {
    const linked = await linkedSprite(atlas('abc', 'abc'), '/hero/a.json')
    linked.edit(({ animations }) => (animations[0].frames[2].durationMs = 50))
    await linked.refresh(atlas('axbc', 'cbxa', { duration: 80, data: 'clang', x: 3 }))
    const [{ durations, directions }] = compileSprite(linked.sprite).animations
    expect(linked.outline()).toEqual(['swing: a x b[blade]!clang c@50'])
    expect([durations, directions[0].frames[2].boxes?.[0].x]).toEqual([[80, 80, 80, 50], 2.5])
  })

  it('leaves what the designer changed or deleted', async () => {
    const linked = await linkedSprite(atlas('abc', 'abc'), '/hero/a.json')
    linked.edit(({ animations: [animation] }) => {
      animation.notifies = []
      animation.frames[1].poses[0].boxes![0].x = 9
    })
    await linked.refresh(atlas('xabc', 'abcx', { x: 3 }))
    expect(linked.outline()).toEqual(['swing: x a b[blade] c'])
    expect(linked.sprite.animations[0].frames[2].poses[0].boxes?.[0].x).toBe(9)
  })

  it('does not double a changed notify whose frame goes and returns', async () => {
    const linked = await linkedSprite(atlas('abc', 'abc'), '/hero/a.json')
    linked.edit(({ animations }) => (animations[0].notifies[0].payload = { damage: 3 }))
    await linked.refresh(atlas('ac', 'ac'))
    await linked.refresh(atlas('abc', 'abc'))
    expect(linked.sprite.animations[0].notifies).toMatchObject([{ name: 'hit', payload: { damage: 3 } }])
  })
})
