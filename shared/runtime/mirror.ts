import type { BoxData, SocketData } from './spriteData.js'

// Subtracting from zero, unlike negating, never gives -0.

export function mirrorAngle(degrees: number): number {
  return (((180 - degrees) % 360) + 360) % 360
}

export function mirrorBox<Box extends BoxData>(box: Box): Box {
  return { ...box, x: 0 - box.x - box.width }
}

export function mirrorSocket<Socket extends SocketData>(socket: Socket): Socket {
  return { ...socket, x: 0 - socket.x, angle: mirrorAngle(socket.angle) }
}
