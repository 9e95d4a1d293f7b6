import { cpSync, writeFileSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { numberedFrame, smallRoster } from '#testing/cli/exportTargets'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { WatchedExport } from './WatchedExport'

// A network drive, which tells of nothing.
vi.mock('node:fs', async (original) => {
  const { EventEmitter } = await import('node:events')
  return { ...(await original()), watch: () => Object.assign(new EventEmitter(), { close() {} }) }
})

test('finds by polling the frames that change or come unheard', { timeout: 60_000 }, async () => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  const root = temporaryFolder(smallRoster('art'))
  const call = { sources: [`${root}/art`], flags: { out: `${root}/out` } }
  const watched = new WatchedExport(call, host, new AbortController().signal)
  onTestFinished(() => watched.close())
  await watched.run()

  for (const change of [
    () => writeFileSync(`${root}/art/hero/run/0.png`, numberedFrame(9)),
    () => cpSync(`${root}/art/orc/run`, `${root}/art/orc/walk`, { recursive: true }),
  ]) {
    change()
    expect(await watched.becomesOutdated()).toBe(true)
    expect((await watched.run()).problems).toEqual([])
    const fresh = temporaryFolder()
    await framefall(root, `export ./art --out ${fresh}`)
    expect(exportedIn(`${root}/out`, 'hex')).toEqual(exportedIn(fresh, 'hex'))
  }
})
