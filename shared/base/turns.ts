/** A queue: the function that it returns runs each piece of work once the one before has ended, well or badly. */
export function takingTurns(): <Result>(work: () => Promise<Result>) => Promise<Result> {
  let lastTurn: Promise<unknown> = Promise.resolve()
  return (work) => {
    const turn = lastTurn.then(work, work)
    lastTurn = turn
    return turn
  }
}
