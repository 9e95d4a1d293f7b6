import { execFileSync } from 'node:child_process'
import { readFileSync, statSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { builtCommand } from '#testing/cli/builtCommand'
import { temporaryFolder } from '#testing/files'

const command = builtCommand()

test('compiled code is used again, unless it is damaged or the command has changed', { timeout: 120_000 }, () => {
  const state = temporaryFolder()
  const [kept, main] = [`${state}/compiled/framefall.bin`, command().replace(/\.cjs$/, '/main.cjs')]
  const help = () =>
    execFileSync(process.execPath, [command(), '--help'], {
      env: { ...process.env, FRAMEFALL_STATE: state },
      encoding: 'utf8',
    })

  const first = help()
  const { mtimeMs } = statSync(kept)
  expect(help()).toBe(first)
  expect(statSync(kept).mtimeMs).toBe(mtimeMs)

  writeFileSync(kept, readFileSync(kept).fill(0xff, 1000, 100_000))
  expect(help()).toBe(first)

  // Of the same length, which is all that V8 compares.
  writeFileSync(main, readFileSync(main, 'utf8').replaceAll('--allow-folder', '--allow-drawer'))
  expect(help()).toContain('--allow-drawer')
})
