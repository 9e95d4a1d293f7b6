import { posix, relative, sep } from 'node:path'
import { PROJECT } from '../commands.mjs'
import { LEVELS } from './levels.mjs'

/**
 * What is wrong with an import, if anything.
 * @param {string} file From the project's root, with forward slashes.
 * @param {string} specifier
 */
export function faultOf(file, specifier) {
  if (!/^[.#]/.test(specifier) || specifier.endsWith('/package.json')) return undefined
  const target = specifier.startsWith('#') ? specifier.slice(1) : posix.join(posix.dirname(file), specifier)
  const [from, to] = [partsOf(file), partsOf(target)]
  const depth = from.findIndex((part, index) => part !== to[index])
  if (depth < 0) return undefined

  const folder = posix.join(...from.slice(0, depth))
  /** @param {string} part */
  const levelOf = (part) => LEVELS[folder]?.findIndex((level) => level.split(' ').includes(part)) ?? -1
  const [importer, imported] = [from[depth] ?? '', to[depth] ?? '']
  const unlisted = [importer, imported].find((part) => levelOf(part) < 0)
  if (unlisted) return `Give "${unlisted}" a level within ${folder}, in scripts/lint/levels.mjs.`
  return levelOf(imported) < levelOf(importer) ? undefined : `In ${folder}, "${imported}" is not below "${importer}".`
}

/** @param {string} path */
function partsOf(path) {
  return [...path.split('/').slice(0, -1), '.']
}

/** @param {{ filename: string, report(fault: { node: unknown, message: string }): void }} context */
function create(context) {
  const file = relative(PROJECT, context.filename).replaceAll(sep, '/')
  /** @param {{ source?: { value: unknown } | null }} node */
  function check({ source }) {
    const message = typeof source?.value === 'string' && faultOf(file, source.value)
    if (message) context.report({ node: source, message })
  }
  const importing = [
    'ImportDeclaration',
    'ImportExpression',
    'TSImportType',
    'ExportAllDeclaration',
    'ExportNamedDeclaration',
  ]
  return Object.fromEntries(importing.map((node) => [node, check]))
}

/** @param {{ report(fault: { node: unknown, message: string }): void }} context */
function createPathsRule(context) {
  return {
    /** @param {{ imported: { name: string }, parent: { source: { value: string } } }} node */
    ImportSpecifier(node) {
      if (node.parent.source.value !== 'pathe' || !['resolve', 'relative'].includes(node.imported.name)) return
      context.report({ node, message: "Take it from shared/base/paths: pathe's loses a Windows share." })
    },
  }
}

export default { meta: { name: 'framefall' }, rules: { levels: { create }, paths: { create: createPathsRule } } }
