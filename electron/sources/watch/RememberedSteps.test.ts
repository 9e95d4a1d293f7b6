import { writeFileSync } from 'node:fs'
import { join, relative } from 'pathe'
import { expect, onTestFinished, test } from 'vitest'
import { importSource } from '#shared/pipeline/import/importSource'
import { numberedFrame, smallRoster } from '#testing/cli/exportTargets'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { FolderWatcher } from '../../io/watch/FolderWatcher'
import { RememberedSteps } from './RememberedSteps'

test('importing a folder again reads only the frame that changed', async () => {
  const root = temporaryFolder(smallRoster('.'))
  const watcher = new FolderWatcher({ changed: () => undefined, refused: () => undefined })
  onTestFinished(() => watcher.close())
  const reads = []
  const read = (file) => (reads.push(relative(root, file)), host.read(file))
  const steps = new RememberedSteps({ ...host, read }, watcher)
  const open = () => steps.run('open', [], () => importSource(root, steps.host))

  const first = await open()
  expect(await steps.takeIn([join(root, 'orc/run/0.png~'), join(root, '../elsewhere')])).toEqual([])
  expect(await open()).toBe(first)

  reads.length = 0
  writeFileSync(join(root, 'orc/run/0.png'), numberedFrame(9))
  await steps.takeIn([join(root, 'orc/run/0.png')])
  expect(await open()).toEqual(await importSource(root, host))
  expect(reads).toEqual(['orc/run/0.png'])
})
