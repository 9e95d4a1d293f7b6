import { expect, it, vi } from 'vitest'
import { call, runJob } from '../bridge/call'
import { useWorkspace } from '../workspace/workspace'
import { followSaves, setExportOnSave } from './exportAll'

vi.mock('../bridge/call', () => ({ call: vi.fn<typeof call>(), runJob: vi.fn<typeof runJob>() }))

it('exports on save again when it is switched back on after its worker has died', async () => {
  vi.mocked(runJob).mockResolvedValue({ summary: null, problems: [] })
  vi.mocked(call).mockResolvedValueOnce(undefined).mockRejectedValueOnce(new Error('Out of memory'))
  useWorkspace.setState({ folder: '/game' })
  followSaves()
  setExportOnSave('/game', true)
  await vi.waitFor(() => expect(call).toHaveBeenLastCalledWith('awaitOutdatedExport', undefined))

  setExportOnSave('/game', false)
  setExportOnSave('/game', true)

  await vi.waitFor(() => expect(runJob).toHaveBeenCalledTimes(2))
})
