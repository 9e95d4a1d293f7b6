import { RotateCcw } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { Size } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { itemsOf } from '#shared/playtest/actors'
import { LARGEST_VIEW } from '#shared/project/workspace/config'
import { changeWorkspaceSettings, workspaceSettings } from '../../documents/workspaceSettings'
import { IconButton } from '../../ui/Button'
import { SizeField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { useWorkspace } from '../../workspace/workspace'
import { usePlayable } from '../playable'
import type { MapProps } from '../view'
import { viewSizeOf } from './GameCamera'
import { StartItems } from './ItemsField'

/** The size of the game's view, and what play begins with. */
export function GameSection({ tab }: MapProps): JSX.Element {
  const { view } = useStore(workspaceSettings(tab))
  const folder = useWorkspace((workspace) => workspace.folder)
  const hasItems = itemsOf(usePlayable(tab)).length > 0
  const set = (size: Size | undefined): void => changeWorkspaceSettings(tab, { view: size ?? null })
  const reset = view && folder !== null && (
    <IconButton icon={RotateCcw} label={t('play.reset', { name: t('play.view') })} onClick={() => set(undefined)} />
  )
  return (
    <Section title={t('play.game')} tools={reset}>
      <SizeField
        label={t('play.view')}
        value={viewSizeOf(tab)}
        max={LARGEST_VIEW}
        disabled={folder === null}
        onCommit={set}
      />
      <Hint>{t(folder === null ? 'play.viewNeedsWorkspace' : 'play.viewIsShared')}</Hint>
      {hasItems && (
        <Field label={t('play.startWith')}>
          <StartItems tab={tab} />
        </Field>
      )}
    </Section>
  )
}
