// Relays between DSH and one long-lived distilld child. It decides nothing, and never fails or holds up a turn.
import { spawn } from 'node:child_process'
import { parse } from 'node:path'

export const name = 'distilld'
export const inject = ['tools']

// Just under 3 s and 250 ms, as timers fire late.
const START_MS = 2800
const STEP_MS = 220
const TOOL_MS = 15000
const RESPAWN_MS = 5000
const HUNG_MS = 60000

const SKILL_RANK = 550
const KEPT_CALLS = 50
const KEPT_PROMPTS = 2
const PROMPT_CHARS = 1500
const COMMAND_CHARS = 500
const OUTPUT_CHARS = 8000

function connect([program, ...args]) {
  const pending = new Map()
  let child, startedAt = 0, ready = false, overdue = 0, nextId = 0

  function start() {
    startedAt = Date.now()
    ready = false
    // The child exits when this pipe closes, however DSH ends. It runs at a root, so that it imports no project's code.
    const options = { stdio: ['pipe', 'pipe', 'ignore'], cwd: parse(process.execPath).root, windowsHide: true }
    const own = spawn(program, args, options)
    child = own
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

// What the child needs to know of each agent, which DSH tells only as it happens.
function watchAgents(ctx) {
  const providers = new WeakMap()
  const calls = new WeakMap()

  // Outermost, to see the provider that the person picked for this very step.
  ctx.on('system-prompt/assemble', async (_, context, next) => {
    const assembly = await next()
    if (context?.agent) providers.set(context.agent, assembly?.variables?.provider)
    return assembly
  }, { prepend: true })

  ctx.on('tools/result', (exec, result) => {
    if (!exec.agent) return
    const earlier = calls.get(exec.agent) ?? []
    calls.set(exec.agent, [...earlier.slice(-KEPT_CALLS), describeCall(exec, result)])
  })

  const where = (agent) => ({
    session: agent?.session.header.id,
    cwd: (agent && ctx.get('workingDirectory')?.get(agent.session)) ?? agent?.session.header.cwd,
    provider: agent && providers.get(agent),
  })
  return { where, calls }
}

function describeCall({ name, arguments: args }, result) {
  const call = { name, path: args?.file_path ?? args?.path ?? args?.workdir }
  if (typeof args?.command === 'string') call.command = args.command.slice(0, COMMAND_CHARS)
  // To DSH, a shell command that exits with an error is a tool call that worked.
  const { exitCode, signal, timedOut } = result.value ?? {}
  call.failed = Boolean(result.isError || exitCode || signal || timedOut)
  // The exit code of `make | tail` is that of tail.
  if (call.failed || (call.command && /[|;\n]/.test(args.command))) {
    const output = textOf(result)
    const half = OUTPUT_CHARS / 2
    call.output = output.length > OUTPUT_CHARS ? `${output.slice(0, half)}\n${output.slice(-half)}` : output
  }
  return call
}

const textOf = ({ content }) => (content ?? []).map((block) => block.text ?? '').join('\n')
const isOurs = ({ source }) => source?.kind === 'plugin:distilld' || source?.plugin === name
// With late answers to a question tool.
const isFromPerson = ({ source }) => source?.kind?.startsWith('user')
const isHumans = ({ source }) => source?.kind === 'user'

// Tools are registered when a session needs them, by when every other plugin has taken its names.
function offerTools(ctx, ask, where) {
  let tools
  const names = {}

  function register(tool, name) {
    try {
      ctx.tools.register({
        ...tool,
        name,
        output: { schema: {}, render: (_, value) => [{ type: 'text', text: JSON.stringify(value) }] },
        execute: (args, { agent }) => {
          const messages = agent?.session.deriveMessages().filter(isFromPerson)
          return ask('call', { ...where(agent), messages, name: tool.name, args }, TOOL_MS)
        },
      })
      return name
    } catch {}
  }

  function registerAll() {
    for (const tool of tools ?? []) names[tool.name] ??= register(tool, tool.name) ?? register(tool, `distilld_${tool.name}`)
  }

  const load = () => ask('tools', {}).then((found) => { tools = found }, () => {})
  ctx.on('session/created', registerAll)
  return { names, load, ensure: () => tools ? registerAll() : load().then(registerAll) }
}

function offerSkills(ctx, ask) {
  let control, known

  const bySlug = (lines) => new Map([...lines.matchAll(/^([\w-]+) (.*)$/gm)].map(([, slug, title]) => [slug, title]))

  function candidates(listing) {
    const listed = bySlug(listing.for_model)
    return [...bySlug(listing.titles)].map(([slug, title]) => ({
      name: `memory-${slug}`,
      description: `Memory: ${listed.get(slug) ?? title}`,
      locator: slug,
      source: name,
      provider: name,
      rank: SKILL_RANK,
      invocation: { modelInvocable: listed.has(slug), userInvocable: true },
    }))
  }

  ctx.inject(['skills'], (inner) => {
    inner.skills.registerProvider((given) => {
      control = given
      return {
        name,
        list: ({ cwd, scope }) => ask('listing', { cwd, session: scope?.session?.header.id })
          .then(candidates, () => ({ candidates: [], complete: false })),
        get: (candidate, { cwd }) => ask('skill', { cwd, slug: candidate.locator })
          .then((content) => ({ ...candidate, content }), () => undefined),
      }
    })
  })

  return function keepUpWith(revision) {
    if (known !== undefined && known !== revision) control?.invalidate()
    known = revision
  }
}

function offerCommand(ctx, ask, where) {
  async function handler({ agent, rawInput }) {
    try {
      const visible = agent.session.deriveMessages()
      const messages = visible.filter(isHumans).slice(-3)
      const params = { ...where(agent), input: rawInput, given: visible.filter(isOurs), messages }
      return { kind: 'success', text: await ask('command', params, TOOL_MS) }
    } catch (error) {
      return { kind: 'error', text: error.message }
    }
  }

  ctx.inject(['commands'], (inner) => {
    for (const command of ['memory', name]) {
      try {
        const input = { hint: '[QUERY | forget NAME | off | on]' }
        inner.commands.register({ name: command, description: 'See what distilld recalled and stored', input, handler })
        return
      } catch {}
    }
  })
}

export async function apply(ctx, config) {
  if (!config?.command) return
  const { ask, close } = connect(config.command)
  ctx.effect(() => close)
  import('./relay.mjs').then((relay) => relay.start(ctx)).catch(() => {})

  const { where, calls } = watchAgents(ctx)
  const tools = offerTools(ctx, ask, where)
  const keepSkillsUpWith = offerSkills(ctx, ask)
  offerCommand(ctx, ask, where)
  const prompts = new WeakMap()

  ctx.on('agent/pre-step', async ({ agent, messages, turn }, next) => {
    const decision = await next()
    if (decision.kind !== 'enter') return decision
    try {
      const visible = agent.session.deriveMessages()
      const earlier = prompts.get(agent) ?? []
      const latest = messages.filter(isHumans).map((message) => textOf(message).slice(0, PROMPT_CHARS))
      prompts.set(agent, [...earlier, ...latest].slice(-KEPT_PROMPTS))
      const reply = await ask('step', {
        ...where(agent),
        turn,
        format: agent.session.header.version,
        origin: agent.session.header.origin,
        names: tools.names,
        messages: messages.filter(isFromPerson),
        prompts: earlier,
        given: visible.filter(isOurs),
        turns: visible.filter(isHumans).map((message) => message.id),
        calls: calls.get(agent),
      })
      calls.delete(agent)
      keepSkillsUpWith(reply.revision)
      tools.ensure()
      if (!reply.text) return decision
      const recall = { id: reply.id, role: 'user', content: [{ type: 'text', text: reply.text }], source: reply.source }
      return { ...decision, messages: [...decision.messages, recall] }
    } catch {
      return decision
    }
  })

  await tools.load()
}
