import { join } from 'pathe'
import type { RgbaImage } from '#shared/imaging/image'
import { serializeDocument, type Content } from '#shared/project/documents'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { encodePng } from '../../electron/io/imageCodec'
import { writeAtomically } from '../../electron/io/writeAtomically'

export async function saveDocument(file: string, content: Content): Promise<void> {
  await writeAtomically(file, serializeDocument(content, file))
}

export async function savePng(file: string, image: RgbaImage): Promise<void> {
  await writeAtomically(file, await encodePng(image))
}

/** `texts` are the notes, by document and then by language. */
export async function saveConfig(folder: string, settings: object, texts: Record<string, object>): Promise<void> {
  const notes = Object.entries(texts).map(([document, text]) => ({ document, text }))
  await writeAtomically(join(folder, CONFIG_NAME), `${JSON.stringify({ version: 1, ...settings, notes }, null, 2)}\n`)
}
