import { xor } from 'es-toolkit'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { isNameFree, renameAnimation } from '#shared/sprite/edits/animations'
import { posesIn, sliceOf } from '#shared/sprite/lookup'
import type { Animation, Sprite } from '#shared/sprite/model'
import { TextField } from '../ui/TextField'
import { VirtualRows } from '../ui/VirtualRows'
import { allAnimationsOf, chosenAnimations, type SpriteDraft } from './drafts'
import css from './packs.module.css'
import { Playing } from './Playing'
import { changeDraft, type ReviewStore } from './review'

const ROW = { height: 60, picture: 52 }

/** The selected sprites' animations, to name and to choose among. */
export function AnimationRows({ review, selected }: { review: ReviewStore; selected: SpriteDraft[] }): JSX.Element {
  const chosen = useStore(review, (state) => state.chosen)

  function toggle({ id }: SpriteDraft, animation: Animation): void {
    const next = new Map(chosen).set(id, xor(chosen.get(id) ?? [], [animation.id]))
    review.setState({ chosen: new Map([...next].filter(([, ids]) => ids.length > 0)) })
  }

  function faultIn(name: string, { content }: SpriteDraft, { id }: Animation): string | undefined {
    if (name === '') return t('app.needsName')
    return isNameFree(content, id, name) ? undefined : t('packs.nameTaken')
  }

  const rows = chosenAnimations(selected, allAnimationsOf(selected))
  const [only, ...others] = rows.filter(({ draft, animation }) => chosen.get(draft.id)?.includes(animation.id))

  return (
    <VirtualRows
      label={t('packs.animationList')}
      rows={rows}
      revealed={only && others.length === 0 ? rows.indexOf(only) : -1}
      rowHeight={ROW.height}
      keyOf={({ draft, animation }) => draft.id + animation.id}
    >
      {({ draft, animation }) => (
        <div className={css.animation} style={{ height: ROW.height }}>
          <label>
            <input
              type="checkbox"
              aria-label={t('packs.chooseNamed', { name: animation.name })}
              checked={chosen.get(draft.id)?.includes(animation.id) ?? false}
              onChange={() => toggle(draft, animation)}
            />
            <Playing sprite={draft.content} animation={animation} size={ROW.picture} />
          </label>
          <div>
            <TextField
              label={t('packs.nameOf', { name: animation.name })}
              value={animation.name}
              validate={(text) => faultIn(text.trim(), draft, animation)}
              onCommit={(text) =>
                changeDraft(review, draft.id, { content: renameAnimation(draft.content, animation.id, text.trim()) })
              }
            />
            <small>
              {[...(selected.length > 1 ? [draft.name] : []), ...factsOf(draft.content, animation)].join(' · ')}
            </small>
          </div>
        </div>
      )}
    </VirtualRows>
  )
}

function factsOf(sprite: Sprite, animation: Animation): string[] {
  const poses = posesIn(animation)
  const slice = poses[0] && sliceOf(sprite, poses[0].slice)
  const faced = sprite.directions.filter(({ id }) => poses.some(({ direction }) => direction === id))
  return [
    t('packs.frames', { count: animation.frames.length }),
    ...(slice ? [`${slice.width}×${slice.height}`] : []),
    t(`timeline.mode_${animation.mode}`),
    ...(sprite.directions.length > 1 ? [faced.map(({ name }) => name).join(', ')] : []),
  ]
}
