import type { GameMap, LandingTest } from '../model'

export function addLandingTest(map: GameMap, test: LandingTest): GameMap {
  return { ...map, tests: [...(map.tests ?? []), test] }
}

export function setLandingTest(map: GameMap, id: string, changes: Partial<LandingTest>): GameMap {
  return { ...map, tests: map.tests?.map((test) => (test.id === id ? { ...test, ...changes } : test)) }
}

export function removeLandingTest(map: GameMap, id: string): GameMap {
  const tests = map.tests?.filter((test) => test.id !== id)
  return { ...map, tests: tests?.length ? tests : undefined }
}
