import { setTimeout as sleep } from 'node:timers/promises'
import { has, inPage, megabytes, open, until } from './page.mjs'

/** Opens art, and gives the time to its first picture, the frames that then showed, and the most memory meanwhile. */
export async function drive(page, { path, playMs }) {
  await until(page, has, '[role=menubar]')
  await sleep(1000)
  let peak = 0
  setInterval(() => (peak = Math.max(peak, megabytes())), 50)
  const watching = inPage(page, watchPreview, playMs)
  open(path)
  return { ...(await watching), megabytes: peak }
}

/** Runs in the page. A frame of `largeArt` has its number in the red and green of its middle. */
async function watchPreview(playMs) {
  const startMs = performance.now()
  const shown = []
  const pixelOf = (canvas, share) =>
    canvas?.getContext('2d').getImageData(canvas.width * share, canvas.height * share, 1, 1).data ?? []
  let [firstMs, playingMs] = [Infinity, Infinity]
  while (performance.now() - startMs < Math.min(120_000, playingMs + playMs)) {
    await new Promise(requestAnimationFrame)
    // The image fills from the top, and counts once that has passed its middle.
    if (pixelOf(document.querySelector('[data-opening]'), 9 / 16)[3] === 255)
      firstMs = Math.min(firstMs, performance.now() - startMs)
    const [red, green, , alpha] = pixelOf(document.querySelectorAll('[aria-label=Preview] canvas')[1], 1 / 2)
    if (alpha !== 255) continue
    playingMs = Math.min(playingMs, performance.now() - startMs)
    if (shown.at(-1) !== red * 256 + green) shown.push(red * 256 + green)
  }
  return { firstMs: Math.min(firstMs, playingMs), playingMs, shown }
}
