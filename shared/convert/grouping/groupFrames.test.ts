import { describe, expect, it } from 'vitest'
import { angleInName } from '../../sprite/angles'
import { defaultModeOf } from '../../sprite/stateNames'
import { groupFrames } from './groupFrames'

/** One line for each direction of each state: `character:state/direction=frames`. */
function grouped(paths: string, name = 'art', mayLeaveOut = true) {
  const items = paths
    .split(/,\s*/)
    .map((path) => ({ folders: path.split('/').slice(0, -1), name: path.split('/').at(-1)! }))
  return groupFrames(items, { name, parentName: 'parent', mayLeaveOut }).flatMap((character) =>
    character.states.flatMap((state) =>
      state.directions.map(({ name, items }) => {
        return `${character.name}:${state.name}${name ? `/${name}` : ''}=${items.map((item) => item.name).join()}`
      }),
    ),
  )
}

describe('groupFrames', () => {
  it.each([
    ['natural order', 'boom', 'frame10, frame2, frame100, frame1', ['boom:boom=frame1,frame2,frame10,frame100']],
    ['a squeezed-in frame', 'boom', '3, 2b, 2, 1', ['boom:boom=1,2,2b,3']],
    ['ordering prefixes', 'hero', '10-Door In/1, 2-Run/1, 1-Idle/1', ['hero:Idle=1', 'hero:Run=1', 'hero:Door In=1']],
    ['any depth', 'art', 'image/player/sword/idle/6/0', ['sword:idle/6=0']],
    ['a single state opened', 'idle', '0/0, 1/0', ['parent:idle/0=0', 'parent:idle/1=0']],
    ['directions without a state', 'hero', 'left/0, right/0', ['hero:hero/left=0', 'hero:hero/right=0']],
    ['Korean', '용사', '공격/왼쪽/0, 공격/위/0', ['용사:공격/왼쪽=0', '용사:공격/위=0']],
    [
      'a lone letter, which is no direction',
      'hero',
      '1_idle/0, 2_jump_up/0, 2_jump_down/0, 3_e_idle/0, 4_e_jump/0',
      ['hero:idle=0', 'hero:jump_down=0', 'hero:jump_up=0', 'hero:e_idle=0', 'hero:e_jump=0'],
    ],
    ['a state called down', 'hero', 'idle/0, down/0', ['hero:down=0', 'hero:idle=0']],
    [
      'mixed layouts',
      'art',
      'boom/0, hit/0, hero/idle/0/0, hero/die/0, slime/hop/0',
      ['boom:boom=0', 'hero:die=0', 'hero:idle/0=0', 'hit:hit=0', 'slime:hop=0'],
    ],
    ['a character in a character', 'hero', 'idle/0, sword/swing/0', ['hero:idle=0', 'sword:swing=0']],
    [
      'clashes',
      'art',
      'a/sword/idle/0, b/Sword/idle/0, b/bow/idle/0',
      ['a_sword:idle=0', 'bow:idle=0', 'b_Sword:idle=0'],
    ],
    ['case collisions', 'hero', 'run/0, Run/0', ['hero:run=0', 'hero:Run 2=0']],
    [
      'runs',
      'hero',
      'run_02, run_01, hero_idle_01, jump',
      ['hero:idle=hero_idle_01', 'hero:jump=jump', 'hero:run=run_01,run_02'],
    ],
    ['runs in character folders', 'art', 'cat/run_1, dog/run_1', ['cat:run=run_1', 'dog:run=run_1']],
    ['a run in its state folder', 'alien', 'walk/p1_walk01, walk/p1_walk02', ['alien:walk=p1_walk01,p1_walk02']],
    [
      'directions in file names',
      'hero',
      'walk_left_1, walk_up_1',
      ['hero:walk/left=walk_left_1', 'hero:walk/up=walk_up_1'],
    ],
    [
      'states that only sound like directions',
      'hero',
      'jump_up_1, jump_down_1',
      ['hero:jump_down=jump_down_1', 'hero:jump_up=jump_up_1'],
    ],
    ['directions above states', 'hero', 'left/run_1, right/run_1', ['hero:run/left=run_1', 'hero:run/right=run_1']],
    ['numbers in front', 'hero', 'swing/02_hit, swing/01_windup', ['hero:swing=01_windup,02_hit']],
    ['numbers in the middle', 'fx', 'f_1_delay-0.2s, f_0_delay-0.1s', ['fx:fx=f_0_delay-0.1s,f_1_delay-0.2s']],
    ['letters for numbers', 'hero', 'idle/b, idle/a', ['hero:idle=a,b']],
    ['pictures lying about', 'hero', 'preview, portrait, idle/1, idle/ref, idle/preview2', ['hero:idle=1']],
    ['a state called cover', 'hero', 'cover/cover_1, idle/1, hero_sheet', ['hero:cover=cover_1', 'hero:idle=1']],
    ['poses beside a run', 'art', 'cat/jump, cat/cheer1', ['cat:cheer=cheer1', 'cat:jump=jump']],
    ['a folder of effects', 'Effects', 'heal/0, hit/0', ['heal:heal=0', 'hit:hit=0']],
    ['effects by their names', 'art', 'explosion/0, smoke2/0', ['explosion:explosion=0', 'smoke2:smoke2=0']],
    ['an effect among states', 'tank', 'explosion/0, fire/0', ['tank:explosion=0', 'tank:fire=0']],
    ['the phases of one effect', 'fx', 'loop/0, start/0', ['fx:loop=0', 'fx:start=0']],
    [
      'numbered characters',
      'pack',
      '1/idle_1, 1/walk_1, 2/idle_1, 2/walk_1',
      ['1:idle=idle_1', '1:walk=walk_1', '2:idle=idle_1', '2:walk=walk_1'],
    ],
    ['numbered directions above states', 'hero', '0/idle_1, 0/run_1', ['hero:idle/0=idle_1', 'hero:run/0=run_1']],
    ['direction folders above state folders', 'hero', 'left/run/0, up/run/0', ['hero:run/left=0', 'hero:run/up=0']],
    ['body parts that sound like directions', 'hero', 'lower/run/0, upper/run/0', ['lower:run=0', 'upper:run=0']],
    [
      'directions before states',
      'hero',
      'left_run_1, up_left_run_1',
      ['hero:run/left=left_run_1', 'hero:run/up_left=up_left_run_1'],
    ],
    ['variants of a state', 'hero', 'attack/light/0, idle/Sprites/0', ['hero:attack light=0', 'hero:idle=0']],
    ['a monster called fly', 'art', 'fly/die/0, fly/buzz/0', ['fly:buzz=0', 'fly:die=0']],
    ['packaging folders', 'pack', 'orc/PNG/PNG Sequences/idle/0, png/run_1', ['orc:idle=0', 'pack:run=run_1']],
    [
      'props beside a short run',
      'props',
      'bush, rock-1, tree',
      ['props:bush=bush', 'props:rock=rock-1', 'props:tree=tree'],
    ],
    ['a numbered owner', 'pack', '1 Orc/Orc_idle_1', ['Orc:idle=Orc_idle_1']],
    ['a scale after the number', 'hero', 'run_2@2x, run_1@2x', ['hero:run@2x=run_1@2x,run_2@2x']],
    [
      'other ordering prefixes',
      'hero',
      '1Idle/0, [2] Run/0, 2단점프/0',
      ['hero:Run=0', 'hero:Idle=0', 'hero:2단점프=0'],
    ],
    ['names that objects have', '__proto__', 'constructor/1', ['__proto__:constructor=1']],
  ])('handles %s', (_, opened, paths, expected) => {
    expect(grouped(paths, opened)).toEqual(expected)
  })

  it('takes numbers in names for directions, unless only one state among several has them', () => {
    const attacks = [1, 2, 3, 4].map((n) => `attack_${n}_0, attack_${n}_1`).join()
    expect(grouped(attacks, 'hero')[0]).toBe('hero:attack/1=attack_1_0,attack_1_1')
    expect(grouped(`${attacks}, idle_0`, 'hero')[0]).toBe('hero:attack_1=attack_1_0,attack_1_1')
  })

  const run = (label: string, length: number) => Array.from({ length }, (_, frame) => `${label}${frame}`).join()
  const lanes = (paths: string[], name?: string) => grouped(paths.join(), name).map((line) => line.split('=')[0])

  it('takes a plain state beside its left for its right', () => {
    const paths = ['boss_idle_', 'boss_idle_left_', 'boss_die_'].map((label) => run(label, 3))
    expect(lanes(paths, 'boss')).toEqual(['boss:die/right', 'boss:idle/right', 'boss:idle/left'])
    const bothSides = ['idle_', 'idle_left_', 'idle_right_'].map((label) => run(label, 3))
    expect(lanes(bothSides, 'boss')).toEqual(['boss:idle', 'boss:idle 2/left', 'boss:idle 2/right'])
  })

  it('finds directions in the names of folders', () => {
    const paths = ['left_idle/', 'up_idle/', 'jump_up/', 'die/'].map((label) => run(label, 2))
    expect(lanes(paths, 'hero')).toEqual(['hero:die', 'hero:idle/left', 'hero:idle/up', 'hero:jump_up'])
  })

  it('takes neither sizes nor variants for directions', () => {
    const labels = ['debian_64_', 'debian_240_', 'splash blue 1 000', 'splash blue 2 000', 'smoke_']
    const variants = [1, 2, 3, 4, 5].flatMap((number) => [`fire_${number}_`, `ice_${number}_`])
    const found = lanes([...labels, ...variants].map((label) => run(label, 3)))
    expect(found.filter((lane) => lane.includes('/'))).toEqual([])
    expect(found).toHaveLength(15)
    expect(found).toEqual(expect.arrayContaining(['art:debian_64', 'art:splash blue 1', 'art:splash blue 2']))
  })

  it('parts directions whose lengths are far apart', () => {
    expect(lanes([run('wave_LEFT_', 16), run('wave_UP_', 60)])).toEqual(['art:wave_LEFT/LEFT', 'art:wave_UP/UP'])
    const oneOdd = [run('run/left/', 8), run('run/right/', 7), run('run/up/', 30)]
    expect(lanes(oneOdd)).toEqual(['art:run/left', 'art:run/right', 'art:run_up/up'])
  })

  it('parts the characters that share a folder, but not one character’s kinds of state', () => {
    const shared = ['big_orc_idle_', 'big_orc_run_', 'elf_idle_', 'elf_hit_', 'elf_taunt_', 'coin_'].map((label) =>
      run(label, 2),
    )
    expect(lanes(shared).sort()).toEqual([
      'art:coin',
      'big_orc:idle',
      'big_orc:run',
      'elf:hit',
      'elf:idle',
      'elf:taunt',
    ])
    const one = ['idle_', 'sword_idle_', 'sword_run_', 'bow_idle_', 'bow_run_'].map((label) => run(label, 2))
    expect(lanes(one, 'hero').filter((lane) => !lane.startsWith('hero:'))).toEqual([])
  })

  it('takes numbered tiles for pictures, and pieces of scenery for no directions', () => {
    expect(lanes([run('tiles/', 3), run('tiles/torch_', 2)])).toEqual(['tiles:0', 'tiles:1', 'tiles:2', 'tiles:torch'])
    const scenery = 'fence, fenceLeft, fenceRight, box, bush, door, key, rock, sign'
    expect(lanes([scenery]).filter((lane) => lane.includes('/'))).toEqual([])
  })

  it('takes no state for a direction, and no character for its effects', () => {
    const walker = ['idle', 'left', 'up'].map((folder) => run(`icon/${folder}/`, 2))
    expect(lanes(walker)).toEqual(['icon:icon/left', 'icon:icon/up', 'icon:idle'])
    expect(lanes(['Puff/Puff/0, Puff/PuffSleep/0'])).toEqual(['Puff:Puff', 'Puff:PuffSleep'])
  })

  it('makes a sprite of each member of a cast, however it is laid out', () => {
    const numbered = ['NPC/1/a, NPC/1/b, NPC/2/a, NPC/2/c']
    expect(grouped(numbered.join())).toEqual(['NPC_1:1=a,b', 'NPC_2:2=a,c'])
    expect(lanes([run('enemies/bat/', 2), run('enemies/slime/', 2)])).toEqual(['bat:bat', 'slime:slime'])
    expect(lanes([run('enemies/bat_', 2), run('enemies/orc_run_', 2)])).toEqual(['bat:bat', 'orc:run'])
    expect(lanes([run('enemies/idle/', 2), run('enemies/die/', 2)])).toEqual(['enemies:die', 'enemies:idle'])
  })

  it('takes a numbered skill for a state', () => {
    expect(lanes(['hero/Idle/0, hero/Skill2/cast_0, hero/Skill2/spin_0'])).toEqual([
      'hero:Idle',
      'hero:Skill2 cast',
      'hero:Skill2 spin',
    ])
  })

  it('finds a side after the frame’s number', () => {
    expect(grouped('walk1L, walk1R, walk2L, walk2R', 'hero')).toEqual([
      'hero:walk/L=walk1L,walk2L',
      'hero:walk/R=walk1R,walk2R',
    ])
    expect(grouped('run_1_left, run_1_up, run_2_left, run_2_up', 'hero')[1]).toBe('hero:run/up=run_1_up,run_2_up')
  })

  it('takes the layers of a background for pictures', () => {
    expect(lanes([run('parallax background/plx-', 2)])).toEqual([
      'parallax background:plx-0',
      'parallax background:plx-1',
    ])
  })

  it('leaves nothing of an atlas out', () => {
    expect(grouped('logo, hero/idle/1, hero/idle/ref', 'ui', false)).toEqual([
      'ui:logo=logo',
      'hero:idle=1',
      'hero:idle ref=ref',
    ])
  })
})

it('gives angles to compass words, and none to numbers', () => {
  const angles = {
    right: 0,
    'Down-Right': 45,
    S: 90,
    남서: 135,
    왼쪽: 180,
    좌상: 225,
    '2_up': 270,
    NNE: 292.5,
    ne: 315,
  }
  expect(Object.keys(angles).map(angleInName)).toEqual(Object.values(angles))
  expect(['3', 'side', 'updown', 'run', ''].map(angleInName).filter((angle) => angle !== undefined)).toEqual([])
})

it('loops idle, walk and run', () => {
  expect(['Idle', 'p1_walk', 'SwordRun', 'idle2', '걷기'].map(defaultModeOf)).toEqual(Array(5).fill('loop'))
  expect(['attack', 'rune', 'run_to_idle', 'sidewalk'].map(defaultModeOf)).toEqual(Array(4).fill('once'))
})
