import { omit } from 'es-toolkit'
import { useEffect, useMemo, useState, type JSX } from 'react'
import type { CollisionAnswer, CollisionAnswers } from '#shared/base/collisionAnswers'
import { answerEdit } from '#shared/convert/tiled/collision/answers'
import { answeringBy, cluesIn, tellingCluesIn } from '#shared/convert/tiled/collision/clues'
import { coverOf, kindsInLayers } from '#shared/convert/tiled/collision/cover'
import type { GameMap } from '#shared/map/model'
import { withDefaultsSeen } from '#shared/map/seeingDefaults'
import { t } from '#shared/messages/translate'
import { closeCollisionQuestion, useCollisionQuestions, type CollisionQuestion } from '../documents/collisionAnswers'
import { attempt } from '../notices/notices'
import { Dialog } from '../ui/Dialog'
import { Hint } from '../ui/Section'
import { Select } from '../ui/Select'
import { Switch } from '../ui/Switch'
import { workspaceFolder } from '../workspace/workspace'
import { applyAnswers, gather, NOTHING_ASKED, rememberAnswers, type Asked } from './answering'
import { ClueList } from './ClueList'
import css from './collision.module.css'
import { MapPreview } from './MapPreview'

export function CollisionOutlet(): JSX.Element | null {
  const {
    questions: [question],
    isComing,
  } = useCollisionQuestions()
  const [closed, setClosed] = useState(0)
  const [ready, setReady] = useState<{ question: CollisionQuestion; asked: Asked }>()
  useEffect(() => {
    if (!question) return
    void attempt(async () => {
      const asked = await gather(question).catch((error: unknown) => {
        closeCollisionQuestion(question)
        throw error
      })
      if (asked.maps.length === 0) closeCollisionQuestion(question)
      else setReady({ question, asked })
    })
  }, [question])
  if (!question && !isComing) return null
  function close(): void {
    closeCollisionQuestion(question)
    setClosed(closed + 1)
  }
  const asked = ready && ready.question === question ? ready.asked : NOTHING_ASKED
  return <CollisionStep key={closed} asked={asked} offersOthers={question?.isImport === false} onClose={close} />
}

/** A project's first level is often a title screen, or empty. */
function indexWithMostClues(maps: GameMap[]): number {
  const counts = maps.map((map) => tellingCluesIn([map]).length)
  return counts.indexOf(Math.max(...counts))
}

interface Props {
  /** It has no maps while they are being read. */
  asked: Asked
  offersOthers: boolean
  onClose: () => void
}

/** The maps with their collision, beside what each of their names means. Nothing changes until it is accepted. */
function CollisionStep({ asked, offersOthers, onClose }: Props): JSX.Element {
  const [changes, setChanges] = useState<CollisionAnswers>({})
  const [picked, setChosen] = useState<number>()
  const [pointed, setPointed] = useState<string>()
  const [changesOthers, setChangesOthers] = useState(false)
  const originals = useMemo(() => asked.maps.map(({ map }) => withDefaultsSeen(map, asked.typesOf(map))), [asked])
  const richest = useMemo(() => indexWithMostClues(originals), [originals])
  const chosen = picked ?? richest
  const before = useMemo(() => cluesIn(originals), [originals])
  const maps = useMemo(() => originals.map(answerEdit(originals, answeringBy(changes))), [originals, changes])
  const clues = useMemo(() => cluesIn(maps), [maps])
  const kinds = useMemo(() => kindsInLayers(maps), [maps])

  function answer(key: string, value: CollisionAnswer): void {
    const isTakenBack = key in changes && before.find((clue) => clue.key === key)?.answer === value
    setChanges(isTakenBack ? omit(changes, [key]) : { ...changes, [key]: value })
  }

  /** Turns to a map that has it, if this one has not. */
  function point(key: string | undefined): void {
    setPointed(key)
    if (key === undefined || originals.length === 1) return
    const hasIt = (map: GameMap | undefined): boolean => map !== undefined && coverOf(map, key).length > 0
    const index = hasIt(originals[chosen]) ? chosen : originals.findIndex(hasIt)
    if (index >= 0) setChosen(index)
  }

  async function accept(): Promise<void> {
    await applyAnswers([...asked.maps, ...(changesOthers ? asked.others : [])], asked, changes)
    await rememberAnswers(clues, changes, asked)
  }

  const names = asked.maps.map(({ document }) => document.name)
  const [map, count] = [maps[chosen], asked.others.length]
  if (!map) {
    return (
      <Dialog full title={t('collision.reading')} onClose={onClose}>
        <div className={css.step} />
      </Dialog>
    )
  }
  return (
    <Dialog
      full
      title={t('collision.title', { count: names.length, name: names[0] ?? '' })}
      onClose={onClose}
      accept={{ label: t('collision.accept'), run: () => void attempt(accept) }}
    >
      <div className={css.step}>
        <div className={css.preview}>
          {names.length > 1 && (
            <Select
              label={t('collision.shownMap')}
              value={chosen}
              options={names.map((label, value) => ({ value, label }))}
              onChange={setChosen}
            />
          )}
          <MapPreview key={chosen} map={map} pointed={pointed} />
        </div>
        <div className={css.side}>
          <Hint>{t(workspaceFolder() === undefined ? 'collision.hintNoWorkspace' : 'collision.hint')}</Hint>
          <ClueList {...{ clues, before, kinds }} kept={asked.kept} onAnswer={answer} onPoint={point} />
          {offersOthers && count > 0 && (
            <label className={css.others}>
              <Switch label={t('collision.others', { count })} checked={changesOthers} onChange={setChangesOthers} />
              {t('collision.others', { count })}
            </label>
          )}
        </div>
      </div>
    </Dialog>
  )
}
