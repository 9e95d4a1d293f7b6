import { readFileSync, writeFileSync } from 'node:fs'
import { parseDocument, documentKindOf, serializeDocument } from '#shared/project/documents'
import { copyOfFixture, FIXTURES } from '../fixtures'

/**
 * Three rooms of 4×2 cells of 8 px. `hall` and `tower` touch, and `cellar` lies under `tower`, a floor down. Rock draws
 * tile 1 where there is nothing to its right, and otherwise tile 2. The hall's door leads to the tower's.
 */
export const CASTLE = `${FIXTURES}/v2/world`

export const copyOfCastle = () => copyOfFixture('v2/world')

export const readSaved = (file: string) => parseDocument(documentKindOf(file), readFileSync(file, 'utf8'), file)

export function editSaved(file: string, edit) {
  writeFileSync(file, serializeDocument(edit(readSaved(file)), file))
}
