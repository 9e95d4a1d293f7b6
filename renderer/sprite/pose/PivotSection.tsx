import { AlignCenterVertical, RotateCcw } from 'lucide-react'
import type { JSX } from 'react'
import type { Point } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { setFramePivots, setSpritePivot, targetPoses } from '#shared/sprite/edits/poses'
import { inheritedPivot, pivotOf, sliceOf } from '#shared/sprite/lookup'
import type { Pose, Slice, Sprite } from '#shared/sprite/model'
import { bindAll } from '../../actions/action'
import { ActionDropdown } from '../../actions/ActionMenu'
import { attempt } from '../../notices/notices'
import { Button, IconButton } from '../../ui/Button'
import { commonValue } from '../../ui/fields'
import { NumberField } from '../../ui/NumberField'
import { Field, Hint, Section } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { ALIGN_ACTIONS, feetIn } from './art'
import type { TargetProps } from './view'

const AXES = ['x', 'y'] as const
const PRESET_NAMES = ['bottom', 'feet', 'centre', 'top', 'left', 'topLeft', 'bottomLeft'] as const

/** Where each puts the pivot on a slice. The bottom centre is the default, so it needs none. */
const PRESETS: Record<Exclude<(typeof PRESET_NAMES)[number], 'feet'>, (slice: Slice) => Point | undefined> = {
  bottom: () => undefined,
  centre: ({ width, height }) => ({ x: width / 2, y: height / 2 }),
  top: ({ width }) => ({ x: width / 2, y: 0 }),
  left: ({ height }) => ({ x: 0, y: height / 2 }),
  topLeft: () => ({ x: 0, y: 0 }),
  bottomLeft: ({ height }) => ({ x: 0, y: height }),
}

export function PivotSection(props: TargetProps): JSX.Element | null {
  const { tab, sprite, target } = props
  const poses = [...targetPoses(sprite, target).poses.values()]
  if (!poses[0]) return null
  const align = (
    <ActionDropdown actions={() => bindAll(ALIGN_ACTIONS, tab)}>
      <Button variant="quiet" icon={AlignCenterVertical}>
        {t('pose.align')}
      </Button>
    </ActionDropdown>
  )
  return (
    <Section title={t('pose.pivot')} tools={align}>
      <SpritePivot {...props} pose={poses[0]} />
      <FramePivot {...props} poses={poses} />
      {sprite.pivot && differInSize(sprite) && <Hint>{t('pose.sizesDiffer')}</Hint>}
    </Section>
  )
}

function SpritePivot({ tab, sprite, pose }: TargetProps & { pose: Pose }): JSX.Element {
  const slice = sliceOf(sprite, pose.slice)
  const pivot = inheritedPivot(sprite, pose)
  // The feet differ from frame to frame, so once set they are just a point.
  const preset = PRESET_NAMES.find((name) => {
    const point = name === 'feet' ? null : PRESETS[name](slice)
    return point !== null && point?.x === sprite.pivot?.x && point?.y === sprite.pivot?.y
  })
  const move = (to: Point | undefined): void => tab.edit((before) => setSpritePivot(before, to))
  return (
    <>
      <Field label={t('pose.preset')}>
        <Select
          label={t('pose.pivotPreset')}
          value={preset}
          placeholder={t('pose.custom')}
          options={PRESET_NAMES.map((value) => ({ value, label: t(`pose.pivot_${value}`) }))}
          onChange={(name) =>
            name === 'feet' ? void attempt(() => feetIn(slice).then(move)) : move(name && PRESETS[name](slice))
          }
        />
      </Field>
      <Field label={t('pose.wholeSprite')}>
        {AXES.map((axis) => (
          <NumberField
            key={axis}
            label={t(`pose.spritePivot_${axis}`)}
            prefix={axis.toUpperCase()}
            value={pivot[axis]}
            onCommit={(typed) => move({ ...pivot, [axis]: typed })}
          />
        ))}
      </Field>
    </>
  )
}

function FramePivot({ tab, sprite, target, poses }: TargetProps & { poses: Pose[] }): JSX.Element {
  const move = (to: (pose: Pose) => Point | undefined): void => tab.edit((before) => setFramePivots(before, target, to))
  return (
    <Field label={poses.length > 1 ? t('pose.frameCount', { count: poses.length }) : t('pose.thisFrame')}>
      {AXES.map((axis) => (
        <NumberField
          key={axis}
          label={t(`pose.framePivot_${axis}`)}
          prefix={axis.toUpperCase()}
          value={commonValue(poses, ({ pivot }) => pivot?.[axis])}
          placeholder={String(commonValue(poses, (pose) => pivotOf(sprite, pose)[axis]) ?? t('timeline.mixed'))}
          onCommit={(typed) => move((pose) => ({ ...pivotOf(sprite, pose), [axis]: typed }))}
          onClear={() => move((pose) => ({ ...pivotOf(sprite, pose), [axis]: inheritedPivot(sprite, pose)[axis] }))}
        />
      ))}
      {poses.some(({ pivot }) => pivot) && (
        <IconButton icon={RotateCcw} label={t('pose.resetPivot')} onClick={() => move(() => undefined)} />
      )}
    </Field>
  )
}

function differInSize({ slices }: Sprite): boolean {
  return slices.some(({ width, height }) => width !== slices[0]?.width || height !== slices[0].height)
}
