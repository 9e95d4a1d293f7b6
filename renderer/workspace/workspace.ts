import { create } from 'zustand'
import { isWithin } from '#shared/base/paths'
import { call } from '../bridge/call'

interface Workspace {
  folder: string | null
  /** Every file below the folder, in natural order. */
  files: string[]
  recentFolders: string[]
}

export const useWorkspace = create<Workspace>(() => ({ folder: null, files: [], recentFolders: [] }))

export function workspaceFolder(): string | undefined {
  return useWorkspace.getState().folder ?? undefined
}

export function isInWorkspace(path: string): boolean {
  const folder = workspaceFolder()
  return folder !== undefined && isWithin(folder, path)
}

export async function relistFiles(): Promise<void> {
  const folder = workspaceFolder()
  if (folder === undefined) return
  const files = await call('listFiles', { folder })
  if (folder === workspaceFolder()) useWorkspace.setState({ files })
}
