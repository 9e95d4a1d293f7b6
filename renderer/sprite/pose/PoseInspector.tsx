import { MapPin, Square } from 'lucide-react'
import type { JSX } from 'react'
import { groupBy, idsOf } from '#shared/base/collections'
import { t } from '#shared/messages/translate'
import { otherFacings } from '#shared/sprite/edits/copyItems'
import { shownPoseItems, targetPoses, wholeTarget } from '#shared/sprite/edits/poses'
import { rolesOf } from '#shared/sprite/hitData'
import { isBox, type PoseItemKey } from '#shared/sprite/poseItems'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { TypeBadge } from '../../canvas/TypeBadge'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { ListRow } from '../../ui/ListRow'
import { Hint, Row, Section } from '../../ui/Section'
import { ToolbarSpace } from '../../ui/Toolbar'
import { DirectionsSection } from '../directions/DirectionsSection'
import { currentFrames, type SpriteTab } from '../view'
import { addBox, addSocket, deleteItem } from './actions'
import { copyEverywhere, copyToAll, copyToDirections, copyToNext, fillGaps } from './copyActions'
import { isEditingMotion } from './motion'
import { MotionSection } from './MotionSection'
import { PivotSection } from './PivotSection'
import css from './pose.module.css'
import { PoseItemFields } from './PoseItemFields'
import { looksOfItem, pauseForEdit, selectedItemKey, selectItem, usePoseTarget, type TargetProps } from './view'

export function PoseInspector({ tab }: { tab: SpriteTab }): JSX.Element {
  return (
    <>
      <FrameSections tab={tab} />
      <DirectionsSection tab={tab} />
    </>
  )
}

// These show the frame on screen, which must not change under someone who is about to edit it.
function FrameSections({ tab }: { tab: SpriteTab }): JSX.Element {
  const props = { tab, sprite: useContent(tab), target: usePoseTarget(tab) }
  const isMotionFirst = useTabValue(tab, isEditingMotion)
  return (
    <div
      className={css.frameSections}
      onPointerDownCapture={() => pauseForEdit(tab)}
      onFocusCapture={() => pauseForEdit(tab)}
    >
      {isMotionFirst && <MotionSection {...props} />}
      <PoseItemsSection {...props} />
      {!isMotionFirst && <MotionSection {...props} />}
      <PivotSection {...props} />
    </div>
  )
}

/** The boxes and sockets of the frames being edited, and the fields of the selected one. */
function PoseItemsSection(props: TargetProps): JSX.Element {
  const { tab, sprite, target } = props
  const selected = useTabValue(tab, selectedItemKey)
  const entries = shownPoseItems(sprite, target).flatMap((items) => [...items])
  const groups = [...groupBy(entries, ([key]) => key)]
  const items = entries.flatMap(([key, item]) => (key === selected ? [item] : []))
  const total = target.frames.length
  const perFrame = shownPoseItems(sprite, wholeTarget(sprite, target))
  const countOf = (key: PoseItemKey): number => perFrame.filter((each) => each.has(key)).length
  // A new box is on one frame, and a game that expects it on all would get no warning.
  const isAlone = items.some(isBox) && selected !== undefined && perFrame.length > 1 && countOf(selected) === 1
  const spreading = sprite.animations.length > 1 ? [copyToAll, copyEverywhere] : [copyToAll]
  const hasGaps =
    selected !== undefined &&
    countOf(selected) > 0 &&
    countOf(selected) < perFrame.length &&
    !items.some(({ name }) => rolesOf(sprite).get(name) === 'hit')
  const turning = otherFacings(sprite, target).length > 0 && groups.length > 0 ? [copyToDirections] : []
  const tools = <ActionButtons actions={[...turning, addBox, addSocket]} tab={tab} />
  return (
    <>
      <Section title={t('pose.marks')} tools={tools}>
        <Row>
          <Hint>{describeTarget(props)}</Hint>
          <ToolbarSpace />
          <ActionButtons actions={[copyToNext, ...(isAlone ? [] : spreading), deleteItem]} tab={tab} />
        </Row>
        <div className={css.list}>
          {groups.map(([key, [[, item]]]) => {
            const Icon = isBox(item) ? Square : MapPin
            const looks = looksOfItem(sprite, item)
            return (
              <ListRow
                key={key}
                label={item.name}
                selected={key === selected}
                leading={looks.icon ? <TypeBadge looks={looks} /> : <Icon color={looks.color} />}
                detail={t('pose.inSomeFrames', { count: countOf(key), total: perFrame.length })}
                onClick={() => selectItem(tab, key)}
              />
            )
          })}
        </div>
        {isAlone && <ActionButtons actions={spreading} tab={tab} labelled />}
        {hasGaps && !isAlone && <ActionButton action={fillGaps} tab={tab} labelled />}
        {total > 0 && groups.length === 0 && <Hint>{t('pose.noMarks')}</Hint>}
      </Section>
      {selected !== undefined && <PoseItemFields key={selected} {...props} itemKey={selected} items={items} />}
    </>
  )
}

function describeTarget({ tab, sprite, target }: TargetProps): string {
  const [first, ...others] = target.frames
  if (first === undefined) return t('pose.noFrames')
  const index = idsOf(currentFrames(tab)).indexOf(first)
  const frames =
    others.length > 0 ? t('pose.frameCount', { count: others.length + 1 }) : t('timeline.frameNumber', { index })
  if (sprite.directions.length === 1) return frames
  const { poses, mirrored } = targetPoses(sprite, target)
  const name = sprite.directions.find(({ id }) => id === poses.get(first)?.direction)?.name ?? ''
  return `${frames} · ${t(mirrored ? 'pose.mirroring' : 'pose.facing', { name })}`
}
