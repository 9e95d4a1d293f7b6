import type { JSX } from 'react'
import { stemOf } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { documentKindOf } from '#shared/project/documents'
import { saveTab } from '../documents/save'
import { Select } from '../ui/Select'
import { useWorkspace } from '../workspace/workspace'
import { useOpenSprites, type SpriteTab } from './view'

interface Props {
  tab: SpriteTab
  label: string
  /** What to call the choice of no other sprite. */
  none: string
  /** Null where those that are selected differ. */
  file: string | undefined | null
  offersItself?: boolean
  onChange: (file: string | undefined) => void
}

/** A sprite's file, or an open sprite that has none yet. */
type Choice = SpriteTab | string

/** One of the other sprites that are open or in the workspace. */
export function SpriteChoice({ tab, label, none, file, offersItself, onChange }: Props): JSX.Element {
  const open = useOpenSprites().map((other) => other.document.file ?? other)
  const documents = useWorkspace((state) => state.files).filter((each) => documentKindOf(each) === 'sprite')
  const others = [...open, ...documents].filter((choice) => offersItself || choice !== (tab.document.file ?? tab))
  const choices = [...new Set([undefined, ...others, file ?? undefined])]

  async function choose(choice: Choice | undefined): Promise<void> {
    if (typeof choice !== 'object') return onChange(choice)
    // A document can refer only to a file.
    await saveTab(choice)
    if (choice.document.file !== null) onChange(choice.document.file)
  }

  function nameOf(choice: Choice | undefined): string {
    if (choice === undefined) return none
    return typeof choice === 'string' ? stemOf(choice) : t('pose.saveToAttach', { name: choice.document.name })
  }

  return (
    <Select<Choice | undefined | null>
      label={label}
      value={file}
      placeholder={t('timeline.mixed')}
      options={choices.map((value) => ({ value, label: nameOf(value) }))}
      onChange={(choice) => void choose(choice ?? undefined)}
    />
  )
}
