import { expect, test } from 'vitest'
import { fileNameFor } from './names'

test.each([
  ['hero 2', 'hero 2'],
  ['공격'.normalize('NFD'), '공격'],
  ['../x', '_._x'],
  ['a"b<c>', 'a_b_c_'],
  ['CON', 'CON_'],
  ['COM²', 'COM²_'],
  ['a\u202egnp.exe', 'a_gnp.exe'],
  ['nul.old', 'nul_.old'],
  ['console', 'console'],
  ['end.', 'end_'],
  ['', '_'],
  ['가'.repeat(100), '가'.repeat(66)],
])('the name %j gives the file name %j', (name, fileName) => {
  expect(fileNameFor(name)).toBe(fileName)
})
