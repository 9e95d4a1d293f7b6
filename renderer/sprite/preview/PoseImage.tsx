import type { JSX } from 'react'
import { Image } from 'react-konva'
import type { PoseData } from '#shared/runtime/spriteData'
import type { Slice } from '#shared/sprite/model'
import { usePicture } from '../../canvas/images'

/** Draws a compiled pose with its pivot at the origin, as a game would. */
export function PoseImage({ pose, slice }: { pose: PoseData; slice: Slice }): JSX.Element {
  const [offsetX, offsetY] = pose.pivot
  const bitmap = usePicture(slice.picture)?.bitmap
  return <Image image={bitmap} offsetX={offsetX} offsetY={offsetY} scaleX={pose.flipX ? -1 : 1} />
}
