import { z } from 'zod'
import { path } from '../../document/fields'

/** A note's text is the same for everyone, or is given for each language. */
export const notesSchema = z.array(
  z.object({ document: path, text: z.union([z.string(), z.record(z.string(), z.string())]) }),
)

/** In that language if it has been written in it, and otherwise in its first. */
export function noteOn(
  file: string | null,
  notes: z.infer<typeof notesSchema> | undefined,
  language: string,
): string | undefined {
  const text = notes?.find(({ document }) => document === file)?.text
  return typeof text === 'object' ? (text[language] ?? Object.values(text)[0]) : text
}
