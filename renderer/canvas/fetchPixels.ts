import { InputError, type Problem } from '#shared/base/problems'
import { decodeRows } from '#shared/codecs/png/decodeRows'
import type { PngFormat } from '#shared/codecs/png/largePng'
import { clearColor, createImage, pixelsOf, type RgbaImage } from '#shared/imaging/image'
import type { ImageRef } from '#shared/imaging/picture'

/** Hears of an image of which only the first `rows` are there yet. */
export type OnRows = (image: RgbaImage, rows: number) => void

/** The longest that decoding keeps the page from drawing, and from hearing the user. */
const TURN_MS = 12

/** One of the artist's images. A large PNG comes compressed, since passing its pixels takes longer than decoding them. */
export async function fetchImage({ file, index = 0, colorKey, layers }: ImageRef, onRows: OnRows): Promise<RgbaImage> {
  const query = new URLSearchParams({ file, index: String(index), ...(colorKey !== undefined && { colorKey }) })
  for (const name of layers?.only ?? []) query.append('only', name)
  for (const name of layers?.without ?? []) query.append('without', name)
  const response = await fetch(`/pixels?${query}&compressed`)
  const format = response.headers.get('png-format')
  if (format === null || !response.body) return pixelsIn(response)
  const decoding = decodePng(JSON.parse(format) as PngFormat, response.body, colorKey, onRows)
  // The browser inflates more strictly than an export does. Whether the file is damaged is for that decoder to say.
  return decoding.catch(() => fetchPixels(`/pixels?${query}`))
}

/** From one of our protocol's addresses that serve raw RGBA. */
export async function fetchPixels(address: string): Promise<RgbaImage> {
  return pixelsIn(await fetch(address))
}

async function pixelsIn(response: Response): Promise<RgbaImage> {
  const [width = 0, height = 0] = response.headers.get('image-size')?.split('x').map(Number) ?? []
  if (width === 0 || !response.body) {
    const problem = (await response.json()) as Problem
    throw new InputError(problem.file, problem.key, problem.values)
  }
  // Read into place: `arrayBuffer` would gather a second copy first.
  const reader = response.body.getReader({ mode: 'byob' })
  const { data } = createImage(width, height)
  const { value } = await reader.read(data, { min: data.length })
  if (value?.length !== width * height * 4) throw new Error(`${response.url} was cut short`)
  return { width, height, data: value }
}

function decodePng(
  format: PngFormat,
  compressed: ReadableStream<Uint8Array<ArrayBuffer>>,
  colorKey: string | undefined,
  onRows: OnRows,
): Promise<RgbaImage> {
  let [keyedRows, turnStartMs] = [0, performance.now()]
  return decodeRows(format, compressed.pipeThrough(new DecompressionStream('deflate')), async (image, rows) => {
    if (colorKey !== undefined)
      clearColor(pixelsOf(image).subarray(keyedRows * image.width, rows * image.width), colorKey)
    keyedRows = rows
    if (performance.now() - turnStartMs < TURN_MS) return
    onRows(image, rows)
    await scheduler.yield()
    turnStartMs = performance.now()
  })
}
