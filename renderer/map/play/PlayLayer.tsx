import type { Context } from 'konva/lib/Context'
import type { Shape as KonvaShape } from 'konva/lib/Shape'
import { useEffect, useMemo, useRef, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import type { Point } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { boxAt, standingRoomNear, tileMapOf } from '#shared/playtest/collision'
import { jumpArc, levelJump } from '#shared/playtest/play/jumpArc'
import type { BodySettings, TileMap } from '#shared/runtime/index'
import { Pen, PEN_COLORS } from '../../canvas/Pen'
import { useContent } from '../../documents/Tab'
import { workspaceSettings } from '../../documents/workspaceSettings'
import { useThemeColors } from '../../ui/theme'
import type { SceneProps } from '../tool'
import { bodySettingsOf, cameraCenter, mapDisplay, mapView, parallaxCenter, pointerState, type MapProps } from '../view'
import { drawGuides, drawRoute, drawTrails } from './drawGuides'
import { drawPlayer } from './drawPlayer'
import { runningGame } from './Game'
import { frameOnCanvas } from './PlayedRoom'
import { playView, shownPlay, type Showing } from './view'

/** A canvas of its own, so that a frame of play draws neither the map nor anything of React again. */
export function PlayLayer(scene: SceneProps): JSX.Element | null {
  const { tab, map, zoom } = scene
  const { showing, away } = useStore(shownPlay(tab))
  const { isTuning, showsArc, trails } = useStore(playView(tab))
  // The arc would lie over the dropped box and its caption.
  const isDropping = useStore(mapView(tab), ({ toolId }) => toolId === 'drop')
  if (!showing && !isTuning) return null
  const drawLast = (pen: Pen): void => drawTrails(pen, map, tab.document.name, trails)
  return (
    <Layer imageSmoothingEnabled={false}>
      {showing ? (
        <Player {...scene} showing={showing} />
      ) : (
        <Shape sceneFunc={(context) => Pen.on(context, zoom, drawLast)} />
      )}
      {isTuning && showsArc && !isDropping && away === undefined && (
        <JumpArc tab={tab} zoom={zoom} home={showing ? undefined : (map.spawn ?? cameraCenter(tab))} />
      )}
    </Layer>
  )
}

function Player({ tab, map, zoom, showing }: SceneProps & { showing: Showing }): JSX.Element {
  const colors = useThemeColors()
  const shape = useRef<KonvaShape>(null)
  useEffect(() => showing.frames.subscribe(() => shape.current?.getLayer()?.batchDraw()), [showing])

  function draw(context: Context): void {
    const frame = frameOnCanvas(tab)
    if (!frame) return
    const isAnimated = mapDisplay(tab).getState().animation
    drawPlayer(context, frame, { map, viewCenter: parallaxCenter(tab), isAnimated, colors })
    if (!runningGame(tab).getState().game) Pen.on(context, zoom, (pen) => drawRoute(pen, frame))
    else if (playView(tab).getState().showsGuides) Pen.on(context, zoom, (pen) => drawGuides(pen, frame))
  }
  return <Shape ref={shape} sceneFunc={draw} />
}

interface ArcProps extends MapProps {
  zoom: number
  /** Where it is drawn while the cursor is off the canvas, at the settings. */
  home: Point | undefined
}

const END_COLORS = { landed: PEN_COLORS.good, hazard: PEN_COLORS.bad }

/** A running jump both ways from the cursor. */
function JumpArc({ tab, zoom, home }: ArcProps): JSX.Element | null {
  const map = useContent(tab)
  const tiles = useMemo(() => tileMapOf(map), [map])
  const { pointer, isDragging } = useStore(pointerState(tab))
  useStore(workspaceSettings(tab))
  const settings = bodySettingsOf(tab)
  const pointed = pointer ?? home
  if (!pointed || isDragging || settings.topDown) return null

  const from = takeOffNear(tiles, settings, pointed)
  const arcs = ([-1, 1] as const).map((move) => jumpArc(tiles, settings, from, move))
  const { height, distance } = levelJump(settings)

  function draw(pen: Pen): void {
    pen.box(boxAt(from, settings), PEN_COLORS.plain)
    for (const { end, outcome } of arcs) if (outcome !== 'falling') pen.box(boxAt(end, settings), END_COLORS[outcome])
    for (const { path } of arcs) pen.curve(path, PEN_COLORS.plain, { width: 1.5, dashed: true })
    const text = t('play.arc', { height: Math.round(height), distance: Math.round(distance) })
    const top = Math.min(from.y - settings.height, ...arcs.map(({ peak }) => peak.y))
    pen.caption(text, { x: from.x, y: top - 18 / zoom }, PEN_COLORS.plain)
  }
  return <Shape sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}

/** A floor within the body's height below the cursor draws the jump to itself. */
function takeOffNear(tiles: TileMap, settings: BodySettings, pointed: Point): Point {
  const feet = standingRoomNear(tiles, settings, pointed)
  const floor = tiles.sweep(boxAt(feet, settings), 0, settings.height)
  return floor.landed ? { x: feet.x, y: floor.y + settings.height } : feet
}
