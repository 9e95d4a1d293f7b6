import pLimit from 'p-limit'
import { toProblem, warning, type Problem } from '#shared/base/problems'
import { isSame } from '#shared/document/merge'
import { t } from '#shared/messages/translate'
import {
  mergeDocuments,
  serializeDocument,
  type Content,
  type NamedDocument,
  type SavedDocument,
} from '#shared/project/documents'
import type { FileChange, OpenDocument } from '#shared/project/openDocument'
import { runJob } from '../bridge/call'
import { attempt, report } from '../notices/notices'
import { followOwnFile, writeDocument, type FileToSave } from './ownFile'
import { withWorkKept } from './recoveryCopies'
import { documentStore, type Tab } from './Tab'
import { openTab, useTabs } from './tabs'
import { readSavedDocuments, withOpenDocuments } from './workspaceDocuments'

/** Pure, and gives back the very same content where it changes nothing. A map comes without its shared tilesets. */
export type WorkspaceEdit = (content: Content, document: NamedDocument) => Content

type Rewrite = SavedDocument & { edited: Content }

const TOPIC = 'editWorkspace'

/** So that an undo never overtakes the edit that it undoes. */
const editLock = pLimit(1)

let hasFailed = false

documentStore.onFileChanges((changes) => void changeFiles(changes))

/**
 * Applies an edit to every document of the workspace, as one undo step of `tab`, and resolves to how many it changed.
 * Open documents stay unsaved, and are saved with `tab`. Closed ones are saved now: all of them or, if that throws,
 * none, and then nothing has changed. Each that cannot be read is reported. With no tab, the first that changed gets one.
 * With `savesTab`, the tab's own document is saved along with the closed ones.
 */
export function editWorkspace(
  edit: WorkspaceEdit,
  tab: Tab | null = useTabs.getState().active,
  { savesTab = false } = {},
): Promise<number> {
  return editLock(async () => {
    const { closed, problems } = withOpenDocuments(await readSavedDocuments())
    const rewrites = closed
      .map((document) => ({ ...document, edited: edit(document.content, document) }))
      .filter(({ content, edited }) => edited !== content)
    const editOpen = (): { document: OpenDocument; edited: Content }[] =>
      withOpenDocuments({ documents: [], problems: [] })
        .open.filter((document) => rewrites.every(({ file }) => file !== document.file))
        .map((document) => ({ document, edited: edit(document.content, document) }))
        .filter(({ document, edited }) => edited !== document.content)

    async function saveAndEdit(): Promise<number> {
      const coming = tab && savesTab && ((content: Content): Content => edit(content, tab.source))
      await (coming ? writeDocument(tab.source, { coming, along: rewrites.map(asFile) }) : save(rewrites))
      await followFiles(rewrites)

      // The user may have gone on working meanwhile, so the open ones are edited as they are now.
      const edits = editOpen()
      const [first] = [...edits.map(({ document }) => document), ...rewrites.map(asSaved)]
      if (first) {
        const { source } = tab && useTabs.getState().tabs.includes(tab) ? tab : openTab(first)
        const changes = rewrites.map(({ file, content, edited }) => ({ file, before: content, after: edited }))
        documentStore.editTogether(source, edits, changes)
      }
      report(problems.flatMap(leftUnchanged), TOPIC)
      return edits.length + rewrites.length
    }

    if (rewrites.length === 0 && !savesTab) return saveAndEdit()
    return withWorkKept(new Map(editOpen().map(({ document, edited }) => [document, edited])), saveAndEdit)
  })
}

/** Resolves once the closed documents have had every edit, undo and redo that is on its way to them. */
export function workspaceEditsDone(): Promise<void> {
  return editLock(() => undefined)
}

/** The same, but resolves to false, once, after one of those has failed. */
export function workspaceEditsSaved(): Promise<boolean> {
  return editLock(() => {
    const succeeded = !hasFailed
    hasFailed = false
    return succeeded
  })
}

/** For work that has just been given up by an undo step of `document`, which these then join. */
export async function takeBackInFiles(changes: FileChange[], document: OpenDocument): Promise<void> {
  const whole = new Map<string, FileChange>()
  for (const { file, before, after } of changes.toReversed()) {
    await changeFiles([{ file, before: after, after: before }])
    whole.set(file, { file, before: whole.get(file)?.before ?? after, after: before })
  }
  documentStore.editTogether(document, [], [...whole.values()], { joinsLast: true })
}

/** For undo and redo. What others have changed in those files since is kept. */
function changeFiles(changes: FileChange[]): Promise<void> {
  return editLock(async () => {
    try {
      const saved = new Map((await readSavedDocuments()).documents.map((document) => [document.file, document]))
      const lost: Problem[] = []
      const rewrites = changes.flatMap(({ file, before, after }) => {
        const document = saved.get(file)
        if (document?.content.kind !== before.kind) {
          lost.push(warning(file, 'uses.notRestored'))
          return []
        }
        const { content } = document
        const { content: edited, conflicts } = mergeDocuments(before, content, after)
        if (conflicts.length > 0) lost.push(warning(file, 'uses.partlyRestored'))
        return isSame(edited, content) ? [] : { ...document, edited }
      })
      await withWorkKept(new Map(), () => save(rewrites))
      await followFiles(rewrites)
      report(lost, TOPIC)
    } catch (error) {
      hasFailed = true
      const offers = [{ label: 'uses.tryAgain' as const, accept: () => changeFiles(changes) }]
      report([toProblem(error, ''), { severity: 'error', file: '', key: 'uses.noneRestored', offers }])
    }
  })
}

async function save(rewrites: Rewrite[]): Promise<void> {
  if (rewrites.length > 0) await runJob(t('app.save'), 'saveTogether', { files: rewrites.map(asFile) })
}

/** Those that an open document is drawn from need not wait for the watcher. */
async function followFiles(rewrites: Rewrite[]): Promise<void> {
  for (const { file } of rewrites) {
    const held = documentStore.find(file)
    if (held) await attempt(() => followOwnFile(held))
  }
}

function asFile({ file, fingerprint, edited }: Rewrite): FileToSave {
  return { file, fingerprint, text: serializeDocument(edited, file) }
}

function asSaved({ name, file, edited }: Rewrite): NamedDocument {
  return { name, file, content: edited }
}

function leftUnchanged(problem: Problem): Problem[] {
  return [warning(problem.file, 'uses.leftUnchanged'), { ...problem, severity: 'warning' }]
}
