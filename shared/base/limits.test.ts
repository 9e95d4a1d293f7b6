import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { LIMITS } from './limits'

it('has the limits that the manual states, in its order', () => {
  const manual = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8')
  const stated = Array.from(manual.matchAll(/\| +([\d,]+) \|$/gm), ([, figure]) => Number(figure.replaceAll(',', '')))
  expect(stated).toEqual(Object.values(LIMITS))
})
