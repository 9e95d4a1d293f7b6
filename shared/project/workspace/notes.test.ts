import { expect, test } from 'vitest'
import { parseWorkspaceConfig } from './config'
import { noteOn } from './notes'

test('a note is found by its document, in the nearest language that it has', () => {
  const stored = [
    { document: 'maps/a.map.json', text: 'Plain' },
    { document: 'b.sprite.json', text: { ko: '안녕', en: 'Hello' } },
    { document: 'c.sprite.json', text: { ko: '안녕' } },
  ]
  const { notes } = parseWorkspaceConfig(JSON.stringify({ notes: stored }), '/game/framefall.json')
  const files = ['/game/maps/a.map.json', '/game/b.sprite.json', '/game/c.sprite.json', '/game/a.map.json', null]
  expect(files.map((file) => noteOn(file, notes, 'en'))).toEqual(['Plain', 'Hello', '안녕', undefined, undefined])
})
