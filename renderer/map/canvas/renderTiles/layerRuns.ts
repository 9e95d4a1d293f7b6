import { isEqual } from 'es-toolkit'
import type { PlacedLayer } from '#shared/map/drawing/placedLayers'

/** Each costs a screenful of blending in every frame. With fewer, a stroke would have more layers painted again. */
const MOST_PICTURES = 3

type Run = [PlacedLayer, ...PlacedLayer[]]

/**
 * In a map of many layers, neighbouring tile layers that move together are painted into one picture.
 * Hidden ones keep their places, so that hiding one has no other picture painted again.
 */
export function drawnTogether(layers: PlacedLayer[]): Run[] {
  const longest = Math.ceil(layers.filter(({ layer }) => layer.kind === 'tiles').length / MOST_PICTURES)
  const runs: Run[] = []
  for (const placed of layers) {
    const run = runs.at(-1)
    if (run && run.length < longest && areAlike(run[0], placed)) run.push(placed)
    else runs.push([placed])
  }
  return runs
}

function areAlike(a: PlacedLayer, b: PlacedLayer): boolean {
  const areTiles = a.layer.kind === 'tiles' && b.layer.kind === 'tiles'
  return areTiles && a.tint === b.tint && isEqual([a.offset, a.parallax], [b.offset, b.parallax])
}
