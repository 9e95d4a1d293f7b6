// npm run bench [-- ROW…]: the rows are the files of bench/rows. docs/performance.md has the method.
import { readdirSync } from 'node:fs'
import { cpus, loadavg } from 'node:os'
import { join, parse } from 'node:path'
import { fail, runScript } from '../scripts/commands.mjs'
import { installDependencies } from '../scripts/dependencies.mjs'

const known = readdirSync(join(import.meta.dirname, 'rows')).map((file) => parse(file).name)
const wanted = process.argv.length > 2 ? process.argv.slice(2) : known
const unknown = wanted.find((name) => !known.includes(name))
if (unknown) fail(`There is no row named ${unknown}. The rows are ${known.join(', ')}.`)

installDependencies()
runScript('build')
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}, Node ${process.version}`)

const results = []
for (const name of wanted) {
  console.log(`Measuring ${name}…`)
  const { measure } = await import(`./rows/${name}.mjs`)
  results.push(...(await measure()))
}
console.table(Object.fromEntries(results.map(({ work, ...figures }) => [work, figures])))
process.exitCode = results.every(({ holds }) => holds) ? 0 : 1
