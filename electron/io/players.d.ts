/** Made at build time by scripts/players/embedPlayers.mjs. */
declare module 'virtual:players' {
  import type { RuntimeLanguage } from '#shared/document/exportOptions'
  import type { OutputFile } from '#shared/host/host'

  const players: Record<RuntimeLanguage, OutputFile[]>
  export default players
}
