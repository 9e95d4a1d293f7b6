import { z } from 'zod'
import { MAX_PAGE_SIZE, type AtlasSettings } from '../imaging/packing/atlas'

export const RUNTIME_LANGUAGES = ['js', 'phaser', 'csharp', 'unity', 'cpp', 'gdscript'] as const
export type RuntimeLanguage = (typeof RUNTIME_LANGUAGES)[number]

export const PAGE_SIZES = { min: 16, max: MAX_PAGE_SIZE }
/** For padding and for extrusion. */
export const GAPS = { min: 0, max: 64 }

const gap = z.int().min(GAPS.min).max(GAPS.max)

const atlasSettings = z.object({
  pageSize: z.int().min(PAGE_SIZES.min).max(PAGE_SIZES.max),
  powerOfTwo: z.boolean(),
  padding: gap,
  extrusion: gap,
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

const { sharedPages, chunk, runtime } = exportOptions.shape

/** Options that overrule others. Null turns off what those turn on. */
export const optionOverrides = exportOptions.extend({
  sharedPages: sharedPages.nullable(),
  chunk: chunk.nullable(),
  runtime: runtime.nullable(),
})

export type OptionOverrides = z.infer<typeof optionOverrides>

/** For each option, the last layer's that has it. Other keys are left out. */
export function layeredOptions(...layers: (OptionOverrides | undefined)[]): ExportOptions {
  const chosen = exportOptions.keyof().options.flatMap((key) => {
    const value = layers.findLast((layer) => layer?.[key] !== undefined)?.[key] ?? null
    return value === null ? [] : [[key, value]]
  })
  return exportOptions.parse(Object.fromEntries(chosen))
}
