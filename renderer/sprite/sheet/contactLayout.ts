import type { PlacedSlice, SliceGroup } from '#shared/sprite/arrangement'

// All in screen pixels.
export const TILE_SIDE = 56
export const TITLE_HEIGHT = 24
export const PADDING = 12
const GAP = 4
const PITCH = TILE_SIDE + GAP

export interface ContactLayout {
  tiles: PlacedSlice[]
  titles: { text: string; y: number }[]
  height: number
}

/** Each group under its title, in as many columns as fit. */
export function layOutContacts(groups: SliceGroup[], width: number): ContactLayout {
  const room = Math.max(PITCH, width - 2 * PADDING + GAP)
  const columns = Math.floor(room / PITCH)
  const columnWidth = Math.floor(room / columns)
  const layout: ContactLayout = { tiles: [], titles: [], height: 0 }
  for (const { title, slices } of groups) {
    layout.titles.push({ text: title, y: layout.height })
    const top = layout.height + TITLE_HEIGHT
    slices.forEach(({ id }, index) => {
      const [x, y] = [PADDING + (index % columns) * columnWidth, top + Math.floor(index / columns) * PITCH]
      layout.tiles.push({ id, x, y, width: columnWidth - GAP, height: TILE_SIDE })
    })
    layout.height = top + Math.ceil(slices.length / columns) * PITCH
  }
  return { ...layout, height: layout.height + PADDING }
}
