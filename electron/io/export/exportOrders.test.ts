import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs'
import fc from 'fast-check'
import { join } from 'pathe'
import { beforeEach, expect, test, vi } from 'vitest'
import { importSource } from '#shared/pipeline/import/importSource'
import { serializeDocument } from '#shared/project/documents'
import {
  addMap,
  addSprite,
  game,
  MANIFEST,
  paintSprite,
  put,
  readJson,
  redsIn,
  swatch,
} from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { filesIn, temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { Documents } from '../Documents'
import { prepareExport } from './exportOrders'
import { stepsFor } from './writeFolders'

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

const [SPRITES, MAPS] = [
  ['hero', 'orc', 'tiles'],
  ['cave', 'hall'],
]
const FOREIGN = { 'readme.txt': 'mine', 'imp.json': '{}', 'moss.png': 'mine' }

const which = fc.nat(4)
const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      does: fc.constantFrom('export', 'export', 'exportAll'),
      which,
      format: fc.constantFrom('framefall', 'phaser', 'godot'),
      flags: fc.subarray([' --shared-pages all', ' --page-size 32', ' --padding 2']),
    }),
  },
  { weight: 3, arbitrary: fc.record({ does: fc.constant('repaint'), which, width: fc.constantFrom(16, 32) }) },
  {
    weight: 2,
    arbitrary: fc.record({
      does: fc.constant('rename'),
      which,
      to: fc.constantFrom('hero', 'Hero', 'cave', 'imp', 'all', 'deep/orc', 'deep/hall'),
    }),
  },
  { weight: 1, arbitrary: fc.record({ does: fc.constant('delete'), which }) },
)

test('after any exports, repaints, renames and deletions, each export shows its own pixels and no other file has changed', async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 16 }), async (steps) => {
    const { root, out, run, names, reds } = game()
    for (const [name, content] of Object.entries(FOREIGN)) put(out, name, content)
    // Each document's reds are from a range of its own. The maps' images have one name.
    const documents = [...SPRITES, ...MAPS].map((art, index) => ({
      art,
      file: `${art}.${index < 3 ? 'sprite' : 'map'}.json`,
      red: index * 50,
    }))
    const paint = ({ art, red }, width) =>
      SPRITES.includes(art)
        ? paintSprite(root, art, [red, red + 1], width)
        : put(root, `${art}/tiles.png`, swatch(red, width))
    const redsOf = ({ art, red }) => (SPRITES.includes(art) ? [red, red + 1] : [red])
    for (const document of documents) {
      paint(document, 16)
      if (SPRITES.includes(document.art)) await framefall(root, `import ./art/${document.art} --out ./`)
      else addMap(root, document.file, `${document.art}/tiles.png`)
    }

    /** By exported name: whose it is, and what it showed. */
    const shown = new Map()
    const nameOf = ({ file }) => file.replace(/^.*\/|\..*/g, '')
    for (const { does, which, format, flags, width, to } of steps) {
      const document = documents[which % documents.length]
      if (!document) break
      const exported = does === 'exportAll' ? documents : does === 'export' ? [document] : []
      const { status, errors } =
        exported.length > 0
          ? await run(`./${does === 'export' ? document.file : ''} --format ${format}${flags.join('')}`)
          : {}
      for (const error of errors ?? []) expect(error).toMatch(/Both .* would be exported|imp\.json: .*did not write/)
      for (const each of status === 0 ? exported : []) {
        shown.set(nameOf(each), { owner: each })
        expect(await reds(`${nameOf(each)}.json`)).toEqual(redsOf(each))
      }
      if (does === 'repaint') paint(Object.assign(document, { red: document.red + 2 }), width)
      if (does === 'delete') rmSync(join(root, documents.splice(documents.indexOf(document), 1)[0].file))
      const renamed = `${to}${document.file.slice(document.file.indexOf('.'))}`
      if (does === 'rename' && !existsSync(join(root, renamed))) {
        const { content } = (await importSource(join(root, document.file), host)).documents[0]
        rmSync(join(root, document.file))
        put(root, (document.file = renamed), serializeDocument(content, join(root, renamed)))
      }

      expect(filesIn(out)).toMatchObject(FOREIGN)
      const present = names().filter((name) => /\.(json|tres)$/.test(name) && name !== MANIFEST && !(name in FOREIGN))
      for (const file of present) {
        const record = shown.get(nameOf({ file }))
        const now = await reds(file)
        // One that shares a page is exported along with the others, and then shows its latest art.
        expect([record.reds, redsOf(record.owner)]).toContainEqual(now)
      }
      for (const [name, record] of shown) if (present.includes(`${name}.json`)) record.reds = await reds(`${name}.json`)
      if (does !== 'exportAll' || status !== 0) continue
      expect(new Set(present.map((file) => nameOf({ file })))).toEqual(new Set(documents.map(nameOf)))
      const listed = readJson(out, MANIFEST).exports.flatMap(({ files, assets }) =>
        Object.keys({ ...files, ...assets }),
      )
      const owners = names().map((name) => name.replace(/\.import$/, ''))
      expect(new Set(owners)).toEqual(new Set([...listed, ...Object.keys(FOREIGN), MANIFEST]))
    }
  })
  await fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 20) })
})

test('wherever an export is stopped, every file fits its pages, and the next export finishes it', async () => {
  const { root, out, run } = game({ 'tiles.png': swatch(1) })
  for (const [name, red] of Object.entries({ hero: 10, orc: 20, imp: 30 })) await addSprite(root, name, [red, red + 1])
  addMap(root, 'cave.map.json', 'tiles.png')
  await run('./ --format godot --shared-pages all --page-size 40')
  paintSprite(root, 'hero', [40, 41], 30)
  put(root, 'tiles.png', swatch(2, 32))
  rmSync(join(root, 'imp.sprite.json'))
  const allowed = {
    hero: [
      [10, 11],
      [40, 41],
    ],
    orc: [[20, 21]],
    imp: [[30, 31]],
    cave: [[1], [2]],
  }

  const documents = new Documents(host)
  const open = await Promise.all(
    ['hero.sprite.json', 'orc.sprite.json', 'cave.map.json'].map((name) => documents.open(join(root, name))),
  )
  const target = { format: 'godot', folder: out, sharedPages: 'all', pageSize: 40 }
  const { changes } = await prepareExport(
    open.map((document) => ({ document, target })),
    { documents, open, whole: new Map([[root, open]]) },
  )
  const stops = []
  for (const { path, content } of stepsFor(changes[0])) {
    if (content === null) rmSync(path)
    else put('', path, content)
    for (const file of readdirSync(out).filter((name) => /\.(json|tres)$/.test(name) && name !== MANIFEST)) {
      expect(allowed[file.split('.')[0]], `${file} after ${path}`).toContainEqual(await redsIn(out, file))
    }
    cpSync(out, join(root, `out${stops.push(path)}`), { recursive: true })
  }

  const finished = filesIn(out, 'hex')
  for (let stop = 1; stop <= stops.length; stop++) {
    const { json } = await framefall(
      root,
      `export ./ --out ./out${stop} --format godot --shared-pages all --page-size 40 --json`,
    )
    expect([json.errors, json.warnings]).toEqual([[], []])
    expect(filesIn(join(root, `out${stop}`), 'hex')).toEqual(finished)
  }
})
