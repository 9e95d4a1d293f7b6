import type { Content, ContentByKind, DocumentKind } from '#shared/project/documents'
import type { Editor } from '../documents/editor'
import type { Tab } from '../documents/Tab'
import { mapEditor } from '../map/editor'
import { spriteEditor } from '../sprite/editor'
import { tilesetEditor } from '../tileset/editor'

export const EDITORS: { [Kind in DocumentKind]: Editor<ContentByKind[Kind]> } = {
  sprite: spriteEditor,
  map: mapEditor,
  tileset: tilesetEditor,
}

export function editorOf(tab: Tab): Editor<Content> {
  // The table pairs each kind with its own editor, which a lookup by a union cannot show.
  return EDITORS[tab.content.kind] as Editor<Content>
}
