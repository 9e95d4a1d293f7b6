import { ChevronDown, ChevronRight, FolderOpen, Images } from 'lucide-react'
import { basename } from 'pathe'
import { createElement, useMemo, useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { perform, type Action } from '../actions/action'
import { ActionContextMenu } from '../actions/ActionMenu'
import { call } from '../bridge/call'
import { openFrameFolder, openPaths } from '../documents/open'
import { attempt } from '../notices/notices'
import { Button, IconButton } from '../ui/Button'
import { ListRow } from '../ui/ListRow'
import { Hint, Section } from '../ui/Section'
import { VirtualRows } from '../ui/VirtualRows'
import { fileIcon } from '../workspace/fileIcon'
import { useWorkspace } from '../workspace/workspace'
import { openFolder } from './actions'
import { fileRows, type FileRow } from './fileRows'
import css from './FileTree.module.css'

interface Props {
  activeFile: string | null
  /** What the editors can do with a file, beyond opening it. */
  actionsFor: (file: string) => Action[]
}

export function FileTree(props: Props): JSX.Element {
  const folder = useWorkspace((state) => state.folder)
  if (folder !== null) return <Files key={folder} folder={folder} {...props} />
  return (
    <Section title={t('app.workspace')}>
      <Hint>{t('app.noWorkspace')}</Hint>
      <Button icon={FolderOpen} onClick={() => perform(openFolder)}>
        {t(openFolder.label)}
      </Button>
    </Section>
  )
}

function Files({ folder, activeFile, actionsFor }: Props & { folder: string }): JSX.Element {
  const files = useWorkspace((state) => state.files)
  const [expanded, setExpanded] = useState<ReadonlySet<string>>(new Set())
  const rows = useMemo(() => fileRows(folder, files, expanded), [folder, files, expanded])

  function toggle(path: string): void {
    const next = new Set(expanded)
    if (!next.delete(path)) next.add(path)
    setExpanded(next)
  }

  function renderRow({ path, name, depth, isFolder }: FileRow): JSX.Element {
    const chevron = expanded.has(path) ? ChevronDown : ChevronRight
    const menu = (): Action[] => [
      isFolder
        ? { label: 'app.openAsFrames', run: () => openFrameFolder(path) }
        : { label: 'app.open', run: () => openPaths([path]) },
      ...(isFolder ? [] : actionsFor(path)),
      { label: 'app.reveal', separated: true, run: () => call('reveal', { path }) },
    ]
    return (
      <ActionContextMenu actions={menu}>
        <ListRow
          label={name}
          depth={depth}
          selected={path === activeFile}
          aria-expanded={isFolder ? expanded.has(path) : undefined}
          leading={createElement(isFolder ? chevron : fileIcon(path))}
          tools={isFolder && <FramesButton folder={path} />}
          onClick={() => (isFolder ? toggle(path) : void openPaths([path]))}
        />
      </ActionContextMenu>
    )
  }

  return (
    <Section title={basename(folder)} tools={rows.length > 0 && <FramesButton folder={folder} />} flush grow>
      {rows.length === 0 && <Hint>{t('app.emptyWorkspace')}</Hint>}
      <VirtualRows label={t('app.files')} rows={rows} keyOf={({ path }) => path}>
        {renderRow}
      </VirtualRows>
    </Section>
  )
}

function FramesButton({ folder }: { folder: string }): JSX.Element {
  const open = (): void => void attempt(() => openFrameFolder(folder))
  return <IconButton className={css.frames} icon={Images} label={t('app.openAsFrames')} onClick={open} />
}
