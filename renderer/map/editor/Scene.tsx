import { useMemo, type JSX } from 'react'
import { Group, Layer } from 'react-konva'
import { useStore } from 'zustand'
import { inflated, type Rect } from '#shared/base/geometry'
import { geometryOf } from '#shared/map/gridGeometry'
import { actorsIn } from '#shared/playtest/actors'
import { useImagesRevision } from '../../canvas/images'
import { useContent } from '../../documents/Tab'
import { useSidePreview } from '../../merging/conflicts'
import { CollisionOverlay } from '../canvas/CollisionOverlay'
import { ConflictOverlay } from '../canvas/ConflictOverlay'
import { Backdrop, Border, Grid, Marquee, TouchedCells } from '../canvas/Guides'
import { PinMarks } from '../canvas/PinMarks'
import { TestOverlay } from '../landing/LandingTests'
import { LiftedObjects } from '../objects/drawing/LiftedObjects'
import { ObjectGuides } from '../objects/drawing/ObjectGuides'
import { worksOnObjects } from '../objects/view'
import { gridOrigin, paintedLayout } from '../paint/paint'
import { runningGame } from '../play/Game'
import { GameBackdrop, hasNoArt, StandIns, useMapAway } from '../play/PlayedRoom'
import { PlayLayer } from '../play/PlayLayer'
import { playView, shownPlay } from '../play/view'
import { ownRoomOf } from '../playable'
import { ReachOverlay } from '../reach/ReachOverlay'
import { FiringOverlay } from '../rules/FiringOverlay'
import type { Preview, SceneProps } from '../tool'
import { cameraCenter, mapCamera, mapDisplay, mapView, parallaxCenter, pointerState, type MapTab } from '../view'
import { NeighbourGuides, NeighbourPictures } from '../world/neighbours'
import { Layers, seenFrom, ValuesOverlay } from './Layers'
import { currentTool } from './tools'

/** The art is on one canvas and the guides on another, so that a tool's overlay never has the art drawn again. */
export function Scene({ tab, zoom, visible: onCanvas }: Omit<SceneProps, 'map'>): JSX.Element {
  const [content, away] = [useContent(tab), useMapAway(tab)]
  const preview = usePreview(tab)
  const side = useSidePreview(tab)
  const { paints } = useStore(mapView(tab))
  const display = useStore(mapDisplay(tab))
  const { showing } = useStore(shownPlay(tab))
  // Parallax goes by the middle of the canvas, whose new size reaches the store only after it has been drawn.
  useStore(mapCamera(tab), ({ size }) => size)
  const view = gameViewOf(tab)
  const scene = {
    tab,
    map: away ?? preview?.map ?? side ?? content,
    zoom,
    visible: view ? inflated(view, 1) : onCanvas,
  }
  const { map, visible } = scene
  const showsCollision = display.collision || paints === 'collision' || (showing !== undefined && hasNoArt(map))
  return (
    <>
      <Layer imageSmoothingEnabled={false}>
        {!away && <NeighbourPictures {...scene} />}
        {view ? <GameBackdrop {...scene} /> : <Backdrop {...scene} />}
        <Layers {...scene} center={parallaxCenter(tab)} />
        {showing && <StandIns {...scene} />}
      </Layer>
      <Layer imageSmoothingEnabled={false}>
        {display.values && <ValuesOverlay {...scene} center={parallaxCenter(tab)} />}
        {showsCollision && <CollisionOverlay {...scene} />}
        {away && display.grid && <Grid geometry={geometryOf(map)} bounds={map.bounds} zoom={zoom} visible={visible} />}
        {away ? <ReachOverlay {...scene} /> : <OwnGuides {...scene} preview={preview} showsConflicts={!side} />}
      </Layer>
      <LiftedObjects {...scene} />
      <PlayLayer {...scene} />
    </>
  )
}

/** What is drawn only over the tab's own room. A game has none of it until it is asked for, or a tool needs it. */
function OwnGuides(props: SceneProps & { preview: Preview | undefined; showsConflicts: boolean }): JSX.Element {
  const { preview, showsConflicts, ...scene } = props
  const { tab, zoom, visible } = scene
  const { selection } = useStore(mapView(tab))
  const { grid } = useStore(mapDisplay(tab))
  const touched = useStore(pointerState(tab), (state) => state.touched) ?? preview?.touched
  const isPointedAt = useStore(pointerState(tab), ({ pointer }) => pointer !== null)
  const isGame = useStore(runningGame(tab), ({ game }) => game !== undefined)
  const showsGuides = useStore(playView(tab), (view) => view.showsGuides) || !isGame
  const showsTool = showsGuides || isPointedAt
  const { Overlay } = currentTool(tab)
  const origin = gridOrigin(tab)
  const onGrid = { ...paintedLayout(tab), zoom, visible: seenFrom(origin, visible) }
  return (
    <>
      {!isGame && <PinMarks {...scene} />}
      {showsGuides && <Border {...scene} />}
      <Group {...origin}>
        {grid && <Grid {...onGrid} />}
        {touched && <TouchedCells {...onGrid} region={touched} />}
        {selection && showsTool && <Marquee {...onGrid} area={selection} />}
      </Group>
      {!isGame && <FiringOverlay {...scene} />}
      {showsConflicts && showsGuides && <ConflictOverlay {...scene} />}
      {(showsGuides || (showsTool && worksOnObjects(tab))) && <ObjectGuides {...scene} except={drawnByPlay(tab)} />}
      <NeighbourGuides {...scene} />
      <ReachOverlay {...scene} />
      {showsGuides && <TestOverlay {...scene} />}
      {Overlay && showsTool && <Overlay {...scene} />}
    </>
  )
}

/** An outline would stay behind when its object moves or is taken. */
function drawnByPlay(tab: MapTab): Set<string> | undefined {
  const actors = shownPlay(tab).getState().showing && actorsIn(ownRoomOf(tab))
  return actors && new Set(actors.map(({ id }) => id))
}

/** What a running game shows, in the map's pixels. */
export function gameViewOf(tab: MapTab): Rect | undefined {
  const [{ viewSize }, { x, y }] = [shownPlay(tab).getState(), cameraCenter(tab)]
  return viewSize && { x: x - viewSize.width / 2, y: y - viewSize.height / 2, ...viewSize }
}

/** What a click would do now. Undefined off the canvas, during a drag, and for tools that show nothing. */
function usePreview(tab: MapTab): Preview | undefined {
  const map = useContent(tab)
  const view = useStore(mapView(tab))
  const revision = useImagesRevision()
  const { hover } = currentTool(tab)
  // As text, so that moving within one cell changes nothing.
  const aimed = useStore(pointerState(tab), ({ pointer, isDragging }) =>
    hover && pointer && !isDragging ? JSON.stringify([hover.aim(tab, pointer), pointer.mod]) : undefined,
  )
  return useMemo(() => {
    const { pointer } = pointerState(tab).getState()
    return aimed && pointer ? hover?.preview(tab, hover.aim(tab, pointer), pointer) : undefined
    // oxlint-disable-next-line react/exhaustive-deps -- the tool reads the map, the view and its stamp through the tab
  }, [tab, hover, aimed, map, view, revision])
}
