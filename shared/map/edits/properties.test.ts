import { expect, it } from 'vitest'
import { convertProperty, updateMembers, updateProperty, withoutProperty, withProperty } from './properties'

it.each([
  ['string', '2.6', 'int', 3],
  ['string', 'many', 'float', 0],
  ['string', 'false', 'bool', false],
  ['string', '#ff0000', 'color', '#ff0000'],
  ['string', 'red?', 'color', ''],
  ['bool', true, 'int', 1],
  ['float', 0.5, 'string', '0.5'],
  ['object', 'a1b2', 'string', ''],
  ['class', [], 'file', ''],
])('converts the %s %j to the %s %j', (type, value, to, converted) => {
  expect(convertProperty({ name: 'a', type, value }, to)).toEqual({ name: 'a', type: to, value: converted })
})

it('edits the members of nested classes, adding those that are lacking', () => {
  const hp = { name: '__proto__', type: 'int', value: 3 }
  const owner = updateMembers(
    'stats',
    updateMembers('base', (members) => withProperty(members, hp)),
  )({})
  expect(owner.properties).toEqual([
    { name: 'stats', type: 'class', value: [{ name: 'base', type: 'class', value: [hp] }] },
  ])
})

it('leaves alone an owner that lacks the property', () => {
  const owner = { properties: [{ name: 'a', type: 'bool', value: true }] }
  expect(updateProperty('b', (old) => ({ ...old, name: 'c' }))(owner)).toBe(owner)
  expect(withoutProperty(owner, 'b')).toBe(owner)
})
