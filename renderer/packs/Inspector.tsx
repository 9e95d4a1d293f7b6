import { Grid2x2, Image, Merge } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { idsOf } from '#shared/base/collections'
import { foldName } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { setPlayback } from '#shared/sprite/edits/animations'
import { setFrameRate, slicesOfAnimations } from '#shared/sprite/edits/regroup'
import { gridBehind, type GridChange } from '#shared/sprite/edits/stripGrids'
import { durationOf, posesIn } from '#shared/sprite/lookup'
import { MIN_DURATION_MS } from '#shared/sprite/model'
import { Button } from '../ui/Button'
import { NumberField, PointField, SizeField } from '../ui/NumberField'
import { Field, Hint } from '../ui/Section'
import { Segmented } from '../ui/Segmented'
import { TextField } from '../ui/TextField'
import { AnimationRows } from './AnimationRows'
import { allAnimationsOf, chosenAnimations, moveAnimations, type Choice, type SpriteDraft } from './drafts'
import { asSheets, recuttableSources, withGridChanged } from './recut'
import { OtherCuts } from './OtherCuts'
import css from './packs.module.css'
import { Regrouping } from './Regrouping'
import {
  applySetting,
  changeDraft,
  editDrafts,
  scopeOf,
  selectDrafts,
  whileBusy,
  withSettingsForAll,
  type ReviewStore,
} from './review'

const MODES = ['once', 'loop', 'pingpong'] as const

interface Props {
  review: ReviewStore
  /** An open sprite is renamed by renaming its file. */
  canRename: (draft: SpriteDraft) => boolean
  /** Whether an image's other readings are worth their room. */
  isInDoubt: (file: string) => boolean
}

export function Inspector({ review, canRename, isInDoubt }: Props): JSX.Element {
  const state = useStore(review)
  const { drafts } = state
  const selected = state.selected.flatMap((id) => drafts.find((draft) => draft.id === id) ?? [])
  const [first, ...others] = selected
  const scope = scopeOf(state)
  const animations = chosenAnimations(drafts, scope)
  const rate = sharedValue(
    animations.flatMap(({ draft, animation }) =>
      animation.frames.map((frame) => 1000 / durationOf(draft.content, animation, frame)),
    ),
  )

  function faultIn(name: string): string | undefined {
    if (name === '') return t('app.needsName')
    return drafts.some((other) => other !== first && foldName(other.name) === foldName(name))
      ? t('packs.nameTaken')
      : undefined
  }

  return (
    <section aria-label={t('app.inspector')} className={css.inspector}>
      {first && others.length === 0 && canRename(first) && (
        <Field label={t('packs.sprite')}>
          <TextField
            key={first.id}
            label={t('packs.spriteName')}
            value={first.name}
            validate={(text) => faultIn(text.trim())}
            onCommit={(text) => changeDraft(review, first.id, { name: text.trim() })}
          />
        </Field>
      )}
      {first && others.length > 0 && (
        <Button
          icon={Merge}
          onClick={() => editDrafts(review, (all) => moveAnimations(all, allAnimationsOf(others), first.id))}
        >
          {t('packs.merge', { name: first.name })}
        </Button>
      )}
      {first && <AnimationRows review={review} selected={selected} />}
      <h3>
        {t(state.chosen.size > 0 ? 'packs.scopeChosen' : first ? 'packs.scopeSelected' : 'packs.scopeTicked', {
          count: animations.length,
        })}
      </h3>
      <Field label={t('packs.frameRate')}>
        <NumberField
          label={t('packs.frameRate')}
          suffix={t('timeline.unit_fps')}
          value={rate}
          placeholder={t('packs.mixed')}
          min={0.1}
          max={1000 / MIN_DURATION_MS}
          onCommit={(fps) => applySetting(review, (sprite, id) => setFrameRate(sprite, id, fps))}
        />
      </Field>
      <Field label={t('packs.mode')}>
        <Segmented
          label={t('packs.mode')}
          value={sharedValue(animations.map(({ animation }) => animation.mode))}
          options={MODES.map((value) => ({ value, label: t(`timeline.mode_${value}`) }))}
          onChange={(mode) => applySetting(review, (sprite, id) => setPlayback(sprite, id, { mode }))}
        />
      </Field>
      {first ? (
        <>
          <FrameSize review={review} drafts={drafts} scope={scope} isInDoubt={isInDoubt} />
          <Regrouping review={review} drafts={drafts} scope={scope} />
        </>
      ) : (
        <Hint>{t('packs.selectHint')}</Hint>
      )}
    </section>
  )
}

interface ScopeProps {
  review: ReviewStore
  drafts: SpriteDraft[]
  scope: Choice
}

function FrameSize({ review, drafts, scope, isInDoubt }: ScopeProps & Pick<Props, 'isInDoubt'>): JSX.Element | null {
  const idsIn = ({ id }: SpriteDraft): string[] => scope.get(id) ?? []
  const recuttable = drafts.filter(
    (draft) => scope.has(draft.id) && recuttableSources(draft.content, idsIn(draft)).length > 0,
  )
  const slices = recuttable.flatMap((draft) => slicesOfAnimations(draft.content, idsIn(draft)))
  const [first] = slices
  if (!first || !recuttable[0]) return null
  const grid = gridBehind(recuttable[0].content, first)
  const isCut = slices.some(({ picture }) => picture.rect)
  const { file } = first.picture
  const showsReadings = isInDoubt(file) && slices.every(({ picture }) => picture.file === file)

  const areStills = !isCut && chosenAnimations(drafts, scope).every(({ animation }) => posesIn(animation).length === 1)

  function cutAsSheets(): void {
    void whileBusy(review, async () => {
      const { rests, sheets } = await asSheets(drafts, scope)
      editDrafts(review, () => [...withSettingsForAll(review, sheets), ...rests])
      selectDrafts(review, idsOf(sheets))
    })
  }

  function recut(change: GridChange): void {
    void whileBusy(review, async () => {
      const recutDrafts = new Map<string, SpriteDraft>()
      for (const draft of recuttable)
        recutDrafts.set(draft.id, { ...draft, content: await withGridChanged(draft, idsIn(draft), change) })
      editDrafts(review, (all) => all.map((draft) => recutDrafts.get(draft.id) ?? draft))
    })
  }

  return (
    <>
      <SizeField label={t('packs.frameSize')} value={grid} onCommit={recut} />
      {isCut &&
        (['margin', 'spacing'] as const).map((gap) => (
          <PointField
            key={gap}
            label={t(`sprite.${gap}`)}
            value={grid[gap]}
            min={0}
            integer
            onCommit={(typed) => recut({ [gap]: typed })}
          />
        ))}
      {showsReadings && <OtherCuts key={file} picture={first.picture} current={grid} onPick={recut} />}
      {areStills && (
        <Button icon={Grid2x2} onClick={cutAsSheets}>
          {t('packs.cutAsSheet')}
        </Button>
      )}
      {isCut && (
        <Button icon={Image} onClick={() => recut(null)}>
          {t('packs.leaveWhole')}
        </Button>
      )}
    </>
  )
}

function sharedValue<Value>(values: Value[]): Value | undefined {
  return new Set(values).size === 1 ? values[0] : undefined
}
