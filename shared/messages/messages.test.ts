import { expect, it, onTestFinished } from 'vitest'
import { en } from './en/index'
import { ko } from './ko/index'
import { setLanguage, t } from './translate'

const lines = (catalog) =>
  Object.fromEntries(
    Object.entries(catalog).flatMap(([area, messages]) =>
      Object.entries(messages).map(([key, text]) => [`${area}.${key}`, text]),
    ),
  )
// English may say "a file" where Korean counts it.
const blanks = (text) => new Set(text.match(/\{\{(?!count)\w+/g))

it('has every message in both languages, with the same blanks', () => {
  const shapeOf = (catalog) =>
    Object.fromEntries(Object.entries(lines(catalog)).map(([key, text]) => [key, blanks(text)]))
  expect(shapeOf(ko)).toEqual(shapeOf(en))
})

it('puts no Korean particle after a blank, whose last sound would decide its form', () => {
  const particle = /\}\}”?\(?(으로|[은는이가을를와과으로])(?![가-힣])/
  expect(Object.values(lines(ko)).filter((text) => particle.test(text))).toEqual([])
})

it('leaves users’ text as it is', () => {
  const name = '<b>"a" & {{name}} $t(app.save) $&'
  expect(t('app.closeNamed', { name })).toBe(`Close ${name}`)
})

it('counts in each language', () => {
  onTestFinished(() => setLanguage('en'))
  expect([1, 2].map((count) => t('app.unpacked', { count }))).toEqual(['Unpacked 1 file.', 'Unpacked 2 files.'])
  setLanguage('ko')
  expect(t('app.unpacked', { count: 1 })).toBe('파일 1개의 압축을 풀었습니다.')
  expect(t('reach.surface', { row: 3, fromColumn: 7, toColumn: 7, count: 1 })).toBe('3행 7열')
})
