import { createScanner, printParseErrorCode, visit, type ParseErrorCode } from 'jsonc-parser'
import type { z } from 'zod'
import { checkLimit, limitError, LIMITS } from '../limits'
import { InputError } from '../problems'
import { causeOfIssue, causeOfSyntax } from './causes'

export type NestingLimit = 'nesting' | 'documentNesting'

/** Parses JSON, forgiving the comments and trailing commas that people leave when they edit it by hand. */
export function parseJson(text: string, file: string, limit: NestingLimit = 'nesting'): unknown {
  let json: unknown
  try {
    json = JSON.parse(text)
  } catch {
    refuseSyntaxErrors(text, file, limit)
    // The library's own parser would turn a `__proto__` key into a prototype.
    return JSON.parse(toStrictJson(text))
  }
  if (nestsPast(json, LIMITS[limit])) throw limitError(limit, file)
  return json
}

/** The value as the schema describes it, or an error that says where it departs. */
export function checkShape<Shape>(schema: z.ZodType<Shape>, value: unknown, file: string): Shape {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  throw badValue(result.error, file)
}

export function badValue({ issues: [issue] }: Pick<z.ZodError, 'issues'>, file: string): InputError {
  const steps = issue?.path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`)) ?? []
  return new InputError(file, 'files.badValue', { where: `$${steps.join('')}`, cause: causeOfIssue(issue) })
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Whatever reads the value next will recurse into it. */
function nestsPast(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false
  if (levels === 0) return true
  const items: unknown[] = Array.isArray(value) ? value : Object.values(value)
  for (let index = 0; index < items.length; index++) {
    // Tested here, to spare millions of cells a call each.
    if (typeof items[index] === 'object' && nestsPast(items[index], levels - 1)) return true
  }
  return false
}

function refuseSyntaxErrors(text: string, file: string, limit: NestingLimit): void {
  const onError = (code: ParseErrorCode, offset: number, length: number, line: number, column: number): never => {
    const name = printParseErrorCode(code)
    const isAtEnd = name !== 'EndOfFileExpected' && !/\S/.test(text.slice(offset + length))
    if (isAtEnd && !/^[}\]]/.test(text.charAt(offset))) throw new InputError(file, 'files.cutShort')
    const cause = causeOfSyntax(name)
    throw new InputError(file, 'files.badJson', { cause, line: line + 1, column: column + 1 })
  }
  let depth = 0
  const enter = (): void => checkLimit(limit, ++depth, file)
  const leave = (): number => depth--
  const visitor = { onError, onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave }
  visit(text, visitor, { allowTrailingComma: true })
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
