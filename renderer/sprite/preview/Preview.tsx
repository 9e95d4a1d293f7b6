import type { JSX } from 'react'
import { Layer } from 'react-konva'
import { useStore } from 'zustand'
import { union, type Rect } from '#shared/geometry'
import { t } from '#shared/messages/translate'
import type { PoseData } from '#shared/runtime/spriteData'
import type { Slice, Sprite } from '#shared/sprite/model'
import { Checkerboard } from '../../canvas/Checkerboard'
import { Viewport, type CameraState } from '../../canvas/Viewport'
import { defineView } from '../../documents/Tab'
import { compiledAnimation, compiledOf } from '../playback/compiled'
import { playback } from '../playback/Player'
import { currentDirection, useTabValue, type SpriteTab } from '../view'
import { PoseImage } from './PoseImage'

const previewCamera = defineView<Sprite, CameraState>(() => ({ camera: null }))

export function Preview({ tab }: { tab: SpriteTab }): JSX.Element {
  const animation = useTabValue(tab, compiledAnimation)
  const direction = useTabValue(tab, currentDirection)
  const frame = useStore(playback(tab), (state) => state.frame)
  const { slices } = compiledOf(tab.content)
  const poses = animation?.directions.find(({ name }) => name === direction?.name)?.frames ?? []
  const bounds = poses
    .map((each) => frameRect(each, slices[each.image]))
    .reduce(union, { x: 0, y: 0, width: 0, height: 0 })
  const pose = poses[frame]
  const slice = pose && slices[pose.image]
  return (
    <Viewport label={t('pose.preview')} store={previewCamera(tab)} content={bounds}>
      {({ camera }) => (
        <Layer imageSmoothingEnabled={false}>
          <Checkerboard area={bounds} zoom={camera.zoom} />
          {pose && slice && <PoseImage pose={pose} slice={slice} />}
        </Layer>
      )}
    </Viewport>
  )
}

function frameRect({ pivot: [x, y], flipX }: PoseData, slice: Slice | undefined): Rect {
  const { width = 0, height = 0 } = slice ?? {}
  return { x: flipX ? x - width : -x, y: -y, width, height }
}
