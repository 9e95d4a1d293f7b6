// Space has two meanings: held, it pans; tapped, it is a shortcut.
let state: 'up' | 'held' | 'panned' = 'up'

export function isSpaceHeld(): boolean {
  return state !== 'up'
}

export function pressSpace(): void {
  if (state === 'up') setState('held')
}

export function noteClickDuringSpace(): void {
  if (state === 'held') setState('panned')
}

/** Returns whether it was a tap. */
export function releaseSpace(): boolean {
  const wasTap = state === 'held'
  setState('up')
  return wasTap
}

function setState(next: typeof state): void {
  state = next
  document.documentElement.toggleAttribute('data-space-held', isSpaceHeld())
}
