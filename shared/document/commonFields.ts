// How the fields that every kind of document may have are stored and merged.

import { z } from 'zod'
import { exportTarget, type ExportTarget } from './exportTarget'
import { listBy, mergeFreeForm, type Rules } from './merge'
import { keepsUnknownKeys } from './unknownKeys'

export const storedTargets = z.array(exportTarget.extend(keepsUnknownKeys)).optional()

export const COMMON_RULES: Rules = {
  exports: listBy<ExportTarget>(({ format, folder }) => `${format} ${folder}`),
  unknownKeys: mergeFreeForm,
}
