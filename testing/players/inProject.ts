import { resolve } from 'pathe'

export const inProject = (...parts: string[]) => resolve(import.meta.dirname, '../..', ...parts)
