# Model-written and model-labelled, without sight of the product. Everything is invented.
projects:
- name: held-hotel-channel-manager
  language: en
  notes:
  - slug: ari-outbox-absolute-values
    chat: 1
    title: Availability and rates leave only through the ARI outbox
    category: decision
    keywords: [ARI, outbox, push, availability, coalescing, OTA, 房态推送]
    sources: [core/src/main/kotlin/innlink/ari/AriOutbox.kt, core/src/main/kotlin/innlink/ari/AriDispatcher.kt]
    answer: |
      Nothing calls a connector's `push` directly. Call `AriOutbox.markDirty(propertyId, roomTypeId, nights)` in the same transaction as the change.

      - An outbox row names the cells that changed and carries no values. The dispatcher reads the current numbers when it sends, so a late retry cannot overwrite something newer.
      - We always send absolute counts, never "minus one".
      - Rows are coalesced for 90 seconds per property, since the OTAs throttle by message count.
      - Anything that takes a night off sale must pass `Lane.URGENT`, which skips the wait.

      A full 500-night refresh is allowed once per property per day. Roamly cut us off for six hours after we sent three in a row.
  - slug: last-rooms-held-for-direct
    chat: 1
    title: OTAs are shown the free count minus a safety buffer
    category: decision
    keywords: [inventory, buffer, overbooking, last room, sellable, 超售]
    sources: [core/src/main/kotlin/innlink/inventory/Sellable.kt]
    answer: For nights within 72 hours, OTAs get the free count minus the property's `otaBuffer` (default 2); only the hotel's own booking engine may sell the last rooms. Get any outward-facing count from `Sellable.forChannel`, never from `rooms_free`.
  - slug: reservation-revisions-out-of-order
    chat: 2
    title: A late modification revived a cancelled reservation
    category: lesson
    keywords: [reservation, revision, out of order, cancellation, acknowledge, duplicate, 订单乱序]
    sources: [core/src/main/kotlin/innlink/booking/RevisionIngest.kt]
    answer: |
      Staybird delivered a modification four minutes after the cancellation that superseded it. We applied them as they arrived, and the hotel kept a suite empty all weekend.

      Every inbound booking message now goes through `RevisionIngest.accept`:
      1. Append it to `reservation_revisions`, keyed by channel, channel reference and the channel's own modified-at stamp. A repeat is a success, not an error.
      2. Rebuild the reservation from the newest stamp. Arrival order means nothing.
      3. Acknowledge to the channel only after the commit.

      A cancellation for a reference we have never seen is stored as a tombstone. Never refuse a booking because we are full: the guest already holds a confirmation, so accept it and raise `OverbookedAlert`.
  - slug: stay-nights-property-local
    chat: 3
    title: Nights are LocalDates and today rolls over at night audit
    category: decision
    keywords: [LocalDate, time zone, business date, night audit, checkout, StayRange, 营业日]
    sources: [core/src/main/kotlin/innlink/time/StayRange.kt]
    answer: Stays are `StayRange`s of `LocalDate` with the checkout day excluded. For today or tonight use `property.businessDate()`, which rolls over at the 04:00 night audit in the hotel's zone, not `LocalDate.now()`.
  - slug: derived-rate-plans-computed
    chat: 3
    title: Derived rate plans are computed from their parent and never stored
    category: decision
    keywords: [rate plan, derived rate, BAR, parent, floor price, discount, 衍生房价]
    sources: [core/src/main/kotlin/innlink/rates/RateResolver.kt]
    answer: |
      Only base plans (usually BAR) have rows in `daily_rates`. Non-refundable, breakfast-included and promotional plans are a parent plus an offset, worked out in `RateResolver`. A write to a derived plan must be rejected; revenue managers had been hand-editing them and losing parity.

      The order is fixed: parent price, percentage offset, flat supplement per person, channel markup, then round up to a whole unit of the hotel's currency. Last, the result is clamped to the room type's `floorRate`, without a warning.

      Derivation is one level deep, so a derived plan cannot be a parent. Restrictions such as minimum stay are not inherited. When a parent changes, all of its children count as changed too.
  - slug: guest-card-vault-token
    chat: 4
    title: Card data is swapped for a vault token before anything is stored
    category: decision
    keywords: [PCI, virtual card, PAN, vault, logging, raw payload, redaction]
    sources: [connectors/src/main/kotlin/innlink/common/CardScrubber.kt]
    answer: |
      OTA reservation payloads contain guest cards and virtual cards in clear text. Our PCI assessment rests on those never reaching Postgres, the logs or the message archive.

      Run `CardScrubber.tokenize` on the raw body as the first step in every connector, before parsing and before any logging. It puts the card in the vault and leaves a token plus the last four digits. It also scans free-text remarks, because guests type numbers there. Ktor client logging stays at `HEADERS`, even on staging.

      Hotel staff view a card in the vault's own iframe, at most three times per reservation, and the security code on the first view only. The vault deletes it seven days after checkout. Support has no way to reset either limit.
  - slug: exposed-transaction-lost-in-coroutine
    chat: 5
    title: Exposed loses its transaction when a coroutine changes thread
    category: lesson
    keywords: [Exposed, coroutine, transaction, async, dbQuery, IllegalStateException]
    sources: [core/src/main/kotlin/innlink/db/DbQuery.kt]
    answer: We got `No transaction in context` from repository calls inside `async {}`, because the transaction is thread-local. Give each coroutine its own `dbQuery {}` and return plain data classes from it, never lazy DAO entities.
  - slug: roamly-200-with-errors
    chat: 6
    title: Roamly error 402 means the room is unmapped
    category: lesson
    keywords: [Roamly, mapping, error 402, HTTP 200, room code, retry]
    sources: [connectors/src/main/kotlin/innlink/roamly/RoamlyResponse.kt]
    answer: Roamly answers HTTP 200 with `Code="402" Invalid product` in the body when a hotel has recreated a room in the extranet, and it drops the whole batch. It has nothing to do with payment and retrying never helps. Mark that mapping `STALE` and resend the rest.
  - slug: flyway-concurrent-index-hang
    chat: 5
    title: Concurrent index builds block on Flyway's own lock
    category: lesson
    keywords: [Flyway, migration, index, concurrently, lock timeout, Postgres]
    sources: [app/flyway.conf]
    answer: A `CREATE INDEX CONCURRENTLY` migration died with `canceling statement due to lock timeout`, waiting on Flyway's own open transaction. Put such a statement alone in its file, run with `postgresql.transactional.lock=false`, and drop the invalid index before retrying.
  - slug: hotelier-change-journal
    chat: 7
    title: Every price or restriction write names its actor
    category: preference
    keywords: [audit, change journal, actor, history, dispute, 操作记录]
    sources: [core/src/main/kotlin/innlink/audit/ChangeJournal.kt]
    answer: Wrap every write to prices or restrictions in `ChangeJournal.record(actor)`, with `Actor.System(jobName)` for automation. Hotels dispute cheap bookings months later, so old and new values are kept for two years.
  tasks:
  - prompt: We signed Lodgeo. Write the poller that pulls their new and changed bookings every minute and gets them into our system.
    needs: [reservation-revisions-out-of-order, guest-card-vault-token]
  - prompt: Front desk wants a panic button, "stop selling tonight everywhere". Backend endpoint only for now.
    needs: [ari-outbox-absolute-values, stay-nights-property-local, hotelier-change-journal]
  - prompt: add a bulk edit that bumps all of a hotel's prices by X% for a date range
    needs: [derived-rate-plans-computed, ari-outbox-absolute-values, hotelier-change-journal]
  - prompt: Staybird wants to call us live at checkout to ask how many of a room type are left. Can you write that handler?
    needs: [last-rooms-held-for-direct]
  direct:
  - {prompt: "does the channel markup go on before or after the breakfast supplement?", needs: derived-rate-plans-computed}
  - {prompt: "how long do we batch ARI updates before sending", needs: ari-outbox-absolute-values}
  - {prompt: "remind me what a 402 from roamly is", needs: roamly-200-with-errors}
  - {prompt: "what do we do if the cancel comes in before the booking itself?", needs: reservation-revisions-out-of-order}
  indirect:
  - {prompt: "Harbour Inn has two doubles empty tomorrow but Staybird says sold out, manager is furious", needs: last-rooms-held-for-direct}
  - {prompt: "just dump whatever they POST us into a table for a week so I can see what it looks like", needs: guest-card-vault-token}
  - {prompt: "it's 1:30am in Lisbon and their arrivals screen is still on yesterday", needs: stay-nights-property-local}
  - {prompt: "owner swears nobody on his team put the suite at 39 euros back in May. can we prove otherwise?", needs: hotelier-change-journal}
  errors:
  - command: ./gradlew :core:test --tests '*PickupReportTest'
    output: |
      PickupReportTest > loads three properties in parallel() FAILED
          java.lang.IllegalStateException: No transaction in context.
              at org.jetbrains.exposed.sql.transactions.TransactionManager$Companion.current(TransactionApi.kt:131)
              at innlink.report.PickupReport$load$2$1.invokeSuspend(PickupReport.kt:47)
              at kotlinx.coroutines.DispatchedTask.run(DispatchedTask.kt:104)
      4 tests completed, 1 failed
      BUILD FAILED in 19s
    needs: exposed-transaction-lost-in-coroutine
  - command: ./gradlew :app:syncOnce --args='--property 2291'
    output: |
      14:02:11.408 INFO  sending 84 cells property=2291 channel=ROAMLY
      14:02:12.077 INFO  RESPONSE: 200 OK
      14:02:12.081 ERROR update rejected: <Errors><Error Type="3" Code="402" ShortText="Invalid product" RecordID="DLX-K-02"/></Errors>
      14:02:12.083 WARN  0 of 84 cells confirmed
    needs: roamly-200-with-errors
  - command: ./gradlew :app:flywayMigrate
    output: |
      > Task :app:flywayMigrate FAILED
      Migration V118__guest_surname_idx.sql failed
      SQL State  : 55P03
      Message    : ERROR: canceling statement due to lock timeout
      Line       : 1
      Statement  : CREATE INDEX CONCURRENTLY guest_surname_idx ON guests (lower(surname))
    needs: flyway-concurrent-index-hang
  files:
  - {path: core/src/main/kotlin/innlink/rates/RateResolver.kt, needs: [derived-rate-plans-computed]}
  - {path: core/src/main/kotlin/innlink/booking/RevisionIngest.kt, needs: [reservation-revisions-out-of-order]}
  unrelated:
    prompts: ["looks good, go on", "rename RoomPhotoDto to RoomImageDto everywhere", "what does RevPAR stand for again", "add EV charging to the hotel amenities enum", "sealed class or sealed interface here, any real difference?", "the channel list in settings should be alphabetical"]
    errors:
    - command: ./gradlew :app:compileKotlin
      output: |
        > Task :app:compileKotlin FAILED
        e: app/src/main/kotlin/innlink/api/PropertyRoutes.kt:58:31 Unresolved reference 'adress'.
        BUILD FAILED in 6s
    - command: ./gradlew ktlintCheck
      output: |
        > Task :core:ktlintMainSourceSetCheck FAILED
        core/src/main/kotlin/innlink/content/Amenity.kt:3:1 Wildcard import (standard:no-wildcard-imports)
        core/src/main/kotlin/innlink/content/Amenity.kt:27:14 Missing trailing comma before ";"
    files: [app/src/main/kotlin/innlink/api/HealthRoutes.kt, core/src/main/kotlin/innlink/content/Amenity.kt]

- name: held-docs-site-generator
  language: en
  notes:
  - slug: published-doc-urls-ledger
    chat: 1
    title: A published URL or anchor must keep working
    category: decision
    keywords: [URL, redirect, permalink, anchor, moved page, urls.lock, 重定向]
    sources: [src/routes/ledger.js, urls.lock]
    answer: |
      Product error messages and printed manuals link into the docs, so `urls.lock` records every path and heading id we have ever published.

      - A moved or renamed page lists its old paths under `aliases:` in its front matter. The build writes a small HTML stub for each, since the hosts we support have no server-side redirects.
      - A reworded heading keeps its old id with `{#old-id}`.
      - A deleted page needs an entry in `retired.yml` naming the nearest replacement. The home page doesn't count.
      - Stubs point straight at the final page and carry the fragment along; no chains.

      Never remove lines from `urls.lock` by hand. The heading slug algorithm is frozen, including its ugly double hyphens.
  - slug: hrefs-through-site-url-helper
    chat: 1
    title: Build every href with ctx.url
    category: preference
    keywords: [base path, href, subdirectory, ctx.url, assets, trailing slash]
    sources: [src/routes/url.js]
    answer: Templates and plugins get links and asset paths from `ctx.url()`, never by writing a leading slash. PR previews and several customers serve the site from a subdirectory.
  - slug: page-cache-declared-inputs
    chat: 2
    title: Stale pages came from plugins reading files behind the cache's back
    category: lesson
    keywords: [incremental build, cache, stale, dependency, plugin, watch, 增量构建]
    sources: [src/build/cache.js, src/plugins/context.js]
    answer: |
      The limits table showed old numbers for three weeks. Its plugin loaded a JSON file with `fs.readFile`, so the incremental build never knew the page depended on it, and CI restores `.quill-cache` between runs.

      A page's cache key is its source, the config, each plugin's `version`, and whatever was read through the context. So in a plugin:
      1. Read with `ctx.read(path)` and list with `ctx.glob(pattern)`. Both record a content hash and register the path with the dev watcher.
      2. Get environment variables from `ctx.env(name)`.
      3. Bump `version` whenever the same input would give different output.

      Don't key anything on mtime, which a fresh checkout resets. Adding `--no-cache` to CI was rejected: a cold build takes eleven minutes.
  - slug: airgapped-no-js-reading
    chat: 3
    title: Output has to work air-gapped and without JavaScript
    category: decision
    keywords: [offline, air-gapped, CDN, no JavaScript, CSP, progressive enhancement, third party]
    sources: [theme/layouts/base.njk, src/checks/external-assets.js]
    answer: |
      The same output is zipped and shipped to customers whose networks have no internet, under a CSP of `default-src 'self'`.

      A page may not load anything from another origin: no hosted fonts, CDN scripts, analytics or embedded players. Vendor the file or use a plain link. Inline scripts and `onclick` attributes are blocked as well, so behaviour lives in `theme/islands/`.

      All content must be readable with JavaScript off. Highlighting, maths and diagrams are rendered at build time, and interactive widgets start as plain HTML with every panel visible, then get enhanced. The budget is 30 kB of gzipped script per page; search is exempt because it loads only when the box gets focus.
  - slug: old-doc-versions-from-tags
    chat: 4
    title: Older doc versions are built from release branches
    category: decision
    keywords: [versioning, release branch, latest, canonical, noindex, backport, 多版本]
    sources: [src/versions/collect.js, versions.yml]
    answer: |
      `content/` on main is the unreleased version and is published under `/next/`. Each released version comes from its `docs/vN` branch, listed in `versions.yml`, and `/latest/` is the newest of those. We don't keep copied version folders. A fix reaches readers of the current release only when it is cherry-picked to that branch.

      All versions are rendered with today's generator and theme, so old front matter and directive syntax must keep parsing.

      Only `/latest/` goes in the sitemap and in any other machine-readable listing. Everything else gets `noindex` and a banner. Pages are matched across versions by their front matter `id`, not by path, and the switcher falls back to that version's section index.
  - slug: unlisted-and-draft-pages
    chat: 4
    title: Enumerate pages with site.listed()
    category: fact
    keywords: [draft, unlisted, visibility, private beta, search index, navigation]
    sources: [src/content/site.js]
    answer: Drafts are left out of production builds, but `unlisted` pages are built so that private beta customers can be sent the link. Anything that enumerates pages (nav, search, feeds) must use `site.listed()`, as `site.pages` includes them.
  - slug: render-worker-clone-error
    chat: 5
    title: Functions can't be passed to the render workers
    category: lesson
    keywords: [worker threads, DataCloneError, plugin options, structured clone, config]
    sources: [src/build/pool.js]
    answer: A callback in plugin options gave `DataCloneError` in the full build only, since dev renders on the main thread. Options must be plain data; pass a module path and let the worker import it.
  - slug: image-pass-emfile
    chat: 5
    title: Unbounded Promise.all over files exhausts descriptors
    category: lesson
    keywords: [EMFILE, concurrency, Promise.all, ulimit, images, ioLimit]
    sources: [src/util/io-limit.js]
    answer: Copying 9,000 screenshots at once failed with `EMFILE` on Macs. Run per-file work through the shared `ioLimit` (64 at a time) rather than telling people to raise ulimit.
  - slug: nunjucks-eats-code-braces
    chat: 6
    title: Markdown bodies must not go through Nunjucks
    category: lesson
    keywords: [Nunjucks, curly braces, code block, variables, template error, Helm]
    sources: [src/markdown/vars.js]
    answer: Helm samples broke the build with `expected variable end` when page bodies were run through `renderString`. Nunjucks is for layouts only. Values in prose use `:var[name]`, which is resolved on the syntax tree.
  - slug: author-diagnostics-with-position
    chat: 7
    title: Report content mistakes with ctx.report, don't throw
    category: preference
    keywords: [diagnostics, error message, line number, writers, warning, strict]
    sources: [src/build/diagnostics.js]
    answer: When a writer's input is wrong, call `ctx.report(node, message, hint)` and carry on, so one run lists every problem with file and line. Throwing is for bugs in the generator; writers should never see a stack trace.
  tasks:
  - prompt: Write a directive that pulls a named region out of a file in examples/ and shows it as a code block. People will typo the region names, so handle that.
    needs: [page-cache-declared-inputs, author-diagnostics-with-position]
  - prompt: I'd like mermaid fences to show up as actual diagrams
    needs: [airgapped-no-js-reading]
  - prompt: Generate an llms.txt with a title, link and summary for each page.
    needs: [unlisted-and-draft-pages, old-doc-versions-from-tags, hrefs-through-site-url-helper]
  - prompt: content/guides is a junk drawer. split it into tutorials/ and how-to/ and tidy up the titles while you're there
    needs: [published-doc-urls-ledger]
  direct:
  - {prompt: "what's in the cache key for a page?", needs: page-cache-declared-inputs}
  - {prompt: "how do I set up a redirect for a page I renamed", needs: published-doc-urls-ledger}
  - {prompt: "draft vs unlisted, what's the difference", needs: unlisted-and-draft-pages}
  - {prompt: "are we allowed to load stuff from a CDN?", needs: airgapped-no-js-reading}
  indirect:
  - {prompt: "merged that typo fix on Monday, deploy was green, and the live install page still has it", needs: old-doc-versions-from-tags}
  - {prompt: "the new footer logo is fine on localhost but 404s on the PR preview", needs: hrefs-through-site-url-helper}
  - {prompt: "marketing wants the launch video playing right on the getting started page", needs: airgapped-no-js-reading}
  - {prompt: "writers are sick of changing the product name in 200 places every rebrand", needs: nunjucks-eats-code-braces}
  errors:
  - command: npm run build
    output: |
      > quill build
      collected 2,418 pages in 4 versions
      node:internal/per_context/domexception:53
      DOMException [DataCloneError]: (term) => term.toLowerCase() could not be cloned.
          at new Worker (node:internal/worker:282:17)
          at spawn (src/build/pool.js:33:18)
          at async build (src/build/index.js:71:3)
    needs: render-worker-clone-error
  - command: node bin/quill.js build --social-cards
    output: |
      rendering cards for 2,418 pages
      Error: EMFILE: too many open files, open 'dist/cards/reference-cli-login.png'
          at async open (node:internal/fs/promises:639:25)
          at async Promise.all (index 247)
          at async writeCards (src/plugins/social-cards.js:52:3) {
        errno: -24,
        syscall: 'open'
      }
    needs: image-pass-emfile
  - command: npm test -- test/partials.test.js
    output: |
      ✖ includes the kubernetes setup partial (18.4ms)
        Template render error: (unknown path) [Line 22, Column 14]
          expected variable end
            at Object._prettifyError (node_modules/nunjucks/src/lib.js:32:11)
            at Environment.renderString (node_modules/nunjucks/src/environment.js:313:17)
            at expandPartial (src/plugins/partials.js:19:21)
      ℹ pass 5
      ℹ fail 1
    needs: nunjucks-eats-code-braces
  files:
  - {path: src/build/cache.js, needs: [page-cache-declared-inputs]}
  - {path: versions.yml, needs: [old-doc-versions-from-tags]}
  unrelated:
    prompts: ["yep that's the one", "bit more padding under h2s please", "make --version print the node version too", "convert this .then chain to async/await", "is it 'front matter' or 'frontmatter'", "sidebar hover colour is too faint in dark mode"]
    errors:
    - command: npx eslint src
      output: |
        src/cli/help.js
          4:10  error  'bold' is defined but never used  no-unused-vars
        ✖ 1 problem (1 error, 0 warnings)
    - command: npm run dev
      output: |
        > quill dev
        Error: listen EADDRINUSE: address already in use 127.0.0.1:4400
            at Server.setupListenHandle [as _listen2] (node:net:1908:16)
            at listenInCluster (node:net:1965:12)
    files: [src/cli/help.js, CODE_OF_CONDUCT.md]

- name: held-drone-survey-station
  language: en
  notes:
  - slug: altitude-datum-types
    chat: 1
    title: Every height carries its reference in its type
    category: decision
    keywords: [altitude, AMSL, ellipsoid, geoid, AGL, datum, terrain, 高程]
    sources: [src/geo/Altitude.h, src/geo/Geoid.cpp]
    answer: |
      No bare doubles for heights. There are four types, `AltAmsl`, `AltEllipsoid`, `AltAboveHome` and `AltAgl`, and only `Altitude::convert` goes between them.

      - Plans are stored and uploaded as AMSL (EGM96), which is also what our terrain tiles use. Above-home is for display only, as crews often relaunch from a different spot.
      - The RTK receiver reports ellipsoidal height. Photo geotags and ground control exports stay ellipsoidal because the processing software expects that. At our usual sites the two differ by about 47 m.
      - Anything imported must have its reference stated by the user. Don't guess from the file.

      Where a terrain tile is missing the conversion returns `nullopt` and planning stops. Never substitute zero.
  - slug: survey-geometry-in-local-metres
    chat: 1
    title: Do geometry in the local metric frame
    category: decision
    keywords: [projection, ENU, LocalFrame, polygon, distance, Web Mercator, area]
    sources: [src/geo/LocalFrame.cpp]
    answer: Offsets, areas and line spacing are computed in `LocalFrame`, in metres around the site centroid. Map scene coordinates are Web Mercator and overstate distances by about 60% at our latitude, so never measure in them or in degrees.
  - slug: mission-upload-readback
    chat: 2
    title: An upload counts only after it has been read back
    category: lesson
    keywords: [mission upload, MAVLink, read back, waypoints, radio, verify, 航线上传]
    sources: [src/mission/MissionTransfer.cpp]
    answer: |
      At the quarry a delayed MISSION_ACK from an earlier attempt was taken as success, and the aircraft flew the previous day's grid.

      All changes to the onboard mission go through `MissionTransfer::replace`:
      1. Send the whole list. Partial writes are not used, even for a single waypoint.
      2. Download it again and compare item by item, with coordinates as 1e7 integers.
      3. Only then set `Verified`. Start and Resume stay disabled in any other state, and any edit clears it.

      This takes about 40 seconds for 300 items over the 57600 baud radio, and we accept that. Item 0 is home and the autopilot rewrites it, so leave it out of the comparison. An airborne aircraft has to be in Loiter before the transfer begins.
  - slug: pilot-confirms-vehicle-commands
    chat: 3
    title: The station never moves the aircraft on its own initiative
    category: decision
    keywords: [safety, slide to confirm, failsafe, RTL, arm, CommandGate, link loss]
    sources: [src/vehicle/CommandGate.cpp, qml/SlideToConfirm.qml]
    answer: |
      Our operating approval says that the pilot initiates every manoeuvre and that failsafes live in the autopilot. The station may warn and suggest, but it never sends a mode change because of battery, wind, traffic or link quality.

      Arm, take off, start, resume, go-to, land and return all go through `CommandGate::request`, which shows the slide-to-confirm control. No keyboard shortcuts, plain buttons or "don't ask again". Pause is the only exception and is a single tap.

      A command is tried three times within two seconds, then reported as failed. Nothing is queued while the link is down, so an old command can't fire on reconnect. The UI shows the mode from the heartbeat, not the one we asked for.
  - slug: geotag-by-capture-index
    chat: 4
    title: Photos are matched to shutter feedback, not EXIF time
    category: decision
    keywords: [geotag, EXIF, camera trigger, hot shoe, photo matching, coverage, 照片定位]
    sources: [src/photos/GeotagMatcher.cpp]
    answer: |
      The camera clock has one-second resolution and drifts, which is 12 m of error at survey speed. Trigger commands are no good either, since the camera skips about one in 200 when its buffer fills.

      The only evidence that a picture was taken is the hot-shoe feedback event. Events received over the radio are lossy and only good for the live counter; anything after the flight uses the log downloaded from the aircraft. `GeotagMatcher` lines events up with files by capture index and checks the pattern of intervals.

      If the counts differ, stop and show the operator where. Don't shift or interpolate. Tagged copies go to the job folder, and the originals on the SD card are never modified, because clients ask for their checksums.
  - slug: serial-port-thread-affinity
    chat: 5
    title: The serial port belongs to the link thread
    category: lesson
    keywords: [QSerialPort, thread affinity, QSocketNotifier, queued connection, LinkWorker]
    sources: [src/link/LinkWorker.cpp]
    answer: Writing to the port from another thread printed `Socket notifiers cannot be enabled or disabled from another thread` and corrupted packets. Emit a queued signal to `LinkWorker::send`; a mutex doesn't fix it.
  - slug: qml-collects-invokable-objects
    chat: 5
    title: QML garbage-collects parentless objects returned from Q_INVOKABLE
    category: lesson
    keywords: [QML, ownership, garbage collection, Q_INVOKABLE, crash, use after free]
    sources: [src/mission/PlanModel.cpp]
    answer: The planner crashed at random minutes after a waypoint was clicked, because the JS engine had deleted the object `itemAt()` returned. Give such objects a parent or return them through `keepInCpp()`, which sets CppOwnership.
  - slug: plan-files-c-locale
    chat: 6
    title: Decimal commas broke coordinate parsing
    category: lesson
    keywords: [locale, decimal comma, strtod, parsing, KML, CSV, German]
    sources: [src/io/Numbers.h]
    answer: On German laptops `strtod` and `sscanf` stopped at the dot, turning 51.4821 into 51 and giving `degenerate polygon`. Qt sets the C locale from the system at startup. Read and write numbers in files with `Numbers::parse` and `Numbers::format`.
  - slug: field-laptops-no-network
    chat: 7
    title: Network access happens only in Prepare Site
    category: fact
    keywords: [offline, site pack, map tiles, prefetch, field, network]
    sources: [src/site/SitePack.cpp]
    answer: Crews usually have no signal. Maps, terrain and any other remote data are downloaded into the site pack during Prepare Site at the office, and the planning and flight screens read only from that pack.
  - slug: flight-alerts-spoken
    chat: 3
    title: In-flight warnings are spoken and never modal
    category: preference
    keywords: [alert, warning, speech, QMessageBox, modal, Annunciator]
    sources: [src/ui/Annunciator.cpp]
    answer: While armed, raise warnings with `Annunciator::raise`, which speaks them and shows a banner, repeating at most every 20 seconds. No dialogs, since the pilot is watching the sky and one once covered the Pause button.
  tasks:
  - prompt: After a battery swap the crew should be able to carry on from the line where they stopped, without reflying the whole grid. Implement that.
    needs: [mission-upload-readback, pilot-confirms-vehicle-commands]
  - prompt: "New survey type for pipelines: load a centreline from CSV (lat, lon, z) and generate parallel passes 30 m to either side."
    needs: [survey-geometry-in-local-metres, altitude-datum-types, plan-files-c-locale]
  - prompt: we get wind estimates in telemetry now, do something sensible when it goes over 12 m/s mid flight
    needs: [pilot-confirms-vehicle-commands, flight-alerts-spoken]
  - prompt: Add a layer to the planning map showing restricted airspace from the aviation authority's API.
    needs: [field-laptops-no-network]
  direct:
  - {prompt: "are waypoint heights stored AMSL or relative to takeoff?", needs: altitude-datum-types}
  - {prompt: "why don't we geotag off the exif timestamp", needs: geotag-by-capture-index}
  - {prompt: "which commands need the confirm slider?", needs: pilot-confirms-vehicle-commands}
  - {prompt: "who owns a QObject I hand back to QML", needs: qml-collects-invokable-objects}
  indirect:
  - {prompt: "client says our model floats almost 50 m over their own survey", needs: altitude-datum-types}
  - {prompt: "pilots moan that they nudge one point and then stand around for most of a minute before Start lights up", needs: mission-upload-readback}
  - {prompt: "the new ruler says the football pitch is 168 m long lol", needs: survey-geometry-in-local-metres}
  - {prompt: "crew drove past the edge of the job and the background just went grey", needs: field-laptops-no-network}
  errors:
  - command: ./build/skyplot --replay tests/data/rtk_base.bin
    output: |
      link: opened virtual port at 57600
      rtcm: forwarding corrections, 6 message types
      QSocketNotifier: Socket notifiers cannot be enabled or disabled from another thread
      QSocketNotifier: Socket notifiers cannot be enabled or disabled from another thread
      sim: bad CRC, dropped 14 frames
    needs: serial-port-thread-affinity
  - command: ./build-asan/tests/tst_rallypanel
    output: |
      ==20817==ERROR: AddressSanitizer: heap-use-after-free on address 0x60c00004a1d0
      READ of size 8 at 0x60c00004a1d0 thread T0
          #0 in RallyPoint::coordinate() const src/mission/RallyPoint.cpp:21
          #1 in RallyModel::data(QModelIndex const&, int) const src/mission/RallyModel.cpp:48
      freed by thread T0 here:
          #0 in operator delete(void*, unsigned long)
          #1 in QV4::QObjectWrapper::destroyObject(bool)
          #2 in QV4::MemoryManager::sweep(bool)
          #3 in QV4::MemoryManager::runGC()
    needs: qml-collects-invokable-objects
  - command: LC_ALL=fr_FR.UTF-8 ctest --test-dir build -R boundary --output-on-failure
    output: |
      QWARN  : TestBoundary::importsWkt() degenerate polygon: 6 vertices, 1 distinct
      FAIL!  : TestBoundary::importsWkt() Compared doubles are not the same (fuzzy compare)
         Actual   (ring[0].latitude()): 50
         Expected (50.63114)          : 50.63114
         Loc: [tests/tst_boundary.cpp(73)]
      Totals: 8 passed, 1 failed, 0 skipped
    needs: plan-files-c-locale
  files:
  - {path: src/photos/GeotagMatcher.cpp, needs: [geotag-by-capture-index]}
  - {path: src/vehicle/CommandGate.cpp, needs: [pilot-confirms-vehicle-commands]}
  unrelated:
    prompts: ["carry on", "put the Qt version and git hash in the About box", "swap the drone icon on the splash screen for the new one", "replace the foreach macros with range-for", "remember the main window size between launches", "what does GSD stand for in the survey brochure"]
    errors:
    - command: cmake --build build
      output: |
        [41/212] Building CXX object src/ui/CMakeFiles/ui.dir/AboutDialog.cpp.o
        src/ui/AboutDialog.cpp:34:5: error: expected ';' before 'layout'
           34 |     layout->addWidget(credits);
        ninja: build stopped: subcommand failed.
    - command: git push
      output: |
        ! [rejected]        toolbar-icons -> toolbar-icons (fetch first)
        error: failed to push some refs to 'origin'
        hint: Updates were rejected because the remote contains work that you do not have locally.
    files: [src/ui/AboutDialog.cpp, resources/icons.qrc]

- name: held-wuye-baoxiu-miniapp
  language: zh
  notes:
  - slug: repair-order-transitions
    chat: 1
    title: 工单状态只能经 transit 流转，关单权在住户
    category: decision
    keywords: [工单状态, 状态机, 关单, 返修, 撤单, 自动确认, transit]
    sources: [cloudfunctions/order/transit.js]
    answer: |
      状态依次是：待派单、待接单、处理中、待确认、已完成。任何入口都不许直接改 `status`，一律调 `transit(orderId, action, operator)`，它带着旧状态做条件更新，同时写一条流转记录。

      - 师傅最多只能把单子推到待确认，且至少要传一张完工照片。客服和管家也不能替住户点完成，以前月底有人靠这个刷完结率。
      - 住户 72 小时没操作，由定时任务自动确认，这种单不计入满意度。
      - 已完成是终态，不能重开。7 天内同一问题复发，另建一张返修单，用 `reworkOf` 指向原单，优先给原来的师傅，不再收钱。
      - 师傅接单前住户可以自己撤单，接单后只能由客服取消，并且必须填原因。
  - slug: repair-sla-working-clock
    chat: 2
    title: 普通单按工作时间计时，紧急单全天计时
    category: decision
    keywords: [时效, SLA, 超时, 紧急单, 挂起, 工作时间, 考核]
    sources: [cloudfunctions/common/sla.js]
    answer: |
      和物业运营部定下的口径，直接关系到师傅的绩效：

      1. 电梯困人、燃气泄漏、爆管、整栋停电算紧急单，5 分钟内接单、20 分钟内到场，全天计时。是否紧急由报修类目决定，住户不能自己勾选。
      2. 其余都是普通单，2 小时内接单、16 小时内完工，只累计每天 8:30 到 17:30 这一段，周末照算。
      3. 住户约了上门时间的，完工时限从预约时段的起点算。
      4. 等配件、家中无人可以挂起，挂起期间停表，每单最多两次。转派不重新计时。

      截止时间和已用时长统一由 `sla.deadline()`、`sla.elapsed()` 给出，页面和报表都不要自己拿当前时间减创建时间。云函数跑在 UTC，这两个函数内部已经换成北京时间。
  - slug: public-vs-indoor-repair-fees
    chat: 3
    title: 公区免费，户内有偿，先报价后动工
    category: decision
    keywords: [收费, 报价, 公区, 户内, 有偿维修, 质保期, 材料费]
    sources: [cloudfunctions/fee/quote.js]
    answer: |
      楼道、电梯、外墙、主管道属于公区，不向住户收任何费用。入户门以内是有偿服务，人工费只能从本小区公示的价目表里选，师傅不能手填；材料费可以填，但要附小票照片。

      有偿单必须先出报价，住户在小程序里点了同意才能动工。中途加项要另出一份追加报价，已同意的那份不能改。金额一律按分存整数，支付时由云函数按已同意的报价算总额，不信前端传来的数。钱进各小区自己的子商户号，不允许师傅出示个人收款码。

      例外是还在开发商质保期内的房子：从交付日算，防水五年，水电管线两年，这类单标成 `warranty` 转给地产维保，不出报价。住户欠物业费不影响报修，也不能和维修费捆绑收取。
  - slug: house-binding-data-scope
    chat: 4
    title: 住户能看什么，由房屋绑定关系决定
    category: decision
    keywords: [房屋绑定, 权限, 业主, 租客, 家属, 数据隔离, openid]
    sources: [cloudfunctions/common/scope.js]
    answer: |
      工单挂在房屋上，不挂在人身上。一个微信号可以绑多个小区的多套房，一套房也可以有业主、家属、租客好几个人。

      云函数里的身份只认 `getWXContext()` 给的 openid，前端传来的 `houseId`、`communityId` 必须先过 `scope.resolve()`，再用它返回的条件去查库。小程序端不直连数据库。

      业主和家属能看到本次产权期间这套房的全部工单；租客只能看自己提交的，租约到期当天绑定自动失效，续租要业主重新确认。房子过户后，新业主看不到上一任的记录。还没通过审核的人只能报公区问题。

      公区工单同小区的人都能看进度，但要去掉报修人的姓名和房号，之前因为这个闹过邻里纠纷。员工只能看自己任职的小区。
  - slug: resident-phone-masking
    chat: 4
    title: 住户手机号不下发给师傅，也不进导出文件
    category: preference
    keywords: [手机号, 脱敏, 隐私号, 拨号, 导出, 师傅端]
    sources: [cloudfunctions/common/privacy.js]
    answer: 师傅端接口和所有导出文件里的住户手机号都要先过 `maskPhone()`。师傅联系住户用 `getRelayNumber()` 取中间号，完工 24 小时后失效。
  - slug: subscribe-message-one-shot
    chat: 5
    title: 订阅消息授权一次只能发一条
    category: lesson
    keywords: [订阅消息, "43101", 授权, 通知, 模板, 短信兜底]
    sources: [cloudfunctions/notify/send.js]
    answer: 发消息报 `43101 user refuse to accept the msg`，多半不是住户拒绝，而是一次性授权用完了。每种通知用单独的模板，在点击提交时一并申请，一次最多三个。发送走 `notify.send()`，没额度会改发短信，不要重试。
  - slug: repair-photo-temp-path
    chat: 5
    title: 照片要存 fileID，不能存临时地址
    category: lesson
    keywords: [图片上传, fileID, 临时链接, 云存储, "403", tempFilePath]
    sources: [miniprogram/utils/upload.js]
    answer: 曾把 `getTempFileURL` 换来的链接写进库，两小时后签名过期，图片全部 403；`wxfile://` 路径则只在拍照那台手机上有效。照片和视频都用 `uploadMedia()` 上传，库里只存 fileID，展示时再换链接。
  - slug: main-package-size-limit
    chat: 6
    title: 主包超过 2MB 导致传不上去
    category: lesson
    keywords: [分包, 主包体积, "80051", 上传失败, 构建 npm, 图表库]
    sources: [miniprogram/app.json]
    answer: 上传报 `80051 source size exceed max limit`，原因是图表库装在根目录，构建 npm 后进了主包。主包只留首页和报修页，员工用的页面连同依赖都放 `pkg-staff` 分包。
  - slug: basement-checkin-offline-queue
    chat: 7
    title: 师傅端的写操作先进本地队列
    category: decision
    keywords: [弱网, 离线队列, 地库, 补传, 签到, 去重]
    sources: [miniprogram/pkg-staff/utils/queue.js]
    answer: 地库和电梯井没信号，师傅端的签到、完工等提交都走 `queue.push()`，联网后补传，服务端按 `clientOpId` 去重。业务时间取点击那一刻，不取服务器收到的时间。
  - slug: elder-mode-font-tokens
    chat: 6
    title: 住户端字号用变量，跟随长辈模式
    category: preference
    keywords: [长辈模式, 适老化, 字号, 样式变量, 按钮高度, wxss]
    sources: [miniprogram/styles/tokens.wxss]
    answer: 住户端字号只用 `--fs-*` 变量，不写死 rpx，这样在“我的”里打开长辈模式才能整体放大 1.4 倍。装文字的容器不要定高，按钮至少 96rpx。
  tasks:
  - prompt: 项目经理要一份月度 Excel，把上个月没按时做完的单列出来，带上住户信息和拖了多久，写个云函数
    needs: [repair-sla-working-clock, resident-phone-masking]
  - prompt: 师傅端加个“修好了”按钮，拍两张照就能交
    needs: [repair-order-transitions, repair-photo-temp-path, basement-checkin-offline-queue]
  - prompt: 首页想加一块“邻居们最近在报什么”，省得同一个路灯被报十几遍，前后端都做一下
    needs: [house-binding-data-scope, elder-mode-font-tokens]
  - prompt: 把微信支付接上，修完以后住户直接在手机上付钱，先写后端下单那部分
    needs: [public-vs-indoor-repair-fees]
  direct:
  - {prompt: "挂起的那段时间算不算进时效？", needs: repair-sla-working-clock}
  - {prompt: "租客能看到房东以前报的单吗", needs: house-binding-data-scope}
  - {prompt: "已完成的工单还能不能重新打开", needs: repair-order-transitions}
  - {prompt: "哪些维修要收钱，哪些不收来着", needs: public-vs-indoor-repair-fees}
  indirect:
  - {prompt: "3 栋的阿姨说不戴老花镜根本没法用，能不能照顾一下", needs: elder-mode-font-tokens}
  - {prompt: "有张单昨天傍晚六点报的，今早九点还没人理，看板上居然没标红？", needs: repair-sla-working-clock}
  - {prompt: "师傅说他十点就在负二层泵房点过了，客服这边快十一点才看到", needs: basement-checkin-offline-queue}
  - {prompt: "周师傅想问问上周那家还漏不漏，结果打过去是空号", needs: resident-phone-masking}
  errors:
  - command: tcb fn log remindVisit --limit 1
    output: |
      START RequestId: 7c1e52b0-remind
      准备发送上门提醒 order=BX2405180031
      Error: errCode: 43101 | errMsg: openapi.subscribeMessage.send:fail user refuse to accept the msg
          at callWXOpenAPI (/var/user/node_modules/wx-server-sdk/index.js:2397:31)
          at async exports.main (/var/user/index.js:28:5)
      END Duration: 412ms
    needs: subscribe-message-one-shot
  - command: npm run upload:trial
    output: |
      [info] 编译完成，共 186 个文件
      [info] 正在上传体验版 1.14.0
      [error] Error: {"errCode":80051,"errMsg":"source size 2391KB exceed max limit 2MB"}
      上传失败，退出码 1
    needs: main-package-size-limit
  - command: npm run e2e -- inspection-detail
    output: |
      打开 pkg-staff/inspection/detail?id=XJ0412（昨日创建）
      [渲染层网络层错误] Failed to load image /inspection/0412/1.jpg?sign=9f2c41d7&t=1715910233
      the server responded with a status of 403 (HTTP/1.1 403 Forbidden)
      ✕ 应显示 3 张现场图，实际 0 张
      Tests: 1 failed, 4 passed
    needs: repair-photo-temp-path
  files:
  - {path: cloudfunctions/fee/quote.js, needs: [public-vs-indoor-repair-fees]}
  - {path: cloudfunctions/common/scope.js, needs: [house-binding-data-scope]}
  unrelated:
    prompts: ["行，就这样吧", "关于我们那页的版权年份改成今年", "wx:if 和 hidden 有啥区别", "首页轮播图切得太快了，改成 5 秒", "“物业报修”用英文怎么说比较地道", "把 utils 里没用到的 console.log 清一下"]
    errors:
    - command: npm run preview
      output: |
        [ WXML 文件编译错误] ./pages/about/about.wxml
        expect end-tag `text`., near `view`
        > 14 |   </view>
             |    ^
    - command: git commit -m "改文案"
      output: |
        ⧗   input: 改文案
        ✖   subject may not be empty [subject-empty]
        ✖   type may not be empty [type-empty]
        husky - commit-msg script failed (code 1)
    files: [miniprogram/utils/debounce.js, .prettierrc]

- name: held-grid-load-forecast
  language: zh
  notes:
  - slug: day-ahead-feature-cutoff
    chat: 1
    title: 特征只能用起报时刻已经拿到的数据
    category: lesson
    keywords: [数据泄漏, 起报时刻, 气象预报, 实况, 滞后特征, as_of, 回测]
    sources: [loadcast/features/asof.py]
    answer: |
      第二版模型回测误差只有 1.3%，上线后却是 3.1%。查下来是训练时用了目标日的实况气温，还用了前一天全天的负荷，这两样在真正起报时都拿不到。

      现在的规矩：预测 D 日，信息截止在 D-1 日 08:00。
      - 所有数据源都通过 `asof.load(source, issue_time)` 读取，按入库时间过滤，不按数据自身的时间。
      - 气象量在训练和推理时都用 D-2 日 20 时起报的那一批预报，不用实况，也不用再分析资料。
      - 负荷入库有两小时延迟，只能取到 D-1 日 06:00，所以完整的日曲线最近只有 D-2 的。

      接入新数据源，先确认它有按发布时间留存的历史版本。只有最终修订值的，不许进模型。
  - slug: ninety-six-points-end-labelled
    chat: 1
    title: 一天 96 点，时标打在区间末尾
    category: fact
    keywords: [96点, 时标, 重采样, 右闭, 日界, resample]
    sources: [loadcast/timegrid.py]
    answer: 每天第 1 点是 00:15，第 96 点是次日 00:00，但仍归当天。重采样要右闭、右标签，按天分组用 `timegrid.trade_date()`，不要用 `.dt.date`。
  - slug: curtailed-load-restoration
    chat: 2
    title: 训练目标用还原后的负荷，原始量测不改
    category: decision
    keywords: [负荷还原, 有序用电, 需求响应, 坏数据, 插值, 质量码, 清洗]
    sources: [loadcast/clean/restore.py]
    answer: |
      调度要的是不加干预时的用电需求，所以训练目标和滞后特征都用 `load_restored`，不用 `load_raw`。有序用电、需求响应和故障停电压掉的那部分，按调度台账加回去；台账里没写压减量的，那一天样本权重置零，不要自己估。

      采集问题另外处理：连续 6 点数值完全不变算死数，按缺失对待。缺 4 点以内线性插值，更长的用相似日曲线按两端缩放补齐，补出来的点只能当特征，不能当标签。

      不要用 3σ 或分位数截断去异常值，前年就是这样把夏季真实的尖峰削掉了。原始表只追加不修改，每个动过的点都在 `quality_flag` 里记下原因。对外算考核成绩时，仍然和原始实测值比。
  - slug: dispatch-submission-deadline
    chat: 3
    title: 九点半前必须报出一条曲线，报出后不自动覆盖
    category: decision
    keywords: [上报, 截止时间, 降级, 兜底, 相似日, 人工修正, 省调]
    sources: [loadcast/submit/publish.py, dags/day_ahead.py]
    answer: |
      省调每天 09:30 关口，漏报当天记零分，比报得不准严重得多。因此日前任务里任何一步都不能无限等待，也不能抛个异常就结束。

      降级顺序是固定的：08:40 气象还没到，就用上一批预报；09:00 主模型还没结果，换不依赖气象的备用模型；09:10 仍然没有，直接报相似日曲线。每降一级都写入 `fallback_level` 并通知值班员。新增的输入一律当作可缺失的，缺了照样要能出数。

      值班员手工改过的曲线优先级最高，重跑不得覆盖。对方只认最后收到的文件，所以某天一旦报出，再跑只生成新版本存库，重报必须由值班员确认。补跑历史日期要带 `--no-submit`，否则旧文件会真的发出去。
  - slug: forecast-model-promotion-gate
    chat: 4
    title: 换模型看滚动回测的考核准确率，不看 MAPE
    category: decision
    keywords: [模型评估, 准确率, 滚动回测, 上线门槛, 晚高峰, 影子运行, MAPE]
    sources: [loadcast/eval/gate.py]
    answer: |
      主指标和省调考核保持一致：日准确率等于 1 减去 96 点相对误差的均方根，再按月取平均。MAPE 只作参考，它会把少数几个点的大偏差摊平。

      评估只用滚动回测，覆盖最近完整的 12 个月，每月重训一次，不做随机切分，也不做普通的 K 折。调参只能用回测区间之前的数据。

      新模型要同时满足三条才能替换线上的：全年准确率至少高 0.1 个百分点；七八月晚高峰的低估幅度不变大，因为报低了会导致备用不足；春节前后两周单独算，不能变差。通过后还要影子运行 14 天。每年 6 月 15 日到 9 月 15 日迎峰度夏期间封版，只允许例行重训，不换结构，也不增删线上特征。
  - slug: tiaoxiu-day-type-calendar
    chat: 4
    title: 日类型查自己维护的日历表
    category: preference
    keywords: [节假日, 调休, 日类型, 春节, 农历, 日历]
    sources: [conf/day_types.csv, loadcast/features/daytype.py]
    answer: 判断工作日一律用 `day_type()`，不要用 `weekday()`，调休上班的周末是单独一类。春节前 15 天到节后 20 天按距除夕的天数对齐往年。`day_types.csv` 每年 12 月手工补下一年的。
  - slug: rooftop-pv-net-load
    chat: 5
    title: 分布式光伏单独预测，再从总需求里减掉
    category: decision
    keywords: [分布式光伏, 净负荷, 装机容量, 辐照度, 午间低谷]
    sources: [loadcast/models/pv.py]
    answer: 关口量到的是已经被屋顶光伏抵掉一块的净负荷，而装机一年涨四成，直接学它会把晴天午间报高。总需求和光伏出力要分开预测再相减，光伏按 `pv_capacity.csv` 里的当月装机折算，这张表得每月更新。
  - slug: scada-export-gb18030
    chat: 6
    title: 调度导出的文件是 GB18030 编码
    category: lesson
    keywords: [编码, GB18030, UnicodeDecodeError, SCADA, 站名, 生僻字]
    sources: [loadcast/io/scada.py]
    answer: 读调度导出的 CSV 报 `UnicodeDecodeError`，换成 gbk 也会卡在站名的生僻字上。统一用 `read_scada()`，它按 gb18030 解码；不要忽略解码错误，站名丢了字就关联不上台账。
  - slug: lightgbm-fork-deadlock
    chat: 7
    title: LightGBM 遇上 fork 进程池会卡死
    category: lesson
    keywords: [LightGBM, 多进程, fork, OpenMP, 死锁, spawn, 超时]
    sources: [loadcast/train/parallel.py]
    answer: 分地市并行训练时 CPU 占用为零，一直挂到 `AirflowTaskTimeout`，原因是主进程先用过 OpenMP 再 fork。进程池要用 `spawn_pool()`，每个进程设 `num_threads=2`，加大超时没有用。
  - slug: weather-grid-utc-index
    chat: 6
    title: 气象数据是 UTC，不能直接去掉时区
    category: lesson
    keywords: [时区, UTC, 北京时间, 数值天气预报, tz_localize, merge]
    sources: [loadcast/io/nwp.py]
    answer: 气象表和负荷表合并时报带时区与不带时区的列不能 merge，当时用 `tz_localize(None)` 糊弄过去，结果气温整体早了 8 小时。负荷表是不带时区的北京时间，气象数据要先过 `to_grid_time()`。
  tasks:
  - prompt: 新买了一家气象公司的湿度和风速数据，帮我接进日前模型，算个体感温度
    needs: [day-ahead-feature-cutoff, weather-grid-utc-index, dispatch-submission-deadline]
  - prompt: 想试试 TFT，跟现在的模型比一比，效果好就换上去
    needs: [forecast-model-promotion-gate, day-ahead-feature-cutoff]
  - prompt: 写个脚本，按月统计工作日和休息日各自的平均日电量、峰谷差
    needs: [ninety-six-points-end-labelled, tiaoxiu-day-type-calendar]
  - prompt: 上周三到周五的特征算错了，代码已经修好，帮我把那三天的日前任务重新跑一遍
    needs: [dispatch-submission-deadline]
  direct:
  - {prompt: "零点那个点算今天的还是昨天的？", needs: ninety-six-points-end-labelled}
  - {prompt: "新模型要达到什么标准才能上线", needs: forecast-model-promotion-gate}
  - {prompt: "负荷缺点的时候怎么补，最多插几个", needs: curtailed-load-restoration}
  - {prompt: "训练用的气温是实况还是预报来着", needs: day-ahead-feature-cutoff}
  indirect:
  - {prompt: "最近一出太阳，十一点到两点我们就报高一大截，阴天反而挺准", needs: rooftop-pv-net-load}
  - {prompt: "国庆后那个周六大家都要上班，模型不会当成休息吧", needs: tiaoxiu-day-type-calendar}
  - {prompt: "去年八月让工厂停了一周，今年会不会跟着学低了", needs: curtailed-load-restoration}
  - {prompt: "今早发出去的那条线跟上周二的实际几乎一模一样，怎么回事", needs: dispatch-submission-deadline}
  errors:
  - command: python scripts/import_bus_load.py data/inbox/母线负荷_0612.csv
    output: |
      Traceback (most recent call last):
        File "scripts/import_bus_load.py", line 17, in <module>
          df = pd.read_csv(path)
        File "parsers.pyx", line 574, in pandas._libs.parsers.TextReader.__cinit__
      UnicodeDecodeError: 'utf-8' codec can't decode byte 0xb1 in position 0: invalid start byte
    needs: scada-export-gb18030
  - command: airflow tasks test retrain fit_counties 2025-04-01
    output: |
      [02:00:14] INFO - 全网模型训练完成，开始训练 46 个区县，workers=8
      [03:00:02] ERROR - Process timed out, PID: 31877
        File "loadcast/train/county.py", line 63, in fit_all
          models = pool.map(fit_one, counties)
        File "/usr/lib/python3.11/multiprocessing/pool.py", line 768, in get
          self.wait(timeout)
      airflow.exceptions.AirflowTaskTimeout: Timeout, PID: 31877
    needs: lightgbm-fork-deadlock
  - command: pytest tests/test_cloud_cover.py -q
    output: |
      F..
      loadcast/features/cloud.py:29: in build
          out = load.merge(cloud, on="ts", how="left")
      E   ValueError: You are trying to merge on datetime64[ns] and datetime64[ns, UTC] columns for key 'ts'. If you wish to proceed you should use pd.concat
      1 failed, 2 passed in 1.84s
    needs: weather-grid-utc-index
  files:
  - {path: loadcast/clean/restore.py, needs: [curtailed-load-restoration]}
  - {path: dags/day_ahead.py, needs: [dispatch-submission-deadline]}
  unrelated:
    prompts: ["好，继续", "负荷曲线图的图例挡住线了，挪到右上角", "把这几处 os.path 换成 pathlib", "一万千瓦是多少兆瓦", "README 里补一段怎么建虚拟环境", "命令行加个 --verbose，打开就输出 debug 日志"]
    errors:
    - command: ruff check loadcast
      output: |
        loadcast/viz/style.py:3:8: F401 [*] `os` imported but unused
        Found 1 error.
        [*] 1 fixable with the `--fix` option.
    - command: python -m loadcast.viz.demo
      output: |
        Traceback (most recent call last):
          File "loadcast/viz/demo.py", line 21, in <module>
            ax.set_titel("负荷曲线示例")
        AttributeError: 'Axes' object has no attribute 'set_titel'. Did you mean: 'set_title'?
    files: [loadcast/viz/style.py, .pre-commit-config.yaml]

- name: held-applicant-tracker
  language: en
  notes:
  - slug: stage-moves-through-transition
    chat: 1
    title: An application changes stage only through moveApplication
    category: decision
    keywords: [pipeline, stage, transition, StageEvent, rejection reason, kanban, 招聘流程, 阶段]
    sources: [src/server/pipeline/move.ts]
    answer: |
      `Application.stageId` is only a cache of the newest `StageEvent`. Time-to-hire and the funnel report read the events, so a plain `update` or `updateMany` looks fine on the board and silently corrupts both.

      - Call `moveApplication({ id, to, actor, expectedVersion })`, once per application, even in bulk actions.
      - Rejecting needs a `dispositionCode` from the org's list. Free text does not count.
      - Nobody may enter Offer while an interview has no submitted scorecard, unless an org admin overrides it.
      - Events are append-only. To undo a move, add another one with `revertsId`; reports then skip the pair.
  - slug: rejection-mail-held-two-days
    chat: 2
    title: Rejection emails wait 48 hours in the outbox
    category: decision
    keywords: [rejection, email, delay, outbox, undo, 拒信]
    sources: [src/server/mail/outbox.ts]
    answer: Queue rejections with `scheduleCandidateMail`, which holds them for 48 hours and never releases on a weekend. Moving the application out of Rejected cancels the mail. Recruiters asked for this after a misclick turned down a finalist.
  - slug: scorecards-blind-until-submitted
    chat: 3
    title: Interviewers see other scorecards only after submitting their own
    category: decision
    keywords: [scorecard, feedback, blind, interviewer, visibility, bias, 面试评价]
    sources: [src/server/scorecards/visibility.ts]
    answer: |
      Panels were copying whoever wrote first. Anyone on an application's panel who still owes a scorecard gets nothing from the others: no text, no rating, no average, no thumbs count. They may see who has submitted. A hiring manager who is on the panel is treated the same way; the recruiter who owns the job always sees everything.

      Filter on the server with `visibleScorecards(viewer, applicationId)`. Hiding it in the component is not enough, as the props end up in the RSC payload. The same goes for digests, Slack messages and exports, so those have to be built per recipient.

      Drafts are visible to their author only. A submitted scorecard locks; later thoughts go in as a comment.
  - slug: candidate-erasure-anonymizes
    chat: 4
    title: Erasing a candidate anonymizes the row instead of deleting it
    category: decision
    keywords: [GDPR, erasure, retention, anonymize, personal data, legal hold, 数据删除]
    sources: [src/server/privacy/erase.ts, src/server/privacy/pii-fields.ts]
    answer: |
      Settled with counsel. `eraseCandidate()` blanks everything listed in `PII_FIELDS`, removes resumes from the bucket, drops the search document and wipes the text of notes and scorecards. Applications and stage events stay, so that last year's numbers do not shift. Never call `prisma.candidate.delete`.

      It runs on request, and automatically 12 months after the last application closed, or 24 months if the person joined the talent pool. Hired people and anyone with `legalHold` are skipped.

      Every new column or table that holds something about the person has to be added to `PII_FIELDS` in the same PR. Nothing finds them automatically; we missed phone screen transcripts for five months that way.
  - slug: org-scoped-prisma-client
    chat: 1
    title: Queries go through dbFor(orgId)
    category: preference
    keywords: [tenant, orgId, Prisma extension, scoping, raw SQL, 多租户]
    sources: [src/server/db.ts]
    answer: Use `dbFor(session.orgId)`, never the bare Prisma client; the extension adds the org filter to every model call. It cannot see inside `$queryRaw`, so raw SQL must filter on `org_id` by hand.
  - slug: candidate-identity-email-key
    chat: 5
    title: One candidate per normalized email, many applications
    category: lesson
    keywords: [duplicate, candidate, emailKey, P2002, import, 去重]
    sources: [src/server/candidates/find-or-create.ts]
    answer: The job board import died with P2002 on `emailKey` because returning applicants were inserted again. Every intake path must call `findOrCreateCandidate`, which lowercases the address, strips any +tag and attaches a new application to the existing person. Never match on name.
  - slug: resumes-presigned-upload
    chat: 6
    title: Resumes go straight to the bucket, not through a server action
    category: lesson
    keywords: [resume, upload, presigned URL, server action, body limit, virus scan, 简历上传]
    sources: [src/server/files/presign.ts, src/components/FileDrop.tsx]
    answer: |
      The apply form failed with `Body exceeded 1 MB limit` on scanned CVs. Raising `bodySizeLimit` only moved the failure to the host's own 4.5 MB cap, so we reverted that.

      Any file a candidate or recruiter sends now takes three steps:
      1. `createUploadTicket()` returns a presigned POST into `quarantine/`, good for five minutes and 25 MB.
      2. The browser sends the file there and gives the action only the object key.
      3. The scanner moves it to `clean/` and sets `Attachment.scannedAt`. Until then show "Processing" and no link.

      Store keys, never URLs. Download links are signed on click and last 60 seconds.
  - slug: pgbouncer-migrate-direct-url
    chat: 7
    title: Prisma migrations hang when run through the pooler
    category: lesson
    keywords: [Prisma migrate, PgBouncer, advisory lock, P1002, DIRECT_URL, 迁移]
    sources: [prisma/schema.prisma]
    answer: P1002 while acquiring the advisory lock means `migrate deploy` went through PgBouncer on 6432. Point `DIRECT_URL` at 5432 in that environment and end the backend still holding the lock. Don't turn the locking off.
  - slug: interview-times-hydration
    chat: 8
    title: Interview times render with an explicit zone
    category: lesson
    keywords: [hydration, time zone, toLocaleString, interview, SSR, 时区]
    sources: [src/components/ZonedTime.tsx]
    answer: The schedule page threw a hydration error because `toLocaleString()` gave UTC on the server and local time in the browser. Use `<ZonedTime>` with the zone from the viewer's profile, or `Interview.candidateTz` on anything a candidate reads. No `suppressHydrationWarning`.
  - slug: eeo-answers-aggregate-only
    chat: 4
    title: Demographic survey answers are shown only in aggregate
    category: decision
    keywords: [EEO, demographics, diversity, survey, aggregate, compliance]
    sources: [src/server/reports/eeo.ts]
    answer: Gender, ethnicity, veteran and disability answers never appear beside a name, even for admins. Read them only through `eeoAggregate()`, which suppresses any group smaller than five.
  tasks:
  - prompt: When a job gets closed, offer a button that turns down everyone still in the running and lets them know.
    needs: [stage-moves-through-transition, rejection-mail-held-two-days]
  - prompt: Build a refer-a-friend page for employees. Friend's name, email, CV, and which role.
    needs: [candidate-identity-email-key, resumes-presigned-upload]
  - prompt: add a debrief tab on the application, everyone's ratings side by side with the average on top
    needs: [scorecards-blind-until-submitted]
  - prompt: Recruiters want to record a candidate's current salary and home address. Schema change plus the edit form please.
    needs: [candidate-erasure-anonymizes, org-scoped-prisma-client]
  direct:
  - {prompt: "how long do we keep people's data after they didn't get the job?", needs: candidate-erasure-anonymizes}
  - {prompt: "does the tenant filter apply to raw queries too", needs: org-scoped-prisma-client}
  - {prompt: "who's allowed to look at the diversity survey results", needs: eeo-answers-aggregate-only}
  - {prompt: "what's the proper way to put an application in a different stage from code?", needs: stage-moves-through-transition}
  indirect:
  - {prompt: "I turned a guy down this morning and he just wrote asking if there's any news. did something break?", needs: rejection-mail-held-two-days}
  - {prompt: "one of the eng managers says the page is empty for her although three colleagues already wrote up their onsite", needs: scorecards-blind-until-submitted}
  - {prompt: "designers can't get their 18MB portfolios through the new take-home form", needs: resumes-presigned-upload}
  - {prompt: "QA applied as qa+1@ and qa+2@ and only one person shows up in the list", needs: candidate-identity-email-key}
  errors:
  - command: pnpm prisma migrate deploy
    output: |
      Prisma schema loaded from prisma/schema.prisma
      Datasource "db": PostgreSQL database "ats_preview", schema "public" at "db.preview.internal:6432"
      Error: P1002
      The database server was reached but timed out.
      Context: Timed out trying to acquire a postgres advisory lock (SELECT pg_advisory_lock(72707369)). Elapsed: 10000ms.
    needs: pgbouncer-migrate-direct-url
  - command: pnpm playwright test e2e/offer.spec.ts
    output: |
      [WebServer]  ⨯ Error: Body exceeded 1 MB limit.
      [WebServer]   statusCode: 413
      [WebServer]  POST /offers/of_81/countersign 500 in 212ms
        1) e2e/offer.spec.ts:44:3 › attaches the signed letter
           Error: expect(locator).toBeVisible() failed
           Locator: getByText('signed-offer.pdf')
        1 failed, 5 passed (31.4s)
    needs: resumes-presigned-upload
  - command: pnpm playwright test e2e/dashboard.spec.ts
    output: |
      1) e2e/dashboard.spec.ts:12:3 › loads without console errors
         Error: Hydration failed because the server rendered text didn't match the client.
           <UpNextCard>
             <span className="text-sm">
         +     3/11/2025, 9:30:00 AM
         -     3/11/2025, 4:30:00 PM
      1 failed
    needs: interview-times-hydration
  files:
  - {path: src/server/pipeline/move.ts, needs: [stage-moves-through-transition]}
  - {path: src/server/privacy/pii-fields.ts, needs: [candidate-erasure-anonymizes]}
  unrelated:
    prompts: ["candidate avatars are squashed in safari", "rename the Jobs nav item to Openings", "yep go on", "write a storybook story for the empty state of the job list", "difference between a sourcer and a recruiter? need it for a tooltip", "make the department dropdown searchable"]
    errors:
    - command: pnpm tsc --noEmit
      output: |
        src/components/JobCard.tsx(27,15): error TS2322: Type '"outlined"' is not assignable to type '"solid" | "outline" | "ghost" | undefined'.
        Found 1 error in src/components/JobCard.tsx:27
    - command: pnpm build
      output: |
        Failed to compile.
        ./src/app/(marketing)/pricing/page.tsx:4:1
        Module not found: Can't resolve '@/components/FaqAcordion'
         ELIFECYCLE  Command failed with exit code 1.
    files: [tailwind.config.ts, src/components/Breadcrumbs.tsx]

- name: held-backup-operator
  language: en
  notes:
  - slug: retention-prune-floor
    chat: 1
    title: Pruning never removes the last verified backup or a parent in use
    category: decision
    keywords: [retention, prune, TTL, incremental chain, garbage collection, 保留策略]
    sources: [internal/retention/plan.go]
    answer: |
      `retention.Plan()` is the only code that decides what may go. Age alone is never enough:

      - The newest Backup with `Verified=True` in each schedule stays, however far past its TTL. A cluster whose backups had been failing for five weeks once aged out every good one.
      - A full backup stays while any kept incremental descends from it. Chains are removed from the tip backwards.
      - Anything referenced by an unfinished Restore or annotated `cellar.example/hold` stays.
      - Failed backups don't count toward `keepLast`.

      Bucket lifecycle rules are unsupported for the same reason: they know nothing about chains.
  - slug: restore-never-overwrites-pvc
    chat: 2
    title: A restore always provisions new volumes
    category: decision
    keywords: [restore, PVC, overwrite, in place, namespace, RestoreGrant, 恢复]
    sources: [internal/controller/restore_controller.go]
    answer: |
      We never write into an existing PVC and never delete one to make room. If the name is taken, the new claim is called `<name>-r<restore uid prefix>` and the mapping is published in `status.volumes`. Repointing the workload is the user's job. We turned down a `force` field twice and don't want it back.

      Restoring into a different namespace requires a `RestoreGrant` in the source namespace that names the target. Without that check, anyone able to create a Restore could read another team's database with the operator's permissions.

      Restored Deployments and StatefulSets come up with zero replicas, with the original count in an annotation, so a copy can't start consuming production queues.
  - slug: quiesce-hooks-always-thaw
    chat: 3
    title: Freeze hooks are bounded and the thaw always runs
    category: lesson
    keywords: [hooks, quiesce, fsfreeze, thaw, VolumeSnapshot, context canceled, 冻结]
    sources: [internal/hooks/runner.go]
    answer: |
      A database stayed frozen for 40 minutes: the reconcile was cancelled mid-snapshot and the post hook, sharing its context, died with `context canceled`.

      Wrap anything that pauses an application in `hooks.WithQuiesce`:
      1. It writes `status.frozenPods` before running the pre hook, so a new leader can thaw them after a crash.
      2. It thaws as soon as the VolumeSnapshot has `creationTime`. Don't wait for `readyToUse`, which can take many minutes.
      3. The post hook runs on `context.WithoutCancel` with its own deadline.

      The freeze is capped at 30 seconds. Past that we thaw and fail the backup; we do not fall back to a crash-consistent one.
  - slug: crd-v1-additive-only
    chat: 4
    title: The v1 API only gains optional fields
    category: decision
    keywords: [CRD, API compatibility, v1, kubebuilder, Helm chart, defaults, 兼容性]
    sources: [api/v1/backupschedule_types.go, charts/cellar/templates/crds.yaml]
    answer: |
      We have no conversion webhook and don't intend to run one, so nothing in `api/v1` may be renamed, removed, retyped or validated more strictly. That includes fields with embarrassing names. Add a new one, mark the old one deprecated and keep reading both.

      New fields are pointers with `+optional`, and nil has to mean what the operator did before. Apply defaults in `Effective()`, not with `+kubebuilder:default`: server-side defaults made customers' GitOps tools report drift.

      After touching the types run `make manifests chart-crds`. The chart carries its own copy of the schema, and with a stale one the API server silently drops the new field.
  - slug: status-patch-not-update
    chat: 5
    title: Write status with patchStatus
    category: lesson
    keywords: [status, conflict, resourceVersion, patch, controller-runtime, 冲突]
    sources: [internal/controller/status.go]
    answer: The recurring `the object has been modified` errors came from `Status().Update` racing the mover's progress reports. Use `patchStatus(ctx, obj, mutate)`, which sends a merge patch. Don't wrap Update in a retry loop.
  - slug: data-moves-in-mover-jobs
    chat: 1
    title: The manager never streams backup data
    category: decision
    keywords: [mover, Job, reconcile, long running, memory, 数据传输]
    sources: [internal/mover/job.go]
    answer: Anything that reads or writes volume data or backup contents runs in a Job built by `mover.NewJob`; Reconcile creates it and returns. The manager has 128Mi and four workers, so a single inline copy stalls every schedule.
  - slug: envtest-snapshot-crds
    chat: 6
    title: envtest has no snapshot CRDs or controller
    category: lesson
    keywords: [envtest, VolumeSnapshot, CSI, no matches for kind, test suite, 测试]
    sources: [internal/testenv/env.go]
    answer: A suite that builds its own `envtest.Environment` fails with `no matches for kind "VolumeSnapshot"`. Use `testenv.Start(t)`, which installs the vendored CSI CRDs and runs a fake snapshotter that marks them ready.
  - slug: s3-compatible-checksum-trailer
    chat: 7
    title: On-prem object stores reject the SDK's checksum trailers
    category: lesson
    keywords: [S3, checksum, Ceph, AWS SDK, PutObject, 对象存储]
    sources: [internal/store/s3.go]
    answer: After the SDK bump, uploads to older Ceph gateways failed with `XAmzContentSHA256Mismatch`. Get clients from `store.NewS3`, which sets checksum calculation to `WhenRequired`; don't pin the old SDK.
  - slug: missed-schedules-run-once
    chat: 8
    title: Schedules are jittered and missed runs collapse into one
    category: fact
    keywords: [cron, schedule, jitter, catch-up, missed run, 定时]
    sources: [internal/schedule/next.go]
    answer: Each schedule fires up to 15 minutes after its cron time, at a fixed offset hashed from its UID, to spare the storage backend. After downtime or a pause only one catch-up backup is made, however many were missed.
  - slug: metric-labels-no-backup-name
    chat: 8
    title: Metrics are labelled by namespace and schedule only
    category: preference
    keywords: [Prometheus, metrics, labels, cardinality, monitoring, 监控]
    sources: [internal/metrics/metrics.go]
    answer: Never put a backup, PVC or pod name in a metric label; that created 400k series on one cluster. Per-backup detail belongs in status and Events.
  tasks:
  - prompt: Let users set a max total size on a BackupSchedule, and drop the oldest ones when it goes over.
    needs: [retention-prune-floor, crd-v1-additive-only]
  - prompt: I'd like a `cellarctl clone` command that stands up last night's prod data in the staging namespace.
    needs: [restore-never-overwrites-pvc]
  - prompt: add built-in MongoDB support, fsyncLock before the snapshot and unlock after
    needs: [quiesce-hooks-always-thaw]
  - prompt: Once a week re-read every stored backup, check it against its manifest hashes and show the outcome on the Backup object and in Grafana.
    needs: [data-moves-in-mover-jobs, status-patch-not-update, metric-labels-no-backup-name]
  direct:
  - {prompt: "can I rename spec.destintion or are we stuck with the typo in the CRD", needs: crd-v1-additive-only}
  - {prompt: "what's the longest we keep a filesystem frozen?", needs: quiesce-hooks-always-thaw}
  - {prompt: "if the operator is down for 6 hours does an hourly schedule fire six times after", needs: missed-schedules-run-once}
  - {prompt: "ok to add pvc as a label on the bytes counter?", needs: metric-labels-no-backup-name}
  indirect:
  - {prompt: "customer asked for 7 days and there's still one from January sitting in their bucket, they want to know why", needs: retention-prune-floor}
  - {prompt: "it says Completed but their postgres is still serving the corrupted data, and now there's an extra disk", needs: restore-never-overwrites-pvc}
  - {prompt: "set it for 02:00 and it starts 02:11 every single night. clock skew?", needs: missed-schedules-run-once}
  - {prompt: "the compression setting I added works with make run, but on the helm install it's gone when I kubectl get -o yaml", needs: crd-v1-additive-only}
  errors:
  - command: go test ./internal/webhook/...
    output: |
      --- FAIL: TestAdmitsBackupWithSource (6.42s)
          admit_test.go:58: creating fixture: no matches for kind "VolumeSnapshot" in version "snapshot.storage.k8s.io/v1"
      FAIL
      FAIL    cellar.example/operator/internal/webhook    6.913s
    needs: envtest-snapshot-crds
  - command: kubectl -n cellar-system logs deploy/cellar-manager --tail=3
    output: |
      2025-04-08T02:14:09Z INFO  mover running {"controller": "restore", "name": "orders-0408", "percent": 61}
      2025-04-08T02:14:09Z ERROR Reconciler error {"controller": "restore", "error": "Operation cannot be fulfilled on restores.cellar.example \"orders-0408\": the object has been modified; please apply your changes to the latest version and try again"}
      2025-04-08T02:14:10Z INFO  mover running {"controller": "restore", "name": "orders-0408", "percent": 63}
    needs: status-patch-not-update
  - command: kubectl -n shop logs job/replicate-offsite-7kq2d
    output: |
      level=info msg="copying 212 chunks" target=dc2
      level=error msg="copy failed" chunk=0 err="operation error S3: UploadPart, https response error StatusCode: 400, RequestID: tx00000a41f, api error XAmzContentSHA256Mismatch: UnknownError"
      exit status 1
    needs: s3-compatible-checksum-trailer
  files:
  - {path: internal/hooks/runner.go, needs: [quiesce-hooks-always-thaw]}
  - {path: api/v1/backupschedule_types.go, needs: [crd-v1-additive-only]}
  unrelated:
    prompts: ["add zsh completion to cellarctl", "make these tests table driven", "README says 'backup' as a verb all over, should be 'back up'", "build the operator image for arm64 too", "squash the last three commits", "print the git sha in --version"]
    errors:
    - command: go build ./...
      output: |
        # cellar.example/operator/cmd/cellarctl
        cmd/cellarctl/version.go:6:2: "strings" imported and not used
        cmd/cellarctl/version.go:21:14: undefined: buildDate
    - command: helm lint charts/cellar
      output: |
        ==> Linting charts/cellar
        [ERROR] templates/: parse error at (cellar/templates/NOTES.txt:14): unexpected EOF
        Error: 1 chart(s) linted, 1 chart(s) failed
    files: [cmd/cellarctl/completion.go, .golangci.yml]

- name: held-language-ios
  language: en
  notes:
  - slug: streak-study-day
    chat: 1
    title: A streak day ends at 4 am where the learner is
    category: decision
    keywords: [streak, StudyDay, day boundary, time zone, freeze, 连续打卡]
    sources: [Packages/Core/Sources/Streak/StudyDay.swift]
    answer: |
      Lots of people practise in bed after midnight, so the day rolls over at 04:00 local time. Use `StudyDay.current`, never `startOfDay` or `isDateInToday`. The day is stamped on the session when it starts and is not recomputed if the phone later changes zone.

      A day counts after one finished lesson or ten reviews. XP and minutes have no bearing on it.

      A missed day uses up a freeze automatically, and a learner can hold two. A day skipped by flying over the date line is forgiven without one. The number itself is never stored: `StreakCalculator` derives it from sessions, so a late sync can repair it.
  - slug: review-log-is-truth
    chat: 2
    title: Card schedules are replayed from an append-only review log
    category: decision
    keywords: [spaced repetition, SRS, ReviewEvent, due date, sync, practice mode, 间隔重复]
    sources: [Packages/Core/Sources/SRS/Scheduler.swift, Packages/Core/Sources/SRS/ReviewLog.swift]
    answer: |
      `Card.due` and `Card.stability` are local caches. Only `ReviewEvent` rows sync, and each device replays them through `Scheduler`. Whatever you write directly on a card is overwritten at the next replay. We chose this after last-write-wins cost people a week of work done on their iPad.

      To reset, postpone or mark a word as known, append an event of that kind with `ReviewLog.append`. Events are never edited or deleted.

      Only the first answer to a due card moves its schedule. Games, cramming and repeats in the same session are logged with `kind: .practice`, which replay ignores; otherwise ten minutes of matching pushes words months away.
  - slug: typed-answer-grading
    chat: 3
    title: How typed and spoken answers are graded
    category: decision
    keywords: [grading, typo, accents, diacritics, AnswerMatcher, normalization, 判分]
    sources: [Packages/Core/Sources/Grading/AnswerMatcher.swift]
    answer: |
      Every comparison with an expected answer goes through `AnswerMatcher.grade(_:against:course:)`. Agreed with the curriculum team:

      - Case, punctuation and curly apostrophes are ignored, after NFC normalization with the course's locale.
      - A missing accent is `.almost`: accepted, with the right spelling shown. It is `.wrong` if the result is another word in the course, like si and sí. In Vietnamese it is always wrong.
      - One slipped letter is forgiven in words of five letters or more, except in the ending during conjugation drills.
      - Speech transcripts take `source: .speech`, which also accepts homophones and digits.

      Don't use `.diacriticInsensitive`; it treats ñ as n.
  - slug: audio-session-coordinator
    chat: 4
    title: Only AudioCoordinator touches the audio session
    category: lesson
    keywords: [AVAudioSession, microphone, AVAudioEngine, installTap, Bluetooth, crash, 录音]
    sources: [App/Audio/AudioCoordinator.swift]
    answer: |
      Our top crash in 3.2 was `IsFormatSampleRateAndChannelCountValid(format)`. A view installed a tap while the session was still in `.playback`, so the input reported 0 Hz.

      Record inside `AudioCoordinator.withMicrophone { }`. It switches to `.playAndRecord` with `.defaultToSpeaker`, activates, reads the input format afterwards, and rebuilds the tap on a route change. On exit it goes back to `.playback`. If that step is skipped, Bluetooth headphones stay in the call profile and every clip sounds muffled.

      Play clips with `AudioCoordinator.play`. Lesson audio ignores the silent switch on purpose, while reward sounds obey it. No `setCategory` calls anywhere else.
  - slug: swiftdata-versioned-schema
    chat: 5
    title: Shipped SwiftData schemas are frozen
    category: lesson
    keywords: [SwiftData, migration, VersionedSchema, ModelContainer, launch crash, 数据迁移]
    sources: [Packages/Core/Sources/Store/MigrationPlan.swift]
    answer: Adding a property to a model in the shipped `SchemaV4` crashed upgraders with `Cannot use staged migration with an unknown model version`. Any stored model change needs a new VersionedSchema and a stage in `MigrationPlan`. Never recover by wiping the store, as it may hold unsynced work.
  - slug: package-assets-bundle-module
    chat: 6
    title: Course fixtures load from Bundle.module
    category: lesson
    keywords: [Bundle.module, Swift package, resources, fixtures, unit test, 资源]
    sources: [Packages/Core/Package.swift]
    answer: "`CourseLoaderError.missingManifest` in tests means the loader fell back to `Bundle.main`, which there is the xctest runner. Pass `.module` and declare the folder with `.copy`, since `.process` flattens the per-language directories."
  - slug: plus-entitlement-check
    chat: 7
    title: Paid features ask Entitlements, and reviews stay free
    category: decision
    keywords: [subscription, Plus, paywall, StoreKit, entitlement, offline, 订阅]
    sources: [App/Store/Entitlements.swift]
    answer: Gate paid features with `Entitlements.allows(_:)`, not StoreKit directly; it covers school licences and seven days offline. Reviewing words already learned is never paywalled, even those from Plus units after a subscription lapses.
  - slug: reminders-one-per-day
    chat: 1
    title: At most one notification a day
    category: preference
    keywords: [notification, reminder, quiet hours, ReminderPlanner, push, 提醒]
    sources: [App/Reminders/ReminderPlanner.swift]
    answer: Register nudges as candidates with `ReminderPlanner`, which picks one per day and sends nothing between 22:00 and 08:00. It clears all pending requests each time it runs, so anything added straight to UNUserNotificationCenter vanishes.
  - slug: course-text-not-ui-locale
    chat: 8
    title: Course content is displayed with CourseText
    category: preference
    keywords: [CourseText, localization, VoiceOver, RTL, font, 本地化]
    sources: [App/Components/CourseText.swift]
    answer: Show words in the language being learned with `CourseText`, not `Text`. It sets the language attribute, which gives the right VoiceOver voice, writing direction and Japanese rather than Chinese glyph shapes.
  - slug: voice-stays-on-device
    chat: 4
    title: Learners' recordings never leave the phone
    category: decision
    keywords: [speech recognition, privacy, on-device, recording, schools, 隐私]
    sources: [App/Audio/Recognizer.swift]
    answer: Our school contracts promise that voice is neither uploaded nor kept. Always set `requiresOnDeviceRecognition`, delete the audio when the exercise ends, and hide speaking exercises where the device has no model for the language.
  tasks:
  - prompt: New exercise type - show a picture, the learner says the word out loud, we tell them if they got it.
    needs: [audio-session-coordinator, voice-stays-on-device, typed-answer-grading]
  - prompt: ping people in the evening if they're about to lose their run of days
    needs: [streak-study-day, reminders-one-per-day]
  - prompt: Add an "I already know this" swipe action to the word list so it stops coming up.
    needs: [review-log-is-truth]
  - prompt: Let people save their own mnemonic on a card, written in the language they're learning, and show it on the back. Local only for now.
    needs: [swiftdata-versioned-schema, course-text-not-ui-locale]
  direct:
  - {prompt: "do we mark it wrong if they leave off an accent?", needs: typed-answer-grading}
  - {prompt: "what do you have to do in a day to keep the streak", needs: streak-study-day}
  - {prompt: "how should I check whether the user has Plus", needs: plus-entitlement-check}
  - {prompt: "are we allowed to use server side speech recognition", needs: voice-stays-on-device}
  indirect:
  - {prompt: "1-star review: did a lesson at 1am Tuesday and the calendar ticked Monday", needs: streak-study-day}
  - {prompt: "after the shadowing screen everything sounds like a bad phone call on my AirPods", needs: audio-session-coordinator}
  - {prompt: "tester played the matching game for an hour and still has the same 80 words waiting", needs: review-log-is-truth}
  - {prompt: "our teacher in Osaka says some of the kanji on the new summary screen look off", needs: course-text-not-ui-locale}
  errors:
  - command: xcodebuild test -scheme Parlo -only-testing:ParloTests/UpgradeTests
    output: |
      Test Case '-[ParloTests.UpgradeTests testOpensStoreFromLastRelease]' started.
      CoreData: error: addPersistentStoreWithType:configuration:URL:options:error: returned error NSCocoaErrorDomain (134504)
      CoreData: error:   NSLocalizedDescription : Cannot use staged migration with an unknown model version.
      UpgradeTests.swift:31: error: caught error: "SwiftDataError(_error: SwiftData.SwiftDataError._Error.loadIssueModelContainer)"
      ** TEST FAILED **
    needs: swiftdata-versioned-schema
  - command: xcrun simctl launch --console booted example.parlo -openScreen toneTrainer
    output: |
      example.parlo: 51820
      *** Terminating app due to uncaught exception 'com.apple.coreaudio.avfaudio', reason: 'required condition is false: IsFormatSampleRateAndChannelCountValid(format)'
      *** First throw call stack:
        3   AVFAudio   -[AVAudioNode installTapOnBus:bufferSize:format:block:] + 1284
        4   Parlo      ToneTrainerModel.start() + 212
      libc++abi: terminating due to uncaught exception of type NSException
    needs: audio-session-coordinator
  - command: swift test --package-path Packages/Core --filter KoreanCourseTests
    output: |
      Build complete! (4.18s)
      Test Case '-[CoreTests.KoreanCourseTests testUnitOrder]' started.
      KoreanCourseTests.swift:14: error: -[CoreTests.KoreanCourseTests testUnitOrder] : failed: caught error: "missingManifest("ko/manifest.json")"
      Executed 1 test, with 1 failure (1 unexpected) in 0.031 seconds
    needs: package-assets-bundle-module
  files:
  - {path: Packages/Core/Sources/Grading/AnswerMatcher.swift, needs: [typed-answer-grading]}
  - {path: App/Reminders/ReminderPlanner.swift, needs: [reminders-one-per-day]}
  unrelated:
    prompts: ["make the streak flame a bit more orange in dark mode", "bump the build number", "split SettingsView up, it's 600 lines", "lesson tiles need 16pt corners like in the mockup", "remind me how @Bindable differs from @Binding", "add an acknowledgements row to the About screen"]
    errors:
    - command: xcodebuild build -scheme Parlo
      output: |
        App/Settings/AboutView.swift:42:18: error: value of type 'some View' has no member 'paddding'
                        .paddding(.horizontal)
                         ^~~~~~~~
        ** BUILD FAILED **
    - command: swiftlint --strict
      output: |
        App/Onboarding/WelcomeView.swift:88:1: error: Line Length Violation: Line should be 120 characters or less; currently it has 143 characters (line_length)
        Done linting! Found 1 violation, 1 serious in 214 files.
    files: [App/Settings/AboutView.swift, fastlane/Snapfile]

- name: held-lab-samples
  language: en
  notes:
  - slug: custody-events-append-only
    chat: 1
    title: A sample's location comes from its chain of custody
    category: decision
    keywords: [chain of custody, audit trail, location, transfer, append-only, 监管链]
    sources: [app/custody/service.py]
    answer: |
      Accreditation requires us to show who had each tube at any moment. Every move, checkout, shipment or disposal is one `custody.record()` call per sample, which also refreshes `samples.location_id`. Never set that column yourself.

      - Moving a box or rack writes an event for every tube in it, sharing one `batch_id`.
      - The actor must be a named person. Scripts and scanners pass the badge of whoever is operating them; `system` is refused.
      - `occurred_at` may be backdated with a reason. `recorded_at` comes from the database.
      - Mistakes are fixed by a new event with `corrects_id`. Samples and events are never deleted; one registered by accident is voided.
  - slug: aliquot-lineage-and-volume
    chat: 2
    title: Aliquots are child samples that debit their parent
    category: decision
    keywords: [aliquot, split, parent, volume, freeze-thaw, lineage, 分装]
    sources: [app/samples/aliquots.py]
    answer: |
      Create them with `split_sample()`, which locks the parent row, inserts the children and subtracts their volume in one transaction. Volumes are integer microlitres; convert mL at the API edge.

      Each split also costs the parent 20 µL for pipetting loss, once per split and not per child. A parent left with under 50 µL becomes `depleted` and can't be picked for testing.

      Children inherit the subject, collection time and freeze-thaw count, including the thaw needed for the split itself. They do not inherit results or a storage position. Pooling is the reverse operation and is allowed only within one subject and one visit.
  - slug: released-results-two-person
    chat: 3
    title: Results need a second person and are amended, not overwritten
    category: decision
    keywords: [result, release, verification, four eyes, amendment, QC, 审核]
    sources: [app/results/workflow.py]
    answer: |
      A result goes `entered`, `verified`, `released`. The verifier must be someone other than the person who entered it, supervisors and admins included. Instrument imports arrive as `entered` under the operator of the run, and are never verified automatically.

      If any control in a run failed, none of that run's results can be verified until the QC lead signs a deviation.

      Only released results may leave the lab, whether by portal, export, email or API. Changing one means `amend_result()`, which creates the next version with a reason, sends it through verification again and stamps the report AMENDED. The earlier version remains readable.
  - slug: consent-withdrawal-quarantine
    chat: 4
    title: Withdrawn consent blocks every sample from that subject
    category: decision
    keywords: [consent, withdrawal, quarantine, subject, ethics, destruction, 知情同意]
    sources: [app/consent/rules.py]
    answer: |
      Per the ethics board, a withdrawal takes effect at once for all of the subject's material, derived tubes included. Consent lives on the subject and is not copied into `samples.status`, so a tube can read `stored` and still be off limits.

      Any query that selects samples to test, ship or offer to researchers must start from `usable_samples(purpose)`. It also checks scope: many subjects agreed to the original study but not to genetic work or outside collaborators.

      Blocked tubes stay on the freezer map, as they still occupy a slot, and must be destroyed with a witness within 30 days. Results released before the withdrawal are kept.
  - slug: label-no-patient-identifiers
    chat: 4
    title: No patient identifiers on labels, manifests or in logs
    category: preference
    keywords: [PHI, label, manifest, de-identification, logging, 脱敏]
    sources: [app/labels/zpl.py]
    answer: Anything printed, logged or sent outside carries only the accession number, sample type and study code. No name, initials, birth date or hospital number, and collection dates are given as days since enrolment.
  - slug: async-lazy-load-greenlet
    chat: 5
    title: Load relationships before returning a response model
    category: lesson
    keywords: [SQLAlchemy, MissingGreenlet, lazy load, selectinload, async, Pydantic, 懒加载]
    sources: [app/db/loaders.py]
    answer: "`MissingGreenlet` during response validation means Pydantic touched a relationship that wasn't loaded. Add the matching `selectinload` set from `loaders.py` to the query. Don't make it `lazy='joined'` on the model; that took the freezer view to nine seconds."
  - slug: plate-reader-utf16-export
    chat: 6
    title: Analyzer exports are UTF-16 with decimal commas
    category: lesson
    keywords: [instrument, CSV, encoding, UTF-16, UnicodeDecodeError, plate reader, 编码]
    sources: [app/instruments/reader.py]
    answer: The bench PCs write `.csv` files that are really tab-separated UTF-16 with decimal commas, hence the `UnicodeDecodeError` on byte 0xff. Open them with `read_instrument_table()`; falling back to latin-1 hides the error and yields garbage.
  - slug: box-slot-deferred-constraint
    chat: 7
    title: Rearranging a box needs the slot constraint deferred
    category: lesson
    keywords: [freezer box, slot, unique constraint, deferred, IntegrityError, 冻存盒]
    sources: [app/storage/boxes.py]
    answer: Swapping two tubes violated `uq_box_position` because they briefly share a well. Do multi-tube moves inside `rearranging(session)`, which defers the check to commit. Don't park tubes in a fake position, as it would show up in their history.
  - slug: below-detection-limit-values
    chat: 6
    title: Values outside the assay range keep a qualifier
    category: fact
    keywords: [detection limit, LOD, qualifier, censored, Decimal, 检出限]
    sources: [app/results/values.py]
    answer: A reading like `<0.05` is stored as Decimal 0.05 with qualifier `lt`, never as zero or null, and `>` works likewise. Always display the qualifier, and leave such rows out of means while reporting how many there were.
  - slug: accession-check-character
    chat: 8
    title: Accession numbers end in a check character
    category: fact
    keywords: [accession, barcode, check digit, scanner, sample ID, 条码]
    sources: [app/samples/accession.py]
    answer: Accessions look like `S25-004817-K` and are never reused. Pass scanned or typed input through `parse_accession()`, which verifies the last character and strips the `]d2` prefix that the cold room scanners add.
  tasks:
  - prompt: We're sending plasma to a partner university. Need an endpoint that picks 200 tubes from a study, marks them shipped and produces the packing list.
    needs: [consent-withdrawal-quarantine, custody-events-append-only, label-no-patient-identifiers]
  - prompt: write an importer for the new ELISA machine's output so the numbers end up on the right samples
    needs: [plate-reader-utf16-export, released-results-two-person, below-detection-limit-values]
  - prompt: Add a "compact box" action that shuffles the tubes up to fill the empty wells.
    needs: [box-slot-deferred-constraint, custody-events-append-only]
  - prompt: techs want to enter "4 x 0.5 mL" on a serum tube and get four new tubes out of it
    needs: [aliquot-lineage-and-volume]
  direct:
  - {prompt: "what happens to the samples when someone withdraws consent?", needs: consent-withdrawal-quarantine}
  - {prompt: "can a supervisor verify a result she typed in herself", needs: released-results-two-person}
  - {prompt: "how do we store readings under the LOD", needs: below-detection-limit-values}
  - {prompt: "what's the letter at the end of the sample IDs for", needs: accession-check-character}
  indirect:
  - {prompt: "started with 1000, took out 3 x 200, screen says 380. where's the rest", needs: aliquot-lineage-and-volume}
  - {prompt: "nurses would find it easier if the sticker had the person's surname on it", needs: label-no-patient-identifiers}
  - {prompt: "the new lookup page finds nothing when they zap a tube downstairs, but typing it in works", needs: accession-check-character}
  - {prompt: "the glucose we reported to the clinic on Friday should be 5.4 not 54, can you fix it in the db", needs: released-results-two-person}
  errors:
  - command: pytest tests/api/test_shipments.py -q
    output: |
      F...
      E   fastapi.exceptions.ResponseValidationError: 1 validation errors:
      E     {'type': 'get_attribute_error', 'loc': ('response', 'items'), 'msg': "Error extracting attribute: MissingGreenlet: greenlet_spawn has not been called; can't call await_only() here. Was IO attempted in an unexpected place?"}
      FAILED tests/api/test_shipments.py::test_get_shipment
      1 failed, 3 passed in 1.84s
    needs: async-lazy-load-greenlet
  - command: python scripts/backfill_runs.py data/run_0412.csv
    output: |
      Traceback (most recent call last):
        File "scripts/backfill_runs.py", line 19, in <module>
          rows = list(csv.DictReader(fh))
        File "<frozen codecs>", line 322, in decode
      UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 0: invalid start byte
    needs: plate-reader-utf16-export
  - command: pytest tests/storage/test_sort.py -q
    output: |
      E   sqlalchemy.exc.IntegrityError: (sqlalchemy.dialects.postgresql.asyncpg.IntegrityError) duplicate key value violates unique constraint "uq_box_position"
      E   DETAIL:  Key (box_id, "position")=(31, A2) already exists.
      FAILED tests/storage/test_sort.py::test_order_by_collection_date
      1 failed in 0.92s
    needs: box-slot-deferred-constraint
  files:
  - {path: app/results/workflow.py, needs: [released-results-two-person]}
  - {path: app/consent/rules.py, needs: [consent-withdrawal-quarantine]}
  unrelated:
    prompts: ["group the swagger page by router tag", "add a /healthz", "put a sample .env in the repo for new devs", "what's the difference between serum and plasma again", "the freezer icon in the sidebar is 2px off", "thanks, write the PR description"]
    errors:
    - command: ruff check app
      output: |
        app/api/health.py:3:8: F401 [*] `os` imported but unused
        Found 1 error.
        [*] 1 fixable with the `--fix` option.
    - command: uvicorn app.main:app --reload
      output: |
        INFO:     Will watch for changes in these directories: ['/home/dev/labtrack']
        ERROR:    [Errno 98] Address already in use
    files: [app/api/health.py, mkdocs.yml]

- name: held-live-tipping
  language: zh
  notes:
  - slug: coin-dual-balance-order
    chat: 1
    title: 金币分充值币和赠送币，先扣赠送币
    category: decision
    keywords: [金币, 钱包, 赠送币, 扣款顺序, 流水, 余额, wallet]
    sources: [internal/wallet/debit.go]
    answer: |
      钱包里有两种币：充值币 `paid` 和活动发的赠送币 `bonus`，客户端只显示合计。和财务定的规则：

      1. 消费先扣赠送币，快到期的优先，不够再扣充值币。赠送币发放后 30 天过期。
      2. 赠送币送出的礼物照常播特效、计入榜单，但不给主播产生收益，否则公会会批量注册小号套现。
      3. 签到、抽奖、补偿一律发赠送币，只有真实支付才能增加充值币。
      4. iOS 充的币和安卓、网页充的币分开记账，不能跨端使用。

      所有变动都走 `wallet.Debit` 和 `wallet.Credit`，同一事务里写流水并记下两种币各多少。不许直接 UPDATE 余额，凌晨对账会把对不上的账户冻结。
  - slug: gift-combo-dedupe-key
    chat: 2
    title: 连击送礼重复扣币，是因为幂等键在服务端生成
    category: lesson
    keywords: [送礼, 连击, 幂等, 重复扣费, 重试, outbox, idempotency]
    sources: [internal/gift/send.go]
    answer: |
      周年庆当晚网关超时后自动重试，服务端每次都生成新订单号，六百多个用户被多扣了币。

      现在所有送礼入口都必须这样做：
      1. 客户端带 `combo_id` 和递增的 `seq`，与 uid 一起组成唯一索引 `uk_combo`。一次送给多人时，每个收礼人占一个 `seq`。
      2. 插入订单、扣币、写 outbox 放在同一个事务里；飘屏、榜单、收益都由 outbox 异步触发，不在请求里直接做。
      3. 撞上 `Duplicate entry` 说明这一单已经成功，查出原订单按成功返回，不能报 500，否则客户端会继续重发。

      不要用 Redis SETNX 代替唯一索引，主从切换时丢过键。
  - slug: anchor-share-snapshot
    chat: 3
    title: 主播分成按收礼时的比例快照，七天后才能提现
    category: decision
    keywords: [分成, 主播收益, 公会, 结算, 提现, 冻结期, settlement]
    sources: [internal/income/split.go]
    answer: |
      收礼那一刻把合同比例写进收益明细的 `rate_snapshot`，之后换公会、改合同都不追溯。报表和结算只能累加明细，不能拿礼物总额乘当前比例。

      个人主播拿 45%；公会主播默认本人 40%、公会 12%，以合同为准。金额用整数分，主播和公会各自向下取整，零头归平台。连麦时收益归被点名的收礼人，不归房主。

      收益先进冻结余额，满 7 天转为可提现，用来覆盖退款和风控。已出的结算单不改；需要追回时调用 `income.Clawback` 记一条负数明细，主播和公会两边都扣，余额不够就挂账，从以后的收益里抵，挂账期间不能提现。
  - slug: minor-tipping-block-refund
    chat: 4
    title: 未成年人禁止打赏，核实后全额退款
    category: decision
    keywords: [未成年人, 青少年模式, 实名, 退款, 风控, 合规, minor]
    sources: [internal/risk/spend_guard.go, internal/refund/minor.go]
    answer: |
      法务的要求：实名未满 18 岁、开着青少年模式、或被风控标成疑似未成年的账号，不能充值，也不能有任何消费，赠送币和背包里的免费礼物同样不行。每个新的消费入口都要在扣币前调用 `risk.CanSpend`，钱包层不会替你查。风控服务超时按拒绝处理。

      疑似账号通过人脸核验后自动解除，客服无权手动放行。对外只提示「当前账号暂不支持该操作」，不透露判定原因。

      监护人申诉核实后，按实付金额原路全额退回，不扣渠道手续费，不能退成金币。同时清空剩余的币、追回对应的主播收益，并把账号锁到成年。退款单要客服和财务两个人审批。
  - slug: rank-zset-tiebreak
    chat: 5
    title: 榜单同分先到者在前，日榜凌晨五点切换
    category: fact
    keywords: [榜单, 排行榜, 同分, 日榜, ZSET, leaderboard]
    sources: [internal/rank/board.go]
    answer: ZSET 的 score 低位编了时间，保证同分时先达到的排前面，所以只能用 `rank.Add` 和 `rank.Top` 读写，不能直接 ZINCRBY。日榜、周榜都在北京时间 05:00 切换，免得把夜场拆成两半。
  - slug: mystery-user-masking
    chat: 5
    title: 神秘人的身份在服务端抹掉
    category: preference
    keywords: [神秘人, 匿名, 隐身, 昵称, 隐私, anonymous]
    sources: [internal/profile/display.go]
    answer: 凡是对外展示送礼人的地方都用 `profile.DisplayFor` 取资料，开了神秘人的会换成假昵称和一次性 ID，对主播也一样。不能下发真实 uid 再让客户端隐藏，之前被人抓包扒出来过。
  - slug: pk-wallet-lock-order
    chat: 6
    title: 一个事务动多个账户要按 uid 升序加锁
    category: lesson
    keywords: [死锁, 加锁顺序, 事务, MySQL, 转账, deadlock]
    sources: [internal/wallet/lock.go]
    answer: 两个人同时互抢对方的红包时出现 `Error 1213 Deadlock found`，原因是两边加锁顺序相反。涉及多个钱包的事务先调 `wallet.LockMany`，它按 uid 升序加锁；不要靠加重试掩盖。
  - slug: redis-room-hash-tag
    chat: 7
    title: 同一房间的 Redis 键要带 hash tag
    category: lesson
    keywords: [Redis 集群, CROSSSLOT, hash tag, Lua, 房间, 键名]
    sources: [internal/rkey/keys.go]
    answer: 本地是单机 Redis，预发和线上是集群，多键 Lua 脚本一上预发就报 `CROSSSLOT`。键名统一用 `rkey.Room(id, name)` 生成，它会带上 `{r:id}`；跨两个房间的 PK 用 `rkey.Match`。
  - slug: small-gift-broadcast-merge
    chat: 7
    title: 大房间里的小礼物消息会合并或丢弃
    category: decision
    keywords: [广播, 飘屏, 消息合并, 限流, 长连接, broadcast]
    sources: [internal/push/merger.go]
    answer: 在线超过 5000 人的房间，100 币以下的礼物消息每 500 毫秒合并一次，队列满了直接丢，只保证送礼人自己看得到。所以进度、总数这类数字必须由服务端下发绝对值，不能让客户端按消息累加。
  - slug: snowflake-id-as-string
    chat: 8
    title: 订单号在 JSON 里一律用字符串
    category: preference
    keywords: [雪花 ID, 订单号, 精度丢失, JSON, int64, H5]
    sources: [internal/api/types.go]
    answer: 雪花 ID 超过了 2^53，H5 和运营后台按数字解析会丢精度。接口里的 ID 字段都用 `api.ID` 类型，它会序列化成字符串。
  tasks:
  - prompt: 语音房要加个「全麦送」，点一下给麦上每个人都送一份，把接口写一下
    needs: [gift-combo-dedupe-key, minor-tipping-block-refund, coin-dual-balance-order]
  - prompt: 七夕活动页要展示每个直播间当天刷得最多的前十个人，带头像昵称
    needs: [rank-zset-tiebreak, mystery-user-masking]
  - prompt: 做个心愿单，主播设一个目标比如 1000 朵小花，观众那边实时看到进度条
    needs: [small-gift-broadcast-merge]
  - prompt: 给公会长做个月报导出，列出旗下每个主播上个月挣了多少、公会拿多少
    needs: [anchor-share-snapshot]
  direct:
  - {prompt: "充的币和活动送的币先扣哪个来着", needs: coin-dual-balance-order}
  - {prompt: "主播月中换了公会，之前的分成按哪边算？", needs: anchor-share-snapshot}
  - {prompt: "送礼接口是怎么防重的", needs: gift-combo-dedupe-key}
  - {prompt: "榜上两个人分数一样谁排前面", needs: rank-zset-tiebreak}
  indirect:
  - {prompt: "有个家长打电话来，说孩子拿她手机刷了八千多，这个要怎么弄", needs: minor-tipping-block-refund}
  - {prompt: "用户说在苹果手机上还剩三千，换了台安卓登录就变 0 了", needs: coin-dual-balance-order}
  - {prompt: "后台新页面点详情老是提示不存在，我看地址栏那串数最后几位变成 00 了", needs: snowflake-id-as-string}
  - {prompt: "昨晚那场十万人在线，有人说自己点了棒棒糖，旁边朋友的手机上根本没显示", needs: small-gift-broadcast-merge}
  errors:
  - command: go test ./internal/fanclub/ -run TestTransferConcurrent
    output: |
      --- FAIL: TestTransferConcurrent (1.37s)
          transfer_test.go:72: 转赠失败 from=1002 to=1001: Error 1213 (40001): Deadlock found when trying to get lock; try restarting transaction
      FAIL
      FAIL    liveroom/internal/fanclub    1.902s
    needs: pk-wallet-lock-order
  - command: kubectl -n staging logs deploy/activity --tail=3
    output: |
      2025-06-12T20:03:11+08:00 INFO  treasure/open.go:41 开启宝箱 room=88213
      2025-06-12T20:03:11+08:00 ERROR treasure/open.go:58 执行脚本失败 err="CROSSSLOT Keys in request don't hash to the same slot"
      2025-06-12T20:03:11+08:00 WARN  http/access.go:30 POST /v1/treasure/open status=500 cost=6ms
    needs: redis-room-hash-tag
  - command: go test ./internal/backpack/ -run TestResend
    output: |
      --- FAIL: TestResend (0.21s)
          use_test.go:49: 第二次请求期望 200，实际 500
          use_test.go:50: insert order: Error 1062 (23000): Duplicate entry '1001-c7f2a9-3' for key 'gift_order.uk_combo'
      FAIL
      FAIL    liveroom/internal/backpack    0.644s
    needs: gift-combo-dedupe-key
  files:
  - {path: internal/income/split.go, needs: [anchor-share-snapshot]}
  - {path: internal/risk/spend_guard.go, needs: [minor-tipping-block-refund]}
  unrelated:
    prompts: ["行，就这样提交吧", "礼物配置列表加个按名称搜索", "这个函数太长了，拆一下", "直播间标题的长度上限从 20 改成 30", "把 README 里本地启动那段翻成英文", "主播上传的封面图支持一下 webp"]
    errors:
    - command: go vet ./...
      output: |
        # liveroom/internal/admin
        internal/admin/banner.go:37:9: fmt.Errorf format %d has arg title of wrong type string
    - command: make docs
      output: |
        swag init -g cmd/api/main.go
        make: swag: No such file or directory
        make: *** [Makefile:24: docs] Error 127
    files: [internal/admin/banner.go, scripts/gen_changelog.sh]

- name: held-carshare-fleet
  language: en
  notes:
  - slug: car-commands-await-ack
    chat: 1
    title: A command to a car counts only once the box acknowledges it
    category: decision
    keywords: [telematics, command, ack, lock, unlock, TTL, 远程指令, 开锁]
    sources: [modules/telematics/src/main/scala/kerb/telematics/CommandDispatcher.scala]
    answer: |
      Everything sent to a car goes through `CommandDispatcher.send`, never straight to the MQTT client. A 202 from the box vendor only means the command is queued.

      - Set a TTL of 25 seconds. Without one the vendor holds it for a day, and a Corsa once opened itself at 3 am when it got signal back.
      - Change our own state on `Acked` only. No ack within the TTL is `Unconfirmed`, not `Failed`: read the door status before telling the member anything.
      - One command in flight per vehicle; the box silently drops the second.
      - Never resend an unlock automatically. Lock may be resent twice.

      Underground there is no coverage, so the app falls back to the Bluetooth key.
  - slug: immobiliser-standstill-rule
    chat: 1
    title: The immobiliser is engaged only at a standstill, with a second approver
    category: decision
    keywords: [immobiliser, theft, ignition, safety, approval, 远程锁车, 防盗]
    sources: [modules/telematics/src/main/scala/kerb/telematics/ImmobiliserGuard.scala]
    answer: Our insurer allows immobilising during a rental only after the ignition has been off for five minutes and two different ops users have approved. Go through `ImmobiliserGuard.request`; no job or rule may trigger it by itself, not even for debt.
  - slug: booking-overlap-turnaround
    chat: 2
    title: Postgres prevents overlapping reservations, turnaround included
    category: decision
    keywords: [reservation, overlap, exclusion constraint, buffer, availability, tstzrange, 预约, 时段冲突]
    sources: [modules/booking/src/main/scala/kerb/booking/ReservationRepo.scala]
    answer: |
      Checking availability in Scala and then inserting gave two members the same van over Easter. The only guard now is the exclusion constraint on `(vehicle_id, blocked_during)`: do the write and map SQLSTATE 23P01 to `SlotTaken`.

      `blocked_during` is the member's period plus a turnaround at the end, 15 minutes for combustion cars and 45 for electric ones so they can charge. Build it with `Slot.withTurnaround`. Members see and pay for their own period only.

      Workshop visits, cleaning and relocations are rows in the same table with another `kind`, so don't add an out-of-service flag to vehicles. To extend or move a reservation, update its row; cancelling and re-creating lets someone else in between.
  - slug: telemetry-device-time-order
    chat: 3
    title: Replayed telemetry overwrote newer vehicle state
    category: lesson
    keywords: [telemetry, out of order, replay, device time, odometer, Kafka, 乱序, 里程]
    sources: [modules/telematics/src/main/scala/kerb/telematics/StateProjector.scala]
    answer: |
      Boxes buffer up to six hours of frames while offline and upload them after the live ones. We applied them in arrival order, so positions went backwards and closing a trip threw `requirement failed: negative distance`.

      Order by `(bootId, seq)` from the frame, never by Kafka offset or `receivedAt`. `StateProjector` ignores a frame older than the stored one for current state, but still appends it to history.

      Kilometres driven are the difference between the odometer readings nearest to trip start and end by device time, not a sum of GPS hops. If the closing reading has not arrived, leave the trip in `AwaitingTelemetry` and price it later. Don't clamp a negative result to zero: that hid 300 unbilled trips.
  - slug: member-location-privacy
    chat: 4
    title: Staff cannot see where a rented car is
    category: decision
    keywords: [privacy, GPS, location, retention, GDPR, ops console, 隐私, 轨迹]
    sources: [modules/ops/src/main/scala/kerb/ops/PositionView.scala]
    answer: |
      Agreed with the data protection officer. While a rental is running, the position is visible to the driver and nobody else. Staff endpoints must read through `PositionView.forStaff`, which returns `Hidden` for those cars.

      The exception is an open incident of type theft, accident or breakdown. Pass its id; every such read is written to `position_access_log`.

      Route points are deleted 30 days after the trip, leaving the start station, end station and kilometres. Exports for analysts or the city carry no member id and use H3 cells at resolution 7 instead of coordinates, dropping any cell with fewer than ten trips. Coordinates never go into application logs.
  - slug: postgis-lon-lat-order
    chat: 5
    title: PostGIS points take longitude first
    category: lesson
    keywords: [PostGIS, geofence, longitude, latitude, SRID, 经纬度, 电子围栏]
    sources: [modules/geo/src/main/scala/kerb/geo/GeoSql.scala]
    answer: Valid returns were refused with `OutsideHomeZone` at thousands of kilometres because a query passed lat, lon to `ST_MakePoint`. Use the `GeoSql.point` fragment, which orders them properly and sets SRID 4326.
  - slug: vendor-call-inside-doobie-tx
    chat: 6
    title: HTTP calls inside a transaction starve the pool
    category: lesson
    keywords: [doobie, Hikari, ConnectionIO, pool exhaustion, transaction, 连接池]
    sources: [modules/core/src/main/scala/kerb/db/Transactors.scala]
    answer: The Friday `Connection is not available, request timed out` outage came from lifting a slow vendor call into `ConnectionIO`. Commit, make the call, then open a second transaction. Leave the pool at 12.
  - slug: licence-valid-through-return
    chat: 7
    title: The driving licence must be valid until the car is returned
    category: fact
    keywords: [driving licence, eligibility, expiry, age limit, insurance, 驾照, 资格]
    sources: [modules/members/src/main/scala/kerb/members/Eligibility.scala]
    answer: Run `Eligibility.check` for every driver against the end of the reservation, and again whenever the end, the car or the driver changes. Vans and the premium class need age 25 and a licence held for three years.
  - slug: late-return-fee-grace
    chat: 2
    title: Late returns get ten minutes of grace
    category: fact
    keywords: [late return, fee, grace period, overdue, penalty, 超时还车]
    sources: [modules/pricing/src/main/scala/kerb/pricing/LateFee.scala]
    answer: After ten free minutes, lateness costs double the hourly rate in quarter-hour steps, plus a flat 35 euros if the next member had to be moved. Lateness ends at the first lock attempt, not at the ack.
  - slug: mobile-api-enum-fallback
    chat: 8
    title: Never send a new enum value to the v2 mobile API
    category: preference
    keywords: [mobile API, enum, backwards compatibility, circe, old clients, 兼容]
    sources: [modules/api/src/main/scala/kerb/api/v2/Codecs.scala]
    answer: Android builds before 5.3 crash on an unknown enum string, and a fifth of members still run them. Map each new status or vehicle class to the nearest existing one in `v2.Codecs` and put the real value in an optional `detail` field.
  tasks:
  - prompt: Members keep phoning in to keep the car another hour or two. Give them an endpoint so they can do it from the app.
    needs: [booking-overlap-turnaround, licence-valid-through-return]
  - prompt: ops wants a panel for suspected stolen cars, see where it is and stop it being driven off. backend part only
    needs: [immobiliser-standstill-rule, member-location-privacy, car-commands-await-ack]
  - prompt: Let the garage staff take a car out for tyre changes on a given morning.
    needs: [booking-overlap-turnaround]
  - prompt: We're getting 12 cargo bikes in May. Add them as a vehicle class and have them come back in the app's search results.
    needs: [mobile-api-enum-fallback]
  direct:
  - {prompt: "how long do we wait for the car to confirm an unlock?", needs: car-commands-await-ack}
  - {prompt: "what do people pay if they bring it back late", needs: late-return-fee-grace}
  - {prompt: "remind me how long we keep GPS traces", needs: member-location-privacy}
  - {prompt: "licence expiry, is that checked for pickup day or drop-off day?", needs: licence-valid-through-return}
  indirect:
  - {prompt: "the Zoe at Harbour St is back at 14:00 but nobody can get it for 14:30, calendar looks empty to me", needs: booking-overlap-turnaround}
  - {prompt: "pin jumps back to where the car was an hour ago right after it leaves a multi-storey", needs: telemetry-device-time-order}
  - {prompt: "finance asks if we can make the car not start when someone's card bounces mid weekend", needs: immobiliser-standstill-rule}
  - {prompt: "since we shipped the Charging status some Samsung users say the app closes as soon as they open it", needs: mobile-api-enum-fallback}
  errors:
  - command: sbt "geo/testOnly *AirportZoneSuite"
    output: |
      kerb.geo.AirportZoneSuite:
      ==> X kerb.geo.AirportZoneSuite.accepts a return in car park P4  0.412s munit.ComparisonFailException: AirportZoneSuite.scala:37
      values are not the same
      => Obtained
      Left(OutsideHomeZone(distanceMeters = 6184230))
      [error] Failed: Total 4, Failed 1, Errors 0, Passed 3
    needs: postgis-lon-lat-order
  - command: sbt "loadtest/run signup-burst"
    output: |
      [info] ramping to 60 users over 30s
      [error] POST /v2/members/verify -> 500
      [error] java.sql.SQLTransientConnectionException: kerb-main - Connection is not available, request timed out after 30001ms (total=12, active=12, idle=0, waiting=44)
      [error]     at com.zaxxer.hikari.pool.HikariPool.createTimeoutException(HikariPool.java:686)
      [error]     at transact @ kerb.members.VerifyService.submit(VerifyService.scala:58)
    needs: vendor-call-inside-doobie-tx
  - command: sbt "pricing/runMain kerb.pricing.Backfill --day yesterday"
    output: |
      [info] 1418 trips loaded
      [error] java.lang.IllegalArgumentException: requirement failed: negative distance (start=48211, end=48196)
      [error]     at scala.Predef$.require(Predef.scala:337)
      [error]     at kerb.pricing.Km$.between(Km.scala:14)
      [error]     at kerb.pricing.Backfill$.priceOne(Backfill.scala:71)
      [error] Nonzero exit code returned from runner: 1
    needs: telemetry-device-time-order
  files:
  - {path: modules/booking/src/main/scala/kerb/booking/ReservationRepo.scala, needs: [booking-overlap-turnaround]}
  - {path: modules/ops/src/main/scala/kerb/ops/PositionView.scala, needs: [member-location-privacy]}
  unrelated:
    prompts: ["rewrite that flatMap chain as a for comprehension", "typo in the reservation confirmation text, 'recieve'", "sort the station list alphabetically in the ops console", "why does sbt take so long to start", "rename VehiclePhotoSvc to VehiclePhotoService", "looks good, squash those two commits"]
    errors:
    - command: sbt compile
      output: |
        [error] -- [E008] Not Found Error: modules/api/src/main/scala/kerb/api/StationRoutes.scala:41:22
        [error] 41 |      Ok(station.adress)
        [error]    |         ^^^^^^^^^^^^^^
        [error]    |value adress is not a member of kerb.Station - did you mean station.address?
        [error] one error found
    - command: sbt scalafmtCheckAll
      output: |
        [info] scalafmt: Checking 212 Scala sources
        [warn] scalafmt: modules/ops/src/main/scala/kerb/ops/VehiclePhotos.scala isn't formatted properly!
        [error] (ops / Compile / scalafmtCheck) scalafmt: 1 files must be formatted
    files: [project/plugins.sbt, modules/api/src/main/scala/kerb/api/HealthRoutes.scala]

- name: held-notation-editor
  language: en
  notes:
  - slug: score-edits-through-transactions
    chat: 1
    title: Every score change is one undoable transaction
    category: decision
    keywords: [undo, redo, transaction, mutation, history, 撤销, 事务]
    sources: [src/model/history.ts]
    answer: |
      Nothing writes to the score outside `score.transact(label, fn)`. It records inverse operations, sets the dirty flag and tells layout which bars to redo; a direct assignment does none of that and only shows up after the next unrelated edit.

      One user gesture is one transaction, however many notes it touches. A drag previews on the overlay and commits on mouse-up. The callback must be synchronous, so finish any dialog or file read before opening it.

      Operations refer to elements by `ElementId`, never by object reference or index, because undo recreates the objects. Selection, zoom and playback position are view state and stay out of the history.
  - slug: durations-as-fractions
    chat: 1
    title: Durations are exact fractions after the tuplet overflow bug
    category: lesson
    keywords: [duration, Fraction, tuplet, ticks, floating point, 时值, 连音]
    sources: [src/model/fraction.ts]
    answer: Septuplets raised `MeasureOverflowError` because lengths were summed as floats, and 480 ticks don't divide by seven either. Use `Fraction` for every duration and position, converting to ticks only in the MIDI writer. No epsilon comparisons.
  - slug: concert-pitch-spelled-storage
    chat: 2
    title: Pitches are stored spelled and at concert pitch
    category: decision
    keywords: [pitch, transposition, concert pitch, enharmonic, spelling, MIDI number, 移调, 音高]
    sources: [src/model/pitch.ts, src/model/instruments.ts]
    answer: |
      A note holds `{step, alter, octave}` as it sounds. The MIDI number is derived and never stored, since it can't tell F sharp from G flat.

      What a clarinet or horn player reads is computed at display time by `toWritten(pitch, instrument)`. Mouse and letter-key entry in a transposed view is written pitch and must go through `toConcert` first; so must MusicXML, whose pitches are written ones. Input from a MIDI keyboard is already sounding and only needs `spellInKey`.

      Transpose by an `Interval` (steps plus semitones), never by semitones alone, and respell only if the result would need a triple accidental. Whether an accidental is printed is decided by layout, not saved on the note.
  - slug: stave-file-migrations
    chat: 3
    title: Any new saved field needs a format version and a migration
    category: decision
    keywords: [file format, migration, schema version, save, backwards compatibility, 文件格式, 迁移]
    sources: [src/io/migrations/index.ts]
    answer: |
      Every `.stave` file since 1.0 has to open and look the same, because publishers reprint years later.

      Adding or changing anything that is saved means bumping `FORMAT_VERSION`, writing a pure JSON-to-JSON step in `src/io/migrations`, and adding a file saved by the previous release to `fixtures/versions`. Released steps are never edited and must not import model classes.

      When an engraving default changes, the migration writes the old value into the document explicitly, so existing scores keep their line and page breaks; only new documents get the new default. A file from a newer version opens read-only with a banner, since saving would drop the fields we don't know.
  - slug: parts-are-linked-views
    chat: 4
    title: Parts are views onto the full score
    category: decision
    keywords: [parts, linked, full score, override, extraction, 分谱, 总谱]
    sources: [src/model/partView.ts]
    answer: |
      A part has no notes of its own. `PartView` lists staff ids and a table of overrides, and everything else is read from the full score. Never clone the score to produce one.

      Content is shared: pitches, rhythms, dynamics, lyrics and text. Deleting any of it in a part deletes it everywhere. Appearance is per view: offsets, visibility, breaks and staff size, set with `view.override(id, props)`.

      Tempo marks, rehearsal letters and repeat endings belong to `score.systemTrack`, not to the top staff, or they only reach the first flute. Multi-bar rests are not stored at all; part layout forms them and splits them at every item on that track.
  - slug: renderer-bridge-only
    chat: 5
    title: The renderer reaches disk only through the preload bridge
    category: lesson
    keywords: [IPC, preload, sandbox, contextBridge, structured clone, 进程通信]
    sources: [src/preload/bridge.ts]
    answer: The renderer is sandboxed, so file and OS access goes through a typed channel in `bridge.ts`. Export failed with `An object could not be cloned` because model objects are Proxies; send `toPlain(x)` or a Uint8Array.
  - slug: smufl-font-before-layout
    chat: 6
    title: Layout must wait for the music font
    category: lesson
    keywords: [SMuFL, font loading, glyph metrics, snapshot, flaky test, 字体]
    sources: [src/engrave/fonts.ts]
    answer: Snapshot tests flaked with `zero advance width for noteheadBlack` when layout ran before the font had loaded. Await `musicFontReady()` in every new window, hidden ones included; don't add sleeps or loosen the pixel threshold.
  - slug: engraving-in-staff-spaces
    chat: 6
    title: Engraving distances are in staff spaces
    category: preference
    keywords: [staff space, units, pixels, zoom, engraving, 单位, 排版]
    sources: [src/engrave/units.ts]
    answer: Express every offset and thickness as `Sp`, the gap between two staff lines, with y growing downward. Only the painter converts to pixels, and only page size and margins are in millimetres.
  - slug: playback-audio-clock
    chat: 7
    title: Playback is scheduled on the audio clock
    category: decision
    keywords: [playback, AudioContext, scheduler, timers, throttling, 播放, 节拍]
    sources: [src/audio/scheduler.worklet.ts]
    answer: Anything that sounds is queued with `Transport.at()` against `AudioContext.currentTime`. Don't use `setTimeout` or animation frames; Chromium throttles them in a covered window and they drift while layout runs.
  - slug: shortcuts-in-keymap-registry
    chat: 8
    title: Shortcuts live in the keymap, not in menu accelerators
    category: preference
    keywords: [shortcut, keymap, accelerator, menu, focus, 快捷键]
    sources: [src/ui/keymap.ts]
    answer: Register keys in `keymap.ts` with a `when` context. Electron menu accelerators fire even while someone types lyrics, and bare A to G and the digits are reserved for note entry.
  tasks:
  - prompt: Add a Transpose Selection dialog, up or down, with an Apply button.
    needs: [concert-pitch-spelled-storage, score-edits-through-transactions]
  - prompt: teachers want a one bar count-in click before the piece starts
    needs: [playback-audio-clock]
  - prompt: I'd like File > Export All, one PDF per player dropped into a folder they choose. Render it offscreen so the UI doesn't flicker.
    needs: [parts-are-linked-views, renderer-bridge-only, smufl-font-before-layout]
  - prompt: Let people drag the middle of a slur to change how high it arches, and keep that when they reopen the piece.
    needs: [stave-file-migrations, score-edits-through-transactions, engraving-in-staff-spaces]
  direct:
  - {prompt: "do we store written or sounding pitch?", needs: concert-pitch-spelled-storage}
  - {prompt: "what's the procedure for changing the file format again", needs: stave-file-migrations}
  - {prompt: "where do I add a hotkey", needs: shortcuts-in-keymap-registry}
  - {prompt: "is a part a copy of the score or does it stay in sync", needs: parts-are-linked-views}
  indirect:
  - {prompt: "after pasting 8 bars I have to hit cmd-z about thirty times to get rid of them", needs: score-edits-through-transactions}
  - {prompt: "the metronome goes all lumpy when I switch over to my browser", needs: playback-audio-clock}
  - {prompt: "user removed a crescendo on the oboe's sheet and now the conductor's lost it too, she's furious", needs: parts-are-linked-views}
  - {prompt: "everything feels cramped, let's just make the default gap after barlines a bit wider", needs: stave-file-migrations}
  errors:
  - command: npx vitest run test/import/nocturne.test.ts
    output: |
      FAIL  test/import/nocturne.test.ts > imports the 11:6 run in bar 2
      MeasureOverflowError: voice 1 holds 1.5000000000000002, bar allows 1.5
       ❯ Measure.append src/model/measure.ts:88:13
       ❯ readVoice src/io/musicxml/readVoice.ts:142:9
      Test Files  1 failed (1)
           Tests  1 failed | 5 passed (6)
    needs: durations-as-fractions
  - command: npm run e2e -- share.spec.ts
    output: |
      1) share.spec.ts:21:3 › copies the selection as an image
         Error: page.evaluate: Error: An object could not be cloned.
             at copyAsImage (src/ui/actions/share.ts:34:28)
             at runAction (src/ui/actions/index.ts:57:11)
      1 failed
      2 passed (14.8s)
    needs: renderer-bridge-only
  - command: npm run test:visual -- thumbnails
    output: |
      [thumb-window] warn: zero advance width for gClef
      [thumb-window] warn: zero advance width for noteheadHalf
      1) thumbnails.spec.ts:12:3 › recent files preview
         Error: expect(page).toHaveScreenshot(expected) failed
         5310 pixels (ratio 0.07 of all image pixels) are different.
      1 flaky
    needs: smufl-font-before-layout
  files:
  - {path: src/model/pitch.ts, needs: [concert-pitch-spelled-storage]}
  - {path: src/audio/scheduler.worklet.ts, needs: [playback-audio-clock]}
  unrelated:
    prompts: ["put the build number in the About box", "draft release notes from the last ten commits", "the playback toolbar icons are too dim in dark mode", "what's the British name for a sixteenth note", "split that React component, it's 600 lines", "yes go with the second option"]
    errors:
    - command: npx tsc --noEmit
      output: |
        src/ui/welcome/TemplateCard.tsx:19:24 - error TS2551: Property 'titel' does not exist on type 'ScoreTemplate'. Did you mean 'title'?
        Found 1 error in src/ui/welcome/TemplateCard.tsx:19
    - command: npm run dev
      output: |
        error when starting dev server:
        Error: Port 5173 is already in use
            at Server.onError (node_modules/vite/dist/node/chunks/dep.js:25023:18)
    files: [src/ui/about/AboutDialog.tsx, eslint.config.mjs]

- name: held-charity-donations
  language: en
  notes:
  - slug: gift-aid-eligibility
    chat: 1
    title: When a donation may go into a Gift Aid claim
    category: decision
    keywords: [Gift Aid, declaration, HMRC, tax reclaim, eligibility, 退税, 捐赠声明]
    sources: [includes/class-gift-aid.php]
    answer: |
      Settled with the treasurer. Only `Gift_Aid::is_claimable()` decides; never test the checkbox value alone.

      It needs a declaration covering the gift date, with full name, house name or number and home postcode. The money must be the donor's own: nothing from companies, collections or bake sales, and nothing that bought a ticket or a raffle entry. The box is never pre-ticked.

      Declarations are append-only rows that store the exact wording shown. A cancellation or a change of address is a new row. If a gift is refunded after we claimed on it, add an adjustment to the next claim with `Gift_Aid::add_overclaim()` and leave the submitted batch as it is.
  - slug: restricted-fund-allocation
    chat: 2
    title: Money given to an appeal stays in that appeal's fund
    category: decision
    keywords: [restricted fund, appeal, allocation, trustees, general fund, 专项基金, 定向捐款]
    sources: [includes/class-funds.php]
    answer: |
      Every donation gets a `fund_id` when it is created, taken from the appeal the donor was looking at. With no appeal it goes to General. Appeal funds are restricted: we may only spend them on what the page promised.

      Never change `fund_id` on a completed donation, including when appeals are merged, renamed or closed. Moving money takes `Funds::transfer()` with the reference of a trustee minute, and is only possible if the appeal displayed the surplus wording at the time of the gift.

      Reclaimed tax follows the original gift's fund. The optional cover-the-fees extra always goes to General. Monthly gifts to a closed appeal stay with its fund until the donor agrees to switch.
  - slug: page-cache-stale-nonce
    chat: 3
    title: The host's page cache served expired nonces
    category: lesson
    keywords: [page cache, nonce, "403", shortcode, REST, logged out, 页面缓存]
    sources: [includes/class-form-shortcode.php, assets/js/session.js]
    answer: |
      We lost most of a weekend's giving to `rest_cookie_invalid_nonce`. The host caches whole pages for logged-out visitors for up to 48 hours, longer than a nonce lives. Staff never saw it because being logged in bypasses the cache.

      Shortcode and block HTML must therefore be the same for everyone and safe to be two days old. No nonces, donor names, running totals or countdowns rendered in PHP.

      Print a placeholder and fill it in the browser: `session.js` fetches a fresh nonce from the uncached `kindly/v1/session` route on first interaction, and figures come from `kindly/v1/stats`. Don't set `DONOTCACHEPAGE`; the site fell over that way during the radio appeal.
  - slug: donor-erasure-keeps-ledger
    chat: 4
    title: Donors are anonymised, their donations are kept
    category: decision
    keywords: [erasure, GDPR, anonymise, retention, delete donor, uninstall, 删除, 匿名化]
    sources: [includes/class-privacy.php]
    answer: |
      Donation rows are never deleted, whether by an erasure request, by removing a WordPress user or by `uninstall.php`. The annual accounts are built from them.

      Use `Privacy::erase_donor()`. It cancels any monthly gift at the gateway first, then blanks email, phone, messages and staff notes and unlinks the user. Where we reclaimed tax, name and address move to the locked `kindly_retained` table until six years after the end of that financial year; otherwise they are blanked too.

      A salted hash of the email stays on the suppression list so that a spreadsheet import cannot bring the person back. The confirmation must tell them what was kept and until when.
  - slug: anonymous-gifts-public-name
    chat: 4
    title: Public pages use public_name and hide anonymous amounts
    category: preference
    keywords: [anonymous, donor name, public display, supporter wall, opt-in, 匿名捐款]
    sources: [includes/class-donation.php]
    answer: Anything visitors or fundraisers can see uses `$donation->public_name()`, which gives first name and initial only if the donor opted in and "A supporter" otherwise. In that case leave out the amount and the Gravatar as well, in JSON too.
  - slug: marketing-consent-per-channel
    chat: 5
    title: Giving is not consent to be contacted
    category: decision
    keywords: [consent, marketing, opt-in, newsletter, receipt, 营销许可]
    sources: [includes/class-consent.php]
    answer: Check `Consent::allows($donor, $channel)` at send time for any appeal, newsletter or nudge; email, SMS and post are separate. Receipts and payment problem notices need no consent, as long as they contain no request for another gift.
  - slug: dbdelta-formatting-trap
    chat: 6
    title: dbDelta skips columns unless the SQL is laid out its way
    category: lesson
    keywords: [dbDelta, schema, Unknown column, db version, upgrade, 数据表]
    sources: [includes/class-schema.php]
    answer: We got `Unknown column` after an update because activation hooks don't run on updates and dbDelta misses two fields on one line. Put each field on its own line in `class-schema.php` and bump `KINDLY_DB_VERSION`.
  - slug: host-runs-php-74
    chat: 6
    title: Production is still on PHP 7.4
    category: lesson
    keywords: [PHP 7.4, parse error, compatibility, hosting, syntax, 版本兼容]
    sources: [phpcs.xml.dist]
    answer: A nullsafe call white-screened the live site with `syntax error, unexpected '->'`. The donated hosting is on 7.4 while local is 8.2, so no `?->`, `match`, enums, named arguments or constructor promotion.
  - slug: action-scheduler-not-wp-cron
    chat: 5
    title: Background work uses Action Scheduler
    category: preference
    keywords: [Action Scheduler, WP-Cron, background job, batch, bulk mail, 定时任务]
    sources: [includes/class-jobs.php]
    answer: Queue work with `Jobs::enqueue()` in batches of 50, not `wp_schedule_event` or a loop in the request. WP-Cron is disabled, PHP is killed after 30 seconds and the mail relay silently drops anything past 300 messages an hour.
  - slug: appeal-total-definition
    chat: 7
    title: What counts towards an appeal's raised figure
    category: fact
    keywords: [total raised, progress bar, offline donations, pledges, target, 筹款总额]
    sources: [includes/class-totals.php]
    answer: The figure from `Totals::raised()` is completed online gifts plus banked cheques and cash, minus refunds, before card fees. Pledges, match funding and Gift Aid are left out and may only be shown on a separate line.
  tasks:
  - prompt: Make a block for the winter appeal page with the latest ten gifts and how close we are to the goal.
    needs: [anonymous-gifts-public-name, page-cache-stale-nonce, appeal-total-definition]
  - prompt: fundraising want an automatic "we miss you" email to everyone who hasn't given in 12 months, about 4000 people
    needs: [marketing-consent-per-channel, action-scheduler-not-wp-cron]
  - prompt: Add a Close my account button to the supporter dashboard.
    needs: [donor-erasure-keeps-ledger]
  - prompt: We're selling £20 places for the quiz night through the existing form. Add a ticket option and store the table number with the payment.
    needs: [gift-aid-eligibility, dbdelta-formatting-trap]
  direct:
  - {prompt: "what details do we need from someone before we can claim gift aid", needs: gift-aid-eligibility}
  - {prompt: "can I use match() in this plugin or is the server too old", needs: host-runs-php-74}
  - {prompt: "do cheques count in the amount raised?", needs: appeal-total-definition}
  - {prompt: "wp cron or something else for scheduled stuff?", needs: action-scheduler-not-wp-cron}
  indirect:
  - {prompt: "the minibus is paid for and there's 3k left over, can you shift it to the roof", needs: restricted-fund-allocation}
  - {prompt: "days-to-go says 9 on my phone but 7 on the office laptop where I'm signed in", needs: page-cache-stale-nonce}
  - {prompt: "could we stick a 'why not go monthly?' banner at the bottom of the thank-you email", needs: marketing-consent-per-channel}
  - {prompt: "one of our marathon runners wants to know who the mystery £500 on her page came from", needs: anonymous-gifts-public-name}
  errors:
  - command: wp kindly import-offline cheques.csv
    output: |
      Reading 38 rows
      WordPress database error Unknown column 'paying_in_ref' in 'field list' for query INSERT INTO `wp_kindly_donations` (`amount`, `fund_id`, `paying_in_ref`) VALUES (2500, 4, '100231') made by Kindly\CLI->import_offline
      Error: Row 1 could not be saved.
    needs: dbdelta-formatting-trap
  - command: wp @staging plugin activate kindly
    output: |
      PHP Parse error:  syntax error, unexpected 'private' (T_PRIVATE), expecting variable (T_VARIABLE) in /srv/www/wp-content/plugins/kindly/includes/class-tribute.php on line 14
      Error: There has been a critical error on this website.
    needs: host-runs-php-74
  - command: npm run smoke -- --guest in-memory
    output: |
      GET  /give/in-memory/ 200 (x-cache: HIT, age: 131904)
      POST /wp-json/kindly/v1/donations 403
      {"code":"rest_cookie_invalid_nonce","message":"Cookie check failed","data":{"status":403}}
      1 of 3 checks failed
    needs: page-cache-stale-nonce
  files:
  - {path: includes/class-funds.php, needs: [restricted-fund-allocation]}
  - {path: includes/class-privacy.php, needs: [donor-erasure-keeps-ledger]}
  unrelated:
    prompts: ["make the donate button the darker green from the brand guide", "regenerate the .pot file", "appeal hero image is stretched on iPad", "difference between an action and a filter, briefly", "change the settings menu icon to a heart", "thanks, that's all for today"]
    errors:
    - command: vendor/bin/phpcs admin/views/help.php
      output: |
        FILE: admin/views/help.php
        FOUND 2 ERRORS AFFECTING 2 LINES
         11 | ERROR | [x] Tabs must be used to indent lines; spaces are not allowed
         27 | ERROR | [ ] Inline comments must end in full-stops, exclamation marks, or question marks
    - command: npm run build
      output: |
        ERROR in ./assets/scss/donate-form.scss
        Module build failed: Undefined variable.
        42 │   border-color: $brand-gren;
        webpack compiled with 1 error
    files: [assets/scss/_buttons.scss, admin/views/help.php]

- name: held-mes-traceability
  language: zh
  notes:
  - slug: genealogy-append-only-unbind
    chat: 1
    title: 装配绑定关系只追加，换件走解绑记录
    category: decision
    keywords: [谱系, 绑定, 解绑, 换件, 关键件, 追溯, genealogy]
    sources: [mes-trace/src/main/java/com/hengyu/trace/GenealogyService.java]
    answer: |
      `trace_link` 表只允许插入，不允许 UPDATE 和 DELETE，客户审厂时要看到每台产品曾经装过的所有零件。

      - 换件调用 `GenealogyService.replace()`，在同一事务里写一条 UNBIND 和一条 BIND，必须带原因码和操作员工号。
      - 扫错码也一样处理，原因码用 `MISSCAN`，另需班组长确认。
      - 拆下来的零件自动进入待判状态，质检判定之前不能绑到别的产品上。
      - 查当前装了什么用视图 `v_current_link`；查召回范围必须用原表，装过又拆掉的也要算进去。

      产品出货以后谱系封存，售后换件记在 `rma_link`，不要写回生产数据。
  - slug: station-pass-route-check
    chat: 2
    title: 过站统一走 PassService，按工单锁定的路线校验
    category: decision
    keywords: [过站, 工艺路线, 跳站, 防呆, 返修, 复测, routing]
    sources: [mes-wip/src/main/java/com/hengyu/wip/PassService.java]
    answer: |
      所有过站，不管来自扫码枪、PDA 还是设备，都必须调 `PassService.pass()`，不许直接改 `wip_unit.current_op`。它依次检查：产品是否被冻结、上一道必经工序是否合格、操作员上岗证是否有效。

      工艺路线以工单下达那一刻的快照为准，工艺员之后发布的新版本只影响新工单；在制工单要切换，得走工程变更单。

      测试不合格允许原站复测两次，第三次仍不合格就强制进维修站。修完不是回到出问题的那一站，而是回到路线上配置的回流点，回流点之后的测试结果全部作废重测。

      不提供跳站开关，管理员也没有。特殊放行只能凭质量部签发的偏差单，单号写进过站记录。
  - slug: lot-split-merge-lineage
    chat: 3
    title: 物料拆批、合批都要生成新批号并保留来源
    category: decision
    keywords: [批次, 拆批, 合批, 接料, 料盘, 有效期, lot]
    sources: [mes-material/src/main/java/com/hengyu/material/LotService.java]
    answer: |
      供应商批号各家会重复，只作属性保存，追溯一律用来料时生成的内部批号 `lot_no`。

      拆批调用 `LotService.split()`，每一份都拿新批号并在 `lot_edge` 记下父批，子批数量加损耗必须等于父批数量。合批同样生成新批号，只允许同料号、同供应商合并，有效期取最早的那个，湿敏元件的暴露时长取最长的那个，不能因为换了标签就重新计时。

      贴片机接料时分不清新旧料盘的准确切换点，所以接料前后各 30 块板同时关联两个批次，宁可多圈不可漏圈。因此按批次统计出的产品数量加起来会大于实际产量，这不是重复数据，不要去重。

      从某批料查成品时，必须沿 `lot_edge` 递归展开全部后代批次。
  - slug: offline-station-replay-dedupe
    chat: 4
    title: 工位断网补传造成重复记录和顺序错乱
    category: lesson
    keywords: [断网, 补传, 幂等, 工位机, 事件时间, 重复上报, offline]
    sources: [mes-edge/src/main/java/com/hengyu/edge/ReplayConsumer.java]
    answer: |
      二车间交换机故障那次，工位机恢复后把本地缓存重发了一遍，产量虚增一千多台；加了唯一索引以后又因为 `Duplicate entry ... for key 'uk_station_event'` 反复重试，把整个队列堵死。

      现在的做法：
      1. 事件号由工位机在扫码当时生成，重发时不变，服务端按工位加事件号判重。
      2. 撞唯一键说明已经处理过，直接确认成功，不抛异常，更不能删索引。
      3. 业务时间用 `occurred_at`，即工位机时间加心跳测得的偏差；`received_at` 只用来排查问题。
      4. 后道工序的事件先到时放进等待表，30 分钟内前道还没补上才报异常。

      包装和出货工位不允许离线作业，断网就停。
  - slug: production-day-starts-0800
    chat: 5
    title: 生产日从早上八点算起
    category: fact
    keywords: [生产日, 班次, 夜班, 跨天, 报表口径, shift]
    sources: [mes-common/src/main/java/com/hengyu/common/ShiftCalendar.java]
    answer: 一个生产日是 08:00 到次日 08:00，夜班整班算在开班那天，月底也一样。按天或按班统计一律用 `ShiftCalendar.resolve()`，不要对时间字段直接取 `DATE()`。
  - slug: first-pass-yield-definition
    chat: 5
    title: 直通率只认每站的第一次结果
    category: fact
    keywords: [直通率, FPY, 良率, 复测, 首件, 统计口径]
    sources: [mes-report/src/main/resources/mapper/YieldMapper.xml]
    answer: 直通率按序列号去重，只取每个测试站的第一次结果，复测通过的仍算不良。首件、点检用的金样和试产工单不进分子也不进分母。
  - slug: scanner-gs-control-char
    chat: 6
    title: 供应商二维码里带不可见分隔符
    category: lesson
    keywords: [扫码枪, 二维码, GS 分隔符, 条码解析, DataMatrix]
    sources: [mes-common/src/main/java/com/hengyu/common/BarcodeParser.java]
    answer: 肉眼看着一样的条码报 `MATERIAL_NOT_FOUND`，原因是 DataMatrix 里夹着 0x1D 分隔符。扫到的原始内容先交给 `BarcodeParser.parse()` 拆字段，不要自己 substring，也不要直接删掉控制字符，变长字段靠它定界。
  - slug: pass-record-shard-key
    chat: 7
    title: 查过站记录必须带时间范围
    category: lesson
    keywords: [分表, 分片键, 过站记录, 慢查询, ShardingSphere]
    sources: [mes-wip/src/main/resources/sharding.yaml]
    answer: 过站表 `pass_record` 按月分表，只按序列号查会扫全部分表，拖停过产线，现在会被拦截并报 `Not allow DML operation without sharding conditions`。先从 `sn_index` 取首末过站时间，再带上 `occurred_at` 范围去查，不要关拦截。
  - slug: label-reprint-same-sn
    chat: 8
    title: 补打标签沿用原序列号并留痕
    category: decision
    keywords: [标签, 补打, 序列号, 重码, 版次, reprint]
    sources: [mes-label/src/main/java/com/hengyu/label/ReprintService.java]
    answer: 补打只能走 `ReprintService`：序列号不变，二维码里的版次加一，旧版次立即失效，需要 IPQC 刷卡授权。内容取首次打印的快照，不按当前模板重新生成。
  - slug: quality-hold-stacking
    chat: 3
    title: 质量冻结按单叠加，逐单解除
    category: decision
    keywords: [冻结, 解冻, 隔离, 质量异常, 拦截出货, hold]
    sources: [mes-quality/src/main/java/com/hengyu/quality/HoldService.java]
    answer: 冻结用 `HoldService.place()` 建单，不改产品的状态字段；同一台可以挂多张单，全部由质量工程师解除后才放行。箱或栈板里只要有一台被冻结，整箱整板都不能出货。
  tasks:
  - prompt: 维修站要加个功能，修理工把坏的电源板换成新的，点完成以后机器继续往下流
    needs: [genealogy-append-only-unbind, station-pass-route-check]
  - prompt: 供应商通知有一批电容有问题。做个接口，输入批号，把用到它的成品全找出来，还没发走的先拦住
    needs: [lot-split-merge-lineage, genealogy-append-only-unbind, quality-hold-stacking]
  - prompt: 厂长想每天早会看昨天各条线的产量和直通率，帮我写下这个日报
    needs: [production-day-starts-0800, first-pass-yield-definition]
  - prompt: 给客服做个查询页，输入 SN 列出这台机器经过的每道工序和时间
    needs: [pass-record-shard-key]
  direct:
  - {prompt: "夜班过了零点的产量算哪天的", needs: production-day-starts-0800}
  - {prompt: "两盘料合成一盘，批号和有效期怎么定？", needs: lot-split-merge-lineage}
  - {prompt: "重打标签会不会出一个新的 SN", needs: label-reprint-same-sn}
  - {prompt: "工位机掉线以后补上来的数据是怎么去重的", needs: offline-station-replay-dedupe}
  indirect:
  - {prompt: "工艺上午就把老化那一步去掉了，三线怎么还提示要先做老化", needs: station-pass-route-check}
  - {prompt: "线长说 500 台最后全都测过了，一台没报废，看板凭什么只有 93%", needs: first-pass-yield-definition}
  - {prompt: "员工把 A 机的电机扫到 B 机上了，你直接进库帮忙改过来吧", needs: genealogy-append-only-unbind}
  - {prompt: "质量那边说已经放了，仓库扫这一托还是发不出去，车在门口等着", needs: quality-hold-stacking}
  errors:
  - command: mvn -pl mes-material test -Dtest=ReceivingScanTest
    output: |
      [ERROR] Tests run: 6, Failures: 0, Errors: 1, Skipped: 0
      [ERROR] ReceivingScanTest.scanNewSupplierReel:52 » BizException MATERIAL_NOT_FOUND: 物料不存在 [P3100472\u001dQ5000]
          at com.hengyu.material.ReceivingService.scan(ReceivingService.java:73)
      [INFO] BUILD FAILURE
    needs: scanner-gs-control-char
  - command: mvn -pl mes-report test -Dtest=UnitHistoryExportIT
    output: |
      org.springframework.jdbc.UncategorizedSQLException:
      ### Error querying database.  Cause: java.sql.SQLException: SQL audit failed, error message: Not allow DML operation without sharding conditions.
      ### SQL: SELECT op_code, result FROM pass_record WHERE sn = ?
      [ERROR] Tests run: 2, Failures: 0, Errors: 1, Skipped: 0
    needs: pass-record-shard-key
  - command: tail -n 5 logs/mes-edge.log
    output: |
      14:02:11 INFO  station TQ-07 reconnected, 214 buffered messages
      14:02:12 ERROR TorqueListener - consume failed, requeue (attempt 37)
      org.springframework.dao.DuplicateKeyException: Duplicate entry 'TQ-07-88f1c2a0' for key 'uk_station_event'
          at com.hengyu.edge.TorqueListener.onMessage(TorqueListener.java:46)
      14:02:12 WARN  queue edge.torque depth=3920
    needs: offline-station-replay-dedupe
  files:
  - {path: mes-wip/src/main/java/com/hengyu/wip/PassService.java, needs: [station-pass-route-check]}
  - {path: mes-material/src/main/java/com/hengyu/material/LotService.java, needs: [lot-split-merge-lineage]}
  unrelated:
    prompts: ["车间大屏的字太小了，标题调到 48px", "这几个 getter setter 换成 Lombok", "工单列表的备注列加个悬浮提示", "MES 和 WMS 的区别一句话说下", "登录页换成新的厂区照片", "行，先这样提交"]
    errors:
    - command: mvn -pl mes-admin compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] /src/mes-admin/src/main/java/com/hengyu/admin/NoticeController.java:[31,16] 找不到符号
          符号:   类 ArrayList
          位置: 类 com.hengyu.admin.NoticeController
        [INFO] BUILD FAILURE
    - command: pnpm --dir web build
      output: |
        error during build:
        [vite:vue] src/views/station/StationHelp.vue (18:5): Element is missing end tag.
        ELIFECYCLE  Command failed with exit code 1.
    files: [web/src/views/login/Login.vue, mes-admin/src/main/java/com/hengyu/admin/SwaggerConfig.java]

- name: held-enterprise-kb-qa
  language: zh
  notes:
  - slug: acl-filter-inside-retrieval
    chat: 1
    title: 权限在检索时过滤，不能召回以后再筛
    category: decision
    keywords: [权限, ACL, 检索过滤, 越权, 用户组, 密级, permission]
    sources: [app/retrieval/scope.py]
    answer: |
      任何读取切片的地方都要传入 `Scope.for_user(user)`，把用户组作为过滤条件下推到向量库和 ES。不许先取 top-k 再在内存里筛，那样权限小的人经常一条都不剩；更不能把全文交给模型再叮嘱它保密。

      文档标题、摘要、推荐问题和命中数量同样算内容，没权限就一个字都不露，也不提示“存在但无权查看”，表现得和没有这份文档一样。

      用户所属的组每次从通讯录服务取，最多缓存 5 分钟，取不到就按仅全员公开处理。机器人和定时任务没有超级账号，必须代表某个具体的人；在群聊里回答时只能用全员公开的文档，因为提问人能看不代表群里其他人能看。
  - slug: refuse-without-cited-evidence
    chat: 2
    title: 没有依据就拒答，每个结论都带出处
    category: decision
    keywords: [拒答, 引用, 出处, 幻觉, 重排阈值, citation]
    sources: [app/answer/grounding.py]
    answer: |
      试点时模型编过一条不存在的婚假天数，员工拿着截图去找人事，此后和法务定了下面的规矩。

      重排后最高分低于 0.35 就不调用生成，直接返回固定话术和该知识空间的负责人，不允许用模型自己的常识兜底，加免责声明也不行。

      回答里每个结论都要带 `[n]` 角标，由 `grounding.verify()` 核对编号确实属于本次召回的切片，金额、天数和日期还必须能在原文里找到，核对不过的句子整句去掉。流式输出因此按句缓冲，核对完一句发一句，不逐字推送。

      链接由后端根据切片编号拼出来，不让模型写网址。新接入的渠道即使只能显示纯文本，也要在末尾列出文档名和章节。
  - slug: chunk-by-heading-keep-tables
    chat: 3
    title: 按标题层级切片，表格不拆散表头
    category: decision
    keywords: [切片, 分块, 表格, 标题路径, 文档解析, chunking]
    sources: [app/ingest/chunker.py]
    answer: |
      所有格式先解析成统一的 `Block` 列表，再交给 `chunker.split()`，解析器自己不切。固定长度切分试过，条款和它的例外说明总被分开，已经放弃。

      正文按标题层级切，目标 400 token，上限 700，只有同一节被迫切开时才重叠一句。每片开头拼上完整的标题路径，例如“差旅制度 > 住宿 > 海外”，否则一堆“适用范围”根本分不清。

      表格转成 Markdown 单独成片，太长就按行分组，每组重复表头；合并单元格先把值填到每一格，跨页的表先接起来再切。差旅标准表曾经丢了表头，把总监的额度答给了专员。

      页眉、页脚和水印在切片前去掉，页码或工作表名存进 `locator`，供跳转原文使用。
  - slug: embedding-swap-new-collection
    chat: 4
    title: 换向量模型必须新建集合再切别名
    category: lesson
    keywords: [向量模型, embedding, 维度, 重建索引, 别名, Qdrant]
    sources: [app/index/collections.py, scripts/reindex.py]
    answer: |
      有一次只改了配置里的模型名，线上立刻报 `Vector dimension error`。后来换了个维度相同的模型，不报错了，但新旧向量混在一起，召回结果近乎随机，两天后才被发现。

      现在模型名、查询前缀和归一化方式都登记在集合的元信息里，查询端从那里读，不单独配置。三者任何一个变动都按下面的步骤来：
      1. 用 `scripts/reindex.py` 新建带版本号的集合，全量重算，约需六小时，只在夜间跑。
      2. 重建期间新文档同时写入新旧两个集合。
      3. 核对切片数量一致后，把别名 `kb_live` 切过去。
      4. 旧集合保留七天以便回退。

      不要在原集合上覆盖，也不要靠截断或补零去凑维度。
  - slug: policy-effective-date-versions
    chat: 5
    title: 制度按生效日期取版本，不按上传时间
    category: decision
    keywords: [制度版本, 生效日期, 废止, 旧版, 历史文档, version]
    sources: [app/ingest/versions.py]
    answer: 同一文号的多个版本都保留，默认只检索 `effective_from` 已到且未废止的那一版，提前上传的新版到生效日才可见。用户明确问过去某个时间的规定时，才传 `as_of` 查旧版。
  - slug: no-external-model-for-content
    chat: 1
    title: 文档和提问不得发往外部服务
    category: decision
    keywords: [数据出域, 私有化, 模型网关, 外部 API, 合规, OCR]
    sources: [app/llm/gateway.py]
    answer: 信息安全部要求文档内容和员工提问不出内网。生成、向量化、OCR、语音识别和翻译都只能通过 `llm.gateway` 调自建模型，公有云接口和 SaaS 链路追踪一律不用，脱敏后也不行。
  - slug: answer-cache-key-scope
    chat: 6
    title: 答案缓存的键要带权限指纹和知识库修订号
    category: lesson
    keywords: [缓存, Redis, 缓存键, 串答案, 失效, cache]
    sources: [app/answer/cache.py]
    answer: 只用问题文本做键，曾把经理才能看的调薪答案返回给普通员工。键必须由 `cache.key_for()` 生成，包含权限指纹和知识库修订号；带上文的追问不缓存。
  - slug: sse-proxy-buffering-heartbeat
    chat: 7
    title: 流式接口要关代理缓冲并发心跳
    category: lesson
    keywords: [SSE, 流式, Nginx, 缓冲, 心跳, 超时]
    sources: [app/api/sse.py]
    answer: 公司的 Nginx 会攒着响应不发，而且 60 秒没数据就断开，客户端报 `incomplete chunked read`。流式接口一律用 `sse_response()` 返回，它会加 `X-Accel-Buffering` 头并每 15 秒发一次心跳；代理配置我们改不了。
  - slug: scanned-pdf-empty-text-layer
    chat: 3
    title: 盖章扫描件没有文字层，要逐页判断走 OCR
    category: lesson
    keywords: [扫描件, PDF, OCR, 文字层, 红头文件, 入库失败]
    sources: [app/ingest/parsers/pdf.py]
    answer: 红头文件入库报 `EmptyDocumentError`，因为整页是图片，能抽出来的只有水印。用 `needs_ocr(page)` 逐页判断，去掉水印后不足 30 字的页送 OCR 队列；不要吞掉异常把它标成入库成功。
  - slug: golden-set-before-tuning
    chat: 8
    title: 改提示词或检索参数前后都要跑金标集
    category: preference
    keywords: [评测, 金标集, 回归, 提示词, 召回率, eval]
    sources: [eval/run.py]
    answer: 动提示词、模型或检索参数，都要跑 `make eval` 并把前后对比贴进合并请求。Recall@5 下降超过一个点，或者应拒答的题多答出任何一道，就不能合；金标题不许拿去当 few-shot 示例。
  tasks:
  - prompt: 做个群机器人，同事在群里 @ 它提问，它直接在群里回
    needs: [acl-filter-inside-retrieval, refuse-without-cited-evidence]
  - prompt: 财务有一堆 Excel 想传进来，现在只支持 Word 和 PDF，加一下 xlsx
    needs: [chunk-by-heading-keep-tables]
  - prompt: 海外同事用英文搜基本搜不到东西，挑个多语言的 embedding 换上吧
    needs: [embedding-swap-new-collection, golden-set-before-tuning, no-external-model-for-content]
  - prompt: 每天早上都是那几十个问题，GPU 排队排得厉害，把高频问题的回答提前算好，问到就直接返回
    needs: [answer-cache-key-scope, acl-filter-inside-retrieval]
  direct:
  - {prompt: "文档权限是召回前过滤还是召回后？", needs: acl-filter-inside-retrieval}
  - {prompt: "我们 chunk 切多大，有没有 overlap", needs: chunk-by-heading-keep-tables}
  - {prompt: "分数低到多少就不回答了", needs: refuse-without-cited-evidence}
  - {prompt: "改完 prompt 要跑什么评测，怎么算过", needs: golden-set-before-tuning}
  indirect:
  - {prompt: "人事上周就传了明年的考勤办法，怎么问出来还是老的那套", needs: policy-effective-date-versions}
  - {prompt: "本地是一句一句往外蹦的，上了测试环境就转半天圈然后一下子全出来", needs: sse-proxy-buffering-heartbeat}
  - {prompt: "老板嫌它老说不知道，能不能让它多少都答一点", needs: refuse-without-cited-evidence}
  - {prompt: "有家云厂商送了我们一堆免费额度，高峰期分点流量过去？", needs: no-external-model-for-content}
  errors:
  - command: pytest tests/integration/test_search.py -x
    output: |
      FAILED tests/integration/test_search.py::test_finds_travel_policy
      E   qdrant_client.http.exceptions.UnexpectedResponse: Unexpected Response: 400 (Bad Request)
      E   Raw response content:
      E   b'{"status":{"error":"Wrong input: Vector dimension error: expected dim: 768, got 1024"}}'
      1 failed in 3.82s
    needs: embedding-swap-new-collection
  - command: python -m app.ingest.cli add samples/关于调整值班补贴的通知.pdf
    output: |
      INFO  parsing 3 pages
      Traceback (most recent call last):
        File "app/ingest/pipeline.py", line 64, in run
          raise EmptyDocumentError(f"{doc.name}: 0 blocks after cleanup")
      app.ingest.errors.EmptyDocumentError: 关于调整值班补贴的通知.pdf: 0 blocks after cleanup
    needs: scanned-pdf-empty-text-layer
  - command: python scripts/smoke.py --env staging summarize
    output: |
      POST /v1/summarize 200, waiting for events
      Traceback (most recent call last):
        File "scripts/smoke.py", line 41, in run
          for line in resp.iter_lines():
      httpx.RemoteProtocolError: peer closed connection without sending complete message body (incomplete chunked read)
      elapsed 60.1s
    needs: sse-proxy-buffering-heartbeat
  files:
  - {path: app/retrieval/scope.py, needs: [acl-filter-inside-retrieval]}
  - {path: app/answer/cache.py, needs: [answer-cache-key-scope]}
  unrelated:
    prompts: ["回答下面的点赞按钮往右挪一点", "把这个文件里的 os.path 都换成 pathlib", "后台文档列表的文件大小显示成 KB、MB", "README 里补一下本地怎么启动", "知识库首页的欢迎语有个错别字，“登陆”改“登录”", "好的，继续"]
    errors:
    - command: ruff check app
      output: |
        app/api/feedback.py:3:8: F401 [*] `json` imported but unused
        app/admin/users.py:57:101: E501 Line too long (118 > 100)
        Found 2 errors.
    - command: pytest tests/unit/test_humanize.py
      output: |
        FAILED tests/unit/test_humanize.py::test_file_size
        E   AssertionError: assert '1.0KB' == '1.0 KB'
        1 failed, 4 passed in 0.09s
    files: [app/api/health.py, web/src/components/ThemeToggle.tsx]

- name: held-bank-reconciliation
  language: en
  notes:
  - slug: recon-match-pass-order
    chat: 1
    title: Matching runs in fixed passes and never picks between equal candidates
    category: decision
    keywords: [matching, passes, rule order, tolerance, ambiguous, auto-match, 对账匹配]
    sources: [src/main/java/recon/match/MatchPipeline.java]
    answer: |
      Each pass sees only what the earlier ones left over:

      1. Same end-to-end reference, currency and amount.
      2. Same counterparty account and amount, value dates at most two business days apart.
      3. One statement line against up to 12 ledger entries that share a batch id and sum to it exactly.

      If a pass finds more than one candidate it matches none and raises an `AMBIGUOUS` break. Taking the oldest once crossed two tenants' identical rents for five months.

      Anything with a tolerance or text similarity goes after pass 3 and may only return `Outcome.SUGGESTED`, for an operator to confirm. Register rules in `MatchPipeline.PASSES`; Spring's `@Order` is ignored there.
  - slug: recon-signed-minor-units
    chat: 1
    title: Amounts are signed longs in minor units, seen from our side
    category: decision
    keywords: [amount, minor units, sign, debit, credit, currency exponent, Money, 金额]
    sources: [src/main/java/recon/core/Money.java]
    answer: Amounts are a `long` of minor units, positive when cash comes in to us, so a bank's CREDIT is positive and the ledger's credit to cash is negative. Convert with `Money.parse` and `Money.format`, which know that JPY has no decimals and KWD has three; never multiply or divide by 100.
  - slug: recon-statement-redelivery
    chat: 2
    title: A resent statement was loaded twice because we keyed on the file name
    category: lesson
    keywords: [duplicate, statement import, resend, sequence number, StatementGate, unique constraint, 重复导入]
    sources: [src/main/java/recon/ingest/StatementGate.java]
    answer: |
      Orlund Bank resent a day's file under a new name with a new header timestamp, and 9,300 lines went in twice. File names and file hashes identify nothing.

      A statement is (account, year, statement number, page), enforced by `uq_stmt_identity`. Every reader must call `StatementGate.admit` before writing lines:
      - Known identity, same closing balance: skip it and log at INFO.
      - Known identity, different balance: quarantine it for treasury. Never overwrite.
      - Opening balance differs from the previous closing balance: hold it, and all later ones for that account, until the missing statement arrives.

      A violation of that constraint means some code went around the gate. Don't dedupe single lines, since two identical payments on one day are normal.
  - slug: recon-closed-day-reversals
    chat: 3
    title: Signed-off days are read-only; mistakes are reversed in the open day
    category: decision
    keywords: [sign-off, closed day, unmatch, reversal, four eyes, audit, 冲正]
    sources: [src/main/java/recon/close/DayClose.java, src/main/java/recon/match/ReversalService.java]
    answer: |
      Once the controller signs off a business date, its rows in `match_group` and `recon_break` are never updated or deleted. Internal audit recomputes the sign-off hash every quarter.

      To undo a match from such a day, call `ReversalService.propose(groupId, reason, maker)`. After approval it writes a reversal dated in the current open day, and both sides return to the pool with their original age.

      The approver must be a different person from the maker, and the batch user `svc_recon` can be neither. There is no reopen operation, not even for admins. Entries that arrive late for a signed-off date go into the open day with `original_date` filled in. Matches in the open day can simply be deleted.
  - slug: recon-business-date-parameter
    chat: 3
    title: The business date is a job parameter, and days are counted per currency
    category: preference
    keywords: [business date, holiday, calendar, LocalDate.now, job parameter, ageing, 工作日]
    sources: [src/main/java/recon/core/SettlementCalendar.java]
    answer: Take the date from the `businessDate` job parameter, never `LocalDate.now()`, because the night run crosses midnight. Count days with `SettlementCalendar.forCurrency(ccy)`, which skips weekends and that currency's holidays.
  - slug: recon-break-ageing-writeoff
    chat: 4
    title: Escalation and write-off limits for open breaks
    category: decision
    keywords: [break, ageing, escalation, write-off, threshold, suspense, 未达账项]
    sources: [src/main/java/recon/breaks/AgeingPolicy.java]
    answer: |
      Agreed with the controller. Age is in business days from the value date, not from the day we noticed.

      - At 3 days a break goes to the account's owner, at 10 to the head of treasury operations.
      - Differences up to EUR 5.00 or its equivalent may be written off automatically to GL 7940 once they are 20 days old, capped at EUR 200 per account per month.
      - Unidentified incoming cash is never written off, however small. It moves to suspense account 2990 at 30 days.

      Accounts flagged `client_money` are outside all of this: no write-off and no suspense, and any shortfall is reported to compliance the same day. Adding a comment or reassigning a break does not reset its age.
  - slug: recon-keyset-reader
    chat: 5
    title: Offset paging skipped rows while the writer changed their status
    category: lesson
    keywords: [Spring Batch, paging, JpaPagingItemReader, skipped rows, keyset, control total]
    sources: [src/main/java/recon/batch/KeysetReader.java]
    answer: A step failed with `ControlTotalMismatch` after reading about half its rows, because `JpaPagingItemReader` paged by offset over `status = 'OPEN'` while the writer was closing them. Any step that changes the column it filters on must use `KeysetReader`.
  - slug: recon-orlund-cp850
    chat: 2
    title: Orlund's MT940 files are IBM850, not UTF-8
    category: lesson
    keywords: [MT940, charset, encoding, MalformedInputException, IBM850, Orlund, 编码]
    sources: [src/main/java/recon/ingest/Mt940Reader.java]
    answer: "`MalformedInputException: Input length = 1` came from an umlaut in field 86 of an Orlund file, which is IBM850. Open every bank file with `BankProfile.charset()`. ISO-8859-1 stops the exception but garbles payer names."
  - slug: recon-mask-account-numbers
    chat: 6
    title: Account numbers and remittance text stay inside the application
    category: preference
    keywords: [IBAN, masking, logging, remittance text, personal data, Redact, 脱敏]
    sources: [src/main/java/recon/core/Redact.java]
    answer: In logs, mails and chat alerts, pass IBANs through `Redact.iban` (last four only) and leave out payer names and remittance text altogether. Quote the line id so that ops can look it up.
  - slug: recon-ledger-extract-marker
    chat: 7
    title: The ledger extract is complete only when its marker row exists
    category: fact
    keywords: [ledger extract, GL_STAGE, marker, schedule, upstream, month end]
    sources: [src/main/java/recon/ingest/LedgerReadyTasklet.java]
    answer: The ERP fills `GL_STAGE` in several commits, usually by 01:30 but as late as 04:00 at month end. Nothing may read it until `GL_EXTRACT_DONE` has a row for that business date; a non-empty table proves nothing.
  tasks:
  - prompt: We've opened a yen account at Hoshimi Trust and they only do CSV (date, ref, DR/CR, amount, running balance). Write the importer.
    needs: [recon-statement-redelivery, recon-signed-minor-units]
  - prompt: Lots of USD wires land 15 or 25 short because a correspondent takes a cut. Can you get the engine to pair those up with the receivable?
    needs: [recon-match-pass-order]
  - prompt: add a nightly step that clears out the old penny differences, there's about 6000 sitting in the queue
    needs: [recon-break-ageing-writeoff, recon-keyset-reader, recon-business-date-parameter]
  - prompt: Ops need an endpoint for when they spot that a payment from last month got paired with the wrong entry.
    needs: [recon-closed-day-reversals]
  direct:
  - {prompt: "what's the most we can write off automatically?", needs: recon-break-ageing-writeoff}
  - {prompt: "remind me what order the match rules go in", needs: recon-match-pass-order}
  - {prompt: "ok to put the full IBAN in a debug log line?", needs: recon-mask-account-numbers}
  - {prompt: "how do we know the ERP has finished sending the ledger", needs: recon-ledger-extract-marker}
  indirect:
  - {prompt: "Wednesday's and Thursday's files for the payroll account are both on the sftp but the screen is stuck on Monday", needs: recon-statement-redelivery}
  - {prompt: "the Kuwait figures in my new export are all ten times too big", needs: recon-signed-minor-units}
  - {prompt: "could we kick the whole thing off at 11pm instead? Singapore wants results earlier", needs: recon-ledger-extract-marker}
  - {prompt: "two customers each sent 750.00, looks like there are two obvious 750.00 entries for them, and it left all four alone. why", needs: recon-match-pass-order}
  errors:
  - command: ./gradlew bootRun --args='--job=reassignBreaks businessDate=2025-05-13'
    output: |
      INFO  o.s.batch.core.job.SimpleStepHandler : Executing step: [reassignOpen]
      ERROR o.s.batch.core.step.AbstractStep : Exception in afterStep callback in step reassignOpen in job reassignBreaks
      recon.batch.ControlTotalMismatch: expected 8000 items, read 4000, written 4000
          at recon.batch.ControlTotalListener.afterStep(ControlTotalListener.java:47)
          at org.springframework.batch.core.step.AbstractStep.execute(AbstractStep.java:268)
      > Task :bootRun FAILED
    needs: recon-keyset-reader
  - command: ./gradlew test --tests '*BalancePreviewTest'
    output: |
      BalancePreviewTest > readsAprilSample() FAILED
          java.nio.charset.MalformedInputException: Input length = 1
              at java.base/java.nio.charset.CoderResult.throwException(CoderResult.java:279)
              at java.base/java.io.BufferedReader.readLine(BufferedReader.java:400)
              at java.base/java.nio.file.Files.readAllLines(Files.java:3433)
              at recon.tools.BalancePreview.load(BalancePreview.java:31)
      4 tests completed, 1 failed
    needs: recon-orlund-cp850
  - command: java -jar build/libs/recon.jar --job=backfillArchive dir=archive/2025-02
    output: |
      INFO  recon.tools.ArchiveBackfill : 37 files found
      ERROR o.s.batch.core.step.AbstractStep : Encountered an error executing step loadArchive
      org.springframework.dao.DuplicateKeyException: PreparedStatementCallback; SQL [insert into bank_statement (account_id, yr, stmt_no, page) values (?, ?, ?, ?)]
      Caused by: org.postgresql.util.PSQLException: ERROR: duplicate key value violates unique constraint "uq_stmt_identity"
        Detail: Key (account_id, yr, stmt_no, page)=(118, 2025, 29, 1) already exists.
    needs: recon-statement-redelivery
  files:
  - {path: src/main/java/recon/match/MatchPipeline.java, needs: [recon-match-pass-order]}
  - {path: src/main/java/recon/breaks/AgeingPolicy.java, needs: [recon-break-ageing-writeoff]}
  unrelated:
    prompts: ["make BankContactDto a record", "freeze the header row in the breaks spreadsheet", "bump the gradle wrapper", "README spells it 'reconcilation' in three places", "replace that switch statement with pattern matching", "thanks, squash those two commits"]
    errors:
    - command: ./gradlew compileJava
      output: |
        src/main/java/recon/web/VersionController.java:19: error: cannot find symbol
                return Map.of("version", build.getVersion());
                       ^
          symbol:   variable Map
          location: class VersionController
        1 error
        BUILD FAILED in 3s
    - command: ./gradlew checkstyleMain
      output: |
        [ant:checkstyle] [ERROR] src/main/java/recon/web/StatementPage.java:8:8: Unused import - java.util.Set. [UnusedImports]
        Execution failed for task ':checkstyleMain'.
        > Checkstyle rule violations were found.
    files: [config/checkstyle/checkstyle.xml, src/main/java/recon/web/VersionController.java]

- name: held-card-game-server
  language: en
  notes:
  - slug: cards-per-seat-projection
    chat: 1
    title: Clients only ever receive a projection of the table
    category: decision
    keywords: [hidden information, view, hand, spectator, projection, cheating, 手牌]
    sources: [crates/engine/src/view.rs]
    answer: |
      `GameState` deliberately has no `Serialize`. Everything that leaves the server is built by `view::project(&state, viewer)`.

      - `Viewer::Seat(n)` gets its own hand and only the card counts of the others, its partner included.
      - `Viewer::Spectator` gets no hands and is fed 45 seconds late, because people were coaching over voice chat.
      - Face-down cards carry a `Handle` that is re-rolled on each shuffle, never a `CardId`. A beta client learned to follow the ids through the deck.

      Bots and hints work from the seat's projection too, so they know no more than a person would. `Viewer::Omniscient` is allowed only once the whole match has ended, not between rounds.
  - slug: cards-seeded-engine-replay
    chat: 1
    title: A match is its seed plus its action log
    category: decision
    keywords: [determinism, replay, seed, RNG, shuffle, action log, rules version, 回放]
    sources: [crates/engine/src/apply.rs, crates/engine/src/rng.rs]
    answer: |
      We store no snapshots. Crash recovery, replays and dispute reviews all re-run `apply` over the action log, so the engine has to give the same result forever.

      All randomness comes from `state.rng`, a ChaCha20 seeded when the match is created, through our own `rng::shuffle`. No `thread_rng`, no clock and no I/O in the engine crate; a timeout enters the log as an ordinary action.

      Any change to scoring, legal moves or the number of RNG draws needs a new `RULES_VERSION`, with the old behaviour kept behind `if state.rules < N`. That goes for bug fixes as well. Files in `tests/golden` are never regenerated to make a test pass. The seed stays secret until the match is over.
  - slug: cards-hashmap-order-divergence
    chat: 2
    title: HashMap iteration order made golden tests flaky
    category: lesson
    keywords: [HashMap, BTreeMap, iteration order, flaky, state hash, golden test]
    sources: [crates/engine/src/melds.rs]
    answer: "`state hash diverged` showed up in about one run in four because melds were scored in `HashMap` order. Use `BTreeMap` and `BTreeSet` in the engine; a fixed hasher only hides it until the next toolchain update."
  - slug: cards-disconnect-grace
    chat: 3
    title: What happens to a seat when its player drops
    category: decision
    keywords: [disconnect, reconnect, grace period, bot takeover, abandon, turn timer, 掉线]
    sources: [crates/server/src/table/presence.rs]
    answer: |
      A dropped player keeps the seat for 90 seconds. The turn timer keeps running, since pausing it let losing players stall by switching to airplane mode; on expiry the server plays their lowest legal card.

      After 90 seconds, or three expired turns in a row, a bot takes over. The player can reclaim the seat until the end of that round. After that it counts as an abandon, with a 15 minute ban from the ranked queue.

      Leaving on purpose is an immediate abandon and the bot finishes for them, so the other three always get to play the match out. Private tables have no bans and wait up to ten minutes. If the server caused the drop, close with `Reason::Server`, which stops all these clocks.
  - slug: cards-table-actor-no-await
    chat: 4
    title: One slow socket froze a whole table
    category: lesson
    keywords: [actor, tokio, backpressure, try_send, mailbox, stall, broadcast, 阻塞]
    sources: [crates/server/src/table/actor.rs]
    answer: |
      The watchdog logged `table tick overran` and then `mailbox full`. The table actor was awaiting `tx.send` to a phone on a bad connection, and everyone else's moves queued up behind it.

      The actor loop may await nothing but its own mailbox and timers:
      1. Send to clients with `Outbox::offer`, a `try_send` on a 64-slot queue. If that is full, drop the connection and let it resync.
      2. Spawn database and HTTP calls, and have the result come back as a `TableMsg`.
      3. Run anything CPU-heavy, such as bot search, in `spawn_blocking`.

      We tried unbounded channels, and one stuck client grew to 2 GB overnight. Making the mailbox bigger only delays the same stall.
  - slug: cards-wire-append-only
    chat: 5
    title: Wire enums are append-only
    category: lesson
    keywords: [protocol, postcard, enum variant, compatibility, old clients, decode error, 协议]
    sources: [crates/proto/src/messages.rs]
    answer: Inserting a variant in the middle of `ServerMsg` gave shipped clients `DeserializeUnexpectedEnd`, since postcard encodes by position. Add variants only at the end, never add fields to existing ones, and send a new variant only when `conn.proto` is high enough to know it.
  - slug: cards-rating-eligibility
    chat: 6
    title: Only queue matches move ratings
    category: decision
    keywords: [rating, Glicko, ranked, private table, provisional, leaderboard, 排位]
    sources: [crates/server/src/rating.rs]
    answer: Ratings change only for tables made by the ranked queue; private tables and rematches are unrated, to stop win trading. A rating is provisional for the first 12 matches and must not be shown or listed anywhere until then.
  - slug: cards-preset-phrases-only
    chat: 6
    title: No free text between players
    category: decision
    keywords: [chat, emotes, preset phrases, moderation, age rating, collusion]
    sources: [crates/server/src/phrases.rs]
    answer: Players can send each other only a `PhraseId` from the preset list, at most one every five seconds. We have no moderators and the store age rating depends on it, so table names and invitations can't carry typed text either.
  - slug: cards-chips-through-journal
    chat: 7
    title: Chips move through the journal
    category: preference
    keywords: [chips, wallet, journal, balance, reward, transfer key, 筹码]
    sources: [crates/server/src/wallet.rs]
    answer: Move chips with `wallet::transfer(from, to, amount, key)`, with grants coming from `Account::House` and a key derived from the event so that a repeat does nothing. `players.chips` is only a cache, rebuilt from the journal every night.
  - slug: cards-paused-tokio-tests
    chat: 4
    title: Timer tests run on paused time
    category: preference
    keywords: [tests, tokio, start_paused, sleep, Instant, timers]
    sources: [crates/server/tests/common/mod.rs]
    answer: Test timers with `#[tokio::test(start_paused = true)]` and `time::advance`, not real sleeps or shortened constants. Server code has to use `tokio::time::Instant` for that to work.
  tasks:
  - prompt: I want people to be able to click a friend who's mid-game and watch. Server side only for now, including whatever new messages it takes.
    needs: [cards-per-seat-projection, cards-wire-append-only, cards-table-actor-no-await]
  - prompt: Last trick should be worth 10 bonus points and we're giving 5. Fix please.
    needs: [cards-seeded-engine-replay]
  - prompt: write a harder bot, monte carlo or something, it can think for about a second per move
    needs: [cards-per-seat-projection, cards-table-actor-no-await]
  - prompt: Every Sunday night, give the 50 best players 2000 chips each.
    needs: [cards-chips-through-journal, cards-rating-eligibility]
  direct:
  - {prompt: "how long does someone have to reconnect before the bot gets their seat", needs: cards-disconnect-grace}
  - {prompt: "can I sort the ServerMsg variants alphabetically?", needs: cards-wire-append-only}
  - {prompt: "do private games count for rank", needs: cards-rating-eligibility}
  - {prompt: "where's the shuffle supposed to get its randomness from?", needs: cards-seeded-engine-replay}
  indirect:
  - {prompt: "1-star review: 'went through a tunnel and the game threw away my 3 of clubs for me'. is that us?", needs: cards-disconnect-grace}
  - {prompt: "I topped that guy up by 500 in psql yesterday and today it's gone", needs: cards-chips-through-journal}
  - {prompt: "would be cute if the winner could type a little message for the losers", needs: cards-preset-phrases-only}
  - {prompt: "the afk case I added makes CI sit there for a minute and a half doing nothing", needs: cards-paused-tokio-tests}
  errors:
  - command: cargo test -p engine --test golden
    output: |
      running 24 tests
      test four_player_tied_melds ... FAILED
      ---- four_player_tied_melds stdout ----
      thread 'four_player_tied_melds' panicked at crates/engine/tests/golden.rs:58:9:
      state hash diverged at action 41: run 1 = 9f03c1aa, run 2 = 27be604d
      test result: FAILED. 23 passed; 1 failed; 0 ignored
    needs: cards-hashmap-order-divergence
  - command: cargo run --release -p loadtest -- --local --tables 200
    output: |
      INFO loadtest: 800 clients seated
      WARN server::watchdog: table tick overran table=131 elapsed=4.82s last_msg=RoundEnded
      WARN server::watchdog: table tick overran table=77 elapsed=6.10s last_msg=RoundEnded
      ERROR server::conn: mailbox full, dropping PlayCard table=77 seat=2
      Error: p99 move latency 5930ms exceeds budget 150ms
    needs: cards-table-actor-no-await
  - command: cargo test -p proto --test compat
    output: |
      running 6 tests
      test v14_reads_trick_won ... FAILED
      thread 'v14_reads_trick_won' panicked at crates/proto/tests/compat.rs:33:62:
      called `Result::unwrap()` on an `Err` value: DeserializeUnexpectedEnd
      note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace
      test result: FAILED. 5 passed; 1 failed; 0 ignored
    needs: cards-wire-append-only
  files:
  - {path: crates/engine/src/view.rs, needs: [cards-per-seat-projection]}
  - {path: crates/server/src/table/presence.rs, needs: [cards-disconnect-grace]}
  unrelated:
    prompts: ["add a --port flag with clap", "what's the difference between Cow and Arc<str> again", "put a table of the crates in the README", "the docker image is 1.4GB, do a multi-stage build", "rename the test helper mk_card to card", "yep go ahead"]
    errors:
    - command: cargo check -p server
      output: |
        error[E0382]: borrow of moved value: `path`
          --> crates/server/src/cli.rs:27:31
        26 |     let cfg = load(path)?;
           |                    ---- value moved here
        27 |     info!("loaded config {}", path.display());
           |                               ^^^^ value borrowed here after move
        error: could not compile `server` (bin "server") due to 1 previous error
    - command: cargo clippy -- -D warnings
      output: |
        error: unneeded `return` statement
          --> crates/server/src/health.rs:14:5
        14 |     return StatusCode::OK;
           = note: `-D clippy::needless-return` implied by `-D warnings`
    files: [rustfmt.toml, crates/server/src/health.rs]

- name: held-survey-weighting-r
  language: en
  notes:
  - slug: svy-trim-inside-rake
    chat: 1
    title: Trimming happens inside the raking loop
    category: decision
    keywords: [raking, trimming, cap, extreme weights, convergence, IPF, 加权]
    sources: [R/rake.R, R/trim.R]
    answer: |
      Trimming once at the end pulled the margins off by up to two points, so we alternate: a full raking cycle, then trim, then spread the trimmed mass over the untrimmed cases, and repeat.

      The default bounds are 0.25 and 4. They apply to the adjustment factor (final weight over base weight), not to the weight itself, so a deliberate oversample is not flattened.

      The fit has converged when every margin is within 1e-6 of its target share and no factor is out of bounds. After 200 cycles we raise `rakewell_no_convergence` and name the worst margin. We never return the last iterate with only a warning, and never loosen the bounds for the user. Every calibration method goes through `fit_bounded()` to get this behaviour.
  - slug: svy-rows-never-dropped
    chat: 2
    title: One weight per input row, and missing answers are not a category
    category: decision
    keywords: [missing values, NA, row order, ineligible, item nonresponse, complete cases, 缺失值]
    sources: [R/prepare.R]
    answer: |
      Every weighting function returns exactly `nrow(data)` weights in the input order, because users attach them with `df$w <-`. No `na.omit()`, `merge()` or sorting on the way; index with `match()`.

      A respondent with NA on one weighting variable gets factor 1 for that margin and is still adjusted on the others. The target shares for that margin apply to those who answered. We don't impute, and NA never becomes a level of its own.

      Ineligible cases and unit nonrespondents get weight 0, never NA, and are left out of n in all diagnostics. An NA in the base weight is an error. If more than 15% of a variable is missing, warn once and name the variable.
  - slug: svy-replicates-refit
    chat: 3
    title: Standard errors come from replicates that redo every adjustment
    category: decision
    keywords: [variance, replicate weights, bootstrap, standard error, PSU, strata, recipe, 方差]
    sources: [R/replicates.R]
    answer: |
      Resampling the finished weights ignores what calibration does to the variance, and the textbook formula ignores clustering. Neither is offered.

      `make_replicates()` draws a Rao-Wu bootstrap of PSUs within strata, 500 by default, from the base weights. It then reruns the whole recorded `recipe` on each replicate. So any new adjustment step has to register itself with `record_step()` and be re-runnable from its stored arguments, or it silently goes missing from the variance.

      All intervals and tests use `replicate_se()`. For a subgroup, zero the weights outside it instead of filtering rows before the draw. A stratum with a single PSU is an error unless the user sets `lonely = "collapse"`.
  - slug: svy-targets-by-label
    chat: 4
    title: Targets were lined up with factor levels by position
    category: lesson
    keywords: [targets, factor levels, labels, haven, SPSS, non-conformable, align_targets]
    sources: [R/targets.R]
    answer: |
      A user's SPSS file had regions in code order while the targets were alphabetical, and we weighted North to East's share without a word. With an unused level, the same code died with `non-conformable arrays`.

      Never combine `table(x)` and a target vector directly. `align_targets()` converts `haven_labelled` columns to their labels, drops levels that are both unused and untargeted, and matches by exact name.

      Unnamed targets are an error, and so is a sample category with no target. A positive target with no respondents is an error that suggests `collapse_levels()`; we don't merge categories automatically. Counts and percentages are both accepted and turned into shares there.
  - slug: svy-mean-one-scale
    chat: 1
    title: Weights average 1 unless the caller asks for population scale
    category: decision
    keywords: [scale, normalise, mean one, population total, grossing up, 归一化]
    sources: [R/scale.R]
    answer: Returned weights average 1 over the cases with positive weight; `scale = "population"` with `N` grosses them up. Anything that estimates a count or a total must check `attr(w, "scale")` and refuse mean-one weights.
  - slug: svy-imports-frozen
    chat: 5
    title: No new hard dependencies
    category: preference
    keywords: [dependencies, Imports, Suggests, base R, tidyverse, ggplot2, 依赖]
    sources: [DESCRIPTION]
    answer: Imports stays at stats, utils, graphics and rlang, because our statistics office users need approval for each package and are still on R 4.0 (so no `|>` or `\(x)`). survey and ggplot2 may be used only from Suggests, behind `rlang::check_installed()`.
  - slug: svy-preserve-user-rng
    chat: 3
    title: set.seed inside the package reset the user's random stream
    category: lesson
    keywords: [set.seed, RNG, Random.seed, reproducible, global state, 随机种子]
    sources: [R/utils-seed.R]
    answer: A bare `set.seed()` in our code made every iteration of a user's simulation identical, and the test helper now fails with `global state changed` when it happens. Take a `seed` argument and draw inside `with_local_seed()`, which restores `.Random.seed` on exit.
  - slug: svy-two-core-checks
    chat: 6
    title: Package checks allow two cores at most
    category: lesson
    keywords: [R CMD check, parallel, cores, mclapply, detectCores, as-cran]
    sources: [R/utils-parallel.R]
    answer: "`--as-cran` failed with `8 simultaneous processes spawned` after we defaulted to `detectCores()`. Get the worker count from `n_workers()`, which is 1 unless the user sets `options(rakewell.cores)`, and never set that above 2 in examples or tests."
  - slug: svy-synthetic-data-only
    chat: 5
    title: Only synthetic respondents go in the repository
    category: preference
    keywords: [example data, synthetic, microdata, confidential, fixtures, vignette]
    sources: [data-raw/townsfolk.R]
    answer: Examples, vignettes and tests use the generated `townsfolk` data. Files from clients or bug reports are never committed, even a few anonymised rows; reproduce their shape with `fake_sample()`.
  - slug: svy-small-base-suppression
    chat: 7
    title: Estimates on small effective bases are suppressed
    category: fact
    keywords: [effective sample size, Kish, suppression, small base, crosstab, 有效样本量]
    sources: [R/format.R]
    answer: Printed or exported estimates show a dash when the Kish effective n is under 30, and an asterisk from 30 to 49. The raw count doesn't decide it; `flag_base()` applies the rule.
  tasks:
  - prompt: Add weighted_crosstab(data, row, col, w) that prints percentages with 95% intervals.
    needs: [svy-replicates-refit, svy-small-base-suppression]
  - prompt: I'd like a propensity step before raking. Logistic model of who responded, then inverse probabilities. Some of the predictors are patchy.
    needs: [svy-replicates-refit, svy-rows-never-dropped]
  - prompt: can we get a ggplot dot chart of sample vs population share for each category, before and after weighting
    needs: [svy-imports-frozen, svy-targets-by-label]
  - prompt: Implement linear GREG as another method option next to raking.
    needs: [svy-trim-inside-rake, svy-replicates-refit]
  direct:
  - {prompt: "do we cap the weights before or after raking?", needs: svy-trim-inside-rake}
  - {prompt: "what happens to someone with NA for education", needs: svy-rows-never-dropped}
  - {prompt: "any objection to adding dplyr to Imports", needs: svy-imports-frozen}
  - {prompt: "what's our minimum base for showing a number", needs: svy-small-base-suppression}
  indirect:
  - {prompt: "user summed w over the smokers and got 412, she was expecting about 900 thousand", needs: svy-mean-one-scale}
  - {prompt: "the guy in issue 88 attached his panel's .sav, just drop it in tests/ so we have a regression case", needs: svy-synthetic-data-only}
  - {prompt: "there are 55 farmers in the sample, so why is their whole column dashes?", needs: svy-small-base-suppression}
  - {prompt: "couldn't we make the CIs way faster by fitting once and resampling what comes out", needs: svy-replicates-refit}
  errors:
  - command: Rscript -e 'devtools::test(filter = "poststrat")'
    output: |
      ── Error ('test-poststrat.R:44:3'): works on a subset of regions ──
      Error in `as.array(goal)/observed`: non-conformable arrays
      Backtrace:
       1. └─rakewell::poststratify(south, list(region = shares)) at test-poststrat.R:44:3
       2.   └─rakewell:::cell_factors(x, goal, w) at rakewell/R/poststrat.R:27:3
      [ FAIL 1 | WARN 0 | SKIP 0 | PASS 18 ]
    needs: svy-targets-by-label
  - command: R CMD check --as-cran rakewell_0.7.0.tar.gz
    output: |
      * checking examples ... ERROR
      Running examples in 'rakewell-Ex.R' failed
      > compare_schemes(townsfolk, schemes)
      Error in .check_ncores(cores) : 12 simultaneous processes spawned
      Calls: compare_schemes -> <Anonymous> -> .check_ncores
      Execution halted
      Status: 1 ERROR
    needs: svy-two-core-checks
  - command: Rscript -e 'devtools::test(filter = "split")'
    output: |
      ── Failure ('test-split.R:12:3'): split_half() has no side effects ──
      global state changed
      `before$.Random.seed[2:4]`: 624 -169270483 -442010614
       `after$.Random.seed[2:4]`: 211  505784231 1320985402
      [ FAIL 1 | WARN 0 | SKIP 0 | PASS 6 ]
    needs: svy-preserve-user-rng
  files:
  - {path: R/trim.R, needs: [svy-trim-inside-rake]}
  - {path: R/targets.R, needs: [svy-targets-by-label]}
  unrelated:
    prompts: ["bump the dev version and start a new NEWS heading", "the hex logo is too big on the pkgdown home page", "add a CITATION file", "change 'weighing' to 'weighting' in the intro vignette title", "what does @inheritParams do exactly", "run styler over everything"]
    errors:
    - command: Rscript -e 'devtools::load_all()'
      output: |
        ℹ Loading rakewell
        Error in `load_all()`:
        ! Failed to load 'R/zzz.R'
        Caused by error in `parse()`:
        ! R/zzz.R:9:1: unexpected '}'
        Execution halted
    - command: Rscript -e 'pkgdown::build_reference_index()'
      output: |
        Error in `build_reference_index()`:
        ! In _pkgdown.yml, 1 topic missing from index: "print.rakewell_fit".
        ℹ Either add to the reference index or use `@keywords internal` to drop from the index.
        Execution halted
    files: [_pkgdown.yml, inst/WORDLIST]

- name: held-door-lock-firmware
  language: en
  notes:
  - slug: lock-bolt-drive-sequence
    chat: 1
    title: Only the bolt task drives the motor, and never against an open door
    category: decision
    keywords: [motor, bolt, jam, stall current, door sensor, H-bridge, 电机]
    sources: [src/bolt/bolt_task.c]
    answer: |
      Everything asks through `bolt_request(dir, source)`; nothing else touches the H-bridge.

      - Extend only after the reed switch has read closed for 2 s without a break. Otherwise the request is refused, not queued: a bolt thrown early splintered a tester's door frame.
      - Stop on the hall end stop, on more than 900 mA for 60 ms, or after 1.5 s, whichever comes first.
      - On a stall, back off and retry once. A second stall reports `BOLT_JAMMED` and we stay put until a person acts, as more tries strip the nylon gear.

      Report "locked" only from the hall sensor, never because the command finished. If the thumbturn moves, cut drive at once and leave the motor off for 5 s, so that we never fight someone trying to get out.
  - slug: lock-wrong-pin-lockout
    chat: 2
    title: Lockout after wrong codes
    category: decision
    keywords: [PIN, lockout, failed attempts, keypad, credential, counter, 密码锁定]
    sources: [src/auth/attempts.c]
    answer: |
      Five wrong entries disable the outside panel for 60 s. Each further wrong entry doubles that, up to 30 minutes, and only a valid unlock clears it.

      There is one counter for every credential presented at the outside panel, whatever its kind. Wrap each check in `attempt_begin()` and `attempt_finish(ok)`. The first saves the incremented count before the comparison, so taking out the batteries gains nothing, and the wait starts over after a reboot.

      Unknown, expired and out-of-schedule credentials all get the same beep and the same red light after the same 400 ms. A paired owner's phone and the inside thumbturn keep working throughout, so that a child playing with the keys can't shut the family out.
  - slug: lock-battery-tiers
    chat: 3
    title: What is switched off as the battery runs down
    category: decision
    keywords: [battery, low voltage, threshold, reserve, alkaline, power tier, 低电量]
    sources: [src/power/battery.c]
    answer: |
      The four AA cells are measured under load, 40 ms into a motor run. Resting voltage looks healthy almost to the end, so don't sample at idle; read `battery_tier()`.

      - LOW, under 4.6 V: warn the app and blink amber after each unlock.
      - CRITICAL, under 4.2 V: no firmware updates, no backlight, and no locking that a person didn't ask for on the spot.
      - RESERVE, under 3.9 V: the motor only retracts. What's left is kept for about 30 unlocks.

      Being unable to lock by motor is acceptable; leaving someone on the doorstep is not. Tiers only go down, because cells recover a little on a warm afternoon, and are reset only when the battery cover has been opened.
  - slug: lock-flash-erase-radio
    chat: 4
    title: Direct flash erases collided with the radio
    category: lesson
    keywords: [flash, page erase, BLE, link layer assert, store_put, wear, settings, 闪存]
    sources: [src/store/store.c]
    answer: |
      Units reset with `LL_ASSERT: missed anchor` when a setting was saved while a phone was connected. A page erase halts the CPU for 85 ms, and the link layer misses its slot.

      Never call `hal_flash_erase` or `hal_flash_write` from feature code. Persist through `store_put(key, buf, len, done_cb)`, which appends a record with a CRC and does its erasing in slices between radio events. It also waits for the motor to stop, since the supply dips then.

      The call is asynchronous: the buffer must outlive it, and the app may be told "saved" only from `done_cb`. Pages are good for 10,000 erases, so write on change and never on a timer. Key numbers are never reused.
  - slug: lock-untrusted-rtc
    chat: 2
    title: Wall time is unknown after a power loss
    category: fact
    keywords: [RTC, clock, time sync, schedule, guest code, battery swap, 时钟]
    sources: [src/sys/walltime.c]
    answer: The RTC has no backup cell, so `walltime_valid()` is false from power-up until an owner's phone syncs it. Until then anything with a schedule or an expiry is refused, while permanent codes still work. Use `uptime_ms()` for durations.
  - slug: lock-i2c-sleep-leak
    chat: 5
    title: An I2C bus left enabled costs 400 uA in sleep
    category: lesson
    keywords: [sleep current, I2C, TWIM, power budget, bus_release, 功耗]
    sources: [src/hal/i2c_bus.c]
    answer: The bench test showed about 430 uA asleep against our 35 uA budget, because a driver returned early and left TWIM enabled. Put every transfer between `bus_acquire()` and `bus_release()`, error paths included, and don't hold the bus from init.
  - slug: lock-timer-callback-stack
    chat: 5
    title: Timer callbacks only post events
    category: lesson
    keywords: [FreeRTOS, timer callback, stack overflow, Tmr Svc, app_post, 栈溢出]
    sources: [src/sys/events.c]
    answer: We got `stack overflow in Tmr Svc` from formatting and encrypting inside a software timer callback. That task has 512 bytes and there is no RAM to enlarge it, so a callback should call `app_post(EVT_x)` and return.
  - slug: lock-ota-confirm-rollback
    chat: 6
    title: A new image must confirm itself, and versions only go up
    category: decision
    keywords: [OTA, firmware update, bootloader, rollback, self-test, security counter, 固件升级]
    sources: [src/ota/confirm.c]
    answer: The bootloader reverts a new image unless it passes self-test and calls `ota_confirm()` within 60 s of first boot. Once it is confirmed, older images are refused for good, so a bad release is undone by shipping the old code under a higher version.
  - slug: lock-audit-slot-only
    chat: 7
    title: Every entry is audited by slot number, never by secret
    category: preference
    keywords: [audit log, history, slot, secrets, UART, logging, 开锁记录]
    sources: [src/audit/audit.c]
    answer: Every accepted or rejected credential needs an `audit_add(kind, slot, result)`. Digits, tag ids and keys never go into the audit log or out over UART, even in debug builds; a rejected entry is recorded as slot 0xFF and nothing more.
  - slug: lock-rev-b-reed-inverted
    chat: 1
    title: The reed switch is inverted on rev B boards
    category: fact
    keywords: [board revision, rev B, reed switch, polarity, GPIO, strap pins]
    sources: [src/board/board.c]
    answer: The reed input reads high for closed on rev B and low for closed on rev C, and one image serves both. Call `board_door_closed()` rather than reading the pin.
  tasks:
  - prompt: Product wants the door to lock itself 30 seconds after it's been unlocked. Hardcode the delay for now.
    needs: [lock-bolt-drive-sequence, lock-battery-tiers, lock-timer-callback-stack]
  - prompt: The NFC reader is on the I2C header now. Write the driver and let an enrolled fob open the door.
    needs: [lock-wrong-pin-lockout, lock-i2c-sleep-leak, lock-audit-slot-only]
  - prompt: add cleaner codes, set from the app, that only work e.g. Tuesdays 9 to 12
    needs: [lock-untrusted-rtc, lock-flash-erase-radio, lock-wrong-pin-lockout]
  - prompt: Add a BLE characteristic for beeper volume, 0-3. It should survive a restart.
    needs: [lock-flash-erase-radio]
  direct:
  - {prompt: "how many bad PINs until the keypad shuts off, and for how long?", needs: lock-wrong-pin-lockout}
  - {prompt: "what are the low battery cutoffs", needs: lock-battery-tiers}
  - {prompt: "do we retry when the bolt jams?", needs: lock-bolt-drive-sequence}
  - {prompt: "what makes the bootloader roll an update back", needs: lock-ota-confirm-rollback}
  indirect:
  - {prompt: "host put in fresh AAs and now her renter can't get in, though her own number works fine", needs: lock-untrusted-rtc}
  - {prompt: "2.6 is a mess. can we just push 2.5 back out to everyone tonight", needs: lock-ota-confirm-rollback}
  - {prompt: "support would love to see what people actually typed when they say it didn't let them in", needs: lock-audit-slot-only}
  - {prompt: "my ajar chime works on my desk but on the older units it goes off when the door is shut", needs: lock-rev-b-reed-inverted}
  errors:
  - command: make hil TEST=rename_while_connected
    output: |
      [00:00:04.112] ble: connected, interval 30 ms
      [00:00:05.870] gatt: write handle 0x002a len 11
      [00:00:05.957] FATAL LL_ASSERT: missed anchor (late by 61204 us)
      [00:00:00.003] boot: reset reason SOFT_FAULT
      FAIL rename_while_connected: peer disconnected before write response
      make: *** [Makefile:96: hil] Error 1
    needs: lock-flash-erase-radio
  - command: python3 tools/bench.py --profile idle
    output: |
      flashing build/lock.hex ... ok
      settling 10 s, sampling 60 s
      advertising peak   6.9 mA    ok
      sleep floor        441.7 uA  FAIL (limit 35.0)
      projected life     6.1 months
    needs: lock-i2c-sleep-leak
  - command: make hil TEST=heartbeat
    output: |
      [00:00:00.214] app: ready
      [00:01:00.216] FATAL stack overflow in Tmr Svc
        pc=0x0002b1f4 lr=0x0002a90d psp=0x20003e18
        #0 _svfprintf_r
        #1 snprintf
        #2 heartbeat_cb src/diag/heartbeat.c:38
      make: *** [Makefile:96: hil] Error 1
    needs: lock-timer-callback-stack
  files:
  - {path: src/bolt/bolt_task.c, needs: [lock-bolt-drive-sequence]}
  - {path: src/store/store.c, needs: [lock-flash-erase-radio]}
  unrelated:
    prompts: ["add a make target that generates compile_commands.json", "doxygen comments for ringbuf.h please", "why does this macro need do { } while (0)", "make the unlock jingle a semitone higher", "CI should keep the .map file as an artifact", "looks good, open the PR"]
    errors:
    - command: make
      output: |
        CC src/ui/melody.c
        src/ui/melody.c: In function 'melody_length':
        src/ui/melody.c:41:9: error: unused variable 'rest' [-Werror=unused-variable]
        cc1: all warnings being treated as errors
        make: *** [Makefile:58: build/melody.o] Error 1
    - command: make unit
      output: |
        /usr/bin/ld: build/host/test_hex.o: in function `test_roundtrip':
        test_hex.c:(.text+0x3c): undefined reference to `hex_decode'
        collect2: error: ld returned 1 exit status
        make: *** [Makefile:81: unit] Error 1
    files: [.clang-format, src/ui/melody.c]

- name: held-连锁药店会员
  language: zh
  notes:
  - slug: yaodian-points-eligible-amount
    chat: 1
    title: 积分只按可积分商品的自费实付计算
    category: decision
    keywords: [积分, 医保, 处方药, 自费, 实付金额, 分摊, points]
    sources: [src/points/points-base.ts]
    answer: |
      和合规部定的口径：处方药、含麻黄碱类复方制剂不积分，也不参加任何赠送、满减和多倍活动。医保支付的部分一律不积分，统筹和个人账户都算医保；券和积分抵掉的金额同样不算。

      一单里混合支付时，先把医保金额摊到医保目录内的商品行，再把优惠按金额比例摊到参加活动的行，剩下的自费实付才是基数。每满 1 元积 1 分，整单汇总后向下取整，不要逐行取整。

      会员日、生日、等级的倍数不叠乘，只取最高的一个。基数统一调 `calcPointsBase(order)`，不要直接拿 `order.payAmount`，收银机传上来的这个字段是含医保的。各类消费达标活动也用这个基数。
  - slug: yaodian-points-batches-refund
    chat: 1
    title: 积分按批次记账，退货退回原批次
    category: decision
    keywords: [积分批次, 过期, 退货, 先进先出, 负积分, 流水, ledger]
    sources: [src/points/ledger.service.ts]
    answer: |
      每次发放生成一个批次，到获得之日的次年 12 月 31 日过期，使用时先扣最早到期的批次。`member.points` 只是汇总缓存，每晚按流水重算，任何增减都必须走 `PointsLedger.post()`，流水只增不改。

      退货时按原单当时的倍数扣回所得积分，不按退货当天的规则。部分退货要用剩余商品重算一遍，再扣差额。余额不够就记成负数，以后获得的先补欠账；不能因此拒绝退货，也不能从退款里扣钱。

      原单用掉的积分退回原来的批次，有效期不变；原批次已经过期的，另给 30 天宽限。余额为负期间不能兑换礼品，但会员价照常享受。
  - slug: yaodian-purchase-history-consent
    chat: 2
    title: 购药记录和慢病标签的使用范围
    category: decision
    keywords: [隐私, 购药记录, 慢病标签, 单独同意, 敏感信息, 导出, consent]
    sources: [src/privacy/consent.service.ts]
    answer: |
      法务的结论：购药明细、慢病标签、血压血糖记录都属于敏感个人信息，入会时勾选的总协议不够。凡是拿这些数据圈人、做推荐或发提醒，都要先过 `Consent.has(memberId, 'HEALTH')`；撤回立即生效，所以发送那一刻还要再查一次。

      短信和微信通知里不能出现药名、病名，也不能写“您的降压药”这类能猜出病情的话，只写“您有一条健康服务提醒”，登录小程序后才看得到详情。之前有顾客的消息被家人看到，投诉到了总部。

      门店里只有执业药师角色能看明细，普通店员只能看等级、积分和券。给厂家的数据只能是汇总数，不足 20 人的分组不出，名单即使打了码也不给。
  - slug: yaodian-pos-offline-replay
    chat: 3
    title: 收银机断网补传导致重复入账
    category: lesson
    keywords: [POS, 离线补传, 幂等, 小票号, 重复积分, 唯一索引, 交易时间]
    sources: [src/pos/upload.service.ts]
    answer: |
      城西店断网半天，恢复后收银机把同一批小票传了三遍，六百多位会员多得了积分。小票号每台机器每天从 0001 重新开始，单靠它不能判重；请求里的 `requestId` 每次重试都会变，也不能用。

      现在以门店号、机号、营业日、小票号四项做唯一索引 `uk_pos_ticket`。所有接收小票的入口都要走 `acceptTicket()`：撞到 `ER_DUP_ENTRY` 说明已经处理过，要返回成功和第一次的结果。如果返回 500，收银机会一直重发这一张，后面的全部堵住。

      补传最晚可能迟到 72 小时，活动是否有效、算几倍，都按小票上的 `soldAt` 判断，不按服务器收到的时间。退货单比原单先到的，先挂起等原单。
  - slug: yaodian-phone-not-identity
    chat: 4
    title: 手机号不是会员的唯一标识
    category: fact
    keywords: [手机号, 会员号, 家庭卡, 共用号码, 合并, memberId]
    sources: [src/member/member-lookup.ts]
    answer: 很多老人登记的是子女的手机号，一个号码最多挂 4 个会员，这不是脏数据。业务一律用 `memberId` 关联；按号码查到多人时必须让人选，不能取第一条，也不能自动合并。
  - slug: yaodian-outreach-gateway
    chat: 2
    title: 给会员发消息统一走 Outreach
    category: preference
    keywords: [短信, 微信通知, 频控, 退订, 免打扰, Outreach]
    sources: [src/outreach/outreach.service.ts]
    answer: 除验证码外，发给会员的消息都调 `Outreach.enqueue()`，不要直接用短信 SDK。它会过滤已退订的人，限制每个号码 7 天最多 2 条，并把 20 点到次日 9 点的消息顺延到上午。
  - slug: yaodian-franchise-stored-value
    chat: 5
    title: 储值余额不能在加盟店使用
    category: decision
    keywords: [储值卡, 加盟店, 直营店, 跨店, 预付卡, 余额]
    sources: [src/wallet/store-scope.ts]
    answer: 积分和券全部门店通用，但储值的充值和消费只限直营店，因为加盟店是独立法人，不在我们的预付卡备案里。用 `canUseWallet(storeId)` 判断，线上订单看实际发货的门店。
  - slug: yaodian-rare-name-utf8mb4
    chat: 6
    title: 姓名里的生僻字写不进 utf8 表
    category: lesson
    keywords: [生僻字, utf8mb4, 字符集, MySQL, 建表, Incorrect string value]
    sources: [migrations/1712030000000-member-utf8mb4.ts]
    answer: 开卡报 `Incorrect string value`，原因是库的默认字符集还是三字节 utf8，存不下姓名里的生僻字。库和老 ERP 共用，默认值不能动，所以每张新表都要显式写 `CHARSET=utf8mb4`；不要过滤字符，姓名必须和身份证一致。
  - slug: yaodian-wechat-token-shared
    chat: 7
    title: 各自获取 access_token 会互相顶掉
    category: lesson
    keywords: [微信, access_token, "40001", 小程序, Redis, 刷新]
    sources: [src/wechat/token-store.ts]
    answer: 微信接口间歇报 `40001 invalid credential`，是因为有脚本自己去换了 access_token，把别的进程手里的顶掉了。只有 `token-refresher` 任务可以刷新，其他代码一律用 `TokenStore.get()` 从 Redis 读，也不要缓存在内存里。
  - slug: yaodian-tier-annual-review
    chat: 5
    title: 升级次日生效，降级一年只评一次
    category: decision
    keywords: [会员等级, 升级, 降级, 金卡, 银卡, 成长值, tier]
    sources: [src/tier/tier-review.ts]
    answer: 近 12 个月成长值满 800 升银卡、满 3000 升金卡，次日生效。降级只在每年 3 月 1 日评定，一次最多降一级；退货和花积分都不会当场降级。
  tasks:
  - prompt: 做个复购提醒，买了降压药的会员，估摸着快吃完的前五天给他发条短信
    needs: [yaodian-purchase-history-consent, yaodian-outreach-gateway]
  - prompt: 运营要搞重阳节活动，当天到店消费满 99 额外送 500 积分，把后端逻辑写一下
    needs: [yaodian-points-eligible-amount, yaodian-points-batches-refund, yaodian-pos-offline-replay]
  - prompt: 自助收银机要个接口，顾客输手机号、填验证码，然后直接用卡里的钱付款
    needs: [yaodian-phone-not-identity, yaodian-franchise-stored-value]
  - prompt: 小程序订单现在只能整单退，改成可以只退其中一盒，会员这边的账也处理好
    needs: [yaodian-points-batches-refund, yaodian-points-eligible-amount]
  direct:
  - {prompt: "刷医保卡买的到底给不给积分来着", needs: yaodian-points-eligible-amount}
  - {prompt: "金卡什么时候会掉级？", needs: yaodian-tier-annual-review}
  - {prompt: "POS 传上来的单子我们是靠哪几个字段去重的", needs: yaodian-pos-offline-replay}
  - {prompt: "加盟店能不能刷储值", needs: yaodian-franchise-stored-value}
  indirect:
  - {prompt: "胰岛素厂家的人想要一份去年买过他们产品的顾客表，帮我拉一下", needs: yaodian-purchase-history-consent}
  - {prompt: "昨晚九点半点的群发，怎么今天早上才收到，还有一批人压根没收到", needs: yaodian-outreach-gateway}
  - {prompt: "客诉那位我昨天在库里手动给她加了 200 分，今天一看又变回去了", needs: yaodian-points-batches-refund}
  - {prompt: "有个小伙子说他一登录，看到的是他妈妈的名字和券", needs: yaodian-phone-not-identity}
  errors:
  - command: npm run script -- import-lecture-signups data/signups.csv
    output: |
      读取 1286 行，开始写入 lecture_signup
      QueryFailedError: Incorrect string value: '\xF0\xA0\x85\xA4' for column 'real_name' at row 217
          at Query.onResult (node_modules/typeorm/driver/mysql/MysqlQueryRunner.js:165:37)
        code: 'ER_TRUNCATED_WRONG_VALUE_FOR_FIELD',
        errno: 1366
    needs: yaodian-rare-name-utf8mb4
  - command: npm run script -- gen-store-qrcodes
    output: |
      [QrcodeJob] 门店 0141 完成
      [QrcodeJob] 门店 0142 完成
      [QrcodeJob] ERROR 门店 0143 生成失败
      WechatApiError: {"errcode":40001,"errmsg":"invalid credential, access_token is invalid or not latest"}
          at WechatClient.post (src/wechat/client.ts:52:13)
          at async genStoreQrcodes (scripts/gen-store-qrcodes.ts:34:17)
    needs: yaodian-wechat-token-shared
  - command: npm run test:e2e -- kiosk
    output: |
      [Nest] ERROR [ExceptionsHandler] QueryFailedError: Duplicate entry '0087-03-20250418-0052' for key 'sale_ticket.uk_pos_ticket'
      FAIL test/kiosk.e2e-spec.ts
        ● 自助机 › 超时后再次提交
          expected 200 "OK", got 500 "Internal Server Error"
            at Object.<anonymous> (test/kiosk.e2e-spec.ts:71:8)
      Tests: 1 failed, 8 passed, 9 total
    needs: yaodian-pos-offline-replay
  files:
  - {path: src/points/ledger.service.ts, needs: [yaodian-points-batches-refund]}
  - {path: src/privacy/consent.service.ts, needs: [yaodian-purchase-history-consent]}
  unrelated:
    prompts: ["会员中心顶上那张 banner 换成秋天的图", "这几个 then 改成 async/await", "后台门店列表加个按名称搜索", "积分商城的商品图在小屏上被拉变形了，调下样式", "Pick 和 Omit 有啥区别", "行，就这样提交吧"]
    errors:
    - command: npm run build
      output: |
        src/store/store.controller.ts:28:31 - error TS2551: Property 'adress' does not exist on type 'StoreDto'. Did you mean 'address'?
        28     return { name, addr: dto.adress };
        Found 1 error(s).
    - command: npm run start:dev
      output: |
        [Nest] LOG [NestFactory] Starting Nest application...
        [Nest] ERROR [NestApplication] Error: listen EADDRINUSE: address already in use :::3000
            at Server.setupListenHandle [as _listen2] (node:net:1908:16)
    files: [eslint.config.mjs, admin/src/components/PageFooter.vue]
