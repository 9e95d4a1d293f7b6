import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { expect, test } from 'vitest'
import { en } from '#shared/messages/en/index'

const inProject = (path: string) => join(import.meta.dirname, '..', path)
const filesIn = (folder: string) => readdirSync(inProject(folder)).map((name) => join(folder, name))
const PAGES = filesIn('docs').filter((file) => file.endsWith('.md'))
const MANUAL = ['README.md', ...PAGES]

const textOf = (page: string) => readFileSync(inProject(page), 'utf8')
const proseOf = (page: string) => textOf(page).replace(/^```.*?^```/gms, '')

/** A page's relative links and images, as paths from the project's root. */
function linksOf(page: string, text = proseOf(page)) {
  return Array.from(text.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g), ([, path, anchor]) => ({
    page,
    file: path ? join(dirname(page), path) : page,
    anchor,
  }))
}

/** As GitHub makes them from the headings. */
function anchorsOf(page: string) {
  return Array.from(proseOf(page).matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  )
}

const links = [...MANUAL, 'CHANGELOG.md'].flatMap((page) => linksOf(page))

test('every link and image in the manual leads somewhere', () => {
  const leadsSomewhere = ({ file, anchor }) =>
    existsSync(inProject(file)) && (!anchor || anchorsOf(file).includes(anchor))
  expect(links.filter((link) => !leadsSomewhere(link))).toEqual([])
})

test("the README's table lists every page", () => {
  const listed = linksOf('README.md', proseOf('README.md').split('## Manual')[1]).map(({ file }) => file)
  expect(PAGES.filter((page) => !listed.includes(page))).toEqual([])
})

test('every screenshot is shown', () => {
  expect(filesIn('docs/images').filter((image) => !links.some(({ file }) => file === image))).toEqual([])
})

test('the manual is no longer than that of version 0.1.0', () => {
  const text = MANUAL.map(textOf).join('')
  expect(text.match(/\S+/g).length).toBeLessThanOrEqual(28_300)
  expect(text.match(/\n/g).length).toBeLessThanOrEqual(2970)
})

test('whatever a page puts in bold is a label in the window', () => {
  const messages = Object.values(en).flatMap((each) => Object.values(each))
  const labels = new Set(messages.map((message) => message.replace(' ({{total}})', '')))
  const boldIn = (page: string) =>
    Array.from(proseOf(page).matchAll(/\*\*(.+?)\*\*/gs), ([, bold]) => bold.replace(/\s+/g, ' ').split(' › ')).flat()
  const pages = PAGES.filter((page) => page !== 'docs/performance.md')
  expect(pages.flatMap(boldIn).filter((label) => !labels.has(label))).toEqual([])
})
