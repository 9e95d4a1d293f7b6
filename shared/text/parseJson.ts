import { createScanner, printParseErrorCode, visit } from 'jsonc-parser'
import type { z } from 'zod'
import { InputError } from '../problems'
import { positionOf } from './decodeText'

/** Parses JSON, forgiving the comments and trailing commas that people leave when they edit it by hand. */
export function parseJson(text: string, file: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    refuseSyntaxErrors(text, file)
    // The library's own parser would turn a `__proto__` key into a prototype.
    return JSON.parse(toStrictJson(text))
  }
}

/** The value as the schema describes it, or an error that says where it departs. */
export function checkShape<Shape>(schema: z.ZodType<Shape>, value: unknown, file: string): Shape {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const [issue] = result.error.issues
  const steps = issue?.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)) ?? []
  throw new InputError(file, 'files.badValue', { where: `$${steps.join('')}`, cause: issue?.message ?? '' })
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

function refuseSyntaxErrors(text: string, file: string): void {
  const onError = (code: Parameters<typeof printParseErrorCode>[0], offset: number): never => {
    const cause = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&')
    throw new InputError(file, 'files.badJson', { cause: cause.toLowerCase(), ...positionOf(text, offset) })
  }
  visit(text, { onError }, { allowTrailingComma: true })
}

function toStrictJson(text: string): string {
  const scanner = createScanner(text, true)
  const tokens: string[] = []
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition())
    if ((token === ']' || token === '}') && tokens.at(-1) === ',') tokens.pop()
    tokens.push(token)
  }
  return tokens.join('')
}
