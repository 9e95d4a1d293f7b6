import { execFile, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { promisify } from 'node:util'
import { join } from 'pathe'

const NEWTONSOFT = '/usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll'
const GXX_FLAGS = '-std=c++17 -Wall -Wextra -Wpedantic -Wshadow -Werror -D_GLIBCXX_ASSERTIONS'.split(' ')

const succeeds = (program, args, input = '') => spawnSync(program, args, { input }).status === 0
const compile = promisify(execFile)

/** `build` compiles a source file in the folder that has the player, and gives the command that runs it. */
export const TOOLCHAINS = [
  {
    language: 'cpp',
    driver: 'driver.cpp',
    example: 'example.cpp',
    packages: 'g++ and nlohmann-json3-dev',
    isInstalled: succeeds('g++', ['-E', '-M', '-xc++', '-'], '#include <nlohmann/json_fwd.hpp>'),
    build: async (source: string, folder: string) => {
      await compile('g++', [...GXX_FLAGS, '-I', folder, source, '-o', join(folder, 'program')])
      return [join(folder, 'program')]
    },
  },
  {
    language: 'csharp',
    driver: 'Driver.cs',
    example: 'Example.cs',
    packages: 'mono-mcs and libnewtonsoft-json5.0-cil',
    isInstalled: succeeds('mcs', ['--version']) && existsSync(NEWTONSOFT),
    build: async (source: string, folder: string) => {
      const flags = ['-langversion:6', '-warn:4', '-warnaserror', `-r:${NEWTONSOFT}`]
      await compile('mcs', [...flags, `-out:${join(folder, 'program.exe')}`, join(folder, 'Framefall.cs'), source])
      return ['mono', join(folder, 'program.exe')]
    },
  },
]

for (const { language, packages, isInstalled } of TOOLCHAINS) {
  if (!isInstalled) console.warn(`Skipping tests of the ${language} player: install ${packages}.`)
}
