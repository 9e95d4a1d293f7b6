import { Circle, Image, MapPin, Pentagon, PersonStanding, Square, Type, Waypoints, type LucideIcon } from 'lucide-react'
import type { MapObject, Shape } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { foldName, stemOf } from '#shared/names'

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
  return name || type || t(`objects.shape_${shape.kind}`)
}

/** What tells namesakes apart. */
export function placeOf({ x, y }: MapObject): string {
  return `${Math.round(x)}, ${Math.round(y)}`
}

export function objectsMatching(objects: MapObject[], typed: string): MapObject[] {
  const wanted = foldName(typed.trim())
  return wanted ? objects.filter((each) => foldName(`${titleOf(each)} ${each.type ?? ''}`).includes(wanted)) : objects
}
