import { createImage } from '#shared/imaging/image'
import { png } from '#testing/images'
import type { Framefall } from './app'

/** A strip of 15 × 16 cells, each with the same lopsided, many-coloured 6 × 8 figure at its own place. */
export function figureStrip(...places: [x: number, y: number][]) {
  const image = createImage(places.length * 15, 16)
  places.forEach(([left, top], cell) => {
    for (let y = 0; y < 8; y++) {
      for (let x = 0; x < Math.min(6, y + 2); x++) {
        image.data.set([40 * x, 30 * y, 200, 255], ((top + y) * image.width + cell * 15 + left + x) * 4)
      }
    }
  })
  return png(image)
}

export function showPosePage(app: Framefall) {
  return app.page.getByRole('radio', { name: 'Pose' }).click()
}

/**
 * The art on the preview, as `x,y: r,g,b,a` for the middle of each pixel, measured from the pivot. `area` is how many
 * such pixels the painted part of the canvas amounts to. `phaseX` is 0.5 when the pivot is in the middle of a pixel.
 */
export function previewPixels(app: Framefall, phaseX = 0) {
  return app.viewport('Preview').evaluate((viewport, phase) => {
    const camera = JSON.parse(viewport.dataset.camera)
    const [zoom, left, top] = [camera.zoom, camera.x, camera.y].map((value) => value * devicePixelRatio)
    const canvas = viewport.querySelectorAll('canvas')[1]
    if (!canvas) return undefined
    const { data, width, height } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
    const pixels = {}
    for (let y = Math.ceil(-top / zoom) + 0.5; top + y * zoom < height; y++) {
      for (let x = Math.ceil(-left / zoom) + 0.5 + phase; left + x * zoom < width; x++) {
        const at = (Math.floor(top + y * zoom) * width + Math.floor(left + x * zoom)) * 4
        if (data[at + 3] > 0) pixels[`${x},${y}`] = data.slice(at, at + 4).join()
      }
    }
    return { pixels, area: data.filter((alpha, at) => at % 4 === 3 && alpha > 0).length / zoom ** 2 }
  }, phaseX)
}
