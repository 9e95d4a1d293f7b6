export const BUTTON = { paint: 0, pan: 1 }

export const mapCanvasOf = (page) => page.getByRole('application', { name: 'Map canvas' })

/** Drags for so many frames, about 6 px in each, and gives the time from each frame to the next. No button is idling. It starts over after `period` frames. */
export function drag(page, { button, frames, period = Infinity }, viewport = mapCanvasOf(page)) {
  return viewport.evaluate(
    async (canvas, { button, frames, period }) => {
      const box = canvas.getBoundingClientRect()
      const send = (type, step) => {
        // A pan runs on over new ground. A brush goes to and fro, so as to stay on the map.
        const [across, down] = button === 0 ? [Math.abs((step % 160) - 80) * 6, step * 1.5] : [-step * 5, -step * 3]
        const at = { clientX: box.x + box.width / 2 - 240 + across, clientY: box.y + 170 + down }
        if (button !== undefined) canvas.dispatchEvent(new PointerEvent(type, { bubbles: true, button, ...at }))
      }
      const times = [await new Promise(requestAnimationFrame)]
      send('pointerdown', 0)
      for (let step = 1; step <= frames; step++) {
        // At the whole-map zoom there is no new ground, so it turns back.
        send(
          'pointermove',
          button === 1 && box.width > 16_384 * JSON.parse(canvas.dataset.camera).zoom ? step % 40 : step % period,
        )
        times.push(await new Promise(requestAnimationFrame))
      }
      send('pointerup', button === 1 ? 0 : frames)
      return times.slice(1).map((time, index) => time - times[index])
    },
    { button, frames, period },
  )
}

/** Turns the wheel by each of these in a frame, and gives the time from each frame to the next. */
export function wheel(page, deltas) {
  return mapCanvasOf(page).evaluate(async (canvas, steps) => {
    const box = canvas.getBoundingClientRect()
    const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2 }
    const times = [await new Promise(requestAnimationFrame)]
    for (const deltaY of steps) {
      // Between frames, as a real one comes. From within a frame, only every other turn would be drawn.
      await new Promise((resume) => setTimeout(resume))
      canvas.dispatchEvent(new WheelEvent('wheel', { bubbles: true, deltaY, ...at }))
      times.push(await new Promise(requestAnimationFrame))
    }
    return times.slice(1).map((time, index) => time - times[index])
  }, deltas)
}

/** Drags from a point of the map by `step` screen pixels in each frame. It leaves the button down. */
export function dragFrom(page, from, step, frames) {
  return mapCanvasOf(page).evaluate(
    async (canvas, { from, step, frames }) => {
      const [box, { x, y, zoom }] = [canvas.getBoundingClientRect(), JSON.parse(canvas.dataset.camera)]
      const send = (type, count) => {
        const clientX = box.x + x + from.x * zoom + step.x * count
        const clientY = box.y + y + from.y * zoom + step.y * count
        canvas.dispatchEvent(new PointerEvent(type, { bubbles: true, button: 0, clientX, clientY }))
      }
      const times = [await new Promise(requestAnimationFrame)]
      send('pointerdown', 0)
      for (let count = 1; count <= frames; count++) {
        send('pointermove', count)
        times.push(await new Promise(requestAnimationFrame))
      }
      return times.slice(1).map((time, index) => time - times[index])
    },
    { from, step, frames },
  )
}
