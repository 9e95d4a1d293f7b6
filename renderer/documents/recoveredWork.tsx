import type { RecoveredWork } from '#shared/project/recovery/journal'
import { call } from '../bridge/call'
import { attempt, report, type Notice } from '../notices/notices'
import { showDialog } from '../ui/Dialog'
import { assumeFingerprint, revertToFile, settleRecovered } from './ownFile'
import { RecoveryDialog } from './RecoveryDialog'
import { Tab } from './Tab'
import { activateTab, removeTab, restoreTabs } from './tabs'

/** It keeps its id, and so its recovery copy, until it is saved or given up. */
export function recoveredTab({ id, name, file, origin, fingerprint, content, saved }: RecoveredWork): Tab {
  const tab = new Tab({ name, file, content }, { id, origin, unsaved: true })
  if (saved) tab.markSaved({ name, file, content: saved })
  assumeFingerprint(tab, fingerprint)
  return tab
}

/** The tabs are open already, so that any way out of the question but "discard" keeps them. */
export async function offerRecovered(tabs: Tab[]): Promise<void> {
  const keeps = await new Promise<boolean>((resolve) => {
    showDialog((close) => {
      function answer(keep: boolean): void {
        close()
        resolve(keep)
      }
      return <RecoveryDialog documents={tabs.map((tab) => tab.document)} answer={answer} />
    })
  })
  for (const tab of tabs) await attempt(() => (keeps ? settleRecovered(tab) : discard(tab)))
}

/** Lists the work instead of opening it, after it has crashed the page again and again. */
export function holdBack(work: RecoveredWork[]): void {
  report([{ severity: 'warning', file: '', key: 'recovery.cautious' }])
  for (const each of work) {
    async function open(): Promise<void> {
      report([], each.id)
      const tab = recoveredTab(each)
      restoreTabs([tab])
      activateTab(tab)
      await settleRecovered(tab)
    }
    const forget = (): Promise<void> => call('forgetWork', { id: each.id }).then(() => report([], each.id))
    const offers: Notice['offers'] = [
      { label: 'app.open', accept: open },
      { label: 'recovery.discard', accept: forget },
    ]
    report([{ severity: 'info', file: each.file ?? each.name, key: 'recovery.heldBack', offers }], each.id)
  }
}

async function discard(tab: Tab): Promise<void> {
  if (!(await revertToFile(tab))) removeTab(tab)
}
