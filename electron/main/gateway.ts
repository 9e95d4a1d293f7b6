import { ipcMain, type BrowserWindow, type IpcMainInvokeEvent } from 'electron'
import { z } from 'zod'
import { toOutcome } from '#shared/ipc/outcome'
import { REQUESTS, type Argument, type RequestName, type Replies } from '#shared/ipc/requests'
import type { JobControl } from '../jobs/JobRunner'
import type { Access } from './access'
import { isOurPage } from './protocol'
import { send } from './window'

export type Handlers = {
  [Name in RequestName]: (argument: Argument<Name>, control: JobControl) => Replies[Name] | Promise<Replies[Name]>
}

const channel = z.enum(Object.keys(REQUESTS) as RequestName[])
const pathList = z.array(z.string())

/** The one door from the page: it checks who calls, and with what. */
export function openGateway(window: BrowserWindow, handlers: Handlers, access: Access): void {
  const running = new Map<number, AbortController>()

  function dispatch<Name extends RequestName>(name: Name, argument: unknown, control: JobControl): unknown {
    return handlers[name](REQUESTS[name].parse(argument) as Argument<Name>, control)
  }

  answer('call', async (id, name, argument) => {
    const callId = z.int().parse(id)
    const controller = new AbortController()
    const control: JobControl = {
      signal: controller.signal,
      progress: (done, total) => send(window, { type: 'progress', callId, done, total }),
    }
    running.set(callId, controller)
    const outcome = await toOutcome(() => dispatch(channel.parse(name), argument, control))
    running.delete(callId)
    return outcome
  })
  answer('cancel', (id) => running.get(z.int().parse(id))?.abort())
  answer('admitDropped', (paths) => pathList.parse(paths).map((path) => access.choose(path)))
}

function answer(name: string, reply: (...values: unknown[]) => unknown): void {
  ipcMain.handle(name, ({ senderFrame }: IpcMainInvokeEvent, ...values: unknown[]) => {
    if (!senderFrame || !isOurPage(senderFrame.url)) throw new Error(`Refused "${name}" from another page`)
    return reply(...values)
  })
}
