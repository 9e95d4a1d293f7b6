import {
  Clapperboard,
  FileArchive,
  FileText,
  Film,
  Globe,
  Grid2x2,
  Image,
  Map,
  Shapes,
  Volume2,
  type LucideIcon,
} from 'lucide-react'
import {
  ANIMATION_EXTENSIONS,
  hasExtension,
  IMAGE_EXTENSIONS,
  LDTK_EXTENSIONS,
  SOUND_EXTENSIONS,
  TILED_EXTENSIONS,
  TILED_PROJECT_EXTENSIONS,
} from '#shared/base/extensions'
import { documentKindOf, type DocumentKind } from '#shared/project/documents'

export const DOCUMENT_ICONS: Record<DocumentKind, LucideIcon> = {
  sprite: Clapperboard,
  map: Map,
  tileset: Grid2x2,
  types: Shapes,
  world: Globe,
}

const SOURCE_ICONS: [string[], LucideIcon][] = [
  [IMAGE_EXTENSIONS, Image],
  [ANIMATION_EXTENSIONS, Film],
  [[...TILED_EXTENSIONS, ...TILED_PROJECT_EXTENSIONS, ...LDTK_EXTENSIONS], Map],
  [SOUND_EXTENSIONS, Volume2],
  [['zip'], FileArchive],
]

export function fileIcon(path: string): LucideIcon {
  const kind = documentKindOf(path)
  if (kind) return DOCUMENT_ICONS[kind]
  return SOURCE_ICONS.find(([extensions]) => hasExtension(path, extensions))?.[1] ?? FileText
}
