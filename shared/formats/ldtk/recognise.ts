import { hasExtension, LDTK_EXTENSIONS } from '../../base/extensions'
import { peekText } from '../../base/text/decodeText'
import type { SourceFile } from '../../host/host'

/** By its first bytes, since a project may be saved as `.json`. */
export function looksLikeLdtk({ path, bytes }: SourceFile): boolean {
  const start = peekText(bytes).trimStart()
  if (!/^[{/]/.test(start)) return false
  return hasExtension(path, LDTK_EXTENSIONS) || /"fileType"\s*:\s*"LDtk Project JSON"/.test(start)
}

/** The projects among a folder's files, without the copies that LDtk keeps of them. */
export function ldtkProjectsAmong(files: string[]): string[] {
  return files.filter((file) => hasExtension(file, ['ldtk']) && !BACKUP.test(file))
}

const BACKUP = /_\d{4}(-\d\d){2}_\d\d(-\d\d){2}[^/]*(\/[^/]+)?$|\.backup\.ldtk$/
