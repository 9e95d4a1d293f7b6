/** The parts of an export that `--watch` need not do again while their files stay as they are. */
export interface Steps {
  /** What `work` gives. That must follow from `inputs`, from what it reads through the host, and from `dependOn`. */
  run<Result>(name: string, inputs: unknown[], work: () => Promise<Result>): Promise<Result>
  /** Names files that the current step rests on, but does not read through the host. */
  dependOn(paths: string[]): void
  /** Outdates what rests on files that have changed. */
  takeIn(changed: string[]): Promise<unknown>
}

export const EVERY_TIME: Steps = {
  run: (_name, _inputs, work) => work(),
  dependOn: () => undefined,
  takeIn: async () => undefined,
}
