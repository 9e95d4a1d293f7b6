import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { build } from 'vite'

const RUNTIME = 'shared/runtime'
const BANNER = '// The Framefall runtime (MIT licence). `framefall export --runtime js` writes this file.\n'
const LINK = /^(?:import|export) [^;]* from '\.\/(.+)\.js';\n/gm
const DECLARATION = /^(?:export )?((?:declare )?(?:abstract )?(?:class|const|function|interface|type) (\w+))/gm

/**
 * `framefall/runtime` as one module and one file of types.
 * @param {string} project
 */
export async function bundleRuntime(project) {
  return [
    { name: 'framefall.js', content: BANNER + (await bundleCode(join(project, RUNTIME))) },
    { name: 'framefall.d.ts', content: BANNER + bundleTypes(project) },
  ]
}

/**
 * A folder's `index.ts` and what it imports, but for Phaser, as one module.
 * @param {string} root
 */
export async function bundleCode(root) {
  const results = await build({
    configFile: false,
    root,
    logLevel: 'warn',
    build: {
      lib: { entry: 'index.ts', formats: ['es'] },
      target: 'es2022',
      minify: false,
      write: false,
      rolldownOptions: { external: ['phaser'] },
    },
  })
  const code = [results].flat().flatMap((result) => ('output' in result ? result.output[0].code : []))
  // The bundler's region markers are paths, which depend on where it was run.
  return code.join('').replace(/^\/\/#(end)?region.*\n/gm, '')
}

/** @param {string} project */
function bundleTypes(project) {
  const folder = mkdtempSync(join(tmpdir(), 'framefall-types-'))
  try {
    const tsc = join(project, 'node_modules/typescript/bin/tsc')
    const flags = ['--emitDeclarationOnly', '--newLine', 'lf', '--outDir', folder]
    execFileSync(process.execPath, [tsc, '-p', join(project, RUNTIME), ...flags], { stdio: 'inherit' })
    return joinDeclarations((module) => readFileSync(join(folder, `${module}.d.ts`), 'utf8'))
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/**
 * Puts every module that the index reaches into one scope, and exports only what the index does.
 * @param {(module: string) => string} read
 */
function joinDeclarations(read) {
  const modules = new Set(['index'])
  for (const module of modules) for (const [, linked = ''] of read(module).matchAll(LINK)) modules.add(linked)
  modules.delete('index')
  const text = [...modules].map(read).join('')
  const twice = namesIn(text).find((name, index, all) => all.indexOf(name) !== index)
  if (twice) throw new Error(`Two of the runtime's modules declare ${twice}. Rename one: their types share a file.`)

  const exports = read('index')
    .replace(/\* from '\.\/(.+)\.js'/g, (_, module) => `{ ${namesIn(read(module), 'export ').join(', ')} }`)
    .replace(/ from '.+'/g, '')
  return text.replace(LINK, '').replaceAll('export {};\n', '').replace(DECLARATION, '$1') + exports
}

/** @param {string} declarations */
function namesIn(declarations, prefix = '') {
  return [...declarations.matchAll(DECLARATION)].filter(([line]) => line.startsWith(prefix)).map(([, , name]) => name)
}
