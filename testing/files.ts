import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'pathe'
import { onTestFinished } from 'vitest'

/** A folder holding these files, removed when the current unit test ends. */
export function temporaryFolder(files: Record<string, string | Uint8Array> = {}) {
  const folder = join(realpathSync(mkdtempSync(join(tmpdir(), 'framefall-'))))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), content)
  }
  return folder
}

/** Every file below a folder, hidden ones too, with its bytes as text. */
export function filesIn(folder: string, encoding: BufferEncoding = 'utf8') {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const paths = files.map(({ parentPath, name }) => join(parentPath, name)).sort()
  return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, encoding)]))
}

/** The same for an export folder, without its manifest, which says where the documents are. */
export function exportedIn(folder: string, encoding?: BufferEncoding) {
  const { 'framefall.manifest.json': _, ...files } = filesIn(folder, encoding)
  return files
}
