import { expect, test } from 'vitest'
import { definitionProblems } from './faults'
import { NO_TYPES } from './model'

const problemsOf = (flags: boolean, ...names: string[]) => {
  const values = names.map((name, index) => ({ id: `v${index}`, name }))
  return definitionProblems({ ...NO_TYPES, enums: [{ id: 'e', name: 'Element', flags, values }] }, '/a.types.json')
}

test('only among flags is a comma in a value’s name a fault', () => {
  expect(problemsOf(false, 'fire, ice')).toEqual([])
  expect(problemsOf(true, 'wind', 'fire, ice')).toMatchObject([
    { key: 'types.commaInFlag', values: { name: 'fire, ice' } },
  ])
})

test('a value that is there twice is named with its enum', () => {
  expect(problemsOf(false, 'wind', 'wind')).toMatchObject([
    { key: 'types.nameTwice', values: { name: 'Element.wind' } },
  ])
})
