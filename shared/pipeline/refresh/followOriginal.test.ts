import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { produce } from 'immer'
import { describe, expect, it } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { frameFiles, lettered } from '#testing/sprites/linkedSprite'
import { ImageLoader } from '../../codecs/imageLoader'
import { conflictsOf } from '../../document/storedConflicts'
import { mergeBranches, parseDocument, serializeDocument } from '../../project/documents'
import { overridesOf, resetAnimation, resetOthers } from '../../sprite/stored/overrides'
import { createVariant, swapColor, unlinkVariant, withOtherArt } from '../../sprite/variant'
import { fileLink } from '../../types/links'
import { importSource } from '../import/importSource'
import { refreshDocument } from './refreshDocument'

const colorOf = (letter: string) => `#${letter.charCodeAt(0).toString(16)}0000`
const within = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [`${folder}/${name}`, bytes]))

/** A saved `hero`, with a notify on its second frame, and its variant `foe`. */
async function game(files, source = 'hero', options = {}) {
  const root = temporaryFolder(files)
  const fileOf = (name) => `${root}/${name}.sprite.json`
  const read = (name) => parseDocument('sprite', readFileSync(fileOf(name), 'utf8'), fileOf(name))
  const save = (name, sprite) => writeFileSync(fileOf(name), serializeDocument(sprite, fileOf(name)))
  const edit = (name, change) => save(name, produce(read(name), change))
  save('hero', (await importSource(`${root}/${source}`, host, options)).documents[0].content)
  edit(
    'hero',
    ({ animations: [{ frames, notifies }] }) => void notifies.push({ id: 'n', name: 'hit', frame: frames[1].id }),
  )
  save('foe', createVariant(read('hero'), fileOf('hero')))

  /** Each exported animation, as the letters that its frames show, with their notifies and odd durations. */
  async function exported(name = 'foe') {
    const { status, stderr } = await framefall(root, `export ./${name}.sprite.json -o ./out`)
    if (status !== 0) return stderr
    const { animations, images, pages } = JSON.parse(readFileSync(`${root}/out/${name}.json`, 'utf8'))
    const page = await new ImageLoader(host).image({ file: `${root}/out/${pages[0].image}` })
    return animations.map(({ name: played, directions, notifies, durations }) => {
      const frames = directions[0].frames.map(({ image }, index) => {
        const letter = String.fromCharCode(page.data[4 * (images[image].y * page.width + images[image].x)])
        const marks = notifies.flatMap((notify) => (notify.frame === index ? `!${notify.name}` : []))
        return [letter, ...marks, durations[index] === 100 ? '' : `@${durations[index]}`].join('')
      })
      return `${played}: ${frames.join(' ')}`
    })
  }
  const refreshed = async (name) =>
    (await refreshDocument({ name, file: fileOf(name), content: read(name) }, host)).content
  const useArt = (path) => edit('foe', (foe) => withOtherArt(read('foe'), foe.sources[0].id, path && `${root}/${path}`))
  const paint = (more) => Object.entries(more).forEach(([name, bytes]) => writeFileSync(`${root}/${name}`, bytes))
  return { root, fileOf, read, save, edit, exported, refreshed, useArt, paint }
}

const HERO = within('hero', frameFiles({ cut: 'abc', idle: 'de' }))
const retime = (index, durationMs) => (sprite) => void (sprite.animations[0].frames[index].durationMs = durationMs)

describe('a closed variant', () => {
  it('follows its original’s design and art, in its own palette', async () => {
    const { edit, exported, paint } = await game(HERO)
    edit('foe', (foe) => swapColor(swapColor(foe, colorOf('a'), colorOf('b')), colorOf('b'), colorOf('z')))
    edit('hero', retime(0, 40))
    edit('hero', ({ animations }) => void (animations[1].name = 'rest'))
    paint(within('hero', frameFiles({ cut: 'axbc' })))
    expect(await exported()).toEqual(['cut: b@40 x z!hit c', 'rest: d e'])
    expect(await exported('hero')).toEqual(['cut: a@40 x b!hit c', 'rest: d e'])
  })

  it('keeps what was changed in it, until that is reset', async () => {
    const { edit, save, exported, refreshed } = await game(HERO)
    edit('foe', retime(0, 10))
    edit('foe', (foe) => void Object.assign(foe, { animations: foe.animations.slice(0, 1), pivot: { x: 0, y: 0 } }))
    edit('hero', retime(0, 40))
    edit('hero', retime(2, 50))
    expect(await exported()).toEqual(['cut: a@10 b!hit c@50'])

    const foe = await refreshed('foe')
    const { animations, hasOthers } = overridesOf(foe)
    expect([animations.map(({ name }) => name), hasOthers]).toEqual([['cut', 'idle'], true])
    const reset = resetOthers(animations.reduce((sprite, { id }) => resetAnimation(sprite, id), foe))
    expect(overridesOf(reset)).toEqual({ animations: [], hasOthers: false })
    save('foe', reset)
    expect(await exported()).toEqual(['cut: a@40 b!hit c@50', 'idle: d e'])
  })

  it('holds the design once while it changes nothing but colours', async () => {
    const { edit, fileOf } = await game(HERO)
    edit('foe', (foe) => swapColor(foe, colorOf('a'), colorOf('z')))
    const stored = JSON.parse(readFileSync(fileOf('foe'), 'utf8'))
    expect([stored.version, stored.variantOf]).toEqual([
      2,
      { file: 'hero.sprite.json', sources: [stored.sources[0].id] },
    ])
  })

  it('may have variants of its own', async () => {
    const { edit, save, read, fileOf, exported } = await game(HERO)
    edit('foe', (foe) => swapColor(foe, colorOf('a'), colorOf('y')))
    save('boss', swapColor(createVariant(read('foe'), fileOf('foe')), colorOf('b'), colorOf('z')))
    edit('foe', (foe) => swapColor(foe, colorOf('a'), colorOf('x')))
    edit('hero', retime(2, 50))
    expect((await exported('boss'))[0]).toBe('cut: x z!hit c@50')
  })

  it('follows a move of its original, and of a file that the design which it last saw names', async () => {
    const { root, edit, save, refreshed, exported, read } = await game({ ...HERO, 'loot.txt': '' })
    edit(
      'hero',
      ({ animations }) => void (animations[0].notifies[0].payload = { drops: fileLink({ value: `${root}/loot.txt` }) }),
    )
    save('foe', produce(await refreshed('foe'), retime(0, 10)))
    for (const move of ['./hero.sprite.json ./knight.sprite.json', './loot.txt ./gold.txt'])
      expect((await framefall(root, `move ${move}`)).status).toBe(0)
    const [{ payload }] = read('foe').variantOf.seen.animations[0].notifies
    expect(payload).toEqual({ drops: fileLink({ value: `${root}/gold.txt` }) })
    edit('knight', retime(2, 50))
    expect((await exported())[0]).toBe('cut: a@10 b!hit c@50')
  })

  it('is not exported without its original, round a circle, or while the original has lost a notify', async () => {
    const { root, fileOf, read, save, exported } = await game(HERO)
    rmSync(`${root}/hero/cut/2.png`)
    expect(await exported()).toMatch(/foe.sprite.json.*follows hero, which has changed art/)
    save('hero', createVariant(read('foe'), fileOf('foe')))
    expect(await exported()).toMatch(/foe.sprite.json.*circle/)
    rmSync(fileOf('hero'))
    expect(await exported()).toMatch(/foe.sprite.json.*hero.sprite.json/)
  })

  it('is not exported while a frame that was changed in it shows a drawing that has gone', async () => {
    const { root, edit, save, refreshed, exported, paint } = await game(HERO)
    edit('foe', retime(0, 10))
    rmSync(`${root}/hero/cut`, { recursive: true })
    mkdirSync(`${root}/hero/cut`)
    paint(within('hero', frameFiles({ cut: 'bc' })))
    expect(await exported()).toMatch(/foe.sprite.json.*has lost the drawings.*: cut\./)
    const foe = await refreshed('foe')
    save('foe', resetAnimation(foe, foe.animations[0].id))
    expect(await exported()).toEqual(['cut: b!hit c', 'idle: d e'])
  })

  it('merges without repeating its original’s conflicts', async () => {
    const { read, edit, refreshed } = await game(HERO)
    const base = read('foe')
    edit('hero', retime(0, 40))
    const ours = produce(await refreshed('foe'), retime(1, 10))
    edit('hero', retime(0, 50))
    const merged = mergeBranches(base, ours, produce(await refreshed('foe'), retime(2, 20)))
    expect([conflictsOf(merged), merged.animations[0].frames.map(({ durationMs }) => durationMs)]).toEqual([
      [],
      [40, 10, 20],
    ])
  })
})

describe('other art', () => {
  const ORC = within('orc', frameFiles({ idle: 'DE', cut: 'ABC', extra: 'F' }))
  const sheet = (...rows) => png(lettered(...rows))
  const CELL = { cell: { width: 1, height: 1 }, colorKey: null }

  it('pairs by the names of its animations, and can be given up', async () => {
    const { useArt, exported } = await game({ ...HERO, ...ORC })
    useArt('orc')
    expect(await exported()).toEqual(['cut: A B!hit C', 'idle: D E'])
    useArt()
    expect(await exported()).toEqual(['cut: a b!hit c', 'idle: d e'])
  })

  it('holds up the export while only one of the two has gained a frame', async () => {
    const { useArt, exported, paint } = await game({ ...HERO, ...ORC })
    useArt('orc')
    paint(within('orc', frameFiles({ cut: 'AXBC' })))
    expect(await exported()).toMatch(/foe.sprite.json.*orc does not have the same frames.*: cut\./)
    paint(within('hero', frameFiles({ cut: 'axbc' })))
    expect(await exported()).toEqual(['cut: A X B!hit C', 'idle: D E'])
  })

  it('on a sheet of the same size is cut as the original’s is', async () => {
    const { useArt, exported } = await game(
      { 'hero.png': sheet('ab', 'c.'), 'orc.png': sheet('AB', 'CD') },
      'hero.png',
      CELL,
    )
    useArt('orc.png')
    expect(await exported()).toEqual(['all: A B!hit C'])
  })

  it('of another kind pairs by number', async () => {
    const { useArt, exported } = await game(
      { 'hero.png': sheet('abc'), ...frameFiles({ orc: 'ABC' }) },
      'hero.png',
      CELL,
    )
    useArt('orc')
    expect(await exported()).toEqual(['all: A B!hit C'])
  })

  it('that is missing is named, and nothing is lost', async () => {
    const { useArt, exported, refreshed, read } = await game(HERO)
    useArt('nowhere')
    expect(await exported()).toContain('nowhere')
    expect(await refreshed('foe')).toEqual(read('foe'))
  })

  it.each([
    [undefined, 'hero', 'a x b!hit c'],
    ['orc', 'orc', 'A X B!hit C'],
  ])('(%s) is still followed once the variant is unlinked', async (art, folder, expected) => {
    const { useArt, save, refreshed, exported, paint, edit } = await game({ ...HERO, ...ORC })
    useArt(art)
    save('foe', unlinkVariant(await refreshed('foe')))
    edit('hero', retime(0, 40))
    paint(within(folder, frameFiles({ cut: art ? 'AXBC' : 'axbc' })))
    expect(await exported()).toEqual([`cut: ${expected}`, art ? 'idle: D E' : 'idle: d e'])
  })
})
