import { expect, test, vi } from 'vitest'
import { macMenu } from './macMenu'

test('in a file dialog, the Edit menu acts on its field and leaves the document alone', () => {
  const [send, sendNative] = [vi.fn<() => void>(), vi.fn<() => void>()]
  for (const item of macMenu(send, sendNative)[1].submenu) item.click?.(item, undefined, {})
  expect(sendNative.mock.calls.flat()).toEqual(['undo:', 'redo:', 'cut:', 'copy:', 'paste:', 'selectAll:'])
  expect(send).not.toHaveBeenCalled()
})
