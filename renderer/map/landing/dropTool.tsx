import { ArrowDownToLine } from 'lucide-react'
import { useEffect, useMemo, useState, type ComponentProps, type JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import type { Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { boxAt, filledBox, tileMapOf } from '#shared/playtest/collision'
import { roundedLanding, type Fall, type PathPoint } from '#shared/playtest/drop'
import { describePlace } from '#shared/playtest/landingTest'
import { ActionButton } from '../../actions/ActionButton'
import { dragDetector } from '../../canvas/drag'
import { FRAME_RATES } from '../../canvas/lag'
import { LagControls } from '../../canvas/LagControls'
import { Pen, PEN_COLORS } from '../../canvas/Pen'
import { showStatus } from '../../notices/notices'
import { NumberField } from '../../ui/NumberField'
import { useStartItems } from '../play/view'
import { usePlayable } from '../playable'
import type { SceneProps, Tool } from '../tool'
import { bodySettingsOf, pointerState, type MapProps } from '../view'
import css from './dropTool.module.css'
import { currentFall, dropView, frameAt, keepDrop, redrop, spikeDrop } from './view'

type FieldProps = Partial<ComponentProps<typeof NumberField>>

const SPEED = { min: -1e7, max: 1e7, step: 100 }
const FRAME_TIME = { min: 1, max: 10_000, suffix: 'ms' }

function DropOptions({ tab }: MapProps): JSX.Element {
  const view = useStore(dropView(tab))
  const field = (name: 'vx' | 'vy' | 'frameMs', label: string, props: FieldProps): JSX.Element => (
    <NumberField
      className={css.field}
      label={label}
      title={label}
      value={view[name]}
      onCommit={(value) => redrop(tab, { [name]: value })}
      {...props}
    />
  )
  return (
    <>
      {field('vx', t('playtest.vx'), { ...SPEED, prefix: '→' })}
      {field('vy', t('playtest.vy'), { ...SPEED, prefix: '↓' })}
      {field('frameMs', t('playtest.frameTime'), { ...FRAME_TIME, value: Number(view.frameMs.toFixed(1)) })}
      <LagControls
        frameRate={FRAME_RATES.find((rate) => 1000 / rate === view.frameMs)}
        onFrameRate={(rate) => redrop(tab, { frameMs: 1000 / rate })}
        onSpike={() => spikeDrop(tab)}
      />
      <ActionButton action={keepDrop} tab={tab} />
    </>
  )
}

/** A throw covers the dragged distance in this time. */
const THROW_SECONDS = 0.2
const THROW_SLACK_PIXELS = 6

/** A click drops a box at the typed speed. A drag throws it. */
export const dropTool: Tool = {
  id: 'drop',
  label: 'playtest.dropTool',
  icon: ArrowDownToLine,
  keys: ['D'],
  hidesTransforms: true,
  separated: true,
  cursor: () => 'crosshair',
  disabledReason: (tab) => (bodySettingsOf(tab).topDown ? t('playtest.topDownDrop') : undefined),
  Overlay: DropOverlay,
  Options: DropOptions,

  press(tab, pointer) {
    const { x, y, button } = pointer
    if (button !== 'left') return undefined
    const view = dropView(tab)
    const before = view.getState()
    const isThrowing = dragDetector(pointer, THROW_SLACK_PIXELS)
    redrop(tab, { start: { x: Math.round(x), y: Math.round(y) }, releasedAtMs: null })
    return {
      move(to) {
        if (isThrowing(to))
          view.setState({ vx: Math.round((to.x - x) / THROW_SECONDS), vy: Math.round((to.y - y) / THROW_SECONDS) })
      },
      end: () => redrop(tab),
      cancel: () => view.setState(before, true),
    }
  },
}

function DropOverlay(props: SceneProps): JSX.Element {
  const { tab, zoom } = props
  const view = useStore(dropView(tab))
  const [playable, items] = [usePlayable(tab), useStartItems()]
  // oxlint-disable-next-line react/exhaustive-deps -- `currentFall` reads these three through the tab
  const fall = useMemo(() => currentFall(tab), [tab, view, playable, items])
  const { pointer, isDragging } = useStore(pointerState(tab))
  function drawAim(pen: Pen): void {
    if (pointer && !isDragging) pen.box(boxAt(pointer, bodySettingsOf(tab)), PEN_COLORS.plain, { dashed: true })
  }

  return (
    <>
      {fall && <FallView {...props} key={view.releasedAtMs} fall={fall} />}
      <Shape sceneFunc={(context) => Pen.on(context, zoom, drawAim)} />
    </>
  )
}

function FallView({ fall, ...scene }: SceneProps & { fall: Fall }): JSX.Element {
  const releasedAtMs = useStore(dropView(scene.tab), (view) => view.releasedAtMs)
  const frame = useShownFrame(fall, releasedAtMs)
  const room = scene.tab.document.name
  const isOver = frame === fall.frameTimesMs.length - 1
  useEffect(() => {
    if (isOver) showStatus(describeFall(fall, room))
  }, [fall, isOver, room])

  function draw(pen: Pen): void {
    if (releasedAtMs === null) pen.curve(fall.path, PEN_COLORS.player, { dashed: true })
    drawGhost(pen, scene, fall, frame)
    drawFall(pen, scene, fall, frame)
  }

  return <Shape sceneFunc={(context) => Pen.on(context, scene.zoom, draw)} />
}

/** Shows each frame when a game that slow would have finished it. */
function useShownFrame(fall: Fall, releasedAtMs: number | null): number {
  const [frame, setFrame] = useState(0)
  useEffect(() => {
    if (releasedAtMs === null) return undefined
    let request = requestAnimationFrame(function advance() {
      const shown = frameAt(fall, performance.now() - releasedAtMs)
      setFrame(shown)
      if (shown < fall.frameTimesMs.length - 1) request = requestAnimationFrame(advance)
    })
    return () => cancelAnimationFrame(request)
  }, [fall, releasedAtMs])
  return Math.min(frame, fall.frameTimesMs.length - 1)
}

function describeFall({ landing, hitHazard, unswept, end }: Fall, ownRoom: string): string {
  if (hitHazard) return t('playtest.hitHazard')
  if (!landing) return t('playtest.noFloor')
  const place = describePlace(end, end.room === ownRoom ? undefined : { name: end.room })
  if (!landing.tile) return t('playtest.landedElsewhere', { place, ...roundedLanding(landing) })
  return `${t('playtest.landed', { ...landing.tile, ...roundedLanding(landing) })} ${t(unswept.verdict === 'caught' ? 'playtest.ghostCaught' : 'playtest.ghostPassed')}`
}

const MOST_FRAME_DOTS = 200
const CAPTION_GAP_PIXELS = 6
const FILLED = { fill: 0.47 }

/** The swept box as far as one of the fall's frames: its path, a dot for each frame, and the tile that it hit. */
function drawFall(pen: Pen, { tab, map }: SceneProps, fall: Fall, frame: number): void {
  const { size, landing, frameTimesMs } = fall
  const path = until(fall.path, frameTimesMs[frame])
  const feet = path.at(-1)
  if (!feet) return
  const drawnTimesMs = frameTimesMs.slice(0, Math.min(frame + 1, MOST_FRAME_DOTS))
  const dots = drawnTimesMs.flatMap((timeMs) => until(path, timeMs).slice(-1))
  pen.curve(path, PEN_COLORS.player)
  pen.dots(dots, PEN_COLORS.plain)
  pen.box(boxAt(feet, size), PEN_COLORS.player, FILLED)
  if (!landing || path.length < fall.path.length || fall.end.room !== tab.document.name) return
  if (landing.tile) pen.box(filledBox(tileMapOf(map), landing.tile), PEN_COLORS.good, FILLED)
  drawBeside(pen, boxAt(feet, size), t('playtest.landingLabel', roundedLanding(landing)), PEN_COLORS.good)
}

/** Where a game that looks for tiles only at the end of each frame has the box. */
function drawGhost(pen: Pen, { visible }: SceneProps, { size, unswept, frameTimesMs }: Fall, frame: number): void {
  const path = until(unswept.path, frameTimesMs[frame])
  const feet = path.at(-1)
  if (!feet) return
  const hasFailed = frame === frameTimesMs.length - 1 && unswept.verdict === 'passedThrough'
  const color = hasFailed ? PEN_COLORS.bad : PEN_COLORS.faint
  // Kept in view, even when it has fallen far below the map.
  const box = boxAt({ x: feet.x, y: Math.min(feet.y, visible.y + visible.height) }, size)
  pen.curve(path, color, { dashed: true })
  pen.box(box, color, { dashed: true })
  if (hasFailed) drawBeside(pen, box, t('playtest.ghostLabel'), color)
}

function drawBeside(pen: Pen, { x, y, width }: Rect, text: string, color: string): void {
  pen.caption(text, { x: x + width + CAPTION_GAP_PIXELS / pen.zoom, y }, color, 'left')
}

function until(path: PathPoint[], timeMs = 0): PathPoint[] {
  return path.filter((moment) => moment.timeMs <= timeMs + 1e-6)
}
