import { clamp } from 'es-toolkit'
import type { JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { boundsOfPoints, centerOf, inflated, minus, plus, type Point } from '#shared/base/geometry'
import { stemOf } from '#shared/base/names'
import { behaviorOfObject, looksOf } from '#shared/map/behaviors'
import { outlineOf } from '#shared/map/drawing/outlines'
import { isArt, isMarker, typeArtOf } from '#shared/map/drawing/typeArt'
import { geometryOf } from '#shared/map/gridGeometry'
import type { GameMap, MapObject } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { project } from '#shared/runtime/projection'
import { itemsNamedBy } from '#shared/types/behavior'
import type { ProjectTypes } from '#shared/types/model'
import { locatedIn } from '#shared/world/links'
import { Pen } from '../../../canvas/Pen'
import { iconOf, type TypeLooks } from '../../../canvas/TypeBadge'
import { useTabValue } from '../../../documents/editor'
import { linkedTypes } from '../../../documents/projectTypes'
import { useSpritesRevision } from '../../../documents/referredDocuments'
import { documentStore } from '../../../documents/Tab'
import { workspaceSettings } from '../../../documents/workspaceSettings'
import type { SceneProps } from '../../tool'
import { mapView, type MapTab } from '../../view'
import { bodyOutline, boundsOf, boxOf, isInView } from '../extent'
import { inWorld, objectLayers, objectsOn, objectView, type LocatedObject } from '../view'
import { drawLinks } from './drawLinks'
import { defaultColorOf, NAMELESS_COLOR } from './objectColor'

/** Names would hide a map whose cells are smaller than this on screen. */
const SMALLEST_NAMED_CELL = 6
export const VIEW_MARGIN = 32
/** With more objects than this in view, names are left out, and those up to this many screen pixels are plain boxes. */
export const CROWD = 500
const LARGEST_QUICK_BOX = 16

/** What only the editor shows of objects: outlines, icons, names, links and the spawn. They lie over all the art. */
export function ObjectGuides({ tab, map, zoom, visible, except }: SceneProps & { except?: Set<string> }): JSX.Element {
  useSpritesRevision()
  const types = linkedTypes(map)
  useStore(workspaceSettings(tab))
  const showsNames =
    useStore(objectView(tab), (view) => view.showsNames) && geometryOf(map).cellSize.width * zoom >= SMALLEST_NAMED_CELL
  // Its name would be under its handles, and the inspector has it.
  const handledId = useTabValue(tab, () => {
    const { selection } = objectView(tab).getState()
    const isAlone = selection.kind === 'objects' && selection.ids.length === 1
    return isAlone && mapView(tab).getState().toolId === 'selectObjects' ? selection.ids[0] : undefined
  })
  const lifted = useStore(objectView(tab), ({ lift }) => lift?.hidden)
  const isShown = ({ id, visible: isOn }: MapObject): boolean => isOn && !lifted?.has(id)
  const view = inflated(visible, VIEW_MARGIN / zoom)

  function draw(pen: Pen): void {
    const layers = objectLayers(tab)
      .filter((each) => each.visible && each.opacity > 0)
      .map((on) => {
        const layerView = { ...view, ...minus(view, on.origin) }
        return {
          ...on,
          seen: on.layer.objects.filter(
            (object) => isShown(object) && !except?.has(object.id) && isInView(map, object, layerView),
          ),
        }
      })
    const isCrowd = layers.reduce((count, { seen }) => count + seen.length, 0) > CROWD
    const names: [text: string, above: Point][] = []
    if (!isCrowd)
      drawLinks(
        pen,
        tab,
        objectsOn(layers).filter(({ object }) => isShown(object)),
        view,
        (each) => colorOf(map, each, types),
      )
    for (const on of layers) {
      const { origin, opacity, seen } = on
      pen.opacity = opacity
      for (const object of seen) {
        const hasPicture = isArt(object, types)
        if (isCrowd && hasPicture) continue
        const [type, color] = [looksOf(object, types), colorOf(map, { object, on }, types)]
        if (isCrowd && boxIfSmall(pen, map, { object, on }, color)) continue
        const { x, y, width, height } = boundsOf(map, object)
        const placed = inWorld({ object, on })
        // A tile that is not stretched may not show how far its object reaches.
        const art = typeArtOf(object, types)
        if (!hasPicture || (art?.kind === 'tile' && art.fit)) outlineObject(pen, map, placed, color)
        if (isCrowd) continue
        if (type && !hasPicture) drawIcon(pen, map, placed, type)
        // In the corner of a picture that does not tell its type, where it hides the least.
        if (type && hasPicture && showsNames && !isMarker(object.shape))
          pen.badge(type, plus({ x: x + width, y: y + height }, origin))
        // An unnamed shape is labelled with its type, unless a picture or an icon says that.
        const name = object.name || captionOf(map, object) || (!hasPicture && !type?.icon && object.type)
        if (name && showsNames && object.id !== handledId)
          names.push([name, topOf(outlineOf(map, placed, boxOf(map, placed)))])
      }
    }
    pen.opacity = 1
    if (map.spawn) outlineSpawn(pen, tab, map.spawn, SPAWN_COLOR)
    if (map.spawn && showsNames) pen.label(t('objects.spawn'), topOf(bodyOutline(tab, map.spawn)))
    for (const [text, above] of names.toReversed()) pen.label(text, above)
  }

  return <Shape sceneFunc={(context) => Pen.on(context, zoom, draw)} />
}

/** Returns whether it was small enough. */
function boxIfSmall(pen: Pen, map: GameMap, { object, on: { origin } }: LocatedObject, color: string): boolean {
  const { x, y, width, height } = boundsOf(map, object)
  const isSmall = Math.max(width, height) * pen.zoom <= LARGEST_QUICK_BOX
  if (isSmall) pen.quickBox({ x: x + origin.x, y: y + origin.y, width, height }, color)
  return isSmall
}

export function outlineChosen(pen: Pen, map: GameMap, objects: LocatedObject[], isCrowd: boolean): void {
  for (const each of objects)
    if (!isCrowd || !boxIfSmall(pen, map, each, CHOSEN_COLOR)) outlineObject(pen, map, inWorld(each), CHOSEN_COLOR)
}

function colorOf(map: GameMap, { object, on }: LocatedObject, types: ProjectTypes): string {
  return looksOf(object, types)?.color ?? on.layer.color ?? defaultColorOf(map, object)
}

/** What its icon cannot say: which item it gives or needs, or which room it leads to. */
function captionOf(map: GameMap, object: MapObject): string | undefined {
  const behavior = behaviorOfObject(object, linkedTypes(map))
  const items = itemsNamedBy(behavior).join(', ')
  if (behavior?.kind !== 'door') return items && behavior?.kind !== 'pickup' ? t('behaviors.takes', { items }) : items
  const { to, room } = behavior
  const home = room === undefined ? map : documentStore.find(room)?.content
  if (home?.kind === 'map' && !locatedIn(home).has(to)) return t('behaviors.nowhere')
  return room && `→ ${stemOf(room)}`
}

/** In screen pixels. */
const ICON_SIDE = { least: 10, most: 32, ofPoint: 16 }

/** In the middle of an object whose position is on the world's ground, and as large as fits. */
export function drawIcon(pen: Pen, map: GameMap, object: MapObject, type: TypeLooks): void {
  const bounds = boundsOf(map, object)
  const room = Math.floor(0.8 * Math.min(bounds.width, bounds.height) * pen.zoom) || ICON_SIDE.ofPoint
  if (iconOf(type)) pen.badge(type, centerOf(bounds), clamp(room, ICON_SIDE.least, ICON_SIDE.most))
}

/** The middle of its highest part, so that a name stays on a slanting line. */
function topOf(outline: Point[]): Point {
  const { y: top } = boundsOfPoints(outline)
  return centerOf(boundsOfPoints(outline.filter(({ y }) => y - top < 1)))
}

// These lie on the art, so they do not change with the theme.
export const SPAWN_COLOR = '#6fd39b'
export const CHOSEN_COLOR = '#5eb1ff'

const INSIDE_OPACITY = 0.14

/** The outline of an object whose position is on the world's ground. */
export function outlineObject(pen: Pen, map: GameMap, object: MapObject, color: string): void {
  const box = boxOf(map, object)
  if (box.width === 0 && box.height === 0) return pen.ring(project(map, object), color)
  const types = linkedTypes(map)
  const isHollow = isArt(object, types) || object.shape.kind === 'polyline'
  const fill = looksOf(object, types) ? 2 * INSIDE_OPACITY : INSIDE_OPACITY
  pen.line(outlineOf(map, object, box), color, { fill: isHollow ? 0 : fill, dashed: !object.visible })
}

/** The player's body, standing on the spawn. */
export function outlineSpawn(pen: Pen, tab: MapTab, feet: Point, color: string): void {
  pen.line(bodyOutline(tab, feet), color, { fill: 2 * INSIDE_OPACITY })
  pen.handle(project(tab.content, feet), 'circle', 2.5, color, color)
}

const STAND_IN_OPACITY = 0.55

/** What play shows of an object that acts and has no picture. Its position is on the world's ground. */
export function drawStandIn(pen: Pen, map: GameMap, object: MapObject): void {
  const [box, looks] = [boxOf(map, object), looksOf(object, linkedTypes(map)) ?? { color: NAMELESS_COLOR }]
  if (box.width === 0 && box.height === 0) pen.ring(project(map, object), looks.color)
  else pen.curve(outlineOf(map, object, box), looks.color, { fill: STAND_IN_OPACITY })
  drawIcon(pen, map, object, looks)
}
