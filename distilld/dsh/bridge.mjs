// Relays between DSH and one long-lived distilld child. It decides nothing, and never fails or holds up a turn.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'

export const name = 'distilld'
export const inject = ['tools']

// Just under 3 s and 250 ms, as timers fire late.
const START_MS = 2800
const STEP_MS = 220
const TOOL_MS = 15000
const RESPAWN_MS = 5000
const HUNG_MS = 60000

function connect([program, ...args]) {
  const pending = new Map()
  let child, startedAt = 0, ready = false, overdue = 0, nextId = 0

  function start() {
    startedAt = Date.now()
    ready = false
    // The child exits when this pipe closes, however DSH ends.
    const own = child = spawn(program, args, { stdio: ['pipe', 'pipe', 'ignore'], cwd: '/' })
    const gone = () => {
      if (child !== own) return
      child = undefined
      for (const settle of [...pending.values()]) settle({ error: 'distilld stopped; run `distilld doctor`' })
    }
    own.on('error', gone).on('exit', gone).stdin.on('error', gone)
    let rest = ''
    own.stdout.setEncoding('utf8').on('data', (data) => {
      const lines = (rest + data).split('\n')
      rest = lines.pop()
      for (const line of lines) {
        try {
          const reply = JSON.parse(line)
          pending.get(reply.id)?.(reply)
        } catch {}
      }
    })
    for (const handle of [own, own.stdin, own.stdout]) handle.unref?.()
  }

  // Without `patience`, a turn is waiting on the answer.
  function ask(method, params, patience) {
    return new Promise((resolve, reject) => {
      const fresh = !child && (ready || Date.now() - startedAt > RESPAWN_MS)
      if (fresh) start()
      if (!child || (overdue && !patience)) return reject(new Error('distilld is not answering; run `distilld doctor`'))
      const id = ++nextId
      const wait = patience ?? Math.max(STEP_MS, ready ? 0 : startedAt + START_MS - Date.now())
      const own = child
      let late = false
      let timer = setTimeout(() => {
        late = true
        overdue++
        timer = setTimeout(() => own.kill('SIGKILL'), HUNG_MS)
        timer.unref?.()
        reject(new Error('distilld did not answer in time'))
      }, wait)
      pending.set(id, (reply) => {
        pending.delete(id)
        clearTimeout(timer)
        if (late) overdue--
        // A child has started once it has read the store, which its first step makes it do.
        ready ||= method === 'step' && child === own
        if (reply.error) reject(new Error(reply.error))
        else resolve(reply.result)
      })
      child.stdin.write(JSON.stringify({ id, method, params, deadline: Date.now() + wait }) + '\n')
    })
  }

  return { ask, close: () => child?.kill('SIGKILL') }
}

export async function apply(ctx, config) {
  if (!config?.command) return
  const { ask, close } = connect(config.command)
  ctx.effect(() => close)
  import('./relay.mjs').then((relay) => relay.start(ctx)).catch(() => {})

  const where = (session) => ({
    session: session?.header.id,
    cwd: (session && ctx.get('workingDirectory')?.get(session)) ?? session?.header.cwd,
  })

  // Tools are registered when a session needs them, by when every other plugin has taken its names.
  let tools, revision, skills
  const names = {}
  const loadTools = () => ask('tools', {}).then((found) => { tools = found }, () => {})
  function registerTools() {
    for (const tool of tools ?? []) {
      for (const name of [tool.name, `distilld_${tool.name}`]) {
        if (names[tool.name]) break
        try {
          ctx.tools.register({
            ...tool,
            name,
            output: { schema: {}, render: (_, value) => [{ type: 'text', text: JSON.stringify(value) }] },
            execute: (args, exec) => ask('call', { ...where(exec.agent?.session), name: tool.name, args }, TOOL_MS),
          })
          names[tool.name] = name
        } catch {}
      }
    }
  }
  ctx.on('session/created', registerTools)

  ctx.inject(['skills'], (inner) => {
    inner.skills.registerProvider((control) => {
      skills = control
      return {
        name,
        list: ({ cwd, scope }) => ask('skills', { cwd, session: scope?.session?.header.id })
          .catch(() => ({ candidates: [], complete: false })),
        get: (candidate, { cwd }) => ask('skill', { cwd, slug: candidate.locator })
          .then((content) => ({ ...candidate, content }), () => undefined),
      }
    })
  })

  ctx.on('agent/pre-step', async ({ agent, messages }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter') return decision
    try {
      const visible = agent.session.deriveMessages()
      const reply = await ask('step', {
        ...where(agent.session),
        format: agent.session.header.version,
        names,
        messages: messages.filter((message) => message.source?.kind?.startsWith('user')),
        given: visible.map((message) => message.source).filter((source) => source?.kind === 'plugin:distilld' || source?.plugin === name),
        turns: visible.filter((message) => message.source?.kind === 'user').map((message) => message.id),
        calls: visible.findLast((message) => message.role === 'assistant')?.content.filter((block) => block.type === 'tool-call'),
      })
      if (revision !== undefined && revision !== reply.revision) skills?.invalidate()
      revision = reply.revision
      if (!tools) loadTools().then(registerTools)
      else registerTools()
      if (!reply.text) return decision
      const recall = { id: randomUUID(), role: 'user', content: [{ type: 'text', text: reply.text }], source: reply.source }
      return { ...decision, messages: [...decision.messages, recall] }
    } catch {
      return decision
    }
  })

  await loadTools()
}
