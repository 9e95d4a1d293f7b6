import { wordsOf } from '../../names'
import type { PlayMode } from '../../runtime/spriteData'

const LOOPING = /^(idle|idling|walk(ing)?|run(ning)?|(idle|walk|run)(cycle|loop)|대기|걷기|달리기|뛰기)$/
const PASSING = /^(to|start|stop|end|시작|끝)$/
const OTHER_STATES =
  /^(attack|jump|fall|land|hit|hurt|die|dead|death|dash|roll|climb|crouch|swim|fly|shoot|cast|stand|move|slide|공격|점프|피격|사망|죽음|이동)(s|ing)?$/

/** Idle, walk and run loop, however they are dressed (`Sword Run`, `idle2`), unless they only lead in or out. */
export function defaultModeOf(animationName: string): PlayMode {
  const words = wordsOf(animationName)
  return words.some((word) => LOOPING.test(word)) && !words.some((word) => PASSING.test(word)) ? 'loop' : 'once'
}

/** Whether a name says what a character does, rather than who it is. It settles layouts that could be either. */
export function namesAState(name: string): boolean {
  return wordsOf(name).some((word) => LOOPING.test(word) || OTHER_STATES.test(word))
}

/** `Idle` for `1-Idle`, `01_Idle` and `1. Idle`. */
export function withoutOrderPrefix(name: string): string {
  return name.replace(/^\d{1,3}[\s_.)-]+(?=\p{L})/u, '')
}
