# Model-written and model-labelled; no person has checked the labels.
# Written from the format description alone, without sight of the product. Everything is invented.
projects:
- name: more-subscription-billing
  language: en
  notes:
  - slug: finalized-invoices-frozen
    chat: 1
    title: Finalized invoices are never edited; corrections are credit notes
    category: decision
    keywords: [invoice, immutable, credit note, correction, finalized, 发票, 红冲, 更正]
    sources: [lib/tally/invoices.ex, lib/tally/credit_notes.ex]
    answer: |
      Once `finalized_at` is set, neither an invoice nor its lines may change. The auditors compare the archived PDF with the rows.

      - To lower the amount, call `CreditNotes.issue/3` with a reason from `:goodwill | :billing_error | :outage`. Negative invoice lines are not allowed.
      - To raise it, add a pending item, which lands on the next invoice.
      - A wrong legal name, address or VAT id takes a full credit note and a new invoice with `replaces_id` pointing at the old one.
      - Drafts can be edited freely. After finalization only `po_reference` and `internal_memo` stay writable, since neither is printed.
  - slug: gapless-document-numbers
    chat: 1
    title: Document numbers come from a locked counter row
    category: decision
    keywords: [numbering, gapless, sequence, counter, legal entity, 编号, 连号]
    sources: [lib/tally/numbering.ex]
    answer: Invoice and credit note numbers must have no gaps per legal entity and year. Take them from `Numbering.next!/2` inside the finalizing transaction; a Postgres sequence burns numbers on rollback.
  - slug: dunning-ladder
    chat: 2
    title: Retry and suspension schedule after a failed charge
    category: decision
    keywords: [dunning, retry, declined, past due, suspension, grace period, 催缴, 扣款失败]
    sources: [lib/tally/dunning/schedule.ex]
    answer: |
      Agreed with finance, counted from the first failed charge:

      1. Retry on days 3, 7 and 12, at 10:00 in the account's own time zone.
      2. The workspace goes read-only on day 14 and the subscription is cancelled on day 45. Billing never deletes data.
      3. Hard declines (`stolen_card`, `lost_card`, `account_closed`) are never retried, because the card networks fine us for it. Ask for a new card and keep the same clock.

      Accounts with `collection: :bank_transfer` are outside all of this: they get reminders, and only their account manager may suspend them. An open dispute pauses the clock until it closes.
  - slug: customer-mail-via-notices
    chat: 2
    title: Billing mail goes to the billing contact through Notices
    category: preference
    keywords: [email, notice, billing contact, recipient, Swoosh, 邮件, 通知]
    sources: [lib/tally/notices.ex]
    answer: Send customer mail with `Notices.enqueue/3`, never Swoosh directly. It picks the billing contact rather than the workspace owner, and drops repeats within 24 hours.
  - slug: plan-change-proration
    chat: 3
    title: Upgrades prorate at once, downgrades wait for renewal
    category: decision
    keywords: [proration, upgrade, downgrade, seats, plan change, 按比例计费, 升级, 降级]
    sources: [lib/tally/proration.ex]
    answer: |
      An upgrade or an added seat takes effect immediately and is charged for the whole days left in the period, counting today. Divide by the real length of the period (28 to 31 days, or 365/366), not by 30.

      A downgrade or a removed seat is stored in `scheduled_changes` and applied at renewal, with no money back. Customers used to add seats for one afternoon and collect the credit.

      Monthly to annual counts as an upgrade and resets the anchor date; annual to monthly is a downgrade. During a trial every change is immediate and free. Prorated charges under 1.00 are waived. `Proration.preview/2` is the only place that does this arithmetic.
  - slug: gateway-idempotency
    chat: 4
    title: Double charges came from a fresh idempotency key on each Oban attempt
    category: lesson
    keywords: [idempotency, double charge, Oban, timeout, gateway, 幂等, 重复扣款]
    sources: [lib/tally/workers/charge_worker.ex]
    answer: |
      41 accounts paid twice when the gateway timed out after capturing and Oban re-ran `ChargeWorker`, which made a new UUID each time.

      Every gateway call that moves money now goes like this:
      1. Insert a `payment_attempts` row and commit it before the HTTP request.
      2. Use `"pa_#{attempt.id}"` as the `Idempotency-Key`. Oban re-runs reuse the row; only a new scheduled or user-requested attempt gets a new one.
      3. On a timeout mark the row `:unknown`, not `:failed`, and let `ReconcileWorker` ask the gateway what happened.

      No new attempt may start on an invoice while one is `:unknown`. Refunds follow the same steps with the prefix `rf_`.
  - slug: sandbox-ownership-tasks
    chat: 5
    title: Supervised processes need Sandbox.allow in async tests
    category: lesson
    keywords: [Ecto sandbox, OwnershipError, async test, GenServer, ExUnit, 测试, 数据库连接]
    sources: [test/support/data_case.ex]
    answer: Tests hit `cannot find ownership process` when `UsageBuffer` flushed from its own process. Start it with `start_allowed!/1` from DataCase; don't switch the module to `async false`.
  - slug: webhook-raw-body
    chat: 6
    title: Webhook signatures are checked against the cached raw body
    category: lesson
    keywords: [webhook, signature, HMAC, raw body, Plug.Parsers, 回调, 验签]
    sources: [lib/tally_web/body_reader.ex]
    answer: A new webhook route failed with `signature mismatch` because Plug.Parsers had consumed the body. Add each webhook path to `@cached_paths` in `BodyReader` and verify `conn.assigns.raw_body`.
  - slug: billing-clock
    chat: 5
    title: Read the time from Tally.Clock
    category: preference
    keywords: [clock, utc_now, freeze time, time travel, 时间, 时钟]
    sources: [lib/tally/clock.ex]
    answer: Use `Tally.Clock.now/0` rather than `DateTime.utc_now/0`, so tests and staging can jump ahead with `Clock.advance/1`.
  - slug: vat-per-rate
    chat: 7
    title: VAT is rounded once per rate, not per line
    category: fact
    keywords: [VAT, tax, rounding, half up, subtotal, 增值税, 舍入]
    sources: [lib/tally/tax.ex]
    answer: Lines are summed per VAT rate and the tax on each sum is rounded half up, to match the accounting package. Per-line tax figures are for display and need not add up.
  tasks:
  - prompt: Support wants an admin action for when a customer got billed under the wrong company name last month. Build the context function, UI later.
    needs: [finalized-invoices-frozen, gapless-document-numbers]
  - prompt: Add a "try my card again" button to the overdue banner. Should kick off the payment right away.
    needs: [gateway-idempotency, dunning-ladder]
  - prompt: need PATCH /subscriptions/:id/seats, takes the new count, returns what they'll owe
    needs: [plan-change-proration]
  - prompt: Warn non-payers by email two days before they lose write access.
    needs: [dunning-ladder, customer-mail-via-notices, billing-clock]
  direct:
  - {prompt: "which days do we retry a declined card?", needs: dunning-ladder}
  - {prompt: "why isn't the invoice number just a pg sequence", needs: gapless-document-numbers}
  - {prompt: "VAT rounding - line level or not?", needs: vat-per-rate}
  - {prompt: "what goes in the idempotency header", needs: gateway-idempotency}
  indirect:
  - {prompt: "ticket says they went Business to Starter on the 4th and still see Business. bug?", needs: plan-change-proration}
  - {prompt: "just UPDATE the qty on the one we sent them in March, it should be 8", needs: finalized-invoices-frozen}
  - {prompt: "QA doesn't want to wait a month on staging to see a renewal", needs: billing-clock}
  - {prompt: "founder of that account says she never gets the receipts, but her accountant does", needs: customer-mail-via-notices}
  errors:
  - command: mix test test/tally/metering_test.exs
    output: |
      Running ExUnit with seed: 48112, max_cases: 16
      ..
      09:41:07.220 [error] GenServer Tally.UsageBuffer terminating
      ** (DBConnection.OwnershipError) cannot find ownership process for #PID<0.812.0>.
          (ecto_sql 3.12.1) lib/ecto/adapters/sql.ex:1093: Ecto.Adapters.SQL.raise_sql_call_error/1
          (tally 2.8.0) lib/tally/usage_buffer.ex:64: Tally.UsageBuffer.handle_info/2
      Last message: :flush
      7 tests, 1 failure
    needs: sandbox-ownership-tasks
  - command: mix test test/tally_web/sepa_hook_test.exs
    output: |
      1) test accepts a signed mandate event (TallyWeb.SepaHookTest)
         test/tally_web/sepa_hook_test.exs:18
         ** (RuntimeError) expected response with status 200, got: 401, with body:
         "{\"error\":\"signature mismatch\"}"
         code: assert json_response(conn, 200)
      Finished in 0.3 seconds
      3 tests, 1 failure
    needs: webhook-raw-body
  files:
  - {path: lib/tally/proration.ex, needs: [plan-change-proration]}
  - {path: lib/tally/workers/charge_worker.ex, needs: [gateway-idempotency]}
  unrelated:
    prompts: ["ok ship it", "turn that nested case into a with", "logo on the invoice PDF is blurry, swap in the svg", "what's the difference between MRR and ARR, in one line", "sort the admin customer table by name", "add typespecs to the CSV helper"]
    errors:
    - command: mix compile
      output: |
        Compiling 2 files (.ex)
            error: undefined variable "custmer"
         22 |     custmer.name
            └─ lib/tally_web/admin/customer_json.ex:22:5: TallyWeb.Admin.CustomerJSON.show/1
        ** (CompileError) cannot compile module TallyWeb.Admin.CustomerJSON (errors have been logged)
    - command: mix format --check-formatted
      output: |
        ** (Mix) mix format failed due to --check-formatted.
        The following files are not formatted:
        lib/tally/csv.ex
        14    -|  def row(a,b) do
           14 +|  def row(a, b) do
    files: [lib/tally_web/telemetry.ex, assets/css/admin.css]

- name: more-meter-reader-android
  language: en
  notes:
  - slug: outbox-writes
    chat: 1
    title: Every field write goes to Room and the outbox first
    category: decision
    keywords: [offline, outbox, sync, WorkManager, queue, conflict, 离线, 同步]
    sources: [app/src/main/java/meters/sync/OutboxWorker.kt]
    answer: |
      Readers spend hours in basements, so no screen calls Retrofit to save anything.

      The repository writes the entity and an `OutboxEntry` in one Room transaction, and the UI shows success straight away. `OutboxWorker` (unique work `outbox`, `APPEND_OR_REPLACE`) sends entries in order per premises. Ids are UUIDs made on the device.

      On a 409 the device wins for readings and visit notes, and the server wins for addresses and route assignment. Any other 4xx parks the entry on the Needs attention screen; nothing is dropped. Sign-out is blocked while the outbox has entries, because it wipes the database. Login is the only direct write call.
  - slug: room-schema-steps
    chat: 2
    title: Steps for a Room schema change
    category: lesson
    keywords: [Room, migration, schema, identity hash, database version, 数据库迁移, 表结构]
    sources: [app/src/main/java/meters/db/FieldDatabase.kt]
    answer: |
      Build 3.4 crashed at launch with `Room cannot verify the data integrity` after an entity gained a column with no version bump. For any entity change:

      1. Raise `version` in `FieldDatabase`.
      2. Write the `Migration` by hand in `Migrations.kt`. No auto-migrations: one of them rebuilt a table and cascaded deletes into the outbox.
      3. Commit the new JSON under `app/schemas/`.
      4. Extend `MigrationChainTest`, which starts at version 11 because spare handsets sit in vans for a year.

      Never use `fallbackToDestructiveMigration()`, even in debug. A handset may hold the only copy of a week of work.
  - slug: evidence-photos
    chat: 3
    title: How evidence photos are captured, stored and uploaded
    category: decision
    keywords: [photo, CameraX, JPEG, EXIF, upload, gallery, 照片, 压缩]
    sources: [app/src/main/java/meters/camera/PhotoStore.kt]
    answer: |
      Capture in-app with CameraX only. Picking from the gallery is forbidden by the utility's contract, as a picture has to prove the visit.

      `PhotoStore.save()` scales to 1600 px on the long edge, JPEG quality 80, strips all EXIF but orientation and time, and writes to `filesDir/evidence/`. Not `cacheDir`, which the OS emptied on full devices, and not MediaStore, since these show the inside of people's homes. The database holds the relative path, never the bytes.

      Uploads wait for an unmetered network, normally depot Wi-Fi, except tamper reports, which go on any connection. Local files are deleted 7 days after the server confirms the checksum.
  - slug: glove-friendly-ui
    chat: 4
    title: Field screens must work with gloves and in sunlight
    category: preference
    keywords: [touch target, gloves, Compose, gesture, contrast, keypad, 手套, 界面]
    sources: [app/src/main/java/meters/ui/FieldButton.kt]
    answer: |
      Settled after the winter ride-along:

      - Touch targets are at least 64 dp, with 12 dp between them. Use `FieldButton` rather than Material's `Button`.
      - No swipe, long-press or drag for anything; wet gloves don't register them.
      - The main action is pinned to the bottom, as the other hand holds a torch.
      - Digits are entered with our `BigKeypad`, not the system keyboard.
      - Confirm with a vibration and a banner that stays. Nobody saw the snackbars.
      - Text is 18 sp or more with 7:1 contrast, and dynamic colour is off.

      The supervisor screens under `ui/office/` are exempt and use stock Material 3.
  - slug: no-play-services
    chat: 5
    title: The rugged handsets have no Google Play services
    category: fact
    keywords: [GMS, Play services, AOSP, Firebase, location, push, 谷歌服务, 定位]
    sources: [app/build.gradle.kts]
    answer: The fleet runs AOSP 10 without GMS, so FCM, fused location and Google Maps don't work. Use `LocationManager`, MapLibre and 15-minute polling.
  - slug: r8-dto-keep
    chat: 6
    title: R8 breaks Gson DTOs outside net.dto
    category: lesson
    keywords: [R8, ProGuard, Gson, release crash, minify, 混淆, 崩溃]
    sources: [app/proguard-rules.pro]
    answer: Minified builds threw `LinkedTreeMap cannot be cast to` because R8 stripped generic signatures from a response class. The keep rule only covers `meters.net.dto`, so move the class there.
  - slug: dial-rollover
    chat: 1
    title: A lower reading can be a dial rollover
    category: fact
    keywords: [rollover, reading, consumption, dial, validation, 读数, 翻转]
    sources: [app/src/main/java/meters/domain/Consumption.kt]
    answer: Mechanical meters wrap at 10^`dialCount`. Get usage from `Consumption.between()`, and never reject a value for being below the previous one; ask for confirmation instead.
  - slug: mdm-rollout
    chat: 5
    title: Releases go out through the MDM on Tuesdays
    category: fact
    keywords: [release, MDM, APK, rollout, pilot, 发版, 灰度]
    sources: []
    answer: We hand a signed APK (not an AAB) to the MDM on Tuesdays, pilot depot first. The last three working days of the month are frozen for the billing run.
  - slug: fakes-over-mockk
    chat: 2
    title: Hand-written fakes instead of MockK
    category: preference
    keywords: [fake, mock, MockK, unit test, 单元测试, 测试替身]
    sources: []
    answer: The developer wants tests to use the fakes in `:testing` and no mocking library; mocks hid an ordering bug in sync.
  - slug: keysafe-codes-private
    chat: 3
    title: Key-safe codes never reach logs
    category: decision
    keywords: [key safe, access code, logging, redaction, Timber, 日志, 脱敏]
    sources: [app/src/main/java/meters/domain/Premises.kt]
    answer: "`Premises.accessNotes` holds customers' door and key-safe codes. Log `premises.id` only, never the object or HTTP bodies, because log files get attached to support tickets."
  tasks:
  - prompt: New screen for "couldn't get in". Pick a reason, snap the locked gate, done.
    needs: [outbox-writes, evidence-photos, glove-friendly-ui]
  - prompt: Let readers flag a dog at a property and have that reach the back office. Data layer only for now.
    needs: [room-schema-steps, outbox-writes]
  - prompt: Dispatch wants phones to get pinged when an urgent job is added to the route.
    needs: [no-play-services]
  - prompt: On the reading entry screen add a way to skip to the next house, and show usage since last visit as they type.
    needs: [glove-friendly-ui, dial-rollover]
  direct:
  - {prompt: "min touch target here was?", needs: glove-friendly-ui}
  - {prompt: "are Room auto migrations ok", needs: room-schema-steps}
  - {prompt: "how long do photos stay on the device", needs: evidence-photos}
  - {prompt: "can I pull in mockk for this", needs: fakes-over-mockk}
  indirect:
  - {prompt: "last time 99870, today 00112, and my report says minus 99 thousand", needs: dial-rollover}
  - {prompt: "can the crews have this by the 30th?", needs: mdm-rollout}
  - {prompt: "set the okhttp interceptor to BODY so we can see what the route call returns in the field", needs: keysafe-codes-private}
  - {prompt: "office sees the numbers by lunch but the pics only turn up in the evening", needs: evidence-photos}
  errors:
  - command: ./gradlew connectedDebugAndroidTest
    output: |
      > Task :app:connectedDebugAndroidTest
      Starting 14 tests on RT40 - 10
      meters.LaunchTest > opensRoute[RT40 - 10] FAILED
        java.lang.IllegalStateException: Room cannot verify the data integrity. Looks like you've changed schema but forgot to update the version number.
        at androidx.room.RoomOpenHelper.checkIdentity(RoomOpenHelper.kt:146)
      BUILD FAILED in 1m 12s
    needs: room-schema-steps
  - command: ./scripts/smoke.sh release
    output: |
      Performing Streamed Install
      Success
      E AndroidRuntime: FATAL EXCEPTION: main
      E AndroidRuntime: Process: meters.app, PID: 7731
      E AndroidRuntime: java.lang.ClassCastException: com.google.gson.internal.LinkedTreeMap cannot be cast to k4.b
      E AndroidRuntime:   at m2.e.invokeSuspend(SourceFile:88)
    needs: r8-dto-keep
  files:
  - {path: app/src/main/java/meters/camera/PhotoStore.kt, needs: [evidence-photos]}
  - {path: app/proguard-rules.pro, needs: [r8-dto-keep]}
  unrelated:
    prompts: ["keep going", "remember vs rememberSaveable?", "typo on the about page, 'licnese'", "rename RouteVm to RouteViewModel", "clear out the unused imports", "nice, that was it"]
    errors:
    - command: ./gradlew assembleDebug
      output: |
        > Task :app:compileDebugKotlin FAILED
        e: app/src/main/java/meters/ui/office/About.kt:31:9 Unresolved reference 'Colum'.
        FAILURE: Build failed with an exception.
        Execution failed for task ':app:compileDebugKotlin'.
        BUILD FAILED in 9s
    - command: ./gradlew testDebugUnitTest
      output: |
        > Task :app:testDebugUnitTest FAILED
        InitialsTest > singleWord FAILED
            org.junit.ComparisonFailure: expected:<[D]> but was:<[d]>
        88 tests completed, 1 failed
        BUILD FAILED in 21s
    files: [app/src/main/res/drawable/ic_launcher_foreground.xml, app/src/main/java/meters/util/Initials.kt]

- name: more-freight-warehouse
  language: en
  notes:
  - slug: dbt-layering
    chat: 1
    title: What belongs in staging, intermediate and marts
    category: decision
    keywords: [dbt, layers, staging, marts, naming, grain, 分层, 建模规范]
    sources: [dbt_project.yml]
    answer: |
      - `stg_<source>__<table>`: a view per source table, and the only place `source()` may appear. Rename, cast, convert to UTC and filter `_deleted`. No joins.
      - `int_*`: joins and deduplication, ephemeral unless used three times or more. BI has no grant here.
      - `fct_*` and `dim_*`: what Looker reads. The description opens with the grain ("One row per ..."), and that key has `unique` and `not_null` tests.

      A mart may not `ref()` another domain's mart, apart from the shared dimensions in `marts/core`; move the common logic down into `int_`. We had a cycle between finance and ops that took two days to untangle. No `select *` in a mart's final select.
  - slug: late-scan-lookback
    chat: 2
    title: Incrementals filter on load time because carrier scans arrive late
    category: lesson
    keywords: [incremental, late arriving, lookback, merge, backfill, 增量, 迟到数据]
    sources: [models/marts/ops/fct_scan_events.sql]
    answer: |
      `fct_scan_events` silently lost about 2% of rows by filtering on `event_at > max(event_at)`. Ocean and rail carriers send events up to 19 days after they happen.

      Any incremental model over carrier data must:
      - filter on `_loaded_at` with `{{ loaded_since(hours=6) }}`, never on event time;
      - use `incremental_strategy='merge'` with a `unique_key`;
      - if it aggregates by day, recompute every day touched by the new rows instead of only yesterday;
      - set `on_schema_change='append_new_columns'`.

      Past days' figures are therefore expected to move for about three weeks. Don't treat that as a defect.
  - slug: on-time-definition
    chat: 3
    title: The agreed definition of on-time delivery
    category: decision
    keywords: [on time, OTD, SLA, late, promise, KPI, 准时率, 口径]
    sources: [macros/is_on_time.sql]
    answer: |
      Ops and sales signed off on a single definition, implemented in the `is_on_time()` macro.

      A shipment is on time if its first delivery attempt is no later than `original_promise_at` plus 30 minutes. The attempt counts even when the consignee was closed. Don't use `promise_at`: the TMS overwrites it at each reschedule, which flatters the rate by about six points.

      Cancelled shipments, returns and customs holds (`exception_code` 41 to 44) leave the denominator. Weather delays stay in. Multi-piece shipments are judged by the last piece. Report by the week of the promise, not of delivery, so that undelivered freight counts as late.
  - slug: consignee-pii
    chat: 4
    title: Consignee details stay in the restricted schema
    category: decision
    keywords: [PII, consignee, masking, GDPR, address, hash, 个人信息, 脱敏]
    sources: [macros/pii_key.sql]
    answer: |
      Recipient name, phone, email, street address and signature may only be materialized in the `restricted` schema, each column tagged `meta: {pii: true}` so that the post-hook attaches the masking policy.

      Other models get `{{ pii_key('col') }}`, a salted hash that is good for joins and counting repeat recipients. Plain `md5()` is not acceptable, as phone numbers can be enumerated. The finest geography allowed outside is the first three characters of the postcode.

      Driver comments count as personal too; they are full of names and gate codes. Extracts for outside parties never read `restricted`, and suppress groups with fewer than 10 shipments.
  - slug: edi-resends-merge
    chat: 2
    title: Resent EDI 214 messages break merges
    category: lesson
    keywords: [duplicate row, merge, EDI 214, qualify, dedupe, 去重, 重复]
    sources: [models/intermediate/int_scans_deduped.sql]
    answer: "`Duplicate row detected during DML action` came from carriers resending the same 214. Select from `int_scans_deduped` rather than staging, and leave `ERROR_ON_NONDETERMINISTIC_MERGE` on."
  - slug: dev-statement-timeout
    chat: 5
    title: The dev warehouse kills statements at 600 seconds
    category: lesson
    keywords: [timeout, Snowflake, defer, dev warehouse, slow build, 超时, 开发环境]
    sources: []
    answer: Building upstream models in dev ends in `reached its statement or warehouse timeout`. Drop the leading `+` and use `--defer --state prod-artifacts/`; don't resize `DEV_XS`.
  - slug: legacy-tms-pounds
    chat: 6
    title: The legacy TMS stores pounds in weight_kg
    category: fact
    keywords: [weight, pounds, kilograms, units, legacy TMS, 重量, 单位]
    sources: [models/staging/tms/stg_tms__shipments.sql]
    answer: For US depots the raw TMS column `weight_kg` really holds pounds. `stg_tms__shipments.gross_kg` is the converted one.
  - slug: fx-at-pickup
    chat: 6
    title: Revenue converts to EUR at the pickup month's average rate
    category: decision
    keywords: [FX, currency, exchange rate, revenue, EUR, 汇率, 收入]
    sources: [models/marts/core/dim_fx_monthly.sql]
    answer: Convert revenue and cost with `dim_fx_monthly` for the month of pickup, as finance does. Daily spot rates won't reconcile to the ledger.
  - slug: rate-snapshot-irreplaceable
    chat: 5
    title: snap_carrier_rates cannot be rebuilt
    category: fact
    keywords: [snapshot, rate history, drop, SCD2, 快照, 历史]
    sources: [snapshots/snap_carrier_rates.sql]
    answer: The source overwrites tariffs in place, so `snapshots.snap_carrier_rates` is our only history. Never drop or recreate it, and clone it before any change.
  - slug: cte-style
    chat: 1
    title: Named CTEs and no positional group by
    category: preference
    keywords: [SQL style, CTE, subquery, group by, 代码风格, 子查询]
    sources: [.sqlfluff]
    answer: The developer wants named CTEs instead of subqueries, and column names in `group by` instead of `1, 2`.
  tasks:
  - prompt: Build a weekly carrier scorecard table, volume and % punctual. Scans is 2bn rows so it can't rebuild every night.
    needs: [on-time-definition, late-scan-lookback, dbt-layering]
  - prompt: Marketing wants a Looker table of people who received 3+ parcels this year and roughly where they live.
    needs: [consignee-pii, dbt-layering]
  - prompt: quick ad hoc query, euros earned per tonne by lane, US included
    needs: [fx-at-pickup, legacy-tms-pounds]
  - prompt: A university asked for an extract of late deliveries by neighbourhood. Put it together.
    needs: [consignee-pii, on-time-definition]
  direct:
  - {prompt: "do customs holds count against OTD", needs: on-time-definition}
  - {prompt: "joins in a stg model, allowed?", needs: dbt-layering}
  - {prompt: "which fx rate does finance want", needs: fx-at-pickup}
  - {prompt: "what column should the incremental filter be on", needs: late-scan-lookback}
  indirect:
  - {prompt: "the count for the 3rd went up since I screenshotted it last week??", needs: late-scan-lookback}
  - {prompt: "in raw, Ohio pallets look about twice as heavy as the Dutch ones", needs: legacy-tms-pounds}
  - {prompt: "simplest is to blow away every schema dbt owns in prod and rerun, right", needs: rate-snapshot-irreplaceable}
  - {prompt: "tack on whatever the driver typed at the door, ops likes reading those", needs: consignee-pii}
  errors:
  - command: dbt run -s fct_depot_dwell
    output: |
      08:12:01  Running with dbt=1.8.7
      08:12:44  1 of 1 ERROR creating sql incremental model ops.fct_depot_dwell [ERROR in 39.10s]
      08:12:45    Database Error in model fct_depot_dwell (models/marts/ops/fct_depot_dwell.sql)
        100090 (42P18): Duplicate row detected during DML action
        Row Values: ["SH8841203", "X4", 1718020800000]
      08:12:45  Done. PASS=0 WARN=0 ERROR=1 SKIP=0 TOTAL=1
    needs: edi-resends-merge
  - command: dbt build -s +fct_claims
    output: |
      13:02:10  Concurrency: 4 threads (target='dev')
      13:12:31  Completed with 1 error and 0 warnings:
      13:12:31    Database Error in model int_legs (models/intermediate/int_legs.sql)
        000630 (57014): Statement reached its statement or warehouse timeout of 600 second(s) and was canceled.
      13:12:31  Done. PASS=11 WARN=0 ERROR=1 SKIP=6 TOTAL=18
    needs: dev-statement-timeout
  files:
  - {path: macros/is_on_time.sql, needs: [on-time-definition]}
  - {path: snapshots/snap_carrier_rates.sql, needs: [rate-snapshot-irreplaceable]}
  unrelated:
    prompts: ["rank vs dense_rank, I always forget", "yes both", "what does LTL stand for", "fix the broken link in the readme", "write me a PR description", "how do I serve the dbt docs on another port"]
    errors:
    - command: dbt compile
      output: |
        10:01:12  Running with dbt=1.8.7
        10:01:13  Registered adapter: snowflake=1.8.3
        10:01:14  Encountered an error:
        Compilation Error
          Model 'model.freight.dim_depots' depends on a node named 'stg_tms__depost' which was not found
    - command: dbt debug
      output: |
        15:20:02  Running with dbt=1.8.7
        15:20:02  Configuration:
        15:20:02    profiles.yml file [ERROR not found]
        15:20:02    git [OK found]
        15:20:02  1 check failed:
    files: [seeds/country_codes.csv, .github/CODEOWNERS]

- name: more-coldchain-firmware
  language: en
  notes:
  - slug: coin-cell-budget
    chat: 1
    title: Power rules for staying under 9 µA average
    category: decision
    keywords: [power, battery, sleep current, wakeup, CR2477, 功耗, 电池, 休眠]
    sources: [src/sampler.c]
    answer: |
      The logger has to last 24 months on one CR2477, which means 9 µA on average.

      - No new periodic timers or polling threads. Hang recurring work on the 60 s tick in `sampler.c`, or use a GPIO interrupt.
      - Wrap each bus access in `pm_device_runtime_get()` / `put()`. A TWIM left enabled cost 400 µA.
      - External sensors are powered from the switched `VSENS` rail and need 3 ms to settle.
      - LED pulses last 10 ms at most, and never overlap radio TX or a flash erase: at -30 °C the cell sags enough to brown out.

      The factory test image is exempt. Attach a PPK2 trace to any PR that adds a peripheral.
  - slug: log-record-layout
    chat: 2
    title: Flash log records are 16 bytes and append-only
    category: decision
    keywords: [record, flash log, layout, CRC, compatibility, 记录格式, 存储]
    sources: [src/storage/record.h]
    answer: |
      A record is 16 bytes, little-endian: `type` (1), `flags` (1), `ticks` (4), payload (8), CRC-16/CCITT (2). Depot readers can't be updated and step through the log in fixed strides.

      To store something new, allocate a new `type` in `record.h`; old readers skip types they don't know. Never change or reuse an existing type's payload. `0xFF` means erased and `0x00` is reserved. Data longer than 8 bytes is split using `FLAG_CONT`.

      Written records are never modified, as the log is evidence in pharma audits. When flash fills during a trip, logging stops and `LOG_FULL` is raised; it does not wrap. Add every new type to `tools/decode.py` in the same commit.
  - slug: gatt-change-rules
    chat: 3
    title: Rules for extending the GATT table
    category: decision
    keywords: [BLE, GATT, characteristic, handle, MTU, bonding, 蓝牙, 特征值]
    sources: [src/ble/service.c]
    answer: |
      Installed dock gateways hard-code attribute handles, so new characteristics go at the very end of the service in `service.c`. Nothing is reordered or removed; a retired one stays and reads as zero.

      Values must fit in 20 bytes, because those gateways never negotiate the MTU. Anything writable needs `BT_GATT_PERM_WRITE_AUTHEN` and must return `0x80` while a trip is running, so that a haulier cannot loosen settings en route. Stopping the trip is the one exception.

      Bump `PROTO_MINOR` with each addition so that the phone app can detect it. The advertising payload is full at 31 bytes, so nothing more can go there.
  - slug: ota-confirm-sequence
    chat: 4
    title: An OTA image confirms itself only after the self-test
    category: decision
    keywords: [OTA, DFU, MCUboot, rollback, confirm, 固件升级, 回滚]
    sources: [src/dfu.c]
    answer: |
      MCUboot runs in swap mode, and new images are always marked as test, never permanent.

      1. Refuse the upload during a trip, below 2.6 V or below 0 °C.
      2. After the swap, `selftest_run()` reads the probe and mounts the log.
      3. Wait for one authenticated BLE connection, which proves the unit can be updated again.
      4. Only then call `boot_write_img_confirmed()`. If that hasn't happened within 10 minutes, reboot, and the old image comes back.

      Settings migrations run after confirmation, since the old image has to be able to read them. Don't move the partitions: the bootloader in sealed units can't be replaced.
  - slug: workqueue-stack-overflow
    chat: 5
    title: Flash writes overflow the system workqueue stack
    category: lesson
    keywords: [stack overflow, sysworkq, MPU fault, workqueue, 栈溢出, 工作队列]
    sources: [src/storage/log.c]
    answer: "`ZEPHYR FATAL ERROR 2: Stack overflow` in `sysworkq` came from calling `log_append()` in a plain work item. Submit those to `storage_wq`; there is no RAM to enlarge the system stack."
  - slug: no-float-printf
    chat: 5
    title: Floating point pushed the image out of its slot
    category: lesson
    keywords: [float, image size, linker, FLASH overflow, centidegrees, 浮点, 固件体积]
    sources: [prj.conf]
    answer: The link failed with `region FLASH overflowed` once `%f` formatting and double maths pulled in about 14 KB. Keep temperatures as `int16_t` centidegrees and leave `CONFIG_CBPRINTF_FP_SUPPORT` off.
  - slug: rev-b-swapped-i2c
    chat: 6
    title: Rev B boards have SDA and SCL swapped
    category: fact
    keywords: [rev B, I2C, pinout, board revision, overlay, 引脚, 硬件版本]
    sources: [boards/logger_b.overlay]
    answer: The green rev B PCBs have SDA and SCL swapped compared with the black rev C. Build them with `-b logger@B` or the probe never answers.
  - slug: excursion-debounce
    chat: 2
    title: Warm alarms need 15 minutes, freezing alarms are instant
    category: fact
    keywords: [excursion, alarm, threshold, debounce, latch, 超温, 报警]
    sources: [src/alarm.c]
    answer: A high excursion needs 15 consecutive samples over the limit, so loading doesn't trip it; a single sample below the low limit alarms at once. Both latch until the trip ends.
  - slug: static-allocation-only
    chat: 1
    title: No heap in the firmware
    category: preference
    keywords: [heap, malloc, static, slab, 动态内存, 静态分配]
    sources: []
    answer: Use static buffers or `K_MEM_SLAB_DEFINE`, never `malloc` or `k_malloc`. The developer wants all RAM use visible in the map file.
  - slug: ticks-not-wallclock
    chat: 6
    title: The device has no wall clock
    category: fact
    keywords: [timestamp, RTC, drift, ticks, anchor, 时间戳, 时钟漂移]
    sources: [src/timebase.c]
    answer: Timestamps are seconds since trip start, and the crystal loses up to 9 s a day in a freezer. The server corrects this from the start and readout anchors; never adjust ticks on the device.
  tasks:
  - prompt: Next spin has an SHT40. Take humidity every five minutes and keep it with the trip data.
    needs: [coin-cell-budget, log-record-layout]
  - prompt: customer wants to set the upper limit from the phone
    needs: [gatt-change-rules]
  - prompt: Use the light sensor to detect the box being opened. Store each opening and let the app read the count.
    needs: [coin-cell-budget, log-record-layout, gatt-change-rules]
  - prompt: 2.3 changes the calibration settings struct. Write the conversion for units upgrading in the field.
    needs: [ota-confirm-sequence]
  direct:
  - {prompt: "what's our average current target", needs: coin-cell-budget}
  - {prompt: "payload bytes per record?", needs: log-record-layout}
  - {prompt: "when exactly does the new image get confirmed", needs: ota-confirm-sequence}
  - {prompt: "k_malloc ok here?", needs: static-allocation-only}
  indirect:
  - {prompt: "same hex, black board reads fine, green one gets nothing", needs: rev-b-swapped-i2c}
  - {prompt: "held it under the hairdryer for 5 min and it still says OK", needs: excursion-debounce}
  - {prompt: "pushed 2.3 from my phone, went for lunch, it's on 2.2 again", needs: ota-confirm-sequence}
  - {prompt: "after a month in the chest freezer it's four minutes behind. nudge it forward?", needs: ticks-not-wallclock}
  errors:
  - command: west twister -T tests/shock --device-testing --hardware-map bench.yml -i
    output: |
      *** Booting Zephyr OS build v3.7.0 ***
      START - test_shock_is_stored
      [00:00:02.114] <err> os: ***** MPU FAULT *****
      [00:00:02.114] <err> os:   Stacking error (context area might be not valid)
      [00:00:02.114] <err> os: >>> ZEPHYR FATAL ERROR 2: Stack overflow on CPU 0
      [00:00:02.115] <err> os: Current thread: 0x20001c48 (sysworkq)
    needs: workqueue-stack-overflow
  - command: west build -b logger@C
    output: |
      [211/216] Building C object CMakeFiles/app.dir/src/dewpoint.c.obj
      [214/216] Linking C executable zephyr/zephyr_pre0.elf
      ld.bfd: zephyr/zephyr_pre0.elf section `text' will not fit in region `FLASH'
      ld.bfd: region `FLASH' overflowed by 6212 bytes
      collect2: error: ld returned 1 exit status
      ninja: build stopped: subcommand failed.
    needs: no-float-printf
  files:
  - {path: src/ble/service.c, needs: [gatt-change-rules]}
  - {path: src/alarm.c, needs: [excursion-debounce]}
  unrelated:
    prompts: ["hang on, cable fell out", "what does CONTAINER_OF expand to", "add include guards to version.h", "clang-format what you touched", "is unsigned wraparound UB or only signed", "squash those two"]
    errors:
    - command: west build
      output: |
        [12/216] Building C object CMakeFiles/app.dir/src/util/hex.c.obj
        src/util/hex.c:19:17: error: expected ';' before '}' token
           19 |     return out
              |               ^
        ninja: build stopped: subcommand failed.
    - command: west flash
      output: |
        -- west flash: rebuilding
        ninja: no work to do.
        -- west flash: using runner nrfjprog
        Traceback (most recent call last):
        RuntimeError: Unable to find a board; is the board connected?
    files: [src/util/hex.c, Doxyfile]

- name: more-tidewrack-game
  language: en
  notes:
  - slug: seeded-streams
    chat: 1
    title: Gameplay randomness comes from named, seeded streams
    category: decision
    keywords: [RNG, seed, determinism, daily run, shuffle, 随机数, 种子]
    sources: [autoload/rng.gd]
    answer: |
      The daily voyage has to be identical for everyone, so anything that affects a run draws from `Rng.stream(&"map")`, `&"loot"`, `&"combat"` or `&"events"`.

      - Never use `randi()`, `randf()`, `Array.shuffle()` or `pick_random()` in gameplay. They use the global generator. `Rng.shuffle(stream, arr)` exists.
      - A new system gets its own stream, so that it doesn't shift the rolls of the others.
      - Sort candidates by id before drawing; directory order differs between platforms.
      - Previews and tooltips use `Rng.peek()`, which doesn't advance the state.

      Particles, gull cries and screen shake are cosmetic and should use the global generator.
  - slug: save-versioning
    chat: 2
    title: Saves are versioned JSON with a chain of upgraders
    category: decision
    keywords: [save, load, persistence, upgrade, JSON, 存档, 兼容]
    sources: [autoload/save.gd]
    answer: |
      Saves are plain JSON in `user://slot_N.json`. Never `.tres`: resources can carry scripts, and players swap saves.

      To persist something new, add it to the owner's `to_save()` / `from_save()`, raise `SAVE_VERSION`, add an `_upgrade_N()` that fills in a default, and put a save from the previous version in `test/saves/`. Early access players were promised no wipes.

      Refer to content by string id, not by path or enum number. Store 64-bit values as strings, because JSON numbers come back as floats. We write only on docking and on quit, never in combat, to a temp file that is then renamed. Machine settings go in `settings.cfg` instead, which is not cloud-synced.
  - slug: relic-authoring
    chat: 3
    title: How a relic is added
    category: fact
    keywords: [relic, item, effect, hook, modifier, 遗物, 道具]
    sources: [content/relics/registry.tres, combat/resolver.gd]
    answer: |
      A relic is a `RelicDef` resource in `content/relics/` plus a small script extending `Effect`. It overrides hooks such as `on_broadside`, `on_hull_hit` and `on_dock`; `resolver.gd` must never check for a particular relic.

      Tunable numbers are exported on the resource so that the designer can change them. Flat bonuses apply first, then percentages (added together, not multiplied), and the result is floored once. Damage caused by a relic carries `from_effect = true` and triggers no other relics, after two of them looped forever.

      List the new file in `registry.tres` by hand. Scanning the folder finds nothing in exported builds, where the files are remapped.
  - slug: deck-first-menus
    chat: 4
    title: Menus must be fully usable on a Steam Deck
    category: decision
    keywords: [gamepad, controller, focus, Steam Deck, menu, tooltip, 手柄, 菜单]
    sources: [ui/screen_base.gd]
    answer: |
      A third of our players are on the Deck, and we want to keep the Verified badge.

      Each screen extends `ScreenBase`, sets `first_focus`, and is opened with `Screens.push()`, which restores focus on closing. `ui_cancel` always goes back one level. Anything shown on hover must also show on focus, and drag and drop needs a pick-then-place alternative.

      Button hints use `InputGlyph` with an action name; never spell out a key. Lay out for 1280x800 with no font under 18 px. Text fields call `Platform.show_keyboard()` when focused. Only the debug console and the level editor may be mouse-only.
  - slug: await-freed-ship
    chat: 5
    title: Ships can be freed during an await
    category: lesson
    keywords: [await, freed instance, queue_free, crash, sinking, 已释放, 协程]
    sources: [combat/turn_queue.gd]
    answer: "`previously freed` errors came from holding a ship node across an `await` while burn damage sank it. Hold the `ship_id` and look it up again with `Fleet.find()` afterwards."
  - slug: headless-import-first
    chat: 6
    title: A fresh checkout needs an import pass before tests
    category: lesson
    keywords: [headless, import, class_name, CI, class cache, 导入, 类缓存]
    sources: [tools/test.sh]
    answer: Without `.godot/`, headless runs report `Could not find type` for our own classes. Run `godot --headless --import` first; don't commit the cache or add preloads.
  - slug: text-keys-csv
    chat: 4
    title: Player-facing text uses translation keys
    category: preference
    keywords: [localization, tr, strings, translation, 本地化, 文案]
    sources: [locale/strings.csv]
    answer: All visible text is a key in `locale/strings.csv`, with named placeholders and no concatenation. Fill in only the `en` column; volunteers do the rest.
  - slug: pixel-snap-camera
    chat: 5
    title: The camera stays on whole pixels and integer zoom
    category: decision
    keywords: [camera, pixel art, shimmer, zoom, jitter, 像素, 相机]
    sources: [world/camera.gd]
    answer: The world renders in a 640x400 SubViewport. Fractional camera positions or zoom make the rigging shimmer, so round positions and zoom only by 1x, 2x or 3x.
  - slug: no-kraken-nerf
    chat: 3
    title: The kraken is meant to be unbeatable in act one
    category: decision
    keywords: [kraken, boss, balance, difficulty, flee, 平衡, 难度]
    sources: [content/enemies/kraken.tres]
    answer: The act one kraken's 900 HP is deliberate; the fight teaches fleeing. Leave it out of balance passes and win-rate reports.
  - slug: compat-renderer
    chat: 6
    title: We ship on the Compatibility renderer
    category: fact
    keywords: [renderer, OpenGL, compute shader, web demo, 渲染器, 着色器]
    sources: [project.godot]
    answer: The browser demo ties us to the Compatibility renderer, so there are no compute shaders and no `RenderingDevice`.
  tasks:
  - prompt: "new trinket: Cracked Spyglass, 20% chance a broadside hits twice"
    needs: [relic-authoring, seeded-streams, text-keys-csv]
  - prompt: Let players name their ship at the harbour. Should still be there next time they launch.
    needs: [save-versioning, deck-first-menus, text-keys-csv]
  - prompt: Weather. Each sea tile rolls calm/fog/storm when you enter and keeps it for the rest of the run. Logic only, no art or UI.
    needs: [seeded-streams, save-versioning]
  - prompt: I want FFT ocean waves on the title screen, on the GPU.
    needs: [compat-renderer]
  direct:
  - {prompt: "why json saves rather than resources again", needs: save-versioning}
  - {prompt: "do relic percentages stack additively", needs: relic-authoring}
  - {prompt: "smallest font we allow on deck?", needs: deck-first-menus}
  - {prompt: "which renderer are we on", needs: compat-renderer}
  indirect:
  - {prompt: "two people on discord got different shops on today's challenge", needs: seeded-streams}
  - {prompt: "sim says 0% wins on one of the early fights, tone it down", needs: no-kraken-nerf}
  - {prompt: "ease in to like 1.3x when the cannons fire", needs: pixel-snap-camera}
  - {prompt: "the compass I added drops in the editor but never in the steam build", needs: relic-authoring}
  errors:
  - command: tools/test.sh test/combat
    output: |
      Godot Engine v4.3.stable.official
      res://test/combat/test_boarding.gd
      * test_board_burning_sloop
      SCRIPT ERROR: Invalid access to property or key 'crew' on a base object of type 'previously freed'.
                at: _resolve (res://combat/boarding.gd:57)
      Failing tests: 1
    needs: await-freed-ship
  - command: godot --headless -s tools/simulate.gd
    output: |
      Godot Engine v4.3.stable.official
      SCRIPT ERROR: Parse Error: Could not find type "ShipDef" in the current scope.
                at: GDScript::reload (res://autoload/fleet.gd:6)
      SCRIPT ERROR: Parse Error: Could not find type "PortDef" in the current scope.
                at: GDScript::reload (res://tools/simulate.gd:11)
      ERROR: Failed to load script "res://tools/simulate.gd" with error "Parse error".
    needs: headless-import-first
  files:
  - {path: autoload/rng.gd, needs: [seeded-streams]}
  - {path: world/camera.gd, needs: [pixel-snap-camera]}
  unrelated:
    prompts: ["lol ok", "harbour music is too loud, -4 dB", "lerp vs move_toward?", "brainstorm some names for the next devlog", "delete the commented out stuff", "undo that last bit"]
    errors:
    - command: gdlint audio/
      output: |
        audio/mixer.gd:12: Error: Function name "FadeOut" is not valid (function-name)
        audio/mixer.gd:30: Error: Trailing whitespace(s) (trailing-whitespace)
        audio/mixer.gd:41: Error: Max allowed line length (100) exceeded (max-line-length)
        audio/ambience.gd:9: Error: Trailing whitespace(s) (trailing-whitespace)
        Failure: 4 problems found
    - command: godot --headless --export-release Linxu build/game
      output: |
        Godot Engine v4.3.stable.official
        ERROR: Invalid export preset name: Linxu.
        The following presets were detected in this project's `export_presets.cfg`:
                "Linux"
                "Web"
    files: [audio/mixer.gd, CREDITS.md]

- name: more-pebble-design-system
  language: en
  notes:
  - slug: token-tiers
    chat: 1
    title: Components use semantic tokens only
    category: decision
    keywords: [tokens, colour, theme, dark mode, CSS variables, 设计变量, 主题]
    sources: [tokens/semantic.json]
    answer: |
      There are three tiers: primitives (`--pb-blue-600`), semantic tokens (`--pb-surface-raised`, `--pb-text-danger`) and per-component hooks (`--pb-button-bg`) that default to a semantic token.

      Component CSS never holds a hex value, a raw spacing length or a primitive, because the themes only swap the semantic tier. A new semantic token needs values for light, dark and high-contrast in `tokens/semantic.json`, and is named for its purpose rather than its look.

      Run `pnpm tokens` afterwards; `dist/tokens.css` and the iOS and Android outputs are generated. The allowed literals are `0`, `1px` hairlines, `currentColor`, and system colours inside `forced-colors` queries.
  - slug: form-control-contract
    chat: 2
    title: What every form control has to implement
    category: decision
    keywords: [form, ElementInternals, validation, label, input, 表单, 校验]
    sources: [src/mixins/form-control.ts]
    answer: |
      Controls extend `FormControlMixin(LitElement)`, which uses `ElementInternals`. No hidden inputs.

      - Report the value with `setFormValue()`; several values go in as `FormData`. Implement `formResetCallback`.
      - Label, hint and error are rendered inside the same shadow root as the control, as `aria-describedby` cannot cross it.
      - Emit `pb-input` while editing and `pb-change` on commit, and neither when a property is set from code. React consumers got render loops from that.
      - Errors appear after the first blur or a submit, not while typing.

      A placeholder never stands in for the label. Use `label-hidden` when the design shows none.
  - slug: deprecation-path
    chat: 3
    title: Public API is deprecated for two minors before removal
    category: decision
    keywords: [deprecation, breaking change, semver, rename, codemod, 废弃, 破坏性变更]
    sources: [src/internal/deprecate.ts]
    answer: |
      Fourteen apps take our minors automatically. Public API means attributes, properties, events, slots, `::part` names and component CSS hooks.

      To rename or remove any of them:
      1. Keep the old one working as an alias. If both are set, the new one wins.
      2. Call `deprecate(this, old, next)`, which warns once and only in dev builds.
      3. Add `@deprecated` and a codemod under `codemods/`.
      4. Remove it in the next major, no sooner than two minors later.

      Changing a default value or a component's outer size is breaking too. Components prefixed `pb-lab-` carry no guarantee and can change in any release.
  - slug: overlay-top-layer
    chat: 4
    title: Floating UI goes in the top layer through OverlayController
    category: decision
    keywords: [overlay, popover, z-index, dropdown, portal, 弹层, 层级]
    sources: [src/controllers/overlay.ts]
    answer: |
      Menus, listboxes, tooltips and pickers use `OverlayController`, which sets the native `popover` attribute and positions the panel. Modals use `<dialog>.showModal()`.

      Don't move nodes to `document.body`: they lose the scoped theme and their slots. Don't use `z-index` either; it can't escape the `overflow: hidden` on consumers' cards and tables.

      The controller keeps a stack, so Escape closes only the topmost panel and focus goes back to its trigger. Below 480 px, interactive panels become a bottom sheet, while tooltips stay anchored. Toasts aren't on the stack and never take focus.
  - slug: screenshots-in-container
    chat: 5
    title: Visual baselines only match inside the container
    category: lesson
    keywords: [visual regression, Playwright, screenshot, fonts, baseline, 截图, 视觉回归]
    sources: [playwright.config.ts]
    answer: Running `toHaveScreenshot` on the host fails nearly every story by about 1% because of font smoothing. Use `pnpm vrt:docker`, also for updating, and don't raise the threshold.
  - slug: ssr-no-window
    chat: 6
    title: Browser globals at module scope break server rendering
    category: lesson
    keywords: [SSR, window, matchMedia, import, Next.js, 服务端渲染]
    sources: [test/ssr.test.ts]
    answer: A top-level `matchMedia` call gave consumers `window is not defined` on import. Touch browser globals only from `connectedCallback` onwards; `pnpm test:ssr` checks this.
  - slug: logical-properties
    chat: 1
    title: Logical CSS properties for right-to-left
    category: preference
    keywords: [RTL, logical properties, margin-inline, Arabic, 从右到左, 逻辑属性]
    sources: []
    answer: Write `margin-inline-start` and `inset-inline-end`, never left or right, since the Arabic storefront uses the same CSS. Directional icons take `flip-rtl`.
  - slug: react-wrappers-generated
    chat: 3
    title: React wrappers are generated from JSDoc
    category: fact
    keywords: [React, wrapper, manifest, codegen, fires, 自动生成, 封装]
    sources: [scripts/gen-react.ts]
    answer: "`packages/react/src` is overwritten by `pnpm gen`. An event only gets its `onPb...` prop if the element's JSDoc has an `@fires` tag for it."
  - slug: component-size-cap
    chat: 6
    title: 6 kB per component and no new runtime dependencies
    category: decision
    keywords: [bundle size, dependency, gzip, budget, 包体积, 依赖]
    sources: [.size-limit.json]
    answer: Each entry point is capped at 6 kB gzipped, and Lit and Floating UI are the only runtime dependencies. Use `Intl` for dates and numbers.
  - slug: loading-keeps-focus
    chat: 2
    title: Busy buttons use aria-disabled
    category: decision
    keywords: [loading, disabled, aria-disabled, focus, button, 禁用, 无障碍]
    sources: [src/button/button.ts]
    answer: A loading `pb-button` sets `aria-disabled` and swallows clicks. Native `disabled` threw screen reader users back to the top of the page.
  tasks:
  - prompt: Build pb-date-picker, text field with a calendar under it. Start with behaviour, styling comes in a second PR.
    needs: [form-control-contract, overlay-top-layer, component-size-cap]
  - prompt: Badge has `kind`, everything else has `variant`. Make it consistent, and add a purple one for beta features while you're there.
    needs: [deprecation-path, token-tiers]
  - prompt: Give cards an optional coloured stripe down the left edge.
    needs: [token-tiers, logical-properties]
  - prompt: Checkout needs a country autocomplete. Unstyled first pass is fine.
    needs: [form-control-contract, overlay-top-layer]
  direct:
  - {prompt: "how long before we can remove a deprecated attr", needs: deprecation-path}
  - {prompt: "can a component reference a primitive token", needs: token-tiers}
  - {prompt: "size budget per component?", needs: component-size-cap}
  - {prompt: "pb-input vs pb-change, when does each fire", needs: form-control-contract}
  indirect:
  - {prompt: "the row actions list gets chopped off at the bottom of their table", needs: overlay-top-layer}
  - {prompt: "the Next app says there's no onPbClear, but we definitely dispatch it", needs: react-wrappers-generated}
  - {prompt: "just make medium 4px taller, can go out in today's patch", needs: deprecation-path}
  - {prompt: "why can I still tab to Save while it's spinning", needs: loading-keeps-focus}
  errors:
  - command: pnpm exec playwright test
    output: |
      Running 212 tests using 6 workers
        1) [chromium] › vrt/stories.spec.ts:14:3 › tabs--default
          Error: expect(locator).toHaveScreenshot(expected)
            388 pixels (ratio 0.01 of all image pixels) are different.
        204 failed
        8 passed (1.9m)
    needs: screenshots-in-container
  - command: pnpm --filter docs build
    output: |
      Collecting page data ...
      ReferenceError: window is not defined
          at file:///repo/dist/carousel/carousel.js:8:17
          at ModuleJob.run (node:internal/modules/esm/module_job:234:25)
      > Build error occurred
      ELIFECYCLE Command failed with exit code 1.
    needs: ssr-no-window
  files:
  - {path: src/controllers/overlay.ts, needs: [overlay-top-layer]}
  - {path: tokens/semantic.json, needs: [token-tiers]}
  unrelated:
    prompts: ["lgtm", "alphabetise the storybook sidebar", "what's `satisfies` do in TS", "add a bug report issue template", "shorter please", "which files have I changed on this branch"]
    errors:
    - command: pnpm tsc --noEmit
      output: |
        src/avatar/initials.ts:7:15 - error TS2551: Property 'lenght' does not exist on type 'string[]'. Did you mean 'length'?

        7   if (parts.lenght === 0) return '';
                      ~~~~~~
        Found 1 error in src/avatar/initials.ts:7
    - command: pnpm vitest run clamp
      output: |
        FAIL  src/internal/clamp.test.ts > clamps to max
        AssertionError: expected 11 to be 10 // Object.is equality
         ❯ src/internal/clamp.test.ts:9:30
        Test Files  1 failed (1)
             Tests  1 failed | 3 passed (4)
    files: [src/internal/clamp.ts, .storybook/manager.ts]

- name: more-terraform-estate
  language: en
  notes:
  - slug: stack-boundaries
    chat: 1
    title: One state per account, region and component
    category: decision
    keywords: [state, stack, layout, workspace, remote state, SSM, 状态文件, 目录结构]
    sources: [live/README.md]
    answer: |
      Root modules live at `live/<account>/<region>/<component>/`, each with its own state under the same key. We don't use workspaces; someone once applied staging values to prod that way.

      Anything that holds data (databases, buckets, queues) goes in a different component from the compute that uses it, so a service can be torn down safely. IAM and DNS use `global` as the region.

      Stacks share values through SSM parameters under `/infra/<component>/`. `terraform_remote_state` is banned, because it needs read access to the whole of the other state. Register each new stack in `atlantis.yaml`, or it is never planned and drift checks miss it.
  - slug: refactor-with-moved
    chat: 2
    title: Refactor with moved and import blocks, in a no-op PR
    category: lesson
    keywords: [moved, import, rename, refactor, destroy, for_each, 重构, 资源迁移]
    sources: []
    answer: |
      Changing a `count` to `for_each` destroyed the staging Redis, as Terraform saw new addresses. Since then:

      - Every address change gets a `moved` block. Existing resources are adopted with `import` blocks and let go with `removed` and `destroy = false`.
      - Nobody runs `terraform state mv`, `state rm` or `import` from a laptop, since that leaves nothing to review.
      - The refactor is a PR of its own, whose plan must say 0 to add, 0 to change, 0 to destroy. Behaviour changes follow separately.
      - Between stacks, import into the new one first and remove from the old one second.

      Keep `moved` blocks in shared modules for good; in root modules they can go after a month.
  - slug: bucket-baseline
    chat: 3
    title: Buckets come from the secure-bucket module
    category: decision
    keywords: [S3, bucket, encryption, retention, public access, 存储桶, 加密]
    sources: [modules/secure-bucket/main.tf]
    answer: |
      Never declare a bare `aws_s3_bucket`. `modules/secure-bucket` sets the public access block, a TLS-only policy, versioning and access logs, which are our SOC 2 evidence.

      It requires `data_class`: `internal` gets SSE-S3, while `customer` gets a dedicated KMS key and must stay in an EU region, replicas included. `retention_days` has no default on purpose, so ask the owning team.

      Nothing is public; serve files through CloudFront with origin access control. Outside parties get a role to assume with an external id, not a bucket policy grant or access keys. Load balancer log buckets must be `internal`, because ALB can't write with KMS.
  - slug: cidr-allocation
    chat: 4
    title: Address plan and connectivity for new VPCs
    category: fact
    keywords: [VPC, CIDR, subnet, transit gateway, NAT, peering, 网段, 网络规划]
    sources: [network/allocations.yaml]
    answer: |
      Each VPC takes the next free /20 in `network/allocations.yaml`: production from 10.64.0.0/12 and everything else from 10.80.0.0/12. Never use 10.0.0.0/16, which is the office VPN, or 172.17.0.0/16, which is Docker's.

      VPCs attach to the transit gateway; there is no peering. The prod and non-prod route tables are deliberately not connected, and both can reach only `shared`.

      Don't create NAT gateways. Outbound traffic leaves through the egress VPC, whose three addresses are on partners' allow lists. Do add the S3 gateway endpoint, or that traffic is billed through the hub. Pick zones by AZ id, as the names map differently in each account.
  - slug: provider-lock-platforms
    chat: 5
    title: Lock files need hashes for both platforms
    category: lesson
    keywords: [lock file, checksum, provider, init, arm64, 校验和, 锁文件]
    sources: [scripts/relock.sh]
    answer: Lock files made on a Mac against our mirror fail on Linux with `doesn't match any of the checksums`. Run `scripts/relock.sh`, which locks `darwin_arm64` and `linux_amd64`; don't delete the file.
  - slug: boundary-on-roles
    chat: 6
    title: CreateRole is denied without the permissions boundary
    category: lesson
    keywords: [IAM, role, permissions boundary, AccessDenied, SCP, 权限边界, 角色]
    sources: [modules/service-role/main.tf]
    answer: An apply failed on `iam:CreateRole` with an explicit deny, because the organisation requires `workload-boundary` on every role. Create roles with `modules/service-role`, which attaches it.
  - slug: atlantis-applies
    chat: 1
    title: Only Atlantis applies, before the merge
    category: preference
    keywords: [apply, Atlantis, pull request, deploy, plan, 变更流程, 发布]
    sources: [atlantis.yaml]
    answer: The agent may plan but never apply. A person comments `atlantis apply` on the approved PR and merges afterwards; merging on its own changes nothing.
  - slug: secret-shells-only
    chat: 6
    title: Terraform creates secrets but never their values
    category: decision
    keywords: [secret, password, Secrets Manager, state, RDS, 密钥, 密码]
    sources: []
    answer: Declare the `aws_secretsmanager_secret` and let the owning team fill it, because values would end up in state. For RDS use `manage_master_user_password`, not `random_password`.
  - slug: ecs-count-ignored
    chat: 2
    title: ECS task count and revision are ignored on purpose
    category: fact
    keywords: [ECS, desired_count, ignore_changes, autoscaling, 扩容, 副本数]
    sources: [modules/ecs-service/main.tf]
    answer: "`modules/ecs-service` ignores `desired_count` and `task_definition`, which the autoscaler and app pipelines own. To get more tasks, raise `min_capacity`."
  - slug: cost-tags
    chat: 3
    title: Cost tags are set once on the provider
    category: decision
    keywords: [tags, default_tags, cost centre, owner, 标签, 成本]
    sources: []
    answer: Set `team`, `env` and `cost_centre` in the provider's `default_tags`, not on resources. Auto Scaling groups don't pass them on, so launch templates need `tag_specifications`.
  tasks:
  - prompt: Claims team needs somewhere to keep customers' scanned documents, and an outside OCR vendor has to read them.
    needs: [bucket-baseline, stack-boundaries, boundary-on-roles]
  - prompt: Stand up networking for the new ml-sandbox account. Needs to reach the internet.
    needs: [cidr-allocation, stack-boundaries]
  - prompt: The prod platform stack takes 11 min to plan. Split the queues out of it.
    needs: [refactor-with-moved, stack-boundaries]
  - prompt: wire the SMS provider's API token into the notifier service
    needs: [secret-shells-only]
  direct:
  - {prompt: "which range do non-prod VPCs come out of", needs: cidr-allocation}
  - {prompt: "what's wrong with remote_state", needs: stack-boundaries}
  - {prompt: "required tags?", needs: cost-tags}
  - {prompt: "data_class options on the bucket module", needs: bucket-baseline}
  indirect:
  - {prompt: "changed 4 to 8 for the api containers and plan says no changes", needs: ecs-count-ignored}
  - {prompt: "merged an hour ago and the alarm still isn't in the console", needs: atlantis-applies}
  - {prompt: "staging box times out talking to the prod replica, SGs look right", needs: cidr-allocation}
  - {prompt: 'calling that db resource "this" bugs me, make it "orders"', needs: refactor-with-moved}
  errors:
  - command: terraform init
    output: |
      Initializing the backend...
      Initializing provider plugins...
      - Installing hashicorp/aws v5.72.1...
      │ Error: Failed to install provider
      │ Error while installing hashicorp/aws v5.72.1: the local package doesn't match any of the checksums
      │ previously recorded in the dependency lock file (this might be because the available checksums are for packages targeting different platforms)
    needs: provider-lock-platforms
  - command: scripts/pr-status.sh 912
    output: |
      atlantis/apply: failed
      aws_iam_role.thumbnailer: Creating...
      │ Error: creating IAM Role (thumbnailer): operation error IAM: CreateRole, https response error StatusCode: 403,
      │ api error AccessDenied: not authorized to perform: iam:CreateRole with an explicit deny in a service control policy
      │   with aws_iam_role.thumbnailer,
      │   on lambda.tf line 22
    needs: boundary-on-roles
  files:
  - {path: network/allocations.yaml, needs: [cidr-allocation]}
  - {path: modules/ecs-service/main.tf, needs: [ecs-count-ignored]}
  unrelated:
    prompts: ["try() vs can()?", "fmt everything", "brb, standup", "those variables need descriptions", "cron for 6am weekdays in eventbridge syntax", "go with the second option"]
    errors:
    - command: terraform validate
      output: |
        ╷
        │ Error: Reference to undeclared input variable
        │   on alarms.tf line 14, in resource "aws_cloudwatch_metric_alarm" "latency":
        │   14:   threshold = var.treshold
        │ An input variable with the name "treshold" has not been declared. Did you mean "threshold"?
    - command: tflint
      output: |
        1 issue(s) found:

        Warning: [Fixable] local.suffix is declared but not used (terraform_unused_declarations)
          on locals.tf line 4:
           4:   suffix = "v2"
    files: [.editorconfig, modules/dashboard/widgets.json]

- name: more-ppx-wire
  language: en
  notes:
  - slug: generated-code-hygiene
    chat: 1
    title: Generated code must not depend on the user's scope
    category: decision
    keywords: [hygiene, shadowing, metaquot, gen_symbol, runtime, 卫生宏, 代码生成]
    sources: [src/gen_encode.ml, src/gen_decode.ml]
    answer: |
      Users open Base or Core, which shadow `List`, `=` and much else, so expansions may not mention any unqualified name.

      - Reach everything through `Ppx_wire_runtime.`, operators and `Ok` / `Error` included. If a helper is missing, add it there.
      - Make local variables with `gen_symbol ~prefix`. A record field called `buf` once captured ours.
      - Build trees with metaquot or `Ast_builder.Default`, never raw Parsetree records, which change with each compiler.
      - Output has to compile under `-w +a`; don't blanket it with a warning attribute.

      The one deliberate exception is `wire_of_<type>` for a user's own types, which is looked up in their scope so that they can override it.
  - slug: located-error-nodes
    chat: 2
    title: Report problems as embedded error nodes
    category: decision
    keywords: [error reporting, location, Merlin, raise_errorf, diagnostics, 报错, 位置]
    sources: [src/diag.ml]
    answer: |
      The rewriter never raises. `failwith` or `Location.raise_errorf` aborts expansion of the whole file, and Merlin then loses types and completion for everything in it.

      Return `Diag.node ~loc`, which embeds an `[%ocaml.error]` extension, and carry on so that all the problems show at once. Point `loc` at the smallest offending piece (the field or attribute, not the declaration). All other generated nodes get ghost locations, or go-to-definition lands in the wrong place.

      Messages start with `ppx_wire:`, say what is unsupported and then what to write instead, with no full stop. Each message has its own cram test under `test/errors/`.
  - slug: wire-bytes-stable
    chat: 3
    title: Encoded bytes are frozen across versions
    category: decision
    keywords: [wire format, compatibility, tag, varint, golden, 编码格式, 向后兼容]
    sources: [runtime/codec.ml]
    answer: |
      People keep our output on disk and hash it, so a value that encodes today has to give the same bytes in every later version.

      Integers are zigzag varints, floats are 8 bytes little-endian, and fields are written in ascending tag order. Unordered containers are sorted by encoded key, so equal values give equal bytes. Decoders skip unknown fields but reject unknown constructors.

      A more compact encoding can only be opt-in, by attribute, with a new wire kind; kinds 0 to 4 are taken and 7 is reserved. Files in `test/golden/` are only ever added to. If one differs, the code is wrong, and it must not be promoted.
  - slug: new-attribute-checklist
    chat: 4
    title: Adding an attribute to the deriver
    category: fact
    keywords: [attribute, Attribute.declare, namespace, payload, manual, 属性, 注解]
    sources: [src/attrs.ml]
    answer: |
      Declare it in `src/attrs.ml` under its full name, `wire.<name>`. Document only that qualified spelling, since the short `[@default]` and `[@key]` collide with the yojson and sexp derivers.

      Declare one per context in which it may appear: record labels and inline-record labels share one, but constructors and polymorphic variant tags each need their own. Read it in the encoder, the decoder and `gen_size.ml`; forgetting the last gives a buffer of the wrong length with no warning.

      Add forbidden combinations to `Attrs.conflicts`. Attributes may not change the generated signature, because they aren't repeated in the `.mli`. Finish with an example in `doc/attributes.mld`.
  - slug: ocaml-floor
    chat: 5
    title: We still support OCaml 4.08
    category: fact
    keywords: [OCaml version, minimum, stdlib, "4.08", 最低版本, 兼容]
    sources: [dune-project]
    answer: The floor is OCaml 4.08, for a large user on an old distro. `List.concat_map`, `String.starts_with` and `In_channel` are too new; use the shims in `Compat`.
  - slug: ast-version-clash
    chat: 5
    title: Opening compiler-libs modules clashes with ppxlib's AST
    category: lesson
    keywords: [Parsetree, ppxlib, compiler-libs, type mismatch, Astlib, 类型不匹配, 语法树]
    sources: [src/dune]
    answer: A type error between `Parsetree.core_type` and `Astlib.Ast_500.Parsetree.core_type` meant a file used the compiler's own AST. Put `open Ppxlib` first and keep `compiler-libs` out of `src/dune`.
  - slug: jsoo-int-width
    chat: 6
    title: Ints are 32 bits under js_of_ocaml
    category: lesson
    keywords: [js_of_ocaml, integer overflow, 32-bit, Int64, JavaScript, 溢出, 整数]
    sources: [runtime/varint.ml]
    answer: The JS build warned `integer-overflow` and truncated a mask, corrupting large values. In the runtime do wide arithmetic in `Int64` and never assume 63-bit `int`.
  - slug: opam-file-generated
    chat: 7
    title: The opam files are generated
    category: fact
    keywords: [opam, dune-project, dependency bounds, generated, 依赖, 自动生成]
    sources: [ppx_wire.opam, dune-project]
    answer: Edit dependencies in `dune-project`; `dune build` rewrites `ppx_wire.opam`.
  - slug: decoder-length-guard
    chat: 3
    title: Decoders check lengths before allocating
    category: decision
    keywords: [decode, length prefix, allocation, malformed input, 解码, 长度校验]
    sources: [runtime/reader.ml]
    answer: Pass every length prefix through `Reader.checked_len` before allocating. A corrupt 9-byte file once asked for a 4 GB array.
  - slug: no-catch-all-match
    chat: 1
    title: No wildcard cases over type descriptions
    category: preference
    keywords: [wildcard, exhaustive, pattern match, style, 通配符, 穷尽匹配]
    sources: []
    answer: The maintainer wants every `core_type_desc` constructor spelled out rather than a final `_`, so a ppxlib upgrade shows what is new.
  tasks:
  - prompt: Support Hashtbl.t fields.
    needs: [wire-bytes-stable, generated-code-hygiene, decoder-length-guard]
  - prompt: Issue 88 wants a way to mark a record field as not serialised, with a fallback value on read. Complain if the fallback's missing.
    needs: [new-attribute-checklist, located-error-nodes, generated-code-hygiene]
  - prompt: deriving on a GADT dies with Match_failure. make it say something useful
    needs: [located-error-nodes]
  - prompt: Bool lists take a byte per element, which is silly. Pack them.
    needs: [wire-bytes-stable, new-attribute-checklist]
  direct:
  - {prompt: "oldest compiler we support?", needs: ocaml-floor}
  - {prompt: "why not raise_errorf", needs: located-error-nodes}
  - {prompt: "which wire kinds are still free", needs: wire-bytes-stable}
  - {prompt: "where do new attributes get declared", needs: new-attribute-checklist}
  indirect:
  - {prompt: "reporter says it only stops compiling when they have open Core at the top", needs: generated-code-hygiene}
  - {prompt: "my ppxlib upper bound keeps vanishing every time I build", needs: opam-file-generated}
  - {prompt: "three .bin fixtures differ now, just accept the new ones", needs: wire-bytes-stable}
  - {prompt: "replace that helper with In_channel.input_all", needs: ocaml-floor}
  errors:
  - command: dune build
    output: |
      File "src/gen_schema.ml", line 41, characters 22-24:
      41 |   Attribute.get tag_attr ty
                                    ^^
      Error: This expression has type Parsetree.core_type
             but an expression was expected of type
               Ppxlib.core_type = Astlib.Ast_500.Parsetree.core_type
    needs: ast-version-clash
  - command: dune build @runtest-js
    output: |
      Warning [integer-overflow]: integer 0x7fffffffffff (140737488355327) truncated to 0xffffffff (-1); the generated code might be incorrect.
      Testing `runtime'.
        [FAIL]  timestamp  2  roundtrip.
         Expected: `1718000000000'
         Received: `13081600'
      1 failure! in 0.041s. 36 tests run.
    needs: jsoo-int-width
  files:
  - {path: src/attrs.ml, needs: [new-attribute-checklist]}
  - {path: runtime/varint.ml, needs: [jsoo-int-width]}
  unrelated:
    prompts: ["carry on", "explain the value restriction like I'm tired", "put a CI badge in the readme", "is fold_right tail recursive", "draft a thank-you reply on that PR", "bump the licence year"]
    errors:
    - command: dune build bench
      output: |
        File "bench/main.ml", line 12, characters 6-11:
        12 |   let start = now () in
                   ^^^^^
        Error (warning 26 [unused-var]): unused variable start.
        make: *** [Makefile:9: bench] Error 1
    - command: dune build examples
      output: |
        File "examples/dune", line 3, characters 12-20:
        3 |  (libraries cmdlinre))
                        ^^^^^^^^
        Error: Library "cmdlinre" not found.
        -> required by _build/default/examples/hello.exe
    files: [bench/report.ml, .ocamlformat]

- name: more-tuangou-miniapp
  language: zh
  notes:
  - slug: subpackage-rules
    chat: 1
    title: 主包只放 tabBar 页面，新页面一律进分包
    category: lesson
    keywords: [分包, 主包, 包体积, 预下载, subpackage, bundle size]
    sources: [miniprogram/app.json]
    answer: |
      主包上限 2MB，现在已经 1.86MB，上传时报过 `main package source size exceed max limit`。之后定的规矩：

      - 主包只留首页、分类、购物车、我的四个 tab 页。交易相关的页面放 `pkg-order`，团长端放 `pkg-leader`，营销活动放 `pkg-promo`。
      - 只有一个分包用到的组件和 npm 包跟着分包走，不要放根目录的 `components/`，否则会算进主包。
      - 超过 10KB 的图片传 CDN，tabBar 图标除外。
      - 跳转统一用 `routes.ts` 里的常量，不手写路径。

      已经上线的页面不能直接挪位置，群里的分享卡片和印出去的小程序码都指向旧路径，必须留一个空页面做 redirect。
  - slug: pay-result-polling
    chat: 2
    title: 支付结果以服务端为准，不信 requestPayment 的回调
    category: decision
    keywords: [微信支付, 支付结果, 轮询, 掉单, requestPayment, payment]
    sources: [miniprogram/services/pay.ts]
    answer: |
      所有收钱的地方都调 `services/pay.ts` 的 `payOrder(orderNo)`，页面里不要直接写 `wx.requestPayment`。

      1. 先在服务端建单，金额由服务端算，前端只传商品、数量和券 id。
      2. success 回调不代表到账，而且用户不点「完成」就切走时根本不会触发。回调之后以及页面 `onShow` 时都要查 `/orders/:no/status`，每秒一次，最多 8 次。
      3. 还没查到就显示「支付确认中」，不能显示失败，之前有人因此又付了一遍。
      4. 用户取消不弹错误，订单保留 15 分钟，再付时沿用原单号。

      券抵扣到 0 元的单不拉起收银台，直接查状态。购物车要等确认到账之后才清。
  - slug: privacy-on-demand
    chat: 3
    title: 隐私接口要先声明、用到时才申请
    category: lesson
    keywords: [隐私协议, 授权, 审核被拒, 手机号, 定位, privacy, permission]
    sources: [miniprogram/utils/privacy.ts]
    answer: |
      2.6.0 因为一进首页就要手机号和位置被审核打回。现在的做法：

      - 不登录也能逛、能加购，到结算那一步才要手机号。
      - 位置、相册、摄像头、剪贴板这类接口必须由用户点击触发，并且先 `await ensurePrivacy()`。
      - 用到新的接口前，先让运营在后台的《用户隐私保护指引》里补声明，否则会报 `api scope is not declared in the privacy agreement`，改代码没有用。
      - 用户拒绝后要有退路，比如手动选小区，不能反复弹窗。

      位置只申请到了 `wx.getFuzzyLocation`，精确定位我们的类目批不下来，别再试。手机号验证按次收费，已经绑定过的用户不要再调。
  - slug: share-leader-binding
    chat: 4
    title: 分享参数和团长归属规则
    category: decision
    keywords: [分享, 团长, 佣金, 小程序码, scene, share, attribution]
    sources: [miniprogram/utils/share.ts]
    answer: |
      所有对外的入口都要带团长标识 `lid`，用 `buildShare()` 生成，漏了这单的佣金就算不到人。

      - 卡片分享放在 query 里。小程序码的 scene 最长 32 个字符，所以只放服务端换来的短码，进来后用 `resolveScene()` 还原。
      - 解析写在 `App.onShow`，不能只写 `onLaunch`，热启动时会丢。
      - 普通用户转发时带的是他当前绑定的团长，不是他自己。
      - 绑定有 7 天保护期，期内点别的团长的链接不换绑；用户自己手动切换自提点则立即换绑。

      归属在下单那一刻写进订单，之后换绑不影响老订单。链接里不许出现 openid 和手机号。朋友圈单页模式拿不到登录态，只展示，不绑定。
  - slug: ios-date-parse
    chat: 5
    title: iOS 解析不了带横杠和空格的时间串
    category: lesson
    keywords: [iOS, 日期, 倒计时, NaN, Invalid Date, date parsing]
    sources: [miniprogram/utils/time.ts]
    answer: 后端给的 `2024-05-01 20:00:00` 在部分 iOS 上 `new Date()` 得到 Invalid Date，倒计时显示 NaN。一律走 `parseTime()`，开发者工具里复现不了。
  - slug: setdata-by-path
    chat: 5
    title: 长列表 setData 只传变化的路径
    category: lesson
    keywords: [setData, 卡顿, 长列表, 分页, performance]
    sources: [miniprogram/pages/home/index.ts]
    answer: 每次翻页把整个商品数组重新 setData，低端安卓会卡死。列表按页存成二维数组，追加和改数量都只更新 `pages[i][j]` 这样的路径。
  - slug: cutoff-business-day
    chat: 6
    title: 每晚 22 点截单，之后算下一个团期
    category: fact
    keywords: [截单, 团期, 提货日, 次日达, cutoff, pickup date]
    sources: []
    answer: 22:00 前的单次日 16:00 提货，之后的顺延一天。「今日订单」都按服务端返回的 `batchDate` 算，不按自然日，也不看手机时间。
  - slug: subscribe-once
    chat: 2
    title: 订阅消息授权一次只能发一条
    category: fact
    keywords: [订阅消息, 到货通知, 推送, 模板, subscribe message]
    sources: [miniprogram/services/subscribe.ts]
    answer: 我们只有一次性模板，所以每次下单都要在点击事件里调 `askSubscribe()`。这一条额度留给到货通知，不能拿去发营销。
  - slug: env-by-version
    chat: 1
    title: 体验版连的是生产库
    category: fact
    keywords: [体验版, 环境, 测试数据, envVersion, staging]
    sources: [miniprogram/config.ts]
    answer: 只有开发版连测试环境，体验版和正式版都连生产。在体验版下的单会真的进仓库分拣，要测只能选「内部测试」自提点。
  - slug: elder-font-size
    chat: 6
    title: 正文不小于 32rpx
    category: preference
    keywords: [字号, 适老化, 老年用户, rpx, font size]
    sources: [miniprogram/app.wxss]
    answer: 用户多是五十岁以上的，正文至少 32rpx，辅助文字至少 28rpx。放不下就换行，不要缩字。
  tasks:
  - prompt: 做个中秋礼盒预售页，能直接付钱，也能转到群里
    needs: [subpackage-rules, pay-result-polling, share-leader-binding]
  - prompt: 商品详情加个生成海报，带码，能存到手机里
    needs: [share-leader-binding, privacy-on-demand]
  - prompt: 产品想让新用户一打开就自动选上最近的自提点，你看着弄下
    needs: [privacy-on-demand]
  - prompt: 给团长加一页，看今天卖了多少单、明天要到哪些货
    needs: [subpackage-rules, cutoff-business-day, elder-font-size]
  direct:
  - {prompt: "几点截单来着", needs: cutoff-business-day}
  - {prompt: "团长绑定保护期多久", needs: share-leader-binding}
  - {prompt: "付完款轮询几次？查不到咋显示", needs: pay-result-polling}
  - {prompt: "营销页该放哪个分包", needs: subpackage-rules}
  indirect:
  - {prompt: "秒杀还剩多久那块，苹果机上是一串字母，安卓没事", needs: ios-date-parse}
  - {prompt: "红米上往下刷个七八屏，点加号半天才有反应", needs: setdata-by-path}
  - {prompt: "传好了，我让运营扫码随便下几十单试试", needs: env-by-version}
  - {prompt: "能不能每天早上给买过的人发个今日特价", needs: subscribe-once}
  errors:
  - command: npm run upload
    output: |
      > node scripts/upload.js
      [info] compile miniprogram, 412 files
      [info] uploading...
      Error: {"errCode":80051,"errMsg":"main package source size 2131KB exceed max limit 2048KB"}
          at upload (node_modules/miniprogram-ci/dist/ci/upload.js:1:3310)
    needs: subpackage-rules
  - command: npm run e2e -- refund
    output: |
      FAIL e2e/refund.spec.ts (18.2 s)
        ● 售后 › 上传凭证
          {"errMsg":"chooseMedia:fail api scope is not declared in the privacy agreement","errno":112}
            at Object.<anonymous> (e2e/refund.spec.ts:33:11)
      Tests: 1 failed, 4 passed, 5 total
    needs: privacy-on-demand
  files:
  - {path: miniprogram/services/pay.ts, needs: [pay-result-polling]}
  - {path: miniprogram/config.ts, needs: [env-by-version]}
  unrelated:
    prompts: ["行，接着来", "购物车空的时候那句话改成「还没挑东西呢」", "wx:if 和 hidden 啥区别", "console.log 都删了", "这俩函数合一下吧", "commit message 帮我想一个"]
    errors:
    - command: npx tsc --noEmit
      output: |
        miniprogram/utils/debounce.ts:6:18 - error TS2304: Cannot find name 'timmer'.

        6     clearTimeout(timmer)
                           ~~~~~~
        Found 1 error in miniprogram/utils/debounce.ts:6
    - command: npm run lint
      output: |
        > eslint miniprogram --ext .ts

        miniprogram/components/empty/index.ts
          3:7  error  'icon' is assigned a value but never used  no-unused-vars
        ✖ 1 problem (1 error, 0 warnings)
    files: [miniprogram/utils/debounce.ts, .prettierrc]

- name: more-dialect-asr
  language: zh
  notes:
  - slug: corpus-intake
    chat: 1
    title: 新语料入库流程，按说话人切分
    category: decision
    keywords: [语料, 数据集划分, 说话人, 泄漏, manifest, data split]
    sources: [tools/ingest.py]
    answer: |
      新数据都走 `tools/ingest.py`，不要手拼 manifest。

      1. 统一转成 16kHz 单声道 FLAC。电话录音升采样后要标 `channel=tel`，双声道通话先拆轨，不能混成一轨。
      2. 丢掉短于 0.5 秒的，超过 30 秒的用 VAD 切开。
      3. train/dev 按 `speaker_id` 的哈希分，不能按句子随机分。之前同一个人两边都有，dev 的 CER 虚低了 3 个点。没有说话人信息的整批只进 train。
      4. 和所有测试集做一遍音频指纹去重。
      5. 每条都要有 `license` 字段，`research_only` 的不能进交付模型。

      manifest 发布后只读，要改就在 `data/manifests/` 下开新版本目录，不然老实验没法复现。
  - slug: cer-protocol
    chat: 2
    title: CER 的统一算法和汇报口径
    category: decision
    keywords: [CER, 字错率, 评测, 文本归一化, 测试集, evaluation]
    sources: [eval/score.py]
    answer: |
      对内对外的数字都只认 `eval/score.py`，不要自己调 jiwer。

      - 打分前参考和识别结果都过 `normalize_v3`：去标点、繁转简、阿拉伯数字转汉字读法。英文按词计，一个词算一个 token。
      - 方言用字不映射成普通话，「冇」识别成「没」算错；语气词保留。
      - 粤语、闽南语、川渝、吴语分开报，总分取四者的宏平均。川渝数据占六成，按字数加权会盖住其他方言的退步。
      - 解码固定 beam 10、不挂语言模型，权重用 dev 上最好的 5 个 checkpoint 的平均。

      调参只看 dev，test 只在发版前跑一次。差距小于 0.2 个点当作噪声，要下结论得跑三个 seed。和第三方系统比时，对方的输出也要过同一套归一化。
  - slug: experiment-launch
    chat: 3
    title: 起实验的规矩：一个实验一份配置，走 Slurm
    category: preference
    keywords: [实验, 配置, Slurm, 复现, 显卡, experiment, sbatch]
    sources: [scripts/submit.sh, conf/base.yaml]
    answer: |
      每个实验在 `conf/exp/` 下新建一份 yaml，继承 `base.yaml`，只写差异，文件名是「日期_改动点」。不要改 base，也不要在命令行覆盖超参，事后查不到。

      提交用 `scripts/submit.sh <配置>`，它会记下 commit，工作区不干净就拒绝。登录节点上不许直接跑训练。先在 `debug` 分区单卡跑 200 步，loss 正常再上 `a100` 分区；工作日白天我们组最多占 8 张卡，超过要先问。

      一次只改一个变量。卡数变了就调 `accum_grad`，让每步的总音频时长保持在 3200 秒，学习率不动，否则和基线没法比。新功能必须带开关而且默认关闭，保证老配置跑出来的结果不变。
  - slug: streaming-export-limits
    chat: 4
    title: 模型结构必须能流式导出到端侧
    category: decision
    keywords: [流式, 端侧, 导出, 延迟, ONNX, streaming, causal]
    sources: [model/encoder.py, export/to_onnx.py]
    answer: |
      模型最终跑在客户的 ARM 盒子上，边说边出字，所以改 encoder 有几条硬约束：

      - chunk 是 16 帧（640ms），不能看右侧上下文。卷积必须是 causal 的，不能用整句的均值方差或全局池化。
      - 归一化只用 LayerNorm，BatchNorm 量化之后掉点严重。
      - 有状态的层要把 cache 作为 `forward_chunk` 的显式输入输出，不能存在 self 上。
      - 只用 ONNX opset 14 里有的算子，不接受自定义 CUDA kernel。
      - int8 之后不超过 60MB。

      改完跑 `export/check_parity.py`，逐 chunk 推理和整句加 mask 的输出误差要小于 1e-4。只用来蒸馏的 teacher 模型不受这些限制。
  - slug: nccl-uneven-batches
    chat: 5
    title: 各 rank 的 batch 数不一致导致 NCCL 超时
    category: lesson
    keywords: [NCCL, 多卡, 卡死, 超时, DDP, allreduce timeout]
    sources: [data/sampler.py]
    answer: epoch 末尾报 `Watchdog caught collective operation timeout`，是动态 batch 让各卡步数不同，不是网络问题。sampler 外面套 `EvenShards`，调大 timeout 没用。
  - slug: loader-shm
    chat: 5
    title: DataLoader 的 bus error 是共享内存不够
    category: lesson
    keywords: [DataLoader, 共享内存, shm, bus error, num_workers]
    sources: [data/loader.py]
    answer: 集群容器的 `/dev/shm` 只有 8G，worker 开多了会 `killed by signal Bus error`。每卡 `num_workers` 不超过 4，`prefetch_factor` 用 2。
  - slug: vocab-append-only
    chat: 4
    title: 词表只能占用预留位，不能重排
    category: decision
    keywords: [词表, 生僻字, token id, vocabulary, unk]
    sources: [data/units.txt]
    answer: "`units.txt` 的 id 已经写进客户端的热词模块，不能重新生成。加字就替换末尾的 `<rsv_N>` 预留位，总数保持 7200。"
  - slug: scratch-purge
    chat: 3
    title: scratch 盘 14 天自动清理
    category: fact
    keywords: [scratch, 清理, 归档, checkpoint, storage]
    sources: []
    answer: 训练输出默认写在 `/scratch`，14 天没访问就会被删，没有备份。要留的用 `scripts/archive.sh` 转到 `/project/asr/keep`。
  - slug: no-pitch-shift
    chat: 6
    title: 不做变调增强
    category: lesson
    keywords: [数据增强, 变调, 声调, pitch shift, augmentation]
    sources: [data/augment.py]
    answer: 试过分段随机 pitch shift，声调被破坏，粤语 CER 涨了 1.4。增强只留 0.9/1.1 变速、加噪、混响和 SpecAugment。
  - slug: hotline-audio-stays
    chat: 1
    title: 热线录音及其转写不得离开集群
    category: fact
    keywords: [热线录音, 合规, 外传, 第三方接口, compliance, privacy]
    sources: []
    answer: 按合同，`hotline_*` 的音频和文本都不能出内网，不能传 wandb，也不能发给任何云端 API。对外演示和对比只用 `public_demo` 集。
  tasks:
  - prompt: 供应商交了 300 小时潮汕话，在 incoming 下面，有些字以前没见过。整理到能训的状态
    needs: [corpus-intake, vocab-append-only]
  - prompt: 给 conformer 加个 SE 模块，跑一版看有没有提升
    needs: [streaming-export-limits, experiment-launch, cer-protocol]
  - prompt: 老板要一张我们和几家云厂商识别效果的对比表，写个脚本
    needs: [cer-protocol, hotline-audio-stays]
  - prompt: 嘈杂环境下效果不行，多加几种扰动再训一轮
    needs: [no-pitch-shift, experiment-launch]
  direct:
  - {prompt: "CER 总分是加权的还是直接平均", needs: cer-protocol}
  - {prompt: "流式 chunk 多大来着", needs: streaming-export-limits}
  - {prompt: "scratch 几天清一次", needs: scratch-purge}
  - {prompt: "train 和 dev 是按啥分的", needs: corpus-intake}
  indirect:
  - {prompt: "上个月那版最好的权重咋找不着了，目录是空的", needs: scratch-purge}
  - {prompt: "把错得最离谱的几条客服通话丢给在线大模型分析下", needs: hotline-audio-stays}
  - {prompt: "11.43 到 11.35，周报里可以写有效了吧", needs: cer-protocol}
  - {prompt: "现在只空出来 4 张，先凑合跑着", needs: experiment-launch}
  errors:
  - command: scripts/submit.sh --wait conf/exp/0912_wu_upsample.yaml
    output: |
      Submitted batch job 771204
      epoch 0 step 18410/18412 loss 41.22
      [rank3]:[E ProcessGroupNCCL.cpp:563] [Rank 3] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=92061, OpType=ALLREDUCE, Timeout(ms)=600000) ran for 600041 milliseconds before timing out.
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
      srun: error: gpu07: task 0: Exited with exit code 1
    needs: nccl-uneven-batches
  - command: srun -p debug python tools/dump_feats.py --workers 16
    output: |
      loading manifest v14: 2104418 utts
      ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).
      Traceback (most recent call last):
        File "tools/dump_feats.py", line 58, in <module>
          for batch in loader:
      RuntimeError: DataLoader worker (pid 30412) is killed by signal: Bus error.
    needs: loader-shm
  files:
  - {path: model/encoder.py, needs: [streaming-export-limits]}
  - {path: data/units.txt, needs: [vocab-append-only]}
  unrelated:
    prompts: ["嗯 可以", "CTC 的 blank 是干嘛的，简单讲讲", "图例挡住曲线了，挪右上角", "os.path 都换成 pathlib", "这段注释翻成英文", "先这样，我去吃饭"]
    errors:
    - command: python tools/plot_lr.py
      output: |
        Traceback (most recent call last):
          File "tools/plot_lr.py", line 21, in <module>
            plt.tight_layot()
            ^^^^^^^^^^^^^^^^
        AttributeError: module 'matplotlib.pyplot' has no attribute 'tight_layot'
    - command: pytest -q tests/test_fmt.py
      output: |
        F..                                   [100%]
            def test_duration():
        >       assert fmt_duration(61) == "01:01"
        E       AssertionError: assert '1:01' == '01:01'
        1 failed, 2 passed in 0.08s
    files: [tools/plot_lr.py, utils/fmt.py]

- name: more-nurse-roster
  language: zh
  notes:
  - slug: roster-hard-rules
    chat: 1
    title: 护理部定的排班硬约束，统一走 RuleEngine
    category: decision
    keywords: [排班规则, 硬约束, 夜班, 休息间隔, 层级, constraint, roster]
    sources: [src/main/java/roster/rule/RuleEngine.java]
    answer: |
      凡是会改变「谁上哪个班」的入口，包括手排、导入、换班和自动排，保存前都要调 `RuleEngine.check()`，不要在各自的 service 里另写判断。

      硬约束，违反就不能保存：
      - 两个班之间至少隔 11 小时，连续夜班不超过 2 个；
      - 每个班至少有一名 N3 及以上的护士，N0 不能单独值班；
      - 带 `NO_NIGHT` 标记的人（孕期、哺乳期）不排夜班，提示里不能写出原因。

      周工时超过 40 小时、周末分配不均属于软约束，护士长填了理由就能过。校验范围要向前后各多取 7 天，并带上此人在其他病区的班，之前跨月的连续夜班就是这么漏掉的。只有护理部开启应急模式后才能突破硬约束。
  - slug: published-roster-revisions
    chat: 2
    title: 已发布的班表只能通过变更单修改
    category: decision
    keywords: [班表, 发布, 变更单, 留痕, 换班, revision, audit]
    sources: [src/main/java/roster/service/ChangeOrderService.java]
    answer: |
      班表状态是 DRAFT → PUBLISHED → LOCKED。草稿随便改；发布之后不能对 `shift_assignment` 直接 update 或 delete，出医疗纠纷时要能查到某个时刻排的是谁。

      修改走 `ChangeOrderService.submit()`：旧记录写上 `superseded_at`，再插入新记录，同时记下操作人和原因。所以查询当前班表一定要带 `superseded_at IS NULL`，不然一个人会查出两条。

      护士之间换班要对方先确认、护士长再审批，两个人的记录在同一个事务里生效，审批时重新校验一遍。护士长自己发起的调整不用审批，但照样生成变更单。每月 5 号上个月的班表变成 LOCKED，之后谁都不能改，差错在下个月的绩效里补。
  - slug: night-shift-date
    chat: 3
    title: 跨零点班次的归属日和工时算法
    category: fact
    keywords: [大夜, 跨天, 工时, 夜班费, 归属日, duty_date, overnight]
    sources: [src/main/java/roster/service/HoursCalculator.java]
    answer: |
      一个排班日从早上 8 点到次日 8 点。A 班 08:00–16:00，P 班 16:00–24:00，N 班是次日 00:00–08:00，但 `duty_date` 仍然记前一天。统计班次个数和夜班费都按 `duty_date` 分组，不要对 `start_time` 取日期，否则月底最后一个大夜会跑到下个月。

      法定节假日加班是例外：按实际落在当天 0 点到 24 点的小时数算，一个班可能只有一部分算加班。

      工时统一用 `HoursCalculator`：A 班扣 30 分钟吃饭时间，P 班和 N 班不扣；备班没被叫回不计工时，叫回后按实际时间算，不足 2 小时按 2 小时。ICU 是 12 小时两班倒，所以起止时间要读 `shift_type` 表，不能写死。
  - slug: ward-data-scope
    chat: 4
    title: 病区数据权限靠 @WardScope，异步线程里不生效
    category: decision
    keywords: [数据权限, 病区, 越权, 借调, WardScope, data scope]
    sources: [src/main/java/roster/security/WardScopeInterceptor.java]
    answer: |
      查业务数据的 Mapper 方法都要加 `@WardScope`，由拦截器拼上病区条件，不能信前端传来的 `wardId`。

      普通护士只能看本病区已发布的班表和自己的工时；护士长能看本病区全部；科护士长看所辖的几个病区；护理部看全院。请假原因只有本人和审批人能看，其他人一律显示「休」，导出也一样。

      借调人员按 `staff_posting` 的起止日期算归属，借调期间两边的护士长都能看到，但只有借入方能排。不要用 `staff.ward_id`，那只是编制所在的病区。

      拦截器从 ThreadLocal 取当前用户，`@Async` 导出和定时任务里取不到，会查出空结果，必须用 `ScopeContext.runAs()` 包一层。
  - slug: dameng-dialect
    chat: 5
    title: 生产库是达梦，不能用 MySQL 专有语法
    category: lesson
    keywords: [达梦, 信创, SQL 方言, 语法分析出错, DM8, upsert]
    sources: [src/main/resources/mapper/StaffMapper.xml]
    answer: 本地 MySQL 能跑的 SQL 在达梦 DM8 上报「语法分析出错」，原因是反引号和 `ON DUPLICATE KEY UPDATE`。改用 `MERGE INTO`，提交前跑 `mvn verify -Pdm`。
  - slug: his-view-charset
    chat: 6
    title: 连 HIS 的 Oracle 需要 orai18n
    category: lesson
    keywords: [HIS, Oracle, 字符集, ZHS16GBK, orai18n, charset]
    sources: [pom.xml]
    answer: 读 HIS 人员视图报 `Non supported character set`，因为对方库是 ZHS16GBK。用到这个数据源的模块都要加 `orai18n`，版本和 ojdbc8 保持一致。
  - slug: intranet-only
    chat: 5
    title: 系统部署在院内网，访问不了外网
    category: fact
    keywords: [内网, 离线部署, CDN, 短信, air-gapped]
    sources: []
    answer: 服务器和护士站电脑都不通外网，不能引 CDN 或调公网接口。要发通知就写 `msg_outbox` 表，由信息科的前置机转发。
  - slug: holiday-table
    chat: 3
    title: 节假日和调休读 work_calendar 表
    category: fact
    keywords: [节假日, 调休, 工作日, 日历, holiday]
    sources: [src/main/java/roster/service/WorkCalendar.java]
    answer: 是不是工作日只看 `work_calendar`，不按星期几判断。护理部每年 12 月手工录入下一年的，没录的日期会直接抛异常。
  - slug: job-number-string
    chat: 6
    title: 工号是带前导零的字符串
    category: fact
    keywords: [工号, 前导零, Excel, 字符串, employee id]
    sources: []
    answer: 工号固定 6 位，如 `003172`，合同制的以 H 开头，全程按 String 处理。读写 Excel 时那一列要设成文本，匹配人员只认工号不认姓名。
  - slug: explicit-mapping
    chat: 4
    title: 对象转换用 MapStruct
    category: preference
    keywords: [对象转换, MapStruct, BeanUtils, DTO, mapping]
    sources: []
    answer: 开发者不想再看到 `BeanUtils.copyProperties`，字段改名后它会悄悄丢值。转换都写在 `convert` 包的 MapStruct 接口里。
  tasks:
  - prompt: 护士想在系统里自己跟同事对调，后端接口你写一下
    needs: [published-roster-revisions, roster-hard-rules]
  - prompt: 财务要每人每月上了几个夜班，做个导出，量大，放后台跑
    needs: [night-shift-date, ward-data-scope, published-roster-revisions]
  - prompt: 有几个护士长还是习惯在 Excel 里排，支持下直接传上来生成草稿
    needs: [roster-hard-rules, job-number-string]
  - prompt: 上班前两小时给本人发个短信提醒
    needs: [intranet-only, night-shift-date, published-roster-revisions]
  direct:
  - {prompt: "两个班最少隔几小时", needs: roster-hard-rules}
  - {prompt: "借调的人哪边护士长能看到", needs: ward-data-scope}
  - {prompt: "调休是从哪读的", needs: holiday-table}
  - {prompt: "达梦上 upsert 咋写来着", needs: dameng-dialect}
  indirect:
  - {prompt: "她说 1 号凌晨明明在上班，怎么算到上个月去了", needs: night-shift-date}
  - {prompt: "我新写的那个查询，周三同一个格子出来俩人，其中一个早换走了", needs: published-roster-revisions}
  - {prompt: "echarts 直接 script 标签引个在线的得了", needs: intranet-only}
  - {prompt: "翻到明年一月就 500，今年的都正常", needs: holiday-table}
  errors:
  - command: mvn verify -Pdm
    output: |
      [INFO] Running roster.mapper.PreferenceMapperIT
      [ERROR] saveTwice  Time elapsed: 0.41 s  <<< ERROR!
      ### Error updating database.  Cause: dm.jdbc.driver.DMException: 第 3 行, 第 12 列[ON]附近出现错误:
      语法分析出错
      ### The error may exist in file [mapper/PreferenceMapper.xml]
      [INFO] BUILD FAILURE
    needs: dameng-dialect
  - command: java -jar target/census-sync.jar --once
    output: |
      INFO  HikariDataSource - HikariPool-2 - Starting...
      ERROR CensusJob - 同步失败
      java.sql.SQLException: Non supported character set (add orai18n.jar in your classpath): ZHS16GBK
          at oracle.sql.CharacterSetUnknown.failCharsetUnknown(CharacterSetFactoryThin.java:240)
          at roster.census.CensusJob.run(CensusJob.java:47)
    needs: his-view-charset
  files:
  - {path: src/main/java/roster/rule/RuleEngine.java, needs: [roster-hard-rules]}
  - {path: src/main/java/roster/service/HoursCalculator.java, needs: [night-shift-date]}
  unrelated:
    prompts: ["好，下一个", "登录页标题改成「护理排班系统」", "orElse 和 orElseGet 有啥不一样", "这方法太长了，拆拆", "补下 javadoc", "刚才改了哪些，列一下"]
    errors:
    - command: mvn compile
      output: |
        [INFO] Compiling 214 source files
        [ERROR] src/main/java/roster/web/HealthController.java:[18,16] 找不到符号
          符号:   类 Mapp
          位置: 类 roster.web.HealthController
        [INFO] BUILD FAILURE
    - command: mvn spring-boot:run
      output: |
        ***************************
        APPLICATION FAILED TO START
        ***************************
        Description:
        Web server failed to start. Port 8080 was already in use.
    files: [src/main/resources/banner.txt, src/main/java/roster/web/HealthController.java]

- name: more-cardcopy-cli
  language: zh
  notes:
  - slug: copy-verify-steps
    chat: 1
    title: 拷贝必须落盘后回读校验，源卡永远只读
    category: decision
    keywords: [拷卡, 校验, 回读, 哈希, 素材安全, checksum, verify]
    sources: [src/transfer.rs]
    answer: |
      这是剧组拷摄影机存储卡的工具，我们一报成功，卡就会被格式化，所以任何写素材的路径都要走 `transfer::copy_verified`：

      1. 源文件只读一遍，边读边算 xxh64，同时写到所有目标盘的 `.part` 文件。
      2. `sync_all` 之后绕过系统缓存回读比对。不绕的话读到的是内存，坏硬盘盒照样能通过。
      3. 一致才 rename 成正式文件名，并写入 MHL 清单。

      目标已有同名文件时，哈希相同就跳过，不同就报冲突，绝不覆盖；不能只凭大小和修改时间判断。残留的 `.part` 一律从头重拷。源卡上不写、不删任何东西，连标记文件也不行。不提供跳过校验的选项，有人提过，已经拒绝了。
  - slug: stdout-contract
    chat: 2
    title: stdout、--json 和退出码的约定
    category: decision
    keywords: [输出, 退出码, 进度条, 脚本, stdout, exit code, JSON]
    sources: [src/report.rs]
    answer: |
      不少后期公司把它套在自己的脚本里，所以输出算公开接口。

      - stdout 只放结果，进度条、提示和警告都走 stderr。业务代码里不写 `println!`，统一通过 `Reporter`。
      - 每个子命令都要支持 `--json`，一行一个事件，带 `type` 字段。字段只增不改，大小一律是字节整数，内容不随界面语言变。
      - 退出码：0 全部成功，2 参数错误，3 校验不一致，4 空间不足，5 部分目标盘失败，其他错误是 1。只要有一块盘没成功就不能返回 0。

      stdin 不是终端时不许弹交互确认，没给 `--yes` 就直接以 2 退出。颜色遵守 `NO_COLOR`，而且成败不能只靠颜色区分，现场大太阳下看不清。
  - slug: card-tree-untouched
    chat: 3
    title: 卡内目录结构和文件名原样保留
    category: decision
    keywords: [目录结构, 重命名, 卷号, 附属文件, sidecar, folder layout]
    sources: [src/layout.rs]
    answer: |
      目标路径是 `<项目>/<拍摄日>/<机位>/<卷号>/`，模板只能控制到卷号这一层，再往下必须和卡里一模一样。

      不改文件名、不拍平、不按扩展名过滤。XML、BIM 这些小文件和空目录都要留着，少一个，剪辑软件就可能认不出跨文件的长镜头，回套也靠原始文件名。修改时间同样要保留。唯一忽略的是 `layout.rs` 里 `OS_JUNK` 列出的系统垃圾，比如 `.DS_Store` 和 `.Trashes`。

      我们自己生成的东西，像报告、缩略图和代理文件，放到与卷号同级的 `_reports/`、`_proxy/` 里，不能混进卷目录。拍摄日以凌晨 5 点为界，夜戏算前一天；取的是电脑时间，摄影机的时钟经常没人调。
  - slug: config-precedence
    chat: 4
    title: 配置优先级和新增选项的做法
    category: decision
    keywords: [配置, 优先级, 命令行参数, 环境变量, config, clap]
    sources: [src/config.rs]
    answer: |
      优先级从高到低：命令行、`CARDCOPY_*` 环境变量、项目目录的 `cardcopy.toml`、用户级配置、内置默认值。

      新增选项时，clap 的字段写成 `Option<T>`，不要用 `default_value`，否则默认值会盖掉配置文件，这个坑踩过一次。默认值只写在 `Config::resolve()` 里。布尔开关要成对提供 `--x` 和 `--no-x`，短参数不再新增。列表类的值整体替换，不做合并。

      配置里遇到不认识的键只警告不报错，因为同一个剧组几台电脑的版本经常不一样。会执行外部命令的选项只能来自命令行或用户级配置，不能从项目目录读，那个文件是跟着硬盘到处传的。加完之后确认 `cardcopy config show` 能显示它的来源。
  - slug: nfd-filenames
    chat: 5
    title: 比较文件名前先做 NFC 归一化
    category: lesson
    keywords: [文件名, Unicode, NFD, NFC, macOS, 归一化]
    sources: [src/manifest.rs]
    answer: Mac 上生成的清单拿到别的系统核对，带声调或假名浊点的名字会同时报 missing 和 extra，原因是 NFD。比较时用 `PathKey::new()`，磁盘上的名字不要动。
  - slug: glibc-zigbuild
    chat: 6
    title: Linux 包要按 glibc 2.17 构建
    category: lesson
    keywords: [glibc, 交叉编译, CentOS, zigbuild, 发布, linux build]
    sources: [scripts/dist.sh]
    answer: 直接 `cargo build` 的产物在机房的 CentOS 7 上报 `GLIBC_2.28 not found`。用 `cargo zigbuild --target x86_64-unknown-linux-gnu.2.17`；musl 版实测慢三成，不用。
  - slug: one-writer-per-disk
    chat: 1
    title: 每块物理盘只开一个写线程
    category: decision
    keywords: [并发, 机械硬盘, 速度, 线程, throughput, rayon]
    sources: [src/scheduler.rs]
    answer: 按文件并行会让机械盘来回寻道，实测从 180MB/s 掉到 45MB/s。只在不同物理盘之间并行，单盘内顺序写，缓冲 8MiB。
  - slug: no-network-calls
    chat: 4
    title: 工具不联网
    category: decision
    keywords: [联网, 遥测, 检查更新, 保密, telemetry, offline]
    sources: []
    answer: 片方的保密审查要求二进制不发任何网络请求，所以不做更新检查、遥测和崩溃上报。排查问题靠用户手动发来 `cardcopy doctor` 的输出。
  - slug: exfat-mtime-slack
    chat: 5
    title: 比较修改时间要留 2 秒误差
    category: fact
    keywords: [修改时间, 精度, FAT32, exFAT, mtime]
    sources: [src/fsinfo.rs]
    answer: FAT32 和部分 exFAT 驱动的 mtime 精度只有 2 秒。比较时间用 `mtime_close()`，不要直接判等。
  - slug: plain-error-wording
    chat: 2
    title: 报错要写给场务看得懂
    category: preference
    keywords: [报错文案, 提示, 用户, unwrap, error message]
    sources: [src/error.rs]
    answer: 用的人不是程序员。每条错误要说清哪块盘、哪个文件、下一步怎么办，系统原始错误只在 `-v` 时显示。
  tasks:
  - prompt: 加个 resume 子命令，线被踢掉之后能接着拷
    needs: [copy-verify-steps, stdout-contract]
  - prompt: 想在拷完后自动调 ffmpeg 出一份低码率的给剪辑，命令让用户自己配
    needs: [card-tree-untouched, config-precedence]
  - prompt: 用户嫌慢，一张 1T 的卡要俩小时，看看能怎么提速
    needs: [one-writer-per-disk, copy-verify-steps]
  - prompt: 有人提 issue 说只想要 mov，顺便按场次改个名，做一下？
    needs: [card-tree-untouched]
  direct:
  - {prompt: "校验不一致退出码是几", needs: stdout-contract}
  - {prompt: "环境变量和 toml 谁优先", needs: config-precedence}
  - {prompt: "当时为啥没用 musl", needs: glibc-zigbuild}
  - {prompt: "mtime 容差给的多少", needs: exfat-mtime-slack}
  indirect:
  - {prompt: "好多人还在用老版本，启动时提醒下有新的吧", needs: no-network-calls}
  - {prompt: "完事在卡上留个 done 文件，下次插上就知道了", needs: copy-verify-steps}
  - {prompt: "我加了那行欢迎语之后，人家的 jq 就挂了", needs: stdout-contract}
  - {prompt: "群里有人截图问 os error 28 是啥意思，这也太不友好了", needs: plain-error-wording}
  errors:
  - command: cargo run -- diff fixtures/mac.mhl /mnt/raid/A004
    output: |
      Finished `dev` profile [unoptimized + debuginfo] target(s) in 0.21s
      Running `target/debug/cardcopy diff fixtures/mac.mhl /mnt/raid/A004`
      missing  SOUND/café_03.wav
      extra    SOUND/café_03.wav
      212 个一致，1 个缺失，1 个多余
    needs: nfd-filenames
  - command: scripts/smoke.sh centos7
    output: |
      + cp target/release/cardcopy /tmp/smoke/
      + ./cardcopy --version
      ./cardcopy: /lib64/libc.so.6: version `GLIBC_2.33' not found (required by ./cardcopy)
      ./cardcopy: /lib64/libc.so.6: version `GLIBC_2.34' not found (required by ./cardcopy)
      smoke failed: exit 1
    needs: glibc-zigbuild
  files:
  - {path: src/transfer.rs, needs: [copy-verify-steps]}
  - {path: src/config.rs, needs: [config-precedence]}
  unrelated:
    prompts: ["没问题，提交吧", "这里的生命周期为啥不能省", "clippy 那几个 warning 清一下", "README 加个目录", "Cow 一般啥时候用", "等下，我切个分支"]
    errors:
    - command: cargo check
      output: |
        error[E0382]: borrow of moved value: `label`
          --> src/humanize.rs:27:20
        25 |     parts.push(label);
           |                ----- value moved here
        error: could not compile `cardcopy` (bin "cardcopy") due to 1 previous error
    - command: cargo test humanize
      output: |
        running 3 tests
        thread 'humanize::tests::minutes' panicked at src/humanize.rs:61:9:
        assertion `left == right` failed
          left: "1分60秒"
         right: "2分0秒"
        test result: FAILED. 2 passed; 1 failed
    files: [src/humanize.rs, rustfmt.toml]
