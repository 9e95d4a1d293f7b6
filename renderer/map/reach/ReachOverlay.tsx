import type { JSX } from 'react'
import { useStore } from 'zustand'
import { useTabValue } from '../../documents/editor'
import { RoomReach } from '../../reach/RoomReach'
import { currentProof } from '../../reach/view'
import { shownPlay } from '../play/view'
import { ownRoomOf } from '../playable'
import type { SceneProps } from '../tool'
import { useShowsReach } from './view'

/** For the room on the canvas, which a route may have led to. It draws nothing between an edit and its answer. */
export function ReachOverlay({ tab, zoom, visible }: SceneProps): JSX.Element | null {
  const isShown = useShowsReach(tab)
  const proof = useTabValue(tab, currentProof)
  const { away } = useStore(shownPlay(tab))
  const room = proof?.playable.find(({ id, name }) => (away === undefined ? name === ownRoomOf(tab).name : id === away))
  return isShown && proof && room ? <RoomReach proof={proof} room={room} zoom={zoom} visible={visible} /> : null
}
