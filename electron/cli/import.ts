import type { Command } from 'commander'
import { join } from 'pathe'
import { stemOf } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import { referencesOf, type NamedDocument } from '#shared/project/documents'
import { ImageLoader } from '#shared/codecs/imageLoader'
import { namesShippedSprite } from '#shared/document/references'
import type { Host } from '#shared/host/host'
import { answersKeptAbove, unmatchedAnswers } from '#shared/pipeline/import/collisionAnswers'
import { importSource } from '#shared/pipeline/import/importSource'
import { signDocument } from '#shared/pipeline/refresh/refreshDocument'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { exportInPlaceOf } from '../io/DocumentLoader'
import { workspaceOf } from '../io/workspace'
import { createHostFor, openSource } from '../sources/source'
import { writeNewDocuments } from '../sources/writeNewDocuments'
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
    options: { ...toImportOptions(flags), keptCollision: await answersKeptAbove(flags.out, host) },
    // Beside the documents, since they go on referring to the images.
    parentFor: () => flags.out,
    temporary: false,
    update: false,
    confirm: terminal.confirmFolder,
  })
  terminal.report(problems)
  if (terminal.failed) return terminal.finish({ files: [] }, [])
  terminal.report(await unmatchedAnswers(documents, host, flags.collision))
  const images = new ImageLoader(host)
  const signed: NamedDocument[] = []
  for (const document of await withLinkedSprites(documents, host)) {
    const { content, problems: found } = await signDocument(document, host, images)
    // The copy is whole all the same, and `check` fails on it as on the original.
    terminal.report(found.map((problem) => ({ ...problem, severity: 'warning' })))
    signed.push({ ...document, content })
  }
  const workspace = await workspaceOf(join(flags.out, CONFIG_NAME))
  const written = await writeNewDocuments(signed, flags.out, host, {
    within: workspace ?? undefined,
    collision: flags.collision,
  })
  terminal.report(written.problems)
  const files = written.files.map(shown)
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
