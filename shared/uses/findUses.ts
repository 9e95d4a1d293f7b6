import { uniqBy } from 'es-toolkit'
import { foldName } from '../base/names'
import { isWithin } from '../base/paths'
import type { DocumentPlace, Reference } from '../document/references'
import { referencesOf, type Content } from '../project/documents'
import { instancesOf, type TypesUser } from '../project/instances'
import type { WorkspaceConfig } from '../project/workspace/config'
import { NO_TYPES, type ProjectTypes } from '../types/model'
import { typeOf } from '../types/resolve'
import { impliedAnimationUses } from './animations'
import { itemUses } from './items'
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
      return referring(
        content,
        ({ role, to, room = key }) => role === 'object' && to === subject.id && room === subject.document,
      )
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
    case 'type':
      return home?.kind === 'types' ? typeUses(content, subject, home) : []
    case 'item': {
      const isLinked = content.kind === 'map' && content.typesFile === subject.document
      return itemUses(content, subject.name, isLinked && home?.kind === 'types' ? home : NO_TYPES)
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
export function usesInConfig({ archives, notes = [], targets = [] }: WorkspaceConfig, path: string): Use[] {
  const named: [Use['how'], string][] = [
    ...archives.flatMap(({ zip, into }): typeof named => [
      ['archive', zip],
      ['unpackedInto', into],
    ]),
    ...notes.map(({ document }): (typeof named)[number] => ['note', document]),
    ...targets.map(({ folder }): (typeof named)[number] => ['target', folder]),
  ]
  return named.filter(([, to]) => isWithin(path, to)).map(([how, file]) => ({ how, file, place: {} }))
}

function typeUses(content: Content, subject: Subject & { kind: 'type' }, types: ProjectTypes): Use[] {
  function within(user: TypesUser, outer: DocumentPlace): Use[] {
    const instances = user.typesFile === subject.document ? instancesOf(user) : []
    return instances.flatMap(({ instance, site }) =>
      typeOf(instance, types)?.id === subject.id ? { how: 'instance', place: { ...outer, ...site.place } } : [],
    )
  }
  if (content.kind === 'types' || content.kind === 'world') return []
  const tilesets = content.kind === 'map' ? content.tilesets : []
  return [...within(content, {}), ...tilesets.flatMap(({ id, tileset }) => within(tileset, { tileset: id }))]
}

/** One use for each place, though a sprite names its sheet once for every slice. */
function referring(content: Content, matches: (reference: Reference) => boolean): Use[] {
  const uses = referencesOf(content)
    .filter(matches)
    .flatMap(({ role, place = {}, holder, isDoor }): Use[] =>
      role === 'origin' ? [] : [{ how: isDoor ? 'door' : role, place, holder }],
    )
  return uniqBy(uses, (use) => JSON.stringify(use))
}
