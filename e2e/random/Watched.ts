import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'pathe'
import { documentKindOf, parseDocument, serializeDocument } from '#shared/project/documents'
import { expect, type Framefall } from '../app'

/** The text of every document in a folder. Each must open, and be what saving it again would write. */
export function documentsIn(folder: string) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(documentKindOf).sort()
  return Object.fromEntries(
    names.map((name) => {
      const file = join(folder, name)
      const text = readFileSync(file, 'utf8')
      expect(serializeDocument(parseDocument(documentKindOf(file), text, file), file), `${name} opens again`).toBe(text)
      return [name, text]
    }),
  )
}

/** A window that random input cannot get out of, and whose every fault is noticed. */
export class Watched {
  readonly #faults: string[] = []

  private constructor(readonly app: Framefall) {
    app.page.on('pageerror', (error) => this.#faults.push(error.stack))
    app.page.on('console', (message) => {
      if (message.type() === 'error' && !message.text().startsWith('Failed to load')) this.#faults.push(message.text())
    })
  }

  /** A file picker gives the folder's files in turn, and every question of the system's is refused. */
  static async over(app: Framefall, folder: string) {
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name))
    await app.electron.evaluate(({ dialog, ipcMain, shell }, paths) => {
      let turn = 0
      dialog.showOpenDialog = async (_window, { filters: [filter] = [] }) => {
        const fitting = paths.filter((path) => filter?.extensions.some((ending) => path.endsWith(`.${ending}`)))
        return { canceled: fitting.length === 0, filePaths: fitting.splice(turn++ % fitting.length, 1) }
      }
      dialog.showSaveDialog = async () => ({ canceled: true, filePath: '' })
      dialog.showMessageBox = async () => ({ response: 0, checkboxChecked: false })
      dialog.showErrorBox = shell.showItemInFolder = () => {}
      shell.trashItem = async () => {}

      // Nothing in the page says that it is waiting for no answer.
      // oxlint-disable-next-line no-underscore-dangle -- Electron has no public way to wrap a handler
      const handlers = ipcMain._invokeHandlers
      const answer = handlers.get('call')
      globalThis.calls = { begun: 0, ended: 0 }
      handlers.set('call', (...values) => {
        globalThis.calls.begun++
        return answer(...values).finally(() => globalThis.calls.ended++)
      })
    }, files)
    return new Watched(app)
  }

  async expectNoFault() {
    const shown = await this.app.page.evaluate(() =>
      document.body.textContent.match(/.{0,40}(Something went wrong inside|\bNaN\b|\[object |\{\{\w+).{0,200}/),
    )
    expect([...this.#faults, ...(shown?.slice(0, 1) ?? [])]).toEqual([])
  }

  /** Until a frame has passed in which the page asked nothing of the main process. */
  async settle() {
    const calls = () => this.app.electron.evaluate(() => globalThis.calls)
    for (let before = await calls(), now; ; before = now) {
      await this.app.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))))
      now = await calls()
      if (now.begun === before.ended) return
    }
  }

  /** Leaves every pop-up, field, tool and play. */
  async backOut() {
    const popups = this.app.page.locator('[role=dialog], [role=menu], [role=listbox][data-state]')
    const discard = this.app.button('Don’t save')
    for (let presses = 0; presses < 3 || (await popups.count()) > 0; presses++) {
      expect(presses, 'Escape closes what is open').toBeLessThan(12)
      await ((await discard.count()) > 0 ? discard.click() : this.app.press('Escape'))
      await this.settle()
    }
  }

  get tabs() {
    return this.app.page.locator('nav[aria-label="Open documents"] [aria-current]')
  }

  async saveAll() {
    await this.settle()
    const unsaved = this.tabs.and(this.app.page.locator('[aria-label$="(unsaved)"], [title^="Not saved"]'))
    if ((await unsaved.count()) > 0) await this.app.menu('File', 'Save all')
    await expect(unsaved).toHaveCount(0)
    await this.settle()
    await this.expectNoFault()
  }

  /** A click may have opened another document and edited it. */
  async travelInEveryTab(way: 'Undo' | 'Redo', afterEach?: () => Promise<void>) {
    let steps = 0
    for (const tab of (await this.tabs.all()).toReversed()) {
      await tab.click()
      steps += await this.travel(way, afterEach)
    }
    return steps
  }

  /** Presses Undo or Redo while it can be, and gives how often. */
  async travel(way: 'Undo' | 'Redo', afterEach = async () => {}) {
    const button = this.app.button(way).first()
    let steps = 0
    for (; await button.isEnabled(); steps++) {
      await button.dispatchEvent('click')
      await this.settle()
      await afterEach()
    }
    await this.expectNoFault()
    return steps
  }
}
