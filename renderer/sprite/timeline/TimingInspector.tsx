import { RotateCcw } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { idsOf } from '#shared/base/collections'
import { t, type MessageKey } from '#shared/messages/translate'
import { setFrameDurations } from '#shared/sprite/edits/animations'
import { durationOf } from '#shared/sprite/lookup'
import type { Animation, Frame } from '#shared/sprite/model'
import { useContent } from '../../documents/Tab'
import { IconButton } from '../../ui/Button'
import { commonValue } from '../../ui/fields'
import { Field, Hint, Section } from '../../ui/Section'
import { useDurationUnit } from '../durationUnit'
import { selectedFrames, selectedNotifies } from '../playback/selection'
import { currentAnimation, selectedAnimations, spriteView, type SpriteTab } from '../view'
import { AnimationSection } from './AnimationSection'
import { DurationField } from './DurationField'
import { NotifyInspector } from './NotifyInspector'

interface Props {
  tab: SpriteTab
  animation: Animation
}

export function TimingInspector({ tab }: { tab: SpriteTab }): JSX.Element {
  useContent(tab)
  useStore(spriteView(tab))
  const animation = currentAnimation(tab)
  if (!animation) return <EmptySection title="timeline.page_timeline" hint="timeline.noAnimation" />
  const [frames, notifies] = [selectedFrames(tab), selectedNotifies(tab)]
  return (
    <>
      <AnimationSection tab={tab} animations={selectedAnimations(tab)} />
      {notifies.length > 0 ? (
        <NotifyInspector key={idsOf(notifies).join()} tab={tab} animation={animation} notifies={notifies} />
      ) : (
        <FramesSection tab={tab} animation={animation} frames={frames} />
      )}
    </>
  )
}

function FramesSection({ tab, animation, frames }: Props & { frames: Frame[] }): JSX.Element {
  const { unit } = useDurationUnit()
  const [first] = frames
  if (!first) return <EmptySection title="timeline.frames" hint="timeline.nothingSelected" />
  const set = (durationMs?: number): void =>
    tab.edit((sprite) => setFrameDurations(sprite, animation.id, idsOf(frames), durationMs))
  const title =
    frames.length === 1
      ? t('timeline.frameNumber', { index: animation.frames.indexOf(first) })
      : t('timeline.frameCount', { count: frames.length })
  return (
    <Section title={title}>
      <Field label={t('timeline.duration')}>
        <DurationField
          label={t('timeline.duration')}
          unit={unit}
          valueMs={commonValue(frames, (frame) => frame.durationMs)}
          inheritedMs={commonValue(frames, (frame) => durationOf(tab.content, animation, frame))}
          onCommit={set}
          onClear={set}
        />
        <IconButton
          icon={RotateCcw}
          label={t('timeline.resetDuration')}
          disabled={frames.every((frame) => frame.durationMs === undefined)}
          onClick={() => set()}
        />
      </Field>
    </Section>
  )
}

function EmptySection({ title, hint }: Record<'title' | 'hint', MessageKey>): JSX.Element {
  return (
    <Section title={t(title)}>
      <Hint>{t(hint)}</Hint>
    </Section>
  )
}
