import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { pixelsOf } from '#shared/imaging/image'
import { trim } from '#shared/imaging/trim'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import * as ase from '#testing/formats/aseprite'
import { unityMeta } from '#testing/formats/atlases'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'

const cells = (name: string, count: number, alignment = 0) =>
  unityMeta(Array.from({ length: count }, (_, at) => ({ name: `${name}_${at}`, rect: [2 * at, 0, 2, 1], alignment })))
const STRIP = png(drawn('rrggbb'))

async function run(root: string, ...args: string[]) {
  const { status, stderr } = await framefall(root, args)
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
}

async function exported(root: string, name: string) {
  await run(root, 'export', `./${name}.sprite.json`, '-o', './out')
  const { animations } = JSON.parse(readFileSync(`${root}/out/${name}.json`, 'utf8'))
  return animations.map(({ name, directions: [{ frames }] }) => `${name} ${frames.length} ${frames[0].pivot}`)
}

it('moves an image with its .meta, and follows that when it is sliced again', async () => {
  const root = temporaryFolder({ 'framefall.json': '{}', 'hero.png': STRIP, 'hero.png.meta': cells('run', 2) })
  await run(root, 'import', './hero.png', '-o', './')
  await run(root, 'move', './hero.png', './art/knight.png')
  expect(existsSync(`${root}/hero.png.meta`)).toBe(false)
  expect(await exported(root, 'hero')).toEqual(['run 2 1,0.5'])
  writeFileSync(`${root}/art/knight.png.meta`, cells('run', 3))
  expect(await exported(root, 'hero')).toEqual(['run 3 1,0.5'])
})

it('moves an atlas with its page, but not the page away from it', async () => {
  const atlas = 'page.png\nsize:6,1\nrun\nbounds:0,0,2,1\n'
  const root = temporaryFolder({ 'framefall.json': '{}', 'art/page.png': STRIP, 'art/hero.atlas': atlas })
  await run(root, 'import', './art/page.png', '-o', './')
  await run(root, 'move', './art', './packed')
  await run(root, 'move', './packed/hero.atlas', './packed/knight.atlas')
  expect((await framefall(root, ['move', './packed/page.png', './page.png'])).status).toBe(1)
  expect(await exported(root, 'hero')).toEqual(['run 1 1,1'])
})

it.each(['./art/page.png', './art/hero.atlas', './art'])('reads %s by its atlas, with a colour key', async (source) => {
  const root = temporaryFolder({ 'art/page.png': STRIP, 'art/hero.atlas': 'page.png\nsize:6,1\nrun\nbounds:0,0,4,1\n' })
  await run(root, 'import', source, '-o', './', '--color-key', '#ff0000')
  expect(await exported(root, 'hero')).toEqual(['run 1 2,1'])
  const page = await host.decodeImage(readFileSync(`${root}/out/hero-0.png`), 'page')
  expect(new Set(pixelsOf(trim(page).image))).toEqual(new Set(pixelsOf(drawn('g'))))
})

it('makes one sprite of a folder of states that Unity has sliced', async () => {
  const root = temporaryFolder({
    'hero/Idle.png': STRIP,
    'hero/Idle.png.meta': cells('Idle', 2, 1),
    'hero/Run.png': STRIP,
    'hero/Run.png.meta': cells('Run', 2, 8),
  })
  await run(root, 'import', './hero', '-o', './')
  writeFileSync(`${root}/hero/Run.png.meta`, cells('Run', 3, 8))
  expect(await exported(root, 'hero')).toEqual(['Idle 2 0,0', 'Run 3 2,1'])
})

it('keeps the pictures that Unity has not sliced in that sprite, held as the others are', async () => {
  const root = temporaryFolder({
    'frog/Run (2x1).png': STRIP,
    'frog/Run (2x1).png.meta': cells('Run (2x1)', 2),
    'frog/Jump (2x1).png': png(drawn('rg')),
    'frog/Jump (2x1).png.meta': unityMeta([], 1),
  })
  await run(root, 'import', './frog', '-o', './')
  expect(await exported(root, 'frog')).toEqual(['Run 2 1,0.5', 'Jump 1 1,0.5'])
  writeFileSync(`${root}/frog/Run (2x1).png.meta`, cells('Run (2x1)', 3))
  writeFileSync(`${root}/frog/Fall (2x1).png`, png(drawn('gb')))
  expect((await exported(root, 'frog')).sort()).toEqual(['Fall 1 1,0.5', 'Jump 1 1,0.5', 'Run 3 1,0.5'])
})

it('splits an Aseprite file’s layers, less those left out', async () => {
  const layers = ['body', 'guide', 'hat'].map((name) => ase.layer({ name }))
  const root = temporaryFolder({ 'a.ase': ase.aseprite([[...layers, ase.cel(0, drawn('r')), ase.cel(2, drawn('g'))]]) })
  await run(root, 'export', './a.ase', '-o', './out', '--split-layers', '--ignore-layer', 'guide')
  const written = ['body', 'guide', 'hat'].map((name) => existsSync(`${root}/out/a_${name}.json`))
  expect(written).toEqual([true, false, true])
})
