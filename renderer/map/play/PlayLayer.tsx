import type { Shape as KonvaShape } from 'konva/lib/Shape'
import { useEffect, useRef, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import { useContent } from '../../documents/Tab'
import { useThemeColors } from '../../ui/theme'
import { cameraCenter, mapView, type MapTab } from '../view'
import { drawFrame, drawTrails } from './drawPlay'
import { runningGame, type Game } from './Game'
import { JumpArc } from './JumpArc'
import { playView } from './view'

/** A canvas of its own, so that a frame of play draws neither the map nor anything of React again. */
export function PlayLayer({ tab, zoom }: { tab: MapTab; zoom: number }): JSX.Element | null {
  const { game } = useStore(runningGame(tab))
  const { isTuning, showsArc, trails } = useStore(playView(tab))
  const { spawn } = useContent(tab)
  // The arc would lie over the dropped box and its caption.
  const isDropping = useStore(mapView(tab), ({ toolId }) => toolId === 'drop')
  if (!game && !isTuning) return null
  return (
    <Layer imageSmoothingEnabled={false}>
      {game ? (
        <Player game={game} zoom={zoom} />
      ) : (
        <Shape sceneFunc={(context) => drawTrails({ context, zoom }, trails)} />
      )}
      {isTuning && showsArc && !isDropping && (
        <JumpArc tab={tab} zoom={zoom} home={game ? undefined : (spawn ?? cameraCenter(tab))} />
      )}
    </Layer>
  )
}

function Player({ game, zoom }: { game: Game; zoom: number }): JSX.Element {
  const colors = useThemeColors()
  const shape = useRef<KonvaShape>(null)
  useEffect(() => game.frames.subscribe(() => shape.current?.getLayer()?.batchDraw()), [game])
  return <Shape ref={shape} sceneFunc={(context) => drawFrame(context, game.frames.getState(), zoom, colors)} />
}
