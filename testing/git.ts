import { spawnSync } from 'node:child_process'

/** Makes a folder a git repository, on the branch `main`, that none of the user's own settings reach. */
export function repositoryIn(folder: string) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: '', GIT_CONFIG_NOSYSTEM: '1', GIT_EDITOR: 'true' }
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com']
  const git = (...args: string[]) => spawnSync('git', [...identity, ...args], { cwd: folder, env, encoding: 'utf8' })

  function commit() {
    git('add', '--all')
    const { status, stdout, stderr } = git('commit', '--message', 'Work')
    if (status !== 0) throw new Error(stdout + stderr)
  }

  /** Commits one piece of work on the new branch `theirs`, and another on `main`. */
  function diverge(ours: () => void, theirs: () => void) {
    git('checkout', '-b', 'theirs')
    theirs()
    commit()
    git('checkout', 'main')
    ours()
    commit()
  }

  git('init', '--initial-branch', 'main')
  return { git, commit, diverge }
}
