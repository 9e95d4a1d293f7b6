import { failure, unlessFailed, warning, type Problem } from '../base/problems'
import { stemOf } from '../base/names'
import { labelOfObject } from '../map/behaviors'
import { allObjects, findObject } from '../map/layers'
import type { GameMap } from '../map/model'
import type { Content, NamedDocument } from '../project/documents'

/** Of a map that is ready for export. `open` throws where a file cannot be read. */
export async function doorFaults(
  { name, file, content: map }: NamedDocument<GameMap>,
  open: (file: string) => Promise<NamedDocument>,
): Promise<Problem[]> {
  const contentAt = async (to: string | undefined): Promise<Content | undefined> =>
    to === undefined ? undefined : (await unlessFailed(open(to)))?.content

  /** An exported room that is read by itself does not say which world it is of. */
  async function isInSameWorld(other: GameMap): Promise<boolean> {
    if (map.world === undefined) return file === null || other === (await contentAt(file))
    return (await contentAt(map.world)) === (await contentAt(other.world))
  }

  const faults: Problem[] = []
  for (const object of allObjects(map)) {
    if (object.behavior?.kind !== 'door') continue
    const { to, room } = object.behavior
    const home = room === undefined ? map : await contentAt(room)
    const values = { door: labelOfObject(object), room: stemOf(room ?? '') }
    if (!to) faults.push(failure(file ?? name, 'behaviors.noTarget', values))
    else if (home?.kind !== 'map' || (home !== map && !(await isInSameWorld(home))))
      faults.push(failure(file ?? name, 'behaviors.lostRoom', values))
    else if (!findObject(home, to)) faults.push(failure(file ?? name, 'behaviors.lostTarget', values))
  }
  return faults
}

/** What a map's locks and goals ask for that nothing gives, in any of the maps that are `played` together. */
export function itemWarnings(map: GameMap, played: GameMap[], file: string): Problem[] {
  const given = new Set(played.flatMap(allObjects).map(({ behavior }) => behavior?.gives))
  return allObjects(map).flatMap((object) => {
    const { kind, needs, after = [] } = object.behavior ?? {}
    const key = kind === 'lock' ? 'behaviors.lockLacksItem' : 'behaviors.goalLacksItem'
    const lacking = (needs === undefined ? after : [needs]).filter((item) => !given.has(item))
    return lacking.map((item) => warning(file, key, { holder: labelOfObject(object), item }))
  })
}
