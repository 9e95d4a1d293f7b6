import { basename } from 'pathe'
import { hasExtension, TILED_PROJECT_EXTENSIONS } from '../../../base/extensions'
import { peekText } from '../../../base/text/decodeText'
import type { SourceFile } from '../../../host/host'

/** A project or a world. Other programs have `.world` files too, in XML. */
export function looksLikeTiledProject({ path, bytes }: SourceFile): boolean {
  return hasExtension(path, TILED_PROJECT_EXTENSIONS) && /^\s*[{/]/.test(peekText(bytes))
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
