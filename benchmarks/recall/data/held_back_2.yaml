# Model-written and model-labelled, without sight of the product. Everything is invented.
# Held back: for measuring only, not for tuning.
projects:
- name: held-dental-scheduler
  language: en
  notes:
  - slug: appointment-holds-chair-and-provider
    chat: 1
    title: A booking reserves the operatory and the provider separately
    category: decision
    keywords: [booking, operatory, provider, turnover, availability, overlap, 预约, 牙椅]
    sources: [src/Molar.Core/Scheduling/SlotFinder.cs, src/Molar.Core/Scheduling/BookingService.cs]
    answer: |
      A slot is free only when both the operatory and the provider are. Ask `SlotFinder`; a gap in the Appointments table proves nothing.

      - The operatory is held for the whole visit plus turnover for disinfection: 10 minutes, or 20 after surgery. Turnover is not drawn on the calendar.
      - A dentist is held only for the X units of the procedure's time pattern (`//XXX/`, 10 minutes each), so one dentist may rightly have two overlapping visits. Hygienists are held throughout.
      - Sedation cases can only use rooms with `HasNitrous`.

      Create and move visits through `BookingService.PlaceAsync`, which checks all this again under a per-day lock.
  - slug: appointments-stored-as-wall-time
    chat: 1
    title: Appointments are stored in the clinic's wall-clock time
    category: decision
    keywords: [time zone, NodaTime, LocalDateTime, DST, UTC, 时区, 夏令时]
    sources: [src/Molar.Core/Scheduling/Appointment.cs]
    answer: "`Appointment.Start` is a NodaTime `LocalDateTime` in the clinic's zone, not UTC. Convert with `clinic.Zone` before comparing it with now or handing it to another system; the servers run on UTC and our clinics span three zones."
  - slug: patient-texts-minimal-content
    chat: 2
    title: What a patient message may say, who gets it and when
    category: decision
    keywords: [SMS, reminder, PHI, consent, guardian, quiet hours, 短信, 隐私]
    sources: [src/Molar.Messaging/PatientMessenger.cs]
    answer: |
      Settled with the compliance officer. A text or email may contain the first name, the clinic's name and phone, the date and time, and a portal link. Never the procedure, tooth number, provider's specialty or balance, since families share phones.

      Send through `PatientMessenger.QueueAsync`, not the SMS client. It:
      1. Addresses the guarantor instead when the patient is under 18.
      2. Skips numbers that replied STOP and adds a call task for the front desk. STOP covers the number, so the whole household goes silent.
      3. Holds anything between 20:00 and 08:00 clinic time until the morning.

      Staff cannot switch consent back on; the patient has to text START.
  - slug: broken-appointment-policy
    chat: 3
    title: Late cancellations and no-shows count as broken appointments
    category: decision
    keywords: [cancellation, no-show, broken appointment, fee, strike, 爽约, 取消]
    sources: [src/Molar.Core/Scheduling/CancellationPolicy.cs]
    answer: |
      Appointment rows are never deleted. Call `CancelAsync` with `CancelledBy.Patient` or `CancelledBy.Clinic`; the default is Patient.

      A patient's cancellation or reschedule with less than 24 business hours of notice is Broken, like a no-show. Weekends do not count, so Monday 9:00 has to be cancelled by Friday 9:00. The first one in a rolling 12 months is forgiven. Each later one posts a $50 fee, except for Medicaid patients, whom we may not charge. From the third, online booking is switched off and the patient has to phone.

      Whatever the clinic cancels carries no strike and no fee, and those patients go to the top of the ASAP list.
  - slug: hygiene-recall-plus-one-day
    chat: 3
    title: Recall is due six months and a day after the last completed prophy
    category: fact
    keywords: [recall, hygiene, prophy, insurance frequency, perio, due date, 复诊, 洗牙]
    sources: [src/Molar.Core/Recall/RecallCalculator.cs]
    answer: Insurers deny a cleaning done even one day early, so the earliest recall date is six months plus one day after the last completed one. Perio maintenance patients are on three months plus one day. Use `RecallCalculator.EarliestDate`.
  - slug: hangfire-jobs-need-clinic-scope
    chat: 4
    title: Background jobs found no rows because no clinic was in scope
    category: lesson
    keywords: [Hangfire, query filter, tenant, ClinicScope, background job, EF Core, 多租户, 后台任务]
    sources: [src/Molar.Data/ClinicScope.cs, src/Molar.Jobs/ReminderJob.cs]
    answer: |
      The nightly job reported success for a week while doing nothing, and a job that loads a single patient threw `Sequence contains no elements` for an id that plainly exists. Every entity has a global query filter on `ClinicId`, filled from the signed-in user's claim. Under Hangfire there is no HttpContext, so it compares with `Guid.Empty`.

      Pass the clinic id as a job argument and open `using var _ = ClinicScope.Enter(clinicId)` before resolving the DbContext. Recurring jobs fan out into one child job per clinic.

      Do not reach for `IgnoreQueryFilters()`. We tried it, and it also drops the filter that hides deceased and merged patients.
  - slug: appointment-rowversion-roundtrip
    chat: 5
    title: Return the new RowVersion after every appointment save
    category: lesson
    keywords: [RowVersion, concurrency, DbUpdateConcurrencyException, ETag, calendar, 并发, 乐观锁]
    sources: [src/Molar.Web/Controllers/AppointmentsController.cs]
    answer: A second drag of the same visit threw `DbUpdateConcurrencyException` because the endpoint answered 204 and the calendar kept the old RowVersion. Every write must return the fresh one. Never catch and retry, as that overwrites another receptionist's change.
  - slug: day-sheet-pdf-fonts
    chat: 6
    title: PDFs must use the embedded font
    category: lesson
    keywords: [PDF, font, PdfSharp, day sheet, Linux container, 字体, 打印]
    sources: [src/Molar.Reports/EmbeddedFontResolver.cs]
    answer: The day sheet printed on Windows but failed in the container with `No appropriate font found`. The image has no system fonts, so use `ReportFonts.Body` instead of naming a family.
  - slug: chart-reads-are-audited
    chat: 2
    title: Showing or exporting patient details writes an access log entry
    category: preference
    keywords: [audit, access log, HIPAA, export, patient record, 审计, 访问日志]
    sources: [src/Molar.Web/Audit/AccessLog.cs]
    answer: Any staff endpoint that returns more about a patient than name and appointment time must call `IAccessLog.RecordAsync` with a purpose. Lists and exports record one entry per patient, not one per request.
  - slug: lab-case-before-seat-visit
    chat: 7
    title: Seat visits wait for the lab case
    category: fact
    keywords: [lab case, crown, denture, seat visit, lead time, 技工所, 牙冠]
    sources: [src/Molar.Core/Labs/LabCase.cs]
    answer: A crown, bridge or denture delivery may not be scheduled until two business days after `LabCase.DueBack`, unless the case is already checked in. SlotFinder knows nothing about this, so callers pass the date as `notBefore`.
  tasks:
  - prompt: When a dentist calls in sick the office manager wants one button that clears their day and lets everybody know. Can you do the backend?
    needs: [broken-appointment-policy, patient-texts-minimal-content]
  - prompt: Write a weekly job that finds people overdue for a cleaning and nudges them to book.
    needs: [hygiene-recall-plus-one-day, hangfire-jobs-need-clinic-scope, patient-texts-minimal-content]
  - prompt: add an "add to my calendar" .ics download on the portal confirmation page
    needs: [appointments-stored-as-wall-time]
  - prompt: Front desk wants a "move earlier" action on any visit, crowns included, that grabs the first opening and puts it there.
    needs: [appointment-holds-chair-and-provider, lab-case-before-seat-visit]
  direct:
  - {prompt: "how many no-shows before we start charging?", needs: broken-appointment-policy}
  - {prompt: "are we allowed to put the treatment name in the reminder text", needs: patient-texts-minimal-content}
  - {prompt: "is Start in utc or local, I keep forgetting", needs: appointments-stored-as-wall-time}
  - {prompt: "which endpoints have to write to the audit trail?", needs: chart-reads-are-audited}
  indirect:
  - {prompt: "room 3 looks empty from 2 to 3 but it won't let me drop an hour-long filling in there", needs: appointment-holds-chair-and-provider}
  - {prompt: "dad got annoyed and opted out, and now his wife says she never hears from us either", needs: patient-texts-minimal-content}
  - {prompt: "she was here March 12 for a scale and polish and the portal greys out Sept 12. off by one?", needs: hygiene-recall-plus-one-day}
  - {prompt: "the totals come out right when I hit it from swagger, but the 2am run gives all zeros", needs: hangfire-jobs-need-clinic-scope}
  errors:
  - command: dotnet test --filter EligibilityCheck
    output: |
      Failed Molar.Jobs.Tests.EligibilityCheckTests.Marks_plan_verified [1 s]
      Error Message:
       System.InvalidOperationException : Sequence contains no elements.
      Stack Trace:
         at Microsoft.EntityFrameworkCore.Query.ShapedQueryCompilingExpressionVisitor.SingleAsync[TSource](IAsyncEnumerable`1 asyncEnumerable, CancellationToken cancellationToken)
         at Molar.Jobs.EligibilityCheckJob.RunAsync(Guid patientId) in /src/Molar.Jobs/EligibilityCheckJob.cs:line 27
      Failed!  - Failed: 1, Passed: 3, Skipped: 0, Total: 4
    needs: hangfire-jobs-need-clinic-scope
  - command: dotnet test tests/Molar.Web.Tests --filter CheckIn
    output: |
      Failed Molar.Web.Tests.CheckInTests.Arrived_then_seated [412 ms]
      Error Message:
       Microsoft.EntityFrameworkCore.DbUpdateConcurrencyException : The database operation was expected to affect 1 row(s), but actually affected 0 row(s); data may have been modified or deleted since entities were loaded.
      Stack Trace:
         at Molar.Web.Controllers.CheckInController.SetStatus(Guid id, StatusDto dto) in /src/Molar.Web/Controllers/CheckInController.cs:line 58
    needs: appointment-rowversion-roundtrip
  - command: docker compose logs web --tail 8
    output: |
      web-1  | fail: Microsoft.AspNetCore.Diagnostics.ExceptionHandlerMiddleware[1]
      web-1  |       An unhandled exception has occurred while executing the request.
      web-1  |       System.InvalidOperationException: No appropriate font found for family name 'Calibri'.
      web-1  |          at PdfSharp.Drawing.XFont..ctor(String familyName, Double emSize)
      web-1  |          at Molar.Reports.SchoolExcuseLetter.Render(Visit visit) in /src/Molar.Reports/SchoolExcuseLetter.cs:line 19
    needs: day-sheet-pdf-fonts
  files:
  - {path: src/Molar.Core/Scheduling/CancellationPolicy.cs, needs: [broken-appointment-policy]}
  - {path: src/Molar.Messaging/PatientMessenger.cs, needs: [patient-texts-minimal-content]}
  unrelated:
    prompts: ["switch this folder to file-scoped namespaces", "appointment cards need more padding on the iPad", "typo on the provider settings page, it says Hygenist", "record vs class for a DTO, quick opinion?", "squash those last three commits", "put the clinic logo on the staff login screen"]
    errors:
    - command: dotnet build
      output: |
        /src/Molar.Web/Pages/Settings/Providers.cshtml.cs(31,22): error CS1061: 'ProviderRow' does not contain a definition for 'DisplayColour' and no accessible extension method 'DisplayColour' could be found [/src/Molar.Web/Molar.Web.csproj]
        Build FAILED.
            0 Warning(s)
            1 Error(s)
    - command: dotnet run --project src/Molar.Web
      output: |
        Building...
        Unhandled exception. System.IO.InvalidDataException: Failed to load configuration from file '/src/Molar.Web/appsettings.Development.json'.
         ---> System.FormatException: Could not parse the JSON file.
         ---> System.Text.Json.JsonReaderException: '"' is invalid after a value. Expected either ',', '}', or ']'. LineNumber: 7 | BytePositionInLine: 4.
    files: [src/Molar.Web/Pages/Shared/_Footer.cshtml, src/Molar.Web/Properties/launchSettings.json]

- name: held-photo-sync-daemon
  language: en
  notes:
  - slug: photo-deletes-tombstone-and-brake
    chat: 1
    title: Deletions are tombstones, and large batches trip a brake
    category: decision
    keywords: [delete, tombstone, trash, mass deletion, unmounted, retention, 删除, 回收站]
    sources: [internal/reconcile/deletes.go, internal/trash/trash.go]
    answer: |
      Nothing in the daemon calls `os.Remove` on a user's file. `trash.Put` moves it to `.shoebox/trash` on the same volume, where it stays 30 days, and writes a tombstone that the other devices follow.

      A missing file counts as deleted only if the `.shoebox/root-id` marker can be read. An unplugged USB disk once looked like an empty library and wiped a tester's laptop copy.

      If one pass would remove more than 200 assets or 5% of the library, the root goes to `held` and nothing syncs either way until `shoeboxctl confirm`. To drop only the local copy and keep the photo elsewhere, use `Evict`, which writes no tombstone and first checks that the server has the bytes.
  - slug: asset-identity-is-content-hash
    chat: 1
    title: An asset is identified by its content hash
    category: decision
    keywords: [BLAKE3, identity, dedupe, rename, hash, 去重, 哈希]
    sources: [internal/asset/id.go]
    answer: The asset ID is the BLAKE3 of the whole file, and one asset may have several paths. Never match by name or size, since cameras reuse IMG_0001 after 9999 shots.
  - slug: originals-untouched-xmp-sidecars
    chat: 2
    title: Originals are read-only; edits go to XMP sidecars
    category: decision
    keywords: [original, sidecar, XMP, metadata, rating, conflict, 原图, 元数据]
    sources: [internal/meta/sidecar.go]
    answer: |
      We never write into an image or video, not even to fix one EXIF tag. A changed byte makes it a new asset that every device downloads again, and a library we tried had corrupted maker notes in RAW files.

      Ratings, captions, rotation, location and date corrections go through `sidecar.Update` into `<name>.<ext>.xmp`. Keep the extension in that name, or a RAW and its JPEG collide. Preserve XML we do not understand, because other editors keep their develop settings there.

      When two devices changed the same sidecar, merge per field: keywords are unioned, and for the rest the higher Lamport counter wins. Wall clocks are never consulted. Exports are copies and may have the edits baked in.
  - slug: live-photo-raw-pairs-move-together
    chat: 2
    title: Live Photos and RAW+JPEG pairs are one unit
    category: fact
    keywords: [Live Photo, RAW+JPEG, pair, group, MOV, HEIC, 实况照片]
    sources: [internal/asset/group.go]
    answer: A HEIC and its short MOV, or a RAW and its JPEG, form an `asset.Group` together with their sidecars. Move, evict, trash and count whole groups. A group stays hidden on other devices until every member has uploaded.
  - slug: capture-date-fallback-order
    chat: 3
    title: How the capture date is chosen
    category: decision
    keywords: [capture date, EXIF, DateTimeOriginal, mtime, time zone, timeline, 拍摄时间]
    sources: [internal/meta/taken.go]
    answer: |
      `meta.TakenAt` is the only source for sorting and for year/month folders. It tries, in order: the sidecar's override, EXIF `DateTimeOriginal`, the QuickTime creation date, then a date in the file name.

      File mtime is never used, because copying off a card or restoring a backup resets it. With nothing to go on, the asset is filed under `Undated`. Exactly midnight on 1 January 1970 or 2000 means a flat camera battery and is treated as missing.

      EXIF times are local to where the picture was taken and stay that way; do not convert them to the machine's zone. QuickTime times are UTC, so borrow the offset from the nearest still by the same device.
  - slug: catalog-single-writer
    chat: 4
    title: SQLITE_BUSY came from writing outside the catalog's writer goroutine
    category: lesson
    keywords: [SQLite, database is locked, WAL, writer, transaction, catalog, 数据库锁]
    sources: [internal/catalog/writer.go]
    answer: |
      Large imports died with `database is locked (5) (SQLITE_BUSY)` when the thumbnail workers opened their own transactions. Raising `busy_timeout` did nothing, because a read transaction that upgrades to a write fails at once in WAL mode.

      All writes now go through `catalog.Write(ctx, func(tx) error)`, which queues them for one goroutine and commits up to 500 together. Do no hashing, decoding or network calls inside the callback, since everybody else is waiting on it.

      The same goes for other processes. A `shoeboxctl` subcommand that changes anything must ask the running daemon over the control API, and never open catalog.db for writing itself.
  - slug: inotify-watch-limit-enospc
    chat: 5
    title: ENOSPC from the watcher is the inotify limit, not the disk
    category: lesson
    keywords: [inotify, fsnotify, ENOSPC, watcher, polling, 文件监听]
    sources: [internal/watch/watch_linux.go]
    answer: "`no space left on device` while adding a watch means `max_user_watches` ran out, which is common on NAS boxes. Use `watch.AddOrPoll`, which falls back to scanning that subtree every 15 minutes. We do not change sysctls for the user."
  - slug: path-keys-nfc
    chat: 5
    title: Path keys are normalized to NFC
    category: lesson
    keywords: [Unicode, NFC, NFD, macOS, filename, normalization, 文件名]
    sources: [internal/pathkey/pathkey.go]
    answer: Folders with accents were renamed back and forth forever between a Mac and Linux, ending in `rename loop detected`, because the Mac reported decomposed names. Compare and index with `pathkey.Of`, but open files by their original bytes.
  - slug: transfers-share-netgate
    chat: 6
    title: Every transfer goes through netgate
    category: preference
    keywords: [bandwidth, rate limit, metered, battery, upload, download, 限速]
    sources: [internal/netgate/client.go]
    answer: Get HTTP clients from `netgate.Client()`, never `http.DefaultClient`. It applies the user's bandwidth cap and pauses originals on metered connections or below 20% battery, while thumbnails keep flowing.
  - slug: shared-copies-strip-location
    chat: 7
    title: Copies that leave the account lose GPS and serial numbers
    category: decision
    keywords: [share, GPS, privacy, scrub, public link, 分享, 位置信息]
    sources: [internal/share/scrub.go]
    answer: Anything served to someone other than the owner passes through `share.Scrub`, which removes GPS, camera serials and face names. Formats it cannot clean, RAW included, are sent as a rendered JPEG.
  tasks:
  - prompt: Laptop users keep running out of disk. Add a mode that clears out the least recently viewed files once the library is over N GB.
    needs: [photo-deletes-tombstone-and-brake, live-photo-raw-pairs-move-together]
  - prompt: I want `shoeboxctl shift-time <folder> +7h` for when the camera was still set to home time on a trip
    needs: [originals-untouched-xmp-sidecars, capture-date-fallback-order, catalog-single-writer]
  - prompt: Implement SD card import. Copy into YYYY/MM and skip whatever we already have.
    needs: [asset-identity-is-content-hash, capture-date-fallback-order, live-photo-raw-pairs-move-together]
  - prompt: add a handler so guests can download a whole album as a zip
    needs: [shared-copies-strip-location]
  direct:
  - {prompt: "how long do deleted photos stick around before they're really gone", needs: photo-deletes-tombstone-and-brake}
  - {prompt: "two machines edit the same xmp, who wins?", needs: originals-untouched-xmp-sidecars}
  - {prompt: "if there's no exif date do we use the modified time?", needs: capture-date-fallback-order}
  - {prompt: "where's the upload throttling done", needs: transfers-share-netgate}
  indirect:
  - {prompt: "user tidied away about 3000 old screenshots last night and since then nothing new reaches her other computer", needs: photo-deletes-tombstone-and-brake}
  - {prompt: "tethered to my phone on the train, the little previews went up but the full size ones just sit there", needs: transfers-share-netgate}
  - {prompt: "on his Synology new pics in some folders show up instantly and in others it takes a quarter of an hour", needs: inotify-watch-limit-enospc}
  - {prompt: "search lists Málaga twice and the two look exactly the same to me", needs: path-keys-nfc}
  errors:
  - command: go test ./internal/faces/ -run TestIndexParallel
    output: |
      --- FAIL: TestIndexParallel (0.84s)
          index_test.go:71: worker 3: store embedding: database is locked (5) (SQLITE_BUSY)
          index_test.go:88: indexed 37 assets, want 64
      FAIL
      FAIL    shoebox/internal/faces  0.912s
    needs: catalog-single-writer
  - command: ./shoeboxd --root /volume1/photo
    output: |
      time=21:14:02 level=INFO msg="scan complete" dirs=11840 files=402113
      time=21:14:03 level=INFO msg="volume" free=2.1TB
      time=21:14:05 level=ERROR msg="start inbox" err="add /volume1/photo/2019/07/raw: no space left on device"
      exit status 1
    needs: inotify-watch-limit-enospc
  - command: go test ./e2e -run TestAlbumFolders
    output: |
      --- FAIL: TestAlbumFolders (6.20s)
          albums_test.go:112: peers did not converge after 10 passes
              pass 9:  move "Zürich/DSC_0412.NEF" -> "Zürich/DSC_0412.NEF"
              pass 10: move "Zürich/DSC_0412.NEF" -> "Zürich/DSC_0412.NEF"
              reconcile: rename loop detected
      FAIL
    needs: path-keys-nfc
  files:
  - {path: internal/meta/taken.go, needs: [capture-date-fallback-order]}
  - {path: internal/catalog/writer.go, needs: [catalog-single-writer]}
  unrelated:
    prompts: ["make these tests table driven", "add a --version flag that prints the commit", "README intro should say photo library, not picture folder", "does errors.Is see through errors.Join?", "yep go ahead", "line up the columns in the shoeboxctl help output"]
    errors:
    - command: go build ./...
      output: |
        # shoebox/cmd/shoeboxctl
        cmd/shoeboxctl/help.go:8:2: "strings" imported and not used
        cmd/shoeboxctl/help.go:41:2: declared and not used: width
    - command: go vet ./...
      output: |
        # shoebox/internal/humanize
        internal/humanize/bytes.go:23:9: fmt.Sprintf format %d has arg size of wrong type float64
    files: [cmd/shoeboxctl/completion.go, .golangci.yml]

- name: held-wind-alarm-dashboard
  language: en
  notes:
  - slug: alarm-ack-waits-for-scada
    chat: 1
    title: Acknowledging is confirmed by SCADA and does not clear an alarm
    category: decision
    keywords: [acknowledge, optimistic update, alarm state, bulk, safety chain, 确认, 报警]
    sources: [src/alarms/useAcknowledge.ts, src/alarms/lifecycle.ts]
    answer: |
      Active and acknowledged are independent flags. A row leaves the list only when the condition has returned to normal and somebody has acknowledged it, so a fault that came and went overnight is still there for the morning shift.

      No optimistic updates. `useAcknowledge` shows the row as pending until SCADA echoes the event, and reverts with an error after 8 seconds. Send the `occurrenceId`, not the alarm code, or a newer occurrence gets acknowledged unseen.

      Bulk acknowledge covers only rows that were on screen at the click, 50 at most, and never P1 (fire, overspeed, safety chain). Those are done one by one with a typed comment.
  - slug: saturated-colour-only-for-alarms
    chat: 2
    title: Saturated colour is reserved for alarm priority
    category: preference
    keywords: [colour, palette, priority, ISA-101, colour blind, PriorityBadge, 颜色]
    sources: [src/theme/priority.ts]
    answer: Healthy equipment is grey, never green, and red, orange and yellow mean P1, P2 and P3 and nothing else. Always show priority with `PriorityBadge`, which adds a shape and a digit, because two of the operators are colour blind.
  - slug: stale-telemetry-never-looks-live
    chat: 2
    title: Stale or bad-quality readings must not look like live ones
    category: decision
    keywords: [stale, quality flag, telemetry, comms loss, null, aggregate, 数据质量, 通讯中断]
    sources: [src/telemetry/Reading.tsx, src/telemetry/quality.ts]
    answer: |
      Every sample is `{value, quality, ts}`. When a turbine loses its link the gateway keeps repeating the last value, and the control room once watched a dead machine "produce" 3.1 MW for six hours.

      Render numbers with `<Reading>`. If quality is not `good`, or `ts` is more than 30 seconds old, it hatches the cell and shows the age. Never write `value ?? 0`, since zero wind and zero power are real states.

      Totals and averages leave such turbines out and say so ("41 of 44 reporting"). Charts break the line rather than bridging a gap. A turbine we cannot hear has status Unknown, not Running and not Stopped, even when it has no active alarms.
  - slug: shelving-expires-within-shift
    chat: 3
    title: Shelving a nuisance alarm is time-limited and shared
    category: decision
    keywords: [shelve, suppress, nuisance, chattering, expiry, service mode, 屏蔽]
    sources: [src/alarms/shelving.ts]
    answer: |
      The operations lead refused any permanent or per-browser way to hide an alarm. The only mechanism is `POST /shelves`, for one code on one turbine, with a reason and an expiry. Every console sees the same shelves, so nothing about them goes in localStorage.

      A shelf lasts until the next shift change (06:00 or 18:00 site time) at the longest. The alarm then comes back unacknowledged. P1 cannot be shelved, and the count of shelved alarms stays in the header.

      Service mode is a different thing. While a technician has the key switch turned at the tower, SCADA suppresses that turbine's P2 and P3 alarms itself, and we only show the wrench icon.
  - slug: alarm-flood-batched-frames
    chat: 4
    title: The page froze in an alarm flood because each message set state
    category: lesson
    keywords: [WebSocket, flood, batching, useSyncExternalStore, selector, re-render, 卡顿]
    sources: [src/stream/alarmStore.ts]
    answer: |
      A grid trip sent 6,000 events in 20 seconds and locked every console, because components each listened to the socket and called setState per message.

      Now `alarmStore` owns the single connection, buffers events and publishes every 250 ms. It uses a timer, since requestAnimationFrame stops in background tabs. Components read with `useAlarms(selector)` and never subscribe to the socket.

      A selector must return a stable reference. An inline `.filter()` makes a new array on each call and ends in `The result of getSnapshot should be cached` and then `Maximum update depth exceeded`; build it with `createSelector`. Try anything that lists alarms against the `grid-trip` replay.
  - slug: horn-needs-user-gesture
    chat: 5
    title: The horn is blocked until someone clicks the page
    category: lesson
    keywords: [audio, horn, autoplay, NotAllowedError, sound, 声音]
    sources: [src/annunciator/horn.ts]
    answer: After a reload `play()` rejected with `NotAllowedError` and a P1 came in silently. Play every sound through `horn.sound()`, which puts up the "click to arm" banner when blocked. Never reload a console automatically.
  - slug: turbine-ids-repeat-across-sites
    chat: 6
    title: Turbine ids are unique only within a site
    category: lesson
    keywords: [turbine id, duplicate key, site, assetKey, cache key, 风机编号]
    sources: [src/fleet/assetKey.ts]
    answer: The fleet view warned `Encountered two children with the same key` and mixed up rows, because every farm has a WTG01. Use `assetKey(siteId, turbineId)` for React keys, maps, query keys and URLs.
  - slug: event-order-controller-time
    chat: 3
    title: Events are ordered by controller time and shown in site time
    category: fact
    keywords: [timestamp, raisedAt, ordering, site time, first-out, 时间戳, 排序]
    sources: [src/time/formatSiteTime.ts]
    answer: Sort by `raisedAt` and then `seq`, never `receivedAt`, because controllers deliver their backlog late after an outage. Display with `formatSiteTime`, in the farm's zone rather than the browser's.
  - slug: curtailment-is-not-downtime
    chat: 7
    title: Curtailment and weather stops do not count against availability
    category: fact
    keywords: [availability, downtime, curtailment, bat stop, contract, 可利用率, 限电]
    sources: [src/kpi/availability.ts]
    answer: Under the service contract, time stopped for grid curtailment, bat protection, shadow flicker or wind out of range counts as available. Only faults and unplanned service are downtime; classify with `stopCategory()` instead of testing for zero power.
  - slug: vendor-status-code-catalog
    chat: 6
    title: Status codes mean different things on each turbine model
    category: fact
    keywords: [status code, vendor, catalog, mapping, turbine model, 故障码]
    sources: [src/alarms/codeCatalog.ts]
    answer: Code 312 is a gearbox oil fault on the K90 and a cable untwist on the older R52. Resolve text and priority with `lookupCode(model, code)`, and group across the fleet by its `canonicalId`.
  tasks:
  - prompt: Build an overview for the wall screen, a tile per turbine across all three farms with status and current MW, and a total at the top.
    needs: [stale-telemetry-never-looks-live, saturated-colour-only-for-alarms, turbine-ids-repeat-across-sites]
  - prompt: operators are sick of clicking every row after a storm, give them a select-all and one button to deal with the lot
    needs: [alarm-ack-waits-for-scada]
  - prompt: Add a "don't show me this again" item to the row context menu.
    needs: [shelving-expires-within-shift]
  - prompt: Asset manager wants a chart of the ten causes that cost us the most hours last month, whole fleet.
    needs: [curtailment-is-not-downtime, vendor-status-code-catalog]
  direct:
  - {prompt: "can I make the ack optimistic? feels laggy", needs: alarm-ack-waits-for-scada}
  - {prompt: "what's the longest you can shelve something for", needs: shelving-expires-within-shift}
  - {prompt: "does being curtailed hurt the availability number", needs: curtailment-is-not-downtime}
  - {prompt: "which timestamp should the event log sort on?", needs: event-order-controller-time}
  indirect:
  - {prompt: "the director thinks it all looks drab, can we brighten it up with the brand orange for the buttons", needs: saturated-colour-only-for-alarms}
  - {prompt: "PC did updates overnight and the night guy says he didn't hear a thing when 14 tripped", needs: horn-needs-user-gesture}
  - {prompt: "those holes in the wind speed trend are ugly, can you just join it up", needs: stale-telemetry-never-looks-live}
  - {prompt: "I opened number 7 at Crow Ridge and for a second got the temperatures of number 7 at Saltmarsh", needs: turbine-ids-repeat-across-sites}
  errors:
  - command: npx vitest run src/sidebar/PitchFaults.test.tsx
    output: |
      stderr | PitchFaults > lists open faults
      Warning: The result of getSnapshot should be cached to avoid an infinite loop
          at PitchFaults (src/sidebar/PitchFaults.tsx:12:18)
       FAIL  src/sidebar/PitchFaults.test.tsx > PitchFaults > lists open faults
      Error: Maximum update depth exceeded. This can happen when a component repeatedly calls setState inside componentWillUpdate or componentDidUpdate.
       Tests  1 failed | 2 passed (3)
    needs: alarm-flood-batched-frames
  - command: npx playwright test e2e/lightning.spec.ts
    output: |
      1) [chromium] › e2e/lightning.spec.ts:9:1 › warns when a strike is within 15 km
         Error: unexpected page error
         NotAllowedError: play() failed because the user didn't interact with the document first.
             at LightningBanner.tsx:34:11
      1 failed
    needs: horn-needs-user-gesture
  - command: npx vitest run src/workorders
    output: |
      stderr | CraneQueue > shows all pending lifts
      Warning: Encountered two children with the same key, `WTG04`. Keys should be unique so that components maintain their identity across updates.
          at tbody
          at CraneQueue (src/workorders/CraneQueue.tsx:21:5)
      AssertionError: expected 5 to be 6
       Tests  1 failed | 8 passed (9)
    needs: turbine-ids-repeat-across-sites
  files:
  - {path: src/stream/alarmStore.ts, needs: [alarm-flood-batched-frames]}
  - {path: src/kpi/availability.ts, needs: [curtailment-is-not-downtime]}
  unrelated:
    prompts: ["rename AlarmTbl to AlarmTable everywhere", "the about dialog should show the build number", "set up an @/ import alias in vite", "what is a nacelle exactly", "write a PR description for this", "turbine search box placeholder is cut off, widen it a bit"]
    errors:
    - command: npx tsc --noEmit
      output: |
        src/help/AboutDialog.tsx:17:8 - error TS2741: Property 'onClose' is missing in type '{ children: Element; title: string; }' but required in type 'DialogProps'.
        Found 1 error in src/help/AboutDialog.tsx:17
    - command: npm run build
      output: |
        vite v5.4.2 building for production...
        ✓ 214 modules transformed.
        error during build:
        Could not resolve "./turbine-logo.svg" from "src/login/LoginPage.tsx"
    files: [src/help/AboutDialog.tsx, eslint.config.js]

- name: held-fresh-warehouse-picking
  language: zh
  notes:
  - slug: weighed-goods-tolerance
    chat: 1
    title: 称重商品多不补、少要退
    category: decision
    keywords: [称重, 非标品, 公差, 退差价, 去皮, 电子秤, weight, tolerance]
    sources: [app/src/main/java/cn/qingcai/pick/weigh/WeighRule.kt]
    answer: |
      和品控、财务一起定的，散装蔬果、肉类、水产都按这个来：

      - 实重在下单规格的 95% 到 110% 之间才能过，超出范围让拣货员重新挑，不给强制通过的入口。
      - 多出来的不向顾客补收；少的哪怕只有几克，也按实付单价退差，打包完成时由服务端统一退，端上只报重量。
      - 重量一律用整数克，字段是 `netGrams`，不要出现斤、公斤和浮点数。上报前按包材编码去皮，活鱼活虾再扣 3% 的水。
      - 只认蓝牙秤带稳定标志的读数。秤坏了才能手输，要店长扫工牌授权，并记 `manual=true`。

      预包装的标品不过秤，直接扫码计件。同一商品买了多份的，每份单独称、单独判断。
  - slug: batch-fefo-shelf-life
    chat: 1
    title: 批次按先到期先出分配
    category: decision
    keywords: [效期, 批次, 先到期先出, 临期, 保质期, FEFO, batch]
    sources: [app/src/main/java/cn/qingcai/pick/stock/BatchPicker.kt]
    answer: 出库看到期日，不看入库时间，统一用 `BatchPicker.next()` 取批次。剩余保质期不足三分之一的不能发给顾客，叶菜和鲜肉只发当天批次，所以账面有数不等于可拣。
  - slug: shortage-recheck-then-substitute
    chat: 2
    title: 缺货先复核，换货要顾客同意
    category: decision
    keywords: [缺货, 复核, 替换, 换货, 退款, 库存清零, shortage, substitute]
    sources: [app/src/main/java/cn/qingcai/pick/shortage/ShortageFlow.kt]
    answer: |
      拣货员点缺货不能直接退款，也不能直接改库存。之前抽查过，六成的“缺货”其实是货还在收货区没上架。

      1. 先进入 `PENDING_RECHECK`，推给值班长，限 90 秒去暂存区和备货位找，拣货员接着拣别的。
      2. 值班长确认没有或者超时，才算真缺货。这时该 SKU 在本仓的可售数清零，顾客端立刻显示售罄，同时生成盘点任务。
      3. 只有下单时勾了“同意替换”的订单才能换，替换品必须同三级类目、售价不低于原商品，差价公司承担。没勾的只退这一行。
      4. 婴幼儿食品和清真商品一律不换。

      主商品退掉时赠品照发，不追回。
  - slug: pick-route-by-temperature-zone
    chat: 3
    title: 拣货顺序按温区走，冻品最后
    category: decision
    keywords: [动线, 温区, 冷冻, 冷藏, 合单, 分袋, route, cold chain]
    sources: [app/src/main/java/cn/qingcai/pick/route/RoutePlanner.kt]
    answer: |
      任务里的商品固定按常温、冷藏、水产、冷冻排，同一温区内再按库位的 `walkSeq` 走蛇形。不要按库位编码的字符串排，也不要为了少走几步跨温区优化，夏天试过一周最短路径，化冻客诉翻了三倍。

      冻品从扫码离柜到封进保温袋不能超过 6 分钟，超时必须放回重拿。因此多单一起拣最多 4 单，其中含冻品的最多 2 单，每单对应一个周转筐，放货时要扫筐码。

      活鲜宰杀要时间，接单时就先给水产台发加工单，人走到那里只管取。

      装袋时生肉水产和即食食品必须分开，日化单独一袋，鸡蛋和叶菜放最上面，冰板按当天气温加一到两块。
  - slug: offline-outbox-op-id
    chat: 4
    title: 冷库断网重传导致库存重复扣减
    category: lesson
    keywords: [离线, 弱网, 重传, 幂等, 重复扣减, outbox, opId]
    sources: [app/src/main/java/cn/qingcai/pick/sync/Outbox.kt]
    answer: |
      冷库里基本没信号。原来页面直接调 Retrofit，超时就重试，同一次扫码被扣了两三次库存；后来改成并发补传，又因为“完成”比“扫码”先到，服务端返回 `409 SEQ_GAP`。

      现在凡是改库存或任务状态的操作都这样做：
      1. 在同一个 Room 事务里更新本地状态并调用 `Outbox.append()`，`opId` 此时生成，重传不变。
      2. 同一任务按 `seq` 串行上传，前一条没确认不发下一条，任何接口都不许绕过队列插队。
      3. 界面以本地状态为准，不转圈等网络。

      唯一的例外是抢单，必须在线。队列没清空时不允许退出登录，否则记录会算到下一个人头上。
  - slug: pda-scan-via-scanhub
    chat: 5
    title: 扫码广播只能由 ScanHub 注册
    category: lesson
    keywords: [扫码, PDA, 广播, 重复触发, BroadcastReceiver, ScanHub]
    sources: [app/src/main/java/cn/qingcai/pick/scan/ScanHub.kt]
    answer: 页面各自注册扫码广播，会出现扫一下触发两次，退出时还报 `has leaked IntentReceiver`。统一收 `ScanHub.codes`，它只发给最上层页面，并且兼容了仓里两种 PDA 的 action。
  - slug: label-printer-gb18030
    chat: 5
    title: 标签打印机只认 GB18030
    category: lesson
    keywords: [标签, 打印机, 乱码, 编码, emoji, GB18030, TSPL]
    sources: [app/src/main/java/cn/qingcai/pick/print/LabelText.kt]
    answer: 袋贴发 UTF-8 会打成乱码，顾客备注里带 emoji 时打印机直接回 `ERR 0x21 invalid glyph` 并卡住后面的任务。所有文字先过 `LabelText.encode()`，它会去掉字库里没有的字符再转 GB18030。
  - slug: in-store-barcode-prefix
    chat: 6
    title: 2 开头的 18 位码是店内码
    category: fact
    keywords: [条码, 店内码, 一品多码, 箱码, barcode, SKU]
    sources: [app/src/main/java/cn/qingcai/pick/scan/BarcodeParser.kt]
    answer: 2 开头的 18 位码是加工间贴的，里面带货号和克重，每一盒都不一样；标品也有一品多码和箱码。不要拿扫到的字符串直接查商品表，先过 `BarcodeParser.resolve()`。
  - slug: glove-friendly-controls
    chat: 6
    title: 界面要能戴着棉手套操作
    category: preference
    keywords: [手套, 按钮尺寸, 手势, 震动, 交互, UI]
    sources: [app/src/main/java/cn/qingcai/pick/ui/BigButton.kt]
    answer: 拣货员戴厚手套单手操作，按钮至少 64dp，不用侧滑、长按和系统小键盘。出错要震动加语音，不能只弹 Toast，他们边走边扫不看屏幕。
  - slug: picker-piece-rate-basis
    chat: 7
    title: 计件按商品行算，凌晨四点切日
    category: fact
    keywords: [计件, 绩效, 提成, 人效, 营业日, piece rate]
    sources: [app/src/main/java/cn/qingcai/pick/stats/PieceRate.kt]
    answer: 计件按拣完的商品行数算，同一商品拿几件都是一行，称重行乘 1.5，缺货行不算。营业日在凌晨 4 点切换，零点后的单归前一天。
  tasks:
  - prompt: 拣货列表每一行加个“找不到”的操作，点了之后的流程你一起做掉
    needs: [shortage-recheck-then-substitute, glove-friendly-controls, offline-outbox-op-id]
  - prompt: 晚高峰人不够，想让一个人一趟同时拣好几单，先把合并和排序的逻辑写出来
    needs: [pick-route-by-temperature-zone]
  - prompt: 新做一个报损页面，扫一下商品，填数量，提交后扣库存
    needs: [pda-scan-via-scanhub, in-store-barcode-prefix, offline-outbox-op-id]
  - prompt: 首页顶上加个卡片，让小哥看到自己今天干了多少、大概能挣多少
    needs: [picker-piece-rate-basis]
  direct:
  - {prompt: "称出来比下单的重，允许超多少来着", needs: weighed-goods-tolerance}
  - {prompt: "没货的时候什么情况下可以给顾客换别的？", needs: shortage-recheck-then-substitute}
  - {prompt: "咱们出库是先进先出还是看保质期", needs: batch-fefo-shelf-life}
  - {prompt: "断网时候的操作是怎么补传的", needs: offline-outbox-op-id}
  indirect:
  - {prompt: "冰柜明明就在门口，为啥非让人绕一大圈再回来拿水饺", needs: pick-route-by-temperature-zone}
  - {prompt: "客服问，有个顾客买了份土豆，啥也没申请就收到两毛钱，是不是 bug", needs: weighed-goods-tolerance}
  - {prompt: "架子上还摆着十几盒酸奶，后天才过期，系统就是不让拿", needs: batch-fefo-shelf-life}
  - {prompt: "有人说他搬了 12 瓶水，后台只给他记了 1，来找我要说法", needs: picker-piece-rate-basis}
  errors:
  - command: adb logcat -d -s OkHttp HandoverVM
    output: |
      18:42:10.311 I OkHttp: --> POST /v2/tasks/T88213/handover
      18:42:10.498 I OkHttp: <-- 409 /v2/tasks/T88213/handover (186ms)
      18:42:10.499 I OkHttp: {"code":"SEQ_GAP","expected":7,"got":10}
      18:42:10.503 E HandoverVM: retrofit2.HttpException: HTTP 409 Conflict
    needs: offline-outbox-op-id
  - command: adb logcat -d *:E
    output: |
      E ActivityThread: Activity cn.qingcai.pick.inbound.PutawayActivity has leaked IntentReceiver cn.qingcai.pick.inbound.PutawayActivity$receiver$1@5c1e9a2 that was originally registered here. Are you missing a call to unregisterReceiver()?
      E ActivityThread:     at android.app.ContextImpl.registerReceiver(ContextImpl.java:1515)
      E ActivityThread:     at cn.qingcai.pick.inbound.PutawayActivity.onCreate(PutawayActivity.kt:44)
    needs: pda-scan-via-scanhub
  - command: adb logcat -d -s PrintQueue
    output: |
      10:05:31.020 D PrintQueue: job 5521 template=gift_card bytes=612
      10:05:31.377 E PrintQueue: device replied ERR 0x21 invalid glyph at offset 284
      10:05:36.380 W PrintQueue: job 5522 waiting, 3 pending
    needs: label-printer-gb18030
  files:
  - {path: app/src/main/java/cn/qingcai/pick/weigh/WeighRule.kt, needs: [weighed-goods-tolerance]}
  - {path: app/src/main/java/cn/qingcai/pick/route/RoutePlanner.kt, needs: [pick-route-by-temperature-zone]}
  unrelated:
    prompts: ["版本号改成 3.6.0，打个测试包", "把这几个写死的中文挪到 strings.xml", "拣货列表的商品占位图换成设计新给的那张", "lateinit 和 by lazy 有啥区别", "行，就这么改", "关于页里的仓库客服电话换成配置里的新号码"]
    errors:
    - command: ./gradlew assembleDebug
      output: |
        > Task :app:compileDebugKotlin FAILED
        e: app/src/main/java/cn/qingcai/pick/about/AboutActivity.kt:27:31 Unresolved reference 'versonName'.
        BUILD FAILED in 14s
    - command: ./gradlew mergeDebugResources
      output: |
        > Task :app:mergeDebugResources FAILED
        ERROR: app/src/main/res/values/strings.xml: Resource and asset merger: Found item String/pick_list_title more than one time
        BUILD FAILED in 3s
    files: [app/src/main/java/cn/qingcai/pick/about/AboutActivity.kt, gradle/libs.versions.toml]

- name: held-web-novel-serial
  language: zh
  notes:
  - slug: chapter-price-locked-at-publish
    chat: 1
    title: 章节价格按首发字数定，之后不变
    category: decision
    keywords: [定价, 字数, VIP章节, 千字, 订阅, 改文, pricing, word count]
    sources: [serial/chapters/pricing.py]
    answer: |
      VIP 章节每 200 字 1 书币，零头舍去，不满 1000 字的章节不能设为收费。

      字数只用 `billable_words()` 算：汉字一个算一个，连续的英文或数字算一个，标点、空白和“作者有话说”都不算，所以比作者在 Word 里看到的少一成左右。全勤和榜单用的也是这个数，不要自己 `len()`。

      价格在首次发布时写入 `price_coins`，之后改文不重算，已订阅的读者不补也不退。为了防止先灌水再删，修改后的字数不得少于首发字数，否则拒绝保存。

      有人订阅过的章节，作者不能删除，也不能改回草稿；书解约下架后，买过的人仍然能在书架里看。
  - slug: gift-coins-no-royalty
    chat: 2
    title: 赠币先扣，但不参与作者分成
    category: decision
    keywords: [书币, 赠币, 分成, 稿费, 钱包, 打赏, wallet, royalty]
    sources: [serial/wallet/spend.py, serial/royalty/settle.py]
    answer: |
      余额分两种：充值得来的书币，和签到、活动送的赠币。赠币每笔 30 天过期。

      订阅时先扣最快过期的赠币，不够再扣书币；打赏只能用书币。扣款只走 `wallet.spend()`，它按章节逐条写流水，分别记下 `paid_part` 和 `gift_part`。一次买多章也不能合成一条，有折扣就按原价比例摊到每章，不然月底没法结算。

      作者收入只按 `paid_part` 算，扣掉渠道费后五五分。赠币订阅计入订阅人次，但不产生稿费，所以不能用订阅数乘单价来估收入。

      运营补偿和活动奖励一律发赠币，不许直接加书币。退款按原来的构成退回，赠币沿用原到期日。
  - slug: revision-review-before-visible
    chat: 3
    title: 正文每个版本都要过审才对读者可见
    category: decision
    keywords: [审核, 版本, 敏感词, 定时发布, 先审后发, moderation, revision]
    sources: [serial/chapters/revisions.py, serial/review/pipeline.py]
    answer: |
      读者看到的永远是 `live_revision` 指向的版本。新发、修改、导入，哪怕只改一个错别字，都要用 `submit_revision()` 新建版本送审，不能原地更新正文，编辑后台也不例外。审核期间读者继续看旧版。

      机审通过的直接生效，命中敏感词的转人工，人工只在 9 点到 23 点有人。驳回时只告诉作者第几段、哪一类问题，不返回命中的词，免得被试出词库。

      定时章节在存稿时就送审。到点还没过审就顺延，排在它后面的章节也一起等，不允许跳章发布。

      章节标题和“作者有话说”跟正文属于同一个版本，一起审。
  - slug: paragraph-comments-stable-pid
    chat: 4
    title: 段评错位是因为用了段落下标
    category: lesson
    keywords: [段评, 锚点, 错位, 段落, 书签, pid, anchor]
    sources: [serial/chapters/paragraphs.py]
    answer: |
      最早段评按“第几段”存，作者在开头补了一段，整章两千多条评论全部错位；删段之后接口还会抛 `ParagraphAnchorError`。

      现在每段有固定的 `pid`。生成新版本前必须调用 `align_paragraphs(old, new)`：相似度 0.6 以上的沿用原 pid，拆段时归前半段，合并时取第一段的，其余分配新的。跳过这一步，整章 pid 会全部重新生成，旧评论就都挂不上了。

      被删段落上的评论不删，转成章末评论，并附上原文前 30 个字。

      书签、划线、阅读进度等所有指向正文位置的数据，都存 pid 加段内偏移，不要存下标、页码或全文偏移。
  - slug: chapter-order-sort-key
    chat: 1
    title: 章节顺序看 sort_key
    category: fact
    keywords: [目录, 排序, 分卷, 插章, 下一章, sort_key]
    sources: [serial/chapters/models.py]
    answer: 作者会插章、调卷，所以 id 和标题里的“第几章”都不代表顺序。目录、上下章和“往后 N 章”都按 `(volume.order, sort_key)` 取，并跳过 `kind=notice` 的请假条。
  - slug: vip-text-never-cdn-cached
    chat: 5
    title: 收费正文曾被 CDN 缓存给未订阅的人
    category: lesson
    keywords: [CDN, 缓存, 付费内容, 泄露, 鉴权, Cache-Control]
    sources: [serial/reader/middleware.py]
    answer: "`/read/` 下的响应默认被 CDN 缓存，结果一个人订阅后所有人都能看全文。凡是返回收费正文的视图都要加 `@entitled_only`，它校验订阅并设置 `private, no-store`；漏加时中间件会抛 `PaidContentLeak`。"
  - slug: book-counters-buffered-in-redis
    chat: 5
    title: 热门书的计数不能直接更新 book 行
    category: lesson
    keywords: [计数, 热点行, 锁等待, 月票, 收藏, Redis, MySQL]
    sources: [serial/stats/counters.py]
    answer: 头部作品一更新，几万个请求同时给 book 表同一行加一，报 `Lock wait timeout exceeded`。点击、收藏、票数这类计数都用 `counters.incr()` 写 Redis，每 5 分钟落库一次，页面上的数字因此会滞后。
  - slug: manuscript-txt-decoding
    chat: 6
    title: 作者上传的 txt 多半不是 UTF-8
    category: lesson
    keywords: [导入, txt, 编码, 乱码, GBK, UnicodeDecodeError]
    sources: [serial/imports/decode.py]
    answer: 读稿件时报过 `UnicodeDecodeError`，因为很多码字软件存的是 GBK 或 UTF-16。统一用 `decode_manuscript()`；不要加 `errors="ignore"`，会把人名里的生僻字悄悄吞掉。
  - slug: full-attendance-by-submit-time
    chat: 7
    title: 全勤按提交时间算，每天四千字
    category: decision
    keywords: [全勤, 日更, 请假, 断更, 作者福利, attendance]
    sources: [serial/royalty/attendance.py]
    answer: 全勤要求每天新增 VIP 章节满 4000 字，每月可请假两天，给旧章补字不算。日期按北京时间的提交时刻算，定时章节按设定的时刻算，审核拖过零点不算作者断更。
  - slug: pen-name-only-in-public
    chat: 7
    title: 对外只出现笔名
    category: preference
    keywords: [笔名, 马甲, 实名, 隐私, 作者主页, pen name]
    sources: [serial/authors/serializers.py]
    answer: 一个账号可以有多个笔名，很多作者不想让人知道是同一个人。面向读者的接口只给 `pen_name_id`，不返回 `user_id`，也不按账号聚合作品。
  tasks:
  - prompt: 阅读页加个“购买后 20 章”，打九折，先写后端接口
    needs: [gift-coins-no-royalty, chapter-order-sort-key, chapter-price-locked-at-publish]
  - prompt: 作者想给主角改名，做个全书查找替换，已经发出去的章节也要换
    needs: [revision-review-before-visible, paragraph-comments-stable-pid, chapter-price-locked-at-publish]
  - prompt: 书籍详情页底下加一栏“这位作者还写过”
    needs: [pen-name-only-in-public]
  - prompt: 做个催更按钮，读者点一下加一，书的页面上显示总共多少人催过
    needs: [book-counters-buffered-in-redis]
  direct:
  - {prompt: "VIP 章节多少钱是怎么算的，标点算字数吗", needs: chapter-price-locked-at-publish}
  - {prompt: "用送的币看书，作者有没有钱拿", needs: gift-coins-no-royalty}
  - {prompt: "全勤一个月能请几天假？", needs: full-attendance-by-submit-time}
  - {prompt: "段评是靠什么跟段落对上的", needs: paragraph-comments-stable-pid}
  indirect:
  - {prompt: "作者说半夜改了个错字，自己后台看是对的，读者那边到早上还是老样子", needs: revision-review-before-visible}
  - {prompt: "签到活动那周追读的人翻了一倍，她到手的钱却几乎没涨，来问是不是被吞了", needs: gift-coins-no-royalty}
  - {prompt: "后补的那篇番外明明放在第二卷中间，听书的时候却跑到最后才播", needs: chapter-order-sort-key}
  - {prompt: "晚上八点源站压力太大，能不能把阅读接口全丢到边缘节点上扛", needs: vip-text-never-cdn-cached}
  errors:
  - command: tail -n 6 logs/web-error.log
    output: |
      [20:00:53] ERROR django.request Internal Server Error: /api/books/30417/flowers
      Traceback (most recent call last):
        File "/srv/serial/gifts/views.py", line 48, in send_flower
          Book.objects.filter(pk=book_id).update(flowers=F("flowers") + n)
      django.db.utils.OperationalError: (1205, 'Lock wait timeout exceeded; try restarting transaction')
    needs: book-counters-buffered-in-redis
  - command: pytest tests/contest/test_entry.py -q
    output: |
      F..
      ______________________ test_submit_sample_file ______________________
      serial/contest/entry.py:22: in load_sample
          text = upload.read().decode()
      E   UnicodeDecodeError: 'utf-8' codec can't decode byte 0xb5 in position 0: invalid start byte
      1 failed, 2 passed in 0.71s
    needs: manuscript-txt-decoding
  - command: pytest tests/reader/test_prefetch.py -q
    output: |
      .F
      ______________________ test_prefetch_next_three ______________________
      serial/reader/middleware.py:37: in __call__
          raise PaidContentLeak(request.path, response["Cache-Control"])
      E   serial.reader.errors.PaidContentLeak: ('/read/812/prefetch', 'public, max-age=600')
      1 failed, 1 passed in 1.04s
    needs: vip-text-never-cdn-cached
  files:
  - {path: serial/wallet/spend.py, needs: [gift-coins-no-royalty]}
  - {path: serial/chapters/paragraphs.py, needs: [paragraph-comments-stable-pid]}
  unrelated:
    prompts: ["夜间模式的背景再暗一点", "这个函数太长了，拆一下", "书架空着的时候那句文案改成“去书城逛逛”", "select_related 和 prefetch_related 啥区别", "先提交吧，message 你来写", "作者后台侧边栏的图标没对齐，调一下"]
    errors:
    - command: ruff check .
      output: |
        serial/help/views.py:3:8: F401 [*] `json` imported but unused
        serial/banners/admin.py:41:101: E501 Line too long (118 > 100)
        Found 2 errors.
    - command: pytest tests/help -q
      output: |
        F...
        ______________________ test_author_faq_page ______________________
        E   django.template.exceptions.TemplateSyntaxError: Invalid block tag on line 12: 'static', expected 'endblock'. Did you forget to register or load this tag?
        1 failed, 3 passed in 0.58s
    files: [serial/banners/admin.py, static/css/bookshelf.css]

- name: held-mortgage-portal
  language: en
  notes:
  - slug: six-items-start-estimate-deadline
    chat: 1
    title: Six pieces of data start the Loan Estimate deadline, not the Submit button
    category: decision
    keywords: [Loan Estimate, TRID, disclosure, deadline, business days, application date, 披露, 期限]
    sources: [api/src/main/java/com/lintel/disclosure/ApplicationTrigger.java]
    answer: |
      Compliance counts an application as received the moment we hold all six: name, income, SSN, property address, estimated value and loan amount. An autosaved draft counts too.

      - Any code that writes one of the six must call `ApplicationTrigger.evaluate(loanId)` in the same transaction. It stamps `received_at` once; clearing a field later does not undo it.
      - The Loan Estimate is due three business days after that. Count with `LenderCalendar.plusBusinessDays`, which knows the days our offices are shut.
      - We may not make the estimate wait for any upload.

      Pre-approval leaves out the street address on purpose and asks only for the county, so that shoppers without a house don't start the deadline.
  - slug: coborrower-data-walls
    chat: 2
    title: Co-borrowers share a loan but not each other's personal data
    category: decision
    keywords: [co-borrower, authorization, privacy, party, invite, consent, 共同借款人, 权限]
    sources: [api/src/main/java/com/lintel/security/PartyAccess.java]
    answer: |
      Every borrower has their own login and their own `Party` row. In the pilot a man read his sister's bank statements because the endpoint only checked that he was on the loan.

      Shared by all parties: the property, loan terms, status and disclosures. Private to one party: income, assets, debts, credit score and uploaded files. For the other person we show only a first name and "complete" or "in progress".

      Guard private endpoints with `@PreAuthorize("@partyAccess.owns(#partyId)")`; `onLoan` is for shared data only. Answer 404, not 403. Being married changes nothing, and nobody can sign or consent for another party. Assigned staff see everyone on the file.
  - slug: soft-pull-before-hard-pull
    chat: 3
    title: When we may pull credit, and when we reuse a report
    category: decision
    keywords: [credit report, hard pull, soft pull, bureau, authorization, freeze, 征信, 授权]
    sources: [api/src/main/java/com/lintel/credit/CreditService.java]
    answer: |
      Pre-approval uses a soft pull from one bureau. The hard tri-merge is ordered only after submit, and only for a party with a signed `CreditAuthorization` under 90 days old.

      Always go through `CreditService.obtain(partyId, kind)`. It hands back the stored report if that is under 120 days old, because every hard pull costs us $58 and shows up on the borrower's record. Only an underwriter may force a new one, with a written reason.

      Never put `@Retryable` on the bureau client: a call that timed out has usually been recorded as an inquiry. Look it up by our order reference instead. Vendor code `F07` means the borrower has a security freeze; ask them to lift it, and do not treat it as a missing score or a decline.
  - slug: upload-quarantine-race
    chat: 4
    title: Uploads are not in the documents bucket until the virus scan passes
    category: lesson
    keywords: [upload, quarantine, virus scan, NoSuchKey, S3, documents, 上传, 病毒扫描]
    sources: [api/src/main/java/com/lintel/documents/DocumentStore.java]
    answer: |
      The thumbnail job kept dying with `NoSuchKeyException` on files that had just been uploaded. The browser PUTs into `lintel-quarantine`; the scanner moves the object to `lintel-docs` 5 to 90 seconds later, while the database row exists from the start.

      Anything that reads the bytes (previews, OCR, bundles, export) must run on `DocumentClearedEvent` or filter on `scan_status = CLEAN`. Sleeping and retrying is not a fix, and nothing but the scanner gets read access to quarantine.

      Password-protected PDFs, which plenty of banks hand out, cannot be scanned and end as `UNSCANNABLE`. They never move, and the checklist item stays open until the borrower sends an unlocked copy.
  - slug: loan-emails-carry-no-details
    chat: 2
    title: Email and SMS only say that something is waiting
    category: preference
    keywords: [email, SMS, notification, secure inbox, attachment, 邮件, 通知]
    sources: [api/src/main/java/com/lintel/inbox/SecureInbox.java]
    answer: No amounts, rates, addresses, decisions, document names or attachments in email or SMS. Post the content with `SecureInbox.post`, which sends the generic "sign in to see an update" message by itself.
  - slug: rate-lock-five-pm-eastern
    chat: 5
    title: Rate locks end at 5 pm Eastern
    category: fact
    keywords: [rate lock, expiry, time zone, Eastern, lock desk, 利率锁定, 到期]
    sources: [api/src/main/java/com/lintel/pricing/RateLock.java]
    answer: A lock ends at 17:00 America/New_York on its last day, wherever the borrower lives, and a last day on a weekend moves back to the Friday. Use `RateLock.expiresAt()`; `lockedOn + termDays` gives the wrong moment.
  - slug: no-answers-in-browser-storage
    chat: 6
    title: Wizard answers are saved on the server only
    category: decision
    keywords: [localStorage, draft, autosave, wizard, shared computer, 草稿, 本地存储]
    sources: [web/src/app/wizard/draft.service.ts]
    answer: Nothing a borrower types may go into localStorage, sessionStorage, IndexedDB or the URL, since many apply from work or library computers. Save through `DraftService.patch()`, and keep unsent changes in memory only.
  - slug: lazy-parties-outside-transaction
    chat: 4
    title: Map loans to DTOs inside the service
    category: lesson
    keywords: [LazyInitializationException, Hibernate, open-in-view, EntityGraph, DTO, 懒加载]
    sources: [api/src/main/java/com/lintel/loan/LoanRepository.java]
    answer: The pipeline page threw `LazyInitializationException` on `Loan.parties` because open-in-view is off. Load with `findWithPartiesById` and build the DTO in the `@Transactional` service. Don't go EAGER, as loading a party decrypts its SSN and writes an access audit row.
  - slug: xsrf-needs-relative-api-urls
    chat: 6
    title: Absolute API URLs lose the XSRF header
    category: lesson
    keywords: [CSRF, XSRF, "403", HttpClient, dev proxy, relative URL, 跨站请求]
    sources: [web/proxy.conf.json]
    answer: GETs worked but every POST got 403 `Invalid CSRF token`, because Angular leaves out `X-XSRF-TOKEN` when the URL points at another origin. Call `/api/...` and let the dev proxy forward it. Don't exempt routes in `SecurityConfig`.
  - slug: dti-qualifying-income
    chat: 7
    title: Variable pay is averaged over 24 months for DTI
    category: fact
    keywords: [DTI, qualifying income, bonus, overtime, commission, 负债收入比, 收入]
    sources: [api/src/main/java/com/lintel/underwriting/QualifyingIncome.java]
    answer: Debt-to-income uses `QualifyingIncome.monthly()`, not the stated income. Bonus, overtime and commission are averaged over 24 months and count as zero with less than 12 months of history.
  tasks:
  - prompt: Borrowers keep asking for a "download everything" button on the documents tab. Add an endpoint that streams a zip for the loan.
    needs: [coborrower-data-walls, upload-quarantine-race]
  - prompt: product wants a "found a house? paste the listing" box in pre-approval that fills in the address and price. If they close the tab it should still be there when they come back
    needs: [six-items-start-estimate-deadline, no-answers-in-browser-storage]
  - prompt: Write a scheduled job that gives people a heads-up 48 hours before they lose their rate.
    needs: [rate-lock-five-pm-eastern, loan-emails-carry-no-details]
  - prompt: loan officers want a Refresh button next to the score on the borrower panel, can you do the backend
    needs: [soft-pull-before-hard-pull]
  direct:
  - {prompt: "what exactly starts the 3 day clock for the LE?", needs: six-items-start-estimate-deadline}
  - {prompt: "is prequal a hard inquiry or a soft one", needs: soft-pull-before-hard-pull}
  - {prompt: "how much of the co-applicant's stuff can the primary see", needs: coborrower-data-walls}
  - {prompt: "remind me how bonuses count toward debt to income", needs: dti-qualifying-income}
  indirect:
  - {prompt: "she's sent the same bank statement three times and the checklist still says we need it", needs: upload-quarantine-race}
  - {prompt: "guy in Oregon is furious, his 6.125 was gone at 2:30 in the afternoon and he thought he had all day", needs: rate-lock-five-pm-eastern}
  - {prompt: "would be nice if the congrats message had the approval letter right there so they can forward it to their realtor", needs: loan-emails-carry-no-details}
  - {prompt: "why is this file on the compliance overdue report? they never even finished the form", needs: six-items-start-estimate-deadline}
  errors:
  - command: ./gradlew :api:test --tests '*ClosingSummaryControllerIT'
    output: |
      ClosingSummaryControllerIT > listsSigners() FAILED
          jakarta.servlet.ServletException: Request processing failed
          Caused by: org.hibernate.LazyInitializationException: failed to lazily initialize a collection of role: com.lintel.loan.Loan.parties: could not initialize proxy - no Session
              at org.hibernate.collection.spi.PersistentSet.iterator(PersistentSet.java:166)
              at com.lintel.closing.ClosingSummaryController.get(ClosingSummaryController.java:47)
      4 tests completed, 1 failed
    needs: lazy-parties-outside-transaction
  - command: npx playwright test e2e/gift-funds.spec.ts
    output: |
      1) [chromium] › e2e/gift-funds.spec.ts:21:5 › saves a donor
         Error: expect(locator).toBeVisible() failed
         Locator: getByText('Saved')
         [browser] GET http://localhost:8080/api/parties/311/gifts 200
         [browser] POST http://localhost:8080/api/parties/311/gifts 403 (Forbidden)
         [api] DEBUG o.s.security.web.csrf.CsrfFilter : Invalid CSRF token found for http://localhost:8080/api/parties/311/gifts
      1 failed
    needs: xsrf-needs-relative-api-urls
  - command: docker compose logs api --tail 6
    output: |
      api-1 | 14:02:11.384 INFO  c.l.documents.UploadController : registered 7c1e90 type=W2
      api-1 | 14:02:11.702 ERROR o.s.a.i.SimpleAsyncUncaughtExceptionHandler : Unexpected exception occurred invoking async method
      api-1 | software.amazon.awssdk.services.s3.model.NoSuchKeyException: The specified key does not exist. (Service: S3, Status Code: 404)
      api-1 |     at com.lintel.documents.DocumentStore.open(DocumentStore.java:73)
      api-1 |     at com.lintel.extract.W2Reader.read(W2Reader.java:38)
    needs: upload-quarantine-race
  files:
  - {path: api/src/main/java/com/lintel/credit/CreditService.java, needs: [soft-pull-before-hard-pull]}
  - {path: web/src/app/wizard/draft.service.ts, needs: [no-answers-in-browser-storage]}
  unrelated:
    prompts: ["yep go ahead", "the Equal Housing logo in the footer is off centre on mobile", "convert the FAQ component from ngIf to the new control flow", "what does escrow mean, short version", "fix the typo in the 'Meet our loan officers' heading", "bump the gradle wrapper and see if it still builds"]
    errors:
    - command: npx ng build
      output: |
        ✘ [ERROR] NG8001: 'mat-divider' is not a known element:
            src/app/help/glossary.component.html:12:2:
              12 │   <mat-divider></mat-divider>
        Application bundle generation failed. [4.812 seconds]
    - command: ./gradlew :api:compileJava
      output: |
        api/src/main/java/com/lintel/branch/BranchController.java:31: error: cannot find symbol
                return branch.getOpeningHour();
          symbol:   method getOpeningHour()
          location: variable branch of type Branch
        1 error
        BUILD FAILED in 6s
    files: [web/src/styles/_typography.scss, api/src/main/java/com/lintel/branch/BranchController.java]

- name: held-slicer-plugin
  language: en
  notes:
  - slug: inserted-gcode-restores-machine-state
    chat: 1
    title: Inserted G-code must hand the machine back as it found it
    category: lesson
    keywords: [extrusion mode, M82, M83, G92, feedrate, retraction, 挤出, 状态恢复]
    sources: [layerwright/gcode/state.py]
    answer: |
      Our first wipe move ground through a tester's filament. It sent `G1 E-1` into a file with absolute extrusion, so the printer tried to wind back four metres.

      Wrap every inserted move in `with state.preserved(out):`. It switches to M83 for our lines, then restores the extrusion mode, the E position (with `G92`), G90/G91, the fan and the last feedrate. F is modal, so without that the next wall prints at our travel speed and comes out thin.

      Check `state.retracted` before retracting, as the slicer has often done so already at a layer change. If the file uses firmware retraction, emit G10/G11 rather than E moves. Never assume the mode from the printer profile: start scripts override it.
  - slug: pause-command-per-firmware
    chat: 2
    title: Pauses and other special commands come from the firmware dialect
    category: decision
    keywords: [firmware, Marlin, Klipper, RepRapFirmware, pause, M600, 固件, 暂停]
    sources: [layerwright/dialects.py]
    answer: |
      Features never write M-codes for pausing, beeping or pressure advance themselves. They ask `dialect_for(job)`.

      - Marlin: `M600` for a filament change and `M0` for a plain stop. Send `M84 S0` first, or the steppers switch off after two minutes and the rest of the part prints shifted.
      - Klipper: `PAUSE` for both. The user's macro parks the head, so we add no park moves of our own.
      - RepRapFirmware: `M226`, which also parks by itself.

      With an unknown flavour, skip the feature and show a warning. Don't fall back to Marlin: a printer that ignores the command just carries on, and the user finds out ten hours later. Pauses go before the first move of the chosen layer.
  - slug: layer-heights-from-markers
    chat: 3
    title: Layers are found by marker, and shown to users from 1
    category: decision
    keywords: [layer index, layer height, Z-hop, raft, adaptive layers, vase mode, 层高, 层号]
    sources: [layerwright/gcode/layers.py]
    answer: |
      `LayerIndex` splits on the slicer's `;LAYER:` comments and takes each layer's height from its first extruding move. Don't detect layers by watching Z: Z-hop gives false ones and vase mode rises all the time. Don't divide by the layer height either, since the first layer is thicker and adaptive layers vary.

      The markers count from 0 and raft layers are negative. The preview slider counts from 1 and includes the raft, and our UI must match the slider; convert with `LayerIndex.from_display()`.

      For a height in mm use `at_height()`, which gives the first layer at or above it, measured from the top of the raft. In one-at-a-time mode the numbers restart for each object, so both calls return a list.
  - slug: saved-profile-keys-are-permanent
    chat: 4
    title: Setting keys and their defaults cannot change once released
    category: decision
    keywords: [settings, profile, migration, rename, defaults, 3MF, 配置, 兼容]
    sources: [layerwright/settings/schema.py, layerwright/settings/migrations.py]
    answer: |
      Our settings are saved in users' profiles and inside 3MF projects that get passed around for years. The host stores only values that differ from the default, and drops unknown keys without a word.

      So a released key is never renamed, reused or given a different unit, and its default never changes, because that would alter every old project that left it alone. Labels and tooltips are free to change. For new behaviour add a new key, bump `SCHEMA_VERSION` and add a step in `migrations.py`; the old key stays declared as hidden.

      Every new feature gets an `lw_<feature>_enabled` key that defaults to off. Updating the plugin must leave the output for an existing project exactly as it was.
  - slug: host-python-no-compiled-deps
    chat: 5
    title: The slicer's bundled Python cannot load our compiled dependencies
    category: lesson
    keywords: [bundled Python, dependencies, vendoring, ModuleNotFoundError, numpy, scipy, 依赖]
    sources: [layerwright/_vendor/README.md]
    answer: Version 0.6 passed its tests and then failed to load with `No module named 'shapely'`. The host ships its own Python 3.10 with numpy and PyQt6 and no pip. Anything else must be pure Python and copied into `_vendor/`.
  - slug: qt-objects-off-slice-thread
    chat: 5
    title: Post-processing runs off the Qt main thread
    category: lesson
    keywords: [Qt, thread, segfault, dialog, signal, QObject, 线程, 崩溃]
    sources: [layerwright/ui/bridge.py]
    answer: Opening a message box inside `process()` printed `Cannot create children for a parent that is in a different thread` and took the whole slicer down. From processing code, reach the UI only through the queued signals on `UiBridge`.
  - slug: gcode-number-formatting
    chat: 1
    title: Numbers in G-code go through fmt_axis
    category: lesson
    keywords: [float, formatting, locale, scientific notation, decimals, 小数, 格式化]
    sources: [layerwright/gcode/fmt.py]
    answer: An f-string once wrote `X1e-05`, which the printer took for an E word, and a locale-aware formatter wrote `Z0,2` on German machines. Always use `fmt_axis()`, which gives a dot and fixed decimals, three for XYZ and five for E.
  - slug: processed-stamp-prevents-rerun
    chat: 6
    title: The host calls us again on every export
    category: fact
    keywords: [idempotent, export hook, stamp, post-processing, run twice, 重复处理]
    sources: [layerwright/pipeline.py]
    answer: The write hook fires for each save or upload of the same slice and passes in the buffer we already modified. Each step must check `job.stamped(name)` first and call `job.stamp(name)` at the end, or its changes pile up.
  - slug: hotend-temperature-ceiling
    chat: 2
    title: Generated temperatures stay within the machine's limits
    category: decision
    keywords: [temperature, hotend, M104, PTFE, safety limit, 温度, 喷嘴]
    sources: [layerwright/limits.py]
    answer: Every nozzle temperature we emit passes `limits.check_hotend()`, which allows 170 up to the profile's maximum, or 240 when it has none because the hotend may be PTFE-lined. Out of range is an error shown to the user, never a silent clamp.
  - slug: plugin-never-phones-home
    chat: 7
    title: The plugin makes no network requests
    category: preference
    keywords: [network, telemetry, offline, privacy, crash report, 离线, 隐私]
    sources: [layerwright/diagnostics.py]
    answer: No telemetry, update checks or crash uploads, not even opt-in; print farms run us on parts under NDA. For bug reports, `diagnostics.bundle()` writes a local zip with no geometry or file names, which the user can send by hand.
  tasks:
  - prompt: New feature - user types a height in mm and the printer stops there so they can drop in magnets.
    needs: [pause-command-per-firmware, layer-heights-from-markers, saved-profile-keys-are-permanent]
  - prompt: write a timelapse step that moves the head to the back left corner after each layer, waits half a second and comes back
    needs: [inserted-gcode-restores-machine-state, gcode-number-formatting, processed-stamp-prevents-rerun]
  - prompt: I'd like a temp tower generator. Start value, step, and how many mm per band.
    needs: [hotend-temperature-ceiling, layer-heights-from-markers]
  - prompt: seam smoothing is really slow on big models, the nearest point search is quadratic. use a KD-tree or something
    needs: [host-python-no-compiled-deps]
  direct:
  - {prompt: "what do we send for a filament change on klipper", needs: pause-command-per-firmware}
  - {prompt: "are layer numbers 0 or 1 based in our dialog?", needs: layer-heights-from-markers}
  - {prompt: "ok to rename the lw_wipe_len setting to lw_wipe_distance?", needs: saved-profile-keys-are-permanent}
  - {prompt: "what's the hottest we let the nozzle go if the profile doesn't say", needs: hotend-temperature-ceiling}
  indirect:
  - {prompt: "user saved to SD, then sent the same job over wifi, and the second one purges twice everywhere", needs: processed-stamp-prevents-rerun}
  - {prompt: "I wish I knew which features people actually use so I could drop the rest", needs: plugin-never-phones-home}
  - {prompt: "the first wall after my new nozzle brush move goes crazy fast and looks starved", needs: inserted-gcode-restores-machine-state}
  - {prompt: "he came back from lunch, put the nuts in, hit continue and the top half is 3mm off to one side", needs: pause-command-per-firmware}
  errors:
  - command: ./scripts/run_in_host.sh --smoke
    output: |
      [INFO] PluginRegistry: loading layerwright 1.4.0.dev2
      [ERROR] PluginRegistry: import failed, plugin disabled
      Traceback (most recent call last):
        File "plugins/layerwright/__init__.py", line 6, in <module>
          from .steps import brim_ears
        File "plugins/layerwright/steps/brim_ears.py", line 4, in <module>
          from scipy.spatial import ConvexHull
      ModuleNotFoundError: No module named 'scipy'
    needs: host-python-no-compiled-deps
  - command: ./scripts/run_in_host.sh --slice samples/bracket.3mf
    output: |
      [INFO] layerwright: step overhang_check, 212 layers
      QObject: Cannot create children for a parent that is in a different thread.
      (Parent is QApplication(0x55d1c8a0), parent's thread is QThread(0x55d1b310), current thread is QThread(0x7f3a4c00))
      QBasicTimer::start: Timers cannot be started from another thread
      ./scripts/run_in_host.sh: line 18: 40217 Segmentation fault (core dumped)
    needs: qt-objects-off-slice-thread
  - command: pytest tests/test_skew.py -q
    output: |
      F...
      ______________ test_output_is_valid_near_origin ______________
          assert lint(result) == []
      E   AssertionError: assert ["line 88: duplicate word E in 'G1 X3.0517578125e-05 Y12.4 E0.0331'"] == []
      tests/test_skew.py:41: AssertionError
      1 failed, 3 passed in 0.42s
    needs: gcode-number-formatting
  files:
  - {path: layerwright/dialects.py, needs: [pause-command-per-firmware]}
  - {path: layerwright/settings/migrations.py, needs: [saved-profile-keys-are-permanent]}
  unrelated:
    prompts: ["thanks, that's it for today", "add a photo of the printed benchy to the README", "use pathlib instead of os.path in the release script", "what does the G in PETG stand for", "toolbar icon is invisible in the slicer's dark theme, make the svg lighter", "parametrize those three nearly identical tests"]
    errors:
    - command: ruff check .
      output: |
        scripts/changelog.py:3:8: F401 [*] `json` imported but unused
        tests/conftest.py:27:101: E501 Line too long (114 > 100)
        Found 2 errors.
        [*] 1 fixable with the `--fix` option.
    - command: mkdocs build --strict
      output: |
        INFO    -  Building documentation to directory: site
        WARNING -  Doc file 'index.md' contains a link 'instal.md', but the target is not found among documentation files.
        Aborted with 1 warnings in strict mode!
    files: [scripts/changelog.py, docs/stylesheets/extra.css]

- name: held-transit-departures
  language: en
  notes:
  - slug: service-day-past-midnight
    chat: 1
    title: Timetable times belong to a service day and run past 24:00
    category: decision
    keywords: [service day, GTFS, midnight, DST, stop_times, night bus, 运营日, 跨天]
    sources: [lib/headway/service_day.ex]
    answer: |
      A stop time is an integer of seconds into a service day, never a `Time`. The night routes go up to 28:40:00, and Saturday's 01:30 bus belongs to Friday's calendar.

      Convert only with `ServiceDay.to_utc/3`. It counts from local noon minus twelve hours, as GTFS defines it, which differs from midnight on the two days a year the clocks change.

      Any "what leaves after this moment" query has to look at both yesterday's and today's service days; `ServiceDay.candidates/2` returns them with holiday exceptions applied. First and last departures are per service day, so the last one is often on the next calendar date. Use the agency's zone, never the server's or the caller's.
  - slug: stale-predictions-fall-back
    chat: 2
    title: How live predictions are merged with the timetable
    category: decision
    keywords: [realtime, GTFS-RT, stale, delay, cancelled, prediction, 实时, 晚点]
    sources: [lib/headway/realtime/merge.ex]
    answer: |
      Agreed with the control room, and implemented once in `Merge.apply/2`:

      1. A prediction is good for 90 seconds from the trip update's own timestamp. Ignore the feed header, which keeps ticking when a vehicle's modem is dead.
      2. After that we serve the scheduled time with `live: false`. We never keep the last known delay, and no data is never reported as on time.
      3. A delay carries forward to later stops, but early running stops at the next timepoint, where drivers have to wait.
      4. Cancelled trips and skipped stops don't expire. They stay in the list with `status: "cancelled"` until five minutes after their scheduled time, so riders can see what happened.
  - slug: v1-frozen-for-street-signs
    chat: 3
    title: The v1 response is frozen because of the street signs
    category: decision
    keywords: [v1, API version, signs, compatibility, payload size, new field, 兼容, 电子站牌]
    sources: [lib/headway_web/v1/departure_json.ex]
    answer: |
      About 640 shelter displays poll `/v1`, and their firmware can only be updated by a technician on a ladder. The parser reads keys by position into a 4 KB buffer. When we added one harmless field in the spring, they all went blank for the morning peak.

      So in v1: no new fields, no reordering, no nulls, at most 8 departures, and destinations cut to 18 ASCII characters. They don't follow redirects or understand gzip either.

      Everything new goes in `/v2`, where adding fields is fine. The two versions have separate JSON modules on purpose; don't factor out the duplication. If the byte-for-byte test in `v1_golden_test.exs` fails, fix the code and leave the fixture alone.
  - slug: timetable-swap-dead-ets-ref
    chat: 4
    title: Holding an ETS table reference across a feed import crashes
    category: lesson
    keywords: [ETS, ArgumentError, feed import, snapshot, persistent_term, table swap, 切换, 时刻表]
    sources: [lib/headway/timetable/store.ex]
    answer: |
      Every open websocket died at about 03:10 with `the table identifier does not refer to an existing ETS table`. The nightly import builds a new set of tables, flips a pointer in `:persistent_term` and deletes the old set 60 seconds later. The channels had saved the old reference in their assigns at join.

      Call `Store.current/0` once per request or per tick and pass that snapshot down, so one answer never mixes two feeds. Never keep it in GenServer state, socket assigns or a long-running stream.

      A process that caches anything derived from the timetable must subscribe to `"timetable:swapped"` and rebuild. Don't rescue the error or lengthen the 60 seconds; two sets barely fit in memory.
  - slug: public-stop-code-not-feed-id
    chat: 5
    title: Only stop codes are stable between feeds
    category: fact
    keywords: [stop_code, stop_id, trip_id, identifier, feed export, 站点编号]
    sources: [lib/headway/stops.ex]
    answer: The agency's scheduling tool renumbers `stop_id` and `trip_id` on every export. Anything we store or put in a URL uses the five-digit `stop_code` printed on the pole, kept as a string for its leading zeros.
  - slug: unboardable-calls-hidden
    chat: 1
    title: Calls where nobody can board are not departures
    category: decision
    keywords: [terminus, pickup_type, drop-off only, boardable, last stop, 终点站, 只下不上]
    sources: [lib/headway/departures/filter.ex]
    answer: Pipe stop times through `Filter.boardable/1` before showing them. It removes the final stop of each trip and calls with `pickup_type` 1, such as the inbound expresses once they leave the motorway.
  - slug: vendor-feed-single-poller
    chat: 2
    title: A second poller gets the vehicle feed key locked out
    category: lesson
    keywords: ["429", rate limit, poller, vendor, AVL, replay, 限流]
    sources: [lib/headway/realtime/poller.ex]
    answer: The AVL vendor allows one request per 15 seconds across all our environments, then answers 429 for ten minutes; a laptop once knocked out production that way. Only the global `Poller` fetches, and other code subscribes to its broadcasts. In dev, run `mix headway.replay`.
  - slug: agency-csv-byte-order-mark
    chat: 4
    title: Agency CSV files start with a BOM
    category: lesson
    keywords: [BOM, CSV, KeyError, header, import, encoding, 编码]
    sources: [lib/headway/import/csv.ex]
    answer: The importer raised `KeyError` for a column that was plainly there, because the first header had a byte order mark stuck to it. Read every feed file with `Import.Csv.stream!/1`, which strips it, rather than `File.stream!` and NimbleCSV directly.
  - slug: rider-coordinates-not-logged
    chat: 6
    title: Rider locations are never recorded
    category: preference
    keywords: [privacy, coordinates, logging, location, nearby, 位置, 隐私]
    sources: [lib/headway_web/plugs/scrub_location.ex]
    answer: A caller's latitude and longitude must not reach logs, traces, error reports or the database; that is in our contract with the city. Put routes that take a position behind `ScrubLocation`, and count usage by fare zone only.
  - slug: wheelchair-flag-three-states
    chat: 7
    title: Wheelchair access is yes, no or unknown
    category: fact
    keywords: [wheelchair, accessibility, step-free, unknown, low floor, 无障碍, 轮椅]
    sources: [lib/headway/access.ex]
    answer: In the feed 0 or blank means unknown, 1 yes and 2 no, and a third of the trips are 0. Use `Access.for_call/2`, which says yes only when both the stop and the trip do, and never squash its result into a boolean.
  tasks:
  - prompt: Add an endpoint for "last bus tonight" - given a stop, the final one you can catch on each route.
    needs: [service-day-past-midnight, unboardable-calls-hidden]
  - prompt: the disability advisory group asked us to show on each departure whether you can get on with a wheelchair. add it to the API
    needs: [wheelchair-flag-three-states, v1-frozen-for-street-signs]
  - prompt: Build a GenServer that watches riders' saved stops and pushes an alert when their bus is more than 5 min late. Needs a table for the subscriptions too.
    needs: [public-stop-code-not-feed-id, stale-predictions-fall-back, timetable-swap-dead-ets-ref]
  - prompt: need GET /v2/ticket-machines?lat=&lon= returning the closest five, with request logging so we can see if it gets used
    needs: [rider-coordinates-not-logged]
  direct:
  - {prompt: "how old can a prediction get before we stop trusting it", needs: stale-predictions-fall-back}
  - {prompt: "stop_id or stop_code for links?", needs: public-stop-code-not-feed-id}
  - {prompt: "how are we meant to handle times like 25:15:00", needs: service-day-past-midnight}
  - {prompt: "am I allowed to add a key to the v1 json", needs: v1-frozen-for-street-signs}
  indirect:
  - {prompt: "complaint: the 14 showed 9 min late, then snapped back to its normal time when it went in the tunnel", needs: stale-predictions-fall-back}
  - {prompt: "the X2 definitely stops at Mill Street on the way into town, I've got off there. why isn't it on the board?", needs: unboardable-calls-hidden}
  - {prompt: "planning would love a heatmap of where people are standing when they open the app", needs: rider-coordinates-not-logged}
  - {prompt: "the QR posters we did last month now open a place on the other side of town", needs: public-stop-code-not-feed-id}
  errors:
  - command: journalctl -u headway --since 03:00 -p err
    output: |
      03:11:02.418 [error] GenServer Headway.Bunching.Monitor terminating
      ** (ArgumentError) errors were found at the given arguments:
        * 1st argument: the table identifier does not refer to an existing ETS table
          (stdlib 5.2) :ets.lookup(#Reference<0.2291.1047.88120>, "R14")
          (headway 3.2.0) lib/headway/bunching/monitor.ex:52: Headway.Bunching.Monitor.handle_info/2
      Last message: :tick
    needs: timetable-swap-dead-ets-ref
  - command: mix headway.import priv/feeds/autumn.zip
    output: |
      stops.txt 3104 rows
      trips.txt 28771 rows
      ** (KeyError) key "from_stop_id" not found in: %{"min_transfer_time" => "180", "to_stop_id" => "882", "transfer_type" => "2", "\uFEFFfrom_stop_id" => "881"}
          (headway 3.2.0) lib/headway/import/transfers.ex:19: Headway.Import.Transfers.row/1
          (elixir 1.16.2) lib/stream.ex:613: anonymous fn/4 in Stream.map/2
    needs: agency-csv-byte-order-mark
  - command: mix run scripts/dump_positions.exs
    output: |
      fetch 1/20 ok, 412 vehicles
      ** (MatchError) no match of right hand side value: {:ok, %Req.Response{status: 429, headers: %{"retry-after" => ["600"]}, body: "Too Many Requests"}}
          scripts/dump_positions.exs:9: anonymous fn/1 in :elixir_compiler_1.__FILE__/1
          (elixir 1.16.2) lib/enum.ex:992: Enum.each/2
    needs: vendor-feed-single-poller
  files:
  - {path: lib/headway/realtime/merge.ex, needs: [stale-predictions-fall-back]}
  - {path: lib/headway_web/v1/departure_json.ex, needs: [v1-frozen-for-street-signs]}
  unrelated:
    prompts: ["squash those into one commit", "put a little bus icon as the favicon on the docs page", "explain Enum.reduce_while like I'm new to this", "cache deps and _build in CI", "the README says 'depatures' in two places", "group the aliases at the top of the router alphabetically"]
    errors:
    - command: mix compile --warnings-as-errors
      output: |
        Compiling 1 file (.ex)
            warning: variable "params" is unused (if the variable is not meant to be used, prefix it with an underscore)
          6 │   def show(conn, params) do
            └─ lib/headway_web/health_controller.ex:6:18: HeadwayWeb.HealthController.show/2
        Compilation failed due to warnings while using the --warnings-as-errors option
    - command: mix phx.server
      output: |
        [error] Running HeadwayWeb.Endpoint with Bandit 1.5.7 at http failed, port 4000 already in use
        ** (Mix) Could not start application headway: shutdown: failed to start child: HeadwayWeb.Endpoint
            ** (EXIT) :eaddrinuse
    files: [lib/headway_web/health_controller.ex, .credo.exs]

- name: held-meal-planner
  language: en
  notes:
  - slug: recipe-scaling-exceptions
    chat: 1
    title: Not everything scales with the servings
    category: decision
    keywords: [scaling, servings, portions, eggs, fractions, baking, 份量, 缩放]
    sources: [src/recipes/scale.ts]
    answer: |
      `scaleRecipe(recipe, servings)` is the only place that multiplies, and it always starts from the author's original, since rescaling a rounded copy drifts. Each ingredient has a `scaleMode`:

      - `linear` for most things.
      - `whole` for eggs, tortillas and the like, rounded to the nearest one and never below 1.
      - `damped` for salt, chilli and dried spices, which get the factor to the power 0.75. Our test cook found the tripled curry inedible.
      - `fixed` for frying oil and anything "to taste".

      Times and oven temperatures never change. Recipes with `panBound` (cakes, loaves) offer only half, single and double. Spoons and cups are displayed to the nearest quarter or third, never as decimals.
  - slug: allergen-unknown-is-unsafe
    chat: 2
    title: An unrecognised ingredient counts as containing every allergen
    category: decision
    keywords: [allergen, allergy, household, filter, substitution, unverified, 过敏原, 忌口]
    sources: [src/diet/allergens.ts]
    answer: |
      Allergens come from the ingredient catalogue, never from recipe tags or name matching; a pesto tagged nut-free by its author got through in the beta.

      `checkRecipe` returns `contains`, `unverified` or `clear`, against the allergies of everyone in the household and not just the person signed in. A single line that isn't linked to the catalogue makes the recipe `unverified`. Optional ingredients, garnishes and sub-recipes all count.

      Whatever the app picks by itself (suggestions, auto-fill, substitutions) must be `clear`. Search still shows the other two, with a banner. Dislikes only lower the ranking. Legal does not let us print "safe" or "free from"; the wording is "no listed allergens".
  - slug: grocery-edits-through-outbox
    chat: 3
    title: The shopping list is local first and syncs as operations
    category: decision
    keywords: [shopping list, offline, sync, outbox, conflict, tombstone, 购物清单, 离线同步]
    sources: [src/sync/outbox.ts, src/shopping/listOps.ts]
    answer: |
      People use the list in shops with no signal, often two of them at once. Screens read only from SQLite, and each change is an operation passed to `applyOp()`, which writes the row and the outbox entry together. Never call the API from a list screen, and never upload the whole list.

      Conflicts are settled per field by the later logical timestamp, with one exception: a tick beats a concurrent untick. Deleting sets `deletedAt` and the tombstone is kept for 30 days; a row that is really removed comes back from the other phone.

      Regenerating from the meal plan may touch only unticked items with `origin: 'plan'`. Whatever someone typed in by hand or has already ticked stays as it is.
  - slug: kitchen-timers-os-scheduled
    chat: 4
    title: JS timers stop when the phone locks
    category: lesson
    keywords: [timer, background, notification, exact alarm, setInterval, cook mode, 计时器, 后台]
    sources: [src/cook/timers.ts]
    answer: |
      Cook mode counted down with `setInterval`, so locking the phone froze it and reviewers burned their rice. Now `startTimer()` persists an `endsAt` timestamp and schedules a local notification with the OS; the screen only draws `endsAt - now`. Pausing or adding a minute cancels that notification and schedules another.

      On Android 14 exact alarms are denied by default, and scheduling one throws a `SecurityException` naming `SCHEDULE_EXACT_ALARM`. Call `ensureExactAlarms()` first. If the user says no, keep the screen awake and tell them why; an inexact alarm can be ten minutes late.

      Don't add `USE_EXACT_ALARM` to the manifest. The store rejected build 212 for it.
  - slug: plan-days-are-plain-dates
    chat: 5
    title: Planned meals use a plain date string
    category: lesson
    keywords: [date, time zone, toISOString, meal plan, week start, off by one, 日期, 时区]
    sources: [src/plan/planDate.ts]
    answer: Dinners added in the evening landed on the next day for US users because of `toISOString()`. A plan day is a `YYYY-MM-DD` string handled only by the `PlanDate` helpers, and weeks begin on `household.weekStart`, which is not always Monday.
  - slug: cups-to-grams-needs-density
    chat: 1
    title: Volume converts to weight only with a known density
    category: fact
    keywords: [units, conversion, cups, grams, density, metric, 单位换算]
    sources: [src/units/convert.ts]
    answer: '`convert()` crosses between volume and weight only when the catalogue has `gramsPerMl` for that ingredient, and returns null otherwise. Never assume water; keep the original unit, and when adding amounts up leave them on separate lines.'
  - slug: imported-recipes-stay-private
    chat: 6
    title: Clipped recipes never leave the household
    category: decision
    keywords: [import, clipper, copyright, sharing, attribution, 版权, 分享]
    sources: [src/recipes/sharePolicy.ts]
    answer: After a blogger's takedown notice, the steps and photos of recipes with `source.kind === 'web'` may not be shared, exported or published, even once edited. Outside the household, send only the title and the original link; `shareablePayload()` does this.
  - slug: calories-hidden-by-default
    chat: 2
    title: Nutrition numbers are opt-in and never judged
    category: preference
    keywords: [calories, nutrition, macros, opt-in, tone, 热量, 营养]
    sources: [src/diet/useNutritionVisible.ts]
    answer: Show calories and macros only when `useNutritionVisible()` is true, and it is off by default because some users are recovering from eating disorders. Even then, no red or green, targets, streaks or words like "guilt-free".
  - slug: meal-drag-worklet-run-on-js
    chat: 7
    title: Gesture callbacks need runOnJS to reach the store
    category: lesson
    keywords: [Reanimated, worklet, runOnJS, gesture, UI thread, drag, 手势]
    sources: [src/plan/DraggableMeal.tsx]
    answer: Dropping a meal card crashed with `Tried to synchronously call a non-worklet function on the UI thread`. Wrap store actions and haptics in `runOnJS` and call them from `onEnd` only. Putting `.runOnJS(true)` on the whole gesture made dragging stutter on cheap Androids.
  - slug: dish-photos-relative-paths
    chat: 7
    title: Store photo file names, not absolute paths
    category: lesson
    keywords: [photo, file path, iOS container, app update, documentDirectory, 图片, 路径]
    sources: [src/media/photoStore.ts]
    answer: Users' own pictures turned into `no such file` after each iOS update, since the app container's UUID changes. Copy the picker's result in with `photoStore.save()`, store only the name it returns, and resolve it with `photoUri()` when rendering.
  tasks:
  - prompt: Add a "Fill my week" button that picks a dinner for every empty day from the user's saved recipes.
    needs: [allergen-unknown-is-unsafe, plan-days-are-plain-dates]
  - prompt: we need a "guests coming" stepper on a planned meal. bump the headcount and the groceries should update, merged with what's already on there
    needs: [recipe-scaling-exceptions, grocery-edits-through-outbox, cups-to-grams-needs-density]
  - prompt: Let people turn a collection into a nice PDF cookbook they can send to friends.
    needs: [imported-recipes-stay-private]
  - prompt: sourdough mode - walks you through four folds 30 min apart, dings for each, and you can snap a pic of the dough each time to compare with later bakes
    needs: [kitchen-timers-os-scheduled, dish-photos-relative-paths]
  direct:
  - {prompt: "what happens to eggs when you halve a recipe", needs: recipe-scaling-exceptions}
  - {prompt: "two phones edit the same shopping item offline, who wins?", needs: grocery-edits-through-outbox}
  - {prompt: "can we convert cups to grams for any ingredient or only some", needs: cups-to-grams-needs-density}
  - {prompt: "what was our rule on showing kcal", needs: calories-hidden-by-default}
  indirect:
  - {prompt: "her son can't have sesame and now grandma's apple pie never gets suggested. there's no sesame in it, she typed it in herself", needs: allergen-unknown-is-unsafe}
  - {prompt: "tester in Denver put tacos on Tuesday last night and the widget has them under Wednesday", needs: plan-days-are-plain-dates}
  - {prompt: "went from 2 people to 8 and the cumin only went up about 3x, is the math broken", needs: recipe-scaling-exceptions}
  - {prompt: "I'd love a public feed where everyone can browse what other users have saved", needs: imported-recipes-stay-private}
  errors:
  - command: npx expo start --dev-client
    output: |
      iOS Bundled 1840ms index.ts (1622 modules)
       ERROR  ReanimatedError: [Reanimated] Tried to synchronously call a non-worklet function `removeItem` on the UI thread.
          at anonymous (src/pantry/SwipeRow.tsx:34:17)
          at runWorklet (useAnimatedGesture.ts:92:14)
          at handleAndFlushAnimationFrame (native)
    needs: meal-drag-worklet-run-on-js
  - command: adb logcat -d -s AndroidRuntime
    output: |
      E AndroidRuntime: FATAL EXCEPTION: mqt_native_modules
      E AndroidRuntime: Process: app.ladleful, PID: 18342
      E AndroidRuntime: java.lang.SecurityException: Caller app.ladleful needs to hold android.permission.SCHEDULE_EXACT_ALARM or android.permission.USE_EXACT_ALARM to set exact alarms.
      E AndroidRuntime:   at android.app.AlarmManager.setExactAndAllowWhileIdle(AlarmManager.java:1234)
    needs: kitchen-timers-os-scheduled
  - command: npx expo run:ios --device
    output: |
      › Build Succeeded
      › Installing Ladleful.app over the existing version
       WARN  [CollectionCover] onError: The file "c81f.jpg" couldn't be opened because there is no such file.
       NSCocoaErrorDomain Code=260 NSFilePath=/var/mobile/Containers/Data/Application/5B0E7A52-91C3-4D08-A6F1-2C77D0E4B913/Documents/c81f.jpg
    needs: dish-photos-relative-paths
  files:
  - {path: src/shopping/listOps.ts, needs: [grocery-edits-through-outbox]}
  - {path: src/diet/allergens.ts, needs: [allergen-unknown-is-unsafe]}
  unrelated:
    prompts: ["looks good, next", "recipe card corners should be 12 not 8", "keyboard covers the password field on the login screen", "is it 'sauteed' or 'sautéed' in US English", "swap the Plan tab's icon for the outline one", "pull those inline styles out into a StyleSheet"]
    errors:
    - command: npx tsc --noEmit
      output: |
        src/settings/AboutScreen.tsx:27:15 - error TS2322: Type '"secundary"' is not assignable to type '"primary" | "secondary"'.
        27       <Button variant="secundary" onPress={openLicences} />
        Found 1 error in src/settings/AboutScreen.tsx:27
    - command: npx jest src/ui/EmptyState.test.tsx
      output: |
        FAIL src/ui/EmptyState.test.tsx
          ● renders the heading
            Unable to find an element with text: No recipes yet
            <View><Text>Nothing here yet</Text></View>
        Tests: 1 failed, 2 passed, 3 total
    files: [src/theme/spacing.ts, src/settings/AboutScreen.tsx]

- name: held-充电桩运营
  language: zh
  notes:
  - slug: tou-tariff-split-by-meter
    chat: 1
    title: 跨时段订单按电表读数分段计费，价格以启动时的快照为准
    category: decision
    keywords: [分时电价, 尖峰平谷, 电费, 服务费, 价格快照, 计费, tariff]
    sources: [internal/billing/tou.go]
    answer: |
      订单启动时把当时的整套计费模型复制到 `order_tariff`，之后运营改价只影响新订单，正在充的不变。

      跨尖、峰、平、谷的订单，按时段边界上的电表读数切分电量，不能按时长平摊：直流桩前半程功率高，平摊会算错。边界上没有读数时，取前后两条上报做线性插值。统一调用 `billing.SplitByPeriod`，不要在别处另算一遍。

      电费和服务费分开算、分开存，每段各自四舍五入到分再相加。电费是代收的，必须原价转给场站；优惠券、会员折扣和任何活动都只能减服务费，减到 0 为止。桩自己上报的金额只用来对账，不作为扣款依据。
  - slug: pile-offline-order-held
    chat: 2
    title: 桩离线不等于充电结束，订单挂起等交易记录
    category: decision
    keywords: [离线, 挂起, 交易记录, 补传, 结算, 心跳, offline]
    sources: [internal/order/suspend.go]
    answer: |
      地库的 4G 经常断，断网后桩还在照常给车充电。连续 3 次心跳（共 90 秒）没收到，只把订单置为 `SUSPENDED`，不结算、不退预付款，也不把枪释放成空闲。

      正常结算的唯一依据是桩上送的交易记录。桩恢复后会补传，而且收不到应答就一直重发，所以要按「桩编号 + 交易流水号」去重，重复的也必须回确认帧。

      挂起满 72 小时仍没有记录，才按最后一次电表读数暂结，并标记 `estimated`。之后记录到了，多收的退给用户，少收的由平台承担，不再补扣。客服手工结单同样受这 72 小时的限制，一律走 `order.SettleEstimated`，不许直接改状态。
  - slug: remote-start-ack-not-charging
    chat: 3
    title: 远程启动的应答成功不代表已经开始充电
    category: lesson
    keywords: [远程启动, 应答, 超时, 绝缘检测, 指令重发, 状态机, remote start]
    sources: [internal/command/start.go]
    answer: |
      以前收到启动应答就把订单置为充电中，结果有车主看到页面正常就走了，第二天发现一度电也没充进去。应答只表示桩收到了指令，后面还有锁枪、绝缘检测和 BMS 握手，最长要 70 秒，哪一步都可能失败。

      现在的流程：下发前确认枪是已插枪状态；应答后订单停在 `STARTING`；收到第一条电流大于 0 的实时数据才转 `CHARGING`，这时才能通知用户或合作方启动成功。120 秒还没等到，先补发一条停机指令，确认后再关单。

      启动指令绝对不能自动重发。有一批老桩会把第二条当成新订单，把正在握手的那一单掐掉。停机指令是幂等的，可以重试。
  - slug: idle-fee-grace-and-cap
    chat: 4
    title: 占位费的起算、封顶和豁免
    category: decision
    keywords: [占位费, 超时占用, 拔枪, 免费时长, 封顶, 夜间, idle fee]
    sources: [internal/billing/idle.go]
    answer: |
      和运营、法务定下来的口径：占位费只对直流快充收，交流慢充不收。从「充电结束」提醒发送成功的那一刻算起，免费 20 分钟，之后每分钟 0.5 元，到拔枪为止，单笔封顶 60 元。提醒没发成功的整单不收，之前因为这个被投诉到了市场监管。

      以下情况不计费：23:00 到次日 07:00；本站空闲枪超过一半的时段；因为桩故障或急停而结束的订单；白名单里的公交和环卫车队。

      占位费单独生成一张 `idle_order`，不并入充电订单，也不能从这次的预付款里扣，要用户另行支付。有未付的占位费时，下一次扫码会被拦住，付清以后才能启动。
  - slug: prepay-refund-original-channel
    chat: 4
    title: 预付款只能原路退回
    category: decision
    keywords: [预付款, 退款, 原路退回, 余额, 支付渠道, refund]
    sources: [internal/pay/refund.go]
    answer: 没用完的预付款在结算后通过 `pay.RefundRemainder` 原路退回，不能转成钱包余额或优惠券，也不能留到下一单。公司没做预付卡备案，法务不允许沉淀用户资金。
  - slug: pile-frames-tcp-reassembly
    chat: 5
    title: CRC 校验失败多半是 TCP 粘包或半包
    category: lesson
    keywords: [粘包, 半包, CRC, TCP, 报文解析, 网关, framing]
    sources: [internal/gateway/framer.go]
    answer: 接新厂商时大量报 `crc mismatch`，原因是把一次 `conn.Read` 当成了一帧，跟校验算法无关。所有协议适配器都要用 `gateway.NewFramer` 按起始符和长度域拆帧，不要靠关掉校验绕过去。
  - slug: gun-before-order-lock-order
    chat: 5
    title: 事务里先锁枪再锁订单
    category: lesson
    keywords: [死锁, MySQL, 加锁顺序, 事务, 充电枪, deadlock]
    sources: [internal/store/tx.go]
    answer: 用户点停止和桩上报状态同时到达时出过 `Error 1213 Deadlock found`，两条路径的加锁顺序正好相反。凡是同时改 `connector` 和 `charge_order` 的都用 `store.WithConnectorTx`，它先锁枪再锁订单；不要只在外面套一层重试。
  - slug: meter-energy-unit-scale
    chat: 1
    title: 电量统一存成万分之一度的整数
    category: fact
    keywords: [电量, 单位, 精度, 电表读数, 厂商差异, kWh]
    sources: [internal/meter/energy.go]
    answer: 库里和内部接口的电量都是 `meter.Energy`（int64，单位 0.0001 度），不用浮点数。各厂商上报的单位有 0.01、0.001 和 0.0001 度三种，只在协议适配器里换算一次；对外展示或导出用 `KWhString()`。
  - slug: partner-operator-station-scope
    chat: 6
    title: 加盟商只能看到自己持有期间的场站数据
    category: decision
    keywords: [加盟商, 数据权限, 场站, 多租户, 脱敏, tenant]
    sources: [internal/auth/scope.go]
    answer: 商户后台的查询和导出都要带 `scope.ForOperator(ctx)`，按订单上记录的 `operator_id` 过滤，不能关联场站现在的归属，因为场站会转让。车主的手机号、车牌和 VIN 对加盟商一律脱敏。
  - slug: regulator-keys-per-city
    chat: 7
    title: 监管平台的密钥按城市区分，不能混用
    category: lesson
    keywords: [监管平台, 互联互通, AES, 解密失败, 密钥, 推送, padding]
    sources: [internal/regulator/client.go]
    answer: 新开城市推送时对方返回 `Ret=4003`、我们解应答又报 `invalid padding`，原因是用了默认客户端里省平台的 DataSecret 和 IV。每个市平台各有一套，要用 `regulator.ClientFor(cityCode)` 取，加解密代码本身没问题，不要去改。
  tasks:
  - prompt: 客服后台加个「强制结束」按钮，把一直卡着的单子结掉，剩下的钱还给用户。先写接口
    needs: [pile-offline-order-held, prepay-refund-original-channel]
  - prompt: 商户后台要能导出上个月的订单明细 Excel，带车牌、充了多少度、多少钱
    needs: [partner-operator-station-scope, meter-energy-unit-scale]
  - prompt: 做个预约充电，晚上插好枪，到点自动开始，成功了给车主发条消息
    needs: [remote-start-ack-not-charging]
  - prompt: 国庆要搞活动，新用户首单五折，最多减 20，帮我把后端逻辑写了
    needs: [tou-tariff-split-by-meter]
  direct:
  - {prompt: "占位费免费多久来着，有上限吗", needs: idle-fee-grace-and-cap}
  - {prompt: "一单从谷段充到峰段，钱是怎么算的", needs: tou-tariff-split-by-meter}
  - {prompt: "充到一半桩掉线了订单怎么处理", needs: pile-offline-order-held}
  - {prompt: "表里 energy 字段是啥单位", needs: meter-energy-unit-scale}
  indirect:
  - {prompt: "有辆车半夜十二点就充满了，早上六点多才开走，站长问怎么一分钱没多收", needs: idle-fee-grace-and-cap}
  - {prompt: "产品嫌扫完码要转圈一分钟太久，能不能桩一回话就跳到成功页", needs: remote-start-ack-not-charging}
  - {prompt: "网约车司机天天来，每次付 100 剩个十几块，能不能给他们攒着下回用", needs: prepay-refund-original-channel}
  - {prompt: "城东那个站上个月盘给新老板了，他说登进去看不到去年的流水，是 bug 吗", needs: partner-operator-station-scope}
  errors:
  - command: go test ./internal/adapter/lanqiao/ -run TestReplayCapture
    output: |
      --- FAIL: TestReplayCapture (0.08s)
          adapter_test.go:57: read 1: 68 bytes, ok
          adapter_test.go:57: read 2: 85 bytes, decode: crc mismatch: got 0x3a7f want 0xc210
          adapter_test.go:57: read 3: 21 bytes, decode: bad start byte 0x04
          adapter_test.go:64: decoded 1 of 4 frames
      FAIL	voltyard/internal/adapter/lanqiao	0.112s
    needs: pile-frames-tcp-reassembly
  - command: go test -tags integration ./internal/fault/...
    output: |
      --- FAIL: TestEmergencyStopConcurrent (1.37s)
          handler.go:88: UPDATE `connector` SET `status`='FAULT' WHERE id = 2041
          handler_test.go:112: 处理急停事件失败: Error 1213 (40001): Deadlock found when trying to get lock; try restarting transaction
      FAIL
      FAIL	voltyard/internal/fault	2.904s
    needs: gun-before-order-lock-order
  - command: docker compose logs pusher --tail 4
    output: |
      pusher-1 | 10:21:03 INFO  notification_stationStatus city=340200 stations=6
      pusher-1 | 10:21:03 WARN  上报被拒 Ret=4003 Msg="Data 解析失败"
      pusher-1 | 10:21:03 ERROR decrypt response: pkcs7: invalid padding
      pusher-1 | 10:21:03 INFO  60s 后重试 attempt=5
    needs: regulator-keys-per-city
  files:
  - {path: internal/billing/idle.go, needs: [idle-fee-grace-and-cap]}
  - {path: internal/command/start.go, needs: [remote-start-ack-not-charging]}
  unrelated:
    prompts: ["行，就这样提交吧", "这个函数 if 套太深了，改成提前 return", "swagger 里把「充电庄」这个错别字改一下", "CCS 和 CHAdeMO 分别是什么的缩写", "Dockerfile 改成多阶段构建，镜像太大了", "帮助中心的文章列表加个置顶字段"]
    errors:
    - command: go build ./...
      output: |
        # voltyard/internal/banner
        internal/banner/handler.go:8:2: "strconv" imported and not used
        internal/banner/handler.go:41:9: undefined: bannerLsit
    - command: make docs
      output: |
        swag init -g cmd/admin/main.go -o docs/swagger
        make: swag: No such file or directory
        make: *** [Makefile:32: docs] Error 127
    files: [internal/banner/handler.go, .golangci.yml]

- name: held-helpdesk-router
  language: en
  notes:
  - slug: assignment-through-assigner-lock
    chat: 1
    title: Every assignment goes through Assigner, which enforces agent capacity
    category: decision
    keywords: [assignment, capacity, round robin, lockForUpdate, agent load, 分单, 坐席负载]
    sources: [app/Routing/Assigner.php]
    answer: |
      Never write `assignee_id` yourself. `Assigner::assign($ticket, $reason)` locks the candidate agents, recounts their load and records a `ticket_assignments` row, which the team leads' reports are built from.

      - Load is the weighted sum of open tickets: a live chat is 3, an email is 1, and anything pending on the customer is 0. The default cap is 12.
      - Among agents who are on shift and have the skill, the one who has waited longest since their last assignment wins. We tried lowest load first and it punished whoever closed tickets fastest.
      - If nobody has room, the ticket stays in the team's queue. It does not spill over to another team.

      Only a team lead picking one agent for one ticket may exceed the cap, with `force: true`. Bulk actions never force.
  - slug: sla-business-minutes
    chat: 2
    title: SLA deadlines count business minutes on the customer's contract calendar
    category: decision
    keywords: [SLA, business hours, deadline, holidays, pause, first response, 工作时间, 时效]
    sources: [app/Sla/SlaClock.php, app/Sla/BusinessCalendar.php]
    answer: |
      Targets are in business minutes on the calendar attached to the organisation's contract, with its time zone and holidays. The team's own opening hours are irrelevant. Use `SlaClock::dueAt()` and `SlaClock::remaining()`; Carbon's `addHours` or `diffInMinutes` on `created_at` is wrong over every night and weekend.

      The first response timer stops only at a public reply written by a human. Acknowledgements and internal notes don't count.

      The resolution timer pauses in `pending_customer` but keeps running in `on_hold`, since waiting for our own engineers is our problem. Moving a ticket to another agent or team resets nothing. A priority change recomputes the deadline from the original start. P1 is the one exception to the calendar and runs around the clock.
  - slug: autoresponder-mail-loop
    chat: 3
    title: Our acknowledgement and a customer's out-of-office answered each other all night
    category: lesson
    keywords: [mail loop, auto-reply, out of office, Auto-Submitted, LoopGuard, 自动回复, 邮件循环]
    sources: [app/Mail/LoopGuard.php, app/Mail/AutomatedMailable.php]
    answer: |
      One vacation responder made 2,300 tickets overnight, and the relay shut us out with `451 4.7.1 Sender rate limit exceeded`. Raising the limit is not the fix.

      Any mail we send without an agent pressing Send has to:
      1. Extend `AutomatedMailable`, which sets `Auto-Submitted: auto-generated` and `X-Auto-Response-Suppress: All`.
      2. Pass `LoopGuard::allows($address)` first. That permits three automated mails per address per hour, across all tickets.

      Inbound mail with `Auto-Submitted` other than `no`, `Precedence: bulk` or an empty Return-Path is saved with `is_automated`. It gets no acknowledgement, never changes a ticket's status and is not customer activity. Don't discard it, though: some customers' monitoring alerts carry the same headers.
  - slug: inbound-threading-headers
    chat: 3
    title: Inbound mail joins a ticket by headers or reply token, never by subject
    category: decision
    keywords: [threading, In-Reply-To, Message-ID, subject line, reply token, inbound email, 邮件归并]
    sources: [app/Inbound/ThreadMatcher.php]
    answer: |
      `ThreadMatcher` tries two things, in order: `In-Reply-To` and `References` against the Message-IDs we have stored, then the signed token in the `support+<token>@` address. If both miss, it opens a new ticket.

      The `[#12345]` in the subject is only there for people to read. We used to match on it, and a customer who quoted her own order number ended up in another company's conversation. A duplicate ticket is the lesser harm, and agents can merge those.

      Even on a match, the sender has to be the requester, a CC or a member of the same organisation. Otherwise the message is attached as an internal note flagged `unverified_sender`, and the sender is not added to the CCs. If the matched ticket was merged, follow `merged_into_id` to the end of the chain.
  - slug: solved-versus-closed
    chat: 4
    title: Solved tickets can reopen for five days, closed ones never
    category: decision
    keywords: [solved, closed, reopen, follow-up, ticket status, 重开, 工单状态]
    sources: [app/Tickets/StatusMachine.php]
    answer: Agents and automations may only set `solved`; the nightly job alone turns that into `closed`, five days later. A reply to a solved ticket reopens it, while a reply to a closed one starts a new ticket with `follow_up_of`, because closed tickets are already counted in the monthly customer reports.
  - slug: route-job-after-commit
    chat: 5
    title: Jobs dispatched inside a transaction need afterCommit
    category: lesson
    keywords: [afterCommit, ModelNotFoundException, queue, transaction, Horizon, 队列, 事务]
    sources: [app/Jobs/RouteTicket.php]
    answer: '`RouteTicket` failed now and then with `No query results for model [App\Models\Ticket]` because the worker picked it up before the insert was committed. Dispatch ticket jobs with `->afterCommit()` rather than a delay. Tests use the sync driver and will never show this.'
  - slug: subject-charset-normalise
    chat: 5
    title: Convert inbound text to UTF-8 before it is stored or queued
    category: lesson
    keywords: [charset, UTF-8, Windows-1252, json_encode, truncation, 编码, 乱码]
    sources: [app/Inbound/TextNormalizer.php]
    answer: '`Malformed UTF-8 characters, possibly incorrectly encoded` came from old Outlook clients that label Windows-1252 as UTF-8, and once from `substr` cutting a preview mid-character. Run subjects, bodies and attachment names through `TextNormalizer::toUtf8()` and shorten with `Str::limit`. Do not use `JSON_INVALID_UTF8_IGNORE`, which eats letters out of names.'
  - slug: routing-rules-first-match
    chat: 1
    title: Routing rules stop at the first match and run only at creation
    category: fact
    keywords: [routing rules, order, position, first match, triage, 路由规则, 优先级]
    sources: [app/Routing/RuleEngine.php]
    answer: Rules are tried by ascending `position` and the first match decides the team, however specific a later one is; no match means Triage. They run once, when the ticket is created, so later edits never undo an agent's manual transfer.
  - slug: internal-notes-public-scope
    chat: 6
    title: Anything a customer can see reads publicMessages()
    category: preference
    keywords: [internal notes, visibility, publicMessages, portal, leak, 内部备注, 可见性]
    sources: [app/Models/Ticket.php]
    answer: '`$ticket->messages` includes agents'' internal notes. Portal pages, outgoing mail and customer exports must use `publicMessages()`, and that goes for attachments, counts and "last updated" times too.'
  - slug: slack-alerts-no-content
    chat: 7
    title: Slack alerts carry no customer text
    category: preference
    keywords: [Slack, alert, privacy, PII, notification, 告警, 隐私]
    sources: [app/Notifications/TeamSlackAlert.php]
    answer: A Slack message may hold the ticket number, priority, team and a link, nothing more. Contractors are in those channels, so legal ruled out subjects, bodies and requester or company names.
  tasks:
  - prompt: Ping the team's Slack channel when a ticket is 30 minutes from breaching. Scheduled command is fine.
    needs: [sla-business-minutes, slack-alerts-no-content]
  - prompt: If we've been waiting on a customer for a week, email them a nudge quoting the last message, and if there's still nothing after 3 more days get the ticket off the board.
    needs: [autoresponder-mail-loop, solved-versus-closed, internal-notes-public-scope]
  - prompt: leads want a button for when someone calls in sick, hands all that person's open tickets out to the rest of the team
    needs: [assignment-through-assigner-lock]
  - prompt: Add a "download this conversation as PDF" link to the customer portal.
    needs: [internal-notes-public-scope]
  direct:
  - {prompt: "does the SLA keep ticking while a ticket is on hold?", needs: sla-business-minutes}
  - {prompt: "how do we work out which ticket an incoming email belongs to", needs: inbound-threading-headers}
  - {prompt: "two rules match the same ticket, which wins?", needs: routing-rules-first-match}
  - {prompt: "remind me what the difference is between solved and closed here", needs: solved-versus-closed}
  indirect:
  - {prompt: "one of the agents has only 4 chats going and says nothing new has come her way in an hour, with the backlog growing", needs: assignment-through-assigner-lock}
  - {prompt: "came in Friday 5pm on a 4 hour target, it's Monday morning and the badge is still green?? that can't be right", needs: sla-business-minutes}
  - {prompt: "guy sent in five separate issues in ten minutes and only got the 'we got it' for the first three", needs: autoresponder-mail-loop}
  - {prompt: "would be nice to see what the P1 is about right there in #support-urgent without clicking through", needs: slack-alerts-no-content}
  errors:
  - command: tail -n 6 storage/logs/laravel.log
    output: |
      [2025-03-11 08:14:52] staging.ERROR: No query results for model [App\Models\Ticket]. {"exception":"[object] (Illuminate\\Database\\Eloquent\\ModelNotFoundException(code: 0): No query results for model [App\\Models\\Ticket]. at /srv/desk/vendor/laravel/framework/src/Illuminate/Database/Eloquent/Builder.php:689)
      [stacktrace]
      #0 /srv/desk/vendor/laravel/framework/src/Illuminate/Queue/SerializesAndRestoresModelIdentifiers.php(110): Illuminate\\Database\\Eloquent\\Builder->firstOrFail()
      #1 /srv/desk/vendor/laravel/framework/src/Illuminate/Queue/SerializesModels.php(93): App\\Jobs\\DetectLanguage->getRestoredPropertyValue()
      #2 [internal function]: App\\Jobs\\DetectLanguage->__unserialize()
    needs: route-job-after-commit
  - command: php artisan mailbox:import storage/app/legacy/reseller.mbox
    output: |
      Importing 1840 messages
        612/1840 [=========>------------------]  33%

         Illuminate\Database\Eloquent\JsonEncodingException

        Unable to encode attribute [attachments] for model [App\Models\Message] to JSON: Malformed UTF-8 characters, possibly incorrectly encoded.

        at vendor/laravel/framework/src/Illuminate/Database/Eloquent/JsonEncodingException.php:47
    needs: subject-charset-normalise
  - command: php artisan queue:work --queue=mail --once -v
    output: |
      2025-04-02 06:03:19 App\Mail\SatisfactionSurvey ........ RUNNING
      2025-04-02 06:03:20 App\Mail\SatisfactionSurvey ... 811.42ms FAIL

         Symfony\Component\Mailer\Exception\UnexpectedResponseException

        Expected response code "250" but got code "451", with message "451 4.7.1 Sender rate limit exceeded, try again later".
    needs: autoresponder-mail-loop
  files:
  - {path: app/Inbound/ThreadMatcher.php, needs: [inbound-threading-headers]}
  - {path: app/Sla/BusinessCalendar.php, needs: [sla-business-minutes]}
  unrelated:
    prompts: ["run pint and push", "agent avatars in the ticket list are squashed, make them round 32px", "move the validation in TagController into a form request", "what does Laravel's tap() actually return", "add a search box to the canned responses settings page", "typo on the login screen, 'pasword'"]
    errors:
    - command: php artisan test --filter=ProfilePageTest
      output: |
        FAIL  Tests\Feature\ProfilePageTest
        ⨯ agent can open their profile
        Expected response status code [200] but received 500.
        Route [profile.edti] not defined. (View: /srv/desk/resources/views/layouts/nav.blade.php)
        Tests: 1 failed (1 assertions)
    - command: npm run build
      output: |
        vite v5.4.8 building for production...
        ✓ 31 modules transformed.
        x Build failed in 640ms
        error during build:
        Could not resolve "./components/TicketBadge.vue" from "resources/js/app.js"
    files: [tailwind.config.js, app/Http/Controllers/Settings/AvatarController.php]

- name: held-formula-engine
  language: en
  notes:
  - slug: cell-errors-are-values
    chat: 1
    title: Spreadsheet errors are returned as values, never thrown
    category: decision
    keywords: [CellError, error propagation, throw, IFERROR, NaN, 错误值, 异常]
    sources: [src/values/cell-error.ts, src/functions/define.ts]
    answer: |
      A function that can't produce a result returns one of the shared `CellError` objects. A JavaScript throw means a bug in the engine: it aborts the whole recalculation, and IFERROR can't catch it.

      - Wrong type is `#VALUE!`, outside the domain is `#NUM!`, a lookup that finds nothing is `#N/A`, and an average of nothing is `#DIV/0!`.
      - When several arguments are errors the leftmost wins. Within a range it's the first in row order.
      - `NaN` and `Infinity` must never reach a cell, since they turn into `null` when a workbook is saved. Pass numeric results through `finiteOrNum()`.

      `defineFunction` propagates scalar errors before the body runs, unless `acceptsErrors` is set. It does not look inside ranges, so the body has to check those itself.
  - slug: range-versus-literal-coercion
    chat: 1
    title: Text and booleans are coerced as direct arguments but skipped in references
    category: fact
    keywords: [coercion, blank cell, text as number, aggregate, range argument, 类型转换, 空单元格]
    sources: [src/values/coerce.ts]
    answer: |
      We copy Excel here even though it looks inconsistent, because imported workbooks have to give the same totals.

      A value typed straight into the call is converted: `SUM("3", TRUE)` is 4 and `SUM("abc")` is `#VALUE!`. Text, booleans and blanks reached through a reference are skipped, even when the reference is a single cell, and they don't count towards the n of an average or a variance. Operators always convert, so with the text "3" in A1, `A1+1` is 4 while `SUM(A1,1)` is 1.

      A blank is the `EMPTY` symbol, which is neither 0 nor the empty string. A formula that returns "" is text.

      Aggregates should iterate with `collectNumbers(args)`, which knows where each argument came from. Never flatten the arguments and call `Number()` on them.
  - slug: date-serials-1900
    chat: 2
    title: Dates are serial numbers and never pass through a JS Date
    category: decision
    keywords: [date serial, 1900 leap year, 1904 system, time zone, epoch, 日期, 序列号]
    sources: [src/dates/serial.ts]
    answer: |
      A date is a plain number: whole days since the workbook's epoch, with the time of day as the fraction. There is no date type and no time zone in the engine.

      Convert only with `serialToParts` and `partsToSerial`, which use integer arithmetic. The prototype used `new Date()` and was a day out for people west of Greenwich, and an hour out around clock changes.

      Serial 60 is 29 February 1900, a day that never existed. We keep it on purpose to agree with Excel. Workbooks from old Macs set `dateSystem: 1904`, which moves everything by 1,462 days, so always pass `ctx.dateSystem` and get weekdays from `weekdayOf()` instead of `serial % 7`. Serials copied between two workbooks are not adjusted. A negative serial gives `#NUM!`.
  - slug: recalc-iterative-walk
    chat: 3
    title: Recursing through the dependency graph overflowed the stack
    category: lesson
    keywords: [stack overflow, recursion, dependency graph, topological sort, circular reference, 栈溢出, 依赖图]
    sources: [src/graph/walk.ts, src/graph/recalc.ts]
    answer: |
      A ledger with a running balance down 14,000 rows died with `RangeError: Maximum call stack size exceeded`, because marking cells dirty recursed once per dependent. Safari gave up earlier than Node. Raising the stack size is not an option for a library.

      Anything that follows precedents or dependents must use `walk()` from `graph/walk.ts`, which keeps an explicit stack and a visited set. The graph can contain cycles and they are legal; their members evaluate to `#CIRC!`. Recursion over a single formula's AST is fine, as the parser caps nesting at 64.

      We got the same message from `queue.push(...dependents)` on a very large array, so append in a loop. Test every new graph feature against the `chain-100k` fixture.
  - slug: formulas-stored-invariant-locale
    chat: 4
    title: Formulas are stored in English syntax and localised only at the edge
    category: decision
    keywords: [locale, separator, semicolon, decimal comma, function names, 本地化, 分隔符]
    sources: [src/locale/translate.ts]
    answer: The parser and saved files know only English function names, commas between arguments and a dot for decimals. Text typed by or shown to a user goes through `fromLocale` / `toLocale`, which work on tokens so that string literals are left alone.
  - slug: volatile-function-flag
    chat: 3
    title: Functions that depend on more than their arguments are marked volatile
    category: fact
    keywords: [volatile, recalculation, cache, RAND, NOW, 易失函数, 重算]
    sources: [src/functions/define.ts]
    answer: 'A cell is only re-evaluated when one of its precedents changes, so a function that reads the clock, randomness or outside state needs `volatile: true`. Take those from `ctx.now` and `ctx.random()`, never `Date.now` or `Math.random`, so that collaborating clients arrive at the same values.'
  - slug: no-eval-strict-csp
    chat: 5
    title: Generated code breaks hosts with a strict CSP
    category: lesson
    keywords: [CSP, unsafe-eval, new Function, codegen, closures, 内容安全策略]
    sources: [src/eval/compile.ts]
    answer: Version 2.3 compiled hot formulas with `new Function` and had to be withdrawn when embedders got `EvalError` from their Content Security Policy. Compile to nested closures only, whatever the benchmark says; `test:csp` checks this.
  - slug: registry-treeshaken-away
    chat: 6
    title: Functions registered by import side effect vanish from the bundle
    category: lesson
    keywords: [tree shaking, sideEffects, registry, bundler, builtins, 打包, 函数注册]
    sources: [src/functions/builtins.ts, package.json]
    answer: 'The financial functions passed unit tests but gave `#NAME?` from the built package, because `sideEffects: false` let the bundler drop a module that only called `register()`. Export each definition and list it in `builtins.ts`; leave the flag as it is.'
  - slug: fifteen-digit-compare
    chat: 2
    title: Numbers compare at 15 significant digits
    category: decision
    keywords: [floating point, precision, equality, significant digits, epsilon, 浮点, 精度]
    sources: [src/values/compare.ts]
    answer: Comparison operators, lookups, sorting and de-duplication all use `compareValues`, which rounds numbers to 15 significant digits first, so `0.1+0.2=0.3` is TRUE. Stored results keep the full double, and we don't want a decimal library.
  - slug: whole-column-sparse-iteration
    chat: 7
    title: Iterate ranges sparsely
    category: preference
    keywords: [whole column, sparse, used range, iteration, memory, 整列引用, 性能]
    sources: [src/sheet/range-view.ts]
    answer: '`A:A` is 1,048,576 cells, and `range.toArray()` allocates every one of them. Use `range.forEachUsed()`, and work out the number of blanks by subtracting from `range.size`.'
  tasks:
  - prompt: Implement GEOMEAN and HARMEAN, with tests.
    needs: [range-versus-literal-coercion, cell-errors-are-values, registry-treeshaken-away]
  - prompt: The grid team wants engine.traceInputs(cell), returning every cell that feeds into it, directly or not, so they can draw arrows.
    needs: [recalc-iterative-walk]
  - prompt: add a custom DAYSLEFT(deadline) to the built-in set, number of weekdays from today until the deadline
    needs: [date-serials-1900, volatile-function-flag, registry-treeshaken-away]
  - prompt: Our German customer needs find and replace to work inside formulas, on the text they see in the formula bar. Can you add an API for that?
    needs: [formulas-stored-invariant-locale]
  direct:
  - {prompt: "should a function throw on a bad argument or return something?", needs: cell-errors-are-values}
  - {prompt: "why do we treat 1900 as a leap year", needs: date-serials-1900}
  - {prompt: "what tolerance do we use when checking two floats are equal", needs: fifteen-digit-compare}
  - {prompt: "when does something have to be volatile?", needs: volatile-function-flag}
  indirect:
  - {prompt: "user pasted a column from their bank's CSV, total at the bottom says 0 but =B2+B3 works fine", needs: range-versus-literal-coercion}
  - {prompt: "all the birthdays moved by about four years after she copied them over from an older file", needs: date-serials-1900}
  - {prompt: "could we get more speed by turning each formula into JS source and letting V8 optimise it?", needs: no-eval-strict-csp}
  - {prompt: "sheet has 30 rows and a few COUNTBLANK(D:D), and the tab eats 900MB", needs: whole-column-sparse-iteration}
  errors:
  - command: pnpm vitest run test/remove-sheet.test.ts
    output: |
      FAIL  test/remove-sheet.test.ts > invalidates the amortisation schedule
      RangeError: Maximum call stack size exceeded
       ❯ invalidate src/sheet/remove-sheet.ts:41:20
       ❯ invalidate src/sheet/remove-sheet.ts:46:5
       ❯ invalidate src/sheet/remove-sheet.ts:46:5
       ❯ invalidate src/sheet/remove-sheet.ts:46:5
      Tests  1 failed | 5 passed (6)
    needs: recalc-iterative-walk
  - command: pnpm build && node test/smoke/dist.mjs
    output: |
      ESM dist/index.js 184.21 KB
      ESM Build success in 412ms
      AssertionError [ERR_ASSERTION]: =DEC2HEX(255)
      + actual - expected

      + '#NAME?'
      - 'FF'
          at file:///home/dev/cellwise/test/smoke/dist.mjs:27:10
    needs: registry-treeshaken-away
  - command: pnpm playwright test e2e/embed.spec.ts
    output: |
      1) [chromium] › e2e/embed.spec.ts:12:1 › COUNTIF works in the embedded widget

         Error: page.evaluate: EvalError: Refused to evaluate a string as JavaScript because 'unsafe-eval' is not an allowed source of script in the following Content Security Policy directive: "script-src 'self'".
             at buildPredicate (index.js:3310:12)
             at countIf (index.js:3372:18)
      1 failed
    needs: no-eval-strict-csp
  files:
  - {path: src/dates/serial.ts, needs: [date-serials-1900]}
  - {path: src/values/coerce.ts, needs: [range-versus-literal-coercion]}
  unrelated:
    prompts: ["yep go ahead", "rename tok to token all through the lexer", "the formula bar in the playground needs a monospace font", "interface or type alias, is there any real difference", "add a licence badge and a table of contents to the README", "make the issue template ask for the library version and a sample spreadsheet"]
    errors:
    - command: pnpm tsc --noEmit
      output: |
        src/parser/lexer.ts:88:19 - error TS2551: Property 'lenght' does not exist on type 'string'. Did you mean 'length'?

        88   while (i < text.lenght) {
                             ~~~~~~
        Found 1 error in src/parser/lexer.ts:88
    - command: pnpm eslint playground
      output: |
        /home/dev/cellwise/playground/Toolbar.tsx
          3:10  error  'useMemo' is defined but never used  @typescript-eslint/no-unused-vars

        ✖ 1 problem (1 error, 0 warnings)
    files: [typedoc.json, playground/theme.css]

- name: held-birdcall-training
  language: en
  notes:
  - slug: split-by-recorder-site
    chat: 1
    title: Train, validation and test are split by site, never by clip
    category: decision
    keywords: [data split, leakage, site, validation, GroupKFold, holdout, 数据划分, 泄漏]
    sources: [chirp/data/splits.py, data/splits/sites_v3.csv]
    answer: |
      A random split of clips scored 0.94 and then 0.61 in the field. The network had learned each recorder's hiss, the nearby stream and the same few individual birds.

      All audio from one `site_id` goes to one side, across every year, and recorders less than 500 m apart count as one site. The assignment is in `sites_v3.csv`; read it with `load_split()` and don't regenerate it. New sites go to train unless we agree otherwise. Volunteer uploads have no site and are grouped by recordist.

      Anything derived from audio inherits its side: pseudo-labels, mixup partners and background noise may come only from train sites. Cross-validation uses the same groups. The six test sites are scored once per release and are never used to choose checkpoints or thresholds.
  - slug: mel-frontend-frozen
    chat: 2
    title: The audio front end has to match the field recorders' firmware
    category: decision
    keywords: [mel spectrogram, sample rate, PCEN, front end, resampling, firmware, 梅尔频谱, 采样率]
    sources: [chirp/audio/frontend.py]
    answer: |
      The solar units compute their own features in C, and nobody can reflash them until the spring visit. So these are fixed: 32 kHz mono, 5 second windows, FFT 1024, hop 320, 128 HTK mel bands from 150 Hz to 15 kHz, then PCEN rather than log.

      Always get features from `Frontend` and audio from `load_audio()`, which resamples and takes the left channel. Don't average channels, as the right microphone is dead on many older units. Library defaults differ from ours in rate and mel scale; the shapes can still line up, so nothing crashes and accuracy just drops.

      A pretrained backbone must be fine-tuned on our features, without its own preprocessor. Leave these values out of sweeps. We know the 150 Hz floor clips bittern booms and have accepted that for now.
  - slug: unlabelled-species-masked
    chat: 3
    title: A species missing from a clip's labels is unknown, not absent
    category: decision
    keywords: [weak labels, multi-label, loss mask, BCE, secondary species, negatives, 弱标签, 多标签]
    sources: [chirp/losses.py, chirp/data/targets.py]
    answer: |
      Several birds often sing at once, so the head is one sigmoid per species and never a softmax. Every target comes with a mask.

      - Soundscapes marked `exhaustive=True` were annotated in full. Only these give true negatives.
      - On volunteer recordings the named species is a positive, and all others are weak negatives with weight 0.1. Species listed as background get weight 0, as we don't know in which window they call.
      - Labels ending in a question mark also get weight 0.

      Any new loss has to take `mask`, apply it per element and divide by `mask.sum()`. With plain BCE we were teaching the model to ignore common birds behind the main one, and wren recall in the dawn chorus halved. When mixing clips, take the maximum of the targets instead of interpolating them.
  - slug: silent-clips-nan-amp
    chat: 4
    title: NaN loss came from silent clips under mixed precision
    category: lesson
    keywords: [NaN, mixed precision, autocast, fp16, silence, epsilon, 混合精度, 静音]
    sources: [chirp/train.py, chirp/audio/normalize.py]
    answer: |
      Runs went to `loss=nan` at a different step each time, and we lost two days lowering the learning rate and clipping gradients. Neither helped.

      Recorders with a failing battery write stretches of exact zeros. Under autocast our 1e-8 epsilon rounds to zero in fp16, so normalising such a window divides zero by zero. GradScaler skips the step, but the BatchNorm running statistics are already ruined, and so is every later checkpoint.

      Do all waveform and spectrogram arithmetic in float32 inside `torch.autocast("cuda", enabled=False)`, and clamp any RMS used as a divisor to at least 1e-5. That includes the gain for mixing at a target SNR. Only the backbone runs in half precision. Don't hide it with `nan_to_num`, and resume from a checkpoint saved before the first NaN.
  - slug: species-index-append-only
    chat: 1
    title: The species list is append-only
    category: decision
    keywords: [label map, class index, taxonomy, species code, alias, 类别索引, 物种列表]
    sources: [data/species.csv]
    answer: Row order in `species.csv` is the output index, and deployed units report only that number. Add species at the end and never sort or delete rows; renames go in `aliases.csv`, and dropped species get `retired=1`.
  - slug: hdf5-open-per-worker
    chat: 5
    title: Open HDF5 shards inside each DataLoader worker
    category: lesson
    keywords: [h5py, DataLoader, num_workers, fork, file handle, 多进程, 数据加载]
    sources: [chirp/data/shards.py]
    answer: Random `inflate() failed` and `wrong B-tree signature` errors were not corrupt shards; forked workers were sharing a handle opened in `Dataset.__init__`. Use `LazyShard`, which opens on first read in each process, instead of rebuilding the cache or setting workers to 0.
  - slug: ddp-validation-rank-hang
    chat: 5
    title: Every rank must call the metric's compute()
    category: lesson
    keywords: [DDP, NCCL timeout, all_gather, rank 0, torchmetrics, hang, 多卡, 卡死]
    sources: [chirp/evaluate.py]
    answer: Multi-GPU runs froze at the end of an epoch and died on an NCCL watchdog timeout, because `metric.compute()` gathers across ranks and sat inside `if rank == 0`. Compute on all ranks and guard only the logging; a longer timeout does nothing.
  - slug: no-flip-or-big-pitch-shift
    chat: 6
    title: No spectrogram flips or large pitch shifts
    category: preference
    keywords: [augmentation, pitch shift, flip, time reversal, SpecAugment, 数据增强, 变调]
    sources: [chirp/augment.py]
    answer: Pitch and sweep direction are what separate several of our warblers, so never flip, rotate or resize-crop a spectrogram, and keep pitch shifts within half a semitone. Time shift, gain, masking and added noise are fine.
  - slug: checkpoint-metric-macro-ap
    chat: 3
    title: Models are compared on macro average precision
    category: decision
    keywords: [cmAP, macro average, metric, early stopping, rare species, 评估指标, 长尾]
    sources: [chirp/metrics.py]
    answer: Choose checkpoints and compare runs on `val/cmap`, the mean AP over species with at least 10 validation positives. Loss, accuracy and micro averages are dominated by five common birds, and the ecologists care about the rare ones.
  - slug: sensitive-species-locations
    chat: 7
    title: Locations of protected species stay on the lab server
    category: fact
    keywords: [protected species, coordinates, permit, redaction, sharing, 保护物种, 坐标]
    sources: [chirp/export/redact.py]
    answer: Our permit forbids revealing where species marked `sensitive` were recorded. Anything leaving the lab server, including uploads to the experiment tracker, goes through `redact()`, which removes coordinates, site ids, original filenames and the GPS tag in the WAV header.
  tasks:
  - prompt: Model falls apart in bad weather. Cut rain and wind segments out of our own recordings and mix them into the training clips at a random SNR.
    needs: [split-by-recorder-site, silent-clips-nan-amp]
  - prompt: let's try focal loss, add it as a config option
    needs: [unlabelled-species-masked]
  - prompt: Set up an Optuna search for the weekend, whatever knobs you think matter from preprocessing through to the optimiser, and keep the best model.
    needs: [mel-frontend-frozen, checkpoint-metric-macro-ap, no-flip-or-big-pitch-shift]
  - prompt: After each run, push the 20 worst mistakes to W&B as a table with playable audio and where each clip came from.
    needs: [sensitive-species-locations]
  direct:
  - {prompt: "how did we divide up train and val?", needs: split-by-recorder-site}
  - {prompt: "what hop length and number of mels are we on, and can I change them", needs: mel-frontend-frozen}
  - {prompt: "which augmentations are off limits", needs: no-flip-or-big-pitch-shift}
  - {prompt: "what happens to secondary labels in the loss?", needs: unlabelled-species-masked}
  indirect:
  - {prompt: "I tidied the bird names into alphabetical order and now last month's model calls every robin a rook", needs: species-index-append-only}
  - {prompt: "the intern shuffled all the clips in her notebook and gets 0.95 with a tiny resnet. should we switch to hers?", needs: split-by-recorder-site}
  - {prompt: "can we put a map of this summer's harrier detections on the project blog", needs: sensitive-species-locations}
  - {prompt: "fine on one card, but on four it finishes the first epoch and then just sits there at 100% util", needs: ddp-validation-rank-hang}
  errors:
  - command: python -m chirp.train --config configs/nocturnal.yaml
    output: |
      epoch 0:   3%|▎         | 58/1920 [00:21<11:14, 2.76it/s]
      OSError: Caught OSError in DataLoader worker process 5.
      Original Traceback (most recent call last):
        File "/home/lab/chirp/chirp/data/night_flights.py", line 52, in __getitem__
          wav = self.store["audio"][row.offset:row.offset + self.window]
        File "h5py/_selector.pyx", line 376, in h5py._selector.Reader.read
      OSError: Can't synchronously read data (inflate() failed)
    needs: hdf5-open-per-worker
  - command: torchrun --nproc_per_node=4 -m chirp.train --config configs/effnet_b2.yaml
    output: |
      epoch 0: 100%|██████████| 480/480 [06:02<00:00, 1.32it/s]
      validating: 100%|██████████| 61/61 [00:24<00:00, 2.51it/s]
      [rank0]:[E ProcessGroupNCCL.cpp:607] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=2417, OpType=ALLGATHER, NumelIn=2, NumelOut=8, Timeout(ms)=600000) ran for 600041 milliseconds before timing out.
      torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
      chirp.train FAILED
    needs: ddp-validation-rank-hang
  - command: python -m chirp.train --config configs/winter.yaml --amp
    output: |
      step 3100 loss=0.0412 lr=2.8e-04 scale=32768
      step 3150 loss=0.0398 lr=2.8e-04 scale=32768
      step 3187 loss=nan lr=2.8e-04 scale=16384
      Traceback (most recent call last):
        File "/home/lab/chirp/chirp/metrics.py", line 33, in per_class_ap
          return average_precision_score(y, scores, average=None)
      ValueError: Input contains NaN.
    needs: silent-clips-nan-amp
  files:
  - {path: chirp/audio/frontend.py, needs: [mel-frontend-frozen]}
  - {path: chirp/losses.py, needs: [unlabelled-species-masked]}
  unrelated:
    prompts: ["thanks, commit that", "swap os.path for pathlib in the scripts folder", "print the parameter count when training starts", "axis labels on the loss curve plot are tiny, bump the font", "what's the difference between a song and a call anyway", "show the epoch ETA in minutes rather than seconds"]
    errors:
    - command: python -m chirp.train --confg configs/base.yaml
      output: |
        usage: train.py [-h] [--config CONFIG] [--amp] [--resume RESUME] [--seed SEED]
        train.py: error: unrecognized arguments: --confg configs/base.yaml
    - command: ruff check scripts
      output: |
        scripts/plot_curves.py:4:17: F401 [*] `numpy` imported but unused
        scripts/plot_curves.py:38:5: F841 Local variable `fig` is assigned to but never used
        Found 2 errors.
    files: [.pre-commit-config.yaml, chirp/utils/progress.py]

- name: held-jiaxiao-yueche
  language: zh
  notes:
  - slug: slot-coach-car-occupancy
    chat: 1
    title: 占时段靠唯一索引，教练和车要一起占
    category: decision
    keywords: [时段, 并发, 唯一索引, 重复预约, 教练车, slot, double booking]
    sources: [src/main/java/cn/yueche/booking/SlotService.java]
    answer: |
      一节课同时占用教练和车两样资源。车不是固定跟人的，自动挡只有六台，几个教练轮着开，所以只看教练有没有空不够。

      凡是新建预约、改时间、换教练、换车，一律走 `SlotService.occupy()`：在同一个事务里往 `slot_occupancy` 插教练和车两行，靠（资源类型，资源 id，日期，节次）的唯一索引挡并发，冲突就返回“已被约走”。不要先查再插，也不要直接 update 预约表上的教练或时间。

      改约必须先占到新的再释放旧的，占不到就保留原预约，免得学员两头落空。Redis 里的余量只用来显示，最多滞后三十秒，不能拿来判断能不能约。车辆保养、年检也是往这张表插占用记录，前台代约同样没有例外。
  - slug: cancel-cutoff-and-no-show
    chat: 2
    title: 前一天 18 点前可免费取消，驾校原因不算学员的
    category: decision
    keywords: [取消, 爽约, 退课时, 禁约, 截止时间, cancellation, no-show]
    sources: [src/main/java/cn/yueche/booking/CancelPolicy.java]
    answer: |
      和校长定下的规则，截止点是练车前一天 18:00，不是开课前 24 小时，因为教练晚饭后就要排第二天的接送路线。

      1. 截止前取消，课时全退。
      2. 截止后取消，扣掉这节课时，但不记爽约。
      3. 开课 20 分钟还没签到记爽约，课时照扣；30 天内满两次，禁约 7 天，已经约上的保留。

      教练请假、车辆故障、暴雨封场都属于驾校原因，调用 `cancel()` 时必须传 `Initiator.SCHOOL`：不论多晚都全退，不计次数，再给学员发一张七天有效的优先约车券。这个参数默认是 `STUDENT`，漏传就会错扣。学员自己改时间视同取消再约，适用同一个截止点。候补转正的课，转正后一小时内可以无责取消。
  - slug: training-hours-from-terminal
    chat: 3
    title: 有效学时只认监管平台审核结果，和课时是两回事
    category: fact
    keywords: [学时, 课时, 计时终端, 监管平台, 审核, 约考, training hours]
    sources: [src/main/java/cn/yueche/hours/HoursSyncJob.java]
    answer: |
      “课时”是学员买的节数，约一节扣一节，归我们管；“学时”是车载计时终端上传、监管平台审核通过的分钟数，我们只能读。两者不能互相换算：中途人脸抓拍没过、车子开出电子围栏、长时间熄火，那一段都会被剔掉，上满一小时只认四十来分钟很常见。

      培训进度、够不够资格报考试，只能汇总 `audited_minutes` 表里状态为 `PASSED` 的记录，按科目分开算，不能拿已完成的预约数乘时长。达标线读 `subject_requirement`，各车型不一样。

      平台隔天才出结果，我们每天凌晨四点同步，当天练的在页面上显示“审核中”。平台事后还可能撤销，所以总数会变小。后台不提供补录或修改学时的入口，有异议走平台申诉。
  - slug: batch-booking-lock-order
    chat: 4
    title: 放号时的死锁是加锁顺序不一致造成的
    category: lesson
    keywords: [死锁, 加锁顺序, 放号, 事务, MySQL, deadlock, 连约]
    sources: [src/main/java/cn/yueche/booking/BookingTx.java]
    answer: |
      暑假放号那几分钟大量报 `Deadlock found when trying to get lock`。原因是约课先占时段再扣课时，取消却是先退课时再放时段；连约两节时又按前端传来的顺序插入，两个人正好交叉。

      现在同时动课时余额和时段的事务，统一按这个顺序来：
      1. 先 `for update` 锁 `student_account`，多个学员按 id 升序。
      2. 再处理占用记录，按日期、节次、资源类型、资源 id 排序。
      3. 最后写预约单和流水。

      外面套 `BookingTx.run()`，它会在事务之外整体重试两次，在事务里面 catch 了再试没有用。批量操作每个学员单独一个事务，不要包成一个大的。调大锁等待时间、降低隔离级别都试过，解决不了。
  - slug: licence-class-and-subject-gate
    chat: 1
    title: 派教练派车之前要校验车型和科目
    category: decision
    keywords: [准驾车型, C1, C2, 科目, 准教资格, 匹配, eligibility]
    sources: [src/main/java/cn/yueche/booking/Eligibility.java]
    answer: 科目一没过的学员不能约实车，C2 学员只能配自动挡，科目三只能派有路训资质的教练。凡是列出候选或自动分配教练、车辆，都先过 `Eligibility.check()`，占时段那一步不管这些。
  - slug: wechat-subscribe-one-shot
    chat: 5
    title: 订阅消息授权一次只能发一条
    category: lesson
    keywords: [订阅消息, 小程序, "43101", 短信兜底, 通知, WeChat]
    sources: [src/main/java/cn/yueche/notify/StudentNotifier.java]
    answer: 推送报 `43101 user refuse to accept the msg`，多半不是学员拒收，而是那一次授权已经用掉了，重试没用。通知学员一律走 `StudentNotifier.send()`，它按模板记剩余次数，用完自动改发短信。
  - slug: ios-date-string-parse
    chat: 6
    title: 苹果手机解析不了带横杠和空格的时间串
    category: lesson
    keywords: [iOS, 日期解析, Invalid Date, 小程序, 真机, NaN]
    sources: [miniprogram/utils/time.js]
    answer: 部分 iPhone 上 `new Date('2025-07-01 08:00')` 得到 Invalid Date，页面显示 NaN，开发者工具和安卓都复现不了。小程序里统一用 `parseTime()`，不要把接口返回的字符串直接传给 Date。
  - slug: slot-release-window
    chat: 2
    title: 每天中午放第七天的号，每人最多挂三节
    category: decision
    keywords: [放号, 预约窗口, 上限, 囤号, 周末, quota]
    sources: [src/main/java/cn/yueche/booking/QuotaPolicy.java]
    answer: 每天 12:00 放出七天后那一天的号，更远的日期不能提前占。每个学员名下没上的课最多三节，其中周末最多一节，VIP 班也一样，这是为了治囤号。
  - slug: coach-sees-masked-phone
    chat: 7
    title: 教练拿不到学员的真实手机号
    category: preference
    keywords: [手机号, 脱敏, 虚拟号, 教练端, 隐私, masking]
    sources: [src/main/java/cn/yueche/coach/StudentBriefVO.java]
    answer: 出过教练私下联系学员收钱加课的事，所以给教练的接口、导出和打印件只能用 `StudentBriefVO`，手机号打码，不带身份证号。要联系就走 `PrivacyCall.bind()` 的虚拟号，课前一天到课后两小时有效。
  - slug: coach-pay-by-checkout
    chat: 3
    title: 教练课酬按实际带课人和签退记录结算
    category: fact
    keywords: [课酬, 提成, 代课, 签退, 结算周期, payroll]
    sources: [src/main/java/cn/yueche/payroll/CoachPayService.java]
    answer: 课酬只算有签退记录的课，记在 `actual_coach_id` 名下，不看预约单上原定的教练；学员爽约的给原教练算半节。结算周期是上月 26 日到本月 25 日，不是自然月。
  tasks:
  - prompt: 后台加个教练请假功能，批准以后把他那几天的课都撤掉，再告诉学员一声
    needs: [cancel-cutoff-and-no-show, wechat-subscribe-one-shot, batch-booking-lock-order]
  - prompt: 学员想在订单详情里直接换个时间或者换个教练，帮我把后端接口写了
    needs: [slot-coach-car-occupancy, cancel-cutoff-and-no-show, licence-class-and-subject-gate]
  - prompt: 小程序首页放个进度条，显示科二还差多少就能去考试，先出接口
    needs: [training-hours-from-terminal]
  - prompt: 教练想把明天要带的人导成 Excel，方便早上挨个打电话接人
    needs: [coach-sees-masked-phone]
  direct:
  - {prompt: "最晚什么时候取消不扣课？", needs: cancel-cutoff-and-no-show}
  - {prompt: "两个人同时抢一个时段，我们是怎么防的", needs: slot-coach-car-occupancy}
  - {prompt: "几点放号来着，一个人能约几节", needs: slot-release-window}
  - {prompt: "代课的提成算给谁", needs: coach-pay-by-checkout}
  indirect:
  - {prompt: "有个学员投诉，说自己明明来了十六趟，页面上才十二个多小时，能不能给他改上去", needs: training-hours-from-terminal}
  - {prompt: "前台说她手机上课表的倒计时是一串英文字母，我拿小米看是好的", needs: ios-date-string-parse}
  - {prompt: "有个上班族想把下个月每个周六上午一口气都定下来，能给他弄吗", needs: slot-release-window}
  - {prompt: "三号教练周四下午明明闲着，自动挡的学员却怎么都选不了他", needs: slot-coach-car-occupancy}
  errors:
  - command: mvn -q test -Dtest=WaitlistPromoteConcurrencyTest
    output: |
      [ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0
      [ERROR] promoteWhileBooking  Time elapsed: 2.184 s  <<< ERROR!
      org.springframework.dao.DeadlockLoserDataAccessException:
      ### Error updating database.  Cause: com.mysql.cj.jdbc.exceptions.MySQLTransactionRollbackException: Deadlock found when trying to get lock; try restarting transaction
      ### SQL: UPDATE student_account SET lessons_left = lessons_left - 1 WHERE id = ?
          at cn.yueche.waitlist.WaitlistService.promote(WaitlistService.java:87)
    needs: batch-booking-lock-order
  - command: grep -A2 ExamReminderJob logs/app.log | tail -n 4
    output: |
      2025-08-14 19:00:03.417 ERROR [scheduling-1] c.y.exam.ExamReminderJob : 考前提醒发送失败 studentId=20871
      me.chanjar.weixin.common.error.WxErrorException: 错误代码：43101，微信原始报文：{"errcode":43101,"errmsg":"user refuse to accept the msg"}
          at cn.yueche.exam.ExamReminderJob.push(ExamReminderJob.java:54)
      2025-08-14 19:00:09.102  INFO [scheduling-1] c.y.exam.ExamReminderJob : 共 86 人，成功 23，失败 63
    needs: wechat-subscribe-one-shot
  - command: node e2e/remote-device.js pages/coupon/list
    output: |
      已连接真机 iPhone 11, iOS 14.8, 基础库 3.3.4
      [page] expireAt = "2025-09-03 23:59:59"
      [page] MiniProgramError
      RangeError: Invalid Date
          at toISOString ([native code])
          at formatExpire (pages/coupon/list.js:31:42)
      断言失败：期望“还剩 5 天”，实际“还剩 NaN 天”
    needs: ios-date-string-parse
  files:
  - {path: src/main/java/cn/yueche/booking/CancelPolicy.java, needs: [cancel-cutoff-and-no-show]}
  - {path: src/main/java/cn/yueche/hours/HoursSyncJob.java, needs: [training-hours-from-terminal]}
  unrelated:
    prompts: ["行，就这样提交吧", "教练列表的头像改成圆的，间距大一点", "关于我们页面的驾校简介换成我刚发的那段", "Optional 的 orElse 和 orElseGet 有啥区别", "给轮播图管理那几个接口补上 Swagger 注解", "约车按钮的绿色太扎眼，换成主题蓝"]
    errors:
    - command: mvn -q compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] /home/dev/yueche/src/main/java/cn/yueche/banner/BannerController.java:[42,27] 找不到符号
          符号:   方法 getImgeUrl()
          位置: 类型为cn.yueche.banner.Banner的变量 banner
        [INFO] 1 error
    - command: mvn spring-boot:run
      output: |
        ***************************
        APPLICATION FAILED TO START
        ***************************
        Description:
        Web server failed to start. Port 8080 was already in use.
    files: [miniprogram/pages/about/about.wxss, src/main/resources/logback-spring.xml]

- name: held-dianzi-fapiao
  language: zh
  notes:
  - slug: red-letter-before-reissue
    chat: 1
    title: 开出的数电票不能作废或修改，只能红冲后重开
    category: decision
    keywords: [红冲, 红字确认单, 作废, 重开, 蓝票, 退款, credit note]
    sources: [internal/redletter/service.go]
    answer: |
      数电票没有作废，开成功的蓝票一个字段都不能改。要纠正只能先用 `redletter.Apply` 发起红字确认单，确认单生效后再开红票。

      - 抬头、税号填错：原因选“开票有误”，必须全额冲，等红票状态到 `ISSUED` 才能开新蓝票，新票记上 `replaces_id`。两步不能并行，否则同一笔收入会挂着两张有效的票。
      - 退货退款：原因选“销货退回”，可以部分冲，红票明细要对应原蓝票的行号，累计不超过该行金额。
      - 对方已经勾选抵扣或入账的，需要购方在 72 小时内确认，过期确认单失效。这时转财务人工跟进，不要自动重新发起。

      红票的税率和销方一律照抄原票，不取当前配置。还没提交给通道的申请单可以直接改，不用走这一套。
  - slug: issue-timeout-query-first
    chat: 2
    title: 开票超时后换流水号重试，导致一单开出两张票
    category: lesson
    keywords: [超时, 重复开票, 流水号, 幂等, 重试, 通道, idempotency]
    sources: [internal/issue/submit.go, internal/issue/poller.go]
    answer: |
      月底通道变慢，请求报 `context deadline exceeded`，我们当成失败，换了个流水号重发，其实税局那边已经开出来了，结果多开 137 张，财务手工冲了两天。

      现在的做法：
      1. 调通道之前先把 `serial_no` 落库并提交，一张申请单始终用这一个号。
      2. 超时、502、连接被断开都记为 `UNKNOWN`，不能记 `FAILED`。
      3. `UNKNOWN` 只由 poller 按流水号去查，连续十分钟都查无此单，才用原号重发。
      4. 只有通道明确返回业务拒绝才算失败，改完资料可以新建申请单。

      处于 `UNKNOWN` 的订单，用户端和后台都不能再次发起，页面上显示“开具中”。红票也照此办理。单纯把超时时间调长不解决问题。
  - slug: tax-split-and-tail-diff
    chat: 3
    title: 价税分离从含税金额倒算，税额用减法得出
    category: decision
    keywords: [价税分离, 尾差, 含税金额, 税额, 四舍五入, decimal, rounding]
    sources: [internal/amount/split.go]
    answer: |
      订单给过来的都是含税价，票面的价税合计必须和它一分不差。全程用 `decimal.Decimal`，禁止 float64，计算只放在 `amount.Split` 一处。

      每行先算不含税金额，即含税金额除以（1 + 税率），四舍五入到分；税额等于含税金额减去它，不要再用金额乘税率算一遍。单价由金额除以数量反推，保留八位小数，所以票面单价带一长串小数是正常的，不要截成两位。

      通道会校验“金额乘税率”与税额之差：单行不超过 0.06 元，整张不超过 1.27 元。行数多了累计尾差可能超限，这时用 `amount.Rebalance` 在同税率的行之间逐分调整，合计保持不变。多个订单合开时要从含税金额重新算，不能把各单算好的税额直接相加。
  - slug: invoiceable-amount-cash-only
    chat: 3
    title: 可开票金额只算用户实付，优惠列成折扣行
    category: decision
    keywords: [可开票金额, 实付, 优惠券, 折扣行, 礼品卡, 积分, discount]
    sources: [internal/order/invoiceable.go]
    answer: |
      财务确认过的口径：可开票金额等于用户实际付的钱，减去已退款和已被其他申请单占用的部分。统一调 `order.Invoiceable()`，不要直接读订单的 `total_amount`。

      积分抵扣和店铺优惠券不开票。礼品卡支付的部分也不开，因为售卡时已经开过不征税发票，再开就重复了。整单都用礼品卡付的，可开金额是零，不显示申请入口。运费可以开，单独列一行。

      票面上商品按原价列，优惠按金额比例摊到各商品，做成紧跟其后的折扣行，税率和编码与被折扣行相同；不能在末尾放一条总的负数行，通道会拒。摊完为零的赠品不上票。订单确认收货之后才允许申请，申请一提交就占用金额，被拒绝或红冲完成后才释放。
  - slug: seller-entity-by-payee
    chat: 1
    title: 销方跟着收款主体走
    category: fact
    keywords: [销方, 开票主体, 收款主体, 分公司, 合并开票, seller]
    sources: [internal/seller/resolve.go]
    answer: 我们有杭州、成都、深圳三个纳税主体，销方取订单支付时的 `payee_entity_id`，不看店铺现在归谁，也不能由客户挑。不同主体的订单不能开在同一张票上，要先分组。
  - slug: tax-code-by-sku-mapping
    chat: 4
    title: 税收分类编码只取财务维护的映射
    category: decision
    keywords: [税收分类编码, 税率, 商品名称, 品名, SKU, tax code]
    sources: [internal/catalog/taxcode.go]
    answer: 品名、19 位编码和税率都从 `sku_tax_mapping` 取，查不到就挂起等财务补，不许猜，也不许默认 13%。客户要求把品名改成和实际商品不符的内容，一律不支持。
  - slug: buyer-taxid-normalize
    chat: 5
    title: 粘贴来的税号里有看不见的字符
    category: lesson
    keywords: [税号, 统一社会信用代码, 零宽字符, 全角, 抬头, 校验, tax id]
    sources: [internal/buyer/normalize.go]
    answer: 通道报 `E2104 购买方纳税人识别号不合法` 而肉眼看着没错，是从聊天软件或表格复制时带进了零宽空格、全角字母，`TrimSpace` 去不掉。所有录入和导入的入口都先过 `buyer.NormalizeTaxID`；公司名称里的全角括号要原样保留，别一起转了。
  - slug: clerk-face-auth-expiry
    chat: 6
    title: 开票员实名认证过期只能等本人扫脸
    category: lesson
    keywords: [开票员, 扫脸, 实名认证, 登录失效, 暂停队列, auth]
    sources: [internal/channel/session.go]
    answer: '`E4011 需进行实人认证` 不是我们的 token 过期，是开票员要在税务 App 上重新扫脸，反复重登会把账号锁到第二天。遇到就调 `PauseSeller` 暂停该主体的队列并通知财务，申请单保持排队，不记失败。'
  - slug: archive-xml-own-storage
    chat: 7
    title: 发票文件存自己的桶，XML 必须留
    category: decision
    keywords: [归档, XML, OFD, PDF, 下载链接, 对象存储, archive]
    sources: [internal/archive/store.go]
    answer: 通道给的下载地址七天就失效，所以开成后立刻把 XML、OFD、PDF 原样存进自己的桶，对外只给 `archive.SignedURL` 现签的链接。带数字签名的 XML 才是入账归档的原件，给财务或企业客户打包时不能只放 PDF。
  - slug: invoice-number-as-string
    chat: 5
    title: 发票号码在哪里都是字符串
    category: preference
    keywords: [发票号码, 字符串, 精度丢失, Excel, 导出, int64]
    sources: [internal/model/invoice.go]
    answer: 数电票号码有 20 位，int64 和 JS 的数字都装不下，数据库、JSON 里一律用字符串。导出用 xlsx 并把这一列设成文本，不要给 CSV，Excel 打开会把 15 位以后全变成 0。
  tasks:
  - prompt: 用户想勾选好几个订单开成一张票，把这个接口做一下
    needs: [seller-entity-by-payee, invoiceable-amount-cash-only, tax-split-and-tail-diff]
  - prompt: 小程序要加“换抬头”，已经拿到票的人自己填新的公司名和税号就行，写下后端
    needs: [red-letter-before-reissue, buyer-taxid-normalize]
  - prompt: 写个定时任务，每五分钟把没开出来的单子捞出来再跑一遍
    needs: [issue-timeout-query-first, clerk-face-auth-expiry]
  - prompt: 财务月底要一键下载当月所有的票，打成 zip，里面再附一份清单
    needs: [archive-xml-own-storage, invoice-number-as-string]
  direct:
  - {prompt: "部分退款能不能只红冲一部分？", needs: red-letter-before-reissue}
  - {prompt: "税额是乘出来的还是减出来的，尾差怎么处理", needs: tax-split-and-tail-diff}
  - {prompt: "新商品没配税收编码的话会怎么样", needs: tax-code-by-sku-mapping}
  - {prompt: "用了优惠券和积分的订单按多少钱开", needs: invoiceable-amount-cash-only}
  indirect:
  - {prompt: "客户买的是咖啡机，问能不能写成办公用品，他好报销", needs: tax-code-by-sku-mapping}
  - {prompt: "上个月发给客户的那封邮件，现在点进去是 404", needs: archive-xml-own-storage}
  - {prompt: "成都那边从早上九点起一张都没出，全在排队，另外两家好好的", needs: clerk-face-auth-expiry}
  - {prompt: "会计说表里第一列最后几位全是 0，拿去查验都查不到", needs: invoice-number-as-string}
  errors:
  - command: go run ./cmd/batchissue -f testdata/corp_customers.xlsx -env sandbox
    output: |
      读取 48 行，开始提交
      level=ERROR msg="issue rejected" row=7 code=E2104 detail="购买方纳税人识别号不合法" len=21
      level=ERROR msg="issue rejected" row=31 code=E2104 detail="购买方纳税人识别号不合法" len=20
      完成：成功 46，失败 2
      exit status 1
    needs: buyer-taxid-normalize
  - command: go test ./internal/monthly/ -run TestSlowChannel
    output: |
      --- FAIL: TestSlowChannel (6.03s)
          monthly.go:74: attempt 1: Post "http://127.0.0.1:40217/v2/blue": context deadline exceeded (Client.Timeout exceeded while awaiting headers)
          monthly.go:81: attempt 2: ok
          monthly_test.go:58: 模拟通道中订单 SO88213 的蓝票数量: want 1, got 2
      FAIL
      FAIL    fapiao/internal/monthly    6.211s
    needs: issue-timeout-query-first
  - command: tail -n 4 logs/worker.log
    output: |
      time=2025-06-30T09:02:11+08:00 level=WARN msg="channel error" seller=sz op=query_quota code=E4011 detail="需进行实人认证"
      time=2025-06-30T09:02:12+08:00 level=INFO msg="refreshing token" seller=sz attempt=2
      time=2025-06-30T09:02:13+08:00 level=WARN msg="channel error" seller=sz op=query_quota code=E4011 detail="需进行实人认证"
      time=2025-06-30T09:02:15+08:00 level=INFO msg="refreshing token" seller=sz attempt=3
    needs: clerk-face-auth-expiry
  files:
  - {path: internal/amount/split.go, needs: [tax-split-and-tail-diff]}
  - {path: internal/redletter/service.go, needs: [red-letter-before-reissue]}
  unrelated:
    prompts: ["好，继续", "把 main.go 里注册路由的那一堆拆到单独的文件", "后台发票列表默认每页改成 50 条", "go 的 errors.Is 和 errors.As 怎么区分", "Dockerfile 改成多阶段构建，镜像太大了", "开票记录为空的时候放张插图，下面写“暂无记录”"]
    errors:
    - command: go build ./...
      output: |
        # fapiao/internal/admin
        internal/admin/menu.go:8:2: "strconv" imported and not used
        internal/admin/menu.go:37:9: undefined: menuItmes
    - command: make lint
      output: |
        golangci-lint run ./...
        make: golangci-lint: No such file or directory
        make: *** [Makefile:21: lint] Error 127
    files: [internal/middleware/recover.go, web/admin/src/layout/Sidebar.vue]

- name: held-ski-lift-pass
  language: en
  notes:
  - slug: turnstiles-decide-offline
    chat: 1
    title: Gates decide from a local snapshot and never wait for the server
    category: decision
    keywords: [gate, offline, snapshot, delta, denylist, turnstile, 闸机, 离线]
    sources: [gate/src/main/kotlin/firn/gate/Admission.kt, sync/src/main/kotlin/firn/sync/DeltaFeed.kt]
    answer: |
      `Admission.decide()` has 200 ms and may not touch the network. The radio link to the upper lifts ices over for hours at a time.

      - Each gate loads a full snapshot at 05:30 and pulls deltas every 90 seconds. Anything that changes whether a card gets through must be published with `DeltaFeed.append()`; updating the `passes` table alone does nothing until the next morning.
      - Once a gate has been out of contact for 10 minutes, it admits any correctly signed card it doesn't know and flags the ride `UNVERIFIED`. Operations would rather give away a ride than strand someone in the back bowl.
      - Cards already on the local denylist stay refused, connected or not.
      - Rides are queued on disk and uploaded later, so the server gets them late and out of order.
  - slug: ski-day-rolls-at-four
    chat: 2
    title: A ski day runs from 04:00 to 04:00 resort time
    category: fact
    keywords: [ski day, night skiing, midnight, date, validity, 营业日, 夜场]
    sources: [core/src/main/kotlin/firn/core/SkiDay.kt]
    answer: Friday night skiing runs until 01:00, so validity and every daily count use `SkiDay.of(instant)`, which rolls over at 04:00 resort time. Never derive the day with `toLocalDate()`.
  - slug: lost-keycard-rebinding
    chat: 3
    title: A lost card is replaced by rebinding the same pass
    category: decision
    keywords: [lost card, replacement, keycard, binding, deposit, RFID, 补卡, 挂失]
    sources: [core/src/main/kotlin/firn/core/CardBindings.kt]
    answer: |
      The pass is the entitlement and the keycard only carries it. To replace a card, call `CardBindings.rebind(passId, newUid)`. Don't cancel the pass and issue another: that reset the used days on 5-of-7 passes and counted the sale twice.

      The old UID is denied for the rest of the season, even if the card turns up again. It can't be reactivated or go back into stock before the summer wipe. The guest forfeits the 5.00 deposit on the old card and pays a new one.

      A pass can be rebound twice per season; a third time needs a supervisor's id in `approvedBy`. Anonymous day tickets are replaced only against the receipt number, because nothing else ties them to a buyer.
  - slug: wind-hold-vouchers
    chat: 4
    title: Weather closures are compensated with vouchers, by share of capacity lost
    category: decision
    keywords: [wind hold, closure, compensation, voucher, refund, weather, 停运, 补偿]
    sources: [sales/src/main/kotlin/firn/sales/ClosureCredit.kt]
    answer: |
      Agreed with guest services. What counts is the share of uphill capacity lost between 09:00 and 15:00, weighted by `Lift.personsPerHour`, not the number of lifts shut.

      1. Under 50% lost: nothing.
      2. From 50% to under 80%: half of that day's price.
      3. 80% or more: the whole day's price.

      It is always a voucher, good until the end of next season, and never money back to the payment card. For a multi-day pass the day's price is what was actually paid divided by the number of days. Season pass holders get nothing, nor does a guest who took more than four rides that day. Run the calculation no earlier than noon the next day, when the upper lifts have reported in.
  - slug: passback-lockout-per-lift
    chat: 1
    title: The same card is locked out of a lift for four minutes
    category: decision
    keywords: [anti-passback, lockout, rescan, sharing, lane, 防回传, 重复刷卡]
    sources: [gate/src/main/kotlin/firn/gate/Passback.kt]
    answer: After a ride, a card is refused on all lanes of that lift for 240 seconds so it can't be handed back over the fence. The timer starts when the arm turns, not at the scan. Instructor and patrol passes are exempt.
  - slug: fare-class-by-birth-year
    chat: 5
    title: Age bands go by birth year, fixed for the whole season
    category: decision
    keywords: [age band, child, youth, senior, birth year, fare class, 儿童票, 年龄]
    sources: [sales/src/main/kotlin/firn/sales/FareClass.kt]
    answer: |
      A guest's age for pricing is the year the season opens minus their birth year. Birthdays are ignored, so nobody changes band between booking and arrival. `FareClass.forSeason(birthYear, season)` is the only place that works it out.

      Bambini are 0-5, child 6-14, youth 15-18, adult 19-69 and senior 70 and up. Bambini ride free but still need their own card, linked to a paying adult through `guardianPassId`, since patrol uses the scans in a search. One adult can have at most two of them.

      We store only the year. Forms must not ask for the full date of birth; the privacy review struck it out. Discounts never stack: the guest gets the age fare or a group or promo price, whichever is lower.
  - slug: desk-reader-uid-reversed
    chat: 6
    title: Desk readers report the card UID in reverse byte order
    category: lesson
    keywords: [UID, byte order, desk reader, UnknownMediaException, ISO 15693, 字节序, 读卡器]
    sources: [core/src/main/kotlin/firn/core/CardUid.kt]
    answer: "`UnknownMediaException` for cards that were plainly in stock came from the USB desk and kiosk readers, which send the UID low byte first, unlike the gates. Parse their input with `CardUid.fromDeskReader()`. A correct UID starts with E0; one that ends in E0 is backwards."
  - slug: exposed-transaction-lost-in-coroutine
    chat: 7
    title: Exposed transactions don't follow a coroutine to another thread
    category: lesson
    keywords: [Exposed, coroutine, transaction, dbQuery, async, 协程, 事务]
    sources: [server/src/main/kotlin/firn/db/DbQuery.kt]
    answer: We got `No transaction in context` when `async` blocks inside `transaction {}` touched the database. In suspend code use our `dbQuery {}`, and map entities to data classes before leaving it.
  - slug: gate-cbor-new-enum-values
    chat: 8
    title: A new product kind crashes sync on older gates
    category: lesson
    keywords: [CBOR, enum, SerializationException, gate firmware, ProductKind, compatibility, 兼容]
    sources: [sync/src/main/kotlin/firn/sync/WireProduct.kt]
    answer: Adding `TOBOGGAN` to `ProductKind` stalled sync with `does not contain element with name`, because gates only get new software in summer. During the season, map any new product onto an existing kind plus validity windows in `WireProduct.from()`.
  - slug: ride-history-ninety-days
    chat: 5
    title: Rides lose their link to the guest after 90 days
    category: decision
    keywords: [retention, ride history, privacy, anonymize, season totals, 保留期, 隐私]
    sources: [server/src/main/kotlin/firn/jobs/RideAnonymizer.kt]
    answer: A nightly job clears `pass_id` and the UID on rides older than 90 days. Anything per guest that spans the season has to read the running counters in `pass_totals`, not the `rides` table.
  tasks:
  - prompt: Build the kiosk flow for guests who dropped their card off the chair. They scan the booking QR, put a blank on the reader and walk away with a working one.
    needs: [lost-keycard-rebinding, desk-reader-uid-reversed, turnstiles-decide-offline]
  - prompt: marketing wants a Moonlight ticket on sale by next weekend, fridays 6pm till the lifts stop. add it as a product
    needs: [gate-cbor-new-enum-values, ski-day-rolls-at-four]
  - prompt: Add a family quote endpoint for the webshop. Takes the people in the party and the dates, returns a price for each.
    needs: [fare-class-by-birth-year]
  - prompt: For closing weekend I'd like a "your winter" screen in the app, total rides and vertical metres since opening day. Do the backend.
    needs: [ride-history-ninety-days]
  direct:
  - {prompt: "what does a gate do with a card it's never seen when the link is down?", needs: turnstiles-decide-offline}
  - {prompt: "how long is the passback timer again", needs: passback-lockout-per-lift}
  - {prompt: "remind me how much has to be closed before we compensate people", needs: wind-hold-vouchers}
  - {prompt: "where's the cutoff between child and youth", needs: fare-class-by-birth-year}
  indirect:
  - {prompt: "guy bought Friday only and got on the gondola at 00:20 Saturday. how??", needs: ski-day-rolls-at-four}
  - {prompt: "a dad went through, ducked back out to help his kid up, and then got a red light. he's pretty annoyed", needs: passback-lockout-per-lift}
  - {prompt: "she found the original in her other jacket and would like to go back to using that one", needs: lost-keycard-rebinding}
  - {prompt: "it blew 110 km/h up top all day yesterday and the inbox is full of people wanting their money", needs: wind-hold-vouchers}
  errors:
  - command: ./gradlew :server:test --tests '*GroupOrderTest'
    output: |
      GroupOrderTest > issues forty passes for a school trip FAILED
          java.lang.IllegalStateException: No transaction in context.
              at org.jetbrains.exposed.sql.transactions.TransactionManager$Companion.current(TransactionApi.kt:127)
              at firn.orders.GroupOrders$issueAll$2$1.invokeSuspend(GroupOrders.kt:58)
              at kotlinx.coroutines.DispatchedTask.run(DispatchedTask.kt:104)
      6 tests completed, 1 failed
      BUILD FAILED in 19s
    needs: exposed-transaction-lost-in-coroutine
  - command: docker compose logs --tail 6 gate-sim
    output: |
      gate-sim-1  | 08:14:30 INFO  Puller - fetching from seq 771204
      gate-sim-1  | 08:14:30 ERROR Puller - batch rejected, staying at seq 771204
      gate-sim-1  | kotlinx.serialization.SerializationException: firn.wire.ProductKind does not contain element with name 'PEDESTRIAN'
      gate-sim-1  |     at firn.gate.Puller.decode(Puller.kt:73)
      gate-sim-1  |     at firn.gate.Puller.tick(Puller.kt:41)
      gate-sim-1  | 08:14:30 WARN  Puller - next attempt in 90s
    needs: gate-cbor-new-enum-values
  - command: ./gradlew :hoteldesk:run
    output: |
      > Task :hoteldesk:run
      16:02:11 INFO  Main - reader ready on /dev/ttyACM0
      16:02:19 INFO  Main - tag present
      Exception in thread "main" firn.core.UnknownMediaException: no stock record for 7B3C91A2500104E0
          at firn.core.CardStock.require(CardStock.kt:34)
          at firn.hoteldesk.CheckIn.onTag(CheckIn.kt:47)
      > Task :hoteldesk:run FAILED
    needs: desk-reader-uid-reversed
  files:
  - {path: gate/src/main/kotlin/firn/gate/Admission.kt, needs: [turnstiles-decide-offline]}
  - {path: sales/src/main/kotlin/firn/sales/ClosureCredit.kt, needs: [wind-hold-vouchers]}
  unrelated:
    prompts: ["looks good, push it", "make that if/else chain a when", "the lift names on the status page should be alphabetical", "typo on the season pass landing page, 'moutain'", "is there a real difference between also and apply", "move the dependency versions into the version catalog"]
    errors:
    - command: ./gradlew :server:compileKotlin
      output: |
        > Task :server:compileKotlin FAILED
        e: file:///home/dev/firn/server/src/main/kotlin/firn/web/SnowReport.kt:27:31 Unresolved reference 'depthCn'.
        FAILURE: Build failed with an exception.
        Execution failed for task ':server:compileKotlin'.
    - command: ./gradlew ktlintCheck
      output: |
        > Task :gate:ktlintMainSourceSetCheck FAILED
        gate/src/main/kotlin/firn/gate/Buzzer.kt:4:1 Unused import (standard:no-unused-imports)
        gate/src/main/kotlin/firn/gate/Buzzer.kt:19:1 Needless blank line(s) (standard:no-consecutive-blank-lines)
        BUILD FAILED in 4s
    files: [server/src/main/kotlin/firn/web/WebcamRoutes.kt, gradle/wrapper/gradle-wrapper.properties]

- name: held-terminal-password-manager
  language: en
  notes:
  - slug: vault-saves-through-commit
    chat: 1
    title: The vault file is only ever replaced whole, under a lock
    category: decision
    keywords: [atomic write, fsync, lock, backup, save, generation, 原子写入]
    sources: [src/store/commit.rs]
    answer: |
      Every change goes through `Store::commit(|vault| ...)`. Nothing else opens the vault for writing.

      It takes the lock on `vault.lock`, re-reads the file, applies the closure, writes a sibling temp file with mode 0600, fsyncs it, renames it over the original and fsyncs the directory. The re-read matters: people keep the TUI open for days while running the CLI in another pane, and saving a stale copy lost entries in 0.6.

      The five previous generations are kept beside it as `vault.1` to `vault.5`, and each commit pushes the oldest out. So a bulk operation must be one commit rather than one per entry, or it wipes out every backup from before it started. Never prompt the user from inside the closure, since the lock is held.
  - slug: plaintext-lives-in-sealed
    chat: 2
    title: Decrypted values are held in Sealed, never in String
    category: decision
    keywords: [zeroize, Sealed, mlock, memory, plaintext, Debug, 内存清零, 明文]
    sources: [src/sealed.rs]
    answer: |
      Passwords, TOTP seeds, note bodies and derived keys live in `Sealed`, a fixed-capacity buffer that is mlocked and zeroed on drop. It has no `Clone`, `Display` or `Serialize` on purpose, and `Debug` prints `[sealed]`.

      - Read it inside `with_exposed(|bytes| ...)` and don't let a copy out of the closure. `format!`, `to_string()` and a growing `Vec` all leave copies on the heap.
      - Parsers read straight into `Sealed::with_capacity`. Don't derive `Deserialize` on a struct with a `String` password field, even briefly.
      - Error values may name the entry id and the field, but never include the content or the raw input line.

      Titles, usernames and URLs may be ordinary strings while the vault is unlocked.
  - slug: clipboard-wipe-helper
    chat: 3
    title: Copied values are cleared after 25 seconds by a detached helper
    category: decision
    keywords: [clipboard, copy, timeout, clear, Wayland, 剪贴板]
    sources: [src/clip.rs]
    answer: Copy with `clip::lend()`, which hands the value to a detached helper and marks it so history managers skip it. The helper clears it after 25 seconds, but only if the clipboard still holds our value.
  - slug: entry-schema-append-only
    chat: 4
    title: Entry fields are tagged, and unknown tags survive a save
    category: decision
    keywords: [file format, field tag, schema, compatibility, migration, fixture, 格式, 兼容]
    sources: [src/format/entry.rs, tests/fixtures/vaults/README.md]
    answer: |
      One vault is often shared between machines running releases a year apart, so older builds must be able to edit what newer ones wrote.

      A new entry field takes the next free number in `FieldTag` and must be optional. Tags 7 and 11 are retired and must never be reused. Tags a build doesn't know are kept in `Entry.extra` and written back byte for byte, so edit an entry in place instead of constructing a fresh one.

      Don't bump `FORMAT_VERSION` for a field; that is reserved for changes to the cipher or header, and it only happens when the user runs `latchkey upgrade`. Each new tag gets a new sample vault under `tests/fixtures/vaults`. The existing samples are never regenerated.
  - slug: cli-stdout-and-exit-contract
    chat: 5
    title: Stdout carries only the requested value, and exit codes are fixed
    category: decision
    keywords: [stdout, stderr, exit code, pipe, scripting, tty, 退出码, 脚本]
    sources: [src/cli/output.rs, src/cli/exit.rs]
    answer: |
      People call us from shell scripts and mail configs, so this is a public interface.

      Stdout gets the requested value and nothing else, with a trailing newline only when it is a terminal. Progress and warnings go to stderr. Prompts are written to and read from `/dev/tty`, so piping keeps working.

      Exit codes: 0 success, 2 bad usage, 3 no such entry, 4 wrong master password or locked, 5 more than one match, 1 anything else. When stdout is not a terminal, names must match exactly; no fuzzy matching and no picker, because a script once sent the production password to staging.

      No command accepts a secret as an argument, since it would show up in `ps` and shell history. Offer `--stdin` instead.
  - slug: binary-has-no-network-code
    chat: 2
    title: The program never opens a network connection
    category: preference
    keywords: [network, offline, HTTP client, cargo deny, telemetry, 联网, 离线]
    sources: [deny.toml]
    answer: The maintainer wants no network code at all, not even opt-in, so no update checks, favicons or online lookups. A feature that needs outside data reads a file the user downloaded themselves. `deny.toml` bans HTTP and TLS crates.
  - slug: master-passphrase-nfc
    chat: 6
    title: The master password must be NFC-normalized before key derivation
    category: lesson
    keywords: [Unicode, NFC, normalization, master password, aead, unlock, 规范化]
    sources: [src/crypto/passphrase.rs]
    answer: A correct passphrase containing an accented letter failed with `header authentication failed (aead::Error)` because one input path delivered it decomposed. Every way of reading it must go through `Passphrase::normalized()` before Argon2.
  - slug: argon2-cheap-params-in-tests
    chat: 7
    title: Tests with real Argon2 parameters get killed in CI
    category: lesson
    keywords: [Argon2, KDF, SIGKILL, out of memory, CI, tests, 测试]
    sources: [tests/common/mod.rs]
    answer: "CI died with `signal: 9, SIGKILL` because each parallel test derived a key using the real 512 MiB setting. Build test vaults with `common::cheap_vault()`. Don't lower `KdfParams::default()` or add an environment switch for it."
  - slug: tui-suspend-before-child
    chat: 8
    title: Suspend the TUI's input thread before running another program
    category: lesson
    keywords: [crossterm, raw mode, cursor position, child process, input thread, ratatui, 终端]
    sources: [src/tui/suspend.rs]
    answer: Coming back from pinentry failed with `The cursor position could not be read within a normal duration`, because our input thread was still reading the tty and swallowed the reply. Run any interactive child inside `tui::suspended(|| ...)`, which parks that thread and leaves raw mode.
  - slug: deleted-entries-leave-tombstones
    chat: 4
    title: Removing an entry leaves a tombstone
    category: decision
    keywords: [delete, tombstone, merge, sync conflict, remove, 删除, 合并]
    sources: [src/merge.rs]
    answer: Remove entries with `Vault::bury(id)`, which drops the fields but keeps the id and time for good. If one is simply taken out of the list, `latchkey merge` treats the other machine's copy as new and restores it.
  tasks:
  - prompt: Add `latchkey import --csv` for browser exports. Mine has about 600 logins in it.
    needs: [vault-saves-through-commit, plaintext-lives-in-sealed]
  - prompt: I'd like an audit command that tells me which of my passwords have turned up in known breaches
    needs: [binary-has-no-network-code, plaintext-lives-in-sealed]
  - prompt: let entries have an expiry date, and show it in the detail pane
    needs: [entry-schema-append-only]
  - prompt: Write a dedupe subcommand. Same URL and same username means duplicate, keep the newest one.
    needs: [deleted-entries-leave-tombstones, vault-saves-through-commit]
  direct:
  - {prompt: "what exit code do we give when the entry doesn't exist", needs: cli-stdout-and-exit-contract}
  - {prompt: "how long does stuff stay on the clipboard?", needs: clipboard-wipe-helper}
  - {prompt: "tag 7 looks free, can I take it", needs: entry-schema-append-only}
  - {prompt: "why can't I clone a Sealed", needs: plaintext-lives-in-sealed}
  indirect:
  - {prompt: "user says by the time the bank's login page has loaded, ctrl-v gives them nothing", needs: clipboard-wipe-helper}
  - {prompt: "`latchkey get githb` finds it when I type it but the same line inside $(...) comes back empty", needs: cli-stdout-and-exit-contract}
  - {prompt: "would be nice if it told people on startup that a newer release is out", needs: binary-has-no-network-code}
  - {prompt: "I overwrote my router login by accident two edits ago. any way to get the old one back?", needs: vault-saves-through-commit}
  errors:
  - command: cargo test --test rename
    output: |2
          Finished `test` profile [unoptimized + debuginfo] target(s) in 8.41s
           Running tests/rename.rs (target/debug/deps/rename-5c1e90ab7d3f2e64)
      running 14 tests
      error: test failed, to rerun pass `--test rename`
      Caused by:
        process didn't exit successfully: `/builds/latchkey/target/debug/deps/rename-5c1e90ab7d3f2e64` (signal: 9, SIGKILL: kill)
    needs: argon2-cheap-params-in-tests
  - command: cargo test --test agent unlock
    output: |
      running 3 tests
      test unlock_ascii ... ok
      test unlock_rejects_empty ... ok
      test unlock_french_phrase ... FAILED
      thread 'unlock_french_phrase' panicked at tests/agent.rs:88:41:
      called `Result::unwrap()` on an `Err` value: header authentication failed (aead::Error)
      test result: FAILED. 2 passed; 1 failed; 0 ignored
    needs: master-passphrase-nfc
  - command: cargo run -- --vault demo.lk tui
    output: |2
           Running `target/debug/latchkey --vault demo.lk tui`
      Error: could not redraw after closing the help pager

      Caused by:
          The cursor position could not be read within a normal duration
    needs: tui-suspend-before-child
  files:
  - {path: src/format/entry.rs, needs: [entry-schema-append-only]}
  - {path: src/merge.rs, needs: [deleted-entries-leave-tombstones]}
  unrelated:
    prompts: ["yep, carry on", "rewrite this loop with iterators", "the selected row in the entry list is hard to see on light themes, make it bold", "README says 'pasword manager' in the first heading", "when would I use Cow instead of &str", "bind g and G to jump to top and bottom"]
    errors:
    - command: cargo check
      output: |
        error[E0308]: mismatched types
          --> src/tui/layout.rs:31:28
           |
        31 |         Constraint::Length(label.len()),
           |         ------------------ ^^^^^^^^^^^ expected `u16`, found `usize`
        error: could not compile `latchkey` (bin "latchkey") due to 1 previous error
    - command: cargo clippy -- -D warnings
      output: |
        error: unneeded `return` statement
          --> src/tui/theme.rs:52:5
           |
        52 |     return palette;
           |     ^^^^^^^^^^^^^^
           = note: `-D clippy::needless-return` implied by `-D warnings`
    files: [src/tui/theme.rs, rustfmt.toml]

- name: held-livestock-auction
  language: en
  notes:
  - slug: lot-price-basis
    chat: 1
    title: A bid is per head, per hundredweight or per pair, never the lot total
    category: fact
    keywords: [price basis, cwt, per head, shrink, pay weight, lot total, 计价单位]
    sources: [lots/pricing.py]
    answer: |
      `Bid.amount` is a unit price, and `Lot.basis` says what the unit is. Feeder cattle and lambs sell per hundredweight (100 lb), bulls and bred females per head, and cow-calf pairs per pair, where `head_count` includes the calves.

      Get dollars for a lot from `pricing.lot_value(lot, amount)`. Don't sum, average or compare raw amounts across lots: 265 on steers is a lot more money than 265 on a ewe.

      Weight lots are paid on pay weight, which is the scale ticket less the pencil shrink in the listing (2% unless the consignor chose otherwise). Until the ticket is entered at delivery, the value uses the listed base weight and must be labelled "estimated" wherever it is shown.
  - slug: soft-close-cascade
    chat: 2
    title: Late bids extend the lot and push back the ones behind it
    category: decision
    keywords: [soft close, extension, sniping, closing time, stagger, 延时, 截拍]
    sources: [bidding/closing.py]
    answer: |
      Lots in a sale close 30 seconds apart in catalog order. A bid in a lot's last two minutes resets it to two minutes, with no limit on how often.

      Later lots from the same consignor are pushed back to keep their order, because buyers filling a truck need to know whether they got the first pen before they commit to the second. Other consignors' lots don't move.

      `Lot.scheduled_close` is just what the catalog printed. The real deadline is `Lot.closes_at`, which can move at any moment, so don't cache it or queue a Celery task with an ETA based on it. Timed work belongs in the `sweep_lots` beat task. A lot counts as sold only once that task has set `hammered_at`.
  - slug: bids-only-via-place-bid
    chat: 2
    title: All bids go through place_bid and are never deleted
    category: decision
    keywords: [bid, place_bid, row lock, buyer approval, credit limit, void, 出价]
    sources: [bidding/services.py]
    answer: Create bids only with `place_bid()`, which locks the lot, checks the buyer's approved credit limit and runs the proxy bids. A mistaken bid is cancelled with `void_bid(bid, reason)`, which recomputes the leader; rows are never edited or deleted.
  - slug: consignor-payout-custodial
    chat: 3
    title: Consignors are paid from the custodial account after fixed deductions
    category: decision
    keywords: [settlement, payout, commission, checkoff, custodial account, lien, 结算, 佣金]
    sources: [settlement/statements.py]
    answer: |
      From the office manager. A consignor's net is the gross less, in this order and each on its own line: 3% commission (at least $12 a head), the checkoff for the species, brand inspection, then vet charges. Calves at side count as heads for the checkoff but not for the commission minimum.

      The net is due the next business day after delivery, whether or not the buyer has paid us. It comes out of the custodial ledger, which holds sellers' money; only earned commission may be moved to operating, and card fees are never charged to it.

      If the consignor has an active `LienNotice`, the payment must be a paper check made out jointly to them and the lender. No ACH for those, whatever their profile says.
  - slug: interstate-release-papers
    chat: 4
    title: Animals aren't released until their papers fit the destination
    category: decision
    keywords: [CVI, health certificate, interstate, release, brand inspection, hauler, 检疫证明]
    sources: [shipping/clearance.py]
    answer: |
      Nothing that lets animals leave (gate ticket, bill of lading, a message to the hauler) may be produced until `clearance.check(lot, destination)` passes. Being paid in full is not enough.

      - Crossing a state line takes a vet's certificate (CVI) that names the destination and is at most 30 days old on the day of arrival, not the day of sale.
      - The destination is the premises on the shipment, not the buyer's billing address. Order buyers often send loads to someone else's feedlot.
      - Changing the destination voids the clearance and any ticket already issued.
      - Cattle from a brand state need the inspector's number, even for a move within that state.

      Staff have no override for this, superusers included.
  - slug: reserve-amount-stays-hidden
    chat: 5
    title: Buyers never see a reserve or who else is bidding
    category: decision
    keywords: [reserve, hidden, bidder number, anonymity, serializer, 保留价, 匿名]
    sources: [lots/serializers.py]
    answer: Anything a buyer can see gets only `reserve_met`, never `reserve_price` or another person's proxy maximum, and that includes filters and sort orders. Bidders appear as their per-sale number, never by name or ranch, even after the sale.
  - slug: eid-tags-mangled-by-spreadsheets
    chat: 6
    title: Spreadsheets turn 15-digit ear tags into scientific notation
    category: lesson
    keywords: [EID, ear tag, Excel, scientific notation, CSV, import, 耳标]
    sources: [animals/eid.py]
    answer: Uploads failed with `EID must be 15 digits` because Excel had saved the tags to CSV as `8.40003E+14`. The digits are gone, so never convert them back; reject the file and ask for the original xlsx. Our own exports must be xlsx with tags as text cells.
  - slug: lot-lock-nullable-join
    chat: 7
    title: Locking a lot with select_related needs of=self
    category: lesson
    keywords: [select_for_update, outer join, nullable, Postgres, NotSupportedError, 行锁]
    sources: [lots/querysets.py]
    answer: "`FOR UPDATE cannot be applied to the nullable side of an outer join` appears when a locked Lot query also joins `leading_bid`. Use `Lot.objects.locked()`, which passes `of=('self',)`, rather than dropping the lock."
  - slug: outbid-texts-after-commit
    chat: 7
    title: Queue Celery tasks only after the transaction commits
    category: lesson
    keywords: [Celery, on_commit, DoesNotExist, race, ATOMIC_REQUESTS, 事务, 异步任务]
    sources: [alerts/tasks.py]
    answer: Outbid texts failed now and then with `Bid matching query does not exist`, as the worker ran before the request had committed. Use `delay_on_commit()` for every task queued from a view or service; adding retries only hid it.
  - slug: buyer-pages-rural-bandwidth
    chat: 8
    title: Buyer pages have to work on one bar of signal
    category: preference
    keywords: [bandwidth, page weight, htmx, polling, video, rural, 弱网]
    sources: [templates/lots/base_lot.html]
    answer: Many buyers bid from a pickup on a weak connection, so keep their pages under 300 KB, server-rendered, with htmx polling instead of websockets. Video never autoplays or preloads; show a poster and load it on tap.
  tasks:
  - prompt: Text people five minutes before a lot on their watchlist ends. Include what the whole lot would cost them at the current bid.
    needs: [soft-close-cascade, lot-price-basis]
  - prompt: The office takes bids by phone from some of the older buyers. Give the clerks a form to key those in, with an undo for typos.
    needs: [bids-only-via-place-bid]
  - prompt: generate the daily ACH file for the bank so we can stop paying sellers by hand
    needs: [consignor-payout-custodial, lot-price-basis]
  - prompt: When a buyer's invoice is paid, email their trucker a pickup sheet, with a spreadsheet of the animals and their tag numbers attached.
    needs: [interstate-release-papers, eid-tags-mangled-by-spreadsheets]
  direct:
  - {prompt: "how much time does a last second bid add", needs: soft-close-cascade}
  - {prompt: "what all do we take out of the consignor's check?", needs: consignor-payout-custodial}
  - {prompt: "how old can the health cert be for an out of state load", needs: interstate-release-papers}
  - {prompt: "is it ok to put the reserve in the lot API response?", needs: reserve-amount-stays-hidden}
  indirect:
  - {prompt: "catalog said 7:15 for lot 22, nobody touched it all evening, and it was still open at 7:30", needs: soft-close-cascade}
  - {prompt: "seller's on the phone, his steers scaled 50,000 lb and the paperwork says 49,000", needs: lot-price-basis}
  - {prompt: "could we have drone footage of the herd playing behind the header on every listing", needs: buyer-pages-rural-bandwidth}
  - {prompt: "one of our regulars wants to know which outfit kept running him up on the Angus heifers", needs: reserve-amount-stays-hidden}
  errors:
  - command: python manage.py test lots.tests.test_withdraw
    output: |
      ERROR: test_withdraw_sick_pen (lots.tests.test_withdraw.WithdrawTests.test_withdraw_sick_pen)
      Traceback (most recent call last):
        File "/srv/salebarn/lots/withdraw.py", line 19, in withdraw
          lot = qs.get(pk=lot_id)
      django.db.utils.NotSupportedError: FOR UPDATE cannot be applied to the nullable side of an outer join
      Ran 5 tests in 0.912s
      FAILED (errors=1)
    needs: lot-lock-nullable-join
  - command: python manage.py load_consignment uploads/fall_calves.csv
    output: |
      Reading 86 rows
      row 2: {'eid': ["EID must be 15 digits, got '9.82E+14'"]}
      row 3: {'eid': ["EID must be 15 digits, got '9.82E+14'"]}
      ... 84 more
      CommandError: 86 of 86 rows invalid, nothing saved
    needs: eid-tags-mangled-by-spreadsheets
  - command: docker compose logs --tail 8 worker
    output: |
      worker-1  | [14:22:08,301: INFO/MainProcess] Task consign.tasks.send_receipt[6b1f] received
      worker-1  | [14:22:08,317: ERROR/ForkPoolWorker-2] Task consign.tasks.send_receipt[6b1f] raised unexpected: DoesNotExist('Consignment matching query does not exist.')
      worker-1  | Traceback (most recent call last):
      worker-1  |   File "/srv/salebarn/consign/tasks.py", line 14, in send_receipt
      worker-1  |     c = Consignment.objects.get(pk=pk)
      worker-1  | consign.models.Consignment.DoesNotExist: Consignment matching query does not exist.
    needs: outbid-texts-after-commit
  files:
  - {path: settlement/statements.py, needs: [consignor-payout-custodial]}
  - {path: shipping/clearance.py, needs: [interstate-release-papers]}
  unrelated:
    prompts: ["thanks, that's it for today", "add Red Poll and Dexter to the breed dropdown", "split this test file in two, it's huge", "what's the difference between a heifer and a cow", "the footer still has last year's copyright", "change the Place Bid button from grey to our green"]
    errors:
    - command: python manage.py test pages
      output: |
        ERROR: test_about_page (pages.tests.PageTests.test_about_page)
        django.template.exceptions.TemplateSyntaxError: Invalid block tag on line 12: 'static', expected 'endblock'. Did you forget to register or load this tag?
        Ran 4 tests in 0.208s
        FAILED (errors=1)
    - command: ruff check .
      output: |
        lots/admin.py:3:21: F401 [*] `decimal.Decimal` imported but unused
        pages/views.py:41:89: E501 Line too long (104 > 88)
        Found 2 errors.
        [*] 1 fixable with the `--fix` option.
    files: [pages/sitemaps.py, .pre-commit-config.yaml]

- name: held-elevator-diagnostics
  language: en
  notes:
  - slug: writes-need-inspection-session
    chat: 1
    title: Nothing is written to a controller without a ServiceSession
    category: decision
    keywords: [write access, inspection mode, ServiceSession, read-only, safety, audit, 检修模式]
    sources: [src/session/service_session.cpp]
    answer: |
      The tool is read-only by default. Any request that changes controller state (setting a parameter, clearing faults, resetting a counter, driving an output) takes a `ServiceSession&`.

      `ServiceSession::open()` succeeds only when the controller reports the inspection switch on and the car stationary, and the mechanic has pressed the button on the board within the last 60 seconds. It closes the moment the switch goes off or the car moves, so handle `SessionLost` between writes. It can't be opened through the modem gateway, only over the local cable.

      Each write is recorded with the technician id and the old and new values before it is sent. There is no `--force`, and debug builds get no bypass; use the simulator.
  - slug: service-port-poll-budget
    chat: 2
    title: At most 20 requests a second, all through PollScheduler
    category: decision
    keywords: [polling, rate limit, service port, RS-485, trace buffer, sampling, 轮询, 总线]
    sources: [src/link/poll_scheduler.cpp]
    answer: |
      The service port is handled by the same processor that does group dispatch. On the test tower, 50 requests a second made it miss heartbeats, and the car dropped out of the group and stopped answering hall calls.

      The limit is 20 requests a second for the whole process, with one in flight. Views register with `PollScheduler::subscribe()` and never own a timer or call `Link::request()` themselves. The scheduler merges neighbouring registers into blocks of up to 32 and slows everybody down when the budget runs out.

      For anything that needs finer resolution than 100 ms, arm the controller's own trace buffer (4 channels, 2 ms, 8 seconds) and download it after the car has stopped. Arming it doesn't count as a write.
  - slug: fault-log-tick-timestamps
    chat: 3
    title: Order faults by boot count and ticks, not by the controller's clock
    category: fact
    keywords: [fault log, timestamp, RTC, ticks, boot count, ring buffer, 故障记录, 时间戳]
    sources: [src/faults/timeline.cpp]
    answer: |
      The RTC field in a fault record can't be trusted. The backup battery is flat on most older boards, and they restart at 1 January 2000 after every power cut.

      Order and deduplicate records by `(boot_count, ticks)`, where a tick is 10 ms. For the current boot, `Timeline::wall_time()` works out the real time from the laptop's clock and the tick count read on connect. For earlier boots it returns `nullopt`; show those as "before last power-up" and leave them out of per-day figures rather than guessing.

      The log is a ring of 256 records, and identical consecutive faults are folded into one with a `repeat` count. Totals must add up `repeat`, not count records.
  - slug: parameter-restore-skips-site-block
    chat: 4
    title: Site-specific parameters are never copied between controllers
    category: decision
    keywords: [parameters, backup, restore, shaft learn, encoder offset, board swap, 参数, 井道自学习]
    sources: [src/params/restore.cpp, data/param_classes.csv]
    answer: |
      Every parameter has a class in `param_classes.csv`.

      - `portable` (door dwell, parking floor, chimes, fan timer) may be copied to any controller.
      - `site` (learned floor heights, encoder offset, load weighing calibration) is restored only when the installation number in the backup matches. Two cars in the same bank are different installations; copying heights once left a car stopping 30 mm low.
      - `certified` (rated speed, brake timing, overspeed threshold) is shown and compared but never written by this tool.

      Treat an unlisted parameter as certified. Match parameters by name, because the numbers shift between firmware versions. Read everything back before sending `COMMIT_NV`, and send that once at the end to spare the EEPROM.
  - slug: landing-index-versus-label
    chat: 3
    title: Show floor labels, not landing indexes
    category: preference
    keywords: [floor, landing, label, index, basement, 楼层]
    sources: [src/model/landing_map.h]
    answer: The controller numbers landings from 0 at the lowest stop, while buildings have basements, mezzanines and no 13. Anything a person reads or types goes through `LandingMap`; never display index + 1.
  - slug: packed-frames-bus-error-arm
    chat: 5
    title: Casting frame bytes to a struct crashes the ARM handheld
    category: lesson
    keywords: [SIGBUS, alignment, reinterpret_cast, ARM, ByteReader, 对齐]
    sources: [src/proto/byte_reader.h]
    answer: The handheld died with `Bus error` where x86 was fine, because a decoder cast a pointer at an odd payload offset to `float*`. Decode field by field with `ByteReader`, which copies the bytes and handles the big-endian order.
  - slug: usb-adapter-latency-timer
    chat: 6
    title: Short frames came from the USB adapter's 16 ms latency timer
    category: lesson
    keywords: [FTDI, latency timer, short frame, CRC, USB serial, 串口, 断帧]
    sources: [src/link/serial_port.cpp]
    answer: "`short frame` followed by `CRC mismatch` on long replies wasn't line noise: the USB adapter holds bytes for 16 ms, which looks like our end-of-frame gap. Open ports with `SerialPort::open_low_latency()`. Don't widen the gap or add retries."
  - slug: field-laptops-old-libstdcxx
    chat: 7
    title: Release builds must come from the field container
    category: lesson
    keywords: [GLIBCXX, libstdc++, GCC 9, release build, field laptop, C++17, 工具链]
    sources: [tools/build-field.sh]
    answer: A binary built on a workstation failed on the mechanics' laptops with `GLIBCXX_3.4.32 not found`. Build whatever leaves the office with `tools/build-field.sh`, which uses GCC 9. That also keeps us on C++17, so no `std::format` or `std::span`.
  - slug: owner-reports-omit-raw-codes
    chat: 8
    title: Reports for building owners use the approved wording
    category: preference
    keywords: [report, building owner, fault text, wording, customer, 报告, 业主]
    sources: [src/report/audience.cpp]
    answer: Anything meant for a building owner is rendered with `Audience::Owner`, which uses the reviewed plain descriptions and hides raw fault codes and technician names. It must never call a lift "safe" or say it "passed"; only the inspector may. Write "no faults recorded".
  - slug: safety-chain-first-open-contact
    chat: 2
    title: Only the first open contact in the safety chain means anything
    category: fact
    keywords: [safety chain, series, contact, tap, door lock, 安全回路]
    sources: [src/model/safety_chain.cpp]
    answer: The chain is wired in series (pit stop, governor, final limits, car doors, landing locks), so every tap after a break reads 0 as well. Report only `SafetyChain::first_open()` as the fault and treat the later ones as unknown.
  tasks:
  - prompt: Mechanics commissioning a bank of four cars want to set up one and clone it onto the other three. Add a command for that.
    needs: [parameter-restore-skips-site-block, writes-need-inspection-session]
  - prompt: I want a graph of door motor current over one close cycle, detailed enough to spot a sticking roller.
    needs: [service-port-poll-budget]
  - prompt: Make a monthly PDF we can hand to the property manager, showing breakdowns per day and which floors they happened on.
    needs: [owner-reports-omit-raw-codes, fault-log-tick-timestamps, landing-index-versus-label]
  - prompt: add a live "why won't it run" panel that shows which switch is holding the car
    needs: [safety-chain-first-open-contact, service-port-poll-budget]
  direct:
  - {prompt: "what has to be true before we're allowed to write to the controller?", needs: writes-need-inspection-session}
  - {prompt: "how fast can I poll", needs: service-port-poll-budget}
  - {prompt: "does a restore include the encoder offset?", needs: parameter-restore-skips-site-block}
  - {prompt: "which field should I sort the fault log on", needs: fault-log-tick-timestamps}
  indirect:
  - {prompt: "it'd save a two hour drive if the helpdesk could bump the door dwell from the office", needs: writes-need-inspection-session}
  - {prompt: "my new screen says the car's at 5 but the indicator in the lobby says 3", needs: landing-index-versus-label}
  - {prompt: "the raw dump has governor, limits and both door inputs all dropping at the same instant. four bad parts at once??", needs: safety-chain-first-open-contact}
  - {prompt: "this unit was installed in 2014, so how did it have an overspeed trip 14 years before that", needs: fault-log-tick-timestamps}
  errors:
  - command: ./hoistdiag drive-stats --replay captures/tower_b.bin
    output: |
      hoistdiag 3.4.0 (armv7l)
      replaying 1184 frames
      decoding DRIVE_STATS, 46 bytes
      Bus error (core dumped)
    needs: packed-frames-bus-error-arm
  - command: build/benchtool --device /dev/ttyUSB0 --dump-ident
    output: |
      opened /dev/ttyUSB0 at 38400 8E1
      node 1: PING ok
      node 1: IDENT short frame (got 58 of 134 bytes)
      node 1: CRC mismatch, expected 0x91c4 got 0x2e07
      node 1: IDENT short frame (got 61 of 134 bytes)
      error: no valid reply from node 1
    needs: usb-adapter-latency-timer
  - command: ./hoistdiag --version
    output: |
      ./hoistdiag: /lib/x86_64-linux-gnu/libstdc++.so.6: version `GLIBCXX_3.4.30' not found (required by ./hoistdiag)
      ./hoistdiag: /lib/x86_64-linux-gnu/libc.so.6: version `GLIBC_2.34' not found (required by ./hoistdiag)
    needs: field-laptops-old-libstdcxx
  files:
  - {path: src/params/restore.cpp, needs: [parameter-restore-skips-site-block]}
  - {path: src/faults/timeline.cpp, needs: [fault-log-tick-timestamps]}
  unrelated:
    prompts: ["go with the second option", "replace the include guards with pragma once", "the fault table's header row should stay put when scrolling", "rename ctrl to controller in this function", "explain what std::move actually does, briefly", "remember the window size between launches"]
    errors:
    - command: cmake --build build
      output: |
        [ 71%] Building CXX object src/ui/CMakeFiles/ui.dir/about_dialog.cpp.o
        src/ui/about_dialog.cpp:18:2: error: expected ';' after struct definition
           18 | }
              |  ^
        make[2]: *** [src/ui/CMakeFiles/ui.dir/build.make:76: about_dialog.cpp.o] Error 1
    - command: ctest --test-dir build -R text_util --output-on-failure
      output: |
        [ RUN      ] TextUtil.TrimsTabs
        tests/text_util_test.cpp:22: Failure
        Expected equality of these values:
          trim("\thello")
            Which is: "\thello"
          "hello"
        [  FAILED  ] TextUtil.TrimsTabs (0 ms)
    files: [src/ui/about_dialog.cpp, .clang-format]

- name: held-campus-card
  language: zh
  notes:
  - slug: subsidy-wallet-spent-first
    chat: 1
    title: 补助钱包和现金钱包分开记，补助先扣且不能提现
    category: decision
    keywords: [补助, 钱包, 扣款顺序, 提现, 退款, subsidy, wallet]
    sources: [src/main/java/cn/qingyuan/card/wallet/WalletService.java]
    answer: |
      每个账户有两个钱包：`CASH` 是自己充的钱，`SUBSIDY` 是学校发的伙食补助。和财务处定的规则：

      - 食堂消费先扣补助，不够的部分再扣现金，一笔消费可能拆成两条分录。超市、洗衣、电费只能扣现金。
      - 补助不能提现、不能转给别人，也不能转成现金。每年 8 月 31 日清零，毕业或退学时剩余部分退回资助专户。
      - 消费退款按原分录各退各的钱包，不能全退进现金，之前有人靠先刷后退套现。

      页面上的“余额”是两者之和；凡是要把钱转出去的地方，一律用 `WalletService.withdrawable()` 取可用金额，不要用 `totalBalance()`。
  - slug: canteen-pos-offline-quota
    chat: 2
    title: 消费机可以脱机扣款，流水最晚 72 小时才到
    category: fact
    keywords: [脱机消费, 消费机, 断网, 限额, 补传, 透支, offline, POS]
    sources: [src/main/java/cn/qingyuan/card/pos/OfflineUploadService.java]
    answer: |
      食堂消费机断网后照常收实体卡，单笔不超过 30 元，每卡每天累计不超过 60 元；二维码在脱机时不能用。流水存在机器里，联网后补传，厂家保证的上限是 72 小时。

      所以后台余额随时可能偏高：
      1. 补传的流水必须入账，哪怕把现金钱包扣成负数，也不能拒收。欠的钱在下次充值时先抵。
      2. 销户、清退余额这类不可逆的操作，要先冻结账户，满 72 小时再结算。
      3. 按天统计用刷卡时间 `swiped_at`，不用入库时间；最近三天的数字要标“未终结”。

      补传会重复，靠“终端号 + 终端流水号”去重，不能按卡号加时间加金额判断，同一秒连打两份饭是有的。
  - slug: card-loss-report-and-reissue
    chat: 3
    title: 挂失要下发黑名单，补卡后旧卡永久作废
    category: decision
    keywords: [挂失, 解挂, 补卡, 黑名单, 工本费, 盗刷, blacklist]
    sources: [src/main/java/cn/qingyuan/card/card/CardLifecycle.java]
    answer: |
      挂失只能调 `CardLifecycle.reportLost()`。它除了改状态，还会递增黑名单版本号并推给消费机和门禁；只改 `card.status` 的话终端不知道，卡照样能刷。

      挂失只停实体卡，不冻结账户，手机二维码继续可用。挂失成功 10 分钟之后发生的盗刷由卡务中心赔，之前的由本人承担，这句话必须在确认页上展示。

      没补卡之前可以解挂，但要本人带证件到窗口，线上不开放。一旦补了新卡，旧卡永久作废，找回来也不能恢复。补卡工本费 15 元，从现金钱包扣；入学一年内卡片自然损坏的免费。钱记在账户上，补卡不需要转余额。
  - slug: hardship-status-invisible
    chat: 4
    title: 困难生身份不能从任何界面或消息里看出来
    category: decision
    keywords: [困难生, 隐形资助, 隐私, 名单, 消费排名, 辅导员, privacy]
    sources: [src/main/java/cn/qingyuan/card/aid/AidVisibility.java]
    answer: |
      资助中心的要求是“悄悄发”，不能让同学、商户或老师从系统里看出谁在受助。

      - 消费机屏幕、语音和小票只显示总余额，不出现“补助”字样，也不区分提示音。
      - 补助到账不发短信、不发公众号推送，锁屏上会被旁人看到；只在本人登录后的明细里显示，摘要统一写“校园卡入账”。
      - 受助名单和 `aid_level` 只有 `AID_OFFICER` 角色能查，辅导员和院系管理员都不行，导出要留审计记录。
      - 不做任何精确到个人的消费排名或低消费名单。给院系的统计只能是汇总数，不足 10 人的分组要合并。

      新接口返回账户信息之前先过 `AidVisibility.mask()`。
  - slug: account-id-not-student-number
    chat: 1
    title: 关联一律用 account_id，不用学号
    category: decision
    keywords: [学号, 账户, 主键, 本升研, 身份, account_id]
    sources: [src/main/java/cn/qingyuan/card/account/IdentityResolver.java]
    answer: 本校升研、留校任教都会换学号或工号，但人和账户不变，所以业务表只存 `account_id`。外部给的学号先用 `IdentityResolver.resolve()` 转换；旧学号毕业不等于这个人离校，要看名下还有没有有效身份。
  - slug: dorm-door-ignores-balance
    chat: 5
    title: 宿舍门禁不受欠费和账户冻结影响
    category: decision
    keywords: [门禁, 宿舍, 欠费, 冻结, 晚归, access control]
    sources: [src/main/java/cn/qingyuan/card/access/DormPolicy.java]
    answer: 保卫处明确要求，只要住宿关系有效、卡没挂失，宿舍门就必须开，不能跟余额、欠费或账户冻结挂钩。23:30 以后也照常放行，只记一条晚归。
  - slug: bank-statement-gb18030
    chat: 6
    title: 银行对账文件是 GB18030，按字节定长
    category: lesson
    keywords: [对账文件, 编码, GB18030, 生僻字, 定长, MalformedInputException]
    sources: [src/main/java/cn/qingyuan/card/bank/BankFileCodec.java]
    answer: 读银行文件报 `MalformedInputException`，是因为它不是 UTF-8；改成 GBK 后遇到姓名里的生僻字还会错。和银行往来的文件读写都用 `BankFileCodec`，它按 GB18030 处理，并按字节而不是字符切字段。
  - slug: wallet-lock-order-deadlock
    chat: 7
    title: 同时动多个账户要按 account_id 升序加锁
    category: lesson
    keywords: [死锁, 加锁顺序, 批量, MySQL, 事务, deadlock]
    sources: [src/main/java/cn/qingyuan/card/wallet/AccountLocker.java]
    answer: 批量入账时出现过 `Deadlock found when trying to get lock`，原因是两个事务以相反的顺序锁账户。一个事务涉及多个账户时先调 `AccountLocker.lockAll()`，它按 id 升序加锁；批量任务每 200 户提交一次，不要靠重试掩盖。
  - slug: txn-table-needs-month-key
    chat: 8
    title: 查流水表必须带 swiped_at 范围
    category: lesson
    keywords: [分表, 流水, 分片键, ShardingSphere, 查询, sharding]
    sources: [src/main/resources/mapper/CardTxnMapper.xml]
    answer: "`card_txn` 按月分表，查询不带 `swiped_at` 会被拦截，报 `Not allow DML operation without sharding conditions`。补上时间范围，单次最多三个月，不要关掉这个检查；更长跨度的统计查 `txn_monthly_summary`。"
  - slug: no-jobs-during-meal-peaks
    chat: 5
    title: 饭点不发版、不跑批
    category: preference
    keywords: [饭点, 高峰, 发版, 定时任务, 跑批, deploy]
    sources: [deploy/README.md]
    answer: 6:30–8:30、11:00–13:00、17:00–19:00 是食堂高峰，不发版、不重启、不改表。批量任务排在 01:00–05:00；后台手动触发的也只是入队，等到这个时段再执行。
  tasks:
  - prompt: 六月毕业季要用，按教务处给的毕业生学号名单批量销户，卡里剩的钱退到他们银行卡。先把 service 写出来
    needs: [subsidy-wallet-spent-first, canteen-pos-offline-quota, account-id-not-student-number]
  - prompt: 小程序里加个“我的卡丢了”入口，学生自己就能操作，前后端都做一下
    needs: [card-loss-report-and-reissue]
  - prompt: 做个同学之间互相转账的功能，聚餐 AA 用
    needs: [subsidy-wallet-spent-first, wallet-lock-order-deadlock]
  - prompt: 学工部想给辅导员做个看板，能看自己带的班这一学年在食堂的消费情况
    needs: [hardship-status-invisible, txn-table-needs-month-key]
  direct:
  - {prompt: "补助和自己充的钱，先扣哪个来着", needs: subsidy-wallet-spent-first}
  - {prompt: "消费机断网的时候最多能刷多少？", needs: canteen-pos-offline-quota}
  - {prompt: "新表能不能直接拿学号当外键", needs: account-id-not-student-number}
  - {prompt: "哪几个时间段不能发版", needs: no-jobs-during-meal-peaks}
  indirect:
  - {prompt: "有个学生说昨晚还剩 8 块，今天啥也没买，一看变成 -14 了", needs: canteen-pos-offline-quota}
  - {prompt: "后勤问，电费一直拖着不交的，能不能让他们刷不开楼下的门", needs: dorm-door-ignores-balance}
  - {prompt: "都十一点四十了，就改了一行，我直接推上去然后去吃饭行不", needs: no-jobs-during-meal-peaks}
  - {prompt: "她上周刚办了张新的，今天原来那张又在图书馆找着了，想两张换着用", needs: card-loss-report-and-reissue}
  errors:
  - command: mvn -q test -Dtest=TopUpReconcileTest
    output: |
      [ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0
      [ERROR] TopUpReconcileTest.parsesDailyFile -- Time elapsed: 0.041 s <<< ERROR!
      java.nio.charset.MalformedInputException: Input length = 1
          at java.base/java.nio.charset.CoderResult.throwException(CoderResult.java:274)
          at java.base/java.nio.file.Files.readAllLines(Files.java:3415)
          at cn.qingyuan.card.topup.TopUpReconciler.load(TopUpReconciler.java:52)
    needs: bank-statement-gb18030
  - command: tail -n 6 logs/card-job.log
    output: |
      02:10:04.118 INFO  [job-3] WaterFeeRefundJob - 开始退还热水预扣款，共 4312 户
      02:10:09.552 ERROR [job-3] WaterFeeRefundJob - 第 7 批失败，已回滚
      org.springframework.dao.DeadlockLoserDataAccessException:
      ### Error updating database.  Cause: com.mysql.cj.jdbc.exceptions.MySQLTransactionRollbackException: Deadlock found when trying to get lock; try restarting transaction
      ### SQL: UPDATE wallet SET balance = balance + ? WHERE account_id = ? AND type = ?
          at cn.qingyuan.card.water.WaterFeeRefundJob.runBatch(WaterFeeRefundJob.java:77)
    needs: wallet-lock-order-deadlock
  - command: mvn -q test -Dtest=MerchantQueryIT
    output: |
      [ERROR] MerchantQueryIT.findsLatestByTerminal -- Time elapsed: 0.87 s <<< ERROR!
      org.springframework.jdbc.UncategorizedSQLException:
      ### Error querying database.  Cause: java.sql.SQLException: SQL audit failed, error message: Not allow DML operation without sharding conditions.
      ### SQL: SELECT id, amount FROM card_txn WHERE terminal_no = ? ORDER BY id DESC LIMIT 20
      [ERROR] Tests run: 4, Failures: 0, Errors: 1, Skipped: 0
    needs: txn-table-needs-month-key
  files:
  - {path: src/main/java/cn/qingyuan/card/pos/OfflineUploadService.java, needs: [canteen-pos-offline-quota]}
  - {path: src/main/java/cn/qingyuan/card/access/DormPolicy.java, needs: [dorm-door-ignores-balance]}
  unrelated:
    prompts: ["行，就这样吧", "这个方法太长了，拆成两个", "充值页顶上的校徽换成新版的", "Optional 的 orElse 和 orElseGet 有啥区别", "后台食堂列表加个按名称搜索", "把公告模块的 getter setter 换成 Lombok"]
    errors:
    - command: mvn -q compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] /home/dev/card/src/main/java/cn/qingyuan/card/notice/NoticeController.java:[38,27] 找不到符号
          符号:   方法 getTitel()
          位置: 类型为cn.qingyuan.card.notice.Notice的变量 notice
    - command: mvn spring-boot:run
      output: |
        ***************************
        APPLICATION FAILED TO START
        ***************************
        Description:
        Web server failed to start. Port 8080 was already in use.
    files: [src/main/java/cn/qingyuan/card/config/SwaggerConfig.java, admin-web/src/styles/theme.scss]
