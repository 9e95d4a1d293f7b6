type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>

const KEY_OF_CODE: Record<string, string> = {
  Comma: ',',
  Period: '.',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
}

const SYMBOLS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓', Escape: 'Esc' }

/** A key press in the form that actions declare: `Mod+Shift+Z`. */
export function chordOf(press: KeyPress): string {
  const held = [(press.ctrlKey || press.metaKey) && 'Mod', press.altKey && 'Alt', press.shiftKey && 'Shift']
  return [...held.filter(Boolean), keyOf(press)].join('+')
}

export function describeChord(chord: string): string {
  const mod = navigator.userAgent.includes('Mac OS') ? '⌘' : 'Ctrl'
  return chord.replace(/[A-Za-z]+/g, (part) => (part === 'Mod' ? mod : (SYMBOLS[part] ?? part)))
}

// With Korean input on, the B key says "ㅠ" or "Process"; its place on the keyboard still tells which key it is.
function keyOf({ key, code }: KeyPress): string {
  if (key === ' ') return 'Space'
  if (/^[!-~]$/.test(key)) return key.toUpperCase()
  if (/^[A-Z]\w+$/.test(key) && !['Process', 'Dead', 'Unidentified'].includes(key)) return key
  return KEY_OF_CODE[code] ?? code.replace(/^(Key|Digit)/, '')
}

/** Which way each arrow key nudges, in pixels. */
export const ARROWS = { Left: { x: -1, y: 0 }, Right: { x: 1, y: 0 }, Up: { x: 0, y: -1 }, Down: { x: 0, y: 1 } }

export const ARROW_NAMES = ['Left', 'Right', 'Up', 'Down'] as const

/** With Shift held. */
export const LONG_NUDGE = 10
