// A manifest says where each document is by a path from the export folder, which still holds in a clone. The manifest
// ships with the game, so a folder that is the author's rather than the project's is written as a hash of its name.
import { existsSync } from 'node:fs'
import { dirname, join, relative } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { foldName } from '#shared/base/names'
import { holdsEverything } from '#shared/base/paths'
import { Spelling } from '#shared/host/spelling'
import { CONFIG_NAME } from '#shared/project/workspace/config'
import { namesIn } from '../listFiles'
import { hashOf } from './manifest'

/** The steps that lead from the export folder into the project. */
const ROUTE = /^((\.\.|#[\da-f]{8})\/)*/

export function toSourcePath(source: string, folder: string): string {
  const project = projectOf(source) ?? dirname(source)
  const steps = relative(folder, source).normalize('NFC').split('/')
  const firstInProject = steps.length - relative(project, source).split('/').length
  return steps.map((step, index) => (step === '..' || index >= firstInProject ? step : hidden(step))).join('/') || '.'
}

/**
 * Where each stored path leads on this machine, which may be to nothing. If the project or the export folder has been
 * moved, most of the paths that share a route are found in one of `projects` instead.
 */
export function locateSources(stored: string[], folder: string, projects: string[]): Map<string, string> {
  const spelling = new Spelling(folder, { namesIn })
  const located = new Map<string, string>()
  for (const [route, paths] of groupBy(new Set(stored), (path) => ROUTE.exec(path)?.[0] ?? '')) {
    const placeIn = (root: string, path: string): string => spelling.of(join(root, path.slice(route.length)))
    const foundIn = (root: string): number => paths.filter((path) => existsSync(placeIn(root, path))).length
    const stated = follow(route, folder)
    const isMoved = !projects.includes(stated) && foundIn(stated) === 0
    const root = (isMoved && projects.find((each) => foundIn(each) >= paths.length / 2)) || stated
    for (const path of paths) located.set(path, placeIn(root, path))
  }
  return located
}

/** The repository that holds a file, or else its workspace. */
export function projectOf(file: string): string | undefined {
  let workspace: string | undefined
  for (let folder = dirname(file); !holdsEverything(folder) && folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder
    if (existsSync(join(folder, CONFIG_NAME))) workspace ??= folder
  }
  return workspace
}

function follow(route: string, folder: string): string {
  const named = (step: string, parent: string): string =>
    (step !== '..' && namesIn(parent).find((name) => hidden(name) === step)) || step
  return route
    .split('/')
    .filter(Boolean)
    .reduce((parent, step) => join(parent, named(step, parent)), folder)
}

function hidden(name: string): string {
  return `#${hashOf(foldName(name)).slice(0, 8)}`
}
