import pLimit from 'p-limit'
import { create } from 'zustand'
import { filesIn, withRelisted, type Listing } from '#shared/base/listing'
import { isWithin } from '#shared/base/paths'
import { call } from '../bridge/call'

interface Workspace {
  folder: string | null
  /** Where it was, if it has been moved while it was open. */
  movedFrom?: string
  /** It lacks the folder itself until that has been read. */
  listing: Listing
  /** Every file below the folder, in natural order. */
  files: string[]
  recentFolders: string[]
}

export const useWorkspace = create<Workspace>(() => ({
  folder: null,
  listing: new Map(),
  files: [],
  recentFolders: [],
}))

/** So that an older reading never lands on a newer. */
const oneAtATime = pLimit(1)

export function workspaceFolder(): string | undefined {
  return useWorkspace.getState().folder ?? undefined
}

export function isInWorkspace(path: string): boolean {
  const folder = workspaceFolder()
  return folder !== undefined && isWithin(folder, path)
}

/** Reads again the folders that these changes touched, or else all of them. */
export function relistFiles(changed?: string[]): Promise<void> {
  return oneAtATime(async () => {
    const folder = workspaceFolder()
    if (folder === undefined) return
    const relisted = new Map(await call('listChanges', { folder, changed: changed ?? [folder] }))
    if (folder !== workspaceFolder()) return
    const before = useWorkspace.getState().listing
    const listing = withRelisted(before, folder, relisted)
    if (listing !== before) useWorkspace.setState({ listing, files: filesIn(listing, folder) })
  })
}
