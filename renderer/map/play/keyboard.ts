import type { KeyBinding } from '#shared/map/model'
import { describeChord } from '../../actions/keys'
import { isFocusTakingKeys } from '../../actions/shortcuts'

export type Button = 'left' | 'right' | 'up' | 'down' | 'jump'

/** By `code`, the key's place, which is the same in every layout and with Korean input on. */
export const KEYS: Record<Button, string[]> = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
  jump: ['Space'],
}

const GAME_KEYS = Object.values(KEYS).flat()
const EDITOR_KEYS = /^(Escape|Tab|(Numpad)?Enter|(Control|Alt|Meta)(Left|Right)|CapsLock|Lang\d|Unidentified|)$/

export function canBind(code: string): boolean {
  return !GAME_KEYS.includes(code) && !EDITOR_KEYS.test(code)
}

export function describeKey(code: string): string {
  return describeChord(code.replace(/^(Key|Digit)/, ''))
}

/** Takes the game's keys before the editor sees them, and tells which are down. Chords stay the editor's. */
export function listenToKeys(
  bindings: () => KeyBinding[],
  onChange: (atMs: number, down: ReadonlySet<string>) => void,
  signal: AbortSignal,
): void {
  const down = new Set<string>()

  function press(event: KeyboardEvent): void {
    const { code, ctrlKey, metaKey, altKey } = event
    const isOurs = GAME_KEYS.includes(code) || bindings().some(({ key }) => key === code && canBind(key))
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
