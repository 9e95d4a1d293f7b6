import type { JSONPath } from 'jsonc-parser'
import { isWithin } from '../../base/paths'
import { isRecord, parseJson } from '../../base/text/parseJson'
import { fromStoredPath, toStoredPath } from '../../document/gate'
import type { MovePath } from '../moves'
import { withValue, type ListedArchive } from './config'

/** The lists of a framefall.json, and the keys of their items that hold a path. */
const PATH_KEYS = { archives: ['zip', 'into'], notes: ['document'], targets: ['folder'] }

interface ConfigLink {
  at: JSONPath
  key: string
  path: string
}

export function configLinks(text: string, file: string): ConfigLink[] {
  const json = parseJson(text, file)
  return Object.entries(PATH_KEYS).flatMap(([list, keys]) => {
    const items: unknown[] = isRecord(json) && Array.isArray(json[list]) ? json[list] : []
    return items.flatMap((item, index) =>
      keys.flatMap((key) => {
        const stored = isRecord(item) && item[key]
        return typeof stored === 'string' ? { at: [list, index, key], key, path: fromStoredPath(stored, file) } : []
      }),
    )
  })
}

/**
 * Nothing else in the text changes. The file itself may be among what moves. `carried` are the archives whose `into`
 * changes though that folder stays where it is.
 */
export function withMovedConfigLinks(text: string, file: string, moved: MovePath, carried: ListedArchive[]): string {
  const links = configLinks(text, file)
  return links.reduce((edited, { at, key, path }) => {
    const zip = key === 'into' && links.find((other) => other.key === 'zip' && other.at[1] === at[1])?.path
    const stored = toStoredPath(carried.find((each) => each.zip === zip)?.into ?? moved(path), moved(file))
    return stored === toStoredPath(path, file) ? edited : withValue(edited, at, stored)
  }, text)
}

/** Without the archives and notes whose own file was at this path, or below it. */
export function withoutConfigLinksTo(text: string, file: string, deleted: string): string {
  const gone = configLinks(text, file).filter(
    ({ key, path }) => (key === 'zip' || key === 'document') && isWithin(deleted, path),
  )
  return gone.reduceRight((edited, { at }) => withValue(edited, at.slice(0, 2), undefined), text)
}
