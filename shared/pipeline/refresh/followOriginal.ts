import { maxBy, uniq } from 'es-toolkit'
import { basename } from 'pathe'
import { byId, idsOf, namesOf } from '../../base/collections'
import { hasExtension, IMAGE_EXTENSIONS } from '../../base/extensions'
import { foldName } from '../../base/names'
import { failure, InputError, isError, toProblem, unlessFailed, type Problem } from '../../base/problems'
import { ImageLoader } from '../../codecs/imageLoader'
import type { Refreshed } from '../../convert/format'
import { isSame } from '../../document/merge'
import type { Host } from '../../host/host'
import { hashImage } from '../../imaging/trim'
import type { MessageKey } from '../../messages/translate'
import type { NamedDocument } from '../../project/documents'
import { rectOf, slicesFrom } from '../../sprite/arrangement'
import { sheetSlices } from '../../sprite/create'
import { posesIn, slicesShownBy } from '../../sprite/lookup'
import type { Slice, SliceId, Source, Sprite } from '../../sprite/model'
import { withDesign } from '../../sprite/stored/merge'
import { designOf, hasOtherArt, inheritedArt } from '../../sprite/variant'
import { importFrameFolder, importSource } from '../import/importSource'

/** A variant's file, in place of one of its original's sources. */
interface OtherArt {
  source: Source
  /** By the id of the original's slice that each stands for. */
  slices: Map<SliceId, Slice>
}

/** Gives a variant its original's design and slices as they are now, with the pictures of its other art. */
export async function followOriginal(
  { name, file, content }: NamedDocument<Sprite>,
  original: Sprite,
  host: Host,
): Promise<Refreshed<Sprite>> {
  const others = new Map<string, OtherArt>()
  const paths = byId(content.sources)
  for (const source of original.sources) {
    const path = hasOtherArt(content, source.id) ? paths.get(source.id)?.path : undefined
    if (path === undefined) continue
    try {
      others.set(source.id, await readOtherArt(original, source, path, host))
    } catch (error) {
      return { content, problems: [toProblem(error, path)] }
    }
  }
  const sources = original.sources.map((source) => others.get(source.id)?.source ?? source)
  const slices = original.slices.map((slice) => {
    const other = others.get(slice.source)?.slices.get(slice.id)
    return other ? { ...other, id: slice.id, source: slice.source, durationMs: slice.durationMs } : slice
  })
  const followed = withDesign(content, designOf(original), { sources, slices })
  const unpaired = [...others.values()].flatMap(({ source, slices: pairs }) => {
    const lacking = slicesFrom(followed, source.id).filter(({ id }) => !pairs.has(id))
    return wrongPictures(followed, lacking, file ?? name, 'variant.unpaired', { art: basename(source.path) })
  })
  const offered = byId(slices)
  const dropped = inheritedArt(followed).slices.filter(({ id, source }) => !offered.has(id) && !others.has(source))
  const lost = wrongPictures(followed, await changedAmong(dropped, host), file ?? name, 'variant.lostPicture')
  const problems = [...unpaired, ...lost]
  return { content: isSame(followed, content) ? content : followed, problems }
}

/** Names the animations that show these slices, which must not reach the game unseen. */
function wrongPictures(sprite: Sprite, slices: Slice[], file: string, key: MessageKey, values = {}): Problem[] {
  const wrong = byId(slices)
  const showing = sprite.animations.filter((animation) => slicesShownBy(animation).some((id) => wrong.has(id)))
  return showing.length > 0 ? [failure(file, key, { ...values, animations: namesOf(showing).join(', ') })] : []
}

/** Nothing follows a slice that the original lacks, so it is good only while its pixels are where they were. */
async function changedAmong(slices: Slice[], host: Host): Promise<Slice[]> {
  const images = new ImageLoader(host)
  const pictures = await Promise.all(slices.map(({ picture }) => unlessFailed(images.picture(picture))))
  return slices.filter(({ hash }, index) => !pictures[index] || hashImage(pictures[index]) !== hash)
}

async function readOtherArt(original: Sprite, source: Source, path: string, host: Host): Promise<OtherArt> {
  const wanted = slicesFrom(original, source.id)
  if (source.kind === 'sheet' && hasExtension(path, IMAGE_EXTENSIONS)) {
    const images = new ImageLoader(host)
    const [image, { width, height }] = await Promise.all([
      images.image({ file: path }),
      images.image({ file: source.path }),
    ])
    if (image.width === width && image.height === height) {
      const sheet = { ...source, path, seen: undefined }
      const cut = sheetSlices(sheet, image, wanted.map(rectOf))
      return { source: sheet, slices: paired(idsOf(wanted), cut) }
    }
  }

  const isFolder = (await host.kindOf(path)) === 'folder'
  const { documents, problems } = await (isFolder ? importFrameFolder : importSource)(path, host)
  const error = problems.find(isError)
  if (error) throw new InputError(error.file, error.key, error.values)
  const readings = documents.flatMap(({ file, content }) =>
    file === null && content.kind === 'sprite' && content.sources[0]
      ? // Once unlinked it follows this file, but takes none of its animations.
        {
          source: { ...content.sources[0], id: source.id, seen: undefined, partial: true },
          slices: pairSlices(original, source, content),
        }
      : [],
  )
  const best = maxBy(readings, ({ slices }) => slices.size)
  if (!best) throw new InputError(path, 'import.linkNoSprite')
  return best
}

/**
 * By their place in the animations that the two files name. Only files with no such name in common pair by number.
 * A run of another length pairs nothing, since there is no telling which frame it gained or lost.
 */
function pairSlices(original: Sprite, source: Source, other: Sprite): Map<SliceId, Slice> {
  const wanted = slicesFrom(original, source.id)
  // A sheet names no animations: the original's are then the designer's, and the other's say nothing.
  const runs = runsOf(source.seen?.animations.length ? source.seen : original)
  const otherRuns = runsOf(other.sources[0]?.kind === 'sheet' ? undefined : other)
  const slices = byId(other.slices)
  const shared = [...runs].filter(([name]) => otherRuns.has(name))
  if (shared.length === 0) return runs.size > 1 && otherRuns.size > 1 ? new Map() : paired(idsOf(wanted), other.slices)
  return new Map(
    shared.flatMap(([name, run]) => [...paired(run, otherRuns.get(name)?.flatMap((id) => slices.get(id) ?? []) ?? [])]),
  )
}

/** The slices that each animation shows in each direction. */
function runsOf(art: Pick<Sprite, 'animations' | 'directions'> | undefined): Map<string, SliceId[]> {
  const { animations = [], directions = [] } = art ?? {}
  const runs = animations.flatMap((animation) =>
    directions.map(({ id, name }): [string, SliceId[]] => [
      foldName(`${animation.name}/${name}`),
      uniq(posesIn(animation).flatMap(({ direction, slice }) => (direction === id ? slice : []))),
    ]),
  )
  return new Map(runs.filter(([, run]) => run.length > 0))
}

function paired(ids: SliceId[], slices: Slice[]): Map<SliceId, Slice> {
  return new Map(ids.length === slices.length ? slices.map((slice, index) => [ids[index] ?? '', slice]) : [])
}
