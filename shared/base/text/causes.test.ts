import { expect, it, onTestFinished } from 'vitest'
import { z } from 'zod'
import { setLanguage } from '../../messages/translate'
import { describeProblem, toProblem } from '../problems'
import { because } from './causes'
import { checkShape, parseJson } from './parseJson'
import { parseXmlRoot } from './parseXml'

const shape = (schema, value) => () => checkShape(schema, value, 'a')
const json = (text) => () => parseJson(text, 'a')
const xml = (text) => () => parseXmlRoot(text, 'a')
const shapes = z.discriminatedUnion('kind', [z.object({ kind: z.literal('a') }), z.object({ kind: z.literal('b') })])

it.each([
  [json('{ "a": 1 "b": 2 }'), 'comma expected', '쉼표가 필요합니다'],
  [json('{ "a": yes }'), 'unexpected text', '올 수 없는 문자가 있습니다'],
  [xml('<a><b></a>'), 'missing end tag', '닫는 태그가 없습니다'],
  [xml('<a b="1" b="2"></a>'), 'given twice', '같은 속성이 두 번 있습니다'],
  [xml('<a>b & c</a>'), 'should be “&amp;”', '“&amp;”로 써야 합니다'],
  [shape(z.number(), 'fast'), 'expected a number', '숫자여야 합니다'],
  [shape(z.int(), 0.5), 'expected a whole number', '정수여야 합니다'],
  [shape(z.number().positive(), 0), 'expected more than 0', '0보다 커야 합니다'],
  [shape(z.number().max(8), 9), 'expected at most 8', '8 이하여야 합니다'],
  [shape(z.array(z.number()).min(2), [1]), 'a length of at least 2', '길이가 2 이상이어야 합니다'],
  [shape(z.enum(['a', 'b']), 'c'), 'expected "a" | "b"', '허용되는 값: "a" | "b"'],
  [shape(shapes, { kind: 'c' }), 'expected "a" | "b"', '허용되는 값: "a" | "b"'],
  [shape(z.string().regex(/^#/, because('causes.color')), 'red'), 'expected a colour', '색이어야 합니다'],
  [shape(z.custom(Boolean, because('causes.noSuchId', { id: '{{x}}' })), 0), 'the id {{x}}', '없는 id: {{x}}'],
])(
  'gives a cause in the language of whoever reads it, not of the thread that found it (%#)',
  (read, english, korean) => {
    let problem
    try {
      read()
    } catch (error) {
      problem = structuredClone(toProblem(error, 'a'))
    }
    expect(describeProblem(problem)).toContain(english)
    onTestFinished(() => setLanguage('en'))
    setLanguage('ko')
    expect(describeProblem(problem)).toContain(korean)
    expect(describeProblem(problem).replace(/JSON|XML|amp|kind/g, '')).not.toMatch(/[a-z]{3}/i)
  },
)
