import weakMemoize from '@emotion/weak-memoize'
import { debounce, once } from 'es-toolkit'
import { create } from 'zustand'
import { compareNaturally } from '#shared/base/names'
import { toProblem, type Problem } from '#shared/base/problems'
import type { NamedDocument } from '#shared/project/documents'
import type { WorkspaceConfig } from '#shared/project/workspace/config'
import { usesIn, usesInConfig } from '#shared/uses/findUses'
import type { DocumentKey, Subject, Use } from '#shared/uses/subject'
import { call, onMainEvent } from '../bridge/call'
import { documentStore } from '../documents/Tab'
import { readSavedDocuments, withOpenDocuments, type SavedDocuments } from '../documents/workspaceDocuments'
import { attempt } from '../notices/notices'
import { useWorkspace, workspaceFolder } from '../workspace/workspace'
import { keyOf } from './documentKeys'

export interface FoundUses {
  /** Those that use it, by name. */
  documents: UsingDocument[]
  /** In the workspace's framefall.json. */
  inConfig: Use[]
  /** An error for each file that could not be searched, and so may use it too. */
  problems: Problem[]
}

interface UsingDocument extends NamedDocument {
  key: DocumentKey
  uses: Use[]
}

/** What a search needs from the disk. */
interface Saved extends SavedDocuments {
  config?: WorkspaceConfig
}

interface Search {
  /** The panel is closed while there is none. */
  subject?: Subject
  saved?: Saved
  /** Absent until the disk has been read. */
  found?: FoundUses
}

const SETTLE_MS = 250

export const useSearch = create<Search>(() => ({}))

/** Shows its uses in the panel, which follows every edit until it is closed. */
export async function findUses(subject: Subject): Promise<void> {
  followChanges()
  useSearch.setState({ subject }, true)
  await readAgain()
}

export function closeSearch(): void {
  useSearch.setState({}, true)
}

const followChanges = once(() => {
  documentStore.subscribe(debounce(searchAgain, SETTLE_MS))
  onMainEvent(
    'filesChanged',
    debounce(() => void readAgain(), SETTLE_MS),
  )
  useWorkspace.subscribe(({ folder }, before) => folder !== before.folder && closeSearch())
})

async function readAgain(): Promise<void> {
  if (!useSearch.getState().subject) return
  await attempt(async () => useSearch.setState({ saved: await readSaved() }), 'uses')
  if (useSearch.getState().saved) searchAgain()
  else closeSearch()
}

function searchAgain(): void {
  const { subject, saved } = useSearch.getState()
  if (subject && saved) useSearch.setState({ found: search(subject, saved) })
}

async function readSaved(): Promise<Saved> {
  const [saved, path] = [await readSavedDocuments(), workspaceFolder()]
  try {
    return { ...saved, config: path === undefined ? undefined : await call('readSettings', { path }) }
  } catch (error) {
    return { ...saved, problems: [...saved.problems, toProblem(error, '')] }
  }
}

/** By the subject, the content of its document, and the content searched. An edit has only its own searched again. */
const cachedUses = weakMemoize((_subject: Subject) => weakMemoize((_home: object) => new WeakMap<object, Use[]>()))

function search(subject: Subject, saved: Saved): FoundUses {
  const { all, problems } = withOpenDocuments(saved)
  const homeKey = 'document' in subject ? subject.document : null
  // A shared tileset may lie outside the workspace.
  const home = (all.find((each) => keyOf(each) === homeKey) ?? documentStore.find(homeKey))?.content
  const known = cachedUses(subject)(home ?? subject)
  const documents = all
    .map((document): UsingDocument => {
      const [{ name, file, content }, key] = [document, keyOf(document)]
      const uses = known.get(content) ?? usesIn({ key, content }, subject, home)
      known.set(content, uses)
      return { name, file, content, key, uses }
    })
    .filter(({ uses }) => uses.length > 0)
    .sort((a, b) => compareNaturally(a.name, b.name) || compareNaturally(a.key, b.key))
  const inConfig = subject.kind === 'file' && saved.config ? usesInConfig(saved.config, subject.path) : []
  return { documents, inConfig, problems }
}
