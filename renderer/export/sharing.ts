import { layeredOptions } from '#shared/document/exportOptions'
import { isSame } from '#shared/document/merge'
import { optionsFor } from '#shared/formats/formats'
import { targetsOf, withTargets, type ExportTarget } from '#shared/document/exportTarget'
import type { Content } from '#shared/project/documents'
import type { Tab } from '../documents/Tab'
import { tabsOfKind, useTabs } from '../documents/tabs'
import { workspaceSettings } from '../documents/workspaceSettings'
import type { Draft } from './drafts'

/** The open sprites that could share this tab's pages. */
export function otherSprites(tab: Tab): Tab[] {
  const sprites: Tab[] = tab.content.kind === 'sprite' ? tabsOfKind(useTabs.getState().tabs, 'sprite') : []
  return sprites.filter((other) => other !== tab)
}

/** Returns `content` itself if it has these targets already, so that exporting again is no edit. */
function withSavedTargets(content: Content, targets: ExportTarget[]): Content {
  if (content.kind === 'tileset' || content.kind === 'types' || isSame(targetsOf({ content }), targets)) return content
  return withTargets(content, targets)
}

/** Takes another sprite's target, in place of any of its own for that format and folder. */
export function joining(content: Content, target: ExportTarget): Content {
  const own = targetsOf({ content })
  const at = own.findIndex(({ format, folder }) => format === target.format && folder === target.folder)
  return withSavedTargets(content, at < 0 ? [...own, target] : own.with(at, target))
}

export function isInviting(tab: Tab, { target, invitesOthers = false }: Draft): boolean {
  const defaults = workspaceSettings(tab).getState().export
  const canShare = optionsFor(tab.content.kind, target.format).includes('sharedPages')
  return invitesOthers && canShare && layeredOptions(defaults, target).sharedPages !== undefined
}

/** The document takes them all in one undo step. */
export function applyDrafts(tab: Tab, drafts: Draft<ExportTarget>[]): void {
  const targetsIn = (list: Draft<ExportTarget>[]): ExportTarget[] => list.map(({ target }) => target)
  const invitations = targetsIn(drafts.filter((draft) => isInviting(tab, draft)))
  tab.edit((content) => withSavedTargets(content, targetsIn(drafts)))
  for (const other of otherSprites(tab)) other.edit((content) => invitations.reduce(joining, content))
}
