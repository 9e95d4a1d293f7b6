import { expect, it } from 'vitest'
import { failure, warning } from '#shared/base/problems'
import { Terminal } from './Terminal'

it('says a warning once for all its files, and keeps each for --json', () => {
  const said = { stdout: '', stderr: '' }
  const stream = (name) => ({ write: (text) => (said[name] += text) })
  const terminal = new Terminal({ stdout: stream('stdout'), stderr: stream('stderr') }, true)
  const capsules = (file, items) => warning(file, 'tiled.capsules', { items })
  terminal.report([
    ...['/a', '/b', '/a', '/c'].map((file) => capsules(file, 'pill')),
    capsules('/d', 'egg'),
    ...['/e', '/f'].map((file) => failure(file, 'files.diskFull')),
  ])
  terminal.finish({}, [])
  expect(said.stderr.split('\n')).toEqual([
    'warning: /a: These capsules became ellipses: pill. The same in: /b, /c',
    'warning: /d: These capsules became ellipses: egg.',
    expect.stringMatching(/^error: \/e: The disk is full/),
    expect.stringMatching(/^error: \/f: The disk is full/),
    '',
  ])
  expect(JSON.parse(said.stdout).warnings).toContain('/c: These capsules became ellipses: pill.')
})
