import type { LayerCollision } from '../../../base/collisionAnswers'
import { memoizeByText } from '../../../base/collections'
import { placedLayers, type LeafLayer, type PlacedLayer } from '../../../map/drawing/placedLayers'
import type { Annotated, GameMap, Layer, Property } from '../../../map/model'

// Tiled has no notion of collision, so games say it in names. These are the ones that they commonly use.

/** What a name says about a thing's collision. */
export type Meaning =
  | 'passable'
  | 'oneWay'
  | 'slope'
  | 'ladder'
  | 'hazard'
  | 'collision'
  | 'backdrop'
  | 'wall'
  | 'platform'
  | 'ground'
  | 'pickup'
  | 'overhead'
  | 'prop'

/** The first match wins, so that "back wall" is a backdrop and "one-way collision" is one-way. Accents are left out. */
const MEANINGS: [Meaning, RegExp][] = [
  [
    'passable',
    /\b((no|non|not) ?(colli\w+|solid|block\w*|clip)|passable|walkable|sensors?|triggers?|moving)\b|비충돌|충돌 ?(없|안)/,
  ],
  // These stop something other than the player.
  ['passable', /\b(enemy|enemies|npc|mob|monster|camera) (colli|wall|bound|limit|stop|block|barrier)/],
  [
    'oneWay',
    /\b(one ?way|(uni|semi|top) ?(solids?|colli\w+)|top only|(jump|drop|pass) ?(through|thru))|단방향|일방|원웨이|한 ?방향/,
  ],
  ['slope', /\b(slopes?|ramps?)\b|경사|비탈/],
  ['ladder', /\b(ladders?|climbable|echelles?|escaleras?|escadas?|leiter)\b|사다리/],
  [
    'hazard',
    /\b(hazards?|spikes?|lava|acid|traps?|deadly|death|lethal|kill(s|ers?|zones?)?|danger(s|ous)?|damage|hurt|don ?t touch|piques?|pinchos?|espinhos?)\b|함정|가시|용암|위험/,
  ],
  [
    'collision',
    /\b([ck]oll?isi?(on|ao|oe)\w*|collid\w+|solid[eo]?s?|block(ed|ing|ers?)|impassable|unwalkable)\b|충돌|콜리[전젼]|콜라이더|막힘|(통과|이동) ?불가/,
  ],
  [
    'backdrop',
    /\b(back(ground|drop)?s?|back ground|bg|behind|below|sky|clouds?|parallax|deco\w*|details?|shadows?|fond|f[ou]ndo|ciel|cielo|hintergrund)\b|배경|원경|뒷|하늘|장식|데코|그림자/,
  ],
  [
    'wall',
    /\b(walls?|obsta(cle|culo)s?|barriers?|bounds|boundar(y|ies)|murs?|muros?|pared(es?)?|wande)\b|벽(?!지|화)|장애물|경계/,
  ],
  ['platform', /\b(plat[ae]?form[ae]?s?|ledges?)\b|발판|플랫폼/],
  ['overhead', /\b(fore ?grounds?|fg|front|above|over(head|lay)?)\b|전경/],
  [
    'ground',
    /\b(grounds?|floors?|terrains?|terreno|blocks?|bricks?|sol|suelo|piso|chao|boden)\b|바닥|지형|지면|땅|블[록럭]/,
  ],
  [
    'pickup',
    /\b(coins?|gems?|fruits?|diamonds?|stars?|keys?|items?|pick ?ups?|power ?ups?|collect[ai]bles?|enemy|enemies|checkpoints?)\b|코인|동전|보석|아이템/,
  ],
  ['prop', /\b(trees?|rocks?|houses?|buildings?|fences?|furniture|pipes?|crates?|water)\b|나무|바위|건물|울타리/],
]

/** For what goes by a name's words. A map's thousands of names mostly differ only in their numbers. */
function byWords<Result>(read: (words: string) => Result): (name: string) => Result {
  const readName = memoizeByText((name) => read(wordsOf(name)))
  return (name) => readName(name.replace(/\d+/g, ' '))
}

export const meaningOf = byWords((words) => MEANINGS.find(([, pattern]) => pattern.test(words))?.[0])

/** `collisionGroup = 1` and `wallHeight = 1` do not switch anything on. */
const namesASetting = byWords((words) => /\b(group|mask|layer|category|id|height|width|sound|color)\s*$/.test(words))

const PLAYER = /\b(player|hero)|플레이어|주인공/g
const START = /(spawn|start)(er|ing)?|스폰|시작|출발/g
const FILLER = /\b(main|the|p|point|pos|position|location|entity|marker)\b|위치|지점|포인트|점/g

/** How surely a name means where the player starts: 0 for "enemy spawn", 1 for "spawn", up to 3 for "player start". */
export const spawnScore = byWords((words) => {
  if (words.replace(PLAYER, ' ').replace(START, ' ').replace(FILLER, ' ').trim() !== '') return 0
  return (words.match(PLAYER) ? 2 : 0) + (words.match(START) ? 1 : 0)
})

/** `isOneWay_2` becomes `is one way`. */
function wordsOf(name: string): string {
  return name
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|\P{L}+/gu, ' ')
    .toLowerCase()
}

/** When several meanings apply, the first of these wins: a tile is often `solid` as well as `oneway`, or a slope. */
const STRONGEST_FIRST: Meaning[] = ['hazard', 'ladder', 'slope', 'oneWay', 'collision', 'passable', 'wall', 'platform']

const COLLISIONS: Partial<Record<Meaning, LayerCollision>> = {
  collision: 'blocked',
  wall: 'blocked',
  // Used when the slant is unknown: a full block at least lets nothing fall through.
  slope: 'blocked',
  oneWay: 'oneWay',
  // Engines that give a tile or an object this class mean one that can be jumped through.
  platform: 'oneWay',
  ladder: 'ladder',
  hazard: 'hazard',
}

/** What a tile, an object or a value with this meaning does to a body. */
export function collisionMeantBy(meaning: Meaning | undefined): LayerCollision | undefined {
  return meaning && COLLISIONS[meaning]
}

/** The meanings in the class and properties of a tile, a layer or an object. */
function meaningsOf({ type = '', properties = [] }: Annotated): Meaning[] {
  return [meaningOf(type), ...properties.flatMap(meaningsOfProperty)].filter((meaning) => meaning !== undefined)
}

function strongest(meanings: (Meaning | undefined)[]): Meaning | undefined {
  return STRONGEST_FIRST.find((meaning) => meanings.includes(meaning))
}

export const ON = /^(true|1|yes|on|full|all)?$/i
export const OFF = /^(false|0|no|none|off)$/i

export function meaningsOfProperty(property: Property): (Meaning | undefined)[] {
  if (property.type === 'class') return meaningsOf({ type: property.customType, properties: property.value })
  if (namesASetting(property.name)) return []
  // As Box2D has it.
  if (/^body[ _]?type$/i.test(property.name)) return property.value === 'static' ? ['collision'] : []
  const named = meaningOf(property.name)
  const value = typeof property.value === 'object' ? '' : String(property.value).trim()
  if (OFF.test(value)) {
    if (/^(is_?)?(walk|pass)able$/i.test(property.name)) return ['collision']
    return named === 'collision' ? ['passable'] : []
  }
  if (ON.test(value)) return [named]
  if (named === 'slope' || named === 'hazard') return [named]
  const isKind = named === 'collision' || /^(type|kind|class|tag|name|종류|타입)$/i.test(property.name)
  return isKind ? [meaningOf(value)] : []
}

/** A layer with what it, or a group around it, says that it is for. */
export interface LayerRole<Of extends LeafLayer = LeafLayer> extends PlacedLayer<Of> {
  role: Meaning | undefined
}

export function layerRoles(map: GameMap): LayerRole[] {
  return placedLayers(map).map((placed) => ({
    ...placed,
    role: [...placed.groups, placed.layer].reduce(roleWithin, undefined),
  }))
}

export function isScenery(role: Meaning | undefined): boolean {
  return role === 'backdrop' || role === 'passable'
}

function roleWithin(ofGroup: Meaning | undefined, layer: Layer): Meaning | undefined {
  const own =
    strongest(meaningsOf({ properties: layer.properties })) ?? meaningOf(layer.name) ?? meaningOf(layer.type ?? '')
  if (own === 'collision' || own === 'oneWay') return own
  // What scrolls at another speed is not where the player is.
  if (isScenery(ofGroup) || layer.parallax.x !== 1 || layer.parallax.y !== 1) return 'backdrop'
  if (ofGroup === 'collision' && (own === 'ground' || own === 'platform' || own === 'wall')) return ofGroup
  return own ?? ofGroup
}
