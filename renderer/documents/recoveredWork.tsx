import type { JSX } from 'react'
import { warning } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { partFilesOf, type NamedDocument } from '#shared/project/documents'
import { setUnsavedElsewhere, type OpenDocument } from '#shared/project/openDocument'
import { completedFrom, type RecoveredWork } from '#shared/project/recovery/journal'
import { call } from '../bridge/call'
import { attempt, report, type Notice } from '../notices/notices'
import { Button } from '../ui/Button'
import { Dialog, showDialog } from '../ui/Dialog'
import popup from '../ui/popup.module.css'
import { DOCUMENT_ICONS } from '../workspace/fileIcon'
import { giveUpWork } from './editWorkspace'
import { importFrom } from './origins'
import { fingerprints, followOwnFile, revertToFile } from './ownFile'
import css from './recoveredWork.module.css'
import { documentStore, Tab } from './Tab'
import { activateTab, removeTab, restoreTabs } from './tabs'

/** Partial work whose file cannot be read becomes untitled, so that it is never saved over the whole. */
export async function completed(work: RecoveredWork): Promise<RecoveredWork> {
  if (!work.isPartial) return work
  const { name, file, origin, content } = work
  const from = file === null ? origin : { file }
  const imported = from && (await importFrom(from).catch(() => undefined))
  const source = imported?.documents.find(
    (each) => each.content.kind === content.kind && (file !== null || each.name === name),
  )
  if (source) return completedFrom(source.content, work)
  report([warning(file ?? name, 'recovery.onlyEdits')])
  return { ...work, file: null, origin: undefined, saved: undefined }
}

/** Puts work in the store. It keeps its id, and so its recovery copy, until it is saved or given up. */
export function addRecovered({
  id,
  name,
  file,
  fingerprint,
  content,
  saved,
  elsewhere = [],
}: RecoveredWork): OpenDocument {
  const held = documentStore.find(file)
  // It takes the place of what has been opened meanwhile, unless that has unsaved work too.
  const isTaken = held !== undefined && documentStore.unsavedWith(held).length > 0
  const tab = Tab.of(held)
  if (tab && !isTaken) removeTab(tab)
  const document = documentStore.add(
    { name, file: isTaken ? null : file, content },
    { id, saved: isTaken ? null : (saved ?? null) },
  )
  fingerprints.set(document, fingerprint)
  if (!isTaken) setUnsavedElsewhere(document, elsewhere)
  return document
}

/** A part is saved with the documents that use it. Any other recovered document needs a tab, which this gives. */
export function tabsForRecovered(document: OpenDocument, { origin }: RecoveredWork): Tab[] {
  const users = documentStore.documents.filter(({ content }) => partFilesOf(content).includes(document.file ?? ''))
  for (const user of users) documentStore.adoptUnsavedParts(user)
  return users.length > 0 ? [] : [Tab.of(document) ?? new Tab(document, { origin })]
}

/** The documents are open already, so that any way out of the question but "discard" keeps them. */
export async function offerRecovered(documents: OpenDocument[]): Promise<void> {
  const keeps = await new Promise<boolean>((resolve) => {
    showDialog((close) => {
      function answer(keep: boolean): void {
        close()
        resolve(keep)
      }
      return <RecoveryDialog documents={documents} answer={answer} />
    })
  })
  if (keeps) for (const document of documents) await attempt(() => followOwnFile(document))
  else await giveUpWork(documents, (document) => attempt(() => discard(document)))
}

/** Lists the work instead of opening it, after it has crashed the page again and again. */
export function holdBack(work: RecoveredWork[]): void {
  report([{ severity: 'warning', file: '', key: 'recovery.cautious' }])
  for (const each of work) {
    async function open(): Promise<void> {
      report([], each.id)
      const document = addRecovered(await completed(each))
      const tab = new Tab(document, { origin: each.origin })
      restoreTabs([tab])
      activateTab(tab)
      await followOwnFile(document)
    }
    const forget = (): Promise<void> => call('forgetWork', { id: each.id }).then(() => report([], each.id))
    const offers: Notice['offers'] = [
      { label: 'app.open', accept: open },
      { label: 'recovery.discard', accept: forget },
    ]
    report([{ severity: 'info', file: each.file ?? each.name, key: 'recovery.heldBack', offers }], each.id)
  }
}

async function discard(document: OpenDocument): Promise<void> {
  if (await revertToFile(document)) return
  const tab = Tab.of(document)
  if (tab) removeTab(tab)
  documentStore.remove(document)
}

interface Props {
  documents: NamedDocument[]
  answer: (keep: boolean) => void
}

function RecoveryDialog({ documents, answer }: Props): JSX.Element {
  return (
    <Dialog title={t('recovery.title')} onClose={() => answer(true)}>
      <p>{t('recovery.text')}</p>
      <ul className={css.list}>
        {documents.map(({ name, file, content }, index) => {
          const Icon = DOCUMENT_ICONS[content.kind]
          return (
            <li key={index} title={file ?? undefined}>
              <Icon />
              <strong>{name}</strong>
              <span>{file ?? t('app.notSavedYet')}</span>
            </li>
          )
        })}
      </ul>
      <div className={popup.buttons}>
        <Button onClick={() => answer(false)}>{t('recovery.discard')}</Button>
        <Button variant="primary" data-default onClick={() => answer(true)}>
          {t('recovery.keep')}
        </Button>
      </div>
    </Dialog>
  )
}
