import { describe, expect, it } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { temporaryFolder } from '#testing/files'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { exportDocuments } from '#testing/formats/exports'
import { apng } from '#testing/formats/animated'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { tiles, walker } from '#testing/sheets/art'
import { inRows, onGrid } from '#testing/sheets/layOut'
import { Cancelled } from '../../base/problems'
import type { Imported } from '../../convert/format'
import { importFileList } from '../../formats/frames/importFrames'
import { serializeDocument } from '../../project/documents'
import { createSprite } from '../../sprite/create'
import type { Sprite } from '../../sprite/model'
import { importFrameFolder, importSource } from './importSource'

const dot = png(drawn('r'))
const gif = Buffer.from('R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUQAOw==', 'base64')
const spriteIn = ({ documents }: Imported) => documents[0].content as Sprite
const outline = ({ documents }: Imported) =>
  documents.map(({ name, content }) => {
    return `${name}: ${(content as Sprite).animations.map(({ name, frames }) => `${name} ${frames.length}`).join(', ')}`
  })
const reported = ({ problems }: Imported) =>
  problems.map(({ severity, file }) => `${severity} ${file.split('/').at(-1)}`)

describe('a frame folder', () => {
  it('gives the same sprite whichever level is opened', async () => {
    const folder = temporaryFolder({
      'a/hero/idle/up/0.png': dot,
      'a/hero/idle/left/0.PNG': dot,
      'a/hero/hit/0.png': dot,
    })
    const [outer, inner] = [await importSource(folder, host), await importSource(`${folder}/a/hero`, host)]
    expect(outer).toEqual(inner)
    expect(spriteIn(outer).directions).toMatchObject([
      { name: 'left', angle: 180 },
      { name: 'up', angle: 270 },
    ])
    expect(spriteIn(outer).animations).toMatchObject([
      { name: 'hit', mode: 'once' },
      { name: 'idle', mode: 'loop' },
    ])
  })

  it('is as long as its longest direction', async () => {
    const folder = temporaryFolder({ 'h/run/0/0.png': dot, 'h/run/1/0.png': dot, 'h/run/1/1.png': dot })
    const [run] = spriteIn(await importSource(folder, host)).animations
    expect(run.frames.map(({ poses }) => poses.length)).toEqual([2, 1])
  })

  it('composes Hangul names, and still finds the files', async () => {
    const folder = temporaryFolder({ ['용사/공격/1.png'.normalize('NFD')]: dot })
    const imported = await importSource(folder, host)
    expect(outline(imported)).toEqual(['용사: 공격 1'])
    expect(await host.kindOf(spriteIn(imported).sources[0].path)).toBe('folder')
  })

  it('reports a corrupt frame and stray images, ignores litter, and imports the rest', async () => {
    const folder = temporaryFolder({
      'hero/run/1.png': dot,
      'hero/run/1.bmp': dot,
      'hero/run/2.png': dot.subarray(0, 30),
      'hero/run/._1.png': 'litter',
      'hero/run/run (1x1).png': png(drawn('rg')),
      'hero/preview.png': dot,
      'hero/demo.gif': 'GIF89a',
      'hero/readme.txt': 'hello',
    })
    const imported = await importSource(folder, host)
    expect(outline(imported)).toEqual(['hero: run 1'])
    expect(reported(imported)).toEqual([
      'error 2.png',
      'warning preview.png',
      'warning 1.bmp',
      'warning run (1x1).png',
      'warning demo.gif',
    ])
  })

  it('makes an animation of each strip', async () => {
    const strip = png(drawn('rrggbb', 'rrggbb'))
    const folder = temporaryFolder({
      'frog/Run (2x2).png': strip,
      'frog/Attack 1 (2x2).png': strip,
      'frog/Attack 2 (2x2).png': strip,
      'frog/Spin_strip2.png': strip,
      'frog/Jump (2x2).png': png(drawn('rr', 'rr')),
    })
    expect(outline(await importSource(folder, host))).toEqual(['frog: Attack 1 3, Attack 2 3, Jump 1, Run 3, Spin 2'])
  })

  it('takes the number after “strip_” for a count, but not where it numbers frames', async () => {
    const poses = walker(16, 16, 8)
    const folder = temporaryFolder({
      'hero/idle_anim_strip_4.png': png(onGrid([poses.slice(0, 4)]).image),
      'hero/sword_anim_strip_4.png': png(onGrid([poses]).image),
      'hero/run_strip_1.png': png(onGrid([[poses[0]]]).image),
      'hero/run_strip_2.png': png(onGrid([[poses[1]]]).image),
    })
    expect(outline(await importSource(folder, host))).toEqual(['hero: idle 4, run_strip 2, sword 4'])
  })

  it('cuts numbered images only where each is plainly a sheet', async () => {
    const strip = png(onGrid([walker(32, 32, 5)]).image)
    const block = png(onGrid(inRows(walker(32, 32, 12), 3)).image)
    const beam = png(onGrid([Array(5).fill(walker(32, 32, 1)[0])]).image)
    const backdrop = png(onGrid(inRows(tiles(16, 20), 5)).image)
    const pairs = { Blast: [strip, strip], Actor: [block, block], beam: [strip, beam], sky: [backdrop, backdrop] }
    const files = Object.entries(pairs).flatMap(([name, pair]) => pair.map((each, n) => [`a/${name}${n}.png`, each]))
    expect(outline(await importSource(temporaryFolder(Object.fromEntries(files)), host))).toEqual([
      'a: beam 2, Blast0 5, Blast1 5, sky 2',
      'Actor0: all 12',
      'Actor1: all 12',
    ])
  })

  it('keys frames that stand on magenta, blank ones too, and says so', async () => {
    const [figure, blank] = [png(drawn('mmm', 'mrm', 'mmm')), png(drawn('mmm'))]
    const folder = temporaryFolder({ 'h/die/1.bmp': figure, 'h/die/2.bmp': blank, 'h/flash/1.bmp': blank })
    const keys = (imported: Imported) => spriteIn(imported).slices.map(({ picture }) => picture.colorKey)
    const imported = await importSource(folder, host)
    expect([keys(imported), reported(imported)]).toEqual([['#ff00ff', '#ff00ff', undefined], ['warning h']])
    const unkeyed = await importSource(folder, host, { colorKey: null })
    expect([keys(unkeyed), reported(unkeyed)]).toEqual([[undefined, undefined, undefined], []])
  })

  it.each(['png', 'apng'])('makes a sprite of an animated .%s, and warns of a Tiled map', async (extension) => {
    const animated = apng([{ image: drawn('r') }, { image: drawn('g') }])
    const imported = await importSource(
      temporaryFolder({ 'h/run/1.png': dot, [`h/boom.${extension}`]: animated, 'level.tmx': '<map/>' }),
      host,
    )
    expect([outline(imported), reported(imported)]).toEqual([['h: run 1', 'boom: boom 2'], ['warning level.tmx']])
  })

  it('only warns of a JSON file that looks like an atlas and lists no frames', async () => {
    const imported = await importSource(temporaryFolder({ 'h/run/1.png': dot, 'h/h.json': '{"a":{"frame":{}}}' }), host)
    expect([outline(imported), reported(imported)]).toEqual([['h: run 1'], ['warning h.json']])
  })

  it('prefers animated files to their preview', async () => {
    const imported = await importSource(temporaryFolder({ 'boom.gif': gif, 'preview.png': dot }), host)
    expect([outline(imported), reported(imported)]).toEqual([['boom: boom 1'], ['warning preview.png']])
  })

  it('takes numbered GIFs of one picture for frames, and tells other GIFs apart by their folders', async () => {
    const frames = temporaryFolder({ 'hero/run/1.gif': gif, 'hero/run/2.gif': gif })
    expect(outline(await importSource(frames, host))).toEqual(['hero: run 2'])
    const namesakes = temporaryFolder({ 'cat/idle.gif': gif, 'dog/idle.gif': gif })
    expect(outline(await importSource(namesakes, host))).toEqual(['cat_idle: idle 1', 'dog_idle: idle 1'])
  })

  it('does not take an export for art', async () => {
    const exported = JSON.stringify({ format: 'framefall.sprite', pages: [{ image: 'hero-0.png' }] })
    const folder = temporaryFolder({ 'hero/run/1.png': dot, 'out/hero.json': exported, 'out/hero-0.png': dot })
    expect(outline(await importSource(folder, host))).toEqual(['hero: run 1'])
  })

  it('opens a folder that holds nothing but exports as those', async () => {
    const { documents, problems } = await importSource(`${FIXTURES}/v1/exported`, host)
    expect(documents.map(({ content }) => content.kind)).toEqual(['map', 'sprite', 'map'])
    expect(problems.filter(({ severity }) => severity === 'error')).toEqual([])
  })

  it.each(['phaser', 'tmj', 'tmx'])('does not take the images of a map’s %s export for frames', async (format) => {
    const map = await openDocument(`${FIXTURES}/v1/cave.map.json`)
    const { files } = await exportDocuments([map], format, host)
    const folder = temporaryFolder(Object.fromEntries(files.map(({ name, content }) => [name, content])))
    const { documents, problems } = await importSource(folder, host)
    expect(documents.map(({ name, content }) => [name, content.kind])).toEqual([['cave', 'map']])
    expect(problems.map(({ key }) => key)).not.toContain('import.folderMap')
  })

  it('says so when there is nothing in it', async () => {
    await expect(importSource(temporaryFolder({ 'a.txt': 'a' }), host)).rejects.toThrow('holds no frames')
    await expect(importSource(temporaryFolder({ '1.png': '' }), host)).rejects.toThrow('1.png')
  })

  it('stops reading when cancelled', async () => {
    const folder = temporaryFolder(Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`${index}.png`, dot])))
    let reads = 0
    const read = (file: string) => (reads++, host.read(file))
    const progress = (done: number) => {
      if (done >= 20) throw new Cancelled()
    }
    await expect(importSource(folder, { ...host, read, progress })).rejects.toThrow(Cancelled)
    expect(reads).toBe(20)
  })

  it.skipIf(!hasCorpus)('reads the corpus', async () => {
    const imported = await importSource(corpusPath('folders'), host)
    expect(imported.problems).toEqual([])
    expect(outline(imported)).toEqual([
      'alien: walk 11',
      expect.stringMatching(/^bomb-guy: Idle 26, Run 14, .* Door Out 16$/),
    ])
  })
})

it('opens a workspace as its documents, past a bad one', async () => {
  const good = serializeDocument(createSprite(), '/good.sprite.json')
  const folder = temporaryFolder({ 'bad.sprite.json': '{', 'good.sprite.json': good, 'hero/run/1.png': dot })
  const imported = await importSource(folder, host)
  expect([outline(imported), reported(imported)]).toEqual([['good: '], ['error bad.sprite.json']])
  expect(outline(await importFrameFolder(folder, host))).toEqual(['hero: run 1'])
})

it('makes one animation of a list of files', async () => {
  const folder = temporaryFolder({ 'run_10.png': dot, 'run_9.png': dot, 'run_8.png': dot })
  const imported = await importFileList([`${folder}/run_10.png`, `${folder}/run_9.png`], host)
  expect(outline(imported)).toEqual(['run: run 2'])
  expect(spriteIn(imported).slices.map(({ name }) => name)).toEqual(['run_9.png', 'run_10.png'])
})
