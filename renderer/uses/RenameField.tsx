import { ReplaceAll } from 'lucide-react'
import { useState, type JSX, type KeyboardEvent, type RefObject } from 'react'
import { t } from '#shared/messages/translate'
import type { Sprite } from '#shared/sprite/model'
import type { NameKind } from '#shared/uses/subject'
import type { Tab } from '../documents/Tab'
import { attempt } from '../notices/notices'
import { IconButton } from '../ui/Button'
import { NameField } from '../ui/NameField'
import { Field, Hint } from '../ui/Section'
import { offerRename, renameEverywhere } from './rename'

interface Props {
  tab: Tab<Sprite>
  kind: NameKind
  label: string
  /** Undefined when the selection has several. */
  name: string | undefined
  known: string[]
  ref: RefObject<HTMLInputElement | null>
  /** Renames just the selection, and gives the name that it got. */
  onRename: (to: string) => string
  /** Called after either sort of rename. */
  onRenamed?: () => void
}

/** What a new one is called until it is named. Other sprites that have such a name mean something else by it. */
export function isPlaceholder(name: string): boolean {
  return /^(notify|box|socket)( \d+)?$/.test(name)
}

/** The name of the selected notifies, box or socket, with the switch that renames all of that name. */
export function RenameField({ tab, kind, label, name: from, known, ref, onRename, onRenamed }: Props): JSX.Element {
  const [everywhereFor, setEverywhereFor] = useState<string>()
  const isEverywhere = from !== undefined && everywhereFor === from

  async function rename(typed: string): Promise<void> {
    if (typed === from) return
    setEverywhereFor(undefined)
    if (isEverywhere) return renameEverywhere(tab, { kind, from, to: typed }).then(onRenamed)
    const to = onRename(typed)
    onRenamed?.()
    if (from !== undefined && !isPlaceholder(from)) await offerRename(tab, { kind, from, to })
  }

  function toggle(): void {
    setEverywhereFor(isEverywhere ? undefined : from)
    if (!isEverywhere) ref.current?.focus()
  }

  function disarmOnEscape({ key, nativeEvent }: KeyboardEvent): void {
    if (key === 'Escape' && !nativeEvent.isComposing) setEverywhereFor(undefined)
  }

  return (
    <>
      <Field label={t('timeline.name')}>
        <NameField
          ref={ref}
          label={label}
          value={from ?? ''}
          placeholder={t('timeline.mixed')}
          // The suggestions would cover the hint.
          known={isEverywhere ? [] : known.filter((name) => !isPlaceholder(name))}
          onCommit={(typed) => void attempt(() => rename(typed))}
          onKeyDown={disarmOnEscape}
        />
        <IconButton
          icon={ReplaceAll}
          label={t('uses.renameEverywhere')}
          aria-pressed={isEverywhere}
          disabled={from === undefined}
          onClick={toggle}
          onKeyDown={disarmOnEscape}
        />
      </Field>
      {isEverywhere && <Hint>{t('uses.renamesAll', { name: from })}</Hint>}
    </>
  )
}
