import { partition } from 'es-toolkit'
import { basename, relative } from 'pathe'
import { useState, type JSX } from 'react'
import { useStore } from 'zustand'
import { isError, type Problem } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { call } from '../bridge/call'
import { Button } from '../ui/Button'
import { Segmented } from '../ui/Segmented'
import { VirtualRows } from '../ui/VirtualRows'
import { draftOf } from './drafts'
import css from './packs.module.css'
import { editDrafts, selectDrafts, whileBusy, type Review } from './review'
import { pathsOf } from './SpriteGrid'

const ADDABLE: Problem['key'][] = ['import.folderLeftOut', 'import.folderAnimated']

export function isLeftOut(problem: Problem): boolean {
  return isError(problem) || [...ADDABLE, 'import.folderMap'].includes(problem.key)
}

interface Props {
  review: Review
  folder: string
  problems: Problem[]
}

/** What was a guess, and what is in no sprite. */
export function Notes({ review, folder, problems }: Props): JSX.Element {
  const drafts = useStore(review, (state) => state.drafts)
  const owners = new Map(drafts.flatMap(({ id, content }) => pathsOf(content).map((path) => [path, id])))
  const [left, guesses] = partition(problems, isLeftOut)
  const lists = { guesses, leftOut: left.filter((problem) => isError(problem) || !owners.has(problem.file)) }
  const [page, setPage] = useState<keyof typeof lists>(
    guesses.length > 0 && !problems.some(isError) ? 'guesses' : 'leftOut',
  )

  function add(file: string): void {
    void whileBusy(review, async () => {
      const { documents } = await call('importFile', { file })
      const added = documents.flatMap(({ name, content }) =>
        content.kind === 'sprite' ? draftOf(name, content, drafts) : [],
      )
      editDrafts(review, (all) => [...all, ...added])
      selectDrafts(
        review,
        added.map(({ id }) => id),
      )
    })
  }

  function actionFor({ file, key }: Problem): JSX.Element | null {
    const [owner, name] = [owners.get(file), basename(file)]
    if (owner !== undefined) {
      return (
        <Button
          variant="quiet"
          aria-label={t('packs.showNamed', { name })}
          onClick={() => selectDrafts(review, [owner])}
        >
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
      <VirtualRows key={page} label={t('packs.notes')} rows={lists[page]} keyOf={(problem) => JSON.stringify(problem)}>
        {(problem) => (
          <div
            className={css.note}
            data-error={isError(problem)}
            title={`${problem.file}\n${t(problem.key, problem.values)}`}
          >
            <strong>{relative(folder, problem.file) || basename(folder)}</strong>
            <span>{t(problem.key, problem.values)}</span>
            {actionFor(problem)}
          </div>
        )}
      </VirtualRows>
    </div>
  )
}
