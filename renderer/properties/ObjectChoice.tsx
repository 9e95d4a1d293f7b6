import { clsx } from 'clsx'
import { Command } from 'cmdk'
import { ChevronDown } from 'lucide-react'
import { Popover } from 'radix-ui'
import { useState, useSyncExternalStore, type JSX } from 'react'
import { foldName, stemOf } from '#shared/base/names'
import { allObjects, findObject } from '#shared/map/layers'
import type { MapObject } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { ObjectTarget } from '#shared/types/links'
import { documentStore, subscribeToDocuments, type Tab } from '../documents/Tab'
import { worldOf } from '../rooms/membership'
import fields from '../ui/fields.module.css'
import popup from '../ui/popup.module.css'
import { objectsMatching, placeOf, titleOf } from './objectNames'
import css from './properties.module.css'

interface Props {
  label: string
  placeholder: string
  tab: Tab
  /** Its `value` is empty for none. */
  target: ObjectTarget
  /** Leaves some out, and puts the likely ones first. */
  arrange?: (found: FoundObject[]) => FoundObject[]
  onCommit: (target: ObjectTarget) => void
}

export interface FoundObject {
  /** Absent for the map itself. */
  room?: string
  object: MapObject
}

/** The objects of the map itself, or of another room. */
interface Group {
  room?: string
  objects: MapObject[]
}

const MOST_LISTED = 100

/** One of the map's objects or, in a world, of any room's. It is found by typing: there may be thousands. */
export function ObjectChoice({ label, placeholder, tab, target, arrange, onCommit }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false)
  const { value, room } = target
  const chosen = useSyncExternalStore(subscribeToDocuments, () => {
    const home = room === undefined ? tab.content : documentStore.find(room)?.content
    return home?.kind === 'map' ? findObject(home, value)?.object : undefined
  })
  const title = chosen ? titleOf(chosen) : t('objects.deletedObject')

  function choose(other: ObjectTarget): void {
    setOpen(false)
    if (other.value !== value || other.room !== room) onCommit(other)
  }

  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger
        aria-label={label}
        className={clsx(fields.box, fields.select)}
        data-placeholder={chosen ? undefined : ''}
      >
        <span>{!value ? placeholder : room === undefined ? title : `${stemOf(room)} › ${title}`}</span>
        <ChevronDown />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content aria-label={t('objects.find')} className={popup.popover} align="end" sideOffset={4}>
          <Search tab={tab} arrange={arrange} onChoose={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

function groupsFor(tab: Tab): Group[] {
  const others = worldOf(tab)?.rooms.filter(({ file }) => file !== tab.document.file) ?? []
  return [
    { objects: tab.content.kind === 'map' ? allObjects(tab.content) : [] },
    ...others.flatMap(({ file, map }) => (map ? { room: file, objects: allObjects(map) } : [])),
  ]
}

/** A room's name finds all that is in it. */
function matching(groups: Group[], typed: string): FoundObject[] {
  return groups.flatMap(({ room, objects }) => {
    const isNamed = room !== undefined && foldName(stemOf(room)).includes(foldName(typed.trim()))
    return (isNamed ? objects : objectsMatching(objects, typed)).map((object) => ({ room, object }))
  })
}

interface SearchProps extends Pick<Props, 'tab' | 'arrange'> {
  onChoose: (target: ObjectTarget) => void
}

function Search({ tab, arrange = (all) => all, onChoose }: SearchProps): JSX.Element {
  const [typed, setTyped] = useState('')
  const found = arrange(matching(groupsFor(tab), typed)).slice(0, MOST_LISTED)
  return (
    <Command label={t('objects.find')} shouldFilter={false} className={css.search}>
      <span className={fields.box}>
        <Command.Input placeholder={t('objects.find')} value={typed} onValueChange={setTyped} />
      </span>
      <Command.List label={t('app.suggestions')} className={css.found}>
        <Command.Empty className={popup.item}>{t('objects.noMatch')}</Command.Empty>
        {typed === '' && (
          <Command.Item className={popup.item} onSelect={() => onChoose({ value: '', room: undefined })}>
            {t('objects.none')}
          </Command.Item>
        )}
        {found.map(({ room, object }) => {
          const [target, key] = [{ value: object.id, room }, `${room ?? ''} ${object.id}`]
          return (
            <Command.Item key={key} value={key} className={popup.item} onSelect={() => onChoose(target)}>
              <span className={css.title}>
                {room === undefined ? titleOf(object) : `${stemOf(room)} › ${titleOf(object)}`}
              </span>
              <span className={css.place}>{placeOf(object)}</span>
            </Command.Item>
          )
        })}
      </Command.List>
    </Command>
  )
}
