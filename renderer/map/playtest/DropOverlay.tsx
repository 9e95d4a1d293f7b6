import { useEffect, useMemo, useState, type JSX } from 'react'
import { Circle, Label, Line, Rect as KonvaRect, Tag, Text } from 'react-konva'
import { useStore } from 'zustand'
import { clamp, type Point, type Rect } from '#shared/geometry'
import { t } from '#shared/messages/translate'
import { boxAt, roundedLanding, type Fall, type Moment } from '#shared/playtest/drop'
import { useContent } from '../../documents/Tab'
import { showStatus } from '../../notices/notices'
import { useThemeColors } from '../../ui/theme'
import { workspaceSettings } from '../../workspace/settings'
import type { SceneProps } from '../tools/tool'
import { mapHand, inPixels } from '../view'
import { bodySettingsOf } from './bodySettings'
import { currentFall, dropView, frameAt } from './dropView'

const THIN = { strokeWidth: 1.5, strokeScaleEnabled: false }
const DASHED = { ...THIN, dash: [4, 3] }
const MOST_FRAME_DOTS = 200

export function DropOverlay(props: SceneProps): JSX.Element {
  const { tab } = props
  const view = useStore(dropView(tab))
  const content = useContent(tab)
  const settings = useStore(workspaceSettings(tab))
  // oxlint-disable-next-line react/exhaustive-deps -- `currentFall` reads these three through the tab
  const fall = useMemo(() => currentFall(tab), [tab, view, content, settings])
  const { pointer, isDragging } = useStore(mapHand(tab))
  const { text } = useThemeColors()
  return (
    <>
      {fall && <FallView {...props} key={view.releasedAtMs} fall={fall} releasedAtMs={view.releasedAtMs} />}
      {pointer && !isDragging && (
        <KonvaRect {...boxAt(pointer, bodySettingsOf(tab))} stroke={text} opacity={0.7} {...DASHED} />
      )}
    </>
  )
}

interface FallProps extends SceneProps {
  fall: Fall
  releasedAtMs: number | null
}

function FallView({ map, zoom, visible, fall, releasedAtMs }: FallProps): JSX.Element {
  const { accent, accentSoft, success, danger, muted } = useThemeColors()
  const { size, landing, unswept, frameTimesMs } = fall
  const frame = useShownFrame(fall, releasedAtMs)
  const isOver = frame === frameTimesMs.length - 1
  useEffect(() => {
    if (isOver) showStatus(describeFall(fall))
  }, [fall, isOver])

  const until = (path: Moment[], timeMs = 0): Moment[] => path.filter((moment) => moment.timeMs <= timeMs + 1e-6)
  const [path, ghostPath] = [until(fall.path, frameTimesMs[frame]), until(unswept.path, frameTimesMs[frame])]
  const [feet, ghost] = [path.at(-1), ghostPath.at(-1)]
  const hasLanded = landing && path.length === fall.path.length
  const hasGhostFailed = isOver && unswept.verdict === 'passedThrough'
  const ghostBox = ghost && keptInView(boxAt(ghost, size), visible)
  const drawnFrames = frameTimesMs
    .slice(0, Math.min(frame + 1, MOST_FRAME_DOTS))
    .flatMap((timeMs) => until(path, timeMs).slice(-1))

  return (
    <>
      {releasedAtMs === null && <Line points={pointsOf(fall.path)} stroke={accent} {...DASHED} />}
      <Line points={pointsOf(ghostPath)} stroke={hasGhostFailed ? danger : muted} {...DASHED} />
      {ghostBox && <KonvaRect {...ghostBox} stroke={hasGhostFailed ? danger : muted} {...DASHED} />}
      {hasLanded && (
        <KonvaRect
          {...inPixels(map, { x: landing.tile.column, y: landing.tile.row, width: 1, height: 1 })}
          stroke={success}
          fill={`${success}55`}
          {...THIN}
        />
      )}
      <Line points={pointsOf(path)} stroke={accentSoft} strokeWidth={size.width} />
      <Line points={pointsOf(path)} stroke={accent} {...THIN} />
      {drawnFrames.map(({ x, y }, index) => (
        <Circle key={index} x={x} y={y} radius={2.5 / zoom} fill={accent} />
      ))}
      {feet && <KonvaRect {...boxAt(feet, size)} fill={`${accent}99`} stroke={accent} {...THIN} />}
      {hasLanded && feet && (
        <Caption
          beside={boxAt(feet, size)}
          zoom={zoom}
          color={success}
          text={t('playtest.landingLabel', roundedLanding(landing))}
        />
      )}
      {hasGhostFailed && ghostBox && (
        <Caption beside={ghostBox} zoom={zoom} color={danger} text={t('playtest.ghostLabel')} />
      )}
    </>
  )
}

function Caption({
  beside,
  zoom,
  color,
  text,
}: {
  beside: Rect
  zoom: number
  color: string
  text: string
}): JSX.Element {
  const { panel } = useThemeColors()
  return (
    <Label x={beside.x + beside.width + 6 / zoom} y={beside.y} scaleX={1 / zoom} scaleY={1 / zoom}>
      <Tag fill={panel} cornerRadius={4} opacity={0.9} />
      <Text
        text={text}
        fill={color}
        fontSize={11}
        fontFamily={getComputedStyle(document.body).fontFamily}
        padding={5}
      />
    </Label>
  )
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

function describeFall({ landing, hitHazard, unswept }: Fall): string {
  if (hitHazard) return t('playtest.hitHazard')
  if (!landing) return t('playtest.noFloor')
  return `${t('playtest.landed', { ...landing.tile, ...roundedLanding(landing) })} ${t(unswept.verdict === 'caught' ? 'playtest.ghostCaught' : 'playtest.ghostPassed')}`
}

// A ghost that has fallen far below the map would otherwise never be seen.
function keptInView(box: Rect, visible: Rect): Rect {
  return { ...box, y: clamp(box.y, -Infinity, visible.y + visible.height - box.height) }
}

function pointsOf(path: Point[]): number[] {
  return path.flatMap(({ x, y }) => [x, y])
}
