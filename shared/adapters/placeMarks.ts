import type { BoxData, SocketData } from '../runtime/index.js'
import type { Transform } from './transform.js'

export function placeSocket(socket: SocketData, { a, b, c, d, tx, ty }: Transform): SocketData {
  const { x, y, angle } = socket
  const [across, down] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)]
  const degrees = (Math.atan2(b * across + d * down, a * across + c * down) * 180) / Math.PI
  return { ...socket, x: a * x + c * y + tx, y: b * x + d * y + ty, angle: (degrees + 360) % 360 }
}

/** A box that is turned gives the upright one around it. */
export function placeBox(box: BoxData, { a, b, c, d, tx, ty }: Transform): BoxData {
  const { x, y, width, height } = box
  return {
    ...box,
    x: a * x + c * y + tx + Math.min(0, a * width) + Math.min(0, c * height),
    y: b * x + d * y + ty + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  }
}
