import type { Color } from '../../map/model'

// Tiled puts a colour's alpha first, where CSS puts it last.

export function fromTiledColor(color: string | undefined): Color | undefined {
  return color?.replace(/^#(..)(.{6})$/, '#$2$1')
}

export function toTiledColor(color: Color | undefined): string | undefined {
  return color?.replace(/^#(.{6})(..)$/, '#$2$1')
}
