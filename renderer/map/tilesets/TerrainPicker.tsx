import { Eraser } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { MapTileset, TerrainSet } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { TerrainIcon } from '../../tilesetPanes/terrains/TerrainIcon'
import { ListRow } from '../../ui/ListRow'
import { Section } from '../../ui/Section'
import { chooseTerrain, currentTerrain, mapView, type MapTab } from '../view'
import css from './Palette.module.css'

export function TerrainPicker({ tab, use }: { tab: MapTab; use: MapTileset }): JSX.Element {
  const { toolId } = useStore(mapView(tab))
  const active = toolId === 'terrain' ? currentTerrain(tab)?.choice : undefined

  function row(set: TerrainSet, terrain: number, label: string, leading: JSX.Element): JSX.Element {
    return (
      <ListRow
        key={terrain}
        label={label}
        leading={leading}
        selected={active?.tileset === use.id && active.set === set.id && active.terrain === terrain}
        onClick={() => chooseTerrain(tab, { tileset: use.id, set: set.id, terrain })}
      />
    )
  }

  const sets = use.tileset.terrainSets.filter(({ terrains }) => terrains.length > 0)
  return (
    <div className={css.terrains}>
      {sets.map((set) => (
        <Section key={set.id} title={set.name} flush>
          {set.terrains.map(({ name }, index) =>
            row(
              set,
              index + 1,
              name || String(index + 1),
              <TerrainIcon tileset={use.tileset} set={set} terrain={index + 1} />,
            ),
          )}
          {row(set, 0, t('tileset.eraseTerrain'), <Eraser />)}
        </Section>
      ))}
    </div>
  )
}
