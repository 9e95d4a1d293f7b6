import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

export const PROJECT = join(import.meta.dirname, '..')
export const FRAMEFALL = [process.execPath, join(PROJECT, 'dist/cli.cjs')]
export const RUNS = Number(process.env.BENCH_RUNS ?? 5)

// With this set, Node spends a tenth of a second on certificates before it runs any program.
delete process.env.NODE_EXTRA_CA_CERTS

/** Removed when the benchmarks end. */
export const SCRATCH = mkdtempSync(join(tmpdir(), 'framefall-bench-'))
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }))

process.env.FRAMEFALL_STATE = join(SCRATCH, 'state')

export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * share), values.length - 1)]
}

export const median = (values) => percentile(values, 0.5)

/** The time and peak memory of a whole process, by GNU time. */
export function measureProcess(command, env = {}) {
  const startMs = performance.now()
  const { status, stderr, error } = spawnSync('time', ['-f', '%M', ...command], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const ms = performance.now() - startMs
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${error?.message ?? stderr}`)
  return { ms, megabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 }
}

/** Runs the contenders in turn, so that a slow spell of the machine falls on all of them. Gives each one's medians. */
export async function inTurns(contenders, runs = RUNS) {
  const samples = contenders.map(() => [])
  for (let run = 0; run < runs; run++) {
    for (const [index, contender] of contenders.entries()) samples[index].push(await contender())
  }
  return samples.map((own) =>
    Object.fromEntries(Object.keys(own[0]).map((key) => [key, median(own.map((sample) => sample[key]))])),
  )
}

export function emptied(folder) {
  rmSync(folder, { recursive: true, force: true })
  return folder
}

/** Times `framefall export` into an emptied folder. */
export function measureExport(source, out, ...flags) {
  return measureProcess([...FRAMEFALL, 'export', source, ...flags, '--out', emptied(out)])
}

/** Times one of Tiled's programs, without a display. */
export function measureTiled(...command) {
  return measureProcess(command, { QT_QPA_PLATFORM: 'offscreen' })
}

const made = new Set()

/** The folder of a workload of scripts/make-workloads.mjs, made on first use. */
export function workload(kind, size) {
  const folder = join(SCRATCH, `${kind}-${size}`, kind)
  if (!made.has(folder))
    measureProcess([process.execPath, join(PROJECT, 'scripts/make-workloads.mjs'), kind, folder, String(size)])
  made.add(folder)
  return folder
}
