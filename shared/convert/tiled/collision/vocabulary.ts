// Tiled has no notion of collision, so games say it in names. These are the ones that they commonly use.

/** What a name says about the thing that bears it. */
export type Meaning =
  'passable' | 'oneWay' | 'slope' | 'ladder' | 'hazard' | 'collision' | 'backdrop' | 'wall' | 'platform' | 'ground'

/** The first match wins, so that "back wall" is a backdrop and "one-way collision" is one-way. */
const MEANINGS: [Meaning, RegExp][] = [
  [
    'passable',
    /\b((no|non|not) ?(colli\w+|solid|block\w*|clip)|passable|walkable|sensor|triggers?|moving)\b|비충돌|충돌 ?(없|안)/,
  ],
  ['oneWay', /\b(one ?way|(uni|semi|top) ?solids?|(jump|drop|pass) ?(through|thru))|단방향|일방|원웨이|한 ?방향/],
  ['slope', /\b(slopes?|ramps?)\b|경사|비탈/],
  ['ladder', /\b(ladders?|climbable)\b|사다리/],
  ['hazard', /\b(hazards?|spikes?|lava|deadly|death|kill|damage|hurt)\b|함정|가시|용암|위험/],
  [
    'collision',
    /\b(colli(sion|de|der|dable)s?|solids?|block(ed|ing|ers?)|impassable)\b|충돌|콜리[전젼]|콜라이더|막힘|(통과|이동) ?불가/,
  ],
  [
    'backdrop',
    /\b(back(ground|drop)?s?|bg|behind|sky|clouds?|parallax|deco\w*|details?|shadows?)\b|배경|원경|뒷|하늘|장식|데코|그림자/,
  ],
  ['wall', /\b(walls?|obstacles?|barriers?)\b|벽(?!지|화)|장애물/],
  ['platform', /\bplatforms?\b|발판|플랫폼/],
  ['ground', /\b(ground|floors?|terrain|blocks?)\b|바닥|지형|지면|땅|블[록럭]/],
]

export function meaningOf(name: string): Meaning | undefined {
  const words = wordsOf(name)
  return MEANINGS.find(([, pattern]) => pattern.test(words))?.[0]
}

/** `collisionGroup = 1` and `wallHeight = 1` do not switch anything on. */
export function namesASetting(name: string): boolean {
  return /\b(group|mask|layer|category|id|height|width|sound|color)\s*$/.test(wordsOf(name))
}

const PLAYER = /\b(player|hero)|플레이어|주인공/g
const START = /(spawn|start)(er|ing)?|스폰|시작|출발/g
const FILLER = /\b(main|the|p|point|pos|position|location|entity|marker)\b|위치|지점|포인트|점/g

/** How surely a name means where the player starts: 0 for "enemy spawn", 1 for "spawn", up to 3 for "player start". */
export function spawnLikeness(name: string): number {
  const words = wordsOf(name)
  if (words.replace(PLAYER, ' ').replace(START, ' ').replace(FILLER, ' ').trim() !== '') return 0
  return (words.match(PLAYER) ? 2 : 0) + (words.match(START) ? 1 : 0)
}

/** `isOneWay_2` becomes `is one way`. */
function wordsOf(name: string): string {
  return name
    .normalize('NFC')
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|\P{L}+/gu, ' ')
    .toLowerCase()
}
