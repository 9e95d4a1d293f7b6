const TOKEN = /(?:\s|;.*\n)*(&?"(?:[^"\\\0]|\\[^])*"|-?\d+(?:\.\d*)?(?:e[-+]?\d+)?|[A-Za-z_][\w/]*|[[\]{}(),:=])/gy
const ESCAPED = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r' }
const WORDS = { true: true, false: false, null: null }

/**
 * Reads a Godot text resource by the grammar of Godot's `VariantParser`, with none of the writer's code, and throws at
 * anything else. `Rect2(1, 2, 3, 4)` becomes `{ Rect2: [1, 2, 3, 4] }`, and `&"a"` becomes `{ StringName: 'a' }`.
 */
export function readTres(bytes: Buffer) {
  // Like Godot, it takes each byte for a character, and decodes a string's UTF-8 only after its escapes.
  const text = bytes.toString('latin1').trimEnd()
  const matches = [...text.matchAll(TOKEN)]
  if (matches.map(([whole]) => whole).join('') !== text) throw new Error('An unexpected character')
  const tokens = matches.map(([, token]) => token).reverse()
  const skip = (wanted: string) => tokens.at(-1) === wanted && Boolean(tokens.pop())

  function after(mark: string) {
    if (!skip(mark)) throw new Error(`Expected ${mark}, not ${tokens.at(-1)}`)
    return value()
  }

  function listUntil(end: string, item: () => unknown) {
    const items = []
    while (!skip(end)) {
      if (items.length > 0 && !skip(',')) throw new Error(`Expected a comma, not ${tokens.at(-1)}`)
      items.push(item())
    }
    return items
  }

  function value() {
    const token = tokens.pop()
    if (token === '[') return listUntil(']', value)
    if (token === '{') return Object.fromEntries(listUntil('}', () => [value(), after(':')]))
    if (token.startsWith('&')) return { StringName: unquote(token.slice(1)) }
    if (token.startsWith('"')) return unquote(token)
    if (/^-?\d/.test(token)) return Number(token)
    if (Object.hasOwn(WORDS, token)) return WORDS[token]
    if (skip('(')) return { [token]: listUntil(')', value) }
    throw new Error(`Unexpected ${token}`)
  }

  const sections = []
  while (skip('[')) {
    const section = { tag: tokens.pop(), header: {}, properties: {} }
    while (!skip(']')) section.header[tokens.pop()] = after('=')
    while (tokens.length > 0 && tokens.at(-1) !== '[') section.properties[tokens.pop()] = after('=')
    sections.push(section)
  }
  return sections
}

function unquote(quoted: string) {
  const bytes = quoted.slice(1, -1).replace(/\\(?:u([\da-f]{4})|([^]))/gi, (_, hex, letter) => {
    return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPED[letter] ?? letter)
  })
  return Buffer.from(bytes, 'latin1').toString()
}
