import { join } from 'pathe'
import { decodeText } from '../../base/text/decodeText'
import type { Host } from '../../host/host'
import { Spelling } from '../../host/spelling'
import { CONFIG_NAME, parseWorkspaceConfig, type WorkspaceConfig } from './config'

/** Where a folder's framefall.json is, in whatever case, or where it would be. */
export function configFileIn(folder: string, host: Pick<Host, 'namesIn'>): string {
  return new Spelling(folder, host).of(join(folder, CONFIG_NAME))
}

/** Its paths are spelt as on this disk. Undefined for a folder that has no framefall.json. */
export async function readConfig(
  folder: string,
  host: Pick<Host, 'namesIn' | 'kindOf' | 'read'>,
): Promise<WorkspaceConfig | undefined> {
  const file = configFileIn(folder, host)
  if (!(await host.kindOf(file))) return undefined
  const config = parseWorkspaceConfig(decodeText(await host.read(file), file), file)
  const spelling = new Spelling(folder, host)
  const archives = config.archives.map(({ zip, into, ...rest }) => ({
    ...rest,
    zip: spelling.of(zip),
    into: spelling.of(into),
  }))
  return { ...config, archives }
}
