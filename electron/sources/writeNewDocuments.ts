import { existsSync } from 'node:fs'
import { basename, join } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { fileNameFor, foldName } from '#shared/base/names'
import { InputError, type Progress } from '#shared/base/problems'
import { documentFileName, serializeDocument, withPaths, type NamedDocument } from '#shared/project/documents'
import { holds } from '../io/export/compareFolder'
import { rememberFiles } from '../io/MovedFiles'
import { bytesOf } from '../io/readInput'
import { writeTogether, type FileToWrite } from '../io/writeAtomically'
import { whileWriting } from './interruptions'

/** A document that is already there may hold hours of work, so it is never replaced. */
export async function writeNewDocuments(
  documents: NamedDocument[],
  folder: string,
  progress: Progress,
): Promise<string[]> {
  const fileOf = ({ name, content }: NamedDocument): string =>
    join(folder, documentFileName(fileNameFor(name), content.kind))
  const files = documents.map(fileOf)
  // Names that differ only in case are one file on Windows and macOS.
  const [first, second] = [...groupBy(files, foldName).values()].find(({ length }) => length > 1) ?? []
  if (first && second) throw new InputError(second, 'cli.sameName', { other: first })

  // What is imported together goes on referring to itself, as a map does to its sprites.
  const moved = new Map(documents.map((each) => [each.file ?? basename(fileOf(each)), fileOf(each)]))
  const relink = (path: string): string =>
    moved.get(path) ?? (existsSync(path) ? undefined : moved.get(basename(path))) ?? path
  const missing: FileToWrite[] = []
  for (const document of documents) {
    const file = fileOf(document)
    const [text, bytes] = [serializeDocument(withPaths(document.content, relink), file), await bytesOf(file)]
    if (bytes === null) missing.push({ path: file, content: text })
    else if (!holds(bytes, text)) throw new InputError(file, 'cli.documentExists')
  }
  await whileWriting(() => writeTogether(missing, progress))
  await rememberFiles(documents.map((document) => ({ ...document, file: fileOf(document) })))
  return files
}
