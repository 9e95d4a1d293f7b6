/** Colours, as pixels without their alpha, and in the same order how many pixels have each. */
export interface Histogram {
  colors: number[]
  counts: number[]
}

export type Palette = Pick<Cluster, 'mean' | 'colors'>[]

/** The colours that one entry, their mean, stands for. */
interface Cluster extends Histogram {
  mean: number
  /** The summed squared distance of its pixels from their mean. */
  error: number
  /** The channel that varies most. */
  cut: Channel
}

interface Channel {
  shift: number
  mean: number
  error: number
}

/**
 * Halves the cluster with the most error until there are `size` of them, or each is one colour, which is then exact.
 * The usual libraries first cut a channel to five or six bits, and so merge an artist's near shades.
 */
export function paletteFor(histogram: Histogram, size: number): Palette {
  const clusters = histogram.colors.length > 0 ? [clusterOf(histogram)] : []
  while (clusters.length < Math.min(size, histogram.colors.length)) {
    const worst = clusters.reduce((a, b) => (b.error > a.error ? b : a))
    clusters.splice(clusters.indexOf(worst), 1, ...halvesOf(worst).map(clusterOf))
  }
  return clusters
}

function halvesOf({ colors, counts, cut }: Cluster): Histogram[] {
  const lower: Histogram = { colors: [], counts: [] }
  const upper: Histogram = { colors: [], counts: [] }
  colors.forEach((color, at) => {
    const half = ((color >> cut.shift) & 255) <= cut.mean ? lower : upper
    half.colors.push(color)
    half.counts.push(counts[at] ?? 0)
  })
  return [lower, upper]
}

function clusterOf(histogram: Histogram): Cluster {
  const channels = [0, 8, 16].map((shift) => channelOf(histogram, shift))
  return {
    ...histogram,
    mean: channels.reduce((color, { shift, mean }) => color | (Math.round(mean) << shift), 0),
    error: channels.reduce((sum, { error }) => sum + error, 0),
    cut: channels.reduce((a, b) => (b.error > a.error ? b : a)),
  }
}

function channelOf({ colors, counts }: Histogram, shift: number): Channel {
  let pixels = 0
  let total = 0
  for (let at = 0; at < colors.length; at++) {
    pixels += counts[at] ?? 0
    total += (counts[at] ?? 0) * (((colors[at] ?? 0) >> shift) & 255)
  }
  const mean = total / pixels
  let error = 0
  for (let at = 0; at < colors.length; at++)
    error += (counts[at] ?? 0) * ((((colors[at] ?? 0) >> shift) & 255) - mean) ** 2
  return { shift, mean, error }
}
