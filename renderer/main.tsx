import './ui/base.css'
import { createRoot } from 'react-dom/client'
import { listenForShortcuts } from './actions/shortcuts'
import { App } from './app/App'
import { followPreferences } from './app/preferences'
import { currentActions } from './app/registry'
import { call, onMainEvent, trackJobProgress } from './bridge/call'
import { followOutsideChanges } from './documents/liveLinks'
import { keepRecoveryCopies } from './documents/recoveryCopies'
import { closeWindow } from './documents/save'
import { keepSession, restoreSession } from './documents/session'
import { followSprites } from './map/objects/sprites'
import { attempt } from './notices/notices'
import { commitTyping } from './ui/commitTyping'
import { openPaths } from './workspace/open'
import { followWorkspaceSettings } from './workspace/settings'
import { useWorkspace } from './workspace/workspace'

followPreferences()
followOutsideChanges()
keepRecoveryCopies()
followSprites()
followWorkspaceSettings()
trackJobProgress()
listenForShortcuts(currentActions)
onMainEvent('closeRequested', () => {
  commitTyping()
  void attempt(closeWindow)
})

createRoot(document.getElementById('root') ?? document.body).render(<App />)

const started = attempt(async () => {
  const { paths, recentFolders, isCautious } = await call('start', undefined)
  useWorkspace.setState({ recentFolders })
  await attempt(() => restoreSession(isCautious))
  keepSession()
  void openPaths(paths)
})
onMainEvent('open', ({ paths }) => void started.then(() => openPaths(paths)))
