import type { Point } from '#shared/base/geometry'

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'> &
  Partial<Pick<KeyboardEvent, 'getModifierState'>>

const KEY_OF_CODE: Record<string, string> = {
  Comma: ',',
  Period: '.',
  Slash: '/',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
}

const SYMBOLS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓', Escape: 'Esc' }
/** In the order in which macOS writes them. */
const MAC_MODIFIERS = { Alt: '⌥', Shift: '⇧', Mod: '⌘' }

/** A key press in the form that actions declare: `Mod+Shift+Z`. */
export function chordOf(press: KeyPress): string {
  return chordWith(press, keyOf(press))
}

/**
 * What a press may mean, the likeliest first. Other keyboards need Shift, AltGr or Option to type what a US one has on
 * a key of its own, and AZERTY has symbols where the digits are.
 */
export function readingsOf(press: KeyPress, isMac = onMac()): string[] {
  const { key, code, ctrlKey, metaKey, altKey } = press
  const readings = [chordOf(press)]
  if (/^[!-~]$/.test(key) && !/[a-z]/i.test(key)) {
    // Windows reports AltGr as Ctrl and Alt.
    const isAltGr = press.getModifierState?.('AltGraph') || (ctrlKey && altKey)
    const held = { ctrlKey: ctrlKey && !(isAltGr && altKey), metaKey, altKey: altKey && !isAltGr && !isMac }
    readings.push(chordWith({ ...held, shiftKey: false }, key))
    if (code.startsWith('Digit')) readings.push(chordWith(press, code.slice(-1)))
  }
  return [...new Set(readings)]
}

export function describeChord(chord: string, isMac = onMac()): string {
  const plain = chord.replace(/[A-Za-z]+/g, (part) => SYMBOLS[part] ?? part)
  if (!isMac) return plain.replace(/\bMod\b/, 'Ctrl')
  const held = Object.entries(MAC_MODIFIERS).filter(([name]) => new RegExp(`\\b${name}\\b`).test(chord))
  const described = held.map(([, symbol]) => symbol).join('') + plain.replace(/\b(Mod|Alt|Shift)\b\+?/g, '')
  // ⌘Tab is the system's, and Control does as well.
  return chord.endsWith('Tab') ? described.replace(/(⇧?)⌘/, '⌃$1') : described
}

function onMac(): boolean {
  return globalThis.navigator?.userAgent.includes('Mac OS') ?? false
}

function chordWith({ ctrlKey, metaKey, altKey, shiftKey }: Omit<KeyPress, 'key' | 'code'>, key: string): string {
  return [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift', key].filter(Boolean).join('+')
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

/** Undefined for a key that is no arrow. */
export function arrowDirectionOf({ key }: Pick<KeyPress, 'key'>): Point | undefined {
  const name = ARROW_NAMES.find((each) => key === `Arrow${each}`)
  return name && ARROWS[name]
}

/** With Shift held. */
export const LONG_NUDGE = 10
