import weakMemoize from '@emotion/weak-memoize'
import { memoize } from 'es-toolkit'
import {
  ANIMATION_EXTENSIONS,
  hasExtension,
  IMAGE_EXTENSIONS,
  LDTK_EXTENSIONS,
  SOUND_EXTENSIONS,
  SOURCE_EXTENSIONS,
} from '#shared/base/extensions'
import { isFolderEntry, pathOfEntry, type Listing } from '#shared/base/listing'
import { documentKindOf, type DocumentKind } from '#shared/project/documents'
import { isConfigFile } from '#shared/project/workspace/config'
import { MANIFEST_NAME } from '#shared/document/exportTarget'

/** `other` is what can be opened but has no picture, such as a ZIP or an atlas's data. */
export type AssetKind = DocumentKind | 'art' | 'sound' | 'other' | 'folder'

/** A folder of the workspace, or a file that Framefall has a use for. */
export interface Asset {
  path: string
  /** Composed, as it is shown. */
  name: string
  kind: AssetKind
  isDocument: boolean
  folder: string
}

const KINDS_BY_EXTENSION: [string[], AssetKind][] = [
  [[...IMAGE_EXTENSIONS, ...ANIMATION_EXTENSIONS], 'art'],
  [SOUND_EXTENSIONS, 'sound'],
  [['tmx', 'tmj', ...LDTK_EXTENSIONS], 'map'],
  [['tsx', 'tsj'], 'tileset'],
  [['world'], 'world'],
  // Unity keeps one of these beside every file, and an image opens by its own.
  [SOURCE_EXTENSIONS.filter((extension) => extension !== 'meta' && extension !== 'yy'), 'other'],
]

/** By a folder's entries, which stay the same array until they change. */
const known = new WeakMap<string[], Asset[]>()

/** What lies directly in a folder: documents, then folders, then the other files. */
export function assetsIn(listing: Listing, folder: string): Asset[] {
  const entries = listing.get(folder) ?? []
  const assets =
    known.get(entries) ?? entries.flatMap((entry) => assetOf(folder, entry) ?? []).sort((a, b) => rankOf(a) - rankOf(b))
  known.set(entries, assets)
  return assets
}

/** Each folder is followed by its contents, if it `isOpen`. */
export function assetsBelow(listing: Listing, root: string, isOpen = (_folder: string) => true): Asset[] {
  const assets: Asset[] = []
  function visit(folder: string): void {
    for (const asset of assetsIn(listing, folder)) {
      assets.push(asset)
      if (asset.kind === 'folder' && isOpen(asset.path)) visit(asset.path)
    }
  }
  visit(root)
  return assets
}

/** What a search looks at: not the copies in an export folder. */
export function searchableAssets(listing: Listing, root: string): Asset[] {
  return searchableIn(listing)(root)
}

const searchableIn = weakMemoize((listing: Listing) => {
  const isExported = (entries: string[] = []): boolean =>
    entries.includes(MANIFEST_NAME) && !entries.some(documentKindOf)
  return memoize((root: string) => assetsBelow(listing, root, (folder) => !isExported(listing.get(folder))))
})

/** Its folder as it is shown: from the root, and empty for the root itself. */
export function shownFolderOf({ folder }: Asset, root: string): string {
  return folder.slice(root.length).replace(/^\//, '').normalize('NFC')
}

function assetOf(folder: string, entry: string): Asset | undefined {
  const documentKind = documentKindOf(entry)
  const kind = isFolderEntry(entry)
    ? 'folder'
    : (documentKind ?? KINDS_BY_EXTENSION.find(([extensions]) => hasExtension(entry, extensions))?.[1])
  if (!kind || (kind === 'other' && isConfigFile(entry))) return undefined
  const name = (kind === 'folder' ? entry.slice(0, -1) : entry).normalize('NFC')
  return { path: pathOfEntry(folder, entry), name, kind, isDocument: documentKind !== undefined, folder }
}

function rankOf({ isDocument, kind }: Asset): number {
  return isDocument ? 0 : kind === 'folder' ? 1 : 2
}
