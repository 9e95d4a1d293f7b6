export const MEBIBYTE = 2 ** 20

export const MAX_ENTRIES = 100_000
export const MAX_FILE_BYTES = 512 * MEBIBYTE
export const MAX_TOTAL_BYTES = 4096 * MEBIBYTE
