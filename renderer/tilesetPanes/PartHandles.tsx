import { clamp } from 'es-toolkit'
import { useLayoutEffect, useRef, type JSX, type KeyboardEvent } from 'react'
import { centerOf, boundsOfPoints, type Point } from '#shared/base/geometry'
import { outlineOfMark } from '#shared/map/compile/collisionOutlines'
import { colorOfKind } from '#shared/map/drawing/collisionPattern'
import { isSlopeRole, lengthAlong, sideOf, sidesOf, type Marked, type CellSide } from '#shared/map/edits/cellParts'
import type { PartRole } from '#shared/map/model'
import type { TileSource } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import type { Edit, Gesture } from '#shared/project/openDocument'
import { asGesture, startsDrag, type Drag } from '../canvas/drag'
import { usePicture } from '../canvas/images'
import { arrowDirectionOf } from '../ui/keys'
import css from './PartHandles.module.css'

interface Props<Of> extends Marked {
  shapedAs: PartRole
  picture?: TileSource
  tab: { edit(edit: Edit<Of>): void; begin(): Gesture<Of> }
  moving: (side: CellSide, pixels: number) => Edit<Of>
}

const LONGER_SIDE_PX = 128

export const labelOfSide = (role: PartRole, side: CellSide): string =>
  t(isSlopeRole(role) ? `shapes.height_${side === 'left' ? side : 'right'}` : `shapes.side_${side}`)

/** A tile, enlarged, with a handle on each side of its collision. Handles move by whole pixels. */
export function PartHandles<Of>({ kind, size, shapedAs: role, picture, tab, moving }: Props<Of>): JSX.Element {
  const fit = LONGER_SIDE_PX / Math.max(size.width, size.height)
  const zoom = fit >= 1 ? Math.floor(fit) : fit
  const points = kind === 'empty' ? [] : outlineOfMark(kind, size).points
  const middle = centerOf(boundsOfPoints(points))

  function handle(side: CellSide): JSX.Element {
    const [value, most] = [sideOf(kind, role, side, size), lengthAlong(role, side, size)]
    const isAcross = !isSlopeRole(role) && (side === 'left' || side === 'right')
    const at = isSlopeRole(role)
      ? { x: side === 'left' ? 0 : size.width, y: size.height - value }
      : { ...middle, [isAcross ? 'x' : 'y']: value }
    const moveTo = ({ x, y }: Point): Edit<Of> =>
      moving(side, clamp(Math.round(isAcross ? x : isSlopeRole(role) ? size.height - y : y), 0, most))

    function drag(press: PointerEvent): Drag {
      const gesture = tab.begin()
      return asGesture(gesture, {
        move({ clientX, clientY }) {
          gesture.preview(
            moveTo({ x: at.x + (clientX - press.clientX) / zoom, y: at.y + (clientY - press.clientY) / zoom }),
          )
        },
      })
    }

    function nudge(event: KeyboardEvent): void {
      const step = arrowDirectionOf(event)
      if (!step) return
      event.preventDefault()
      event.stopPropagation()
      tab.edit(moveTo({ x: at.x + step.x, y: at.y + step.y }))
    }

    return (
      <div
        key={side}
        role="slider"
        tabIndex={0}
        aria-label={labelOfSide(role, side)}
        aria-orientation={isAcross ? 'horizontal' : 'vertical'}
        aria-valuemin={0}
        aria-valuemax={most}
        aria-valuenow={value}
        className={css.handle}
        style={{ left: at.x * zoom, top: at.y * zoom }}
        onPointerDown={startsDrag(drag)}
        onKeyDown={nudge}
      />
    )
  }

  return (
    <div className={css.stage}>
      <div className={css.frame} style={{ width: size.width * zoom, height: size.height * zoom }}>
        {picture && <TilePicture {...picture} />}
        <svg aria-hidden viewBox={`0 0 ${size.width} ${size.height}`} style={{ color: colorOfKind(kind) }}>
          <polygon points={points.map(({ x, y }) => `${x},${y}`).join(' ')} />
        </svg>
        {sidesOf(role).map(handle)}
      </div>
    </div>
  )
}

/** The whole tile, where a thumbnail would show only what is drawn on it. */
function TilePicture({ image: { file, colorKey }, rect }: TileSource): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null)
  const loaded = usePicture({ file, colorKey, rect })
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d')
    context?.clearRect(0, 0, rect.width, rect.height)
    if (loaded) context?.drawImage(loaded.bitmap, 0, 0)
  }, [loaded, rect.width, rect.height])
  return <canvas ref={canvas} width={rect.width} height={rect.height} />
}
