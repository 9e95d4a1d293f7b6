import './ui/base.css'
import { createRoot } from 'react-dom/client'
import { listenForShortcuts } from './actions/shortcuts'
import { App } from './app/App'
import { followPreferences } from './app/preferences'
import { currentActions } from './app/registry'
import { call, onMainEvent, trackJobProgress } from './bridge/call'
import { followOutsideChanges } from './documents/liveLinks'
import { closeWindow } from './documents/save'
import { followSprites } from './map/objects/sprites'
import { attempt } from './notices/notices'
import { commitTyping } from './ui/commitTyping'
import { openPaths } from './workspace/open'
import { followWorkspaceSettings } from './workspace/settings'
import { useWorkspace } from './workspace/workspace'

followPreferences()
followOutsideChanges()
followSprites()
followWorkspaceSettings()
trackJobProgress()
listenForShortcuts(currentActions)
onMainEvent('open', ({ paths }) => void openPaths(paths))
onMainEvent('closeRequested', () => {
  commitTyping()
  void attempt(closeWindow)
})

createRoot(document.getElementById('root') ?? document.body).render(<App />)

void attempt(async () => {
  const { paths, recentFolders } = await call('start', undefined)
  useWorkspace.setState({ recentFolders })
  await openPaths(paths)
})
