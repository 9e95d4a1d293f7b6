import type { BACKDROPS } from './backdrops'
import type { Prop } from './tileset'

/** In cells. */
type Place = [column: number, row: number]

export interface Plan {
  name: string
  /** Its top left in the world. */
  at: Place
  decoration: 'outdoors' | 'underground'
  /** From the farthest. */
  backdrops: (keyof typeof BACKDROPS)[]
  /** A letter for each cell: see the tileset's paints. */
  rows: string[]
  spawn?: Place
  /** Each by its bottom left cell. */
  props: [Prop, ...Place][]
  /** Each by its type, and the middle of its bottom. */
  things: [string, ...Place][]
  signs: [...Place, english: string, korean: string][]
}

const MEADOW: Plan = {
  name: 'meadow',
  at: [0, 0],
  decoration: 'outdoors',
  backdrops: ['sky', 'hills', 'woods'],
  rows: [
    '###.............................',
    '###.............................',
    '###.............................',
    '###.............................',
    '##..............................',
    '#...............................',
    '#...............................',
    '#...............................',
    '#...............................',
    '#.............####...####.......',
    '#..........#######...######.....',
    '##################...###########',
    '##################...###########',
    '################################',
    '################################',
  ],
  spawn: [4.5, 11],
  props: [
    ['tree', 5, 10],
    ['bush', 1, 10],
    ['bush', 11, 9],
    ['column', 15, 8],
    ['tree', 21, 8],
    ['column', 28, 10],
    ['bush', 29, 10],
  ],
  things: [['spring', 19.5, 13]],
  signs: [
    [1.5, 12.4, 'Find the crown →   J, J, J: sword combo', '왕관을 찾으세요 →   J, J, J: 검 콤보'],
    [
      15.2,
      13.6,
      'Delete this spring ↑ and the pit is a trap. Shift+R finds it.',
      '이 스프링 ↑ 을 지우면 구덩이에 갇힙니다. Shift+R로 확인하세요.',
    ],
  ],
}

const LAKE: Plan = {
  name: 'lake',
  at: [32, 0],
  decoration: 'outdoors',
  backdrops: ['sky', 'sun', 'hills', 'woods'],
  rows: [
    '................................',
    '................................',
    '................................',
    '.......................B.B.B.B.B',
    '.......................BBBBBBBBB',
    '........................BBBBBBBB',
    '...............####.....B::::::B',
    '................##......B::::::B',
    '........................B::::::B',
    '........................:::::::B',
    '........................:::::::B',
    '#####~~~~~~~~~~~~####T##BBBBBBBB',
    '#####~~~~~~~~~~~~####H##########',
    '#####~~~~~~~~~~~~####H##########',
    '#####################H##########',
  ],
  props: [
    ['bush', 0, 10],
    ['column', 18, 5],
    ['bush', 22, 10],
    ['window', 27, 8],
    ['banner', 25, 7],
    ['banner', 29, 7],
    ['torch', 26, 9],
    ['torch', 28, 9],
  ],
  things: [
    ['checkpoint', 3.5, 11],
    ['ferry', 6.5, 11.5],
    ['checkpoint', 19, 11],
    ['key', 16.5, 6],
    ['lock', 24.5, 11],
    ['crown', 27.5, 11],
  ],
  signs: [[22.8, 12.6, '← Too high? Look below.', '← 너무 높나요? 아래로 가 보세요.']],
}

const CRYPT: Plan = {
  name: 'crypt',
  at: [25, 15],
  decoration: 'underground',
  backdrops: ['vault'],
  rows: [
    '############################H###',
    '############################H###',
    '#####....######.....######..H..#',
    '###.........................H..#',
    '##..........................H..#',
    '#...........................H..#',
    '#...........................H..#',
    '#........BBB...--...--..BBBBBBB#',
    '#........###............########',
    '#........###............########',
    '#........###^^^^^^^^^^^^########',
    '#........#######################',
    '#BBBBBBBB#######################',
    '################################',
    '################################',
  ],
  props: [
    ['column', 2, 11],
    ['column', 6, 11],
    ['torch', 8, 5],
    ['torch', 15, 4],
    ['torch', 23, 4],
    ['column', 30, 6],
  ],
  things: [
    ['checkpoint', 25, 7],
    ['boots', 4.5, 12],
  ],
  signs: [
    [10.3, 12.2, '← With these boots, jump again in the air.', '← 이 부츠를 신으면 공중에서 한 번 더 점프합니다.'],
  ],
}

/** The first is where play begins. */
export const PLANS = [MEADOW, LAKE, CRYPT]
