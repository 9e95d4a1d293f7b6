import { describe, expect, it } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { serializeDocument } from '../../documents/document'
import { Cancelled } from '../../problems'
import { createSprite } from '../../sprite/create'
import type { Sprite } from '../../sprite/model'
import type { Imported } from '../importer'
import { importSource } from '../importSource'
import { importFrameFolder } from './importFolder'
import { importFileList } from './importFrames'

const dot = png(drawn('r'))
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

  it('does not take an export for art', async () => {
    const exported = JSON.stringify({ format: 'framefall.sprite', pages: [{ image: 'hero-0.png' }] })
    const folder = temporaryFolder({ 'hero/run/1.png': dot, 'out/hero.json': exported, 'out/hero-0.png': dot })
    expect(outline(await importSource(folder, host))).toEqual(['hero: run 1'])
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
      if (done === 20) throw new Cancelled()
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
