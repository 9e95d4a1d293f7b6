import type { JSX } from 'react'
import { stemOf } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { bindAll } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { useTabValue } from '../../documents/editor'
import { commitTyping } from '../../ui/fields'
import { Select } from '../../ui/Select'
import { Toolbar, ToolbarDivider, ToolbarSpace } from '../../ui/Toolbar'
import { focusOn, type SpriteTab } from '../view'
import { fitSheet, SELECTION_ACTIONS, TOOL_ACTIONS } from './actions'
import { makeAnimation } from './animateActions'
import { ContactSheet } from './ContactSheet'
import { SheetCanvas } from './SheetCanvas'
import css from './SheetPane.module.css'
import { shownSource, showSource } from './view'

export function SheetPane({ tab }: { tab: SpriteTab }): JSX.Element {
  const source = useTabValue(tab, shownSource)

  function takeFocus(): void {
    // The inspector is about to turn its page, and a field that is gone cannot commit.
    commitTyping()
    focusOn(tab, 'slices')
  }

  return (
    <section aria-label={t('sprite.slices')} className={css.pane} onPointerDownCapture={takeFocus}>
      <SheetToolbar tab={tab} />
      <ActionContextMenu actions={() => bindAll(SELECTION_ACTIONS, tab)}>
        <div className={css.pane}>
          {source ? <SheetCanvas tab={tab} source={source} /> : <ContactSheet tab={tab} />}
        </div>
      </ActionContextMenu>
    </section>
  )
}

function SheetToolbar({ tab }: { tab: SpriteTab }): JSX.Element {
  const source = useTabValue(tab, shownSource)
  const sources = useTabValue(tab, () => tab.content.sources)
  const sheets = sources
    .filter(({ kind }) => kind === 'sheet')
    .map(({ id, path }) => ({ value: id, label: stemOf(path) }))
  return (
    <Toolbar label={t('sprite.sheetTools')}>
      {sources.length > 1 && sheets.length > 0 && (
        <Select
          label={t('sprite.shownSheet')}
          value={source?.id}
          options={[{ value: undefined, label: t('sprite.allSlices') }, ...sheets]}
          onChange={(id) => showSource(tab, id)}
        />
      )}
      {source && (
        <>
          <ActionButtons actions={TOOL_ACTIONS} tab={tab} />
          <ToolbarDivider />
          <ActionButton action={fitSheet} tab={tab} />
        </>
      )}
      <ToolbarSpace />
      <ActionButton action={makeAnimation} tab={tab} labelled />
    </Toolbar>
  )
}
