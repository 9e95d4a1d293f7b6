import { xor } from 'es-toolkit'
import { Flag, Map as MapIcon, TriangleAlert } from 'lucide-react'
import { createElement, useEffect, useRef, type JSX, type KeyboardEvent, type MouseEvent } from 'react'
import { useStore } from 'zustand'
import { compareNaturally } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import type { Room } from '#shared/world/model'
import { depthOf, nameOfRoom, startOf } from '#shared/world/rooms'
import { bindAll } from '../actions/action'
import { ActionButtons } from '../actions/ActionButton'
import { ActionContextMenu } from '../actions/ActionMenu'
import { nameFault } from '../documents/newFiles'
import { useContent } from '../documents/Tab'
import { attempt } from '../notices/notices'
import { enterRoom } from '../rooms/membership'
import { ListRow } from '../ui/ListRow'
import { Hint, Section } from '../ui/Section'
import { TextField, type TextFieldProps } from '../ui/TextField'
import { VirtualRows } from '../ui/VirtualRows'
import { duplicate, remove, ROOM_ACTIONS } from './actions'
import { renameRoom } from './rename'
import { selectRooms, showRoom, worldView, type WorldProps } from './view'
import css from './world.module.css'

export function RoomList({ tab }: WorldProps): JSX.Element {
  const world = useContent(tab)
  const { selection, renaming } = useStore(worldView(tab))
  const rows = world.rooms
    .map((room) => ({ room, name: nameOfRoom(room) }))
    .sort((a, b) => compareNaturally(a.name, b.name))

  function choose({ id }: Room, { shiftKey, ctrlKey, metaKey }: MouseEvent): void {
    if (shiftKey || ctrlKey || metaKey) selectRooms(tab, xor(selection, [id]))
    else showRoom(tab, id)
  }

  /** The first Enter selects a room, and the second goes in. */
  function enterIfSelected(room: Room, { key }: KeyboardEvent): void {
    if (key === 'Enter' && selection.includes(room.id)) enterRoom(room)
  }

  const tools = <ActionButtons tab={tab} actions={[duplicate, remove]} />
  return (
    <Section title={t('world.rooms')} count={rows.length} tools={tools} panel="rooms" flush grow>
      {rows.length === 0 && <Hint>{t('world.empty')}</Hint>}
      <VirtualRows
        label={t('world.roomList')}
        rows={rows}
        keyOf={({ room }) => room.id}
        revealed={rows.findIndex(({ room }) => room.id === selection.at(-1))}
      >
        {({ room, name }) =>
          room.id === renaming ? (
            <NameEntry tab={tab} room={room} />
          ) : (
            <ActionContextMenu actions={() => bindAll(ROOM_ACTIONS, tab)}>
              <ListRow
                label={name}
                selected={selection.includes(room.id)}
                leading={createElement(!room.map ? TriangleAlert : room === startOf(world) ? Flag : MapIcon)}
                aria-description={room === startOf(world) ? t('world.start') : undefined}
                detail={room.depth && t('world.floorNumber', { depth: depthOf(room) })}
                onClick={(event) => choose(room, event)}
                onContextMenu={() => selection.includes(room.id) || showRoom(tab, room.id)}
                onDoubleClick={() => enterRoom(room)}
                onKeyDownCapture={(event) => enterIfSelected(room, event)}
              />
            </ActionContextMenu>
          )
        }
      </VirtualRows>
    </Section>
  )
}

type NameProps = WorldProps & { room: Room }

function NameEntry({ tab, room }: NameProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => input.current?.focus(), [])
  return (
    <div className={css.naming}>
      <RoomName tab={tab} room={room} ref={input} onBlur={() => worldView(tab).setState({ renaming: undefined })} />
    </div>
  )
}

export function RoomName({ tab, room, ...rest }: NameProps & Pick<TextFieldProps, 'ref' | 'onBlur'>): JSX.Element {
  return (
    <TextField
      label={t('world.name')}
      value={nameOfRoom(room)}
      validate={(text) => nameFault(text, room.file)}
      onCommit={(text) => void attempt(() => renameRoom(tab, room, text))}
      {...rest}
    />
  )
}
