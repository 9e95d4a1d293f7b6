import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { _electron, test as base, expect, type ElectronApplication, type Locator, type Page } from '@playwright/test'
import { join } from 'pathe'

const PROJECT = join(import.meta.dirname, '..')

/** The real app in a real window. Only the system's dialogs are stood in for. */
export class Framefall {
  constructor(
    readonly electron: ElectronApplication,
    readonly page: Page,
  ) {}

  /** What the next file pickers will answer. */
  async willChoose(...paths: string[]) {
    await this.electron.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async () => ({ canceled: filePaths.length === 0, filePaths })
      dialog.showSaveDialog = async () => ({ canceled: filePaths.length === 0, filePath: filePaths[0] ?? '' })
    }, paths)
  }

  /** Which button the system's next message boxes will get. Resolves to a reader of what they said. */
  async willAnswer(button: string) {
    const said = await this.electron.evaluateHandle(({ dialog }, label) => {
      const texts: string[] = []
      dialog.showMessageBox = async (_window, { message, detail, buttons }) => {
        texts.push(`${message}\n${detail}`)
        return { response: buttons.indexOf(label), checkboxChecked: false }
      }
      return texts
    }, button)
    return () => said.jsonValue()
  }

  /** Drops files on the window, as the system does. On its top bar, since an editor that is replaced meanwhile loses them. */
  drop(...files: string[]) {
    return this.#dropAt({ x: 2, y: 2 }, files)
  }

  async dropOn(target: Locator, ...files: string[]) {
    const { x, y } = (await target.boundingBox())!
    await this.#dropAt({ x: x + 10, y: y + 10 }, files)
  }

  async #dropAt(point: { x: number; y: number }, files: string[]) {
    const devtools = await this.page.context().newCDPSession(this.page)
    const data = { items: [], files, dragOperationsMask: 1 }
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', { type, ...point, data })
    }
  }

  /** Every control is found through this. */
  control(role: Parameters<Page['getByRole']>[0], name: string, within: Page | Locator = this.page) {
    return within.getByRole(role, { name, exact: true })
  }

  async menu(title: string, item: string) {
    await this.control('menuitem', title, this.page.getByRole('menubar')).click()
    const named = (role) => this.control(role, item, this.page.getByRole('menu'))
    await named('menuitem').or(named('menuitemcheckbox')).click()
  }

  button(name: string, within: Page | Locator = this.page) {
    return this.control('button', name, within)
  }

  field(name: string, within: Page | Locator = this.page) {
    return this.control('textbox', name, within)
  }

  async type(name: string, text: string | number, within: Page | Locator = this.page) {
    await this.field(name, within).fill(String(text))
    await this.page.keyboard.press('Enter')
  }

  async select(name: string, option: string, within: Page | Locator = this.page) {
    await this.control('combobox', name, within).click()
    await this.control('option', option).click()
  }

  press(keys: string) {
    return this.page.keyboard.press(keys.replace('Mod', 'ControlOrMeta'))
  }

  tab(name: string) {
    return this.button(name, this.control('navigation', 'Open documents'))
  }

  /** A file or a folder in the workspace's tree. */
  file(name: string) {
    return this.page.getByRole('treeitem', { name, exact: true })
  }

  /** Opens a file of the workspace by its name, wherever it is. */
  async open(name: string) {
    await expect(this.page.getByRole('treeitem').first()).toBeVisible()
    await this.press('Mod+P')
    await this.page.getByRole('dialog').getByRole('combobox').fill(name)
    await this.page.getByRole('option', { name }).first().click()
    const current = this.control('navigation', 'Open documents').locator('[aria-current=true]')
    await expect(current).toContainText(name.replace(/^.*\/|\..*$/g, ''))
  }

  get problems() {
    return this.control('region', 'Problems').getByRole('listitem')
  }

  get status() {
    return this.page.getByRole('contentinfo').getByRole('status')
  }

  viewport(name: string) {
    return this.control('application', name)
  }

  /** A viewport's camera and its place in the window. When a panel opens, the camera follows only a frame later. */
  async viewOf(name: string) {
    function fittedView(viewport: HTMLElement) {
      const { offsetWidth, offsetHeight } = viewport.querySelector<HTMLElement>('.konvajs-content') ?? {}
      if (!offsetWidth || offsetWidth !== viewport.clientWidth || offsetHeight !== viewport.clientHeight) return null
      return { camera: JSON.parse(viewport.dataset.camera!), box: viewport.getBoundingClientRect().toJSON() }
    }
    let view: ReturnType<typeof fittedView>
    const read = async () => (view = await this.viewport(name).evaluate(fittedView))
    await expect.poll(read, { message: `${name} fills its room`, intervals: [20] }).not.toBeNull()
    return view!
  }

  /** Where a world point of a viewport is in the window. */
  async pointIn(name: string, x: number, y: number) {
    const { camera, box } = await this.viewOf(name)
    return { x: box.x + camera.x + x * camera.zoom, y: box.y + camera.y + y * camera.zoom }
  }

  /** Presses at the first world point and releases at the last. One point is a click. */
  async stroke(name: string, points: [number, number][], { button = 'left', holding = [] } = {}) {
    const { mouse, keyboard } = this.page
    const path = []
    for (const [x, y] of points) path.push(await this.pointIn(name, x, y))
    for (const key of holding) await keyboard.down(key)
    await mouse.move(path[0].x, path[0].y)
    await mouse.down({ button })
    for (const { x, y } of path.slice(1)) await mouse.move(x, y, { steps: 3 })
    await mouse.up({ button })
    for (const key of holding) await keyboard.up(key)
  }

  /** Saves the open document, as `file` if it has none yet, and waits until it is on disk. */
  async save(file?: string) {
    if (file) await this.willChoose(file)
    await this.press('Mod+S')
    await this.savesEnded()
    const current = this.control('navigation', 'Open documents').locator('[aria-current=true]')
    if (file) await expect(current).toHaveAttribute('title', file)
    await expect(current).not.toHaveAccessibleName(/\(unsaved\)$/)
  }

  /** Whether they wrote anything or not. */
  savesEnded() {
    return expect(this.control('navigation', 'Open documents')).toHaveAttribute('aria-busy', 'false')
  }

  /** Exports the open document into `folder`, and waits until it is written. */
  async export(folder: string, format?: string) {
    await this.willChoose(folder)
    await this.press('Mod+Shift+E')
    const dialog = this.page.getByRole('dialog')
    if (format) await this.select('Format', format, dialog)
    await this.button('Choose…', dialog).click()
    await expect(dialog.getByTitle(folder)).toBeVisible()
    await this.button('Export', dialog).click()
    await expect(dialog).toBeHidden()
    await expect(this.status).toContainText('Exported')
  }

  /** Asks the window to close, as its title bar's button does. */
  requestClose() {
    return this.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close())
  }
}

/** What starts the app, with its user data in `scratch`. */
export function commandFor(scratch: string, args: string[]) {
  const flags = [`--user-data-dir=${join(scratch, 'user-data')}`, '--lang=en-US']
  if (process.getuid?.() === 0) flags.push('--no-sandbox')
  return {
    executablePath: createRequire(import.meta.url)('electron'),
    args: [PROJECT, ...flags, ...args],
    env: { ...process.env, FRAMEFALL_STATE: join(scratch, 'state') },
  }
}

interface Fixtures {
  scratch: string
  /** An empty folder for this test's files. */
  folder: string
  /** Starts the app with these command-line arguments. Launches within one test share their user data, so one runs at a time. */
  launch: (...args: string[]) => Promise<Framefall>
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  scratch: async ({}, provide) => {
    const scratch = join(realpathSync(mkdtempSync(join(tmpdir(), 'framefall-e2e-'))))
    await provide(scratch)
    rmSync(scratch, { recursive: true, force: true, maxRetries: 5 })
  },

  folder: async ({ scratch }, provide) => {
    mkdirSync(join(scratch, 'game'))
    await provide(join(scratch, 'game'))
  },

  launch: async ({ scratch }, provide) => {
    const running = new Set<ElectronApplication>()
    const uncaught: Error[] = []
    await provide(async (...args) => {
      const electron = await _electron.launch(commandFor(scratch, args))
      running.add(electron.on('close', () => running.delete(electron)))
      const page = await electron.firstWindow()
      // The display's own pointer would join a test's drag whenever another window opens or closes over this one.
      await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setIgnoreMouseEvents(true))
      page.on('pageerror', (error) => uncaught.push(error))
      page.setDefaultTimeout(20_000)
      // A dialog may be hiding it from assistive technology.
      await page.getByRole('menubar', { includeHidden: true }).waitFor()
      return new Framefall(electron, page)
    })
    for (const electron of running) {
      // Destroying the window skips the question about unsaved work.
      const closed = electron.waitForEvent('close')
      // The app may be gone before it has answered, so its closing is the answer.
      await electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.destroy()).catch(() => undefined)
      await closed
    }
    expect(uncaught).toEqual([])
  },
})

export { expect }
