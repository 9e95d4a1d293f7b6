// Draws resources/sample again. Vite runs the TypeScript, which Node 20 cannot.
import { join } from 'node:path'
import { runnerImport } from 'vite'

const { module } = await runnerImport(join(import.meta.dirname, 'sample/main.ts'))
await module.writeSample(join(import.meta.dirname, '../resources/sample'))
