// Makes distilld's model calls with DSH's own providers and credentials. mailbox.py is the other end, and lists the files.
import { randomUUID } from 'node:crypto'
import { readdirSync, rmSync, watch } from 'node:fs'
import { mkdir, readFile, readdir, rename, rm, stat, truncate, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const BEAT_MS = 2000
const COLLECT_MS = 5000
const EFFORTS = ['off', 'none', 'minimal', 'low']

const ignore = () => {}

// Without a sessionId, DSH neither uploads a session's log nor adds to one.
async function ask(llm, question, signal) {
  const { provider, model, system, user } = question
  const reply = { text: '' }
  try {
    const info = await llm.resolveModelInfo(provider, model, signal)
    const offered = info.reasoning?.efforts.map((effort) => effort.id) ?? []
    const reasoningEffort = EFFORTS.find((effort) => offered.includes(effort)) ?? offered[0]
    const reasons = ![undefined, 'off', 'none'].includes(reasoningEffort)
    const maxTokens = reasons ? question.max_tokens_with_reasoning : question.max_tokens
    const messages = [{ id: randomUUID(), role: 'user', source: { kind: 'user' }, content: [{ type: 'text', text: user }] }]
    for await (const chunk of llm.stream({ provider, model, system, messages, maxTokens, reasoningEffort, signal })) {
      if (chunk.type === 'text-delta') reply.text += chunk.text
      if (chunk.type === 'reasoning-delta') reply.reasoned = true
      if (chunk.type === 'usage') reply.usage = chunk.usage
      if (chunk.type === 'finish') reply.reason = chunk.reason
    }
  } catch (error) {
    reply.reason = { kind: 'error', failure: error?.failure ?? { code: error?.code, message: error?.message } }
  }
  return reply
}

function serve(ctx, folder) {
  const self = randomUUID()
  const presence = join(folder, `${self}.json`)
  const calls = new Map()
  let announced, watcher, stopped = false

  async function publish(path, text) {
    if (stopped) return
    const draft = join(folder, `${self}.${randomUUID()}.draft`)
    await writeFile(draft, text, { mode: 0o600 })
    await rename(draft, path).finally(() => rm(draft, { force: true }))
  }

  async function take(stem) {
    const [request, taken, reply] = ['request', 'taken', 'reply'].map((kind) => join(folder, `${stem}.${kind}`))
    await rename(request, taken)
    const call = new AbortController()
    calls.set(taken, call)
    try {
      const text = await readFile(taken, 'utf8')
      await truncate(taken)
      const answer = await ask(ctx.llm, JSON.parse(text), call.signal)
      if (!call.signal.aborted) await publish(reply, JSON.stringify(answer))
    } finally {
      calls.delete(taken)
      // In case distilld died, and so never collects them.
      setTimeout(() => [taken, reply].forEach((path) => rm(path, { force: true }).catch(ignore)), COLLECT_MS).unref()
    }
  }

  // Two renames of one file can both succeed on Windows, so only one is ever tried at a time.
  const taking = new Set()
  function notice(name) {
    if (stopped || !name?.startsWith(self) || !name.endsWith('.request') || taking.has(name)) return
    taking.add(name)
    take(name.slice(0, -'.request'.length)).catch(ignore).finally(() => taking.delete(name))
  }

  async function announce() {
    const text = JSON.stringify({ providers: ctx.llm.listProviders().map((provider) => provider.id) })
    const now = new Date()
    const touched = text === announced && await utimes(presence, now, now).then(() => true, ignore)
    if (!touched) await publish(presence, text)
    announced = text
  }

  // The beat finds all that the watcher would, only later.
  async function beat() {
    // Not recursive: if distilld's folder was removed, it stays removed.
    await mkdir(folder, { mode: 0o700 }).catch(ignore)
    try {
      if (!stopped) watcher ??= watch(folder, { persistent: false }, (_, name) => notice(name)).on('error', ignore)
    } catch {}
    await announce()
    for (const name of await readdir(folder)) notice(name)
    for (const [taken, call] of calls) await stat(taken).catch(() => call.abort())
  }

  const tick = () => { beat().catch(ignore) }
  const timer = setInterval(tick, BEAT_MS).unref()
  function stop() {
    stopped = true
    clearInterval(timer)
    watcher?.close()
    process.off('exit', stop)
    for (const call of calls.values()) call.abort()
    try {
      rmSync(presence, { force: true })
      // distilld may yet collect a reply, which has been paid for. It sweeps away those that it does not.
      const own = readdirSync(folder).filter((name) => name.startsWith(self) && name.endsWith('.draft'))
      for (const name of own) rmSync(join(folder, name), { force: true })
    } catch {}
  }
  process.on('exit', stop)
  ctx.on('llm/adapters-updated', tick)
  tick()
  return stop
}

function serveWithLlm(ctx, folder) {
  ctx.inject(['llm'], (inner) => { inner.effect(() => serve(inner, folder)) })
}

// Called by the bridge, in the user's own DSH.
export async function start(ctx) {
  const folder = fileURLToPath(new URL('relay', import.meta.url))
  serveWithLlm(ctx, folder)
  // Without this, a daemon that lacks the variable would send a gateway's turns to DeepSeek.
  const gateway = join(folder, 'gateway')
  await mkdir(folder, { mode: 0o700 }).catch(ignore)
  await (process.env.DEEPSEEK_BASE_URL ? writeFile(gateway, '', { mode: 0o600 }) : rm(gateway, { force: true }))
}

// As a plugin of its own, in a DSH that distilld started. That one ends when distilld does, however it ends.
export function apply(ctx, { folder }) {
  process.stdin.on('close', () => process.exit()).resume()
  serveWithLlm(ctx, folder)
}
