import type { JSX } from 'react'
import { useContent } from '../../documents/Tab'
import { DirectionsSection } from '../directions/DirectionsSection'
import type { SpriteTab } from '../view'
import { PivotSection } from './PivotSection'
import css from './pose.module.css'
import { PoseItemsSection } from './PoseItemsSection'
import { pauseForEdit, usePoseTarget } from './view'

export function PoseInspector({ tab }: { tab: SpriteTab }): JSX.Element {
  return (
    <>
      <FrameSections tab={tab} />
      <DirectionsSection tab={tab} />
    </>
  )
}

// These show the frame on screen, which must not change under someone who is about to edit it.
function FrameSections({ tab }: { tab: SpriteTab }): JSX.Element {
  const props = { tab, sprite: useContent(tab), target: usePoseTarget(tab) }
  return (
    <div
      className={css.frameSections}
      onPointerDownCapture={() => pauseForEdit(tab)}
      onFocusCapture={() => pauseForEdit(tab)}
    >
      <PoseItemsSection {...props} />
      <PivotSection {...props} />
    </div>
  )
}
