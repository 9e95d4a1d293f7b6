import { clsx } from 'clsx'
import { Plus } from 'lucide-react'
import type { CSSProperties, JSX, MouseEvent } from 'react'
import { compareNaturally } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { holesIn, type BoxRun, type Hole } from '#shared/sprite/boxRuns'
import { fillHoles } from '#shared/sprite/edits/boxRuns'
import { rolesOf } from '#shared/sprite/hitData'
import { idsIn, posesFacing, type Span } from '#shared/sprite/lookup'
import type { Pose } from '#shared/sprite/model'
import { startsDrag } from '../../canvas/drag'
import { useTabValue } from '../../documents/editor'
import { useLinkedTypes } from '../../documents/projectTypes'
import { selectBox, selectedRun, shownRuns } from '../pose/runSelection'
import { looksOfItem, pauseForEdit } from '../pose/view'
import { currentDirection } from '../view'
import css from './BoxLanes.module.css'
import { addBoxAt, pressRun, showRun } from './boxRunEdits'
import type { TimelineSnapshot, TrackPart } from './gestures'
import lane from './NotifyLane.module.css'
import timeline from './Timeline.module.css'

/** One lane for each name among the boxes of the direction on screen. */
export function BoxLanes({ track, fromX, toX }: TrackPart): JSX.Element[] {
  const { tab, animation, layout } = track
  useLinkedTypes(tab.content)
  const direction = useTabValue(tab, currentDirection)
  const selected = useTabValue(tab, selectedRun)
  const poses = direction ? posesFacing(animation, direction).poses : []
  const holes = holesIn(tab.content, animation)
  const holesOf = (name: string): Hole[] =>
    holes.get(name)?.filter((hole) => hole.direction.id === poses[0]?.direction) ?? []
  const inView = { first: layout.positionAt(fromX).frame, last: layout.positionAt(toX).frame }
  return [...shownRuns(tab)]
    .sort(([a], [b]) => compareNaturally(a, b))
    .map(([name, runs]) => (
      <BoxLane key={name} {...{ track, name, runs, poses, selected, inView }} holes={holesOf(name)} />
    ))
}

interface LaneProps {
  track: TimelineSnapshot
  name: string
  runs: BoxRun[]
  holes: Hole[]
  poses: Pose[]
  selected: BoxRun | undefined
  inView: Span
}

function BoxLane({ track, name, runs, holes, poses, selected, inView }: LaneProps): JSX.Element {
  const { tab, animation, layout, xOf } = track
  const box = poses[runs[0]?.first ?? 0]?.boxes?.find((each) => each.name === name)
  const isInView = ({ first, last }: Span): boolean => last >= inView.first && first <= inView.last

  function selectAll(): void {
    selectBox(
      tab,
      name,
      runs.flatMap((run) => idsIn(animation, run)),
    )
    pauseForEdit(tab)
  }

  function addHere(event: MouseEvent): void {
    if (event.target === event.currentTarget) addBoxAt(tab, name, layout.positionAt(xOf(event)).frame)
  }

  return (
    <div className={timeline.row} style={{ '--notify': box && looksOfItem(tab.content, box).color } as CSSProperties}>
      <div className={timeline.heading}>
        <button
          className={clsx(lane.name, css.name)}
          title={name}
          aria-label={t('timeline.boxLane', { name })}
          onClick={selectAll}
        >
          {name}
        </button>
      </div>
      <div className={css.lane} data-box-lane={name} onDoubleClick={addHere}>
        {/* Keyed by place, so that a bar keeps the focus as it moves. */}
        {runs.map(
          (run, place) => isInView(run) && <Bar key={place} track={track} run={run} isSelected={run === selected} />,
        )}
        {holes.map(({ first, last }) => (
          <button
            key={first}
            className={css.hole}
            style={{ left: layout.leftOf(first), width: layout.widthOf(first, last) }}
            title={t('timeline.fillHoleAt', { name, first })}
            onClick={() => tab.edit((sprite) => fillHoles(sprite, animation.id, name))}
          >
            <Plus />
          </button>
        ))}
      </div>
    </div>
  )
}

function Bar({ track, run, isSelected }: { track: TimelineSnapshot; run: BoxRun; isSelected: boolean }): JSX.Element {
  const { tab, layout } = track
  const { name, first, last } = run
  const role = rolesOf(tab.content).get(name) ?? 'plain'
  const values = { name, first, last, kind: t(`timeline.boxKind_${role}`) }
  return (
    <button
      className={css.bar}
      data-role={role}
      style={{ left: layout.leftOf(first), width: layout.widthOf(first, last) }}
      title={t(first === last ? 'timeline.boxOnFrame' : 'timeline.boxOnFrames', values)}
      aria-pressed={isSelected}
      onPointerDown={startsDrag((press) => pressRun(track, run, 'whole', press))}
      onClick={({ detail }) => detail === 0 && showRun(tab, name, first)}
      onContextMenu={() => !isSelected && showRun(tab, name, first)}
    >
      {(['first', 'last'] as const).map((end) => (
        <span key={end} className={css.grip} onPointerDown={startsDrag((press) => pressRun(track, run, end, press))} />
      ))}
    </button>
  )
}
