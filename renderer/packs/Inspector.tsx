import { Combine, Image, Merge, Scissors, Split, Ungroup } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { foldName } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { setPlayback } from '#shared/sprite/edits/animations'
import {
  canSplitByImage,
  joinAnimations,
  setFrameRate,
  slicesOfAnimations,
  splitByImage,
} from '#shared/sprite/edits/regroup'
import { gridBehind, type GridChange } from '#shared/sprite/edits/stripGrids'
import { durationOf } from '#shared/sprite/lookup'
import { MIN_DURATION_MS } from '#shared/sprite/model'
import { Button } from '../ui/Button'
import { NumberField, PointField, SizeField } from '../ui/NumberField'
import { Field, Hint } from '../ui/Section'
import { Segmented } from '../ui/Segmented'
import { Select } from '../ui/Select'
import { TextField } from '../ui/TextField'
import { AnimationRows } from './AnimationRows'
import {
  allAnimationsOf,
  chosenAnimations,
  editChosen,
  editEachChosen,
  moveAnimations,
  splitOff,
  type Choice,
  type SpriteDraft,
} from './drafts'
import { recuttableSources, withGridChanged } from './recut'
import { OtherCuts } from './OtherCuts'
import css from './packs.module.css'
import { changeDraft, editDrafts, scopeOf, selectDrafts, whileBusy, type ReviewStore } from './review'

const MODES = ['once', 'loop', 'pingpong'] as const

interface Props {
  review: ReviewStore
  /** An open sprite is renamed by renaming its file. */
  canRename: (draft: SpriteDraft) => boolean
  /** The images whose cut was a guess. */
  doubtfulCuts: Set<string>
}

export function Inspector({ review, canRename, doubtfulCuts }: Props): JSX.Element {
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
          onCommit={(fps) =>
            editDrafts(review, (all) => editEachChosen(all, scope, (sprite, id) => setFrameRate(sprite, id, fps)))
          }
        />
      </Field>
      <Field label={t('packs.mode')}>
        <Segmented
          label={t('packs.mode')}
          value={sharedValue(animations.map(({ animation }) => animation.mode))}
          options={MODES.map((value) => ({ value, label: t(`timeline.mode_${value}`) }))}
          onChange={(mode) =>
            editDrafts(review, (all) => editEachChosen(all, scope, (sprite, id) => setPlayback(sprite, id, { mode })))
          }
        />
      </Field>
      {first ? (
        <>
          <FrameSize review={review} drafts={drafts} scope={scope} doubtfulCuts={doubtfulCuts} />
          <Regrouping review={review} drafts={drafts} scope={scope} />
          <AnimationRows review={review} selected={selected} />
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

function FrameSize({
  review,
  drafts,
  scope,
  doubtfulCuts,
}: ScopeProps & Pick<Props, 'doubtfulCuts'>): JSX.Element | null {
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
  const isInDoubt = doubtfulCuts.has(file) && slices.every(({ picture }) => picture.file === file)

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
      {isInDoubt && <OtherCuts key={file} picture={first.picture} current={grid} onPick={recut} />}
      {isCut && (
        <Button icon={Image} onClick={() => recut(null)}>
          {t('packs.leaveWhole')}
        </Button>
      )}
    </>
  )
}

function Regrouping({ review, drafts, scope }: ScopeProps): JSX.Element {
  const animations = chosenAnimations(drafts, scope)
  const isPart = drafts.some(({ id, content }) => (scope.get(id)?.length ?? Infinity) < content.animations.length)
  const hasSeveral = [...scope.values()].some((ids) => ids.length > 1)
  const targets = drafts.filter(({ id }) => scope.size > 1 || !scope.has(id))

  function moveTo(id: string): void {
    editDrafts(review, (all) => moveAnimations(all, scope, id))
    if (review.getState().selected.length === 0) selectDrafts(review, [id])
  }

  return (
    <div className={css.regrouping}>
      <Button
        icon={Scissors}
        disabled={!isPart}
        onClick={() => editDrafts(review, (all) => splitOff(all, scope, true))}
      >
        {t('packs.splitOff')}
      </Button>
      <Button
        icon={Ungroup}
        disabled={!hasSeveral}
        onClick={() => editDrafts(review, (all) => splitOff(all, scope, false))}
      >
        {t('packs.spriteEach')}
      </Button>
      <Button
        icon={Combine}
        disabled={!hasSeveral}
        onClick={() => editDrafts(review, (all) => editChosen(all, scope, joinAnimations))}
      >
        {t('packs.join')}
      </Button>
      <Button
        icon={Split}
        disabled={!animations.some(({ draft, animation }) => canSplitByImage(draft.content, animation))}
        onClick={() => editDrafts(review, (all) => editEachChosen(all, scope, splitByImage))}
      >
        {t('packs.animationEach')}
      </Button>
      <Select
        label={t('packs.moveTo')}
        placeholder={t('packs.moveTo')}
        value={undefined}
        options={targets.map(({ id, name }) => ({ value: id, label: name }))}
        disabled={targets.length === 0}
        onChange={moveTo}
      />
    </div>
  )
}

function sharedValue<Value>(values: Value[]): Value | undefined {
  return new Set(values).size === 1 ? values[0] : undefined
}
