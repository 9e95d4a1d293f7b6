import { useEffect, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { ReachLegend } from '../../reach/ReachLegend'
import css from '../../reach/ReachLegend.module.css'
import { currentProof } from '../../reach/view'
import { placeGoal, placeSpawn } from '../objects/tools/actions'
import { SetupNote } from '../play/setup'
import { shownPlay } from '../play/view'
import { stopWatching } from '../play/watchRoute'
import { ownRoomOf, playableOf } from '../playable'
import { mapView, type MapProps } from '../view'
import { SpeedPicker } from './routeTool'
import { ROUTE_TOOL_ID, shownRoomOf, viewerOf } from './view'

/** The legend, with what the map lacks for a proof. */
export function MapLegend({ tab, hidden }: MapProps & { hidden: boolean }): JSX.Element {
  useEffect(() => () => stopWatching(tab), [tab])
  const room = useTabValue(tab, shownRoomOf)
  const lacksSpawn = useTabValue(tab, () => ownRoomOf(tab) === playableOf(tab)[0] && !tab.content.spawn)
  const lacksGoals = useTabValue(tab, () => currentProof(tab)?.reach.goals.length === 0)
  // The route tool has it among its options.
  const offersSpeed = useTabValue(
    tab,
    () => shownPlay(tab).getState().showing !== undefined && mapView(tab).getState().toolId !== ROUTE_TOOL_ID,
  )
  return (
    <ReachLegend
      tab={tab}
      playableOf={playableOf}
      viewer={viewerOf(tab)}
      room={room}
      hidden={hidden}
      tools={offersSpeed && <SpeedPicker tab={tab} />}
    >
      {!hidden && !lacksSpawn && <SetupNote tab={tab} />}
      {(lacksSpawn || lacksGoals) && (
        <div className={css.offer}>
          {lacksGoals && <p>{t('reach.noGoals')}</p>}
          <ActionButton action={{ ...(lacksSpawn ? placeSpawn : placeGoal), checked: undefined }} tab={tab} labelled />
        </div>
      )}
    </ReachLegend>
  )
}
