import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { join } from 'pathe'
import { build } from 'vite'
import { beforeAll, beforeEach, expect, it, vi } from 'vitest'
import { serializeDocument } from '#shared/project/documents'
import { filesIn, temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'
import { mapOf } from '#testing/maps/lettered'
import { unpackArchive } from './unpack/unpackArchive'

const NOBODY = '65534'
const MAPS = ['abc', 'hgfe'].map((letters) => ({
  'cave.map.json': serializeDocument(mapOf(Array(220).fill(letters.repeat(130))), '/art/cave.map.json'),
}))
const FRAMES = ['old', 'new'].map((word) =>
  Object.fromEntries(Array.from({ length: 8 }, (_, index) => [`${index}.png`, `${word} ${index}`.repeat(20_000)])),
)

let writer: string

beforeAll(async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'framefall-'))
  const ssr = join(import.meta.dirname, '../../testing/cli/endlessWriter.ts')
  const rolldownOptions = { output: { entryFileNames: 'writer.mjs', chunkFileNames: '[name].mjs' } }
  await build({
    configFile: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr, outDir, rolldownOptions },
  })
  writer = join(outDir, 'writer.mjs')
  return () => rmSync(outDir, { recursive: true })
}, 60_000)

beforeEach(() => void vi.stubEnv('FRAMEFALL_STATE', temporaryFolder()))

function rootWith(versions: Record<string, string>[], out = {}) {
  const under = (folder, files) => Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])
  const inputs = versions.flatMap((files, version) => [...under(version, files), [`${version}.zip`, zipOf(files)]])
  return temporaryFolder(Object.fromEntries([...inputs, ...under('out', out)]))
}

/** Lets one turn end, and kills it that fraction of a turn into the next. */
async function killDuring(job: string, root: string, fraction: number) {
  const child = spawn(process.execPath, [writer, job, root], { stdio: ['ignore', 'pipe', 'inherit'] })
  const exited = once(child, 'exit')
  const [turnMs] = await Promise.race([once(createInterface(child.stdout), 'line'), exited])
  await sleep(Number(turnMs) * fraction)
  child.kill('SIGKILL')
  expect([turnMs, (await exited)[1]]).toEqual([expect.stringMatching(/^[\d.]+$/), 'SIGKILL'])
  return child.pid
}

/** Counts the kills that left a temporary file, and so landed inside a write. It goes on until a tenth of `kills` have. */
async function killRepeatedly(job: string, root: string, versions: Record<string, string>[], kills: number, seed = 1) {
  const moments = fc.sample(fc.noBias(fc.nat(100)), { seed, numRuns: 5 * kills })
  let midWrite = 0
  for (const [index, percent] of moments.entries()) {
    if (index >= kills && midWrite >= kills / 10) break
    const id = await killDuring(job, root, percent / 100)
    const torn = (name) => {
      const text = readFileSync(`${root}/out/${name}`, 'utf8')
      return versions.every((files) => files[name] !== text)
    }
    expect(Object.keys(versions[0]).filter(torn)).toEqual([])
    const litter = readdirSync(`${root}/out`).filter((name) => !(name in versions[0]))
    // That of the kill before has been swept away.
    expect(litter.filter((name) => !name.startsWith(`.framefall-${id}-`))).toEqual([])
    if (litter.length > 0) midWrite++
  }
  return midWrite
}

it('leaves a document wholly old or wholly new through 200 kills of a save', { timeout: 300_000 }, async () => {
  const midWrite = await Promise.all([1, 2].map((seed) => killRepeatedly('save', rootWith(MAPS), MAPS, 100, seed)))
  expect(Math.min(...midWrite)).toBeGreaterThanOrEqual(10)
})

it('leaves each file whole through 20 kills of a write of several', async () => {
  expect(await killRepeatedly('saveTogether', rootWith(FRAMES), FRAMES, 20)).toBeGreaterThanOrEqual(2)
})

it('leaves each file whole through 20 kills of an unpack, which one more run finishes', async () => {
  const root = rootWith(FRAMES)
  expect(await killRepeatedly('unpack', root, FRAMES, 20)).toBeGreaterThanOrEqual(2)
  const report = await unpackArchive(`${root}/1.zip`, `${root}/out`, { update: true })
  expect(report).toMatchObject({ differs: [], errors: [] })
  expect(filesIn(`${root}/out`)).toEqual(FRAMES[1])
})

it.skipIf(process.platform === 'win32').each([
  ['a read-only folder', 'chmod a-w "$0/out"', /cave\.map\.json: Permission was denied/],
  ['a disk that takes only a part', 'ulimit -f 64', /cave\.map\.json: It is larger than this disk allows/],
])('says why a save failed on %s, and leaves the old file alone', (_, obstacle, reason) => {
  const root = rootWith(MAPS, MAPS[0])
  chmodSync(root, 0o777)
  chmodSync(`${root}/out`, 0o777)
  // Nothing is read-only to root.
  const command = [process.execPath, writer, 'save', root, ...(process.getuid() === 0 ? [NOBODY] : [])]
  const { stdout } = spawnSync('sh', ['-c', `${obstacle} && exec "$@"`, root, ...command], { timeout: 30_000 })
  chmodSync(`${root}/out`, 0o777)
  expect(String(stdout)).toMatch(reason)
  expect(filesIn(`${root}/out`)).toEqual(MAPS[0])
})
