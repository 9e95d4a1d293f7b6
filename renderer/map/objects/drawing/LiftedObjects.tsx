import type { Context } from 'konva/lib/Context'
import { SceneCanvas } from 'konva/lib/Canvas'
import { useMemo, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { useStore } from 'zustand'
import { groupBy } from '#shared/base/collections'
import { inflated, minus, type Point, type Rect } from '#shared/base/geometry'
import { byDepth } from '#shared/map/drawing/blits'
import { isArt } from '#shared/map/drawing/typeArt'
import type { GameMap } from '#shared/map/model'
import { project } from '#shared/runtime/projection'
import { useImagesRevision } from '../../../canvas/images'
import { Pen } from '../../../canvas/Pen'
import { onDevice } from '../../../canvas/screenDrawing'
import { linkedTypes } from '../../../documents/projectTypes'
import type { SceneProps } from '../../tool'
import { isSeenIn } from '../extent'
import { objectView, type Lift, type LocatedObject } from '../view'
import { drawArt } from './drawArt'
import { CROWD, outlineChosen } from './ObjectGuides'

/** In device pixels. */
const PATCH_SIDE = 512
/** In screen pixels: how far a point's ring or a line's edge reaches beyond its object. */
const OVERHANG = 16

/** A crowd that is being dragged, on a canvas of its own. It is painted once, and only moved from then on. */
export function LiftedObjects(scene: SceneProps): JSX.Element | undefined {
  const lift = useStore(objectView(scene.tab), (view) => view.lift)
  return lift && <Lifted {...scene} lift={lift} />
}

function Lifted({ map, zoom, visible, lift }: SceneProps & { lift: Lift }): JSX.Element {
  const shift = project(map, useStore(lift.moved))
  const revision = useImagesRevision()
  // oxlint-disable-next-line react/exhaustive-deps -- each of these changes how the patches look
  const painted = useMemo(() => new Map<string, HTMLCanvasElement>(), [lift, zoom, revision])

  function draw(context: Context): void {
    onDevice(context, (canvas, device) => {
      const side = PATCH_SIDE / device.zoom
      const [from, outOfView] = [minus(visible, shift), new Set(painted.keys())]
      const isCrowd = (): boolean =>
        lift.objects.filter((each) => isSeenIn(map, each, { ...visible, ...from })).length > CROWD
      for (let row = Math.floor(from.y / side); row * side < from.y + visible.height; row++) {
        for (let column = Math.floor(from.x / side); column * side < from.x + visible.width; column++) {
          const [key, area] = [`${column} ${row}`, { x: column * side, y: row * side, width: side, height: side }]
          const patch = painted.get(key) ?? paintPatch(map, lift.objects, area, zoom, isCrowd())
          painted.set(key, patch)
          outOfView.delete(key)
          canvas.drawImage(patch, device.xOf(shift.x) + column * PATCH_SIDE, device.yOf(shift.y) + row * PATCH_SIDE)
        }
      }
      if (outOfView.size > painted.size / 2) for (const key of outOfView) painted.delete(key)
    })
  }

  return (
    <Layer>
      <Shape sceneFunc={draw} />
    </Layer>
  )
}

function paintPatch(map: GameMap, all: LocatedObject[], area: Rect, zoom: number, isCrowd: boolean): HTMLCanvasElement {
  const patch = new SceneCanvas({ width: PATCH_SIDE, height: PATCH_SIDE, pixelRatio: 1 })
  const [context, types] = [patch.getContext(), linkedTypes(map)]
  const near = inflated(area, OVERHANG / zoom)
  const objects = all.filter((each) => isSeenIn(map, each, near))
  const translate = ({ x, y }: Point): void => context.translate(x, y)
  context.scale(PATCH_SIDE / area.width, PATCH_SIDE / area.height)
  translate({ x: -area.x, y: -area.y })
  for (const [on, own] of groupBy(objects, (each) => each.on)) {
    const art = own.map(({ object }) => object).filter((object) => object.visible && isArt(object, types))
    context.save()
    translate(on.origin)
    context.globalAlpha = on.opacity
    for (const object of on.layer.drawOrder === 'topdown' ? art.sort(byDepth(map)) : art)
      drawArt(context, map, object, 0, on.tint)
    context.restore()
  }
  Pen.on(context, zoom, (pen) => outlineChosen(pen, map, objects, isCrowd))
  return patch._canvas
}
