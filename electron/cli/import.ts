import type { Command } from 'commander'
import { join } from 'pathe'
import { fileNameFor } from '#shared/base/names'
import { InputError, type Progress } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { documentFileName, serializeDocument, type NamedDocument } from '#shared/project/documents'
import { holds, refuseCollisions } from '../io/export/writeOutputs'
import { kindOf } from '../io/listFiles'
import { writeTogether, type FileToWrite } from '../io/writeAtomically'
import { createHostFor, openSource } from './sources/source'
import { whileWriting } from './terminal/interruptions'
import { parsePath, toImportOptions, withSlicingFlags, type SlicingFlags } from './terminal/options'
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
  withSlicingFlags(command).action((source: string, flags: ImportFlags) => importTo(source, flags, terminal))
}

async function importTo(source: string, flags: ImportFlags, terminal: Terminal): Promise<void> {
  const progress = terminal.progress(t('cli.importing'))
  const { documents, problems } = await openSource(source, {
    host: createHostFor(flags.out, progress),
    options: toImportOptions(flags),
    // Beside the documents, since they go on referring to the images.
    parentFor: () => flags.out,
    temporary: false,
    update: false,
    confirm: terminal.confirmFolder,
  })
  terminal.report(problems)
  const files = terminal.failed ? [] : (await writeNewDocuments(documents, flags.out, progress)).map(shown)
  terminal.finish({ files }, files)
}

/** A document that is already there may hold hours of work, so it is never replaced. */
async function writeNewDocuments(documents: NamedDocument[], folder: string, progress: Progress): Promise<string[]> {
  const outputs = documents.map(({ name, content }) => {
    const file = join(folder, documentFileName(fileNameFor(name), content.kind))
    return { file, text: serializeDocument(content, file) }
  })
  const files = outputs.map(({ file }) => file)
  refuseCollisions(files)
  const missing: FileToWrite[] = []
  for (const { file, text } of outputs) {
    if ((await kindOf(file)) === null) missing.push({ path: file, content: text })
    else if (!(await holds(file, text))) throw new InputError(file, 'cli.documentExists')
  }
  await whileWriting(() => writeTogether(missing, progress))
  return files
}
