// The project's types, for the editors that show instances of them, and the changes that instances must follow.

import weakMemoize from '@emotion/weak-memoize'
import pLimit from 'p-limit'
import { join } from 'pathe'
import { Cancelled } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import {
  documentFileName,
  documentKindOf,
  linkedPaths,
  mergeDocuments,
  serializeDocument,
  type Content,
  type NamedDocument,
} from '#shared/project/documents'
import { followTypes, instancesIn } from '#shared/project/instances'
import type { TypesChange } from '#shared/types/changes'
import { defineFromUse, undefinedNames } from '#shared/types/infer'
import { NO_TYPES, type ProjectTypes, type UsesTypes } from '#shared/types/model'
import { call } from '../bridge/call'
import { showStatus } from '../notices/notices'
import { useWorkspace, workspaceFolder } from '../workspace/workspace'
import { editWorkspace } from './editWorkspace'
import { placeNewDocument } from './newFiles'
import { openPaths } from './open'
import { typesNow, useSpritesRevision } from './referredDocuments'
import { defineView, documentStore, type Tab } from './Tab'
import { tabOfFile, tabsOfKind, useTabs } from './tabs'
import { workspaceDocuments } from './workspaceDocuments'

export type TypesTab = Tab<ProjectTypes>

const NEW_NAME = 'project'

export const typesView = defineView<ProjectTypes, { selected?: string; naming?: string }>(() => ({}))

/** Those that it links: none while they load, or if they cannot be read. */
export function linkedTypes({ typesFile }: UsesTypes): ProjectTypes {
  return (typesFile === undefined ? undefined : typesNow(typesFile)) ?? NO_TYPES
}

export function useLinkedTypes(user: UsesTypes): ProjectTypes {
  useSpritesRevision()
  return linkedTypes(user)
}

const firstTypesFile = weakMemoize((files: string[]) => files.find((file) => documentKindOf(file) === 'types'))

/** The one that it links or, failing that, would. */
export function typesFileFor({ typesFile }: UsesTypes = {}): string | undefined {
  const open = documentStore.documents.find(({ content }) => content.kind === 'types')
  return typesFile ?? firstTypesFile(useWorkspace.getState().files) ?? open?.file ?? undefined
}

/** Opens a types document, which is made now if there is none. */
export async function openTypes(file = typesFileFor()): Promise<TypesTab> {
  const opened = file ?? (await createTypesFile())
  await openPaths([opened])
  const found = tabOfFile(opened)
  const [tab] = tabsOfKind(found ? [found] : [], 'types')
  // `openPaths` has said why.
  if (!tab) throw new Cancelled()
  return tab
}

/** Saved at once, since documents can only link a file. */
export async function createTypesFile(): Promise<string> {
  const file = await placeTypes(useTabs.getState().active?.document)
  // The list of files may be behind the disk, and other documents may rest on what is there.
  if ((await call('fingerprint', { file })) === null)
    await call('save', { file, text: serializeDocument(NO_TYPES, file) })
  return file
}

/** In the workspace or, without one, beside the document or its art, where an earlier session may have left them. */
async function placeTypes(user: NamedDocument | undefined): Promise<string> {
  const folder = workspaceFolder()
  if (folder !== undefined) return join(folder, documentFileName(NEW_NAME, 'types'))
  const beside = user && (user.file ?? linkedPaths(user.content)[0])
  if (beside !== undefined) {
    const earlier = firstTypesFile(await call('sharedDocumentsBeside', { file: beside }))
    return earlier ?? (await placeNewDocument(NEW_NAME, 'types', beside)).file
  }
  const chosen = await call('chooseSaveFile', { name: NEW_NAME, kind: 'types' })
  if (chosen === null) throw new Cancelled()
  return chosen
}

const typesLock = pLimit(1)

/** Changes the definitions, and the instances in every document with them, as one undo step of `tab`. */
export function changeTypes(
  tab: TypesTab,
  make: (types: ProjectTypes, documents: NamedDocument[]) => TypesChange,
): Promise<void> {
  return typesLock(async () => {
    const { all } = await workspaceDocuments()
    const { file, content: before } = tab.document
    const change = make(before, all)
    // The user may go on editing the types meanwhile.
    const edit = (content: Content): Content => mergeDocuments<Content>(before, content, change.types).content
    const follow = (content: Content): Content => (file === null ? content : followTypes(content, file, before, change))
    const count = all.filter(({ content }) => follow(content) !== content).length
    if (file === null || count === 0) return documentStore.edit(tab.source, edit)

    // The closed documents are about to be saved with names that only the new types know.
    const options = { savesTab: !change.isRemoval }
    await editWorkspace((content, document) => (document.file === file ? edit(content) : follow(content)), tab, options)
    showStatus(t('types.carried', { count }))
  })
}

/** Defines the free-text types and payloads that are in use: all of them, or only those with these names. */
export function defineInUse(tab: TypesTab, only?: string[]): Promise<void> {
  return changeTypes(tab, (types, documents) => {
    const uses = documents.flatMap(({ content }) => instancesIn(content, tab.document.file ?? undefined))
    const names = undefinedNames(types, uses, only)
    const change = defineFromUse(types, uses, names)
    typesView(tab).setState({ selected: change.types.types.find(({ name }) => name === names[0])?.id })
    return change
  })
}
