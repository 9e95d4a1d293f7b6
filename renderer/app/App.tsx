import { Tooltip } from 'radix-ui'
import type { JSX } from 'react'
import { NoticeList } from '../notices/NoticeList'
import { DialogOutlet } from '../ui/Dialog'
import css from './App.module.css'
import { CrashGuard } from './CrashGuard'
import { DropTarget } from './DropTarget'
import { usePreferences } from './preferences'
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
        <NoticeList />
        <StatusBar />
      </div>
      <DropTarget />
      <DialogOutlet />
    </Tooltip.Provider>
  )
}
