import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { expect } from 'vitest'
import { filesIn } from '../files'
import { framefall } from './run'

export const jsonIn = (root: string, file: string) => JSON.parse(readFileSync(join(root, file), 'utf8'))
export const objectsOf = (map) => map.layers.flatMap(({ objects = [] }) => objects)
export const namesIn = (root: string, folder: string) => Object.keys(filesIn(join(root, folder)))

export async function run(root: string, command: string) {
  const result = await framefall(root, command)
  expect(result).toEqual({ ...result, status: 0 })
  return result.stderr
}

/** What the game gets of one map. */
export async function played(root: string, source: string) {
  rmSync(join(root, 'out'), { recursive: true, force: true })
  await run(root, `export ./${source} -o ./out`)
  return jsonIn(root, `out/${/([^/.]+)[^/]*$/.exec(source)[1]}.json`)
}

export function editJson(root: string, file: string, edit: (json) => unknown) {
  const json = jsonIn(root, file)
  edit(json)
  writeFileSync(join(root, file), JSON.stringify(json))
}
