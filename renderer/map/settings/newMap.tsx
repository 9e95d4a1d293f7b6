import { Map as MapIcon } from 'lucide-react'
import type { Action } from '../../actions/action'
import { removeTab, tabsOfKind, useTabs } from '../../documents/tabs'
import { shownSource } from '../../sprite/sheet/view'
import type { SpriteTab } from '../../sprite/view'
import { cutSheet, isTilesetSource, readTileset, type ChosenTileset } from '../../tileset/source/choose'
import { showDialog } from '../../ui/Dialog'
import { NewMapDialog } from './NewMapDialog'

export const newMap: Action = {
  label: 'tileset.newMap',
  icon: MapIcon,
  menu: 'file',
  keys: ['Mod+N'],
  run() {
    const { active } = useTabs.getState()
    const [sheet] = tabsOfKind(active ? [active] : [], 'sprite')
    return sheet && isJustDropped(sheet) ? newMapFromSheet.run(sheet) : showNewMap()
  },
}

export const newMapFromFile: Action<string> = {
  label: 'tileset.newMapFromFile',
  icon: MapIcon,
  enabled: isTilesetSource,
  run: async (file) => showNewMap(await readTileset(file)),
}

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

/** Such a tab holds no work, so the map can take its place. */
function isJustDropped(tab: SpriteTab): boolean {
  return tab.document.file === null && !tab.isDirty && shownSource(tab) !== undefined
}

export function showNewMap(from?: ChosenTileset, onCreated?: (chosen: ChosenTileset) => void): void {
  showDialog((close) => <NewMapDialog from={from} onCreated={onCreated} close={close} />)
}
