import { union } from 'es-toolkit'
import { basename } from 'pathe'
import { listOfNames } from '#shared/base/names'
import { isWithin } from '#shared/base/paths'
import { Cancelled } from '#shared/base/problems'
import { t, type MessageKey } from '#shared/messages/translate'
import { referencesOf } from '#shared/project/documents'
import { isDirty, type OpenDocument } from '#shared/project/openDocument'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { call } from '../bridge/call'
import { discardTabs, unsavedOnlyIn } from '../documents/save'
import { documentStore, Tab } from '../documents/Tab'
import { workspaceDocuments } from '../documents/workspaceDocuments'
import { showStatus } from '../notices/notices'
import { ask } from '../ui/Dialog'
import { inWorkspace } from './operations'

/** Asks first if any is in use or has unsaved work. Resolves to whether they went. */
export function trashPaths(paths: string[]): Promise<boolean> {
  return inWorkspace(false, async (folder) => {
    const values = { count: paths.length, name: basename(paths[0] ?? '') }
    const text = await consequencesOf(paths, folder)
    if (text && !(await ask({ title: t('move.trashTitle', values), text, choices: ['move.trash'] })))
      throw new Cancelled()
    for (const path of paths) {
      await call('trashFile', { folder, path })
      const open = openAmong([path])
      discardTabs(tabsOf(open))
      for (const document of open) documentStore.remove(document)
    }
    showStatus(t('move.trashed', values))
    return true
  })
}

/** Empty when there are none. */
async function consequencesOf(paths: string[], folder: string): Promise<string> {
  const [{ all }, config] = await Promise.all([workspaceDocuments(), call('readSettings', { path: folder })])
  const goes = (file: string | null): boolean => file !== null && paths.some((path) => isWithin(path, file))
  const users = all.filter(
    ({ file, content }) =>
      !goes(file) && referencesOf(content).some(({ role, to }) => role !== 'origin' && role !== 'target' && goes(to)),
  )
  const open = openAmong(paths)
  const isListed = config.archives.some(({ zip }) => goes(zip))
  const unpacked = config.archives.filter(
    ({ zip, into }) => !goes(zip) && (goes(into) || (into !== folder && paths.some((path) => isWithin(into, path)))),
  )
  return [
    ...sentence('move.usedBy', [...users, ...(isListed ? [{ name: CONFIG_NAME }] : [])]),
    ...sentence('move.unsaved', union(open.filter(isDirty), unsavedOnlyIn(tabsOf(open)))),
    ...sentence(
      'move.comesBack',
      unpacked.map(({ zip }) => ({ name: basename(zip) })),
    ),
  ].join(' ')
}

function sentence(key: MessageKey, named: { name: string }[]): string[] {
  return named.length > 0 ? [t(key, { names: listOfNames(named) })] : []
}

function openAmong(paths: string[]): OpenDocument[] {
  return documentStore.documents.filter(({ file }) => file !== null && paths.some((path) => isWithin(path, file)))
}

function tabsOf(documents: OpenDocument[]): Tab[] {
  return documents.flatMap((document) => Tab.of(document) ?? [])
}
