import { Konva } from 'konva/lib/Global'
import { useEffect, useLayoutEffect, useRef, useState, type JSX, type ReactNode, type WheelEvent } from 'react'
import { Stage } from 'react-konva'
import { useStore, type StoreApi } from 'zustand'
import type { Point, Rect } from '#shared/base/geometry'
import { isSpaceHeld } from '../actions/shortcuts'
import { commitTyping } from '../ui/fields'
import { useElementSize } from '../ui/useElementSize'
import {
  fitCamera,
  holdCamera,
  refitIfResized,
  toWorld,
  useReadout,
  visibleRect,
  zoomAt,
  type Camera,
  type CameraState,
} from './camera'
import { chained, heldKeys, MIDDLE_BUTTON, trackDrag, type Drag, type WorldPointer } from './drag'
import css from './Viewport.module.css'

interface Props {
  label: string
  store: StoreApi<CameraState>
  /** What to fit until the user pans or zooms. */
  content: Rect
  fit?: typeof fitCamera
  cursor?: string
  /** Neither pans nor zooms. */
  isFixed?: boolean
  /** Returns the drag that this press starts, if any. */
  onPress?: (pointer: WorldPointer) => Drag<WorldPointer> | undefined
  /** Null when the pointer leaves. */
  onHover?: (pointer: WorldPointer | null) => void
  describe?: (point: Point) => string
  /** Konva layers, in world pixels. */
  children: (view: { camera: Camera; visible: Rect }) => ReactNode
}

const ZOOM_PER_WHEEL_PIXEL = 2 ** (1 / 400)
const RIGHT_BUTTON = 2

/** A canvas that pans with Space or the middle button, zooms at the cursor, and hands presses to a tool. */
export function Viewport(props: Props): JSX.Element {
  const { label, store, content, fit = fitCamera, cursor, onPress, onHover, describe = describePixel, children } = props
  const { isFixed = false } = props
  const element = useRef<HTMLDivElement>(null)
  const size = useElementSize(element)
  const pixelRatio = usePixelRatio()
  const chosen = useStore(store, (state) => state.camera)
  const camera = size && onDevicePixels(chosen ?? fit(content, size))
  const isDragging = useRef(false)
  // Before it is painted, or a held view would show for one frame at the new size.
  useLayoutEffect(() => {
    store.setState({ size: size ?? undefined })
    if (!isDragging.current) refitIfResized(store)
  }, [store, size])
  useEffect(() => clearReadout, [])

  const current = (fallback: Camera): Camera => onDevicePixels(store.getState().camera ?? fallback)

  // A press may bring another tab to the front, and its drag goes on where this element was.
  const lastBox = useRef<DOMRect>(undefined)

  function localPoint({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Point {
    const box = (lastBox.current = element.current?.getBoundingClientRect() ?? lastBox.current)
    return { x: clientX - (box?.left ?? 0), y: clientY - (box?.top ?? 0) }
  }

  function pointerOf(event: PointerEvent, from: Camera, button = event.button): WorldPointer {
    return {
      ...toWorld(from, localPoint(event)),
      zoom: from.zoom,
      button: button === RIGHT_BUTTON ? 'right' : 'left',
      ...heldKeys(event),
    }
  }

  function press(start: PointerEvent): void {
    if (!camera) return
    commitTyping()
    if (start.button === MIDDLE_BUTTON || isSpaceHeld())
      return isFixed ? undefined : trackDrag(pan(store, camera, start))
    const drag = onPress?.(pointerOf(start, camera))
    if (!drag) return
    const follow = (event: PointerEvent): WorldPointer =>
      pointerOf(event, isFixed ? camera : current(camera), start.button)
    // While the content is dragged it may change size, and the view must not refit under the pointer.
    if (!isFixed) holdCamera(store, camera)
    isDragging.current = true
    function release(): void {
      isDragging.current = false
      refitIfResized(store)
    }
    const tracked: Drag = {
      move(event) {
        const passed = drag.followsEveryMove ? event.getCoalescedEvents().slice(0, -1) : []
        for (const each of [...passed, event]) drag.move(follow(each))
      },
      end: (event) => drag.end?.(follow(event)),
      cancel: () => drag.cancel?.(),
    }
    trackDrag(chained(tracked, { end: release, cancel: release }))
  }

  function hover(event: PointerEvent): void {
    if (!camera) return
    const pointer = pointerOf(event, camera)
    useReadout.setState({ position: describe(pointer), zoom: camera.zoom })
    onHover?.(pointer)
  }

  function leave(): void {
    clearReadout()
    onHover?.(null)
  }

  function zoom(event: WheelEvent): void {
    if (!camera || isFixed) return
    const from = store.getState().camera ?? camera
    const zoomed = zoomAt(from, localPoint(event), from.zoom * ZOOM_PER_WHEEL_PIXEL ** -event.deltaY)
    store.setState({ camera: zoomed })
    useReadout.setState({ zoom: zoomed.zoom })
  }

  return (
    <div
      ref={element}
      role="application"
      aria-label={label}
      className={css.viewport}
      style={{ cursor }}
      data-camera={camera && JSON.stringify(camera)}
      onPointerDown={({ nativeEvent }) => press(nativeEvent)}
      onPointerMove={({ nativeEvent }) => hover(nativeEvent)}
      onPointerLeave={leave}
      onWheel={zoom}
    >
      {size && camera && (
        <Stage
          key={pixelRatio}
          {...size}
          x={camera.x}
          y={camera.y}
          scaleX={camera.zoom}
          scaleY={camera.zoom}
          listening={false}
        >
          {children({ camera, visible: visibleRect(camera, size) })}
        </Stage>
      )}
    </div>
  )
}

/** It changes when the window moves to another display, but Konva reads it once, and a canvas keeps the one it began with. */
function usePixelRatio(): number {
  const [ratio, setRatio] = useState(adoptPixelRatio)
  useEffect(() => {
    const listening = new AbortController()
    const adopt = (): void => setRatio(adoptPixelRatio())
    matchMedia(`(resolution: ${ratio}dppx)`).addEventListener('change', adopt, { signal: listening.signal })
    return () => listening.abort()
  }, [ratio])
  return ratio
}

function adoptPixelRatio(): number {
  Konva.pixelRatio = devicePixelRatio
  return devicePixelRatio
}

function clearReadout(): void {
  useReadout.setState({ position: '', zoom: null })
}

function pan(store: StoreApi<CameraState>, from: Camera, start: PointerEvent): Drag {
  return {
    move: ({ clientX, clientY }) =>
      store.setState({ camera: { ...from, x: from.x + clientX - start.clientX, y: from.y + clientY - start.clientY } }),
    cancel: () => store.setState({ camera: from }),
  }
}

function onDevicePixels({ x, y, zoom }: Camera): Camera {
  const snap = (value: number): number => Math.round(value * devicePixelRatio) / devicePixelRatio
  return { x: snap(x), y: snap(y), zoom }
}

function describePixel({ x, y }: Point): string {
  return `${Math.floor(x)}, ${Math.floor(y)}`
}
