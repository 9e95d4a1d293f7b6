/** Past the engine's cache, for a file that is not to stay in memory. */
export async function fetchJson<Data>(url: string, init?: RequestInit): Promise<Data> {
  try {
    const response = await fetch(url, init)
    return (await response.json()) as Data
  } catch (cause) {
    throw new Error(`${url} did not load, or is not JSON.`, { cause })
  }
}
