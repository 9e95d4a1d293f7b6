// The art of a room while it is played.

import type { Shape as KonvaShape } from 'konva/lib/Shape'
import { isEqual } from 'es-toolkit'
import { useEffect, useRef, type JSX } from 'react'
import { Rect as KonvaRect, Shape } from 'react-konva'
import { useStore } from 'zustand'
import { plus } from '#shared/base/geometry'
import { chunkCount } from '#shared/map/chunks'
import { placedLayers } from '#shared/map/drawing/placedLayers'
import { isArt, isOnlyMarked } from '#shared/map/drawing/typeArt'
import { cellsOf } from '#shared/map/edits/paint'
import type { GameMap, MapObject } from '#shared/map/model'
import { actorsIn } from '#shared/playtest/actors'
import { unproject } from '#shared/runtime/index'
import { Pen } from '../../canvas/Pen'
import { linkedTypes } from '../../documents/projectTypes'
import { useWorldOf } from '../../rooms/membership'
import { drawStandIn } from '../objects/drawing/ObjectGuides'
import { isInView } from '../objects/extent'
import type { SceneProps } from '../tool'
import type { MapTab } from '../view'
import { placeInFrame } from './drawPlayer'
import { shownPlay, type ShownFrame } from './view'

/** What an engine clears its screen to. */
const NO_BACKGROUND = '#000000'

/** The map of the room on the canvas, while that is not the tab's own. */
export function useMapAway(tab: MapTab): GameMap | undefined {
  const away = useStore(shownPlay(tab), (shown) => shown.away)
  return useWorldOf(tab)?.rooms.find(({ id }) => id === away)?.map
}

/** Undefined while the canvas is held on another room than the body's, as it is during a stroke. */
export function frameOnCanvas(tab: MapTab): ShownFrame | undefined {
  const { showing, away } = shownPlay(tab).getState()
  const frame = showing?.frames.getState()
  const isShown = away === undefined ? frame?.room.name === tab.document.name : frame?.room.id === away
  return isShown ? frame : undefined
}

export function placeOnCanvas(tab: MapTab, map: GameMap, object: MapObject): MapObject | undefined {
  const frame = frameOnCanvas(tab)
  if (!frame) return object
  return isOnlyMarked(object, linkedTypes(map)) ? undefined : placeInFrame(frame, object)
}

/** A room that is only collision so far would be played in the dark. */
export function hasNoArt(map: GameMap): boolean {
  return placedLayers(map).every(
    ({ layer }) => layer.kind !== 'image' && (layer.kind === 'objects' || chunkCount(cellsOf(map, layer.id)) === 0),
  )
}

export function GameBackdrop({ map, visible }: SceneProps): JSX.Element {
  return <KonvaRect {...visible} fill={map.background ?? NO_BACKGROUND} />
}

/** Shapes for the objects that act and have no picture. It has its canvas drawn again whenever any object moves. */
export function StandIns({ tab, map, zoom, visible }: SceneProps): JSX.Element {
  const { showing } = useStore(shownPlay(tab))
  const shape = useRef<KonvaShape>(null)
  useEffect(
    () =>
      showing?.frames.subscribe(({ moved }, before) => {
        if (!isEqual(moved, before.moved)) shape.current?.getLayer()?.batchDraw()
      }),
    [showing],
  )

  function draw(pen: Pen): void {
    const frame = frameOnCanvas(tab)
    if (!frame) return
    const [acting, types] = [new Set(actorsIn(frame.room).map(({ id }) => id)), linkedTypes(map)]
    for (const { layer, offset, opacity, visible: isShown } of placedLayers(map)) {
      if (layer.kind !== 'objects' || !isShown) continue
      for (const stored of layer.objects) {
        if (!stored.visible || !acting.has(stored.id)) continue
        const object = (!isArt(stored, types) || isOnlyMarked(stored, types)) && placeInFrame(frame, stored)
        pen.opacity = opacity * (stored.opacity ?? 1)
        const placed = object && { ...object, ...plus(object, unproject(map, offset)) }
        if (placed && isInView(map, placed, visible)) drawStandIn(pen, map, placed)
      }
    }
  }
  return <Shape ref={shape} sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}
