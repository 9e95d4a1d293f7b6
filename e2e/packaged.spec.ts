import { execFile, spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { listPackage } from '@electron/asar'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { chromium } from '@playwright/test'
import { join } from 'pathe'
import { rebuildFrames } from '#testing/formats/playback'
import { PROJECT } from '../scripts/commands.mjs'
import { packageCommand, packagingEnvironment } from '../scripts/packageCommand.mjs'
import { joinPorts } from '../scripts/players/joinPorts.mjs'
import { commandFor, expect, test } from './app'
import { readJson } from './art'

const LAYOUT = {
  linux: { program: 'framefall', resources: 'resources' },
  win32: { program: 'Framefall.exe', resources: 'resources' },
  darwin: { program: 'Framefall.app/Contents/MacOS/Framefall', resources: 'Framefall.app/Contents/Resources' },
}[process.platform]

const FUSES = {
  RunAsNode: false,
  EnableNodeOptionsEnvironmentVariable: false,
  EnableNodeCliInspectArguments: false,
  OnlyLoadAppFromAsar: true,
  EnableEmbeddedAsarIntegrityValidation: true,
  GrantFileProtocolExtraPrivileges: false,
}

test('the packaged app is fused, holds only itself, and exports the sample that it ships', async ({ scratch }) => {
  test.slow()
  const { program, resources } = await packageInto(join(scratch, 'release'))

  const wire = await getCurrentFuseWire(program)
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1'
  expect(Object.fromEntries(Object.keys(FUSES).map((name) => [name, isOn(name)]))).toEqual(FUSES)

  const packed = listPackage(join(resources, 'app.asar'), { isPack: false }).map((file) => join(file))
  const topLevel = packed.filter((file) => file.lastIndexOf('/') === 0)
  expect(topLevel.sort()).toEqual(['/LICENSE', '/node_modules', '/out', '/package.json'])
  expect(packed.filter((file) => /\/node_modules\/(electron|react|phaser|pixi\.js)$|\.map$/.test(file))).toEqual([])

  // Playwright's own launcher needs the inspector, which is fused off.
  const { args, env } = commandFor(scratch, ['--remote-debugging-port=0'])
  const flags = args.filter((argument) => argument.startsWith('--'))
  // Unfused, this variable would make it plain Node.
  const app = spawn(program, flags, {
    cwd: scratch,
    env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const exited = once(app, 'close')
  try {
    const [context] = (await chromium.connectOverCDP(await devtoolsAddress(app))).contexts()
    const page = context.pages()[0] ?? (await context.waitForEvent('page'))
    await page.getByRole('button', { name: 'Open the sample' }).click()
    await expect(page.getByRole('application', { name: 'World canvas' })).toBeVisible()
    await page
      .getByRole('navigation', { name: 'Open documents' })
      .getByRole('button', { name: 'hero', exact: true })
      .click()
    await expect(page.getByRole('region', { name: 'Events' })).toContainText('footstep')
    await page.keyboard.press('ControlOrMeta+Shift+E')
    await page.getByRole('combobox', { name: 'Runtime' }).click()
    await page.getByRole('option', { name: 'C#' }).click()
    await page.getByRole('dialog').getByRole('button', { name: 'Export', exact: true }).click()
    await expect(page.getByRole('contentinfo').getByRole('status')).toContainText('Exported')
  } finally {
    app.kill('SIGKILL')
    await exited
  }

  const exported = join(scratch, 'user-data/Sample/export')
  const hero = readJson(join(exported, 'hero.json'))
  const frames = await rebuildFrames(hero, (page) => readFileSync(join(exported, page)))
  expect(readFileSync(join(exported, 'Framefall.cs'), 'utf8')).toBe(joinPorts(PROJECT).csharp[0].content)
  expect(hero.animations[0].directions).toHaveLength(8)
  expect(frames.length).toBeGreaterThan(8)
  expect(frames.every(({ data }) => data.some(Boolean))).toBe(true)
})

/** Linux's is unpacked from its archive. */
async function packageInto(output: string) {
  const isArchived = process.platform === 'linux'
  const [node, ...args] = packageCommand(
    ...(isArchived ? ['--linux', 'tar.gz'] : ['--dir']),
    `-c.directories.output=${output}`,
  )
  const env = { ...packagingEnvironment(), ELECTRON_BUILDER_COMPRESSION_LEVEL: '1' }
  await promisify(execFile)(node, args, { cwd: PROJECT, env })
  // Their names depend on the system and the processor.
  const named = (pattern) => readdirSync(output).find((name) => pattern.test(name))!
  if (isArchived) await promisify(execFile)('tar', ['-xzf', named(/\.tar\.gz$/)], { cwd: output })
  const folder = named(isArchived ? /^Framefall-.+(?<!gz)$/ : /^(win|mac)/)
  return { program: join(output, folder, LAYOUT.program), resources: join(output, folder, LAYOUT.resources) }
}

function devtoolsAddress(app: ChildProcess) {
  return new Promise<string>((resolve, reject) => {
    let said = ''
    app.stderr!.on('data', (text) => {
      const address = /DevTools listening on (ws:\S+)\s/.exec((said += text))?.[1]
      if (address) resolve(address)
    })
    app.on('close', () => reject(new Error(`The app ended before it listened:\n${said}`)))
  })
}
