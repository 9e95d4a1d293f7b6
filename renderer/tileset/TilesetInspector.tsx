import type { JSX, ReactNode } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { Segmented } from '../ui/Segmented'
import { Toolbar } from '../ui/Toolbar'
import { TerrainsPage } from './terrains/TerrainsPage'
import { TilesPage } from './tiles/TilesPage'
import { TilesetPage } from './TilesetPage'
import { tilesetView, type TilesetProps } from './view'

const PAGES = ['tileset', 'tiles', 'terrains'] as const

/** `children` go under the tileset's own settings. */
export function TilesetInspector({ children, ...props }: TilesetProps & { children?: ReactNode }): JSX.Element {
  const view = tilesetView(props.tab)
  const page = useStore(view, (state) => state.page)
  return (
    <>
      <Toolbar label={t('app.inspector')}>
        <Segmented
          label={t('app.inspector')}
          value={page}
          options={PAGES.map((value) => ({ value, label: t(`tileset.page_${value}`) }))}
          onChange={(chosen) => view.setState({ page: chosen, tool: chosen === 'terrains' ? 'terrain' : 'select' })}
        />
      </Toolbar>
      {page === 'tileset' && <TilesetPage {...props}>{children}</TilesetPage>}
      {page === 'tiles' && <TilesPage {...props} />}
      {page === 'terrains' && <TerrainsPage {...props} />}
    </>
  )
}
