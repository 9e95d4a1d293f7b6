import './ui/base.css'
import { createRoot } from 'react-dom/client'
import { followEditMenu, listenForShortcuts } from './actions/shortcuts'
import { App, followActiveTab } from './app/App'
import { followPreferences } from './app/preferences'
import { currentActions, editorOf } from './app/registry'
import { call, onMainEvent, trackJobProgress } from './bridge/call'
import { followOutsideChanges } from './documents/liveLinks'
import { followMovedFiles } from './documents/movedFiles'
import { openPaths } from './documents/open'
import { keepRecoveryCopies } from './documents/recoveryCopies'
import { closeWindow } from './documents/save'
import { keepSession, restoreSession } from './documents/session'
import { followArchives } from './documents/unpack'
import { followWorkspaceSettings } from './documents/workspaceSettings'
import { followSaves } from './export/exportAll'
import { offerMergeDriver } from './merging/driver'
import { followThumbnailSources } from './explorer/thumbnails'
import { attempt, reportFailure } from './notices/notices'
import { commitTyping } from './ui/fields'
import { followFocus } from './ui/focus'
import { useWorkspace } from './workspace/workspace'

const LONGEST_BLANK_MS = 150

// Work in the background must not stop in silence.
window.addEventListener('unhandledrejection', ({ reason }) => reportFailure(reason))

followPreferences()
followActiveTab()
followOutsideChanges(editorOf)
followMovedFiles()
keepRecoveryCopies()
followWorkspaceSettings()
followSaves()
offerMergeDriver()
followFocus()
followThumbnailSources()
trackJobProgress()
listenForShortcuts(currentActions)
followEditMenu()
onMainEvent('closeRequested', () => {
  commitTyping()
  void attempt(closeWindow)
})

const started = resume()
followArchives(started)
onMainEvent('open', ({ paths }) => void started.then(() => openPaths(paths)))

// Drawing the welcome screen only to replace it would flash, and would hold up the documents that are on their way.
void Promise.race([started.then(openPaths), new Promise((resolve) => setTimeout(resolve, LONGEST_BLANK_MS))]).then(() =>
  createRoot(document.getElementById('root') ?? document.body).render(<App />),
)

/** Puts back the last session, and gives the paths that this launch was asked to open. */
async function resume(): Promise<string[]> {
  let asked: string[] = []
  await attempt(async () => {
    const { paths, recentFolders, isCautious } = await call('start', undefined)
    asked = paths
    useWorkspace.setState({ recentFolders })
    await attempt(() => restoreSession(isCautious))
    keepSession()
  })
  return asked
}
