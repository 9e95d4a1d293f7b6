// The project's types, applied to whole documents.

import { uniqBy } from 'es-toolkit'
import { mapKeeping, patched } from '../base/patching'
import type { Problem } from '../base/problems'
import { keepBehaviors, withBehaviors } from '../map/behaviors'
import { followTypeSizes, withTypeTags } from '../map/edits/entities'
import { withTypeArt } from '../map/edits/withTypeArt'
import { visitMapInstances, visitTilesetInstances } from '../map/instances'
import type { GameMap, Tileset } from '../map/model'
import { HIT_FIELDS, rolesOf } from '../sprite/hitData'
import { visitSpriteInstances } from '../sprite/instances'
import type { Sprite } from '../sprite/model'
import { editedWithOriginal } from '../sprite/variant'
import type { TypesChange } from '../types/changes'
import { definitionProblems, faultsOf, problemOf, type Fault } from '../types/faults'
import type { SitedInstance } from '../types/infer'
import { NO_TYPES, type InstanceVisitor, type ProjectTypes, type Site } from '../types/model'
import { mapPayload, resolveInstance, typeOf } from '../types/resolve'
import type { Content, NamedDocument } from './documents'
import { linkedFile } from '../types/links'

/** What links a types document for its own instances. */
export type TypesUser = Sprite | GameMap | Tileset

/** Undefined for a file that has not been read, or cannot be. */
export type TypesAt = (file: string) => ProjectTypes | undefined

/** A document to export, whose instances have their types' defaults too. */
export interface ResolvedDocument<Of extends Content = Content> extends NamedDocument<Of> {
  /** The types that it links. */
  definitions?: ProjectTypes[]
}

/** `sharedFile` is that of a tileset which the document only holds. */
function mapUsers<Of extends Content>(content: Of, change: (user: TypesUser, sharedFile?: string) => TypesUser): Of
function mapUsers(content: Content, change: (user: TypesUser, sharedFile?: string) => TypesUser): Content {
  if (content.kind === 'types' || content.kind === 'world') return content
  const changed = change(content)
  if (changed.kind !== 'map') return changed
  const tilesets = mapKeeping(changed.tilesets, (use) =>
    patched(use, { tileset: change(use.tileset, use.shared?.file) as Tileset }),
  )
  return patched(changed, { tilesets })
}

function visitInstances(user: TypesUser, types: ProjectTypes, visit: InstanceVisitor): TypesUser {
  if (user.kind === 'sprite') return visitSpriteInstances(user, visit)
  return user.kind === 'map' ? visitMapInstances(user, types, visit) : visitTilesetInstances(user, types, visit)
}

function usersIn(content: Content): { user: TypesUser; sharedFile?: string }[] {
  const users: { user: TypesUser; sharedFile?: string }[] = []
  mapUsers(content, (user, sharedFile) => {
    users.push({ user, sharedFile })
    return user
  })
  return users
}

export function instancesOf(user: TypesUser): SitedInstance[] {
  const uses: SitedInstance[] = []
  visitInstances(user, NO_TYPES, (instance, site) => {
    uses.push({ instance, site })
    return instance
  })
  return uses
}

export function typesFilesOf(content: Content): string[] {
  return [...new Set(usersIn(content).flatMap(({ user }) => user.typesFile ?? []))]
}

/** The instances that the types in `file` define, or would if they were linked. */
export function instancesIn(content: Content, file: string | undefined): SitedInstance[] {
  return usersIn(content).flatMap(({ user }) => ((user.typesFile ?? file) === file ? instancesOf(user) : []))
}

/** What to export or play, never what to save: each instance has its type's defaults too, and an object its art and behaviour. */
export function withResolvedValues<Of extends Content>(content: Of, typesAt: TypesAt): Of {
  return mapUsers(content, (user) => {
    const types = user.typesFile === undefined ? undefined : typesAt(user.typesFile)
    if (!types) return user.kind === 'map' ? withBehaviors(user, NO_TYPES) : user
    const resolved = visitInstances(user, types, (instance) => resolveInstance(instance, types))
    return resolved.kind === 'map' ? withTypeArt(withTypeTags(withBehaviors(resolved, types), types), types) : resolved
  })
}

/** Where instances do not keep to their types. A box that is the same on many frames counts once. */
export function typeProblems(content: Content, file: string, typesAt: TypesAt): Problem[] {
  if (content.kind === 'types') return definitionProblems(content, file)
  const problems = usersIn(content).flatMap(({ user, sharedFile = file }) => {
    const types = user.typesFile === undefined ? undefined : typesAt(user.typesFile)
    if (!types) return []
    return instancesOf(user).flatMap(({ instance, site }) =>
      faultsOf(instance, types)
        .filter((fault) => !isHitField(user, site, fault))
        .map((fault) => problemOf(fault, [site.name], sharedFile, types)),
    )
  })
  return uniqBy(problems, (problem) => JSON.stringify(problem))
}

/** Hit data has these whatever its type. */
function isHitField(user: TypesUser, { role, name }: Site, { path, holds }: Fault): boolean {
  const isHitBox = user.kind === 'sprite' && role === 'box' && rolesOf(user).get(name) === 'hit'
  return isHitBox && !holds && HIT_FIELDS.some((field) => field === path.join('.'))
}

/** The files that its instances name in fields, as opposed to free properties and the fields of open types. */
export function filesOfFields(content: Content, typesAt: TypesAt): Set<string> {
  const files = new Set<string>()
  for (const { user } of usersIn(content)) {
    const types = user.typesFile === undefined ? undefined : typesAt(user.typesFile)
    if (!types) continue
    for (const { instance } of instancesOf(user)) {
      if (typeOf(instance, types)?.isOpen) continue
      mapPayload(instance, types, (value, { holds }) => {
        if (holds?.kind === 'file') files.add(linkedFile(value)?.value ?? '')
        return value
      })
    }
  }
  return files
}

/** The types that it names as free text, though `types` defines them, because it links no types. */
export function unlinkedNames(content: Content, types: ProjectTypes): string[] {
  const uses = usersIn(content).flatMap(({ user, sharedFile }) =>
    (user.typesFile ?? sharedFile) ? [] : instancesOf(user),
  )
  return [...new Set(uses.flatMap(({ instance }) => typeOf(instance, types)?.name ?? []))]
}

/** Has a document follow a change to the types in `file`. It links them if the change defines a type that it names. */
export function followTypes<Of extends Content>(
  content: Of,
  file: string,
  before: ProjectTypes,
  { types, carry }: TypesChange,
): Of {
  function follow<User extends TypesUser>(user: User): User {
    if ((user.typesFile ?? file) !== file) return user
    let links = user.typesFile !== undefined
    const sized = user.kind === 'map' ? followTypeSizes(keepBehaviors(user, before, types), before, types) : user
    const carried = visitInstances(sized, types, (instance, site) => {
      const after = carry(instance, site)
      links ||= !typeOf(instance, before) && typeOf(after, types) !== undefined
      return after
    })
    return links ? (patched<TypesUser>(carried, { typesFile: file }) as User) : user
  }
  return mapUsers(content, (user) => (user.kind === 'sprite' ? editedWithOriginal(user, follow) : follow(user)))
}
