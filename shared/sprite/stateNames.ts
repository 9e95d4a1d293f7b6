import { memoizeByText } from '../base/collections'
import { wordsOf } from '../base/names'
import type { PlayMode } from '../runtime/spriteData'

const LOOPING = /^(idle|idling|walk(ing)?|run(ning)?|(idle|walk|run)(cycle|loop)|대기|걷기|달리기|뛰기)$/
const TRANSITIONS = /^(to|start|stop|end|시작|끝)$/
const OTHER_STATES =
  /^(attack|jump|fall|land|hit|hurt|die|dead|death|dash|roll|climb|crouch|swim|swing|fly|shoot|cast|stand|move|slide|damaged?|dying|kick|punch|throw|sleep|stun(ned)?|wait|defend|dodge|sprint|공격|점프|피격|사망|죽음|이동)(s|ing)?$/
/** Without a number it may be a folder of effects or icons. */
const NUMBERED_SKILL = /^(skill|스킬)[\s_-]?\d{1,2}$/i
const PHASES = /^(start|intro|loop|end|outro|시작|반복|끝)$/
const EFFECTS = /^(explosion|boom|blast|smoke|spark(le)?|dust|splash|puff|impact|폭발|연기|먼지|불꽃|섬광)s?$/
const EFFECTS_FOLDER = /^(effect|v?fx|particle|이펙트|효과)s?$/
const PACKAGING = /^(png|bmp|individual|separate|sprite|(png|sprite)?sheet|frame|sequence|pose|animation|export)s?$/
const SHOWCASE = /(^|[^a-z])(preview|thumb(nail)?|screenshot|mockup)($|[^a-z])|미리보기/i
const COLLECTION =
  /^(tile|item|prop|icon|deco|decor|decoration|object|background|faceset|portrait|타일|아이템|아이콘|배경)s?$/
const BEING = /^(character|enemy|monster|mob|npc|animal|creature|boss|unit)$/
const CAST = /^((character|char|monster|mob|npc|animal|creature|unit)s|enemies|entities|bosses|heroes|npc)$/
const BACKDROP = /^(bg|(back|fore)ground|parallax|plx|배경)s?$/
const INTERFACE = /^(g?ui|hud|menu|button|screen|버튼|메뉴)s?$/
const PORTRAIT = /^(faceset|portrait|mugshot|avatar|초상화)s?$/

/** Idle, walk and run loop, also within a longer name (`Sword Run`, `idle2`), except in transitions (`run start`). */
export function defaultModeOf(animationName: string): PlayMode {
  const words = wordsOf(animationName)
  return words.some((word) => LOOPING.test(word)) && !words.some((word) => TRANSITIONS.test(word)) ? 'loop' : 'once'
}

/** Whether a name says what a character does, rather than who it is. It settles layouts that could be either. */
export function namesAState(name: string): boolean {
  return wordsOf(name).some((word) => LOOPING.test(word) || OTHER_STATES.test(word)) || NUMBERED_SKILL.test(name)
}

/** A part of one effect, as in `portal/start`, `portal/loop` and `portal/end`. */
export function namesAPhase(name: string): boolean {
  return consistsOf(name, PHASES)
}

/** `Big Explosion`, but not `Smoke Attack`. */
export function namesAnEffect(name: string): boolean {
  return wordsOf(name).some((word) => EFFECTS.test(word)) && !namesAState(name)
}

/** A folder that collects effects: `effects` or `FX`, but not `fire effect`, which is one. */
export function namesEffects(name: string): boolean {
  return consistsOf(name, EFFECTS_FOLDER)
}

/** `PNG Sequences` or `Sprites`: how the art was delivered, which says nothing of what it shows. */
export const isPackaging = memoizeByText((name) => {
  const unsized = name.replace(/\d+x\d+/i, '')
  return consistsOf(unsized, PACKAGING) && !/\d/.test(unsized)
})

/** A picture of the art, for a shop's page. */
export function isShowcase(name: string): boolean {
  return SHOWCASE.test(name)
}

/** A folder of pictures that are numbered only to tell them apart. */
export function namesACollection(name: string): boolean {
  return consistsOf(name, COLLECTION)
}

/** A folder in which single pictures are to be expected. */
export function holdsStills(name: string): boolean {
  return wordsOf(name).some((word) => [COLLECTION, BACKDROP, INTERFACE].some((kind) => kind.test(word)))
}

/** A folder of several characters: `enemies`, but not `enemy`, which is one. */
export function namesACast(name: string): boolean {
  return consistsOf(name, CAST)
}

/** A folder in which each thing is a sprite of its own. */
export function namesSeveral(name: string): boolean {
  return namesEffects(name) || namesACast(name)
}

/** `FlyingEnemy` says who it is, and `enemy_flying` what it does. */
export function namesABeing(name: string): boolean {
  return BEING.test(wordsOf(name).at(-1) ?? '')
}

/** `bg` or `parallax background`, whose numbers count levels or layers. */
export function namesABackdrop(name: string): boolean {
  return wordsOf(name).some((word) => BACKDROP.test(word))
}

export function namesASheet(name: string): boolean {
  return /sheet|strip|anim(?!al)/i.test(name)
}

/** A character's face, for a dialogue box. */
export function isPortrait(name: string): boolean {
  return wordsOf(name).some((word) => PORTRAIT.test(word))
}

/** `Idle` for `1-Idle`, `01_Idle`, `[1] Idle` and `1Idle`. `2H Sword` and `2단점프` keep their numbers. */
export function withoutOrderPrefix(name: string): string {
  const glued = /^\d{1,3}(\p{L}.*)/u.exec(name)?.[1] ?? ''
  return namesAState(wordsOf(glued)[0] ?? '') ? glued : name.replace(/^[([]?\d{1,3}[\s_.)\]-]+(?=\p{L})/u, '')
}

function consistsOf(name: string, word: RegExp): boolean {
  const words = wordsOf(name)
  return words.length > 0 && words.every((each) => word.test(each))
}
