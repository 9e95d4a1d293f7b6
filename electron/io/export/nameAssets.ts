import { groupBy } from '#shared/base/collections'
import { foldName, numberedName } from '#shared/base/names'

export interface AssetClaim {
  wanted: string
  hash: string
  /** The assets of its document's last export: their hashes, by name. */
  earlier: Record<string, string>
}

/**
 * Gives each asset a name that nothing else has: `rock.png`, or else `rock.2.png`. Equal assets share a name. A game may
 * load one by its name, so the document that had a name keeps it. `taken` are the files that stay.
 */
export function nameAssets<Claim extends AssetClaim>(
  claims: Claim[],
  taken: [name: string, hash: string][],
): Map<Claim, string> {
  const held = groupBy(taken, ([name]) => foldName(name))
  const ranked = claims.map((claim) => {
    const earlier = earlierName(claim)
    const rank =
      earlier === undefined ? 3 : earlier !== claim.wanted ? 2 : claim.earlier[earlier] === claim.hash ? 0 : 1
    return { claim, earlier, rank }
  })
  const names = new Map<Claim, string>()
  for (const { claim, earlier } of ranked.sort((a, b) => a.rank - b.rank)) {
    const isOpen = (name: string): boolean =>
      // `Rock.png` and `rock.png` are one file on some disks and two on others, so they cannot be shared.
      (held.get(foldName(name)) ?? []).every(([other, hash]) => other === name && hash === claim.hash)
    let name = isOpen(claim.wanted) ? claim.wanted : (earlier ?? claim.wanted)
    for (let number = 2; !isOpen(name); number++) name = numberedName(claim.wanted, number)
    held.set(foldName(name), [[name, claim.hash]])
    names.set(claim, name)
  }
  return names
}

/** The name that the asset had in its document's last export. */
export function earlierName({ wanted, earlier }: AssetClaim): string | undefined {
  if (wanted in earlier) return wanted
  return Object.keys(earlier).find((name) => name.replace(/\.\d+(?=\.[^.]+$)/, '') === wanted)
}
