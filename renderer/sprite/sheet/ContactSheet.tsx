import {
  memo,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type JSX,
  type PointerEvent as ReactPointerEvent,
} from 'react'
import { useStore } from 'zustand'
import type { Point, Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import { groupSlices, type PlacedSlice, type SliceGroup } from '#shared/sprite/arrangement'
import { sliceOf } from '#shared/sprite/lookup'
import type { Slice } from '#shared/sprite/model'
import { heldKeys, trackDrag, type WorldPointer } from '../../canvas/drag'
import { Thumbnail } from '../../canvas/Thumbnail'
import { useTabValue } from '../../documents/editor'
import { useContent } from '../../documents/Tab'
import { useElementSize } from '../../ui/useElementSize'
import { currentAnimation, type SpriteTab } from '../view'
import css from './ContactSheet.module.css'
import { clickSlice, pressToSelect, selectForMenu } from './tools'
import { sheetView, sliceHighlights } from './view'

/** The slices of linked or several sources, side by side. Only those in view exist. */
export function ContactSheet({ tab }: { tab: SpriteTab }): JSX.Element {
  const sprite = useContent(tab)
  const { marquee, anchor } = useStore(sheetView(tab))
  const animationId = useTabValue(tab, currentAnimation)?.id
  const scroller = useRef<HTMLDivElement>(null)
  const { width, height } = useElementSize(scroller) ?? { width: 0, height: 0 }
  const isLaidOut = width > 0
  const [scrollTop, setScrollTop] = useState(0)
  const { slices, sources } = sprite
  const layout = useMemo(() => layOutContacts(groupSlices({ slices, sources }), width), [slices, sources, width])
  const highlights = sliceHighlights(tab)
  const isNear = ({ y }: { y: number }): boolean => y > scrollTop - 2 * TILE_SIDE && y < scrollTop + height + TILE_SIDE
  const isInView = ({ y }: Point): boolean => y > scrollTop - TILE_SIDE && y < scrollTop + height - TILE_SIDE / 4

  const reveal = useEffectEvent((which: 'animated' | 'selected') => {
    const tiles = layout.tiles.filter(({ id }) => highlights[which].has(id))
    if (isLaidOut && tiles[0] && !tiles.some(isInView)) scroller.current?.scrollTo({ top: tiles[0].y - TITLE_HEIGHT })
  })
  useEffect(() => reveal('animated'), [animationId, isLaidOut])
  useEffect(() => reveal('selected'), [anchor])

  function press({ nativeEvent, currentTarget }: ReactPointerEvent): void {
    function pointerOf(event: PointerEvent): WorldPointer {
      const { left, top } = currentTarget.getBoundingClientRect()
      return { x: event.clientX - left, y: event.clientY - top, zoom: 1, button: 'left', ...heldKeys(event) }
    }
    if (nativeEvent.button !== 0) return selectForMenu(tab, layout.tiles, pointerOf(nativeEvent))
    const drag = pressToSelect(tab, layout.tiles, pointerOf(nativeEvent))
    trackDrag({
      move: (event) => drag.move(pointerOf(event)),
      end: (event) => drag.end?.(pointerOf(event)),
      cancel: () => drag.cancel?.(),
    })
  }

  return (
    <div ref={scroller} className={css.scroller} onScroll={(event) => setScrollTop(event.currentTarget.scrollTop)}>
      <fieldset
        aria-label={t('sprite.contactSheet')}
        className={css.page}
        style={{ height: layout.height }}
        onPointerDown={press}
      >
        {layout.titles.filter(isNear).map(({ text, y }) => (
          <span key={y} className={css.title} style={{ top: y, left: PADDING, height: TITLE_HEIGHT }}>
            {text}
          </span>
        ))}
        {layout.tiles.filter(isNear).map((tile) => (
          <Tile
            key={tile.id}
            tab={tab}
            slice={sliceOf(sprite, tile.id)}
            rect={tile}
            number={highlights.numbers.get(tile.id) ?? 0}
            turn={highlights.turns.get(tile.id)}
            isSelected={highlights.selected.has(tile.id)}
            isAnimated={highlights.animated.has(tile.id)}
          />
        ))}
        {marquee && <span className={css.marquee} style={placed(marquee)} />}
      </fieldset>
    </div>
  )
}

interface TileProps {
  tab: SpriteTab
  slice: Slice
  rect: Rect
  number: number
  turn: string | undefined
  isSelected: boolean
  isAnimated: boolean
}

/** The page handles the pointer; a tile's own click is for the keyboard. */
const Tile = memo(function Tile({ tab, slice, rect, number, turn, isSelected, isAnimated }: TileProps): JSX.Element {
  return (
    <button
      className={css.tile}
      style={placed(rect)}
      title={slice.name}
      aria-label={t('sprite.sliceNumbered', { number })}
      aria-pressed={isSelected}
      data-animated={isAnimated}
      // Focus left on a tile would take Enter and Space away from playback.
      onMouseDown={(event) => event.preventDefault()}
      onClick={({ detail: clicks, shiftKey }) =>
        clicks === 0 && clickSlice(tab, slice.id, { shift: shiftKey, mod: true })
      }
    >
      <Thumbnail picture={slice.picture} size={TILE_SIDE - 8} />
      <span className={css.number}>{number}</span>
      {turn !== undefined && <span className={css.turn}>{turn}</span>}
    </button>
  )
})

function placed({ x, y, width, height }: Rect): Record<string, number> {
  return { left: x, top: y, width, height }
}

// All in screen pixels.
const TILE_SIDE = 56
const TITLE_HEIGHT = 24
const PADDING = 12
const GAP = 4
const PITCH = TILE_SIDE + GAP

interface ContactLayout {
  tiles: PlacedSlice[]
  titles: { text: string; y: number }[]
  height: number
}

/** Each group under its title, in as many columns as fit. */
function layOutContacts(groups: SliceGroup[], width: number): ContactLayout {
  const room = Math.max(PITCH, width - 2 * PADDING + GAP)
  const columns = Math.floor(room / PITCH)
  const columnWidth = Math.floor(room / columns)
  const layout: ContactLayout = { tiles: [], titles: [], height: 0 }
  for (const { title, slices } of groups) {
    layout.titles.push({ text: title, y: layout.height })
    const top = layout.height + TITLE_HEIGHT
    slices.forEach(({ id }, index) => {
      const [x, y] = [PADDING + (index % columns) * columnWidth, top + Math.floor(index / columns) * PITCH]
      layout.tiles.push({ id, x, y, width: columnWidth - GAP, height: TILE_SIDE })
    })
    layout.height = top + Math.ceil(slices.length / columns) * PITCH
  }
  return { ...layout, height: layout.height + PADDING }
}
