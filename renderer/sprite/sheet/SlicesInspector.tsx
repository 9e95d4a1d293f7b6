import type { JSX } from 'react'
import { SourcesSection } from '../sources/SourcesSection'
import { useTabValue, type SpriteTab } from '../view'
import { GridSection } from './GridSection'
import { SelectionSection } from './SelectionSection'
import { shownSource } from './view'

export function SlicesInspector({ tab }: { tab: SpriteTab }): JSX.Element {
  const source = useTabValue(tab, shownSource)
  return (
    <>
      {source && <GridSection tab={tab} source={source} />}
      <SelectionSection tab={tab} />
      <SourcesSection tab={tab} />
    </>
  )
}
