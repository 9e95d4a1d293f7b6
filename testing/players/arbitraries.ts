import fc from 'fast-check'

export const oneOf = fc.constantFrom
export const weighted = (...choices) => fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })))
export const command = (name, ...values) => fc.tuple(fc.constant(name), ...values)
export const several = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength, size: 'max' })
export const whole = (min, max) => fc.noBias(fc.integer({ min, max }))
export const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 })
/** Round numbers meet boundaries exactly, thirds meet them but for rounding, and the rest fall between. */
export const amount = (min, max, step) =>
  fc.oneof(
    ...[1, 3, 997].map((parts) => whole((min / step) * parts, (max / step) * parts).map((n) => (n * step) / parts)),
  )

/** Commands that print these events, and do nothing else. */
export const listenTo = (types: string[]) => types.map((type) => ['on', type, 0, 0, []])
