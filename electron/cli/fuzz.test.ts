import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import fc from 'fast-check'
import { join } from 'pathe'
import { expect, it } from 'vitest'
import { InputError, type Problem } from '#shared/base/problems'
import { formatsFor } from '#shared/formats/formats'
import { importSource } from '#shared/pipeline/import/importSource'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import { documentFileName, serializeDocument } from '#shared/project/documents'
import { isText } from '#testing/badInput/messes'
import { mutatedBytes, mutatedText } from '#testing/badInput/mutations'
import { temporaryFolder } from '#testing/files'
import { ART, everySource, FRAMES, PATTERNED_WORLD, SOURCES } from '#testing/formats/everySource'
import { exportDocuments } from '#testing/formats/exports'
import { zipOf } from '#testing/formats/zip'
import { host } from '#testing/host'
import { unpackArchive } from '../io/unpack/unpackArchive'
import { readWorkspaceConfig } from '../io/workspace'

const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 40), seed: Number(process.env.FUZZ_SEED ?? 1) }

const { 'frame folder': _, ZIP, 'framefall.json': CONFIG, ...FILES } = SOURCES
const TARGETS = [
  ...Object.entries(FILES).map(([kind, file]) => [kind, file, file]),
  ["a map's TSX", SOURCES.TSX, SOURCES.TMX],
  ["a map's TSJ", SOURCES.TSJ, SOURCES.TMJ],
  ["a map's tileset document", SOURCES['tileset document'], SOURCES['map document']],
  ['an XML template', `${ART}/상자.tx`, SOURCES.TMX],
  ['a JSON template', `${ART}/sign.tj`, SOURCES.TMJ],
  ['a Tiled world of patterns', PATTERNED_WORLD, PATTERNED_WORLD],
  ["a Tiled map's project", SOURCES['Tiled project'], 'tiled/maps/hall.tmx'],
  ["an LDtk project's level", SOURCES['LDtk level'], SOURCES['LDtk project']],
  ["a world's chunk", 'world/cave.chunks/0_0.json', SOURCES['exported world']],
]

function expectExplained(problems: Problem[]) {
  expect(problems.filter(({ file, key }) => file === '' || key === 'files.unexpected')).toEqual([])
}

/** The result; or nothing, after a refusal that names a file. */
function unlessRefused<Result>(work: Promise<Result>) {
  return work.catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error
    expectExplained([error.problem])
  })
}

/** Gives whether it was accepted. What is accepted must save and open again, and export or say why not. */
async function takeThrough(source: string, root: string) {
  const imported = await unlessRefused(importSource(source, host))
  if (!imported) return false
  expectExplained(imported.problems)
  for (const { content } of imported.documents) {
    const file = join(root, documentFileName('saved', content.kind))
    writeFileSync(file, serializeDocument(content, file))
    const [reopened] = (await importSource(file, host)).documents
    const refreshed = await refreshDocument(reopened, host)
    expectExplained(refreshed.problems)
    serializeDocument(refreshed.content, file)
    for (const format of formatsFor(content.kind)) {
      await unlessRefused(exportDocuments([{ ...reopened, content: refreshed.content }], format, host))
    }
  }
  return true
}

async function fuzz(file: string, attempt: (root: string) => Promise<boolean>) {
  const files = await everySource()
  const root = temporaryFolder(files)
  const outcomes = new Set<boolean>()
  const property = fc.asyncProperty((isText(file) ? mutatedText : mutatedBytes)(files[file]), async (bytes) => {
    writeFileSync(join(root, file), bytes)
    outcomes.add(await attempt(root))
  })
  await fc.assert(property, { ...RUNS, endOnFailure: true })
  return outcomes
}

it.each(TARGETS)('opens or refuses %s, however it is damaged', async (_, file, source) => {
  const outcomes = await fuzz(file, (root) => takeThrough(join(root, source), root))
  expect(outcomes).toContain(true)
})

it('reads or refuses framefall.json, however it is damaged', async () => {
  const read = async (root: string) => Boolean(await unlessRefused(readWorkspaceConfig(join(root, 'listed'))))
  expect(await fuzz(CONFIG, read)).toEqual(new Set([true, false]))
})

/** Unpacks into `into`, and checks that nothing appeared beside it. */
async function unpacks(zip: string, root: string) {
  const into = join(root, 'nest/into')
  mkdirSync(join(root, 'nest'), { recursive: true })
  const { errors, written } = await unpackArchive(zip, into, { temporary: true })
  expectExplained(errors)
  expect(written.filter((file) => !file.startsWith(`${into}/`))).toEqual([])
  expect(readdirSync(join(root, 'nest')).filter((name) => name !== 'into')).toEqual([])
  if (written.length > 0) await takeThrough(into, root)
  rmSync(into, { recursive: true, force: true })
  return errors.length === 0
}

it('unpacks or refuses a ZIP, however it is damaged', async () => {
  expect(await fuzz(ZIP, (root) => unpacks(join(root, ZIP), root))).toEqual(new Set([true, false]))
})

it('unpacks or refuses a ZIP, whatever its entries are called', async () => {
  const root = temporaryFolder()
  const outcomes = new Set<boolean>()
  const pieces = [
    '/',
    '/',
    '\\',
    '.',
    '..',
    ' ',
    'a',
    'A',
    '1',
    'idle',
    'left',
    '한',
    '한'.normalize('NFD'),
    'C:',
    '\0',
    '__proto__',
  ]
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((parts) => `${parts.join('')}.png`)
  const unflagged = fc.uint8Array({ maxLength: 8 }).map((bytes) => Buffer.concat([bytes, Buffer.from('.png')]))
  const property = fc.asyncProperty(fc.array(fc.oneof(text, text, unflagged), { maxLength: 4 }), async (names) => {
    writeFileSync(join(root, 'a.zip'), zipOf(names.map((name) => ({ name, content: FRAMES['대기/1.png'] }))))
    outcomes.add(await unpacks(join(root, 'a.zip'), root))
  })
  await fc.assert(property, RUNS)
  expect(outcomes).toEqual(new Set([true, false]))
})
