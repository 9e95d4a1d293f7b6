// Tiled's Automapping is not imported. These find its files, so that they can be named.

import { basename, dirname, join } from 'pathe'
import { hasExtension } from '../../../base/extensions'
import { resolve } from '../../../base/paths'
import { unlessFailed } from '../../../base/problems'
import { decodeText, peekText } from '../../../base/text/decodeText'
import type { Host, SourceFile } from '../../../host/host'
import { allLayers } from '../../../map/layers'
import type { GameMap } from '../../../map/model'

const RULES_NAME = 'rules.txt'

/** Those that Tiled would apply to maps in these folders, with every file that they list. */
export async function findRules(maps: string[], ofProject: string | undefined, host: Host): Promise<string[]> {
  const wanted = new Set([...maps.map((map) => join(dirname(map), RULES_NAME)), ...(ofProject ? [ofProject] : [])])
  const found: string[] = []
  // The set grows meanwhile.
  for (const path of wanted) {
    if ((await host.kindOf(path)) !== 'file') continue
    if (!hasExtension(path, ['txt'])) {
      found.push(path)
      continue
    }
    const text = await unlessFailed(host.read(path).then((bytes) => decodeText(bytes, path)))
    const listed = filesListedIn(text ?? '')
    if (listed.length > 0) found.push(path)
    for (const name of listed) wanted.add(resolve(dirname(path), name))
  }
  return found
}

export function looksLikeRules({ path, bytes }: SourceFile): boolean {
  return basename(path).toLowerCase() === RULES_NAME && filesListedIn(peekText(bytes)).length > 0
}

function filesListedIn(text: string): string[] {
  const lines = text.split('\n').map((line) => line.trim())
  return lines.filter((line) => !/^(#|\/\/)/.test(line) && hasExtension(line, ['tmx', 'tmj', 'json', 'txt']))
}

/** Its layers' names say what a rule reads and writes. */
export function isRuleMap(map: GameMap): boolean {
  const hasLayer = (pattern: RegExp): boolean => allLayers(map).some(({ name }) => pattern.test(name))
  return hasLayer(/^input[^_]*_./i) && hasLayer(/^output[^_]*_./i)
}
