import { InputError } from '#shared/base/problems'
import { documentKindOf } from '#shared/project/documents'
import { importFrom, tabsImportedFrom } from '../../../documents/origins'
import { saveTab } from '../../../documents/save'
import type { Tab } from '../../../documents/Tab'
import { activateTab, openTab } from '../../../documents/tabs'
import type { MapTab } from '../../view'

/** A map names its sprites by file, so an untitled one is saved first. Undefined when it was not. */
export async function savedFileOf(sprite: Tab): Promise<string | undefined> {
  return (await saveTab(sprite)) ? (sprite.document.file ?? undefined) : undefined
}

/** The file itself if it is a sprite document. Any other art opens behind the map, and is saved as one. */
export async function spriteDocumentFor(map: MapTab, file: string): Promise<string | undefined> {
  if (documentKindOf(file) === 'sprite') return file
  const origin = { file }
  const begun = tabsImportedFrom(origin).find(({ content }) => content.kind === 'sprite')
  if (begun) return savedFileOf(begun)
  const document = (await importFrom(origin)).documents.find(({ content }) => content.kind === 'sprite')
  if (!document) throw new InputError(file, 'objects.notSprite')
  const sprite = openTab(document, { origin })
  activateTab(map)
  return savedFileOf(sprite)
}
