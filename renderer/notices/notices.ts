import { create } from 'zustand'
import { newId } from '#shared/base/ids'
import { Cancelled, toProblem, type Problem } from '#shared/base/problems'
import type { MessageKey } from '#shared/messages/translate'

export interface Offer {
  label: MessageKey
  accept(): unknown
  /** It only opens the way to a fix, so its notice stays until that is made. */
  stays?: boolean
}

/** A problem, or news with something to do about it. It stays on screen until it is fixed or dismissed. */
export interface Notice extends Omit<Problem, 'severity'> {
  severity: Problem['severity'] | 'info'
  offers?: Offer[]
  /** Goes to the cause. */
  locate?: () => void
}

export interface ShownNotice extends Notice {
  id: string
  topic: string
}

interface Notices {
  notices: ShownNotice[]
  status: string
  /** The folder that the status speaks of. */
  statusFolder?: string
}

export const useNotices = create<Notices>(() => ({ notices: [], status: '' }))

/** Adds notices. With a `topic` they replace its earlier ones, which is how a fixed problem goes away. */
export function report(added: Notice[], topic = newId()): void {
  useNotices.setState(({ notices }) => {
    const shown = new Map(added.map((notice) => [identityOf(notice), { ...notice, id: newId(), topic }]))
    const kept = notices.filter((notice) => notice.topic !== topic && !shown.has(identityOf(notice)))
    return { notices: [...kept, ...shown.values()] }
  })
}

export function dismiss(ids: string[]): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter(({ id }) => !ids.includes(id)) }))
}

export function withdrawOffer(id: string, offer: Offer): void {
  useNotices.setState(({ notices }) => ({
    notices: notices
      .map((notice) => (notice.id === id ? { ...notice, offers: notice.offers?.filter((o) => o !== offer) } : notice))
      .filter((notice) => notice.id !== id || notice.offers?.length),
  }))
}

/** Whether the user has clicked or typed since the status was shown. */
let isStatusOld = false

/** Says in the status bar that something went well, with a way to the folder where it happened. */
export function showStatus(status: string, statusFolder?: string): void {
  isStatusOld = false
  useNotices.setState({ status, statusFolder })
}

export function ageStatus(): void {
  isStatusOld = true
}

/** For when the document changes, after which “Saved” or “Exported” is no longer true. What that change itself says stays. */
export function clearOldStatus(): void {
  if (isStatusOld) showStatus('')
}

/** Runs something that the user asked for, and reports its failure. Resolves to whether it succeeded. */
export async function attempt(work: () => unknown, topic?: string): Promise<boolean> {
  try {
    await work()
    return true
  } catch (error) {
    reportFailure(error, topic)
    return false
  }
}

export function reportFailure(error: unknown, topic?: string): void {
  if (!(error instanceof Cancelled)) report([toProblem(error, '')], topic)
}

export function identityOf({ file, key, values }: Notice): string {
  return JSON.stringify([file, key, values])
}
