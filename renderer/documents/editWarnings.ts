import { report, type Notice } from '../notices/notices'
import type { Tab } from './Tab'

/** Says what the tab's last edit has cost, in place of the topic's earlier warnings. Undoing that edit takes it back. */
export function warnUntilUndone({ id, store }: Pick<Tab, 'id' | 'store'>, topic: string, warnings: Notice[]): void {
  const [own, steps] = [`${topic} ${id}`, store.getState().past.length]
  report(warnings, own)
  if (warnings.length === 0) return
  const stop = store.subscribe(({ past }) => {
    if (past.length >= steps) return
    stop()
    report([], own)
  })
}
