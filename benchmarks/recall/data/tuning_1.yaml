# Model-written and model-labelled scenarios.
# Written without sight of the product, from the format description alone. Everything in them is invented.
projects:
- name: vet-booking
  language: en
  notes:
  - slug: vet-clinic-scoping
    chat: 1
    title: Every query is scoped to one clinic
    category: decision
    keywords: [tenant, clinic, isolation, queryset, for_clinic, 多租户, 数据隔离]
    sources: [core/managers.py]
    answer: |
      All clinics share one database, and isolation is done in the ORM.
      - A model that holds clinic data inherits `ClinicOwned` and is read through `Model.objects.for_clinic(request.clinic)`. A bare `.all()` or `.get(pk=...)` in a view is a review blocker.
      - A row of another clinic answers 404, never 403, so that ids cannot be probed.
      - Celery tasks have no request: pass `clinic_id` as their first argument and scope again inside.
      - `Species` and `Breed` are shared lookup tables and are the only exceptions.

      This was settled after a search box showed one practice the pets of another.
  - slug: vet-api-shape
    chat: 1
    title: Conventions for REST endpoints
    category: decision
    keywords: [endpoint, DRF, serializer, pagination, public id, 接口规范, 分页]
    sources: [api/urls.py, api/pagination.py]
    answer: |
      New endpoints go under `/api/v2/`; v1 is frozen because the reception tablets cannot be updated.
      - URLs and payloads expose `public_id` (a UUID), never the integer primary key.
      - Serializers list their fields by name. `fields = "__all__"` once exposed the vets' private remarks to owners.
      - Lists use `CreatedCursorPagination` with 40 rows a page. There is no offset paging and no total count.
      - Failures are `{"code": "...", "detail": "..."}` with a snake_case code that the apps switch on; a business conflict is 409, not 400.
      - Regenerate the schema with `make openapi` in the same commit.
  - slug: vet-local-time
    chat: 2
    title: Recurring schedules are wall-clock time, appointments are UTC
    category: decision
    keywords: [timezone, DST, recurring, UTC, opening hours, 时区, 夏令时]
    sources: [scheduling/slots.py]
    answer: |
      A single appointment is stored as an aware UTC datetime. Anything that repeats (opening hours, rotas, a course of treatment) is stored as a local `time` plus weekday and is expanded with `expand_local(rule, clinic.tz)` in `scheduling/slots.py`.

      Never make the next occurrence by adding `timedelta(days=7)` to a UTC value: after the October clock change that moved every repeat booking by an hour. "Today" means the clinic's day, so use `clinic.local_today()`, not `timezone.now().date()`. A local time that does not exist is skipped, and an ambiguous one takes `fold=0`. Tests for this code must include a week with a clock change.
  - slug: vet-owner-messages
    chat: 3
    title: How messages to pet owners are sent
    category: decision
    keywords: [SMS, email, reminder, outbox, consent, quiet hours, 短信, 提醒]
    sources: [notify/outbox.py]
    answer: |
      Nothing calls the SMS or mail provider directly. Write an `OutboxMessage` in the same transaction as the change, and the `drain_outbox` beat task sends it.
      - Give each a `dedupe_key` of the form `<kind>:<object id>:<date>`; a worker restart once sent the same reminder three times.
      - Texts are held between 20:30 and 08:00 clinic time. Only a cancellation for the next morning may go out in those hours.
      - Anything not about an existing booking (vaccination due, offers) needs `owner.marketing_ok`.
      - Skip pets with `deceased_on` set, whatever the kind of message.
  - slug: vet-stale-test-db
    chat: 4
    title: Reused test database goes stale after a branch switch
    category: lesson
    keywords: [pytest, reuse-db, UndefinedColumn, create-db, 测试库, 字段不存在]
    sources: [pytest.ini]
    answer: "`pytest.ini` sets `--reuse-db` and `--nomigrations`, so after switching branches tests fail with `psycopg.errors.UndefinedColumn: column ... does not exist`. Run `pytest --create-db` once; do not write a migration for it."
  - slug: vet-pdf-pango
    chat: 5
    title: WeasyPrint cannot find its libraries on macOS
    category: lesson
    keywords: [WeasyPrint, PDF, pango, gobject, dylib, 动态库, 证书打印]
    sources: [documents/render.py]
    answer: "Rendering certificates on a Mac failed with `OSError: cannot load library 'gobject-2.0-0'`. Reinstalling the Python package does nothing; export `DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib` first."
  - slug: vet-weight-grams
    chat: 6
    title: Animal weight is stored in grams
    category: fact
    keywords: [weight, grams, kilograms, unit, dosage, 体重, 单位]
    sources: [patients/models.py]
    answer: "`Pet.weight` is an integer number of grams, because the clinics treat hamsters and budgies too. Convert to kg only for display and for dose formulas."
  - slug: vet-no-mock-orm
    chat: 4
    title: Tests use factories and the real database
    category: preference
    keywords: [tests, factory_boy, mock, fixtures, 测试数据, 单元测试]
    sources: []
    answer: The developer wants test data built with the factories in `tests/factories.py`. No JSON fixtures and no mocking of the ORM.
  - slug: vet-double-booking
    chat: 2
    title: Overlaps are prevented by a database constraint
    category: decision
    keywords: [overlap, double booking, exclusion constraint, race, 重复预约, 并发]
    sources: [scheduling/models.py]
    answer: The exclusion constraint `no_vet_overlap` is the only guard against double booking. Do not check first and insert afterwards; insert, catch `IntegrityError` and report `slot_taken`.
  - slug: vet-deploy-window
    chat: 7
    title: No production deploys on Saturday morning or Monday before noon
    category: fact
    keywords: [deploy, release, production, window, 上线, 发布时间]
    sources: []
    answer: Reception desks are busiest on Saturday mornings and on Mondays before noon, so nothing goes to production then.
  tasks:
  - prompt: The owner app needs a way to list a pet's past visits. Can you add that to the backend?
    needs: [vet-clinic-scoping, vet-api-shape]
  - prompt: |
      Physio patients come every week at the same time for 6-10 weeks and reception is entering those one by one.
      Write the service function that books the whole series in one go. No API or UI yet.
    needs: [vet-local-time, vet-double-booking, vet-clinic-scoping]
  - prompt: Nightly job that nudges people whose animal is overdue for a booster.
    needs: [vet-owner-messages, vet-clinic-scoping, vet-local-time]
  - prompt: Write a helper that gives the meloxicam dose for a Pet at 0.2 mg/kg, with tests.
    needs: [vet-weight-grams, vet-no-mock-orm]
  direct:
  - {prompt: "what pagination do we use on list endpoints?", needs: vet-api-shape}
  - {prompt: "remind me when the quiet hours for texts start", needs: vet-owner-messages}
  - {prompt: "which days are off limits for deploying", needs: vet-deploy-window}
  - {prompt: "how do we stop double bookings again", needs: vet-double-booking}
  indirect:
  - {prompt: "since sunday all the 9am regulars show up as 10am", needs: vet-local-time}
  - {prompt: "the chart says this labrador is 31400, that can't be right", needs: vet-weight-grams}
  - {prompt: "one practice says they can see a customer they've never heard of", needs: vet-clinic-scoping}
  - {prompt: "it's saturday 9:30 and I'm bored, let's just ship this", needs: vet-deploy-window}
  errors:
  - command: pytest tests/billing -q
    output: |
      FFF.                                                                     [100%]
      =================================== FAILURES ===================================
      ____________________________ test_invoice_has_lines ____________________________
      .venv/lib/python3.12/site-packages/django/db/backends/utils.py:105: in _execute
          return self.cursor.execute(sql, params)
      E   psycopg.errors.UndefinedColumn: column "insurer_ref" of relation "billing_invoice" does not exist
      E   LINE 1: ...INTO "billing_invoice" ("public_id", "clinic_id", "insurer_r...
      3 failed, 1 passed in 2.41s
    needs: vet-stale-test-db
  - command: python manage.py print_referral 8821
    output: |
      Traceback (most recent call last):
        File "/Users/dev/vet/documents/referral.py", line 4, in <module>
          from weasyprint import HTML
        File "/Users/dev/vet/.venv/lib/python3.12/site-packages/cffi/api.py", line 827, in _load_backend_lib
          raise OSError(msg)
      OSError: cannot load library 'libgobject-2.0-0': dlopen(libgobject-2.0-0, 0x0002): tried: 'libgobject-2.0-0' (no such file), '/usr/lib/libgobject-2.0-0' (no such file, not in dyld cache)
    needs: vet-pdf-pango
  files:
  - {path: scheduling/slots.py, needs: [vet-local-time]}
  - {path: notify/outbox.py, needs: [vet-owner-messages]}
  unrelated:
    prompts: ["ok go on", "what's the difference between select_related and prefetch_related?", "rename that variable to something less cryptic", "the login page logo is blurry on retina", "turn this loop into a comprehension", "nice, thanks"]
    errors:
    - command: ruff check .
      output: |
        F401 [*] `os` imported but unused
         --> core/text.py:1:8
          |
        1 | import os
          |        ^^
        Found 1 error.
    - command: pytest tests/test_text.py -q
      output: |
        F                                                                        [100%]
        ________________________________ test_initials _________________________________
        >       assert initials("north road") == "NR"
        E       AssertionError: assert 'nr' == 'NR'
        1 failed in 0.31s
    files: [core/text.py, static/css/login.css]

- name: trail-maps-android
  language: en
  notes:
  - slug: trail-offline-writes
    chat: 1
    title: User edits go to Room first and sync later
    category: decision
    keywords: [offline, sync, Room, WorkManager, tombstone, 离线, 同步]
    sources: [app/src/main/java/trail/sync/SyncWorker.kt]
    answer: |
      Hikers are without signal for days, so no screen may wait for the network.
      - A user action writes to Room and adds a row to `pending_ops` in the same transaction. ViewModels never call Retrofit.
      - `SyncWorker` (unique work `sync`, policy `APPEND_OR_REPLACE`) sends the operations in order.
      - Ids are UUIDs made on the phone, so a retry is harmless.
      - Deleting sets `deleted_at`; the row is purged only once the server confirms. Hard deletes came back on the next pull.
      - In a conflict the later edit wins per field, except for recorded tracks, which the server never overwrites.
  - slug: trail-room-migrations
    chat: 1
    title: Steps for changing the Room schema
    category: decision
    keywords: [migration, schema, entity, column, database version, 数据库升级, 迁移]
    sources: [app/src/main/java/trail/db/TrailDatabase.kt]
    answer: |
      The phone may hold the only copy of someone's hikes, so `fallbackToDestructiveMigration()` is banned, in debug builds too.
      1. Raise `version` in `TrailDatabase.kt` by one.
      2. Write the `Migration` by hand in `db/migrations/`. Auto-migrations rebuild tables, and rebuilding `track_points` took 90 seconds on a cheap phone.
      3. Run `./gradlew :app:kspDebugKotlin` and commit the new JSON under `app/schemas/`.
      4. Add a case to `MigrationChainTest`, which starts from version 14, the oldest still in use.

      New columns are nullable or have a default. A column is never renamed.
  - slug: trail-screen-conventions
    chat: 2
    title: How a Compose screen is built
    category: preference
    keywords: [Compose, screen, UiState, touch target, theme, 界面, 页面规范]
    sources: [app/src/main/java/trail/ui/theme/Theme.kt]
    answer: |
      Each screen is a pair: `XRoute` gets the ViewModel and collects one `UiState`, and a stateless `XScreen` takes that state and lambdas. No new XML layouts or Fragments.

      The app is used outdoors, with gloves and in glare. Touch targets are at least 56 dp, not Material's 48. No action is reachable only by swipe or long press. Colours come from `TrailTheme.colors`, never from literals or dynamic colour, because the red night mode swaps them all. Every screen has three previews: day, night-red and font scale 1.6. Destructive actions get an undo snackbar, not a confirmation dialog.
  - slug: trail-location-budget
    chat: 3
    title: Location access and the battery budget
    category: decision
    keywords: [GPS, location, battery, foreground service, permission, 定位, 耗电]
    sources: [app/src/main/java/trail/record/RecordingService.kt]
    answer: |
      Recording may cost at most 4% of battery an hour on the reference phone.
      - Only `RecordingService` asks the system for location. Every other feature collects `LocationRepository.fixes`; a second listener once doubled the drain.
      - The interval is 6 s when moving and 45 s after two minutes at rest. A feature may not shorten it.
      - Fixes with accuracy worse than 35 m are dropped before anyone sees them.
      - We do not ask for `ACCESS_BACKGROUND_LOCATION`, since the store review rejected it. That rules out the Geofencing API: do proximity checks ourselves on the stream of fixes.
  - slug: trail-r8-dto
    chat: 4
    title: R8 strips Gson models outside the dto package
    category: lesson
    keywords: [R8, ProGuard, Gson, release crash, LinkedTreeMap, 混淆, 崩溃]
    sources: [app/proguard-rules.pro]
    answer: "Release builds crashed with `LinkedTreeMap cannot be cast to ...` while debug was fine. The keep rule covers only `trail.net.dto`, so move the response class there rather than adding another rule."
  - slug: trail-jdk-version
    chat: 5
    title: Gradle needs JDK 17 here
    category: lesson
    keywords: [Gradle, JDK, JAVA_HOME, class file version, 构建失败, 版本]
    sources: []
    answer: "`Unsupported class file major version` from Gradle means that the shell picked up a newer JDK. Run `export JAVA_HOME=$(/usr/libexec/java_home -v 17)` and `./gradlew --stop`; do not upgrade the wrapper, as the map plugin breaks."
  - slug: trail-ascent-barometer
    chat: 3
    title: Ascent comes from the barometer
    category: decision
    keywords: [elevation gain, ascent, altitude, barometer, 爬升, 海拔]
    sources: [app/src/main/java/trail/record/Ascent.kt]
    answer: Total ascent uses the barometer with a 3 m threshold, or the terrain tiles on phones without one. Summing GPS altitude gave hundreds of metres on flat walks.
  - slug: trail-tile-licence
    chat: 6
    title: The tile licence caps offline downloads at zoom 15
    category: fact
    keywords: [tiles, zoom, licence, offline map, download, 瓦片, 离线地图]
    sources: []
    answer: Our contract lets us store topo tiles offline only up to zoom 15. Closer views are scaled up from those, and satellite imagery may not be stored at all.
  - slug: trail-translations
    chat: 2
    title: Only the English strings file is edited by hand
    category: fact
    keywords: [translation, strings.xml, localisation, German, 翻译, 多语言]
    sources: [app/src/main/res/values/strings.xml]
    answer: Edit only `values/strings.xml`. The `values-*` folders are overwritten every night from the translation service, so wording in other languages must be fixed there.
  - slug: trail-privacy-trim
    chat: 7
    title: Shared tracks lose their first and last 300 m
    category: decision
    keywords: [privacy, share, GPX, export, home address, 隐私, 分享轨迹]
    sources: [app/src/main/java/trail/share/Trim.kt]
    answer: Any track shown to other people, as a file, link or picture, goes through `trimEnds(300)` so that it does not reveal where the user lives. Private backups are not trimmed.
  tasks:
  - prompt: Let people give a saved waypoint a star rating. Data layer only for now, it should show up on their other devices too.
    needs: [trail-offline-writes, trail-room-migrations]
  - prompt: Buzz the phone when the hiker gets within 100 m of a water source.
    needs: [trail-location-budget]
  - prompt: Build a screen where you preview a finished hike as a picture card and post it to social media.
    needs: [trail-screen-conventions, trail-privacy-trim]
  - prompt: We need a packing checklist feature. New page, items can be added, ticked and removed, tied to the account.
    needs: [trail-offline-writes, trail-room-migrations, trail-screen-conventions]
  direct:
  - {prompt: "what are the steps for a Room migration here", needs: trail-room-migrations}
  - {prompt: "max zoom we're allowed to cache?", needs: trail-tile-licence}
  - {prompt: "how is elevation gain calculated", needs: trail-ascent-barometer}
  - {prompt: "what's our minimum touch target", needs: trail-screen-conventions}
  indirect:
  - {prompt: "the button says Speichren on my colleague's phone, fix the spelling", needs: trail-translations}
  - {prompt: "review says: phone was dead by lunchtime since the last update", needs: trail-location-budget}
  - {prompt: "I remove a waypoint and a minute later it's there again", needs: trail-offline-writes}
  - {prompt: "the route I sent a friend starts a few streets away from where I set off, bug?", needs: trail-privacy-trim}
  errors:
  - command: adb logcat -d -b crash
    output: |
      --------- beginning of crash
      04-11 09:12:44.120  8812  8812 E AndroidRuntime: FATAL EXCEPTION: main
      04-11 09:12:44.120  8812  8812 E AndroidRuntime: Process: app.trail, PID: 8812
      04-11 09:12:44.120  8812  8812 E AndroidRuntime: java.lang.ClassCastException: com.google.gson.internal.LinkedTreeMap cannot be cast to k4.b
      04-11 09:12:44.120  8812  8812 E AndroidRuntime:     at m2.f.invokeSuspend(SourceFile:61)
      04-11 09:12:44.120  8812  8812 E AndroidRuntime:     at android.os.Handler.handleCallback(Handler.java:958)
    needs: trail-r8-dto
  - command: ./gradlew lintDebug
    output: |
      Starting a Gradle Daemon (subsequent builds will be faster)
      FAILURE: Build failed with an exception.
      * What went wrong:
      BUG! exception in phase 'semantic analysis' in source unit '_BuildScript_' Unsupported class file major version 68
      * Try:
      > Run with --stacktrace option to get the stack trace.
      BUILD FAILED in 3s
    needs: trail-jdk-version
  files:
  - {path: app/src/main/java/trail/db/TrailDatabase.kt, needs: [trail-room-migrations]}
  - {path: app/src/main/java/trail/record/RecordingService.kt, needs: [trail-location-budget]}
  unrelated:
    prompts: ["yep", "explain flatMapLatest like I'm tired", "extract those three lines into a function", "is a data class copy shallow?", "write a commit message for this", "add KDoc to the slug helper"]
    errors:
    - command: ./gradlew :app:compileDebugKotlin
      output: |
        > Task :app:compileDebugKotlin FAILED
        e: file:///src/app/src/main/java/trail/util/Slug.kt:14:22 Unresolved reference 'lowercse'.
        FAILURE: Build failed with an exception.
        * What went wrong:
        Execution failed for task ':app:compileDebugKotlin'.
        BUILD FAILED in 11s
    - command: ./gradlew installDebug
      output: |
        > Task :app:installDebug FAILED
        FAILURE: Build failed with an exception.
        * What went wrong:
        Execution failed for task ':app:installDebug'.
        > com.android.builder.testing.api.DeviceException: No connected devices!
    files: [app/src/main/java/trail/util/Slug.kt, .editorconfig]

- name: soil-node
  language: en
  notes:
  - slug: soil-uplink-format
    chat: 1
    title: Rules for changing the uplink payload
    category: decision
    keywords: [payload, uplink, LoRaWAN, decoder, frame, 上行, 报文格式]
    sources: [src/radio/payload.c, cloud/decoder.js]
    answer: |
      An uplink is at most 11 bytes, the limit at the slowest US915 data rate, which the far fields really use.
      - Values are big-endian scaled integers. No floats, no CBOR.
      - The layout on an existing FPort never changes, since nodes stay buried for years on old firmware. A new layout takes the next free port; 2, 3 and 5 are taken.
      - All bits set means "sensor failed". Never send 0 for that: it was once read as dry soil and opened the valves.
      - Update `cloud/decoder.js` and add a hex sample to `tests/vectors.json` in the same commit. The decoder is deployed before the firmware.
  - slug: soil-sensor-power
    chat: 2
    title: Sensor drivers must leave the board at sleep current
    category: decision
    keywords: [power, sleep, driver, battery life, rail, 功耗, 休眠, 传感器]
    sources: [src/power/rail.c]
    answer: |
      The target is five years on one cell, which means under 9 µA asleep.
      - Sensors hang on the switched rail. Wrap each reading in `rail_acquire()` and `rail_release()`, on error paths too, and wait 18 ms after acquiring.
      - Before release, put the bus pins in their `sleep` pinctrl state. Otherwise the pull-ups feed the sensor through its data pins, at about 300 µA.
      - No driver gets its own thread or timer. Register with `MEASURE_STEP()`, so that all readings share one wake-up.
      - No `k_busy_wait` above 100 µs.
      - Put a power profiler trace in the PR of any driver change.
  - slug: soil-settings-storage
    chat: 3
    title: Adding a persistent setting
    category: decision
    keywords: [NVS, settings, flash wear, config, downlink, 配置, 掉电保存]
    sources: [src/config/store.c]
    answer: |
      Settings live in NVS under the numeric ids of `enum cfg_id`. Append new ids and never reuse one, even of a removed setting: old nodes still hold the old bytes.

      Each setting has a default, a minimum and a maximum in `cfg_table`. A downlink outside the range is rejected, not clamped, and the rejection is reported in the next status frame. Write only when the value differs, and never from the measuring cycle; counters belong in retained RAM. Skip flash writes below 2.4 V, where we saw corrupt sectors. Anything that affects the radio is provisional and reverts unless a confirmed uplink succeeds within 24 hours.
  - slug: soil-release-steps
    chat: 4
    title: Releasing firmware to the fields
    category: fact
    keywords: [release, FUOTA, OTA, signing, rollout, 固件发布, 升级]
    sources: [scripts/release.sh]
    answer: |
      1. Raise `VERSION`; MCUboot refuses an image that is not newer.
      2. Build both boards from clean: `west build -p always -b soilnode@B` and then `@C`.
      3. Check with `scripts/slot_fit.py` that 6 kB of the slot stay free.
      4. Push a tag `fw-x.y.z`. Only CI has the production signing key; an image signed locally boots on bench units alone.
      5. Send it to the multicast group `greenhouse` and wait 72 hours.
      6. Then go farm by farm, never two at once.

      A new image confirms itself only after its first successful join, so a broken radio rolls back. No updates go out to a farm while it is irrigating.
  - slug: soil-approtect
    chat: 5
    title: Returned field units are read-protected
    category: lesson
    keywords: [flash, APPROTECT, recover, nrfjprog, locked, 烧录, 读保护]
    sources: []
    answer: "Flashing a unit back from the field fails with `unavailable due to readback protection`. Use `west flash --recover`, and then `scripts/provision.py`, because recovery also erases the LoRaWAN keys."
  - slug: soil-workqueue-stack
    chat: 5
    title: Float logging overflows the system work queue stack
    category: lesson
    keywords: [stack overflow, sysworkq, logging, float, fault, 栈溢出, 死机]
    sources: [prj.conf]
    answer: "`ZEPHYR FATAL ERROR 2: Stack overflow` in `sysworkq` came from a `%f` in a log call. Log scaled integers instead; there is no RAM for a larger stack."
  - slug: soil-revb-divider
    chat: 2
    title: Rev B boards have a different battery divider
    category: fact
    keywords: [rev B, ADC, divider, voltage, board revision, 分压, 电池电压]
    sources: [src/power/vbat.c]
    answer: Rev B was assembled with a 1:3 battery divider, although the schematic says 1:2 as on rev C. Take the ratio from the devicetree, or rev B reads a third too low.
  - slug: soil-no-heap
    chat: 3
    title: No dynamic allocation
    category: preference
    keywords: [malloc, heap, static buffer, memory, 动态内存, 静态分配]
    sources: []
    answer: The developer allows no `malloc` or `k_malloc` in the firmware. Use static buffers or a `k_mem_slab` sized at compile time.
  - slug: soil-join-jitter
    chat: 6
    title: Joins are delayed at random
    category: decision
    keywords: [join, backoff, jitter, gateway, 入网, 随机延迟]
    sources: [src/radio/join.c]
    answer: After boot a node waits up to 17 minutes before joining, because 400 nodes joining at once swamped a gateway. On the bench, hold the magnet to the case at power-up to skip the wait.
  - slug: soil-frozen-ground
    chat: 1
    title: Moisture readings are meaningless in frozen soil
    category: fact
    keywords: [frost, moisture, capacitive probe, winter, 冻土, 湿度]
    sources: []
    answer: The capacitive probe reads ice as nearly dry. The agronomists want the raw value sent anyway and mask it in the cloud, so the firmware must not correct it.
  tasks:
  - prompt: The next batch has an I2C salinity probe fitted. Write the driver and get its reading to the backend.
    needs: [soil-sensor-power, soil-uplink-format]
  - prompt: Farmers want to change the reporting interval remotely, and it has to survive a reboot.
    needs: [soil-settings-storage]
  - prompt: Keep a queue of readings in RAM while the gateway is unreachable and send them, with their age, when it's back.
    needs: [soil-no-heap, soil-uplink-format]
  - prompt: The watchdog fix is merged. Get it onto the customers' nodes.
    needs: [soil-release-steps]
  direct:
  - {prompt: "how many bytes can an uplink be?", needs: soil-uplink-format}
  - {prompt: "what was our sleep current target", needs: soil-sensor-power}
  - {prompt: "can I reuse the NVS id of that setting we deleted", needs: soil-settings-storage}
  - {prompt: "what's different about the divider on rev B", needs: soil-revb-divider}
  indirect:
  - {prompt: "powered it up ten minutes ago and the network server still hasn't heard a thing", needs: soil-join-jitter}
  - {prompt: "whole north field went bone dry overnight, it was -8 out. is that us?", needs: soil-frozen-ground}
  - {prompt: "fresh 3.6V cell and the older boards claim 2.4", needs: soil-revb-divider}
  - {prompt: "just pull in cJSON for the shell output, it allocates its own nodes so less code for us", needs: soil-no-heap}
  errors:
  - command: west flash
    output: |
      -- west flash: using runner nrfjprog
      -- runners.nrfjprog: Flashing file: build/merged.hex
      [error] [ Client] - Encountered error -90: Command read_device_info executed for 12 milliseconds with result -90
      ERROR: The operation attempted is unavailable due to readback protection in
      ERROR: your device. Please use --recover to unlock the device.
      FATAL ERROR: command exited with status 16: nrfjprog --program build/merged.hex --sectorerase -f NRF52
    needs: soil-approtect
  - command: python scripts/bench_run.py --cycles 3
    output: |
      [00:00:04.118,000] <inf> measure: cycle 1
      [00:00:04.171,000] <err> os: ***** MPU FAULT *****
      [00:00:04.171,000] <err> os:   Stacking error (context area might be not valid)
      [00:00:04.172,000] <err> os: >>> ZEPHYR FATAL ERROR 2: Stack overflow on CPU 0
      [00:00:04.172,000] <err> os: Current thread: 0x20001a48 (sysworkq)
      [00:00:04.230,000] <err> os: Halting system
      bench_run: no response after cycle 1
    needs: soil-workqueue-stack
  files:
  - {path: cloud/decoder.js, needs: [soil-uplink-format]}
  - {path: src/config/store.c, needs: [soil-settings-storage]}
  unrelated:
    prompts: ["carry on", "what does __packed actually do", "fix the indentation in that switch", "is signed overflow UB in C11 too?", "add include guards to the new header", "hm ok makes sense"]
    errors:
    - command: west build
      output: |
        [41/212] Building C object CMakeFiles/app.dir/src/util/hex.c.obj
        FAILED: CMakeFiles/app.dir/src/util/hex.c.obj
        src/util/hex.c:22:17: error: expected ';' before '}' token
           22 |         return n
        ninja: build stopped: subcommand failed.
    - command: python scripts/plot_log.py run7.csv
      output: |
        Traceback (most recent call last):
          File "scripts/plot_log.py", line 9, in <module>
            with open(sys.argv[1]) as f:
                 ^^^^^^^^^^^^^^^^^
        FileNotFoundError: [Errno 2] No such file or directory: 'run7.csv'
    files: [src/util/hex.c, .clang-format]

- name: logslice
  language: en
  notes:
  - slug: slice-output-contract
    chat: 1
    title: What goes to stdout, and the exit codes
    category: decision
    keywords: [stdout, stderr, exit code, pipe, JSON output, 输出, 退出码]
    sources: [src/output.rs]
    answer: |
      People pipe logslice into other tools, so stdout carries results only. Progress, warnings and summaries go to stderr, and progress only when stderr is a terminal.
      - Write through `output::Sink`, never `println!`, which panics on a closed pipe. A broken pipe ends quietly with 0.
      - Exit codes follow grep: 0 something matched, 1 nothing matched, 2 a real failure.
      - Every subcommand supports `--json`, one object a line. Keys may be added but not renamed or removed before 2.0.
      - Colour is off when `NO_COLOR` is set or stdout is not a terminal, and never appears in JSON.
  - slug: slice-flag-checklist
    chat: 1
    title: Checklist for a new or renamed option
    category: decision
    keywords: [flag, option, clap, argument, completions, 命令行参数, 选项]
    sources: [src/cli.rs]
    answer: |
      Options are long and kebab-case. No new one-letter forms: the remaining letters are kept for grep compatibility.
      1. Declare it in `src/cli.rs` with a help line of under 70 characters.
      2. Add the same key to `Config`. Precedence is the flag, then the `LOGSLICE_*` variable, then the config file.
      3. Give a boolean a `--no-` twin, so that a config value can be switched off.
      4. Run `cargo xtask gen` for the man page and shell completions, and commit the result.

      A renamed option keeps its old spelling as a hidden alias, with a warning, for two minor versions, because it lives on in people's cron jobs.
  - slug: slice-streaming
    chat: 2
    title: Input is streamed as bytes in bounded memory
    category: decision
    keywords: [streaming, memory, large files, UTF-8, mmap, 内存, 大文件]
    sources: [src/reader.rs]
    answer: |
      Users run this on 200 GB files on production machines, so resident memory stays under 64 MB whatever the input.
      - Never collect all lines or keep an unbounded map. Aggregations use the bounded structures in `sketch.rs`; sorting spills to a temporary file.
      - Lines are `&[u8]` with `bstr`, not `String`. Real logs hold invalid UTF-8, and it must pass through unchanged.
      - Lines above 1 MiB are cut, with one warning a file.
      - No mmap: a log truncated by rotation killed the process with SIGBUS.
      - Everything must work on stdin, so seeking is only ever an optimisation.
  - slug: slice-new-format
    chat: 3
    title: Adding a log format parser
    category: fact
    keywords: [parser, format, autodetect, fuzz, sniff, 解析器, 日志格式]
    sources: [src/formats/mod.rs]
    answer: |
      A format is one module in `src/formats/` that implements `Format`, written by hand with `memchr`. Regex parsers were six times slower and were removed.

      Register it in `DETECT_ORDER` ahead of `logfmt`, which accepts nearly anything. `sniff()` sees just the first 20 lines and should say no when in doubt. A line that does not parse is attached to the previous record, as stack traces are; it is never dropped and never an error. Each format needs a scrubbed sample in `tests/corpus/` with addresses from the documentation ranges, and a fuzz target that has run for ten minutes before merging.
  - slug: slice-glibc
    chat: 4
    title: Linux binaries must be built for musl
    category: lesson
    keywords: [glibc, musl, static binary, old servers, 静态链接, 兼容]
    sources: [.github/workflows/release.yml]
    answer: "A default release build failed on older servers with ``version `GLIBC_2.34' not found``. Build anything that leaves this machine with `cross build --release --target x86_64-unknown-linux-musl`."
  - slug: slice-snapshot-tz
    chat: 5
    title: Snapshot tests differ by whole hours outside UTC
    category: lesson
    keywords: [insta, snapshot, TZ, timezone, tests, 快照测试, 时区]
    sources: [tests/cli.rs]
    answer: When insta snapshots fail with only the timestamps shifted by whole hours, the cause is the local timezone. Run `TZ=UTC cargo test` and do not accept the new snapshots.
  - slug: slice-msrv
    chat: 4
    title: Minimum Rust version is 1.74
    category: decision
    keywords: [MSRV, rustc, toolchain, packagers, 最低版本, 编译器]
    sources: [Cargo.toml]
    answer: The code has to build on Rust 1.74 for the distribution packagers. That excludes newer std items such as `LazyLock`; use `OnceLock`.
  - slug: slice-no-async
    chat: 2
    title: No async runtime
    category: preference
    keywords: [tokio, async, threads, concurrency, 异步, 线程]
    sources: []
    answer: The maintainer does not want tokio or any async runtime in the tree. Concurrency is `std::thread::scope` with bounded channels.
  - slug: slice-range-half-open
    chat: 6
    title: Time ranges exclude their end
    category: decision
    keywords: [since, until, range, inclusive, boundary, 时间范围, 边界]
    sources: [src/range.rs]
    answer: "`--since` is inclusive and `--until` exclusive, so that adjacent slices never share a line. It gets reported as a bug and stays as it is."
  - slug: slice-changelog
    chat: 7
    title: Changelog entries are fragment files
    category: preference
    keywords: [changelog, release notes, fragment, 更新日志, 发布说明]
    sources: [CHANGELOG.md]
    answer: Do not edit `CHANGELOG.md`. Put one sentence for users in `changes/<issue>.md`; the release script joins them.
  tasks:
  - prompt: Add a `top` subcommand that shows the most frequent values of a field, with a way to choose how many.
    needs: [slice-output-contract, slice-streaming, slice-flag-checklist]
  - prompt: Someone opened an issue asking for HAProxy support. Have a go.
    needs: [slice-new-format, slice-streaming]
  - prompt: "`--ctx` is a bad name, make it `--context-lines`."
    needs: [slice-flag-checklist]
  - prompt: When given several files we go through them one after another. Process them at the same time and interleave by timestamp.
    needs: [slice-no-async, slice-streaming]
  direct:
  - {prompt: "what's our MSRV", needs: slice-msrv}
  - {prompt: "which exit code for no matches?", needs: slice-output-contract}
  - {prompt: "why did we rule out mmap", needs: slice-streaming}
  - {prompt: "where do changelog entries go", needs: slice-changelog}
  indirect:
  - {prompt: "guy says he asked for 10:00 to 11:00 and the entry at exactly 11:00:00 is missing", needs: slice-range-half-open}
  - {prompt: "it panics when I stick | head on the end", needs: slice-output-contract}
  - {prompt: "swap that once_cell static for LazyLock", needs: slice-msrv}
  - {prompt: "make me a binary I can scp to the ancient centos box", needs: slice-glibc}
  errors:
  - command: docker run --rm -v ./target/release:/b rockylinux:8 /b/logslice --version
    output: |
      Unable to find image 'rockylinux:8' locally
      8: Pulling from library/rockylinux
      Status: Downloaded newer image for rockylinux:8
      /b/logslice: /lib64/libc.so.6: version `GLIBC_2.32' not found (required by /b/logslice)
      /b/logslice: /lib64/libc.so.6: version `GLIBC_2.39' not found (required by /b/logslice)
    needs: slice-glibc
  - command: cargo test --test cli
    output: |
      ---- syslog_window stdout ----
      Snapshot file: tests/snapshots/cli__syslog_window.snap
      Source: tests/cli.rs:88
      -old snapshot
      +new results
          0       |-2025-06-01 08:15:02 sshd session opened
                0 |+2025-06-01 10:15:02 sshd session opened
      To update snapshots run `cargo insta review`
      test result: FAILED. 40 passed; 1 failed; 0 ignored
    needs: slice-snapshot-tz
  files:
  - {path: src/cli.rs, needs: [slice-flag-checklist]}
  - {path: src/formats/mod.rs, needs: [slice-new-format]}
  unrelated:
    prompts: ["do it", "why does the borrow checker hate this closure", "derive Debug on that struct", "impl Trait vs dyn Trait in return position?", "the README badge is broken", "squash the last two commits"]
    errors:
    - command: cargo check
      output: |
        error[E0308]: mismatched types
          --> src/humanize.rs:12:5
           |
        12 |     n / 1024
           |     ^^^^^^^^ expected `f64`, found `u64`
        error: could not compile `logslice` (bin "logslice") due to 1 previous error
    - command: cargo clippy -- -D warnings
      output: |
        error: unneeded `return` statement
          --> src/humanize.rs:30:5
           |
        30 |     return s;
           = note: `-D clippy::needless-return` implied by `-D warnings`
    files: [src/humanize.rs, LICENSE-MIT]

- name: freight-infra
  language: en
  notes:
  - slug: infra-change-flow
    chat: 1
    title: How a Terraform change reaches production
    category: decision
    keywords: [apply, plan, Atlantis, production, moved block, 变更流程, 上线]
    sources: [atlantis.yaml]
    answer: |
      Nobody runs `terraform apply` from a laptop, except in `envs/sandbox`.
      1. Open a PR that touches one environment only; Atlantis posts the plan.
      2. Staging goes first and runs for a working day before the PR for prod.
      3. After approval comment `atlantis apply`, and merge only when that has succeeded.

      Renames and moves use `moved` blocks and adoptions use `import` blocks, never `terraform state mv` or `terraform import`, so that reviewers see them in the plan. If a plan destroys or replaces anything that holds data, stop and ask. `-target` is for declared incidents only.
  - slug: infra-buckets
    chat: 2
    title: S3 buckets come from the house module
    category: decision
    keywords: [S3, bucket, storage, retention, encryption, 存储桶, 对象存储]
    sources: [modules/bucket/main.tf]
    answer: |
      Create buckets with `modules/bucket`, never a bare `aws_s3_bucket`. The name is `frt-<env>-<purpose>`.

      `data_class` is required. `customs` gives seven years of object lock, which cannot be undone, so never use it outside prod. `personal` gives a dedicated KMS key and expiry after 400 days; it applies to anything with a name, face, address or signature in it. `scratch` expires after 14 days. No bucket is public, even for a website: put CloudFront with origin access control in front. Outside parties get presigned URLs or a cross-account role, not a bucket policy that names them.
  - slug: infra-iam
    chat: 2
    title: IAM rules for services and CI
    category: decision
    keywords: [IAM, role, policy, OIDC, access key, permissions, 权限, 角色]
    sources: [modules/service-role/main.tf]
    answer: |
      There are no IAM users and no long-lived access keys. Pods use IRSA and pipelines use OIDC, with the trust limited to one repository and branch.
      - One role for each service, made with `modules/service-role`, which attaches the boundary `frt-workload-boundary`. Without it the organisation's SCP denies `CreateRole`.
      - Write policies as `aws_iam_policy_document`, with named actions and ARNs. No `s3:*`, and no AWS-managed FullAccess policies.
      - `Resource = "*"` is allowed only where the API has no resource-level permissions, with a comment saying so.
      - People get access through SSO groups, which are in another repository.
  - slug: infra-alarms
    chat: 3
    title: Which alarms may page
    category: decision
    keywords: [alarm, alert, pager, on-call, CloudWatch, runbook, 告警, 值班]
    sources: [modules/alarm/main.tf]
    answer: |
      An alarm pages (`severity = "page"`) only when customers or drivers are affected now and a person can do something about it. CPU, memory and disk trends are `ticket`. Nothing outside prod ever pages.

      Every alarm is made with `modules/alarm` and needs a `runbook` that exists under `docs/runbooks/`. Use three of five datapoints rather than one. For queues, alarm on the age of the oldest message, not on depth, since the 02:00 manifest import always piles up thousands. Set `treat_missing_data` explicitly: `breaching` for heartbeats and `notBreaching` for error counts.
  - slug: infra-state-lock
    chat: 1
    title: State locks left by a restarted Atlantis
    category: lesson
    keywords: [state lock, force-unlock, DynamoDB, stuck, 状态锁, 解锁]
    sources: []
    answer: "`Error acquiring the state lock` with `Who: atlantis@...` was a lock left when the pod restarted during a plan. Check that no job is running and ask in the infra channel before `terraform force-unlock`; never pass `-lock=false`."
  - slug: infra-lockfile-platforms
    chat: 4
    title: Provider lock file needs hashes for both platforms
    category: lesson
    keywords: [lock file, checksum, provider upgrade, init, 校验和, 锁文件]
    sources: [envs/prod/.terraform.lock.hcl]
    answer: "After a provider upgrade on a Mac, CI failed because the package `doesn't match any of the checksums` in the lock file. Run `terraform providers lock -platform=linux_amd64 -platform=darwin_arm64` in each environment."
  - slug: infra-nat-addresses
    chat: 5
    title: The NAT addresses are allow-listed by the port authorities
    category: fact
    keywords: [NAT, elastic IP, egress, allowlist, 出口 IP, 白名单]
    sources: [envs/prod/network.tf]
    answer: Three port authorities allow-list prod's NAT elastic IPs, and a change takes them about six weeks. Never release or replace those addresses, or send outbound traffic another way.
  - slug: infra-eu-only
    chat: 5
    title: Data stays in the EU
    category: fact
    keywords: [region, residency, EU, disaster recovery, 区域, 数据驻留]
    sources: []
    answer: Contracts require all data, backups included, to stay in the EU. The primary region is eu-central-1 and the only approved second one is eu-west-1.
  - slug: infra-for-each
    chat: 4
    title: Use for_each rather than count
    category: preference
    keywords: [for_each, count, loop, style, 循环, 写法]
    sources: []
    answer: The developer wants `for_each` with stable string keys for any collection of resources. `count` is only for an on/off switch.
  - slug: infra-staging-sleeps
    chat: 6
    title: Staging is shut down at night
    category: fact
    keywords: [staging, schedule, scale to zero, cost, 测试环境, 定时关机]
    sources: [envs/staging/schedule.tf]
    answer: Staging's nodes and database stop from 20:00 to 06:30 CET and at weekends to save money. `make wake-staging` brings them up for three hours.
  tasks:
  - prompt: The driver app is going to upload proof-of-delivery photos and signatures. Set up somewhere to keep them and let the pod-service write there.
    needs: [infra-buckets, infra-iam]
  - prompt: Nobody noticed the booking queue was stuck for two hours yesterday. Make sure we'd know next time, and roll it out.
    needs: [infra-alarms, infra-change-flow]
  - prompt: Prod's network.tf is 900 lines. Break it up into a module.
    needs: [infra-change-flow, infra-nat-addresses]
  - prompt: Copy the nightly RDS snapshots somewhere that survives losing Frankfurt.
    needs: [infra-eu-only]
  direct:
  - {prompt: "what data_class values does the bucket module take", needs: infra-buckets}
  - {prompt: "count or for_each here?", needs: infra-for-each}
  - {prompt: "is a disk alarm supposed to page", needs: infra-alarms}
  - {prompt: "name of the permissions boundary?", needs: infra-iam}
  indirect:
  - {prompt: "it's 11pm and every request to the QA site gives 503, what did I break", needs: infra-staging-sleeps}
  - {prompt: "we could save a bit by going from three gateways to one, right?", needs: infra-nat-addresses}
  - {prompt: "GPUs are cheaper in Ohio, let's run the document OCR there", needs: infra-eu-only}
  - {prompt: "the new repo's workflow needs to push images, just generate it a key pair for AWS", needs: infra-iam}
  errors:
  - command: terraform -chdir=envs/staging plan
    output: |
      ╷
      │ Error: Error acquiring the state lock
      │
      │ Error message: ConditionalCheckFailedException: The conditional request failed
      │ Lock Info:
      │   ID:        5d1c07be-22aa-91f0-6c3e-0b7a41d9e2c8
      │   Path:      frt-tfstate/staging.tfstate
      │   Operation: OperationTypePlan
      │   Who:       atlantis@atlantis-0
      ╵
    needs: infra-state-lock
  - command: make ci-init ENV=staging
    output: |
      Initializing provider plugins...
      - Reusing previous version of hashicorp/random from the dependency lock file
      ╷
      │ Error: Failed to install provider
      │
      │ Error while installing hashicorp/random v3.7.1: the local package doesn't match any of the
      │ checksums previously recorded in the dependency lock file (this might be because the
      │ available checksums are for packages targeting different platforms)
      ╵
      make: *** [Makefile:18: ci-init] Error 1
    needs: infra-lockfile-platforms
  files:
  - {path: envs/prod/network.tf, needs: [infra-nat-addresses]}
  - {path: modules/alarm/main.tf, needs: [infra-alarms]}
  unrelated:
    prompts: ["sounds good", "how many addresses in a /22", "add descriptions to those two variables", "what does try() do in HCL", "alphabetise the outputs", "wait, show me that again"]
    errors:
    - command: terraform validate
      output: |
        ╷
        │ Error: Reference to undeclared input variable
        │   on outputs.tf line 7, in output "zone":
        │    7:   value = var.zone_nmae
        │ An input variable with the name "zone_nmae" has not been declared. Did you mean "zone_name"?
        ╵
    - command: shellcheck scripts/toc.sh
      output: |
        In scripts/toc.sh line 6:
        cat $file
            ^---^ SC2086 (info): Double quote to prevent globbing and word splitting.
        Did you mean:
        cat "$file"
    files: [scripts/toc.sh, .gitignore]

- name: tidewreck
  language: en
  notes:
  - slug: tide-determinism
    chat: 1
    title: The simulation must replay exactly from a seed
    category: decision
    keywords: [random, seed, replay, deterministic, daily run, 随机数, 回放]
    sources: [sim/rng.gd]
    answer: |
      Daily runs and replays store only a seed and the inputs, so everything under `sim/` is deterministic.
      - Take random numbers from a named stream: `Rng.stream("loot")`, `"spawn"` or `"combat"`. Never use `randf()`, `pick_random()` or `shuffle()` there.
      - Visual and sound effects use `"cosmetic"`, so that a graphics setting cannot change the drops.
      - Durations are counted in ticks, 30 a second. No `Timer` nodes, tweens or `delta` in game logic.
      - Go through entities in order of `entity_id`, not in scene tree order.
      - When a change alters outcomes, raise `SIM_VERSION`, which starts new leaderboards.
  - slug: tide-new-enemy
    chat: 2
    title: What a new enemy needs
    category: decision
    keywords: [enemy, monster, telegraph, pool, spawn, 敌人, 怪物]
    sources: [actors/enemy_base.gd]
    answer: |
      An enemy is an inherited scene of `enemy_base.tscn`, with behaviour composed of the nodes in `actors/behaviours/`; there are no deeper subclasses.
      - It comes from `Pool.take()` and returns with `Pool.give()`. Never `queue_free()` one, and reset all its state in `_on_reuse()`.
      - Every attack has a visible wind-up of at least 12 ticks and a sound of its own. Playtesters called anything shorter unfair.
      - It may not attack from off screen.
      - The hurtbox is on layer 4 and the hitbox on layer 6.
      - Add it to a biome's spawn table and to the bestiary, or it never appears.
  - slug: tide-menus
    chat: 3
    title: Menus must work on a handheld with a gamepad
    category: decision
    keywords: [menu, UI, gamepad, focus, Steam Deck, font size, 手柄, 菜单]
    sources: [ui/menu_stack.gd]
    answer: |
      Over half of the players use a handheld, so every menu has to be usable without a mouse.
      - Open it with `MenuStack.push()`, which pauses the game and restores focus on closing. Do not toggle `visible` yourself.
      - Give one control focus on opening and set the focus neighbours explicitly. `ui_cancel` always goes back one level.
      - Nothing is shown only on hover; tooltips also appear on focus.
      - Text is at least 18 px at 1280x800.
      - Button prompts use `InputGlyph`, never literal text such as "Press E".
      - All text goes through `tr()`, with room for 35% longer translations.
  - slug: tide-saves
    chat: 4
    title: Save file format and compatibility
    category: decision
    keywords: [save, profile, progress, JSON, upgrade, 存档, 兼容]
    sources: [meta/save_store.gd]
    answer: |
      Progress is JSON in `user://profile.json`. It is never a `.tres` loaded with `ResourceLoader`, since players swap saves and a resource can carry a script.

      `SaveStore.commit()` writes a temporary file, renames it and keeps one `.bak`; call it only in the harbour or at the end of a run. Things are referred to by string id, never by enum value or path. A change of shape raises `SAVE_SCHEMA` and adds a step to `_upgrade()`. Unknown keys are preserved, because people switch between the beta and stable branches. Graphics and input settings go to `local.cfg`, which is kept out of cloud sync.
  - slug: tide-class-cache
    chat: 5
    title: Headless runs need an import first
    category: lesson
    keywords: [headless, class_name, cache, import, parse error, 类缓存, 解析错误]
    sources: [tools/test.sh]
    answer: "After a fresh clone or a new `class_name`, headless tests fail with `Could not find type ... in the current scope`. The script is fine; run `godot --headless --import` to rebuild the class cache."
  - slug: tide-flushing-queries
    chat: 2
    title: Do not add or change collision shapes inside a hit callback
    category: lesson
    keywords: [physics, deferred, collision, area_entered, 碰撞, 物理回调]
    sources: [actors/hurtbox.gd]
    answer: "Spawning a pickup from `area_entered` gave `Can't change this state while flushing queries`. Queue it with `Sim.after_tick()`; Godot's suggested `call_deferred` hides the error but breaks the order of replays."
  - slug: tide-balance-sheet
    chat: 6
    title: Balance numbers come from the designer's sheet
    category: fact
    keywords: [balance, damage, stats, spreadsheet, generated, 数值, 策划表]
    sources: [data/stats.json]
    answer: Health, damage and prices in `data/stats.json` are exported from the designer's spreadsheet by `tools/pull_stats.py`. Edits by hand are lost, so ask for the change in the sheet.
  - slug: tide-flash-limit
    chat: 3
    title: Flashes and shake go through Fx
    category: decision
    keywords: [flash, screen shake, photosensitivity, accessibility, 闪光, 震屏]
    sources: [fx/fx.gd]
    answer: Full-screen flashes and camera shake must use `Fx.flash()` and `Fx.shake()`. They honour the accessibility sliders and allow at most three flashes a second.
  - slug: tide-audio-formats
    chat: 7
    title: Audio file formats
    category: fact
    keywords: [audio, ogg, wav, mp3, music loop, 音频, 音效]
    sources: []
    answer: Music is Ogg Vorbis and effects are mono WAV. MP3 is not used, because its padding leaves a gap at the loop point.
  - slug: tide-engine-pin
    chat: 5
    title: Stay on Godot 4.3 until launch
    category: decision
    keywords: [Godot version, engine upgrade, console port, 引擎版本, 升级]
    sources: [project.godot]
    answer: The porting studio's console fork is based on Godot 4.3, so we do not move the engine or use later features before launch.
  tasks:
  - prompt: Add a jellyfish that drifts about aimlessly and every few seconds zaps everything near it.
    needs: [tide-new-enemy, tide-determinism, tide-balance-sheet]
  - prompt: I want a wardrobe in the harbour where you pick a sail pattern from the ones you've unlocked. The choice should stick between sessions.
    needs: [tide-menus, tide-saves]
  - prompt: Storm weather. Lightning hits random tiles, whole screen goes white for a moment, big rumble.
    needs: [tide-determinism, tide-flash-limit]
  - prompt: Track lifetime totals of distance sailed and chests opened. Nothing to display yet.
    needs: [tide-saves]
  direct:
  - {prompt: "which rng stream should particles use", needs: tide-determinism}
  - {prompt: "minimum wind-up for enemy attacks?", needs: tide-new-enemy}
  - {prompt: "why aren't saves just resources again", needs: tide-saves}
  - {prompt: "can we upgrade godot yet", needs: tide-engine-pin}
  indirect:
  - {prompt: "harpoon's way too strong, knock it down to 14", needs: tide-balance-sheet}
  - {prompt: "two people played today's challenge and got different stuff in the first chest", needs: tide-determinism}
  - {prompt: "composer sent the boss theme as an mp3, drop it in", needs: tide-audio-formats}
  - {prompt: "some crabs turn up already half dead and still poisoned", needs: tide-new-enemy}
  errors:
  - command: tools/test.sh
    output: |
      Godot Engine v4.3.stable.official
      SCRIPT ERROR: Parse Error: Could not find type "TideTable" in the current scope.
                at: GDScript::reload (res://tests/test_currents.gd:7)
      ERROR: Failed to load script "res://tests/test_currents.gd" with error "Parse error".
         at: load (modules/gdscript/gdscript.cpp:2936)
    needs: tide-class-cache
  - command: godot --headless res://tests/soak.tscn
    output: |
      soak: wave 3, 41 actors
      ERROR: Can't change this state while flushing queries. Use call_deferred() or set_deferred() to change monitoring state instead.
         at: area_set_shape_disabled (servers/physics_2d/godot_physics_server_2d.cpp:355)
      soak: wave 4, 58 actors
      soak: FAILED, 1 engine error
    needs: tide-flushing-queries
  files:
  - {path: data/stats.json, needs: [tide-balance-sheet]}
  - {path: ui/menu_stack.gd, needs: [tide-menus]}
  unrelated:
    prompts: ["lol ok", "how do I get the angle between two Vector2s", "give me five names for a haunted lighthouse", "tidy the comments in this script", "what does smoothstep do exactly", "next"]
    errors:
    - command: gdlint util/
      output: |
        util/roman.gd:4: Error: Function name "ToRoman" is not valid (function-name)
        util/roman.gd:9: Error: Trailing whitespace(s) (trailing-whitespace)
        util/roman.gd:15: Error: Max allowed line length (100) exceeded (max-line-length)
        util/roman.gd:21: Error: Trailing whitespace(s) (trailing-whitespace)
        Failure: 4 problems found
    - command: tools/test.sh test_roman
      output: |
        res://tests/test_roman.gd
        * test_nine
            [Failed]:  ["VIIII"] expected to equal ["IX"]:
              at line 12
        3/4 passed.
    files: [util/roman.gd, shaders/foam.gdshader]

- name: barley-variants
  language: en
  notes:
  - slug: barley-process-rules
    chat: 1
    title: Conventions for a Nextflow process
    category: decision
    keywords: [process, module, container, label, stub, 流程模块, 容器]
    sources: [conf/base.config]
    answer: |
      One tool for each process, one process for each file in `modules/local/`.
      - It runs in an Apptainer image from `/proj/barley/images`, named with the exact version. No conda and no `module load`; compute nodes have no internet.
      - Resources come from a label in `conf/base.config` (`small`, `wide` or `bigmem`), not from `cpus` or `memory` in the module.
      - Inputs and outputs are `tuple val(meta), path(...)`. Never modify `meta` in place, which breaks `-resume`.
      - Emit `versions.yml`, from which the methods section is made.
      - Add a `stub:` block, since CI runs only `-stub-run`.
  - slug: barley-cluster-runs
    chat: 2
    title: Launching a full run on the cluster
    category: fact
    keywords: [Slurm, cluster, sbatch, scratch, resume, launch, 集群, 提交作业]
    sources: [bin/launch.sbatch]
    answer: |
      1. Validate the sheet with `bin/check_sheet.py samples.csv`.
      2. Try two samples with `-profile cluster,smoke`.
      3. Submit the head job with `sbatch bin/launch.sbatch`. The admins kill Nextflow on the login node after 30 minutes.
      4. Charge the account `agri-0417`; the default one belongs to teaching.
      5. Keep the work directory on `/scratch`, where files are purged after 21 days, so `-resume` is good only that long.
      6. Copy the results to `/proj/barley/results/<date>` and record the commit in `RUNS.md`.

      Leave `queueSize` at 150. Above that, the whole group's priority drops for a week.
  - slug: barley-filters
    chat: 3
    title: Agreed variant filters for analyses
    category: decision
    keywords: [filter, MAF, missingness, heterozygosity, SNP, VCF, 过滤, 变异位点]
    sources: [modules/local/filter_sites.nf]
    answer: |
      Every downstream analysis starts from the filtered set, with thresholds fixed by the preregistration: biallelic SNPs, QUAL of 40 or more, genotypes below depth 4 set to missing, and at most 15% missing a site.

      The lines are inbred, so sites with over 8% heterozygous calls are collapsed repeats and are removed. Do not apply a Hardy-Weinberg filter, which would discard almost everything in a selfing crop. MAF of 0.03 applies to association tests and PCA, but never to diversity statistics, which need the rare alleles. We do not use VQSR, as there is no truth set. Other thresholds go in a separate, labelled sensitivity run.
  - slug: barley-figures
    chat: 4
    title: Figure style for the paper
    category: preference
    keywords: [figure, plot, ggplot, palette, journal, 作图, 配色]
    sources: [analysis/theme.R]
    answer: |
      Figures are made by scripts in `analysis/figs/`, one for each figure, in ggplot2 with `theme_barley()`; never in a notebook and never retouched.

      Save as PDF with `cairo_pdf`, 85 mm or 174 mm wide, with text of at least 7 pt. Layers with more than 50,000 points are rasterised with `ggrastr` at 600 dpi, or the journal's upload fails. Populations always have the same Okabe-Ito colours from `pop_colours`: wild is green, landrace orange and cultivar blue. Positions are shown in Mb. There are no titles inside the plot. Each script also writes the plotted numbers as a TSV, which the journal wants as source data.
  - slug: barley-csi-index
    chat: 1
    title: Barley chromosomes are too long for BAI and TBI indexes
    category: lesson
    keywords: [index, CSI, BAI, tabix, samtools, 索引, 染色体过长]
    sources: [modules/local/index_bam.nf]
    answer: "Indexing failed with `cannot be stored in a bai index`, because the chromosomes exceed 512 Mb. Always make CSI indexes (`samtools index -c`, `tabix -C`), and check that a new tool can read them."
  - slug: barley-node-tmp
    chat: 2
    title: Sorting fills the nodes' small /tmp
    category: lesson
    keywords: [tmp, disk full, sort, TMPDIR, 临时目录, 磁盘满]
    sources: []
    answer: "`No space left on device` in a sort step was the node's 2 GB `/tmp`, not our quota. Point the tool's temporary directory at `$SLURM_TMPDIR`."
  - slug: barley-plate-swap
    chat: 5
    title: Plate 7 was loaded rotated
    category: fact
    keywords: [plate 7, sample swap, mislabelled, sample sheet, 样本错位, 标签]
    sources: [assets/relabel.tsv]
    answer: Plate 7 went into the sequencer turned by 180 degrees, so its FASTQ names (BL0577 to BL0672) are wrong. `assets/relabel.tsv` has the true identities; never rename the raw files.
  - slug: barley-reference
    chat: 3
    title: The reference is Morex V3
    category: decision
    keywords: [reference genome, assembly, Morex, coordinates, liftover, 参考基因组, 坐标]
    sources: [nextflow.config]
    answer: All coordinates are on Morex V3, with names `chr1H` to `chr7H`. Positions from older papers and from the SNP array are on V1 or V2 and must go through `bin/lift.sh` first.
  - slug: barley-embargo
    chat: 6
    title: The breeder's lines are confidential
    category: fact
    keywords: [embargo, confidential, breeder, data sharing, 保密, 数据共享]
    sources: []
    answer: The 62 samples whose ids start with `KX` belong to a breeding company. Their genotypes must be left out of anything that leaves the group, including archives and supplements.
  - slug: barley-polars
    chat: 4
    title: Python helpers use polars
    category: preference
    keywords: [polars, pandas, dataframe, Python, 数据框, 脚本]
    sources: []
    answer: The developer wants polars with lazy scans in the Python helpers. pandas ran out of memory on the genotype tables.
  tasks:
  - prompt: Add a mosdepth step after duplicate marking so we get coverage per sample.
    needs: [barley-process-rules, barley-csi-index]
  - prompt: I need nucleotide diversity along each chromosome, wild vs landrace vs cultivar, starting from the raw calls. It'll be Fig 3.
    needs: [barley-filters, barley-figures]
  - prompt: The last 200 libraries arrived. Put them through the whole thing.
    needs: [barley-cluster-runs]
  - prompt: Prepare the SNP set behind our GWAS for deposit in a public archive, from the joint-called VCF.
    needs: [barley-embargo, barley-filters]
  direct:
  - {prompt: "which slurm account do we charge", needs: barley-cluster-runs}
  - {prompt: "what MAF cutoff did we settle on", needs: barley-filters}
  - {prompt: "what happened with plate 7 again?", needs: barley-plate-swap}
  - {prompt: "pandas or polars for this", needs: barley-polars}
  indirect:
  - {prompt: "that 2018 paper puts the gene at 2H 29.1 Mb but our peak is a few Mb off", needs: barley-reference}
  - {prompt: "BL0601 is meant to be wild but straight from the fastqs it clusters with the elite lines", needs: barley-plate-swap}
  - {prompt: "a student at another uni asked for our genotype matrix, zip it up for her", needs: barley-embargo}
  - {prompt: "picked up last month's run and it's redoing everything from scratch", needs: barley-cluster-runs}
  errors:
  - command: samtools index BL0912.md.bam
    output: |
      INFO:    Using cached SIF image
      INFO:    underlay of /etc/localtime required more than 50 (78) bind mounts
      [E::hts_idx_check_range] Region 536870901..536871052 cannot be stored in a bai index. Try using a csi index
      [E::sam_index] Read 'A00551:88:2:1104:9218' with ref_name='chr2H', ref_length=665585731, flags=99, pos=536870902 cannot be indexed
      samtools index: failed to create index for "BL0912.md.bam": Numerical result out of range
    needs: barley-csi-index
  - command: tail -n 12 logs/head-771204.out
    output: |
      ERROR ~ Error executing process > 'MERGE_CALLS (chr5H)'
      Caused by:
        Process `MERGE_CALLS (chr5H)` terminated with an error exit status (255)
      Command error:
        Writing to /tmp/bcftools.Qx81Lm
        [buf_flush] Error: cannot write to /tmp/bcftools.Qx81Lm/00004.bcf: No space left on device
      Work dir:
        /scratch/barley/work/9c/41be07
    needs: barley-node-tmp
  files:
  - {path: analysis/theme.R, needs: [barley-figures]}
  - {path: assets/relabel.tsv, needs: [barley-plate-swap]}
  unrelated:
    prompts: ["right, keep going", "what does SAM flag 2048 mean", "groovy question, what's the ?: operator", "fix the grammar in this paragraph of the README", "one-liner to count reads in a gzipped fastq", "cheers"]
    errors:
    - command: Rscript analysis/wordcount.R
      output: |
        Attaching package: 'dplyr'
        The following objects are masked from 'package:base':
            intersect, setdiff, setequal, union
        Error: object 'sectons' not found
        Execution halted
    - command: nextflow run mian.nf -stub-run
      output: |
        N E X T F L O W  ~  version 24.04.4
        ERROR ~ Cannot find script file: mian.nf

         -- Check '.nextflow.log' file for details
        exit status 1
    files: [analysis/wordcount.R, CITATION.cff]

- name: group-buy-backend
  language: zh
  notes:
  - slug: gb-order-state
    chat: 1
    title: 订单状态只能通过状态机流转
    category: decision
    keywords: [订单状态, 状态机, 取消, 流转, order status, state machine]
    sources: [order/src/main/java/gb/order/OrderStateMachine.java]
    answer: |
      订单状态一律通过 `OrderStateMachine.fire(orderNo, event)` 修改，禁止在 Mapper 里直接 update `status`，后台工具和修数脚本也不例外。
      - 状态机内部用 `where status = 旧状态` 做乐观锁，影响行数为 0 说明被别人抢先了，直接返回，不要重试。
      - 每次流转都写 `t_order_trace`，客服查纠纷全靠这张表。
      - 退库存、退券、发通知不要写在调用方，统一订阅 `OrderChangedEvent`，在事务提交后执行。
      - 每天 23:00 截单之后，已支付订单不能再取消，只能走售后，因为采购单已经发给供应商了。
      - 新增状态只能往后加编号，老版本小程序遇到不认识的状态会显示“处理中”。
  - slug: gb-sharding
    chat: 2
    title: 订单表分表后的查询规则
    category: decision
    keywords: [分库分表, 分片键, 订单查询, 报表, sharding, ShardingSphere, query]
    sources: [order/src/main/resources/sharding.yaml]
    answer: |
      `t_order` 和 `t_order_item` 按 `user_id` 分成 64 张表，订单号末尾带分片位，所以线上 SQL 必须带 `user_id` 或 `order_no` 其中之一，否则会广播到全部分表，去年大促就是这样把连接池打满的。
      - 按团长、自提点、商品维度查，走 ES 索引 `order_search`，大约有 3 秒延迟，只能用来展示和捞单号，不能据此判断状态。
      - 统计和导出走 Doris，不许碰业务库。
      - 不和非分片表 join，在内存里拼。
      - 翻页用上一页最后一条的 id，不用 offset。
      - 加字段要用 `tools/gen_ddl.py` 生成 64 份 DDL，再提工单给 DBA 执行。
  - slug: gb-refund
    chat: 3
    title: 退款的计算和调用约定
    category: decision
    keywords: [退款, 优惠分摊, 售后, 佣金, refund, idempotent]
    sources: [pay/src/main/java/gb/pay/RefundService.java]
    answer: |
      所有退款都走 `RefundService.apply()`，不要直接调支付渠道的 SDK。
      - 可退金额以下单时写入的 `item.paid_fen` 为准，那是分摊完优惠之后的实付，不能拿单价乘数量重新算。部分退款向下取整，最后一笔退剩余全部。
      - `out_refund_no` 固定用售后单号，重试时不能换，换了渠道会当成新的一笔再退一次。
      - 渠道同步返回成功只代表受理，收到回调才能改成已退款。
      - 优惠券只有整单全退才返还。
      - 团长佣金按比例冲回；已经结算的记一条负数流水，下期抵扣。
      - 单笔超过 200 元要人工审核，系统自动发起的缺货退款除外，不用审。审核入口在运营后台的售后工作台，驳回必须填原因。
  - slug: gb-scheduled-jobs
    chat: 4
    title: 定时任务的写法
    category: decision
    keywords: [定时任务, 调度, 批处理, 重跑, XXL-JOB, cron, scheduled job]
    sources: [job/src/main/java/gb/job/BaseJob.java]
    answer: |
      定时任务统一用 XXL-JOB，继承 `BaseJob`。不要用 `@Scheduled`，线上有 6 个实例，会各跑一遍。
      - 业务日期从任务参数 `bizDate` 取，不要在代码里取当前时间，否则第二天没法补跑。
      - 必须能重复执行，靠唯一键或状态判断去重。
      - 每批 300 条，一批一个事务；单条失败记到 `t_job_fail` 后继续，不能让整个任务中断。
      - 22:30 到 23:30 是截单高峰，凌晨 1 点到 2 点在生成分拣单，这两段时间不要排新任务。
      - 每个任务都要支持 `dryRun=true`，第一次上线先空跑一晚，把影响条数发给运营确认以后再正式打开。调度中心里的负责人和失败告警都要填。
  - slug: gb-nacos-namespace
    chat: 5
    title: 本地启动读不到配置是 Nacos 命名空间填错
    category: lesson
    keywords: [Nacos, 命名空间, 启动失败, 配置, placeholder, namespace]
    sources: [app/src/main/resources/bootstrap.yml]
    answer: "本地启动报 `Could not resolve placeholder`，原因是 `NACOS_NS` 填了命名空间的名称，而它要的是 ID。执行 `source scripts/dev-env.sh` 即可，不要给 `@Value` 加默认值糊弄过去。"
  - slug: gb-stock-deadlock
    chat: 1
    title: 多商品扣库存要先按 skuId 排序
    category: lesson
    keywords: [死锁, 库存, 加锁顺序, deadlock, stock, MySQL]
    sources: [stock/src/main/java/gb/stock/StockService.java]
    answer: "压测时出现 `Deadlock found when trying to get lock`，是两个事务以相反顺序更新 `t_stock`。凡是一次改多行库存都先按 `skuId` 升序排，加重试没用。"
  - slug: gb-long-as-string
    chat: 6
    title: 雪花 ID 返回前端时转成字符串
    category: decision
    keywords: [雪花 ID, 精度丢失, 序列化, Long, JSON, precision]
    sources: []
    answer: VO 里的雪花 ID 一律声明成 `String`。JS 的数字放不下 19 位，末尾几位会变成 0。
  - slug: gb-phone-mask
    chat: 6
    title: 团长看不到完整手机号
    category: decision
    keywords: [手机号, 脱敏, 隐私, 团长, phone, masking]
    sources: []
    answer: 给团长的页面、导出和小票上，用户手机号只显示后四位（`@Masked`）。要联系用户走虚拟号，之前有团长拿名单去别的平台拉人。
  - slug: gb-no-beanutils
    chat: 2
    title: 对象转换用 MapStruct
    category: preference
    keywords: [对象转换, 属性拷贝, MapStruct, BeanUtils, DTO mapping]
    sources: []
    answer: 开发者不接受 `BeanUtils.copyProperties`，字段改名后它不报错。DO、DTO、VO 之间统一用 MapStruct。
  - slug: gb-test-pay-callback
    chat: 3
    title: 测试环境收不到支付回调
    category: fact
    keywords: [支付回调, 测试环境, 模拟, payment callback, mock]
    sources: [scripts/fake_notify.sh]
    answer: 测试环境没有公网入口，渠道的回调进不来。付完款用 `scripts/fake_notify.sh <订单号>` 手动补一条。
  tasks:
  - prompt: 到货三天还没人来提的单子，每天自动关掉，钱退回去。
    needs: [gb-scheduled-jobs, gb-order-state, gb-refund]
  - prompt: 团长端加个接口，看自己点位今天有哪些人要来取货，带联系方式和买的东西。
    needs: [gb-sharding, gb-phone-mask, gb-long-as-string]
  - prompt: 称重商品实际分量不够的时候要给用户补差价，比如买 1 斤到手 9 两，把这块逻辑写一下。
    needs: [gb-refund]
  - prompt: 运营想每天早上收到一份前一天各城市销量前 50 的商品表。
    needs: [gb-scheduled-jobs, gb-sharding]
  direct:
  - {prompt: "订单表的分片键是啥来着", needs: gb-sharding}
  - {prompt: "退款多少钱以上要人工审？", needs: gb-refund}
  - {prompt: "咱们能用 @Scheduled 吗", needs: gb-scheduled-jobs}
  - {prompt: "DTO 转 VO 用哪个工具", needs: gb-no-beanutils}
  indirect:
  - {prompt: "前端说拿列表里的 id 查详情查不到，我看他传的结尾全是 000", needs: gb-long-as-string}
  - {prompt: "我在 test 上钱都扣了，页面还是待付款", needs: gb-test-pay-callback}
  - {prompt: "这二十单卡住了，写条 SQL 直接刷成已完成吧", needs: gb-order-state}
  - {prompt: "小票上把客户电话印全吧，点位上的人说找人不方便", needs: gb-phone-mask}
  errors:
  - command: mvn -pl app spring-boot:run
    output: |
      2026-01-14 10:02:31.554  WARN 41872 --- [main] ConfigServletWebServerApplicationContext : Exception encountered during context initialization
      2026-01-14 10:02:31.610 ERROR 41872 --- [main] o.s.boot.SpringApplication : Application run failed
      org.springframework.beans.factory.BeanCreationException: Error creating bean with name 'ossClient': Injection of autowired dependencies failed
      Caused by: java.lang.IllegalArgumentException: Could not resolve placeholder 'oss.bucket' in value "${oss.bucket}"
          at org.springframework.util.PropertyPlaceholderHelper.parseStringValue(PropertyPlaceholderHelper.java:180)
      [INFO] BUILD FAILURE
    needs: gb-nacos-namespace
  - command: mvn -pl stock test -Dtest=TransferConcurrencyTest
    output: |
      [ERROR] Tests run: 2, Failures: 0, Errors: 1, Skipped: 0, Time elapsed: 6.2 s <<< FAILURE!
      org.springframework.dao.DeadlockLoserDataAccessException:
      ### Error updating database.  Cause: com.mysql.cj.jdbc.exceptions.MySQLTransactionRollbackException: Deadlock found when trying to get lock; try restarting transaction
      ### SQL: update t_stock set qty = qty + ? where sku_id = ? and wh_id = ?
          at gb.stock.TransferService.move(TransferService.java:73)
      [INFO] BUILD FAILURE
    needs: gb-stock-deadlock
  files:
  - {path: pay/src/main/java/gb/pay/RefundService.java, needs: [gb-refund]}
  - {path: order/src/main/resources/sharding.yaml, needs: [gb-sharding]}
  unrelated:
    prompts: ["继续", "Optional 的 orElse 和 orElseGet 有啥区别", "这个方法太长了拆一下", "把魔法值提成常量", "帮我写个 commit message", "行，就这样"]
    errors:
    - command: mvn -q compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] /src/common/src/main/java/gb/common/PinyinUtil.java:[18,9] 找不到符号
          符号:   类 ArrayLsit
          位置: 类 gb.common.PinyinUtil
        [ERROR] -> [Help 1]
    - command: mvn -pl common test
      output: |
        [INFO] Running gb.common.PinyinUtilTest
        [ERROR] Failures:
        [ERROR]   PinyinUtilTest.firstLetter:21 expected: <C> but was: <Z>
        [ERROR] Tests run: 5, Failures: 1, Errors: 0, Skipped: 0
        [INFO] BUILD FAILURE
    files: [common/src/main/java/gb/common/PinyinUtil.java, app/src/main/resources/banner.txt]

- name: property-console
  language: zh
  notes:
  - slug: pc-list-page
    chat: 1
    title: 列表页统一用 ProTable
    category: decision
    keywords: [列表页, 表格, 筛选, 导出, ProTable, table, list page]
    sources: [src/components/ProTable/index.vue]
    answer: |
      新的列表页一律用 `ProTable` 加 `useTable()`，不要直接写 `el-table`，列定义放在同目录的 `columns.ts`。
      - 筛选条件和页码要同步到 URL query，物业的人习惯把链接直接发到群里。
      - 分页、排序都在后端做，参数是 `pageNo`（从 1 开始）和 `pageSize`。
      - 前台电脑大多是 1366×768，默认显示的列不超过 8 个，操作列固定在右侧，超过 3 个按钮收进“更多”。
      - 空值显示 `--`，0 要照常显示。
      - 导出调用 `createExportTask()`，让用户去下载中心取。不要在浏览器里生成 Excel，三万户的小区会把页面卡死。
  - slug: pc-permission
    chat: 2
    title: 菜单和按钮权限的接入方法
    category: decision
    keywords: [权限, 菜单, 路由, 按钮, v-auth, permission, route]
    sources: [src/router/dynamic.ts]
    answer: |
      路由是登录后根据后端菜单动态生成的，往 `routes.ts` 里加静态路由不会出现在侧边栏，还会绕过鉴权。新页面这样接：
      1. 组件放在 `src/views/<模块>/<页面>/index.vue`。
      2. 在 `menu-seed/` 下加一条菜单 SQL，随版本交给后端执行。
      3. 权限码格式是 `模块:资源:动作`，例如 `fee:bill:void`，登记到 `perms.ts`。
      4. 会改数据的按钮和导出按钮都加 `v-auth`，没权限时隐藏而不是置灰。

      不许按角色名判断，每家物业公司的角色都是自己起的名字。权限缓存在 sessionStorage 里，改完要退出重新登录才生效。
  - slug: pc-forms
    chat: 1
    title: 表单交互约定
    category: preference
    keywords: [表单, 弹窗, 抽屉, 校验, 重复提交, form, dialog, validation]
    sources: [src/hooks/useForm.ts]
    answer: |
      和产品定下来的表单规则：6 个字段以内用弹窗，7 到 15 个用右侧抽屉，再多就单独开页面；弹窗里不许再套弹窗。
      - 点遮罩不关闭，有未保存的修改时关闭要二次确认。
      - 提交走 `useForm().submit`，它负责 loading 和防重复点击，收费员双击曾经生成过两张收据。
      - 编辑时重新请求详情，不要把表格那一行的对象直接绑到表单上，否则没保存表格就跟着变了。
      - 校验在失焦时触发，规则从 `validators.ts` 取；联系电话要允许座机，证件号要允许护照和港澳台证件。
      - 选房屋统一用 `HousePicker`，它按楼栋懒加载。保存成功后留在当前页码，不要跳回第一页。保存失败时保留已填的内容。
  - slug: pc-request
    chat: 3
    title: 接口调用和小区上下文
    category: decision
    keywords: [请求封装, 接口, 小区切换, 拦截器, axios, API client]
    sources: [src/utils/request.ts]
    answer: |
      `src/api/` 下的代码由 `pnpm gen:api` 根据后端 Swagger 生成，不要手改，页面里也不要直接 import axios。
      - 后端出错也返回 HTTP 200，看 `code` 是否为 0。拦截器已经解包 `data` 并弹了错误提示，页面不要再弹一次；想自己处理就传 `silent: true`。
      - 当前小区由拦截器放进请求头 `X-Estate-Id`，不要当参数传。
      - 顶栏切换小区不会刷新页面，所以凡是自己缓存了数据的页面或 store，都要在 `onEstateChange()` 里清空重拉，否则会把上一个小区的数据显示出来。
      - 只有 GET 会自动重试，POST 一律不重试。
  - slug: pc-build-oom
    chat: 4
    title: 打包内存溢出是因为整包引入 echarts
    category: lesson
    keywords: [打包, 内存溢出, 按需引入, echarts, heap, vite build]
    sources: [src/plugins/echarts.ts]
    answer: "`pnpm build` 报 `JavaScript heap out of memory`，查下来是有页面整包 import 了 echarts。图表只能从 `src/plugins/echarts.ts` 按需引入；构建机只有 2G 内存，调大 `max-old-space-size` 没用。"
  - slug: pc-vitest-css
    chat: 5
    title: Vitest 加载组件库样式报错
    category: lesson
    keywords: [单测, 样式, Vitest, element-plus, css, inline]
    sources: [vitest.config.ts]
    answer: '单测报 `Unknown file extension ".css"`，是依赖包被当成外部模块交给 Node 加载了。把那个包加进 `vitest.config.ts` 的 `server.deps.inline`。'
  - slug: pc-old-chrome
    chat: 4
    title: 必须兼容 Chrome 86
    category: fact
    keywords: [浏览器兼容, 旧内核, 门岗, Chrome 86, compatibility, CSS]
    sources: []
    answer: 门岗和收费处的电脑是 Chrome 86 内核，升不了级。`:has()`、容器查询、`structuredClone` 和 `Array.prototype.at` 都不能用。
  - slug: pc-theme-color
    chat: 6
    title: 颜色只用 CSS 变量
    category: decision
    keywords: [主题色, 换肤, 贴牌, theme, colour, CSS variable]
    sources: [src/styles/tokens.scss]
    answer: 系统贴牌卖给多家物业，主色在运行时下发。样式和图表里不要写死色值，用 `tokens.scss` 里的 `--brand-*` 变量。
  - slug: pc-wording
    chat: 6
    title: 界面上叫“住户”，不叫“业主”
    category: preference
    keywords: [文案, 住户, 业主, 租客, wording, terminology]
    sources: []
    answer: 泛指住在小区里的人时，文案统一写“住户”。“业主”只指产权人，涉及投票权，客户为这个投诉过。
  - slug: pc-receipt-print
    chat: 7
    title: 收据按针式打印机三联纸排版
    category: fact
    keywords: [收据, 打印, 三联纸, 针式打印机, receipt, print]
    sources: [src/views/fee/receipt/print.scss]
    answer: 收据用针式打印机打在 241mm×93mm 的三联纸上。打印样式只用 mm 和纯黑，灰色字和背景色在第二、三联上印不出来。
  tasks:
  - prompt: 加一个车位管理页面，能按区域和状态查，能导出。后端接口已经好了。
    needs: [pc-list-page, pc-permission, pc-request]
  - prompt: 房屋详情里加个“装修登记”按钮，点了填施工单位、负责人、电话、起止日期、押金这些，大概十来项，只有管家能操作。
    needs: [pc-forms, pc-permission]
  - prompt: 首页放一张近 12 个月收缴率的折线图。
    needs: [pc-build-oom, pc-theme-color, pc-request]
  - prompt: 交完费给人家的那张单子上，底部加一行浅灰色的温馨提示。
    needs: [pc-receipt-print]
  direct:
  - {prompt: "权限码是什么格式来着", needs: pc-permission}
  - {prompt: "最低要兼容到哪个浏览器版本", needs: pc-old-chrome}
  - {prompt: "表单啥时候用抽屉啥时候用弹窗", needs: pc-forms}
  - {prompt: "文案里写业主还是住户？", needs: pc-wording}
  indirect:
  - {prompt: "我这儿好好的，保安那台机器一点就白屏", needs: pc-old-chrome}
  - {prompt: "顶上换成二期了，下拉里还是一期的楼栋", needs: pc-request}
  - {prompt: "这个标签直接给我改成 #1677ff", needs: pc-theme-color}
  - {prompt: "页面写完了，左边怎么找不到入口", needs: pc-permission}
  errors:
  - command: pnpm build
    output: |
      vite v5.4.8 building for production...
      transforming (3871) src/views/energy/trend/index.vue
      <--- Last few GCs --->
      [212:0x6a1c0]    88412 ms: Mark-Compact 1531.2 (1570.4) -> 1524.9 (1571.1) MB
      FATAL ERROR: Ineffective mark-compacts near heap limit Allocation failed - JavaScript heap out of memory
       1: 0xb8a3c0 node::Abort() [node]
       ELIFECYCLE  Command failed with exit code 134.
    needs: pc-build-oom
  - command: pnpm vitest run src/views/notice
    output: |
      RUN  v2.1.3 /work/console
      FAIL  src/views/notice/editor.spec.ts [ src/views/notice/editor.spec.ts ]
      TypeError: Unknown file extension ".css" for /work/console/node_modules/vue-cropper/dist/index.css
      Serialized Error: { code: 'ERR_UNKNOWN_FILE_EXTENSION' }
      Test Files  1 failed (1)
           Tests  no tests
    needs: pc-vitest-css
  files:
  - {path: src/utils/request.ts, needs: [pc-request]}
  - {path: src/views/fee/receipt/print.scss, needs: [pc-receipt-print]}
  unrelated:
    prompts: ["嗯嗯", "watch 和 watchEffect 区别是啥", "这个 any 换成具体类型", "写个把数组转成树的函数", "console.log 都删掉", "刚才那步撤回"]
    errors:
    - command: pnpm vue-tsc --noEmit
      output: |
        src/utils/tree.ts:14:10 - error TS2551: Property 'chidren' does not exist on type 'TreeNode'. Did you mean 'children'?

        14     node.chidren.push(item)
                    ~~~~~~~
        Found 1 error in src/utils/tree.ts:14
    - command: pnpm lint
      output: |
        > eslint src
        /work/console/src/utils/sleep.ts
          3:7  error  'timer' is assigned a value but never used  @typescript-eslint/no-unused-vars
        ✖ 1 problem (1 error, 0 warnings)
         ELIFECYCLE  Command failed with exit code 1.
    files: [src/utils/tree.ts, src/utils/sleep.ts]

- name: weld-inspection
  language: zh
  notes:
  - slug: weld-data-split
    chat: 1
    title: 数据集按工件批次划分，测试集冻结
    category: decision
    keywords: [数据划分, 验证集, 测试集, 泄漏, 批次, split, leakage]
    sources: [data/make_split.py]
    answer: |
      同一个工件会连拍十几张，几乎一样，所以训练集和验证集必须按 `lot_id` 划分，不能按图片随机分。之前随机分的时候验证指标 99%，上线只有 91%。
      - 划分只用 `data/make_split.py` 生成，结果写到 `splits/vN.json` 并提交，旧版本不覆盖。
      - 测试集 `golden_2025q3` 是和客户一起确认的，已经冻结：不加图、不改标签、不拿来调阈值，只在发版前跑一次。
      - 产线回流的新图先用感知哈希和测试集去重，然后只进训练集或验证集。
      - 合成图和伪标签只能进训练集，并在清单里标上 `synthetic`。
      - 原图目录只读，清洗结果用清单表示，不删文件。
  - slug: weld-metrics
    chat: 2
    title: 模型好坏看漏检率和过杀率
    category: decision
    keywords: [评估指标, 漏检, 过杀, 阈值, mAP, metric, recall]
    sources: [eval/report.py]
    answer: |
      客户验收不看 mAP，比较模型统一用 `eval/report.py`，按工件而不是按框统计：一个工件任意一张图报了缺陷就算 NG。
      - 先在验证集上把阈值调到漏检率不超过 0.2%，再比较这个阈值下的过杀率，合同上限是 3.5%。
      - 裂纹单独算，一个都不能漏，有漏检的模型直接淘汰。
      - 每个类别各有阈值，保存在权重旁边的 `thresholds.json`，换了权重必须重新标定。
      - 结果要按产线分开列，平均值会掩盖单条线的问题。
      - 每个配置跑 3 个种子，报均值和极差；过杀率相差不到 0.3 个百分点视为没有区别，这时选更快的那个。mAP 可以附在后面，但不作为结论。报告里要附上全部漏检图的文件名，方便质检复核。
  - slug: weld-deploy
    chat: 3
    title: 模型上产线工控机的步骤和限制
    category: fact
    keywords: [部署, 工控机, 导出, 节拍, TensorRT, ONNX, latency]
    sources: [deploy/export.py]
    answer: |
      产线节拍要求单张图连同预处理不超过 45 ms，选模型时就要考虑。工控机上是 TensorRT 8.5，不支持可变形卷积，也不允许装自定义插件。
      1. `python deploy/export.py --opset 13`，输入尺寸固定，不开动态 shape。
      2. 在工控机本机上用 `trtexec --fp16` 生成 engine，别处生成的不能用。不要用 INT8，细裂纹会丢。
      3. `python deploy/parity.py` 对比 200 张图，判定结果必须和 PyTorch 完全一致。
      4. 先用影子模式跑满一个班次，只记录不剔除。
      5. 在换班时切换 `current` 软链接，上一版保留，方便回滚。
  - slug: weld-augment
    chat: 4
    title: 预处理和数据增强的禁区
    category: decision
    keywords: [数据增强, 预处理, 缩放, 切图, 灰度, augmentation, resize]
    sources: [data/transforms.py]
    answer: |
      相机出的是 12 位灰度图，存成 16 位 PNG。读图必须用 `cv2.IMREAD_UNCHANGED` 再除以 4095，默认读法会压成 8 位，图几乎全黑。
      - 不许缩小图片。最小的气孔只有 4 个像素，要用 768 的窗口切图，重叠 96。
      - 可以水平翻转，不能垂直翻转或旋转 90 度，因为咬边和焊瘤是靠在焊缝上侧还是下侧来区分的。
      - 亮度扰动不超过 ±12%，不加模糊。
      - 不用 Mosaic 和 CutMix，拼接缝会被学成裂纹。
      - 归一化用我们自己统计的均值方差，不用 ImageNet 的。
      - 改了预处理要同步改 `deploy/preprocess.cpp`，两边必须逐像素一致。
  - slug: weld-shm
    chat: 5
    title: 容器里 DataLoader 崩溃是共享内存不够
    category: lesson
    keywords: [共享内存, 容器, DataLoader, shm, bus error, docker]
    sources: [scripts/dev_container.sh]
    answer: "训练时报 `DataLoader worker is killed by signal: Bus error`，是手动 `docker run` 起的容器只有 64MB 共享内存。用 `scripts/dev_container.sh` 启动（带 `--shm-size=24g`），不要把 `num_workers` 改成 0。"
  - slug: weld-nccl-p2p
    chat: 5
    title: 多卡训练卡死要关掉 P2P
    category: lesson
    keywords: [多卡, 卡死, 超时, NCCL, DDP, P2P]
    sources: []
    answer: 实验室那台四卡机上 DDP 会卡在第一次通信，直到 NCCL watchdog 超时，原因是主板的 P2P 有问题。启动前设置 `NCCL_P2P_DISABLE=1`，调大超时没有用。
  - slug: weld-no-upload
    chat: 6
    title: 客户图片不能出内网
    category: fact
    keywords: [保密, 内网, 上传, 云服务, NDA, wandb, confidential]
    sources: []
    answer: 保密协议规定工件图片及其裁剪图不得离开内网。不能用 wandb、在线标注平台或外部大模型 API，实验记录用内网的 MLflow。
  - slug: weld-line3-light
    chat: 2
    title: 三号线 11 月换过光源
    category: fact
    keywords: [三号线, 光源, 反光, 分布偏移, lighting, domain shift]
    sources: []
    answer: 三号线在 2025-11-18 把环形光换成了条形光，之后的图有一道亮带，容易被误判成划痕。分析这条线的数据要按这个日期分开看。
  - slug: weld-spatter-ok
    chat: 1
    title: 小飞溅不算缺陷
    category: decision
    keywords: [飞溅, 标注标准, 合格, spatter, labelling]
    sources: [docs/labels.md]
    answer: 客户质检确认，直径小于 0.5 mm（约 10 像素）的飞溅算合格，所以故意没有标，不是漏标。
  - slug: weld-config-files
    chat: 4
    title: 每个实验一个配置文件
    category: preference
    keywords: [实验配置, 超参数, 复现, config, hyperparameter, YAML]
    sources: [configs/base.yaml]
    answer: 开发者要求每个实验在 `configs/exp/` 下新建一个继承 `configs/base.yaml` 的文件。不改 base，也不在命令行里覆盖超参，不然事后复现不了。
  tasks:
  - prompt: 试试把检测器换成 RT-DETR，看看是不是比现在的强，强的话下个月想用上。
    needs: [weld-metrics, weld-deploy, weld-config-files]
  - prompt: 现场又拷回来八千张图，标好了，合进来重新训一版。
    needs: [weld-data-split, weld-config-files]
  - prompt: 裂纹样本太少，模型有点过拟合，想办法多造点花样出来。
    needs: [weld-augment, weld-data-split]
  - prompt: 搞个看板，训练的时候能在手机上看到 loss 和预测错的那些图。
    needs: [weld-no-upload]
  direct:
  - {prompt: "合同里过杀率上限是多少", needs: weld-metrics}
  - {prompt: "导 ONNX 用的 opset 几？", needs: weld-deploy}
  - {prompt: "增强里能不能开垂直翻转", needs: weld-augment}
  - {prompt: "三号线光源是哪天换的", needs: weld-line3-light}
  indirect:
  - {prompt: "我自己写脚本打开这些 png，怎么全是黑的", needs: weld-augment}
  - {prompt: "好多图上焊缝边上的小点点都没框，要不要打回去让他们补", needs: weld-spatter-ok}
  - {prompt: "拿不准的那几张丢给 GPT 看看呗", needs: weld-no-upload}
  - {prompt: "入冬以后有一条线划痕误报突然多了一倍，模型又没动过", needs: weld-line3-light}
  errors:
  - command: python train.py configs/exp/r50_tile.yaml
    output: |
      Epoch 1/60:   0%|          | 3/2140 [00:09<1:51:02]
      ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).
      Traceback (most recent call last):
        File "/opt/venv/lib/python3.10/site-packages/torch/utils/data/dataloader.py", line 1133, in _try_get_data
          data = self._data_queue.get(timeout=timeout)
      RuntimeError: DataLoader worker (pid 3318) is killed by signal: Bus error.
    needs: weld-shm
  - command: torchrun --nproc_per_node 4 train.py configs/exp/convnext_t.yaml
    output: |
      [rank0]: building model convnext_t
      [rank2]:[E ProcessGroupNCCL.cpp:563] [Rank 2] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=1, OpType=ALLGATHER, NumelIn=1, NumelOut=4, Timeout(ms)=600000) ran for 600041 milliseconds before timing out.
      [rank2]:[E ProcessGroupNCCL.cpp:583] To avoid data inconsistency, we are taking the entire process down.
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
      train.py FAILED
    needs: weld-nccl-p2p
  files:
  - {path: data/transforms.py, needs: [weld-augment]}
  - {path: eval/report.py, needs: [weld-metrics]}
  unrelated:
    prompts: ["好 接着弄", "view 和 reshape 啥区别", "给这个函数加上类型注解", "进度条换成 tqdm", "os.path 都改成 pathlib 吧", "今天先到这"]
    errors:
    - command: python tools/count_params.py
      output: |
        Traceback (most recent call last):
          File "/work/tools/count_params.py", line 11, in <module>
            print(totl / 1e6)
                  ^^^^
        NameError: name 'totl' is not defined. Did you mean: 'total'?
    - command: pytest tests/test_timer.py -q
      output: |
        F.                                                                       [100%]
        _________________________________ test_format __________________________________
        >       assert fmt_seconds(61) == "01:01"
        E       AssertionError: assert '1:1' == '01:01'
        1 failed, 1 passed in 0.08s
    files: [tools/count_params.py, utils/timer.py]
