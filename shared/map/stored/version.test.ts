import { expect, test } from 'vitest'
import { parseDocument, serializeDocument } from '../../project/documents'
import { createMap, createObject, createObjectLayer } from '../create'
import { allObjects } from '../layers'

const FILE = '/room.map.json'
const SPRITE = { kind: 'sprite', file: '/bat.sprite.json', flipX: true }

test.each([
  [{ kind: 'rectangle' }, 1],
  [SPRITE, 1],
  [{ kind: 'rectangle', flipX: true }, 2],
  [{ ...SPRITE, pivot: { x: 4, y: 8 } }, 2],
])('the shape %j is saved whole, in version %i', (shape, version) => {
  const objects = [createObject({ shape, x: 0, y: 0, width: 8, height: 8 })]
  const text = serializeDocument(createMap(undefined, { layers: [createObjectLayer({ name: 'a', objects })] }), FILE)
  expect([JSON.parse(text).version, allObjects(parseDocument('map', text, FILE))[0].shape]).toEqual([version, shape])
})
