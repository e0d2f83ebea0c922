# Model-written and model-labelled distractor notes; each is expanded once per service.
services: [quillgate, marrowfen, tindlebay, ospreyloom]
notes:
  - title: "{service} database pool size"
    body: "{service} gets at most 24 Postgres connections per instance; the rest are reserved for admin tools."
    keywords: ["postgres", "pool", "connections", "数据库", "连接池"]
    category: fact
  - title: "{service} primary keys are UUIDv7"
    body: "New {service} tables use UUIDv7 keys because random UUIDs fragmented the indexes."
    keywords: ["uuid", "primary key", "index", "主键", "索引"]
    category: decision
  - title: "{service} index builds lock writes"
    body: "A plain CREATE INDEX blocked {service} writes for 11 minutes. Use CREATE INDEX CONCURRENTLY."
    keywords: ["index", "lock", "migration", "索引", "锁表"]
    category: lesson
  - title: "{service} statement timeout"
    body: "Queries from {service} are cancelled after 8 seconds by a role-level statement_timeout."
    keywords: ["query", "timeout", "postgres", "查询", "超时"]
    category: fact
  - title: "{service} replica lag after writes"
    body: "{service} showed stale profiles because the replica lags by up to 3 seconds. Read from the primary just after a write."
    keywords: ["replica", "lag", "stale", "从库", "延迟"]
    category: lesson
  - title: "{service} uses soft deletes"
    body: "{service} marks accounts with deleted_at instead of removing them, so support can undo mistakes."
    keywords: ["soft delete", "accounts", "restore", "软删除", "恢复"]
    category: decision
  - title: "{service} backup schedule"
    body: "The {service} database is snapshotted at 01:15 UTC and snapshots are kept for 45 days."
    keywords: ["backup", "snapshot", "retention", "备份", "快照"]
    category: fact
  - title: "{service} deadlock in transfers"
    body: "Concurrent {service} transfers deadlocked until rows were locked in ascending account_id order."
    keywords: ["deadlock", "transaction", "lock order", "死锁", "事务"]
    category: lesson
  - title: "{service} migrations are forward only"
    body: "{service} has no down migrations; a bad one is fixed by a new migration because rollbacks lost data."
    keywords: ["migration", "rollback", "schema", "迁移", "回滚"]
    category: decision
  - title: "{service} prepared statements and PgBouncer"
    body: "{service} failed with \"prepared statement already exists\" behind PgBouncer. Setting prepareThreshold=0 fixed it."
    keywords: ["pgbouncer", "prepared statement", "jdbc", "预编译", "连接池"]
    category: lesson
  - title: "{service} CI time limit"
    body: "CI jobs for {service} are killed after 25 minutes on the shared runners."
    keywords: ["ci", "timeout", "runner", "流水线", "超时"]
    category: fact
  - title: "{service} CI runs out of memory"
    body: "The {service} bundle step exited with code 137 until NODE_OPTIONS=--max-old-space-size=3072 was set."
    keywords: ["ci", "memory", "node", "内存", "构建"]
    category: lesson
  - title: "{service} merges by squash"
    body: "Pull requests to {service} are squashed so that each can be reverted as one commit."
    keywords: ["git", "squash", "pull request", "合并", "提交"]
    category: decision
  - title: "{service} coverage gate"
    body: "Merges to {service} are blocked when line coverage falls below 82%."
    keywords: ["coverage", "tests", "gate", "覆盖率", "测试"]
    category: fact
  - title: "{service} CI cache key"
    body: "{service} builds reused stale dependencies because the cache key ignored the lockfile. The key now includes its hash."
    keywords: ["ci", "cache", "lockfile", "缓存", "依赖"]
    category: lesson
  - title: "{service} integration tests use real Postgres"
    body: "{service} tests run against Testcontainers because SQLite hid JSONB bugs."
    keywords: ["integration tests", "testcontainers", "postgres", "集成测试", "容器"]
    category: decision
  - title: "{service} tests depend on time zone"
    body: "{service} date tests failed on the runners until TZ=UTC was exported."
    keywords: ["tests", "time zone", "flaky", "时区", "测试"]
    category: lesson
  - title: "{service} review rule"
    body: "Changes to the {service} permission module need 2 approvals, one from the security team."
    keywords: ["review", "approval", "security", "评审", "审批"]
    category: fact
  - title: "{service} canary rollout"
    body: "{service} releases take 5% of traffic for 20 minutes before the full rollout, to catch error spikes."
    keywords: ["canary", "deploy", "traffic", "灰度", "发布"]
    category: decision
  - title: "{service} rollback command"
    body: "Roll {service} back with shipctl revert --last; it takes about 2 minutes."
    keywords: ["rollback", "deploy", "shipctl", "回滚", "部署"]
    category: fact
  - title: "{service} drops requests on shutdown"
    body: "{service} returned 502s during deploys until a 12-second preStop sleep let the balancer drain it."
    keywords: ["shutdown", "502", "kubernetes", "优雅停机", "部署"]
    category: lesson
  - title: "{service} production region"
    body: "{service} runs in eu-north-1 with a cold standby in eu-west-3."
    keywords: ["region", "production", "standby", "区域", "灾备"]
    category: fact
  - title: "{service} images are pinned by digest"
    body: "{service} manifests refer to images by sha256 digest because a mutable tag once shipped the wrong build."
    keywords: ["docker", "digest", "image", "镜像", "版本"]
    category: decision
  - title: "{service} memory limit"
    body: "Each {service} pod has a 768Mi memory limit and normally uses about 420Mi."
    keywords: ["memory", "pod", "limit", "内存", "限额"]
    category: fact
  - title: "{service} liveness probe restarts"
    body: "{service} restarted in a loop while warming up. A startupProbe with failureThreshold 36 fixed it."
    keywords: ["probe", "restart", "kubernetes", "探针", "重启"]
    category: lesson
  - title: "{service} autoscaling range"
    body: "{service} scales between 3 and 18 replicas at a CPU target of 65%."
    keywords: ["autoscaling", "replicas", "cpu", "扩容", "副本"]
    category: fact
  - title: "{service} access token lifetime"
    body: "Access tokens issued by {service} expire after 12 minutes and refresh tokens after 30 days."
    keywords: ["token", "expiry", "auth", "令牌", "过期"]
    category: fact
  - title: "{service} password hashing"
    body: "{service} hashes passwords with Argon2id at 64 MiB, since bcrypt truncated long passphrases."
    keywords: ["password", "argon2", "hash", "密码", "哈希"]
    category: decision
  - title: "{service} JWT clock skew"
    body: "{service} rejected fresh tokens as not yet valid. Allowing 45 seconds of leeway fixed it."
    keywords: ["jwt", "clock skew", "auth", "时钟", "鉴权"]
    category: lesson
  - title: "{service} admin sign-in group"
    body: "Only members of the SSO group ops-console-rw may open the {service} admin console."
    keywords: ["sso", "admin", "group", "单点登录", "权限"]
    category: fact
  - title: "{service} login loop from cookies"
    body: "SameSite=Strict broke the {service} OAuth callback. The session cookie has to be SameSite=Lax."
    keywords: ["cookie", "oauth", "login", "登录", "回调"]
    category: lesson
  - title: "{service} secrets live in Vault"
    body: "{service} reads secrets from Vault at startup, because environment variables leaked into crash dumps."
    keywords: ["secrets", "vault", "config", "密钥", "配置"]
    category: decision
  - title: "{service} signing key rotation"
    body: "The {service} signing key rotates every 60 days and the previous key stays valid for 48 hours."
    keywords: ["key", "rotation", "signing", "密钥", "轮换"]
    category: fact
  - title: "{service} profile cache lifetime"
    body: "{service} caches user profiles in Redis for 420 seconds."
    keywords: ["cache", "ttl", "redis", "缓存", "过期"]
    category: fact
  - title: "{service} cache stampede"
    body: "All {service} cache keys expired together and overloaded the database. Adding 15% TTL jitter fixed it."
    keywords: ["cache", "stampede", "jitter", "缓存雪崩", "抖动"]
    category: lesson
  - title: "{service} eviction policy"
    body: "The {service} Redis uses allkeys-lfu because crawlers flushed hot keys under LRU."
    keywords: ["redis", "eviction", "lfu", "淘汰策略", "缓存"]
    category: decision
  - title: "{service} CDN served the wrong language"
    body: "The CDN mixed up {service} translations until responses carried Vary: Accept-Language."
    keywords: ["cdn", "vary", "language", "缓存", "多语言"]
    category: lesson
  - title: "{service} static asset caching"
    body: "Hashed {service} assets are served with max-age=31536000, and index.html with no-cache."
    keywords: ["assets", "cache-control", "http", "静态资源", "缓存"]
    category: fact
  - title: "{service} logs are JSON"
    body: "{service} writes one JSON object per log line with a trace_id, so that requests can be followed across services."
    keywords: ["logging", "json", "trace", "日志", "链路"]
    category: decision
  - title: "{service} log retention"
    body: "{service} logs stay searchable for 16 days and are then archived for 13 months."
    keywords: ["logs", "retention", "archive", "日志", "保留"]
    category: fact
  - title: "{service} logged bearer tokens"
    body: "Debug logging in {service} printed the Authorization header. It is now on the redaction list."
    keywords: ["logging", "redaction", "header", "脱敏", "日志"]
    category: lesson
  - title: "{service} trace sampling"
    body: "{service} samples 2% of successful requests and every failed one."
    keywords: ["tracing", "sampling", "opentelemetry", "采样", "链路追踪"]
    category: fact
  - title: "{service} metric cardinality"
    body: "A user_id label on {service} metrics created 4 million series. Labels must have bounded values."
    keywords: ["metrics", "prometheus", "cardinality", "指标", "标签"]
    category: lesson
  - title: "{service} latency alert"
    body: "On-call is paged when {service} p99 latency exceeds 650 ms for 10 minutes."
    keywords: ["alert", "latency", "on-call", "告警", "延迟"]
    category: fact
  - title: "{service} availability target"
    body: "{service} has a monthly availability objective of 99.92%."
    keywords: ["slo", "availability", "uptime", "可用性", "目标"]
    category: fact
  - title: "{service} pagination uses cursors"
    body: "{service} list endpoints use cursors with up to 200 items a page, as offsets skipped rows during inserts."
    keywords: ["pagination", "cursor", "api", "分页", "游标"]
    category: decision
  - title: "{service} error format"
    body: "{service} returns errors as application/problem+json so that all clients can share one parser."
    keywords: ["errors", "api", "format", "错误", "接口"]
    category: decision
  - title: "{service} request body limit"
    body: "The gateway rejects {service} request bodies above 6 MB with status 413."
    keywords: ["gateway", "body size", "limit", "网关", "请求体"]
    category: fact
  - title: "{service} idempotency keys"
    body: "POST requests to {service} need an Idempotency-Key, stored for 26 hours, because clients retry on timeouts."
    keywords: ["idempotency", "retry", "api", "幂等", "重试"]
    category: decision
  - title: "{service} v1 API sunset"
    body: "The {service} v1 API is switched off on 2027-03-31 and takes only security fixes until then."
    keywords: ["api", "deprecation", "version", "接口", "下线"]
    category: fact
  - title: "{service} large IDs lose precision"
    body: "Browsers rounded {service} 64-bit IDs. The API now sends them as strings."
    keywords: ["json", "id", "precision", "精度", "接口"]
    category: lesson
  - title: "{service} CORS preflight failure"
    body: "Preflight requests to {service} got 401 because auth ran first. The CORS middleware has to come before it."
    keywords: ["cors", "preflight", "middleware", "跨域", "中间件"]
    category: lesson
  - title: "{service} internal calls use gRPC"
    body: "Other services call {service} over gRPC with a 1500 ms deadline, since the JSON schemas kept drifting."
    keywords: ["grpc", "deadline", "rpc", "内部调用", "超时"]
    category: decision
  - title: "{service} webhook retries"
    body: "{service} retries a failed webhook 9 times with exponential backoff and then disables the endpoint."
    keywords: ["webhook", "retry", "backoff", "回调", "重试"]
    category: fact
  - title: "{service} Kafka partitions"
    body: "The {service} events topic has 48 partitions keyed by tenant_id."
    keywords: ["kafka", "partition", "topic", "分区", "消息"]
    category: fact
  - title: "{service} consumer rebalancing"
    body: "Slow batches kept ejecting {service} consumers from their group. Lowering max.poll.records to 50 fixed it."
    keywords: ["kafka", "consumer", "rebalance", "消费者", "重平衡"]
    category: lesson
  - title: "{service} uses an outbox"
    body: "{service} writes events to the outbox_events table in the same transaction, because direct publishing lost messages."
    keywords: ["outbox", "events", "transaction", "事务", "消息"]
    category: decision
  - title: "{service} dead letter queue"
    body: "{service} jobs move to jobs-dead after 6 failed attempts and are replayed by hand."
    keywords: ["queue", "dead letter", "jobs", "死信", "队列"]
    category: fact
  - title: "{service} cron ran twice"
    body: "Every {service} replica ran the cleanup job. It now takes pg_try_advisory_lock first."
    keywords: ["cron", "duplicate", "lock", "定时任务", "重复"]
    category: lesson
  - title: "{service} search engine"
    body: "{service} uses Postgres full-text search because 300,000 documents did not justify another cluster."
    keywords: ["search", "full-text", "postgres", "搜索", "全文检索"]
    category: decision
  - title: "{service} search mapping explosion"
    body: "Free-form attributes pushed the {service} index past 1000 fields. They are now mapped as flattened."
    keywords: ["elasticsearch", "mapping", "fields", "映射", "索引"]
    category: lesson
  - title: "{service} download link expiry"
    body: "Presigned download links from {service} are valid for 900 seconds."
    keywords: ["s3", "presigned", "download", "下载", "链接"]
    category: fact
  - title: "{service} attachments go to object storage"
    body: "{service} keeps attachments in object storage, since blobs made database restores take 5 hours."
    keywords: ["attachments", "storage", "blob", "附件", "对象存储"]
    category: decision
  - title: "{service} feature flag refresh"
    body: "{service} polls feature flags every 40 seconds and keeps the last values if the flag server is down."
    keywords: ["feature flag", "polling", "config", "开关", "配置"]
    category: fact
  - title: "{service} stale DNS after failover"
    body: "{service} kept dialling the old database address until networkaddress.cache.ttl was set to 20."
    keywords: ["dns", "failover", "jvm", "域名解析", "故障切换"]
    category: lesson
  - title: "{service} certificate renewal"
    body: "TLS certificates for {service} renew 22 days before expiry through a DNS-01 challenge."
    keywords: ["tls", "certificate", "renewal", "证书", "续期"]
    category: fact
  - title: "{service} idle connection resets"
    body: "{service} saw ECONNRESET because its keep-alive was shorter than the balancer's. keepAliveTimeout is now 66000."
    keywords: ["keep-alive", "reset", "load balancer", "长连接", "负载均衡"]
    category: lesson
  - title: "{service} circuit breaker"
    body: "{service} stops calling the recommendation backend after 8 straight failures, so that pages still load."
    keywords: ["circuit breaker", "fallback", "resilience", "熔断", "降级"]
    category: decision
  - title: "{service} file descriptor exhaustion"
    body: "{service} hit \"too many open files\" because response bodies were left open on error paths. Close them in every branch."
    keywords: ["file descriptor", "leak", "http", "句柄", "泄漏"]
    category: lesson
  - title: "{service} staging reset"
    body: "The {service} staging database is wiped and reseeded every Monday at 05:00 UTC."
    keywords: ["staging", "seed", "reset", "预发", "重置"]
    category: fact
  - title: "{service} dependency updates are batched"
    body: "Renovate opens one grouped {service} update each week because single updates flooded review."
    keywords: ["dependencies", "renovate", "updates", "依赖", "升级"]
    category: decision
  - title: "{service} licence policy"
    body: "{service} takes no AGPL dependencies because it is also shipped to on-premises customers."
    keywords: ["licence", "agpl", "dependencies", "许可证", "依赖"]
    category: decision
  - title: "{service} release tags"
    body: "{service} releases are tagged in the form rel-YYYY.MM.N, and the tag starts the publish job."
    keywords: ["release", "tag", "versioning", "发版", "标签"]
    category: fact
  - title: "{service} N+1 on the team page"
    body: "The {service} team page ran 340 queries. Eager loading memberships cut that to 4."
    keywords: ["orm", "n+1", "performance", "查询", "性能"]
    category: lesson
  - title: "{service} tenant isolation"
    body: "{service} enforces tenancy with row-level security on org_id, after a missing filter exposed rows."
    keywords: ["tenant", "rls", "isolation", "租户", "隔离"]
    category: decision
  - title: "{service} audit trail"
    body: "Admin actions in {service} go to the append-only table audit_entries, which is kept for 7 years."
    keywords: ["audit", "compliance", "admin", "审计", "合规"]
    category: fact
  - title: "{service} websocket disconnects"
    body: "The proxy closed quiet {service} websockets after a minute. A ping every 25 seconds keeps them open."
    keywords: ["websocket", "ping", "proxy", "心跳", "断连"]
    category: lesson
  - title: "{service} load test ceiling"
    body: "One {service} instance handled 1,350 requests per second before latency rose in the last load test."
    keywords: ["load test", "throughput", "capacity", "压测", "容量"]
    category: fact
  - title: "{service} GraphQL depth limit"
    body: "{service} rejects GraphQL queries deeper than 7 levels, after a recursive query took it down."
    keywords: ["graphql", "depth", "limit", "查询深度", "限制"]
    category: decision
  - title: "{service} container leaves zombies"
    body: "Child processes piled up in the {service} container until tini was made the entrypoint."
    keywords: ["docker", "zombie", "tini", "僵尸进程", "容器"]
    category: lesson
  - title: "{service} incident channel"
    body: "{service} incidents are coordinated in #inc-platform, with a write-up due within 4 working days."
    keywords: ["incident", "postmortem", "channel", "故障", "复盘"]
    category: fact
  - title: "{service} autovacuum fell behind"
    body: "The {service} sessions table bloated to 38 GB. Setting autovacuum_vacuum_scale_factor to 0.02 keeps it small."
    keywords: ["vacuum", "bloat", "postgres", "表膨胀", "清理"]
    category: lesson
  - title: "{service} 的慢查询阈值"
    body: "{service} 的 MySQL 把超过 350 毫秒的语句记入慢查询日志。"
    keywords: ["mysql", "slow query", "threshold", "慢查询", "阈值"]
    category: fact
  - title: "{service} 存表情报错"
    body: "{service} 的昵称字段写入表情时报 Incorrect string value，把列改成 utf8mb4 后解决。"
    keywords: ["mysql", "emoji", "charset", "表情", "字符集"]
    category: lesson
  - title: "{service} 的分表方案"
    body: "{service} 的消息表按 user_id 分成 128 张，因为单表已超过两亿行。"
    keywords: ["sharding", "table", "mysql", "分表", "消息"]
    category: decision
  - title: "{service} 不建外键"
    body: "{service} 的表不建外键，由应用层保证一致性，因为在线改表工具不支持外键。"
    keywords: ["foreign key", "schema", "consistency", "外键", "一致性"]
    category: decision
  - title: "{service} 大表加字段"
    body: "{service} 直接 ALTER 大表曾导致主从延迟 40 分钟，之后改用 gh-ost。"
    keywords: ["ddl", "gh-ost", "replication", "改表", "主从延迟"]
    category: lesson
  - title: "{service} 隐式转换导致索引失效"
    body: "{service} 用数字去查 varchar 类型的 phone 列会全表扫描，参数必须传字符串。"
    keywords: ["index", "conversion", "full scan", "索引失效", "隐式转换"]
    category: lesson
  - title: "{service} 的事务隔离级别"
    body: "{service} 使用 READ COMMITTED，因为间隙锁让并发插入频繁阻塞。"
    keywords: ["isolation", "transaction", "gap lock", "隔离级别", "间隙锁"]
    category: decision
  - title: "{service} 的 Redis 键前缀"
    body: "{service} 与其他服务共用 Redis，所有键都以 app7: 开头。"
    keywords: ["redis", "prefix", "key", "前缀", "缓存键"]
    category: fact
  - title: "{service} 缓存穿透"
    body: "有人用不存在的 ID 刷 {service} 的详情接口，把空结果缓存 50 秒后数据库负载恢复正常。"
    keywords: ["cache", "miss", "null", "缓存穿透", "空值"]
    category: lesson
  - title: "{service} 删除大 key 卡顿"
    body: "{service} 用 DEL 删除百万成员的集合时阻塞了 Redis，应改用 UNLINK。"
    keywords: ["redis", "big key", "unlink", "阻塞", "删除"]
    category: lesson
  - title: "{service} 的缓存更新顺序"
    body: "{service} 先写库再删缓存，不直接更新缓存，避免并发写留下旧值。"
    keywords: ["cache", "invalidation", "consistency", "缓存", "一致性"]
    category: decision
  - title: "{service} 的分布式锁租期"
    body: "{service} 的分布式锁租期是 18 秒，每 6 秒自动续期一次。"
    keywords: ["lock", "lease", "redis", "分布式锁", "续期"]
    category: fact
  - title: "{service} 的登录锁定规则"
    body: "{service} 连续输错密码 6 次会锁定账号 20 分钟。"
    keywords: ["login", "lockout", "password", "登录", "锁定"]
    category: fact
  - title: "{service} 的权限模型"
    body: "{service} 采用 RBAC，只设 viewer、editor、owner 三种角色，因为逐人授权难以审计。"
    keywords: ["rbac", "roles", "permissions", "权限", "角色"]
    category: decision
  - title: "{service} 的会话数量上限"
    body: "{service} 每个账号最多同时登录 4 台设备，超出时踢掉最早的会话。"
    keywords: ["session", "devices", "login", "会话", "多端登录"]
    category: fact
  - title: "{service} 的回调验签失败"
    body: "{service} 对重新序列化后的 JSON 验签总是失败，必须用原始请求体计算 HMAC。"
    keywords: ["signature", "hmac", "callback", "验签", "回调"]
    category: lesson
  - title: "{service} 的手机号加密存储"
    body: "{service} 用 AES-GCM 加密手机号，另存 phone_hash 列供查询，以满足安全审计要求。"
    keywords: ["encryption", "phone", "privacy", "加密", "手机号"]
    category: decision
  - title: "{service} 的配置命名空间"
    body: "{service} 的生产配置在 Nacos 的 prod-core 命名空间里，修改后无需重启。"
    keywords: ["nacos", "config", "namespace", "配置中心", "命名空间"]
    category: fact
  - title: "{service} 的镜像保留策略"
    body: "镜像仓库只保留 {service} 最近 60 个镜像，带 keep 标签的除外。"
    keywords: ["registry", "image", "retention", "镜像仓库", "清理"]
    category: fact
  - title: "{service} 使用多阶段构建"
    body: "{service} 改用多阶段构建，镜像从 1.1 GB 降到 160 MB，扩容时拉取更快。"
    keywords: ["docker", "multi-stage", "size", "镜像", "构建"]
    category: decision
  - title: "{service} 容器缺少根证书"
    body: "{service} 换成精简镜像后 HTTPS 请求报 x509 错误，安装 ca-certificates 后解决。"
    keywords: ["x509", "container", "https", "根证书", "容器"]
    category: lesson
  - title: "{service} 的流水线并发数"
    body: "{service} 最多同时跑 3 条流水线，同一分支的旧任务会被自动取消。"
    keywords: ["ci", "concurrency", "pipeline", "流水线", "并发"]
    category: fact
  - title: "{service} 浅克隆导致版本号错误"
    body: "CI 浅克隆使 {service} 取不到标签，版本号变成 0.0.0，设置 fetch-depth: 0 后恢复。"
    keywords: ["ci", "shallow clone", "version", "浅克隆", "版本号"]
    category: lesson
  - title: "{service} 采用主干开发"
    body: "{service} 不再保留 develop 分支，因为长期分支的合并冲突太多。"
    keywords: ["trunk", "git", "workflow", "主干开发", "冲突"]
    category: decision
  - title: "{service} 的健康检查地址"
    body: "负载均衡每 4 秒请求一次 {service} 的 /internal/ready，连续失败 3 次就摘除实例。"
    keywords: ["health check", "load balancer", "readiness", "健康检查", "摘除"]
    category: fact
  - title: "{service} 取不到真实 IP"
    body: "{service} 记录的都是网关地址，在 Nginx 配置 real_ip_header X-Forwarded-For 后解决。"
    keywords: ["nginx", "client ip", "proxy", "真实地址", "网关"]
    category: lesson
  - title: "{service} 的流式响应被缓冲"
    body: "{service} 的 SSE 消息被 Nginx 攒着一起发，加上 X-Accel-Buffering: no 后恢复实时。"
    keywords: ["sse", "nginx", "buffering", "流式", "缓冲"]
    category: lesson
  - title: "{service} 的生产日志级别"
    body: "{service} 生产环境的日志级别是 WARN，临时调低后 30 分钟会自动恢复。"
    keywords: ["logging", "level", "production", "日志级别", "生产"]
    category: fact
  - title: "{service} 日志写满磁盘"
    body: "{service} 的容器日志曾写满磁盘，现已设置 max-size=80m 并保留 5 份。"
    keywords: ["logs", "disk", "rotation", "磁盘", "日志轮转"]
    category: lesson
  - title: "{service} 异步任务丢失链路标识"
    body: "{service} 的线程池任务里没有 traceId，需要用 TaskDecorator 复制 MDC。"
    keywords: ["trace", "mdc", "thread pool", "链路", "线程池"]
    category: lesson
  - title: "{service} 的错误率告警"
    body: "{service} 的 5xx 比例连续 3 分钟超过 1.5% 时会电话通知值班人员。"
    keywords: ["alert", "error rate", "on-call", "告警", "错误率"]
    category: fact
  - title: "{service} 的垃圾回收器"
    body: "{service} 改用 ZGC，因为 G1 在 12 GB 堆上的停顿会触发上游超时。"
    keywords: ["jvm", "gc", "pause", "垃圾回收", "停顿"]
    category: decision
  - title: "{service} 无界队列导致内存溢出"
    body: "{service} 的线程池用了无界队列，高峰期发生 OOM，现在队列容量是 2000。"
    keywords: ["thread pool", "oom", "queue", "内存溢出", "线程池"]
    category: lesson
  - title: "{service} 事务注解不生效"
    body: "{service} 在同一个类里调用 Transactional 方法不会开启事务，需要拆到另一个 Bean。"
    keywords: ["spring", "transaction", "proxy", "事务", "自调用"]
    category: lesson
  - title: "{service} 的消息去重"
    body: "{service} 的消费者靠 msg_key 唯一索引去重，因为消息队列只保证至少一次投递。"
    keywords: ["deduplication", "queue", "consumer", "去重", "消费"]
    category: decision
  - title: "{service} 的消息积压阈值"
    body: "{service} 的通知队列积压超过 25000 条时会自动增加消费者。"
    keywords: ["backlog", "queue", "scaling", "积压", "消费者"]
    category: fact
  - title: "{service} 的导出走异步任务"
    body: "{service} 超过 8000 行的导出放到后台生成，因为同步导出会被网关超时中断。"
    keywords: ["export", "async", "timeout", "导出", "异步"]
    category: decision
  - title: "{service} 的搜索索引刷新间隔"
    body: "{service} 的 Elasticsearch 索引每 15 秒刷新一次，新数据不会立刻被搜到。"
    keywords: ["elasticsearch", "refresh", "search", "刷新", "搜索"]
    category: fact
  - title: "{service} 的接口文档来源"
    body: "{service} 以 openapi.yaml 为准生成客户端代码，因为手写文档经常过期。"
    keywords: ["openapi", "codegen", "docs", "接口文档", "代码生成"]
    category: decision
  - title: "{service} 发版后页面加载失败"
    body: "{service} 发版时删掉旧的 JS 分片会引发 ChunkLoadError，现在保留最近 3 个版本的文件。"
    keywords: ["chunk", "frontend", "deploy", "分片", "发版"]
    category: lesson
  - title: "{service} 的灾备演练"
    body: "{service} 每季度做一次恢复演练，要求 35 分钟内恢复服务。"
    keywords: ["disaster recovery", "drill", "rto", "灾备", "演练"]
    category: fact
  - title: "{service} response compression"
    body: "{service} compresses responses above 2 KB with Brotli level 5; higher levels cost too much CPU."
    keywords: ["compression", "brotli", "http", "压缩", "响应"]
    category: decision
  - title: "{service} 的性能分析入口"
    body: "{service} 的 pprof 只在本机的 6071 端口开放，需要先做端口转发。"
    keywords: ["pprof", "profiling", "port forward", "性能分析", "端口转发"]
    category: fact
