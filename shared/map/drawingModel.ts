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

/** Besides the normal one. They are kept for Tiled and for the game, and not drawn: engines have only a few of them. */
export const LAYER_BLEND_MODES = [
  'add',
  'multiply',
  'screen',
  'overlay',
  'darken',
  'lighten',
  'color-dodge',
  'color-burn',
  'hard-light',
  'soft-light',
  'difference',
  'exclusion',
] as const
export type LayerBlendMode = (typeof LAYER_BLEND_MODES)[number]
