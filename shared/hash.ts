const FIVE_DIGITS = 36 ** 5

/** A 52-bit fingerprint, as 11 letters and digits. It tells content apart; it is no defence against forgery. */
export function hashWords(words: Uint32Array, seed = 0): string {
  let high = 0x9e3779b9 ^ seed
  let low = 0x85ebca6b ^ words.length
  for (let index = 0; index < words.length; index++) {
    const word = (words[index] ?? 0) | 0
    high = stir(high ^ word, 0x2c1b3c6d)
    low = stir((low + word) | 0, 0x297a2d39)
  }
  const top = stir(high ^ stir(low, 0x2c1b3c6d), 0x297a2d39) >>> 12
  const bottom = stir(low ^ high, 0x2c1b3c6d) >>> 0
  // In two halves, since only small integers are quick to write out.
  const whole = top * 2 ** 32 + bottom
  const leading = Math.floor(whole / FIVE_DIGITS)
  return digitsOf(leading, 6) + digitsOf(whole - leading * FIVE_DIGITS, 5)
}

function digitsOf(value: number, count: number): string {
  return (value | 0).toString(36).padStart(count, '0')
}

function stir(value: number, odd: number): number {
  const product = Math.imul(value ^ (value >>> 15), odd)
  return product ^ (product >>> 13)
}
