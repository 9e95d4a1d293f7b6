import { useEffect, type JSX } from 'react'
import type { GameMap } from '#shared/map/model'
import type { TabProps } from '../../documents/editor'
import { TestList } from '../landing/TestList'
import { BodySection } from './settings/BodySection'
import { PlayerSection } from './settings/PlayerSection'
import { playView } from './view'

/** While it is open, the canvas shows the jump arc and the last game's trail. */
export function PlaytestPage({ tab }: TabProps<GameMap>): JSX.Element {
  useEffect(() => {
    playView(tab).setState({ isTuning: true })
    return () => playView(tab).setState({ isTuning: false })
  }, [tab])
  return (
    <>
      <TestList tab={tab} />
      <BodySection tab={tab} />
      <PlayerSection tab={tab} />
    </>
  )
}
