// What the legend lists and the canvas marks.

import weakMemoize from '@emotion/weak-memoize'
import { partition } from 'es-toolkit'
import type { Point, Rect } from '#shared/base/geometry'
import { t } from '#shared/messages/translate'
import {
  describeGoal,
  describePickup,
  describeShortcut,
  describeSlack,
  describeSoftLock,
  goalOf,
  gradeOf,
  notablePickups,
  notableSoftLocks,
  type Grade,
  type Proof,
} from '#shared/playtest/reach/proof'
import type { GoalReach, RouteEnd } from '#shared/playtest/reach/reach'
import type { MARK_COLORS } from '../canvas/Badge'

/** A place that can be shown, by its route if it has one. `at` is on its room's ground. */
export interface Landmark extends RouteEnd {
  at: Point
  text: string
}

export interface Finding extends Landmark {
  kind: 'goal' | 'jump' | 'shortcut' | 'softLock' | 'pickup'
  tone: keyof typeof MARK_COLORS
  /** As a `Badge` takes it. */
  sign?: string
  /** Written under its mark. */
  caption?: string
  /** Its object's box. */
  area?: Rect
}

const GRADE_TONES: Record<Grade, Finding['tone']> = { easy: 'good', fair: 'good', tight: 'caution', barely: 'bad' }

/** What is wrong comes first, and the items last, in their order. */
export const findingsOf = weakMemoize((proof: Proof): Finding[] => {
  const [reached, missed] = partition(proof.reach.goals, (goal) => goal.reached)
  const ofGoals = (goals: GoalReach[]): Finding[] => goals.flatMap((goal) => goalFindings(proof, goal))
  return [...ofGoals(missed), ...shortcuts(proof), ...softLocks(proof), ...ofGoals(reached), ...pickups(proof)]
})

function goalFindings(proof: Proof, goal: GoalReach): Finding[] {
  const { room, lastSegment, area, reached, hardestJump: jump } = goal
  const at = { x: area.x + area.width, y: area.y + area.height / 2 }
  const text = describeGoal(proof, goal)
  const own: Finding = { kind: 'goal', room, lastSegment, at, area, text, tone: reached ? 'good' : 'bad' }
  if (!jump) return [own]
  const grade = gradeOf(jump)
  const caption = grade === 'easy' ? undefined : t('reach.slack', { slackMs: jump.slackMs })
  const look = { tone: GRADE_TONES[grade], sign: '↑', caption }
  return [own, { kind: 'jump', room: jump.room, at: jump, text: describeSlack(proof, jump), ...look }]
}

function shortcuts(proof: Proof): Finding[] {
  return proof.reach.shortcuts.flatMap((shortcut): Finding[] => {
    const { room, lastSegment } = shortcut
    const area = goalOf(proof.reach, shortcut)?.area
    const look = { tone: 'bad', sign: '»', caption: t('reach.shortcutMark') } as const
    if (!area) return []
    const at = { x: area.x + area.width / 2, y: area.y + area.height }
    return [{ kind: 'shortcut', room, lastSegment, at, text: describeShortcut(proof, shortcut), ...look }]
  })
}

function softLocks(proof: Proof): Finding[] {
  return notableSoftLocks(proof.reach).map((softLock) => {
    const { room, lastSegment } = softLock
    const look = { tone: 'caution', sign: '!', caption: t('reach.softLockMark') } as const
    return { kind: 'softLock', room, lastSegment, at: softLock, text: describeSoftLock(proof, softLock), ...look }
  })
}

function pickups(proof: Proof): Finding[] {
  return notablePickups(proof.reach).map((pickup, index) => {
    const { room, lastSegment, area, reached } = pickup
    const at = { x: area.x + area.width, y: area.y + area.height / 2 }
    const look = reached ? ({ tone: 'plain', sign: String(index + 1) } as const) : ({ tone: 'bad' } as const)
    return { kind: 'pickup', room, lastSegment, at, area, text: describePickup(proof, pickup), ...look }
  })
}
