import { z } from 'zod'
import { InputError } from '../../base/problems'
import { extentText, pixelText, placed, scaleSchema, type Atlas, type AtlasFrame } from './atlas'

const FIELD = /^([\w-]+)\s*:(.*)$/

/** A page's or a region's name, and the `key: a, b` lines below it. */
interface Block {
  name: string
  fields: Map<string, string[]>
}

export function isLibgdxAtlas(start: string): boolean {
  return /^[^\r\n:]+\.\w+[ \t]*(\r\n?|\n)[ \t]*(size[ \t]*: *\d+ *,|format[ \t]*: *(RGB|Alpha|Lumin|Inten)|filter[ \t]*: *(Near|Linear|Mip))/m.test(
    start,
  )
}

/** The text format of libGDX's packer and of Spine, from before and after libGDX 1.9.13. */
export function readLibgdxAtlas(text: string, file: string): Atlas {
  return {
    pages: pagesIn(text).map(([page, ...regions]) => ({
      image: page.name,
      isPremultiplied: page.fields.get('pma')?.[0] === 'true',
      scale: scaleSchema.parse(page.fields.get('scale')?.[0] ?? 1),
      frames: regions.map((each) => frameOf(each, file)),
    })),
  }
}

/** A blank line ends a page. Fields above the first page are a header, which libGDX ignores too. */
function pagesIn(text: string): [page: Block, ...regions: Block[]][] {
  const pages: [Block, ...Block[]][] = []
  let page: [Block, ...Block[]] | undefined
  for (const line of text.split(/\r\n?|\n/).map((each) => each.trim())) {
    const [, key, value = ''] = FIELD.exec(line) ?? []
    if (line === '') page = undefined
    else if (key !== undefined)
      page?.at(-1)?.fields.set(
        key,
        value.split(',').map((part) => part.trim()),
      )
    else if (page) page.push({ name: line, fields: new Map() })
    else pages.push((page = [{ name: line, fields: new Map() }]))
  }
  return pages
}

const box = z.tuple([pixelText, pixelText, extentText, extentText])
const region = z.object({
  bounds: box,
  offsets: box,
  rotate: z.tuple([z.enum(['false', 'true', '0', '90', '180', '270'])]),
  index: z.tuple([pixelText]),
})

const ROTATIONS: Record<string, AtlasFrame['rotated']> = {
  true: 'counterclockwise',
  90: 'counterclockwise',
  270: 'clockwise',
}

function frameOf({ name, fields }: Block, file: string): AtlasFrame {
  // The old syntax has each box on two lines.
  const bounds = fields.get('bounds') ?? [...(fields.get('xy') ?? []), ...(fields.get('size') ?? [])]
  const offsets = fields.get('offsets') ?? [
    ...(fields.get('offset') ?? ['0', '0']),
    ...(fields.get('orig') ?? ['0', '0']),
  ]
  const stated = { bounds, offsets, rotate: fields.get('rotate') ?? ['false'], index: fields.get('index') ?? ['-1'] }
  const checked = region.safeParse(stated).data
  if (!checked) throw new InputError(file, 'import.atlasBadRegion', { name })
  const [[x, y, width, height], [left, bottom, fullWidth, fullHeight]] = [checked.bounds, checked.offsets]
  const [[rotate], [index]] = [checked.rotate, checked.index]
  if (rotate === '180') throw new InputError(file, 'import.atlasUpsideDown', { name })
  const whole = { width: fullWidth || width, height: fullHeight || height }
  const frame = { x: left, y: whole.height - height - bottom, ...whole }
  // The packer took the index off the end of the file's name.
  return { name: index < 0 ? name : `${name}_${index}`, ...placed({ x, y, width, height }, ROTATIONS[rotate], frame) }
}
