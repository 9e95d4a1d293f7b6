import type { DrawnAnimation, DrawnFrame } from './drawn'
import { heroFigure, type Reach, type Stance } from './heroFigure'

/** A foot's way round one stride. */
const STRIDE: Reach[] = [
  [4, 0],
  [2, 0],
  [-2, 0],
  [-4, 0],
  [-2, -3],
  [2, -3],
]
const LUNGE: Stance = {
  bob: 1,
  feet: [
    [4, 0],
    [-3, 0],
  ],
  scarf: 1,
}
const LEAP: Stance = {
  bob: -2,
  feet: [
    [3, -3],
    [-2, -1],
  ],
  hand: [-3, 2],
}
const FALL: Stance = {
  bob: -1,
  feet: [
    [3, 0],
    [-3, -2],
  ],
  hand: [-4, -1],
}

function running(foot: Reach, step: number): Stance {
  return {
    bob: step % 3 === 2 ? -1 : 0,
    feet: [STRIDE[(step + 3) % STRIDE.length] ?? foot, foot],
    hand: [-0.75 * foot[0], 2],
    scarf: step % 2,
  }
}

/** The hero's animations, facing `angle` degrees clockwise from the right. */
export function heroAnimations(angle: number): DrawnAnimation[] {
  const hero = (stance: Stance): DrawnFrame => heroFigure(stance, angle)
  return [
    {
      name: 'run',
      mode: 'loop',
      durationMs: 90,
      frames: STRIDE.map(running).map(hero),
      notifies: [
        { name: 'footstep', frame: 0, payload: { foot: 'right' } },
        { name: 'footstep', frame: 3, payload: { foot: 'left' } },
      ],
    },
    { name: 'idle', mode: 'loop', durationMs: 400, frames: [hero({}), hero({ bob: 1, scarf: -2 })] },
    { name: 'jump', mode: 'once', durationMs: 100, frames: [hero(LEAP)] },
    { name: 'fall', mode: 'loop', durationMs: 100, frames: [3, 5].map((scarf) => hero({ ...FALL, scarf })) },
    {
      name: 'attack',
      mode: 'once',
      durationMs: 70,
      frames: [
        { ...hero({ hand: [-3, -2], pick: 235 }), durationMs: 160 },
        hero({ ...LUNGE, hand: [5, -1], pick: 315, hits: true }),
        hero({ ...LUNGE, hand: [5, 1], pick: 0, hits: true }),
        { ...hero({ ...LUNGE, hand: [3, 2], pick: 0, scarf: -2 }), durationMs: 140 },
      ],
      notifies: [
        { name: 'whoosh', frame: 1 },
        { name: 'swing', frame: 1, lastFrame: 2 },
      ],
    },
  ]
}
