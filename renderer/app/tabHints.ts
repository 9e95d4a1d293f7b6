import { dirname } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { documentFileName, type DocumentKind } from '#shared/project/documents'

interface TabLabel {
  name: string
  kind: DocumentKind
  /** Its document or, before it has one, what it was imported from. */
  path: string | undefined
}

/** For each tab, the least that tells it from the others of its name. Most need nothing. */
export function tabHints(tabs: TabLabel[]): (string | undefined)[] {
  const byName = groupBy(tabs, ({ name }) => name)
  return tabs.map((tab) => hintOf(tab, byName.get(tab.name) ?? []))
}

function hintOf(tab: TabLabel, namesakes: TabLabel[]): string | undefined {
  if (namesakes.length < 2) return undefined
  const alike = namesakes.filter(({ kind }) => kind === tab.kind)
  if (alike.length === 1) return documentFileName('', tab.kind)
  const others = alike.filter((other) => other !== tab).map((other) => `/${foldersOf(other).join('/')}`)
  const ends = foldersOf(tab).map((_, index, folders) => folders.slice(-index - 1).join('/'))
  return ends.find((end) => !others.some((other) => other.endsWith(`/${end}`))) ?? `(${alike.indexOf(tab) + 1})`
}

function foldersOf({ path }: TabLabel): string[] {
  return path === undefined ? [] : dirname(path).split('/')
}
