import { dialog, type BrowserWindow } from 'electron'
import { t } from '#shared/messages/translate'

/** A page that has lived this long was not brought down by what it restored. */
const SETTLED_MS = 60_000
const CRASHES_BEFORE_CAUTION = 3
const CRASHES_BEFORE_GIVING_UP = 5

/** Loads the page again whenever it crashes: with its tabs, then without them, and at last not at all. */
export class CrashReloader {
  #crashesInARow = 0
  #loadedAtMs = performance.now()

  constructor(private readonly window: BrowserWindow) {
    window.webContents.on('render-process-gone', (_, { reason }) => {
      // Chromium is still tearing the old page down.
      if (reason !== 'clean-exit') setImmediate(() => this.#afterCrash())
    })
  }

  /** One of the documents may be the cause, so none is to open by itself. */
  get isCautious(): boolean {
    return this.#crashesInARow >= CRASHES_BEFORE_CAUTION
  }

  #afterCrash(): void {
    if (this.window.isDestroyed()) return
    if (performance.now() - this.#loadedAtMs > SETTLED_MS) this.#crashesInARow = 0
    this.#loadedAtMs = performance.now()
    if (++this.#crashesInARow < CRASHES_BEFORE_GIVING_UP) return this.window.webContents.reload()
    dialog.showErrorBox('Framefall', t('recovery.givingUp'))
    this.window.destroy()
  }
}
