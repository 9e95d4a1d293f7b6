import { cpSync, writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { expect } from 'vitest'
import { framefall } from '../cli/run'
import { temporaryFolder } from '../files'
import { readPicture } from '../formats/tiled'
import { importProject, runInGodot } from '../players/godot'
import { inProject } from '../players/inProject'

/** A path, or the files of a folder whose first is the one to export. */
export type Source = string | Record<string, string | Uint8Array>

/** Otherwise Godot's importer gives the faintest pixels the colours of their neighbours. */
const EXACT_TEXTURES = '[importer_defaults]\ntexture={ "process/fix_alpha_border": false }\n'

export async function exportInto(folder: string, source: Source, ...flags: string[]) {
  const path = typeof source === 'string' ? source : join(temporaryFolder(source), Object.keys(source)[0])
  const { json } = await framefall(folder, ['export', path, '--json', '--out', folder, ...flags])
  expect(json.errors).toEqual([])
  return json
}

/** Imports the project, and runs one of this folder's scripts, which reads `task.json` and may print JSON. */
export async function runTask(project: string, script: string, task: unknown, options = {}) {
  writeFileSync(join(project, 'task.json'), JSON.stringify(task))
  cpSync(inProject('testing/godot', script), join(project, script))
  await importProject(project, EXACT_TEXTURES)
  const printed = await runInGodot(project, script, { flags: ['--fixed-fps', '60'], ...options })
  return JSON.parse(printed.trim() || 'null')
}

/** Godot saves a view with its colours multiplied by their alpha. */
export async function readGodotPicture(file: string) {
  const { data, ...size } = await readPicture(file)
  const unweighted = (value: number, at: number) => Math.min(255, Math.round((value * 255) / data[at | 3]))
  return { ...size, data: data.map((value, at) => (at % 4 === 3 ? value : unweighted(value, at))) }
}
