import { existsSync } from 'node:fs'
import type { Command } from 'commander'
import { basename, join } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { fileNameFor, foldName, stemOf } from '#shared/base/names'
import { InputError, type Progress } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import {
  documentFileName,
  referencesOf,
  serializeDocument,
  withPaths,
  type NamedDocument,
} from '#shared/project/documents'
import { ImageLoader } from '#shared/codecs/imageLoader'
import { namesShippedSprite } from '#shared/document/references'
import type { Host } from '#shared/host/host'
import { importSource } from '#shared/pipeline/import/importSource'
import { signDocument } from '#shared/pipeline/refresh/refreshDocument'
import { exportInPlaceOf } from '../io/Documents'
import { holds } from '../io/export/compareFolder'
import { rememberFiles } from '../io/MovedFiles'
import { bytesOf } from '../io/readInput'
import { writeTogether, type FileToWrite } from '../io/writeAtomically'
import { createHostFor, openSource } from '../sources/source'
import { whileWriting } from '../sources/interruptions'
import { parsePath, toImportOptions, withLayerFlags, withSlicingFlags, type SlicingFlags } from './terminal/options'
import { shown, type Terminal } from './terminal/Terminal'

interface ImportFlags extends SlicingFlags {
  out: string
}

export function addImport(program: Command, terminal: Terminal): void {
  const command = program
    .command('import')
    .description(t('cli.import'))
    .argument('<source>', t('cli.source'), parsePath)
    .requiredOption('-o, --out <dir>', t('cli.out'), parsePath)
  withLayerFlags(withSlicingFlags(command)).action((source: string, flags: ImportFlags) =>
    importTo(source, flags, terminal),
  )
}

async function importTo(source: string, flags: ImportFlags, terminal: Terminal): Promise<void> {
  const progress = terminal.progress(t('cli.importing'))
  const host = createHostFor(flags.out, progress)
  const { documents, problems } = await openSource(source, {
    host,
    options: toImportOptions(flags),
    // Beside the documents, since they go on referring to the images.
    parentFor: () => flags.out,
    temporary: false,
    update: false,
    confirm: terminal.confirmFolder,
  })
  terminal.report(problems)
  if (terminal.failed) return terminal.finish({ files: [] }, [])
  const images = new ImageLoader(host)
  const signed: NamedDocument[] = []
  for (const document of await withLinkedSprites(documents, host)) {
    const { content, problems: found } = await signDocument(document, host, images)
    // The copy is whole all the same, and `check` fails on it as on the original.
    terminal.report(found.map((problem) => ({ ...problem, severity: 'warning' })))
    signed.push({ ...document, content })
  }
  const files = (await writeNewDocuments(signed, flags.out, progress)).map(shown)
  terminal.finish({ files }, files)
}

/** An export comes with the exported sprites that it holds, plays or places. */
async function withLinkedSprites(documents: NamedDocument[], host: Host): Promise<NamedDocument[]> {
  const all = [...documents]
  // The list grows meanwhile.
  for (const holder of all) {
    for (const { role, to } of referencesOf(holder.content)) {
      if (!namesShippedSprite(role) || all.some(({ name }) => name === stemOf(to))) continue
      const exported = await exportInPlaceOf(to, holder, host)
      if (exported) all.push(...(await importSource(exported, host)).documents)
    }
  }
  return all
}

/** A document that is already there may hold hours of work, so it is never replaced. */
async function writeNewDocuments(documents: NamedDocument[], folder: string, progress: Progress): Promise<string[]> {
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
