import { Check, ChevronDown, ChevronRight, GitMerge } from 'lucide-react'
import { basename } from 'pathe'
import { useEffect, useMemo, useState, useSyncExternalStore, type JSX } from 'react'
import { SIDES, type Side } from '#shared/document/merge'
import { conflictsOf, type StoredConflict } from '#shared/document/storedConflicts'
import { t } from '#shared/messages/translate'
import { describeConflict } from '#shared/project/describeConflict'
import { partFilesOf, settleConflicts, type Content } from '#shared/project/documents'
import { bind, perform } from '../actions/action'
import { useTabValue, type DocumentPlaces } from '../documents/editor'
import { openPaths } from '../documents/open'
import { documentStore, subscribeToDocuments, type Tab } from '../documents/Tab'
import { attempt } from '../notices/notices'
import { Button, IconButton } from '../ui/Button'
import { VirtualRows } from '../ui/VirtualRows'
import css from './ConflictPanel.module.css'
import { CONFLICT_ACTIONS, placeOfConflict, pointedSide } from './conflicts'

interface Props {
  tab: Tab
  places: DocumentPlaces<Content> | undefined
}

/** Above the editor, while its document, or one that is edited with it, has merge conflicts. */
export function ConflictPanel({ tab, places }: Props): JSX.Element {
  const conflicts = useTabValue(tab, () => conflictsOf(tab.content))
  const parts = useTabValue(tab, () => partFilesOf(tab.content).join('\0'))
  return (
    <>
      {conflicts.length > 0 && <ConflictList {...{ tab, places, conflicts }} />}
      {parts.split('\0').map((file) => (
        <PartConflicts key={file} file={file} />
      ))}
    </>
  )
}

function ConflictList({ tab, places, conflicts }: Props & { conflicts: StoredConflict[] }): JSX.Element {
  const [isOpen, setIsOpen] = useState(true)
  // Rows go by their place, so that the next conflict comes under the pointer and the focus.
  const rows = useMemo(() => conflicts.map((conflict, index) => ({ conflict, index })), [conflicts])
  return (
    <section aria-label={t('merge.conflicts')} className={css.panel}>
      <header>
        <Button
          icon={isOpen ? ChevronDown : ChevronRight}
          variant="quiet"
          className={css.title}
          aria-expanded={isOpen}
          onClick={() => setIsOpen(!isOpen)}
        >
          {t('merge.count', { count: conflicts.length })}
        </Button>
        <p>{t('merge.blocksExport')}</p>
        {CONFLICT_ACTIONS.map((action) => (
          <Button key={action.label} onClick={() => perform(bind(action, tab))}>
            {t(action.label)}
          </Button>
        ))}
      </header>
      {isOpen && (
        <div className={css.rows}>
          <VirtualRows label={t('merge.conflicts')} rows={rows} keyOf={({ index }) => String(index)}>
            {(row) => <ConflictRow {...{ tab, places }} {...row} />}
          </VirtualRows>
        </div>
      )}
    </section>
  )
}

function ConflictRow({
  tab,
  places,
  conflict,
  index,
}: Props & { conflict: StoredConflict; index: number }): JSX.Element {
  const text = useMemo(() => describeConflict(conflict, tab.content), [conflict, tab])
  const point = (side?: Side): void => pointedSide(tab).setState({ pointed: side ? { index, side } : null })
  // A button that is taken away never hears the pointer leave.
  useEffect(() => () => pointedSide(tab).setState({ pointed: null }), [tab])
  function take(side?: Side): void {
    point()
    void attempt(() => tab.edit((content) => settleConflicts(content, [conflict], side)))
  }
  return (
    <div role="group" aria-label={text.what} className={css.row}>
      <button
        className={css.what}
        title={text.what}
        onClick={() => void attempt(() => places?.show(tab, placeOfConflict(conflict, tab.content)))}
      >
        {text.what}
      </button>
      {SIDES.map((side) => (
        <Button
          key={side}
          className={css.side}
          aria-label={t(`merge.take_${side}`, { value: text[side] })}
          title={t(`merge.take_${side}`, { value: text[side] })}
          onClick={() => take(side)}
          onPointerEnter={() => point(side)}
          onPointerLeave={() => point()}
          onFocus={() => point(side)}
          onBlur={() => point()}
        >
          <small>{t(`merge.${side}`)}</small>
          <span>{text[side]}</span>
        </Button>
      ))}
      <IconButton icon={Check} label={t('merge.keep')} onClick={() => take()} />
    </div>
  )
}

function PartConflicts({ file }: { file: string }): JSX.Element | null {
  const count = useSyncExternalStore(
    subscribeToDocuments,
    () => conflictsOf(documentStore.find(file)?.content ?? {}).length,
  )
  if (count === 0) return null
  return (
    <section aria-label={basename(file)} className={css.panel}>
      <header>
        <GitMerge />
        <p>{t('merge.inPart', { name: basename(file), count })}</p>
        <Button onClick={() => void openPaths([file])}>{t('merge.openPart')}</Button>
      </header>
    </section>
  )
}
