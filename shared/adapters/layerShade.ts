import type { LayerLooks } from '../runtime/index.js'

/** A layer's tint and opacity as engines take them, with the tint's own alpha moved into the opacity. */
export function layerShade({ tint = '#ffffff', opacity = 1 }: LayerLooks): { tint: number; alpha: number } {
  const alpha = (opacity * Number.parseInt(tint.slice(7) || 'ff', 16)) / 255
  return { tint: Number.parseInt(tint.slice(1, 7), 16), alpha }
}
