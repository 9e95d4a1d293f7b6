/** An affine transform, as both engines spell it. */
export interface Transform {
  a: number
  b: number
  c: number
  d: number
  tx: number
  ty: number
}

export const IDENTITY: Transform = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 }

/** What `inner` does, and then `outer`. */
export function within(outer: Transform, inner: Transform): Transform {
  const { a, b, c, d, tx, ty } = outer
  return {
    a: a * inner.a + c * inner.b,
    b: b * inner.a + d * inner.b,
    c: a * inner.c + c * inner.d,
    d: b * inner.c + d * inner.d,
    tx: a * inner.tx + c * inner.ty + tx,
    ty: b * inner.tx + d * inner.ty + ty,
  }
}

/** With its origin moved, along its own axes. */
export function shifted(transform: Transform, x: number, y: number): Transform {
  return within(transform, { ...IDENTITY, tx: x, ty: y })
}

/** Left to right, about its own origin. */
export function mirroredIf(isMirrored: boolean | undefined, transform: Transform): Transform {
  return isMirrored ? within(transform, { ...IDENTITY, a: -1 }) : transform
}

/** Clockwise. Quarter turns are exact, so that pixel art stays on its pixels. */
export function turned(transform: Transform, degrees: number): Transform {
  const exact = degrees % 90 === 0 ? Math.round : Number
  const [cos, sin] = [exact(Math.cos((degrees * Math.PI) / 180)), exact(Math.sin((degrees * Math.PI) / 180))]
  return within(transform, { ...IDENTITY, a: cos, b: sin, c: -sin, d: cos })
}
