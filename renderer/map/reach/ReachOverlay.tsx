import type { JSX } from 'react'
import { useTabValue } from '../../documents/editor'
import { RoomReach } from '../../reach/RoomReach'
import { currentProof } from '../../reach/view'
import type { SceneProps } from '../tool'
import { shownRoomOf, useShowsReach } from './view'

/** Draws nothing between an edit and its answer. */
export function ReachOverlay({ tab, zoom, visible }: SceneProps): JSX.Element | null {
  const isShown = useShowsReach(tab)
  const proof = useTabValue(tab, currentProof)
  const shown = useTabValue(tab, () => isShown && shownRoomOf(tab))
  const room = proof?.playable.find(({ name }) => name === shown)
  return proof && room ? <RoomReach proof={proof} room={room} zoom={zoom} visible={visible} /> : null
}
