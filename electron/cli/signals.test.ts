import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync } from 'node:fs'
import { describe, expect, it, vi } from 'vitest'
import { builtCommand } from '#testing/cli/builtCommand'
import { numberedFrame } from '#testing/cli/exportTargets'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { zipOf } from '#testing/formats/zip'

const command = builtCommand()
const HEROES = 200

function rootWithArchive() {
  const frame = numberedFrame(1)
  const frames = Array.from({ length: HEROES }, (_, index) =>
    ['idle', 'run'].map((state) => [`hero${index}/${state}/0.png`, frame]),
  )
  return temporaryFolder({ 'hero.zip': zipOf(Object.fromEntries(frames.flat())) })
}

const everythingIn = (folder) => (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
const partialIn = (folder) => everythingIn(folder).filter((name) => name.endsWith('.tmp'))

/** Presses Ctrl+C as soon as the real command is seen to be writing into `out`. */
async function interrupt(root, line) {
  const scratch = temporaryFolder()
  const env = { ...process.env, TMPDIR: scratch, FRAMEFALL_STATE: temporaryFolder() }
  const child = spawn(process.execPath, [command(), ...line.split(' ')], { cwd: root, env, stdio: 'ignore' })
  const closed = once(child, 'close')
  await vi.waitUntil(() => partialIn(`${root}/out`).length > 0, { timeout: 30_000, interval: 1 })
  child.kill('SIGINT')
  const [status] = await closed
  return { status, litter: [...everythingIn(scratch), ...partialIn(`${root}/out`)] }
}

describe.skipIf(process.platform === 'win32')('Ctrl+C, which cannot be sent on Windows', { timeout: 60_000 }, () => {
  it('leaves all of an export or none, and nothing else', async () => {
    const root = rootWithArchive()
    expect(await interrupt(root, 'export hero.zip -o out')).toEqual({ status: 130, litter: [] })
    expect([0, 2 * HEROES]).toContain(everythingIn(`${root}/out`).length)
  })

  it('stops an unpack between files', async () => {
    const root = rootWithArchive()
    expect(await interrupt(root, 'unpack hero.zip -o out')).toEqual({ status: 130, litter: [] })
  })
})

it('says what it is doing before the first step, on a terminal only', async () => {
  const root = temporaryFolder({ 'hero.png': numberedFrame(1) })
  expect((await framefall(root, 'slice ./hero.png', true)).stderr).toContain('Slicing…')
  expect((await framefall(root, 'slice ./hero.png')).stderr).toBe('')
})
