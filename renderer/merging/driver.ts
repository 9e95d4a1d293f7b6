import { GitMerge } from 'lucide-react'
import { t } from '#shared/messages/translate'
import type { Action } from '../actions/action'
import { call } from '../bridge/call'
import { report, showStatus } from '../notices/notices'
import { useWorkspace, workspaceFolder } from '../workspace/workspace'

const TOPIC = 'merge driver'

export const setUpMerging: Action = {
  label: 'merge.setUp',
  icon: GitMerge,
  menu: 'file',
  enabled: () => workspaceFolder() !== undefined,
  async run() {
    const folder = await call('installMergeDriver', { folder: workspaceFolder() ?? '' })
    localStorage.removeItem(offeredKey(folder))
    report([], TOPIC)
    showStatus(t('merge.installed', { folder }))
  },
}

/** From now on, a workspace in a git repository that is not set up gets the offer, once. */
export function offerMergeDriver(): void {
  useWorkspace.subscribe(({ folder }, before) => {
    if (folder === before.folder) return
    report([], TOPIC)
    // Where git cannot be run there is nothing to offer. The action says why.
    if (folder !== null) void offerIn(folder).catch(() => undefined)
  })
}

async function offerIn(folder: string): Promise<void> {
  const state = await call('findMergeDriver', { folder })
  if (!state || (state.hasAttributes && state.canRun) || folder !== workspaceFolder()) return
  // It is made again when someone else's commit brings the attributes.
  const key = state.hasAttributes ? 'merge.offerClone' : 'merge.offer'
  if (localStorage.getItem(offeredKey(state.repository)) === key) return
  localStorage.setItem(offeredKey(state.repository), key)
  const offers = [{ label: setUpMerging.label, accept: () => setUpMerging.run() }]
  report([{ severity: 'info', file: state.repository, key, offers }], TOPIC)
}

function offeredKey(repository: string): string {
  return `${TOPIC} ${repository}`
}
