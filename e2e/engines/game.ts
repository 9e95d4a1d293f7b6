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

/** PixiJS skips a frame of no length at all. */
export const INSTANT_MS = 1e-4

export interface Version {
  engine: 'phaser' | 'pixi'
  /** Its package in `node_modules`. */
  name: string
  isCanvas?: boolean
}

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
      // The driver remarks on each reading of pixels, and PixiJS 8.0 asks for WebGPU first.
      else if (/warning|error/.test(message.type()) && !/GL Driver Message|No available adapters/.test(message.text()))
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
    const { code } = await transformWithOxc(source, 'game.ts', { define: { 'import.meta.env.DEV': 'false' } })
    writeFile(join(this.folder, 'game.js'), code)
    await this.page.goto(this.url)
    this.module = await this.page.evaluateHandle((path) => whileLoading(import(path)), '/game.js')
  }

  /** Opens a page of the site that is a game by itself. */
  async visit(path: string) {
    await this.page.goto(this.url + path)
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

/** A whole game: the code under a heading of an engine's page, put where its "Set up" says. */
export function example(engine: string, heading: string) {
  const [setUp, code] = ['Set up', heading].map((each) => snippet(`${engine}.md`, each))
  if (/new (Phaser\.Game|Application)\(/.test(code)) return code
  const imports = /^import .*\n/gm
  return [
    ...(code.match(imports) ?? []),
    setUp.replace('// Each example below goes here.', code.replace(imports, '')),
  ].join('')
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
  // Phaser loads only while frames go by.
  window.whileLoading = (loading) => {
    const pump = setInterval(() => nextFrame(0), 5)
    return loading.finally(() => clearInterval(pump))
  }
}

/** Skips, saying so, without Chromium. `mergeTests` joins it to the app's fixture. */
export const test = base.extend<{ game: Game; version: Version }, { gameBrowser: Browser | undefined }>({
  version: [{ engine: 'phaser', name: 'phaser' }, { option: true }],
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
  game: async ({ gameBrowser, version }, provide, testInfo) => {
    testInfo.skip(!gameBrowser, 'Chromium is not installed')
    const folder = join(realpathSync(mkdtempSync(join(tmpdir(), 'framefall-game-'))))
    const packages = { phaser: 'phaser', pixi: 'pixi.js', [version.engine]: version.name }
    const [site, page] = await Promise.all([serve(folder, packages), gameBrowser!.newPage()])
    await page.addInitScript(installClock)
    await page.addInitScript((isCanvas) => (window.isCanvas = isCanvas), version.isCanvas)
    const game = new Game(page, folder, site.url)
    await provide(game)
    await page.close()
    site.close()
    rmSync(folder, { recursive: true, force: true })
    expect(game.complaints).toEqual([])
  },
})

export { expect }
