import { Map as MapIcon } from 'lucide-react'
import type { Action } from '../../actions/action'
import { removeTab } from '../../documents/tabs'
import { showNewMap } from '../../newMap/NewMapDialog'
import { cutSheet } from '../../tilesetPanes/source/choose'
import type { SpriteTab } from '../view'
import { shownSource } from './view'

/** A tileset image that is dropped on the window opens as a sprite, since nothing tells the two apart. */
export const newMapFromSheet: Action<SpriteTab> = {
  label: 'tileset.newMapFromSheet',
  icon: MapIcon,
  menu: 'editor',
  separated: true,
  enabled: (tab) => shownSource(tab) !== undefined,
  async run(tab) {
    const sheet = shownSource(tab)
    if (!sheet) return
    showNewMap(await cutSheet(sheet), ({ tileset }) => {
      if (tileset.image?.file === sheet.path && isJustDropped(tab)) removeTab(tab)
    })
  },
}

/** Such a tab has no edits to lose, so the new map can replace it. */
export function isJustDropped(tab: SpriteTab): boolean {
  return tab.document.file === null && !tab.isDirty && shownSource(tab) !== undefined
}
