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
import { unsavedElsewhere, type FileChange, type OpenDocument } from '#shared/project/openDocument'
import type { Work } from '#shared/project/recovery/journal'
import { runJob } from '../bridge/call'
import { attempt, report } from '../notices/notices'
import { followOwnFile, writeDocument, type FileToSave } from './ownFile'
import { beginJointEdit, keepTogether } from './recoveryCopies'
import { documentStore, type Tab } from './Tab'
import { openTab, useTabs } from './tabs'
import { readSavedDocuments, withOpenDocuments } from './workspaceDocuments'

/** Pure, and gives back the very same content where it changes nothing. A map comes without its shared tilesets. */
export type WorkspaceEdit = (content: Content, document: NamedDocument) => Content

type Rewrite = SavedDocument & { edited: Content }
type OpenEdit = { document: OpenDocument; edited: Content }

const TOPIC = 'editWorkspace'

/** So that an undo never overtakes the edit that it undoes. */
const editLock = pLimit(1)

let hasFailed = false

documentStore.onJointEdit(
  (changed, inFiles) => void (inFiles.length > 0 ? changeFiles(inFiles, changed) : keepTogether(changed)),
)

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
    const editOpen = (): OpenEdit[] =>
      withOpenDocuments({ documents: [], problems: [] })
        .open.filter((document) => rewrites.every(({ file }) => file !== document.file))
        .map((document) => ({ document, edited: edit(document.content, document) }))
        .filter(({ document, edited }) => edited !== document.content)

    const changes = rewrites.map(({ file, content, edited }) => ({ file, before: content, after: edited }))

    /** As they are now, since the user may have gone on working while the closed ones were saved. */
    function applyToOpen(): number {
      const edits = editOpen()
      const [first] = [...edits.map(({ document }) => document), ...rewrites.map(asSaved)]
      if (first) {
        const { source } = tab && useTabs.getState().tabs.includes(tab) ? tab : openTab(first)
        documentStore.editTogether(source, edits, changes)
      }
      report(problems.flatMap(leftUnchanged), TOPIC)
      return edits.length + rewrites.length
    }

    if (rewrites.length === 0 && !savesTab) return applyToOpen()
    const coming = workAfter(editOpen(), changes, savesTab ? undefined : tab?.source)
    const joint = beginJointEdit(coming.keys(), coming)
    try {
      await joint.kept
      const along = { files: rewrites.map(asFile), jointEdit: joint.id }
      if (tab && savesTab) await writeDocument(tab.source, { coming: (content) => edit(content, tab.source), along })
      else await runJob(t('app.save'), 'saveTogether', along)
      await followFiles(rewrites)
      return applyToOpen()
    } finally {
      await joint.end()
    }
  })
}

/** What the open documents' recovery copies will hold. Giving up the work of `home` then takes back all the rest. */
function workAfter(edits: OpenEdit[], saved: FileChange[], home?: OpenDocument): Map<OpenDocument, Partial<Work>> {
  const others = edits.flatMap(({ document, edited: after }) =>
    document === home || document.file === null ? [] : { file: document.file, before: document.content, after },
  )
  return new Map(
    edits.map(({ document, edited: content }) => [
      document,
      { content, elsewhere: [...unsavedElsewhere(document), ...(document === home ? [...saved, ...others] : [])] },
    ]),
  )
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

/** Gives up recovered work, which `revert` does for one document, and with it what that work did to other files. */
export async function giveUpWork(
  documents: OpenDocument[],
  revert: (document: OpenDocument) => Promise<unknown>,
): Promise<void> {
  const backwards = (document: OpenDocument): FileChange[] =>
    unsavedElsewhere(document)
      .toReversed()
      .map(({ file, before, after }) => ({ file, before: after, after: before }))
  const changes = new Map(documents.map((document) => [document, backwards(document)]))
  const all = [...changes.values()].flat()
  // It is never saved, so the journals keep the work until the files go back.
  const hold = beginJointEdit(all.length > 0 ? documents : [])
  try {
    for (const document of documents) await revert(document)
    if (all.length > 0) await changeFiles(all, documents)
    for (const [document, own] of changes) {
      const whole = new Map<string, FileChange>()
      for (const change of own)
        whole.set(change.file, { ...change, before: whole.get(change.file)?.before ?? change.before })
      if (whole.size > 0 && documentStore.has(document))
        documentStore.editTogether(document, [], [...whole.values()], { joinsLast: true })
    }
  } finally {
    await hold.end()
  }
}

/** For undo and redo, which the `open` documents have had already. What others have changed in the files since is kept. */
function changeFiles(changes: FileChange[], open: OpenDocument[] = []): Promise<void> {
  const joint = beginJointEdit(open)
  return editLock(async () => {
    try {
      const { rewrites, lost } = rewritesFor(changes, (await readSavedDocuments()).documents)
      await joint.kept
      await runJob(t('app.save'), 'saveTogether', { files: rewrites.map(asFile), jointEdit: joint.id })
      await followFiles(rewrites)
      report(lost, TOPIC)
    } catch (error) {
      hasFailed = true
      const offers = [{ label: 'uses.tryAgain' as const, accept: () => changeFiles(changes) }]
      report([toProblem(error, ''), { severity: 'error', file: '', key: 'uses.noneRestored', offers }])
    } finally {
      await joint.end()
    }
  })
}

/** A file may have several changes, which are made in order. */
function rewritesFor(changes: FileChange[], saved: SavedDocument[]): { rewrites: Rewrite[]; lost: Problem[] } {
  const rewrites = new Map(saved.map((document) => [document.file, { ...document, edited: document.content }]))
  const lost = new Map<string, Problem>()
  for (const { file, before, after } of changes) {
    const rewrite = rewrites.get(file)
    if (rewrite?.content.kind !== before.kind) {
      lost.set(file, warning(file, 'uses.notRestored'))
      continue
    }
    const { content, conflicts } = mergeDocuments(before, rewrite.edited, after)
    if (conflicts.length > 0) lost.set(file, warning(file, 'uses.partlyRestored'))
    rewrite.edited = content
  }
  return {
    rewrites: [...rewrites.values()].filter(({ content, edited }) => !isSame(edited, content)),
    lost: [...lost.values()],
  }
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
