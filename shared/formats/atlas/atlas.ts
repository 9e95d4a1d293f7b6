import type { Point, Rect } from '../../base/geometry'
import type { FileSlice, Tag, UserData } from '../../codecs/aseprite/file'
import type { Picture } from '../../imaging/picture'

/** What an atlas's data file says, whichever packer wrote it. */
export interface Atlas {
  pages: AtlasPage[]
  /** Only Aseprite writes one. Its frames play in the file's order, whatever they are called. */
  timeline?: AtlasTimeline
  /** The other data files of a multipack, relative to this one. */
  relatedFiles?: string[]
  /** Frame names in playing order, by animation, as PixiJS reads them. */
  lists?: [name: string, frames: string[]][]
}

export interface AtlasPage {
  /** As the file spells it, which may be wrong. */
  image?: string
  frames: AtlasFrame[]
}

export interface AtlasFrame extends Pick<Picture, 'rotated' | 'frame'> {
  name: string
  /** As it lies on the page. It has no area when trimming left nothing. */
  rect: Rect
  /** In the untrimmed frame's pixels. */
  pivot?: Point
  durationMs?: number
}

export interface AtlasTimeline {
  tags: Tag[]
  slices: FileSlice[]
  layers: { name: string; cels: { frame: number; userData?: UserData }[] }[]
}
