import { spawn } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { stripVTControlCharacters } from 'node:util'
import { join } from 'pathe'

const GODOT = process.env.FRAMEFALL_GODOT

export const hasGodot = Boolean(GODOT)
if (!hasGodot) console.warn('Skipping tests in Godot: set FRAMEFALL_GODOT to Godot 4, as scripts/godot4.sh prints it.')

/**
 * Godot hides an addon's warnings, and lets untyped code pass, unless it is told otherwise. Tests that run at once
 * would share its log and its shader cache, and it complains of a file that is half written.
 */
export const PROJECT_SETTINGS = `config_version=5

[debug]
gdscript/warnings/directory_rules={ "res://addons": 1 }
gdscript/warnings/untyped_declaration=1
file_logging/enable_file_logging.pc=false

[rendering]
shader_compiler/shader_cache/enabled=false
`
/** Only its debugger prints a script's warnings. */
const WITH_WARNINGS = ['--debug', '--ignore-error-breaks']
const DRAWING = ['--audio-driver', 'Dummy', '--rendering-driver', 'opengl3']
/** All but what it says of drawing in software. */
const COMPLAINT = /^(?:SCRIPT )?(?:ERROR|WARNING): (?!Could not set V-Sync)/
/** For the lines that say where a complaint came from. */
const GRACE_MS = 500

interface Options {
  /** More of Godot's own flags, such as `--fixed-fps 60`. A script reads those after `--`. */
  flags?: string[]
  /** In a window on a virtual display, where otherwise it is headless. */
  draws?: boolean
  /** The errors and warnings that are meant to come. */
  allowed?: RegExp
  timeoutMs?: number
}

/** Makes the folder a Godot project and imports it, which takes some seconds. `settings` go on in `project.godot`. */
export async function importProject(folder: string, settings = '', flags: string[] = []) {
  writeFileSync(join(folder, 'project.godot'), `${PROJECT_SETTINGS}\n${settings}`)
  await runGodot(folder, { flags: ['--import', ...flags] })
}

/** Runs a script that extends `SceneTree` until it quits, and gives what it printed. */
export function runInGodot(folder: string, script: string, { flags = [], ...options }: Options = {}) {
  return runGodot(folder, { flags: [...WITH_WARNINGS, '--script', script, ...flags], ...options })
}

/** Godot exits with 0 after an error, and never exits if that came before `quit`. So its first complaint ends the run. */
function runGodot(folder: string, { flags, draws, allowed, timeoutMs = 240_000 }: Options) {
  const godot = [GODOT, '--no-header', '--path', folder]
  const command = draws ? ['xvfb-run', '--auto-servernum', ...godot, ...DRAWING] : [...godot, '--headless']
  const child = spawn(command[0], [...command.slice(1), ...flags], {
    env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    // In a group of its own, so that the display ends with it.
    detached: true,
  })
  let [output, log] = ['', '']
  let hasComplained = false
  const endIn = (delayMs: number) =>
    setTimeout(() => child.exitCode === null && child.signalCode === null && process.kill(-child.pid), delayMs)
  const timers = [endIn(timeoutMs)]
  child.stdout.setEncoding('utf8').on('data', (text) => (output += text))
  createInterface(child.stderr).on('line', (coloured) => {
    const line = stripVTControlCharacters(coloured)
    log += `${line}\n`
    if (hasComplained || !COMPLAINT.test(line) || allowed?.test(line)) return
    hasComplained = true
    timers.push(endIn(GRACE_MS))
  })
  return new Promise<string>((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => {
      timers.forEach(clearTimeout)
      if (code === 0 && !hasComplained) resolve(output.replace(/^OpenGL API .*\n+/, ''))
      else reject(new Error(`Godot ${flags.join(' ')} ended with ${code ?? signal}:\n${log.slice(-4000)}`))
    })
  })
}
