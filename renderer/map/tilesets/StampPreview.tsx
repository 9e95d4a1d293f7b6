import type { Context } from 'konva/lib/Context'
import type { JSX } from 'react'
import { Layer, Shape, Stage } from 'react-konva'
import { union } from '#shared/base/geometry'
import { cellAt } from '#shared/map/cellGrid'
import { blitBounds, tileBlit, type Blit } from '#shared/map/drawing/blits'
import type { Stamp } from '#shared/map/edits/stamps'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { drawBlit } from '../../canvas/drawBlit'
import { useImagesRevision } from '../../canvas/images'
import css from './Palette.module.css'

const SIDE = 32

/** The active stamp, with its flips, as it would be painted. */
export function StampPreview({ map, stamp }: { map: GameMap; stamp: Stamp }): JSX.Element {
  useImagesRevision()
  const label = t('tileset.stamp', { width: stamp.width, height: stamp.height })
  return (
    <figure aria-label={label} title={label} className={css.stamp}>
      <Stage width={SIDE} height={SIDE} listening={false}>
        <Layer>
          <Shape sceneFunc={(context) => drawFitted(context, blitsOf(map, stamp))} />
        </Layer>
      </Stage>
    </figure>
  )
}

// A stamp with more cells than the preview has pixels shows its top left.
function blitsOf(map: GameMap, { cells, width, height }: Stamp): Blit[] {
  const [columns, rows] = [Math.min(width, SIDE), Math.min(height, SIDE)]
  return Array.from({ length: columns * rows }).flatMap((_, index) => {
    const [x, y] = [index % columns, Math.floor(index / columns)]
    return tileBlit(map, cellAt(cells, x, y), x, y) ?? []
  })
}

function drawFitted(context: Context, blits: Blit[]): void {
  if (blits.length === 0) return
  const { x, y, width, height } = blits.map(blitBounds).reduce(union)
  const scale = SIDE / Math.max(width, height)
  context.transform(scale, 0, 0, scale, SIDE / 2 - (x + width / 2) * scale, SIDE / 2 - (y + height / 2) * scale)
  for (const blit of blits) drawBlit(context, blit)
}
