import { omit } from 'es-toolkit'
import { heldButtons, KEYS, type Button } from '#shared/adapters/controls'
import type { ActionKey } from '#shared/playtest/play/characterSetup'
import type { Controls } from '#shared/playtest/play/controls'
import { isFocusTakingKeys } from '../../actions/shortcuts'
import { describeChord } from '../../ui/keys'

/** What play takes besides the keys that always move. */
interface Bindings {
  actions: ActionKey[]
  /** The keys that may turn out to be among them, while the player's sprite is being read. */
  awaited: string[]
  dashes: boolean
}

const GAME_KEYS = Object.values(omit(KEYS, ['dash'])).flat()
const EDITOR_KEYS = /^(Escape|Tab|(Numpad)?Enter|(Control|Alt|Meta)(Left|Right)|CapsLock|Lang\d|Unidentified|)$/

export function canBind(code: string): boolean {
  return !GAME_KEYS.includes(code) && !EDITOR_KEYS.test(code)
}

export function describeKey(code: string): string {
  return describeChord(code.replace(/^(Key|Digit)/, ''))
}

type KeysListener = (atMs: number, down: ReadonlySet<string>) => void

/** Takes the game's keys before the editor sees them, and tells which are down. Chords stay the editor's. */
function listenToKeys(bindings: () => Bindings, onChange: KeysListener, signal: AbortSignal): void {
  const down = new Set<string>()

  function press(event: KeyboardEvent): void {
    const { code, ctrlKey, metaKey, altKey } = event
    const { actions, awaited, dashes } = bindings()
    const isAction = canBind(code) && (awaited.includes(code) || actions.some(({ key }) => key === code))
    const isBound = isAction || (dashes && KEYS.dash.includes(code))
    const isOurs = GAME_KEYS.includes(code) || isBound
    if (!down.has(code) && (!isOurs || ctrlKey || metaKey || altKey || isFocusTakingKeys())) return
    event.preventDefault()
    event.stopPropagation()
    if (!down.has(code)) onChange(event.timeStamp, down.add(code))
  }

  function release(event: KeyboardEvent): void {
    // macOS never reports the keys that were let go while Command was down.
    if (event.key === 'Meta') return releaseAll(event)
    if (!down.delete(event.code)) return
    event.preventDefault()
    onChange(event.timeStamp, down)
  }

  function releaseAll({ timeStamp }: Event): void {
    down.clear()
    onChange(timeStamp, down)
  }

  window.addEventListener('keydown', press, { capture: true, signal })
  window.addEventListener('keyup', release, { capture: true, signal })
  window.addEventListener('blur', releaseAll, { signal })
}

/** In the standard layout. */
const BUTTONS: Record<Button, number> = { jump: 0, dash: 7, up: 12, down: 13, left: 14, right: 15 }
/** They stand for the action keys, in order. */
export const ACTION_BUTTONS = [
  { index: 2, name: 'X' },
  { index: 1, name: 'B' },
  { index: 3, name: 'Y' },
  { index: 4, name: 'LB' },
  { index: 5, name: 'RB' },
]

const DEAD_ZONE = 0.35
/** Cuts the stick's circle into eight equal ways. */
const DIAGONAL_SHARE = Math.sin(Math.PI / 8)

export function connectedPads(): Gamepad[] {
  return navigator.getGamepads().filter((pad) => pad !== null)
}

/** Tells which keys the pads stand for. They are read at every frame of the display, however slowly the game runs. */
function listenToPads(boundKeys: () => string[], onChange: KeysListener, signal: AbortSignal): void {
  let before = ''
  requestAnimationFrame(function poll() {
    if (signal.aborted) return
    requestAnimationFrame(poll)
    const pads = document.hasFocus() ? connectedPads() : []
    const down = pads.flatMap((pad) => keysOf(pad, boundKeys()))
    if (down.join() === before) return
    before = down.join()
    onChange(performance.now(), new Set(down))
  })
}

function keysOf({ axes: [x = 0, y = 0], buttons }: Gamepad, boundKeys: string[]): string[] {
  const isPressed = (index = -1): boolean => buttons[index]?.pressed ?? false
  const tilt = Math.hypot(x, y)
  const keys = (button: Button, lean = 0): string[] =>
    isPressed(BUTTONS[button]) || (tilt > DEAD_ZONE && lean > tilt * DIAGONAL_SHARE) ? KEYS[button] : []
  return [
    ...[keys('left', -x), keys('right', x), keys('up', -y), keys('down', y), keys('jump'), keys('dash')].flat(),
    ...boundKeys.filter((_, place) => isPressed(ACTION_BUTTONS[place]?.index)),
  ]
}

/**
 * Reports the keyboard and the pads as one set of controls, on the clock of `performance.now`, until aborted. Call the
 * returned function when the bindings may have changed: it reports the presses that were waiting for theirs.
 */
export function listenToDevices(
  bindings: () => Bindings,
  onChange: (atMs: number, controls: Controls) => void,
  signal: AbortSignal,
): () => void {
  const down: Record<'keyboard' | 'pads', ReadonlySet<string>> = { keyboard: new Set(), pads: new Set() }
  const early = new Set<string>()

  function report(atMs: number, tapped?: string): void {
    const { actions, awaited, dashes } = bindings()
    const isDown = (code: string): boolean => down.keyboard.has(code) || down.pads.has(code) || code === tapped
    const held = heldButtons(isDown)
    const namesDown = (wanted: ActionKey['kind']): string[] =>
      actions.flatMap(({ key, kind, name }) => (kind === wanted && isDown(key) ? name : []))
    for (const code of awaited.filter(isDown)) early.add(code)
    onChange(atMs, {
      ...held,
      dash: held.dash && dashes,
      animations: namesDown('animation'),
      triggers: namesDown('trigger'),
    })
  }

  const reportFor = (device: keyof typeof down) => (atMs: number, keys: ReadonlySet<string>) => {
    down[device] = keys
    report(atMs)
  }
  listenToKeys(bindings, reportFor('keyboard'), signal)
  listenToPads(() => bindings().actions.map(({ key }) => key), reportFor('pads'), signal)
  return () => {
    if (early.size === 0 || bindings().awaited.length > 0) return
    for (const tapped of [...early, undefined]) report(performance.now(), tapped)
    early.clear()
  }
}
