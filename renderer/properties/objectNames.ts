import { Circle, Image, MapPin, Pentagon, PersonStanding, Square, Type, Waypoints, type LucideIcon } from 'lucide-react'
import { foldName, stemOf } from '#shared/base/names'
import type { MapObject, Shape } from '#shared/map/model'
import { t } from '#shared/messages/translate'

export const SHAPE_ICONS: Record<Shape['kind'], LucideIcon> = {
  point: MapPin,
  rectangle: Square,
  ellipse: Circle,
  polygon: Pentagon,
  polyline: Waypoints,
  tile: Image,
  sprite: PersonStanding,
  text: Type,
}

/** What to call an object in a list, though it may have no name. */
export function titleOf({ name, type, shape }: MapObject): string {
  if (shape.kind === 'sprite') return name || type || stemOf(shape.file)
  const words = shape.kind === 'text' && shape.text.trim().split('\n')[0]
  return name || type || words || t(`objects.shape_${shape.kind}`)
}

/** Its position, which tells objects of one name apart. */
export function placeOf({ x, y }: MapObject): string {
  return `${Math.round(x)}, ${Math.round(y)}`
}

/** By a part of the name or the type, or by the id from Tiled, which an import's warnings give as `#7`. */
export function objectsMatching(objects: MapObject[], typed: string): MapObject[] {
  const wanted = foldName(typed.trim())
  const matches = (object: MapObject): boolean =>
    wanted === `#${object.tiledId}` || foldName(`${titleOf(object)} ${object.type ?? ''}`).includes(wanted)
  return wanted ? objects.filter(matches) : objects
}
