// A sprite's names as constants, which `--types` writes for a game in C#, C++ or GDScript.

import { fileNameFor } from '../base/names'
import type { RuntimeLanguage } from '../document/exportOptions'
import { SIGNATURE, type OutputFile } from '../host/host'

/** By kind: `animation`, `notify` and so on. */
export type NamesByKind = [kind: string, names: string[]][]

const BANNER = `${SIGNATURE} The next export replaces it.`
/** Every C# class has these already. */
const OBJECT_MEMBERS = [
  'Equals',
  'Finalize',
  'GetHashCode',
  'GetType',
  'MemberwiseClone',
  'ReferenceEquals',
  'ToString',
]

/** None for a language whose names are types. */
export function nameConstants(sprite: string, kinds: NamesByKind, language: RuntimeLanguage | undefined): OutputFile[] {
  const fileOf = (extension: string, lines: string[], comment = '//'): OutputFile[] => [
    { name: `${fileNameFor(sprite)}.names.${extension}`, content: `${comment} ${[BANNER, '', ...lines].join('\n')}\n` },
  ]
  const scope = scopeOf(sprite)
  if (language === 'csharp' || language === 'unity') return fileOf('cs', inCSharp(scope, kinds))
  if (language === 'gdscript') return fileOf('gd', inGdscript(scope, kinds), '#')
  return language === 'cpp' ? fileOf('hpp', inCpp(scope, kinds)) : []
}

/** What a file of that name defines, if it is one of these. Sprites whose names differ only in punctuation define the same. */
export function scopeDefinedBy(file: string): { scope: string; extension: string } | undefined {
  const [, sprite, extension] = /^(.*)\.names\.(cs|gd|hpp)$/s.exec(file) ?? []
  return sprite && extension ? { scope: scopeOf(sprite), extension } : undefined
}

function scopeOf(sprite: string): string {
  return notFromDigit(`${pascalCase(sprite)}Names`)
}

function inCSharp(scope: string, kinds: NamesByKind): string[] {
  const classes = kinds.flatMap(([kind, names]) => {
    const spelled = identifiers(names, notFromDigit, [pascalCase(kind), ...OBJECT_MEMBERS])
    const members = spelled.map(([identifier, name]) => `public const string ${identifier} = ${asciiLiteral(name)};`)
    return braced(`public static class ${pascalCase(kind)}`, members)
  })
  return braced('namespace Framefall', braced(`public static class ${scope}`, classes))
}

/** The `k` keeps `throw`, `float` and every macro from being a constant's name. */
function inCpp(scope: string, kinds: NamesByKind): string[] {
  const namespaces = kinds.flatMap(([kind, names]) => [
    '',
    `namespace framefall::${scope}::${kind} {`,
    ...identifiers(names, (word) => `k${word}`).map(
      ([identifier, name]) => `inline constexpr char ${identifier}[] = ${cppLiteral(name)};`,
    ),
    '}',
  ])
  return ['#pragma once', ...namespaces]
}

/** With no class for each kind, since Godot has an `Animation` and a `Range` of its own. */
function inGdscript(scope: string, kinds: NamesByKind): string[] {
  const constants = kinds.flatMap(([kind, names]) => {
    const spell = (word: string): string => `${kind}_${word.replace(/(?<=[a-z\d])[A-Z]/g, '_$&')}`.toUpperCase()
    const lines = identifiers(names, spell).map(([identifier, name]) => `const ${identifier} := ${asciiLiteral(name)}`)
    return lines.length > 0 ? ['', ...lines] : []
  })
  return [`class_name ${scope}`, ...constants]
}

/** Names that would be spelled alike are numbered. */
function identifiers(names: string[], spell: (word: string) => string, reserved: string[] = []): [string, string][] {
  const taken = new Set(reserved)
  return names.map((name) => {
    const wanted = spell(pascalCase(name) || 'Unnamed')
    let identifier = wanted
    for (let count = 2; taken.has(identifier); count++) identifier = `${wanted}_${count}`
    taken.add(identifier)
    return [identifier, name]
  })
}

/** Keeps the letters of any script. C# takes none that needs two UTF-16 units. */
function pascalCase(name: string): string {
  const words = name.normalize('NFKC').match(/(?:(?=[^\u{10000}-\u{10FFFF}])[\p{L}\d])+/gu) ?? []
  return words.map((word) => word.replace(/^[a-z]/, (first) => first.toUpperCase())).join('')
}

function notFromDigit(word: string): string {
  return word.replace(/^\d/, '_$&')
}

function braced(head: string, lines: string[]): string[] {
  return [head, '{', ...lines.map((line) => `    ${line}`), '}']
}

/** Escapes all but ASCII, since C# ends a line at more characters than JSON does. */
function asciiLiteral(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** As UTF-8, whatever the compiler's character set. */
function cppLiteral(text: string): string {
  const spelled = Array.from(new TextEncoder().encode(text), (byte) => {
    const character = String.fromCharCode(byte)
    return /[^ -~]|["\\?]/.test(character) ? `\\${byte.toString(8).padStart(3, '0')}` : character
  })
  return `"${spelled.join('')}"`
}
