export const DEFAULT_TEXT_PIXELS = 16

/** What is absent is as in Tiled: black 16 px sans-serif, kerned, at the top left. */
export interface StyledText {
  text: string
  fontFamily?: string
  pixelSize?: number
  color?: string
  wrap?: boolean
  bold?: boolean
  italic?: boolean
  underline?: boolean
  strikeout?: boolean
  kerning?: boolean
  horizontalAlign?: 'left' | 'center' | 'right' | 'justify'
  verticalAlign?: 'top' | 'center' | 'bottom'
}
