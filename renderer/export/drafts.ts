import { uniq } from 'es-toolkit'
import { join } from 'pathe'
import { useMemo, useState } from 'react'
import { Cancelled } from '#shared/base/problems'
import type { DraftTarget, ExportTarget } from '#shared/document/exportTarget'
import { DEFAULT_FORMAT, formatsFor, runtimeFor } from '#shared/formats/formats'
import type { DocumentKind } from '#shared/project/documents'
import type { WorkspaceConfig } from '#shared/project/workspace/config'
import { call } from '../bridge/call'
import { workspaceFolder } from '../workspace/workspace'

/** A target while a dialog edits it. */
export interface Draft<Target = DraftTarget> {
  target: Target
  /** It is the workspace's. Changing it gives the document one of its own. */
  isInherited?: boolean
  /** The other open sprites are to take this target too, and so share its pages. */
  invitesOthers?: boolean
}

/** Whose targets are being edited: one document's, or the workspace's. */
export interface TargetScope {
  kinds: DocumentKind[]
  /** What folders are shown relative to. */
  home?: string
  /** Where the folder picker starts. */
  near?: string
  defaults: WorkspaceConfig['export']
  /** The workspace's targets that apply beside these. */
  inherited?: (own: DraftTarget[]) => ExportTarget[]
}

export interface DraftEditing {
  /** Without the inherited ones. */
  drafts: Draft[]
  rows: Draft[]
  draft: Draft | undefined
  choose: (index: number) => void
  change: (draft: Draft) => void
  add: () => void
  remove: () => void
}

export function useDrafts(scope: TargetScope, own: ExportTarget[]): DraftEditing {
  const [drafts, setDrafts] = useState<Draft[]>(() =>
    own.length > 0 || scope.inherited?.([]).length ? own.map((target) => ({ target })) : [newDraft(scope, [])],
  )
  const [wantedIndex, choose] = useState(0)
  const { inherited } = scope
  const rows = useMemo(() => {
    const others = inherited?.(drafts.map(({ target }) => target)) ?? []
    return [...drafts, ...others.map((target) => ({ target, isInherited: true }))]
  }, [drafts, inherited])
  const index = Math.min(wantedIndex, rows.length - 1)

  function append(draft: Draft): void {
    setDrafts([...drafts, draft])
    choose(drafts.length)
  }

  return {
    drafts,
    rows,
    draft: rows[index],
    choose,
    change: ({ isInherited, ...draft }) => (isInherited ? append(draft) : setDrafts((all) => all.with(index, draft))),
    add: () => append(newDraft(scope, rows)),
    remove: () => setDrafts(drafts.toSpliced(index, 1)),
  }
}

export function formatsIn({ kinds }: TargetScope): string[] {
  return uniq(kinds.flatMap(formatsFor))
}

/** The runtime goes with the format, unless the user has chosen another. */
export function inFormat({ runtime, ...target }: DraftTarget, format: string): DraftTarget {
  const wanted = runtime === undefined || runtime === runtimeFor(target.format) ? runtimeFor(format) : runtime
  return { ...target, format, ...(wanted !== undefined && { runtime: wanted }) }
}

export function chooseFolder({ near }: TargetScope): Promise<string | null> {
  return call('chooseExportFolder', { near })
}

/** Asks for any folder that is still missing. */
export async function withFolders(drafts: Draft[], scope: TargetScope): Promise<Draft<ExportTarget>[]> {
  const settled: Draft<ExportTarget>[] = []
  for (const draft of drafts) {
    const folder = draft.target.folder ?? (await chooseFolder(scope))
    if (folder === null) throw new Cancelled()
    settled.push({ ...draft, target: { ...draft.target, folder } })
  }
  return settled
}

/** In a format that the others do not have yet, where there is one. */
function newDraft(scope: TargetScope, others: Draft[]): Draft {
  const formats = formatsIn(scope)
  const usual = formats.filter((format) => format === scope.defaults?.format)
  const format = [...usual, ...formats].find((each) => others.every(({ target }) => target.format !== each))
  const root = workspaceFolder() ?? scope.home
  // A folder each, since two formats may pack the same pages differently.
  const name = others.length === 0 ? 'export' : `export-${format ?? others.length + 1}`
  return { target: { format: format ?? DEFAULT_FORMAT, folder: root && join(root, name) } }
}
