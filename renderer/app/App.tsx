import { basename } from 'pathe'
import { Tooltip } from 'radix-ui'
import { useEffect, useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { openPaths } from '../documents/open'
import { useTabs } from '../documents/tabs'
import { showExportPanel } from '../export/actions'
import { closeGrid } from '../explorer/view'
import { CollisionOutlet } from '../collision/CollisionStep'
import { NoticeList } from '../notices/NoticeList'
import { ageStatus, attempt, clearOldStatus, showStatus } from '../notices/notices'
import { PackOutlet } from '../packs/PackReview'
import { DialogOutlet } from '../ui/Dialog'
import { isSoundDrag, offerDrop } from '../ui/fileDrop'
import { UsesPanel } from '../uses/UsesPanel'
import { focusEditor } from '../ui/focus'
import { useWorkspace, workspaceFolder } from '../workspace/workspace'
import css from './App.module.css'
import { CrashGuard } from './CrashGuard'
import { usePreferences } from './preferences'
import { placesIn } from './registry'
import { OpeningPicture } from './OpeningPicture'
import { StatusBar } from './StatusBar'
import { TopBar } from './TopBar'
import { Workbench } from './Workbench'

export function App(): JSX.Element {
  // Messages are looked up while rendering, so a new language needs a new tree.
  const language = usePreferences((state) => state.language)
  return (
    <Tooltip.Provider key={language} delayDuration={400} disableHoverableContent>
      <div className={css.app}>
        <TopBar />
        <CrashGuard>
          <Workbench />
        </CrashGuard>
        <UsesPanel placesIn={placesIn} showExports={showExportPanel} />
        <NoticeList />
        <StatusBar />
      </div>
      <OpeningPicture />
      <DropTarget />
      <PackOutlet />
      <CollisionOutlet />
      <DialogOutlet />
    </Tooltip.Provider>
  )
}

/** The window's title names what is in front, and the status bar forgets what it said of another tab, or before an edit. */
export function followActiveTab(): void {
  let stopHearingTab: (() => void) | undefined
  for (const type of ['pointerdown', 'keydown']) window.addEventListener(type, ageStatus, { capture: true })
  useWorkspace.subscribe(showTitle)
  useTabs.subscribe(({ tabs, active }, before) => {
    // Whoever opens or chooses a document means to work in it. One that closes leaves the focus where it is.
    const cameBehind = tabs.length > before.tabs.length && active === before.active
    if (tabs.length >= before.tabs.length && !cameBehind) {
      closeGrid()
      focusEditor()
    }
    if (active === before.active) return
    if (before.active) showStatus('')
    stopHearingTab?.()
    stopHearingTab = active?.store.subscribe((now, earlier) => {
      if (now.name !== earlier.name) showTitle()
      if (now.content !== earlier.content) clearOldStatus()
    })
    showTitle()
  })
}

function showTitle(): void {
  const parts = [useTabs.getState().active?.document.name, basename(workspaceFolder() ?? ''), 'Framefall']
  document.title = [...new Set(parts.filter(Boolean))].join(' – ')
}

/** The whole window takes dropped files. */
function DropTarget(): JSX.Element | null {
  const [isOver, setIsOver] = useState(false)

  useEffect(() => {
    const listening = new AbortController()
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void): void => {
      const filtered = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return
        event.preventDefault()
        listener(event)
      }
      window.addEventListener(type, filtered, { signal: listening.signal })
    }
    // A sound is aimed at a frame, which must stay in sight.
    onFiles('dragover', ({ dataTransfer }) => setIsOver(!dataTransfer || !isSoundDrag(dataTransfer)))
    onFiles('dragleave', ({ relatedTarget }) => relatedTarget === null && setIsOver(false))
    onFiles('drop', ({ dataTransfer }) => {
      setIsOver(false)
      const files = Array.from(dataTransfer?.files ?? [])
      void attempt(async () => {
        const paths = await window.framefall.admitDropped(files)
        await (offerDrop(paths) ?? openPaths(paths))
      })
    })
    return () => listening.abort()
  }, [])

  return isOver ? <div className={css.drop}>{t('app.dropToOpen')}</div> : null
}
