import assert from 'node:assert/strict'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'

export function assertSameFiles(folder, expected) {
  const [names, wanted] = [folder, expected].map((each) =>
    readdirSync(each, { recursive: true }).toSorted((a, b) => a.localeCompare(b)),
  )
  assert.deepEqual(names, wanted)
  for (const name of names.filter((each) => statSync(join(folder, each)).isFile()))
    assert.ok(readFileSync(join(folder, name)).equals(readFileSync(join(expected, name))), `${name} differs`)
}
