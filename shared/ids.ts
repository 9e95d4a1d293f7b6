import { hashWords } from './hash'

/** For what the user makes. Random, since two git branches would share a counter. */
export function newId(): string {
  return hashWords(crypto.getRandomValues(new Uint32Array(2)))
}

/** For what is imported, so that importing twice gives the same bytes. Pass names, never absolute paths. */
export function derivedId(...parts: (string | number)[]): string {
  return hashWords(new TextEncoder().encode(JSON.stringify(parts)))
}
