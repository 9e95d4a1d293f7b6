import { z } from 'zod'
import { MAX_PAGE_SIZE, type AtlasSettings } from '../imaging/packing/atlas'

export const RUNTIME_LANGUAGES = ['js', 'csharp', 'cpp'] as const
export type RuntimeLanguage = (typeof RUNTIME_LANGUAGES)[number]

const atlasSettings = z.object({
  pageSize: z.int().min(16).max(MAX_PAGE_SIZE),
  powerOfTwo: z.boolean(),
  padding: z.int().min(0).max(64),
  extrusion: z.int().min(0).max(64),
  trim: z.boolean(),
}) satisfies z.ZodType<AtlasSettings>

/** The same in a document's targets, in framefall.json, and behind the command line's flags. */
export const exportOptions = atlasSettings
  .extend({
    /** Packs all the sprites onto one set of pages with this name. */
    sharedPages: z.string().min(1),
    /** Splits a map into files of this many cells a side. */
    chunk: z.int().min(1),
    /** Writes the animation and notify names as TypeScript types. */
    types: z.boolean(),
    /** Copies the player for this language beside the data. */
    runtime: z.enum(RUNTIME_LANGUAGES),
  })
  .partial()

export type ExportOptions = z.infer<typeof exportOptions>
