// What a character does in each of its animations, as far as their names say.

import { namesOf } from '../base/collections'
import { wordsOf } from '../base/names'

const DESCENT = /^j(ump)?(fall|down)$/

/** Best first. Korean is written without spaces in names, so its words may be part of a longer one. */
const WORDS = {
  idle: [/^idl(e|ing)(loop)?$|대기|아이들/, /^(stand(ing)?|breath(e|ing)?|wait|rest)$|서기|서있|정지|기본/],
  run: [
    /^run(ning|cycle|loop)?$|달리기|뛰기|^런$/,
    /^walk(ing|cycle|loop)?$|걷기/,
    /^(move|moving|drive|sprint)$|이동/,
  ],
  jump: [/^j(ump)?up$/, /^jump(ing)?$|점프|도약/, /^(leap|hop|rise|rising)$|상승/],
  fall: [/^fall(ing)?$|낙하|추락|떨어/, DESCENT, /^(air|midair|airborne|descend)$|하강|공중/],
  land: [/^land(ing|ed)?$|착지/, /^ground$/],
  climb: [/^climb(ing)?$|오르기|등반/, /^ladder$|사다리/],
}

/** The name of the animation that shows each motion, where the sprite has one. */
export type MotionAnimations = Partial<Record<keyof typeof WORDS | 'dash' | 'wallSlide', string>>

const DASHES = [/^dash(ing)?$|대시|대쉬/]
const WALLS = [/^wall$|벽/]
const SLIDES = [/^(slid(e|ing)|cling|grab|hang)$|슬라이드|미끄|타기|잡기|매달/]

const ATTACKS = [
  /^(attack(s|ing)?|atk)$|공격/,
  /^(slash|swing|stab|thrust|punch|jab|kick|strike|melee|combo)(ing)?$|베기|찌르기|펀치|발차기|콤보/,
  /^(shoot|shot|fire|throw|cast|spell|skill)(ing)?$|사격|발사|던지기|마법|스킬/,
]
const DODGES = /^(roll|dash|dodge|slide)(ing)?$|구르기|대시|대쉬|회피/
const HURTS = [/^(hurt|damaged?|(take|get)hit)$|피격|맞기|피해/, /^hit$/]
const DEATHS = [/^(death|die|dies|dying)$|사망|죽음|죽기/, /^(dead|ko|defeat(ed)?)$/]
const ENDINGS =
  /^(destroy(ed)?|explo(de|sion)|br(eak|oken)|disappear|vanish|despawn|open(ed)?|closed?|collected|victory|win|lose|end|outro)$|파괴|폭발|소멸|열림|열기|닫힘|승리|패배|끝/

/** `jump_down` says what `JumpDown` and `jumpdown` do, so the whole name counts as a word too. */
function says(name: string, patterns: RegExp[]): boolean {
  const words = wordsOf(name)
  return [...words, words.join('')].some((word) => patterns.some((pattern) => pattern.test(word)))
}

/** Those that fit, the plainest first: `run` before `run fast`. */
function ranked(names: string[], patterns: RegExp[]): string[] {
  const fitting = new Set(patterns.flatMap((pattern) => names.filter((name) => says(name, [pattern]))))
  return [...fitting].toSorted((a, b) => wordsOf(a).length - wordsOf(b).length)
}

export function guessAnimations(names: string[]): MotionAnimations {
  // `Jump Attack` is no jump, and `Dead Ground` no landing.
  const plain = names.filter((name) => !says(name, [...ATTACKS, ...HURTS, ...DEATHS, /^wall$/]))
  const guessed = Object.entries(WORDS).flatMap(([motion, patterns]) =>
    ranked(motion === 'jump' ? plain.filter((name) => !says(name, [DESCENT])) : plain, patterns)
      .slice(0, 1)
      .map((name) => [motion, name] as const),
  )
  const wallSlide = names.find((name) => (says(name, WALLS) && says(name, SLIDES)) || says(name, [/^wallslide$/]))
  return { idle: plain[0] ?? names[0], ...Object.fromEntries(guessed), ...(wallSlide !== undefined && { wallSlide }) }
}

/** The one that is named for standing still, if any is. */
export function restingAnimation<Of extends { name: string }>(animations: Of[]): Of | undefined {
  const [resting] = ranked(namesOf(animations), WORDS.idle.slice(0, 1))
  return animations.find(({ name }) => name === resting)
}

/** Only a body that can dash makes it a motion. Otherwise it is a dodge. */
export function guessDash(names: string[]): string | undefined {
  return ranked(names, DASHES).find((name) => !says(name, ATTACKS))
}

export interface ActionAnimations {
  /** The plainest first. */
  attacks: string[]
  dodges: string[]
  hurt?: string
  death?: string
}

export function guessActions(names: string[]): ActionAnimations {
  const living = names.filter((name) => !says(name, DEATHS))
  const unhurt = living.filter((name) => !says(name, HURTS))
  const attacks = ranked(unhurt, ATTACKS)
  return {
    attacks,
    dodges: ranked(unhurt, [DODGES]).filter((name) => !attacks.includes(name) && !says(name, [/^wall$/])),
    hurt: ranked(living, HURTS)[0],
    death: ranked(names, DEATHS)[0],
  }
}

export function namesAnAttack(name: string): boolean {
  return says(name, ATTACKS)
}

export function namesTheAir(name: string): boolean {
  return says(name, [...WORDS.jump, ...WORDS.fall])
}

/** A death, an explosion or a chest that opens, which is meant to stay as it ends. */
export function namesAnEnding(name: string): boolean {
  return says(name, [...DEATHS, ENDINGS])
}

/** `heavy slash` for `HeavySlash_2`: what the steps of a combo have in common. */
export function moveNameOf(name: string): string {
  return wordsOf(name).join(' ') || name
}
