import { escapeRegExp } from 'es-toolkit'
import { en } from '#shared/messages/en/index'
import { ko } from '#shared/messages/ko/index'
import type { Language } from '#shared/messages/translate'
import { expect, Framefall } from '../app'
import { POPUPS } from './axe'

export interface Size {
  width: number
  height: number
}

/** The smallest window that the interface is made for. */
export const SMALL: Size = { width: 1280, height: 720 }

/** How a scene is visited. */
export interface Visit {
  language: Language
  theme: 'dark' | 'light'
  /** Called on each screen that the scene reaches. It must leave the window as it found it. */
  onScreen: (app: Studio, name: string) => Promise<void>
}

/** A scene takes the window through some screens, and calls `show` on each. */
export type Scene = (set: {
  launch: (...args: string[]) => Promise<Studio>
  folder: string
  scratch: string
}) => Promise<void>

const VALUE = /{{\w+}}/g
const patternOf = (message: string) => message.split(VALUE).map(escapeRegExp).join('(.+)')

/** Every way in which Korean may say an English text. A name of the user's stays as it is. */
function inKorean(english: string): string[] {
  const translations = Object.entries(en).flatMap(([area, messages]) =>
    Object.entries(messages).flatMap(([key, message]) => {
      const values = /\p{L}/u.test(message.replace(VALUE, '')) && english.match(`^${patternOf(message)}$`)
      if (!values) return []
      const names = message.match(VALUE)
      const valueOf = (name: string) => values[names.indexOf(name) + 1]
      const korean: string = ko[area][key]
      return [korean.replace(VALUE, valueOf), korean.replace(VALUE, (name) => inKorean(valueOf(name)).at(-1))]
    }),
  )
  return [english, ...translations]
}

/** The window in any language and theme, driven by the English names of its controls. */
export class Studio extends Framefall {
  #isClockStill = false

  private constructor(
    app: Framefall,
    readonly visit: Visit,
  ) {
    super(app.electron, app.page)
  }

  static launcher(launch: (...args: string[]) => Promise<Framefall>, visit: Visit) {
    let needsTheme = visit.theme === 'light'
    return async (...args: string[]) => {
      const app = new Studio(await launch(`--lang=${visit.language}`, ...args), visit)
      await expect(app.page.locator('html')).toHaveAttribute('lang', visit.language)
      await app.resize(SMALL)
      // A later launch remembers it.
      if (needsTheme) await app.menu('View', 'Light theme')
      needsTheme = false
      return app
    }
  }

  override control(role, name: string, within = this.page) {
    const names = this.visit.language === 'ko' ? inKorean(name) : [name]
    return within.getByRole(role, { name: new RegExp(`^(${names.map(escapeRegExp).join('|')})$`) })
  }

  async resize(size: Size) {
    await this.electron.evaluate(
      ({ BrowserWindow }, { width, height }) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
      size,
    )
    await this.page.waitForFunction(({ width, height }) => innerWidth === width && innerHeight === height, size)
  }

  async show(name: string) {
    await this.visit.onScreen(this, name)
  }

  /** Shows a dialog or a menu, and closes it. */
  async showPopup(name: string, open: () => Promise<unknown>) {
    await open()
    await expect(this.popups.first()).toBeVisible()
    await this.show(name)
    await this.press('Escape')
    await expect(this.popups).toHaveCount(0)
  }

  get popups() {
    return this.page.locator(POPUPS)
  }

  /** Chooses a page of the inspector, or any other segment. */
  choose(name: string) {
    return this.control('radio', name).first().click()
  }

  /** As a new user does. */
  async openSample() {
    await this.button('Open the sample').click()
    await expect(this.tab('quest')).toHaveAttribute('aria-current', 'true', { timeout: 60_000 })
    await expect(this.viewport('World canvas')).toHaveAttribute('data-camera')
  }

  dismissNote() {
    return this.button('Dismiss', this.page.getByRole('note')).click()
  }

  /** Time passes only in `clock.runFor`, so that a screen is the same on a slow machine. The clock must be installed. */
  async withStillClock(act: () => Promise<void>) {
    await this.page.clock.pauseAt((await this.page.evaluate(() => Date.now())) + 10_000)
    this.#isClockStill = true
    await act()
    await this.letTimePass()
  }

  async letTimePass() {
    if (this.#isClockStill) await this.page.clock.resume()
    this.#isClockStill = false
  }
}
