import { Dices } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { CollisionKind } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { ShapedKindChoice } from '../../tilesetPanes/CollisionChoice'
import { Segmented } from '../../ui/Segmented'
import { currentRuleLayer, mapView, paintsTerrain, type MapProps, type MapTab } from '../view'

const TARGETS = ['tiles', 'collision'] as const
export const PAINTED_KINDS = ['blocked', 'oneWay', 'empty'] as const

export const toggleRandom: Action<MapTab> = {
  label: 'map.random',
  icon: Dices,
  menu: 'editor',
  separated: true,
  keys: ['Shift+D'],
  checked: (tab) => mapView(tab).getState().random,
  run: (tab) => mapView(tab).setState(({ random }) => ({ random: !random })),
}

export function TargetChoice({ tab }: MapProps): JSX.Element {
  const paints = useStore(mapView(tab), (view) => view.paints)
  const onRules = useTabValue(tab, () => currentRuleLayer(tab) && mapView(tab).getState().onRules)
  const layerLabel = t(!onRules ? 'map.paints_tiles' : onRules === 'values' ? 'values.values' : 'values.pins')
  return (
    <Segmented
      compact
      label={t('map.paints')}
      value={paints}
      options={TARGETS.map((value) => ({ value, label: value === 'tiles' ? layerLabel : t('map.paints_collision') }))}
      onChange={(chosen) => mapView(tab).setState({ paints: chosen })}
    />
  )
}

export function StampOptions({ tab }: MapProps): JSX.Element {
  const { paints, collisionKind, collisionStamp } = useStore(mapView(tab))
  const paintsTiles = useTabValue(tab, () => {
    const view = mapView(tab).getState()
    return currentRuleLayer(tab) ? view.onRules === 'pins' : !paintsTerrain(view)
  })
  const chosen = collisionStamp ? undefined : collisionKind
  const choose = (kind: CollisionKind): void =>
    mapView(tab).setState({ collisionKind: kind, collisionStamp: undefined })
  return (
    <>
      <TargetChoice tab={tab} />
      {paints === 'tiles' ? (
        paintsTiles && <ActionButton action={toggleRandom} tab={tab} />
      ) : (
        <>
          <Segmented
            compact
            label={t('map.collisionKind')}
            value={chosen}
            options={PAINTED_KINDS.map((value) => ({ value, label: t(`map.kind_${value}`) }))}
            onChange={choose}
          />
          <ShapedKindChoice label={t('map.paintShaped')} value={chosen} onChange={choose} />
        </>
      )}
    </>
  )
}
