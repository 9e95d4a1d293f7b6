import { targetsOf, withTargets, type ExportTarget } from '#shared/document/exportTarget'
import type { Content } from '#shared/project/documents'
import type { Tab } from '../documents/Tab'
import { tabsOfKind, useTabs } from '../documents/tabs'

/** The open sprites that could share this tab's pages. */
export function otherSprites(tab: Tab): Tab[] {
  const sprites: Tab[] = tab.content.kind === 'sprite' ? tabsOfKind(useTabs.getState().tabs, 'sprite') : []
  return sprites.filter((other) => other !== tab)
}

/** The same content where it has these targets already, so that exporting again is no edit. */
export function remembering(content: Content, targets: ExportTarget[]): Content {
  const asText = (list: ExportTarget[]): string => JSON.stringify(list, list.flatMap(Object.keys).sort())
  if (content.kind === 'tileset' || asText(targetsOf({ content })) === asText(targets)) return content
  return withTargets(content, targets)
}

/** Takes another sprite's target, in place of any of its own for that format and folder. */
export function joining(content: Content, target: ExportTarget): Content {
  const own = targetsOf({ content })
  const at = own.findIndex(({ format, folder }) => format === target.format && folder === target.folder)
  return remembering(content, at < 0 ? [...own, target] : own.with(at, target))
}
