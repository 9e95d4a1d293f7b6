import { randomInt, uniq, xor } from 'es-toolkit'
import { Dices } from 'lucide-react'
import type { JSX } from 'react'
import { setLayer, type LayerSettings } from '#shared/map/edits/layers'
import { possibleSources, setCellSize, setRuleSet, setSource, startRuleSet } from '#shared/map/edits/ruleLayers'
import { pixelBounds } from '#shared/map/gridGeometry'
import { allLayers } from '#shared/map/layers'
import type { GameMap, Layer } from '#shared/map/model'
import { geometryOfLayer, ruleSetOf, sourceOf } from '#shared/map/ruleLayers'
import type { RuleLayer } from '#shared/map/ruleModel'
import { t } from '#shared/messages/translate'
import { IconButton } from '../../ui/Button'
import { CaptionedNumber, CaptionedSelect } from '../../ui/captioned'
import { MultiSelect } from '../../ui/MultiSelect'
import { NumberField } from '../../ui/NumberField'
import { Field } from '../../ui/Section'
import type { MapProps } from '../view'

type Props = MapProps & { map: GameMap; layer: RuleLayer }

const MOST_SEED = 9_999_999
/** Cells may be made smaller than the map's until there are this many on a side. */
const MOST_FINE_CELLS = 4096
const MOST_CELL_SIZE = 1024

export function RuleLayerFields({ tab, map, layer }: Props): JSX.Element {
  const { id } = layer
  const set = (settings: LayerSettings): void => tab.edit((content) => setLayer(content, id, settings))
  const optionOf = (each: Layer): { value: string | undefined; label: string } => ({ value: each.id, label: each.name })
  const geometry = geometryOfLayer(map, sourceOf(map, layer))
  const sources = possibleSources(map, id)
  const covers = allLayers(map).filter(
    (each) =>
      each.id === layer.hiddenBy ||
      (each.id !== id &&
        (each.kind === 'tiles' || each.kind === 'rules') &&
        geometryOfLayer(map, each.kind === 'rules' ? sourceOf(map, each) : each) === geometry),
  )
  const groups = ruleSetOf(map, layer)?.groups ?? []
  const biomes = uniq([...groups.flatMap((group) => group.biomes ?? []), ...(layer.biomes ?? [])])
  const { width, height } = pixelBounds(map)
  return (
    <>
      <RuleSetChoice tab={tab} map={map} layer={layer} />
      {(sources.length > 0 || layer.source !== undefined) && (
        <CaptionedSelect
          label={t('values.source')}
          value={layer.source}
          options={[{ value: undefined, label: t('values.ownValues') }, ...sources.map(optionOf)]}
          onChange={(source) => tab.edit((content) => setSource(content, id, source))}
        />
      )}
      {layer.source === undefined && !map.orientation && (
        <CaptionedNumber
          label={t('values.cellSize')}
          value={geometry.cellSize.width}
          suffix="px"
          integer
          min={Math.min(map.tileWidth, Math.ceil(Math.max(width, height) / MOST_FINE_CELLS))}
          max={MOST_CELL_SIZE}
          onCommit={(side) => tab.edit((content) => setCellSize(content, id, side))}
        />
      )}
      <Field label={t('values.seed')}>
        <NumberField
          label={t('values.seed')}
          value={layer.seed}
          integer
          min={0}
          max={MOST_SEED}
          onCommit={(seed) => set({ seed })}
        />
        <IconButton icon={Dices} label={t('values.reshuffle')} onClick={() => set({ seed: randomInt(MOST_SEED) })} />
      </Field>
      <Toggles
        label={t('values.optionalGroups')}
        options={groups.filter(({ optional }) => optional).map((group) => ({ value: group.id, label: group.name }))}
        chosen={layer.optionalGroups}
        onChange={(optionalGroups) => set({ optionalGroups })}
      />
      <Toggles
        label={t('values.biomes')}
        options={biomes.map((biome) => ({ value: biome, label: biome }))}
        chosen={layer.biomes}
        onChange={(chosen) => set({ biomes: chosen })}
      />
      {covers.length > 0 && (
        <CaptionedSelect
          label={t('values.hiddenBy')}
          value={layer.hiddenBy}
          options={[{ value: undefined, label: t('values.hiddenByNone') }, ...covers.map(optionOf)]}
          onChange={(hiddenBy) => set({ hiddenBy })}
        />
      )}
    </>
  )
}

/** Any of the map's tilesets' rule sets, or a new one in any of them. */
function RuleSetChoice({ tab, map, layer }: Props): JSX.Element {
  const uses = map.tilesets.filter(({ shared }) => !shared?.isMissing)
  const existing = uses.flatMap(({ id, tileset }) =>
    (tileset.ruleSets ?? []).map((set) => ({
      value: { tileset: id, ruleSet: set.id },
      label: uses.length > 1 ? `${set.name} · ${tileset.name}` : set.name,
    })),
  )
  const fresh = uses.map(({ id, tileset: { name } }) => ({
    value: { tileset: id },
    label: t('values.newRuleSet', { name }),
  }))
  return (
    <CaptionedSelect<Pick<RuleLayer, 'tileset' | 'ruleSet'>>
      label={t('values.ruleSet')}
      value={existing.find(({ value }) => value.tileset === layer.tileset && value.ruleSet === layer.ruleSet)?.value}
      placeholder={t('values.noRuleSet')}
      options={[...existing, ...fresh]}
      onChange={(choice) =>
        tab.edit((content) =>
          choice.ruleSet === undefined
            ? startRuleSet(content, layer.id, choice.tileset)
            : setRuleSet(content, layer.id, choice),
        )
      }
    />
  )
}

interface TogglesProps {
  label: string
  options: { value: string; label: string }[]
  chosen: string[] | undefined
  onChange: (chosen: string[] | undefined) => void
}

/** Out of sight until the rules offer something to turn on. */
function Toggles({ label, options, chosen = [], onChange }: TogglesProps): JSX.Element | null {
  if (options.length === 0) return null
  const names = options.filter(({ value }) => chosen.includes(value)).map((option) => option.label)
  function toggle(value: string): void {
    const next = xor(chosen, [value])
    onChange(next.length > 0 ? next : undefined)
  }
  return (
    <Field label={label}>
      <MultiSelect
        label={label}
        options={options}
        values={chosen}
        summary={names.join(', ') || t('values.noneOn')}
        onToggle={toggle}
      />
    </Field>
  )
}
