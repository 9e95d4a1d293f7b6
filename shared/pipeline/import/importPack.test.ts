import { readFileSync, writeFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { burst, walker } from '#testing/sheets/art'
import { inRows, onGrid, painted } from '#testing/sheets/layOut'
import type { Imported } from '../../convert/format'
import { isIcon } from '../../convert/grouping/strips'
import { importFileList } from '../../formats/frames/importFrames'
import type { Sprite } from '../../sprite/model'
import { refreshSprite } from '../refresh/refreshDocument'
import { importSource } from './importSource'

const lengths = ({ animations }: Sprite) => animations.map(({ name, frames }) => `${name} ${frames.length}`).join(', ')
const outline = ({ documents }: Imported) =>
  documents.map(({ name, content }) => `${name}: ${lengths(content as Sprite)}`)
const read = (files: Record<string, Uint8Array>) => importSource(temporaryFolder(files), host)
const spriteIn = ({ documents }: Imported) => documents[0].content as Sprite
const refreshed = async (content: Sprite) => (await refreshSprite({ name: 'a', file: null, content }, host)).content
const strip = (count: number, side = 32) => png(onGrid([walker(side, side, count)]).image)

describe('an artist’s pack', () => {
  it('leaves opaque backgrounds whole, with all their colours', async () => {
    const checks = painted(64, 64, (x, y) => (((x >> 4) + (y >> 4)) % 2 ? 0xff804020 : 0xffa06040))
    const dots = painted(64, 64, (x, y) => (Math.hypot((x % 32) - 16, (y % 32) - 16) < 7 ? 0xff2020c0 : 0xffc0a0e0))
    const bars = painted(64, 64, (x) => (x % 32 < 16 ? 0xff208020 : 0xff40a040))
    const imported = await read({ 'bg/Blue.png': png(checks), 'bg/Pink.png': png(dots), 'bg/Green.png': png(bars) })
    const pictures = spriteIn(imported).slices.map(({ picture }) => Object.keys(picture))
    expect([pictures, imported.problems]).toEqual([[['file'], ['file'], ['file']], []])
  })

  it('leaves a pose in pieces whole among poses of its size', async () => {
    const [stand, cheer] = walker(96, 128, 2).map(png)
    const scattered = png(onGrid(inRows(walker(32, 32, 11), 3)).image)
    const imported = await read({ 'a/idle.png': stand, 'a/cheer.png': cheer, 'a/hurt.png': scattered })
    expect(outline(imported)).toEqual(['a: cheer 1, hurt 1, idle 1'])
  })

  it('tells icons from small sheets whose names say nothing', async () => {
    const [icon, large] = [walker(32, 32, 1)[0], walker(128, 128, 1)[0]]
    const sheet = onGrid(inRows(walker(16, 16, 12), 3)).image
    expect([icon, large, sheet].map((image) => isIcon('/a/knight.png', image, {}))).toEqual([true, true, false])
    expect(['knight_sheet', 'walk', 'knight 16x16'].filter((name) => isIcon(`/a/${name}.png`, icon, {}))).toEqual([])
    expect(isIcon('/a/knight.png', icon, { cell: { width: 16, height: 16 } })).toBe(false)
    const imported = await read({ 'icons/gem.png': png(icon), 'icons/orb.png': png(large), 'orc/orc.png': png(sheet) })
    expect(outline(imported)).toEqual(['icons: gem 1, orb 1', expect.stringMatching(/^orc: .* 12$/)])
  })

  it('keeps a strip’s blank cells, but not those at its end', async () => {
    const [[a, b, c], blank] = [walker(16, 16, 3), painted(16, 16, () => 0)]
    const imported = await read({
      'ghost/Blink (16x16).png': png(onGrid([[a, b, blank, c]]).image),
      'ghost/Appear (16x16).png': png(onGrid([[blank, a, b, blank, blank]]).image),
    })
    expect(outline(imported)).toEqual(['ghost: Appear 3, Blink 4'])
  })

  it('makes a sprite of each sheet, and leaves out portraits, covers and copies', async () => {
    const [sheet, face] = [png(onGrid(inRows(walker(32, 32, 12), 4)).image), png(walker(40, 40, 1)[0])]
    const effects = [24, 32, 48].map((side, index) => [`fx/${index + 1}.png`, png(onGrid([burst(side, 5)]).image)])
    const imported = await read({
      'char/orc2.png': face,
      'char/orc2/faceset.png': face,
      'char/orc2/sprite-sheet-32x32.png': sheet,
      'char/orc2/sprite-sheet-b-32x32.png': sheet,
      'char/elf/elf.png': sheet,
      'char/elf/Run.png': strip(6),
      'fx/1 - Copie.png': effects[0][1],
      ...Object.fromEntries(effects),
    })
    expect(outline(imported).sort()).toEqual([
      'elf: Run 6',
      ...[1, 2, 3].map((number) => `fx_${number}: all 5`),
      'orc2: all 12',
      'orc2_b: all 12',
    ])
    const leftOut = imported.problems.filter(({ key }) => key === 'import.folderLeftOut')
    expect(leftOut.map(({ file }) => file.replace(/.*\//, '')).sort()).toEqual([
      '1 - Copie.png',
      'elf.png',
      'faceset.png',
      'orc2.png',
    ])
  })

  it('finds a game’s sheets in one folder, though one is named like a state', async () => {
    const sheet = png(onGrid(inRows(walker(32, 32, 12), 4)).image)
    const files = ['bat', 'crab', 'orc', 'rat'].map((name) => [`img/${name}.png`, sheet])
    const { documents } = await read({ ...Object.fromEntries(files), 'img/death.png': strip(4) })
    expect(documents.map(({ name }) => name)).toEqual(['img', 'bat', 'crab', 'orc', 'rat'])
  })

  it('makes a sprite of each strip among enemies and effects', async () => {
    const files = ['Enemies/FlyingEnemy', 'Enemies/Crab', 'Effects/JumpEffect', 'Effects/Dust']
    const imported = await read(Object.fromEntries(files.map((file) => [`${file}.png`, strip(4)])))
    expect(outline(imported)).toEqual(['Crab', 'Dust', 'FlyingEnemy', 'JumpEffect'].map((name) => `${name}: all 4`))
  })

  it('takes numbered strips with sides for a state each', async () => {
    const files = ['paradoL', 'paradoR', 'correndoL', 'correndoR', 'ataque1L', 'ataque1R']
    const imported = await read(Object.fromEntries(files.map((file) => [`dragao/${file}.png`, strip(4)])))
    expect(outline(imported)).toEqual(['dragao: ataque1 4, correndo 4, parado 4'])
    expect(spriteIn(imported).directions.map(({ name }) => name)).toEqual(['L', 'R'])
  })

  it('takes an unnumbered first frame, and no second copy of a frame, its sheet or a tileset', async () => {
    const [a, b] = walker(32, 32, 2).map(png)
    const imported = await read({
      'orb/frames/spin.png': a,
      'orb/frames/spin2.png': b,
      'orb/sheet.png': strip(2),
      'wipe/1.png': a,
      'wipe/1 (2).png': a,
      'wipe/2.png': b,
      'wipe/2 (2).png': b,
      'cave/tileset.png': strip(12),
    })
    expect(outline(imported)).toEqual(['orb: frames 2', 'wipe: wipe 2'])
    expect(imported.problems.filter(({ key }) => key === 'import.folderLeftOut')).toHaveLength(4)
  })

  it('adds the states that come as GIFs to their character, unless they are previews', async () => {
    const gif = Buffer.from('R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUQAOw==', 'base64')
    const files = { 'hero/jump.png': png(drawn('r')), 'hero/idle.gif': gif, 'hero/ledge grab.gif': gif }
    const sprite = spriteIn(await read(files))
    expect(lengths(sprite)).toBe('jump 1, idle 1, ledge grab 1')
    expect(lengths(await refreshed(sprite))).toBe(lengths(sprite))
    expect(outline(await read({ ...files, 'hero/jump.gif': gif }))).toEqual(['hero: jump 1'])
  })

  it.each([
    ['white flash', 'hit', 'hit 1, idle 1, white flash 1'],
    ['crunch', 'run', 'run 1, crunch 1, idle 1'],
    ['jump attack', 'jump', 'jump 1, idle 1, jump attack 1'],
    ['attack', 'JumpAttack', 'JumpAttack 1, attack 1, idle 1'],
    ['hero_run_big', 'run', 'run 1'],
    ['Running', 'run', 'run 1'],
  ])('tells by whole words whether %s.gif is a preview of %s', async (stem, still, expected) => {
    const gif = Buffer.from('R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUQAOw==', 'base64')
    const files = { [`hero/${still}.png`]: png(drawn('r')), 'hero/idle.gif': gif, [`hero/${stem}.gif`]: gif }
    expect(lengths(spriteIn(await read(files)))).toBe(expected)
  })

  it('cuts strips that run down the page, by the length that they share', async () => {
    const down = (count: number) => png(onGrid(inRows(walker(90, 39, count), 1)).image)
    const imported = await read({ 'bot/hit.png': down(2), 'bot/idle.png': down(5), 'bot/run.png': down(8) })
    expect(outline(imported)).toEqual(['bot: hit 2, idle 5, run 8'])
  })

  it('cuts a state’s figures apart where they lie on no grid, and follows them', async () => {
    const starts = [2, 21, 58, 80, 131, 150]
    const figures = (count: number) =>
      png(
        painted(180, 24, (x, y) => {
          const index = starts.slice(0, count).findIndex((start, at) => x >= start && x < start + 12 + (at % 3) * 2)
          return index >= 0 && y > index % 4 && (x + y) % 7 > 0 ? 0xff204080 + index * 30 : 0
        }),
      )
    const folder = temporaryFolder({ 'mob/death.png': figures(5) })
    const imported = await importSource(folder, host)
    expect([outline(imported), imported.problems[0].key]).toEqual([['mob: death 5'], 'import.folderUnevenGuessed'])
    expect(await refreshed(spriteIn(imported))).toEqual(spriteIn(imported))
    writeFileSync(`${folder}/mob/death.png`, figures(6))
    expect(lengths(await refreshed(spriteIn(imported)))).toBe('death 6')
  })

  it('finds a direction before the word sheet', async () => {
    const imported = await read({ 'a/run-left-spritesheet.png': strip(4), 'a/run-right-spritesheet.png': strip(4) })
    expect(outline(imported)).toEqual(['a: run 4'])
  })

  it('takes a small size before a frame’s number for no cell', async () => {
    const corners = png(onGrid(inRows(walker(16, 16, 4), 2)).image)
    const imported = await read({ 'cursor/cursor2x2_0.png': corners, 'cursor/cursor2x2_1.png': corners })
    expect(lengths(spriteIn(imported))).toBe('cursor 2')
  })

  const pose = (width: number, height = width) => png(walker(width, height, 1)[0])
  const bar = png(painted(96, 24, () => 0xff204080))
  it.each([
    ['folderSpriteGuessed', { 'coin_1.png': pose(16), 'coin_2.png': pose(16), 'dino.png': strip(4) }],
    ['folderFramesGuessed', { 'cloud_1.png': pose(16), 'cloud_2.png': pose(24) }],
    ['folderFramesGuessed', { 'tiles/grass/1.png': pose(16), 'tiles/grass/2.png': pose(16) }],
    ['folderDirectionsGuessed', { 'guard/1/0.png': pose(16), 'guard/2/0.png': pose(16) }],
    ['folderWholeGuessed', { 'beam.png': bar }],
  ])('says %s where names leave it open, but not once the sprite is made', async (key, files) => {
    const imported = await read(files)
    expect(imported.problems.map((problem) => problem.key)).toEqual([`import.${key}`])
    const again = await refreshSprite({ name: 'a', file: null, content: spriteIn(imported) }, host)
    expect(again.problems).toEqual([])
  })

  const stranger = png(onGrid([walker(32, 32, 4, 5)]).image)
  it.each([
    ['two names', { 'boy.png': strip(4), 'woman.png': strip(6) }],
    ['one action', { 'boy_walk.png': strip(4), 'woman_walk.png': stranger }],
    ['two actions', { 'elf_attack.png': strip(4), 'orc_idle.png': stranger }],
    ['a name among actions', { 'idle.png': strip(4), 'run.png': strip(6), 'slime.png': stranger }],
  ])('marks two characters’ strips of one size that share a sprite: %s', async (_, files) => {
    expect((await read(files)).problems.map(({ key }) => key)).toEqual(['import.folderSpriteGuessed'])
  })

  it('has no doubt of an unknown action in the character’s colours, or of a known one in others', async () => {
    const imported = await read({ 'idle.png': strip(4), 'taunt.png': strip(6), 'hurt.png': stranger })
    expect(imported.problems).toEqual([])
  })

  it('has no doubt of a character’s states, though their sizes differ', async () => {
    const imported = await read({ 'a/run_1.png': pose(16), 'a/run_2.png': pose(18), 'a/attack.png': strip(6) })
    expect(imported.problems).toEqual([])
  })

  it.skipIf(!hasCorpus)(
    'finds the heroes and the effects of a real one',
    async () => {
      const { documents } = await importSource(corpusPath('packs/rpg-battle'), host)
      const sprites = new Map(documents.map(({ name, content }) => [name, content as Sprite]))
      const cellOf = (name: string) => sprites.get(name)?.slices.map(({ width, height }) => `${width}x${height}`)[0]
      const heroes = {
        bowman: '158x173',
        mage: '151x100',
        paladin: '249x100',
        warrior: '240x104',
        warrior2: '182x123',
        Wizard: '161x106',
      }
      expect(Object.keys(heroes).map(cellOf)).toEqual(Object.values(heroes))
      for (let effect = 1; effect <= 14; effect++) expect(sprites.get(`fx_${effect}`)?.slices.length).toBeGreaterThan(2)
      expect([...sprites.values()].flatMap(({ slices }) => slices).filter(({ picture }) => !picture.rect)).toEqual([])
    },
    180_000,
  )
})

describe('a folder that is read again', () => {
  /** As if an earlier guess had taken all its images for the frames of one animation. */
  async function linkedAsFrames(folder: string, names: string[]) {
    const sprite = spriteIn(
      await importFileList(
        names.map((name) => `${folder}/${name}`),
        host,
      ),
    )
    return {
      ...sprite,
      sources: sprite.sources.map(({ id, kind, path, seen }) => ({ id, kind, path, seen })),
    } as Sprite
  }

  it('keeps the frames and the grouping that its document has, and adds to them', async () => {
    const folder = temporaryFolder({ '1.png': strip(4), '2.png': strip(5, 24), 'faceset.png': png(drawn('r')) })
    const sprite = await linkedAsFrames(folder, ['1.png', '2.png', 'faceset.png'])
    expect(await refreshed(sprite)).toEqual(sprite)
    writeFileSync(`${folder}/3.png`, strip(6))
    expect((await refreshed(sprite)).animations.map(({ frames }) => frames.length)).toEqual([4])
  })

  it('keeps the cells of a strip that gains a frame', async () => {
    const folder = temporaryFolder({ 'Run.png': strip(4) })
    const halved = spriteIn(await importSource(folder, host, { cell: { width: 16, height: 32 } }))
    const sprite = { ...halved, sources: halved.sources.map((source) => ({ ...source, options: undefined })) }
    writeFileSync(`${folder}/Run.png`, strip(5))
    expect(lengths(await refreshed(sprite))).toBe('Run 10')
  })

  it('keeps directions together when one of them grows', async () => {
    const [dot, files] = [png(drawn('r')), ['left/0', 'left/1', 'up/0', 'up/1']]
    const folder = temporaryFolder(Object.fromEntries(files.map((file) => [`h/run/${file}.png`, dot])))
    const sprite = spriteIn(await importSource(folder, host))
    for (let frame = 2; frame < 9; frame++) writeFileSync(`${folder}/h/run/up/${frame}.png`, dot)
    expect(lengths(await refreshed(sprite))).toBe('run 9')
  })
})

describe('what a pack leaves in doubt', () => {
  const pose = (seed: number, side = 24) => png(walker(side, side, 1, seed)[0])
  const guesses = ({ problems }: Imported) => problems.map(({ file, key }) => `${file.split('/').at(-1)} ${key}`)
  const sheet = () => png(onGrid(inRows(walker(32, 32, 12), 4)).image)

  it('reads folders that start with a direction as one character', async () => {
    const files = ['left', 'up'].flatMap((way) => [
      `${way}/${way}_0`,
      `${way}_idle/idle_${way}`,
      `${way}_attack/attack_${way}`,
    ])
    const imported = await read(Object.fromEntries(files.map((name, seed) => [`hero/${name}.png`, pose(seed)])))
    expect(outline(imported)).toEqual(['hero: attack 1, hero 1, idle 1'])
  })

  it('has one direction for two spellings of it', async () => {
    const files = ['walk_East_1', 'walk_West_1', 'idle_East', 'idle_West', 'attack_e', 'attack_w']
    const imported = await read(Object.fromEntries(files.map((name, seed) => [`hero/${name}.png`, pose(seed)])))
    expect(outline(imported)).toEqual(['hero: attack 1, idle 1, walk 1'])
    expect(spriteIn(imported).directions.map(({ name }) => name)).toEqual(['East', 'West'])
  })

  it('goes on leaving out a character’s whole sheet when its strips are read again', async () => {
    const imported = await read({
      'knight/Sprites/Idle.png': strip(4),
      'knight/Sprites/Run.png': strip(6),
      'knight/Sprites/knight.png': sheet(),
    })
    expect(lengths(await refreshed(spriteIn(imported)))).toBe('Idle 4, Run 6')
  })

  it('marks an uncut sheet, a sheet’s rows, variants of one size, and strangers in one sprite', async () => {
    const imported = await read({
      'bees/swarm_1.png': png(onGrid(inRows(walker(32, 32, 4), 2)).image),
      'people/ann.png': pose(1, 30),
      'people/bob.png': pose(2, 40),
      'grass/grass_1.png': pose(3),
      'grass/grass_2.png': pose(4),
      'knight.png': sheet(),
      'ui/cursor.png': pose(5, 30),
      'ui/heart.png': pose(6, 40),
    })
    expect(guesses(imported).sort()).toEqual([
      'ann.png import.folderSpriteGuessed',
      'grass_1.png import.folderFramesGuessed',
      'knight.png import.folderRowsGuessed',
      'swarm_1.png import.folderSheetGuessed',
    ])
  })

  it.skipIf(!hasCorpus)('reads a sheet’s Aseprite file in its place, for the tags', async () => {
    const original = readFileSync(corpusPath('aseprite/tags3.aseprite'))
    const imported = await read({ 'knight.png': sheet(), 'knight.aseprite': original })
    expect(spriteIn(imported).sources[0].path).toMatch(/knight.aseprite$/)
    expect(guesses(imported)).toContain('knight.png import.folderOriginal')
  })
})
