import { Compass, Eraser } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { Point } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { otherFacings } from '#shared/sprite/edits/copyItems'
import { copyMotionToDirections, setMotion, shownMotions, spreadMotion, totalMotion } from '#shared/sprite/edits/motion'
import { wholeTarget, type PoseTarget } from '#shared/sprite/edits/poses'
import type { Sprite } from '#shared/sprite/model'
import { useTabValue } from '../../documents/editor'
import { showStatus } from '../../notices/notices'
import { IconButton } from '../../ui/Button'
import { CaptionedSwitch } from '../../ui/captioned'
import { commonValue } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { previewView } from '../preview/view'
import { isEditingMotion } from './motion'
import type { TargetProps } from './view'

const AXES = ['x', 'y'] as const

/** Only for an animation that moves, or while the motion tool is on. */
export function MotionSection({ tab, sprite, target }: TargetProps): JSX.Element | null {
  const isEditing = useTabValue(tab, isEditingMotion)
  const showsMotion = useStore(previewView(tab), (view) => view.showsMotion)
  const whole = wholeTarget(sprite, target)
  const moves = [...shownMotions(sprite, whole).values()].some(({ x, y }) => x !== 0 || y !== 0)
  const motions = [...shownMotions(sprite, target).values()]
  if (motions.length === 0 || !(moves || isEditing)) return null

  const editing =
    (edit: (before: Sprite, frames: PoseTarget, typed: Partial<Point>) => Sprite, frames: PoseTarget) =>
    (typed: Partial<Point>): void =>
      tab.edit((before) => edit(before, frames, typed))
  function copyToDirections(): void {
    tab.edit((before) => copyMotionToDirections(before, target))
    showStatus(t('pose.copiedToDirections'))
  }
  const tools = moves && (
    <>
      {otherFacings(sprite, target).length > 0 && (
        <IconButton icon={Compass} label={t('pose.copyMotionToDirections')} onClick={copyToDirections} />
      )}
      <IconButton
        icon={Eraser}
        label={t('pose.clearMotion')}
        onClick={() => editing(setMotion, whole)({ x: 0, y: 0 })}
      />
    </>
  )
  const each = { x: commonValue(motions, ({ x }) => x), y: commonValue(motions, ({ y }) => y) }
  const isSeveral = motions.length > 1

  return (
    <Section title={t('pose.motion')} tools={tools}>
      <MotionField
        caption={t(isSeveral ? 'timeline.eachFrame' : 'pose.thisFrame')}
        name="frame"
        value={each}
        onCommit={editing(setMotion, target)}
      />
      {isSeveral && motions.length < whole.frames.length && (
        <MotionField
          caption={t('pose.frameCount', { count: motions.length })}
          name="selection"
          value={totalMotion(sprite, target)}
          onCommit={editing(spreadMotion, target)}
        />
      )}
      <MotionField
        caption={t('pose.allFrames')}
        name="total"
        value={totalMotion(sprite, whole)}
        onCommit={editing(spreadMotion, whole)}
      />
      <CaptionedSwitch
        label={t('pose.travel')}
        checked={showsMotion}
        onChange={(checked) => previewView(tab).setState({ showsMotion: checked })}
      />
      {!moves && <Hint>{t('pose.noMotion')}</Hint>}
    </Section>
  )
}

interface FieldProps {
  caption: string
  name: 'frame' | 'selection' | 'total'
  value: Partial<Point>
  onCommit: (typed: Partial<Point>) => void
}

function MotionField({ caption, name, value, onCommit }: FieldProps): JSX.Element {
  return (
    <Field label={caption}>
      {AXES.map((axis) => (
        <NumberField
          key={axis}
          label={t(`pose.motionOf_${name}`, { axis: axis.toUpperCase() })}
          prefix={axis.toUpperCase()}
          placeholder={t('timeline.mixed')}
          value={value[axis]}
          onCommit={(typed) => onCommit({ [axis]: typed })}
          onClear={() => onCommit({ [axis]: 0 })}
        />
      ))}
    </Field>
  )
}
