import { uniq } from 'es-toolkit'
import type { OutputFile } from '#shared/host/host'
import type { ExportFolder } from './ExportFolder'

/** Godot adds its other settings as it imports the image. */
const EXACT_PIXELS = '[params]\n\nprocess/fix_alpha_border=false\n'

/**
 * Godot's Fix Alpha Border recolours nearly clear pixels, for the sake of a smoothing that our scenes do not use. It is
 * turned off for the images that Godot has not imported yet. From then on, their settings are the user's.
 */
export function importSettingsFor(assets: OutputFile[], folder: ExportFolder): OutputFile[] {
  const images = assets.filter(({ name, isMedia }) => !isMedia && name.endsWith('.png'))
  const names = uniq(images.map(({ name }) => importSettingsName(name)))
  return names.filter((name) => !folder.has(name)).map((name) => ({ name, content: EXACT_PIXELS }))
}

export function importSettingsName(image: string): string {
  return `${image}.import`
}
