import type { Dice } from '#testing/edits/dice'
import type { Framefall } from '../app'

/** Where a random user works, as CSS selectors. */
export interface Bounds {
  /** Gets half of the input. */
  favoured: string
  /** Gets none. */
  closed: string
  /** The labels of controls that are left alone. */
  avoided: RegExp
  keys: string[]
  /** How many of a hundred presses on a control are drags. */
  dragging: number
}

const TEXTS = '0|1|2|3|7|12|40|300|-1|-20|0.5|1e-7|| |idle|run|hit|key|Run|검|a b|"|__proto__|#ff0000|[1]'.split('|')
const MODIFIERS = [null, null, null, null, 'Shift', 'ControlOrMeta', 'Alt']
const KEYS_IN_A_DRAG = ['Escape', 'Mod+Z', 'Mod+Shift+Z', 'Delete', 'Mod+S', 'Mod+V', 'Enter', '.']

/** Presses keys, clicks, drags and types on whatever the window shows. */
export class RandomUser {
  readonly log: string[] = []

  constructor(
    private readonly app: Framefall,
    private readonly dice: Dice,
    private readonly bounds: Bounds,
  ) {}

  async step() {
    const { dice } = this
    const { keys, dragging } = this.bounds
    const target = await this.#chooseTarget()
    const roll = dice.int(0, 99)
    if (!target || (target.isInMenu && roll < 8)) return this.#press('Escape')
    if (target.isTyping && roll < 70) return this.#type()
    if (!target.isInMenu && target.takesKeys && roll < 25) return this.#press(dice.pick(keys))
    const at = target.kind === 'surface' ? this.#pointIn(target.box) : target.centre
    if (target.isInMenu) return this.#click(target.label, at)
    if (target.kind === 'field') return this.#click(target.label, at).then(() => this.#type())
    if (dice.int(0, 99) < (target.kind === 'surface' ? 55 : dragging)) return this.#drag(target, at)
    const how = dice.pick([{}, {}, {}, {}, {}, {}, { clickCount: 2 }, { button: 'right' }])
    await this.#holding(dice.pick(MODIFIERS), () => this.#click(target.label, at, how))
  }

  #chooseTarget() {
    const { favoured, closed, avoided } = this.bounds
    const rolls = [this.dice.int(0, 1), this.dice.int(0, 9999), this.dice.int(0, 9999)]
    return this.app.page.evaluate(chooseTarget, { favoured, closed, avoided, rolls })
  }

  #pointIn({ x, y, width, height }) {
    // Two rolls favour the middle, where the work is.
    const along = (length: number) => Math.round(((this.dice.int(1, 99) + this.dice.int(1, 99)) * length) / 200)
    return { x: x + along(width), y: y + along(height) }
  }

  #press(keys: string) {
    this.log.push(`press ${keys}`)
    return this.app.press(keys)
  }

  #click(label: string, { x, y }, how = {}) {
    this.log.push(`click “${label}” at ${x},${y} ${Object.values(how).join()}`)
    return this.app.page.mouse.click(x, y, how)
  }

  async #type() {
    const text = this.dice.pick(TEXTS)
    if (!(await this.app.page.evaluate(() => document.activeElement.matches('input, textarea')))) return
    this.log.push(`type ${JSON.stringify(text)}`)
    await this.app.press('Mod+A')
    await (text === '' ? this.app.press('Backspace') : this.app.page.keyboard.insertText(text))
    const ending = this.dice.pick(['Enter', 'Enter', 'Enter', 'Tab', 'ArrowUp', 'Escape', null])
    if (ending) await this.#press(ending)
  }

  async #drag({ label, kind, box }, from) {
    const { dice } = this
    const { mouse } = this.app.page
    const nudge = dice.point(90)
    const aimed = dice.flag() && (kind === 'surface' ? this.#pointIn(box) : (await this.#chooseTarget())?.centre)
    const to = aimed || { x: from.x + nudge.x, y: from.y + nudge.y }
    await this.#holding(dice.pick(MODIFIERS), async () => {
      this.log.push(`drag “${label}” from ${from.x},${from.y} to ${to.x},${to.y}`)
      await mouse.move(from.x, from.y)
      await mouse.down()
      await mouse.move(to.x, to.y, { steps: 2 })
      if (kind === 'surface' && dice.int(0, 5) === 0) await this.#press(dice.pick(KEYS_IN_A_DRAG))
      await mouse.move(to.x + 3, to.y + 3)
      await mouse.up()
    })
  }

  async #holding(key: string | null, act: () => Promise<void>) {
    if (!key) return act()
    this.log.push(`hold ${key}`)
    await this.app.page.keyboard.down(key)
    await act()
    await this.app.page.keyboard.up(key)
  }
}

/** Runs in the page. A pop-up takes all of the input while it is open. */
function chooseTarget({ favoured, closed, avoided, rolls: [isFavoured, first, stride] }) {
  const SURFACES = '[role=application], [data-lane], canvas:not([role=application] *, button *)'
  const FIELDS = 'textarea, input:not([type=checkbox], [type=radio], [type=range])'
  const CONTROLS = `button, summary, input, textarea, [tabindex], [role^=menuitem], [role=option], [role=treeitem]`
  const labelOf = (element) => (element.ariaLabel ?? element.textContent).trim().slice(0, 60)
  // The system's colour picker is no part of the page.
  const isAllowed = (element) =>
    !element.closest(`${closed}, :disabled, [aria-disabled=true], [type=color]`) && !avoided.test(labelOf(element))

  const popup = [...document.querySelectorAll('[role=dialog], [role=menu], [role=listbox][data-state]')].at(-1)
  const roots = popup ? [popup] : [...document.querySelectorAll(isFavoured ? favoured : 'body')]
  const within = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]).filter(isAllowed)
  const [surfaces, controls] = [within(SURFACES), within(CONTROLS)]
  const elements = surfaces.length > 0 && stride % 4 === 0 ? surfaces : controls

  const focused = document.activeElement
  const takesKeys = focused === document.body || isAllowed(focused)
  const isTyping = takesKeys && focused.matches(FIELDS)
  for (let tried = 0; tried < Math.min(elements.length, 30); tried++) {
    const element = elements[(first + tried * (stride + 1)) % elements.length]
    element.scrollIntoView({ block: 'nearest', inline: 'nearest' })
    const { x, y, width, height } = element.getBoundingClientRect()
    const centre = { x: Math.round(x + width / 2), y: Math.round(y + height / 2) }
    const hit = document.elementFromPoint(centre.x, centre.y)
    if (!element.contains(hit) || !isAllowed(hit.closest(CONTROLS) ?? hit)) continue
    const kind = element.matches(SURFACES) ? 'surface' : element.matches(FIELDS) ? 'field' : 'control'
    const box = { x, y, width: Math.min(width, innerWidth - x), height: Math.min(height, innerHeight - y) }
    return {
      label: labelOf(element),
      kind,
      box,
      centre,
      takesKeys,
      isTyping,
      isInMenu: popup && popup.role !== 'dialog',
    }
  }
}
