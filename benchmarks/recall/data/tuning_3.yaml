# Model-written and model-labelled scenarios.
# Written without sight of the product. Everything in them is invented.
projects:
- name: hook-relay
  language: en
  notes:
  - slug: relay-outbound-http
    chat: 1
    title: Requests to customer URLs use the egress client
    category: decision
    keywords: [HTTP client, egress, SSRF, redirect, timeout, 出站请求, 超时]
    sources: [internal/egress/client.go]
    answer: |
      Any request to an address that a customer typed goes through `egress.Client`, never `http.DefaultClient` or a client of your own.
      - It refuses private addresses at dial time, after DNS resolution; validating the URL when it is saved is not enough.
      - It follows no redirects. A 3xx counts as a failed delivery.
      - The whole exchange is limited to 12 seconds, and at most 16 kB of the response is read.
      - It leaves through the proxy whose addresses customers have allow-listed.
      - Take a slot from `limiter.For(endpointID)` first, for pings and tests too; we once knocked over a small shop with 200 parallel calls.
  - slug: relay-retry-policy
    chat: 2
    title: Retry schedule and disabling of endpoints
    category: decision
    keywords: [retry, backoff, redelivery, disable, attempt, 重试, 退避]
    sources: [internal/deliver/retry.go]
    answer: |
      The schedule is published, so it is a contract: 10 s, 1 min, 10 min, 1 h, 6 h and 24 h, each with 20% jitter.
      - Timeouts, 5xx and 429 are retried; `Retry-After` is honoured up to one hour. Other 4xx are final, and 410 disables the endpoint at once.
      - Five days without a success also disables it and mails the owner.
      - Every redelivery, manual ones included, keeps the original `Relay-Id`, on which receivers deduplicate, but gets a fresh timestamp and signature.
      - Manual and bulk redeliveries go on the `backfill` queue so that they cannot delay live traffic, and their failures do not count toward disabling.
  - slug: relay-sql-workflow
    chat: 3
    title: Queries and schema changes
    category: decision
    keywords: [sqlc, goose, migration, partition, index, query, 数据库迁移, 分区表]
    sources: [db/queries/attempts.sql]
    answer: |
      SQL lives in `db/queries/*.sql` and is compiled with `make sqlc`. There is no ORM and no SQL built from strings in Go.

      `attempts` and `events` are partitioned by day and hold two billion rows. Every query on them needs a bound on `created_at`, or it scans all the partitions. Old rows go by dropping partitions, never by `DELETE`. Migrations are goose files, forward only, and must work with the previous release still running: add a column in one release and rely on it in the next. Build an index `CONCURRENTLY` on each partition and attach it, in a file marked `-- +goose NO TRANSACTION`.
  - slug: relay-telemetry
    chat: 4
    title: What may go into logs and metrics
    category: decision
    keywords: [logging, slog, metrics, label, cardinality, Prometheus, 日志, 监控指标]
    sources: [internal/obs/metrics.go]
    answer: |
      Log with `obs.From(ctx)`, an slog logger that already carries the trace and account ids. Never log event bodies, response bodies, headers or full URLs, at any level: customers put tokens in query strings. Log the host and the endpoint id.

      A customer's server failing is `Info`; `Error` is for our own faults and opens a ticket. Metrics are declared in `internal/obs/metrics.go` with the prefix `relay_`, and durations are histograms in seconds. Labels come only from small fixed sets, such as status class and queue. An `account_id` label once made 900,000 series and took Prometheus down; per-customer figures come from the database.
  - slug: relay-pgbouncer
    chat: 3
    title: Prepared statements fail behind PgBouncer
    category: lesson
    keywords: [PgBouncer, pgx, prepared statement, 42P05, 连接池, 预编译]
    sources: [internal/store/pool.go]
    answer: "`prepared statement ... already exists (SQLSTATE 42P05)` appears when a tool opens its own pgx pool through PgBouncer. Use `store.Open()`, which sets the exec mode that works with transaction pooling."
  - slug: relay-colima
    chat: 5
    title: Integration tests do not find Docker under Colima
    category: lesson
    keywords: [testcontainers, Colima, Docker, integration test, 集成测试, 容器]
    sources: []
    answer: "Testcontainers panics with `rootless Docker not found` on the developer's laptop, which runs Colima. Use `make itest`, which sets `DOCKER_HOST`, rather than a bare `go test -tags integration`."
  - slug: relay-raw-body
    chat: 1
    title: Payloads are signed and sent byte for byte
    category: fact
    keywords: [signature, HMAC, raw body, JSON, 签名, 原始报文]
    sources: [internal/sign/sign.go]
    answer: The HMAC covers the exact bytes that were published, so keep payloads as `[]byte` and `bytea`. Decoding and re-encoding, or storing as `jsonb`, reorders keys and breaks verification.
  - slug: relay-no-ordering
    chat: 2
    title: Delivery order is not guaranteed
    category: decision
    keywords: [ordering, FIFO, sequence, head-of-line, 顺序, 乱序]
    sources: []
    answer: We decided against ordered delivery, since one failing event would block all those behind it. Tell customers to sort on `occurred_at`.
  - slug: relay-test-style
    chat: 5
    title: Tests use the standard library and a fake clock
    category: preference
    keywords: [testify, cmp, sleep, fake clock, tests, 测试风格, 断言]
    sources: []
    answer: The developer wants plain `testing` with `cmp.Diff`, and no testify. No `time.Sleep` in tests; advance `clock.Fake`.
  - slug: relay-retention
    chat: 6
    title: Events are kept for 7 or 45 days
    category: fact
    keywords: [retention, history, plan, expiry, 保留期, 历史记录]
    sources: []
    answer: Free accounts can reach 7 days of events and paid ones 45. Nothing older exists anywhere, backups included, as the privacy terms promise.
  tasks:
  - prompt: After an outage on their side, customers want to say "resend everything that failed between X and Y". Build the backend for it.
    needs: [relay-retry-policy, relay-sql-workflow, relay-retention]
  - prompt: When someone registers a new endpoint, call it once to see that it's alive and tell them the result.
    needs: [relay-outbound-http]
  - prompt: I can't tell which customers have slow receivers. Give me some visibility.
    needs: [relay-telemetry, relay-sql-workflow]
  - prompt: internal/deliver has no coverage at all for what happens after a failed attempt. Fix that.
    needs: [relay-test-style, relay-retry-policy]
  direct:
  - {prompt: "do we retry on a 404?", needs: relay-retry-policy}
  - {prompt: "how long do free accounts keep events", needs: relay-retention}
  - {prompt: "is testify ok in this repo", needs: relay-test-style}
  - {prompt: "what's the rule on metric labels", needs: relay-telemetry}
  indirect:
  - {prompt: "ticket: they got 'shipped' before 'paid' and want to know what we'll do about it", needs: relay-no-ordering}
  - {prompt: "their url works in a browser, bounces to www and loads fine, but we mark it failed", needs: relay-outbound-http}
  - {prompt: "let's minify the json before it goes out, saves bandwidth", needs: relay-raw-body}
  - {prompt: "just dump the whole request so I can see what's going on in prod", needs: relay-telemetry}
  errors:
  - command: go run ./cmd/recount -env staging
    output: |
      time=2026-02-09T14:02:11Z level=INFO msg="starting" workers=8
      time=2026-02-09T14:02:11Z level=INFO msg="batch done" n=500
      time=2026-02-09T14:02:12Z level=INFO msg="batch done" n=500
      recount: list accounts: ERROR: prepared statement "stmtcache_7f1c20ab" already exists (SQLSTATE 42P05)
      exit status 1
    needs: relay-pgbouncer
  - command: go test -tags integration ./internal/queue/
    output: |
      --- FAIL: TestLeaseExpiry (0.00s)
      panic: rootless Docker not found [recovered]
      goroutine 21 [running]:
      testing.tRunner.func1.2({0x1049c2a40, 0x140001126b0})
          /usr/local/go/src/testing/testing.go:1632 +0x1bc
      FAIL    relay/internal/queue    0.412s
    needs: relay-colima
  files:
  - {path: internal/egress/client.go, needs: [relay-outbound-http]}
  - {path: internal/sign/sign.go, needs: [relay-raw-body]}
  unrelated:
    prompts: ["lgtm", "pointer or value receiver for a tiny struct?", "move those constants to the top of the file", "can methods have type parameters in go", "make --version print the commit too", "keep going"]
    errors:
    - command: go build ./...
      output: |
        # relay/internal/plural
        internal/plural/plural.go:5:2: "strings" imported and not used
        internal/plural/plural.go:12:2: declared and not used: n
        internal/plural/plural.go:14:9: undefined: strigns
        internal/plural/plural.go:19:1: missing return
    - command: go test ./internal/plural
      output: |
        --- FAIL: TestPlural (0.00s)
            plural_test.go:17: Plural("box", 2) = "boxs", want "boxes"
        FAIL
        FAIL    relay/internal/plural   0.004s
        FAIL
    files: [internal/plural/plural.go, cmd/relay/version.go]

- name: glucose-diary-ios
  language: en
  notes:
  - slug: glu-units
    chat: 1
    title: Storing and showing glucose values
    category: decision
    keywords: [mg/dL, mmol/L, units, conversion, formatter, 血糖单位, 换算]
    sources: [Core/Glucose.swift]
    answer: |
      A reading is a `Glucose` value that holds mg/dL; a bare `Double` never crosses a module boundary. Convert only for display, with the factor 18.0182.
      - Show it with `GlucoseFormatter`: whole numbers for mg/dL and one decimal for mmol/L, always with the unit beside it, even in widgets.
      - The unit is the user's setting, not the locale's, since Germany uses both.
      - Average and compare before rounding.
      - Meters report out-of-range results as `.low` and `.high`. These show as LO and HI, count in time-in-range and are left out of means.
      - Parse input with the locale's decimal separator; "5,6" was once read as 56.
  - slug: glu-no-advice
    chat: 2
    title: The app must not give treatment advice
    category: decision
    keywords: [regulatory, medical device, wording, advice, prediction, 合规, 医疗建议]
    sources: [Docs/claims.md]
    answer: |
      The app is registered as a diary, not as a medical device, and the regulatory consultant drew the line as follows.

      It may show what the user entered, totals and averages, and comparison with a target range that the user set. It may not calculate or suggest a dose, predict a future value, or tell anyone to eat, inject or exercise. Wording is neutral: "above your range", never "bad", "dangerous" or "well done". An estimated HbA1c counts as a diagnostic claim and is out. Any new sentence that interprets data is added to `Docs/claims.md` and stays behind a feature flag until the consultant has signed it off.
  - slug: glu-health-privacy
    chat: 3
    title: Where health data may and may not go
    category: decision
    keywords: [privacy, analytics, lock screen, iCloud, health data, 隐私, 健康数据]
    sources: [Core/Analytics.swift]
    answer: |
      Readings, doses, meals and notes stay in the encrypted store on the device.
      - They never go into analytics events, crash breadcrumbs, `UserDefaults` or iCloud. An event may say that an entry was added, but not its value or its range.
      - Notification text holds no values, as it is readable on a locked phone.
      - Widgets and Live Activities mark values `.privacySensitive()` and read from the App Group snapshot, not from the store.
      - Exports are written to the temporary directory with complete file protection, handed to the share sheet and deleted when it closes.
      - Any new third-party SDK needs the privacy officer's approval.
  - slug: glu-accessibility
    chat: 4
    title: Accessibility bar for every view
    category: preference
    keywords: [accessibility, VoiceOver, Dynamic Type, chart, contrast, 无障碍, 大字体]
    sources: [UI/RangeBadge.swift]
    answer: |
      Many users have retinopathy, and a third run the largest text sizes, so this blocks a merge.
      - Use text styles only, with no fixed point sizes and no `minimumScaleFactor`. Rows turn vertical at accessibility sizes through `ViewThatFits`.
      - In range, above and below are never told by colour alone; use `RangeBadge`, which adds an arrow.
      - A chart has an `accessibilityChartDescriptor` and a "show as table" button.
      - VoiceOver reads a row as one element, with the units spelled out in full.
      - Numbers are entered on a keypad, not with sliders or wheels, because of numb fingertips.
      - Add a snapshot at size AX5 for each new view.
  - slug: glu-keychain-tests
    chat: 5
    title: Keychain tests need the host app
    category: lesson
    keywords: [keychain, entitlement, "-34018", test host, 钥匙串, 单元测试]
    sources: []
    answer: "Tests that open the encrypted store fail with OSStatus `-34018` when run from the package scheme, which has no entitlements. Run them with the `DiaryHosted` scheme, or inject `InMemoryKeyStore`."
  - slug: glu-xcodegen
    chat: 5
    title: The Xcode project is generated
    category: lesson
    keywords: [XcodeGen, pbxproj, project.yml, missing file, 工程文件, 生成]
    sources: [project.yml]
    answer: "`Build input file cannot be found` after a pull or a rename means that the generated project is stale. Run `xcodegen`; never edit the pbxproj, which is not in git."
  - slug: glu-healthkit-echo
    chat: 3
    title: Skip our own samples when importing from HealthKit
    category: decision
    keywords: [HealthKit, duplicates, import, source, 重复数据, 导入]
    sources: [Health/Importer.swift]
    answer: Every HealthKit query must exclude `HKSource.default()`. We write entries to Health as well, and reading them back made duplicates.
  - slug: glu-ios16
    chat: 6
    title: iOS 16 remains supported
    category: decision
    keywords: [deployment target, iOS 16, Observable, SwiftData, 最低系统版本, 兼容]
    sources: [project.yml]
    answer: The deployment target stays at iOS 16, since 11% of users have an iPhone 8 or X. So no `@Observable` and no SwiftData.
  - slug: glu-day-start
    chat: 1
    title: A diary day starts at 04:00
    category: decision
    keywords: [day boundary, midnight, grouping, daily totals, 日界, 按天统计]
    sources: [Core/DiaryDay.swift]
    answer: Entries before 04:00 belong to the previous day, so that a late bedtime check stays with its evening. Group with `DiaryDay`, not `Calendar.startOfDay`.
  - slug: glu-reminder-cap
    chat: 7
    title: Reminders share 64 notification slots
    category: fact
    keywords: [reminder, local notification, limit, scheduler, 提醒, 本地通知]
    sources: [Reminders/Scheduler.swift]
    answer: iOS keeps only 64 pending notifications and silently drops the rest. Schedule everything through `ReminderScheduler`, which keeps the nearest 60 and refills on launch.
  tasks:
  - prompt: Home screen widget with the latest reading and how long ago it was.
    needs: [glu-units, glu-health-privacy, glu-accessibility]
  - prompt: Two hours after someone logs a meal, ping them to test again. Come up with some friendly copy too.
    needs: [glu-reminder-cap, glu-no-advice, glu-health-privacy]
  - prompt: Write the function behind the weekly summary, mean and min/max for each of the last seven days.
    needs: [glu-units, glu-day-start]
  - prompt: Pull in the carbs people record in other apps through Apple Health.
    needs: [glu-healthkit-echo, glu-health-privacy]
  direct:
  - {prompt: "what conversion factor do we use for mmol", needs: glu-units}
  - {prompt: "what's our deployment target and why", needs: glu-ios16}
  - {prompt: "what do charts need for VoiceOver", needs: glu-accessibility}
  - {prompt: "what are we allowed to put in analytics events?", needs: glu-health-privacy}
  indirect:
  - {prompt: "I logged one at half one last night and it's filed under tuesday, not wednesday", needs: glu-day-start}
  - {prompt: "could we extend the line with a dotted bit showing where they'll be in an hour", needs: glu-no-advice}
  - {prompt: "get rid of all this @Published boilerplate, use the new macro", needs: glu-ios16}
  - {prompt: "user with twelve pill alarms a day says they stop after about five days away from the app", needs: glu-reminder-cap}
  errors:
  - command: xcodebuild test -scheme DiaryCore -destination 'platform=iOS Simulator,name=iPhone 15'
    output: |
      Test Suite 'MealStoreTests' started at 2026-02-03 11:20:41.118.
      Test Case '-[DiaryCoreTests.MealStoreTests testInsert]' started.
      /Users/dev/diary/Tests/MealStoreTests.swift:19: error: -[DiaryCoreTests.MealStoreTests testInsert] : failed: caught error: "unhandled(status: -34018)"
      Test Case '-[DiaryCoreTests.MealStoreTests testInsert]' failed (0.041 seconds).
      ** TEST FAILED **
    needs: glu-keychain-tests
  - command: xcodebuild -scheme Diary build
    output: |
      SwiftDriver Diary normal arm64 com.apple.xcode.tools.swift.compiler
      error: Build input file cannot be found: '/Users/dev/diary/UI/MealRow.swift'. Did you forget to declare this file as an output of a script phase or custom build rule which produces it? (in target 'Diary' from project 'Diary')
      ** BUILD FAILED **
      The following build commands failed:
          SwiftDriver Diary normal arm64
      (1 failure)
    needs: glu-xcodegen
  files:
  - {path: project.yml, needs: [glu-xcodegen, glu-ios16]}
  - {path: Health/Importer.swift, needs: [glu-healthkit-echo]}
  unrelated:
    prompts: ["yes please", "some vs any in swift, quickly", "turn that nested if into a guard", "mark those helpers private", "what does defer do if the function throws", "stash this for now"]
    errors:
    - command: swiftlint --strict
      output: |
        Linting Swift files in current working directory
        Linting 'Array+Chunks.swift' (1/2)
        Linting 'Licences.swift' (2/2)
        Util/Array+Chunks.swift:8:13: error: Identifier Name Violation: Variable name 'n' should be between 3 and 40 characters long (identifier_name)
        Done linting! Found 1 violation, 1 serious in 2 files.
    - command: swift build
      output: |
        Building for debugging...
        Util/Array+Chunks.swift:11:9: error: cannot assign to value: 'result' is a 'let' constant
        11 |         result = []
           |         `- error: cannot assign to value: 'result' is a 'let' constant
        error: fatalError
    files: [Util/Array+Chunks.swift, .swiftlint.yml]

- name: gym-warehouse
  language: en
  notes:
  - slug: gym-model-layers
    chat: 1
    title: Layers and naming of dbt models
    category: decision
    keywords: [staging, mart, naming, ref, model layout, 分层, 命名规范]
    sources: [dbt_project.yml]
    answer: |
      `stg_<source>__<table>` models are views, one for each source table, and only rename and cast; they alone may call `source()`. Joins and logic go in `int_` models. Marts are `fct_` or `dim_`, and the BI tool sees nothing else.

      Every staging model filters out `_sync_deleted` rows. Timestamps end in `_at`, dates in `_on`, and booleans start with `is_`. A mart states its grain in the first line of its description, tests its key with `unique` and `not_null`, and has an enforced contract. Do not drop or rename a mart's column in place: add a model version and give the old one a deprecation date 30 days out.
  - slug: gym-active-member
    chat: 2
    title: Definitions of active member and churn
    category: decision
    keywords: [active member, churn, retention, freeze, KPI, 活跃会员, 流失]
    sources: [models/intermediate/int_member_days.sql]
    answer: |
      These were agreed with finance and the board pack uses them; take them from `int_member_days` and do not derive them again.

      A member is active on a day if they have a paid contract covering it. Visits are irrelevant. Staff, day passes and free trials are not members. A frozen contract is neither active nor churned. Churn is dated to the end of the notice period, not to the cancellation request, and someone who rejoins within 35 days never churned. A move between clubs is not churn, for either club. The monthly rate divides by the active members on the first of the month. The CRM's own `status` field disagrees with all this and must not be used.
  - slug: gym-incremental
    chat: 3
    title: Incremental models over turnstile data
    category: decision
    keywords: [incremental, late data, lookback, full refresh, check-ins, 增量, 迟到数据]
    sources: [models/marts/fct_visits.sql]
    answer: |
      Turnstiles buffer when a club's network is down and upload as much as six days late. So anything built on swipes is incremental with `merge` on a `unique_key`, and selects by `_loaded_at` through the macro `since_last_load()`, never by the time of the swipe. Daily aggregates recompute the last eight days.

      Count visits from `fct_visits`, which folds swipes by one card within 20 minutes into one. Set `on_schema_change: append_new_columns`. Never run `--full-refresh` on `fct_visits` in prod: the raw table keeps 13 months, and the model is the only copy of the years before. Backfill with `--vars` and a date range.
  - slug: gym-personal-data
    chat: 4
    title: Personal data in the warehouse
    category: decision
    keywords: [PII, GDPR, masking, email, minors, export, 个人信息, 脱敏]
    sources: [models/restricted/dim_member_contact.sql]
    answer: |
      Names, emails, phone numbers, birth dates and bank details appear only in models under `models/restricted/`, with the `pii_mask` policy on each such column. Everywhere else a person is `member_key`, with an age band.
      - Answers to the health questionnaire are not modelled at all.
      - Lists for marketing join `dim_consent`, keep only `is_contactable`, and leave out under-18s.
      - Anything for an outside party, franchisees included, is aggregated, and cells of fewer than 10 people are suppressed.
      - No personal data in seeds, snapshots or stored test failures, because the erasure job does not reach them.
  - slug: gym-defer-manifest
    chat: 5
    title: Dev runs must defer to prod
    category: lesson
    keywords: [defer, dev schema, manifest, upstream, 开发环境, 上游表]
    sources: [Makefile]
    answer: "In dev, `Object 'DEV....' does not exist or not authorized` is not a grants problem: the upstream model was never built in your schema. Run `make prod-manifest` and add `--defer --state prod-state/` rather than building all the parents."
  - slug: gym-duplicate-contracts
    chat: 3
    title: The CRM resends contracts and breaks merges
    category: lesson
    keywords: [duplicate row, merge, qualify, CRM, 重复行, 去重]
    sources: []
    answer: "`Duplicate row detected during DML action` came from the CRM sending a contract twice in one load. Keep the newest with `qualify row_number()` on `_loaded_at` before the merge; do not switch off Snowflake's check."
  - slug: gym-fiscal-year
    chat: 2
    title: The financial year starts in September
    category: fact
    keywords: [fiscal year, quarter, calendar, dim_date, 财年, 季度]
    sources: []
    answer: When the business says Q1 it means September to November. Use `fiscal_quarter` and `fiscal_year` from `dim_date`.
  - slug: gym-club-41
    chat: 6
    title: Club 41 has no turnstile data for spring 2025
    category: fact
    keywords: [Harbourside, club 41, data gap, turnstile, 数据缺失, 闸机]
    sources: []
    answer: Harbourside (club 41) was open but had its gates removed from 3 March to 19 May 2025. Its visits are unknown for that time, not zero, so leave it out of year-on-year comparisons.
  - slug: gym-sql-style
    chat: 1
    title: SQL style
    category: preference
    keywords: [SQL style, CTE, subquery, lower case, 代码风格, 子查询]
    sources: [.sqlfluff]
    answer: The developer wants lower-case keywords, CTEs instead of subqueries, and columns named in `group by` rather than numbered.
  - slug: gym-warehouse-size
    chat: 5
    title: Ask before using the large warehouse
    category: preference
    keywords: [warehouse size, credits, cost, Snowflake, 费用, 计算资源]
    sources: []
    answer: Use `WH_DEV_XS` for everything in development. Ask before touching `WH_LOAD_L`; one forgotten session used a week's credits.
  tasks:
  - prompt: Ops want a table of how busy each club is by hour of the day, refreshed nightly, to put in the BI tool.
    needs: [gym-model-layers, gym-incremental, gym-sql-style]
  - prompt: Marketing asked for a list of people who left in Q1, with contact details, for a win-back campaign.
    needs: [gym-active-member, gym-personal-data, gym-fiscal-year]
  - prompt: The class booking system's tables have started landing in raw. Bring them into the project.
    needs: [gym-model-layers, gym-personal-data]
  - prompt: How did footfall in April 2025 compare with April 2024, club by club?
    needs: [gym-club-41, gym-incremental]
  direct:
  - {prompt: "does a frozen contract count as churn", needs: gym-active-member}
  - {prompt: "when does our fiscal year start", needs: gym-fiscal-year}
  - {prompt: "is it safe to full refresh fct_visits", needs: gym-incremental}
  - {prompt: "are joins allowed in staging models?", needs: gym-model-layers}
  indirect:
  - {prompt: "the CRM screen says 48k and our dashboard says 44k, CEO wants to know who's right", needs: gym-active-member}
  - {prompt: "last friday's number went up again since I looked on monday??", needs: gym-incremental}
  - {prompt: "this is crawling, throw more compute at it", needs: gym-warehouse-size}
  - {prompt: "an insurer we partner with wants a row per person with how often they train", needs: gym-personal-data}
  errors:
  - command: dbt run -s fct_pt_sessions
    output: |
      09:41:02  Running with dbt=1.8.7
      09:41:05  1 of 1 START sql table model dbt_dev.fct_pt_sessions ........ [RUN]
      09:41:06  1 of 1 ERROR creating sql table model dbt_dev.fct_pt_sessions  [ERROR in 0.84s]
      09:41:06    Database Error in model fct_pt_sessions (models/marts/fct_pt_sessions.sql)
        002003 (42S02): SQL compilation error:
        Object 'DEV.DBT_DEV.DIM_TRAINER' does not exist or not authorized.
      09:41:06  Done. PASS=0 WARN=0 ERROR=1 SKIP=0 TOTAL=1
    needs: gym-defer-manifest
  - command: dbt build -s fct_contract_changes
    output: |
      06:12:40  1 of 4 START sql incremental model dbt_dev.fct_contract_changes  [RUN]
      06:12:49  Completed with 1 error and 0 warnings:
      06:12:49    Database Error in model fct_contract_changes (models/marts/fct_contract_changes.sql)
        100090 (42P18): Duplicate row detected during DML action
        Row Values: ["c-771902", 17, "UPGRADE", 20481]
      06:12:49  Done. PASS=0 WARN=0 ERROR=1 SKIP=3 TOTAL=4
    needs: gym-duplicate-contracts
  files:
  - {path: models/marts/fct_visits.sql, needs: [gym-incremental]}
  - {path: models/intermediate/int_member_days.sql, needs: [gym-active-member]}
  unrelated:
    prompts: ["k", "what does the minus sign in {%- do", "is count(1) any different from count(*)", "fix the typos in the README", "open a draft PR", "explain lateral flatten"]
    errors:
    - command: dbt parse
      output: |
        10:03:11  Running with dbt=1.8.7
        10:03:12  Encountered an error:
        Compilation Error in macro safe_divide (macros/safe_divide.sql)
          unexpected '}', expected ')'
            line 2
    - command: yamllint .github/
      output: |
        .github/labeler.yml
          1:1       warning  missing document start "---"  (document-start)
          4:3       error    wrong indentation: expected 4 but found 2  (indentation)
          7:22      error    trailing spaces  (trailing-spaces)
          9:14      error    no new line character at the end of file  (new-line-at-end-of-file)
    files: [macros/safe_divide.sql, .github/labeler.yml]

- name: valley-gazette
  language: en
  notes:
  - slug: gaz-page-cache
    chat: 1
    title: Pages are cached for everyone and purged by tag
    category: decision
    keywords: [cache, CDN, revalidate, cookies, personalisation, 缓存, 刷新]
    sources: [app/api/revalidate/route.ts]
    answer: |
      Article and section pages are static and identical for all readers; that is how we survive a flood or an election night on two small servers.
      - Never call `cookies()` or `headers()` in their server components or layouts. One such call in the header made the whole site dynamic.
      - Anything about the reader is a client component that fetches from `/api/me/*` after load, with `private, no-store`.
      - Fetch content with `cms()` and tag it `article:<id>` or `section:<slug>`. The CMS webhook purges by tag, so do not add timed revalidation.
      - The CDN ignores every query parameter except `page`.
  - slug: gaz-paywall
    chat: 2
    title: Paywall rules
    category: decision
    keywords: [paywall, subscriber, premium, teaser, meter, 付费墙, 订阅]
    sources: [lib/access.ts]
    answer: |
      For a premium article only the first two paragraphs may reach someone who has not paid. That covers HTML, RSC payloads, feeds, search results, structured data and any derived form such as audio or summaries. Hiding the rest with CSS is not acceptable. Use `teaserOf(article)`; the full body comes only from `/api/me/body`, after `canRead()`.

      Death notices and anything tagged `public-safety` are always free, whatever the editor ticked. There is no meter of free articles any more. Print subscribers count as subscribers once they have linked their account. If the subscription service is down, `canRead()` lets signed-in readers through.
  - slug: gaz-third-party
    chat: 3
    title: Embeds and third-party scripts wait for consent
    category: decision
    keywords: [consent, embed, iframe, third party, CSP, tracking, 第三方脚本, 用户同意]
    sources: [components/ConsentGate.tsx]
    answer: |
      The browser may contact no other company before the reader agrees; the regulator has already written to us once.
      - Wrap videos, social posts, maps and widgets in `<ConsentGate vendor="...">`, which shows a click-to-load placeholder of the same height.
      - Add the vendor to `consent/vendors.ts` and its origins to the CSP in `middleware.ts`, or it works in dev and is blocked in production.
      - Fonts and thumbnails are served from our own domain, including the placeholder's.
      - Scripts load with `lazyOnload`, and never in the root layout.
      - Our own cookieless page counter is the only thing exempt.
  - slug: gaz-legal-takedown
    chat: 4
    title: Corrections, embargoes and legal removals
    category: fact
    keywords: [takedown, embargo, correction, court order, unpublish, 撤稿, 更正]
    sources: [lib/visibility.ts]
    answer: |
      Every list, feed, mail or index of articles must filter with `isVisible()`. The CMS API also returns pieces under embargo and pieces in the state `legal_hold`, with nothing else to tell them apart.

      A legal removal has to vanish everywhere within 15 minutes, so anything that keeps its own copy of a headline or text must subscribe to `article.withdrawn`; better still, keep only ids. The URL then answers 410, not 404 or a redirect. Court reports never get comments or automatic "related" links, which could identify a protected person. A correction is appended with its date; we do not change a published text silently.
  - slug: gaz-hydration-dates
    chat: 5
    title: Relative times cause hydration errors
    category: lesson
    keywords: [hydration, relative time, date, mismatch, 水合, 时间显示]
    sources: [components/TimeAgo.tsx]
    answer: "`Hydration failed because the server rendered text didn't match` came from working out \"5 minutes ago\" during render. Use `<TimeAgo>`, which prints the absolute time first; do not add `suppressHydrationWarning`."
  - slug: gaz-cms-429
    chat: 1
    title: Builds hit the CMS rate limit
    category: lesson
    keywords: [build, rate limit, "429", generateStaticParams, prerender, 限流, 构建]
    sources: []
    answer: "`next build` failed while prerendering with `429 Too Many Requests` from the CMS. Return at most 150 items from any `generateStaticParams` and let the rest render on first request."
  - slug: gaz-photo-credit
    chat: 4
    title: Photos always carry their credit
    category: fact
    keywords: [photo, credit, agency, licence, image, 图片署名, 版权]
    sources: [components/Photo.tsx]
    answer: Render editorial images with `<Photo>`, which prints the credit, even on thumbnails. The agency bills us for each uncredited use, and its pictures are licensed for the website only, not for mail or social cards.
  - slug: gaz-old-urls
    chat: 6
    title: Articles are found by the id at the end of the URL
    category: decision
    keywords: [URL, slug, redirect, permalink, 链接, 重定向]
    sources: []
    answer: Only the trailing number in an article URL identifies it; a wrong section or slug redirects with 308. Editors rewrite headlines all day, so never look up or key anything by slug.
  - slug: gaz-css-modules
    chat: 5
    title: Styling is CSS Modules
    category: preference
    keywords: [CSS Modules, Tailwind, styling, UI kit, 样式, 组件库]
    sources: []
    answer: The developer wants CSS Modules with the variables in `styles/tokens.css`. No Tailwind, CSS-in-JS or component kits.
  - slug: gaz-welsh
    chat: 7
    title: Welsh articles need their own lang attribute
    category: fact
    keywords: [Welsh, lang, bilingual, screen reader, 威尔士语, 语言属性]
    sources: []
    answer: About one article in ten is in Welsh, mixed into the same lists. Put `lang={article.lang}` on each headline and body, or screen readers and hyphenation treat it as English.
  tasks:
  - prompt: Let signed-in readers bookmark stories, with a little filled/unfilled icon on the article page and a page listing what they saved.
    needs: [gaz-page-cache, gaz-legal-takedown, gaz-old-urls]
  - prompt: We need an RSS feed for each section.
    needs: [gaz-paywall, gaz-legal-takedown]
  - prompt: Sport want to drop the league's live score widget into match reports. They sent me a script tag.
    needs: [gaz-third-party]
  - prompt: Generate the HTML for a morning newsletter from yesterday's top five stories, picture and opening text for each.
    needs: [gaz-photo-credit, gaz-legal-takedown, gaz-paywall]
  direct:
  - {prompt: "which articles are always outside the paywall", needs: gaz-paywall}
  - {prompt: "what status code for a legal takedown", needs: gaz-legal-takedown}
  - {prompt: "can I use tailwind here", needs: gaz-css-modules}
  - {prompt: "how does cache purging work when an editor publishes", needs: gaz-page-cache}
  indirect:
  - {prompt: "?sort=oldest works on my machine but live it gives the same list as without", needs: gaz-page-cache}
  - {prompt: "the flood map shows locally and is an empty box on the real site", needs: gaz-third-party}
  - {prompt: "that tiny grey name under each thumbnail is clutter, lose it", needs: gaz-photo-credit}
  - {prompt: "a blind reader wrote in, the Eisteddfod headlines are read out as gibberish", needs: gaz-welsh}
  errors:
  - command: npx playwright test live-blog
    output: |
      1) [chromium] › live-blog.spec.ts:12:5 › has no page errors
         Error: Hydration failed because the server rendered text didn't match the client. As a result this tree will be regenerated on the client.
           <LiveEntry id="e91">
             <span className="Entry_stamp__x1">
         +     3 minutes ago
         -     2 minutes ago
      1 failed
    needs: gaz-hydration-dates
  - command: npm run build
    output: |
      ✓ Compiled successfully
        Generating static pages (1204/4816)
      Error occurred prerendering page "/topics/planning-appeals".
      Error: CMS request failed: 429 Too Many Requests
          at cms (.next/server/chunks/412.js:1:2281)
      Export encountered an error on /topics/[topic]/page, exiting the build.
    needs: gaz-cms-429
  files:
  - {path: lib/access.ts, needs: [gaz-paywall]}
  - {path: components/Photo.tsx, needs: [gaz-photo-credit]}
  unrelated:
    prompts: ["great, next one", "type vs interface, does it matter", "pull that into its own hook", "what does satisfies do", "remove the unused props", "undo that last bit"]
    errors:
    - command: npm run dev
      output: |
        ⨯ Failed to start server
        Error: listen EADDRINUSE: address already in use :::3000
            at Server.setupListenHandle [as _listen2] (node:net:1908:16)
          code: 'EADDRINUSE',
          port: 3000
    - command: npx tsc --noEmit
      output: |
        lib/clamp.ts:4:3 - error TS2322: Type 'string' is not assignable to type 'number'.

        4   return n.toFixed(0)
            ~~~~~~
        Found 1 error in lib/clamp.ts:4
    files: [lib/clamp.ts, .prettierrc]

- name: tape-echo-plugin
  language: en
  notes:
  - slug: echo-audio-thread
    chat: 1
    title: What the audio thread may do
    category: decision
    keywords: [real-time, processBlock, allocation, lock, FIFO, 音频线程, 实时]
    sources: [Source/Processor.cpp]
    answer: |
      Nothing reached from `processBlock` may allocate, lock, log, touch a file or build a `juce::String`.
      - Size buffers in `prepareToPlay`. Some hosts send more samples than they announced, or none, so work in chunks of at most 64.
      - Data for the editor goes through `ScopeFifo` or an atomic, and the editor polls at 30 Hz. No `triggerAsyncUpdate` and no listeners from the audio side.
      - Large objects are built on the message thread and handed over with `SwapSlot`, which also sends the old one back to be freed.
      - The editor may not exist, so the processor never holds a pointer to it.
      - Check with the `rtsan` preset before merging.
  - slug: echo-parameters
    chat: 2
    title: Parameters must not break saved sessions
    category: decision
    keywords: [parameter, automation, ID, range, session recall, 参数, 自动化]
    sources: [Source/Params.h]
    answer: |
      Customers reopen mixes years later and expect the same sound.
      - A shipped parameter's id, range, skew and position never change; hosts store automation as 0 to 1. For a wider range, add a new parameter and hide the old one.
      - New ones go at the end of `Params.h`, with a version hint one higher than the last release's, or Logic mixes up the lanes.
      - The default of a new parameter must leave the sound as it was.
      - A choice list cannot grow, since that shifts the normalised values.
      - Continuous values are smoothed over 25 ms.
      - Give each a short name of at most 8 characters for control surfaces.
  - slug: echo-dsp-checks
    chat: 3
    title: Requirements for a new DSP stage
    category: decision
    keywords: [DSP, oversampling, sample rate, aliasing, null test, latency, 过采样, 采样率]
    sources: [Source/dsp/Chain.h]
    answer: |
      A stage has to sound the same from 44.1 to 192 kHz, so constants are in seconds or hertz, never in samples.

      Anything non-linear goes inside the existing 4x oversampled section of `Chain.h`; do not add another oversampler, because the reported latency is fixed at 38 samples. Filters in the feedback loop are TPT state-variable ones in double precision, as biquads blew up under modulation. Noise takes its seed from `reset()`, so that two bounces are identical, and fades out when the input is silent. `ctest -R golden` must null against the reference renders to -110 dB, and those are regenerated only with the developer's agreement.
  - slug: echo-shipping
    chat: 4
    title: Building the installers
    category: fact
    keywords: [release, installer, notarise, codesign, AAX, pluginval, 发布, 签名]
    sources: [packaging/build_mac.sh]
    answer: |
      1. Set the version in `CMakeLists.txt`; Logic rescans only when it changes.
      2. Build the `dist` preset, which is universal and targets macOS 10.13.
      3. Run `pluginval --strictness-level 10` on the VST3 and the AU.
      4. Wrap the AAX on the studio Mac mini, which has the signing dongle. This comes before Apple's signing, not after.
      5. Run `packaging/build_mac.sh`, which signs, notarises and staples.
      6. Take the Windows installer from CI, never from a local build.
      7. Archive the dSYM and PDB files in `symbols/<version>`.

      Betas take the same steps with `-DBETA_DAYS=45`, since testers cannot load unsigned builds.
  - slug: echo-auval-cache
    chat: 5
    title: auval does not see a fresh build
    category: lesson
    keywords: [auval, Audio Unit, registrar, cache, 插件扫描, 缓存]
    sources: []
    answer: "`auval` saying `didn't find the component` right after a build is macOS's stale component cache, not a wrong plugin code. Run `scripts/refresh_au.sh` and try again."
  - slug: echo-binarydata
    chat: 5
    title: New assets need a CMake reconfigure
    category: lesson
    keywords: [BinaryData, assets, CMake, glob, 资源文件, 重新配置]
    sources: [Assets/CMakeLists.txt]
    answer: "`no member named ... in namespace 'BinaryData'` after adding an image means that the asset glob is stale. Rerun `cmake --preset dev`; note that hyphens are dropped from the symbol's name."
  - slug: echo-vector-ui
    chat: 6
    title: The editor is drawn in vectors without OpenGL
    category: decision
    keywords: [editor, SVG, OpenGL, resize, drawing, 界面绘制, 矢量]
    sources: [Source/ui/Editor.cpp]
    answer: Controls are paths or SVG, laid out on a 720x400 grid that is scaled as a whole. No bitmaps, and no OpenGL, which gave black windows in two Windows hosts.
  - slug: echo-no-gpl
    chat: 4
    title: No GPL code
    category: fact
    keywords: [licence, GPL, dependency, FFTW, 许可证, 开源协议]
    sources: []
    answer: The plugin is closed source, so GPL and LGPL code is out, FFTW and Rubber Band included. MIT and BSD are fine once listed in `THIRD_PARTY.txt`.
  - slug: echo-runaway
    chat: 3
    title: Self-oscillation is intended
    category: decision
    keywords: [feedback, self-oscillation, runaway, limiter, 自激, 反馈]
    sources: []
    answer: Feedback goes to 115% on purpose, so that the echo builds up and howls like the hardware. The tape saturator keeps it bounded; do not clamp it or add a limiter.
  - slug: echo-tempo-fallback
    chat: 1
    title: Host tempo may be missing
    category: fact
    keywords: [tempo, BPM, playhead, sync, standalone, 速度同步, 宿主]
    sources: [Source/Tempo.h]
    answer: Video editors and the standalone app give no tempo, and one host reports 0 while stopped. Read it through `Tempo::current()`, which keeps the last good value and starts from 120.
  tasks:
  - prompt: Add a "worn tape" knob that brings in crackle and a bit of extra distortion on the repeats.
    needs: [echo-parameters, echo-dsp-checks, echo-audio-thread]
  - prompt: I'd like a live spectrum of the wet signal behind the controls. Use whatever FFT library is fastest.
    needs: [echo-audio-thread, echo-vector-ui, echo-no-gpl]
  - prompt: People keep asking for longer delays. Take the maximum from 1.2 s to 3 s.
    needs: [echo-parameters]
  - prompt: Get what's on main to the beta testers today.
    needs: [echo-shipping]
  direct:
  - {prompt: "how much latency do we report", needs: echo-dsp-checks}
  - {prompt: "does AAX wrapping come before or after codesign", needs: echo-shipping}
  - {prompt: "is LGPL ok for us?", needs: echo-no-gpl}
  - {prompt: "why no OpenGL again", needs: echo-vector-ui}
  indirect:
  - {prompt: "a customer says with the big knob fully up it gets louder and louder and never dies away", needs: echo-runaway}
  - {prompt: "stick dotted sixteenths in the division dropdown, between the other two", needs: echo-parameters}
  - {prompt: "print the delay time to a file every block so I can graph it", needs: echo-audio-thread}
  - {prompt: "what would quarter notes even mean when it's loaded in Premiere", needs: echo-tempo-fallback}
  errors:
  - command: auval -v aufx Tpe2 Wrbl
    output: |
      AU Validation Tool
      Version: 1.10.0
      --------------------------------------------------
      VALIDATING AUDIO UNIT: 'aufx' - 'Tpe2' - 'Wrbl'
      --------------------------------------------------
      ERROR: Cannot get Component's Name strings
      ERROR: Error from retrieving Component Version: -50
      FATAL ERROR: didn't find the component
    needs: echo-auval-cache
  - command: cmake --build --preset dev
    output: |
      [7/31] Building CXX object CMakeFiles/Echo.dir/Source/ui/Reels.cpp.o
      Source/ui/Reels.cpp:27:48: error: no member named 'reelleft_svg' in namespace 'BinaryData'
         27 |     left = Drawable::createFromImageData (BinaryData::reelleft_svg,
      1 error generated.
      ninja: build stopped: subcommand failed.
    needs: echo-binarydata
  files:
  - {path: Source/Params.h, needs: [echo-parameters]}
  - {path: Source/dsp/Chain.h, needs: [echo-dsp-checks]}
  unrelated:
    prompts: ["mm, go ahead", "what's -6 dB as a linear gain", "constexpr vs consteval?", "sort the includes", "that comment is out of date, reword it", "what did you just change"]
    errors:
    - command: cmake --build --preset dev
      output: |
        [3/9] Building CXX object CMakeFiles/Echo.dir/Source/util/NoteNames.cpp.o
        Source/util/NoteNames.cpp:15:12: error: use of undeclared identifier 'ocatve'; did you mean 'octave'?
           15 |     return ocatve - 1;
        1 error generated.
        ninja: build stopped: subcommand failed.
    - command: git push
      output: |
        To git.example.com:audio/echo.git
         ! [rejected]        main -> main (fetch first)
        error: failed to push some refs to 'git.example.com:audio/echo.git'
        hint: Updates were rejected because the remote contains work that you do not
        hint: have locally.
    files: [Source/util/NoteNames.cpp, .gitattributes]

- name: orchard-rover
  language: en
  notes:
  - slug: rover-motion-path
    chat: 1
    title: All motion commands pass the mux and the safety gate
    category: decision
    keywords: [cmd_vel, twist_mux, safety, speed limit, e-stop, 速度指令, 安全]
    sources: [rover_bringup/config/twist_mux.yaml]
    answer: |
      No node publishes to `/cmd_vel`. Publish to `/cmd_vel_in/<name>` and register that in `twist_mux.yaml` with a priority below the handheld remote's 90. The output then passes `safety_gate`.
      - Publish at 20 Hz; the gate stops the rover after 250 ms of silence.
      - The limits are 1.4 m/s, or 0.5 m/s with a person within 5 m, and 0.3 m/s in reverse, where there is no lidar.
      - No turning on the spot with a loaded bin, which tears up the turf; the minimum radius is 1.8 m.
      - After an emergency stop nothing resumes by itself. A person has to press the green button.
      - Changes to `safety_gate` need a second reviewer.
  - slug: rover-node-conventions
    chat: 2
    title: How to write a new node
    category: decision
    keywords: [node, lifecycle, parameters, diagnostics, launch, 节点, 生命周期]
    sources: [rover_bringup/launch/rover.launch.py]
    answer: |
      Whatever runs on the rover is a C++ lifecycle node, added to the manager's list in `rover.launch.py`. Python is for offline tools only, as the computer has no CPU to spare.

      Parameters are declared with `generate_parameter_library`, with bounds, and the unit is in the name (`timeout_s`). Custom messages live in `rover_msgs` alone. Take time from the node's clock, never from `std::chrono`, or bag replay breaks. Each node reports to `/diagnostics` at 1 Hz; one that is silent for three seconds puts the rover on hold. Never wait on a service inside a callback. Nodes that consume point clouds or images are loaded into the `perception` container, to avoid copies.
  - slug: rover-localisation
    chat: 3
    title: Frames, and GNSS under the canopy
    category: fact
    keywords: [tf, frame, GNSS, RTK, odom, map, canopy, 坐标系, 定位]
    sources: [rover_nav/config/ekf.yaml]
    answer: |
      RTK is trustworthy only on the headlands. Under the canopy it wanders by up to 2 m while still reporting a fix, so inside a row we steer by the lidar's trunk lines and the EKF ignores GNSS.

      As a result `map` jumps when the rover leaves a row. Control and tracking work in `odom`; only goals use `map`. Anything to be found again later is stored as block, row and tree number from `/row_position`, not as latitude and longitude. Look up transforms at the message's stamp, not at time zero. `base_link` is the middle of the rear axle at ground level, and sensor offsets come only from the URDF.
  - slug: rover-field-test
    chat: 4
    title: Before code runs on the real rover
    category: fact
    keywords: [field test, deploy, simulation, rosbag, spotter, 实车测试, 仿真]
    sources: [tools/push_to_rover.sh]
    answer: |
      1. `make sim-regress` must pass in all three worlds, including `slope_wet`.
      2. Replay the bags in `bags/golden` if perception changed.
      3. Build the arm64 image on the workstation; compiling on the rover overheats it.
      4. `tools/push_to_rover.sh r2` installs it in the spare slot. Only r2 is for experiments; r1 belongs to the grower.
      5. The first run is on the stands, wheels off the ground.
      6. Outside, a second person holds the remote stop, and recording is on.

      The agent never starts the drive stack remotely: the person beside the rover does. There is no testing on spraying days, which are on the shed calendar.
  - slug: rover-qos
    chat: 2
    title: Sensor topics are best effort
    category: lesson
    keywords: [QoS, best effort, reliable, subscription, no messages, 收不到消息, 订阅]
    sources: []
    answer: "A subscriber got nothing and logged `offering incompatible QoS ... RELIABILITY_QOS_POLICY`. Our drivers publish best effort, so subscribe with `rclcpp::SensorDataQoS()`; do not make the driver reliable, which stalls it over Wi-Fi."
  - slug: rover-colcon-memory
    chat: 5
    title: Parallel builds run out of memory
    category: lesson
    keywords: [colcon, cc1plus, out of memory, PCL, 编译, 内存不足]
    sources: []
    answer: "`Killed signal terminated program cc1plus` is the PCL packages exhausting the dev container's memory. Build with `MAKEFLAGS=-j3 colcon build --executor sequential`."
  - slug: rover-tall-grass
    chat: 3
    title: Points below 35 cm are not obstacles
    category: decision
    keywords: [grass, obstacle height, costmap, lidar filter, 杂草, 障碍物]
    sources: [rover_nav/config/costmap.yaml]
    answer: The costmap ignores lidar points below 0.35 m, because uncut grass stopped the rover every few metres. Low objects are left to the bumper and the camera.
  - slug: rover-no-uplink
    chat: 6
    title: There is no network in the rows
    category: fact
    keywords: [connectivity, Wi-Fi, upload, offline, dock, 网络, 离线]
    sources: []
    answer: The rover has a connection only at the shed. Write data to `/data/spool`, which is uploaded on docking; nothing in the field may depend on a server.
  - slug: rover-battery-soc
    chat: 6
    title: Use the BMS charge figure, not the voltage
    category: fact
    keywords: [battery, state of charge, LiFePO4, BMS, 电量, 电压]
    sources: []
    answer: The LiFePO4 pack's voltage is nearly flat from 90% down to 20%, so use `percentage` from `/bms/state`. Getting home from the far block takes 18%.
  - slug: rover-humble
    chat: 5
    title: We stay on ROS 2 Humble
    category: decision
    keywords: [Humble, Jazzy, distro, upgrade, 发行版, 升级]
    sources: []
    answer: The camera vendor's driver exists only for Humble, so we stay on it. Examples for Jazzy's Nav2 use different plugin names and will not load.
  tasks:
  - prompt: Add a follow-me mode, where the rover trails a picker down the row a couple of metres behind.
    needs: [rover-motion-path, rover-node-conventions, rover-localisation]
  - prompt: When the camera spots a broken irrigation line, record where it is and let the grower's dashboard know.
    needs: [rover-localisation, rover-no-uplink, rover-node-conventions]
  - prompt: The new row-end turn looks fine in unit tests. Let's try it for real this afternoon, get it ready.
    needs: [rover-field-test]
  - prompt: Write the condition that decides when to give up the job and head back to charge.
    needs: [rover-battery-soc]
  direct:
  - {prompt: "what's the speed limit in reverse", needs: rover-motion-path}
  - {prompt: "where exactly is base_link", needs: rover-localisation}
  - {prompt: "what's keeping us on humble", needs: rover-humble}
  - {prompt: "are python nodes allowed on the robot", needs: rover-node-conventions}
  indirect:
  - {prompt: "it drove straight into a crate lying on its side, didn't even show in rviz", needs: rover-tall-grass}
  - {prompt: "every time it comes out from the trees the marker hops a metre sideways", needs: rover-localisation}
  - {prompt: "could we send each frame to a hosted model to count apples as it drives", needs: rover-no-uplink}
  - {prompt: "once the red button's released it should just carry on by itself, the pickers find it annoying", needs: rover-motion-path}
  errors:
  - command: timeout 20 ros2 launch rover_perception trunk_width.launch.py
    output: |
      [INFO] [launch]: Default logging verbosity is set to INFO
      [INFO] [trunk_width-1]: process started with pid [20417]
      [trunk_width-1] [WARN] [1770112841.204] [trunk_width]: New publisher discovered on topic '/lidar/points', offering incompatible QoS. No messages will be sent to it. Last incompatible policy: RELIABILITY_QOS_POLICY
      [trunk_width-1] [ERROR] [1770112851.210] [trunk_width]: no input for 10 s
      [ERROR] [trunk_width-1]: process has died [pid 20417, exit code 1]
    needs: rover-qos
  - command: colcon build
    output: |
      Starting >>> rover_perception
      --- stderr: rover_perception
      c++: fatal error: Killed signal terminated program cc1plus
      compilation terminated.
      gmake[2]: *** [CMakeFiles/ground_fit.dir/build.make:76: CMakeFiles/ground_fit.dir/src/ground_fit.cpp.o] Error 1
      ---
      Failed   <<< rover_perception [3min 12s, exited with code 2]
    needs: rover-colcon-memory
  files:
  - {path: rover_nav/config/costmap.yaml, needs: [rover-tall-grass]}
  - {path: rover_bringup/config/twist_mux.yaml, needs: [rover-motion-path]}
  unrelated:
    prompts: ["alright", "how do I wrap an angle to plus minus pi", "pass that vector by const ref", "what's the I term for in a PID, intuitively", "add the licence header to these files", "summarise what we did"]
    errors:
    - command: build/rover_util/test_ring
      output: |
        [ RUN      ] Ring.WrapsAround
        rover_util/test/test_ring.cpp:24: Failure
        Expected equality of these values:
          ring.size()
            Which is: 5
          4
        [  FAILED  ] Ring.WrapsAround (0 ms)
    - command: xmllint --noout rover_util/package.xml
      output: |
        rover_util/package.xml:9: parser error : Opening and ending tag mismatch: license line 9 and licence
          <license>MIT</licence>
                                ^
        rover_util/package.xml:16: parser error : Premature end of data in tag package line 2
        ^
    files: [rover_util/include/ring.hpp, rover_util/package.xml]

- name: shift-payroll
  language: en
  notes:
  - slug: pay-closed-runs
    chat: 1
    title: A finalised pay run is never changed
    category: decision
    keywords: [pay run, finalised, adjustment, back pay, immutable, 补发, 工资结算]
    sources: [src/Payroll.Domain/PayRun.cs]
    answer: |
      Once a run is `Finalised` it has been reported to the tax office, and its lines are never updated, deleted or recalculated, not even by a support script.

      A mistake or a backdated change becomes an `Adjustment` in the next open run. `RetroCalculator` works out the old period again in memory and posts only the difference, with `RelatesToPeriod` set. It is taxed when paid, not when earned. Recovering an overpayment needs the employee's recorded agreement and may take at most 10% of a period's net pay. Payslips are served from the PDF stored at finalisation and are not rendered again, so template changes affect only future runs.
  - slug: pay-effective-dates
    chat: 2
    title: Rates and contracts are effective-dated
    category: decision
    keywords: [effective date, rate, history, AsOf, valid from, 生效日期, 时薪]
    sources: [src/Payroll.Domain/Dated.cs]
    answer: |
      Anything that affects pay (hourly rates, contracted hours, premiums, statutory thresholds) is a series of rows with `ValidFrom` and an exclusive `ValidTo`, both `DateOnly`. There is no "current rate" column, and no such number is a constant in code.

      To change a value call `Supersede(from, value)`, which closes one row and opens the next. Read with `.AsOf(date)`, where the date is the day on which the shift was worked, not today and not pay day. A shift that crosses midnight belongs wholly to the day on which it started. A change in the middle of a period gives two payslip lines, never an average. Future-dated rows are normal.
  - slug: pay-new-element
    chat: 3
    title: Adding a pay element
    category: fact
    keywords: [pay element, allowance, deduction, premium, ledger code, 薪资项, 津贴]
    sources: [src/Payroll.Engine/ElementOrder.cs]
    answer: |
      Each kind of earning or deduction is a class that implements `IPayElement`, with no I/O; all its inputs come from `PayContext`.
      1. Place it in `ElementOrder.cs`. The order is explicit, and nothing is found by reflection.
      2. Set all four flags: `Taxable`, `Pensionable`, `CountsForHolidayPay` and `CountsForMinimumWage`. Ask the payroll specialist; do not guess them.
      3. Map it to a ledger code, or the accounting export rejects the whole run.
      4. Fill in `Explanation` with the sum in words, which is printed on the payslip.
      5. Add a worked example from the specialist to `tests/Cases/`.

      It ships switched off, and each employer opts in.
  - slug: pay-handlers
    chat: 4
    title: Access checks and audit in handlers
    category: decision
    keywords: [authorisation, audit, manager, site, handler, 权限, 审计]
    sources: [src/Payroll.Api/Security/Policies.cs]
    answer: |
      Every endpoint names a policy from `Policies.cs`; a bare `[Authorize]` fails review.
      - Site managers see hours for their own sites but never rates, pay or totals from which pay could be worked out. Only `PayrollAdmin` sees money, apart from employees seeing their own.
      - Nobody approves a change to their own record.
      - A change of bank details needs a second admin and sends a notice to the employee's previous email address; this is the usual route for fraud.
      - Reading or exporting another person's pay calls `IAudit.Viewed()` with the ids of the people concerned.
      - Bulk imports run the same commands row by row, so that none of this is skipped.
  - slug: pay-ef-startup
    chat: 5
    title: dotnet ef needs the Migrator as its startup project
    category: lesson
    keywords: [EF Core, migration, DbContext, design time, 迁移, 启动项目]
    sources: []
    answer: "`Unable to create a 'DbContext'` from `dotnet ef` arises because the API's context needs a tenant from the request. Pass `-p src/Payroll.Data -s src/Payroll.Migrator`; do not add a parameterless constructor."
  - slug: pay-icu
    chat: 6
    title: Alpine images need ICU
    category: lesson
    keywords: [culture, ICU, Alpine, globalization, Docker, 区域设置, 镜像]
    sources: [deploy/Dockerfile]
    answer: "A container died with `CultureNotFoundException: Only the invariant culture is supported`. Base every service on our `runtime-icu` stage in `deploy/Dockerfile`; switching the code to the invariant culture prints the wrong currency sign."
  - slug: pay-rounding
    chat: 3
    title: Round each line, away from zero
    category: decision
    keywords: [rounding, decimal, midpoint, penny, 四舍五入, 精度]
    sources: [src/Payroll.Domain/Money.cs]
    answer: Round once for each payslip line with `Money.Round`, which rounds halves away from zero; totals are sums of rounded lines. Plain `Math.Round` rounds to even and disagrees with the customers' spreadsheets.
  - slug: pay-bank-file
    chat: 7
    title: The bank file allows 18 plain characters for a name
    category: fact
    keywords: [bank file, fixed width, ASCII, payee name, 银行文件, 代发]
    sources: [src/Payroll.Export/BankFile.cs]
    answer: The payment file is fixed-width upper-case ASCII with CRLF, and names are cut to 18 characters. One accented letter makes the bank reject the entire file, so pass all text through `BankText.Fold()`.
  - slug: pay-no-mediatr
    chat: 4
    title: No MediatR or repositories
    category: preference
    keywords: [MediatR, repository, AutoMapper, architecture, 架构, 仓储]
    sources: []
    answer: The developer wants plain handler classes that use the `DbContext` directly. No MediatR, AutoMapper or repository layer.
  - slug: pay-no-prod-copies
    chat: 5
    title: Production data is never copied
    category: decision
    keywords: [production data, dump, reproduce, anonymise, 生产数据, 复现]
    sources: []
    answer: Never restore a production backup locally or on staging. To reproduce a calculation, have support download the anonymised case bundle and run it with `tools/Replay`.
  tasks:
  - prompt: A care home customer pays an extra 1.50 an hour between 22:00 and 06:00. We need to support that.
    needs: [pay-new-element, pay-effective-dates, pay-rounding]
  - prompt: Let admins upload a CSV of pay rises. Some of them will have started a couple of months ago.
    needs: [pay-effective-dates, pay-closed-runs, pay-handlers]
  - prompt: Add an endpoint so that staff can update the account their wages go to.
    needs: [pay-handlers, pay-no-mediatr]
  - prompt: Employers want their own free-text reference to appear on the employee's bank statement.
    needs: [pay-bank-file]
  direct:
  - {prompt: "which rounding mode do we use", needs: pay-rounding}
  - {prompt: "is ValidTo inclusive?", needs: pay-effective-dates}
  - {prompt: "what flags does a pay element have to set", needs: pay-new-element}
  - {prompt: "can site managers see rates", needs: pay-handlers}
  indirect:
  - {prompt: "someone got 8 hours too few in January, can you just fix the row", needs: pay-closed-runs}
  - {prompt: "can't repro it. grab last night's backup and load it on my machine", needs: pay-no-prod-copies}
  - {prompt: "nobody at that hotel got paid, and the only thing new is a starter with an ë in her name", needs: pay-bank-file}
  - {prompt: "we changed the logo but last year's PDFs still have the old one", needs: pay-closed-runs}
  errors:
  - command: dotnet ef migrations add AddLeaveBalance -p src/Payroll.Data -s src/Payroll.Api
    output: |
      Build started...
      Build succeeded.
      An error occurred while accessing the Microsoft.Extensions.Hosting services. Continuing without the application service provider.
      Unable to create a 'DbContext' of type 'PayrollDb'. The exception 'Unable to resolve service for type 'Payroll.Data.ITenant' while attempting to activate 'Payroll.Data.PayrollDb'.' was thrown while attempting to create an instance.
      For the different patterns supported at design time, see the documentation.
    needs: pay-ef-startup
  - command: docker compose run --rm reminders
    output: |
      info: Microsoft.Hosting.Lifetime[0]
            Application started.
      Unhandled exception. System.Globalization.CultureNotFoundException: Only the invariant culture is supported in globalization-invariant mode. (Parameter 'name')
      en-GB is an invalid culture identifier.
         at System.Globalization.CultureInfo.GetCultureInfo(String name)
         at Payroll.Reminders.Worker.ExecuteAsync(CancellationToken ct) in /src/Worker.cs:line 31
    needs: pay-icu
  files:
  - {path: src/Payroll.Domain/PayRun.cs, needs: [pay-closed-runs]}
  - {path: src/Payroll.Export/BankFile.cs, needs: [pay-bank-file]}
  unrelated:
    prompts: ["fine by me", "record vs record struct?", "switch these to file-scoped namespaces", "make that a switch expression", "what does ConfigureAwait(false) buy me", "pick up where you left off"]
    errors:
    - command: dotnet build
      output: |
        Determining projects to restore...
        /src/Payroll.Common/Ordinals.cs(14,31): error CS1002: ; expected [/src/Payroll.Common/Payroll.Common.csproj]
        Build FAILED.
            0 Warning(s)
            1 Error(s)
    - command: dotnet test --filter Ordinals
      output: |
        Failed Payroll.Tests.OrdinalsTests.Eleventh [4 ms]
        Error Message:
         Assert.Equal() Failure: Strings differ
        Expected: "11th"
        Actual:   "11st"
        Failed!  - Failed: 1, Passed: 6, Skipped: 0, Total: 7
    files: [src/Payroll.Common/Ordinals.cs, src/Payroll.Api/wwwroot/robots.txt]

- name: rider-app
  language: zh
  notes:
  - slug: rider-coordinates
    chat: 1
    title: 坐标系和距离的约定
    category: decision
    keywords: [坐标系, 偏移, 经纬度, 距离, GCJ-02, WGS84, coordinates]
    sources: [lib/geo/coord.dart]
    answer: |
      App 内部和后端接口一律用 GCJ-02，类型是 `GcjPoint`，不要传裸的两个 double，转换只在 `lib/geo/coord.dart` 里做。
      - 高德定位 SDK 返回的已经是 GCJ-02，不要再转一次，转两次会偏出几百米。
      - 照片 EXIF 和电动车中控上报的是 WGS84，进来就转。
      - 唤起百度地图要转成 BD-09，唤起高德和腾讯不用转。
      - 接口里的字符串是经度在前、纬度在后，而地图插件的构造函数是纬度在前。
      - 给骑手看的距离和计费距离都用后端返回的骑行距离；直线距离只用来判断是否到店、到客，半径 150 米，商场店放宽到 300 米。
      - 带模拟定位标记的点照常上报并打标，客户端不拦截，交给风控判断。
  - slug: rider-permissions
    chat: 2
    title: 申请系统权限和接入 SDK 的合规要求
    category: decision
    keywords: [权限申请, 隐私合规, 应用商店, 审核, SDK, permission, privacy]
    sources: [lib/core/permission_gate.dart]
    answer: |
      我们被应用商店下架过一次，之后定了这些规矩：
      - 用户同意隐私政策之前，不初始化任何第三方 SDK，也不读设备标识。新 SDK 的初始化放进 `afterConsent()`，并确认它没有通过 ContentProvider 自启动。
      - 权限只在用到的那一刻申请，统一走 `PermissionGate.request()`，它会同时在屏幕顶部显示用途说明；不要直接调 `permission_handler`。
      - 被拒绝后 48 小时内不能再弹，而且其他功能必须照常可用。
      - 选图用系统选择器，不申请整个相册的读取权限；不读通讯录和剪贴板。
      - 新增权限或 SDK 要同步更新 `assets/privacy/sdk_list.json`，并在提审前通知法务改隐私政策。
  - slug: rider-weak-network
    chat: 3
    title: 配送动作在弱网下先入队
    category: decision
    keywords: [弱网, 离线队列, 送达, 上传, 重试, offline queue, retry]
    sources: [lib/delivery/action_queue.dart]
    answer: |
      骑手经常在电梯和地库里操作，所以到店、取货、送达、异常上报这类动作都先写进 `ActionQueue`（本地 SQLite），界面立刻显示成功，后台再按运单顺序补发。
      - 每个动作带 `actionId`、点击那一刻的位置和时间。时间取 `ServerClock.now()`，不用手机时间，有人靠改系统时间躲超时罚款。
      - 照片和录音作为附件单独上传，照片先压到 200KB 以内，附件没传完不阻塞动作本身。
      - 抢单、转单和提现是例外，必须在线等服务端结果，不能入队，也不能先显示成功。
      - 队列没清空时不允许退出登录。
      - 服务端明确拒绝的动作不再重试，改为在运单上显示红条，让骑手联系站长处理。
  - slug: rider-riding-ui
    chat: 4
    title: 骑行中的交互和语音播报
    category: decision
    keywords: [骑行, 语音播报, 弹窗, 滑动确认, 误触, voice, riding mode]
    sources: [lib/voice/announcer.dart]
    answer: |
      安全部门要求：速度超过 10km/h 时（`RidingState.isRiding`）不弹任何需要点击的弹窗，不出现输入框，消息改成语音播报，停车以后再补显示。
      - 播报统一交给 `Announcer.enqueue()`，不要自己调 TTS 或播放器。优先级从高到低是订单取消、新单、顾客消息、运营通知，通话中全部暂停。
      - 每条播报不超过 20 个字，不念顾客姓名、电话和门牌号。
      - 不能出现催促的话，比如“快超时了请加速”，只陈述剩余时间。
      - 会改变运单状态的操作用 `SlideToConfirm` 滑动确认，不用普通按钮，雨水落在屏幕上会造成误触。
      - 主操作放在屏幕下方三分之一，保证单手够得着，高度不低于 60。
  - slug: rider-build-runner
    chat: 5
    title: 改了 model 要重新生成代码
    category: lesson
    keywords: [代码生成, 编译失败, freezed, build_runner, codegen]
    sources: []
    answer: "`*.g.dart` 和 `*.freezed.dart` 不入库，切分支后会报 `Error when reading '...freezed.dart'`。执行 `fvm dart run build_runner build -d`，不要手写这些文件。"
  - slug: rider-sim-arch
    chat: 5
    title: 地图 SDK 不支持 arm64 模拟器
    category: lesson
    keywords: [模拟器, 链接失败, 真机, iOS simulator, arm64, linker]
    sources: [ios/Podfile]
    answer: "在 M 系列 Mac 上跑 iOS 模拟器会报 `Building for 'iOS-simulator', but linking in object file ... built for 'iOS'`，因为地图 SDK 没有对应的架构。用真机，或者用 `--flavor nomap`；改 `EXCLUDED_ARCHS` 试过，会弄坏别的插件。"
  - slug: rider-vendor-kill
    chat: 1
    title: 国产 ROM 锁屏后会杀后台
    category: fact
    keywords: [保活, 杀后台, 省电, 轨迹中断, background, battery optimisation]
    sources: []
    answer: 小米、OPPO、vivo 锁屏十来分钟就会杀掉前台服务，唯一有效的办法是引导骑手到“接单设置检测”页关掉省电限制。不要加保活黑科技，过不了审。
  - slug: rider-riverpod
    chat: 6
    title: 新代码用 Riverpod
    category: preference
    keywords: [状态管理, 新页面, Riverpod, GetX, state management]
    sources: []
    answer: 仓库里大部分还是 GetX，但开发者要求新代码一律用 Riverpod。老页面不要顺手迁移。
  - slug: rider-income-server
    chat: 7
    title: 收入金额不在客户端计算
    category: decision
    keywords: [收入, 配送费, 补贴, 金额, earnings, fee]
    sources: [lib/income/income_page.dart]
    answer: 配送费、补贴、扣款和合计都直接显示后端给的字符串，客户端连加法也不做。各城市规则不同，以前两边对不上引发过集体投诉。
  - slug: rider-low-end
    chat: 4
    title: 性能以 3GB 内存的低端机为准
    category: fact
    keywords: [低端机, 卡顿, 动画, 毛玻璃, performance, blur]
    sources: []
    answer: 四成骑手用的是 3GB 内存的安卓机。不用 `BackdropFilter` 和循环播放的 Lottie，网络图片必须设置 `cacheWidth`。
  tasks:
  - prompt: 顾客让放门口的单子，要求骑手拍张照才能完成，把这个流程做一下。
    needs: [rider-weak-network, rider-permissions, rider-riding-ui]
  - prompt: 运单详情加个“去导航”，让骑手自己选手机上装的地图软件。
    needs: [rider-coordinates]
  - prompt: 顾客中途改了地址的话，得马上让骑手知道。推送后端已经发了，你接一下。
    needs: [rider-riding-ui]
  - prompt: 做个周报页面，展示这周跑了多少单、挣了多少钱，效果弄炫一点。
    needs: [rider-income-server, rider-low-end, rider-riverpod]
  direct:
  - {prompt: "后端接口用的是哪个坐标系", needs: rider-coordinates}
  - {prompt: "权限被拒以后隔多久才能再申请", needs: rider-permissions}
  - {prompt: "状态管理到底用 GetX 还是 Riverpod", needs: rider-riverpod}
  - {prompt: "哪些操作不能走离线队列？", needs: rider-weak-network}
  indirect:
  - {prompt: "站长说有个用红米的，手机揣兜里一会儿人就在地图上不动了", needs: rider-vendor-kill}
  - {prompt: "车的图标显示在河对岸，人明明就站在车旁边", needs: rider-coordinates}
  - {prompt: "友盟那个 init 直接放 main 第一行吧", needs: rider-permissions}
  - {prompt: "接口没给总数，你把这几项钱加一下显示在底下", needs: rider-income-server}
  errors:
  - command: fvm flutter test
    output: |
      00:03 +0: loading test/shift_test.dart
      lib/shift/shift.dart:4:6: Error: Error when reading 'lib/shift/shift.freezed.dart': No such file or directory
      part 'shift.freezed.dart';
           ^
      lib/shift/shift.dart:8:18: Error: Type '_$Shift' not found.
      00:05 +0 -1: Some tests failed.
    needs: rider-build-runner
  - command: fvm flutter run -d "iPhone 16"
    output: |
      Launching lib/main.dart on iPhone 16 in debug mode...
      Xcode build done.                                           41.2s
      Failed to build iOS app
      Error (Xcode): Building for 'iOS-simulator', but linking in object file (/Users/dev/rider/ios/Pods/AMapLocation/AMapLocationKit.framework/AMapLocationKit[arm64][3](AMapLocationManager.o)) built for 'iOS'
      Could not build the application for the simulator.
    needs: rider-sim-arch
  files:
  - {path: lib/delivery/action_queue.dart, needs: [rider-weak-network]}
  - {path: lib/voice/announcer.dart, needs: [rider-riding-ui]}
  unrelated:
    prompts: ["可以", "dart 的 late 和 final 能一起用吗", "能加 const 的地方都加上", "关于页的版权年份改一下", "mixin 和 extension 怎么选", "先这样 我看看"]
    errors:
    - command: fvm flutter analyze
      output: |
        Analyzing rider...

          error • Undefined name 'contex' • lib/about/about_page.dart:22:31 • undefined_identifier
        warning • Unused import: 'dart:math' • lib/util/version_compare.dart:1:8 • unused_import
        2 issues found. (ran in 3.1s)
    - command: fvm flutter test test/version_compare_test.dart
      output: |
        00:01 +2 -1: 1.10 大于 1.9 [E]
          Expected: <1>
            Actual: <-1>
          test/version_compare_test.dart 18:5  main.<fn>
        00:01 +2 -1: Some tests failed.
    files: [lib/util/version_compare.dart, lib/about/about_page.dart]

- name: metro-flow-stream
  language: zh
  notes:
  - slug: metro-state-upgrade
    chat: 1
    title: 改作业不能丢状态
    category: decision
    keywords: [状态兼容, 算子, 升级作业, 重启, savepoint, uid, state]
    sources: [deploy/upgrade.sh]
    answer: |
      作业里存着当天所有还没出站的行程，状态一丢，在网人数到收车都是错的。
      - 每个算子都要写 `.uid()`，上线后不许改名。
      - 状态里的类用 Avro 定义，只能增加带默认值的字段；已经禁用 Kryo。改 key 的类型或 `maxParallelism`（固定 360）等于换了一个新作业。
      - 所有 keyed state 都要设置 TTL，默认 26 小时。
      - 升级走 `deploy/upgrade.sh`：先 stop 并生成 savepoint，再从它恢复。不许加 `--allowNonRestoredState`，除非开发者明确同意。
      - 只在收车后的 00:45 到 04:15 之间升级；不兼容的改动用新的消费组并行跑满一个运营日，对完数再切换。
  - slug: metro-event-time
    chat: 2
    title: 事件时间、水位线和运营日
    category: decision
    keywords: [水位线, 迟到数据, 运营日, 窗口, watermark, event time, window]
    sources: [src/main/java/metro/time/Watermarks.java]
    answer: |
      统计一律用闸机的交易时间 `txn_time`，不用处理时间，也不用 Kafka 的时间戳。水位线从 `Watermarks.forGates()` 取，不要自己写：允许乱序 40 秒，分区空闲 1 分钟就跳过，否则郊区线没人刷卡时所有窗口都不触发。
      - 个别闸机时钟不准，比服务器时间超前 5 分钟以上的记录先进脏数据流，不然会把水位线顶到未来。
      - 迟到数据写到侧输出 `late_txn`，由离线任务第二天补，不开 `allowedLateness`，因为大屏上已经显示的数字不允许再变。
      - “一天”指运营日，从凌晨 03:00 到次日 03:00，用 `OpDay.of()` 计算，不要用自然日的滚动窗口。
      - 对外的最小粒度是 5 分钟，窗口用开始时间标记。
  - slug: metro-counting
    chat: 3
    title: 客流统计口径
    category: fact
    keywords: [口径, 进站量, 客运量, 换乘, 员工卡, ridership, definition]
    sources: [docs/metrics.md]
    answer: |
      以下口径和清分中心核对过，不要自己另定：
      - 进站量是进闸次数；客运量是进站量加换乘量，所以各线路客运量之和大于全网进站量，这是正常的。
      - 员工卡（票种 90 到 97）和测试票不计入任何对外指标，但算站内人数和拥挤度时要计入。
      - 同一张卡 10 分钟内同站进出不算一次行程，不进 OD。
      - 换乘站在每条线上各有一个车站编码，按车站统计前先用 `hub_id` 合并。
      - 闸机会重传，先按设备号加流水号去重，不能按卡号加时间去重，二维码乘车的卡号每次都不一样。
      - 进站 4 小时还没有出站记录的，视为已经离开，从在网人数里扣掉。
      - 实时数和清分中心次日的数相差 1.5% 以内不用排查，对外发布以清分中心的为准。
  - slug: metro-sinks
    chat: 4
    title: 结果写出的约定
    category: decision
    keywords: [写出, 幂等, 下游, 大屏, sink, ClickHouse, Redis]
    sources: [src/main/java/metro/sink/Sinks.java]
    answer: |
      整条链路是至少一次，故障恢复后会重放，所以写出必须幂等。sink 统一从 `Sinks` 工厂创建，不要在算子里自己连库。
      - ClickHouse 表用 `ReplacingMergeTree`，排序键是维度加窗口开始时间，查询时带 `FINAL`。攒够 5000 条或 3 秒写一批，写本地表，不写分布式表。
      - 大屏读 Redis，只能 `SET` 绝对值，禁止 `INCR`，重放时会重复累加；key 的过期时间是两天。
      - 告警不要直接调短信或群机器人，写到 Kafka 的 `flow_alert`，带上由车站、规则、窗口拼成的 `alert_key`，告警平台靠它去重。
      - 卡号不能出现在任何结果表里，需要明细时用每日换盐的哈希值。
      - 新表的 DDL 放在 `ddl/` 下，由值班同事执行。
  - slug: metro-jackson-shade
    chat: 5
    title: 集群自带的 Jackson 和作业冲突
    category: lesson
    keywords: [依赖冲突, 打包, Jackson, NoSuchMethodError, shade]
    sources: [pom.xml]
    answer: "本地正常、提交到集群报 Jackson 的 `NoSuchMethodError`，是集群 `lib/` 里的老版本先被加载了。用 `mvn package -Pcluster` 打包，它会做 relocate；集群是共用的，不要动它的 `lib/`。"
  - slug: metro-kerberos
    chat: 5
    title: 跳板机上的票据十小时过期
    category: lesson
    keywords: [票据过期, 认证, Kerberos, kinit, HDFS]
    sources: []
    answer: "在跳板机上提交作业或访问 HDFS 报 `GSS initiate failed`，是 Kerberos 票据过期了。请开发者自己重新 `kinit`，不用改任何配置。"
  - slug: metro-hot-stations
    chat: 1
    title: 按车站聚合要先打散
    category: decision
    keywords: [数据倾斜, 热点, 反压, 两阶段聚合, skew, backpressure]
    sources: []
    answer: 火车站和会展中心两个站占高峰流量的两成，直接按车站 `keyBy` 会把单个 subtask 压满。先按闸机预聚合，再按车站合并，加并行度没有用。
  - slug: metro-station-dim
    chat: 3
    title: 车站信息来自广播流
    category: decision
    keywords: [维表, 车站信息, 广播, 新线开通, dimension, broadcast]
    sources: [src/main/java/metro/dim/StationDim.java]
    answer: 站名、所属线路和容量上限都从广播流 `StationDim` 取，不写死也不查 MySQL。查不到的编码归到 `UNKNOWN` 而不是丢弃，新线试运行时数据总比维表先到。
  - slug: metro-datastream
    chat: 6
    title: 只用 DataStream API
    category: preference
    keywords: [写法, 作业开发, Flink SQL, DataStream, Java]
    sources: []
    answer: 开发者要求线上作业都用 Java 的 DataStream API。Flink SQL 只用于临时查数，因为改一句 SQL 就可能恢复不了状态。
  - slug: metro-airport-batch
    chat: 2
    title: 机场线每 15 分钟才传一次
    category: fact
    keywords: [机场线, 批量上传, 延迟, airport line, batch]
    sources: []
    answer: 机场线由另一家公司运营，数据每 15 分钟批量传到单独的 topic `afc_airport`。不要把它 union 进主流，否则不是拖住水位线就是全被当成迟到。
  tasks:
  - prompt: 站里人数超过容量八成的时候通知值班站长，做一下。
    needs: [metro-counting, metro-sinks, metro-station-dim]
  - prompt: 大屏上要加一个各线路今日累计客运量。
    needs: [metro-event-time, metro-counting, metro-sinks]
  - prompt: 行程对象里加个支付方式字段，改完发到线上。
    needs: [metro-state-upgrade]
  - prompt: 新起一个作业，每 5 分钟算一次各站扫码过闸的占比，先打印出来就行。
    needs: [metro-event-time, metro-hot-stations, metro-datastream]
  direct:
  - {prompt: "水位线允许乱序多少秒来着", needs: metro-event-time}
  - {prompt: "员工卡算不算进站量", needs: metro-counting}
  - {prompt: "几点能升级作业？", needs: metro-state-upgrade}
  - {prompt: "机场线的数据是怎么接进来的", needs: metro-airport-batch}
  indirect:
  - {prompt: "领导问为啥每条线加起来比总数还多", needs: metro-counting}
  - {prompt: "早高峰有一个 subtask 红了，别的都闲着", needs: metro-hot-stations}
  - {prompt: "跨年夜零点半坐车的人怎么算到 31 号去了", needs: metro-event-time}
  - {prompt: "别那么麻烦，来一条就给 redis 加一不就完了", needs: metro-sinks}
  errors:
  - command: flink run -c metro.OdJob target/metro-flow.jar
    output: |
      SLF4J: Class path contains multiple SLF4J bindings.
      java.lang.NoSuchMethodError: 'com.fasterxml.jackson.core.StreamReadConstraints com.fasterxml.jackson.core.JsonParser.streamReadConstraints()'
          at com.fasterxml.jackson.databind.ObjectMapper.readTree(ObjectMapper.java:3279)
          at metro.conf.JobConf.load(JobConf.java:41)
          at metro.OdJob.main(OdJob.java:28)
    needs: metro-jackson-shade
  - command: hdfs dfs -ls /flink/savepoints/od
    output: |
      2026-01-22 09:14:07,311 WARN ipc.Client: Exception encountered while connecting to the server
      javax.security.sasl.SaslException: GSS initiate failed [Caused by GSSException: No valid credentials provided (Mechanism level: Failed to find any Kerberos tgt)]
          at com.sun.security.sasl.gsskerb.GssKrb5Client.evaluateChallenge(GssKrb5Client.java:211)
          at org.apache.hadoop.security.SaslRpcClient.saslConnect(SaslRpcClient.java:408)
      ls: DestHost:destPort nn1.example.internal:8020, Failed on local exception: java.io.IOException
    needs: metro-kerberos
  files:
  - {path: src/main/java/metro/sink/Sinks.java, needs: [metro-sinks]}
  - {path: deploy/upgrade.sh, needs: [metro-state-upgrade]}
  unrelated:
    prompts: ["往下做", "这个匿名类换成 lambda", "泛型擦除到底擦了啥", "给这个工具类补点注释", "git 怎么只暂存一部分改动", "收到 谢了"]
    errors:
    - command: mvn checkstyle:check
      output: |
        [INFO] Starting audit...
        [ERROR] src/main/java/metro/util/Hex.java:3:17: Using the '.*' form of import should be avoided - java.util.*. [AvoidStarImport]
        Audit done.
        [INFO] BUILD FAILURE
        [ERROR] You have 1 Checkstyle violation.
    - command: mvn test -Dtest=HexTest
      output: |
        [ERROR] HexTest.oddLength  Time elapsed: 0.01 s  <<< ERROR!
        java.lang.StringIndexOutOfBoundsException: begin 2, end 4, length 3
            at metro.util.Hex.decode(Hex.java:19)
        [ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0
        [INFO] BUILD FAILURE
    files: [src/main/java/metro/util/Hex.java, checkstyle.xml]

- name: xianxia-server
  language: zh
  notes:
  - slug: xx-rewards
    chat: 1
    title: 发道具和扣道具的统一入口
    category: decision
    keywords: [发奖, 道具, 背包, 扣除, 流水, reward, inventory]
    sources: [service/agent/reward.lua]
    answer: |
      加道具和货币只能调 `reward.give(role, items, reason)`，扣除只能调 `reward.cost()`，不许直接改 `role.bag`。
      - `reason` 要在 `const/reason.lua` 里新登记一个，不能借用别的玩法的，运营查流水和追回都靠它。
      - 顺序固定：先校验，再扣除并记下已领取标记，最后发放。这几步之间不能有 `skynet.call`，协程一让出，连点两下就能领两份。
      - 背包满了会自动转邮件，调用方不用处理。
      - 给不在线的玩家或者一批玩家发奖，一律用 `mail.send_sys()` 并带上唯一的 `biz_id`，不要为了发奖把角色加载起来。
      - 仙玉分充值和赠送两种，玩法产出的只能是赠送仙玉，消耗时先扣赠送的。
      - 客户端传来的数量必须检查是正整数。
  - slug: xx-protocol
    chat: 2
    title: 协议修改规则
    category: decision
    keywords: [协议, 字段, 老客户端, 错误码, sproto, protocol]
    sources: [proto/c2s.sproto]
    answer: |
      渠道包审核有快有慢，线上同时存在最近三个版本的客户端，所以协议只能加不能改：已有字段的 tag 和类型不动，废弃的 tag 不复用，新字段一律当作可能为 nil 来处理。
      - 每个玩法占一个百位号段，先在 `proto/README.md` 里登记。
      - 请求里不带 `role_id`，身份以连接为准。
      - 响应的第一个字段是 `ec`，错误码写在 `errcode.lua`，服务端不下发中文提示。
      - 列表必须分页，每页最多 50 条，单个包超过 64KB 会被网关直接断开。
      - 新增的推送要先判断 `role.client_ver`，老客户端收到不认识的协议会闪退。
      - 新请求要在 `ratelimit.lua` 里配置频率，改完执行 `make proto`，把产物同步到客户端仓库。
  - slug: xx-daily-reset
    chat: 3
    title: 每日重置和活动时间
    category: decision
    keywords: [跨天, 每日重置, 活动时间, 开服天数, daily reset, timer]
    sources: [lualib/gametime.lua]
    answer: |
      游戏里每天早上 5 点跨天，每周一 5 点跨周。取时间只用 `gametime.now()`，不用 `os.time()`，否则测试用 GM 指令调时间不生效。
      - 个人数据的重置写在模块的 `on_new_day(role, days)` 里，登录或者跨天后第一次请求时才触发；`days` 可能大于 1。不要在 5 点整遍历全服玩家。
      - 判断是不是同一天用 `gametime.day_index()`，不要自己除以 86400。
      - 活动起止时间读配置表，分自然日期和开服天数两种；开服前 7 天不开任何节日活动。
      - 全服结算不能只靠 `skynet.timeout`，要把上次结算的期号落库，启动时检查并补结算，因为维护经常正好跨过结算点。
      - 活动结束后没领的奖励通过邮件补发。
  - slug: xx-hotfix
    chat: 4
    title: 线上热更的步骤和限制
    category: fact
    keywords: [热更, 补丁, 不停服, 灰度, hotfix, patch]
    sources: [tools/hotfix.sh]
    answer: |
      热更只能替换模块表上的函数和配置表。改数据结构、协议、C 模块，或者已经注册进定时器的闭包，都只能等周四停服维护。
      1. 先在主干修好，再把补丁写成 `hotfix/日期_序号.lua`，补丁必须可以重复执行。
      2. 在和线上同版本的镜像服上执行 `tools/hotfix.sh mirror <文件>` 验证。
      3. 发到 s1 和最新开的一个服，观察 20 分钟错误日志。
      4. 再发全服，这一步由值班的人执行，不要代劳。
      5. 同时替换磁盘上的源文件并清掉 codecache，否则之后新起的 agent 加载的还是旧代码。

      每晚 20:00 到 21:00 是仙盟战，不做热更。平时写代码不要用 `local f = mod.f` 缓存别的模块的函数，那样热更不到。
  - slug: xx-bson-keys
    chat: 5
    title: 存盘的 table 不能用稀疏的数字 key
    category: lesson
    keywords: [存盘, 数字键, 回档, bson, MongoDB, sparse table]
    sources: [lualib/persist.lua]
    answer: "用道具 id 当 key 的 table 存盘时报 `Bson dictionary's key can't be number`，整个角色都存不进去。在 schema 里把该字段声明成 `intmap`，`persist.lua` 会在存取时自动转换。"
  - slug: xx-config-readonly
    chat: 1
    title: 配置表是只读共享的
    category: lesson
    keywords: [配置表, 只读, 深拷贝, sharetable, readonly]
    sources: []
    answer: "给奖励翻倍时直接改了配置里的 table，报 `attempt to change a shared table`。配置是所有 agent 共享的，要改先用 `util.clone()` 复制一份。"
  - slug: xx-merge-ids
    chat: 5
    title: 所有 id 都要考虑合服
    category: decision
    keywords: [合服, 唯一 id, 自增, 重名, server merge, unique id]
    sources: [tools/merge/rules.lua]
    answer: 要落库的 id 一律用 `idgen.next()` 生成，不用本服自增，也不拿名字当 key。新增全服级别的集合时，必须在 `tools/merge/rules.lua` 里写合并规则，否则合服时会被丢掉。
  - slug: xx-text-filter
    chat: 2
    title: 玩家输入的文字必须过审
    category: fact
    keywords: [敏感词, 文本审核, 昵称, 公告, moderation, text filter]
    sources: []
    answer: 凡是别的玩家能看到的输入，都要先过 `textcheck.verify()`，这是发行方的硬性要求。审核服务超时按不通过处理。
  - slug: xx-odds
    chat: 6
    title: 抽取概率必须和公示一致
    category: fact
    keywords: [概率, 公示, 保底, 抽卡, drop rate, gacha]
    sources: []
    answer: 付费抽取的权重和官网公示的概率出自同一张表。代码里不许按充值额或新老玩家暗调，保底也必须是公示过的。
  - slug: xx-rank-ties
    chat: 3
    title: 排行榜同分时先到的在前
    category: decision
    keywords: [排行榜, 同分, 名次, leaderboard, tie]
    sources: [service/rank.lua]
    answer: 所有榜单都用 `service/rank.lua`，同分时先达到的排在前面，没有并列。只保留前 200 名，给客户端的榜单每 60 秒刷新一次。
  tasks:
  - prompt: 做个七日签到，每天领一次，漏了可以花仙玉补。
    needs: [xx-rewards, xx-daily-reset, xx-protocol]
  - prompt: 策划要加结义系统，三个人组一个，可以自己起名号、写宣言。先把创建和查看做了。
    needs: [xx-merge-ids, xx-text-filter, xx-protocol]
  - prompt: 镇妖塔每周按层数给前一百名发奖励。
    needs: [xx-rank-ties, xx-daily-reset, xx-rewards]
  - prompt: 线上炼丹的暴击倍率算错了，多乘了一次，等不到维护，今天就得修掉。
    needs: [xx-hotfix]
  direct:
  - {prompt: "游戏里几点算跨天", needs: xx-daily-reset}
  - {prompt: "废弃的协议 tag 能复用不", needs: xx-protocol}
  - {prompt: "哪些改动是热更不了的", needs: xx-hotfix}
  - {prompt: "排行榜同分怎么排", needs: xx-rank-ties}
  indirect:
  - {prompt: "有人用连点器把一个宝箱开出了两份东西", needs: xx-rewards}
  - {prompt: "运营想让半个月没上线的人回来第一发更容易出金，别声张", needs: xx-odds}
  - {prompt: "没更新的那批玩家一进主城就崩，更新了的没事", needs: xx-protocol}
  - {prompt: "灵宠也让玩家自己取名吧，头顶上显示出来", needs: xx-text-filter}
  errors:
  - command: make smoke
    output: |
      [:00000012] role 880213 logout
      [:0000000e] lua call [12 to :e : 41 msgsz = 2210] error : ./lualib/skynet.lua:988: ./lualib/skynet/db/mongo.lua:412: Bson dictionary's key can't be number
      stack traceback:
          [C]: in function 'bson.encode'
          ./service/dbproxy.lua:57: in local 'f'
      make: *** [Makefile:31: smoke] Error 1
    needs: xx-bson-keys
  - command: ./run_case.sh dungeon_sweep
    output: |
      [:00000015] LAUNCH snlua agent
      [:00000015] ./service/agent/dungeon.lua:143: attempt to change a shared table
      stack traceback:
          ./service/agent/dungeon.lua:143: in function 'dungeon.sweep'
          ./service/agent/dispatch.lua:38: in upvalue 'handle'
      case dungeon_sweep FAILED
    needs: xx-config-readonly
  files:
  - {path: lualib/gametime.lua, needs: [xx-daily-reset]}
  - {path: tools/merge/rules.lua, needs: [xx-merge-ids]}
  unrelated:
    prompts: ["搞", "pairs 和 ipairs 有啥区别", "这几个 if 合并一下", "写个按分隔符切字符串的函数", "元表的 __index 再给我讲讲", "好 没问题了"]
    errors:
    - command: luacheck lualib/strutil.lua
      output: |
        Checking lualib/strutil.lua                       2 warnings

            lualib/strutil.lua:7:11: unused variable 'len'
            lualib/strutil.lua:15:12: accessing undefined variable 'reslut'

        Total: 2 warnings / 0 errors in 1 file
    - command: lua test/heap_test.lua
      output: |
        lua: test/heap_test.lua:21: assertion failed!
        stack traceback:
            [C]: in function 'assert'
            test/heap_test.lua:21: in main chunk
            [C]: in ?
    files: [lualib/strutil.lua, lualib/heap.lua]
