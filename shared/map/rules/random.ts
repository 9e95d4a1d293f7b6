// No state, so that painting one place never reshuffles another.

import type { Noise } from '../ruleModel'

/** From 0 up to `count`. It is LDtk's hash, down to the bits that its multiplication loses, so imported levels agree. */
export function randomAt(seed: number, x: number, y: number, count: number): number {
  const sum = seed + x * 374761393 + y * 668265263
  const mixed = (sum ^ (sum >> 13)) * 1274126177
  return (mixed ^ (mixed >> 16)) % count
}

/** Gradient noise, as often above zero as below. It only adds and multiplies, so every machine gives the same. */
export function noiseAt({ seed, scale, octaves }: Noise, layerSeed: number, column: number, row: number): number {
  let sum = 0
  for (let octave = 0, frequency = 1; octave < octaves; octave++, frequency *= 2) {
    const [x, y] = [(column + 0.5) * scale * frequency, (row + 0.5) * scale * frequency]
    sum += gradientNoise(seed + layerSeed + octave, x, y) / frequency
  }
  return sum
}

function gradientNoise(seed: number, x: number, y: number): number {
  const [left, top] = [Math.floor(x), Math.floor(y)]
  function slopeFrom(cornerX: number, cornerY: number): number {
    const bits = randomAt(seed, cornerX, cornerY, 2 ** 16)
    return ((bits & 255) / 127.5 - 1) * (x - cornerX) + ((bits >> 8) / 127.5 - 1) * (y - cornerY)
  }
  const along = (row: number): number => blend(slopeFrom(left, row), slopeFrom(left + 1, row), x - left)
  return blend(along(top), along(top + 1), y - top)
}

function blend(from: number, to: number, share: number): number {
  return from + (to - from) * share * share * (3 - 2 * share)
}
