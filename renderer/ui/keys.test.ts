import { expect, it } from 'vitest'
import { chordOf, describeChord, readingsOf } from './keys'

it.each([
  [{ key: 'Z', code: 'KeyZ', ctrlKey: true, shiftKey: true }, 'Mod+Shift+Z'],
  [{ key: 'z', code: 'KeyW', metaKey: true }, 'Mod+Z'],
  [{ key: 'ㅠ', code: 'KeyB' }, 'B'],
  [{ key: 'Process', code: 'Comma' }, ','],
  [{ key: ' ', code: 'Space' }, 'Space'],
  [{ key: 'ArrowLeft', code: 'ArrowLeft', altKey: true }, 'Alt+ArrowLeft'],
])('reads %j as %s', (press, chord) => {
  expect(chordOf(press)).toBe(chord)
})

const altGr = { getModifierState: (name) => name === 'AltGraph' }

it.each([
  ['AZERTY', '1', { key: '&', code: 'Digit1' }],
  ['AZERTY', '2', { key: 'é', code: 'Digit2' }],
  ['AZERTY', '3', { key: '3', code: 'Digit3', shiftKey: true }],
  ['AZERTY', '.', { key: '.', code: 'Comma', shiftKey: true }],
  ['AZERTY', 'Mod+/', { key: '/', code: 'Period', shiftKey: true, ctrlKey: true }],
  ['German', '=', { key: '=', code: 'Digit0', shiftKey: true }],
  ['German', 'Mod+/', { key: '/', code: 'Digit7', shiftKey: true, ctrlKey: true }],
  ['German', '[', { key: '[', code: 'Digit8', ...altGr }],
  ['German Windows', '[', { key: '[', code: 'Digit8', ctrlKey: true, altKey: true }],
  ['German Mac', '[', { key: '[', code: 'Digit5', altKey: true }],
])('a %s keyboard can press %s', (layout, chord, press) => {
  expect(readingsOf(press, layout.endsWith('Mac'))).toContain(chord)
})

it.each([
  [{ key: '1', code: 'Digit1', altKey: true }, ['Alt+1']],
  [{ key: 'B', code: 'KeyB', shiftKey: true }, ['Shift+B']],
  [{ key: '-', code: 'Digit6' }, ['-', '6']],
])('takes %j for no more than %j', (press, chords) => {
  expect(readingsOf(press, false)).toEqual(chords)
})

it.each([
  ['Mod+Shift+Z', 'Ctrl+Shift+Z', '⇧⌘Z'],
  ['Alt+ArrowUp', 'Alt+↑', '⌥↑'],
  ['Mod+Shift+Tab', 'Ctrl+Shift+Tab', '⌃⇧Tab'],
  ['Mod++', 'Ctrl++', '⌘+'],
  ['Mod', 'Ctrl', '⌘'],
])('writes %s as %s, and on a Mac as %s', (chord, ...written) => {
  expect([describeChord(chord, false), describeChord(chord, true)]).toEqual(written)
})
