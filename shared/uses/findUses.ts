import { uniqBy } from 'es-toolkit'
import { foldName } from '../base/names'
import { isWithin } from '../base/paths'
import type { Reference } from '../document/references'
import { referencesOf, type Content } from '../project/documents'
import type { WorkspaceConfig } from '../project/workspace/config'
import { impliedAnimationUses } from './animations'
import { nameUses } from './names'
import { terrainUses, tileUses, usesInMap } from './tiles'
import type { DocumentKey, Subject, Use } from './subject'

/** A document without its parts. */
export interface Searched {
  key: DocumentKey
  content: Content
}

/** `home` is the content of the subject's `document`, if it has one. */
export function usesIn(searched: Searched, subject: Subject, home?: Content): Use[] {
  const { key, content } = searched
  switch (subject.kind) {
    case 'file':
      return referring(content, ({ role, to }) => role !== 'object' && isWithin(subject.path, to))
    case 'object':
      return key === subject.document
        ? referring(content, ({ role, to }) => role === 'object' && to === subject.id)
        : []
    case 'animation': {
      if (home?.kind !== 'sprite') return []
      const name = home.animations.find(({ id }) => id === subject.id)?.name
      if (name === undefined) return []
      const names = ({ to, animations = [] }: Reference): boolean =>
        to === subject.document && animations.some((each) => foldName(each) === foldName(name))
      const implied = impliedAnimationUses(content, { file: subject.document, sprite: home, name })
      return [...referring(content, names), ...implied]
    }
    case 'tileset': {
      const links = referring(content, ({ role, to }) => role === 'tileset' && to === subject.document)
      return [...links, ...usesInMap(content, key, subject)]
    }
    case 'tiles':
      return tileUses(content, key, subject, subject.keys)
    case 'terrain':
      return terrainUses(content, key, subject, home)
    default:
      return content.kind === 'sprite' ? nameUses(content, subject.kind, subject.name) : []
  }
}

/** What a workspace's framefall.json says of a file or a folder. */
export function usesInConfig({ archives, notes = [] }: WorkspaceConfig, path: string): Use[] {
  const named: [Use['how'], string][] = [
    ...archives.flatMap(({ zip, into }): typeof named => [
      ['archive', zip],
      ['unpackedInto', into],
    ]),
    ...notes.map(({ document }): (typeof named)[number] => ['note', document]),
  ]
  return named.filter(([, to]) => isWithin(path, to)).map(([how, file]) => ({ how, file, place: {} }))
}

/** One use for each place, though a sprite names its sheet once for every slice. */
function referring(content: Content, matches: (reference: Reference) => boolean): Use[] {
  const uses = referencesOf(content)
    .filter(matches)
    .flatMap(({ role, place = {}, holder }) => (role === 'origin' ? [] : { how: role, place, holder }))
  return uniqBy(uses, (use) => JSON.stringify(use))
}
