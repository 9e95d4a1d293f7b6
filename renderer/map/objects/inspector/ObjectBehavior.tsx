import { omit, sortBy } from 'es-toolkit'
import type { JSX } from 'react'
import { patched } from '#shared/base/patching'
import {
  behaviorOfObject,
  doorTargetOf,
  inheritedBehavior,
  overruleBehavior,
  withDoorTarget,
} from '#shared/map/behaviors'
import { updateObjects } from '#shared/map/edits/objects'
import { findObject } from '#shared/map/layers'
import type { GameMap, MapObject } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { firstSettings } from '#shared/types/behavior'
import type { BehaviorKind, BehaviorSettings } from '#shared/types/behaviorModel'
import { setAppearance } from '#shared/types/edits'
import type { ObjectTarget } from '#shared/types/links'
import type { TypeDefinition } from '#shared/types/model'
import { BehaviorFields, KindChoice } from '../../../behaviors/BehaviorFields'
import { itemsInOpenDocuments } from '../../../behaviors/ItemFields'
import { linkedTypes } from '../../../documents/projectTypes'
import { documentStore } from '../../../documents/Tab'
import { showStatus } from '../../../notices/notices'
import { commonType } from '../../../properties/InstanceFields'
import { ObjectChoice, type FoundObject } from '../../../properties/ObjectChoice'
import { PickButton } from '../../../properties/PickButton'
import { Button } from '../../../ui/Button'
import { commonValue } from '../../../ui/fields'
import { Field } from '../../../ui/Section'
import type { MapProps, MapTab } from '../../view'
import { boxOf } from '../extent'

interface Props extends MapProps {
  objects: MapObject[]
  onEdit: (change: (object: MapObject) => MapObject) => void
}

/** What the selected objects do in play, over what their types say. */
export function ObjectBehavior({ tab, objects, onEdit }: Props): JSX.Element {
  const types = linkedTypes(tab.content)
  const all = objects.map((object) => behaviorOfObject(object, types))
  const kind = commonValue(all, (each) => each?.kind)
  const inherited = commonValue(objects, (object) => inheritedBehavior(object, types)?.kind)
  const [type, [only, ...others]] = [commonType(objects, types), objects]
  const differs = only && others.length === 0 && Object.keys(omit(only.behavior ?? {}, ['to', 'room'])).length > 0

  function choose(chosen: BehaviorKind | undefined): void {
    const items = itemsInOpenDocuments()
    onEdit((object) =>
      chosen && chosen === behaviorOfObject(object, types)?.kind
        ? object
        : patched(chosen ? withBox(tab.content, object) : object, {
            behavior: chosen && firstSettings(chosen, object.name || object.type, items),
          }),
    )
  }

  return (
    <>
      <KindChoice kinds={all.map((each) => each?.kind)} inherited={inherited} onChange={choose} />
      {kind === 'door' && <DoorTarget {...{ tab, objects, onEdit }} />}
      {kind && (
        <BehaviorFields
          behaviors={all.flatMap((each) => each ?? [])}
          typesFile={tab.content.typesFile}
          isOverruled={(key) => inherited === kind && objects.some(({ behavior }) => behavior?.[key] !== undefined)}
          onChange={(changes) => onEdit((object) => overruleBehavior(object, types, changes))}
        />
      )}
      {kind && type && differs && (
        <Button onClick={() => giveToType(tab, only, type)}>{t('behaviors.giveToType', { name: type.name })}</Button>
      )}
    </>
  )
}

/** A placed sprite has no box of its own, and would act only at its pivot. It gets that of its picture. */
function withBox(map: GameMap, object: MapObject): MapObject {
  const { shape } = object
  if (shape.kind !== 'sprite' || shape.pivot) return object
  const { x, y, width, height } = boxOf(map, object)
  return { ...object, width, height, shape: { ...shape, pivot: { x: 0 - x, y: 0 - y } } }
}

/** Its settings become its type's, in one undo step of the map. */
function giveToType(tab: MapTab, object: MapObject, type: TypeDefinition): void {
  const document = documentStore.find(tab.content.typesFile ?? '')
  if (document?.content.kind !== 'types') return
  const resolved: BehaviorSettings = behaviorOfObject(object, document.content) ?? {}
  const behavior = omit(resolved, ['to', 'room'])
  const plain = withDoorTarget({ ...object, behavior: undefined }, doorTargetOf(object))
  tab.edit((map) => updateObjects(map, [object.id], () => plain))
  const edited = setAppearance(document.content, type.id, { behavior })
  documentStore.editTogether(tab.source, [{ document, edited }], [], { joinsLast: true })
}

function DoorTarget({ tab, objects, onEdit }: Props): JSX.Element {
  const label = t('behaviors.to')
  const targets = objects.map(doorTargetOf)
  const isMixed = commonValue(targets, (each) => JSON.stringify(each ?? '')) === undefined

  const isOwn = (room: string | undefined, id: string): boolean =>
    room === undefined && objects.some((object) => object.id === id)

  /** Doors that wait for a partner come first, and then the other doors. */
  function arrange(found: FoundObject[]): FoundObject[] {
    const types = linkedTypes(tab.content)
    const rankOf = ({ object }: FoundObject): number =>
      behaviorOfObject(object, types)?.kind === 'door' ? Number(doorTargetOf(object) !== undefined) : 2
    return sortBy(
      found.filter(({ room, object }) => !isOwn(room, object.id)),
      [rankOf],
    )
  }

  function lead(target: ObjectTarget): void {
    const [before, [door, ...others]] = [tab.content, objects]
    if (isOwn(target.room, target.value)) return
    onEdit((object) => withDoorTarget(object, target))
    if (door && others.length === 0 && tab.content !== before) leadBack(tab, door, target)
  }

  return (
    <Field label={label}>
      <ObjectChoice
        {...{ tab, label, arrange }}
        placeholder={t(isMixed ? 'objects.mixed' : 'behaviors.nowhere')}
        target={(isMixed ? undefined : targets[0]) ?? { value: '' }}
        onCommit={lead}
      />
      <PickButton name={label} request={{ kind: 'object', onPick: (value, room) => lead({ value, room }) }} />
    </Field>
  )
}

/** Doors mostly come in pairs, so a target that is a door and leads nowhere yet is led back, in the same undo step. */
function leadBack(tab: MapTab, door: MapObject, { value, room }: ObjectTarget): void {
  const document = room === undefined ? tab.source : documentStore.find(room)
  if (document?.content.kind !== 'map') return
  const [home, other] = [document.content, findObject(document.content, value)?.object]
  if (!other || doorTargetOf(other) || behaviorOfObject(other, linkedTypes(home))?.kind !== 'door') return
  const back = { value: door.id, room: room && (tab.document.file ?? undefined) }
  const edited = updateObjects(home, [value], (each) => withDoorTarget(each, back))
  if (edited === home) return
  documentStore.editTogether(tab.source, [{ document, edited }], [], { joinsLast: true })
  showStatus(t('behaviors.leadsBack'))
}
