import { round } from 'es-toolkit'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import {
  eachFrameDuration,
  isInWholeTicks,
  leastTotalTimeMs,
  setEachFrameDuration,
  setPlayback,
  setTotalTicks,
  setTotalTime,
  totalTimeMs,
  type Playback,
} from '#shared/sprite/edits/animations'
import type { Animation, Sprite } from '#shared/sprite/model'
import { msOfTicks, ticksOfMs } from '#shared/sprite/ticks'
import { Button } from '../../ui/Button'
import { CaptionedNumber, CaptionedSwitch } from '../../ui/captioned'
import { commonValue } from '../../ui/fields'
import { Field, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { countsInTicks, useDurationUnit } from '../durationUnit'
import { editSelectedAnimations, type SpriteTab } from '../view'
import { DurationField } from './DurationField'

interface Props {
  tab: SpriteTab
  /** The selected ones. */
  animations: Animation[]
}

const MODES = ['once', 'loop', 'pingpong'] as const

export function AnimationSection({ tab, animations }: Props): JSX.Element {
  const { unit } = useDurationUnit()
  const set = (playback: Partial<Playback>): void =>
    editSelectedAnimations(tab, (sprite, { id }) => setPlayback(sprite, id, playback))
  const timed = animations.filter(({ frames }) => frames.length > 0)
  const title =
    commonValue(animations, ({ name }) => name) ?? t('timeline.animationCount', { count: animations.length })

  return (
    <Section title={title}>
      <Segmented
        label={t('timeline.mode')}
        value={commonValue(animations, ({ mode }) => mode)}
        options={MODES.map((value) => ({ value, label: t(`timeline.mode_${value}`) }))}
        onChange={(mode) => set({ mode })}
      />
      <Field label={t('timeline.eachFrame')}>
        <DurationField
          label={t('timeline.defaultDuration')}
          unit={unit}
          valueMs={commonValue(animations, (animation) => eachFrameDuration(tab.content, animation))}
          onCommit={(ms) => editSelectedAnimations(tab, (sprite, { id }) => setEachFrameDuration(sprite, id, ms))}
        />
      </Field>
      {timed.length > 0 && <TotalTime tab={tab} animations={timed} />}
      <CaptionedNumber
        label={t('timeline.speed')}
        value={commonValue(animations, ({ speed }) => speed)}
        placeholder={t('timeline.mixed')}
        prefix="×"
        min={0}
        max={100}
        step={0.1}
        onCommit={(speed) => set({ speed })}
      />
      <CaptionedSwitch
        label={t('timeline.reverse')}
        checked={animations.every(({ reverse }) => reverse)}
        onChange={(reverse) => set({ reverse })}
      />
    </Section>
  )
}

function TotalTime({ tab, animations }: Props): JSX.Element {
  const inTicks = useDurationUnit(countsInTicks)
  const totalMsOf = (animation: Animation): number => totalTimeMs(tab.content, animation)
  const leastMsOf = (animation: Animation): number =>
    inTicks ? msOfTicks(animation.frames.length) : leastTotalTimeMs(tab.content, animation)
  const retimed = (sprite: Sprite, { id }: Animation, totalMs: number): Sprite =>
    inTicks ? setTotalTicks(sprite, id, ticksOfMs(totalMs)) : setTotalTime(sprite, id, totalMs)
  const retime = (totalMs?: number): void =>
    editSelectedAnimations(tab, (sprite, animation) => retimed(sprite, animation, totalMs ?? totalMsOf(animation)))
  return (
    <>
      <Field label={t('timeline.totalTime')}>
        <DurationField
          label={t('timeline.totalTime')}
          unit={inTicks ? 'ticks' : 'ms'}
          // Equal totals may have been added up from different parts.
          valueMs={commonValue(animations, (animation) => round(totalMsOf(animation), 6))}
          leastMs={Math.max(...animations.map(leastMsOf))}
          onCommit={retime}
        />
      </Field>
      {inTicks && !animations.every((animation) => isInWholeTicks(tab.content, animation)) && (
        <Button onClick={() => retime()}>{t('timeline.roundToTicks')}</Button>
      )}
    </>
  )
}
