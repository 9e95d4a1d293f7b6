import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'pathe'
import { expect, test } from 'vitest'

const inProject = (path: string) => join(import.meta.dirname, '..', path)
const filesIn = (folder: string) => readdirSync(inProject(folder)).map((name) => join(folder, name))
const PAGES = filesIn('docs').filter((file) => file.endsWith('.md'))

const proseOf = (page: string) => readFileSync(inProject(page), 'utf8').replace(/^```.*?^```/gms, '')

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

const links = ['README.md', ...PAGES].flatMap((page) => linksOf(page))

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
