import weakMemoize from '@emotion/weak-memoize'
import { uniq } from 'es-toolkit'
import { allLayers } from '#shared/map/layers'
import type { GameMap, MapObject } from '#shared/map/model'
import { colorsOfNames } from '../../../spriteDrawing/nameColors'

/** It lies on the art, so it does not change with the theme. */
export const NAMELESS_COLOR = '#d5d9e2'

/** For an object whose type and layer have no colour: things that are called alike look alike, and others differ. */
export function defaultColorOf(map: GameMap, object: MapObject): string {
  return colorsIn(map).get(sortOf(object)) ?? NAMELESS_COLOR
}

function sortOf({ type, name }: MapObject): string {
  return type || name.replace(/[\d\s_-]/g, '')
}

const sortsAmong = weakMemoize((objects: MapObject[]) => uniq(objects.map(sortOf)).filter(Boolean))

const colorsIn = weakMemoize((map: GameMap) =>
  colorsOfNames([allLayers(map).flatMap((layer) => (layer.kind === 'objects' ? sortsAmong(layer.objects) : []))]),
)
