import { ArrowDownToLine } from 'lucide-react'
import { useSyncExternalStore, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { setSpritePivot } from '#shared/sprite/edits/poses'
import { posesIn, sliceOf } from '#shared/sprite/lookup'
import type { Slice } from '#shared/sprite/model'
import { restingAnimation } from '#shared/sprite/motionNames'
import { frameNow } from '../../canvas/frames'
import { onImagesChanged } from '../../canvas/images'
import { useTabValue } from '../../documents/editor'
import { attempt } from '../../notices/notices'
import { Button } from '../../ui/Button'
import { fitPreview } from '../preview/framing'
import type { SpriteTab } from '../view'
import { feetIn } from './art'
import css from './StandOnGround.module.css'

/** Of a figure's height. A smaller gap is an outline's or a shadow's room. */
const LEAST_GAP_SHARE = 1 / 8

/** Many packs leave room under the feet, where the pivot then is. A bat is meant to float, so a saved sprite is left alone. */
export function StandOnGround({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const slice = useTabValue(tab, standingSlice)
  const gap = useSyncExternalStore(onImagesChanged, () => (slice ? gapUnder(slice) : 0))
  if (!slice || gap === 0) return null

  async function stand(on: Slice): Promise<void> {
    const feet = await feetIn(on)
    tab.edit((sprite) => setSpritePivot(sprite, feet))
    fitPreview(tab)
  }

  return (
    <div className={css.offer}>
      <Button icon={ArrowDownToLine} title={t('pose.floats', { gap })} onClick={() => void attempt(() => stand(slice))}>
        {t('pose.standOnGround')}
      </Button>
    </div>
  )
}

/** The first of its idle, while it is new and nothing has placed its pivot. */
function standingSlice({ document: { file, content } }: SpriteTab): Slice | undefined {
  const resting = file === null && !content.pivot ? restingAnimation(content.animations) : undefined
  const [pose] = resting ? posesIn(resting) : []
  return pose && !pose.pivot ? sliceOf(content, pose.slice) : undefined
}

function gapUnder(slice: Slice): number {
  const figure = frameNow(slice.picture)?.visible
  const gap = figure ? slice.height - figure.y - figure.height : 0
  return figure && gap > figure.height * LEAST_GAP_SHARE ? gap : 0
}
