// The server's messages in Simplified Chinese, by their English wording, with {0}, {1}… for the parts that vary.

export default {
  // Settings
  "it is not a list": "它不是列表",
  "unknown setting {0}; `distilld config` lists them": "未知的设置 {0}；`distilld config` 会列出全部设置",
  "unknown setting {0}; did you mean {1}?": "未知的设置 {0}；是不是 {1}？",
  "{0} is not valid TOML: {1}": "{0} 不是有效的 TOML：{1}",
  "{0}; U+{1} is there, where TOML takes only plain quotes, spaces and signs":
    "{0}；那里是 U+{1}，而 TOML 只接受半角的引号、空格和符号",
  "{0}; put a Windows path in single quotes": "{0}；Windows 路径请用单引号",
  "{0}: {1} is set twice": "{0}：{1} 被设置了两次",
  "{0}, line {1}": "{0} 第 {1} 行",
  "write a full path, or one that starts with ~": "请填写完整路径，或以 ~ 开头的路径",
  "write a URL that starts with http:// or https://": "请填写以 http:// 或 https:// 开头的 URL",
  "{0} is a file, not a folder": "{0} 是文件，不是文件夹",
  "its port is not a number from 0 to 65535; is a / missing after it?":
    "端口不是 0 到 65535 之间的数字；它后面是不是少了 /？",
  "character {0} is U+{1}, which cannot be sent; type it again": "第 {0} 个字符是 U+{1}，无法发送；请重新输入",
  "set provider or base_url, not both": "provider 和 base_url 只能设置一个",
  "{0} needs model to be set too": "设置 {0} 时还需要设置 model",
  'model needs provider or base_url to be set too, unless it is "builtin"':
    "设置 model 时还需要设置 provider 或 base_url，除非它是 builtin",
  "{0} is set, and overrides the file": "已设置 {0}，它优先于配置文件",
  "the key in DISTILLD_API_KEY would go to the new endpoint; unset it first":
    "DISTILLD_API_KEY 中的密钥会被发往新的端点；请先取消这个变量",
  "the old key was removed, because it belongs to the old endpoint": "旧密钥属于原来的端点，已被移除",
  "{0} only stands for a secret; type the whole value": "{0} 只是机密的占位符；请输入完整的值",
  "the running daemon was started with {0}, which overrides the file":
    "正在运行的守护进程启动时带有 {0}，它优先于配置文件",
  "{0} matches no folder on this machine; check its spelling": "本机没有与 {0} 匹配的文件夹；请检查拼写",
  "write a whole number": "请输入整数",
  "Input should be a valid integer": "请输入整数",
  "write a number": "请输入数字",
  "Input should be a valid number": "请输入数字",
  "Input should be a finite number": "请输入有限的数字",
  "write true or false": "只能是 true 或 false",
  "Input should be a valid boolean": "只能是 true 或 false",
  "Input should be a valid string": "请输入文本",
  "Input should be a valid list": "请输入列表",
  "Input should be greater than or equal to {0}": "不能小于 {0}",
  "Input should be greater than {0}": "必须大于 {0}",
  "Input should be less than or equal to {0}": "不能大于 {0}",
  "Input should be {0}": "只能是 {0}",

  // Saving, restoring and sharing
  "This memory was changed or removed since you opened it.": "这条记忆在你打开之后已被修改或移除。",
  "A memory with this title exists.": "已有同名的记忆。",
  "Not saved: {0} would replace a secret in the file. Take it out, or edit the file itself.":
    "未保存：{0} 会覆盖文件中的机密。请删去它，或直接编辑文件。",
  "not saved: the text holds a secret or private text. Say where the secret is kept instead":
    "未保存：内容含有机密或私密文本。请改为写明机密存放在哪里。",
  "not saved: the text is empty": "未保存：内容为空。",
  "the text has {0} characters; an entry holds {1} bytes": "内容有 {0} 个字符；一条记忆最多 {1} 字节",
  "the entry would have {0} bytes; the limit is {1}": "这条记忆将有 {0} 字节；上限是 {1}",
  "the date {0} can be read in more than one way; write it as YYYY-MM-DD": "日期 {0} 有歧义；请写成 YYYY-MM-DD",
  "{0} is not a date; write it as YYYY-MM-DD": "{0} 不是日期；请写成 YYYY-MM-DD",
  "{0} is out of the range of dates": "{0} 超出了日期范围",
  "category is one of {0}": "类别只能是 {0} 之一",
  "scope is user or project": "范围只能是 user 或 project",
  "the path {0} is not a subdirectory of the project": "路径 {0} 不是项目的子目录",
  "{0} was moved just now; save it again": "{0} 刚刚被移动了；请重新保存",
  "{0} was removed since it was read": "{0} 在读取之后已被移除",
  "{0} was changed or removed since it was read; read it again": "{0} 在读取之后已被修改或移除；请重新读取",
  "{0} was purged": "{0} 已被彻底删除",
  "{0} is shared by the project; run `distilld share` there to write to it":
    "{0} 由项目共享；如需写入，请先在项目中运行 `distilld share`",
  "no memory named {0} here": "这里没有名为 {0} 的记忆",
  "{0}; did you mean {1}?": "{0}；是不是 {1}？",
  "{0} fits more than one memory; name one of {1}": "有多条记忆符合 {0}；请从 {1} 中指定一条",
  "no memory is kept for that project": "没有保存该项目的记忆",
  "{0} has {1}; `distilld history` lists them": "{0} 有 {1}；`distilld history` 会列出它们",
  "History no longer has {0} as it was.": "历史中已没有 {0} 原来的版本。",
  "{0} has no correction to decide; `distilld corrections` lists those that do":
    "{0} 没有待决定的更正；`distilld corrections` 会列出有更正的记忆",
  "{0} has several corrections; name one of {1}": "{0} 有多条更正；请从 {1} 中指定一条",
  "{0} only takes {1} back, so both cannot be kept": "{0} 只是撤回 {1}，不能两条都保留",
  "{0} was changed again since the decision.": "{0} 在你做出决定之后又被修改了。",
  "you do not share this project's memory": "你没有共享这个项目的记忆",
  "this directory is not in a project, so there is nothing to share": "这个目录不属于任何项目，没有可共享的内容",
  "{0} is no longer there; `distilld relink` gives its memory a new place":
    "{0} 已不存在；`distilld relink` 可以为它的记忆指定新位置",
  "{0} is a symbolic link or your own user scope, so it cannot be shared": "{0} 是符号链接或你自己的用户范围，无法共享",
  "this is a worktree of a bare repository, which has no main checkout to share in":
    "这是裸仓库的工作树，没有可用于共享的主检出目录",
  "only this project's private memories can be shared": "只能共享这个项目的私有记忆",
  "only this project's shared memories can be made private": "只能把这个项目的共享记忆设为私有",
  "sharing here would mix in the separate project {0}; share there, or first merge its memory into this one with `distilld relink`":
    "在这里共享会混入另一个项目 {0}；请到那里共享，或先用 `distilld relink` 把它的记忆并入本项目",

  // Files and the machine
  "{0} has format {1}, which is newer than this release reads; upgrade distilld":
    "{0} 的格式 {1} 比当前版本支持的更新；请升级 distilld",
  "{0} is a symbolic link, which is not followed": "{0} 是符号链接，不会被跟随",
  "{0} is not a regular file": "{0} 不是普通文件",
  "{0} is not a text file": "{0} 不是文本文件",
  "{0} is empty": "{0} 是空的",
  "{0} is in the way, and cannot be read; `distilld status` says why":
    "{0} 占用了这个名称，而且无法读取；`distilld status` 会说明原因",
  "{0} is locked": "{0} 已被锁定",
  "the editor failed": "编辑器运行失败",
  "{0} has {1} bytes; the limit is {2}": "{0} 有 {1} 字节；上限是 {2}",
  "{0}, line {1}: not UTF-8; save the file as UTF-8": "{0} 第 {1} 行：不是 UTF-8；请把文件另存为 UTF-8",
  "{0}{1}: not valid YAML ({2})": "{0}{1}：不是有效的 YAML（{2}）",
  "{0} is damaged; restore it, or delete it to forget when memory was off and what used to be ignored":
    "{0} 已损坏；请恢复它，或删除它（将不再记得记忆何时关闭过、哪些项目曾被忽略）",
  "{0}: YAML expands to more than {1} nodes": "{0}：YAML 展开后超过 {1} 个节点",
  "{0}: its front matter gives {1} twice": "{0}：它的头部信息中 {1} 出现了两次",
  "not one of {0}; read as fact": "不是 {0} 之一；按 fact 处理",
  "{0} is back after a purge, and is not recalled; delete it": "{0} 在彻底删除后又出现了，不会被召回；请删除它",
  "{0} is a copy of {1}, and is not recalled; delete it or retitle it":
    "{0} 是 {1} 的副本，不会被召回；请删除它或修改标题",
  "{0} is a copy of MEMORY.md, and is not recalled; delete it": "{0} 是 MEMORY.md 的副本，不会被召回；请删除它",
  "{0} is a conflict copy, and is not recalled; merge it into the original and delete it":
    "{0} 是冲突副本，不会被召回；请把它合并到原文件后删除",
  "{0} has merge-conflict markers, and is not recalled until they are resolved":
    "{0} 含有合并冲突标记，解决之前不会被召回",
  "{0}: manual entries fill max_entries, so others are evicted at once; raise it":
    "{0}：手写的记忆已占满 max_entries，其他记忆会立即被淘汰；请调高它",
  "the disk that holds {0} is full; free some space": "{0} 所在的磁盘已满；请释放一些空间",
  "the daemon has not recorded {0}; it goes on by itself once it can write, and its log says what stops it":
    "守护进程还有 {0} 未记录；恢复写入后它会自动继续，原因见它的日志",
  "file notification failed ({0}), so logs are polled; on Linux, raise fs.inotify.max_user_watches and restart the daemon":
    "文件通知失败（{0}），已改为轮询日志；在 Linux 上请调高 fs.inotify.max_user_watches 并重启守护进程",
  "the clock was ahead at the first start, at {0}; `distilld --replay` distils any turns that were missed":
    "首次启动时时钟超前（{0}）；`distilld --replay` 可以提炼漏掉的对话",

  // Logs and past sessions
  "it is not a whole zstd frame": "它不是完整的 zstd 帧",
  "it holds more than {0} bytes": "它超过了 {0} 字节",
  "the frame at byte {0} was skipped: {1}": "已跳过第 {0} 字节处的帧：{1}",
  "a line of more than {0} bytes was skipped": "已跳过超过 {0} 字节的一行",
  "its format {0} is newer than this release reads; upgrade distilld":
    "它的格式 {0} 比当前版本支持的更新；请升级 distilld",
  "a line that is not valid JSON was skipped": "已跳过一行无效的 JSON",
  "it is not a DSH session log, in UTF-8 with one record a line": "它不是 DSH 会话日志（UTF-8，每行一条记录）",
  "it does not start with a session header": "它不是以会话头开始的",
  "no session or turn {0} is indexed": "索引中没有会话或对话 {0}",
  "no turn {0} of that session is indexed; its last is {1}": "索引中没有该会话的第 {0} 轮；最后一轮是第 {1} 轮",
  "more than one session starts with {0}; give more of its id": "有多个会话以 {0} 开头；请给出更完整的 id",
  "{0} sessions start with {1}, such as {2} and {3}": "有 {0} 个会话以 {1} 开头，例如 {2} 和 {3}",
  "no turn {0} of a session {1} is recorded; `distilld turns` lists them":
    "没有会话 {1} 第 {0} 轮的记录；`distilld turns` 会列出已有的记录",
  '{0} is not clear as a time; write YYYY-MM-DD, 12h, 7d or "last week"':
    "无法确定 {0} 是什么时间；请写成 YYYY-MM-DD、12h、7d 或“上周”",
  "limit cannot be negative": "limit 不能为负数",
  "the query has {0} characters; the limit is {1}": "搜索内容有 {0} 个字符；上限是 {1}",
  "past sessions are not indexed while index_sessions is off": "index_sessions 已关闭，历史会话未被索引",
  "past turns go only to the provider that they ran on, and this client's is not known; `distilld config set sessions_across_providers true` lifts that":
    "过去的对话只会交给当时的提供方，而这个客户端的提供方未知；`distilld config set sessions_across_providers true` 可以解除限制",

  // Why a turn was skipped, or waits
  "auto_distill was off": "当时 auto_distill 已关闭",
  "enabled was off": "当时 enabled 已关闭",
  "in an ignored project": "位于被忽略的项目中",
  "its project was ignored at the time": "当时它的项目被忽略",
  "its session is under /memory off": "它的会话处于 /memory off 状态",
  "its directory is gone, and may have been an ignored project's": "它的目录已不存在，而且可能属于被忽略的项目",
  purged: "已彻底删除",
  "another repository had this path at the time": "当时这个路径属于另一个仓库",
  "already known": "已经记得",
  "only a pleasantry": "只是寒暄",
  "neither you nor the agent said anything": "你和智能体都没有说话",
  "asks for input; held for the answer": "正在提问；等回答之后一起提炼",
  "a subagent's or a goal's result; held to share a call": "子智能体或目标的结果；等待与其他对话一起提炼",
  "unfinished; goes with the turn after it": "未完成；随下一轮一起提炼",
  "did not complete": "未完成",
  "stopped before it finished": "在完成前被停止",
  "ended in an error": "以错误结束",
  "cut off at the output cap": "达到输出上限而被截断",
  "DSH quit before it finished": "DSH 在它完成前退出了",
  "no answer": "没有回答",
  "not yet recorded by the daemon": "守护进程尚未记录",
  "by a replay; if it was stopped, `distilld --replay` goes on":
    "由回放加入；如果回放被中断，`distilld --replay` 会继续",
  "{0} is off; `distilld config {1}=true` turns it on": "{0} 已关闭；`distilld config {1}=true` 可以打开它",
  "distilld is off; `distilld config enabled=true` turns it on":
    "distilld 已关闭；`distilld config enabled=true` 可以打开它",
  "no turn has the id {0}; `distilld turns --json` gives ids":
    "没有 id 为 {0} 的对话；`distilld turns --json` 会给出 id",
  "that turn is not sent: {0}": "这轮对话不会被发送：{0}",
  "DSH no longer has the session {0}": "DSH 中已没有会话 {0}",
  "today's budget of {0} tokens is spent; wait for tomorrow or raise daily_token_budget":
    "今天的 {0} token 预算已用完；请等到明天，或调高 daily_token_budget",
  "the replay's budget of {0} tokens is spent; replay again, or raise --budget":
    "回放的 {0} token 预算已用完；请再次回放，或调高 --budget",
  "the entry to fuse with keeps changing": "要融合的记忆一直在变化",
  "the project's memory was being moved": "项目的记忆正在被移动",

  // Models and routes
  "Ollama cut the request to fit its context; raise OLLAMA_CONTEXT_LENGTH":
    "Ollama 为适应上下文截断了请求；请调高 OLLAMA_CONTEXT_LENGTH",
  "the reply has more than {0} characters": "回复超过 {0} 个字符",
  "the reply holds more than {0} JSON objects": "回复含有超过 {0} 个 JSON 对象",
  "the reply was cut off; raise max_tokens": "回复被截断；请调高 max_tokens",
  "holds no word": "不含任何文字",
  "the reply lists more than {0} memories": "回复列出了超过 {0} 条记忆",
  "no listed memory has a title and an answer": "列出的记忆都缺少标题或内容",
  "the fused memory lacks a title or an answer": "融合后的记忆缺少标题或内容",
  "`memories` is not a list": "`memories` 不是列表",
  "the reply is empty": "回复为空",
  "the reply holds no whole JSON object with `{0}`": "回复中没有包含 `{0}` 的完整 JSON 对象",
  "the reply holds a JSON object that is broken or cut off": "回复中的 JSON 对象已损坏或被截断",
  "no answer in {0} s": "{0} 秒内没有响应",
  "cannot connect{0} ({1})": "无法连接{0}（{1}）",
  " through the proxy": "（经由代理）",
  "not a chat completion: {0}": "不是对话补全响应：{0}",
  "{0}. It can also be called through DSH. {1}": "{0}。也可以通过 DSH 调用它。{1}",
  "{0} holds a space or an invisible character": "{0} 含有空格或不可见字符",
  "{0} has no valid host and port": "{0} 没有有效的主机和端口",
  "{0} must start with {1}": "{0} 必须以 {1} 开头",
  "{0} holds the character U+{1}, which cannot be sent": "{0} 含有无法发送的字符 U+{1}",
  "{0} cannot be the name of a header": "{0} 不能作为请求头的名称",
  "the route to {0} cannot be used ({1}); see `distilld doctor`":
    "通往 {0} 的路由不可用（{1}）；请运行 `distilld doctor`",
  "no route for provider {0}: {1}; put that right, {2}": "提供方 {0} 没有可用的路由：{1}；请修正，{2}",
  "or choose a route with `distilld config provider=… model=…`, `base_url=… model=…` or `model=builtin`":
    "或用 `distilld config provider=… model=…`、`base_url=… model=…` 或 `model=builtin` 选择路由",
  "provider {0} is called through DSH, as {1}. {2}": "提供方 {0} 通过 DSH 调用，因为{1}。{2}",
  "its settings are computed by JavaScript": "它的设置由 JavaScript 计算",
  "the log names no provider and model": "日志中没有提供方和模型",
  "it is a sign-in, with no key": "它是账号登录，没有密钥",
  "its api is {0}": "它的 api 是 {0}",
  "only DSH knows its server": "只有 DSH 知道它的服务器",
  "its server turns direct calls away": "它的服务器拒绝直接调用",
  "{0} is not in {1}": "{0} 不在 {1} 中",
  "DSH's profiles disagree on its {0}": "DSH 的各个配置对它的 {0} 不一致",
  "DSH is not running with distilld's bridge, so turns go out when DSH next runs":
    "DSH 没有带着 distilld 的桥接运行，对话会在 DSH 下次运行时发出",
  "The running DSH lacks {0}, so turns go out when one that has it next runs":
    "正在运行的 DSH 没有 {0}，对话会在有它的 DSH 下次运行时发出",
  "DSH is not running, and {0}; run `distilld install`, start DSH and try again":
    "DSH 没有运行，而且{0}；请运行 `distilld install`，启动 DSH 后重试",
  "no `dsh` command was found": "找不到 `dsh` 命令",
  "without your plugins it lacks {0}": "不加载你的插件时它没有 {0}",
  "the model stopped with {0} {1}": "模型因 {0} 停止 {1}",
  "DSH stopped during the call": "DSH 在调用过程中停止了",

  // The page's server
  "distilld ui has stopped": "distilld ui 已停止",
  "the request is not a JSON object": "请求不是 JSON 对象",
  "This page answers only at its own address.": "这个页面只在它自己的地址上响应。",
  "Open the address that `distilld ui` printed. Its token changes at every launch.":
    "请打开 `distilld ui` 输出的地址。其中的令牌每次启动都会改变。",
};
