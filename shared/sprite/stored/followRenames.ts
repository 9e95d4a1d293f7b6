// Hit data goes by a box's name, and an attachment by a socket's, so a merge would take a rename for a deletion.

import { mapKeeping, patched } from '../../base/patching'
import { mapVersions, otherSide, SIDES, type Versions } from '../../document/merge'
import type { Animation, Sprite } from '../model'

/** Gives hit data, in all three versions, the name that one side has given to its boxes. */
export function withHitsRenamed(versions: Versions<Animation>): Versions<Animation> {
  if (!versions.base || !(versions.ours.hits ?? versions.theirs.hits)) return versions
  const renames = renamesIn(mapVersions(versions, (animation) => namesByPlace([animation], 'boxes')))
  return mapVersions(versions, (animation) => patched(animation, { hits: renamed(animation.hits, 'name', renames) }))
}

/** Likewise for attachments and their sockets. */
export function withAttachmentsRenamed(versions: Versions<Sprite>): Versions<Sprite> {
  if (!(versions.ours.attachments ?? versions.theirs.attachments)) return versions
  const renames = renamesIn(mapVersions(versions, ({ animations }) => namesByPlace(animations, 'sockets')))
  return mapVersions(versions, (sprite) =>
    patched(sprite, { attachments: renamed(sprite.attachments, 'socket', renames) }),
  )
}

function namesByPlace(animations: Animation[], list: 'boxes' | 'sockets'): Map<string, string> {
  const names = new Map<string, string>()
  for (const { id: frame, poses } of animations.flatMap(({ frames }) => frames)) {
    for (const pose of poses)
      for (const { id, name } of pose[list] ?? []) names.set([frame, pose.direction, id].join(), name)
  }
  return names
}

/** The names that a side has given up for a new one, unless the other side has given them up for something else. */
function renamesIn(places: Versions<Map<string, string>>): Map<string, string> {
  const names = mapVersions(places, (each) => new Set(each.values()))
  const renames = new Map<string, string>()
  for (const side of SIDES) {
    const others = names[otherSide(side)]
    for (const [place, from] of places.base) {
      const to = places[side].get(place)
      const isRename = to !== undefined && !names[side].has(from) && !names.base.has(to)
      if (isRename && others.has(from) !== others.has(to)) renames.set(from, to)
    }
  }
  return renames
}

function renamed<Key extends string, Item extends Record<Key, string>>(
  items: Item[] | undefined,
  key: Key,
  renames: Map<string, string>,
): Item[] | undefined {
  const isFree = (name: string): boolean => !items?.some((item) => item[key] === name)
  return (
    items &&
    mapKeeping(items, (item) => {
      const to = renames.get(item[key])
      return to !== undefined && isFree(to) ? { ...item, [key]: to } : item
    })
  )
}
