import { Zap } from 'lucide-react'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { Button } from '../ui/Button'
import { Select } from '../ui/Select'
import { FRAME_RATES, type FrameRate } from './lag'

interface Props {
  /** Undefined for a rate that the picker does not offer. */
  frameRate: FrameRate | undefined
  onFrameRate: (frameRate: FrameRate) => void
  onSpike: () => void
  canSpike?: boolean
}

/** The frame-rate picker and the lag spike, as both previews have them. */
export function LagControls({ frameRate, onFrameRate, onSpike, canSpike = true }: Props): JSX.Element {
  const options = FRAME_RATES.map((value) => ({ value, label: t('app.fps', { fps: value }) }))
  return (
    <>
      <Select
        label={t('app.frameRate')}
        value={frameRate}
        options={options}
        onChange={onFrameRate}
        placeholder={t('app.otherRate')}
        compact
      />
      <Button icon={Zap} disabled={!canSpike} onClick={onSpike}>
        {t('app.spike')}
      </Button>
    </>
  )
}
