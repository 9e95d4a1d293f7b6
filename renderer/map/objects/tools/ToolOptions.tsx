import { useEffect, type JSX } from 'react'
import { useStore } from 'zustand'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButton, ActionButtons } from '../../../actions/ActionButton'
import type { TabProps } from '../../../documents/editor'
import { ToolbarDivider } from '../../../ui/Toolbar'
import { mapView } from '../../view'
import { SpriteChoice } from '../SpriteChoice'
import { objectView } from '../view'
import { SHAPE_ACTIONS, STACK_ACTIONS, toggleSnapping } from './actions'
import { chosenSprite } from './placing'
import css from './ToolOptions.module.css'

export function SelectOptions({ tab }: TabProps<GameMap>): JSX.Element {
  return (
    <>
      <ActionButton action={toggleSnapping} tab={tab} />
      <ToolbarDivider />
      <ActionButtons actions={STACK_ACTIONS} tab={tab} />
    </>
  )
}

export function PlaceOptions({ tab }: TabProps<GameMap>): JSX.Element {
  const { placing } = useStore(objectView(tab))
  useEffect(() => {
    // Someone who picks a tile while this tool is active means to place it.
    const stop = mapView(tab).subscribe(({ stamp }, before) => {
      if (stamp !== before.stamp) objectView(tab).setState({ placing: 'tile', draft: [] })
    })
    return () => {
      stop()
      objectView(tab).setState({ draft: [] })
    }
  }, [tab])

  return (
    <>
      <ActionButton action={toggleSnapping} tab={tab} />
      <ToolbarDivider />
      <div role="group" aria-label={t('objects.whatToPlace')} className={css.shapes}>
        <ActionButtons actions={SHAPE_ACTIONS} tab={tab} />
      </div>
      {placing === 'sprite' && (
        <div className={css.sprite}>
          <SpriteChoice
            tab={tab}
            label={t('objects.spriteToPlace')}
            file={chosenSprite(tab)}
            onChange={(spriteFile) => objectView(tab).setState({ spriteFile })}
          />
        </div>
      )}
    </>
  )
}
