import type { LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import type { Point, Rect } from '#shared/base/geometry'
import type { LeafLayer, PlacedLayer } from '#shared/map/drawing/placedLayers'
import type { Region } from '#shared/map/edits/regions'
import type { GridGeometry } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import type { MessageKey } from '#shared/messages/translate'
import type { Drag, WorldPointer } from '../canvas/drag'
import type { MapProps, MapTab, ToolId } from './view'

/** What everything on the canvas is drawn from. */
export interface SceneProps extends MapProps {
  /** The document, or what a tool is about to make of it. */
  map: GameMap
  zoom: number
  /** In world pixels. */
  visible: Rect
}

/** Where some cells lie: the map's, or a layer's own. */
export interface CellLayout {
  geometry: GridGeometry
  /** In those cells. */
  bounds: Rect
}

/** A way of using the pointer on the map. Its button, key and menu item are made from this. */
export interface Tool {
  id: ToolId
  label: MessageKey
  icon: LucideIcon
  keys?: string[]
  /** Starts a new group in the toolbar and the menu. */
  separated?: boolean
  /** Activating a tool without this switches from collision back to the layers. */
  worksOnCollision?: boolean
  /** Leaves flipping and rotating out of its toolbar. */
  hidesTransforms?: boolean
  /** Whether it was activated by another action's button, which then shows as pressed instead. */
  isDelegated?(tab: MapTab): boolean
  onActivate?(tab: MapTab): void
  /** A CSS cursor. The pointer is null off the canvas. */
  cursor?(tab: MapTab, pointer: WorldPointer | null): string
  /** Why a press would do nothing now, shown over the canvas. */
  disabledReason?(tab: MapTab): string | undefined
  /** What to do next, shown in the same place. */
  hint?(tab: MapTab): string | undefined
  /** Returns the drag that this press starts, if any. Escape cancels it. */
  press(tab: MapTab, pointer: WorldPointer): Drag<WorldPointer> | undefined
  hover?: Hover
  /** Konva nodes over the map, in world pixels. The pointer is in `pointerState`. */
  Overlay?: ComponentType<SceneProps>
  /** Controls for the toolbar, while it is active. */
  Options?: ComponentType<MapProps>
  /** Serves the Edit menu while it is active. The default works on cells. */
  selection?: SelectionHandler
}

/** Shows what a click would do. The preview is made again only when the aim, the map or the view changes. */
export interface Hover {
  aim(tab: MapTab, pointer: WorldPointer): Point
  preview(tab: MapTab, aim: Point, pointer: WorldPointer): Preview
}

export interface Preview {
  map: GameMap
  /** The cells to highlight. */
  touched: Region
}

/** Carries out the Edit menu's commands, so that cells and objects share one menu and its keys. */
export interface SelectionHandler {
  hasSelection(tab: MapTab): boolean
  selectAll(tab: MapTab): void
  deselect(tab: MapTab): void
  copy(tab: MapTab): void
  remove(tab: MapTab): void
  canDuplicate(tab: MapTab): boolean
  duplicate(tab: MapTab): void
  canPaste(tab: MapTab): boolean
  paste(tab: MapTab): void
  /** Whether `flip` and `rotate` have anything to work on. */
  canTransform(tab: MapTab): boolean
  flip(tab: MapTab, axis: 'x' | 'y'): void
  rotate(tab: MapTab, turn: 'clockwise' | 'counterclockwise'): void
  /** An arrow key: `x` and `y` are -1, 0 or 1. */
  nudge(tab: MapTab, direction: Point): void
}

/** A layer draws in its own pixels, which `visible` is in too. Opacity and tint are left to it. */
export interface LayerProps<Of extends LeafLayer> extends Omit<SceneProps, 'tab'> {
  layer: Of
  placed: PlacedLayer
}
