// A result is one line of the table: what was measured, the two figures, their ratio, and whether it is good enough.

const figure = (value, unit) => `${Number(value.toPrecision(3))} ${unit}`

/** Holds when ours is at least `times` smaller than the peer's. */
export function atLeast(times, work, unit, ours, peer) {
  return line(work, unit, ours, peer, peer / ours, `≥ ${times}×`, peer / ours >= times)
}

/** Holds when ours is at most `times` larger than the peer's. */
export function atMost(times, work, unit, ours, peer) {
  return line(work, unit, ours, peer, ours / peer, `≤ ${times}×`, ours / peer <= times)
}

/** A figure with a limit of its own. */
export function within(limit, work, unit, ours) {
  return { work, ours: figure(ours, unit), beside: '', ratio: '', must: `≤ ${limit}`, holds: ours <= limit }
}

function line(work, unit, ours, peer, ratio, must, holds) {
  return { work, ours: figure(ours, unit), beside: figure(peer, unit), ratio: `${ratio.toFixed(2)}×`, must, holds }
}
