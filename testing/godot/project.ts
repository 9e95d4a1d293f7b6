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

export async function exportInto(folder: string, source: Source, ...flags: string[]) {
  const path = typeof source === 'string' ? source : join(temporaryFolder(source), Object.keys(source)[0])
  const { json } = await framefall(folder, ['export', path, '--json', '--out', folder, ...flags])
  expect(json.errors).toEqual([])
  return json
}

const PRESET = `[preset.0]
name="game"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter=""

[preset.0.options]
binary_format/embed_pck=false
`

/** One of this folder's scripts, and the `task.json` that it reads. */
function addTask(project: string, script: string, task: unknown) {
  writeFileSync(join(project, 'task.json'), JSON.stringify(task))
  cpSync(inProject('testing/godot', script), join(project, script))
}

/** Gives the JSON that the script printed, if any. */
export async function runTask(project: string, script: string, task: unknown, options = {}) {
  addTask(project, script, task)
  await importProject(project)
  const printed = await runInGodot(project, script, { flags: ['--fixed-fps', '60'], ...options })
  return JSON.parse(printed.trim() || 'null')
}

/** Runs it in a window, from the pack of an exported game, away from the project. Gives the lines that it printed. */
export async function runPackedTask(project: string, script: string, task: unknown, fps: number) {
  const [elsewhere, pack] = [temporaryFolder(), join(temporaryFolder(), 'game.pck')]
  addTask(project, script, task)
  writeFileSync(join(project, 'export_presets.cfg'), PRESET)
  await importProject(project, '', ['--export-pack', 'game', pack])
  const flags = ['--main-pack', pack, '--fixed-fps', String(fps)]
  return (await runInGodot(elsewhere, `res://${script}`, { flags, draws: true })).trim().split('\n')
}

/** Godot saves a view with its colours multiplied by their alpha. */
export async function readGodotPicture(file: string) {
  const { data, ...size } = await readPicture(file)
  const unweighted = (value: number, at: number) => Math.min(255, Math.round((value * 255) / data[at | 3]))
  return { ...size, data: data.map((value, at) => (at % 4 === 3 ? value : unweighted(value, at))) }
}
