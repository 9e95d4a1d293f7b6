import { describe, expect, test } from 'vitest'
import { AWKWARD_NAMES } from '#testing/badInput/awkwardNames'
import { namedFixture } from '#testing/badInput/namedFixture'
import { exportDocuments } from '#testing/formats/exports'
import { host } from '#testing/host'
import { parseXmlRoot } from '../../base/text/parseXml'
import { EXPORT_FORMATS, formatsFor } from '../../formats/formats'
import { parseDocument, serializeDocument } from '../../project/documents'
import { Animator } from '../../runtime/index'

const PLAIN = 'plain'
const LITERAL = /"(?:[^"\\\n\r]|\\.)*"/g
/** Godot allows a node's name only some characters. The name itself is in its metadata. */
const GODOT_NODE_NAME = new RegExp(`^\\[node name=${LITERAL.source}( parent=${LITERAL.source})?`, 'gm')
const UNSAFE_ON_DISK = /[\p{Cc}<>:"\\|?*]|^\.|[. ]$|^$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu

async function exported(name, format) {
  const { sprite, map } = namedFixture(name)
  const suited = [sprite, map].filter(({ content }) => formatsFor(content.kind).includes(format))
  const exports = await Promise.all(suited.map((each) => exportDocuments([each], format, host, { types: true })))
  return exports.flatMap(({ files }) => files).map((file) => ({ ...file, bytes: Buffer.from(file.content) }))
}

/** What a file's own parser takes for structure, and what for text. Order is left out, as a key such as `10` changes it. */
function read({ name, bytes }) {
  const text = bytes.toString()
  if (/\.(png|gif)$/.test(name)) return { structure: [bytes.toString('base64')], texts: [] }
  if (name.endsWith('.tmx')) {
    const below = (element) => [element, ...element.children.flatMap(below)]
    const elements = below(parseXmlRoot(text, name))
    return {
      structure: elements.map((element) => element.name),
      texts: elements.flatMap((element) => [element.text, ...Object.values(element.attributes)]),
    }
  }
  if (/\.(json|tmj)$/.test(name)) JSON.parse(text)
  const structure = text
    .replace(LITERAL, '"')
    .match(/\w+|\S/g)
    .sort()
  const literals = text.replace(GODOT_NODE_NAME, '').match(LITERAL)
  return { structure, texts: literals.map((literal) => JSON.parse(literal.replace(/\p{Cc}/gu, '\ufffd'))) }
}

/** XML cannot hold most control characters, and the export says so. */
const legible = (text) => text.replace(/(?![\t\n\r])\p{Cc}/gu, '\ufffd')
const mentions = (texts, name) => texts.filter((text) => legible(text) === legible(name)).length

describe.each(EXPORT_FORMATS)('in a %s export', (format) => {
  let plain
  test.each(AWKWARD_NAMES)('the name %j is only text', async (name) => {
    plain ??= (await exported(PLAIN, format)).map(read)
    const files = await exported(name, format)
    expect(files).toHaveLength(plain.length)
    for (const [index, file] of files.entries()) {
      for (const part of file.name.split('/')) {
        expect(part).not.toMatch(UNSAFE_ON_DISK)
        expect(Buffer.byteLength(part)).toBeLessThan(256)
      }
      const { structure, texts } = read(file)
      expect(structure, `in ${file.name}`).toEqual(plain[index].structure)
      expect(mentions(texts, name), `in ${file.name}`).toBeGreaterThanOrEqual(mentions(plain[index].texts, PLAIN))
    }
  })
})

test.each(AWKWARD_NAMES)('the name %j is saved, and played by the runtime', async (name) => {
  const { sprite, map } = namedFixture(name)
  for (const { content, file } of [sprite, map]) {
    const text = serializeDocument(content, file)
    expect(serializeDocument(parseDocument(content.kind, text, file), file)).toBe(text)
    expect(text).toContain(JSON.stringify(name))
  }

  const { files } = await exportDocuments([sprite], 'framefall', host)
  const animator = new Animator(JSON.parse(Buffer.from(files.at(-1).content).toString()))
  const heard = []
  animator.on('notify', (notify) => heard.push([notify.name, Object.keys(notify.payload), animator.socket(name).x]))
  animator.play(name)
  animator.setDirection(name)
  animator.update(1000)
  expect(heard).toEqual([[name, [name], 4]])
  expect(() => animator.play('toString')).toThrow('toString')
})
