/** Colours are `0xrrggbb`. This is how many pixels have each. */
export type Histogram = Map<number, number>

export interface Palette {
  colors: number[]
  /** For each colour of the histogram, the place in `colors` that stands for it. */
  indexes: Map<number, number>
}

type Counted = [color: number, count: number]

/** Colours that one entry will stand for. */
interface Cluster {
  members: Counted[]
  mean: number
  /** The summed squared distance of its pixels from their mean. */
  error: number
  /** The channel that varies most, and its mean. */
  cut: { shift: number; mean: number }
}

const CHANNEL_SHIFTS = [16, 8, 0] as const

/**
 * Halves the cluster with the most error until there are `size` of them, or each is one colour, which is then exact.
 * The usual libraries first cut a channel to five or six bits, and so merge an artist's near shades.
 */
export function paletteFor(histogram: Histogram, size: number): Palette {
  const clusters = histogram.size > 0 ? [clusterOf([...histogram])] : []
  while (clusters.length < Math.min(size, histogram.size)) {
    const worst = clusters.reduce((a, b) => (b.error > a.error ? b : a))
    const isLow = ([color]: Counted): boolean => ((color >> worst.cut.shift) & 0xff) <= worst.cut.mean
    const halves = [worst.members.filter(isLow), worst.members.filter((member) => !isLow(member))]
    clusters.splice(clusters.indexOf(worst), 1, ...halves.map(clusterOf))
  }
  const indexes = new Map(clusters.flatMap(({ members }, index) => members.map(([color]) => [color, index] as const)))
  return { colors: clusters.map(({ mean }) => mean), indexes }
}

function clusterOf(members: Counted[]): Cluster {
  const pixels = members.reduce((sum, [, count]) => sum + count, 0)
  const channels = CHANNEL_SHIFTS.map((shift) => {
    const mean = members.reduce((sum, [color, count]) => sum + count * ((color >> shift) & 0xff), 0) / pixels
    const error = members.reduce((sum, [color, count]) => sum + count * (((color >> shift) & 0xff) - mean) ** 2, 0)
    return { shift, mean, error }
  })
  return {
    members,
    mean: channels.reduce((color, { shift, mean }) => color | (Math.round(mean) << shift), 0),
    error: channels.reduce((sum, { error }) => sum + error, 0),
    cut: channels.reduce((a, b) => (b.error > a.error ? b : a)),
  }
}
