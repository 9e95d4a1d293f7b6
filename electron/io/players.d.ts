/** Made at build time by scripts/players/embedPlayers.mjs. */
declare module 'virtual:players' {
  import type { OutputFile } from '#shared/convert/format'
  import type { RuntimeLanguage } from '#shared/document/exportOptions'

  const players: Record<RuntimeLanguage, OutputFile[]>
  export default players
}
