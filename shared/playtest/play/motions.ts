import { foldName, wordsOf } from '../../base/names'
import { MOTIONS, type MapPlayer, type Motion } from '../../map/model'

/** The animation that shows each motion, where the sprite has one. */
export type MotionAnimations = Partial<Record<Motion, string>>

/** Best first. Korean is written without spaces in names, so its words may be part of a longer one. */
const WORDS: Record<Motion, RegExp[]> = {
  idle: [/^idl(e|ing)(loop)?$|대기|아이들/, /^(stand(ing)?|breath(e|ing)?|wait|rest)$|서기|서있|정지|기본/],
  run: [
    /^run(ning|cycle|loop)?$|달리기|뛰기|^런$/,
    /^walk(ing|cycle|loop)?$|걷기/,
    /^(move|moving|drive|sprint)$|이동/,
  ],
  jump: [/^jump(ing|up)?$|점프|도약/, /^(leap|hop|rise|rising)$|상승/],
  fall: [/^(fall(ing)?|jump(fall|down))$|낙하|추락|떨어/, /^(air|midair|airborne|descend)$|하강|공중/],
  land: [/^land(ing|ed)?$|착지/, /^ground$/],
  climb: [/^climb(ing)?$|오르기|등반/, /^ladder$|사다리/],
}

/** `Jump Attack` is no jump, and `Dead Ground` no landing. */
const ANOTHER_ACTION = /^(attack|atk|shoot(ing)?|fire|throw|hit|hurt|dead|death|die|wall)$|공격|사격|피격|사망|죽음/

/** Of the names that fit a motion, the plainest wins: `run` over `run fast`. */
export function guessAnimations(names: string[]): MotionAnimations {
  const candidates = names
    .map((name) => ({ name, words: wordsOf(name) }))
    .filter(({ words }) => !words.some((word) => ANOTHER_ACTION.test(word)))
  const guessed: MotionAnimations = {}
  for (const motion of MOTIONS) {
    const [best] = WORDS[motion]
      .flatMap((pattern) => candidates.filter(({ words }) => words.some((word) => pattern.test(word))))
      .toSorted((a, b) => a.words.length - b.words.length)
    if (best) guessed[motion] = best.name
  }
  return { idle: names[0], ...guessed }
}

/** The user's choices over the guesses. A choice that the sprite no longer has is guessed again. */
export function chooseAnimations(names: string[], chosen: MapPlayer['animations'] = {}): MotionAnimations {
  const animations = guessAnimations(names)
  for (const motion of MOTIONS) {
    const name = chosen[motion]
    if (name === null) delete animations[motion]
    else if (name !== undefined) animations[motion] = findName(names, name) ?? animations[motion]
  }
  return animations
}

/** Matches as the runtime does, without regard to case. */
export function findName(names: string[], wanted: string): string | undefined {
  return names.find((name) => foldName(name) === foldName(wanted))
}
