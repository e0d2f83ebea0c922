# Model-written and model-labelled; no person has checked the labels.
# Written from the format description alone, without sight of the product. Everything is invented.
projects:
- name: new-library-lending
  language: en
  notes:
  - slug: due-dates-branch-calendar
    chat: 1
    title: Due dates roll forward to the lending branch's next open day
    category: decision
    keywords: [due date, loan period, branch calendar, closed days, holiday, 应还日期, 闭馆]
    sources: [src/main/java/org/stackroom/loans/DueDateCalculator.java]
    answer: |
      Books go out for 21 days, DVDs and games for 7, laptops for 3. Count calendar days, then move forward to the next day the lending branch is open. That is the branch where the checkout happened, not the one that owns the copy.

      - A due date is a `LocalDate`. The loan becomes overdue the following morning, whatever the closing hour was.
      - It is cut short if the patron's card expires first, in which case it is the last open day before expiry.
      - Adding a closure after the fact must push out every open loan due on those days. Removing one never pulls dates back in.

      Always go through `DueDateCalculator.dueFor`; no `plusDays` in services.
  - slug: loan-renewal-limits
    chat: 1
    title: Two renewals at most, and none while someone is waiting
    category: decision
    keywords: [renewal, extend, limit, waiting hold, interlibrary loan, 续借]
    sources: [src/main/java/org/stackroom/loans/RenewalPolicy.java]
    answer: A loan can be renewed twice, and the new period counts from the day of renewal rather than the old due date. Refuse when the title has more waiting holds than available copies, and always for interlibrary loans.
  - slug: hold-queue-per-title
    chat: 2
    title: Holds queue on the title, and a copy is assigned at check-in
    category: decision
    keywords: [hold, reservation, queue, pickup shelf, transit, check-in, 预约, 排队]
    sources: [src/main/java/org/stackroom/holds/HoldAllocator.java]
    answer: |
      Patrons reserve a title, never a particular copy. Order is by `placed_at`, with one exception the branch managers insisted on: a returned copy goes to someone collecting at that same branch if they are among the first three in line, which saves a van trip.

      A suspended hold keeps its place and is skipped. The pickup window is 7 open days and starts when the copy is scanned at the pickup branch, not when it is assigned. An uncollected hold is closed, not requeued.

      Copies in the Lucky Day collection never fill holds and go straight back on display. Anything that frees up a copy has to call `HoldAllocator.offer(copy)` instead of setting it to AVAILABLE.
  - slug: returned-loans-anonymized
    chat: 3
    title: Loans lose their link to the patron 30 days after return
    category: decision
    keywords: [privacy, borrowing history, anonymize, retention, opt-in, patron, 借阅记录, 匿名化]
    sources: [src/main/java/org/stackroom/privacy/LoanAnonymizer.java]
    answer: |
      The library board's policy is that we must not be able to say what a person has read. Thirty days after check-in, the nightly job nulls `loan.patron_id` and keeps only age band and home branch for statistics. A loan with an unpaid charge stays linked until that is settled.

      Patrons can opt in with `keep_history`, off by default. Their titles are copied to `reading_history`, and opting out deletes those rows at once. Recommendations and any other personal feature may read only that table, not even the 30 days still in `loan`.

      Never put a patron id and a title or item barcode together in a log line, an analytics event or an export.
  - slug: overdue-fine-schedule
    chat: 4
    title: How overdue fines accrue and who is exempt
    category: fact
    keywords: [fines, overdue, grace, cap, juvenile, lost item, 逾期, 罚款]
    sources: [src/main/java/org/stackroom/fines/FineCalculator.java]
    answer: |
      Fines are 20 cents per item for each day the branch was open, capped at 6.00 per item. The first two days are a grace period, but on the third all three are charged. Juvenile and homebound cards never accrue fines.

      Nothing is posted until check-in or renewal; before that the amount is only an estimate from `FineCalculator.accrued`. Items from the outside book drop count as returned on the previous open day.

      At 45 days overdue the item is declared lost and the replacement price is billed instead of the fine, for every card type. If it turns up within six months, reverse that charge and post the capped fine. Borrowing is blocked from a posted balance of 15.00.
  - slug: loan-dto-lazy-init
    chat: 5
    title: Map entities to records inside the service transaction
    category: lesson
    keywords: [LazyInitializationException, Hibernate, open-in-view, EntityGraph, DTO, 懒加载]
    sources: [src/main/java/org/stackroom/loans/LoanQueryService.java]
    answer: The account page threw `LazyInitializationException` because the controller walked `loan.getCopy().getTitle()` after the transaction had ended. Load with an `@EntityGraph` and return records from the service. `open-in-view` stays off, since it exhausted the pool last time.
  - slug: circulation-lock-order
    chat: 6
    title: Lock the title row before copies or holds
    category: lesson
    keywords: [deadlock, lock order, pessimistic lock, Postgres, concurrency, 死锁]
    sources: [src/main/java/org/stackroom/circulation/CirculationLocks.java]
    answer: Check-in locked copy then hold while cancellation did the reverse, and Postgres reported `deadlock detected` whenever the sorter was running. Any transaction that changes a copy or a hold starts with `CirculationLocks.lockTitle(id)`. Batch jobs use one transaction per title.
  - slug: item-barcodes-are-text
    chat: 7
    title: Barcodes are strings and go through Barcodes.normalize
    category: fact
    keywords: [barcode, Codabar, leading zeros, scanner, normalize, 条码]
    sources: [src/main/java/org/stackroom/catalog/Barcodes.java]
    answer: Item and card barcodes have significant leading zeros, and the old Codabar scanners at Millbrook wrap them in a start and stop letter. Keep them as `String` and call `Barcodes.normalize` before every lookup or insert.
  - slug: juvenile-notices-to-guardian
    chat: 3
    title: Notices for under-13s go to the guardian
    category: decision
    keywords: [notice, guardian, juvenile, email, SMS, 监护人, 通知]
    sources: [src/main/java/org/stackroom/notices/RecipientResolver.java]
    answer: Get the address from `RecipientResolver`, not `patron.getEmail()`. It picks the guardian for children under 13 and the patron from their 13th birthday on. Text messages give the number of items but never the titles.
  - slug: flyway-timestamp-versions
    chat: 5
    title: Migrations are versioned by timestamp and never edited after merge
    category: preference
    keywords: [Flyway, migration, version, schema, naming, 数据库迁移]
    sources: [src/main/resources/db/migration]
    answer: Name Flyway files `VyyyyMMddHHmm__what.sql`, because sequential numbers kept colliding between branches. Fix a merged migration with a new one.
  tasks:
  - prompt: Add a nightly job that automatically extends anything due tomorrow and tells the patron the new date.
    needs: [loan-renewal-limits, due-dates-branch-calendar, juvenile-notices-to-guardian]
  - prompt: the web team wants a "because you borrowed X" row on the account page, can you do the endpoint
    needs: [returned-loans-anonymized]
  - prompt: We're getting a returns robot at Central. It POSTs batches of whatever it scanned and we answer with a bin for each one (shelf, van, desk). Write the service behind it.
    needs: [hold-queue-per-title, circulation-lock-order, item-barcodes-are-text]
  - prompt: desk staff need a "found it" action for books we'd written off as lost, should sort out the patron's account and put the book back in circulation
    needs: [overdue-fine-schedule, hold-queue-per-title, circulation-lock-order]
  direct:
  - {prompt: "how many times can someone renew?", needs: loan-renewal-limits}
  - {prompt: "is there a max on late fees per book", needs: overdue-fine-schedule}
  - {prompt: "how long do we keep who borrowed what", needs: returned-loans-anonymized}
  - {prompt: "what should I call the new flyway script, V48?", needs: flyway-timestamp-versions}
  indirect:
  - {prompt: "angry patron says she was first for the new thriller and her neighbour, who asked a week later, already has it", needs: hold-queue-per-title}
  - {prompt: "took a DVD out on the 18th of December and the slip says the 27th. shouldn't that be the 25th?", needs: due-dates-branch-calendar}
  - {prompt: "same book comes up fine at Central but Millbrook gets 'item not found' on the new stocktake screen", needs: item-barcodes-are-text}
  - {prompt: "a dad called, he used to get all the reminders for his daughter and they stopped after her birthday", needs: juvenile-notices-to-guardian}
  errors:
  - command: ./mvnw test -Dtest=PickupListControllerIT
    output: |
      [INFO] Running org.stackroom.web.PickupListControllerIT
      [ERROR] listsReadyItems  Time elapsed: 0.412 s  <<< ERROR!
      jakarta.servlet.ServletException: Request processing failed: org.hibernate.LazyInitializationException: could not initialize proxy [org.stackroom.catalog.Title#311] - no Session
          at org.stackroom.catalog.Title$HibernateProxy$k2Pq.getName(Unknown Source)
          at org.stackroom.web.PickupListController.toRow(PickupListController.java:47)
      [ERROR] Tests run: 4, Failures: 0, Errors: 1, Skipped: 0
    needs: loan-dto-lazy-init
  - command: docker compose logs --tail 8 api
    output: |
      api-1  | 08:02:11.904 WARN  [scheduling-1] o.h.e.jdbc.spi.SqlExceptionHelper : SQL Error: 0, SQLState: 40P01
      api-1  | org.springframework.dao.CannotAcquireLockException: could not execute statement [ERROR: deadlock detected
      api-1  |   Detail: Process 2281 waits for ShareLock on transaction 771204; blocked by process 2274.
      api-1  | Process 2274 waits for ShareLock on transaction 771203; blocked by process 2281.
      api-1  |   Where: while updating tuple (88,14) in relation "copy"]
      api-1  |     at org.stackroom.jobs.ShelfSweepJob.run(ShelfSweepJob.java:39)
    needs: circulation-lock-order
  files:
  - {path: src/main/java/org/stackroom/holds/HoldAllocator.java, needs: [hold-queue-per-title]}
  - {path: src/main/java/org/stackroom/fines/FineCalculator.java, needs: [overdue-fine-schedule]}
  unrelated:
    prompts: ["looks good, carry on", "switch AuthorController to constructor injection", "catalog search should ignore a leading 'The' when sorting by title", "add a swagger description to the branch address endpoint", "when would you use a sealed interface over an enum", "cover thumbnails come out stretched, keep the aspect ratio"]
    errors:
    - command: ./mvnw compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] src/main/java/org/stackroom/catalog/AuthorMapper.java:[31,22] cannot find symbol
          symbol:   method getSurame()
          location: variable author of type org.stackroom.catalog.Author
        [INFO] BUILD FAILURE
    - command: ./mvnw spring-boot:run
      output: |
        ***************************
        APPLICATION FAILED TO START
        ***************************
        Description:
        Web server failed to start. Port 8080 was already in use.
    files: [src/main/java/org/stackroom/config/OpenApiConfig.java, src/main/java/org/stackroom/catalog/CoverResizer.java]

- name: new-podcast-transcoding
  language: en
  notes:
  - slug: two-pass-loudness-target
    chat: 1
    title: Loudness is normalized in two passes, to -16 LUFS stereo and -19 mono
    category: decision
    keywords: [loudness, LUFS, loudnorm, true peak, normalization, two-pass, 响度, 音量]
    sources: [internal/audio/loudness.go]
    answer: |
      Targets are -16 LUFS for stereo and -19 for mono, with true peak at -1.5 dBTP. Measure first, then apply `loudnorm` with the measured values and `linear=true`. Single-pass mode pumped the room noise up in every pause and hosts noticed.

      - Anything joined to an episode (intro, ad, trailer) is normalized on its own before the join, never as part of the whole.
      - Skip the gain stage when the input is already within 0.5 LU and under the peak limit.
      - Never add more than 12 dB. Publish under target and set `too_quiet` on the job instead.
      - Shows with `preserve_dynamics` (audio drama, sleep sounds) get the peak limiter only.
  - slug: enclosure-mp3-cbr
    chat: 1
    title: MP3 output is constant bitrate at 44.1 kHz
    category: decision
    keywords: [MP3, CBR, VBR, bitrate, seeking, sample rate, 码率]
    sources: [internal/audio/presets.go]
    answer: Every MP3 we publish is CBR at 44.1 kHz, 128k for stereo and 64k for mono. VBR was a fifth smaller, but players estimate position from the byte offset and landed up to 40 seconds off when seeking in long episodes.
  - slug: published-audio-new-key
    chat: 2
    title: Published audio is never overwritten, and the episode GUID never changes
    category: decision
    keywords: [object key, CDN, immutable, enclosure, GUID, republish, RSS, 覆盖]
    sources: [internal/publish/publish.go, internal/feed/item.go]
    answer: |
      Output goes to `ep/<episode id>/<first 16 of sha256>.<ext>` and is cached for a year. Apps fetch in byte ranges, sometimes hours apart, so replacing a file in place gave listeners half of one version and half of the other. A CDN purge does not help with that.

      Any change to the bytes, even a tag, means a new object. Upload it, verify the size, then switch the enclosure `url` and `length` in one transaction with `publish.Swap`. The old object stays for 30 days.

      The item's `guid` and `pubDate` must stay as they were. With a new guid every subscriber's app treats it as a new episode and downloads it again.
  - slug: encode-from-master-only
    chat: 2
    title: Always encode from the uploaded master
    category: decision
    keywords: [master, original, generation loss, cold storage, restore, 母带, 原始文件]
    sources: [internal/store/masters.go]
    answer: Never use a published rendition as input; lossy to lossy audibly smears speech. Masters move to cold storage after 90 days, so call `masters.Ensure` and requeue on `ErrRestoring`, which can last up to 12 hours.
  - slug: ffmpeg-runner-stderr-drain
    chat: 3
    title: ffmpeg hung because nobody was reading its stderr
    category: lesson
    keywords: [ffmpeg, hang, stderr, pipe, exec.Command, subprocess, timeout, 卡死]
    sources: [internal/ffrun/run.go]
    answer: |
      Long episodes sat at 0% CPU until the deadline and ended with `signal: killed`. We had opened both `StdoutPipe` and `StderrPipe` and read stdout to the end first. Once progress lines filled the 64 KB stderr buffer, ffmpeg blocked on write. Short fixtures never print enough to show it.

      Start ffmpeg and ffprobe only through `ffrun.Run`, never with `exec.Command` directly. It drains both pipes at the same time, passes `-nostdin`, keeps the last 8 KB of stderr for the error message, and stops the whole process group when the context is cancelled.

      Raising the timeout is not a fix: the process never wakes up.
  - slug: transcode-lanes-fairness
    chat: 4
    title: Fresh uploads and bulk work run in separate lanes
    category: decision
    keywords: [queue, priority, lane, backfill, import, fairness, 队列, 优先级]
    sources: [internal/queue/lanes.go]
    answer: |
      There are two lanes. `live` is only for a single episode that a person has just uploaded or edited and is waiting on; we promise it within ten minutes. Imports, backfills and anything touching a whole show go to `bulk`. `Enqueue` defaults to `live`, so pass the lane explicitly.

      Bulk may use at most 30% of the workers, even when the rest are idle, because jobs can't be preempted. It also runs no more than two jobs per show at a time. This came from the day one 900-episode import held up everybody's morning release for three hours.

      Bulk jobs set `Silent: true` so that the owner doesn't get a "your episode is ready" mail for each one.
  - slug: cover-art-video-stream
    chat: 5
    title: Embedded cover art shows up as a video stream
    category: lesson
    keywords: [cover art, attached pic, stream mapping, m4a, codec, ffmpeg, 封面]
    sources: [internal/audio/args.go]
    answer: M4A output failed with `Could not find tag for codec h264` on uploads with embedded artwork, which ffmpeg picks up as video and tries to encode. Always pass `-map 0:a:0 -vn`; artwork is put back in the tagging step.
  - slug: chapters-master-timeline
    chat: 6
    title: Chapter and transcript times are stored against the master
    category: fact
    keywords: [chapters, transcript, timestamp, offset, timeline, edit list, 章节]
    sources: [internal/timeline/map.go]
    answer: Chapter marks and transcript cues are milliseconds into the untouched upload. A step that adds or removes audio appends to the job's `EditList`, and `timeline.Map` converts at output time. Never rewrite the stored values.
  - slug: duration-from-decoded-samples
    chat: 5
    title: Don't trust the duration in an upload's header
    category: lesson
    keywords: [duration, ffprobe, header, estimate, sample count, 时长]
    sources: [internal/audio/probe.go]
    answer: ffprobe guesses the length of MP3s without a Xing header, and once gave 71 minutes for a 48-minute file. Use `probe.DecodedDuration`, which counts samples, for the feed and for plan quotas.
  - slug: synthesized-audio-fixtures
    chat: 7
    title: Tests generate their audio
    category: preference
    keywords: [fixtures, testdata, sine, golden file, binary, 测试音频]
    sources: [internal/audiotest/gen.go]
    answer: No audio files in git, least of all customers' episodes. Build inputs with `audiotest.Tone` and `audiotest.Silence` and assert on measured properties, since the bytes differ between encoder builds.
  tasks:
  - prompt: Let shows upload a jingle that gets stuck on the front of each new episode.
    needs: [two-pass-loudness-target, chapters-master-timeline]
  - prompt: the de-esser is fixed now. write a command that redoes every episode we've put out since January
    needs: [encode-from-master-only, published-audio-new-key, transcode-lanes-fairness]
  - prompt: I want waveform peaks for the web player. Decode to raw PCM, min/max per 100ms, write it out as JSON.
    needs: [ffmpeg-runner-stderr-drain]
  - prompt: when someone renames an episode that's already out, the ID3 title in the file should follow. can you hook that up
    needs: [published-audio-new-key]
  direct:
  - {prompt: "what LUFS do we aim for on mono?", needs: two-pass-loudness-target}
  - {prompt: "remind me why we don't use VBR", needs: enclosure-mp3-cbr}
  - {prompt: "which queue do back catalog imports go on", needs: transcode-lanes-fairness}
  - {prompt: "ok to commit a small wav under testdata?", needs: synthesized-audio-fixtures}
  indirect:
  - {prompt: "guy with the rain sounds show asks why he has to crank his speakers for his own episodes but not for other people's", needs: two-pass-loudness-target}
  - {prompt: "customer uploaded half an hour and we took 52 minutes off her monthly allowance", needs: duration-from-decoded-samples}
  - {prompt: "since we started trimming dead air, the captions show up a few seconds after the words", needs: chapters-master-timeline}
  - {prompt: "new network moved 400 old episodes over and it's crawling, yet most of the boxes are doing nothing??", needs: transcode-lanes-fairness}
  errors:
  - command: go run ./cmd/encode -preset aac-preview -in /tmp/upload-5521.mp3
    output: |
      Stream mapping:
        Stream #0:1 -> #0:0 (mjpeg (native) -> h264 (libx264))
        Stream #0:0 -> #0:1 (mp3 (mp3float) -> aac (native))
      [ipod @ 0x55e1c04a7c80] Could not find tag for codec h264 in stream #0, codec not currently supported in container
      Could not write header for output file #0 (incorrect codec parameters ?): Invalid argument
      encode: preset aac-preview: exit status 1
    needs: cover-art-video-stream
  - command: go test ./internal/fingerprint -run TestThreeHourInput -timeout 5m
    output: |
      panic: test timed out after 5m0s
          running tests:
              TestThreeHourInput (5m0s)
      goroutine 21 [IO wait, 4 minutes]:
      internal/poll.runtime_pollWait(0x7f31c2a4be28, 0x72)
      os.(*File).Read(0xc00011a058, {0xc000400000, 0x8000, 0x8000})
      io.ReadAll({0x6f2a40, 0xc00011a058})
      castmill/internal/fingerprint.readFFmpegStdout(0xc000146000)
          internal/fingerprint/decode.go:44 +0x1b2
      FAIL    castmill/internal/fingerprint    300.021s
    needs: ffmpeg-runner-stderr-drain
  files:
  - {path: internal/audio/loudness.go, needs: [two-pass-loudness-target]}
  - {path: internal/publish/publish.go, needs: [published-audio-new-key]}
  unrelated:
    prompts: ["yep do that", "move the config loader from logrus to slog", "add a --version flag to the worker binary", "admin episode list needs a search box for the show name", "errors.Is vs errors.As, quickly", "fix the typos in the podcast category dropdown"]
    errors:
    - command: go build ./...
      output: |
        # castmill/internal/admin
        internal/admin/shows.go:9:2: "strconv" imported and not used
        internal/admin/shows.go:58:3: declared and not used: page
    - command: go vet ./...
      output: |
        # castmill/internal/config
        internal/config/env.go:37:10: fmt.Errorf format %d has arg name of wrong type string
    files: [internal/httpx/healthz.go, .golangci.yml]

- name: new-tab-manager-extension
  language: en
  notes:
  - slug: mv3-worker-loses-state
    chat: 1
    title: The background worker is shut down when idle, so nothing lives in memory
    category: lesson
    keywords: [service worker, MV3, alarms, setTimeout, storage.session, listeners, 后台, 休眠]
    sources: [src/background/index.ts, src/background/state.ts]
    answer: |
      Snoozed tabs never came back for real users, yet always did for us. Chrome stops the worker after about 30 idle seconds, taking timers and module variables with it, and an open DevTools window keeps it alive.

      - Anything later than a few seconds uses `chrome.alarms`, never `setTimeout` or `setInterval`. Store the due time as well and recreate alarms in `onStartup`, as they may not survive a restart.
      - Working state goes through `sessionState`, our wrapper on `storage.session`.
      - Register listeners synchronously at the top of `index.ts`. One added after an `await` misses the event that woke the worker.

      No keep-alive pings.
  - slug: tabs-exempt-from-automation
    chat: 2
    title: Tabs that automatic actions must leave alone
    category: decision
    keywords: [protected tabs, pinned, audible, auto-close, discard, unsaved form, 固定标签, 自动关闭]
    sources: [src/core/protection.ts]
    answer: |
      Whenever the extension picks the tabs itself, whether to close, discard or move them, it filters through `isProtected(tab)`. Protected means:

      1. pinned, or the active tab of any window;
      2. playing sound now or within the last 10 minutes, so that a paused video or a quiet call survives;
      3. reported by the content script as having unsaved form input;
      4. on a domain in the user's keep list.

      This includes one-click bulk commands. Only tabs the user selected one by one bypass it. Don't show a warning for skipped tabs, just include them in the toast as "3 kept". Most of our one-star reviews came from a single release that threw away half-written forms.
  - slug: journal-before-tab-close
    chat: 2
    title: Write the undo journal before closing tabs
    category: decision
    keywords: [undo, journal, close tabs, restore, recently closed, 撤销]
    sources: [src/core/close.ts]
    answer: Close tabs with `closeWithUndo(tabs, reason)`, never `tabs.remove`. It saves URL, position and group first and keeps them for 7 days; the browser's own recently closed list holds only 25 entries.
  - slug: no-new-required-permissions
    chat: 3
    title: New permissions are optional and requested on a click
    category: decision
    keywords: [permissions, manifest, optional_permissions, host access, update, store review, 权限]
    sources: [manifest.config.ts, src/core/permissions.ts]
    answer: |
      The required list is frozen at `tabs`, `tabGroups`, `storage`, `alarms` and `scripting`. When 2.3 added `bookmarks`, Chrome disabled the extension for everyone until they accepted the new warning, and we lost about a fifth of our users in a week.

      Anything else goes in `optional_permissions` or `optional_host_permissions`. Ask with `ensurePermission()` as the first call in the click handler, because the user gesture may be gone after an await. Check again at each use, as people can revoke it, and leave the feature visible with a short explanation if they say no.

      Grants are per device, so a synced setting being on doesn't mean we have the permission.
  - slug: sync-quota-settings-only
    chat: 4
    title: storage.sync is for settings only
    category: lesson
    keywords: [storage.sync, quota, IndexedDB, saved sessions, settings, 同步, 配额]
    sources: [src/storage/areas.ts]
    answer: Saving a 60-tab workspace failed with `QUOTA_BYTES_PER_ITEM quota exceeded`, since sync allows 8 KB per key. Only small settings go there. Workspaces and all other lists of tabs live in IndexedDB and stay on that device.
  - slug: tab-edit-while-dragging
    chat: 5
    title: Tab moves are rejected during a drag
    category: lesson
    keywords: [drag, tabs.move, tabs.group, retry, race, 拖拽]
    sources: [src/core/tabOps.ts]
    answer: Chrome rejects moves and grouping with `Tabs cannot be edited right now` while the mouse is down on the tab strip. Wrap those calls in `withTabRetry`, which tries every 100 ms for 5 seconds and re-reads the indexes each time.
  - slug: duplicate-tab-url-key
    chat: 6
    title: What counts as the same page
    category: decision
    keywords: [duplicates, dedupe, URL normalization, fragment, tracking parameters, 重复标签, 去重]
    sources: [src/core/urlKey.ts]
    answer: |
      Compare tabs by `urlKey(url)`, not by raw URL or title. It lowercases the host, drops `www.` and a trailing slash, removes `utm_*`, `fbclid` and `gclid`, and sorts the remaining query parameters.

      The fragment is kept. We stripped it at first, and different mail threads and spreadsheet sheets collapsed into one. Tabs in different Firefox containers are never duplicates, because they are different logins. For a tab that is still loading, use `pendingUrl`.

      Out of a set of duplicates keep the most recently used, not the leftmost. The key is for comparing only: always store and reopen the original URL.
  - slug: incognito-never-persisted
    chat: 3
    title: Nothing from private windows is stored
    category: decision
    keywords: [incognito, private window, privacy, persistence, filter, 无痕]
    sources: [src/core/snapshot.ts]
    answer: Tabs with `incognito` set can be listed live but are never written anywhere, including workspaces, backups, exports and statistics. `tabs.query` does return them once the user allows private access, so pass results through `persistable()`.
  - slug: restore-via-placeholder-page
    chat: 4
    title: Restored tabs open as placeholders
    category: decision
    keywords: [restore, lazy load, placeholder, parked.html, memory, 恢复, 懒加载]
    sources: [src/core/restore.ts, src/pages/parked.ts]
    answer: When reopening more than five tabs, only the active one loads; the rest point at `parked.html?u=...` until focused. Code that reads a tab's address must unwrap it with `realUrl(tab)`.
  - slug: ui-strings-messages-json
    chat: 7
    title: UI text goes through t()
    category: preference
    keywords: [i18n, messages.json, locale, translation, strings, 国际化]
    sources: [public/_locales/en/messages.json]
    answer: Add visible text to `_locales/en/messages.json` with a description and read it with `t()`. Don't edit the other locales; the volunteers' translation export overwrites them.
  tasks:
  - prompt: New feature - get rid of tabs nobody has looked at for 3 days, automatically. Just the background part for now.
    needs: [tabs-exempt-from-automation, journal-before-tab-close, mv3-worker-loses-state]
  - prompt: take a backup of all open windows every 15 min so people can recover after a crash
    needs: [mv3-worker-loses-state, incognito-never-persisted, restore-via-placeholder-page]
  - prompt: Add "send to Reading List" to the tab row menu, using chrome.readingList.
    needs: [no-new-required-permissions, restore-via-placeholder-page]
  - prompt: in the add-link box for a workspace, grey out the button if that page is already in there
    needs: [duplicate-tab-url-key]
  direct:
  - {prompt: "do we ignore the #hash when looking for dupes?", needs: duplicate-tab-url-key}
  - {prompt: "which tabs does auto-suspend skip", needs: tabs-exempt-from-automation}
  - {prompt: "can I just add history to the manifest permissions", needs: no-new-required-permissions}
  - {prompt: "how far back does undo close go?", needs: journal-before-tab-close}
  indirect:
  - {prompt: "the 'opened today' counter drops to 0 whenever I go for a coffee, but never while I'm debugging it", needs: mv3-worker-loses-state}
  - {prompt: "review says dark mode carried over to his laptop but none of his projects did", needs: sync-quota-settings-only}
  - {prompt: "after I reopen a big workspace, group by site lumps nearly everything under our own extension id", needs: restore-via-placeholder-page}
  - {prompt: "I fixed that German typo last week and it's back again", needs: ui-strings-messages-json}
  errors:
  - command: pnpm e2e tests/sort-on-attach.spec.ts
    output: |
      Running 3 tests using 1 worker
        1) sort-on-attach.spec.ts:22:1 › sorts a tab pulled in from another window
          Error: unexpected console error in background:
          Uncaught (in promise) Error: Tabs cannot be edited right now (user may be dragging a tab).
              at sortWindow (background.js:1184:11)
        1 failed
        2 passed (9.8s)
    needs: tab-edit-while-dragging
  - command: pnpm e2e tests/read-later.spec.ts
    output: |
      Running 2 tests using 1 worker
        1) read-later.spec.ts:41:1 › keeps 200 entries
          Error: worker.evaluate: Error: QUOTA_BYTES_PER_ITEM quota exceeded
              at saveReadLater (background.js:902:9)
        1 failed
        1 passed (6.1s)
    needs: sync-quota-settings-only
  files:
  - {path: src/core/urlKey.ts, needs: [duplicate-tab-url-key]}
  - {path: manifest.config.ts, needs: [no-new-required-permissions]}
  unrelated:
    prompts: ["thanks, that works", "long tab titles overflow the popup row, add an ellipsis", "bump vitest and rerun", "split Popup.tsx into smaller components", "what does satisfies do in typescript", "make the favicons in the tab list 16px instead of 20"]
    errors:
    - command: pnpm tsc --noEmit
      output: |
        src/popup/SearchBox.tsx:27:18 - error TS2551: Property 'vaule' does not exist on type 'HTMLInputElement'. Did you mean 'value'?
        27     setQuery(el.vaule);
        Found 1 error in src/popup/SearchBox.tsx:27
    - command: pnpm install --frozen-lockfile
      output: |
        ERR_PNPM_OUTDATED_LOCKFILE  Cannot install with "frozen-lockfile" because pnpm-lock.yaml is not up to date with package.json
        Failure reason:
        specifiers in the lockfile don't match specifiers in package.json
    files: [src/popup/theme.css, eslint.config.js]

- name: new-parking-fees
  language: zh
  notes:
  - slug: parking-tariff-segments-cap
    chat: 1
    title: 临停费按日夜分段，封顶按入场起每 24 小时算
    category: decision
    keywords: [计费规则, 免费时长, 封顶, 跨时段, 夜间, 临停, tariff, daily cap]
    sources: [parking/billing/tariff.py]
    answer: |
      和物业确认过的口径：

      1. 15 分钟内出场免费；超过就从入场那一刻算起，这 15 分钟不扣除。
      2. 白天（08:00–20:00）每半小时 3 元，夜间每小时 2 元，不足一个单位按一个单位收。
      3. 一个计费单位跨了日夜分界，整个单位按它开始时所在的时段收，不拆开，否则同一段时间会被进位两次。
      4. 封顶 50 元，按入场起连续 24 小时滚动，不是自然日，过零点不清零。
      5. 费率取入场时生效的版本，中途调价不影响已经在场的车。

      所有金额都由 `tariff.quote()` 给出，岗亭、小程序和报表不要各算各的。改动规则之前要先拿到物业的书面确认，入口的价格公示牌也得同步换。
  - slug: prepay-exit-window
    chat: 1
    title: 场内提前缴费后有 20 分钟离场时间
    category: decision
    keywords: [提前缴费, 离场时限, 超时, 补缴, 扫码, prepay]
    sources: [parking/billing/prepay.py]
    answer: 从支付成功起 20 分钟内出场不再收费。超时则按入场到当前的总时长重算，减去已付金额补差价，不当作一次新的停车，也不再给免费时长。
  - slug: monthly-pass-shared-space
    chat: 2
    title: 月卡一位多车，先进场的占位
    category: decision
    keywords: [月卡, 月租车, 一位多车, 过期, 续费, 车位, monthly pass]
    sources: [parking/passes/occupancy.py]
    answer: |
      一个车位最多绑三个车牌，同一时刻只有先进场的那辆免费，后进的按临停收。前一辆出场后，后一辆从那一刻起转成月卡身份，之前产生的费用照收。所以不能只看车牌有没有卡，要用 `occupancy.billable_spans()` 取出应收费的区间。

      月卡到期日当天 23:59:59 前有效。停在场内时过期的，只收过期之后的那一段。

      到期 5 天内续费，从原到期日的次日接着算，这几天已交的临停费退回余额；超过 5 天则从续费当天起算，不追溯。业主之间为车位吵过好几次，这套规则是业委会签过字的，不要自行放宽。换绑车牌次日才生效，车还在场内时不允许解绑。
  - slug: plate-fuzzy-match-exit
    chat: 3
    title: 出口找不到入场记录时的车牌模糊匹配
    category: decision
    keywords: [车牌识别, 模糊匹配, 无入场记录, 易混字符, 人工确认, OCR, plate]
    sources: [parking/plates/matcher.py]
    answer: |
      相机在雨天和逆光时经常认错字。出口精确匹配不到时，只在本场的在场车辆里按顺序找：先忽略省份汉字，再把 0/D/Q、8/B、2/Z、5/S 视为相同，最多容许一位不同。

      候选恰好一条才自动采用，并把会话标成 `fuzzy`；有多条就转岗亭人工比对照片；一条都没有按 5 元最低收费放行，不按封顶价收。七位的蓝牌和八位的绿牌之间不互相匹配。

      标了 `fuzzy` 的会话一律不走免密代扣，必须让车主自己扫码，之前扣到过别人的账户上，被投诉过。相机的原始结果留在 `raw_plate`，人工纠正也不能覆盖它，厂家要拿这些数据排查识别率。
  - slug: merchant-coupon-order
    chat: 4
    title: 商户优惠券先抵时长，再封顶，最后抵金额
    category: decision
    keywords: [优惠券, 商户, 时长券, 金额券, 叠加, 核销, coupon]
    sources: [parking/billing/coupons.py]
    answer: |
      计算顺序是固定的：先用时长券从入场时刻往后扣，剩下的时间正常计费并封顶，最后减金额券。扣完时长后不再享受 15 分钟免费。最低减到 0，不找零，也不留到下次。

      一次停车最多用一张时长券加一张金额券，来自不同商户也一样；有多张时自动选对车主最划算的。全免券不和任何券叠加，而且只管头 24 小时。

      发券和查询费用时只锁定，车辆真正出场才核销，没用上的退回商户库存。月底跟商户结算按实际抵掉的金额，不按券面值，所以每次核销都要写 `deducted_fen`，商场财务只认这个字段，没核销的券不向商户收钱。
  - slug: camera-event-repush
    chat: 5
    title: 相机会重复推送同一次过车
    category: lesson
    keywords: [相机, 重复推送, 唯一约束, 去重, 入场, IntegrityError]
    sources: [parking/devices/ingest.py]
    answer: 入场接口报过 `Duplicate entry ... for key 'uq_open_session'`，原因是相机 3 秒收不到应答就重发，而且每次的消息 ID 都不同。过车事件一律先走 `ingest.accept()`，按车道加车牌在 30 秒内去重，重复的也要回成功；不要删这个唯一索引。
  - slug: barrier-serial-single-owner
    chat: 6
    title: 道闸串口只能由 gated 进程打开
    category: lesson
    keywords: [道闸, 串口, RS485, 抬杆, 端口占用, SerialException]
    sources: [parking/devices/gate_bus.py]
    answer: 道闸和 LED 屏共用一条 RS485，串口由 `gated` 独占，别的进程去开会报 `Could not exclusively lock port`。抬杆、显示、语音都通过 `gate_bus.send()` 发，不要为了调试停掉 `gated`，一停整条车道就堵了。
  - slug: lane-capture-time-billing
    chat: 5
    title: 进出场时间以抓拍时间为准
    category: fact
    keywords: [抓拍时间, 断网, 补传, 乱序, 时间戳, captured_at]
    sources: [parking/sessions/events.py]
    answer: 车道断网时事件存在本地，恢复后才补传，可能晚几个小时，而且出场可能比入场先到。算时长只能用 `captured_at`，不能用服务器收到的时间或 `created_at`。
  - slug: parking-business-day-cutoff
    chat: 7
    title: 营业日在凌晨 4 点切换
    category: fact
    keywords: [营业日, 日报, 对账, 交班, 收入统计, business day]
    sources: [parking/reports/bizday.py]
    answer: 收入按支付成功的时间归到营业日，从 04:00 到次日 04:00，跟夜班交接一致。报表统一用 `biz_day()`；支付渠道的账单是自然日，单日总数对不上是正常的。
  - slug: manual-gate-open-audit
    chat: 6
    title: 人工放行必须留痕，欠费不清零
    category: decision
    keywords: [人工放行, 手动抬杆, 审计, 欠费, 追缴, 岗亭]
    sources: [parking/booth/release.py]
    answer: 人工开闸一律调 `release.manual()`，记下操作员、原因和抓拍照片。没收的钱记为该车牌的欠费，下次出场合并收取，只有原因选“特种车辆”才免单。
  tasks:
  - prompt: 小程序要加个页面，输入车牌就显示现在出去还得交多少，先把接口写了，优惠券这期不管
    needs: [parking-tariff-segments-cap, prepay-exit-window, monthly-pass-shared-space]
  - prompt: 北门换了另一个牌子的相机，HTTP 推 JSON 过来，帮我写个接入，收到就建停车记录
    needs: [camera-event-repush, lane-capture-time-billing]
  - prompt: 晚上岗亭没人，值班经理想在手机上点一下就让出口的车走，后端加个接口
    needs: [manual-gate-open-audit, barrier-serial-single-owner]
  - prompt: 接一下银行的无感支付，签过约的车到出口直接扣钱
    needs: [plate-fuzzy-match-exit]
  direct:
  - {prompt: "封顶是按自然天还是 24 小时来着", needs: parking-tariff-segments-cap}
  - {prompt: "两小时券和 10 元券能一起用吗，先减哪个", needs: merchant-coupon-order}
  - {prompt: "月卡过期三天才续，有效期从哪天开始算？", needs: monthly-pass-shared-space}
  - {prompt: "日报是几点切的", needs: parking-business-day-cutoff}
  indirect:
  - {prompt: "3 栋业主说他每个月都交着钱，昨天他老婆那辆车出门还被收了 12 块", needs: monthly-pass-shared-space}
  - {prompt: "有人投诉在电梯口付过了，回去取了趟东西，到门口又让他交 3 块", needs: prepay-exit-window}
  - {prompt: "火锅店老板说这个月送出去 200 张 10 块的，怎么账单才一千六", needs: merchant-coupon-order}
  - {prompt: "昨天光纤被挖断了一下午，现在后台好多车显示只停了一两秒", needs: lane-capture-time-billing}
  errors:
  - command: docker compose logs --tail 6 api
    output: |
      api-1  | 07:52:14 INFO  POST /devices/b2-entry/events 200 3412ms
      api-1  | 07:52:14 ERROR POST /devices/b2-entry/events 500
      api-1  |   File "/app/parking/devices/b2_adapter.py", line 58, in on_event
      api-1  |     db.flush()
      api-1  | sqlalchemy.exc.IntegrityError: (pymysql.err.IntegrityError) (1062, "Duplicate entry '3-苏E7T2K9-1' for key 'sessions.uq_open_session'")
    needs: camera-event-repush
  - command: python scripts/led_show.py --lane 2 --text 剩余车位36
    output: |
      Traceback (most recent call last):
        File "scripts/led_show.py", line 19, in <module>
          port = serial.Serial(cfg.device, 9600, exclusive=True)
        File ".venv/lib/python3.11/site-packages/serial/serialposix.py", line 387, in _reconfigure_port
          raise SerialException(msg.errno, "Could not exclusively lock port {}: {}".format(self._port, msg))
      serial.serialutil.SerialException: [Errno 11] Could not exclusively lock port /dev/ttyS1: [Errno 11] Resource temporarily unavailable
    needs: barrier-serial-single-owner
  files:
  - {path: parking/billing/coupons.py, needs: [merchant-coupon-order]}
  - {path: parking/plates/matcher.py, needs: [plate-fuzzy-match-exit]}
  unrelated:
    prompts: ["行，就这样", "停车场列表页加个按名称搜索", "后台的车牌那一列太窄了，换行很难看", "这几个 print 换成 logger", "dataclass 和 pydantic 有啥区别，简单说", "商户资料里加一个联系人备注字段"]
    errors:
    - command: pytest tests/admin/test_lots.py -q
      output: |
        ERROR collecting tests/admin/test_lots.py
        tests/admin/test_lots.py:4: in <module>
            from parking.admin.schemas import LotDetial
        E   ImportError: cannot import name 'LotDetial' from 'parking.admin.schemas'
        1 error in 0.31s
    - command: ruff check .
      output: |
        parking/admin/menus.py:3:8: F401 [*] `json` imported but unused
        parking/admin/avatar.py:41:5: E722 Do not use bare `except`
        Found 2 errors.
    files: [parking/admin/menus.py, web/src/styles/login.scss]

- name: new-online-exam
  language: zh
  notes:
  - slug: exam-deadline-server-side
    chat: 1
    title: 交卷截止时间只认服务端的 deadline_at
    category: decision
    keywords: [倒计时, 截止时间, 自动交卷, 迟到, 延时, 断线, deadline]
    sources: [server/src/attempt/deadline.service.ts]
    answer: |
      考生点开始时就把 `deadline_at` 写进答卷：取“开始时间加考试时长”和“本场结束时间”中较早的一个，迟到的不补。前端倒计时只管显示，每次心跳用服务端时间校准，不读本机时钟。

      掉线、刷新、关页面都不暂停计时。截止后留 10 秒接收在途的保存请求，之后由服务端的延迟任务收卷，不依赖浏览器发交卷请求。

      给个人或整场加时只能调 `DeadlineService.extend()`，它会同时改字段、重排收卷任务并通知前端，加时后允许超过本场结束时间。只改考试表上的时长，对已经开考的人没有任何作用。已交的卷不能靠加时重新打开。
  - slug: paper-snapshot-on-publish
    chat: 2
    title: 发布考试时冻结试卷快照，题库改动不影响已发布的卷
    category: decision
    keywords: [试卷快照, 题库, 发布, 勘误, 重新判分, 版本, snapshot]
    sources: [server/src/paper/snapshot.service.ts]
    answer: |
      发布时把题干、选项、标准答案和分值整份复制进 `paper_snapshot`。之后的作答、判分、回看和统计都只读快照，不许再关联题库表。起因是有老师改了一道旧题，上学期的答卷回看全都对不上了。

      还没人开考时可以撤回再发布；只要有一个人开考，快照就不能再改。发现标准答案有错，要往 `paper_errata` 加一条勘误，类型只有改答案、全员给分两种，然后对整场重新判分，不能只改提出申诉的那个人。

      重判会生成新的成绩版本，旧版本保留备查，主观题的人工给分原样带过去。勘误不会自动同步回题库，只给出题人发一条提醒。
  - slug: option-shuffle-stable-ids
    chat: 2
    title: 选项乱序，作答只存选项 ID
    category: decision
    keywords: [乱序, 选项, 随机种子, 防作弊, optionId, shuffle]
    sources: [server/src/paper/shuffle.ts]
    answer: 题目和选项的顺序以答卷 ID 为种子打乱，每人不同，刷新不变。A/B/C/D 只是渲染时的标号，保存、判分和统计一律用 `optionId`；“以上都对”这类选项要设 `pinned` 固定在最后。
  - slug: objective-partial-credit
    chat: 3
    title: 多选题和填空题的给分规则
    category: decision
    keywords: [判分, 多选题, 漏选, 填空题, 部分得分, 及格线, grading]
    sources: [server/src/grading/objective.ts]
    answer: |
      教务处定的规则：多选题全对得满分，漏选得一半，跟漏了几个无关；只要选了一个错项就是 0 分，不倒扣。

      填空题每个空单独给分。比较前先去掉首尾空格并把全角转成半角，默认不区分大小写，化学和编程类的题可以打开 `caseSensitive`。不做同义词或数值等价的判断，0.5 和 1/2 要由出题人都列进可接受答案，没列就算错。

      分数在库里存整数，单位是 0.01 分，不用浮点。单题不取整，只在总分上四舍五入到 0.5 分，是否及格用取整之后的总分判断。没作答的题记 `null`，和答错的 0 分区分开，算正确率时要用到。
  - slug: answers-hidden-until-release
    chat: 4
    title: 成绩公布前，考生端接口不能带答案和得分
    category: decision
    keywords: [标准答案, 解析, 泄题, 成绩公布, 考生端, 白名单, DTO]
    sources: [server/src/attempt/candidate.view.ts]
    answer: 在老师公布成绩（`released_at`）之前，考生端的任何响应都不能含标准答案、解析、对错或得分，本人已交卷也一样，因为别人可能还在考。一律经 `toCandidateView()` 按白名单输出，不能靠前端隐藏。
  - slug: proctor-signals-not-verdicts
    chat: 5
    title: 切屏等监考信号只做记录，不自动处罚
    category: decision
    keywords: [切屏, 监考, 作弊, 强制交卷, 误报, 失焦, proctoring]
    sources: [server/src/proctor/signals.service.ts, web/src/exam/useFocusWatch.ts]
    answer: |
      最早是切屏三次就强制交卷，结果输入法候选框、杀毒软件弹窗和手机来电都会触发，一场期中考试误伤了 27 个人，只好安排重考。

      现在所有监考信号，包括失焦、退出全屏、换 IP、摄像头里没人或多人，以及以后新加的检测，都只写入 `proctor_event` 并在监考台标黄。系统不能自动收卷、锁屏或扣分，这些必须由监考老师手动操作并填写理由。

      不足 3 秒的失焦不记，10 秒内的同类事件合并成一条。考生点了上传附件之后的 2 分钟不记失焦。给考生的提示只说“已记录”，界面和导出文件里都写“异常”，不出现“作弊”两个字。
  - slug: answer-autosave-seq
    chat: 6
    title: 自动保存要带递增序号
    category: lesson
    keywords: [自动保存, 乱序请求, 覆盖, 弱网, seq, STALE_SEQ]
    sources: [web/src/exam/saveQueue.ts, server/src/attempt/answer.service.ts]
    answer: 弱网下先发的保存请求后到，把新答案盖成了旧的。现在每次保存都带递增的 `seq`，不大于库里的值就返回 409 `STALE_SEQ`。新题型必须走 `saveQueue.push()`，刷新后序号从服务端的 `lastSeq` 接着加，不能从 0 开始。
  - slug: exam-start-pool-exhaustion
    chat: 6
    title: 开考瞬间不能逐人查库取卷
    category: lesson
    keywords: [开考, 并发, 连接池, 预热, Redis, Prisma, P2024]
    sources: [server/src/paper/paper.cache.ts]
    answer: 三千人同时进场时报过 `Timed out fetching a new connection from the connection pool`，原因是每个请求都去库里读整份试卷。试卷和名单在开考前 10 分钟预热进 Redis，进场链路只能从 `PaperCache` 读；调大连接池试过，只会把数据库压垮。
  - slug: candidate-number-excel-text
    chat: 7
    title: 准考证号在 Excel 里必须按文本读写
    category: lesson
    keywords: [准考证号, Excel, 科学计数法, 导入, 导出, 精度]
    sources: [server/src/common/sheet.ts]
    answer: 准考证号有 18 位，Excel 当成数字后会把末三位变成 0。导出只用 xlsx 并通过 `textColumn()` 设成文本，不出 CSV；导入时遇到数字类型的单元格直接报错，不要尝试还原。
  - slug: blind-marking-essays
    chat: 3
    title: 主观题匿名双评
    category: decision
    keywords: [阅卷, 主观题, 匿名, 双评, 仲裁, 分差]
    sources: [server/src/marking/assign.service.ts]
    answer: 主观题由两位老师各自打分，看不到考生姓名、班级和对方的分数。分差不超过该题满分的 20% 取平均，超过就交给组长仲裁，仲裁之前这份卷没有总分。
  tasks:
  - prompt: 监考台加个按钮，机房停电之类的情况可以给选中的考生多 15 分钟
    needs: [exam-deadline-server-side]
  - prompt: 老师想看每道单选题选 A、B、C、D 的各有多少人，带上题干，写个统计接口
    needs: [option-shuffle-stable-ids, paper-snapshot-on-publish]
  - prompt: 做个错题本，学生考完能看到自己做错的题和正确做法
    needs: [answers-hidden-until-release, paper-snapshot-on-publish]
  - prompt: 教务说有人考试时接第二块显示器，想管一管，你把检测和后续处理做一下
    needs: [proctor-signals-not-verdicts]
  direct:
  - {prompt: "多选少选了一个给几分", needs: objective-partial-credit}
  - {prompt: "切屏多少次会被强制交卷？", needs: proctor-signals-not-verdicts}
  - {prompt: "两个阅卷老师打分差很多的时候怎么处理的", needs: blind-marking-essays}
  - {prompt: "学生中途断网，倒计时会停吗", needs: exam-deadline-server-side}
  indirect:
  - {prompt: "老师说第 7 题的错别字她早上就改了，学生那边看到的怎么还是老样子", needs: paper-snapshot-on-publish}
  - {prompt: "有个学生坚持说自己点的是 B，老师后台看到的却是 D，可两边文字内容是一样的", needs: option-shuffle-stable-ids}
  - {prompt: "说好考 90 分钟，有个九点二十才进来的说他只做了 70 分钟就被收了", needs: exam-deadline-server-side}
  - {prompt: "教务拿我们新出的那张表去 VLOOKUP，一个人都对不上，说第一列结尾全是 000", needs: candidate-number-excel-text}
  errors:
  - command: pnpm --filter web e2e matching-question.spec.ts
    output: |
      1) matching-question.spec.ts:34:1 › 连线题 › 刷新后继续作答
         Error: expect(received).toBe(expected)
         Expected: 200
         Received: 409
         PUT /api/attempts/8841/answers/17
         {"code":"STALE_SEQ","received":1,"current":6}
      1 failed
      4 passed (14.2s)
    needs: answer-autosave-seq
  - command: docker compose logs --tail 7 server
    output: |
      server-1  | [Nest] 31  - 09:00:12  ERROR [ExceptionsHandler] PrismaClientKnownRequestError:
      server-1  | Invalid `this.prisma.paperSnapshot.findUnique()` invocation in
      server-1  | /app/dist/attempt/instructions.service.js:28:52
      server-1  | Timed out fetching a new connection from the connection pool. (Current connection pool timeout: 10, connection limit: 17)
      server-1  |   code: 'P2024'
    needs: exam-start-pool-exhaustion
  files:
  - {path: server/src/grading/objective.ts, needs: [objective-partial-credit]}
  - {path: web/src/exam/useFocusWatch.ts, needs: [proctor-signals-not-verdicts]}
  unrelated:
    prompts: ["好的，继续", "考试列表没数据的时候放一张空状态插图", "题库左边的分类树默认收起来", "把这个组件改成 script setup 写法", "interface 和 type 用哪个好", "老师个人中心的头像上传加个裁剪"]
    errors:
    - command: pnpm --filter web build
      output: |
        vite v5.4.2 building for production...
        ✓ 412 modules transformed.
        error during build:
        Could not resolve "./components/SiteFoter.vue" from "src/layouts/AdminLayout.vue"
    - command: pnpm --filter server start:dev
      output: |
        [Nest] 5120  - 14:21:03  ERROR [ExceptionHandler] Nest can't resolve dependencies of the HelpController (?). Please make sure that the argument HelpService at index [0] is available in the HelpModule context.
        Potential solutions:
        - If HelpService is a provider, is it part of the current HelpModule?
    files: [web/src/layouts/AdminLayout.vue, server/src/help/help.controller.ts]

- name: new-restaurant-pos
  language: en
  notes:
  - slug: fired-items-void-or-comp
    chat: 1
    title: Items sent to the kitchen are voided or comped, never removed
    category: decision
    keywords: [void, comp, fired, line item, waste, reason code, 退菜, 赠送]
    sources: [lib/checks/check_editor.dart, lib/checks/adjustments.dart]
    answer: |
      A line can be deleted or edited only while `firedAt` is null. After that it stays on the check for good, because staff at the pilot site were deleting cash items and keeping the money.

      - Not cooked yet: `Adjustments.voidLine`. Stock goes back and the station gets a CANCEL chit.
      - Cooked, but the guest won't pay for it: `Adjustments.compLine`. Stock stays used and the sale is reported gross with the comp against it.
      - A different size or modifier is a void plus a new line, so the cooks see it.

      Both calls take a `ReasonCode` and need manager approval. Free text is not accepted as a reason.
  - slug: manager-approval-one-shot
    chat: 1
    title: A manager PIN approves one action and does not switch the user
    category: decision
    keywords: [manager, PIN, approval, override, permission, 经理授权]
    sources: [lib/staff/approval_gate.dart]
    answer: Get approval with `ApprovalGate.request(action)`, which returns a single-use token and records both the server and the manager. Never sign the manager in or cache the PIN; tablets were being left on the floor with full rights.
  - slug: tablet-oplog-through-hub
    chat: 2
    title: Tablets write operations to a local log and sync through the hub
    category: decision
    keywords: [offline, sync, oplog, hub, drift, conflict, 离线, 同步]
    sources: [lib/sync/op_log.dart, lib/sync/hub_client.dart]
    answer: |
      Service has to carry on with the internet down, so no screen calls the cloud API. Every change to a check, a table or menu availability is an `Op` appended with `OpLog.append`; the drift tables are projections, and anything written to them directly is lost at the next replay.

      The bar terminal is the hub. It orders ops from the tablets over the LAN and uploads them when it can. Ids are ULIDs made on the device.

      Ops describe intent (`AddLine`, `MoveLine`), never a whole replacement check, so two servers on one table don't overwrite each other. Payment is the exception: it needs the hub's lease on the check and is refused when the hub can't be reached.
  - slug: split-check-leftover-cents
    chat: 3
    title: How a split check shares out cents, discounts and gratuity
    category: decision
    keywords: [split check, seats, cents, remainder, auto gratuity, discount, 分单, 拆账]
    sources: [lib/checks/splitter.dart]
    answer: |
      All amounts are integer cents and every split goes through `Splitter.allocate`. The parts must add up to the original check exactly.

      1. Tax is worked out once on the whole check and then shared, not recomputed for each part.
      2. Leftover cents go one each to the lowest seat numbers, so 100.00 three ways is 33.34, 33.33, 33.33.
      3. A check-level discount is shared in proportion to each part's subtotal.
      4. The 18% automatic gratuity for parties of seven or more follows the size of the original party. Splitting doesn't get rid of it.

      Once any part has a payment on it, that part is locked and only the unpaid remainder can be divided again.
  - slug: restaurant-business-day-4am
    chat: 4
    title: The business day rolls over at 4 am
    category: fact
    keywords: [business day, cutoff, Z report, midnight, sales report, 营业日, 日结]
    sources: [lib/reports/business_day.dart]
    answer: A business day runs from 04:00 to 04:00 venue time, and a check belongs to the day it was opened. Group and filter with `BusinessDay.of(check.openedAt)`, never by calendar date.
  - slug: kitchen-printer-single-socket
    chat: 5
    title: Lost kitchen tickets came from tablets competing for the printer's only socket
    category: lesson
    keywords: [printer, ESC/POS, SocketException, port 9100, spooler, kitchen ticket, 打印机, 漏单]
    sources: [lib/printing/spooler.dart]
    answer: |
      On the first busy Friday, tickets vanished with `SocketException: Connection refused`. The thermal printers accept one connection on port 9100 at a time, and each tablet was dialling them itself.

      Only the hub talks to printers now. Submit everything, guest receipts included, with `Spooler.submit(job)`; it keeps one queue per printer and closes the socket after each job.

      A successful write doesn't mean paper came out, so the spooler polls status before marking a job done. After three failures it sends the job to the expo printer. Any second copy must set `isReprint`, which adds a DO NOT MAKE banner; without it the line cooks the order again.
  - slug: table-timer-pumpandsettle
    chat: 6
    title: pumpAndSettle never returns on screens with a table timer
    category: lesson
    keywords: [pumpAndSettle, widget test, timeout, animation, floor plan, 测试超时]
    sources: [test/helpers/pump_pos.dart]
    answer: Floor plan tests failed with `pumpAndSettle timed out` because `SeatedTimerRing` animates forever. Mount the screen with `pumpPos(tester, child)`, which turns tickers off; a longer timeout won't help.
  - slug: card-reader-last-four-only
    chat: 7
    title: We keep only the card token, brand and last four
    category: decision
    keywords: [PCI, card reader, token, last four, logging, 银行卡, 脱敏]
    sources: [lib/payments/reader_result.dart]
    answer: From the card reader's response keep only the token, brand and last four digits. The raw response holds the cardholder's name and track data, so it never goes into logs, ops or crash reports.
  - slug: card-tip-adjust-until-batch
    chat: 7
    title: Tips can be adjusted until the card batch closes
    category: fact
    keywords: [tip, adjustment, batch, settlement, authorization, 小费]
    sources: [lib/payments/tip_adjust.dart]
    answer: A written tip is added to the existing authorization with `TipAdjust.apply`, never run as a second sale. The processor closes the batch at 03:30 and accepts no changes afterwards. Tips above half the check total need manager approval.
  - slug: floor-ui-no-hidden-gestures
    chat: 6
    title: Big visible buttons, no swipes or long presses
    category: preference
    keywords: [touch target, swipe, long press, PosButton, gloves, 按钮, 手势]
    sources: [lib/ui/pos_button.dart]
    answer: Staff work with wet hands and gloves, so every action is a visible `PosButton` at least 56 dp high. No swipe, long-press or double-tap gestures anywhere in the app.
  tasks:
  - prompt: Servers need a quick way to take a dish off the bill when the guest sends it back. Add it to the check screen.
    needs: [fired-items-void-or-comp, manager-approval-one-shot, floor-ui-no-hidden-gestures]
  - prompt: implement "share this bottle" - pick a line, pick the seats, cost gets spread across them. logic only for now
    needs: [split-check-leftover-cents, tablet-oplog-through-hub]
  - prompt: Owner wants a bar chart of sales for each of the last 14 days. Start with the query.
    needs: [restaurant-business-day-4am]
  - prompt: Grill cook keeps dropping chits in the fryer lol. Write a function that gets him another copy of an order.
    needs: [kitchen-printer-single-socket]
  direct:
  - {prompt: "remind me, void vs comp, which one puts stock back?", needs: fired-items-void-or-comp}
  - {prompt: "who gets the extra penny on a 3 way split", needs: split-check-leftover-cents}
  - {prompt: "how late can a server still change a tip?", needs: card-tip-adjust-until-batch}
  - {prompt: "how do the tablets stay in sync when the internet's out", needs: tablet-oplog-through-hub}
  indirect:
  - {prompt: "they rang up a bunch of drinks at 1am Sunday and it's all showing under Saturday", needs: restaurant-business-day-4am}
  - {prompt: "GM is sick of punching in her code five times in a row, can it just remember her for ten minutes", needs: manager-approval-one-shot}
  - {prompt: "can't repro these declines. dump whatever the terminal sends back into Sentry", needs: card-reader-last-four-only}
  - {prompt: "would be slick if you could flick a row sideways to hold it, like in a mail app", needs: floor-ui-no-hidden-gestures}
  errors:
  - command: flutter test test/floor/patio_section_test.dart
    output: |
      00:06 +2 -1: shows occupied patio tables [E]
      ══╡ EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK ╞══
      The following assertion was thrown running a test:
      pumpAndSettle timed out
      #0      WidgetTester.pumpAndSettle.<anonymous closure> (package:flutter_test/src/widget_tester.dart:717:11)
      #1      main.<anonymous closure> (file:///app/test/floor/patio_section_test.dart:41:5)
      00:06 +2 -1: Some tests failed.
    needs: table-timer-pumpandsettle
  - command: adb logcat -d -s flutter
    output: |
      I/flutter ( 6120): takeout #214 ready, sending bag label
      E/flutter ( 6120): Unhandled Exception: SocketException: Connection refused (OS Error: Connection refused, errno = 111), address = expo-printer.local, port = 9100
      E/flutter ( 6120): #0      _NativeSocket.startConnect (dart:io-patch/socket_patch.dart:721:35)
      E/flutter ( 6120): #1      BagLabel.send (package:tableside/takeout/bag_label.dart:33:20)
    needs: kitchen-printer-single-socket
  files:
  - {path: lib/checks/splitter.dart, needs: [split-check-leftover-cents]}
  - {path: lib/sync/op_log.dart, needs: [tablet-oplog-through-hub]}
  unrelated:
    prompts: ["looks good, carry on", "menu photos are stretched on the 10 inch tablets", "rename KitchenScreen to ExpoScreen everywhere", "when should I use late final instead of nullable", "fix the typo in the printer settings title, it says Pritner", "bump the build number for the beta"]
    errors:
    - command: flutter analyze
      output: |
        Analyzing tableside...
          error • The named parameter 'subtitel' isn't defined • lib/menu/category_tile.dart:27:9 • undefined_named_parameter
        warning • Unused import: 'dart:math' • lib/menu/category_tile.dart:1:8 • unused_import
        2 issues found. (ran in 3.8s)
    - command: flutter pub get
      output: |
        Resolving dependencies...
        Because tableside depends on flutter_localizations from sdk which depends on intl 0.19.0, intl 0.19.0 is required.
        So, because tableside depends on intl ^0.18.1, version solving failed.
    files: [lib/settings/about_page.dart, android/app/build.gradle]

- name: new-satellite-tiler
  language: en
  notes:
  - slug: tile-cache-render-version
    chat: 1
    title: Cached tiles are immutable; a new look means a new URL
    category: decision
    keywords: [cache key, CDN, immutable, render version, invalidation, 瓦片缓存, 缓存失效]
    sources: [swath/cache/keys.py, swath/render/version.py]
    answer: |
      Tiles are served with a one-year `immutable` header and we never purge the CDN. The one wildcard purge we tried sent all traffic to the renderers and took them down for 50 minutes.

      - The path holds `RENDER_VERSION` and the mosaic's content hash. Bump the version for any code change that alters existing pixels, however slightly.
      - A new query parameter that affects the picture must be added to `KEYED_PARAMS`. Anything not listed is left out of the key, so users would get each other's variants.
      - Floats are rounded to three decimals before keying.

      After a bump, warm zooms 0 to 8 with `swath warm` before switching the TileJSON over.
  - slug: reflectance-offset-on-read
    chat: 2
    title: Convert stored values to reflectance before any band math
    category: lesson
    keywords: [reflectance, offset, scale, uint16, NDVI, band math, 反射率, 波段运算]
    sources: [swath/io/bands.py]
    answer: |
      NDVI over the same fields dropped by about 0.2 from one season to the next, and a customer reported crop damage that wasn't there. The provider had started adding 1000 to the stored integers with a new processing baseline, and we were taking ratios of raw values.

      Read through `bands.read_reflectance()`, which applies each scene's own scale and offset from the catalog and returns a masked float32 array. Don't infer the offset from the acquisition date, since old scenes get reprocessed.

      Never subtract the uint16 arrays directly, because they wrap round. Slightly negative reflectance over water is legitimate and is clipped only at the display step.
  - slug: commercial-imagery-zoom-cap
    chat: 3
    title: Licence limits on commercial scenes
    category: decision
    keywords: [licence, commercial imagery, entitlement, max zoom, embargo, export, 授权, 商业影像]
    sources: [swath/access/entitlements.py]
    answer: |
      From the reseller contract, for any scene with `licence = "commercial"`:

      1. Callers without an entitlement covering the area may see it only up to zoom 13. Above that, fall back to the open imagery without an error.
      2. Nothing is shown to anyone for the first 72 hours after capture.
      3. Entitled callers may have rendered PNG or WebP, but original pixel values (GeoTIFF, arrays, point lookups) also need the `raw_export` flag.

      Every route that returns imagery or numbers derived from it must pass its scene list through `entitlements.filter_scenes()` before reading. That includes thumbnails and statistics. Entitled responses are `Cache-Control: private`.
  - slug: mosaic-least-cloud-first
    chat: 4
    title: Which scene wins where several overlap
    category: decision
    keywords: [mosaic, scene order, cloud cover, overlap, compositing, 镶嵌, 云量]
    sources: [swath/mosaic/select.py]
    answer: |
      Candidates come from the 45 days before the requested date. They are sorted by cloud cover in buckets of ten percent, then newest first, then by scene id so the result is repeatable. A clear older pass therefore beats a hazy recent one; the agronomy customers asked for that.

      The first valid pixel wins. We tried median compositing and dropped it: it was six times slower, and a pixel no longer had one acquisition date to report.

      Reading stops when the tile is full or after eight scenes, even if holes remain. Scenes over 70% cloud are left out altogether. `order=latest` skips both the cloud sort and that cutoff, and exists for flood and fire response.
  - slug: class-rasters-nearest-only
    chat: 2
    title: Categorical layers are resampled with nearest neighbour
    category: decision
    keywords: [resampling, nearest, bilinear, land cover, overviews, 重采样, 分类]
    sources: [swath/render/resample.py]
    answer: Land cover and cloud masks hold class codes, so warp them with `nearest` and build their overviews with `mode`. Bilinear, our default elsewhere, invents classes along every boundary.
  - slug: rasterio-handle-per-thread
    chat: 5
    title: Sharing a rasterio dataset between threads corrupts reads
    category: lesson
    keywords: [rasterio, GDAL, thread safety, TIFFReadEncodedTile, COG, 多线程, 读取失败]
    sources: [swath/io/handles.py]
    answer: Random `TIFFReadEncodedTile() failed` errors under load looked like damaged COGs but came from an `lru_cache` sharing one open dataset between threads. Open with `handles.open_local_to_thread()`; don't retry or re-ingest the file.
  - slug: antimeridian-footprint-split
    chat: 6
    title: Footprints crossing 180 degrees must be split
    category: lesson
    keywords: [antimeridian, footprint, shapely, TopologyException, bbox, 180度经线]
    sources: [swath/geo/footprints.py]
    answer: Scenes crossing longitude 180 became self-crossing polygons around the whole globe and raised `TopologyException`. Run every incoming footprint or user polygon through `split_at_dateline()`. `buffer(0)` silences the error but keeps the wrong shape.
  - slug: xyz-rows-mbtiles-flip
    chat: 1
    title: Tile rows count from the top, except in MBTiles
    category: fact
    keywords: [XYZ, TMS, y axis, MBTiles, tile row, 行号, 翻转]
    sources: [swath/geo/grid.py]
    answer: Everything internal uses XYZ with row 0 at the north. MBTiles stores TMS rows, so call `grid.to_tms()` at the moment of writing and nowhere else.
  - slug: empty-tile-transparent-200
    chat: 4
    title: No coverage returns a transparent tile, not a 404
    category: decision
    keywords: [empty tile, '404', transparent, coverage, status code, 空瓦片]
    sources: [swath/api/tiles.py]
    answer: A tile with no imagery returns 200 with the shared transparent PNG and the header `X-Swath-Empty`, because a big customer's desktop GIS retries 404s endlessly. Read failures must still be 503 and never the blank tile.
  - slug: synthetic-cog-fixtures
    chat: 7
    title: Tests build their own tiny rasters
    category: preference
    keywords: [fixtures, pytest, synthetic raster, make_cog, test data, 测试数据]
    sources: [tests/rasters.py]
    answer: Generate test imagery with `make_cog()` from a small numpy array. No real scenes in the repo and no bucket access from tests.
  tasks:
  - prompt: Add GET /point?lon=&lat=&date= that returns the moisture index (NIR and SWIR) at that spot.
    needs: [reflectance-offset-on-read, commercial-imagery-zoom-cap]
  - prompt: can we get a gamma= option on the true colour tiles, default stays as is
    needs: [tile-cache-render-version]
  - prompt: Field crews want to take an area offline. User posts a polygon and a zoom range, we hand back an .mbtiles file.
    needs: [xyz-rows-mbtiles-flip, commercial-imagery-zoom-cap, antimeridian-footprint-split]
  - prompt: We got a national crop type raster (1 = wheat, 2 = maize, etc). Serve it as a layer, with tests.
    needs: [class-rasters-nearest-only, synthetic-cog-fixtures]
  direct:
  - {prompt: "how do we pick between overlapping scenes", needs: mosaic-least-cloud-first}
  - {prompt: "what status do we send when there's no imagery for a tile?", needs: empty-tile-transparent-200}
  - {prompt: "how far can a free user zoom into the paid stuff", needs: commercial-imagery-zoom-cap}
  - {prompt: "are we xyz or tms, I always forget", needs: xyz-rows-mbtiles-flip}
  indirect:
  - {prompt: "deployed the new green ramp an hour ago and prod looks exactly the same, localhost is fine", needs: tile-cache-render-version}
  - {prompt: "customer knows there was a pass on Tuesday but his farm still shows a picture from three weeks back", needs: mosaic-least-cloud-first}
  - {prompt: "why does a search over Brazil bring back stuff shot in Fiji", needs: antimeridian-footprint-split}
  - {prompt: "there's a thin strip of 'urban' wherever forest meets a lake. nobody lives there", needs: class-rasters-nearest-only}
  errors:
  - command: python -m swath.bench --layer hillshade --workers 16
    output: |
      rendered 212/1000
      rasterio._err.CPLE_AppDefinedError: dem_n46_e008.tif, band 1: IReadBlock failed at X offset 7, Y offset 3: TIFFReadEncodedTile() failed.
      The above exception was the direct cause of the following exception:
      Traceback (most recent call last):
        File "/usr/lib/python3.12/concurrent/futures/thread.py", line 58, in run
        File "/srv/swath/layers/hillshade.py", line 44, in render
          dem = src.read(1, window=win)
      rasterio.errors.RasterioIOError: Read failed. See previous exception for details.
    needs: rasterio-handle-per-thread
  - command: swath ingest manifests/pacific_0612.json
    output: |
      ingesting 38 scenes
      Traceback (most recent call last):
        File "/srv/swath/ingest/coverage.py", line 71, in add_scene
          covered = covered.union(shape(item["geometry"]))
        File "/srv/.venv/lib/python3.12/site-packages/shapely/set_operations.py", line 393, in union
      shapely.errors.GEOSException: TopologyException: side location conflict at 179.6412 -16.8837. This can occur if the input geometry is invalid.
    needs: antimeridian-footprint-split
  files:
  - {path: swath/mosaic/select.py, needs: [mosaic-least-cloud-first]}
  - {path: swath/io/bands.py, needs: [reflectance-offset-on-read]}
  unrelated:
    prompts: ["yep do that", "switch the CLI from argparse to typer", "put a scale bar on the demo map page", "what does STAC stand for again", "the tile latency panel in grafana should be in ms not seconds", "replace Optional[X] with X | None across the package"]
    errors:
    - command: ruff check .
      output: |
        swath/cli.py:4:8: F401 [*] `os` imported but unused
        swath/api/health.py:19:101: E501 Line too long (113 > 100)
        Found 2 errors.
        [*] 1 fixable with the `--fix` option.
    - command: pytest tests/test_logging.py -q
      output: |
        ImportError while importing test module '/srv/tests/test_logging.py'.
        tests/test_logging.py:3: in <module>
            from swath.logs import JsonFormater
        E   ImportError: cannot import name 'JsonFormater' from 'swath.logs'
        1 error in 0.41s
    files: [swath/api/health.py, docs/mkdocs.yml]

- name: new-insurance-claims-portal
  language: en
  notes:
  - slug: coverage-as-of-loss-date
    chat: 1
    title: Cover is read from the policy version in force on the date of loss
    category: decision
    keywords: [policy version, date of loss, coverage, deductible, endorsement, 出险日期, 保单]
    sources: [src/Claims.Core/Coverage/CoverageResolver.cs]
    answer: |
      Limits, deductibles and insured items come from `CoverageResolver.AsOf(policyId, claim.LossDate)`. `Policy.Current` is only for contact details: people raise their cover the day after an accident and report it a week later.

      - A policy that has since lapsed or been cancelled still covers a loss from when it was active, so don't filter those out.
      - The resolved terms are copied to `ClaimCoverageSnapshot` at first notice.
      - A backdated endorsement or a corrected loss date doesn't overwrite the snapshot. It opens a coverage review for the adjuster.

      If no version was in force, accept the claim anyway and flag it `CoverageInQuestion`. The portal never denies anything by itself.
  - slug: claim-payout-authority-limits
    chat: 2
    title: Payment authority is cumulative per claim and needs a second person
    category: decision
    keywords: [payout, authority limit, approval, four eyes, adjuster, payee, 赔付, 审批]
    sources: [src/Claims.Core/Payments/AuthorityPolicy.cs]
    answer: |
      Signed off by internal audit. An adjuster may release up to $7,500, a supervisor up to $60,000, and anything higher goes to the claims director.

      The limit is compared with everything paid and pending on the claim, not with the single payment, so a large settlement can't be sliced up. Recoveries don't reduce that total.

      Above the adjuster limit, the approver must be someone other than the requester, whatever their role. Whoever last changed the payee's bank details can't release or approve a payment to that payee, and the change holds payments for two business days.

      All paths, batch jobs included, call `AuthorityPolicy.EvaluateAsync`. A role attribute on the controller is not enough.
  - slug: claim-status-via-workflow
    chat: 3
    title: Claim status changes only through ClaimWorkflow
    category: decision
    keywords: [status, workflow, transition, close, reopen, reserve, 状态流转, 结案]
    sources: [src/Claims.Core/Workflow/ClaimWorkflow.cs]
    answer: |
      Call `ClaimWorkflow.FireAsync(claim, trigger, actor)`. Don't set `Status` with `ExecuteUpdate` or SQL, even in bulk: the transition also writes the history row and queues the letter that the regulator expects.

      Closing releases the remaining reserve to zero and is refused while a payment is pending or the claim is in litigation. Closing for inactivity needs a warning letter sent at least 30 days before.

      A denial must carry the policy clause it relies on.

      Closed claims take no payments. A late bill means firing `Reopen`, which keeps the claim number, starts with an empty reserve and goes back to the last adjuster. Never create a second claim for the same loss.
  - slug: claimant-safe-projections
    chat: 4
    title: Claimant pages leaked a fraud referral by serializing the entity
    category: lesson
    keywords: [claimant, DTO, data leak, SIU, reserve, internal notes, 信息泄露, 反欺诈]
    sources: [src/Claims.Web/Claimant/ClaimantViews.cs]
    answer: |
      In UAT the tracking page returned the whole `Claim` as JSON. The screen looked fine, but the response held the reserve and a referral to the Special Investigations Unit.

      Anything a claimant or broker can see, whether a page, PDF, export or message, is now built from the allow-list projections in `ClaimantViews`. No AutoMapper there, since it picks up new properties silently.

      They never get reserves, fraud scores, adjuster notes or the other party's details. `UnderInvestigation` and `AwaitingApproval` both display as "In review", and moving between such states must not add a timeline entry or send a notification, as that alone would tip someone off.
  - slug: loss-date-is-dateonly
    chat: 1
    title: Loss dates are DateOnly, local to the place of loss
    category: lesson
    keywords: [DateOnly, time zone, UTC, loss date, off by one, 时区, 日期]
    sources: [src/Claims.Core/Claims/LossDetails.cs]
    answer: Evening accidents slid to the next day when we stored the loss date as a UTC `DateTime`. It is a `DateOnly` local to where the loss happened, sent as `yyyy-MM-dd`; never convert it or pass it through a JavaScript `Date`.
  - slug: claim-uploads-quarantine
    chat: 5
    title: Uploads wait in quarantine until scanned
    category: decision
    keywords: [upload, attachment, virus scan, quarantine, EXIF, 附件, 上传]
    sources: [src/Claims.Infrastructure/Documents/DocumentIntake.cs]
    answer: Every incoming file goes through `DocumentIntake.AcceptAsync` and stays hidden until the malware scan marks it `Clean`, which can take five minutes. Keep the original bytes and EXIF as evidence; resize only copies.
  - slug: blazor-dbcontext-per-operation
    chat: 6
    title: Blazor components create a DbContext for each operation
    category: lesson
    keywords: [Blazor Server, DbContext, EF Core, second operation, IDbContextFactory, 并发]
    sources: [src/Claims.Web/Program.cs]
    answer: The adjuster dashboard threw `A second operation was started on this context instance` because a scoped context lives as long as the Blazor circuit and sibling components load together. Inject `IDbContextFactory<ClaimsDb>` and dispose one context per operation, rather than adding a lock.
  - slug: claim-acknowledgement-deadlines
    chat: 3
    title: Response deadlines depend on the state where the policy was issued
    category: fact
    keywords: [deadline, SLA, acknowledgement, jurisdiction, business days, 时效, 监管]
    sources: [src/Claims.Core/Compliance/DeadlineCalculator.cs]
    answer: Acknowledgement and decision deadlines vary by issuing state, and some count business days while others count calendar days. Get them from `DeadlineCalculator.For(claim)`; the clock starts at first notice, not at assignment.
  - slug: claim-records-legal-hold
    chat: 5
    title: Claim records are kept ten years, longer under legal hold
    category: decision
    keywords: [retention, legal hold, delete, purge, withdrawn, 保留期限, 删除]
    sources: [src/Claims.Jobs/RetentionJob.cs]
    answer: Documents and notes are kept for ten years after the claim closes, and indefinitely while `LegalHold` is set. A user's delete only sets `WithdrawnAt`; `RetentionJob` is the one thing allowed to remove rows or blobs.
  - slug: claims-tests-real-sqlserver
    chat: 7
    title: Data tests run on SQL Server, not the in-memory provider
    category: preference
    keywords: [xUnit, Testcontainers, InMemory, SQL Server, integration test, 集成测试]
    sources: [tests/Claims.Tests/SqlFixture.cs]
    answer: Use `SqlFixture` for any test that touches `ClaimsDb`. The EF in-memory provider ignores our check constraints and temporal tables, and has passed code that failed in staging.
  tasks:
  - prompt: Add a "download a summary of my claim" PDF for policyholders, with where it stands and what their deductible is.
    needs: [claimant-safe-projections, coverage-as-of-loss-date]
  - prompt: Body shops often send a supplemental bill weeks after we've wrapped everything up. Write the handler that lets an adjuster pay it.
    needs: [claim-status-via-workflow, claim-payout-authority-limits]
  - prompt: let customers add more damage photos after submitting, and remove ones they added by mistake
    needs: [claim-uploads-quarantine, claim-records-legal-hold]
  - prompt: New Blazor widget for the supervisor home page, listing claims we're about to be late responding to.
    needs: [claim-acknowledgement-deadlines, blazor-dbcontext-per-operation]
  direct:
  - {prompt: "how much can an adjuster pay out without sign-off?", needs: claim-payout-authority-limits}
  - {prompt: "how long do we have to hang on to claim docs", needs: claim-records-legal-hold}
  - {prompt: "ok to use UseInMemoryDatabase for this repo test?", needs: claims-tests-real-sqlserver}
  - {prompt: "what happens when a closed claim is reopened, new number or same", needs: claim-status-via-workflow}
  indirect:
  - {prompt: "guy says he switched to the $250 plan last week but we're still taking $1000 off his hail repair", needs: coverage-as-of-loss-date}
  - {prompt: "she typed June 3 for the crash and the confirmation screen says June 2", needs: loss-date-is-dateonly}
  - {prompt: "call center is swamped with 'what's taking so long'. could we just tell people which team has their file?", needs: claimant-safe-projections}
  - {prompt: "customer sent the police report while on the phone with us, adjuster saw nothing, then a few mins later it was there", needs: claim-uploads-quarantine}
  errors:
  - command: dotnet run --project src/Claims.Web
    output: |
      warn: Microsoft.AspNetCore.Components.Server.Circuits.RemoteRenderer[100]
            Unhandled exception rendering component: A second operation was started on this context instance before a previous operation completed.
            System.InvalidOperationException: A second operation was started on this context instance before a previous operation completed.
               at Microsoft.EntityFrameworkCore.Infrastructure.Internal.ConcurrencyDetector.EnterCriticalSection()
               at Claims.Web.Components.SalvagePanel.OnInitializedAsync() in /src/Claims.Web/Components/SalvagePanel.razor:line 52
    needs: blazor-dbcontext-per-operation
  - command: dotnet test --filter FullyQualifiedName~MobileIntake
    output: |
      Failed Claims.Tests.MobileIntakeTests.Maps_report_filed_at_2130_pacific [84 ms]
      Error Message:
       Expected claim.LossDate to be <2025-03-14>, but found <2025-03-15>.
      Stack Trace:
         at Claims.Tests.MobileIntakeTests.Maps_report_filed_at_2130_pacific() in /tests/Claims.Tests/MobileIntakeTests.cs:line 47
      Failed!  - Failed:     1, Passed:     8, Skipped:     0, Total:     9
    needs: loss-date-is-dateonly
  files:
  - {path: src/Claims.Core/Payments/AuthorityPolicy.cs, needs: [claim-payout-authority-limits]}
  - {path: src/Claims.Web/Claimant/ClaimantViews.cs, needs: [claimant-safe-projections]}
  unrelated:
    prompts: ["thanks, that's it for today", "convert these to file-scoped namespaces", "footer on the claims list overlaps the pager in Safari", "explain subrogation like I'm five", "update the privacy policy link, marketing moved the page", "cache the nuget folder in the pipeline"]
    errors:
    - command: dotnet build
      output: |
        /src/Claims.Web/Help/FaqService.cs(18,17): error CS0246: The type or namespace name 'MarkdownPipeline' could not be found (are you missing a using directive or an assembly reference?)
        Build FAILED.
            0 Warning(s)
            1 Error(s)
    - command: dotnet restore
      output: |
        Determining projects to restore...
        /src/Claims.Jobs/Claims.Jobs.csproj : error NU1605: Warning As Error: Detected package downgrade: Serilog from 4.1.0 to 3.1.1. Reference the package directly from the project to select a different version.
        Failed to restore /src/Claims.Jobs/Claims.Jobs.csproj (in 1.2 sec).
    files: [src/Claims.Web/wwwroot/css/site.css, src/Claims.Web/Help/FaqService.cs]

- name: new-embedded-kv-store
  language: en
  notes:
  - slug: sst-publish-fsync-order
    chat: 1
    title: A new file counts only after file sync, directory sync and manifest
    category: lesson
    keywords: [fsync, rename, manifest, durability, power loss, SSTable, 落盘, 掉电]
    sources: [src/fs/publish.rs, src/manifest.rs]
    answer: |
      On the power-cut rig, 3 runs in 400 came back with a manifest naming a table that didn't exist. We had synced the file but not its directory.

      Any code that adds a file to a store uses `publish_file`, which does these in order:
      1. Write to `*.tmp` and `sync_all`.
      2. Rename it into place.
      3. Sync the parent directory.
      4. Append the manifest edit and sync that.

      Inputs and old WAL segments may be unlinked only after step 4. If any sync fails, don't retry it: the kernel may have dropped the dirty pages and will report success the second time. Set the store to `Poisoned`, so that writes fail and reads carry on until it is reopened.
  - slug: kv-disk-format-feature-bits
    chat: 2
    title: On-disk changes are opt-in feature bits, so firmware can roll back
    category: decision
    keywords: [file format, compatibility, feature bit, rollback, golden files, 磁盘格式, 兼容]
    sources: [src/format/features.rs, tests/golden/README.md]
    answer: |
      Devices update with A/B partitions and may boot the previous firmware against the same data directory. A new release must therefore write nothing the old one can't read unless the application asks.

      - Each new record type, block encoding or footer field gets a bit in `Features`, off by default and turned on with `Db::enable_feature`. Opening a store never upgrades it.
      - An unknown bit makes `open` return `Error::Unsupported`.
      - Tag numbers are never reused, and integers are written little-endian by hand. No serde or bincode for stored bytes.

      Add a sample store under `tests/golden/` for each bit. Existing samples are never regenerated; if one fails, the code is wrong.
  - slug: tombstones-and-live-snapshots
    chat: 3
    title: When compaction may drop tombstones and old versions
    category: decision
    keywords: [compaction, tombstone, snapshot, sequence number, garbage collection, 墓碑, 合并]
    sources: [src/compaction/filter.rs]
    answer: |
      An old version may be dropped only when a newer one for that key is at or below `oldest_live_seq()`. A tombstone needs one more condition: no deeper level may overlap its key. Dropping it earlier brings the old value back, as the model test showed.

      Anything else that makes an entry disappear, such as expiry or a user filter, has to turn it into a tombstone and follow the same rule.

      Every iterator holds an implicit snapshot and pins its tables until it is dropped. So a forgotten iterator stops space being reclaimed, however much is removed. We decided against timing snapshots out; `Stats::oldest_snapshot_age` is there for finding the culprit.
  - slug: wal-torn-tail-recovery
    chat: 4
    title: A torn WAL tail is cut off; damage in the middle is an error
    category: decision
    keywords: [WAL, recovery, checksum, torn write, corruption, replay, 日志恢复, 校验]
    sources: [src/wal/replay.rs]
    answer: |
      Replay treats a bad CRC in two ways. If it is in the last segment and no valid record follows, it is an interrupted write: truncate there, log at info level and open normally.

      If a valid record follows, or the segment isn't the last, acknowledged data has been damaged. `open` returns `Error::Corrupt` with the segment and offset and changes nothing. We never skip a record and carry on, since that would give a state that never existed.

      A `WriteBatch` is always one record, which is what makes it atomic, so don't split big ones. Salvage is a separate, explicit step, `cairnctl salvage`, and it writes to a new directory and leaves the original alone.
  - slug: kv-no-threads-no-async
    chat: 5
    title: The library starts no threads and has no async runtime
    category: decision
    keywords: [threads, async, tokio, background work, maintain, 线程, 后台任务]
    sources: [src/maintenance.rs]
    answer: The crate never spawns a thread or depends on tokio. Flushing, compaction and any periodic work run in resumable steps inside `Db::maintain(budget)`, which the host must call; if it doesn't, level 0 piles up and reads slow down.
  - slug: kv-io-through-vfs
    chat: 1
    title: All file access goes through the Vfs trait
    category: preference
    keywords: [Vfs, 'std::fs', SimFs, fault injection, crash test, 文件系统, 故障注入]
    sources: [src/fs/vfs.rs]
    answer: Use the store's `Vfs` handle instead of `std::fs`. `SimFs` can only inject crashes and full disks into calls it sees.
  - slug: armv5-atomic-u64-shim
    chat: 6
    title: The ARMv5 gateway target has no AtomicU64
    category: lesson
    keywords: [AtomicU64, armv5te, cross compile, 32-bit, E0432, 交叉编译, 原子操作]
    sources: [src/sync.rs]
    answer: The armv5te build broke with `no AtomicU64 in sync::atomic`. Use `crate::sync::Counter64`, which falls back to a mutex there; `AtomicUsize` compiles but wraps at 32 bits.
  - slug: store-lock-held-by-iterator
    chat: 6
    title: Reopening fails while an iterator or snapshot is alive
    category: lesson
    keywords: [lock file, flock, reopen, WouldBlock, drop, 文件锁]
    sources: [src/fs/lock.rs]
    answer: Reopen tests failed with `Locked` after `drop(db)` because iterators and snapshots hold the inner `Arc`, and with it the flock. Drop them first and call `db.close()`, which reports leftover handles. Never delete the LOCK file or add a sleep.
  - slug: put-buffered-for-emmc-wear
    chat: 4
    title: put is not durable until sync
    category: fact
    keywords: [durability, buffered write, sync, eMMC, flash wear, 持久化, 闪存寿命]
    sources: [src/options.rs]
    answer: By default `put` returns once the record is in the 64 KiB WAL buffer, because syncing every write would wear out the eMMC in about two years. Callers who can't lose a write pass `Durability::Sync` or call `db.sync()`; the default stays.
  - slug: kv-keys-bytewise-order
    chat: 7
    title: Keys sort as raw bytes, with no custom comparators
    category: decision
    keywords: [key order, comparator, big-endian, range scan, keyenc, 排序, 字节序]
    sources: [src/keyenc.rs]
    answer: Keys compare bytewise and we won't add pluggable comparators. Encode numbers with `keyenc`, which writes big-endian and flips the sign bit so that ranges come back in numeric order.
  tasks:
  - prompt: I want put_with_ttl(key, value, duration). Expired entries should get cleaned up eventually.
    needs: [kv-disk-format-feature-bits, tombstones-and-live-snapshots, kv-no-threads-no-async]
  - prompt: Add Db::ingest(path) to bulk load a table that was built offline
    needs: [sst-publish-fsync-order, kv-io-through-vfs]
  - prompt: expose lifetime bytes read / bytes written counters in Stats, should be cheap on the hot path
    needs: [armv5-atomic-u64-shim]
  - prompt: Let's compress data blocks with lz4, the gateways are running short on flash.
    needs: [kv-disk-format-feature-bits]
  direct:
  - {prompt: "what does replay do on a crc mismatch", needs: wal-torn-tail-recovery}
  - {prompt: "when is it safe to throw away a delete marker?", needs: tombstones-and-live-snapshots}
  - {prompt: "can users plug in their own comparator", needs: kv-keys-bytewise-order}
  - {prompt: "if fsync returns EIO do we try again or what", needs: sst-publish-fsync-order}
  indirect:
  - {prompt: "user removed 90% of their data two days ago and du hasn't moved", needs: tombstones-and-live-snapshots}
  - {prompt: "they save a setting, get Ok back, yank the plug, and it boots with the old one", needs: put-buffered-for-emmc-wear}
  - {prompt: "issue 212: looping over sensor readings gives id 256 before id 1??", needs: kv-keys-bytewise-order}
  - {prompt: "their app only ever calls put and get, and after a week there's 900 little files and lookups crawl", needs: kv-no-threads-no-async}
  errors:
  - command: cross build --release --target armv5te-unknown-linux-gnueabi
    output: |
      Compiling cairn v0.9.2 (/project)
      error[E0432]: unresolved import `std::sync::atomic::AtomicU64`
       --> src/cache/clock.rs:3:25
        |
      3 | use std::sync::atomic::{AtomicU64, Ordering};
        |                         ^^^^^^^^^ no `AtomicU64` in `sync::atomic`
      error: could not compile `cairn` (lib) due to 1 previous error
    needs: armv5-atomic-u64-shim
  - command: cargo test --test prefix_scan
    output: |
      running 4 tests
      test same_results_after_restart ... FAILED
      ---- same_results_after_restart stdout ----
      thread 'same_results_after_restart' panicked at tests/prefix_scan.rs:58:37:
      called `Result::unwrap()` on an `Err` value: Locked { path: "/tmp/.tmpQ4hV2c/LOCK", source: Os { code: 11, kind: WouldBlock, message: "Resource temporarily unavailable" } }
      test result: FAILED. 3 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out
    needs: store-lock-held-by-iterator
  files:
  - {path: src/wal/replay.rs, needs: [wal-torn-tail-recovery]}
  - {path: src/compaction/filter.rs, needs: [tombstones-and-live-snapshots]}
  unrelated:
    prompts: ["go on", "add docs.rs and license badges to the readme", "cairnctl --help should list the subcommands alphabetically", "Cow<[u8]> vs Bytes, short version?", "rename the k and v locals in this fn to key and value", "make the benchmark chart use a log axis"]
    errors:
    - command: cargo clippy --all-targets -- -D warnings
      output: |
        error: unneeded `return` statement
          --> cairnctl/src/human.rs:21:5
           |
        21 |     return format!("{n} B");
           |     ^^^^^^^^^^^^^^^^^^^^^^^
           = note: `-D clippy::needless-return` implied by `-D warnings`
        error: could not compile `cairnctl` (bin "cairnctl") due to 1 previous error
    - command: cargo check --examples
      output: |
        error[E0382]: borrow of moved value: `name`
          --> examples/hello.rs:14:22
        12 |     let label = name;
           |                 ---- value moved here
        14 |     println!("hello {name}");
           |                     ^^^^^^ value borrowed here after move
        error: could not compile `cairn` (example "hello") due to 1 previous error
    files: [cairnctl/src/human.rs, rustfmt.toml]

- name: new-crossborder-warehouse
  language: zh
  notes:
  - slug: wms-stock-ledger-only
    chat: 1
    title: 库存只能通过流水变动，不许直接改余额
    category: decision
    keywords: [库存, 流水, 冲销, 盘点, 可售, inventory, ledger]
    sources: [wms-stock/src/main/java/com/haicang/stock/StockLedger.java]
    answer: |
      `stock_balance` 只是流水的汇总，任何数量变化都要调 `StockLedger.post()`，带上业务单号和原因码。直接 UPDATE 的数字会在凌晨对账时按流水重算，等于白改。

      - 流水不改不删，记错了就记一笔反向冲销，再记正确的。
      - 同一个“单号 + 行号 + 动作”只入账一次，重复调用返回原来那笔。
      - 可售 = 良品在库 − 已占用 − 冻结，在途和待质检都不算。
      - 审单通过时占用，交接给物流商才真正扣减，拣货只是换库位。

      盘点差异超过 5 件或货值超过 300 元的，先冻结，仓库主管复核后才能入账。任何情况下都不允许负库存。
  - slug: bonded-stock-customs-release
    chat: 2
    title: 保税货和完税货分开管，海关放行前不能出库
    category: decision
    keywords: [保税仓, 完税, 海关放行, 账册, 调拨, bonded, customs]
    sources: [wms-customs/src/main/java/com/haicang/customs/BondedGuard.java]
    answer: |
      和关务确认过：同一个 SKU 的保税库存和完税库存是两份货，用 `tax_status` 区分，不能互相顶替、不能同库位，也不能装进同一个包裹。

      1. 保税订单要等订单、支付单、运单三单对碰通过，收到放行回执才能交接。可以提前拣货打包，但出库前必须过 `BondedGuard.assertReleased()`。
      2. 已申报的订单不能改收件人和商品，也不能合单、拆单，只能撤单重报。
      3. 保税货移到别的仓不能走普通调拨，要先有核注清单。
      4. 保税货的盘盈、盘亏和破损先冻结，报关务处理，仓库不能自己调平，否则和海关账册对不上。

      这几条没有管理员强制跳过的开关，大促期间也一样。
  - slug: waybill-timeout-query-first
    chat: 3
    title: 取面单超时后直接重试，导致重复下单扣运费
    category: lesson
    keywords: [面单, 物流商, 超时, 重试, 重复下单, 运单号, waybill]
    sources: [wms-ship/src/main/java/com/haicang/ship/LabelService.java]
    answer: |
      去年黑五有 620 个包裹被扣了两次运费：物流商那边已经建单，我们这边读超时，重试时又生成了新的参考号。

      现在取面单统一走 `LabelService.obtain()`：
      1. 参考号固定为“包裹号-换单次数”，先落库再发请求，重试不变。
      2. 超时记为 `UNKNOWN`，先按参考号查单，确认没有才重新下单。
      3. 对方返回 `DUPLICATE_REFERENCE` 说明上次已经成功，把原单查回来用，不要加随机后缀绕过去。

      换渠道或改地址，必须先作废旧运单，等对方确认后换单次数才加一。补打只读已经存下来的 PDF，不再调下单接口。物流商客户端上不要加通用的重试注解。
  - slug: overseas-returns-grading
    chat: 4
    title: 海外仓退件先质检分级，不直接回可售
    category: decision
    keywords: [退货, 退件, 质检, 分级, 换标, 无主件, RMA]
    sources: [wms-return/src/main/java/com/haicang/rma/ReturnGrader.java]
    answer: |
      退件签收后一律进待质检区，包括派送失败、原封退回的包裹。平台上的退款成功消息只代表钱退了，不能据此加库存，很多买家根本不寄回。

      质检结果分三级：
      - A 级：未拆封，核对条码后回良品，沿用原来的批次和入库日期，库龄不清零。
      - B 级：拆过但功能正常，换标成带 `-U` 后缀的二手 SKU，不能当新品发。
      - C 级：进残次区，货主 30 天内不答复就销毁。

      食品、化妆品和贴身用品只要拆封就是 C 级。每件至少拍两张照片才能提交结果。找不到原订单的登记为无主件，保留 45 天，期间不计入任何货主的库存。退件不跨境运回国内，运费通常比货值还高。
  - slug: chargeable-weight-per-channel
    chat: 5
    title: 计费重取实重和体积重的较大值
    category: fact
    keywords: [计费重, 体积重, 抛比, 运费, 进位, volumetric weight]
    sources: [wms-ship/src/main/java/com/haicang/ship/ChargeableWeight.java]
    answer: 运费按实重和体积重中较大的算，尺寸用外箱的，不是商品的。抛比（5000、6000、8000）和进位单位每个渠道不同，统一调 `ChargeableWeight.of(parcel, channel)`，不要写死。
  - slug: battery-liquid-channel-filter
    chat: 5
    title: 带电、液体、带磁的货先过滤渠道再比价
    category: decision
    keywords: [带电, 锂电池, 敏感货, 物流渠道, 禁运, dangerous goods]
    sources: [wms-ship/src/main/java/com/haicang/ship/ChannelFilter.java]
    answer: 包裹里只要有一件带电、液体或带磁，整包就不能走普货渠道，赠品也算。选渠道前先过 `ChannelFilter.eligible()`；属性没填的 SKU 按敏感货处理。
  - slug: wave-allocation-lock-order
    chat: 6
    title: 波次占库存死锁是因为加锁顺序不一致
    category: lesson
    keywords: [死锁, 波次, 加锁顺序, MySQL, 批量占用, deadlock]
    sources: [wms-stock/src/main/java/com/haicang/stock/StockLocker.java]
    answer: 两个波次各按订单行的顺序锁库存，报了 `Deadlock found when trying to get lock`。一个事务要动多行库存时，先用 `StockLocker.lockAll()` 按主键升序一次锁完，不要靠加重试解决。
  - slug: warehouse-local-cutoff-time
    chat: 7
    title: 截单和日报按仓库当地时间算
    category: decision
    keywords: [时区, 截单, 夏令时, 日报, 海外仓, timezone]
    sources: [wms-common/src/main/java/com/haicang/common/WarehouseClock.java]
    answer: 库里存 UTC，截单、发货时效和日报里的“当天”都按仓库所在时区算，用 `WarehouseClock.of(warehouseId)`。不要用北京时间或固定时差，美西仓和德国仓都有夏令时。
  - slug: seller-sku-owner-mapping
    chat: 1
    title: 平台 SKU 和条码都不是全局唯一的
    category: fact
    keywords: [SKU 映射, 货主, 店铺, 条码, 组合装, seller SKU]
    sources: [wms-goods/src/main/java/com/haicang/goods/SkuResolver.java]
    answer: 不同货主会用相同的平台 SKU 甚至相同的条码，查商品必须带货主，平台订单还要带店铺。一律用 `SkuResolver` 转成内部 `sku_id`，组合装会展开成多行。
  - slug: wms-code-column-collation
    chat: 6
    title: 新表的编码列要显式写 utf8mb4_bin
    category: lesson
    keywords: [排序规则, 字符集, 建表, 大小写, collation, Flyway]
    sources: [db/migration/V41__code_columns_bin.sql]
    answer: 老表是 `utf8mb4_general_ci`，新表默认 `utf8mb4_0900_ai_ci`，按编码关联时报过 `Illegal mix of collations`。单号、条码这类列一律用迁移脚本改成 `utf8mb4_bin`，不要在查询里加 COLLATE，那样用不上索引。
  tasks:
  - prompt: 做个自动选物流的功能，打包完给每个包裹挑运费最便宜的那家
    needs: [chargeable-weight-per-channel, battery-liquid-channel-filter]
  - prompt: 宁波保税仓月底要盘点，写个接口，上传 Excel（货主、条码、实盘数）然后把系统里的数调成一致
    needs: [wms-stock-ledger-only, bonded-stock-customs-release, seller-sku-owner-mapping]
  - prompt: 客服想在已打包还没发走的订单上改收件人和地址，所有仓都要支持，先把后端写了
    needs: [waybill-timeout-query-first, bonded-stock-customs-release]
  - prompt: 加一张报表，看各个仓每天的当日发货率
    needs: [warehouse-local-cutoff-time]
  direct:
  - {prompt: "库存是下单就扣还是发货才扣来着", needs: wms-stock-ledger-only}
  - {prompt: "退件质检 ABC 三档分别怎么处理？", needs: overseas-returns-grading}
  - {prompt: "体积重我们除的是 5000 还是 6000", needs: chargeable-weight-per-channel}
  - {prompt: "面单接口超时了能直接再调一次吗", needs: waybill-timeout-query-first}
  indirect:
  - {prompt: "昨天在库里手动把那个保温杯改成 80 了，今早一看怎么又是 65", needs: wms-stock-ledger-only}
  - {prompt: "就多送了个会发光的钥匙扣，这单怎么就不让走原来那条便宜线了", needs: battery-liquid-channel-filter}
  - {prompt: "卖家在催，说买家寄回去的耳机前天就到仓了，为啥还不能卖", needs: overseas-returns-grading}
  - {prompt: "PDA 上扫的明明是手机壳，跳出来的是另一家的瑜伽垫", needs: seller-sku-owner-mapping}
  errors:
  - command: mvn -pl wms-stock test -Dtest=ReplenishConcurrencyTest
    output: |
      [ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0, Time elapsed: 6.82 s <<< FAILURE!
      [ERROR] ReplenishConcurrencyTest.twoTasksOnSameBins -- Time elapsed: 1.94 s <<< ERROR!
      org.springframework.dao.DeadlockLoserDataAccessException:
      ### Error updating database.  Cause: com.mysql.cj.jdbc.exceptions.MySQLTransactionRollbackException: Deadlock found when trying to get lock; try restarting transaction
          at com.haicang.stock.ReplenishService.confirm(ReplenishService.java:88)
      [INFO] BUILD FAILURE
    needs: wave-allocation-lock-order
  - command: tail -n 5 logs/wms-ship.log
    output: |
      14:02:11.306 INFO  [ship-4] c.h.ship.carrier.NordPostClient - 创建运单 ref=PK88310427-0
      14:02:26.311 WARN  [ship-4] c.h.ship.carrier.NordPostClient - java.net.SocketTimeoutException: Read timed out
      14:02:28.320 INFO  [ship-4] c.h.ship.carrier.NordPostClient - 第 2 次请求 ref=PK88310427-0
      14:02:28.774 ERROR [ship-4] c.h.ship.carrier.NordPostClient - 下单失败 {"code":"DUPLICATE_REFERENCE","message":"customer reference already exists"}
      14:02:28.779 WARN  [ship-4] c.h.ship.PackStation - 包裹 PK88310427 转入异常区
    needs: waybill-timeout-query-first
  files:
  - {path: wms-customs/src/main/java/com/haicang/customs/BondedGuard.java, needs: [bonded-stock-customs-release]}
  - {path: wms-return/src/main/java/com/haicang/rma/ReturnGrader.java, needs: [overseas-returns-grading]}
  unrelated:
    prompts: ["行，就这么改", "这几个 if 嵌套太深了，改成提前 return", "库存列表页的表头固定一下，往下滚就看不到了", "FOB 和 CIF 啥区别，一句话说", "左边菜单里“仓库管理”的图标换一个", "给登录接口补上 swagger 注解"]
    errors:
    - command: mvn -pl wms-admin compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] /app/wms-admin/src/main/java/com/haicang/admin/NoticeController.java:[34,22] 找不到符号
          符号:   方法 getTitel()
          位置: 类型为com.haicang.admin.NoticeForm的变量 form
        [INFO] BUILD FAILURE
    - command: pnpm --dir web build
      output: |
        vite v5.4.8 building for production...
        ✓ 412 modules transformed.
        x Build failed in 3.12s
        error during build:
        Could not resolve "./components/UserAvtar.vue" from "src/layout/TopBar.vue"
    files: [web/src/layout/TopBar.vue, wms-admin/src/main/resources/banner.txt]

- name: new-concert-ticketing
  language: en
  notes:
  - slug: seat-holds-claim-and-expiry
    chat: 1
    title: Seats leave the pool only through Holds::Claim, for eight minutes
    category: decision
    keywords: [hold, seat, inventory, oversell, cart expiry, SKIP LOCKED, 锁座, 超卖]
    sources: [app/services/holds/claim.rb, app/models/hold.rb]
    answer: |
      Anything that takes a ticket out of inventory, comps and box office sales included, goes through `Holds::Claim.call`. It locks rows with `FOR UPDATE SKIP LOCKED` and gets all the requested seats or none. General admission has one row per place too; we dropped the counter after overselling a club show by 60.

      - A hold lasts 8 minutes. Adding more seats does not restart the timer.
      - It is extended once, by 5 minutes, when the bank's 3-D Secure challenge starts.
      - Expiry is a comparison with `expires_at`. The sweeper only tidies up and can run far behind, so count free seats with `Seat.claimable`, never by `status`.
      - If a payment succeeds after the hold has lapsed and the seats are gone, void it. Never substitute other seats.
  - slug: all-in-ticket-price-display
    chat: 2
    title: Every price a fan sees includes the mandatory fees
    category: decision
    keywords: [price, all-in, booking fee, face value, display, 票价, 手续费]
    sources: [app/helpers/prices_helper.rb]
    answer: Show fans `all_in_price(tier)`, which adds the booking fee and venue levy, on pages, in mail and in feeds; legal requires it from the first price shown. Sort and filter on `all_in_cents` as well. Bare `face_value_cents` is for promoter reports and the checkout breakdown.
  - slug: barcode-reissue-on-new-holder
    chat: 3
    title: A ticket that changes hands gets a new barcode
    category: decision
    keywords: [transfer, barcode, QR, reissue, revoke, door scanner, 转赠, 二维码]
    sources: [app/services/tickets/reissue.rb]
    answer: |
      Never update `tickets.holder_id` directly: the previous holder would still have a working screenshot. `Tickets::Reissue.call` revokes the old barcode, mints a new one and pushes the wallet pass update. This applies to transfers, resale and support moving a ticket between accounts.

      The swap happens when the recipient accepts, so a pending transfer leaves the sender's code valid.

      Door scanners work offline from a manifest downloaded 2 hours before doors. From that moment nothing may be reissued, because the scanners would turn the new code away and admit the old one. Pending transfers are cancelled at the cutoff and latecomers are sent to the box office window. A scanned ticket can never change hands.
  - slug: cancelled-show-refund-policy
    chat: 4
    title: Who gets what back when a show is cancelled or postponed
    category: decision
    keywords: [refund, cancelled show, postponed, original payer, booking fee, 退票, 延期]
    sources: [app/services/refunds/for_event.rb]
    answer: |
      Settled with the promoters and support:

      1. Cancelled: everyone is refunded automatically, including the booking fee and levy. Postage is kept if the paper tickets have already shipped.
      2. Postponed or moved to another venue: tickets stay valid and nothing is automatic. Fans can ask for their money for 14 days after the new date is announced, and we keep the booking fee.
      3. A change of support act gives no right to a refund.

      Money always returns to the card on the order, even when the ticket has since been transferred; the current holder only gets a notification. For resold tickets the order that counts is the resale buyer's. We never offer site credit instead, because the promoter's funds sit in escrow per event.
  - slug: onsale-pages-cdn-cached
    chat: 5
    title: Event pages are shared in the CDN and must hold nothing personal
    category: lesson
    keywords: [CDN, cache, event page, current_user, Turbo Frame, on-sale, 缓存, 开票]
    sources: [app/controllers/events_controller.rb, app/views/events/show.html.erb]
    answer: |
      During the spring arena on-sale, thousands of people were greeted with one fan's first name. `events#index` and `events#show` are cached publicly at the edge for 60 seconds, and someone had used `current_user` in a partial.

      Those actions and their partials must not read the session, cookies, flash or `current_user`. Anything personal goes in a lazy Turbo Frame served from `/me/...`, which is `no-store`. Forms go in such a frame too, or everybody shares one CSRF token and the POST fails with a 422.

      Remaining-ticket figures come from `/availability/:id.json`, cached for 2 seconds, and are not rendered into the page. Don't fix a stale page by turning caching off: the origin survives about 400 requests a second and an on-sale brings 9,000.
  - slug: show-times-in-venue-zone
    chat: 2
    title: Show times are in the venue's time zone
    category: preference
    keywords: [time zone, venue, doors, start time, local time, 时区, 开演时间]
    sources: [app/models/event.rb]
    answer: Doors, start and on-sale times are entered and shown in `venue.time_zone`, never the viewer's or the app's (UTC). Use `event.local(:starts_at)`, also when working out which calendar day a show falls on.
  - slug: pgbouncer-migration-direct-url
    chat: 6
    title: Migrations have to bypass PgBouncer
    category: lesson
    keywords: [migration, PgBouncer, advisory lock, ConcurrentMigrationError, deploy, 迁移, 连接池]
    sources: [config/database.yml, bin/release]
    answer: "`db:migrate` died with `Failed to release advisory lock` because PgBouncer in transaction mode switches server connections underneath it. Run it through `bin/release`, which uses `DIRECT_DATABASE_URL`; leave `advisory_locks` on."
  - slug: wallet-pass-p12-legacy-cipher
    chat: 3
    title: The exported wallet certificate must be re-encrypted for OpenSSL 3
    category: lesson
    keywords: [Apple Wallet, pkpass, p12, OpenSSL, certificate, 证书, 签名]
    sources: [app/services/wallet/signer.rb]
    answer: Pass signing raised `PKCS12_parse` "unsupported" after the yearly renewal, since Keychain exports the .p12 with RC2. Convert it with `bin/rewrap_pass_cert` rather than enabling the legacy provider in the image.
  - slug: accessible-seats-paired-release
    chat: 1
    title: Wheelchair spaces stay out of general sale
    category: fact
    keywords: [accessible, wheelchair, companion seat, best available, release, 无障碍, 轮椅席]
    sources: [app/models/seat.rb]
    answer: Wheelchair spaces and their companion seats are booked only as a pair, through the access form. Every other way of picking seats must use the `general_sale` scope, which leaves them out until 48 hours before the show.
  - slug: promoter-exports-opt-in-only
    chat: 7
    title: Promoters see contact details only for fans who opted in
    category: decision
    keywords: [promoter, export, consent, opt-in, personal data, 主办方, 隐私]
    sources: [app/models/marketing_consent.rb]
    answer: A promoter may see a buyer's name, email or phone only where a `MarketingConsent` exists for that same promoter. All other buyers appear as an order reference and postcode district, in downloads, dashboards and the API alike.
  tasks:
  - prompt: Add a "best 4 together" button to the seat map. It finds four adjacent seats closest to the stage and drops them in the basket.
    needs: [seat-holds-claim-and-expiry, accessible-seats-paired-release]
  - prompt: on the event page, if you follow the artist, show a banner like "Hi Sam, your presale opens Fri 10am, tickets from £35"
    needs: [onsale-pages-cdn-cached, all-in-ticket-price-display, show-times-in-venue-zone]
  - prompt: People keep buying under a mistyped email and end up with two accounts. Give support a way to move an order's tickets over to the right one.
    needs: [barcode-reissue-on-new-holder]
  - prompt: Promoters want a Download CSV on their sales page, one row per buyer, with whatever we know about them.
    needs: [promoter-exports-opt-in-only]
  direct:
  - {prompt: "how long do we hold seats, and can it be extended?", needs: seat-holds-claim-and-expiry}
  - {prompt: "gig's been postponed - do they get the booking fee back or not", needs: cancelled-show-refund-policy}
  - {prompt: "does the QR stay the same after a transfer", needs: barcode-reissue-on-new-holder}
  - {prompt: "when do unsold wheelchair spots open up to everyone?", needs: accessible-seats-paired-release}
  indirect:
  - {prompt: "guy says his sister gave him the ticket, the band pulled out, and he hasn't seen a penny. what do I tell him", needs: cancelled-show-refund-policy}
  - {prompt: "the Saturday night Vancouver gig is listed under Sunday in the weekly digest", needs: show-times-in-venue-zone}
  - {prompt: "marketing would rather the tiles said £29 than £33.40, looks cheaper. quick change?", needs: all-in-ticket-price-display}
  - {prompt: "the notify-me form I put under the lineup works locally but nearly everyone in prod gets a 422", needs: onsale-pages-cdn-cached}
  errors:
  - command: RAILS_ENV=staging bin/rails db:migrate
    output: |
      == 20250311094210 AddAgeLimitToEvents: migrating ==============================
      -- add_column(:events, :age_limit, :integer)
         -> 0.0061s
      == 20250311094210 AddAgeLimitToEvents: migrated (0.0063s) =====================
      WARNING:  you don't own a lock of type ExclusiveLock
      bin/rails aborted!
      ActiveRecord::ConcurrentMigrationError: Failed to release advisory lock
      Tasks: TOP => db:migrate
    needs: pgbouncer-migration-direct-url
  - command: bin/rails runner 'Wallet::Pass.new(Ticket.last).to_file'
    output: |
      /app/app/services/wallet/signer.rb:14:in `initialize': PKCS12_parse: unsupported (Global default library context, Algorithm (RC2-40-CBC : 0), Properties ()) (OpenSSL::PKCS12::PKCS12Error)
          from /app/app/services/wallet/signer.rb:14:in `new'
          from /app/app/services/wallet/signer.rb:14:in `identity'
          from /app/app/services/wallet/pass.rb:41:in `to_file'
    needs: wallet-pass-p12-legacy-cipher
  files:
  - {path: app/services/holds/claim.rb, needs: [seat-holds-claim-and-expiry]}
  - {path: app/views/events/show.html.erb, needs: [onsale-pages-cdn-cached]}
  unrelated:
    prompts: ["looks good, squash those two commits", "the seat map zoom buttons overlap on small phones", "fix the spelling of 'recieve' in the footer", "add a genre column to the artists admin list", "find_each vs in_batches, what's the difference again", "venue photos are stretched in the carousel, crop them instead"]
    errors:
    - command: bundle exec rspec spec/models/artist_spec.rb
      output: |
        Failures:
          1) Artist#initials takes the first letter of each word
             Failure/Error: name.split.map(&:frist).join
             NoMethodError:
               undefined method `frist' for an instance of String
             # ./app/models/artist.rb:19:in `map'
        6 examples, 1 failure
    - command: bundle exec rubocop app/helpers
      output: |
        Inspecting 9 files
        ....C....
        app/helpers/navigation_helper.rb:12:121: C: Layout/LineLength: Line is too long. [134/120]
        9 files inspected, 1 offense detected
    files: [app/views/pages/careers.html.erb, app/javascript/controllers/carousel_controller.js]

- name: new-home-battery-controller
  language: en
  notes:
  - slug: battery-power-sign-convention
    chat: 1
    title: Positive power flows into the house
    category: decision
    keywords: [sign convention, watts, charge, discharge, import, export, 功率方向, 正负号]
    sources: [include/hearth/units.hpp]
    answer: Power is `Watts` (int32) and positive means towards the house, so battery discharge and grid import are positive, charging and export negative. The inverter's registers use the opposite sign for the battery; flip it in the driver and nowhere else.
  - slug: setpoint-arbiter-priorities
    chat: 1
    title: Features submit bids; only the Arbiter commands the inverter
    category: decision
    keywords: [arbiter, setpoint, priority, bid, inverter, override, 仲裁, 功率指令]
    sources: [src/control/arbiter.cpp]
    answer: |
      Nothing but `Arbiter::tick()` may call `Inverter::setPower()`. The tariff scheduler and the app once both wrote to it, and the unit swung between charging and discharging every second.

      A feature calls `arbiter.submit(Bid{source, watts, ttl})`. The highest live bid wins, in this order: protection, grid operator command, storm preparation, manual request from the owner, tariff schedule, self-consumption.

      A bid's ttl is at most 30 s, so a long-running feature has to keep renewing it, and a crashed one simply drops out. To stop, withdraw the bid. A bid of 0 W is an order to stay idle and blocks everything below it. The Arbiter applies the 500 W/s ramp and the BMS current limits itself; callers should not.
  - slug: lfp-cold-charge-lockout
    chat: 2
    title: No charging while the coldest cell is under 2 °C
    category: decision
    keywords: [temperature, cold, LFP, lithium plating, derating, heater, 低温, 禁充]
    sources: [src/protection/thermal_limits.cpp]
    answer: |
      Charging cold LFP cells plates lithium and voids the cell supplier's warranty. Limits follow the coldest cell sensor, never the pack average or the enclosure sensor.

      - Under 2 °C: no charging from any source, until the cell is back at 5 °C.
      - Otherwise 0.1C up to 10 °C, 0.3C up to 15 °C, and the full 0.5C above that.
      - Discharging is allowed down to -15 °C.
      - A sensor silent for 10 s counts as too cold.

      There is no override, not even in installer mode. Anything that must reach a charge level by a deadline has to plan with `ThermalLimits::maxChargeAt()` rather than nameplate power, and call `Heater::preheat()` early enough. The pad warms the pack by about 4 °C an hour.
  - slug: backup-reserve-floor
    chat: 3
    title: The owner's backup reserve is spent only in an outage
    category: decision
    keywords: [reserve, state of charge, SoC, backup, outage, usable energy, 备电, 电量]
    sources: [src/energy/reserve.cpp]
    answer: |
      There are two scales. Raw SoC is what the BMS reports. User SoC maps raw 5-98 % onto 0-100 %, and it is the only one that may appear on the display, in the app or in the local API.

      The owner sets a backup reserve in user SoC, 20 % by default. While the grid is up, nothing discharges below it: not the tariff schedule, not paid export events, not a manual request. Any estimate of what we can sell or shift must use `Reserve::spendableWh()`, not capacity times SoC.

      In an outage we run down to user 0 % and then open the load relay. The hidden bottom 5 % keeps the controller alive so that it can restart from solar next morning. After an outage, refill the reserve first, whatever electricity costs at that hour.
  - slug: nor-flash-write-budget
    chat: 4
    title: Frequent saves wore out the settings flash
    category: lesson
    keywords: [flash wear, NOR, persistence, FRAM, counters, settings, 闪存寿命, 掉电保存]
    sources: [src/storage/settings_store.cpp, src/storage/fram_counters.cpp]
    answer: |
      Eleven pilot units lost their configuration after about ten weeks. We were saving the energy totals to `SettingsStore` every minute, and each commit erases the same NOR sector, rated for 100,000 cycles.

      `SettingsStore` is now only for values a person changes, and commits are debounced by 30 s. Anything the firmware updates by itself and needs after a reboot, such as totals, run hours or the last state, goes in `FramCounters`, which can be written every second.

      FRAM slots are 8 bytes and addressed by position: append new ones to `fram_layout.hpp` and never reorder or reuse them, as units in the field keep their contents across updates. Time series are not persisted on the device at all; they sit in the RAM ring until uploaded.
  - slug: control-loop-no-heap
    chat: 5
    title: The control thread may not allocate
    category: lesson
    keywords: [heap, allocation, real time, RtGuard, control loop, logging, 内存分配, 实时]
    sources: [src/rt/rt_guard.cpp]
    answer: Debug builds abort with `RtGuard violation` when anything reached from the 100 ms tick allocates, usually a `std::string` built for a log line. Use `RT_LOG` with printf arguments and `etl::vector`; don't wrap the call in `RtGuard::Suspend`.
  - slug: armv7-libatomic-link
    chat: 6
    title: Atomics over 8 bytes don't link on the target
    category: lesson
    keywords: [atomic, linker, ARMv7, cross compile, SeqLock, 链接错误, 交叉编译]
    sources: [include/hearth/seqlock.hpp]
    answer: The ARM build fails with an undefined reference to `__atomic_load` or `__atomic_store` when a struct over 8 bytes is put in `std::atomic`. Share it through `SeqLock<T>`. Don't add `-latomic`, which takes a hidden lock in the control thread.
  - slug: durations-use-monotonic-clock
    chat: 5
    title: Durations use MonoClock; wall time can be wrong after boot
    category: preference
    keywords: [monotonic, clock, NTP, RTC, timer, timeout, 单调时钟, 校时]
    sources: [src/platform/clock.cpp]
    answer: The board has no RTC battery, so it boots in 1970 and jumps when NTP arrives. Measure timeouts and durations with `MonoClock`, and act on the time of day only once `WallClock::synced()` is true.
  - slug: grid-reconnect-wait
    chat: 3
    title: Reconnection waits for five minutes of healthy grid
    category: fact
    keywords: [reconnect, anti-islanding, grid code, certification, delay, 并网, 孤岛]
    sources: [src/grid/reconnect.cpp]
    answer: After an outage, voltage and frequency must stay in range for 300 s without a break before we close the grid relay. The figure is part of our certification, so it can't be shortened or made a setting.
  - slug: mqtt-fields-append-only
    chat: 7
    title: Published MQTT fields are never renamed or rescaled
    category: preference
    keywords: [MQTT, telemetry, payload, compatibility, Home Assistant, 遥测, 兼容]
    sources: [src/telemetry/mqtt_publisher.cpp]
    answer: Owners' home automations read our MQTT JSON, so existing keys keep their name, type and unit for good. Add a new key instead, with the unit as a suffix (`_w`, `_wh`, `_pct`) and an integer value.
  tasks:
  - prompt: Add a Boost command. Owner taps it in the app and we charge from the grid at 3 kW for the next 45 minutes.
    needs: [setpoint-arbiter-priorities, battery-power-sign-convention, durations-use-monotonic-clock]
  - prompt: I'd like to track total time spent running off-grid over the unit's life. Has to survive reboots, and put it in the MQTT status.
    needs: [nor-flash-write-budget, mqtt-fields-append-only, durations-use-monotonic-clock]
  - prompt: write a function that works out the latest we can start charging and still be full when a forecast storm arrives
    needs: [lfp-cold-charge-lockout]
  - prompt: The aggregator wants to know how many kWh each unit could offer for tonight's peak event. Add GET /flex to the local API.
    needs: [backup-reserve-floor]
  direct:
  - {prompt: "is charging + or - in our code?", needs: battery-power-sign-convention}
  - {prompt: "who wins if the tariff schedule and a manual request both want a setpoint", needs: setpoint-arbiter-priorities}
  - {prompt: "what's the minimum cell temp for charging", needs: lfp-cold-charge-lockout}
  - {prompt: "how often is it safe to write to flash?", needs: nor-flash-write-budget}
  indirect:
  - {prompt: "unit in an unheated garage, January, bright sun all morning and it sat at 30% while everything went to the grid. no faults logged", needs: lfp-cold-charge-lockout}
  - {prompt: "customer says the neighbours' lights came back and his house stayed on battery for several more minutes. can we make that snappier", needs: grid-reconnect-wait}
  - {prompt: "why is this house buying at peak price every evening with a fifth of the pack left", needs: backup-reserve-floor}
  - {prompt: "after a restart the status page sometimes claims it's been running for 55 years", needs: durations-use-monotonic-clock}
  errors:
  - command: ctest --test-dir build/debug -R peak_shave --output-on-failure
    output: |
      [ RUN      ] PeakShave.CapsImportAtLimit
      RtGuard violation: operator new(47) on thread "ctrl"
        #1 std::__cxx11::basic_string<char>::_M_mutate
        #2 hearth::PeakShave::step(hearth::Sample const&) src/modes/peak_shave.cpp:58
        #3 hearth::Loop::runOnce() src/rt/loop.cpp:91
      0% tests passed, 1 tests failed out of 1
      The following tests FAILED:
          14 - peak_shave (Subprocess aborted)
    needs: control-loop-no-heap
  - command: cmake --build build/target
    output: |
      [88/88] Linking CXX executable hearthd
      FAILED: hearthd
      arm-linux-gnueabihf-ld: libmeter.a(phase_reader.cpp.o): in function `hearth::PhaseReader::latest() const':
      phase_reader.cpp:(.text+0x1c4): undefined reference to `__atomic_load'
      collect2: error: ld returned 1 exit status
      ninja: build stopped: subcommand failed.
    needs: armv7-libatomic-link
  files:
  - {path: src/control/arbiter.cpp, needs: [setpoint-arbiter-priorities]}
  - {path: src/storage/fram_counters.cpp, needs: [nor-flash-write-budget]}
  unrelated:
    prompts: ["run clang-format on what you touched", "make the battery icon on the setup page a bit bigger", "swap the include guards in tests/ for pragma once", "what does [[nodiscard]] do on a constructor", "add the inverter's model name to the README parts list", "--version should print the git hash too"]
    errors:
    - command: cmake --build build/debug
      output: |
        [12/90] Building CXX object tools/CMakeFiles/hearthctl.dir/args.cpp.o
        tools/args.cpp:37:5: error: expected ';' before 'return'
           37 |     return opts;
              |     ^~~~~~
        ninja: build stopped: subcommand failed.
    - command: doxygen docs/Doxyfile
      output: |
        Parsing file include/hearth/hex.hpp...
        include/hearth/hex.hpp:21: error: argument 'len' of command @param is not found in the argument list of hearth::toHex(std::span<const uint8_t> bytes) (warning treated as error, aborting now)
        Exiting...
    files: [tools/args.cpp, docs/Doxyfile]

- name: new-translation-manager
  language: en
  notes:
  - slug: source-edit-marks-targets-stale
    chat: 1
    title: Changing source text makes translations stale but keeps them
    category: decision
    keywords: [source text, stale, revision, outdated, review, 原文变更, 译文过期]
    sources: [app/Actions/ReviseSource.php]
    answer: |
      Source text changes only through `ReviseSource::handle()`, never with `update()` or a mass query. It writes a `source_revisions` row and moves each approved translation of that key to `stale`.

      A stale translation keeps its text and goes on shipping until someone approves a replacement, since customers prefer slightly old German to sudden English. The exception is a change in the set of placeholders: then the old text is withheld at once, as it would break the customer's app.

      Passing `minor: true` keeps the approvals. It is meant for typos and must be a box the user ticks, not something we guess from edit distance. Renaming a key or changing its description is not a source change and leaves every status alone.
  - slug: icu-messages-parsed-not-regexed
    chat: 2
    title: Strings are stored as ICU and manipulated through the parser
    category: decision
    keywords: [ICU, placeholder, plural, MessageFormat, parser, CLDR, 占位符, 复数]
    sources: [app/Icu/Message.php, resources/js/icu/parse.ts]
    answer: |
      Every string is stored as ICU MessageFormat, whatever file it came from. Importers convert `%s`, `%1$d` and `:name` on the way in and exporters convert back.

      Code that alters or counts text must parse it with `Message::parse()` and touch only the literal nodes, using `mapText()`. No regex or `str_replace` over the raw value: that is how `{count}` once became `{compte}` in 900 French strings. Before text goes to an outside service, call `mask()`, and `unmask()` on what comes back.

      A translation needs the same arguments as its source, but not the same plural branches. Those come from the CLDR rules of the target language, so Polish has four, Arabic six and Japanese only `other`. Saving is refused while a required branch is missing.
  - slug: machine-output-never-approved
    chat: 3
    title: Machine translation is opt-in and only ever a suggestion
    category: decision
    keywords: [machine translation, MT, suggestion, confidential, quota, pre-translate, 机器翻译, 机翻]
    sources: [app/Services/Mt/MtGateway.php]
    answer: |
      Our contracts promise that no text reaches a third party without consent, and that a person has read everything we ship.

      - Call engines only through `MtGateway`, and only when the project has `mt_allowed`. Keys tagged `confidential` are skipped even then; they hold unreleased product names.
      - Results are saved with the status `suggested` and `origin = mt`. They never overwrite anything a person typed, not even a draft, and there is no auto-approval at any confidence score.
      - Suggestions do not count towards the progress percentage and are not exported.
      - Reserve the characters with `MtQuota::reserve()` before a batch starts, so that it fails up front rather than halfway through.
  - slug: cli-push-archives-missing-keys
    chat: 4
    title: Imports archive missing keys and never delete them
    category: lesson
    keywords: [import, push, archive, missing keys, prune, sync, 导入, 归档]
    sources: [app/Imports/ApplyImport.php]
    answer: |
      A customer's CI pushed a half-written en.json and we deleted 6,200 keys along with their translations in 14 languages. Restoring them from backup took two days.

      Every way of bringing in a file now builds an `ImportPlan` and hands it to `ApplyImport`. By default a key that is absent from the file is left alone. With `prune` it gets `archived_at`, and only within that file's namespace. If the same name returns later, the key is revived with its translations and comments.

      A plan that would archive more than 20 % of a namespace stops in `needs_confirmation` until a project manager accepts it in the browser; API tokens can't confirm. An empty value in a target-language file means "no information" and does not clear ours.
  - slug: locale-fallback-chain
    chat: 5
    title: Regional locales fall back to their parent, but never across scripts
    category: decision
    keywords: [locale, fallback, regional variant, BCP 47, script, 语言回退, 繁体]
    sources: [app/Locales/FallbackChain.php]
    answer: Resolve missing strings with `FallbackChain::for()`, which goes fr-CA, fr, then the source language. Don't just cut the tag at the hyphen, because zh-Hant and pt-BR go straight to the source; customers objected to getting Simplified Chinese and European Portuguese.
  - slug: queued-jobs-need-workspace
    chat: 6
    title: Queued jobs have no current workspace
    category: lesson
    keywords: [queue, job, tenant, global scope, Horizon, 队列, 多租户]
    sources: [app/Jobs/Middleware/WithinWorkspace.php]
    answer: Jobs threw `MissingWorkspaceContext` on Horizon while passing on the sync driver, because the tenant is set by HTTP middleware. Give each job the workspace id and return `WithinWorkspace` from `middleware()`. Never work around it with `withoutGlobalScopes()`.
  - slug: key-names-binary-collation
    chat: 4
    title: Columns holding key names need a binary collation
    category: lesson
    keywords: [collation, MySQL, case sensitive, duplicate entry, utf8mb4_bin, 排序规则, 大小写]
    sources: [app/Providers/SchemaMacroServiceProvider.php]
    answer: An import failed with `1062 Duplicate entry` because MySQL's default collation treats `button.OK` and `button.ok` as equal. Declare any column that holds a key name with `$table->keyName()`, which is `utf8mb4_bin`; don't lowercase customers' keys.
  - slug: editor-text-direction
    chat: 7
    title: Customer strings are rendered with LocaleText
    category: preference
    keywords: [RTL, bidi, LocaleText, lang attribute, v-html, Vue, 文字方向]
    sources: [resources/js/components/LocaleText.vue]
    answer: In Vue, show any source or translated string with `<LocaleText :locale>`, not bare interpolation or `v-html`. It sets `dir` and `lang`, isolates placeholders in right-to-left text and shows markup as literal tags.
  - slug: translation-whitespace-untrimmed
    chat: 2
    title: Whitespace in strings is significant
    category: fact
    keywords: [whitespace, TrimStrings, trailing space, middleware, request field, 空格, 首尾空白]
    sources: [bootstrap/app.php]
    answer: Leading and trailing spaces are part of a string, as customers concatenate them. Laravel's `TrimStrings` is turned off only for the fields `text` and `*.text`, so any request carrying string content must use those names.
  - slug: vendor-word-count-snapshot
    chat: 5
    title: Freelancers are paid on source words counted at assignment
    category: fact
    keywords: [word count, payout, freelancer, translation memory, match discount, 字数, 稿费]
    sources: [app/Models/Assignment.php]
    answer: Pay is based on `assignments.weighted_words`, frozen when the work is assigned and never recounted. It counts source words, with exact translation memory matches at 10 % and fuzzy matches at 60 %.
  tasks:
  - prompt: Add a "fill all empty strings" button for a language that runs them through DeepL. Some projects have 30k keys so do it in the background.
    needs: [machine-output-never-approved, icu-messages-parsed-not-regexed, queued-jobs-need-workspace]
  - prompt: A customer is rebranding and wants find & replace across all their English copy. Backend endpoint first.
    needs: [source-edit-marks-targets-stale, icu-messages-parsed-not-regexed]
  - prompt: build a hover card for the key list that previews the string in each of the project's languages, the API already returns them
    needs: [editor-text-direction]
  - prompt: We need a monthly earnings page for freelancers, showing how much each one did and what we owe them.
    needs: [vendor-word-count-snapshot]
  direct:
  - {prompt: "what happens to approved translations when someone edits the English?", needs: source-edit-marks-targets-stale}
  - {prompt: "does a push remove keys that aren't in the file anymore", needs: cli-push-archives-missing-keys}
  - {prompt: "what does pt-BR fall back to", needs: locale-fallback-chain}
  - {prompt: "can MT results be auto approved if the score is high enough?", needs: machine-output-never-approved}
  indirect:
  - {prompt: "translator types 'Total: ' in the new quick edit box and their app ends up showing Total:42", needs: translation-whitespace-untrimmed}
  - {prompt: "our Warsaw reviewer can't save '3 files selected'. she filled in both forms, same as the English has", needs: icu-messages-parsed-not-regexed}
  - {prompt: "their pipeline has been stuck waiting on us since they cut en.json down to half the size", needs: cli-push-archives-missing-keys}
  - {prompt: "in the activity feed the Hebrew entries have the full stop on the wrong end", needs: editor-text-direction}
  errors:
  - command: php artisan queue:work --once -v
    output: |
      2025-04-08 13:22:51 App\Jobs\BuildGlossaryReport 8841 ........ RUNNING
      2025-04-08 13:22:51 App\Jobs\BuildGlossaryReport 8841 ... 38.12ms FAIL
      App\Exceptions\MissingWorkspaceContext: Cannot query [App\Models\GlossaryTerm] with no workspace bound
        at app/Models/Scopes/WorkspaceScope.php:21
        at app/Jobs/BuildGlossaryReport.php:34
    needs: queued-jobs-need-workspace
  - command: php artisan screenshots:backfill-tags --project=57
    output: |
      Illuminate\Database\UniqueConstraintViolationException
      SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry '312-nav.faq' for key 'screenshot_tags.screenshot_tags_screenshot_id_key_name_unique' (Connection: mysql, SQL: insert into `screenshot_tags` (`key_name`, `screenshot_id`) values (nav.FAQ, 312), (nav.faq, 312))
        at vendor/laravel/framework/src/Illuminate/Database/Connection.php:820
    needs: key-names-binary-collation
  files:
  - {path: app/Imports/ApplyImport.php, needs: [cli-push-archives-missing-keys]}
  - {path: app/Services/Mt/MtGateway.php, needs: [machine-output-never-approved]}
  unrelated:
    prompts: ["yep, go with the second option", "convert AvatarMenu.vue to script setup", "the language dropdown closes when I scroll inside it", "change the pricing page headline to 'Translation without the spreadsheets'", "put a show/hide toggle on the login password field", "remove the unused imports in ProfileController"]
    errors:
    - command: npm run build
      output: |
        vite v5.4.8 building for production...
        ✓ 214 modules transformed.
        x Build failed in 1.92s
        error during build:
        Could not resolve "./AvatarMneu.vue" from "resources/js/layouts/TopBar.vue"
    - command: vendor/bin/phpstan analyse
      output: |
        Line   app/Http/Controllers/ProfileController.php
        44     Method App\Http\Controllers\ProfileController::edit() should return Illuminate\View\View but returns Inertia\Response.
        [ERROR] Found 1 error
    files: [resources/js/layouts/TopBar.vue, app/Http/Controllers/ProfileController.php]

- name: new-short-video-moderation
  language: zh
  notes:
  - slug: verdict-log-append-only
    chat: 1
    title: 审核结论只追加，人审优先于机审
    category: decision
    keywords: [审核结论, 改判, 人审, 机审, 优先级, verdict, override]
    sources: [internal/verdict/service.go]
    answer: |
      任何地方都不许直接 UPDATE `videos.status`，它只是从 `verdicts` 表推算出来的缓存。要改变一条视频的处置，一律调 `verdict.Append` 追加记录，带上来源、操作人、规则编号和策略版本，监管抽查时要能还原全过程。

      生效顺序：监管指令 > 申诉复核 > 人审 > 机审。同级取最新一条，低级别的记录再新也盖不掉高级别的。所以模型升级后重扫，发现人工放行过的视频分数很高，只能生成复审任务，不能自动下架。

      判错了也不删记录，由同级或更高级别追加一条改判。来源是监管指令的下架不开放申诉，只有合规组能解除。脚本批量处理同样走这个入口，操作人填工单号。
  - slug: machine-review-fail-closed
    chat: 2
    title: 机审没出结果时不放行
    category: decision
    keywords: [先审后发, 超时, 降级, 兜底, 模型服务, 仅自己可见, fail closed]
    sources: [internal/pipeline/aggregate.go]
    answer: |
      平台是先审后发。画面、语音、文字三路机审都返回且都低于阈值，视频才能公开；任何一路超时、报错或返回空，都记为 `UNKNOWN`，不能当 0 分处理。以前语音服务挂了四十分钟，空结果被当成没问题，漏出去两千多条。

      `UNKNOWN` 间隔 10 秒、60 秒各重试一次，还不行就转人工队列。这期间视频仅作者自己可见，作者端看起来和发布成功一样，只是不进推荐、不能分享。

      积压再严重也不加“超时自动通过”的开关，认证账号和广告主也不例外，最多给他们插队。以后新接的检测项同样算必选一路。唯一的例外是视频本身没有音轨，这时语音一路记 `SKIPPED`，不阻塞。
  - slug: reviewer-task-lease
    chat: 3
    title: 人审任务按租约领取，同一人不复核自己的单
    category: decision
    keywords: [领单, 租约, 派单, 回避, 盲审, 人审队列, lease]
    sources: [internal/queue/lease.go]
    answer: |
      人审任务不预先分到人头上，由审核员调 `queue.Lease` 领取，每人手里最多 5 条。租约 10 分钟，工作台每 30 秒续一次，但只有视频在播放或有操作时才续；到期任务自动回池。提交时必须带 `lease_token`，过期的返回 409，结果作废，避免两个人对同一条给出相反意见。

      申诉、质检、复审这类二次审核有两条额外要求：一是回避，建任务时把之前经手过的人都写进 `exclude_reviewers`；二是盲审，接口不返回上一次的结论、审核员姓名和模型分数。试运行时带着原结论看，九成八的人直接照抄。

      夜班人少、没有符合条件的人时，任务留到白班，不放宽回避。
  - slug: review-media-signed-url
    chat: 4
    title: 待审和违规素材只给短时签名地址
    category: decision
    keywords: [签名地址, 截帧, 水印, 对象存储, 素材外泄, 有效期, signed URL]
    sources: [internal/media/sign.go]
    answer: |
      待审和已下架的视频、封面、截帧都放在私有桶，不走公网 CDN。数据库、消息和日志里只存 `object_key`，要看的时候用 `media.SignForViewer` 现签，有效期 5 分钟，绑定查看人的工号，画面叠工号水印，同时记一条访问日志。起因是外包同学把一条长期有效的链接转到了外部群里。

      导出的表格、告警消息、邮件里不许嵌图，也不许放签名地址，只放工作台详情页的链接 `/case/{id}`，让对方登录后再看。

      不要为了省事调长有效期，播放中途过期由前端重新请求签名。涉及未成年人的素材另需 `minor_safety` 权限，没有权限的人连缩略图都不返回。
  - slug: author-facing-reason-coarse
    chat: 5
    title: 给作者的违规原因只到大类
    category: preference
    keywords: [违规原因, 作者通知, 站内信, 命中词, 文案, reason code]
    sources: [internal/notify/reason.go]
    answer: 作者能看到的通知和接口只用 `reason.Public(code)` 给出的大类文案，不透露命中词、出现在第几秒、模型分数和审核员备注。黑产会拿这些细节反复试探边界。
  - slug: wordlist-normalize-before-match
    chat: 2
    title: 敏感词匹配前先归一化
    category: fact
    keywords: [敏感词, 词库, 归一化, 繁简, 零宽字符, 变体, normalize]
    sources: [internal/textnorm/fold.go]
    answer: 词条入库和待检文本都要先过 `textnorm.Fold`，它会做繁转简、全角转半角，并去掉零宽字符和夹在字中间的符号、表情。`Matcher.Find` 自己不做这一步；也不要往词库里手工堆这类变体。
  - slug: kafka-slow-consumer-rebalance
    chat: 6
    title: 在消费循环里抽帧会被踢出消费组
    category: lesson
    keywords: [Kafka, 重平衡, 重复消费, 抽帧, max.poll.interval.ms, rebalance]
    sources: [internal/ingest/consumer.go]
    answer: 报 `Application maximum poll interval exceeded` 且同一批视频被反复处理，是因为在 poll 循环里同步处理长视频。耗时的活交给 `workpool.Submit`，池满就 Pause 分区并继续 poll；不要调大 `max.poll.interval.ms`。
  - slug: ffmpeg-moov-needs-seek
    chat: 6
    title: 不要用管道把 MP4 喂给 ffmpeg
    category: lesson
    keywords: [ffmpeg, moov, 管道, MP4, 解码失败, partial file]
    sources: [internal/media/spool.go]
    answer: 部分安卓机录的 MP4 把 moov 放在文件末尾，从 `pipe:0` 读会报 `partial file` 和 `Invalid data found`，文件其实没坏。先用 `media.Spool` 落到临时文件再处理，别把它判成损坏视频。
  - slug: video-id-string-in-json
    chat: 3
    title: 视频 ID 对外一律用字符串
    category: lesson
    keywords: [雪花 ID, 精度丢失, int64, JSON, Excel, snowflake]
    sources: [internal/types/id.go]
    answer: 视频和用户 ID 是 19 位雪花 ID，当数字传给浏览器或写进 Excel 会丢掉末几位，曾因此下架错视频。JSON 里用 `types.ID`（序列化成字符串），导出时写成文本单元格。
  - slug: takedown-evidence-180-days
    chat: 7
    title: 违规视频留存 180 天
    category: fact
    keywords: [留存, 证据, 删除, 注销, 清理, legal hold, retention]
    sources: [internal/retention/policy.go]
    answer: 被判违规的视频，原片和截帧从处置之日起保留 180 天，作者删作品或注销账号也不提前删；带 `legal_hold` 的无限期保留。任何物理删除之前都要先过 `retention.CanPurge`。
  tasks:
  - prompt: 做一下申诉功能：作者对被下架的视频点申诉，找人再看一遍，没问题就恢复，维持原判的话告诉他为什么。
    needs: [verdict-log-append-only, reviewer-task-lease, author-facing-reason-coarse]
  - prompt: 运营想每天早上收到一份 Excel，列出昨天下架的视频，最好能直接看到是什么内容
    needs: [review-media-signed-url, video-id-string-in-json]
  - prompt: 算法那边新上了一个识别 AI 换脸的 gRPC 服务，帮我接到发布流程里，他们说目前还不太稳定
    needs: [machine-review-fail-closed]
  - prompt: 存储费用涨太快了，写个定时任务，把已注销用户的视频文件都清掉
    needs: [takedown-evidence-180-days]
  direct:
  - {prompt: "人审和机审结果不一致的时候以哪个为准？", needs: verdict-log-append-only}
  - {prompt: "审核员领了单一直不处理，多久会被收回", needs: reviewer-task-lease}
  - {prompt: "违规的片子我们要存多长时间来着", needs: takedown-evidence-180-days}
  - {prompt: "敏感词的繁体写法要不要单独加一条", needs: wordlist-normalize-before-match}
  indirect:
  - {prompt: "后台列表里点进去提示视频不存在，我对了下库，最后三位不一样", needs: video-id-string-in-json}
  - {prompt: "有个达人说作品发出去半小时了，自己能刷到，朋友都看不见，那会儿 ASR 正好在报警", needs: machine-review-fail-closed}
  - {prompt: "工作台开着去吃了个饭，回来图全裂了，能不能让它一直能看", needs: review-media-signed-url}
  - {prompt: "客服说好多人抱怨不知道该改哪儿，要不直接告诉他们是哪句话出的问题？", needs: author-facing-reason-coarse}
  errors:
  - command: go run ./cmd/ingest -config configs/dev.yaml
    output: |
      2025/05/14 15:02:11 INFO 开始处理 video=1790234481120734209 duration=14m32s
      %4|1747206431.508|MAXPOLL|rdkafka#consumer-1| [thrd:main]: Application maximum poll interval (300000ms) exceeded by 214ms (adjust max.poll.interval.ms for long-running message processing): leaving group
      2025/05/14 15:08:40 ERROR 提交 offset 失败 err="Broker: Unknown member"
      2025/05/14 15:08:44 INFO 开始处理 video=1790234481120734209 duration=14m32s
    needs: kafka-slow-consumer-rebalance
  - command: go test ./internal/audio/ -run TestExtractTrack
    output: |
      --- FAIL: TestExtractTrack/android_1080p (0.41s)
          extract_test.go:52: exit status 1, stderr:
              [mov,mp4,m4a,3gp,3g2,mj2 @ 0x55d1c8a3e700] stream 1, offset 0x30: partial file
              pipe:0: Invalid data found when processing input
              Output file is empty, nothing was encoded
      FAIL
      FAIL    clipguard/internal/audio    1.208s
    needs: ffmpeg-moov-needs-seek
  files:
  - {path: internal/queue/lease.go, needs: [reviewer-task-lease]}
  - {path: internal/pipeline/aggregate.go, needs: [machine-review-fail-closed]}
  unrelated:
    prompts: ["行，就这样提交吧", "这几个测试改成表驱动的写法", "审核员个人设置里加个深色模式的字段", "errgroup 和 WaitGroup 有啥区别", "README 标题改成“短视频审核服务”，顺便补个目录", "Makefile 里加一个 lint 目标"]
    errors:
    - command: go build ./...
      output: |
        # clipguard/internal/admin
        internal/admin/announcement.go:8:2: "strconv" imported and not used
        internal/admin/announcement.go:47:9: undefined: pageSzie
    - command: go test ./pkg/paging/
      output: |
        --- FAIL: TestTotalPages (0.00s)
            paging_test.go:23: 共 21 条、每页 10 条，期望 3 页，实际 2 页
        FAIL
        FAIL    clipguard/pkg/paging    0.004s
    files: [internal/admin/announcement.go, .golangci.yml]

- name: new-quant-backtest
  language: zh
  notes:
  - slug: fundamentals-as-of-announcement
    chat: 1
    title: 财务数据按公告日取，不按报告期
    category: decision
    keywords: [财报, 公告日, 未来函数, 报告期, 更正, point-in-time, look-ahead]
    sources: [huice/data/pit.py]
    answer: |
      财务字段一律通过 `pit.asof(field, date)` 读取，不许拿 `report_period` 直接和行情表 merge。年报最晚次年四月底才披露，按报告期对齐等于提前四个月看到答案，早先有个盈利因子因此年化虚高了十一个点。

      数据源的公告日没有具体时刻，多数又是盘后发的，所以统一从公告日的下一个交易日起才可见。公司事后更正的，新旧版本各存一行，回测只能看到当时已经发布的那一版，入库时不要覆盖旧值。

      滚动十二个月的指标用 `pit.ttm`，利润表是年初至今的累计数，不能把四期直接相加。公告日缺失的记录按法定披露截止日处理。业绩预告和快报单独建表，不混进正式报表。
  - slug: ashare-fill-rules
    chat: 2
    title: 次日开盘撮合，涨跌停和停牌不成交
    category: decision
    keywords: [撮合, 涨跌停, 停牌, T+1, 成交量上限, 整手, fill]
    sources: [huice/broker/matcher.py]
    answer: |
      T 日收盘算出的信号，最早按 T+1 日开盘价成交，不提供当日收盘成交的选项。所有买卖，包括止损和向量化的快速回测，都要过 `Matcher.fill`：

      1. 开盘即涨停的买不进，开盘即跌停的卖不出，停牌的两边都不成交。涨跌停价读行情表的 `up_limit`、`down_limit`，不要自己乘 10%，各板块和 ST 的幅度不同。
      2. 当天买入的股票当天不能卖，可卖数量看 `position.sellable`。
      3. 单只股票的成交不超过当日成交量的 5%。
      4. 买入按 100 股向下取整，科创板 200 股起；零股只能一次卖完。

      没成交的买单收盘作废，钱留在账上，不拿别的股票递补；没成交的卖单自动顺延到下一个交易日。
  - slug: adjusted-price-usage
    chat: 3
    title: 算信号用后复权，下单记账用不复权
    category: decision
    keywords: [复权, 后复权, 前复权, 除权除息, 分红送转, adj_factor]
    sources: [huice/data/adjust.py, huice/broker/corporate_actions.py]
    answer: |
      库里只存不复权价格和 `adj_factor`，两种口径各管各的：

      - 收益率、均线、回撤幅度这类跨日比较，用后复权价 `bars.hfq()`，否则十送十那天会被看成腰斩。
      - 下单股数、持仓市值、总市值，以及“股价低于 5 元”这种绝对价格条件，用不复权价 `bars.raw()`。

      前复权在整个框架里禁用。每发生一次分红，它的全部历史值都会变，同一份代码隔一个月就跑出不同的结果。行情软件默认显示前复权，和我们的数对不上是正常的。

      账户里的分红送转由 `CorporateActions` 在除权日调整现金和股数，策略不要自己再加一遍股息，不然收益会算两次。
  - slug: holdout-period-locked
    chat: 4
    title: 2022 年起的数据是封存的样本外
    category: decision
    keywords: [样本外, 过拟合, 调参, 滚动验证, 试验次数, holdout, walk-forward]
    sources: [huice/research/splits.py]
    answer: |
      调参、挑因子、训练模型只能用 2021-12-31 及以前的数据，之后的区间封存。研究模式下加载器会把结束日期截到这一天，不报错，这是有意的。

      样本内验证用 `WalkForward`：训练五年、验证一年，中间空出 20 个交易日，防止标签重叠；不许用随机打乱的 K 折。每试一组参数都要调 `trials.record` 登记，效果差的和中途放弃的也算，报告要按总试验次数给夏普打折。

      策略定稿后才能用 `--unseal` 跑一次样本外，运行记录绑定当时的提交号。看过结果再回去改参数，就算新策略，报告上会标“样本外已污染”。批量任务和自动搜索里一律不许带这个参数。
  - slug: universe-includes-delisted
    chat: 1
    title: 股票池按当日成分取，包含后来退市的
    category: decision
    keywords: [股票池, 成分股, 退市, 幸存者偏差, ST, universe]
    sources: [huice/data/universe.py]
    answer: 选股范围用 `universe.members(name, date)`，它返回当日的成分和 ST 状态，包含后来退市的股票。`stock_basic` 只是今天的快照，不能拿来筛历史，否则有幸存者偏差。
  - slug: trading-cost-by-date
    chat: 2
    title: 交易费用按成交日期查表
    category: fact
    keywords: [手续费, 佣金, 印花税, 滑点, 最低五元, commission]
    sources: [huice/broker/costs.py]
    answer: 费用统一用 `CostModel.at(date)`，不要写死费率。佣金双边万 2.5、每笔最低 5 元，印花税只在卖出时收，2023-08-28 起由千一降为万五，滑点默认单边 10 个基点。
  - slug: annualize-with-244-days
    chat: 5
    title: 年化按 244 个交易日
    category: preference
    keywords: [年化, 夏普, 波动率, 无风险利率, 交易日, Sharpe]
    sources: [huice/metrics/core.py]
    answer: 所有年化指标用 `metrics.DAYS_PER_YEAR`（244），无风险利率固定 2%，和风控部的口径一致。第三方库多半默认 252 天、利率为零，调用时必须显式传参。
  - slug: polars-fork-deadlock
    chat: 6
    title: 多进程要用 spawn，fork 会让 Polars 卡死
    category: lesson
    keywords: [多进程, 死锁, 并行, fork, spawn, Polars]
    sources: [huice/runner/pool.py]
    answer: Linux 上并行回测卡住、CPU 为零，最后 `TimeoutError`，原因是父进程用过 Polars 之后再 fork，子进程继承了线程池的锁。进程池一律用 `runner.make_pool()`，它走 spawn；加大超时没有用。
  - slug: security-code-leading-zeros
    chat: 7
    title: 证券代码必须是带交易所后缀的字符串
    category: lesson
    keywords: [证券代码, 前导零, CSV, 交易所后缀, dtype, symbol]
    sources: [huice/data/symbols.py]
    answer: 读外部 CSV 时 `000001` 被推断成整数 1，join 时报 `datatypes of join keys don't match`。代码列要按字符串读，再用 `symbols.normalize` 补成 `000001.SZ`；只 cast 成字符串虽然不报错，但一行也匹配不上。
  - slug: factor-cache-version-bump
    chat: 6
    title: 改因子逻辑要同时升 version
    category: lesson
    keywords: [因子缓存, 版本号, 缓存失效, parquet, cache, version]
    sources: [huice/factors/cache.py]
    answer: 因子缓存的键只有名称、参数和 `version`，不含源码。改了计算逻辑就把 `@factor(version=...)` 加一，否则读到的还是旧结果；缓存目录全组共用，不要直接清空。
  tasks:
  - prompt: 帮我写个策略，每月初在中证 500 里挑市盈率最低的 30 只，等权持有
    needs: [fundamentals-as-of-announcement, universe-includes-delisted, adjusted-price-usage]
  - prompt: 双均线的两个窗口想扫一遍，找夏普最高的组合。服务器有 64 核，尽量跑满。
    needs: [holdout-period-locked, polars-fork-deadlock]
  - prompt: 加个止损，个股从买入后的最高点跌 8% 就卖掉
    needs: [ashare-fill-rules, adjusted-price-usage]
  - prompt: 绩效报告里再加上索提诺比率和信息比率
    needs: [annualize-with-244-days]
  direct:
  - {prompt: "算动量该用前复权还是后复权？", needs: adjusted-price-usage}
  - {prompt: "碰到涨停或者停牌，没成交的单子是怎么处理的", needs: ashare-fill-rules}
  - {prompt: "印花税和佣金现在按多少算的", needs: trading-cost-by-date}
  - {prompt: "样本外从哪年开始，什么时候才能跑", needs: holdout-period-locked}
  indirect:
  - {prompt: "反转那个公式我都改了两遍了，跑出来的 IC 一位小数都没变", needs: factor-cache-version-bump}
  - {prompt: "notebook 里 end 明明填的是去年年底，净值曲线怎么画到 21 年就没了", needs: holdout-period-locked}
  - {prompt: "本金从一千万改成十万，同样拿 50 只，每笔成本占比怎么高了这么多", needs: trading-cost-by-date}
  - {prompt: "都二月份了，这只票的 ROE 怎么还是去年三季度的数，是不是数据没更新", needs: fundamentals-as-of-announcement}
  errors:
  - command: python scripts/batch_industry.py --workers 16
    output: |
      已加载日线 9,812,440 行
      行业回测:   0%|          | 0/31 [10:00<?, ?it/s]
      Traceback (most recent call last):
        File "scripts/batch_industry.py", line 48, in <module>
          results.append(job.get(timeout=600))
        File "/usr/lib/python3.11/multiprocessing/pool.py", line 770, in get
          raise TimeoutError
      multiprocessing.context.TimeoutError
    needs: polars-fork-deadlock
  - command: python scripts/load_margin.py data/融资余额.csv
    output: |
      Traceback (most recent call last):
        File "scripts/load_margin.py", line 27, in <module>
          merged = margin.join(daily, on=["code", "date"], how="left")
        File ".venv/lib/python3.11/site-packages/polars/dataframe/frame.py", line 7178, in join
          .collect(_eager=True)
      polars.exceptions.SchemaError: datatypes of join keys don't match - `code`: i64 on left does not match `code`: str on right
    needs: security-code-leading-zeros
  files:
  - {path: huice/broker/matcher.py, needs: [ashare-fill-rules]}
  - {path: huice/data/pit.py, needs: [fundamentals-as-of-announcement]}
  unrelated:
    prompts: ["好的，继续", "净值图的图例挡住曲线了，挪到左上角", "给命令行加个 --quiet，不显示回测进度条", "dataclass 的 frozen=True 是干嘛的", "策略列表页按创建时间倒序排", "把 utils 里的 os.path 都换成 pathlib"]
    errors:
    - command: ruff check huice/
      output: |
        huice/cli.py:5:8: F401 [*] `json` imported but unused
        huice/report/theme.py:31:5: F841 Local variable `palette` is assigned to but never used
        Found 2 errors.
        [*] 1 fixable with the `--fix` option.
    - command: mkdocs build --strict
      output: |
        INFO    -  Cleaning site directory
        WARNING -  Doc file 'index.md' contains a link '快速上手.md', but the target is not found among documentation files.
        Aborted with 1 warnings in strict mode!
    files: [huice/report/theme.py, mkdocs.yml]
