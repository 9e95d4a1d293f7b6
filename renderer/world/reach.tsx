import type { JSX } from 'react'
import { Group } from 'react-konva'
import { minus, plus, type Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { startOf } from '#shared/world/rooms'
import { useTabValue } from '../documents/editor'
import { ReachLegend } from '../reach/ReachLegend'
import css from '../reach/ReachLegend.module.css'
import { RoomReach } from '../reach/RoomReach'
import type { Viewer } from '../reach/landmarks'
import { currentProof, isReachShown, speedOf } from '../reach/view'
import { roomsInView } from '../rooms/drawRooms'
import { playableOfWorld } from '../rooms/playable'
import { playFromWorld } from './play'
import { currentFloor, showRoom, type WorldProps } from './view'

export function WorldLegend({ tab }: WorldProps): JSX.Element | false {
  const viewer: Viewer = {
    watch(route) {
      const start = startOf(tab.content)
      if (start) playFromWorld(tab, start, { route, speed: () => speedOf(tab) })
    },
    lookAt: (room, point) => room.id !== undefined && showRoom(tab, room.id, plus(room, point)),
  }
  const lacksGoals = useTabValue(tab, () => currentProof(tab)?.reach.goals.length === 0)
  return (
    useTabValue(tab, isReachShown) && (
      <ReachLegend tab={tab} playableOf={playableOfWorld} viewer={viewer}>
        {lacksGoals && <p className={css.note}>{t('reach.noGoalsInWorld')}</p>}
      </ReachLegend>
    )
  )
}

/** Over the rooms of the floor that is shown. */
export function WorldReach({ tab, zoom, visible }: WorldProps & { zoom: number; visible: Rect }): JSX.Element | null {
  const proof = useTabValue(tab, () => (isReachShown(tab) ? currentProof(tab) : undefined))
  if (!proof) return null
  const inView = new Set(roomsInView(currentFloor(tab), visible).map(({ id }) => id))
  return (
    <>
      {proof.playable
        .filter(({ id }) => id !== undefined && inView.has(id))
        .map((room) => (
          <Group key={room.id} x={room.x} y={room.y}>
            <RoomReach proof={proof} room={room} zoom={zoom} visible={{ ...visible, ...minus(visible, room) }} />
          </Group>
        ))}
    </>
  )
}
