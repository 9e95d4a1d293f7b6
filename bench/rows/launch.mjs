import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { inTurns, PROJECT, SCRATCH, workload } from '../measure.mjs'
import { atMost } from '../results.mjs'
import { APP_MAIN, ELECTRON, freshFlags } from '../window.mjs'

const PROBE = join(PROJECT, 'bench/launch/probe.mjs')
const BARE = { main: join(PROJECT, 'bench/launch/bare.mjs'), awaits: () => undefined }
const OURS = { main: APP_MAIN, awaits: secondFrameInPreview }

export async function measure() {
  const sheet = join(workload('sheet', 8), 'sheet.png')
  const [bareFlags, ourFlags] = [freshFlags(), freshFlags()]
  await launch(BARE, bareFlags)
  await launch(OURS, [...ourFlags, sheet])
  const [bare, ours, bareFirst, oursFirst] = await inTurns([
    () => launch(BARE, bareFlags),
    () => launch(OURS, [...withoutSession(ourFlags), sheet]),
    () => launch(BARE, freshFlags()),
    () => launch(OURS, [...freshFlags(), sheet]),
  ])
  return [
    atMost(2, 'launch to a playing sheet, beside a bare window', 'ms', ours.ms, bare.ms),
    atMost(2, 'the same, the first time ever', 'ms', oursFirst.ms, bareFirst.ms),
  ]
}

/** The caches stay, but the sheet must not be open already. */
function withoutSession(flags) {
  rmSync(join(flags[0].replace('--user-data-dir=', ''), 'session.json'), { force: true })
  return flags
}

async function launch({ main, awaits }, args) {
  const env = { LAUNCH_MAIN: main, LAUNCH_AWAITS: `(${awaits})()`, FRAMEFALL_STATE: join(SCRATCH, 'state') }
  const startMs = performance.now()
  const electron = spawn(ELECTRON, [PROBE, ...args], {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 60_000,
  })
  let ms
  electron.stdout.on('data', (text) => {
    if (String(text).includes('painted')) ms = performance.now() - startMs
  })
  await once(electron, 'exit')
  if (ms === undefined) throw new Error(`${main} never showed what was awaited`)
  return { ms }
}

/** Runs in the page. */
function secondFrameInPreview() {
  const { prototype } = CanvasRenderingContext2D
  const drawImage = Reflect.get(prototype, 'drawImage')
  const drawn = new Set()
  return new Promise((resolve) => {
    prototype.drawImage = function (image, ...place) {
      drawImage.call(this, image, ...place)
      if (image instanceof ImageBitmap && this.canvas.closest('[aria-label=Preview]')) drawn.add(image)
      if (drawn.size === 2) resolve()
    }
  })
}
