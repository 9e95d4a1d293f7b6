import { clsx } from 'clsx'
import { Command } from 'cmdk'
import { ChevronDown } from 'lucide-react'
import { Popover } from 'radix-ui'
import { useState, type JSX } from 'react'
import { allObjects } from '#shared/map/layers'
import type { GameMap, MapObject, ObjectId, Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import fields from '../ui/fields.module.css'
import popup from '../ui/popup.module.css'
import { objectsMatching, placeOf, titleOf } from './objectNames'
import css from './properties.module.css'

interface Props {
  label: string
  placeholder: string
  content: GameMap | Tileset
  /** Empty for none. */
  value: ObjectId
  onCommit: (id: ObjectId) => void
}

const MOST_LISTED = 100

/** One of the map's objects, found by typing: there may be thousands. */
export function ObjectChoice({ label, placeholder, content, value, onCommit }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false)
  const objects = content.kind === 'map' ? allObjects(content) : []
  const chosen = objects.find(({ id }) => id === value)

  function choose(id: ObjectId): void {
    setOpen(false)
    if (id !== value) onCommit(id)
  }

  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger
        aria-label={label}
        className={clsx(fields.box, fields.select)}
        data-placeholder={chosen ? undefined : ''}
      >
        <span>{chosen ? titleOf(chosen) : value ? t('objects.deletedObject') : placeholder}</span>
        <ChevronDown />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content aria-label={t('objects.find')} className={popup.popover} align="end" sideOffset={4}>
          <Search objects={objects} onChoose={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  )
}

function Search({ objects, onChoose }: { objects: MapObject[]; onChoose: (id: ObjectId) => void }): JSX.Element {
  const [typed, setTyped] = useState('')
  const found = objectsMatching(objects, typed).slice(0, MOST_LISTED)
  return (
    <Command label={t('objects.find')} shouldFilter={false} className={css.search}>
      <span className={fields.box}>
        <Command.Input placeholder={t('objects.find')} value={typed} onValueChange={setTyped} />
      </span>
      <Command.List label={t('app.suggestions')} className={css.found}>
        <Command.Empty className={popup.item}>{t('objects.noMatch')}</Command.Empty>
        {typed === '' && (
          <Command.Item className={popup.item} onSelect={() => onChoose('')}>
            {t('objects.none')}
          </Command.Item>
        )}
        {found.map((object) => (
          <Command.Item key={object.id} value={object.id} className={popup.item} onSelect={() => onChoose(object.id)}>
            <span className={css.title}>{titleOf(object)}</span>
            <span className={css.place}>{placeOf(object)}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  )
}
