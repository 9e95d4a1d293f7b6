// The choices that Tiled gives for how things are drawn.

export const RENDER_ORDERS = ['right-down', 'right-up', 'left-down', 'left-up'] as const
export type RenderOrder = (typeof RENDER_ORDERS)[number]

export const ALIGNMENTS = [
  'topleft',
  'top',
  'topright',
  'left',
  'center',
  'right',
  'bottomleft',
  'bottom',
  'bottomright',
] as const
export type Alignment = (typeof ALIGNMENTS)[number]
