import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { diffMap } from '#shared/playtest/reach/mapPatch'
import { bodySettingsOf } from '../landing/bodySettings'
import type { MapTab } from '../view'
import { currentOutcome, isSameQuestion, questionOf, reachView, type Question } from './view'
import type { Outcome, Reply, Request } from './worker'

/** A stroke is many edits. The search waits for a pause this long. */
const PAUSE_MS = 120

/** Keeps the tab's answer up to date, in a worker, until the function that it returns is called. */
export function followReach(tab: MapTab): () => void {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' })
  const send = (request: Request): void => worker.postMessage(request)
  let question: Question | undefined
  let questionId = 0
  let sentMap: GameMap | undefined
  let pause: ReturnType<typeof setTimeout> | undefined

  function ask(): void {
    const map = tab.content
    if (!map.spawn || currentOutcome(tab)) return
    send({ id: questionId, patch: diffMap(sentMap, map), spawn: map.spawn, body: bodySettingsOf(tab) })
    sentMap = map
  }

  function notice(): void {
    const latest = questionOf(tab)
    if (isSameQuestion(latest, question)) return
    clearTimeout(pause)
    pause = setTimeout(ask, question ? PAUSE_MS : 0)
    question = latest
    questionId++
    send(null)
  }

  function answer(outcome: Outcome): void {
    if (question) reachView(tab).setState({ answer: { question, outcome }, watch: undefined })
  }

  worker.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
    if (data.id === questionId) answer(data.outcome)
  })
  worker.addEventListener('error', ({ message }) => answer({ failure: message || t('reach.workerLost') }))
  const unsubscribe = tab.subscribe(notice)
  notice()
  return () => {
    unsubscribe()
    clearTimeout(pause)
    worker.terminate()
    reachView(tab).setState({ watch: undefined })
  }
}
