import { Lightbulb, X } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import type { Content } from '#shared/project/documents'
import { noteOn } from '#shared/project/workspace/notes'
import { useTabValue } from '../documents/editor'
import { defineView, type Tab } from '../documents/Tab'
import { workspaceSettings } from '../documents/workspaceSettings'
import { IconButton } from '../ui/Button'
import css from './DocumentNote.module.css'

const noteView = defineView<Content, { dismissed: boolean }>(() => ({ dismissed: false }))

/** What the workspace has to say to whoever opens this document. */
export function DocumentNote({ tab }: { tab: Tab }): JSX.Element | null {
  const file = useTabValue(tab, () => tab.document.file)
  const note = useStore(workspaceSettings(tab), ({ notes }) => noteOn(file, notes, document.documentElement.lang))
  const { dismissed } = useStore(noteView(tab))
  if (!note || dismissed) return null
  return (
    <div role="note" className={css.note}>
      <Lightbulb />
      <p>{note}</p>
      <IconButton icon={X} label={t('app.dismiss')} onClick={() => noteView(tab).setState({ dismissed: true })} />
    </div>
  )
}
