import { InputError } from '#shared/base/problems'
import type { MessageKey } from '#shared/messages/translate'

const MESSAGES: Record<string, MessageKey> = {
  ENOENT: 'files.missing',
  EACCES: 'files.denied',
  EPERM: 'files.denied',
  EROFS: 'files.readOnlyDisk',
  EBUSY: 'files.denied',
  ENOSPC: 'files.diskFull',
  EDQUOT: 'files.diskFull',
  EFBIG: 'recovery.tooLargeForDisk',
  EISDIR: 'files.isFolder',
  ENOTDIR: 'files.notFolder',
  EEXIST: 'files.notFolder',
  ELOOP: 'files.linkLoop',
  ENAMETOOLONG: 'files.nameTooLong',
}

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined
}

/** Runs a file operation, and puts the system's refusal in the user's words. */
export async function onDisk<Result>(path: string, operation: () => Promise<Result>): Promise<Result> {
  try {
    return await operation()
  } catch (error) {
    const code = errorCode(error)
    if (code === undefined) throw error
    throw new InputError(path, MESSAGES[code] ?? 'files.failed', { cause: code })
  }
}
