import { CopyPlus, RotateCcw, Unlink } from 'lucide-react'
import type { JSX } from 'react'
import { stemOf } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import type { Sprite } from '#shared/sprite/model'
import { overridesOf, resetAnimation, resetOthers } from '#shared/sprite/stored/overrides'
import { createVariant, unlinkVariant } from '#shared/sprite/variant'
import type { Action } from '../../actions/action'
import { openPaths } from '../../documents/open'
import { saveTab } from '../../documents/save'
import { useContent } from '../../documents/Tab'
import { openTab, tabsOfKind } from '../../documents/tabs'
import { attempt } from '../../notices/notices'
import { IconButton } from '../../ui/Button'
import { Hint, Section } from '../../ui/Section'
import { focusOn, type SpriteTab } from '../view'
import css from './sources.module.css'

export const newVariant: Action<SpriteTab> = {
  label: 'variant.new',
  icon: CopyPlus,
  menu: 'editor',
  async run(tab) {
    // A variant names its original by its file.
    if (tab.document.file === null) await saveTab(tab)
    const { name, file, content } = tab.document
    if (file === null) return
    const document = { name: t('variant.name', { name }), file: null, content: createVariant(content, file) }
    for (const opened of tabsOfKind([openTab(document, { unsaved: true })], 'sprite')) focusOn(opened, 'slices')
  },
}

/** In the sidebar, so that whoever edits a variant sees that it is one. */
export function VariantSection({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const sprite = useContent(tab)
  if (!sprite.variantOf) return null
  const { file } = sprite.variantOf
  const { animations, hasOthers } = overridesOf(sprite)
  const unlink = <IconButton icon={Unlink} label={t('variant.unlink')} onClick={() => tab.edit(unlinkVariant)} />
  return (
    <Section title={t('variant.title')} tools={unlink}>
      <button type="button" className={css.original} title={file} onClick={() => void attempt(() => openPaths([file]))}>
        {t('variant.follows', { name: stemOf(file) })}
      </button>
      <Hint>{t(animations.length > 0 || hasOthers ? 'variant.differs' : 'variant.hint')}</Hint>
      <ul className={css.overrides}>
        {animations.map(({ id, name }) => (
          <OverrideRow key={id} tab={tab} name={name} reset={(each) => resetAnimation(each, id)} />
        ))}
        {hasOthers && <OverrideRow tab={tab} name={t('variant.others')} reset={resetOthers} />}
      </ul>
    </Section>
  )
}

interface OverrideRowProps {
  tab: SpriteTab
  name: string
  reset: (sprite: Sprite) => Sprite
}

function OverrideRow({ tab, name, reset }: OverrideRowProps): JSX.Element {
  return (
    <li className={css.source}>
      <span title={name}>{name}</span>
      <IconButton icon={RotateCcw} label={t('variant.reset', { name })} onClick={() => tab.edit(reset)} />
    </li>
  )
}
