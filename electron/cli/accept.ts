import type { Command } from 'commander'
import { InputError, isError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { refreshSprite } from '#shared/pipeline/refresh/refreshDocument'
import { serializeDocument, type NamedDocument } from '#shared/project/documents'
import { isReviewProblem, openReviews, withoutReviews } from '#shared/sprite/reconcile/reviews'
import type { Host } from '#shared/host/host'
import { createNodeHost } from '../io/nodeHost'
import { MovedFiles } from '../io/MovedFiles'
import { writeTogether, type FileToWrite } from '../io/writeAtomically'
import { whileWriting } from '../sources/interruptions'
import { openSource } from '../sources/source'
import { parsePaths } from './terminal/options'
import { shown, type Terminal } from './terminal/Terminal'

export function addAccept(program: Command, terminal: Terminal): void {
  program
    .command('accept')
    .description(t('review.command'))
    .argument('<sprite...>', t('review.sprites'), parsePaths)
    .action((sources: string[]) => accept(sources, terminal))
}

async function accept(sources: string[], terminal: Terminal): Promise<void> {
  const [host, movedFiles] = [createNodeHost(terminal.progress(t('cli.checking'))), new MovedFiles()]
  const documents: NamedDocument[] = []
  for (const source of sources) documents.push(...(await spritesIn(source, host, terminal)))
  const files: FileToWrite[] = []
  let accepted = 0
  for (const [file, document] of new Map(documents.map((each) => [each.file, each]))) {
    const { content: followed } = await movedFiles.follow(document)
    if (file === null || followed.kind !== 'sprite') continue
    const { content, problems } = await refreshSprite({ ...document, content: followed }, host, { toBeSaved: true })
    const others = problems.filter((problem) => !isReviewProblem(problem))
    terminal.report(others)
    // A new name is only an offer, which holds nothing up.
    const reviews = openReviews(content).filter(({ kind }) => kind !== 'renamed')
    const settled = withoutReviews(content, reviews)
    if (settled === document.content || others.some(isError)) continue
    accepted += reviews.length
    files.push({ path: file, content: serializeDocument(settled, file) })
  }
  await whileWriting(() => writeTogether(files, host.progress))
  const saved = files.map(({ path }) => shown(path))
  const summary = t(accepted > 0 ? 'review.accepted' : 'review.acceptedNone', { count: accepted })
  terminal.finish({ accepted, files: saved }, terminal.failed && accepted === 0 ? [] : [...saved, summary])
}

async function spritesIn(source: string, host: Host, terminal: Terminal): Promise<NamedDocument[]> {
  const notSprite = new InputError(source, 'review.notSprite')
  const { documents, problems } = await openSource(source, {
    host,
    options: {},
    // What is inside a ZIP cannot be saved.
    parentFor() {
      throw notSprite
    },
    temporary: false,
    update: false,
    confirm: terminal.confirmFolder,
  })
  terminal.report(problems)
  const sprites = documents.filter(({ file, content }) => file !== null && content.kind === 'sprite')
  if (sprites.length === 0 && !problems.some(isError)) throw notSprite
  return sprites
}
