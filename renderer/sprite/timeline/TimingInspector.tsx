import { RotateCcw } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { idsOf } from '#shared/base/collections'
import { t, type MessageKey } from '#shared/messages/translate'
import {
  leastTotalTimeMs,
  setFrameDurations,
  setPlayback,
  setTotalTime,
  totalTimeMs,
  type Playback,
} from '#shared/sprite/edits/animations'
import { durationOf } from '#shared/sprite/lookup'
import type { Animation, Frame } from '#shared/sprite/model'
import { useContent } from '../../documents/Tab'
import { IconButton } from '../../ui/Button'
import { CaptionedNumber, CaptionedSwitch } from '../../ui/captioned'
import { commonValue } from '../../ui/fields'
import { Field, Hint, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { selectedFrames, selectedNotifies } from '../playback/selection'
import { currentAnimation, spriteView, type SpriteTab } from '../view'
import { DurationField, useDurationUnit } from './DurationField'
import { NotifyInspector } from './NotifyInspector'

interface Props {
  tab: SpriteTab
  animation: Animation
}

const MODES = ['once', 'loop', 'pingpong'] as const

export function TimingInspector({ tab }: { tab: SpriteTab }): JSX.Element {
  useContent(tab)
  useStore(spriteView(tab))
  const animation = currentAnimation(tab)
  if (!animation) return <EmptySection title="timeline.page_timeline" hint="timeline.noAnimation" />
  const [frames, notifies] = [selectedFrames(tab), selectedNotifies(tab)]
  return (
    <>
      <AnimationSection tab={tab} animation={animation} />
      {notifies.length > 0 ? (
        <NotifyInspector key={idsOf(notifies).join()} tab={tab} animation={animation} notifies={notifies} />
      ) : (
        <FramesSection tab={tab} animation={animation} frames={frames} />
      )}
    </>
  )
}

function AnimationSection({ tab, animation }: Props): JSX.Element {
  const { unit } = useDurationUnit()
  const { id, name, mode, reverse, speed, defaultDurationMs, frames } = animation
  const set = (playback: Partial<Playback>): void => tab.edit((sprite) => setPlayback(sprite, id, playback))
  const followsDefault = (frame: Frame): boolean =>
    durationOf(tab.content, { ...animation, defaultDurationMs: 0 }, frame) === 0

  // A default that no frame follows would seem to do nothing, so there it is given to every frame.
  function setDefault(durationMs: number): void {
    const overruled = frames.some(followsDefault) ? [] : idsOf(frames)
    tab.edit((sprite) =>
      setFrameDurations(setPlayback(sprite, id, { defaultDurationMs: durationMs }), id, overruled, durationMs),
    )
  }
  const eachFrameMs =
    frames.length === 0 || frames.some(followsDefault)
      ? defaultDurationMs
      : commonValue(frames, (frame) => durationOf(tab.content, animation, frame))

  return (
    <Section title={name}>
      <Segmented
        label={t('timeline.mode')}
        value={mode}
        options={MODES.map((value) => ({ value, label: t(`timeline.mode_${value}`) }))}
        onChange={(chosen) => set({ mode: chosen })}
      />
      <Field label={t('timeline.eachFrame')}>
        <DurationField label={t('timeline.defaultDuration')} unit={unit} valueMs={eachFrameMs} onCommit={setDefault} />
      </Field>
      {frames.length > 0 && (
        <Field label={t('timeline.totalTime')}>
          <DurationField
            label={t('timeline.totalTime')}
            unit={unit === 'fps' ? 'ms' : unit}
            valueMs={totalTimeMs(tab.content, animation)}
            leastMs={leastTotalTimeMs(tab.content, animation)}
            onCommit={(totalMs) => tab.edit((sprite) => setTotalTime(sprite, id, totalMs))}
          />
        </Field>
      )}
      <CaptionedNumber
        label={t('timeline.speed')}
        value={speed}
        prefix="×"
        min={0}
        max={100}
        step={0.1}
        onCommit={(speed) => set({ speed })}
      />
      <CaptionedSwitch label={t('timeline.reverse')} checked={reverse} onChange={(reverse) => set({ reverse })} />
    </Section>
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
