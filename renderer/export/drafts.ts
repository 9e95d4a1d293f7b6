import { dirname, join } from 'pathe'
import { Cancelled } from '#shared/base/problems'
import { layeredOptions, type ExportOptions } from '#shared/document/exportOptions'
import type { DraftTarget, ExportTarget } from '#shared/document/exportTarget'
import { formatsFor, optionsFor } from '#shared/formats/formats'
import { call } from '../bridge/call'
import { folderNear } from '../documents/save'
import type { Tab } from '../documents/Tab'
import { workspaceSettings } from '../documents/workspaceSettings'
import { workspaceFolder } from '../workspace/workspace'
import { joining, otherSprites, remembering } from './sharing'

/** A target while the panel edits it. The document takes them all in one undo step. */
export interface Draft {
  target: DraftTarget
  /** The other open sprites are to take this target too, and so share its pages. */
  invitesOthers?: boolean
}

/** What the panel shows folders relative to. */
export function homeOf({ document: { file } }: Tab): string | undefined {
  return file === null ? workspaceFolder() : dirname(file)
}

/** In a format that the others do not have yet, where there is one. */
export function newDraft(tab: Tab, others: Draft[]): Draft {
  const formats: string[] = formatsFor(tab.content.kind)
  const usual = formats.filter((format) => format === workspaceSettings(tab).getState().export?.format)
  const format = [...usual, ...formats].find((each) => others.every(({ target }) => target.format !== each))
  const root = workspaceFolder() ?? homeOf(tab)
  // A folder each, since two formats may pack the same pages differently.
  const name = others.length === 0 ? 'export' : `export-${format ?? others.length + 1}`
  return { target: { format: format ?? 'framefall', folder: root && join(root, name) } }
}

export function isInviting(tab: Tab, { target, invitesOthers = false }: Draft): boolean {
  const defaults: ExportOptions | undefined = workspaceSettings(tab).getState().export
  const canShare = optionsFor(tab.content.kind, target.format).includes('sharedPages')
  return invitesOthers && canShare && layeredOptions(defaults, target).sharedPages !== undefined
}

export function chooseFolder(tab: Tab, near = folderNear(tab.document)): Promise<string | null> {
  return call('chooseExportFolder', { near })
}

/** Asks for any folder that is still missing, and edits the documents. */
export async function applyDrafts(tab: Tab, drafts: Draft[]): Promise<void> {
  const targets: ExportTarget[] = []
  const invitations: ExportTarget[] = []
  for (const draft of drafts) {
    const folder = draft.target.folder ?? (await chooseFolder(tab))
    if (folder === null) throw new Cancelled()
    targets.push({ ...draft.target, folder })
    if (isInviting(tab, draft)) invitations.push({ ...draft.target, folder })
  }
  tab.edit((content) => remembering(content, targets))
  for (const other of otherSprites(tab)) other.edit((content) => invitations.reduce(joining, content))
}
