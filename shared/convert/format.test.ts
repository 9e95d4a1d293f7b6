import { expect, it } from 'vitest'
import { exportTypeOf } from './format'

it('knows an export whose keys have been sorted, and takes no document for one', () => {
  const typeOf = (format: string) => exportTypeOf(Buffer.from(JSON.stringify({ a: 'x'.repeat(9000), format })))
  expect(['framefall.map', 'framefall.map-document'].map(typeOf)).toEqual(['map', undefined])
})
