/** Made at build time by scripts/players/embedPlayers.mjs. */
declare module 'virtual:players' {
  import type { OutputFile } from '#shared/formats/exporter'
  import type { RuntimeLanguage } from '#shared/formats/exportOptions'

  const players: Record<RuntimeLanguage, OutputFile[]>
  export default players
}
