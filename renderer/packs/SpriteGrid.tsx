import { chunk, xor } from 'es-toolkit'
import { TriangleAlert } from 'lucide-react'
import { useRef, type JSX, type MouseEvent } from 'react'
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

  function select({ shiftKey, ctrlKey, metaKey }: MouseEvent, id: string): void {
    const ids = idsOf(shown)
    const [from, to] = [ids.indexOf(selected[0] ?? id), ids.indexOf(id)]
    if (shiftKey && from >= 0)
      selectDrafts(review, from <= to ? ids.slice(from, to + 1) : ids.slice(to, from + 1).reverse())
    else selectDrafts(review, ctrlKey || metaKey || selected.join() === id ? xor(selected, [id]) : [id])
  }

  return (
    <div ref={box} className={css.grid}>
      <VirtualRows
        label={t('packs.sprites')}
        rows={rows}
        rowHeight={CARD.height}
        keyOf={(row) => String(rows.indexOf(row))}
        revealed={selected.length === 1 ? rows.findIndex((row) => row.some(({ id }) => id === selected[0])) : -1}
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
                  onClick={(event) => select(event, id)}
                >
                  <Playing sprite={content} animation={typicalOf(content)} size={CARD.picture} />
                  <strong>{name}</strong>
                  <small>{summaryOf(content)}</small>
                </button>
                {canTick && (
                  <input
                    type="checkbox"
                    aria-label={t('packs.saveNamed', { name })}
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
