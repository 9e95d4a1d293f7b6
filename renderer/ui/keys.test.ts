import { expect, it } from 'vitest'
import { chordOf } from './keys'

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
