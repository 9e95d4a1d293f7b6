import { z } from 'zod'
import { kindOf } from '../io/listFiles'
import { recall, remember } from './userData'

const FILE = 'recent-folders.json'
const MOST = 8

/** Newest first, without those that have since gone. */
export async function recentFolders(): Promise<string[]> {
  const folders = recall(FILE, z.array(z.string())) ?? []
  const kinds = await Promise.all(folders.map(kindOf))
  return folders.filter((_, index) => kinds[index] === 'folder')
}

export async function rememberFolder(folder: string): Promise<void> {
  const folders = new Set([folder, ...(await recentFolders())])
  await remember(FILE, [...folders].slice(0, MOST))
}
