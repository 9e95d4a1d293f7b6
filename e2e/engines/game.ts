import { execFileSync } from 'node:child_process'
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter } from 'node:path'
import { test as base, chromium, expect, type Browser, type JSHandle, type Page } from '@playwright/test'
import { join } from 'pathe'
import { transformWithOxc } from 'vite'
import type { RgbaImage } from '#shared/imaging/image'
import { host } from '#testing/host'
import { writeFile } from '../art'
import { PROJECT, serve } from './serve'

const CHROMIUM =
  process.env.FRAMEFALL_CHROMIUM ??
  process.env.PATH?.split(delimiter)
    .flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')])
    .find((file) => existsSync(file))

/** WebGL in software, the same on every machine. */
const CHROMIUM_FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-quic']

/** A web game in Chromium, on a clock that moves only when the test says so. */
export class Game {
  /** What it has passed to `console.log`. */
  readonly logged: string[] = []
  /** Its errors and warnings. A test that leaves any here fails. */
  readonly complaints: string[] = []
  /** What its module exports. */
  module: JSHandle

  constructor(
    readonly page: Page,
    /** The site's root. */
    readonly folder: string,
    private readonly url: string,
  ) {
    page.on('pageerror', (error) => this.complaints.push(error.message))
    page.on('console', (message) => {
      if (message.type() === 'log') this.logged.push(message.text())
      // The driver remarks on each reading of pixels.
      else if (/warning|error/.test(message.type()) && !message.text().includes('GL Driver Message'))
        this.complaints.push(message.text())
    })
  }

  /** Runs the built `framefall export` into the site's `art/`. */
  export(...args: string[]) {
    const command = [join(PROJECT, 'dist/cli.cjs'), 'export', ...args, '--out', join(this.folder, 'art')]
    execFileSync(process.execPath, command, { stdio: 'pipe' })
  }

  /** Runs a TypeScript module on a fresh page, until its top-level `await`s are over. No game time passes. */
  async start(source: string) {
    writeFile(join(this.folder, 'game.js'), (await transformWithOxc(source, 'game.ts')).code)
    await this.page.goto(this.url)
    this.module = await this.page.evaluateHandle(async (path) => {
      // Phaser loads only while frames go by.
      const pump = setInterval(() => nextFrame(0), 5)
      return import(path).finally(() => clearInterval(pump))
    }, '/game.js')
  }

  /** For a game that does not say when it has loaded: runs frames until one is not blank. */
  async firstPicture(frameMs = 1000 / 60) {
    let picture: RgbaImage
    const isDrawn = async () => {
      picture = await this.advance(frameMs)
      return picture.data.some((value, at) => value !== picture.data[at % 4])
    }
    await expect.poll(isDrawn, { intervals: [20] }).toBe(true)
    return picture
  }

  /** Runs frames of this length, and gives what the last one drew. */
  async advance(frameMs: number, frames = 1): Promise<RgbaImage> {
    const dataUrl = await this.page.evaluate(
      ([frameMs, frames]) => {
        for (let frame = 0; frame < frames; frame++) nextFrame(frameMs)
        // WebGL keeps its picture only until this task ends.
        return (document.querySelector('canvas') ?? document.createElement('canvas')).toDataURL()
      },
      [frameMs, frames],
    )
    return host.decodeImage(Buffer.from(dataUrl.split(',')[1], 'base64'), 'the canvas')
  }

  /** A canvas gives out only the kind of context that the engine took. */
  renderer() {
    return this.page.evaluate(() => {
      const canvas = document.querySelector('canvas')!
      return ['2d', 'webgpu', 'webgl2', 'webgl'].find((kind) => canvas.getContext(kind))?.replace('webgl2', 'webgl')
    })
  }
}

/** The TypeScript under a heading of a page in `docs/`. */
export function snippet(page: string, heading: string) {
  const text = readFileSync(join(PROJECT, 'docs', page), 'utf8')
  return text.split(`\n## ${heading}\n`)[1].match(/```ts\n(.*?)```/s)![1]
}

function installClock() {
  let [nowMs, lastId] = [1000, 0]
  const waiting = new Map()
  performance.now = () => nowMs
  window.requestAnimationFrame = (callback) => (waiting.set(++lastId, callback), lastId)
  window.cancelAnimationFrame = (id) => waiting.delete(id)
  window.nextFrame = (frameMs) => {
    nowMs += frameMs
    const due = [...waiting.values()]
    waiting.clear()
    for (const callback of due) callback(nowMs)
  }
}

/** Skips, saying so, without Chromium. `mergeTests` joins it to the app's fixture. */
export const test = base.extend<{ game: Game }, { gameBrowser: Browser | undefined }>({
  gameBrowser: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const browser = CHROMIUM ? await chromium.launch({ executablePath: CHROMIUM, args: CHROMIUM_FLAGS }) : undefined
      if (!browser) console.warn('Skipping the tests in game engines: install chromium, or set FRAMEFALL_CHROMIUM.')
      await provide(browser)
      await browser?.close()
    },
    { scope: 'worker' },
  ],
  game: async ({ gameBrowser }, provide, testInfo) => {
    testInfo.skip(!gameBrowser, 'Chromium is not installed')
    const folder = join(realpathSync(mkdtempSync(join(tmpdir(), 'framefall-game-'))))
    const [site, page] = await Promise.all([serve(folder), gameBrowser!.newPage()])
    await page.addInitScript(installClock)
    const game = new Game(page, folder, site.url)
    await provide(game)
    await page.close()
    site.close()
    rmSync(folder, { recursive: true, force: true })
    expect(game.complaints).toEqual([])
  },
})

export { expect }
