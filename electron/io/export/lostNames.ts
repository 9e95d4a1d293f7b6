import { difference, differenceBy } from 'es-toolkit'
import { join } from 'pathe'
import { z } from 'zod'
import { unlessFailed } from '#shared/base/problems'
import { decodeText } from '#shared/base/text/decodeText'
import type { DocumentExport } from '#shared/convert/format'
import { namedClips } from '#shared/convert/sprites/flatten'
import { exporterFor } from '#shared/formats/formats'
import { readInput } from '../readInput'
import type { ExportFolder } from './ExportFolder'
import type { Job } from './FolderJobs'
import type { ManifestEntry } from './manifest'

const named = z.object({ name: z.string() })
const spriteNames = z.object({ animations: z.array(named.extend({ directions: z.array(named) })) })

/**
 * The entries that are not being exported, and may name what a sprite is about to lose: an animation or, in an engine's own
 * scene, a clip, as when `walk` becomes `walk_left` and `walk_right`.
 */
export async function usersOfLostNames(
  exported: Map<Job, DocumentExport>,
  folder: ExportFolder,
): Promise<ManifestEntry[]> {
  const replaced = await Promise.all(Array.from(exported.keys(), ({ document }) => folder.entriesOf(document)))
  const others = difference(folder.manifest.exports, replaced.flat())
  const needed = new Set(others.flatMap(({ needs = [] }) => needs))
  const users: ManifestEntry[] = []
  for (const [{ document }, { files }] of exported) {
    if (document.content.kind !== 'sprite' || !needed.has(document.name)) continue
    const earlier = (await folder.entriesOf(document)).find(({ data }) => data)
    const data = files.find(({ name }) => name === earlier?.data)
    const lost = data && (await unlessFailed(namesLost(join(folder.path, data.name), data.content)))
    if (!lost) continue
    const isLeftWrong = ({ format }: ManifestEntry): boolean =>
      lost.animation || (lost.clip && Boolean(exporterFor('map', format)?.showsSprites))
    users.push(...others.filter((entry) => entry.needs?.includes(document.name) && isLeftWrong(entry)))
  }
  return users
}

/** Whether a sprite's JSON has names that its next content lacks. */
async function namesLost(file: string, next: string | Uint8Array): Promise<{ animation: boolean; clip: boolean }> {
  const [before, after] = [animationsIn(await readInput(file), file), animationsIn(next, file)]
  return { animation: lacksAny(after, before), clip: lacksAny(namedClips(after), namedClips(before)) }
}

function animationsIn(json: string | Uint8Array, file: string): z.infer<typeof spriteNames>['animations'] {
  return spriteNames.parse(JSON.parse(typeof json === 'string' ? json : decodeText(json, file))).animations
}

function lacksAny(things: { name: string }[], wanted: { name: string }[]): boolean {
  return differenceBy(wanted, things, ({ name }) => name).length > 0
}
