import { Shirt } from 'lucide-react'
import { useMemo, useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { reskin, type Mismatch } from '#shared/sprite/edits/reskin'
import type { Action } from '../../actions/action'
import { useContent } from '../../documents/Tab'
import { showStatus } from '../../notices/notices'
import { CaptionedSelect } from '../../ui/captioned'
import { Dialog, showDialog } from '../../ui/Dialog'
import { Hint } from '../../ui/Section'
import { reportSideEffects, type SideEffect } from '../sideEffects'
import { useOpenSprites, type SpriteTab } from '../view'
import css from './sources.module.css'

export const applyOtherSprite: Action<SpriteTab> = {
  label: 'sprite.reskin',
  icon: Shirt,
  menu: 'editor',
  separated: true,
  run: (tab) => showDialog((close) => <ReskinDialog tab={tab} close={close} />),
}

/** Shows what would match before anything is applied. */
function ReskinDialog({ tab, close }: { tab: SpriteTab; close: () => void }): JSX.Element {
  const sprite = useContent(tab)
  const others = useOpenSprites().filter((other) => other !== tab)
  const [model, setModel] = useState(others[0])
  const result = useMemo(() => model && reskin(sprite, model.content), [sprite, model])
  const notices = result?.mismatches.map((mismatch) => noticeOf(mismatch, model?.document.name ?? '')) ?? []

  function apply(): void {
    if (!result) return
    tab.edit(() => result.sprite)
    reportSideEffects(tab, notices, 'reskin')
    showStatus(t('sprite.reskinned', { count: result.applied }))
  }

  const accept = { label: t('sprite.apply'), disabled: !result?.applied, run: apply }
  return (
    <Dialog title={t('sprite.reskinTitle', { name: tab.document.name })} onClose={close} accept={accept}>
      <Hint>{t(result ? 'sprite.reskinHint' : 'sprite.reskinNeedsOther')}</Hint>
      {result && (
        <>
          <CaptionedSelect
            label={t('sprite.reskinFrom')}
            value={model}
            options={others.map((other) => ({ value: other, label: other.document.name }))}
            onChange={setModel}
          />
          <p>{t('sprite.reskinMatches', { count: result.applied })}</p>
          {notices.length > 0 && (
            // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls only what has the focus
            <ul className={css.mismatches} tabIndex={0}>
              {notices.map(({ key, values }, index) => (
                <li key={index}>{t(key, values)}</li>
              ))}
            </ul>
          )}
        </>
      )}
    </Dialog>
  )
}

function noticeOf({ kind, ...values }: Mismatch, model: string): SideEffect {
  return { key: `sprite.reskin_${kind}`, values: { ...values, model } }
}
