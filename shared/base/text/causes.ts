// The libraries that read files explain themselves in English. These turn what they found into our own messages.

import type { z } from 'zod'
import type { MessageKey, MessageValues, Phrase } from '../../messages/translate'

export type CauseKey = Extract<MessageKey, `causes.${string}`>

/** A reason of our own, in the form that a schema's `refine`, `regex`, `custom` and `addIssue` all take. */
export interface Refusal {
  message: CauseKey
  params?: MessageValues
}

export function because(message: CauseKey, params?: MessageValues): Refusal {
  return { message, params }
}

const TYPE_CAUSES: Record<string, CauseKey> = {
  string: 'causes.type_string',
  number: 'causes.type_number',
  int: 'causes.type_int',
  boolean: 'causes.type_boolean',
  array: 'causes.type_array',
  tuple: 'causes.type_array',
  object: 'causes.type_object',
  record: 'causes.type_object',
}

export function causeOfIssue(issue: z.core.$ZodIssue | undefined): Phrase {
  if (issue?.message.startsWith('causes.'))
    return { key: issue.message as CauseKey, values: issue.code === 'custom' ? issue.params : undefined }
  switch (issue?.code) {
    case 'invalid_type':
      return { key: TYPE_CAUSES[issue.expected] ?? 'causes.notAllowed' }
    case 'invalid_value':
      return oneOf(issue.values)
    case 'invalid_union':
      return 'options' in issue && issue.options ? oneOf(issue.options) : { key: 'causes.notAllowed' }
    case 'too_small': {
      const key = hasLength(issue) ? 'causes.tooShort' : issue.inclusive ? 'causes.atLeast' : 'causes.moreThan'
      return { key, values: { bound: Number(issue.minimum) } }
    }
    case 'too_big': {
      const key = hasLength(issue) ? 'causes.tooLong' : issue.inclusive ? 'causes.atMost' : 'causes.lessThan'
      return { key, values: { bound: Number(issue.maximum) } }
    }
    case 'not_multiple_of':
      return { key: 'causes.multipleOf', values: { divisor: issue.divisor } }
    default:
      return { key: 'causes.notAllowed' }
  }
}

function hasLength({ origin }: { origin: string }): boolean {
  return origin === 'string' || origin === 'array'
}

function oneOf(choices: readonly unknown[]): Phrase {
  const written = choices.filter((choice) => choice !== undefined).map((choice) => JSON.stringify(choice))
  return { key: 'causes.oneOf', values: { choices: written.join(' | ') } }
}

/** By the names of the JSON parser's errors, and the words of the XML parser's. The first that matches holds. */
const SYNTAX_CAUSES: [said: RegExp, key: CauseKey][] = [
  [/^CommaExpected/, 'causes.json_comma'],
  [/^ColonExpected/, 'causes.json_colon'],
  [/^PropertyNameExpected/, 'causes.json_name'],
  [/^ValueExpected/, 'causes.json_value'],
  [/^Close(Brace|Bracket)Expected/, 'causes.json_closing'],
  [/^UnexpectedEndOfString/, 'causes.unclosedQuote'],
  [/^(EndOfFileExpected|text data outside|documents may contain only one)/, 'causes.extraText'],
  [/^(unexpected close tag|unmatched closing tag)/, 'causes.xml_endTag'],
  [/^(unclosed tag|unexpected end|disallowed character in attribute name)/, 'causes.xml_unclosed'],
  [/^duplicate attribute/, 'causes.xml_attributeTwice'],
  [/^(unquoted attribute value|attribute without value)/, 'causes.xml_attributeValue'],
  [/^no whitespace between attributes/, 'causes.unclosedQuote'],
  [/^disallowed character in tag name/, 'causes.xml_lessThan'],
]

/** It never quotes the file, since a document may point at any. */
export function causeOfSyntax(said: string): Phrase {
  return { key: SYNTAX_CAUSES.find(([start]) => start.test(said))?.[1] ?? 'causes.unexpectedText' }
}
