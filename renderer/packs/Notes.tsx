import { basename, dirname } from 'pathe'
import { useState, type JSX } from 'react'
import { useStore } from 'zustand'
import { relative } from '#shared/base/paths'
import { isError, type Problem } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { Button } from '../ui/Button'
import { Segmented } from '../ui/Segmented'
import { VirtualRows } from '../ui/VirtualRows'
import { ADDABLE, isLeftOut, type DraftPlacement } from './guesses'
import css from './packs.module.css'
import { draftsFrom } from './recut'
import { editDrafts, selectDrafts, whileBusy, withSettingsForAll, type ReviewStore } from './review'

/** Two lines. */
const NOTE_HEIGHT = 42

interface Props {
  review: ReviewStore
  folder: string
  problems: Problem[]
  guesses: Problem[]
  uses: Map<string, DraftPlacement>
}

/** What was a guess, and what is in no sprite. */
export function Notes({ review, folder, problems, guesses, uses }: Props): JSX.Element {
  const drafts = useStore(review, (state) => state.drafts)
  const leftOut = problems.filter((problem) => isError(problem) || (isLeftOut(problem) && !uses.has(problem.file)))
  const lists = { guesses, leftOut }
  const [page, setPage] = useState<keyof typeof lists>(
    guesses.length > 0 && !problems.some(isError) ? 'guesses' : 'leftOut',
  )

  function add(file: string): void {
    void whileBusy(review, async () => {
      const added = withSettingsForAll(review, await draftsFrom(file, drafts))
      editDrafts(review, (all) => [...all, ...added])
      selectDrafts(
        review,
        added.map(({ id }) => id),
      )
    })
  }

  /** Selects just what the guess is about, so that the inspector's buttons correct it. */
  function show({ draft, animation }: DraftPlacement, key: Problem['key']): void {
    selectDrafts(review, [draft.id])
    if (animation && key !== 'import.folderSpriteGuessed')
      review.setState({ chosen: new Map([[draft.id, [animation.id]]]) })
  }

  function actionFor({ file, key }: Problem): JSX.Element | null {
    const [use, name] = [uses.get(file), basename(file)]
    if (use) {
      return (
        <Button variant="quiet" aria-label={t('packs.showNamed', { name })} onClick={() => show(use, key)}>
          {t('packs.show')}
        </Button>
      )
    }
    if (!ADDABLE.includes(key)) return null
    return (
      <Button variant="quiet" aria-label={t('packs.addNamed', { name })} onClick={() => add(file)}>
        {t('packs.add')}
      </Button>
    )
  }

  return (
    <div className={css.notes}>
      <Segmented
        compact
        label={t('packs.notes')}
        value={page}
        options={(['guesses', 'leftOut'] as const).map((value) => ({
          value,
          label: t(`packs.${value}`, { total: lists[value].length }),
        }))}
        onChange={setPage}
      />
      <VirtualRows
        key={page}
        label={t('packs.notes')}
        rows={lists[page]}
        rowHeight={NOTE_HEIGHT}
        keyOf={(problem) => JSON.stringify(problem)}
      >
        {(problem) => (
          <div
            className={css.note}
            style={{ height: NOTE_HEIGHT }}
            data-error={isError(problem)}
            title={`${problem.file}\n${t(problem.key, problem.values)}`}
          >
            <div>
              <strong>{basename(problem.file)}</strong>
              <small>{problem.file === folder ? '' : relative(folder, dirname(problem.file))}</small>
            </div>
            <span>{t(problem.key, problem.values)}</span>
            {actionFor(problem)}
          </div>
        )}
      </VirtualRows>
    </div>
  )
}
