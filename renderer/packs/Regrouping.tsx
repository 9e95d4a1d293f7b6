import { Combine, Compass, Rows3, Scissors, Split, Ungroup, type LucideIcon } from 'lucide-react'
import type { JSX } from 'react'
import { t, type MessageKey } from '#shared/messages/translate'
import { canSplitByImage, canSplitByRow, joinAnimations, splitByImage, splitByRow } from '#shared/sprite/edits/regroup'
import {
  canJoinAsDirections,
  canSplitByDirection,
  joinAsDirections,
  splitByDirection,
} from '#shared/sprite/edits/regroupDirections'
import type { Animation, Sprite } from '#shared/sprite/model'
import { Button } from '../ui/Button'
import { Select } from '../ui/Select'
import {
  chosenAnimations,
  editChosen,
  editEachChosen,
  moveAnimations,
  splitOff,
  type Choice,
  type SpriteDraft,
} from './drafts'
import css from './packs.module.css'
import { editDrafts, selectDrafts, type ReviewStore } from './review'

interface Correction {
  label: MessageKey
  icon: LucideIcon
  applies: (drafts: SpriteDraft[], scope: Choice) => boolean
  edit: (drafts: SpriteDraft[], scope: Choice) => SpriteDraft[]
}

const hasSeveral: Correction['applies'] = (_, scope) => [...scope.values()].some((ids) => ids.length > 1)

function forSome(test: (sprite: Sprite, animation: Animation) => boolean): Correction['applies'] {
  return (drafts, scope) =>
    chosenAnimations(drafts, scope).some(({ draft, animation }) => test(draft.content, animation))
}

const CORRECTIONS: Correction[] = [
  {
    label: 'packs.splitOff',
    icon: Scissors,
    applies: (drafts, scope) =>
      drafts.some(({ id, content }) => (scope.get(id)?.length ?? Infinity) < content.animations.length),
    edit: (drafts, scope) => splitOff(drafts, scope, true),
  },
  {
    label: 'packs.spriteEach',
    icon: Ungroup,
    applies: hasSeveral,
    edit: (drafts, scope) => splitOff(drafts, scope, false),
  },
  {
    label: 'packs.join',
    icon: Combine,
    applies: hasSeveral,
    edit: (drafts, scope) => editChosen(drafts, scope, joinAnimations),
  },
  {
    label: 'packs.joinAsDirections',
    icon: Compass,
    applies: (drafts, scope) => drafts.some(({ id, content }) => canJoinAsDirections(content, scope.get(id) ?? [])),
    edit: (drafts, scope) => editChosen(drafts, scope, joinAsDirections),
  },
  {
    label: 'packs.animationEach',
    icon: Split,
    applies: forSome(canSplitByImage),
    edit: (drafts, scope) => editEachChosen(drafts, scope, splitByImage),
  },
  {
    label: 'packs.splitByRow',
    icon: Rows3,
    applies: forSome(canSplitByRow),
    edit: (drafts, scope) => editEachChosen(drafts, scope, splitByRow),
  },
  {
    label: 'packs.splitByDirection',
    icon: Compass,
    applies: forSome((_, animation) => canSplitByDirection(animation)),
    edit: (drafts, scope) => editEachChosen(drafts, scope, splitByDirection),
  },
]

interface Props {
  review: ReviewStore
  drafts: SpriteDraft[]
  scope: Choice
}

/** Only the corrections that would change something. */
export function Regrouping({ review, drafts, scope }: Props): JSX.Element {
  const targets = drafts.filter(({ id }) => scope.size > 1 || !scope.has(id))

  function moveTo(id: string): void {
    editDrafts(review, (all) => moveAnimations(all, scope, id))
    if (review.getState().selected.length === 0) selectDrafts(review, [id])
  }

  return (
    <div className={css.regrouping}>
      {CORRECTIONS.filter(({ applies }) => applies(drafts, scope)).map(({ label, icon, edit }) => (
        <Button key={label} icon={icon} onClick={() => editDrafts(review, (all) => edit(all, scope))}>
          {t(label)}
        </Button>
      ))}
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
