/** Draws the weights towards 0, so that a clue that is rarely seen cannot count for much. */
const SHRINKAGE = 2
/** Draws a clue's weights for sprites and for tiles towards each other, so that each learns from the other's sheets. */
const KINSHIP = 4
/** The chance that a game's own label is not what its art shows. */
const MISLABELLED = 0.06
const STEPS = 150
const TWIN = { sprites: 'tiles', tiles: 'sprites' }

/** The weights, by kind of cut and clue, that make the right cuts likeliest: a conditional logit, fitted by Adam. */
export function fitWeights(examples) {
  const slots = new Map()
  const slotOf = (name) => slots.get(name) ?? slots.set(name, slots.size).get(name)
  const rows = examples.map(({ weight, cuts }) => ({
    weight,
    cuts: cuts.map(({ kind, clues, isRight }) => ({
      isRight,
      at: Uint16Array.from(Object.keys(clues), (clue) => slotOf(`${kind} ${clue}`)),
      values: Float64Array.from(Object.values(clues)),
    })),
  }))
  const [weights, speed, scale] = [0, 0, 0].map(() => new Float64Array(slots.size))
  const twins = [...slots].map(
    ([name, slot]) => slots.get(name.replace(/^(sprites|tiles)/, (kind) => TWIN[kind])) ?? slot,
  )
  for (let step = 1; step <= STEPS; step++) {
    const slope = weights.map((weight, slot) => -SHRINKAGE * weight - KINSHIP * (weight - weights[twins[slot]]))
    for (const row of rows) addSlope(slope, weights, row)
    slope.forEach((value, slot) => {
      speed[slot] = 0.9 * speed[slot] + 0.1 * value
      scale[slot] = 0.99 * scale[slot] + 0.01 * value ** 2
      weights[slot] += (0.1 * (1 - step / STEPS) * speed[slot]) / (Math.sqrt(scale[slot]) + 1e-9)
    })
  }
  const byKind = {}
  for (const [name, slot] of slots) {
    const [kind, clue] = name.split(' ')
    byKind[kind] = { ...byKind[kind], [clue]: Math.round(weights[slot] * 100) / 100 }
  }
  return byKind
}

function addSlope(slope, weights, { weight, cuts }) {
  let [all, right] = [0, 0]
  const odds = cuts.map(({ at, values, isRight }) => {
    let score = 0
    for (let index = 0; index < at.length; index++) score += weights[at[index]] * values[index]
    all += Math.exp(score)
    if (isRight) right += Math.exp(score)
    return Math.exp(score)
  })
  if (right === 0) return
  const trust = right / (right + MISLABELLED * all)
  cuts.forEach(({ at, values, isRight }, cut) => {
    const pull = weight * trust * odds[cut] * ((isRight ? 1 / right : 0) - 1 / all)
    for (let index = 0; index < at.length; index++) slope[at[index]] += pull * values[index]
  })
}
