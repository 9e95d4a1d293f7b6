import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'pathe'
import { joinPorts } from './joinPorts.mjs'

/**
 * By extension, each with the settings that come before the common ones. A folder has no extension.
 * @type {Record<string, string[]>}
 */
const IMPORTERS = {
  '': ['folderAsset: yes', 'DefaultImporter:', '  externalObjects: {}'],
  '.json': ['PackageManifestImporter:', '  externalObjects: {}'],
  '.asmdef': ['AssemblyDefinitionImporter:', '  externalObjects: {}'],
  '.cs': [
    'MonoImporter:',
    '  externalObjects: {}',
    '  serializedVersion: 2',
    '  defaultReferences: []',
    '  executionOrder: 0',
    '  icon: {instanceID: 0}',
  ],
}

/**
 * The Unity package: its own files, the C# player, and a `.meta` for each.
 * @param {string} project
 */
export function packUnity(project) {
  const folder = join(project, 'resources/players/unity/package')
  /** @param {string} file */
  const read = (file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n')
  const { name, ...described } = JSON.parse(read('package.json'))
  const { version } = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'))
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(path))
  const contents = new Map(paths.filter(extname).map((path) => [path, read(path)]))
  contents.set('package.json', `${JSON.stringify({ name, version, ...described }, null, 2)}\n`)
  for (const file of joinPorts(project).csharp) contents.set(`Runtime/Core/${file.name}`, file.content)
  for (const path of new Set([...paths, ...contents.keys()])) contents.set(`${path}.meta`, metaOf(path))
  return [...contents.keys()].sort().map((path) => ({ name: `${name}/${path}`, content: contents.get(path) ?? '' }))
}

/**
 * Scenes know a script by its GUID, so renaming a component's file would break them. It is written out in full, as Unity
 * writes it, so that Unity has nothing to add.
 * @param {string} path
 */
function metaOf(path) {
  const guid = createHash('md5').update(`framefall/${path}`).digest('hex')
  const common = ['  userData: ', '  assetBundleName: ', '  assetBundleVariant: ']
  return ['fileFormatVersion: 2', `guid: ${guid}`, ...(IMPORTERS[extname(path)] ?? []), ...common, ''].join('\n')
}
