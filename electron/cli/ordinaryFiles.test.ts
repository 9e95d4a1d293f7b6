import { rmSync } from 'node:fs'
import { Transformer } from '@napi-rs/image'
import { mapValues, omit } from 'es-toolkit'
import { dirname, join } from 'pathe'
import { describe, expect, it } from 'vitest'
import { stemOf } from '#shared/base/names'
import { MESSES, renamed, type Files } from '#testing/badInput/messes'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { ART, everySource, FRAMES, SOURCES, within } from '#testing/formats/everySource'
import { tmx } from '#testing/formats/tiled'
import { zipOf } from '#testing/formats/zip'

/** What the command makes of a source: the document that it saves, or else its export. */
async function resultOf(root: string, source: string, command: 'import' | 'export') {
  const { status, stderr } = await framefall(root, [command, `./${source}`, '--out', './out'])
  if (status !== 0) return `${command} ${source}: ${stderr}`
  const written = exportedIn(join(root, 'out'), 'latin1')
  rmSync(join(root, 'out'), { recursive: true })
  // It names the source, whatever that is called.
  return mapValues(written, (text) => text.replace(/(?<="importedFrom": {\s*"file": ")[^"]*/, ''))
}

const commandFor = (source: string) =>
  /(\.tsx|\.tsj|\.tileset\.json|objecttypes\.xml)$/.test(source) ? 'import' : 'export'

async function resultsOf(files: Files, command?: 'import', sourceAs = (source: string) => source) {
  const root = temporaryFolder(files)
  const results = {}
  for (const [kind, source] of Object.entries(SOURCES)) {
    results[kind] = await resultOf(root, sourceAs(source), command ?? commandFor(source))
  }
  return results
}

const known = new Map<string | undefined, object>()
async function cleanResults(command?: 'import') {
  if (!known.has(command)) known.set(command, await resultsOf(await everySource(), command))
  return known.get(command)!
}

describe('every kind of source', () => {
  it('is read when it is clean', async () => {
    const results = [...Object.values(await cleanResults()), ...Object.values(await cleanResults('import'))]
    expect(results.filter((result) => typeof result === 'string')).toEqual([])
  })

  it.each(Object.entries(MESSES))('exports the same with %s', async (_, mess) => {
    const files = await everySource()
    expect(mess(files)).not.toEqual(files)
    expect(await resultsOf(mess(files))).toEqual(await cleanResults())
  })

  it('is saved as the same document with all of that at once', async () => {
    const messy = [
      'backslashes in stored paths',
      'another case in stored paths',
      'decomposed Hangul on disk',
      'litter in every folder',
      'UTF-16 LE',
    ].reduce((files, name) => MESSES[name](files), await everySource())
    expect(await resultsOf(messy, 'import')).toEqual(await cleanResults('import'))
  })

  it.each([
    [
      'an upper-case extension',
      (source: string) => source.replace(/(\.(sprite|map|tileset))?\.\w+$/, (end) => end.toUpperCase()),
    ],
    ['a wrong extension', (source: string) => join(dirname(source), `${stemOf(source)}.jpg`)],
    ['.xml for an extension', (source: string) => join(dirname(source), `${stemOf(source)}.xml`)],
    ["a document's extension", (source: string) => join(dirname(source), `${stemOf(source)}.map.json`)],
  ])('exports the same with %s', async (name, rename) => {
    const [files, clean] = [await everySource(), await cleanResults()]
    // A Unity .meta names its image by nothing but its own name, and a world's rooms know it by that.
    for (const [kind, source] of Object.entries(omit(SOURCES, ['Unity meta', 'world document']))) {
      const isKnownByName = kind === 'framefall.json' && name !== 'an upper-case extension'
      if (!files[source] || isKnownByName) continue
      const root = temporaryFolder(renamed(files, (file) => (file === source ? rename(source) : file)))
      const result = await resultOf(root, rename(source), commandFor(source))
      expect({ [kind]: result }).toEqual({ [kind]: clean[kind] })
    }
  })
})

describe('frames', () => {
  const exported = (files: object, source: string) => resultOf(temporaryFolder({ ...files }), source, 'export')
  const asWebp = (bytes: Buffer) => new Transformer(bytes).webpLosslessSync()
  const mapped = (convert: (entry: [string, Buffer]) => [string, Buffer]) =>
    Object.fromEntries(Object.entries(FRAMES).map(convert))
  const litter = { 'Thumbs.db': 'x', '대기/._1.png': 'x', '대기/desktop.ini': 'x' }

  describe.each([
    ['as they are', FRAMES],
    ['in upper-case .PNG', mapped(([name, bytes]) => [name.replace('.png', '.PNG'), bytes])],
    ['as WebP named .png', mapped(([name, bytes]) => [name, asWebp(bytes)])],
    ['as PNG named .gif', mapped(([name, bytes]) => [name.replace('.png', '.gif'), bytes])],
    ['with decomposed names', renamed(FRAMES, (name) => name.normalize('NFD'))],
    ['among litter', { ...FRAMES, ...litter }],
  ])('%s', (_, frames) => {
    it.each([
      ['a folder', within(`${ART}/knight`, frames), `${ART}/knight`],
      ['a ZIP', { 'knight.zip': zipOf(frames) }, 'knight.zip'],
      [
        'a ZIP with a wrapping folder',
        { 'knight.zip': zipOf({ ...within('knight', frames), '__MACOSX/._knight': 'x' }) },
        'knight.zip',
      ],
    ])('give the same sprite from %s', async (_, files, source) => {
      expect(await exported(files, source)).toEqual((await cleanResults())['frame folder'])
    })
  })
})

it('does not unpack a second copy of what is there under another spelling', async () => {
  const there = renamed(FRAMES, (name) => name.normalize('NFD').toUpperCase())
  const root = temporaryFolder({ 'knight.zip': zipOf(FRAMES), ...within('art', there) })
  const { json } = await framefall(root, 'unpack ./knight.zip --out ./art --json')
  expect([json.written.length, json.present.length]).toEqual([0, 4])
})

it('exports a map whose tileset has no pictures yet', async () => {
  const tileset =
    '<tileset firstgid="1" name="props" tilewidth="1" tileheight="1"><tile id="0" type="crate"/></tileset>'
  const root = temporaryFolder({ 'a.tmx': tmx(tileset) })
  expect(await framefall(root, 'export ./a.tmx --out ./out')).toMatchObject({ status: 0 })
})
