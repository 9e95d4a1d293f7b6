import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge, MainEvent } from '#shared/ipc/requests'

type DroppedFile = Parameters<typeof webUtils.getPathForFile>[0]

const bridge: Bridge = {
  call: (callId, name, argument) => ipcRenderer.invoke('call', callId, name, argument),
  cancel: (callId) => void ipcRenderer.invoke('cancel', callId),
  listen: (listener) => void ipcRenderer.on('event', (_, event: MainEvent) => listener(event)),
  admitDropped(files) {
    const paths = files.map((file) => webUtils.getPathForFile(file as DroppedFile))
    return ipcRenderer.invoke('admitDropped', paths.filter(Boolean))
  },
}

contextBridge.exposeInMainWorld('framefall', bridge)
