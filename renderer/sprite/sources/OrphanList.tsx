import { ArrowDownToLine, Trash2 } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { Orphan } from '#shared/sprite/model'
import { describeOrphan, discardOrphan, hasOwnPivot, placeOrphan } from '#shared/sprite/reconcile/orphans'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { IconButton } from '../../ui/Button'
import { Hint, Section } from '../../ui/Section'
import { editCurrent, selectedFrames } from '../playback/selection'
import { showAnimation, type SpriteTab } from '../view'
import css from './sources.module.css'

/** Frame data whose picture is gone. It is in the sidebar so that it stays in view while a frame is chosen for it. */
export function OrphanList({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const { strays: orphans } = useContent(tab)
  if (!orphans) return null
  return (
    <Section title={t('sprite.strays')} count={orphans.length} flush>
      <Hint>{t('sprite.straysHint')}</Hint>
      <ul className={css.orphans}>
        {orphans.map((orphan) => (
          <OrphanRow key={orphan.id} tab={tab} orphan={orphan} />
        ))}
      </ul>
    </Section>
  )
}

function OrphanRow({ tab, orphan }: { tab: SpriteTab; orphan: Orphan }): JSX.Element {
  const { picture, animation, work } = describeOrphan(useContent(tab), orphan)
  const frameId = useTabValue(tab, () => selectedFrames(tab)[0]?.id)
  const summary = work || (hasOwnPivot(orphan) ? t('sprite.strayPivot') : '')
  const origin = `${animation} · ${picture}`
  return (
    <li>
      <button type="button" title={`${summary}\n${origin}`} onClick={() => showAnimation(tab, orphan.animation)}>
        <span>{summary || t('sprite.strayFrame')}</span>
        <small>{origin}</small>
      </button>
      {summary && (
        <IconButton
          icon={ArrowDownToLine}
          label={t('sprite.placeStray')}
          disabled={frameId === undefined}
          onClick={() => frameId && editCurrent(tab, (sprite, id) => placeOrphan(sprite, orphan.id, id, frameId))}
        />
      )}
      <IconButton
        icon={Trash2}
        label={t('sprite.discardStray')}
        onClick={() => tab.edit((sprite) => discardOrphan(sprite, orphan.id))}
      />
    </li>
  )
}
