import type { JSX } from 'react'
import { keyOf } from '#shared/map/cell'
import type { GameMap } from '#shared/map/model'
import { tilesetOf } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import { ActionButtons } from '../../actions/ActionButton'
import { useImagesRevision } from '../../canvas/images'
import { TileThumbnail } from '../../canvas/Thumbnail'
import { useTabValue, type TabProps } from '../../documents/editor'
import { useSpritesRevision } from '../../documents/referredDocuments'
import { firstSetupProblem, FIXES, unmarkedFloor } from './setup'
import css from './SetupNote.module.css'

/** Says what a map still needs before it can be played, and offers fixes. */
export function SetupNote({ tab }: TabProps<GameMap>): JSX.Element | null {
  useSpritesRevision()
  useImagesRevision()
  const problem = useTabValue(tab, firstSetupProblem)
  if (!problem) return null
  return (
    <div role="note" className={css.note}>
      <p>
        {problem === 'unmarkedFloor' && <FloorTile tab={tab} />}
        {t(`play.${problem}`, { tileHeight: tab.content.tileHeight })}
      </p>
      <div className={css.fixes}>
        <ActionButtons actions={FIXES[problem]} tab={tab} labelled />
      </div>
    </div>
  )
}

function FloorTile({ tab }: TabProps<GameMap>): JSX.Element | null {
  const cell = useTabValue(tab, unmarkedFloor)
  const use = cell && tilesetOf(tab.content, cell)
  return use ? <TileThumbnail tileset={use.tileset} tile={keyOf(cell)} size={32} /> : null
}
