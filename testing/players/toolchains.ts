import { execFile, spawnSync } from 'node:child_process'
import { promisify } from 'node:util'
import { join } from 'pathe'
import { buildProgram, hasDotnet } from './dotnet'

const GXX_FLAGS = '-std=c++17 -Wall -Wextra -Wpedantic -Wshadow -Werror -D_GLIBCXX_ASSERTIONS'.split(' ')

const succeeds = (program, args, input = '') => spawnSync(program, args, { input }).status === 0
const compile = promisify(execFile)

export async function buildCpp(source: string, folder: string, flags: string[] = []) {
  await compile('g++', [...GXX_FLAGS, '-I', folder, source, ...flags, '-o', join(folder, 'program')])
  return [join(folder, 'program')]
}

/** `build` compiles a source file in the folder that has the player, and gives the command that runs it. */
export const TOOLCHAINS = [
  {
    language: 'cpp',
    driver: 'driver.cpp',
    example: 'example.cpp',
    packages: 'g++ and nlohmann-json3-dev',
    isInstalled: succeeds('g++', ['-E', '-M', '-xc++', '-'], '#include <nlohmann/json_fwd.hpp>'),
    build: buildCpp,
  },
  {
    language: 'csharp',
    driver: 'Driver.cs',
    example: 'Example.cs',
    packages: 'the .NET 8 SDK',
    isInstalled: hasDotnet,
    build: (source: string, folder: string) =>
      buildProgram(folder, [join(folder, 'Framefall.cs'), source], ['-langversion:6']),
  },
]

for (const { language, packages, isInstalled } of TOOLCHAINS) {
  if (!isInstalled) console.warn(`Skipping tests of the ${language} player: install ${packages}.`)
}
