/// <reference lib="es2024.arraybuffer" />
import { readFile } from 'node:fs/promises'
import { net, protocol } from 'electron'
import { extname, join } from 'pathe'
import { MEBIBYTE } from '#shared/base/limits'
import { isWithin } from '#shared/base/paths'
import { toProblem } from '#shared/base/problems'
import type { LargePng } from '#shared/codecs/png/largePng'
import type { RgbaImage } from '#shared/imaging/image'
import type { ImageRef } from '#shared/imaging/picture'
import type { PreviewImageRef } from '#shared/pipeline/export/results'
import { DEV_SERVER } from './offline'

const SCHEME = 'framefall'
const HOST = 'app'
const PAGE_FOLDER = join(import.meta.dirname, '../renderer')

export const PAGE_URL = `${SCHEME}://${HOST}/index.html`

const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' }

const POLICY = [
  "default-src 'none'",
  `script-src 'self'${DEV_SERVER ? " 'unsafe-inline'" : ''}`,
  `connect-src 'self'${DEV_SERVER ? ' ws://localhost:*' : ''}`,
  // The widget library places its pop-ups with inline styles.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ')

/** Must be called before the app is ready. */
export function declareProtocol(): void {
  const privileges = { standard: true, secure: true, supportFetchAPI: true, codeCache: true }
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges }])
}

// A custom protocol's `origin` is "null", so it cannot be compared.
export function isOurPage(address: string): boolean {
  const url = URL.parse(address)
  return url?.protocol === `${SCHEME}:` && url.host === HOST
}

interface PixelSources {
  art(image: ImageRef): Promise<RgbaImage>
  largePng(file: string): Promise<LargePng | undefined>
  preview(image: PreviewImageRef): Promise<RgbaImage>
}

/**
 * Serves the page, and raw RGBA, which would stall IPC: the artist's at `/pixels`, and an export's at `/preview`.
 * With `compressed`, a large PNG is left for the page to decode.
 */
export function serveProtocol(sources: PixelSources): void {
  protocol.handle(SCHEME, (request) => {
    const url = new URL(request.url)
    const query = url.searchParams
    if (url.pathname === '/preview') {
      const name = query.get('name') ?? ''
      return orProblem(name, async () => pixelsResponse(await sources.preview({ id: query.get('id') ?? '', name })))
    }
    if (url.pathname !== '/pixels') return servePage(url)
    const file = query.get('file') ?? ''
    const [only, without] = [query.getAll('only'), query.getAll('without')]
    const layers = only.length + without.length > 0 ? { only: only.length > 0 ? only : undefined, without } : undefined
    const image = { file, layers, index: Number(query.get('index')), colorKey: query.get('colorKey') ?? undefined }
    return orProblem(file, async () => {
      const png = query.has('compressed') && image.index === 0 && (await sources.largePng(file))
      return png ? pngResponse(png) : pixelsResponse(await sources.art(image))
    })
  })
}

const UNCACHED = { 'cache-control': 'no-store' }

function orProblem(file: string, respond: () => Promise<Response>): Promise<Response> {
  return respond().catch((error: unknown) => Response.json(toProblem(error, file), { headers: UNCACHED }))
}

function pngResponse({ format, compressed }: LargePng): Response {
  return new Response(ReadableStream.from(compressed), {
    headers: { ...UNCACHED, 'png-format': JSON.stringify(format) },
  })
}

function pixelsResponse({ width, height, data }: RgbaImage): Response {
  return new Response(streamOf(data), { headers: { ...UNCACHED, 'image-size': `${width}x${height}` } })
}

const PIECE_BYTES = 4 * MEBIBYTE

/** A response would copy the whole. Its memory is given back at the end, since this thread seldom collects garbage. */
function streamOf(data: Uint8Array<ArrayBuffer>): ReadableStream<Uint8Array> {
  let at = 0
  return new ReadableStream({
    pull(stream) {
      stream.enqueue(data.slice(at, (at += PIECE_BYTES)))
      if (at < data.length) return
      stream.close()
      data.buffer.transfer(0)
    },
  })
}

async function servePage({ pathname, search }: URL): Promise<Response> {
  const response = await (DEV_SERVER ? net.fetch(DEV_SERVER + pathname + search) : readBuilt(pathname))
  const headers = { 'content-type': response.headers.get('content-type') ?? '', 'content-security-policy': POLICY }
  return new Response(response.body, { status: response.status, headers })
}

// Fetching a `file:` address would do too, but it takes a detour through Chromium that slows the launch.
async function readBuilt(pathname: string): Promise<Response> {
  const file = join(PAGE_FOLDER, pathname)
  const bytes = isWithin(PAGE_FOLDER, file) ? await readFile(file).catch(() => null) : null
  return new Response(bytes, { status: bytes ? 200 : 404, headers: { 'content-type': TYPES[extname(file)] ?? '' } })
}
