import type { Context } from 'konva/lib/Context'
import type { Layer as KonvaLayer } from 'konva/lib/Layer'
import { useLayoutEffect, useRef, useSyncExternalStore, type JSX } from 'react'
import { Layer, Shape } from 'react-konva'
import { inflated, intersection, plus, union, type Rect } from '#shared/base/geometry'
import { placedBoxes, SIDES, type ComboPlay, type Moment, type ComboSide, type Stance } from '#shared/combat/comboPlay'
import { t } from '#shared/messages/translate'
import type { Sprite } from '#shared/sprite/model'
import { Checkerboard } from '../../canvas/Checkerboard'
import type { Drag, WorldPointer } from '../../canvas/drag'
import { onImagesChanged } from '../../canvas/images'
import { fill, inScreenPixels, onScreen } from '../../canvas/screenDrawing'
import { Viewport } from '../../canvas/Viewport'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { drawBox, drawTag, ROLE_COLORS, TAG_HEIGHT } from '../../spriteDrawing/labels'
import { drawPlacedFrames } from '../../spriteDrawing/placedFrames'
import { compiledOf } from '../../spriteDrawing/playback'
import { editorArtOf, type EditorArt } from '../../spriteDrawing/RigScene'
import { useThemeColors } from '../../ui/theme'
import { artOf } from '../preview/framing'
import type { SpriteTab } from '../view'
import { clockOf, momentAt } from './clock'
import { ComboScene } from './ComboScene'
import { arenaCamera, combatView } from './view'

interface Props {
  tab: SpriteTab
  play: ComboPlay
  sprites: Record<ComboSide, Sprite>
}

const OVERLAP_COLOR = '#ffe14d'
/** A hit without hit-stop is over in an instant. */
const SHORTEST_FLASH_MS = 80

export function ArenaStage(props: Props): JSX.Element {
  const { tab, play } = props
  // As text, since the snapshot must be equal until a picture has loaded.
  const room = useSyncExternalStore(onImagesChanged, () => JSON.stringify(roomOf(props)))
  return (
    <Viewport
      label={t('combat.arena')}
      store={arenaCamera(tab)}
      content={JSON.parse(room) as Rect}
      cursor={Math.abs(play.toward.x) < Math.abs(play.toward.y) ? 'ns-resize' : 'ew-resize'}
      onPress={(pointer) => dragOpponent(tab, play, pointer)}
    >
      {({ camera, visible }) => <Scene {...props} zoom={camera.zoom} visible={visible} />}
    </Viewport>
  )
}

function dragOpponent(tab: SpriteTab, { toward }: ComboPlay, start: WorldPointer): Drag<WorldPointer> {
  const view = combatView(tab)
  const { distance = 0 } = view.getState()
  return {
    move: ({ x, y }) =>
      view.setState({ distance: Math.round(distance + (x - start.x) * toward.x + (y - start.y) * toward.y) }),
    cancel: () => view.setState({ distance }),
  }
}

function Scene({ tab, play, sprites, zoom, visible }: Props & { zoom: number; visible: Rect }): JSX.Element {
  const colors = useThemeColors()
  const layer = useRef<KonvaLayer>(null)
  const scene = useRef<ComboScene>(undefined)
  const revision = useSpritesRevision()
  const { attacker, opponent } = sprites
  useLayoutEffect(() => {
    const artOfSide = (sprite: Sprite): EditorArt => editorArtOf(compiledOf(sprite), null)
    const replay = (scene.current = new ComboScene(play, {
      attacker: artOfSide(attacker),
      opponent: artOfSide(opponent),
    }))
    const redraw = (): void => void layer.current?.batchDraw()
    function show(timeMs: number, isHeard: boolean): void {
      replay.goTo(timeMs, isHeard)
      redraw()
    }
    const clock = clockOf(tab)
    show(clock.getState().timeMs, false)
    const stops = [clock.subscribe(({ timeMs, isPaused }) => show(timeMs, !isPaused)), onImagesChanged(redraw)]
    return () => stops.forEach((stop) => stop())
  }, [tab, play, attacker, opponent, revision])

  function draw(context: Context): void {
    const moment = momentAt(play, clockOf(tab).getState().timeMs)
    if (!moment) return
    inScreenPixels(context, zoom, () => fill(context, [{ ...onScreen(visible, zoom), y: 0, height: 1 }], colors.grid))
    drawPlacedFrames(context, scene.current?.frames ?? [], colors)
    inScreenPixels(context, zoom, () => drawBoxes(context, play, moment, zoom))
  }

  return (
    <>
      <Layer imageSmoothingEnabled={false}>
        <Checkerboard area={visible} zoom={zoom} />
      </Layer>
      <Layer ref={layer}>
        <Shape sceneFunc={draw} />
      </Layer>
    </>
  )
}

function drawBoxes(context: Context, { hits }: ComboPlay, moment: Moment, zoom: number): void {
  const { timeMs, attacker, opponent } = moment
  const [hitBoxes, hurtBoxes] = [placedBoxes(attacker, 'hit'), placedBoxes(opponent, 'hurt')]
  for (const box of hurtBoxes) drawBox(context, onScreen(box, zoom), ROLE_COLORS.hurt, opponent.stunMs > 0)
  for (const box of hitBoxes) drawBox(context, onScreen(box, zoom), ROLE_COLORS.hit, true)

  const landing = hits.filter(
    (hit) => hit.timeMs <= timeMs && timeMs < hit.timeMs + Math.max(hit.hitStopMs, SHORTEST_FLASH_MS),
  )
  const pairs = [
    ...landing.map(({ boxes }) => boxes),
    ...hitBoxes.flatMap((a) => hurtBoxes.map((b) => [a, b] as const)),
  ]
  const overlaps = pairs.flatMap(([a, b]) => intersection(a, b) ?? []).map((overlap) => onScreen(overlap, zoom))
  context.globalAlpha = 0.4
  fill(context, overlaps, OVERLAP_COLOR)
  context.globalAlpha = 1

  const tags: Rect[] = []
  for (const { boxes, damage } of landing.filter((hit) => hit.damage !== 0)) {
    const { x, y, width } = onScreen(boxes[1], zoom)
    const corner = { x: x + Math.round(width / 2), y: y - TAG_HEIGHT - 2 }
    tags.push(drawTag(context, String(damage), corner, true, tags, { color: OVERLAP_COLOR }))
  }
}

function shownPose({ pose, flipX }: Stance): Stance['pose'] {
  return flipX ? { ...pose, flipX: !pose.flipX } : pose
}

/** All that either covers at any moment. Asking for the pictures also loads them ahead. */
function roomOf({ play, sprites }: Props): Rect {
  const rects = play.moments.flatMap((moment) =>
    SIDES.flatMap((side) => {
      const art = artOf(shownPose(moment[side]), compiledOf(sprites[side]).slices)
      return [...(art ? [art] : []), ...moment[side].boxes].map((rect) => ({ ...rect, ...plus(rect, moment[side]) }))
    }),
  )
  return inflated(rects.reduce(union, { x: 0, y: 0, width: 0, height: 0 }), 2)
}
