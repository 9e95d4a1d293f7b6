import { useEffect, useMemo, useState, type JSX } from 'react'
import { Shape } from 'react-konva'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { boxAt, roundedLanding, type Fall } from '#shared/playtest/drop'
import { useContent } from '../../documents/Tab'
import { showStatus } from '../../notices/notices'
import { workspaceSettings } from '../../workspace/settings'
import { drawDashed, drawOutline, drawPath, INKS, inScreenPixels, type Pen } from '../play/pen'
import type { SceneProps } from '../tools/tool'
import { mapHand } from '../view'
import { bodySettingsOf } from './bodySettings'
import { drawFall, drawGhost } from './drawFall'
import { currentFall, dropView, frameAt } from './dropView'

export function DropOverlay(props: SceneProps): JSX.Element {
  const { tab, zoom } = props
  const view = useStore(dropView(tab))
  const content = useContent(tab)
  const settings = useStore(workspaceSettings(tab))
  // oxlint-disable-next-line react/exhaustive-deps -- `currentFall` reads these three through the tab
  const fall = useMemo(() => currentFall(tab), [tab, view, content, settings])
  const { pointer, isDragging } = useStore(mapHand(tab))
  function drawAim(pen: Pen): void {
    if (pointer && !isDragging) drawDashed(pen, () => drawOutline(pen, boxAt(pointer, bodySettingsOf(tab)), INKS.plain))
  }

  return (
    <>
      {fall && <FallView {...props} key={view.releasedAtMs} fall={fall} releasedAtMs={view.releasedAtMs} />}
      <Shape sceneFunc={(context) => inScreenPixels({ context, zoom }, drawAim)} />
    </>
  )
}

interface FallProps extends SceneProps {
  fall: Fall
  releasedAtMs: number | null
}

function FallView({ fall, releasedAtMs, ...scene }: FallProps): JSX.Element {
  const frame = useShownFrame(fall, releasedAtMs)
  const isOver = frame === fall.frameTimesMs.length - 1
  useEffect(() => {
    if (isOver) showStatus(describeFall(fall))
  }, [fall, isOver])

  function draw(pen: Pen): void {
    if (releasedAtMs === null) drawDashed(pen, () => drawPath(pen, fall.path, INKS.player))
    drawGhost(pen, scene, fall, frame)
    drawFall(pen, scene, fall, frame)
  }

  return <Shape sceneFunc={(context) => inScreenPixels({ context, zoom: scene.zoom }, draw)} />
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
