import type { JSX } from 'react'
import { useStore } from 'zustand'
import { idsOf } from '#shared/base/collections'
import { minus } from '#shared/base/geometry'
import { patched } from '#shared/base/patching'
import { resizeMap } from '#shared/map/edits/resize'
import { MAX_MAP_SIDE } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { moveRooms, setDepth, updateMaps } from '#shared/world/edits'
import { WORLD_REACH, type LoadedRoom, type Room, type World } from '#shared/world/model'
import { areaOfRoom, isLoaded, nameOfRoom, startOf } from '#shared/world/rooms'
import { ActionButton } from '../actions/ActionButton'
import { useContent } from '../documents/Tab'
import { warnOfResizedRoom } from '../rooms/resizeWarnings'
import { CaptionedNumber } from '../ui/captioned'
import { PointField, SizeField } from '../ui/NumberField'
import { Field, Hint, Section } from '../ui/Section'
import { Segmented } from '../ui/Segmented'
import { adopt, makeStart, strangeRooms } from './actions'
import { RoomName } from './RoomList'
import { currentDepth, onlySelected, selectedRooms, worldView, type WorldProps } from './view'
import css from './world.module.css'

const LAYOUTS = ['free', 'grid'] as const
const MOST_FLOORS = 999

export function Inspector({ tab }: WorldProps): JSX.Element {
  const world = useContent(tab)
  useStore(worldView(tab))
  const [start, rooms] = [startOf(world), selectedRooms(tab)]
  const set = (changes: Partial<World>): void => tab.edit((content) => patched(content, changes))

  /** A new grid's cells are as large as a room. */
  function chooseLayout(layout: (typeof LAYOUTS)[number]): void {
    const model = rooms[0] ?? start
    const { width, height } = model ? areaOfRoom(model) : { width: 256, height: 256 }
    set({ grid: layout === 'grid' ? (world.grid ?? { width, height }) : undefined })
  }

  return (
    <>
      <Section title={t('app.menu_world')}>
        <Field label={t('world.layout')}>
          <Segmented
            label={t('world.layout')}
            value={world.grid ? 'grid' : 'free'}
            options={LAYOUTS.map((value) => ({ value, label: t(`world.layout_${value}`) }))}
            onChange={chooseLayout}
          />
        </Field>
        {world.grid && (
          <SizeField
            label={t('world.gridSize')}
            value={world.grid}
            max={WORLD_REACH}
            onCommit={(grid) => set({ grid })}
          />
        )}
        <Field label={t('world.start')}>
          <output aria-label={t('world.start')} className={css.start}>
            {start && nameOfRoom(start)}
          </output>
          <ActionButton tab={tab} action={makeStart} />
        </Field>
      </Section>
      <Section title={t('world.room')} count={rooms.length > 1 ? rooms.length : undefined}>
        {rooms.length === 0 ? <Hint>{t('world.selectOne')}</Hint> : <RoomFields tab={tab} rooms={rooms} />}
      </Section>
    </>
  )
}

function RoomFields({ tab, rooms }: WorldProps & { rooms: Room[] }): JSX.Element {
  const only = onlySelected(tab)
  return (
    <>
      {only &&
        (isLoaded(only) ? <OwnFields key={only.id} tab={tab} room={only} /> : <Hint>{t('world.unreadable')}</Hint>)}
      <CaptionedNumber
        label={t('world.floor')}
        value={currentDepth(tab)}
        integer
        min={-MOST_FLOORS}
        max={MOST_FLOORS}
        onCommit={(depth) => tab.edit((world) => setDepth(world, idsOf(rooms), depth))}
      />
      {strangeRooms(tab).length > 0 && (
        <>
          <Hint>{t('world.strange')}</Hint>
          <ActionButton labelled tab={tab} action={adopt} />
        </>
      )}
    </>
  )
}

function OwnFields({ tab, room }: WorldProps & { room: LoadedRoom }): JSX.Element {
  const { id, map } = room
  const area = areaOfRoom(room)
  return (
    <>
      <Field label={t('world.name')}>
        <RoomName tab={tab} room={room} />
      </Field>
      <PointField
        label={t('world.position')}
        value={area}
        integer
        onCommit={(corner) => tab.edit((world) => moveRooms(world, [id], minus(corner, area)))}
      />
      <SizeField
        label={t('world.cells')}
        value={map.bounds}
        max={MAX_MAP_SIDE}
        onCommit={(cells) => {
          tab.edit((world) => updateMaps(world, [id], (own) => resizeMap(own, { ...own.bounds, ...cells })))
          warnOfResizedRoom(tab, room)
        }}
      />
    </>
  )
}
