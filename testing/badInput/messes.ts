import { dirname } from 'pathe'

export type Files = Record<string, Buffer>

export const isText = (name: string) => /\.(json|xml|plist|ldtkl?|tiled-project|world|t[ms][xj]|t[xj])$/i.test(name)

const STORED_PATH =
  /(?<=\b(?:file|path|image|imagePath|relPath|externalRelPath|source|template|sprite|zip|into)"?\s*[:=]\s*")[^"]*[./][^"]*/g

export const renamed = (files: Files, rename: (name: string) => string): Files =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [rename(name), bytes]))

function rewriting(rewrite: (text: string, isXml: boolean) => string | Buffer) {
  return (files: Files): Files => {
    const entries = Object.entries(files).map(([name, bytes]) => {
      const text = bytes.toString()
      return [name, isText(name) ? Buffer.from(rewrite(text, text.startsWith('<'))) : bytes]
    })
    return Object.fromEntries(entries)
  }
}

const storedPaths = (respell: (path: string, isXml: boolean) => string) =>
  rewriting((text, isXml) => text.replace(STORED_PATH, (path) => respell(path, isXml)))

const utf16 = (text: string) => Buffer.from(text, 'utf16le')

/** What happens to files on their way between people's machines. None of it changes what they mean. */
export const MESSES: Record<string, (files: Files) => Files> = {
  'a byte-order mark': rewriting((text) => `\ufeff${text}`),
  'UTF-16 LE': rewriting((text) => utf16(`\ufeff${text}`)),
  'UTF-16 BE': rewriting((text) => utf16(`\ufeff${text}`).swap16()),
  CRLF: rewriting((text) => text.replaceAll('\n', '\r\n')),
  'comments and a trailing comma': rewriting((text, isXml) =>
    isXml ? `${text}<!-- mine -->` : `// mine\n${text.replace(/\s*}\s*$/, ', /* last */\n}')}`,
  ),
  'backslashes in stored paths': storedPaths((path, isXml) => path.replaceAll('/', isXml ? '\\' : '\\\\')),
  'another case in stored paths': storedPaths((path) => path.toUpperCase()),
  'decomposed Hangul in stored paths': storedPaths((path) => path.normalize('NFD')),
  'decomposed Hangul on disk': (files) => renamed(files, (name) => name.normalize('NFD')),
  'litter in every folder': (files) => {
    const litter = Object.keys(files).flatMap((file) =>
      ['Thumbs.db', 'desktop.ini', '.DS_Store', '._1.png'].map((name) => [
        `${dirname(file)}/${name}`,
        Buffer.from('x'),
      ]),
    )
    return { ...files, ...Object.fromEntries(litter) }
  },
}
