// These only decide what a file picker offers and what is read of a folder. Importers go by content.
export const IMAGE_EXTENSIONS = ['png', 'bmp', 'webp', 'jpg', 'jpeg']
export const ANIMATION_EXTENSIONS = ['aseprite', 'ase', 'gif', 'apng']
export const SOUND_EXTENSIONS = ['wav', 'ogg', 'opus', 'mp3', 'flac', 'm4a']
/** What an export takes along when a property names it. */
export const MEDIA_EXTENSIONS = [...IMAGE_EXTENSIONS, ...ANIMATION_EXTENSIONS, ...SOUND_EXTENSIONS]
export const TILED_EXTENSIONS = ['tmx', 'tmj', 'tsx', 'tsj']
export const TILED_PROJECT_EXTENSIONS = ['tiled-project', 'world']
export const LDTK_EXTENSIONS = ['ldtk', 'ldtkl']
// Unity and TexturePacker want a libGDX atlas called `.txt`.
export const ATLAS_EXTENSIONS = ['json', 'xml', 'atlas', 'pack', 'plist', 'txt', 'yy']
export const SOURCE_EXTENSIONS = [
  ...IMAGE_EXTENSIONS,
  ...ANIMATION_EXTENSIONS,
  ...TILED_EXTENSIONS,
  ...TILED_PROJECT_EXTENSIONS,
  ...LDTK_EXTENSIONS,
  // Most text files are no atlases, and the window has no business listing or reading those unasked.
  ...ATLAS_EXTENSIONS.filter((extension) => extension !== 'txt'),
  'meta',
  'zip',
]
export const PICKED_EXTENSIONS = [...SOURCE_EXTENSIONS, 'txt']

export function hasExtension(path: string, extensions: string[]): boolean {
  // Several times quicker than `extname`, and a folder's thousands of files are each asked a few times.
  const dot = path.lastIndexOf('.')
  return dot > 0 && extensions.includes(path.slice(dot + 1).toLowerCase())
}
