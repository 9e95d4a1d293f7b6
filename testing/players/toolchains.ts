import { execFileSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'pathe'

const NEWTONSOFT = '/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll'
const GXX_FLAGS = '-std=c++17 -Wall -Wextra -Wpedantic -Wshadow -Werror -D_GLIBCXX_ASSERTIONS -ffp-contract=off'.split(
  ' ',
)

const succeeds = (program, args, input = '') => spawnSync(program, args, { input }).status === 0
const compile = (program, args) => execFileSync(program, args, { stdio: ['ignore', 'inherit', 'inherit'] })

/** `build` compiles a source file with the player that is in `playerFolder`, and gives the command that runs it. */
export const TOOLCHAINS = [
  {
    language: 'cpp',
    driver: 'driver.cpp',
    example: 'example.cpp',
    packages: 'g++ and nlohmann-json3-dev',
    hasCompiler: succeeds('g++', ['--version']),
    hasJson: succeeds('g++', ['-E', '-M', '-xc++', '-'], '#include <nlohmann/json_fwd.hpp>'),
    build: (source: string, playerFolder: string, into: string) => {
      compile('g++', [...GXX_FLAGS, '-I', playerFolder, source, '-o', join(into, 'program')])
      return [join(into, 'program')]
    },
  },
  {
    language: 'csharp',
    driver: 'Driver.cs',
    example: 'Example.cs',
    packages: 'mono-mcs and libnewtonsoft-json5.0-cil',
    hasCompiler: succeeds('mcs', ['--version']),
    hasJson: existsSync(NEWTONSOFT),
    build: (source: string, playerFolder: string, into: string, { withJson = false } = {}) => {
      const flags = ['-langversion:6', '-warn:4', '-warnaserror', ...(withJson ? [`-r:${NEWTONSOFT}`] : [])]
      compile('mcs', [...flags, `-out:${join(into, 'program.exe')}`, join(playerFolder, 'Framefall.cs'), source])
      return ['mono', join(into, 'program.exe')]
    },
  },
]

for (const { language, packages, hasCompiler, hasJson } of TOOLCHAINS) {
  if (!hasCompiler || !hasJson) console.warn(`Skipping tests of the ${language} player: install ${packages}.`)
}
