import { z } from 'zod'
import { mapKeeping, patched } from '../base/patching'
import { optionOverrides } from './exportOptions'
import { path } from './fields'
import type { ReferenceVisitor } from './references'

/** The file in which an export folder says what it holds. */
export const MANIFEST_NAME = 'framefall.manifest.json'

/** The format is any text, so that a document from a version with more formats still opens. */
export const exportTarget = z.object({ format: z.string().min(1), folder: path, ...optionOverrides.shape })

/** Where and how a document is exported. The options that it lacks come from the workspace. */
export type ExportTarget = z.infer<typeof exportTarget>

/** An untitled document may have nowhere to go until the user picks a folder. */
export type DraftTarget = Omit<ExportTarget, 'folder'> & { folder?: string }

export interface Exportable {
  /** Absent when there are none. */
  exports?: ExportTarget[]
}

export function withTargets<Of extends Exportable>(content: Of, targets: ExportTarget[]): Of {
  const changed: Of = { ...content, exports: targets }
  if (targets.length === 0) delete changed.exports
  return changed
}

export function visitTargets(targets: ExportTarget[] | undefined, visit: ReferenceVisitor): ExportTarget[] | undefined {
  return (
    targets &&
    mapKeeping(targets, (target) =>
      patched(target, { folder: visit({ role: 'target', to: target.folder, place: { exports: true } }).to }),
    )
  )
}

export function targetsOf({ content }: { content: Exportable & { kind: string } }): ExportTarget[] {
  return content.exports ?? []
}
