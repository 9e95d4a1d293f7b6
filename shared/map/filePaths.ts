import { basename, dirname, isAbsolute, normalize } from 'pathe'
import { foldName } from '../base/names'
import { commonFolder, holdsEverything, relative, resolve } from '../base/paths'
import type { Reference } from '../document/references'
import type { FileProperty } from '../types/links'

/** `text` is relative to `folder`. A game reads it from the map's folder, which is another for a tileset's or a template's. */
export function importedPath(text: string, folder: string, mapFolder = folder): FileProperty {
  const value = resolve(folder, text)
  const isMoved = mapFolder !== folder && !isAbsolute(text)
  return { value, asWritten: isMoved ? relativePath({ value }, mapFolder) : text, writtenIn: mapFolder }
}

/**
 * A `file` property as a path from the map's folder, or as it was written if it still names the file that it was
 * imported with. One that would lead through the top of the author's disk is only the file's name.
 */
export function relativePath(property: FileProperty, folder: string): string {
  const { value, asWritten } = property
  if (asWritten && isAsImported(property, asWritten)) return asWritten
  if (value === '') return ''
  const path = relative(folder, value)
  const isFar = isAbsolute(path) || (path.startsWith('../') && holdsEverything(commonFolder([`${folder}/.`, value])))
  return isFar ? basename(value) : path
}

function isAsImported({ value, writtenIn }: FileProperty, asWritten: string): boolean {
  if (isAbsolute(asWritten)) return false
  if (writtenIn !== undefined) return foldName(resolve(writtenIn, asWritten)) === foldName(value)
  // Where the folder was not kept, only the end of the path can tell.
  return foldName(value).endsWith(foldName(`/${normalize(asWritten).replace(/^(\.\.\/)+|\/$/g, '')}`))
}

/** The `folder` for `relativePath`. An unsaved document has none of its own, so it is the one that holds all its files. */
export function folderOfDocument(file: string | null, references: Reference[]): string {
  if (file !== null) return dirname(file)
  const files = references.flatMap(({ role, to }) =>
    ['object', 'target', 'types', 'room', 'world'].includes(role) ? [] : to,
  )
  return references.find(({ role, holder }) => role === 'origin' && holder !== undefined)?.to ?? commonFolder(files)
}
