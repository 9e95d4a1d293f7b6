import { LIMITS, MEBIBYTE } from '#shared/limits'

export const MAX_FILE_BYTES = LIMITS.fileMebibytes * MEBIBYTE
