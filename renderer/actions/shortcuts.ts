import { call, onMainEvent } from '../bridge/call'
import { focusEditor, POPUPS } from '../ui/focus'
import { chordOf, readingsOf } from '../ui/keys'
import { isEnabled, isInFocus, perform, type Action } from './action'

const TEXT_EDITING = /^Mod\+(Shift\+)?([ACVXYZ]|Arrow\w+|Backspace|Delete|Home|End)$/

/** Turns key presses into actions. Where several share a key, the first that is enabled runs. */
export function listenForShortcuts(currentActions: () => Action[]): void {
  const actionFor = (chord: string): Action | undefined =>
    currentActions().find((action) => action.keys?.includes(chord) && isInFocus(action) && isEnabled(action))

  window.addEventListener('keydown', (event) => {
    const chord = chordOf(event)
    if (event.defaultPrevented || event.isComposing || belongsToFocus(chord)) return
    if (chord === 'Space') {
      event.preventDefault()
      return setSpace(space === 'up' ? 'held' : space)
    }
    if (chord === 'Escape') focusEditor()
    const action = readingsOf(event).map(actionFor).find(Boolean)
    if (!action) return
    event.preventDefault()
    // Ctrl+S in a field must save what has been typed there.
    if (isTextField(document.activeElement)) document.activeElement.blur()
    perform(action)
  })
  window.addEventListener('keyup', (event) => {
    const action = event.code === 'Space' && releaseSpace() && actionFor('Space')
    if (action) perform(action)
  })
  window.addEventListener('blur', releaseSpace)
  window.addEventListener('pointerdown', () => space === 'held' && setSpace('panned'), { capture: true })
  window.addEventListener('click', releaseClickedButton)
}

/** An item of macOS's Edit menu does what its key does. In a field, that is left to Chromium, which waits to be told. */
export function followEditMenu(): void {
  onMainEvent('editMenu', ({ command, key, shift, wasPressed }) => {
    const press = new KeyboardEvent('keydown', { key, metaKey: true, shiftKey: shift, bubbles: true, cancelable: true })
    if (!wasPressed) (document.activeElement ?? document.body).dispatchEvent(press)
    if (!press.defaultPrevented && isTextField(document.activeElement)) void call('editText', command)
  })
}

/** Whether plain keys are meant for a field, a menu or a dialog. */
export function isFocusTakingKeys(): boolean {
  const focused = document.activeElement
  return isTextField(focused) || Boolean(focused?.closest(POPUPS))
}

function belongsToFocus(chord: string): boolean {
  const focused = document.activeElement
  if (focused?.closest(POPUPS)) return true
  if (isTextField(focused)) return !chord.startsWith('Mod+') || TEXT_EDITING.test(chord)
  return focused instanceof HTMLButtonElement && (chord === 'Enter' || chord === 'Space')
}

function isTextField(element: Element | null): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
}

// A button that kept the focus after a click would take Enter and Space away from the canvas.
function releaseClickedButton({ detail: clicks }: MouseEvent): void {
  const focused = document.activeElement
  if (clicks > 0 && focused instanceof HTMLButtonElement && !focused.closest(POPUPS)) focused.blur()
}

// Space has two meanings: held, it pans; tapped, it is a shortcut.
let space: 'up' | 'held' | 'panned' = 'up'

export function isSpaceHeld(): boolean {
  return space !== 'up'
}

/** Returns whether it was a tap. */
function releaseSpace(): boolean {
  const wasTap = space === 'held'
  setSpace('up')
  return wasTap
}

function setSpace(next: typeof space): void {
  space = next
  document.documentElement.toggleAttribute('data-space-held', isSpaceHeld())
}
