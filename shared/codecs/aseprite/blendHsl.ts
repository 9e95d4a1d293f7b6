// The non-separable modes of the W3C's Compositing and Blending.

/** Each from 0 to 1. */
export type Rgb = [number, number, number]
type Channel = 0 | 1 | 2

export function blendHue(backdrop: Rgb, source: Rgb): Rgb {
  return blendColor(backdrop, withSaturation(source, saturationOf(backdrop)))
}

export function blendSaturation(backdrop: Rgb, source: Rgb): Rgb {
  return blendColor(backdrop, withSaturation(backdrop, saturationOf(source)))
}

export function blendColor(backdrop: Rgb, source: Rgb): Rgb {
  const shift = luminosityOf(backdrop) - luminosityOf(source)
  return intoGamut(mapRgb(source, (value) => value + shift))
}

export function blendLuminosity(backdrop: Rgb, source: Rgb): Rgb {
  return blendColor(source, backdrop)
}

const mapRgb = ([r, g, b]: Rgb, change: (value: number) => number): Rgb => [change(r), change(g), change(b)]
const luminosityOf = ([r, g, b]: Rgb): number => 0.3 * r + 0.59 * g + 0.11 * b
const saturationOf = (color: Rgb): number => Math.max(...color) - Math.min(...color)

function intoGamut(color: Rgb): Rgb {
  const [grey, least, most] = [luminosityOf(color), Math.min(...color), Math.max(...color)]
  const raised = least < 0 ? mapRgb(color, (value) => grey + ((value - grey) * grey) / (grey - least)) : color
  return most > 1 ? mapRgb(raised, (value) => grey + ((value - grey) * (1 - grey)) / (most - grey)) : raised
}

function withSaturation(color: Rgb, saturation: number): Rgb {
  const [least, middle, most] = rankChannels(color)
  const range = color[most] - color[least]
  const result: Rgb = [...color]
  result[middle] = range > 0 ? ((color[middle] - color[least]) * saturation) / range : 0
  result[most] = range > 0 ? saturation : 0
  result[least] = 0
  return result
}

/** On a tie Aseprite can give one channel two ranks and leave another unchanged. It shows in the picture, so we do too. */
function rankChannels(color: Rgb): [Channel, Channel, Channel] {
  const lesser = (a: Channel, b: Channel): Channel => (color[a] < color[b] ? a : b)
  const greater = (a: Channel, b: Channel): Channel => (color[a] > color[b] ? a : b)
  const [red, green, blue] = color
  let middle: Channel = 1
  if (red > green && green <= blue) middle = lesser(2, 0)
  if (red <= green && green > blue) middle = greater(2, 0)
  return [lesser(0, lesser(1, 2)), middle, greater(0, greater(1, 2))]
}
