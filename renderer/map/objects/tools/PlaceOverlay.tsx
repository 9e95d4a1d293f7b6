import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { plus } from '#shared/base/geometry'
import { useImagesRevision } from '../../../canvas/images'
import type { SceneProps } from '../../tools/tool'
import { mapHand } from '../../view'
import { drawArt } from '../drawing/drawArt'
import { CHOSEN_COLOR, outlineObject, outlineSpawn, SPAWN_COLOR } from '../drawing/outlines'
import { Pen } from '../drawing/Pen'
import { isArt } from '../extent'
import { useSpritesRevision } from '../sprites'
import { objectView } from '../view'
import { aimOf, objectAt, pathThrough, placingObstacle, placingOrigin } from './placing'
import { outlineSelection } from './SelectOverlay'

/** What a click would put down. */
export function PlaceOverlay({ tab, map }: SceneProps): JSX.Element {
  useImagesRevision()
  useSpritesRevision()
  const { placing, draft } = useStore(objectView(tab))
  const hand = useStore(mapHand(tab))
  const pointer = hand.isDragging || placingObstacle(tab) !== undefined ? null : hand.pointer
  const origin = placingOrigin(tab)
  const object = pointer && objectAt(tab, pointer)
  const ghost = object && { ...object, ...plus(object, origin) }

  function drawPicture(context: Context): void {
    if (ghost && isArt(ghost)) drawArt(context, map, ghost, 0)
  }

  function drawOutlines(pen: Pen): void {
    outlineSelection(pen, tab)
    if (ghost) outlineObject(pen, map, ghost, 'white')
    if (placing === 'spawn' && pointer) outlineSpawn(pen, tab, aimOf(tab, pointer), SPAWN_COLOR)
    if (placing !== 'polygon' && placing !== 'polyline') return
    const corners = [...draft, ...(pointer ? [aimOf(tab, pointer)] : [])].map((corner) => plus(corner, origin))
    if (corners.length > 1) outlineObject(pen, map, pathThrough(placing, corners), CHOSEN_COLOR)
    for (const corner of corners) pen.handle(corner, 'circle', 4, CHOSEN_COLOR, 'white')
  }

  return (
    <>
      <Shape opacity={0.7} sceneFunc={drawPicture} />
      <Shape sceneFunc={(context) => Pen.on(context, drawOutlines)} />
    </>
  )
}
