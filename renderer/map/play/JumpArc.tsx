import type { Context } from 'konva/lib/Context'
import { useMemo, type JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import type { Point } from '#shared/geometry'
import { t } from '#shared/messages/translate'
import { boxAt } from '#shared/playtest/drop'
import { jumpArc } from '#shared/playtest/play/jumpArc'
import { standingRoomNear } from '#shared/playtest/play/standingRoom'
import { tileMapOf } from '#shared/playtest/tileMapOf'
import type { BodySettings, TileMap } from '#shared/runtime/index'
import { onScreen, outline } from '../../canvas/screenDrawing'
import { useContent } from '../../documents/Tab'
import { useThemeColors } from '../../ui/theme'
import { workspaceSettings } from '../../workspace/settings'
import { bodySettingsOf } from '../playtest/bodySettings'
import { mapHand, type MapTab } from '../view'
import { drawCaption, drawPath, inScreenPixels } from './pen'

interface Props {
  tab: MapTab
  zoom: number
  /** Where it is drawn while the cursor is off the canvas, at the settings. */
  home: Point | undefined
}

/** A running jump both ways from the cursor. */
export function JumpArc({ tab, zoom, home }: Props): JSX.Element | null {
  const map = useContent(tab)
  const tiles = useMemo(() => tileMapOf(map), [map])
  const colors = useThemeColors()
  const { pointer, isDragging } = useStore(mapHand(tab))
  useStore(workspaceSettings(tab))
  const settings = bodySettingsOf(tab)
  const pointed = pointer ?? home
  if (!pointed || isDragging || settings.topDown) return null

  const from = takeOffNear(tiles, settings, pointed)
  const arcs = ([-1, 1] as const).map((move) => jumpArc(tiles, settings, from, move))
  const pen = (context: Context): Parameters<typeof drawPath>[0] => ({ context, zoom, colors })
  const colorOf = { landed: colors.success, hazard: colors.danger, falling: colors.muted }

  function draw(context: Context): void {
    outline(context, [onScreen(boxAt(from, settings), zoom)], colors.text)
    for (const { end, outcome } of arcs) outline(context, [onScreen(boxAt(end, settings), zoom)], colorOf[outcome])
    context.setLineDash([5, 3])
    for (const { path } of arcs) drawPath(pen(context), path, colors.text, 1.5)
    const height = Math.round(Math.max(...arcs.map(({ peak }) => from.y - peak.y)))
    const distance = Math.round(Math.max(...arcs.map(({ end }) => Math.abs(end.x - from.x))))
    const above = { x: from.x, y: from.y - Math.max(height, settings.height) - 18 / zoom }
    drawCaption(pen(context), t('play.arc', { height, distance }), above, colors.text)
  }
  return <Shape sceneFunc={(context) => inScreenPixels(pen(context), () => draw(context))} />
}

/** A floor within the body's height below the cursor draws the jump to itself. */
function takeOffNear(tiles: TileMap, settings: BodySettings, pointed: Point): Point {
  const feet = standingRoomNear(tiles, settings, pointed)
  const floor = tiles.sweep(boxAt(feet, settings), 0, settings.height)
  return floor.landed ? { x: feet.x, y: floor.y + settings.height } : feet
}
