// What the merge driver does with git's three files. They have any names, in any folder, so each is known by its content.

import { difference, uniq } from 'es-toolkit'
import { dirname } from 'pathe'
import { groupBy } from '#shared/base/collections'
import { failure, InputError, toProblem, warning, type Problem } from '#shared/base/problems'
import { decodeText } from '#shared/base/text/decodeText'
import { parseAs, serializeAs } from '#shared/document/gate'
import { mapVersions, type Sides, type Versions } from '#shared/document/merge'
import { conflictsOf } from '#shared/document/storedConflicts'
import { t } from '#shared/messages/translate'
import { describeConflict } from '#shared/project/describeConflict'
import {
  descriptorOf,
  DOCUMENT_KINDS,
  documentKindOf,
  mergeBranches,
  type Content,
  type DocumentKind,
} from '#shared/project/documents'
import { mergeConfigs, readConfigVersion } from '#shared/project/workspace/mergeConfig'
import { formatManifest, parseManifest, type Manifest } from '../export/manifest'
import { readInput } from '../readInput'
import { git } from './git'

export interface MergedFile {
  text: string
  /** An error for each conflict. */
  problems: Problem[]
}

/** Put before each path while it is in memory, so that it is known for one, and comes out as it went in. */
const PATH_MARK = '\0/'

/** `name` is what problems call the file. Throws when a version cannot be read. */
export async function mergeFiles(files: Versions<string>, name: string): Promise<MergedFile> {
  const [base, ours, theirs] = await Promise.all([
    readInput(files.base),
    readInput(files.ours),
    readInput(files.theirs),
  ])
  const bytes = { base, ours, theirs }

  /** Git gives an empty base when both sides added the file. */
  function read<Version>(parse: (text: string, bytes: Buffer) => Version): Sides<Version> {
    function one(side: keyof typeof bytes): Version {
      try {
        return parse(decodeText(bytes[side], name), bytes[side])
      } catch (error) {
        const { key, values } = toProblem(error, name)
        throw new InputError(name, `merge.unreadable_${side}`, { cause: t(key, values) })
      }
    }
    return { ours: one('ours'), theirs: one('theirs'), base: base.toString().trim() === '' ? null : one('base') }
  }

  const format = read((text) => /"format"\s*:\s*"(framefall\.(?:\w+-document|manifest))"/.exec(text)?.[1])
  const declared = format.ours ?? format.theirs
  const kind = DOCUMENT_KINDS.find((each) => descriptorOf(each).format === declared) ?? documentKindOf(name)
  if (kind)
    return mergeDocumentFiles(
      kind,
      read((text) => parseAs<Content>(descriptorOf(kind), text, name, (path) => PATH_MARK + path)),
      name,
    )
  if (declared === 'framefall.manifest')
    return mergeManifests(
      read((_, each) => parseManifest(each, name)),
      name,
    )

  const configs = read((text) => readConfigVersion(text, name))
  const labels = ['ours', 'base', 'theirs'].flatMap((label) => ['-L', label])
  const byLine = git(dirname(files.ours), 'merge-file', '-p', ...labels, files.ours, files.base, files.theirs).output
  return mergeConfigs(configs, byLine, name)
}

function mergeDocumentFiles(kind: DocumentKind, { base, ours, theirs }: Sides<Content>, name: string): MergedFile {
  const merged = mergeBranches(base, ours, theirs)
  const text = serializeAs<Content>(descriptorOf(kind), merged, name, (path) => path.replace(PATH_MARK, ''))
  const problems = conflictsOf(merged).map((conflict) =>
    failure(name, 'merge.conflict', describeConflict(conflict, merged)),
  )
  return { text, problems: problems.length > 0 ? [...problems, warning(name, 'merge.settleInEditor')] : [] }
}

/** Where both sides exported one document, both entries stay. Either side's files are then ours for an export to replace. */
function mergeManifests({ base, ours, theirs }: Sides<Manifest>, name: string): MergedFile {
  function merged<Key extends keyof Manifest>(key: Key): Manifest[Key] {
    const lines = mapVersions({ base, ours, theirs }, (manifest) =>
      (manifest?.[key] ?? []).map((each) => JSON.stringify(each)),
    )
    const removed = [lines.ours, lines.theirs].flatMap((side) => difference(lines.base, side))
    return JSON.parse(`[${difference(uniq([...lines.ours, ...lines.theirs]), removed).join()}]`) as Manifest[Key]
  }
  const exports = merged('exports')
  const twice = [...groupBy(exports, ({ file, format }) => `${format} ${file}`).values()].filter(
    ({ length }) => length > 1,
  )
  const names = uniq(twice.map(([first]) => first.name)).join(', ')
  return {
    text: formatManifest({ exports, others: merged('others') }),
    problems: names ? [warning(name, 'merge.exportAgain', { names })] : [],
  }
}
