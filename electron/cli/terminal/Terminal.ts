import { createInterface } from 'node:readline'
import { uniq } from 'es-toolkit'
import { groupBy } from '#shared/base/collections'
import { isWithin } from '#shared/base/paths'
import { describeProblem, isError, type Problem, type Progress } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import type { ConfirmFolder } from '../../io/allowedFolders'
import { fromNative } from '../../io/nativePaths'
import { askAboutFolder } from './folderQuestion'
import { throwIfInterrupted } from '../../sources/interruptions'

interface Stream {
  write(text: string): unknown
  isTTY?: boolean
}

export interface Streams {
  stdin?: NodeJS.ReadableStream & { isTTY?: boolean }
  stdout: Stream
  stderr: Stream
}

const CLEAR_LINE = '\r\x1b[K'

/** All that a command says: its result on standard output, and problems and progress on standard error. */
export class Terminal {
  /** What `--allow-folder` named. */
  readonly allowedFolders: string[] = []
  readonly #problems: Problem[] = []
  #progressLine = ''

  constructor(
    private readonly streams: Streams,
    private readonly json: boolean,
  ) {}

  get failed(): boolean {
    return this.#problems.some(isError)
  }

  /** Shows the label at once, since the first step may be a long one. Shows nothing in a log or a pipe. */
  progress(label: string): Progress {
    this.#showProgress(`${label}…`)
    return (done, total) => {
      throwIfInterrupted()
      this.#showProgress(`${label} ${Math.floor((100 * done) / Math.max(total, 1))}%`)
    }
  }

  /** Runs work whose length nobody knows, and shows the time that it has taken. */
  follow<Result>(label: string, steps: Generator<void, Result>): Result {
    const startMs = performance.now()
    for (let step = steps.next(); ; step = steps.next()) {
      if (step.done) return step.value
      this.#showProgress(`${label}… ${Math.floor((performance.now() - startMs) / 1000)} s`)
    }
  }

  readonly confirmFolder: ConfirmFolder = (named) =>
    askAboutFolder(named, this.allowedFolders, (question) => this.#ask(question))

  /** A warning that holds for several files is said once. Every error has its own line. */
  report(problems: Problem[]): void {
    this.#showProgress('')
    for (const problem of problems) this.#problems.push(problem)
    const alike = groupBy(problems, (problem) => (isError(problem) ? problem : t(problem.key, problem.values)))
    for (const [first, ...rest] of alike.values()) {
      const files = uniq(rest.flatMap(({ file }) => (file === first.file ? [] : shown(file)))).join(', ')
      const said = files ? `${describe(first)} ${t('cli.alsoIn', { files })}` : describe(first)
      this.streams.stderr.write(`${t(`cli.${first.severity}`)}: ${printable(said)}\n`)
    }
  }

  /** Prints the result: `value` with the problems so far under `--json`, and `lines` otherwise. */
  finish(value: object, lines: string[]): void {
    this.#showProgress('')
    const listed = (severity: Problem['severity']): string[] =>
      this.#problems.filter((problem) => problem.severity === severity).map(describe)
    if (this.json) this.#printJson({ ...value, errors: listed('error'), warnings: listed('warning') })
    else this.streams.stdout.write(lines.map((line) => `${printable(line)}\n`).join(''))
  }

  /** For a command that gives one result after another. */
  forgetProblems(): void {
    this.#problems.length = 0
  }

  /** The argument parser has already said it on standard error. */
  refuseCall(message: string): void {
    if (this.json) this.#printJson({ errors: [message], warnings: [] })
  }

  async #ask(question: string): Promise<string | null> {
    const { stdin, stderr } = this.streams
    if (!stderr.isTTY || !stdin?.isTTY) return null
    this.#showProgress('')
    stderr.write(`${printable(question)} `)
    const lines = createInterface({ input: stdin })
    const answer = await new Promise<string>((resolve) => lines.once('line', resolve).once('close', () => resolve('')))
    lines.close()
    return answer
  }

  #printJson(value: object): void {
    this.streams.stdout.write(`${JSON.stringify(value)}\n`)
  }

  #showProgress(line: string): void {
    if (!this.streams.stderr.isTTY) return
    if (line !== this.#progressLine) this.streams.stderr.write(CLEAR_LINE + line)
    this.#progressLine = line
  }
}

/** A path as the user would type it: relative where it is below the current folder. */
export function shown(path: string): string {
  const here = fromNative()
  return isWithin(here, path) ? path.slice(here.length).replace(/^\//, '') || '.' : path
}

function describe(problem: Problem): string {
  const text = describeProblem({ ...problem, file: shown(problem.file) })
  // The window has a button for this.
  return problem.key === 'review.unsure' ? `${text} ${t('review.inTerminal')}` : text
}

// Names come from other people's files, and a terminal obeys control characters.
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '\ufffd')
}
