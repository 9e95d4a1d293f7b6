import { createRequire } from 'node:module'
import type * as Codec from '@napi-rs/image'
import { attempt } from 'es-toolkit'
import { InputError } from '#shared/base/problems'

const PACKAGE = '@napi-rs/image'

let codec: typeof Codec | undefined

/** Loaded at its first use, so that all else works where it cannot be: Windows may lack the DLL that it needs. */
export function nativeCodec(): typeof Codec {
  try {
    return (codec ??= createRequire(import.meta.url)(PACKAGE) as typeof Codec)
  } catch {
    throw new InputError(PACKAGE, 'files.noCodec', { system: `${process.platform} ${process.arch}` })
  }
}

/** Undefined where it is not installed. */
export function codecFile(): string | undefined {
  return attempt(() => createRequire(import.meta.url).resolve(PACKAGE))[1] ?? undefined
}
