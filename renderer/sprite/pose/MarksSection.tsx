import { MapPin, Square } from 'lucide-react'
import type { JSX } from 'react'
import { groupBy } from '#shared/base/collections'
import { t } from '#shared/messages/translate'
import { shownMarks, wholeAnimations } from '#shared/sprite/edits/marks'
import { targetPoses } from '#shared/sprite/edits/poses'
import { isBox, type MarkKey } from '#shared/sprite/marks'
import { ActionButton } from '../../actions/ActionButton'
import { ListRow } from '../../ui/ListRow'
import { Hint, Row, Section } from '../../ui/Section'
import { ToolbarSpace } from '../../ui/Toolbar'
import { useTabValue } from '../view'
import { addBox, addSocket, copyEverywhere, copyToAll, copyToNext, deleteMark } from './actions'
import { MarkFields } from './MarkFields'
import { markNamesOf } from './marks'
import css from './pose.module.css'
import { selectedMarkKey, selectMark, type TargetProps } from './view'

/** The boxes and sockets of the frames being edited, and the fields of the selected one. */
export function MarksSection(props: TargetProps): JSX.Element {
  const { tab, sprite, target } = props
  const selected = useTabValue(tab, selectedMarkKey)
  const entries = shownMarks(sprite, target).flatMap((marks) => [...marks])
  const groups = [...groupBy(entries, ([key]) => key)]
  const marks = entries.flatMap(([key, mark]) => (key === selected ? [mark] : []))
  const total = target.frames.length
  const whole = wholeAnimations(sprite, target.direction).find(({ animation }) => animation === target.animation)
  const perFrame = shownMarks(sprite, whole ?? target)
  const countOf = (key: MarkKey): number => perFrame.filter((each) => each.has(key)).length
  // A new box is on one frame, and a game that expects it on all would get no warning.
  const isAlone = marks.some(isBox) && selected !== undefined && perFrame.length > 1 && countOf(selected) === 1
  const spreading = sprite.animations.length > 1 ? [copyToAll, copyEverywhere] : [copyToAll]
  const tools = [addBox, addSocket].map((action) => <ActionButton key={action.label} action={action} tab={tab} />)
  return (
    <>
      <Section title={t('pose.marks')} tools={tools}>
        <Row>
          <Hint>{describeTarget(props)}</Hint>
          <ToolbarSpace />
          {[copyToNext, ...(isAlone ? [] : spreading), deleteMark].map((action) => (
            <ActionButton key={action.label} action={action} tab={tab} />
          ))}
        </Row>
        <div className={css.list}>
          {groups.map(([key, [[, mark]]]) => {
            const Icon = isBox(mark) ? Square : MapPin
            return (
              <ListRow
                key={key}
                label={mark.name}
                selected={key === selected}
                leading={<Icon color={markNamesOf(sprite).colors.get(mark.name)} />}
                detail={t('pose.inSomeFrames', { count: countOf(key), total: perFrame.length })}
                onClick={() => selectMark(tab, key === selected ? undefined : key)}
              />
            )
          })}
        </div>
        {isAlone && spreading.map((action) => <ActionButton key={action.label} action={action} tab={tab} labelled />)}
        {total > 0 && groups.length === 0 && <Hint>{t('pose.noMarks')}</Hint>}
      </Section>
      {selected !== undefined && <MarkFields key={selected} {...props} markKey={selected} marks={marks} />}
    </>
  )
}

function describeTarget({ sprite, target }: TargetProps): string {
  const [first, ...others] = target.frames
  if (first === undefined) return t('pose.noFrames')
  const index =
    sprite.animations.find(({ id }) => id === target.animation)?.frames.findIndex(({ id }) => id === first) ?? 0
  const frames =
    others.length > 0 ? t('pose.frameCount', { count: others.length + 1 }) : t('timeline.frameNumber', { index })
  if (sprite.directions.length === 1) return frames
  const { poses, mirrored } = targetPoses(sprite, target)
  const name = sprite.directions.find(({ id }) => id === poses.get(first)?.direction)?.name ?? ''
  return `${frames} · ${t(mirrored ? 'pose.mirroring' : 'pose.facing', { name })}`
}
