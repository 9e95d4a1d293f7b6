// Compiles C# against netstandard2.1, as Unity does. It calls the SDK's compiler itself: MSBuild takes several times as
// long, and would look for a package source.

import { execFile, spawnSync } from 'node:child_process'
import { copyFileSync, writeFileSync } from 'node:fs'
import { promisify } from 'node:util'
import { join } from 'pathe'

const listed = spawnSync('dotnet', ['--list-sdks'], { encoding: 'utf8' }).stdout ?? ''
const [, version = '', sdks = ''] = /^(8\.0\.\d+) \[(.+)\]/m.exec(listed) ?? []
const SDK = join(sdks, version)
const STANDARD = join(sdks, '../packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1')
/** Of the SDK's own copies, the one that netstandard2.1 can refer to, through its .NET Framework facades. */
const NEWTONSOFT = join(SDK, 'TestHostNetFramework/Newtonsoft.Json.dll')

export const hasDotnet = version !== ''

/** `flags` name the language version, and any assemblies that it refers to. */
export async function compileAssembly(output: string, sources: string[], flags: string[]) {
  const common = ['-nologo', '-noconfig', '-warnaserror', `-r:${join(STANDARD, 'netstandard.dll')}`, `-out:${output}`]
  const compiler = join(SDK, 'Roslyn/bincore/csc.dll')
  await promisify(execFile)('dotnet', [compiler, ...common, ...flags, ...sources]).catch((error) => {
    throw new Error(error.stdout || error.message)
  })
}

/** It may use Newtonsoft.Json. Gives the command that runs it. */
export async function buildProgram(folder: string, sources: string[], flags: string[]) {
  const program = join(folder, 'program.dll')
  const facades = ['mscorlib', 'System', 'System.Core'].map((name) => join(STANDARD, `${name}.dll`))
  await compileAssembly(program, sources, [...[NEWTONSOFT, ...facades].map((file) => `-r:${file}`), ...flags])
  // The same version, as built for .NET itself.
  copyFileSync(join(SDK, 'Newtonsoft.Json.dll'), join(folder, 'Newtonsoft.Json.dll'))
  const runtimeOptions = { framework: { name: 'Microsoft.NETCore.App', version: '8.0.0' } }
  writeFileSync(join(folder, 'program.runtimeconfig.json'), JSON.stringify({ runtimeOptions }))
  return ['dotnet', program]
}
