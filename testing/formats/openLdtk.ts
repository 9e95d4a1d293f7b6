import { join } from 'pathe'
import { expect } from 'vitest'
import { importSource } from '#shared/pipeline/import/importSource'
import { parseDocument, serializeDocument, type ContentByKind, type DocumentKind } from '#shared/project/documents'
import { withoutParts } from '#shared/project/openDocument'
import { temporaryFolder } from '../files'
import { host } from '../host'
import { level, project, ROCK_IMAGE } from './ldtk'

/** Whatever is imported must survive a save. */
export async function open(files: Record<string, string | Uint8Array>, source = 'a.ldtk') {
  const root = temporaryFolder({ 'rock.png': ROCK_IMAGE, ...files })
  const { documents, problems } = await importSource(join(root, source), host)
  const saved = join(root, 'saved.json')
  for (const { content } of documents)
    expect(parseDocument(content.kind, serializeDocument(content, saved), saved)).toEqual(withoutParts(content))
  const all = <Kind extends DocumentKind>(kind: Kind) =>
    documents.flatMap(({ content }) => (content.kind === kind ? (content as ContentByKind[Kind]) : []))
  const notes = Object.fromEntries(problems.map(({ key, values }) => [key, values?.items]))
  const names = documents.map(({ name, content }) => `${name}.${content.kind}`)
  return { root, all, map: all('map')[0], names, notes }
}

export const openProject = (json: object, files = {}) => open({ 'a.ldtk': JSON.stringify(json), ...files })
export const openLevel = (defs: Record<string, unknown>, layers: Record<string, unknown>[], parts = {}, files = {}) =>
  openProject(project(defs, [level('Level_0', layers, parts)]), files)
