// How the fields that every kind of document may have are stored and merged.

import { differenceBy, uniqBy } from 'es-toolkit'
import { basename } from 'pathe'
import { z } from 'zod'
import { exportTarget, type ExportTarget } from './exportTarget'
import { listBy, mergeDeep, mergeFreeForm, type Rules, type Versions } from './merge'
import { identityOf, type StoredConflict } from './storedConflicts'
import { keepsUnknownKeys } from './unknownKeys'

export const storedTargets = z.array(exportTarget.extend(keepsUnknownKeys)).optional()

export const mergeTargets = listBy<ExportTarget>(
  ({ format, folder }) => [format, folder],
  mergeDeep,
  ({ format, folder }) => `${basename(folder)} (${format})`,
)

export const COMMON_RULES: Rules = { exports: mergeTargets, unknownKeys: mergeFreeForm, mergeConflicts: unsettled }

/** Those that either side has gained, and those that neither has settled. */
function unsettled({ base = [], ours = [], theirs = [] }: Partial<Versions<StoredConflict[]>>): unknown {
  const settled = [ours, theirs].flatMap((side) => differenceBy(base, side, identityOf))
  const left = uniqBy(differenceBy([...ours, ...theirs], settled, identityOf), identityOf)
  return left.length > 0 ? left : undefined
}
