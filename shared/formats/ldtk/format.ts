import { onDemand, type Format } from '../../convert/format'
import { looksLikeLdtk } from './recognise'

export const ldtkImporter = onDemand(looksLikeLdtk, async () => (await import('./importProject')).importProject)

export const ldtk: Format = { name: 'ldtk', title: 'LDtk', importers: [ldtkImporter] }
