import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'pathe'
import { describe, expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { TOOLCHAINS } from '#testing/players/toolchains'
import { exportKnight, knight, NAMES_TO_ESCAPE, showing } from '#testing/sprites/knight'

const AWKWARD = [
  ...NAMES_TO_ESCAPE,
  'throw',
  'animation',
  'to string',
  '2 hits',
  'run fast',
  'run-fast',
  '달리기',
  '??/',
  '😀',
]

/** Each prints the constants, and ends each with a zero. */
const GAMES = {
  csharp: {
    file: 'knight.names.cs',
    spell: (kind, name) => `Framefall.KnightNames.${kind}.${name}`,
    source: (constants, uses) => `${constants}
      static class Game { static void Main() {
        var bytes = System.Text.Encoding.UTF8.GetBytes(${uses.map((use) => `${use} + "\\0"`).join(' + ')});
        System.Console.OpenStandardOutput().Write(bytes, 0, bytes.Length);
      } }`,
  },
  cpp: {
    file: 'knight.names.hpp',
    spell: (kind, name) => `framefall::KnightNames::${kind.toLowerCase()}::${name.replace(/^k?/, 'k')}`,
    source: (_, uses) => `#include <cstdio>
      #include "knight.names.hpp"
      int main() { ${uses.map((use) => `std::fwrite(${use}, 1, sizeof ${use}, stdout);`).join('\n')} }`,
  },
}

describe.each(TOOLCHAINS)('the names in $language', ({ language, example, isInstalled, build }) => {
  const { file, spell, source } = GAMES[language]

  test('come only with types', async () => {
    const { files } = await exportKnight(knight(), 'framefall', { runtime: language })
    expect(Object.keys(files)).not.toContain(file)
  })

  test.skipIf(!isInstalled)('hold every name exactly, and a typo does not compile', { timeout: 300_000 }, async () => {
    const sprite = knight()
    sprite.animations.push(...AWKWARD.map((name) => showing(name, 'a')))
    const { files } = await exportKnight(sprite, 'framefall', { types: true, runtime: language })
    const constants = String(files[file])
    const folder = temporaryFolder({ [file]: constants, 'Framefall.cs': '' })
    async function print(uses: string[]) {
      writeFileSync(join(folder, example), source(constants, uses))
      const [program, ...args] = await build(join(folder, example), folder)
      return execFileSync(program, args, { encoding: 'utf8' }).split('\0').slice(0, -1)
    }

    const declared = [...constants.split(/^ *}$/m)[0].matchAll(/(?:string|char) ([^ []+)(?:\[\])? = "/g)]
    const [step, ...animations] = await print([
      spell('Notify', 'Step'),
      ...declared.map(([, name]) => spell('Animation', name)),
    ])
    expect(step).toBe('step')
    expect(new Set(animations)).toEqual(new Set(sprite.animations.map(({ name }) => name)))
    await expect(print([spell('Notify', 'Stop')])).rejects.toThrow('Stop')
  })
})
