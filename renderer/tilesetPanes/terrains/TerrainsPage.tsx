import { maxBy } from 'es-toolkit'
import { Plus, Trash2 } from 'lucide-react'
import type { ComponentProps, JSX } from 'react'
import { useStore } from 'zustand'
import { namesOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import type { TileKey } from '#shared/map/cell'
import {
  addTerrain,
  addTerrainSet,
  removeTerrain,
  removeTerrainSet,
  setTerrain,
  setTerrainSet,
} from '#shared/map/edits/terrainSets'
import type { Terrain, TerrainSet, Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { actionOn, bindAll, type Action } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { MenuButton } from '../../actions/ActionMenu'
import { TileThumbnail } from '../../canvas/Thumbnail'
import { CaptionedColor, CaptionedNumber } from '../../ui/captioned'
import { freeHue } from '../../ui/ColorField'
import { ListRow } from '../../ui/ListRow'
import { NameField } from '../../ui/NameField'
import { Field, Hint, Row, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { Select } from '../../ui/Select'
import { Switch } from '../../ui/Switch'
import { findUsesInTileset } from '../places'
import { currentSet, currentTerrainNumber, editTileset, tilesetView, type TilesetProps, type TilesetTab } from '../view'
import css from './terrains.module.css'

const SET_KINDS = ['corner', 'edge', 'mixed'] as const

function withNewTerrain(tileset: Tileset, { id, terrains }: Pick<TerrainSet, 'id' | 'terrains'>): Tileset {
  const name = uniqueName(t('tileset.terrain'), namesOf(terrains))
  return addTerrain(tileset, id, { name, color: freeHue(terrains) })
}

const NEW_SET_ACTIONS = SET_KINDS.map((kind): Action<TilesetTab> => ({
  label: `tileset.newSet_${kind}`,
  run(tab) {
    const id = newId()
    editTileset(tab, (tileset) => {
      const name = uniqueName(t('tileset.page_terrains'), namesOf(tileset.terrainSets))
      return withNewTerrain(addTerrainSet(tileset, { id, name, kind }), { id, terrains: [] })
    })
    tilesetView(tab).setState({ setId: id, terrain: 1, tool: 'terrain', page: 'terrains' })
  },
}))

const deleteSet = actionOn(currentSet, { label: 'tileset.deleteSet', icon: Trash2 }, (tab, { id }) =>
  editTileset(tab, (tileset) => removeTerrainSet(tileset, id)),
)

const newTerrain = actionOn(currentSet, { label: 'tileset.newTerrain', icon: Plus }, (tab, set) => {
  editTileset(tab, (tileset) => withNewTerrain(tileset, set))
  tilesetView(tab).setState({ terrain: set.terrains.length + 1, tool: 'terrain', page: 'terrains' })
})

const deleteTerrain = actionOn(
  currentSet,
  {
    label: 'tileset.deleteTerrain',
    icon: Trash2,
    keys: ['Delete', 'Backspace'],
    panels: ['terrains'],
    enabled: (tab) => currentTerrainNumber(tab) > 0,
  },
  (tab, { id }) => editTileset(tab, (tileset) => removeTerrain(tileset, id, currentTerrainNumber(tab))),
)

export const TERRAIN_ACTIONS = [...NEW_SET_ACTIONS, deleteSet, newTerrain, deleteTerrain]

type SetProps = TilesetProps & { set: TerrainSet }

const NO_TURNS = { flipX: false, flipY: false, rotate: false, preferUntransformed: false }
const TURNS = ['flipX', 'flipY', 'rotate', 'preferUntransformed'] as const

export function TerrainsPage({ tab, tileset }: TilesetProps): JSX.Element {
  useStore(tilesetView(tab))
  const set = currentSet(tab)
  const tools = (
    <>
      <MenuButton icon={Plus} label={t('tileset.addSet')} actions={() => bindAll(NEW_SET_ACTIONS, tab)} />
      <ActionButton action={deleteSet} tab={tab} />
    </>
  )
  return (
    <>
      <Section title={t('tileset.terrainSet')} tools={tools}>
        {set ? <SetFields tab={tab} tileset={tileset} set={set} /> : <Hint>{t('tileset.noSets')}</Hint>}
      </Section>
      {set && <Terrains tab={tab} tileset={tileset} set={set} />}
      {set && <Turns tab={tab} tileset={tileset} />}
    </>
  )
}

function SetFields({ tab, tileset, set }: SetProps): JSX.Element {
  const change = (settings: Partial<Pick<TerrainSet, 'name' | 'kind'>>): void =>
    editTileset(tab, (content) => setTerrainSet(content, set.id, settings))
  return (
    <>
      {tileset.terrainSets.length > 1 && (
        <Row>
          <Select
            label={t('tileset.terrainSet')}
            value={set.id}
            options={tileset.terrainSets.map(({ id, name }) => ({ value: id, label: name }))}
            onChange={(setId) => tilesetView(tab).setState({ setId, terrain: 1 })}
          />
        </Row>
      )}
      <NameRow label={t('tileset.setName')} value={set.name} onCommit={(name) => change({ name })} />
      <Field label={t('tileset.matches')}>
        <Segmented
          label={t('tileset.matches')}
          value={set.kind}
          options={SET_KINDS.map((value) => ({ value, label: t(`tileset.set_${value}`) }))}
          onChange={(kind) => change({ kind })}
        />
      </Field>
    </>
  )
}

function Terrains({ tab, tileset, set }: SetProps): JSX.Element {
  const number = currentTerrainNumber(tab)
  const current = set.terrains[number - 1]
  const change = (settings: Partial<Terrain>): void =>
    editTileset(tab, (content) => setTerrain(content, set.id, number, settings))
  const choose = (terrain: number): void => tilesetView(tab).setState({ terrain, tool: 'terrain' })
  const tools = <ActionButtons actions={[newTerrain, deleteTerrain]} tab={tab} />
  return (
    <>
      <Section title={t('tileset.page_terrains')} count={set.terrains.length} tools={tools} panel="terrains" flush>
        <TerrainRows tileset={tileset} set={set} chosen={number} onChoose={choose} />
      </Section>
      {current && (
        <Section title={current.name || String(number)} tools={<ActionButton action={findUsesInTileset} tab={tab} />}>
          <NameRow label={t('tileset.terrainName')} value={current.name} onCommit={(name) => change({ name })} />
          <CaptionedColor
            label={t('tileset.color')}
            value={current.color}
            opaque
            onCommit={(color) => color && change({ color })}
          />
          <CaptionedNumber
            label={t('tileset.probability')}
            value={current.probability}
            min={0}
            step={0.1}
            onCommit={(probability) => change({ probability })}
          />
        </Section>
      )}
    </>
  )
}

function Turns({ tab, tileset }: TilesetProps): JSX.Element {
  const turns = tileset.transformations ?? NO_TURNS
  const set = (turn: keyof typeof turns, isOn: boolean): void =>
    editTileset(tab, (content) => ({ ...content, transformations: { ...turns, [turn]: isOn } }))
  return (
    <Section title={t('tileset.turns')}>
      {TURNS.map((turn) => (
        <Row key={turn}>
          <span style={{ flex: 1 }}>
            <Hint>{t(`tileset.turn_${turn}`)}</Hint>
          </span>
          <Switch label={t(`tileset.turn_${turn}`)} checked={turns[turn]} onChange={(isOn) => set(turn, isOn)} />
        </Row>
      ))}
    </Section>
  )
}

const ICON_SIDE = 24

interface RowsProps extends Omit<SetProps, 'tab'> {
  /** Counted from 1. */
  chosen: number | undefined
  onChoose: (terrain: number) => void
}

/** Each terrain has its colour, round the tile that shows it best. */
export function TerrainRows({ tileset, set, chosen, onChoose }: RowsProps): JSX.Element[] {
  return set.terrains.map(({ name, color, icon }, index) => {
    const terrain = index + 1
    const tile = icon ?? fullestTile(set, terrain)
    const leading = (
      <span className={css.icon} style={{ background: color }}>
        {tile !== undefined && <TileThumbnail tileset={tileset} tile={tile} size={ICON_SIDE} />}
      </span>
    )
    const row = { label: name || String(terrain), leading, selected: terrain === chosen }
    return <ListRow key={terrain} {...row} onClick={() => onChoose(terrain)} />
  })
}

function fullestTile({ tiles }: TerrainSet, terrain: number): TileKey | undefined {
  const marked = [...tiles].filter(([, marks]) => marks.includes(terrain))
  return maxBy(marked, ([, marks]) => marks.filter((mark) => mark === terrain).length)?.[0]
}

/** The name of a tileset, or of one of its parts. */
export function NameRow(props: Omit<ComponentProps<typeof NameField>, 'known'>): JSX.Element {
  return (
    <Field label={t('tileset.name')}>
      <NameField known={[]} {...props} />
    </Field>
  )
}
