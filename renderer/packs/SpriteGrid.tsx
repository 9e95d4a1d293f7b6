import { chunk, clamp, xor } from 'es-toolkit'
import { TriangleAlert } from 'lucide-react'
import { useRef, type JSX, type KeyboardEvent, type MouseEvent } from 'react'
import { useStore } from 'zustand'
import { idsOf } from '#shared/base/collections'
import { t } from '#shared/messages/translate'
import type { Animation, Sprite } from '#shared/sprite/model'
import { defaultModeOf } from '#shared/sprite/stateNames'
import { useElementSize } from '../ui/useElementSize'
import { VirtualRows } from '../ui/VirtualRows'
import type { SpriteDraft } from './drafts'
import css from './packs.module.css'
import { Playing } from './Playing'
import { changeDraft, selectDrafts, type ReviewStore } from './review'

const CARD = { width: 132, height: 144, picture: 88 }
const SCROLLBAR = 16

interface Props {
  review: ReviewStore
  shown: SpriteDraft[]
  canTick: boolean
  /** The ids of the sprites about which something was guessed. */
  guessed: Set<string>
}

export function SpriteGrid({ review, shown, canTick, guessed }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null)
  const columns = Math.max(1, Math.floor(((useElementSize(box)?.width ?? 0) - SCROLLBAR) / CARD.width))
  const selected = useStore(review, (state) => state.selected)
  const rows = chunk(shown, columns)

  const ids = idsOf(shown)
  // The grid is one stop for Tab, and the arrows move within it.
  const cursor = useStore(review, (state) => state.cursor)
  const awaitsFocus = useRef<string>(undefined)
  const current = cursor !== undefined && ids.includes(cursor) ? cursor : ids[0]

  function move(event: KeyboardEvent, from: string): void {
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -Infinity,
      End: Infinity,
    }
    const step = steps[event.key]
    if (step === undefined) return
    event.preventDefault()
    const to = ids[clamp(ids.indexOf(from) + step, 0, ids.length - 1)]
    if (to === undefined || to === from) return
    awaitsFocus.current = to
    review.setState({ cursor: to })
  }

  /** A card that an arrow leads to may not exist until it has been scrolled to. */
  function takeFocus(card: HTMLElement | null, id: string): void {
    if (!card || awaitsFocus.current !== id) return
    awaitsFocus.current = undefined
    card.focus()
  }

  function select({ shiftKey, ctrlKey, metaKey }: MouseEvent, id: string): void {
    const [from, to] = [ids.indexOf(selected[0] ?? id), ids.indexOf(id)]
    if (shiftKey && from >= 0)
      selectDrafts(review, from <= to ? ids.slice(from, to + 1) : ids.slice(to, from + 1).reverse())
    else selectDrafts(review, ctrlKey || metaKey || selected.join() === id ? xor(selected, [id]) : [id])
    review.setState({ cursor: id })
  }

  return (
    <div ref={box} className={css.grid}>
      <VirtualRows
        label={t('packs.sprites')}
        rows={rows}
        rowHeight={CARD.height}
        keyOf={(row) => String(rows.indexOf(row))}
        revealed={rows.findIndex((row) => row.some(({ id }) => id === cursor))}
      >
        {(row) => (
          <div className={css.cards}>
            {row.map(({ id, name, content, isTicked }) => (
              <div
                key={id}
                className={css.card}
                data-ticked={isTicked}
                style={{ width: CARD.width, height: CARD.height }}
              >
                <button
                  type="button"
                  aria-label={name}
                  title={name}
                  aria-pressed={selected.includes(id)}
                  ref={(card) => takeFocus(card, id)}
                  tabIndex={id === current ? 0 : -1}
                  onClick={(event) => select(event, id)}
                  onKeyDown={(event) => move(event, id)}
                >
                  <Playing sprite={content} animation={typicalOf(content)} size={CARD.picture} />
                  <strong>{name}</strong>
                  <small>{summaryOf(content)}</small>
                </button>
                {canTick && (
                  <input
                    type="checkbox"
                    aria-label={t('packs.saveNamed', { name })}
                    tabIndex={id === current ? 0 : -1}
                    onKeyDown={(event) => move(event, id)}
                    checked={isTicked}
                    onChange={() => changeDraft(review, id, { isTicked: !isTicked })}
                  />
                )}
                {guessed.has(id) && <TriangleAlert aria-label={t('packs.hasGuess')} />}
              </div>
            ))}
          </div>
        )}
      </VirtualRows>
    </div>
  )
}

/** The one that a character is known by. */
function typicalOf({ animations }: Sprite): Animation | undefined {
  const moving = animations.filter(({ frames }) => frames.length > 1)
  return moving.find(({ name }) => defaultModeOf(name) === 'loop') ?? moving[0] ?? animations[0]
}

function summaryOf({ animations }: Sprite): string {
  const [only, ...others] = animations
  return only && others.length === 0
    ? t('packs.frames', { count: only.frames.length })
    : t('packs.animations', { count: animations.length })
}
