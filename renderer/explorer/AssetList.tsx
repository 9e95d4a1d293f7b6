import { useVirtualizer } from '@tanstack/react-virtual'
import { clsx } from 'clsx'
import { ChevronDown, ChevronRight } from 'lucide-react'
import { basename } from 'pathe'
import {
  memo,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ComponentProps,
  type DOMAttributes,
  type DragEvent,
  type JSX,
  type MouseEvent,
} from 'react'
import { foldName, stemOf } from '#shared/base/names'
import { hasExtension, SOUND_EXTENSIONS } from '#shared/base/extensions'
import { t } from '#shared/messages/translate'
import type { Action } from '../actions/action'
import { ActionContextMenu } from '../actions/ActionMenu'
import { attempt } from '../notices/notices'
import { requireName } from '../ui/fields'
import { DRAGGED_SOUND } from '../ui/fileDrop'
import { focusedPanel } from '../ui/focus'
import { chordOf } from '../ui/keys'
import { TextField } from '../ui/TextField'
import { useElementSize } from '../ui/useElementSize'
import { shownFolderOf, type Asset } from '../workspace/assets'
import { menuOf, movableTo, moveTo, openAsset, renameTo } from './assetActions'
import css from './AssetBrowser.module.css'
import { AssetPicture } from './AssetPicture'
import { navigate } from './navigate'
import {
  folderAt,
  isFiltered,
  isTree,
  rowIndexOf,
  select,
  selectedPaths,
  selectUpTo,
  toggleSelected,
  useExplorer,
} from './view'

/** In CSS pixels. */
const ROW = { height: 26, picture: 20, indent: 12 }
const TILE = { height: 152, picture: 96, width: 128 }
const DRAGGED_FILES = 'application/x-framefall-files'
const CURSOR_ID = 'asset-cursor'

interface Props {
  root: string
  activeFile: string | null
  /** What the editors can do with a file or folder, beyond opening it. */
  actions: Action<string>[]
}

/** The tree or the thumbnails. Only those in view exist. */
export function AssetList({ root, activeFile, actions }: Props): JSX.Element {
  const view = useExplorer()
  const { rows, selection, cursor, renaming, expanded, gridFolder, clipboard, dropFolder } = view
  const isGrid = gridFolder !== null
  const element = useRef<HTMLDivElement>(null)
  const size = useElementSize(element)
  const columns = isGrid ? Math.max(1, Math.floor((size?.width ?? 0) / TILE.width)) : 1
  const { height } = isGrid ? TILE : ROW
  const lines = useVirtualizer({
    count: Math.ceil(rows.length / columns),
    estimateSize: () => height,
    getScrollElement: () => element.current,
  })

  const cursorIndex = rowIndexOf(rows, cursor)
  // Files that come and go elsewhere must not move the view.
  const scrollToCursor = useEffectEvent((otherwise?: () => void) =>
    cursorIndex < 0 ? otherwise?.() : lines.scrollToIndex(Math.floor(cursorIndex / columns)),
  )
  useEffect(() => scrollToCursor(() => element.current?.scrollTo(0, 0)), [view.query, view.kind, gridFolder, columns])
  useEffect(() => scrollToCursor(), [cursor, view.anchor, renaming])

  const handleKey = useEffectEvent((event: KeyboardEvent) => {
    // A menu or a field leaves the page's focus on nothing, while the panel keeps its own.
    const isStray = document.activeElement === document.body && !document.querySelector('[role=dialog]')
    if (focusedPanel() !== 'files' || !(isStray || document.activeElement === element.current)) return
    const linesInView = Math.max(1, Math.floor((size?.height ?? 0) / height))
    if (!navigate(chordOf(event), { columns, linesInView })) return
    event.preventDefault()
    element.current?.focus()
  })
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => handleKey(event)
    window.addEventListener('keydown', listener, { capture: true })
    return () => window.removeEventListener('keydown', listener, { capture: true })
  }, [])

  const cut = new Set(clipboard?.isCut ? clipboard.paths : [])
  const items = lines.getVirtualItems().flatMap(({ index: line, start }) =>
    rows.slice(line * columns, (line + 1) * columns).map((asset, column) => {
      const { path, name, kind } = asset
      const place = shownFolderOf(asset, root)
      return (
        <Item
          key={path}
          asset={asset}
          top={start}
          column={column}
          columns={isGrid ? columns : undefined}
          level={isTree(view) ? (place === '' ? 1 : place.split('/').length + 1) : undefined}
          place={isFiltered(view) ? place : undefined}
          title={place === '' ? name : `${place}/${name}`}
          isExpanded={kind === 'folder' && isTree(view) ? expanded.has(path) : undefined}
          isSelected={selection.has(path)}
          isCursor={path === cursor}
          isActive={path === activeFile}
          isCut={cut.has(path)}
          isDropTarget={path === dropFolder}
          isRenaming={path === renaming}
        />
      )
    }),
  )

  return (
    <ActionContextMenu actions={() => menuOf(actions)}>
      <div
        ref={element}
        role={isGrid ? 'listbox' : 'tree'}
        aria-label={t('app.files')}
        aria-multiselectable
        aria-activedescendant={items.some(({ key }) => key === cursor) ? CURSOR_ID : undefined}
        tabIndex={0}
        className={css.list}
        data-drop-target={dropFolder === (gridFolder ?? root)}
        onPointerDown={({ target, currentTarget, nativeEvent }) => {
          const isOnScrollbar = target === currentTarget && nativeEvent.offsetX >= currentTarget.clientWidth
          const isOnBlank = target === currentTarget || target === currentTarget.firstChild
          if (isOnBlank && !isOnScrollbar) select([])
        }}
        {...dropsInto(gridFolder ?? root)}
      >
        <div style={{ height: lines.getTotalSize() }}>{items}</div>
      </div>
    </ActionContextMenu>
  )
}

interface ItemProps {
  asset: Asset
  top: number
  column: number
  /** Among thumbnails. */
  columns?: number
  /** In the tree, from 1. */
  level?: number
  /** Its folder, among what a search found. */
  place?: string
  title: string
  isExpanded?: boolean
  isSelected: boolean
  isCursor: boolean
  isActive: boolean
  isCut: boolean
  isDropTarget: boolean
  isRenaming: boolean
}

const Item = memo(function Item(props: ItemProps): JSX.Element {
  const { asset, top, column, columns, level = 1, place, isExpanded, isSelected, isCursor, isRenaming } = props
  const { path, name, kind } = asset
  // Beside the editor, nothing moves until it is pointed at.
  const [isHovered, setIsHovered] = useState(false)
  const isTile = columns !== undefined
  const stem = kind === 'folder' ? name : stemOf(name)
  const detail = isTile ? place || name.slice(stem.length + 1) : place && basename(place)
  const Chevron = isExpanded ? ChevronDown : ChevronRight
  const opensByClick = kind === 'sound' || isExpanded !== undefined
  const style = isTile
    ? { top, height: TILE.height, left: `${(100 * column) / columns}%`, width: `${100 / columns}%` }
    : { top, height: ROW.height, paddingLeft: ROW.indent * level }

  function click({ shiftKey, ctrlKey, metaKey, detail: clicks }: MouseEvent): void {
    if (shiftKey) return selectUpTo(path)
    if (ctrlKey || metaKey) return toggleSelected(path)
    select([path])
    if (clicks === (opensByClick ? 1 : 2)) openAsset(asset)
  }

  function ensureSelected(): void {
    if (!isSelected) select([path])
  }

  function startDrag({ dataTransfer }: DragEvent): void {
    ensureSelected()
    dataTransfer.setData(DRAGGED_FILES, path)
    if (hasExtension(path, SOUND_EXTENSIONS)) dataTransfer.setData(DRAGGED_SOUND, path)
    dataTransfer.effectAllowed = 'move'
  }

  const gestures: ComponentProps<'div'> = {
    draggable: true,
    onClick: click,
    onContextMenu: ensureSelected,
    onDragStart: startDrag,
    onPointerEnter: () => setIsHovered(true),
    onPointerLeave: () => setIsHovered(false),
    ...dropsInto(folderAt(asset)),
  }
  return (
    <div
      id={isCursor ? CURSOR_ID : undefined}
      role={isTile ? 'option' : 'treeitem'}
      aria-label={name}
      aria-description={place}
      aria-level={props.level}
      aria-expanded={isExpanded}
      aria-selected={isSelected}
      aria-current={props.isActive}
      title={props.title}
      className={clsx(css.item, isTile ? css.tile : css.row, isCursor && css.cursor, props.isCut && css.cut)}
      data-drop-target={props.isDropTarget}
      style={style}
      {...(!isRenaming && gestures)}
    >
      {isExpanded === undefined ? (
        <AssetPicture asset={asset} size={(isTile ? TILE : ROW).picture} plays={isTile || isHovered} />
      ) : (
        <Chevron className={css.chevron} />
      )}
      {isRenaming ? <NameEntry asset={asset} /> : <span className={css.name}>{isTile ? stem : name}</span>}
      {detail && !isRenaming && <span className={css.place}>{detail}</span>}
    </div>
  )
})

/** The extension is out of reach, since it says what the file is. */
function NameEntry({ asset: { path, name, kind } }: { asset: Asset }): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => input.current?.focus(), [])
  const stem = kind === 'folder' ? name : stemOf(name)
  const ending = name.slice(stem.length)
  const withEnding = (text: string): string => (foldName(text).endsWith(foldName(ending)) ? text : text + ending)
  return (
    <TextField
      ref={input}
      label={t('browser.name')}
      className={css.entry}
      value={stem}
      spellCheck={false}
      validate={requireName}
      onCommit={(text) => void attempt(() => renameTo(path, withEnding(text.trim())))}
      onBlur={() => useExplorer.setState({ renaming: null })}
    />
  )
}

/** The handlers with which an element takes the selected files, when they are dragged onto it. */
export function dropsInto(folder: string): Pick<DOMAttributes<Element>, 'onDragOver' | 'onDragLeave' | 'onDrop'> {
  const isOurs = ({ dataTransfer }: DragEvent<Element>): boolean => dataTransfer.types.includes(DRAGGED_FILES)
  return {
    onDragOver(event) {
      if (!isOurs(event)) return
      event.stopPropagation()
      const accepts = useExplorer.getState().dropFolder === folder || movableTo(folder, selectedPaths()).length > 0
      if (accepts) event.preventDefault()
      useExplorer.setState({ dropFolder: accepts ? folder : null })
    },
    onDragLeave: () => useExplorer.setState({ dropFolder: null }),
    onDrop(event) {
      if (!isOurs(event)) return
      event.stopPropagation()
      useExplorer.setState({ dropFolder: null })
      void attempt(() => moveTo(folder, selectedPaths()))
    },
  }
}
