import type { JSX, ReactNode } from 'react'
import { useStore } from 'zustand'
import { setValue, valuesOf } from '#shared/map/edits/ruleLayers'
import { findLayer } from '#shared/map/layers'
import type { LayerId } from '#shared/map/model'
import { geometryOfLayer, sourceOf } from '#shared/map/ruleLayers'
import type { CellValue, NewValue } from '#shared/map/ruleModel'
import { t } from '#shared/messages/translate'
import type { Action } from '../../actions/action'
import { ActionButtons } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { CollisionFields, labelOfKind } from '../../tilesetPanes/CollisionFields'
import { ColorField } from '../../ui/ColorField'
import { usePanel } from '../../ui/focus'
import { ListRow } from '../../ui/ListRow'
import { NameField } from '../../ui/NameField'
import { Field, Hint } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { valueStamp } from '../stamps'
import panel from '../tilesets/Palette.module.css'
import {
  chooseStamp,
  currentRuleLayer,
  mapView,
  stampingTool,
  useSettledMap,
  type MapProps,
  type MapTab,
} from '../view'
import { currentValue, deleteValue, hasValuesAtHand, newValue, PIN_ACTIONS, releaseImported } from './actions'
import css from './ValuePalette.module.css'

interface Props extends MapProps {
  /** More buttons for its header. */
  actions: Action<MapTab>[]
  /** The tile palette, which pins are picked from, and which is all that other layers have. */
  children: ReactNode
}

const PAGES = ['values', 'pins'] as const

/** What a rule layer is painted with. */
export function ValuePalette({ tab, actions, children }: Props): ReactNode {
  const id = useTabValue(tab, () => currentRuleLayer(tab)?.id)
  const hasImported = useTabValue(tab, () => releaseImported.enabled?.(tab))
  const page = useStore(mapView(tab), ({ onRules, toolId }) =>
    onRules === 'values' && toolId !== 'placeObject' ? 'values' : 'pins',
  )
  if (id === undefined) return children
  const buttons =
    page === 'values' ? [newValue, deleteValue] : [...PIN_ACTIONS, ...(hasImported ? [releaseImported] : [])]
  return (
    <div className={panel.palette}>
      <header>
        <Segmented
          label={t('values.paintWith')}
          value={page}
          options={PAGES.map((value) => ({ value, label: t(`values.${value}`) }))}
          onChange={(onRules) =>
            mapView(tab).setState((view) => ({ onRules, paints: 'tiles', toolId: stampingTool(view) }))
          }
        />
        <ActionButtons tab={tab} actions={[...buttons, ...actions]} />
      </header>
      {page === 'values' ? <Values tab={tab} id={id} /> : children}
    </div>
  )
}

function Values({ tab, id }: MapProps & { id: LayerId }): JSX.Element {
  const map = useSettledMap(tab)
  const chosen = useTabValue(tab, currentValue)
  const [layer, values] = [findLayer(map, id), valuesOf(map, id)]
  const source = layer?.kind === 'rules' ? sourceOf(map, layer) : layer
  const change = (settings: Partial<NewValue>): void =>
    tab.edit((content) => setValue(content, id, chosen?.id ?? '', settings))
  const marked = { kind: chosen?.collision ?? 'empty', size: geometryOfLayer(map, source).cellSize }
  return (
    <section aria-label={t('values.values')} className={panel.palette} {...usePanel('values')}>
      <div className={css.values}>
        {values.map((value) => (
          <ListRow
            key={value.id}
            label={value.name || String(value.number)}
            leading={<span className={css.swatch} style={{ background: value.color }} />}
            detail={[value.group, value.collision && labelOfKind(value.collision)].filter(Boolean).join(' · ')}
            selected={value === chosen}
            onClick={() => chooseStamp(tab, valueStamp(value.number))}
          />
        ))}
        <div className={css.note}>
          {values.length === 0 && <Hint>{t(hasValuesAtHand(tab) ? 'values.none' : 'values.missing')}</Hint>}
          {source && source !== layer && <Hint>{t('values.ofLayer', { name: source.name })}</Hint>}
        </div>
      </div>
      {chosen && (
        <ValueFields key={chosen.id} value={chosen} others={values} change={change}>
          <CollisionFields
            label={t('values.collision')}
            marked={[marked]}
            tab={tab}
            toEdit={(changeKind) => (content) => {
              const kind = changeKind(marked)
              return setValue(content, id, chosen.id, { collision: kind === 'empty' ? undefined : kind })
            }}
          />
        </ValueFields>
      )}
    </section>
  )
}

interface FieldsProps {
  value: CellValue
  others: CellValue[]
  change: (settings: Partial<NewValue>) => void
  children: ReactNode
}

function ValueFields({ value, others, change, children }: FieldsProps): JSX.Element {
  return (
    <div className={css.fields}>
      <Field label={t('tileset.name')}>
        <NameField label={t('values.name')} value={value.name} known={[]} onCommit={(name) => change({ name })} />
      </Field>
      <Field label={t('values.group')}>
        <NameField
          label={t('values.group')}
          value={value.group ?? ''}
          placeholder={t('values.noGroup')}
          optional
          known={others.flatMap(({ group }) => group ?? [])}
          onCommit={(group) => change({ group: group || undefined })}
        />
      </Field>
      <Field label={t('tileset.color')}>
        <ColorField
          label={t('values.color')}
          value={value.color}
          opaque
          onCommit={(color) => color && change({ color })}
        />
      </Field>
      {children}
    </div>
  )
}
