// A program that runs the real writing code over and over, for a test to kill: `endlessWriter JOB ROOT [USER_ID]`.
// It writes the files of ROOT/0 and of ROOT/1 into ROOT/out by turns, printing how many ms each turn took.
import { existsSync, readdirSync, readFileSync } from 'node:fs'

const [job, root, userId] = process.argv.slice(2)
const out = `${root}/out`
const versions = [0, 1].map((version) =>
  readdirSync(`${root}/${version}`).map((name) => ({ name, content: readFileSync(`${root}/${version}/${name}`) })),
)

const JOBS = {
  async save() {
    const { writeAtomically } = await import('../../electron/io/writeAtomically')
    return (version) => writeAtomically(`${out}/${versions[version][0].name}`, versions[version][0].content.toString())
  },

  async saveTogether() {
    const { writeTogether } = await import('../../electron/io/writeAtomically')
    return (version) =>
      writeTogether(versions[version].map(({ name, content }) => ({ path: `${out}/${name}`, content })))
  },

  async unpack() {
    const { unpackArchive } = await import('../../electron/io/unpack/unpackArchive')
    return async (version) => {
      const { errors } = await unpackArchive(`${root}/${version}.zip`, out, { update: true })
      if (errors.length > 0) throw new Error(JSON.stringify(errors))
    }
  },
}

const write = await JOBS[job]()
if (userId) process.setuid(Number(userId))
// The first turn is the one that is timed, so it must have something to change.
const last = versions[1].at(-1)
const holdsSecond = existsSync(`${out}/${last.name}`) && last.content.equals(readFileSync(`${out}/${last.name}`))
try {
  for (let turn = holdsSecond ? 0 : 1; ; turn++) {
    const startMs = performance.now()
    await write(turn % 2)
    console.log(performance.now() - startMs)
  }
} catch (error) {
  console.log(error.message)
}
