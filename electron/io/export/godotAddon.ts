import { existsSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { warning, type Problem } from '#shared/base/problems'
import type { OutputFile } from '#shared/host/host'
import { foldersIn } from '../listFiles'
import { bytesOf } from '../readInput'
import { holds } from './manifest'

const ADDON_FILE = 'addons/framefall/animator.gd'
const PROJECT_FILE = 'project.godot'

/** The export folder that has our addon for this one's game: itself, or another in its Godot project. */
export function addonFolderFor(folder: string): string | undefined {
  if (existsSync(join(folder, ADDON_FILE))) return folder
  const project = projectAbove(folder)
  return project && addonBelow(project)
}

/** For a copy that the export does not write, in that folder. `ours` are the addon's files. */
export async function staleAddonWarnings(folder: string, ours: OutputFile[]): Promise<Problem[]> {
  for (const { name, content } of ours) {
    const bytes = await bytesOf(join(folder, name))
    if (!bytes || !holds(bytes, content)) return [warning(dirname(join(folder, ADDON_FILE)), 'engines.godotStaleAddon')]
  }
  return []
}

function projectAbove(folder: string): string | undefined {
  if (existsSync(join(folder, PROJECT_FILE))) return folder
  return dirname(folder) === folder ? undefined : projectAbove(dirname(folder))
}

function addonBelow(folder: string): string | undefined {
  if (existsSync(join(folder, ADDON_FILE))) return folder
  for (const below of foldersIn(folder)) {
    // Godot does not look into these.
    const isIgnored = ['.gdignore', PROJECT_FILE].some((name) => existsSync(join(below, name)))
    const found = isIgnored ? undefined : addonBelow(below)
    if (found) return found
  }
  return undefined
}
