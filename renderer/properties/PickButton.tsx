// A field's value can be given by clicking on the map. The field asks here, and the map's canvas answers.

import { Crosshair, MapPin, Waypoints } from 'lucide-react'
import { createContext, use, useEffect, useId, type JSX, type ReactNode } from 'react'
import { useStore, type StoreApi } from 'zustand'
import type { Point } from '#shared/base/geometry'
import type { ObjectId } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { IconButton } from '../ui/Button'

/** The plural kinds go on until they are ended. */
export type PickRequest = PointRequest | { kind: 'object' | 'objects'; onPick(id: ObjectId, room?: string): void }

export interface PointRequest {
  kind: 'point' | 'points'
  /** The end of the path so far. */
  after?: Point
  onPick(point: Point): void
}

export interface PickState {
  /** `button` is the id of the one that asks. */
  asked?: { button: string; name: string; request: PickRequest }
}

export interface Picking {
  store: StoreApi<PickState>
  /** Gets the canvas ready for a click. */
  begin(): void
  /** A free place near this one or, without one, near the selection. */
  beside(point: Point | undefined): Point
}

/** Only the fields of a map's objects have one. */
export const PickingContext = createContext<Picking | undefined>(undefined)

const ICONS = { point: MapPin, points: Waypoints, object: Crosshair, objects: Crosshair }

interface Props {
  /** The field's. */
  name: string
  request: PickRequest
}

export function PickButton(props: Props): ReactNode {
  const picking = use(PickingContext)
  return picking && <Toggle {...props} picking={picking} />
}

function Toggle({ name, request, picking }: Props & { picking: Picking }): JSX.Element {
  const { store } = picking
  const button = useId()
  const isOn = useStore(store, ({ asked }) => asked?.button === button)
  // Each pick changes the value, and the next must add to the new one.
  useEffect(() => {
    if (store.getState().asked?.button === button) store.setState({ asked: { button, name, request } })
  }, [store, button, name, request])
  useEffect(
    () => () => store.setState(({ asked }) => (asked?.button === button ? { asked: undefined } : {})),
    [store, button],
  )

  function toggle(): void {
    if (!isOn) picking.begin()
    store.setState({ asked: isOn ? undefined : { button, name, request } })
  }

  const label = t(`entities.pick_${request.kind}`, { name })
  return <IconButton icon={ICONS[request.kind]} label={label} aria-pressed={isOn} onClick={toggle} />
}
