import { execFileSync } from 'node:child_process'
import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { host } from '../host'
import { hasGodot, importProject, runInGodot } from './godot'
import { inProject } from './inProject'
import { TOOLCHAINS } from './toolchains'
import { decodeRows } from './wire'

/** The driver prints each as a row, so an unexpected one fails the trace. */
const PUSHED_ERROR = /^ERROR: /

const textOf = (lines: string[]) => `${lines.join('\n')}\n`

async function copyPlayer(language, folder: string) {
  for (const { name, content } of await host.playerFiles(language)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
}

const compiled = TOOLCHAINS.map(({ language, driver, isInstalled, build }) => ({
  language,
  isInstalled,
  async start(folder: string) {
    await copyPlayer(language, folder)
    const [program, ...args] = await build(inProject('testing/players', driver), folder)
    return (lines: string[]) =>
      decodeRows(execFileSync(program, args, { input: textOf(lines), maxBuffer: 2 ** 28, timeout: 240_000 }).toString())
  },
}))

const inGodot = {
  language: 'gdscript',
  isInstalled: hasGodot,
  async start(folder: string) {
    await copyPlayer('gdscript', folder)
    for (const name of ['driver.gd', 'errors.gd']) copyFileSync(inProject('testing/players', name), join(folder, name))
    await importProject(folder)
    return async (lines: string[]) => {
      writeFileSync(join(folder, 'scripts.txt'), textOf(lines))
      return decodeRows(await runInGodot(folder, 'driver.gd', { flags: ['--', 'scripts.txt'], allowed: PUSHED_ERROR }))
    }
  },
}

/** The ports that can be run here. `start` builds one in a folder, and gives what turns scripts into their rows. */
export const DRIVERS = [...compiled, inGodot].filter(({ isInstalled }) => isInstalled)
