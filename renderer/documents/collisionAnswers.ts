// Where the window keeps the answers about collision, and which maps it has yet to ask about.

import { create } from 'zustand'
import type { CollisionAnswers } from '#shared/base/collisionAnswers'
import type { Problem } from '#shared/base/problems'
import { isCollisionQuestion } from '#shared/convert/tiled/collision/clues'
import type { OpenDocument } from '#shared/project/openDocument'
import { call } from '../bridge/call'
import { isInWorkspace, workspaceFolder } from '../workspace/workspace'

/** A map or a world: its file or, if it has none, itself. */
export type AskedDocument = string | OpenDocument

export interface CollisionQuestion {
  about: AskedDocument[]
  /** They were imported just now. Otherwise the user asked to see the answers again. */
  isImport: boolean
}

interface CollisionQuestions {
  /** The first is on screen, and the others wait their turn. */
  questions: CollisionQuestion[]
  /** One follows when the rest of the files have been opened. */
  isComing: boolean
}

export const useCollisionQuestions = create<CollisionQuestions>(() => ({ questions: [], isComing: false }))

let imported: AskedDocument[] = []
let bringsNewNames = false
/** They last until the window is closed. */
let keptWithoutWorkspace: CollisionAnswers = {}

/** Gives back the problems that the question does not replace. */
export function noteImportedMaps(documents: AskedDocument[], problems: Problem[]): Problem[] {
  imported.push(...documents)
  bringsNewNames ||= problems.some(isCollisionQuestion)
  return problems.filter((problem) => !isCollisionQuestion(problem))
}

/** Puts the step up with the first map that needs it. Later, it would take a click or a key meant for that map. */
export function announceCollisionQuestion(): void {
  useCollisionQuestions.setState({ isComing: bringsNewNames })
}

/** Asks once for all that were opened together, if any of them brought a new name that matters. */
export function askAboutImportedMaps(): void {
  if (bringsNewNames) askAboutCollision({ about: imported, isImport: true })
  imported = []
  bringsNewNames = false
  announceCollisionQuestion()
}

export function askAboutCollision(question: CollisionQuestion): void {
  useCollisionQuestions.setState(({ questions }) => ({ questions: [...questions, question] }))
}

/** Without one, it is the one that is coming. */
export function closeCollisionQuestion(closed?: CollisionQuestion): void {
  if (!closed) bringsNewNames = false
  useCollisionQuestions.setState(({ questions, isComing }) => ({
    questions: questions.filter((each) => each !== closed),
    isComing: isComing && bringsNewNames,
  }))
}

/** Resolves once no question is on screen. */
export function collisionAnswered(): Promise<void> {
  return new Promise((resolve) => {
    const stop = useCollisionQuestions.subscribe(check)
    function check(): void {
      if (useCollisionQuestions.getState().questions.length > 0) return
      stop()
      resolve()
    }
    check()
  })
}

export async function keptAnswers(): Promise<CollisionAnswers> {
  const path = workspaceFolder()
  return path === undefined ? keptWithoutWorkspace : ((await call('readSettings', { path })).collision ?? {})
}

export async function keepAnswers(answers: CollisionAnswers): Promise<void> {
  const folder = workspaceFolder()
  if (folder === undefined) keptWithoutWorkspace = { ...keptWithoutWorkspace, ...answers }
  else await call('saveCollisionAnswers', { folder, answers })
}

/** For the request that imports a file. One inside the workspace finds the answers by itself. */
export async function answersFor(file: string): Promise<{ keptCollision?: CollisionAnswers }> {
  // A framefall.json that cannot be read is reported already, and is nothing to a file from elsewhere.
  const keptCollision = isInWorkspace(file) ? {} : await keptAnswers().catch(() => ({}))
  return Object.keys(keptCollision).length > 0 ? { keptCollision } : {}
}
