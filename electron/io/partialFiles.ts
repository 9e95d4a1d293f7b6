import { randomBytes } from 'node:crypto'
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { join } from 'pathe'
import { errorCode, onDisk } from './diskError'

/** Carries the writer's process id, so that one run does not sweep away another's work in progress. */
const PARTIAL_NAME = /^\.framefall-(\d+)-[\da-f]+\.tmp$/
const LONGEST_WRITE_MS = 30_000
const DAY_MS = 86_400_000

/** Where to write a file of this folder until it is whole. */
export function partialFileIn(folder: string): string {
  return join(folder, `.framefall-${process.pid}-${randomBytes(6).toString('hex')}.tmp`)
}

/** Removes what a killed run was writing. A folder that cannot be read or changed is left for a write to report. */
export function sweepPartialFiles(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const writer = PARTIAL_NAME.exec(name)?.[1]
      if (writer !== undefined && isAbandoned(join(folder, name), Number(writer))) rmSync(join(folder, name))
    }
  } catch (error) {
    if (errorCode(error) === undefined) throw error
  }
}

/** Waits until no other run is writing in a folder. Gives a partial file, which keeps others waiting until it is removed. */
export function claimFolder(folder: string): Promise<string> {
  const claim = partialFileIn(folder)
  const isInUse = (file: string): boolean =>
    file !== claim && Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < LONGEST_WRITE_MS
  return onDisk(folder, async () => {
    for (mkdirSync(folder, { recursive: true }); ; await sleep(Math.random() * 50)) {
      sweepPartialFiles(folder)
      writeFileSync(claim, '')
      if (!readdirSync(folder).some((name) => PARTIAL_NAME.test(name) && isInUse(join(folder, name)))) return claim
      rmSync(claim)
    }
  })
}

// Process ids are used again, in a container at every run.
function isAbandoned(file: string, writer: number): boolean {
  const ageMs = Date.now() - statSync(file).mtimeMs
  return !isAlive(writer) || ageMs > (writer === process.pid ? process.uptime() * 1000 : DAY_MS)
}

function isAlive(id: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(id, 0)
  } catch (error) {
    return errorCode(error) === 'EPERM'
  }
}
