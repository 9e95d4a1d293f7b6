import { useEffect, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { LagControls } from '../../canvas/LagControls'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { Hint } from '../../ui/Section'
import { Toolbar, ToolbarDivider, ToolbarSpace } from '../../ui/Toolbar'
import { pause, play, repeat, rewind, stepBack, stepForward } from '../playback/actions'
import { playback, playerOf } from '../playback/Player'
import { appendToAnimation } from '../sheet/animateActions'
import { currentAnimation, type SpriteTab } from '../view'
import { addNotify, addRange, duplicate, remove, ZOOM_ACTIONS } from './actions'
import css from './Timeline.module.css'
import { Tracks } from './Tracks'

export function Timeline({ tab }: { tab: SpriteTab }): JSX.Element {
  // Durations also come from the slices, so any change to the sprite may move the frames.
  useContent(tab)
  const animation = useTabValue(tab, currentAnimation)
  useEffect(() => playerOf(tab).attach(), [tab])
  return (
    <section aria-label={t('timeline.timeline')} className={css.timeline}>
      <Transport tab={tab} hasFrames={Boolean(animation?.frames.length)} />
      {animation?.frames.length ? (
        <Tracks key={animation.id} tab={tab} animation={animation} />
      ) : (
        <div className={css.empty}>
          <Hint>{t(animation ? 'timeline.noFrames' : 'timeline.noAnimation')}</Hint>
          {animation && <ActionButton action={appendToAnimation} tab={tab} labelled />}
        </div>
      )}
    </section>
  )
}

function Transport({ tab, hasFrames }: { tab: SpriteTab; hasFrames: boolean }): JSX.Element {
  const isPlaying = useStore(playback(tab), ({ status }) => status === 'playing')
  const frameRate = useStore(playback(tab), (state) => state.frameRate)

  return (
    <Toolbar label={t('timeline.transport')}>
      <ActionButtons actions={[rewind, stepBack, isPlaying ? pause : play, stepForward, repeat]} tab={tab} />
      <ToolbarDivider />
      <LagControls
        frameRate={frameRate}
        onFrameRate={(chosen) => playback(tab).setState({ frameRate: chosen })}
        canSpike={hasFrames}
        onSpike={() => playerOf(tab).spike()}
      />
      <ToolbarSpace />
      <ActionButton action={addNotify} tab={tab} labelled />
      <ActionButtons actions={[addRange, duplicate, remove]} tab={tab} />
      <ToolbarDivider />
      <ActionButtons actions={ZOOM_ACTIONS} tab={tab} />
    </Toolbar>
  )
}
