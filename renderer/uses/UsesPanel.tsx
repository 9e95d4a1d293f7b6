import { Settings, TriangleAlert, X, type LucideIcon } from 'lucide-react'
import { basename, join } from 'pathe'
import { useMemo, useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { Content, DocumentKind } from '#shared/project/documents'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import type { DocumentKey, Use } from '#shared/uses/subject'
import { call } from '../bridge/call'
import type { DocumentPlaces } from '../documents/editor'
import { openPaths } from '../documents/open'
import type { Tab } from '../documents/Tab'
import { activateTab, useTabs } from '../documents/tabs'
import { attempt } from '../notices/notices'
import { IconButton } from '../ui/Button'
import { ListRow } from '../ui/ListRow'
import { Hint, Section } from '../ui/Section'
import { VirtualRows } from '../ui/VirtualRows'
import { DOCUMENT_ICONS } from '../workspace/fileIcon'
import { workspaceFolder } from '../workspace/workspace'
import { keyOf, shownPath } from './documentKeys'
import { closeSearch, useSearch, type FoundUses } from './findUses'
import css from './uses.module.css'

interface Props {
  placesIn: (kind: DocumentKind) => DocumentPlaces<Content> | undefined
  showExports: (tab: Tab) => unknown
}

interface Row {
  key: string
  label: string
  detail: string
  /** A heading has one. */
  icon?: LucideIcon
  go(): unknown
}

export function UsesPanel({ placesIn, showExports }: Props): JSX.Element | null {
  const { subject, found } = useSearch()
  const rows = useMemo(() => (found ? rowsOf(found, { placesIn, showExports }) : []), [found, placesIn, showExports])
  const [visited, setVisited] = useState<{ subject: object; key: string }>()
  if (!subject) return null
  const name = subject.kind === 'file' ? basename(subject.path) : subject.name
  const count = found?.documents.reduce((sum, { uses }) => sum + uses.length, found.inConfig.length)
  const tools = <IconButton icon={X} label={t('uses.close')} onClick={closeSearch} />

  return (
    <div className={css.panel} aria-busy={!found}>
      <Section title={t(`uses.title_${subject.kind}`, { name })} count={count} tools={tools} flush>
        {!found && <Hint>{t('uses.searching')}</Hint>}
        {count === 0 && <Hint>{t(workspaceFolder() === undefined ? 'uses.noneOpen' : 'uses.none')}</Hint>}
        <div className={css.rows}>
          <VirtualRows label={t('uses.results')} rows={rows} keyOf={({ key }) => key}>
            {(row) => (
              <ListRow
                label={row.label}
                detail={row.detail}
                aria-description={row.detail}
                leading={row.icon && <row.icon />}
                depth={row.icon ? 0 : 2}
                data-heading={row.icon !== undefined}
                selected={visited?.subject === subject && visited.key === row.key}
                onClick={() => {
                  setVisited({ subject, key: row.key })
                  void attempt(() => row.go())
                }}
              />
            )}
          </VirtualRows>
        </div>
      </Section>
    </div>
  )
}

function rowsOf({ documents, inConfig, problems }: FoundUses, { placesIn, showExports }: Props): Row[] {
  const config = join(workspaceFolder() ?? '', CONFIG_NAME)
  const reveal = (path: string) => () => call('reveal', { path })
  const ofDocuments = documents.flatMap(({ key, name, file, content, uses }): Row[] => {
    const places = placesIn(content.kind)
    const rows = uses.map(({ place, ...use }, index) => ({
      key: `${key} ${index}`,
      label: place.exports ? t('uses.exports') : places?.describe(content, place).join(' › ') || name,
      detail: describe(use),
      async go() {
        const tab = await open(key, file)
        if (tab) await (place.exports ? showExports(tab) : places?.show(tab, place))
      },
    }))
    const icon = DOCUMENT_ICONS[content.kind]
    return [
      {
        key,
        label: name,
        detail: file === null ? t('uses.notSaved') : shownPath(file),
        icon,
        go: () => open(key, file),
      },
      ...rows,
    ]
  })
  const ofConfig = inConfig.map((use, index) => ({
    key: `${config} ${index}`,
    label: shownPath(use.file ?? ''),
    detail: describe(use),
    go: reveal(config),
  }))
  const configHeading = { key: config, label: CONFIG_NAME, detail: '', icon: Settings, go: reveal(config) }
  const unread = problems.map(({ file, key, values }) => ({
    key: `unread ${file}`,
    label: t('uses.notSearched', { name: shownPath(file) }),
    detail: t(key, values),
    icon: TriangleAlert,
    go: reveal(file),
  }))
  // The unread come first, since the list may be incomplete without them.
  return [...unread, ...ofDocuments, ...(ofConfig.length > 0 ? [configHeading] : []), ...ofConfig]
}

function describe({ how, count = 1, holder = '' }: Omit<Use, 'place'>): string {
  return t(`uses.how_${how}`, { count, holder })
}

/** Resolves once its editor is on screen. */
async function open(key: DocumentKey, file: string | null): Promise<Tab | undefined> {
  const find = (): Tab | undefined => useTabs.getState().tabs.find(({ source }) => keyOf(source) === key)
  if (!find() && file !== null) await openPaths([file])
  const tab = find()
  if (tab) activateTab(tab)
  await new Promise(requestAnimationFrame)
  return tab
}
