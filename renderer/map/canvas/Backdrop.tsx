import type { JSX } from 'react'
import { Rect } from 'react-konva'
import { Checkerboard } from '../../canvas/Checkerboard'
import type { SceneProps } from '../tools/tool'
import { pixelBounds } from '../view'

export function Backdrop({ map, zoom }: Pick<SceneProps, 'map' | 'zoom'>): JSX.Element {
  const area = pixelBounds(map)
  return (
    <>
      <Checkerboard area={area} zoom={zoom} />
      {map.background && <Rect {...area} fill={map.background} />}
    </>
  )
}
