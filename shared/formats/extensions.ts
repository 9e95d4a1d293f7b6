import { extname } from 'pathe'

// These only decide what a file picker offers and what is read of a folder. Importers go by content.
export const IMAGE_EXTENSIONS = ['png', 'bmp', 'webp', 'jpg', 'jpeg']
export const ANIMATION_EXTENSIONS = ['aseprite', 'ase', 'gif']
export const TILED_EXTENSIONS = ['tmx', 'tmj', 'tsx', 'tsj']
export const SOURCE_EXTENSIONS = [
  ...IMAGE_EXTENSIONS,
  ...ANIMATION_EXTENSIONS,
  ...TILED_EXTENSIONS,
  'json',
  'xml',
  'zip',
]

export function hasExtension(path: string, extensions: string[]): boolean {
  return extensions.includes(extname(path).slice(1).toLowerCase())
}
