import { cp, rm } from 'node:fs/promises'
import { app } from 'electron'
import pLimit from 'p-limit'
import { join } from 'pathe'
import { z } from 'zod'
import { onDisk } from '../io/diskError'
import { kindOf } from '../io/listFiles'
import { readState } from '../io/stateFolder'
import { writeAtomically } from '../io/writeAtomically'

const writeLock = pLimit(1)

export function userDataPath(name: string): string {
  return join(app.getPath('userData'), name)
}

/** Holds unsaved work, and the journals of saves that are under way. */
export function recoveryFolder(): string {
  return userDataPath('recovery')
}

/** For state that can be lost without harm: a damaged file counts as none. */
export function recall<Value>(name: string, schema: z.ZodType<Value>): Value | undefined {
  return readState(userDataPath(name), schema)
}

/** A failed write is only logged, so that it does not stop the caller's real work. */
export function remember(name: string, value: unknown): Promise<void> {
  return writeLock(() => writeAtomically(userDataPath(name), JSON.stringify(value))).catch(console.warn)
}

/** Resolves once `recall` would give all that has been remembered. */
export function allRemembered(): Promise<void> {
  return writeLock(() => undefined)
}

export function forget(name: string): Promise<void> {
  return writeLock(() => rm(userDataPath(name), { force: true })).catch(console.warn)
}

const RECENT_FILE = 'recent-folders.json'
const MOST_RECENT = 8

/** Newest first, without those that have since gone. */
export async function recentFolders(): Promise<string[]> {
  const folders = recall(RECENT_FILE, z.array(z.string())) ?? []
  const kinds = await Promise.all(folders.map(kindOf))
  return folders.filter((_, index) => kinds[index] === 'folder')
}

export async function rememberFolder(folder: string): Promise<void> {
  const folders = new Set([folder, ...(await recentFolders())])
  await remember(RECENT_FILE, [...folders].slice(0, MOST_RECENT))
}

/** The user's own copy of the sample workspace. Files that they have changed there are kept. */
export async function copySample(): Promise<string> {
  const shipped = join(app.isPackaged ? process.resourcesPath : join(import.meta.dirname, '../../resources'), 'sample')
  const copy = userDataPath('Sample')
  await onDisk(copy, () => cp(shipped, copy, { recursive: true, force: false }))
  return copy
}
