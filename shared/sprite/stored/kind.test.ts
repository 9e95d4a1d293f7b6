import { expect, it } from 'vitest'
import { lettered } from '#testing/sprites/lettered'
import { parseDocument, serializeDocument } from '../../project/documents'
import { createSprite } from '../create'

const FILE = '/game/hero.sprite.json'
const sprite = lettered('ab', [{ name: 'step', frame: 'b', payload: { foot: 'left' } }], '/game/art/hero.png')
const text = serializeDocument(sprite, FILE)

it('reopens as it was saved, and follows its folder when that moves', () => {
  expect(parseDocument('sprite', text, FILE)).toEqual(sprite)
  expect(parseDocument('sprite', text, '/moved/hero.sprite.json').slices[0].picture.file).toBe('/moved/art/hero.png')
})

it('reads paths that were written with backslashes', () => {
  expect(parseDocument('sprite', text.replaceAll('art/', 'art\\\\'), FILE)).toEqual(sprite)
})

it('gives the same bytes whatever order the keys were set in', () => {
  const reversed = JSON.parse(JSON.stringify(sprite), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
  )
  expect(serializeDocument(reversed, FILE)).toBe(text)
})

it('puts a notify on a line of its own', () => {
  expect(text).toMatch(/^ +\{"id":"step","name":"step","frame":"b","payload":\{"foot":"left"\}\}$/m)
})

it.each([
  ['"version": 1', '"version": 9', /hero\.sprite\.json: It is version 9/],
  ['"frame":"b"', '"frame":"z"', /notifies\[0\]\.frame is wrong: nothing has the id z/],
  ['"speed": 1', '"speed": "fast"', /animations\[0\]\.speed is wrong/],
  ['sprite-document', 'map-document', /not a framefall\.sprite-document file/],
])('refuses %s changed to %s, and says where', (good, bad, message) => {
  expect(() => parseDocument('sprite', text.replace(good, bad), FILE)).toThrow(message)
})

it.each([
  ['/hero', { strips: [{ image: 'run.png' }] }, 2],
  ['/hero.xml', { colorKey: '#ff00ff' }, 2],
  ['/hero', { colorKey: '#ff00ff' }, 1],
])('saves a link to %s with %j as version %i', (path, options, version) => {
  const sprite = createSprite({ sources: [{ id: 'art', kind: 'linked', path, options }] })
  expect(JSON.parse(serializeDocument(sprite, '/hero.sprite.json')).version).toBe(version)
})

it('refuses two triggers of one name, which an export could not tell apart', () => {
  const graph = { parameters: [], triggers: ['a', 'b'].map((id) => ({ id, name: 'attack' })), transitions: [] }
  const twice = JSON.stringify({ ...JSON.parse(text), version: 2, graph })
  expect(() => parseDocument('sprite', twice, FILE)).toThrow(/graph\.triggers is wrong: "attack" is used twice/)
})
