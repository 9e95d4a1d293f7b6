import { ChevronRight, FolderOpen, Image, LayoutGrid, ListFilter, Volume2, X } from 'lucide-react'
import { basename } from 'pathe'
import { Fragment, type ComponentProps, type JSX } from 'react'
import { foldersDownTo } from '#shared/base/paths'
import { t } from '#shared/messages/translate'
import { DOCUMENT_KINDS } from '#shared/project/documents'
import { perform } from '../actions/action'
import { Button, IconButton } from '../ui/Button'
import { usePanel } from '../ui/focus'
import { describeChord } from '../ui/keys'
import { SearchField } from '../ui/SearchField'
import { Hint, Section } from '../ui/Section'
import { Select } from '../ui/Select'
import type { AssetKind } from '../workspace/assets'
import { DOCUMENT_ICONS } from '../workspace/fileIcon'
import { useWorkspace } from '../workspace/workspace'
import { openFolder } from './actions'
import { toggleThumbnails } from './assetActions'
import css from './AssetBrowser.module.css'
import { AssetList, dropsInto } from './AssetList'
import { isFiltered, select, show, showFolder, useExplorer } from './view'

type Props = Omit<ComponentProps<typeof AssetList>, 'root'>

/** With no more files than this, the tree needs no search field. */
const FEW_FILES = 12

/** The workspace's files as a tree, for the sidebar. */
export function AssetTree(props: Props): JSX.Element {
  const root = useWorkspace((state) => state.folder)
  const hasMany = useWorkspace(({ files }) => files.length > FEW_FILES)
  const found = useFoundCount()
  if (root === null) {
    return (
      <Section title={t('app.workspace')}>
        <Hint>{t('app.noWorkspace')}</Hint>
        <Button icon={FolderOpen} onClick={() => perform(openFolder)}>
          {t(openFolder.label)}
        </Button>
      </Section>
    )
  }
  const tools = <ThumbnailsButton icon={LayoutGrid} label={t('browser.thumbnails')} />
  return (
    <Section title={basename(root)} count={found} tools={tools} panel="files" flush grow>
      {(hasMany || found !== undefined) && <Filters />}
      <EmptyHint root={root} />
      <AssetList root={root} {...props} />
    </Section>
  )
}

/** One folder's thumbnails, in place of the editor. */
export function AssetGrid({ folder, ...props }: Props & { folder: string }): JSX.Element {
  const root = useWorkspace((state) => state.folder) ?? folder
  const dropFolder = useExplorer((view) => view.dropFolder)
  return (
    <main aria-label={t('browser.thumbnails')} className={css.grid} {...usePanel('files')}>
      <header>
        <nav aria-label={t('browser.folders')}>
          {foldersDownTo(root, folder).map((each) => (
            <Fragment key={each}>
              {each !== root && <ChevronRight />}
              <Button
                variant="quiet"
                aria-current={each === folder}
                data-drop-target={each === dropFolder}
                onClick={() => showFolder(each)}
                {...dropsInto(each)}
              >
                {basename(each).normalize('NFC')}
              </Button>
            </Fragment>
          ))}
        </nav>
        <span className={css.place}>{useFoundCount()}</span>
        <Filters />
        <ThumbnailsButton icon={X} label={t('browser.closeThumbnails')} />
      </header>
      <EmptyHint root={root} />
      <AssetList root={root} {...props} />
    </main>
  )
}

function ThumbnailsButton(props: ComponentProps<typeof IconButton>): JSX.Element {
  const shortcut = describeChord(toggleThumbnails.keys?.[0] ?? '')
  return <IconButton {...props} shortcut={shortcut} onClick={() => perform(toggleThumbnails)} />
}

function useFoundCount(): number | undefined {
  return useExplorer((view) => (isFiltered(view) ? view.rows.length : undefined))
}

function Filters(): JSX.Element {
  const [query, kind] = [useExplorer((view) => view.query), useExplorer((view) => view.kind)]
  const selectFirst = (): void =>
    select(
      useExplorer
        .getState()
        .rows.slice(0, 1)
        .map(({ path }) => path),
    )
  return (
    <div role="search" className={css.filters}>
      <SearchField
        label={t('browser.search')}
        value={query}
        onChange={(text) => show({ query: text })}
        onAccept={selectFirst}
      />
      <Select<AssetKind | 'any'>
        label={t('browser.kind')}
        icon={ListFilter}
        compact
        value={kind ?? undefined}
        options={[
          { value: 'any', label: t('browser.everyKind'), icon: ListFilter },
          ...DOCUMENT_KINDS.map((value) => ({ value, label: t(`app.menu_${value}`), icon: DOCUMENT_ICONS[value] })),
          { value: 'art', label: t('browser.art'), icon: Image },
          { value: 'sound', label: t('browser.sound'), icon: Volume2 },
        ]}
        onChange={(chosen) => show({ kind: chosen === 'any' ? null : chosen })}
      />
    </div>
  )
}

function EmptyHint({ root }: { root: string }): JSX.Element | null {
  const isListed = useWorkspace(({ listing }) => listing.has(root))
  const message = useExplorer((view) => {
    if (view.rows.length > 0) return undefined
    if (isFiltered(view)) return 'browser.noMatch'
    return (view.gridFolder ?? root) === root ? 'app.emptyWorkspace' : 'browser.emptyFolder'
  })
  return isListed && message ? <Hint>{t(message)}</Hint> : null
}
