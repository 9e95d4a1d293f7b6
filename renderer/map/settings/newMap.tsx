import { Map as MapIcon } from 'lucide-react'
import { documentKindOf } from '#shared/documents/document'
import { hasExtension, IMAGE_EXTENSIONS } from '#shared/formats/extensions'
import type { Action } from '../../actions/action'
import { shownSource } from '../../sprite/sheet/view'
import type { SpriteTab } from '../../sprite/view'
import { cutSheet, readTileset, type ChosenTileset } from '../../tileset/source/choose'
import { showDialog } from '../../ui/Dialog'
import { NewMapDialog } from './NewMapDialog'

export const newMap: Action = {
  label: 'tileset.newMap',
  icon: MapIcon,
  menu: 'file',
  keys: ['Mod+N'],
  run: () => showNewMap(),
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
    if (sheet) showNewMap(await cutSheet(sheet))
  },
}

export function isTilesetSource(file: string): boolean {
  return hasExtension(file, [...IMAGE_EXTENSIONS, 'tsx', 'tsj']) || documentKindOf(file) === 'tileset'
}

export function showNewMap(from?: ChosenTileset): void {
  showDialog((close) => <NewMapDialog from={from} close={close} />)
}
