import { createImage, pixelsOf } from '#shared/imaging/image'

/** A figure in the middle of a 97×71 canvas, whose arm and legs are somewhere else in each pose. */
export function figure(pose: number) {
  const image = createImage(97, 71)
  function paint(color: number, left: number, top: number, width: number, height: number) {
    for (let y = top; y < top + height; y++) pixelsOf(image).fill(color, y * 97 + left, y * 97 + left + width)
  }
  paint(0xff3050c0, 38, 22, 20, 28)
  paint(0xff90b0e0, 42, 8 + (pose % 2), 13, 14)
  paint(0xff208040, 58, 20 + 5 * pose, 12 + 3 * pose, 5)
  paint(0xff604020, 30 + 2 * pose, 50, 6, 18)
  paint(0xff806030, 60 - pose, 50, 6, 18 - pose)
  return image
}
