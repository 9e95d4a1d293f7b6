import { Plus } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { setTerrain, setTerrainSet } from '#shared/map/edits/terrainSets'
import type { Terrain, TerrainSet } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { bindAll } from '../../actions/action'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { MenuButton } from '../../actions/ActionMenu'
import { CaptionedColor, CaptionedNumber } from '../../ui/captioned'
import { ListRow } from '../../ui/ListRow'
import { NameField } from '../../ui/NameField'
import { Field, Hint, Row, Section } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { Select } from '../../ui/Select'
import { Switch } from '../../ui/Switch'
import { currentSet, currentTerrainNumber, editTileset, tilesetView, type TilesetProps } from '../view'
import { deleteSet, deleteTerrain, NEW_SET_ACTIONS, newTerrain, SET_KINDS } from './actions'
import { TerrainIcon } from './TerrainIcon'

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
      <Field label={t('tileset.name')}>
        <NameField label={t('tileset.setName')} known={[]} value={set.name} onCommit={(name) => change({ name })} />
      </Field>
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
  const tools = <ActionButtons actions={[newTerrain, deleteTerrain]} tab={tab} />
  return (
    <>
      <Section title={t('tileset.page_terrains')} count={set.terrains.length} tools={tools} flush>
        {set.terrains.map(({ name }, index) => (
          <ListRow
            key={index}
            label={name || String(index + 1)}
            selected={index + 1 === number}
            leading={<TerrainIcon tileset={tileset} set={set} terrain={index + 1} />}
            onClick={() => tilesetView(tab).setState({ terrain: index + 1, tool: 'terrain' })}
          />
        ))}
      </Section>
      {current && (
        <Section title={current.name || String(number)}>
          <Field label={t('tileset.name')}>
            <NameField
              label={t('tileset.terrainName')}
              known={[]}
              value={current.name}
              onCommit={(name) => change({ name })}
            />
          </Field>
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
  return (
    <Section title={t('tileset.turns')}>
      {TURNS.map((turn) => (
        <Row key={turn}>
          <span style={{ flex: 1 }}>
            <Hint>{t(`tileset.turn_${turn}`)}</Hint>
          </span>
          <Switch
            label={t(`tileset.turn_${turn}`)}
            checked={turns[turn]}
            onChange={(isOn) =>
              editTileset(tab, (content) => ({ ...content, transformations: { ...turns, [turn]: isOn } }))
            }
          />
        </Row>
      ))}
    </Section>
  )
}
