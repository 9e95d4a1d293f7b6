import { basename } from 'pathe'
import { hasExtension } from '../../../base/extensions'
import { peekText } from '../../../base/text/decodeText'
import type { SourceFile } from '../../../host/host'

/** By the key that it begins with, since Tiled sorts them, or else by its name. Other programs' `.world` files are XML. */
export function projectKindOf({ path, bytes }: SourceFile): 'project' | 'world' | undefined {
  if (isProjectFile(path)) return 'project'
  const start = peekText(bytes).trimStart()
  if (/^{\s*"(automappingRulesFile|folders)"[^]*"(extensionsPath|propertyTypes)"/.test(start)) return 'project'
  const listsMaps = /^{\s*"(maps|patterns)"\s*:\s*\[\s*{[^}]*"(fileName|regexp)"/.test(start)
  return listsMaps || (hasExtension(path, ['world']) && !start.startsWith('<')) ? 'world' : undefined
}

export function isProjectFile(path: string): boolean {
  return hasExtension(path, ['tiled-project'])
}

/** Tiled keeps them wherever it is told to, so they can be found only under the names that it suggests. */
export function isTypesFile(path: string): boolean {
  return /^(object_?types\.(xml|json)|propertytypes\.json)$/i.test(basename(path))
}

export function looksLikeTypes({ path, bytes }: SourceFile): boolean {
  return isTypesFile(path) || /^\s*(<[?!][^>]*>\s*)*<objecttypes[\s/>]/.test(peekText(bytes))
}
