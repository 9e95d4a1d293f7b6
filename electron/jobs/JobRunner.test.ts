import { EventEmitter } from 'node:events'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { Cancelled } from '#shared/base/problems'
import { JobRunner } from './JobRunner'

let worker
vi.mock('./worker?nodeWorker', () => ({ default: () => worker }))

beforeEach(() => {
  vi.useFakeTimers()
  const orders = []
  worker = Object.assign(new EventEmitter(), { orders, postMessage: (order) => orders.push(order), unref() {} })
})
afterEach(() => void vi.useRealTimers())

const answer = (id, value) => worker.emit('message', { id, outcome: { status: 'done', value } })

it('gives the result of a job that ran ahead to the first who asks for that very job', async () => {
  const jobs = new JobRunner()
  jobs.runAhead('importFile', { file: '/a.png' })
  answer(0, 'ahead')
  const results = ['/b.png', '/a.png', '/a.png'].map((file) => jobs.run('importFile', { file }))
  answer(1, 'other')
  answer(2, 'afresh')
  expect(await Promise.all(results)).toEqual(['other', 'ahead', 'afresh'])
})

it('reads afresh what nobody asked for in time', () => {
  const jobs = new JobRunner()
  jobs.runAhead('importFile', { file: '/a.png' })
  vi.runAllTimers()
  void jobs.run('importFile', { file: '/a.png' })
  expect(worker.orders).toHaveLength(2)
})

it('answers a cancellation even while the worker is too busy to', async () => {
  const stop = new AbortController()
  const running = new JobRunner().run('importFile', { file: '/a.png' }, { signal: stop.signal, progress() {} })
  stop.abort()
  vi.runAllTimers()
  await expect(running).rejects.toThrow(Cancelled)
  expect(worker.orders[0].cancelled[0]).toBe(1)
})
