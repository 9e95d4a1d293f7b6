import { Dices } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import type { CollisionKind } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { ShapedKindChoice } from '../../tilesetPanes/CollisionChoice'
import { Segmented } from '../../ui/Segmented'
import { mapView, type MapProps, type MapTab } from '../view'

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
  return (
    <Segmented
      compact
      label={t('map.paints')}
      value={paints}
      options={TARGETS.map((value) => ({ value, label: t(`map.paints_${value}`) }))}
      onChange={(chosen) => mapView(tab).setState({ paints: chosen })}
    />
  )
}

export function StampOptions({ tab }: MapProps): JSX.Element {
  const { paints, collisionKind, collisionStamp } = useStore(mapView(tab))
  const chosen = collisionStamp ? undefined : collisionKind
  const choose = (kind: CollisionKind): void =>
    mapView(tab).setState({ collisionKind: kind, collisionStamp: undefined })
  return (
    <>
      <TargetChoice tab={tab} />
      {paints === 'tiles' ? (
        <ActionButton action={toggleRandom} tab={tab} />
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
