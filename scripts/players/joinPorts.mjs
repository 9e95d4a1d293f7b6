// The ports are kept file for file with shared/runtime, and a game gets each as one file.

import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

const OWN_INCLUDE = /^#include "(.+)"\n/gm
const STANDARD_INCLUDE = /^#include <.+>\n/gm

/**
 * @param {string} project
 * @returns {Record<'csharp' | 'cpp', { name: string, content: string }[]>}
 */
export function joinPorts(project) {
  const folder = join(project, 'resources/players')
  return {
    csharp: [{ name: 'Framefall.cs', content: joinCSharp(join(folder, 'csharp')) }],
    cpp: [{ name: 'framefall.hpp', content: joinCpp(join(folder, 'cpp')) }],
  }
}

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), 'utf8').replaceAll('\r\n', '\n')

/** @param {string} folder */
const sourcesIn = (folder) => readdirSync(join(folder, 'src')).sort()

/** @param {string} name @param {string} code */
const section = (name, code) => `// ---- ${name.replace(/\..+/, '')}\n\n${code.trim()}`

/**
 * Each source has its `using`s inside its namespace, where they also come before a game's own `Room` or `Scene`.
 * @param {string} folder
 */
function joinCSharp(folder) {
  const sections = sourcesIn(folder).map((name) => section(name, read(folder, 'src', name)))
  return `${read(folder, 'head.cs')}\n${sections.join('\n\n')}\n`
}

/**
 * Each header comes after those that it includes.
 * @param {string} folder
 */
function joinCpp(folder) {
  /** @type {Map<string, string>} */
  const sections = new Map()
  /** @type {Set<string>} */
  const standard = new Set()
  /** @param {string} name */
  function add(name) {
    if (sections.has(name)) return
    const source = read(folder, 'src', name)
    for (const [, included = ''] of source.matchAll(OWN_INCLUDE)) add(included)
    for (const [line] of source.matchAll(STANDARD_INCLUDE)) standard.add(line.trim())
    sections.set(name, section(name, source.replace(/^#(pragma once|include .+)\n+/gm, '')))
  }
  for (const name of sourcesIn(folder)) add(name)
  return read(folder, 'frame.hpp')
    .replace('// STANDARD HEADERS', [...standard].sort().join('\n'))
    .replace('// SOURCES', () => [...sections.values()].join('\n\n'))
}
