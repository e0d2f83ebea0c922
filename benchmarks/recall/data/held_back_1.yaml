# Model-written and model-labelled, without sight of the product. Everything is invented.
# Held back: for measuring only, not for tuning.
projects:
- name: held-ferry-booking
  language: en
  notes:
  - slug: car-deck-lane-metres
    chat: 1
    title: Car deck space is sold in lane metres, split by height
    category: decision
    keywords: [lane metres, car deck, capacity, vehicle length, mezzanine, 车道米, 舱容]
    sources: [crossings/inventory/deck.py]
    answer: |
      We never count vehicles. Each one takes its declared length, rounded up to the next 0.5 m, plus a 0.6 m gap. A trailer or a rear bike rack is added to the towing vehicle's length and gets no gap of its own.

      - Every sailing has two pools, `low` (under the mezzanine, up to 1.85 m tall including roof boxes) and `high`. A low vehicle may spill into `high`, never the other way round.
      - 12 m of `high` is kept back for ambulances and the milk tanker, and released to the public 90 minutes before departure.
      - Motorbikes are a flat 1.5 m. Pedal bikes take no deck space.

      Ask `deck.fits(sailing, vehicle)` rather than subtracting by hand. `Vessel.nominal_cars` is a brochure figure and must not be used for availability.
  - slug: sailing-locks-in-pk-order
    chat: 2
    title: Deadlocks on return trips came from locking sailings in journey order
    category: lesson
    keywords: [deadlock, select_for_update, lock order, return trip, transaction, 死锁, 行锁]
    sources: [crossings/inventory/locks.py, crossings/bookings/services.py]
    answer: |
      On the morning summer sales opened we had about 200 `deadlock detected` errors. One request locked its outbound sailing and then its return, while an amendment locked the same two rows the other way round.

      Anything that takes or frees space now does this:
      1. Collect every sailing involved up front, both the old and the new ones.
      2. Call `lock_sailings(ids)` once inside `transaction.atomic()`. It does a single `select_for_update` ordered by pk.
      3. Check the space only after the lock is held, and make no HTTP calls until the commit.

      Bulk jobs use one transaction per booking so they don't stall the website. Wrapping the view in a retry loop was tried and rejected: it hid the problem and doubled the checkout time.
  - slug: operator-cancelled-sailing-rights
    chat: 3
    title: What passengers get when we cancel a sailing
    category: decision
    keywords: [disruption, weather cancellation, rebooking, refund, priority, 停航, 改签]
    sources: [crossings/disruption/rebook.py]
    answer: |
      Agreed with the operations desk. When we cancel, for weather or a breakdown, fare conditions stop applying: even a Saver can be moved for free or refunded in full, booking fee included, and we never collect a fare difference.

      Displaced bookings are placed in this order: hospital appointments, livestock, island residents, then everybody else by original booking time. Look at most 48 hours ahead on the same route. A party is never split and never separated from its vehicle; whoever doesn't fit goes to the `needs_call` queue.

      Nothing is refunded automatically, because most people still need to get across. If the outbound leg is refunded, offer the return leg too. A sailing marked `under_review` is still running and gives none of these rights.
  - slug: manifest-close-and-souls
    chat: 4
    title: The manifest counts everyone aboard and closes 20 minutes before departure
    category: decision
    keywords: [manifest, passenger certificate, infants, headcount, cutoff, coastguard, 乘客名单]
    sources: [crossings/manifest/close.py]
    answer: |
      The vessel's passenger certificate limits people, not tickets. Lap infants, lorry drivers and staff on passes pay nothing but all count, so each needs a `Traveller` row with name, age band and any assistance need. Use `sailing.souls_booked`, never the number of paid fares.

      The manifest closes 20 minutes before scheduled departure and a copy is lodged ashore for the coastguard. From then on the website and the agent API may not add, remove or rename anybody on that sailing.

      Only the port desk can make later changes, through `manifest.supplement()`, which lodges a numbered addendum and leaves the first copy as it was. A delay does not reopen the manifest unless the master asks for it.
  - slug: timetable-service-date
    chat: 4
    title: Sailings before 03:00 belong to the previous service date
    category: fact
    keywords: [service date, timetable, midnight, night sailing, date filter, 运营日]
    sources: [crossings/timetable/models.py]
    answer: A timetable day runs from 03:00 to 02:59 port time, so the 00:40 boat is the last one of the evening before. Search and reports filter on `Sailing.service_date`, never `departs_at__date`.
  - slug: islander-fare-eligibility
    chat: 5
    title: The islander discount is per person and checked on the travel date
    category: decision
    keywords: [islander, resident card, discount, subsidy, expiry, 居民优惠]
    sources: [crossings/fares/residents.py]
    answer: The 40% islander discount applies only to the card holder, not the rest of the party, and the card must be valid on the day of each leg rather than the day of booking. Store the card number on the fare line or the council won't reimburse us.
  - slug: booking-tasks-on-commit
    chat: 2
    title: Queue Celery tasks after the commit
    category: lesson
    keywords: [Celery, on_commit, DoesNotExist, race, confirmation, 异步任务]
    sources: [crossings/bookings/tasks.py]
    answer: Confirmation tasks sometimes died with `Booking matching query does not exist` because the worker picked them up before the transaction committed. Queue every task with `delay_on_commit()`, and don't paper over it with a countdown.
  - slug: gate-scanner-code-alphabet
    chat: 6
    title: Slipway scanners only read short uppercase boarding codes
    category: lesson
    keywords: [boarding pass, barcode, scanner, QR, base32, 登船码]
    sources: [crossings/boarding/codes.py]
    answer: The slipway handhelds answer `E31 BAD PAYLOAD` to any QR over 40 characters or containing lowercase, which is how the signed URL version failed. Encode only the output of `boarding_code(leg)`, one code per leg.
  - slug: booking-ref-not-a-secret
    chat: 7
    title: A booking reference alone never opens a booking
    category: preference
    keywords: [booking reference, guest access, lookup, surname, privacy, 订单号]
    sources: [crossings/api/permissions.py]
    answer: References are printed on windscreen tags, so anyone in the queue can read them. Guest endpoints use `HasBookingToken`, obtained with reference plus lead surname, and return the same 404 whichever of the two was wrong.
  - slug: hazmat-freight-only-sailings
    chat: 5
    title: Dangerous goods sailings carry twelve people at most
    category: fact
    keywords: [dangerous goods, freight, fuel tanker, hazmat, restricted sailing, 危险品]
    sources: [crossings/timetable/querysets.py]
    answer: Sailings with `dg=True` carry fuel and gas and may take only 12 people, all of them freight drivers. Anything that shows or assigns sailings to the public must start from `Sailing.objects.public()`, which leaves them out.
  tasks:
  - prompt: Gale forecast for Thursday. Ops want a management command that takes a sailing id and shifts everybody on it onto later boats.
    needs: [operator-cancelled-sailing-rights, sailing-locks-in-pk-order, hazmat-freight-only-sailings]
  - prompt: let people who booked without an account add a baby to their trip afterwards. API only for now
    needs: [manifest-close-and-souls, booking-ref-not-a-secret]
  - prompt: The homepage is getting a month calendar with each day green/amber/red depending on whether you can still get your car on. Write the endpoint for it.
    needs: [car-deck-lane-metres, timetable-service-date, hazmat-freight-only-sailings]
  - prompt: Generate a phone wallet pass people can show at the ramp instead of the printout.
    needs: [gate-scanner-code-alphabet]
  direct:
  - {prompt: "how much deck does a car with a caravan use up?", needs: car-deck-lane-metres}
  - {prompt: "who gets rebooked first when we pull a sailing", needs: operator-cancelled-sailing-rights}
  - {prompt: "does one resident card cover the whole family", needs: islander-fare-eligibility}
  - {prompt: "remind me when the passenger list gets locked", needs: manifest-close-and-souls}
  indirect:
  - {prompt: "accounts say Saturday's takings are missing the half past twelve boat and Friday's look too big", needs: timetable-service-date}
  - {prompt: "guy with a camper was told we're full, then his mate got a hatchback on the same boat ten minutes later. he's furious", needs: car-deck-lane-metres}
  - {prompt: "maybe one customer in fifty pays and never gets the email. resending from admin always works", needs: booking-tasks-on-commit}
  - {prompt: "the Wednesday 06:15 is in admin and nearly empty but I can't find it on the site", needs: hazmat-freight-only-sailings}
  errors:
  - command: python manage.py test crossings.bookings.tests.test_swap_concurrent
    output: |
      ERROR: test_two_parties_swap (crossings.bookings.tests.test_swap_concurrent.SwapTests)
      Traceback (most recent call last):
        File "/app/crossings/bookings/swap.py", line 47, in swap_leg
          target = Sailing.objects.select_for_update().get(pk=target_id)
      django.db.utils.OperationalError: deadlock detected
      DETAIL:  Process 3318 waits for ShareLock on transaction 90412; blocked by process 3321.
      Process 3321 waits for ShareLock on transaction 90411; blocked by process 3318.
      FAILED (errors=1)
    needs: sailing-locks-in-pk-order
  - command: docker compose logs worker --tail 20
    output: |
      worker-1  | [14:02:11,306: INFO/MainProcess] Task crossings.kennels.tasks.notify_purser[7c1e] received
      worker-1  | [14:02:11,319: ERROR/ForkPoolWorker-2] Task crossings.kennels.tasks.notify_purser[7c1e] raised unexpected
      worker-1  |   File "/app/crossings/kennels/tasks.py", line 15, in notify_purser
      worker-1  |     res = KennelReservation.objects.get(pk=pk)
      worker-1  | crossings.kennels.models.KennelReservation.DoesNotExist: KennelReservation matching query does not exist.
    needs: booking-tasks-on-commit
  - command: python tools/handheld_sim.py out/season_ticket.png
    output: |
      loading profile slipway-north (fw 4.2)
      decoded 1 symbol, 58 bytes
      > season:9f2c41d0-77ab-4e0c-b1f3-52d8a6c0e914:adult:2025-q3x
      < E31 BAD PAYLOAD
      0 accepted, 1 rejected
    needs: gate-scanner-code-alphabet
  files:
  - {path: crossings/inventory/deck.py, needs: [car-deck-lane-metres]}
  - {path: crossings/disruption/rebook.py, needs: [operator-cancelled-sailing-rights]}
  unrelated:
    prompts: ["add a photo field to Vessel for the fleet page", "squash those last three commits", "typo in the booking confirmation footer, 'recieve'", "is TextChoices nicer than plain tuples here?", "put the cafe opening hours on the port detail serializer", "get ruff running in pre-commit"]
    errors:
    - command: python manage.py migrate
      output: |
        CommandError: Conflicting migrations detected; multiple leaf nodes in the migration graph: (0014_faq_order, 0014_page_hero in content).
        To fix them run 'python manage.py makemigrations --merge'
    - command: python manage.py test crossings.content
      output: |
        ERROR: test_fleet_page (crossings.content.tests.FleetTests)
          File "/app/crossings/content/views.py", line 31, in fleet
            return render(request, "content/fleet_lsit.html", ctx)
        django.template.exceptions.TemplateDoesNotExist: content/fleet_lsit.html
        FAILED (errors=1)
    files: [crossings/content/sitemaps.py, templates/admin/base_site.html]

- name: held-screenshot-annotator
  language: en
  notes:
  - slug: redaction-destroys-pixels
    chat: 1
    title: Redaction replaces pixels, and nothing leaves the app unflattened
    category: decision
    keywords: [redaction, blur, pixelate, privacy, flatten, export, 打码, 脱敏]
    sources: [src-tauri/src/render/flatten.rs, src/tools/redact.ts]
    answer: |
      A tester recovered an account number from our old mosaic, so a redaction is now never computed from what lies under it. The "pixelate" and "blur" styles are random noise tinted from the border of the box, and opacity is fixed at 100%.

      Everything that leaves the editor (saved images, clipboard, drag-out, uploads, thumbnails) is made from `flatten(doc)`, which burns in redactions and discards cropped-off areas first. Layered formats may keep arrows and text as vectors, but must embed the bitmap from `flatten_base(doc)` and never the original capture.

      Text recognition also runs on the flattened bitmap. Only the local `.snipdoc` file keeps the original, so it must never be offered as a way to share.
  - slug: shapes-in-image-pixels
    chat: 2
    title: Shape coordinates are physical pixels of the captured image
    category: decision
    keywords: [coordinates, DPI, scale factor, Retina, multi-monitor, zoom, 坐标, 缩放]
    sources: [src/canvas/viewport.ts]
    answer: |
      Every position in a document is in physical pixels of the original capture, origin top left. CSS pixels, zoom and pan exist only in the view. Convert pointer events with `viewport.toImage()` and go back with `toScreen()`.

      Don't read `window.devicePixelRatio`: it describes the monitor the editor is on now, which may not be the one the shot came from. The capture's own factor is saved as `doc.sourceScale`, and default stroke widths and font sizes are multiplied by it so they look alike on 1x and 2x shots.

      Cropping only sets `doc.cropRect` and does not move the origin. Selection handles and hit tolerance are the one exception: they stay 6 screen pixels at any zoom.
  - slug: one-gesture-one-undo
    chat: 3
    title: All edits go through history commands, one per gesture
    category: decision
    keywords: [undo, redo, history, command, gesture, store, 撤销]
    sources: [src/state/history.ts]
    answer: |
      Tools never write to the document store. They call `history.apply(cmd)` with a command that knows its own inverse. Autosave and the unsaved dot both listen to history, so a direct write is drawn on screen but never reaches the disk.

      One thing the user did is one step. During a drag, draw into `previewLayer` and commit on pointer up; Escape throws the preview away. Wrap changes to several shapes in `history.batch()`. Arrow-key nudges and slider changes less than 500 ms apart merge into the previous step.

      Selection, zoom and the active tool are not history. We keep 200 steps, and commands may not hold bitmaps: snapshots took the app past 2 GB on 5K captures.
  - slug: bitmaps-over-shot-protocol
    chat: 4
    title: Sending bitmaps through invoke froze the editor
    category: lesson
    keywords: [IPC, invoke, base64, custom protocol, freeze, large image, 卡顿]
    sources: [src-tauri/src/protocol.rs, src/lib/shotUrl.ts]
    answer: |
      Returning `Vec<u8>` from a command serializes it as a JSON array of numbers. A three-monitor capture blocked the webview for six seconds, and long scrolling captures ended in `RangeError: Invalid string length`. Base64 data URLs were only a little better.

      Bitmaps now stay in Rust, in `ImageStore`. Commands and events carry just an id and the dimensions, and the frontend loads the picture from our `shot` protocol with `shotUrl(id)`; add `{ maxWidth }` for a small version. Don't build that URL by hand, as its form differs on Windows.

      Encoding runs in `spawn_blocking`. Call `release_image(id)` when the view closes, since the store never evicts anything by itself.
  - slug: new-window-capability-label
    chat: 5
    title: Each new window label needs its own capability file
    category: lesson
    keywords: [capabilities, permissions, window label, not allowed, Tauri 2, 权限]
    sources: [src-tauri/capabilities/overlay.json]
    answer: The overlay got `window.close not allowed` because capabilities are matched by window label and only `main` was listed. Give each new kind of window its own file in `capabilities/` with just what it calls; no `"*"` labels.
  - slug: macos-black-capture-after-rebuild
    chat: 6
    title: macOS drops Screen Recording consent on ad-hoc signed builds
    category: lesson
    keywords: [macOS, Screen Recording, TCC, codesign, dev build, 屏幕录制]
    sources: [scripts/dev-sign.sh]
    answer: An ad-hoc signature changes on every rebuild, so macOS forgets the consent while still showing the toggle as on; captures then contain only the wallpaper or fail with `-3801`. Run through `scripts/dev-sign.sh`, which signs with a stable local certificate.
  - slug: snipdoc-version-bump
    chat: 3
    title: New shape kinds and fields need a snipdoc version bump
    category: decision
    keywords: [snipdoc, file format, schema version, migration, compatibility, 文件格式]
    sources: [src-tauri/src/doc/migrate.rs]
    answer: Any new shape kind or field bumps `FORMAT_VERSION` and gets a step in `migrate.rs` plus a fixture. Older builds open newer files read-only; without the bump they silently drop what they don't know on the next save.
  - slug: no-network-without-click
    chat: 1
    title: No network traffic unless the user presses Upload
    category: preference
    keywords: [offline, network, telemetry, cloud, bundled assets, 离线]
    sources: [src-tauri/tauri.conf.json]
    answer: We promise customers that the app makes no connection except an explicit Upload or Check for updates. That rules out analytics, crash reporting services, web fonts and cloud recognition; bundle whatever is needed.
  - slug: linux-clipboard-owner-alive
    chat: 7
    title: On Linux the clipboard empties when its owner is dropped
    category: lesson
    keywords: [clipboard, arboard, Linux, X11, paste, 剪贴板]
    sources: [src-tauri/src/clip.rs]
    answer: Copying reported success on Linux but there was nothing to paste, because the `arboard::Clipboard` was dropped at the end of the command. Use the long-lived one in `AppState.clip`, and hide to the tray rather than exit after a copy.
  - slug: tool-keys-via-keymap
    chat: 7
    title: Shortcuts are registered in the keymap by physical key
    category: preference
    keywords: [shortcut, hotkey, keymap, keyboard layout, IME, 快捷键]
    sources: [src/input/keymap.ts]
    answer: Register shortcuts with `keymap.bind()` instead of adding keydown listeners. It matches on `event.code`, so non-Latin layouts work, and stays quiet while a text box or an IME has focus.
  tasks:
  - prompt: Add a numbered step tool. Click on the picture, get a circle with 1, next click 2 and so on.
    needs: [shapes-in-image-pixels, one-gesture-one-undo, snipdoc-version-bump]
  - prompt: designers are asking for Save as SVG so they can move the arrows around afterwards
    needs: [redaction-destroys-pixels]
  - prompt: I'd like "pin to screen", a small borderless always-on-top copy of the current shot that you can drag about and close.
    needs: [new-window-capability-label, bitmaps-over-shot-protocol]
  - prompt: Can we get a Grab Text button that pulls the words out of the shot, ready to paste? Pick whatever engine you think is best.
    needs: [no-network-without-click, redaction-destroys-pixels, linux-clipboard-owner-alive]
  direct:
  - {prompt: "is our blur reversible?", needs: redaction-destroys-pixels}
  - {prompt: "are x/y on a shape css px or real px", needs: shapes-in-image-pixels}
  - {prompt: "what's the proper way to get image bytes from rust to the frontend", needs: bitmaps-over-shot-protocol}
  - {prompt: "where do I add a hotkey for the highlighter", needs: tool-keys-via-keymap}
  indirect:
  - {prompt: "aligned three boxes with the new button, quit, reopened, and they're back where they were", needs: one-gesture-one-undo}
  - {prompt: "would love to know which tools people really use, even rough numbers", needs: no-network-without-click}
  - {prompt: "worked before lunch. changed one line of rust and now every shot on my macbook is just the empty desktop", needs: macos-black-capture-after-rebuild}
  - {prompt: "callouts land way off from where I click, but only after I drag the editor over to the external display", needs: shapes-in-image-pixels}
  errors:
  - command: pnpm tauri dev
    output: |
      Finished `dev` profile [unoptimized + debuginfo] target(s) in 8.41s
      [webview:countdown] Unhandled Promise Rejection: event.listen not allowed on window "countdown", webview "countdown", URL: local
      allowed on: [windows: "main", URL: local], [windows: "overlay", URL: local]
      referenced by: capability: default, permission: allow-listen
    needs: new-window-capability-label
  - command: cargo run --manifest-path src-tauri/Cargo.toml -- --capture-full
    output: |
      Running `target/debug/snipmark --capture-full`
      [INFO  snipmark::capture] enumerating displays
      [ERROR snipmark::capture::mac] Error Domain=com.apple.ScreenCaptureKit.SCStreamErrorDomain Code=-3801 "The user declined TCCs for application, window, display capture"
      Error: no shareable content
    needs: macos-black-capture-after-rebuild
  - command: pnpm e2e --spec stitch
    output: |
      stitch
        ✓ joins two short captures (912ms)
        1) joins twelve 5K captures
      RangeError: Invalid string length
          at JSON.stringify (<anonymous>)
          at processIpcMessage (<anonymous>:31:22)
          at stitchAll (src/features/stitch.ts:58:21)
      1 passing, 1 failing
    needs: bitmaps-over-shot-protocol
  files:
  - {path: src/state/history.ts, needs: [one-gesture-one-undo]}
  - {path: src-tauri/src/render/flatten.rs, needs: [redaction-destroys-pixels]}
  unrelated:
    prompts: ["the arrow icon in the toolbar looks heavier than the others, thin it a bit", "why does clippy want &str here", "update the copyright year in the About text", "README needs a shorter intro, two sentences max", "rename ColourSwatch to ColorSwatch everywhere", "yep go ahead"]
    errors:
    - command: pnpm tsc --noEmit
      output: |
        src/settings/ThemePicker.tsx:19:7 - error TS2322: Type '"auto"' is not assignable to type '"light" | "dark" | "system"'.
        Found 1 error in src/settings/ThemePicker.tsx:19
    - command: pnpm tauri dev
      output: |
        Running BeforeDevCommand (`pnpm dev`)
        error when starting dev server:
        Error: Port 1420 is already in use
        Error The "beforeDevCommand" terminated with a non-zero status code.
    files: [src/settings/AboutPane.tsx, .prettierrc]

- name: held-greenhouse-irrigation
  language: en
  notes:
  - slug: pump-valve-sequencing
    chat: 1
    title: Valve opens before the pump starts, pump stops before the valve closes
    category: decision
    keywords: [pump, valve, sequence, water hammer, interlock, solenoid, 水泵, 电磁阀]
    sources: [src/hydraulics/sequencer.cpp]
    answer: |
      Running the pump against closed valves blew a fitting off the manifold in bay 2. Only `Sequencer` may touch the relays now; everything else calls `Sequencer::request(zone, ml, source)` and waits its turn.

      - Start: open the valve, wait 2 s, start the pump.
      - Stop: stop the pump, wait 4 s for the pressure to drop, close the valve.
      - Changing zones: open the next valve 1 s before closing the previous one, with the pump left running.

      Apart from that overlap only one zone is open at a time, as the 24 VAC transformer can't hold two coils for long. Once stopped, the pump rests for 90 s before it may start again, and requests made in that time queue rather than fail. Even the emergency stop keeps this order.
  - slug: zone-daily-water-cap
    chat: 2
    title: Every zone has a daily limit that manual watering also counts towards
    category: decision
    keywords: [daily cap, flood, failsafe, manual override, lockout, litres, 限量]
    sources: [src/control/budget.cpp]
    answer: |
      A probe that had been pulled out of its pot read dry all weekend and we drowned the basil. Since then each zone has `daily_cap_l` (default 60), and no single run may last longer than 15 minutes.

      Scheduled, sensor-driven, button and remote runs all draw on the same allowance: call `Budget::reserve()` first and water only what it grants. There is no force flag and the grower doesn't want one.

      A zone that hits its cap two days in a row goes to `LOCKED_OUT` and stays there, across power cuts too, until someone holds the panel button for 5 s. That can't be done remotely, on purpose: somebody has to go and look at the bench. Allowances reset at 04:00. Line flushing is exempt because it goes to the drain.
  - slug: flash-wear-counter-writes
    chat: 3
    title: Saving counters every second wore out the NVS partition
    category: lesson
    keywords: [NVS, flash wear, Preferences, FRAM, persistence, counters, 掉电保存]
    sources: [src/storage/persist.cpp]
    answer: |
      The first prototype saved its running totals through `Preferences` on every tick. After five months it logged `ESP_ERR_NVS_NOT_ENOUGH_SPACE` and failed writes, then came up with factory settings.

      NVS is now only for things a person changes: schedules, calibration, Wi-Fi. Write them with `Config::commitSoon()`, which waits 10 s and skips unchanged values.

      Anything that changes by itself (totals, run hours, last-watered times) goes into the FRAM chip through `Persist::put()`. Add new fields at the end of `PersistBlock` and never reorder them, because boards in the field read it by offset after an update. RTC memory is no substitute, since it is lost in a power cut and the site has several a month.
  - slug: mqtt-commands-expire
    chat: 4
    title: Remote commands carry an id and an expiry, and are never retained
    category: decision
    keywords: [MQTT, retained, command, expiry, duplicate, reconnect, 远程指令]
    sources: [src/net/commands.cpp]
    answer: |
      A retained "run zone 3" message was replayed on each reconnect, and the link at the far end of the house drops a dozen times a night.

      Every message on `gh/<id>/cmd/#` must have `cmd_id` and `expires_at`, at most 120 s ahead. The firmware drops anything retained, expired, or among the last 32 ids it has seen, and answers on `gh/<id>/ack` with `done`, `queued` or `refused` and a reason. Register new commands in `kCommandTable` so they get these checks.

      Commands state an outcome ("off"), never a toggle. The callback runs on the network task, so it only posts to `controlQueue`. State topics are the opposite and are always retained, so the dashboard has something to show straight away.
  - slug: adc2-unusable-with-wifi
    chat: 5
    title: ADC2 pins can't be read while Wi-Fi is on
    category: lesson
    keywords: [ADC2, analogRead, Wi-Fi, GPIO, ADS1115, analog input, 引脚]
    sources: [include/pins.h]
    answer: Probes on GPIO 25 and 26 read 0 with `ESP_ERR_TIMEOUT` as soon as Wi-Fi started, because the radio owns ADC2. All the ADC1 pins are taken, so new analog inputs go on the ADS1115, where channels 2 and 3 are free.
  - slug: control-tick-never-blocks
    chat: 5
    title: Blocking in the control task trips the watchdog
    category: lesson
    keywords: [watchdog, task_wdt, blocking, delay, FreeRTOS, reboot, 看门狗]
    sources: [src/control/control_task.cpp]
    answer: An HTTPS request made from `controlTask` stalled it and `task_wdt` rebooted the board mid-run. A tick must return within 50 ms, so do network calls and slow reads on `netTask` or `sensorTask` and pass the result back; don't lengthen the watchdog timeout.
  - slug: substrate-moisture-calibration
    chat: 2
    title: Moisture thresholds use per-probe calibrated percent
    category: fact
    keywords: [moisture, calibration, probe, coir, raw counts, threshold, 湿度校准]
    sources: [src/sensors/moisture.cpp]
    answer: Raw counts differ by up to 20% between probes and between coir and peat, so compare only `Moisture::percent(zone)`. Redo the dry and saturated points whenever a probe or the growing medium is changed.
  - slug: wall-clock-untrusted-at-boot
    chat: 6
    title: Don't use the time of day until it has been synced
    category: decision
    keywords: [NTP, clock, boot, schedule, power cut, fallback, 对时]
    sources: [src/time/wallclock.cpp]
    answer: The board has no battery clock and wakes up in 1970, so check `WallClock::trusted()` before using a date or time of day. Until NTP answers, schedules are suspended and each zone gets one short run every 6 hours of uptime. Missed runs are not made up.
  - slug: i2c-shared-bus-guard
    chat: 7
    title: Take I2cGuard around every bus transaction
    category: lesson
    keywords: [I2C, mutex, Wire, OLED, bus contention, 总线]
    sources: [src/hal/i2c_guard.h]
    answer: The OLED, FRAM and ADS1115 share one bus across three tasks, and interleaved access gave `i2cRead returned Error 263` and garbage readings. Hold an `I2cGuard` for the whole exchange, including calls into third-party drivers.
  - slug: ota-only-when-dry
    chat: 7
    title: Updates and restarts wait until the water is off
    category: preference
    keywords: [OTA, firmware update, restart, idle, rollback, 固件升级]
    sources: [src/net/ota.cpp]
    answer: The relay expander keeps its outputs through a soft reset, so the pump would run on unsupervised. Start an OTA or any deliberate restart only through `Maintenance::whenIdle()`, never by calling `ESP.restart()` directly.
  tasks:
  - prompt: Grower wants to give a bench an extra drink from her phone. Add the firmware side, she picks the zone and the litres.
    needs: [mqtt-commands-expire, zone-daily-water-cap, pump-valve-sequencing]
  - prompt: got a 0-3V level sender for the rain tank. pick an input for it and write the driver
    needs: [adc2-unusable-with-wifi, i2c-shared-bus-guard]
  - prompt: Track total pump hours so we know when the 500 h service is due.
    needs: [flash-wear-counter-writes]
  - prompt: Pull the forecast at 5 every morning and cut the day's watering by a third if it's going to be overcast.
    needs: [control-tick-never-blocks, wall-clock-untrusted-at-boot]
  direct:
  - {prompt: "how long between stopping the pump and shutting the valve?", needs: pump-valve-sequencing}
  - {prompt: "do manual runs count against the daily limit", needs: zone-daily-water-cap}
  - {prompt: "can I analogRead on gpio 27", needs: adc2-unusable-with-wifi}
  - {prompt: "what fields does an mqtt command need again", needs: mqtt-commands-expire}
  indirect:
  - {prompt: "since the storm took out the power and the router it's been watering in little bursts at odd hours", needs: wall-clock-untrusted-at-boot}
  - {prompt: "we repotted bench 4 into a different mix and now it's soggy while the screen says 30%", needs: substrate-moisture-calibration}
  - {prompt: "zone 5 was really thirsty through the heatwave and now it won't run at all. turning it off and on didn't help", needs: zone-daily-water-cap}
  - {prompt: "heap creeps down over a week, could we just have it kick itself every night", needs: ota-only-when-dry}
  errors:
  - command: pio device monitor
    output: |
      [alert] tank low, posting webhook
      E (184220) task_wdt: Task watchdog got triggered. The following tasks did not reset the watchdog in time:
      E (184220) task_wdt:  - controlTask (CPU 1)
      E (184220) task_wdt: Aborting.
      abort() was called at PC 0x400e51c9 on core 0
      Rebooting...
    needs: control-tick-never-blocks
  - command: pio run -e bench -t upload -t monitor
    output: |
      [climate] sht31 found at 0x44
      [climate] 23.4C 71%
      [ 20931][E][Wire.cpp:513] requestFrom(): i2cRead returned Error 263
      [climate] nanC nan%
      [ui] page 2
      [ 26940][E][Wire.cpp:513] requestFrom(): i2cRead returned Error 263
    needs: i2c-shared-bus-guard
  - command: tail -n 5 logs/soak-unit3.log
    output: |
      [flow] zone=2 pulses=918244 saving
      [9120455][E][Preferences.cpp:294] putBytes(): nvs_set_blob fail: flowhist NOT_ENOUGH_SPACE
      [flow] zone=2 pulses=918251 saving
      [9121457][E][Preferences.cpp:294] putBytes(): nvs_set_blob fail: flowhist NOT_ENOUGH_SPACE
      [config] commit failed: 0x1105
    needs: flash-wear-counter-writes
  files:
  - {path: src/hydraulics/sequencer.cpp, needs: [pump-valve-sequencing]}
  - {path: src/net/commands.cpp, needs: [mqtt-commands-expire]}
  unrelated:
    prompts: ["change those #defines to constexpr", "redraw the little droplet bitmap, it looks like a pear", "add the valve and pump part numbers to the BOM table", "what does -Os do compared to -O2", "zone names get cut off on the web page, widen that column", "write a commit message for this"]
    errors:
    - command: pio run
      output: |
        Compiling .pio/build/esp32dev/src/ui/strings.cpp.o
        src/ui/strings.cpp:27:1: error: expected ',' or ';' before 'const'
        *** [.pio/build/esp32dev/src/ui/strings.cpp.o] Error 1
        ========== [FAILED] Took 4.12 seconds ==========
    - command: pio run -t upload
      output: |
        Uploading .pio/build/esp32dev/firmware.bin
        A fatal error occurred: Could not open /dev/ttyUSB0, the port doesn't exist
        *** [upload] Error 2
    files: [src/ui/icons.h, docs/enclosure.md]

- name: held-waimao-baoguan
  language: zh
  notes:
  - slug: declared-form-amend-flow
    chat: 1
    title: 海关接单后的报关单不能直接改，只能走修撤申请
    category: decision
    keywords: [报关单, 改单, 撤销, 修撤申请, 退单, 版本, amendment]
    sources: [declare/src/main/java/guanwu/declare/AmendService.java]
    answer: |
      和关务部定的：只有「草稿」和「退单」两种状态可以直接编辑。已发出但还没有回执的单子一律锁定；海关接单以后，表头和表体都不许 UPDATE，管理员也不例外，因为稽查时要拿库里的数据和海关留存的逐项比对。

      要改就调 `AmendService.apply()` 建一张修撤申请，写明字段、原值、新值、原因并附证明材料。收到同意的回执后才生成新版本，旧版本保留。同一票同时只能有一张在途的申请，被布控查验的单子在查验结束前不能提。

      批量操作碰到不可编辑的单子要跳过并列给用户看，不要自动替他发起申请，改单次数会计入企业的差错记录。内部备注和跟单员两个字段不上报，随时可改。
  - slug: customs-monthly-fx-rate
    chat: 2
    title: 估税用海关当月计征汇率，不用财务的实时牌价
    category: decision
    keywords: [汇率, 计征汇率, 完税价格, 关税, 外币折算, 申报日期, exchange rate]
    sources: [tax/src/main/java/guanwu/tax/CustomsRateService.java]
    answer: |
      系统里有两张汇率表。`fx_daily` 是财务收付汇用的，每天变；`customs_rate` 是海关的计征汇率，一个月一个值。凡是算完税价格、关税和进口增值税，只能用后者，入口是 `CustomsRateService.of(币制, 申报日期)`。

      月份按海关接受申报的日期取，不看合同日期、开船日期或者录单日期。还没申报的草稿先按当月估，页面上标「预估」，跨月后发送前必须重算。货价、运费、保费的币制可能各不相同，要分别折成人民币再相加。

      当月汇率还没维护就直接报错，提醒关务去录，不允许悄悄沿用上个月的。去年十月沿用过一次，一票设备少向客户预收了八千多，最后是公司垫的。
  - slug: invoice-line-merge-rules
    chat: 3
    title: 发票明细归并成报关商品项的规则
    category: decision
    keywords: [归并, 商品项, 表体, 拆单, 50项, 发票明细, merge]
    sources: [declare/src/main/java/guanwu/declare/LineMerger.java]
    answer: |
      客户的发票动不动几百行，一张报关单最多 50 个商品项，所以进表体之前统一过 `LineMerger`。只有十位商品编码、品名、成交单位、币制、原产国、品牌这六项全部相同才能合并；同组里单价最高和最低相差超过 20% 的也要分开，免得均价失真被质疑。

      合并时数量、总价、净重各自相加，单价用总价除以数量倒算，保留四位小数，不能取平均。赠品和样品永远单独成项。

      合并完仍超过 50 项就拆成多票，同一个合并组不能跨票，运保费按货值分摊，尾差放在最后一票。每个商品项对应哪几行发票必须写进 `item_source`，退税的时候财务要靠它对回进项发票。
  - slug: receipt-out-of-order
    chat: 4
    title: 回执会乱序和重复，状态曾经从放行倒退回审结
    category: lesson
    keywords: [回执, 乱序, 重复推送, 状态机, 放行, 去重, receipt]
    sources: [gateway/src/main/java/guanwu/gateway/ReceiptHandler.java]
    answer: |
      单一窗口客户端断线重连后会把积压的回执一次性吐出来，顺序不保证，还会重复。原来按文件到达的顺序覆盖状态，结果十几票已放行的单子退回了「审结」，车队没敢去提柜；加了状态机校验之后又变成抛 `IllegalTransitionException`，把队列堵死。

      现在的做法：回执先原样落 `receipt_log`，按统一编号、回执代码、海关处理时间三项去重，再调 `StatusProjector.rebuild()` 按海关处理时间重放出当前状态。迟到的回执只入库，不算异常。不要拿单条回执直接去改状态。

      通知、计费这类后续动作只订阅 `StatusChangedEvent`，它在状态真正变化时才发一次；挂在收到回执的地方会重复触发。
  - slug: hs-code-yearly-validity
    chat: 2
    title: 商品编码和税率都带有效期
    category: fact
    keywords: [HS编码, 税则, 税率, 有效期, 年度调整, tariff]
    sources: [tariff/src/main/java/guanwu/tariff/TariffRepo.java]
    answer: 税则每年元旦调整，编码会被拆分或作废，查编码和税率必须带日期，用 `TariffRepo.find(code, date)`。从历史单据或商品库带出来的编码要重新校验，失效的让关务重选，不要自动映射。
  - slug: signed-xml-no-reformat
    chat: 5
    title: 报文加签之后一个字节都不能动
    category: lesson
    keywords: [加签, 验签失败, XML, 报文, 换行符, signature]
    sources: [gateway/src/main/java/guanwu/gateway/MessageSigner.java]
    answer: 出现过整批 `E0412 签名值校验不通过`，原因是加签后又对 XML 做了缩进美化。`MessageSigner.sign()` 返回的 byte[] 要原样落盘发送，不能再转字符串、换行尾或者补节点，证书本身没问题。
  - slug: excel-codes-read-as-text
    chat: 3
    title: Excel 里的各种编码一律按文本读
    category: lesson
    keywords: [Excel导入, 前导零, 科学计数法, POI, 单元格, import]
    sources: [importer/src/main/java/guanwu/importer/CellReader.java]
    answer: 客户表格里的编码常是数字格式，POI 读出来会丢前导零或变成 `8.471309E9`，随后报「商品编码必须为10位数字」。统一用 `CellReader.code()` 读，位数不够就标红让人确认，不要自己补零。
  - slug: consignor-scope-in-async
    chat: 6
    title: 异步线程里没有委托方上下文
    category: lesson
    keywords: [委托方, 数据隔离, 异步, 定时任务, ThreadLocal, tenant]
    sources: [common/src/main/java/guanwu/common/ClientScope.java]
    answer: 委托方隔离靠 ThreadLocal，到了 `@Async`、定时任务和消息监听里就会报 `ClientScope not bound`。用 `ClientScope.runAs(clientId, ...)` 逐家执行，不许加 `@IgnoreScope` 绕过，上次就是这样把别家的成交价发了出去。
  - slug: statutory-unit-quantity
    chat: 7
    title: 法定数量和成交数量分开填
    category: fact
    keywords: [法定单位, 成交单位, 第二数量, 净重, 换算, unit]
    sources: [declare/src/main/java/guanwu/declare/UnitConverter.java]
    answer: 成交单位跟合同走，法定第一、第二单位由商品编码决定，数量要用 `UnitConverter` 换算，不能照抄成交数量。法定单位是千克时取净重而不是毛重，缺换算系数就留空并拦住提交。
  - slug: attachment-pdf-4mb
    chat: 5
    title: 随附单据只传 4MB 以内的 PDF
    category: preference
    keywords: [随附单据, 附件, PDF, 压缩, 扫描件, attachment]
    sources: [docs-service/src/main/java/guanwu/edoc/EdocNormalizer.java]
    answer: 合同、发票、箱单上传海关前都过 `EdocNormalizer`，转成单个不超过 4MB 的 PDF。分辨率不得低于 150dpi，否则公章看不清；压不下去就按页拆分，原件另存。
  tasks:
  - prompt: 客户发来一份三百多行的发票 xlsx，做个功能，传上去直接生成报关单草稿
    needs: [invoice-line-merge-rules, excel-codes-read-as-text, statutory-unit-quantity]
  - prompt: 业务想在进口单详情页上看到这票大概要交多少税，好提前找客户收钱，加个接口
    needs: [customs-monthly-fx-rate, hs-code-yearly-validity]
  - prompt: 船公司老换船，列表页加个勾选多票、批量改船名航次的功能
    needs: [declared-form-amend-flow]
  - prompt: 货一放行就给客户发条短信，后台发，别卡主流程
    needs: [receipt-out-of-order, consignor-scope-in-async]
  direct:
  - {prompt: "算关税的汇率是按哪天取的来着", needs: customs-monthly-fx-rate}
  - {prompt: "发票上哪些行可以并成一项？", needs: invoice-line-merge-rules}
  - {prompt: "同一条回执来了两遍我们怎么处理的", needs: receipt-out-of-order}
  - {prompt: "随附单据对格式和大小有啥要求", needs: attachment-pdf-4mb}
  indirect:
  - {prompt: "昨天过了的那票件数应该是 120，你写条 sql 帮我刷一下", needs: declared-form-amend-flow}
  - {prompt: "照着去年 12 月那票复制了一份，货一模一样，怎么过完元旦就提交不了了", needs: hs-code-yearly-validity}
  - {prompt: "客户卖的是 200 打袜子，打印出来却多了个 2400 和一个 96，他问是不是录错了", needs: statutory-unit-quantity}
  - {prompt: "发件目录里的文件全挤在一行，排查太费眼，写出去之前能不能排下版", needs: signed-xml-no-reformat}
  errors:
  - command: mvn -pl importer test -Dtest=ProductCatalogImportTest
    output: |
      [ERROR] Tests run: 4, Failures: 0, Errors: 1, Skipped: 0
      [ERROR] ProductCatalogImportTest.importSeafood:52
      guanwu.common.BizException: 第 3 行：商品编码必须为10位数字，实际为 "3.0617909E8"
          at guanwu.importer.ProductCatalogImporter.parseRow(ProductCatalogImporter.java:88)
      [INFO] BUILD FAILURE
    needs: excel-codes-read-as-text
  - command: tail -n 20 logs/app.log
    output: |
      02:00:00.114 ERROR [scheduling-1] o.s.s.s.TaskUtils$LoggingErrorHandler : Unexpected error occurred in scheduled task
      org.mybatis.spring.MyBatisSystemException: Error querying database.
      Caused by: java.lang.IllegalStateException: ClientScope not bound
          at guanwu.common.ScopeInterceptor.beforeQuery(ScopeInterceptor.java:37)
          at guanwu.report.MonthlyStatementJob.run(MonthlyStatementJob.java:29)
    needs: consignor-scope-in-async
  - command: ./scripts/send-to-mock.sh samples/transit-01.json
    output: |
      生成报文 transit-01.xml (6214 bytes)
      加签完成，证书剩余 281 天
      写入 outbox/transit-01.xml (7730 bytes)
      <Result><Code>E0412</Code><Message>签名值校验不通过</Message></Result>
      成功 0，失败 1
    needs: signed-xml-no-reformat
  files:
  - {path: declare/src/main/java/guanwu/declare/LineMerger.java, needs: [invoice-line-merge-rules]}
  - {path: gateway/src/main/java/guanwu/gateway/ReceiptHandler.java, needs: [receipt-out-of-order]}
  unrelated:
    prompts: ["报关单列表的表头固定一下，往下滚就看不见了", "FOB 和 CIF 啥区别，一句话说", "这几个 getter setter 换成 lombok", "登录页加个记住用户名", "菜单里「汇率维护」的图标换一个，跟旁边的重了", "行，就这样提交吧"]
    errors:
    - command: mvn -pl admin compile
      output: |
        [ERROR] /app/admin/src/main/java/guanwu/admin/MenuController.java:[34,16] 找不到符号
          符号:   类 MenuVo
          位置: 类 guanwu.admin.MenuController
        [INFO] BUILD FAILURE
    - command: pnpm --dir web build
      output: |
        error during build:
        [vite:vue] src/views/help/Contact.vue (12:5): Element is missing end tag.
        ELIFECYCLE Command failed with exit code 1.
    files: [web/src/layout/Sidebar.vue, admin/src/main/resources/banner.txt]

- name: held-huiben-reader
  language: zh
  notes:
  - slug: parent-gate-before-exits
    chat: 1
    title: 付费、外链、分享和设置前面都要过家长验证
    category: decision
    keywords: [家长验证, 家长门, 内购, 外链, 分享, 儿童类目审核, parental gate]
    sources: [lib/parent/parent_gate.dart]
    answer: |
      1.3 版因为绘本末页能直接点进购买页被商店拒审，之后定下来：凡是花钱、跳出应用、分享、申请系统权限、改设置的入口，都先 `await ParentGate.ensure(context)`，通过了才继续。

      题目是用大写数字写的两位数乘一位数，每次随机，不配语音。不要换成长按或者滑块，试过，四岁的孩子看一遍就会。通过后三分钟内有效，切到后台或者回到儿童书架立即失效，连错三次冷却一分钟。

      儿童这一侧的界面不出现价格、折扣和倒计时，也不许写「让妈妈买给你」这种怂恿孩子去要的话。没解锁的书只显示一把小锁，点了播一句「请大人来帮忙」，然后才弹验证。
  - slug: child-voice-stays-on-device
    chat: 2
    title: 孩子的录音和个人信息不出设备
    category: decision
    keywords: [录音, 儿童隐私, 跟读, 本地存储, 上传, 第三方SDK, privacy]
    sources: [lib/record/voice_vault.dart]
    answer: |
      和法务过了一遍，隐私政策里也是这么承诺的：孩子的声音、照片、真实姓名和生日不上传，自己的服务器和第三方都不行。跟读评分只用端上的模型，云端评测效果再好也不接。

      录音通过 `VoiceVault` 写到应用私有目录，加密并排除在系统云备份之外，默认 30 天清理，家长点过收藏的才长期保留。所以换手机或者重装以后录音不会跟过去，这是有意的。唯一的出口是家长自己在家长中心导出成文件。

      服务端只存随机的 `child_id`、预设头像编号、年龄段和阅读进度。埋点和崩溃日志里不能带昵称，也不采集广告标识符；新接任何 SDK 之前先抓包，确认它初始化时不往外发设备信息。
  - slug: page-bitmap-decode-budget
    chat: 3
    title: 按原图尺寸解码，低端平板翻几页就闪退
    category: lesson
    keywords: [内存, OOM, 闪退, 图片解码, 预加载, 低端平板, cacheWidth]
    sources: [lib/reader/page_image.dart]
    answer: |
      出版社给的跨页图是 6000×3000，文件不到 1MB，解码后却要 70MB 左右。之前打开一本书就把所有页 `precacheImage`，2GB 内存的学习平板翻到第五六页就被系统杀掉，崩溃平台上没有 Dart 堆栈，只有 logcat 里能看到 `lowmemorykiller`。

      现在书里的图一律用 `PageImage` 组件显示，它按控件的实际物理像素传 `cacheWidth`。内存里只留当前页和前后各一页，翻过去的主动 evict。网格、列表这类一屏多图的地方用书包里自带的 `thumb/` 小图，不要拿大图缩着显示。

      `imageCache` 上限固定 80MB，不要调大，也别指望 `largeHeap`，都试过没用。改了图片相关的代码要在那台旧平板上完整翻完一本再合并。
  - slug: eye-rest-time-limit
    chat: 4
    title: 护眼休息和每日时长怎么算
    category: decision
    keywords: [护眼, 时长限制, 休息提醒, 防沉迷, 计时, 熄屏听书, screen time]
    sources: [lib/guard/screen_time.dart]
    answer: |
      连续看 20 分钟休息 5 分钟，每天默认总共 40 分钟，家长可以在 15 到 90 分钟之间调。额度按孩子档案算而不是按设备算，凌晨四点重置。亮着屏的儿童页面都计时，包括书架和小游戏；熄屏听故事和家长中心不计。

      到点不要立刻打断，内测时孩子哭得很厉害。让他把当前这本读完，最多宽限 3 分钟，再播小熊打哈欠的动画进休息页。所以任何开始新内容的地方，不管是手点的还是自动的，都要先问 `ScreenTime.canStart()`。

      计时用单调时钟累加并且每 10 秒落盘，改系统时间或者杀进程都不会清零。休息页上没有跳过按钮，也不做「完成任务换时长」之类的奖励。
  - slug: pinyin-from-editors-only
    chat: 5
    title: 拼音只用编辑校对过的标注
    category: decision
    keywords: [拼音, 多音字, 注音, 轻声, 变调, pinyin]
    sources: [lib/book/ruby_text.dart]
    answer: 注音和单字读音都取书包里 `text.json` 逐字标好的 `py`，不要用拼音库或 TTS 现转，多音字和轻声错得太多。没有标注的书就不显示拼音，标错了找编辑改内容，客户端不打补丁。
  - slug: narration-cbr-for-highlight
    chat: 5
    title: 旁白用 VBR 的 mp3 会让逐字高亮错位
    category: lesson
    keywords: [旁白, 高亮, 音画同步, VBR, seek, 转码]
    sources: [tools/pack_book.py]
    answer: VBR 的 mp3 在安卓上 seek 不准，跳转后高亮会差出一两个字，校验脚本报 `cue drift exceeds 80ms`。配音先用 `pack_book.py --transcode` 转成固定码率的 m4a，不要手调时间轴或放宽阈值。
  - slug: single-audio-director
    chat: 6
    title: 所有声音都交给 AudioDirector 播
    category: lesson
    keywords: [音频, 播放器, just_audio, 音效, 声音重叠, AudioTrack]
    sources: [lib/audio/audio_director.dart]
    answer: 每个热区各建一个 `AudioPlayer`，孩子连点之后音轨耗尽，报 `AudioFlinger could not create track, status -12`，整个应用都没声了。一律走 `AudioDirector.play(channel, ...)`，它复用播放器，并保证同一时刻只有一路人声。
  - slug: offline-book-licence-lease
    chat: 7
    title: 下载的绘本只有 14 天离线授权
    category: fact
    keywords: [离线, 下载, 版权, 授权到期, 续期, licence]
    sources: [lib/library/lease.dart]
    answer: 按出版社合同，下载的书 14 天内必须联网续一次授权，否则锁住但不删文件。内页不能以明文存盘，也不能出现在对外的图片里，对外只许用封面。
  - slug: prereader-tap-targets
    chat: 1
    title: 儿童界面按不识字、手不准来设计
    category: preference
    keywords: [按钮尺寸, 语音提示, 手势, 低龄, 交互, KidButton]
    sources: [lib/ui/kid_button.dart]
    answer: 儿童侧的按钮用 `KidButton`，至少 64dp，必须有图标和语音提示，不能只靠文字。只用单击和左右滑，不用长按、双击和捏合，出错也不弹文字 toast。
  - slug: progress-merge-per-child
    chat: 7
    title: 阅读进度按孩子存，同步时取并集
    category: decision
    keywords: [阅读进度, 同步, 多孩, 多设备, 冲突合并, progress]
    sources: [lib/sync/progress_merge.dart]
    answer: 进度和贴纸挂在 `child_id` 下，不挂家长账号，很多家庭有两个孩子。多设备冲突时读完的书和贴纸取并集，只有当前页码取最新的，已经得到的贴纸永远不收回。
  tasks:
  - prompt: 做个点字功能，孩子点正文里哪个字就把那个字念出来，上面冒个小气泡显示怎么读
    needs: [pinyin-from-editors-only, single-audio-director]
  - prompt: 读完一本以后生成一张海报，配上书里好看的画面，能发朋友圈的那种
    needs: [parent-gate-before-exits, offline-book-licence-lease]
  - prompt: 阅读页加个总览，把整本书每一页铺成格子，孩子点哪页跳哪页
    needs: [page-bitmap-decode-budget, prereader-tap-targets]
  - prompt: 加个连播，一本讲完自动翻开系列里的下一本
    needs: [eye-rest-time-limit]
  direct:
  - {prompt: "哪些地方要弹家长验证？", needs: parent-gate-before-exits}
  - {prompt: "跟读的录音存哪了，会传服务器吗", needs: child-voice-stays-on-device}
  - {prompt: "锁屏听故事算不算每天的时长", needs: eye-rest-time-limit}
  - {prompt: "两台设备进度不一样的时候以谁为准", needs: progress-merge-per-child}
  indirect:
  - {prompt: "有家长说回老家待了三个礼拜，那边没网，平板里的书后来全打不开了", needs: offline-book-licence-lease}
  - {prompt: "奶奶想在自己手机上登录就能听到孙女昨天念的那段，好做吗", needs: child-voice-stays-on-device}
  - {prompt: "新上的那套恐龙书，拖一下进度条，嘴里念的和变色的字就对不上了", needs: narration-cbr-for-highlight}
  - {prompt: "差评说看着看着就回到桌面了，都是几百块的学习机，后台啥也没收到", needs: page-bitmap-decode-budget}
  errors:
  - command: flutter run -d tablet
    output: |
      I/flutter ( 8123): sticker tapped: duck
      I/ExoPlayerImpl( 8123): Init 5c1e9a2
      I/flutter ( 8123): sticker tapped: duck
      E/AudioTrack( 8123): createTrack_l(0): AudioFlinger could not create track, status: -12 output 0
      E/ExoPlayerImplInternal( 8123): Playback error
      E/flutter ( 8123): Unhandled Exception: (1) MediaCodecAudioRenderer error
    needs: single-audio-director
  - command: python tools/verify_book.py content/little-hedgehog
    output: |
      检查 little-hedgehog（18 页）
      图片 ok
      文本 ok
      p07.mp3: cue drift exceeds 80ms (seek 12.40s, got 12.87s)
      p11.mp3: cue drift exceeds 80ms (seek 9.15s, got 9.52s)
      校验未通过：2 处
    needs: narration-cbr-for-highlight
  - command: adb logcat -d | tail -n 6
    output: |
      I/flutter ( 6610): open jigsaw picker, 24 pages
      I/Choreographer( 6610): Skipped 143 frames!  The application may be doing too much work on its main thread.
      I/lowmemorykiller(  412): Kill 'app.xiaoxiong.huiben' (6610), uid 10187, oom_score_adj 0 to free 1184320kB rss
      I/ActivityManager(  988): Process app.xiaoxiong.huiben (pid 6610) has died: fg TOP
    needs: page-bitmap-decode-budget
  files:
  - {path: lib/guard/screen_time.dart, needs: [eye-rest-time-limit]}
  - {path: lib/record/voice_vault.dart, needs: [child-voice-stays-on-device]}
  unrelated:
    prompts: ["书架背景色换成 FFF6E5", "这个 widget 太长了，拆成三个", "版本号改成 2.4.1", "家长中心常见问题里「帐号」统一成「账号」", "dart 里 late 和 final 能一起用吗", "给绘本分类的枚举补上注释"]
    errors:
    - command: flutter analyze
      output: |
        Analyzing huiben...
          error • The named parameter 'colour' isn't defined • lib/about/about_page.dart:41:15 • undefined_named_parameter
        1 issue found. (ran in 3.2s)
    - command: flutter pub get
      output: |
        Resolving dependencies...
        Because huiben depends on flutter_localizations from sdk which depends on intl 0.19.0, intl 0.19.0 is required.
        So, because huiben depends on intl ^0.18.1, version solving failed.
    files: [lib/theme/palette.dart, analysis_options.yaml]

- name: held-museum-catalogue
  language: en
  notes:
  - slug: accession-number-parts-and-order
    chat: 1
    title: Accession numbers are permanent strings with their own sort key
    category: decision
    keywords: [accession number, natural sort, parts, former number, registrar, 藏品编号, 排序]
    sources: [app/models/accession_number.rb]
    answer: |
      The form is year.lot.item with an optional part letter, such as `1962.14.3b` for the lid of a teapot. The number is painted on the thing itself, so it is never changed or reused.

      - Parse with `AccessionNumber.parse`. It also understands the pre-1931 ledger style (`A-417`) and the `X.` numbers given to things found in the store without paperwork.
      - Always order by `accession_sort_key`, where each segment is zero padded. Ordering by the string puts .10 ahead of .2.
      - Treat it as text everywhere, spreadsheet cells included: `1987.10` and `1987.1` are different gifts.
      - When two records prove to be one object, the losing number goes to `former_numbers` and must still resolve in lookups.
  - slug: deaccession-keeps-the-record
    chat: 1
    title: Deaccessioned objects keep their record
    category: decision
    keywords: [deaccession, disposal, destroy, trustees, holdings, 注销, 退藏]
    sources: [app/models/deaccession.rb]
    answer: Never destroy a `CollectionObject`. Anything sold, returned or lost for good gets a `Deaccession` with the trustees' minute reference. Counts and worklists must start from the `.held` scope, as there is no default scope.
  - slug: public-view-field-allowlist
    chat: 2
    title: Anything leaving the building goes through PublicRecord
    category: decision
    keywords: [public site, allowlist, valuation, anonymous donor, sensitive, publish, 公开, 脱敏]
    sources: [app/presenters/public_record.rb]
    answer: |
      Settled with the registrar and head of security. The website, feeds, partner exports and gallery kiosks select from `CollectionObject.publishable` and render only what `PublicRecord` exposes. No `as_json` on the model.

      Never exposed: insurance value, purchase price, room or shelf in storage, and the coordinates of archaeological find spots (county only). Location is either a gallery name or "Not on view".

      Use `credit_line` exactly as written rather than building one from the donor, since about 300 donors asked not to be named.

      Records marked `culturally_restricted` are left out altogether, even from facet counts, and their URLs answer 404. Only the community liaison can lift that flag; curator approval is not enough.
  - slug: object-dates-as-year-ranges
    chat: 3
    title: Production dates are display text plus an earliest and latest year
    category: decision
    keywords: [production date, circa, year range, BCE, undated, century, 年代, 断代]
    sources: [app/models/production_date.rb]
    answer: |
      Few objects have an exact date, so there is no Date column. We keep `date_text` as the curator wrote it and derive the integers `year_from` and `year_to` with `ProductionDate.parse`.

      "c. 1850" widens by ten years each way, "1850s" is 1850 to 1859, and "19th century" is 1800 to 1899. BCE years are negative, with no year zero. "Undated" leaves both nil; don't fall back on the year of acquisition.

      Filters match on overlap, not containment, because curators would rather see too much than miss something. Chronological order uses the midpoint with nils last. Show only `date_text` to readers: the derived years look more certain than they are.
  - slug: object-moves-append-only
    chat: 4
    title: Location changes are Movement rows
    category: decision
    keywords: [movement, location, crate, shelf, audit trail, 库位, 移库]
    sources: [app/services/movements/record.rb]
    answer: Change where something is only with `Movements::Record.call`, passing the handler and a reason; `current_location_id` is a cache rebuilt nightly from those rows. Moving a crate writes a movement for every object inside it.
  - slug: image-rights-size-caps
    chat: 2
    title: Image size depends on the rights status
    category: fact
    keywords: [copyright, image rights, thumbnail, download, public domain, 版权, 图片]
    sources: [app/models/image_rights.rb]
    answer: Owning a work doesn't mean we own its copyright. Get outward-facing images from `ImageRights.variant_for`, which gives 3000 px for public domain, 1200 px for licensed, and 400 px with no download for in-copyright or unknown.
  - slug: master-tiff-vips-memory
    chat: 5
    title: Master TIFFs killed the workers when variants were made from them
    category: lesson
    keywords: [TIFF, libvips, Active Storage, out of memory, Sidekiq, derivative, 内存, 缩略图]
    sources: [app/jobs/access_copy_job.rb]
    answer: |
      Sidekiq kept dying with exit 137, sometimes after `VipsJpeg: Insufficient memory`. The studio's masters are 16-bit TIFFs of up to 2 GB, and ten threads were each calling `master.variant(...)`. Loan reminders and everything else on the default queue died along with them.

      Now only `AccessCopyJob` opens a master. It runs on the `imaging` queue with concurrency 1, loads with `access: :sequential` and writes a 4000 px JPEG converted to sRGB (without the conversion, reds come out brown in browsers).

      All thumbnails, crops and PDFs start from `photo.access_copy`. If that isn't attached yet, show the placeholder and don't fall back to the master. Doubling the RAM was tried and only delayed the crash.
  - slug: legacy-register-cp1252
    chat: 6
    title: Exports from the old register are Windows-1252
    category: lesson
    keywords: [encoding, CSV import, Windows-1252, invalid byte sequence, legacy, 编码, 乱码]
    sources: [lib/legacy/reader.rb]
    answer: Imports failed with `Invalid byte sequence in UTF-8` because the old desktop register writes Windows-1252. Open its files with `Legacy::Reader`, which transcodes. Don't use `scrub`; it ate the accents in 900 makers' names.
  - slug: thesaurus-terms-seeded-in-specs
    chat: 7
    title: Specs need the thesaurus loaded for materials and techniques
    category: lesson
    keywords: [thesaurus, controlled vocabulary, RSpec, factory, preferred term, 词表, 测试]
    sources: [spec/support/thesaurus.rb]
    answer: Factories raise `is not a preferred term` when the vocabulary tables are empty. Tag the example group `:thesaurus` to load the small fixture; don't create Term rows by hand or skip validation.
  - slug: maker-attribution-qualifiers
    chat: 3
    title: Maker names are always shown with their qualifier
    category: preference
    keywords: [attribution, maker, artist, workshop of, qualifier, 作者, 归属]
    sources: [app/models/attribution.rb]
    answer: Print `attribution.display_name`, never `maker.name`. Dropping "after", "workshop of" or "attributed to" claims that a copy is an original, and an object may have several attributions or none.
  tasks:
  - prompt: The regional heritage portal wants a nightly JSON feed of our ceramics, with a picture for each. Can you set that up?
    needs: [public-view-field-allowlist, image-rights-size-caps]
  - prompt: store team needs a screen where they scan a bunch of barcodes, then scan a shelf, and everything is now on that shelf
    needs: [object-moves-append-only]
  - prompt: Make a staff PDF checklist of all the paintings we own, in number order, with a small photo on each row.
    needs: [accession-number-parts-and-order, deaccession-keeps-the-record, master-tiff-vips-memory]
  - prompt: Add a from/to year slider to the visitor search page, with a little histogram above it.
    needs: [object-dates-as-year-ranges, public-view-field-allowlist]
  direct:
  - {prompt: "how wide is circa for us, 5 years or 10?", needs: object-dates-as-year-ranges}
  - {prompt: "biggest image we can serve if it's still in copyright?", needs: image-rights-size-caps}
  - {prompt: "remind me what happens to the row when something's deaccessioned", needs: deaccession-keeps-the-record}
  - {prompt: "what charset are the dumps from the old system in", needs: legacy-register-cp1252}
  indirect:
  - {prompt: "I put the astrolabe in Gallery 4 from the console yesterday and this morning it says basement again", needs: object-moves-append-only}
  - {prompt: "curator is furious, the new kiosk makes it look like the master painted that harbour scene himself and it's a pupil's copy", needs: maker-attribution-qualifiers}
  - {prompt: "a researcher says our link to the ceremonial mask is dead but I can open it fine in admin", needs: public-view-field-allowlist}
  - {prompt: "why does 2004.7.11 come before 2004.7.2 on the loans page", needs: accession-number-parts-and-order}
  errors:
  - command: bin/rails "import:textiles[tmp/textiles_batch3.csv]"
    output: |
      Importing tmp/textiles_batch3.csv
      bin/rails aborted!
      CSV::InvalidEncodingError: Invalid byte sequence in UTF-8 in line 212.
      /srv/vitrine/lib/tasks/import.rake:48:in `block (2 levels) in <main>'
      Tasks: TOP => import:textiles
      (See full trace by running task with --trace)
    needs: legacy-register-cp1252
  - command: bundle exec rspec spec/requests/loans_spec.rb
    output: |
      ..F
      Failures:
        1) Loans POST /loans adds an object to an outgoing loan
           Failure/Error: let(:bowl) { create(:collection_object, material: "stoneware") }
           ActiveRecord::RecordInvalid:
             Validation failed: Material is not a preferred term
           # ./spec/requests/loans_spec.rb:9:in `block (2 levels) in <top (required)>'
      3 examples, 1 failure
    needs: thesaurus-terms-seeded-in-specs
  - command: docker compose logs worker --tail 5
    output: |
      worker-1  | pid=7 tid=4kq class=ContactSheetJob jid=91be02 INFO: start
      worker-1  | pid=7 tid=4m2 class=ContactSheetJob jid=c7d410 INFO: start
      worker-1  | Disk Storage (9214.6ms) Downloaded file from key: masters/tapestry_0042.tif
      worker-1  | Disk Storage (8870.1ms) Downloaded file from key: masters/tapestry_0043.tif
      worker-1 exited with code 137
    needs: master-tiff-vips-memory
  files:
  - {path: app/presenters/public_record.rb, needs: [public-view-field-allowlist]}
  - {path: app/models/production_date.rb, needs: [object-dates-as-year-ranges]}
  unrelated:
    prompts: ["squash those last three commits", "footer still has the old museum opening hours, it's 10 to 5 now", "make the Save button on the object form sticky", "has_many through vs habtm, short version", "the staff login page needs a show password toggle", "rename the Exhibitions tab to What's On"]
    errors:
    - command: bin/rails server
      output: |
        => Booting Puma
        => Rails 7.1.3 application starting in development
        A server is already running (pid: 40218, file: /srv/vitrine/tmp/pids/server.pid).
        Exiting
    - command: bundle exec rubocop app/helpers
      output: |
        Inspecting 6 files
        ..C...
        app/helpers/objects_helper.rb:17:121: C: Layout/LineLength: Line is too long. [134/120]
        6 files inspected, 1 offense detected
    files: [app/javascript/controllers/dropdown_controller.js, config/initializers/inflections.rb]

- name: held-newsletter-sender
  language: en
  notes:
  - slug: suppression-checked-at-handoff
    chat: 1
    title: Suppressions are checked right before each message goes out
    category: decision
    keywords: [suppression, hard bounce, complaint, blocklist, send time, 退信, 屏蔽名单]
    sources: [internal/suppress/check.go]
    answer: |
      A big campaign takes hours, so filtering when the audience is built isn't enough. Every path that hands a message to the MTA calls `suppress.Check` just before it, previews and resends included.

      - A hard bounce blocks the address for all publishers.
      - A spam complaint blocks it for that publisher, for good.
      - An unsubscribe covers one list only.
      - Five soft bounces in a row, on different campaigns, count as a hard one.

      Importing or editing a contact never clears an entry. Only the reader can, by confirming a fresh signup, and never for a complaint. Entries are keyed by a hash of the address so that they outlive erasure of the contact. If the lookup fails, requeue the message rather than sending it.
  - slug: unsubscribe-get-never-mutates
    chat: 1
    title: Links in mail must not change anything on GET
    category: lesson
    keywords: [unsubscribe, link scanner, GET, POST, one-click, prefetch, 退订]
    sources: [internal/web/unsubscribe.go]
    answer: A corporate link scanner followed every URL in an issue and unsubscribed 600 people in a minute. Any link we put in mail now shows a page on GET and acts only on POST, the List-Unsubscribe one-click endpoint included.
  - slug: mailbox-provider-throttle-groups
    chat: 2
    title: 421 deferrals came from throttling by domain instead of by MX group
    category: lesson
    keywords: [throttle, "421", deferral, MX, rate limit, warm-up, IP reputation, 限速]
    sources: [internal/throttle/groups.go]
    answer: |
      We got `421 4.7.28 unusual rate of mail` for six hours. The limiter was keyed on the recipient's domain, but thousands of company domains are hosted by the same mailbox provider, which sees only the total.

      Buckets are now per (sending IP, MX group) and shared between workers through Redis. Call `throttle.Wait` before every SMTP transaction. On a 421, halve that group's rate and rest it for 15 minutes. A deferral is not a bounce and must not count against the subscriber.

      Never retry from another IP: that looks like snowshoeing and got a second address listed. More goroutines don't help either. A new IP starts at 500 messages a day and doubles every third day while complaints stay under 0.1%.
  - slug: machine-opens-not-engagement
    chat: 3
    title: Opens are not evidence of engagement
    category: decision
    keywords: [open rate, tracking pixel, privacy proxy, engagement, inactive, clicks, 打开率]
    sources: [internal/stats/engagement.go]
    answer: |
      About half of pixel loads come from privacy proxies that fetch images whether or not anyone looks, while people who block images read without ever registering. We store every event but tag it `machine` or `human` at ingest.

      Anything that makes a decision (segments, automations, test winners, list cleaning) uses human clicks and replies through `engagement.LastActive`, never opens. A click within 10 seconds of delivery, or on the hidden canary link, is tagged machine.

      Inactive means no such signal for 180 days and at least 10 issues delivered in that time. The dashboard still shows opens, human only and labelled "estimated", so our figure is lower than what publishers saw in their previous tool. That's expected.
  - slug: campaign-revision-pinned-on-schedule
    chat: 4
    title: Scheduling pins an immutable revision of the issue
    category: decision
    keywords: [campaign, revision, snapshot, schedule, draft, web archive, 快照, 定时发送]
    sources: [internal/campaign/revision.go]
    answer: |
      Pressing Schedule copies subject, body, template and link table into `campaign_revisions`. Workers and the web archive read only that row and never the draft, because autosave once sent a half-typed sentence to the second half of a list.

      Editing afterwards changes nothing until the publisher presses Update, which pins a new revision. That is refused once the state is `sending`; they must pause first, and those already delivered are not mailed again.

      Every delivery row records its `revision_id`. Follow-ups and forwards reuse the revision originally sent. The one thing that can change afterwards is a tracked link's destination, through `link_overrides`. The audience is not part of the snapshot and is resolved when sending starts.
  - slug: imported-contacts-need-consent
    chat: 5
    title: New contacts start as pending unless consent is on record
    category: decision
    keywords: [double opt-in, consent, import, pending, confirmation, 订阅确认]
    sources: [internal/contacts/consent.go]
    answer: Contacts from any source start as `pending` and get one confirmation mail. They may be created `active` only when the row carries both `consented_at` and `consent_source`; a publisher's say-so isn't enough.
  - slug: dkim-sign-after-rewrites
    chat: 6
    title: DKIM signing is the last step of the pipeline
    category: lesson
    keywords: [DKIM, body hash, signature, footer, CRLF, pipeline, 签名]
    sources: [internal/mime/pipeline.go]
    answer: '`body hash did not verify` came from appending the footer after signing. Anything that touches the body goes before `Encode` and `Sign` in `mime.Pipeline`; after that the bytes are read-only.'
  - slug: pgx-pooler-exec-mode
    chat: 7
    title: Open the database with store.Open because of PgBouncer
    category: lesson
    keywords: [pgx, PgBouncer, prepared statement, 42P05, connection pool, 连接池]
    sources: [internal/store/open.go]
    answer: Binaries that call `pgxpool.New` themselves fail on staging with `prepared statement already exists`, since our PgBouncer runs in transaction mode. Use `store.Open`, which sets `QueryExecModeExec`.
  - slug: issue-html-clipping-budget
    chat: 4
    title: Rendered HTML has to stay under 95 KB
    category: fact
    keywords: [clipping, message size, inline CSS, HTML, truncated, 邮件大小]
    sources: [internal/render/budget.go]
    answer: Big webmail clients clip at about 100 KB, hiding the footer and pixel. Our limit is 95 KB, measured with `render.Budget` after CSS inlining and link rewriting, which together roughly double the size.
  - slug: subscriber-addresses-out-of-logs
    chat: 5
    title: No subscriber addresses in logs
    category: preference
    keywords: [logging, PII, slog, redact, email address, 日志, 脱敏]
    sources: [internal/logx/redact.go]
    answer: Log `contact_id`, never the address. Pass SMTP replies through `logx.Redact` first, because servers echo the recipient back.
  tasks:
  - prompt: Publishers keep asking for "send again to people who ignored it", 3 days after the original. Build the backend for that.
    needs: [machine-opens-not-engagement, campaign-revision-pinned-on-schedule, suppression-checked-at-handoff]
  - prompt: write a small cmd/ tool that loads a customer's CSV of readers from their old platform into a list, I'll run it on staging first
    needs: [imported-contacts-need-consent, pgx-pooler-exec-mode, suppression-checked-at-handoff]
  - prompt: Add a thumbs up / thumbs down poll block writers can drop into an issue. One vote per reader.
    needs: [unsubscribe-get-never-mutates]
  - prompt: Our biggest list takes 5 hours to go out. Get it under one.
    needs: [mailbox-provider-throttle-groups]
  direct:
  - {prompt: "is a hard bounce global or per publisher?", needs: suppression-checked-at-handoff}
  - {prompt: "what's the ramp for warming a fresh IP", needs: mailbox-provider-throttle-groups}
  - {prompt: "when can an import skip double opt in", needs: imported-contacts-need-consent}
  - {prompt: "ok to log the recipient's email at debug level?", needs: subscriber-addresses-out-of-logs}
  indirect:
  - {prompt: "she fixed the typo at 8:40, it went out at 9 with the typo still in it", needs: campaign-revision-pinned-on-schedule}
  - {prompt: "new customer says they got 58% at their last provider and only 31% with us, wants to know if we're landing in spam", needs: machine-opens-not-engagement}
  - {prompt: "readers of the long Sunday digest say it just stops halfway with a 'view entire message' link", needs: issue-html-clipping-budget}
  - {prompt: "he's deleted and re-added this guy three times and the guy still gets nothing", needs: suppression-checked-at-handoff}
  errors:
  - command: go test ./internal/mime/...
    output: |
      --- FAIL: TestSponsorBannerRoundTrip (0.03s)
          sponsor_test.go:71: verify: dkim: body hash did not verify
      FAIL
      FAIL    quillpost/internal/mime    0.412s
      FAIL
    needs: dkim-sign-after-rewrites
  - command: go run ./cmd/recount -env staging
    output: |
      time=14:02:11 level=INFO msg="recounting lists" total=1840 workers=8
      time=14:02:11 level=ERROR msg="count failed" list_id=17 err="ERROR: prepared statement \"stmtcache_5be1c09a\" already exists (SQLSTATE 42P05)"
      exit status 1
    needs: pgx-pooler-exec-mode
  - command: go run ./cmd/qctl status --campaign 8812
    output: |
      campaign 8812  state=sending  elapsed=2h14m
      delivered 41207   deferred 96330   failed 118
      top replies:
        95871  421 4.7.28 Unusual rate of mail from your IP address, temporarily limited
          459  452 4.2.2 Mailbox full
    needs: mailbox-provider-throttle-groups
  files:
  - {path: internal/stats/engagement.go, needs: [machine-opens-not-engagement]}
  - {path: internal/web/unsubscribe.go, needs: [unsubscribe-get-never-mutates]}
  unrelated:
    prompts: ["make these table driven", "add a --version flag to the server binary", "campaign list page should show 50 per page not 20", "errors.Is or errors.As here?", "let publishers upload an avatar on their profile page", "yep that works, carry on"]
    errors:
    - command: go build ./...
      output: |
        # quillpost/internal/web
        internal/web/profile.go:9:2: "strconv" imported and not used
        internal/web/profile.go:54:3: declared and not used: avatar
    - command: go test ./internal/slug
      output: |
        --- FAIL: TestFromTitle (0.00s)
            slug_test.go:28: FromTitle("Issue #12: Spring!") = "issue-12-spring-", want "issue-12-spring"
        FAIL
        FAIL    quillpost/internal/slug    0.006s
    files: [internal/web/healthz.go, .golangci.yml]

- name: held-running-coach-watch
  language: en
  notes:
  - slug: live-pace-smoothing-window
    chat: 1
    title: Live pace is smoothed, and alerts wait before firing
    category: decision
    keywords: [pace, smoothing, GPS noise, rolling window, alert, lap pace, 配速]
    sources: [core/src/main/kotlin/pace/PaceEstimator.kt]
    answer: |
      Raw GPS speed swings by a minute per km between tall buildings, so nothing shown or spoken may use it. Read `PaceEstimator.current`, a 12 second rolling window that drops fixes with accuracy worse than 20 m and fills in from cadence times learned stride length.

      The price is that it trails a real change by 8 to 10 seconds. We tested a 5 second window on the track and everyone hated the jitter. For reps shorter than 60 seconds, show lap average instead.

      Too-fast and too-slow alerts fire only after 15 continuous seconds outside the target band, never in the first 20 seconds of a step, and at most once every 45 seconds. Below 0.8 m/s the estimator returns null and the screen shows dashes.
  - slug: run-values-stored-in-si
    chat: 1
    title: Metres and seconds inside, units only at the edge
    category: preference
    keywords: [units, miles, kilometres, value class, formatter, 单位, 英里]
    sources: [core/src/main/kotlin/units/UnitFormatter.kt]
    answer: Store and pass `Meters` and `MetersPerSecond`. Convert only in `UnitFormatter`, and take split length from `prefs.splitDistance` instead of hardcoding 1000, since a third of our runners use miles.
  - slug: weekly-volume-ramp-guard
    chat: 2
    title: Limits every training plan change has to pass
    category: decision
    keywords: [training plan, weekly volume, missed workout, rest day, taper, injury, 训练计划, 跑量]
    sources: [core/src/main/kotlin/plan/LoadGuard.kt]
    answer: |
      From our coaching adviser. Whatever creates or rearranges a plan must run it through `LoadGuard.validate`, including changes the runner asks for.

      1. Weekly distance rises at most 8% over the average actually completed in the last three weeks, not over what was planned.
      2. Hard sessions (intervals, tempo, long run) are at least 48 hours apart.
      3. Every fourth week drops to 75%.
      4. A missed session may slide within its own week if rule 2 holds; otherwise it is dropped. Its distance is never added to other days.
      5. Nothing may be added in the last 14 days before a race.

      After ten or more days without a run, restart at 60% of the earlier volume with easy runs only for a week.
  - slug: heart-rate-reserve-zones
    chat: 2
    title: Zones use heart rate reserve and are saved with each run
    category: fact
    keywords: [heart rate, zones, Karvonen, resting HR, max HR, 心率区间]
    sources: [core/src/main/kotlin/hr/Zones.kt]
    answer: Zones come from heart rate reserve, not percent of max, so our boundaries sit higher than in most apps. Each run stores the boundaries in force that day; history must use `run.zoneSnapshot` and not the current profile.
  - slug: spoken-cues-through-cuequeue
    chat: 3
    title: All speech and vibration goes through CueQueue
    category: decision
    keywords: [voice cue, TTS, haptics, audio focus, ducking, headphones, 语音播报, 震动]
    sources: [wear/src/main/kotlin/cues/CueQueue.kt]
    answer: Post to `CueQueue` and never call TextToSpeech or Vibrator directly. It ducks music and restores it afterwards, drops cues older than 5 seconds, and vibrates instead of speaking when no headphones are connected.
  - slug: ambient-mode-stalls-timers
    chat: 4
    title: Coroutine timers stall once the watch dozes
    category: lesson
    keywords: [ambient mode, doze, delay, interval timer, elapsedRealtime, foreground service, 息屏, 计时]
    sources: [wear/src/main/kotlin/session/SessionScheduler.kt]
    answer: |
      Interval steps ended up to 40 seconds late in the field, but never on the emulator or the charger. The countdown was a `delay(1000)` loop in a ViewModel, and the CPU suspends soon after the screen dims.

      Anything timed during a run now lives in `ExerciseService` and registers with `SessionScheduler.at(activeDuration)`. It sets an exact wakeup alarm from `elapsedRealtime` and shifts it across pauses. Don't count ticks, and don't use wall-clock time, which jumps when the watch syncs with the phone.

      The UI only renders state and may refresh as rarely as once a minute in ambient. A wake lock for the whole run was rejected: it took battery use from 11% to 26% an hour. `DozeTimingTest` forces idle and allows 1 second of drift.
  - slug: finished-runs-sync-as-assets
    chat: 5
    title: Runs go to the phone as Assets and stay until acknowledged
    category: lesson
    keywords: [Data Layer, sync, Asset, DATA_ITEM_TOO_LARGE, phone, outbox, 同步]
    sources: [wear/src/main/kotlin/sync/RunOutbox.kt]
    answer: |
      Runs over about 70 minutes never reached the phone. The samples were in the DataMap, which is capped at 100 KB, and `putDataItem` failed with `DATA_ITEM_TOO_LARGE` inside a swallowed Task.

      The DataItem now carries only the id, a summary and a checksum. Anything that grows with duration or distance, in either direction, is gzipped protobuf attached as an `Asset`. MessageClient is no alternative, because it drops the message when the other side is out of range and most people leave the phone at home.

      A successful put means queued, not delivered. The watch keeps a run in `RunOutbox` until the phone writes `/ack/<runId>` with the same checksum, and nothing may delete an unacknowledged run, however old.
  - slug: room-schema-no-destructive-fallback
    chat: 6
    title: Every Room entity change needs a version bump and a migration
    category: lesson
    keywords: [Room, migration, identity hash, schema, data loss, 数据库迁移]
    sources: [wear/src/main/kotlin/db/RunDatabase.kt]
    answer: '`Room cannot verify the data integrity` means an entity changed without a version bump. Add a Migration and commit the schema JSON. Never use `fallbackToDestructiveMigration`, which wiped unsynced runs for the beta group.'
  - slug: shared-routes-trim-endpoints
    chat: 7
    title: Shared routes hide where the run starts and ends
    category: decision
    keywords: [privacy zone, route, share, GPX, map, home address, 轨迹, 隐私]
    sources: [core/src/main/kotlin/route/PrivacyTrim.kt]
    answer: Any track that other people can see, as an image or a file, goes through `PrivacyTrim.apply`. It cuts 200 to 500 m off each end, fixed per run. Distance and time totals stay untrimmed.
  - slug: run-screen-ignores-touch
    chat: 3
    title: No single-tap actions during a run
    category: preference
    keywords: [touch, long press, hardware button, rain, accidental tap, 误触]
    sources: [wear/src/main/kotlin/ui/ActiveRunScreen.kt]
    answer: Rain and wet sleeves register as taps. Controls on the active run screen use a hardware button or `HoldToConfirm` (1.5 s), never a plain `onClick`.
  tasks:
  - prompt: Add a reminder to take a gel every 35 minutes on long runs.
    needs: [ambient-mode-stalls-timers, spoken-cues-through-cuequeue]
  - prompt: I want a "can't run today" option on the plan screen that sorts out the rest of the week for you
    needs: [weekly-volume-ramp-guard]
  - prompt: Race mode. User picks a goal time, and the watch tells them when they're going too quick and reads out each split.
    needs: [live-pace-smoothing-window, spoken-cues-through-cuequeue, run-values-stored-in-si]
  - prompt: build a post-run card people can put on their socials, with the map, distance and avg pace
    needs: [shared-routes-trim-endpoints, run-values-stored-in-si]
  direct:
  - {prompt: "how much is mileage allowed to go up week to week", needs: weekly-volume-ramp-guard}
  - {prompt: "are our HR zones % of max or something else?", needs: heart-rate-reserve-zones}
  - {prompt: "how many seconds do we average pace over", needs: live-pace-smoothing-window}
  - {prompt: "why Assets and not MessageClient for getting runs to the phone?", needs: finished-runs-sync-as-assets}
  indirect:
  - {prompt: "watch storage is filling up, let's just bin anything older than 30 days", needs: finished-runs-sync-as-assets}
  - {prompt: "the new cooldown countdown is spot on at my desk but outside it ran half a minute over", needs: ambient-mode-stalls-timers}
  - {prompt: "tester got caught in a downpour and it skipped three of her reps by itself", needs: run-screen-ignores-touch}
  - {prompt: "user did a full loop from his front door but the picture he posted has a gap in it", needs: shared-routes-trim-endpoints}
  errors:
  - command: adb logcat -d -s AndroidRuntime
    output: |
      E AndroidRuntime: FATAL EXCEPTION: DefaultDispatcher-worker-2
      E AndroidRuntime: Process: app.stridewell.wear, PID: 6120
      E AndroidRuntime: java.lang.IllegalStateException: Room cannot verify the data integrity. Looks like you've changed schema but forgot to update the version number. Expected identity hash: 7c1e90ab, found: 02fd44c3
      E AndroidRuntime:     at androidx.room.RoomOpenHelper.checkIdentity(RoomOpenHelper.kt:146)
      E AndroidRuntime:     at app.stridewell.db.ShoeDao_Impl.all(ShoeDao_Impl.kt:58)
    needs: room-schema-no-destructive-fallback
  - command: adb logcat -d -s CourseSender
    output: |
      D CourseSender: sending course id=311 points=9420
      W CourseSender: put failed
      W CourseSender: com.google.android.gms.common.api.ApiException: 4003: DATA_ITEM_TOO_LARGE
      W CourseSender:     at com.google.android.gms.common.internal.ApiExceptionUtil.fromStatus(Unknown Source:3)
    needs: finished-runs-sync-as-assets
  - command: ./gradlew :wear:connectedDebugAndroidTest
    output: |
      Starting 14 tests on Wear_Round_API_34
      app.stridewell.session.DozeTimingTest > walkBreakEndsOnTime FAILED
          java.lang.AssertionError: expected step end at 90000 ms (+/- 1000) but was 127412 ms
          at app.stridewell.session.DozeTimingTest.walkBreakEndsOnTime(DozeTimingTest.kt:83)
      > Task :wear:connectedDebugAndroidTest FAILED
      BUILD FAILED in 4m 12s
    needs: ambient-mode-stalls-timers
  files:
  - {path: core/src/main/kotlin/plan/LoadGuard.kt, needs: [weekly-volume-ramp-guard]}
  - {path: wear/src/main/kotlin/cues/CueQueue.kt, needs: [spoken-cues-through-cuequeue]}
  unrelated:
    prompts: ["run ktlint and fix whatever it says", "the watch launcher icon looks off centre", "sealed class or enum for the onboarding pages?", "add an open source licences entry to the phone app's About screen", "give me three friendlier wordings for 'No runs yet'", "move the dependency versions into the toml catalog"]
    errors:
    - command: ./gradlew :phone:compileDebugKotlin
      output: |
        > Task :phone:compileDebugKotlin FAILED
        e: phone/src/main/kotlin/about/AboutScreen.kt:41:13 Unresolved reference 'Spacer'.
        BUILD FAILED in 9s
    - command: ./gradlew :wear:processDebugResources
      output: |
        > Task :wear:processDebugResources FAILED
        Android resource linking failed
        wear/src/main/AndroidManifest.xml:24: error: resource mipmap/ic_runner_round (aka app.stridewell.wear:mipmap/ic_runner_round) not found.
        BUILD FAILED in 5s
    files: [phone/src/main/kotlin/about/AboutScreen.kt, gradle/wrapper/gradle-wrapper.properties]

- name: held-contract-esign
  language: en
  notes:
  - slug: signed-pdf-incremental-only
    chat: 1
    title: Re-saving a signed PDF breaks the earlier signatures
    category: lesson
    keywords: [PDF, ByteRange, incremental update, pdf-lib, digest mismatch, seal, 签章, 验签]
    sources: [src/pdf/incremental-writer.ts]
    answer: |
      Readers showed "document has been altered" and our verifier reported `ByteRange digest mismatch` for the first signer. We had loaded the file in pdf-lib to add a page footer, and `save()` rewrites every object.

      Flattening, compression, stamps and page merges all happen in `PrepareService`, before the envelope is sent. From the first signature on, bytes may only be appended, through `IncrementalWriter`, and only to fill fields that already exist. After the final seal nothing is added at all.

      Downloads stream the stored object untouched. If someone needs a watermarked, merged or smaller version, make a separate file with `renderCourtesyCopy`, which strips the digital signatures and prints "Copy" on each page.
  - slug: envelope-routing-groups
    chat: 2
    title: Recipients act in routing groups, and what may change after sending
    category: decision
    keywords: [routing order, signer, envelope, decline, reassign, cc, 签署顺序]
    sources: [src/envelopes/routing.service.ts]
    answer: |
      Recipients with the same `routingOrder` sign in parallel, and the next group is activated when all of them have finished. Until then a later recipient gets no mail, no link and no sight of the document. Ask `RoutingService.activeRecipients()` whose turn it is; `status = 'pending'` also matches people further down.

      CC recipients hear from us only on completion. One decline ends the envelope for everyone.

      After sending, the sender may replace someone who hasn't signed yet. That creates a new recipient row in the same group and marks the old one `superseded`; never overwrite the name or email. Changing the document, the fields or the order means voiding and sending a new envelope, with everyone signing again.
  - slug: signer-link-token-exchange
    chat: 3
    title: Signing links hold a hashed, short-lived token
    category: decision
    keywords: [signing link, token, expiry, session, OTP, revoke, 签署链接]
    sources: [src/signing/link.service.ts]
    answer: |
      Signers have no accounts, so the link is the credential. It holds 32 random bytes and we keep only the SHA-256, which means an existing link can't be looked up or shown again. We ruled out JWTs because they can't be revoked.

      Every message that needs a link calls `LinkService.rotate(recipientId)`, which kills that recipient's earlier links and sessions. A link lasts 7 days, whatever the envelope's own deadline. Pressing Continue swaps it for a 30 minute cookie session, after an SMS code if the sender asked for one.

      Links go only to the recipient's own address or phone. They never appear in API responses, webhooks or the support console, as anyone holding one could sign in that person's name.
  - slug: evidence-log-hash-chain
    chat: 4
    title: Envelope events are a hash chain written in the same transaction
    category: decision
    keywords: [audit trail, hash chain, evidence, append-only, certificate of completion, 审计, 存证]
    sources: [src/evidence/evidence.service.ts]
    answer: |
      Everything that happens to an envelope (sent, viewed, reminded, reassigned, signed, declined, voided, downloaded) is recorded with `EvidenceService.append(manager, event)`, in the same transaction as the change. Not from an event listener or a queue: counsel needs it to be impossible to have one without the other.

      Each row includes the hash of the one before, so `append` locks the envelope row, and rows are never updated, deleted or backfilled. Fix a mistake by appending a `correction` that points at it.

      Record the real actor (`system` for jobs, the staff id when support acts for a customer), the IP and the database's UTC time. The certificate of completion is printed from this table alone.
  - slug: tenant-context-in-bull-jobs
    chat: 5
    title: Background work must enter a tenant context
    category: lesson
    keywords: [tenant, row level security, BullMQ, cron, AsyncLocalStorage, 多租户]
    sources: [src/tenancy/tenant-context.ts]
    answer: Processors and crons have no request, so row level security hides everything and TypeORM throws `EntityNotFoundError` for rows that exist. Put `orgId` in the job data and wrap the handler in `TenantContext.run`; don't use the bypass role.
  - slug: field-positions-pdf-points
    chat: 1
    title: Field positions are PDF points from the bottom left
    category: fact
    keywords: [coordinates, field placement, rotation, CropBox, points, 坐标]
    sources: [src/fields/geometry.ts]
    answer: Fields are stored in PDF points from the bottom left of the unrotated CropBox, while the editor uses pixels from the top left. Always convert with `toPdfSpace`, because scanned pages often carry `/Rotate 90`.
  - slug: timestamp-authority-stub-in-tests
    chat: 6
    title: Tests use the local timestamp authority
    category: lesson
    keywords: [TSA, RFC 3161, timestamp, Jest, e2e, "429", 时间戳]
    sources: [test/support/local-tsa.ts]
    answer: E2E runs failed at random with `TSA responded 429` because they hit the real timestamp authority, which also bills per stamp. Build the module with `createTestApp()`, which swaps in `LocalTsa`; don't add retries or raise the timeout.
  - slug: completed-contracts-object-lock
    chat: 4
    title: Completed contracts are locked for ten years
    category: decision
    keywords: [retention, object lock, erasure, GDPR, delete, 保留期限, 删除]
    sources: [src/storage/retention.ts]
    answer: Completed envelopes sit under object lock for ten years, since the other parties rely on them too. Deleting one or closing an account only sets `hiddenAt` for that org. Only drafts are really erased.
  - slug: esign-consent-before-fields
    chat: 3
    title: Each signer accepts the e-sign disclosure per envelope
    category: decision
    keywords: [consent, disclosure, ConsentGuard, electronic signature, legal, 同意书]
    sources: [src/signing/consent.guard.ts]
    answer: Every route that writes a field value or a signature needs `ConsentGuard`. The disclosure is accepted once per signer per envelope, never pre-ticked and never carried over from an earlier contract.
  - slug: public-api-dated-versions
    chat: 7
    title: New enum values in the public API need a dated version
    category: preference
    keywords: [API version, breaking change, enum, DTO, webhook payload, 接口版本]
    sources: [src/api/versions.ts]
    answer: Integrators switch exhaustively on our statuses, so a new enum value counts as breaking, like a rename. Add a dated version in `versions.ts` with a downgrade mapping for responses and webhooks; new optional fields need none.
  tasks:
  - prompt: Add a daily job that nudges people who haven't signed after 3 days.
    needs: [envelope-routing-groups, signer-link-token-exchange, tenant-context-in-bull-jobs]
  - prompt: senders need a way to swap in a different person when the one they sent it to has left the company. endpoint + service pls
    needs: [envelope-routing-groups, evidence-log-hash-chain]
  - prompt: Sales wants the customer's logo and "EXECUTED" across the top of finished contracts when they're downloaded.
    needs: [signed-pdf-incremental-only]
  - prompt: Let senders put an envelope on hold. It should show up as on_hold in GET /envelopes.
    needs: [public-api-dated-versions, evidence-log-hash-chain]
  direct:
  - {prompt: "how long is a signing link good for?", needs: signer-link-token-exchange}
  - {prompt: "field x/y - which corner is the origin", needs: field-positions-pdf-points}
  - {prompt: "what's our retention on completed contracts", needs: completed-contracts-object-lock}
  - {prompt: "can I write the audit event from an @OnEvent listener", needs: evidence-log-hash-chain}
  indirect:
  - {prompt: "their CFO is third on the list and says nothing ever arrived, the first two haven't got round to it yet", needs: envelope-routing-groups}
  - {prompt: "on stuff that came off their office scanner the initials end up sideways in the margin", needs: field-positions-pdf-points}
  - {prompt: "these finished files are 40MB each, can we run them through ghostscript and save some space", needs: signed-pdf-incremental-only}
  - {prompt: "regulars moan about ticking the same box every time, could we remember it for them?", needs: esign-consent-before-fields}
  errors:
  - command: npm run start:worker
    output: |
      [Nest] 3318  - LOG [NestApplication] Nest application successfully started
      [Nest] 3318  - ERROR [ThumbnailProcessor] job 482 failed (attempt 3/3)
      EntityNotFoundError: Could not find any entity of type "Envelope" matching: {
          "id": "6f0b2c1e-77aa-4d19-9c35-0e8a51d2b7f4"
      }
          at async ThumbnailProcessor.process (src/previews/thumbnail.processor.ts:27:22)
    needs: tenant-context-in-bull-jobs
  - command: npx jest src/pdf/attachments.spec.ts
    output: |
      FAIL src/pdf/attachments.spec.ts
        ● attachments › adds an exhibit after the first party has signed
          VerificationError: Signature1: ByteRange digest mismatch
            at verifyAll (src/pdf/verify.ts:88:13)
            at Object.<anonymous> (src/pdf/attachments.spec.ts:52:11)
      Tests: 1 failed, 4 passed, 5 total
    needs: signed-pdf-incremental-only
  - command: npm run test:e2e -- bulk-send
    output: |
      FAIL test/bulk-send.e2e-spec.ts (38.2 s)
        ● bulk send › completes 25 envelopes
          expected 201 "Created", got 502 "Bad Gateway"
      [Nest] 9071  - ERROR [SealService] TSA responded 429 Too Many Requests
      Tests: 1 failed, 2 passed, 3 total
    needs: timestamp-authority-stub-in-tests
  files:
  - {path: src/signing/link.service.ts, needs: [signer-link-token-exchange]}
  - {path: src/evidence/evidence.service.ts, needs: [evidence-log-hash-chain]}
  unrelated:
    prompts: ["get rid of the anys in this file", "let users star their favourite contract templates", "pipe vs interceptor, which runs first?", "the sign up page says 'recieve', fix it", "write the PR description", "docker image is 1.4GB, make it multi-stage"]
    errors:
    - command: npm run build
      output: |
        src/templates/templates.controller.ts:36:41 - error TS2551: Property 'findStared' does not exist on type 'TemplatesService'. Did you mean 'findStarred'?
        Found 1 error(s).
    - command: npm run start:dev
      output: |
        [Nest] 5502  - ERROR [ExceptionHandler] Nest can't resolve dependencies of the ChangelogService (?). Please make sure that the argument HttpService at index [0] is available in the ChangelogModule context.
        Potential solutions:
        - Is ChangelogModule a valid NestJS module?
    files: [src/health/health.controller.ts, eslint.config.mjs]

- name: held-powerbank-rental
  language: zh
  notes:
  - slug: powerbank-fee-snapshot-and-caps
    chat: 1
    title: 租金按借出时的价格快照算，有日封顶和总封顶
    category: decision
    keywords: [计费, 免费时长, 封顶, 价格快照, 买断, pricing, 租金]
    sources: [rental/src/main/java/billing/FeeCalculator.java]
    answer: |
      下单时把借出门店的价格整份写进订单的 `price_snapshot`，之后只认快照。门店中途调价、用户还到别的店，都不影响这一单。

      - 5 分钟内归还免费；超过则从第 0 分钟算起，不扣掉这 5 分钟。
      - 每 30 分钟一档，不足一档按一档收。
      - 日封顶按借出时刻起每满 24 小时算，不是自然日，过零点不重置。
      - 累计到 99 元自动转买断，订单结束，宝归用户，之后再插回柜机也不自动退钱。

      金额一律用整数分。预估、结算、客服试算都只能调 `FeeCalculator.quote()`，不要在 SQL 或小程序里另算一遍，之前两边差一档被投诉过。
  - slug: eject-timeout-is-not-failure
    chat: 2
    title: 弹出指令超时不等于没弹，重发导致一单出两个宝
    category: lesson
    keywords: [弹出, 超时, 重发, MQTT, 指令, 丢宝, EjectAckTimeout]
    sources: [device/src/main/java/command/EjectService.java]
    answer: |
      地下商场信号差，柜机已经弹了但回执没传上来，服务端报 `EjectAckTimeoutException` 后换了个仓位重试，一个周末丢了 63 个宝。

      现在凡是让柜机出宝的操作都这样做：
      1. 先落一条 `device_command` 再发 MQTT，重发必须沿用同一个 `cmdSeq` 和仓位，固件靠它去重。
      2. 15 秒没回执就置为 `UNKNOWN`，不算失败，然后发整机盘点查那个 SN 还在不在。
      3. 还在就取消订单，不在才开始计费。盘点出结果前，该用户不能再借。

      同一台柜机同时只允许一条弹出指令在途，批量出宝要逐个排队，否则电磁锁供电不足会卡仓。
  - slug: return-time-from-cabinet-event
    chat: 3
    title: 归还以柜机读到 SN 的时刻为准
    category: decision
    keywords: [归还, 离线补报, 结束时间, SN, 停止计费, 柜机, return]
    sources: [rental/src/main/java/order/ReturnHandler.java]
    answer: |
      订单结束时间取柜机事件里的 `insertedAt`，不取服务端收到消息的时间。柜机断网时照样能插宝，事件存在本地，联网后补报，晚几个小时很常见。柜机时钟会漂，要先用心跳里的 `clockOffset` 校正。

      匹配订单按充电宝 SN 加时间区间，不能只找该 SN 当前进行中的那一单：补报是乱序的，这个宝可能已经被下一个人借走了。

      用户自己说还了不能直接结单，只能置为 `SUSPENDED` 暂停计费，最多 72 小时。期间任何柜机盘点到该 SN，就按插入时刻和申诉时刻中较早的结算；一直没出现则恢复计费。补报到达时如果已经多扣，差额自动原路退回。
  - slug: merchant-share-by-lending-site
    chat: 4
    title: 分成全归借出门店，按实收 T+7 入账
    category: decision
    keywords: [分成, 商户, 代理商, 结算, 实收, 冲账, 提现]
    sources: [settle/src/main/java/share/ShareLedger.java]
    answer: |
      和财务、渠道定下的口径：一单的分成全部算给借出门店及其代理商，归还门店没有份。门店取订单上的 `lend_shop_id`，不要通过柜机去关联，柜机经常被挪店。

      基数是用户实付的租金，扣掉优惠券和退款；买断款是设备赔偿，不参与分成；还没扣到钱的订单不算。比例取借出当天生效的合同，除不尽的零头归平台。

      支付成功 7 天后才写入 `share_ledger` 并可提现。流水只增不改，入账后再退款就在当期记一笔负数，余额允许为负。所有给商户看的收益数字都从这张表汇总，不要拿订单金额乘比例，否则和打款对不上。
  - slug: slot-pick-battery-threshold
    chat: 2
    title: 可借的宝要满足电量和健康条件
    category: decision
    keywords: [可借数量, 电量, 选仓, 故障宝, 库存, SlotPicker]
    sources: [device/src/main/java/slot/SlotPicker.java]
    answer: 电量不低于 60%、没有故障标记、插回满 3 分钟的宝才算可借；连续两单都在 2 分钟内被还回的自动标故障。选仓和对外显示的数量都用 `SlotPicker.rentable()`，不要直接数在仓个数。
  - slug: shop-coordinates-gcj02
    chat: 5
    title: 门店坐标统一存 GCJ-02
    category: fact
    keywords: [坐标系, GCJ-02, WGS-84, 定位, 附近门店, 经纬度]
    sources: [shop/src/main/java/geo/CoordConverter.java]
    answer: 库里和 Redis GEO 里都是 GCJ-02。柜机 4G 模块上报的是 WGS-84，入库或算距离前必须过 `CoordConverter.toGcj02()`，不然会偏几百米。
  - slug: deposit-free-complete-once
    chat: 6
    title: 免押单只能完结一次，金额不能超过授权额度
    category: lesson
    keywords: [免押, 信用授权, 完结, 扣款, ORDER_STATE_INVALID, 退款]
    sources: [pay/src/main/java/credit/CreditPayClient.java]
    answer: 对已完结的免押单再调 `complete` 改金额，渠道会返回 `ORDER_STATE_INVALID`，重试没用。完结后要减钱，未扣款的走 `modify`，已扣款的走 `refund`；只能往下调，且总额不能超过授权的 99 元。
  - slug: rent-order-shard-key-required
    chat: 7
    title: 查 rent_order 必须带分片键
    category: lesson
    keywords: [分库分表, 分片键, ShardingSphere, user_id, 全路由, 慢查询]
    sources: [rental/src/main/resources/sharding.yaml]
    answer: '`rent_order` 按 `user_id` 分了 64 张表，不带它会报 `Not allow DML operation without sharding conditions`。按 SN 或门店查，先走 `order_index` 拿到 user_id；别用 hint 关掉审计，上次全路由把主库打满了。'
  - slug: cabinet-online-from-heartbeat
    chat: 5
    title: 柜机是否在线看 Redis 心跳
    category: fact
    keywords: [心跳, 在线状态, 离线, Redis, 柜机, heartbeat]
    sources: [device/src/main/java/presence/Presence.java]
    answer: 用 `Presence.isOnline()` 判断，心跳 60 秒一次，连丢 3 次算离线。`cabinet.online` 字段每小时才刷一次，只给报表用。
  - slug: cabinet-alerts-business-hours
    chat: 4
    title: 设备告警只在门店营业时间发
    category: preference
    keywords: [告警, 营业时间, 打烊断电, 运维, 短信, 免打扰]
    sources: [ops/src/main/java/alert/AlertGate.java]
    answer: 很多店打烊就拉闸，夜里掉线是正常的。发给运维和商户的设备通知都要过 `AlertGate`：开门 30 分钟后才发，同一门店每天合并成一条。电池高温例外，立即发。
  tasks:
  - prompt: 小程序首页要做附近网点列表，显示距离和现在能借几个，借不了的置灰，你把接口写一下
    needs: [slot-pick-battery-threshold, cabinet-online-from-heartbeat]
  - prompt: 客服后台加个功能，对已经结束的订单减免一部分费用
    needs: [deposit-free-complete-once, merchant-share-by-lending-site]
  - prompt: 运维小哥去店里收宝，想在 App 上点一下就把整台机器里的坏宝全吐出来，后端帮我做了
    needs: [eject-timeout-is-not-failure]
  - prompt: 订单页加一个“我已经还了”的按钮，点完告诉用户目前要付多少钱
    needs: [return-time-from-cabinet-event, powerbank-fee-snapshot-and-caps]
  direct:
  - {prompt: "日封顶是按自然日还是 24 小时来着", needs: powerbank-fee-snapshot-and-caps}
  - {prompt: "A 店借 B 店还，分成算谁的？", needs: merchant-share-by-lending-site}
  - {prompt: "我们存的经纬度是哪个坐标系", needs: shop-coordinates-gcj02}
  - {prompt: "电量低于多少就不往外借了", needs: slot-pick-battery-threshold}
  indirect:
  - {prompt: "店员说机器里明明插着五个，顾客扫码却提示没有了", needs: slot-pick-battery-threshold}
  - {prompt: "火锅店老板说这两天生意很好，可他那边看到的钱一分没涨", needs: merchant-share-by-lending-site}
  - {prompt: "新铺的那批机器，用户跟着导航走过去发现在隔壁街", needs: shop-coordinates-gcj02}
  - {prompt: "有人昨晚十点就插回去了，那家店当时网断了，到今早钱还在往上涨", needs: return-time-from-cabinet-event}
  errors:
  - command: mvn -pl rental test -Dtest=LostBankReportTest
    output: |
      [ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0
      [ERROR] LostBankReportTest.listBySn:44 MyBatisSystem
      ### Error querying database. Cause: org.apache.shardingsphere.sharding.exception.audit.DMLWithoutShardingKeyException: Not allow DML operation without sharding conditions.
      ### SQL: SELECT id, status, lend_at FROM rent_order WHERE bank_sn = ?
      [INFO] BUILD FAILURE
    needs: rent-order-shard-key-required
  - command: tail -n 4 logs/pay-error.log
    output: |
      16:20:31.118 ERROR [adjust-2] c.d.pay.credit.CreditPayClient - complete failed, orderNo=R88120457 amount=600
      com.dianduo.pay.ChannelException: {"code":"ORDER_STATE_INVALID","message":"当前单据状态不允许该操作"}
          at com.dianduo.pay.credit.CreditPayClient.complete(CreditPayClient.java:112)
          at com.dianduo.pay.adjust.CouponMakeupJob.run(CouponMakeupJob.java:57)
    needs: deposit-free-complete-once
  - command: mvn -pl device test -Dtest=WeakNetworkBorrowIT
    output: |
      WARN  c.d.device.BorrowFlow - EjectAckTimeoutException: no ack in 15000ms, cabinet=SIM0007 slot=3 cmdSeq=901
      INFO  c.d.device.BorrowFlow - retrying, cabinet=SIM0007 slot=5 cmdSeq=902
      [ERROR] WeakNetworkBorrowIT.ackDropped:78 expected: <7> but was: <6>
      [ERROR] Tests run: 4, Failures: 1, Errors: 0, Skipped: 0
      [INFO] BUILD FAILURE
    needs: eject-timeout-is-not-failure
  files:
  - {path: rental/src/main/java/billing/FeeCalculator.java, needs: [powerbank-fee-snapshot-and-caps]}
  - {path: rental/src/main/java/order/ReturnHandler.java, needs: [return-time-from-cabinet-event]}
  unrelated:
    prompts: ["行，就这样提交吧", "这几个 DTO 改成 record", "门店详情加个门头照片字段", "帮助中心里的“充电包”是错别字，改成“充电宝”", "后台登录验证码太难认了，换成四位数字", "给商户列表的 controller 补一下 swagger 注解"]
    errors:
    - command: mvn -pl shop compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] shop/src/main/java/web/ShopController.java:[63,22] 找不到符号
          符号:   方法 getCoverUrl()
          位置: 类型为 ShopVO 的变量 vo
        [INFO] BUILD FAILURE
    - command: mvn -pl admin spring-boot:run
      output: |
        ***************************
        APPLICATION FAILED TO START
        ***************************
        Description:
        Web server failed to start. Port 8080 was already in use.
    files: [admin/src/main/java/config/SwaggerConfig.java, admin/src/main/resources/banner.txt]

- name: held-school-timetable-solver
  language: en
  notes:
  - slug: teacher-availability-hard-vs-wishes
    chat: 1
    title: Contracts are hard constraints, teachers' wishes never are
    category: decision
    keywords: [hard constraint, soft constraint, score level, teacher preference, part-time, weight, 硬约束, 软约束]
    sources: [src/main/java/bellgrid/score/TimetableConstraints.java, src/main/java/bellgrid/score/Weights.java]
    answer: |
      The score has three levels, agreed with the pilot schools:

      - Hard: clashes of teacher, room or pupil, room capacity, and the days a part-timer is not contracted for. Nothing else.
      - Medium: one point per lesson left unplaced. We would rather hand back a gap than an illegal week.
      - Soft: everything a teacher or a department asks for, however loudly. One school got no feasible result for a week because "no Friday afternoons" had gone in as hard.

      Soft weights run from 0 to 100 and are read per school from `Weights`, never written as literals. A new rule ships with weight 0, so existing schools see no change until their timetabler turns it on. Penalties per teacher are squared, so one person doesn't get all the bad slots.
  - slug: fortnight-slots-and-bell-times
    chat: 2
    title: Slots belong to a two-week cycle and are compared by bell time
    category: fact
    keywords: [week A/B, fortnight, timeslot, period, bell schedule, overlap, 单双周, 节次]
    sources: [src/main/java/bellgrid/domain/Slot.java, src/main/java/bellgrid/calendar/CycleCalendar.java]
    answer: |
      A `Slot` is a cycle day (1 to 10, week A then week B) plus a period, not a weekday. Map a date to it with `CycleCalendar.dayOf(date)`. Holiday weeks don't count, so the letter carries on after half term and odd/even ISO week numbers give the wrong answer.

      Period numbers aren't comparable between year groups. Years 7 to 9 eat before period 4 and years 10 to 13 after it, so the lower school's period 4 overlaps the upper school's lunch and the first ten minutes of its period 5. Use `Slot.overlaps` for clashes and `Slot.directlyFollows` for adjacency; the latter is false across break or lunch.

      Schools on a one-week cycle have `cycleLength = 5`. Never hard-code 10.
  - slug: published-timetable-revisions
    chat: 3
    title: A published timetable is changed through a dated revision with lessons pinned
    category: decision
    keywords: [publish, revision, pinning, re-solve, mid-term change, effective date, 课表发布, 调课]
    sources: [src/main/java/bellgrid/revision/RevisionService.java]
    answer: |
      Attendance registers point at published lesson rows, so those rows are never updated or deleted.

      For a lasting change call `RevisionService.fork(timetable, effectiveFrom)`. The date must be a future Monday. The fork starts with every lesson pinned; unpin only those of the teacher or room concerned, and widen to the department only if that is infeasible. A free re-solve moved 600 lessons to fix three, and the school refused it.

      A one-day change (illness, a trip, a flooded room) is not a revision and doesn't run the solver. It is a `CoverEntry` laid over the date.

      Anything that shows a person's day must read `EffectiveTimetable.on(date)`, which picks the revision in force and applies the cover.
  - slug: shadow-listener-score-corruption
    chat: 4
    title: Score corruption came from changing a shadow variable without telling the director
    category: lesson
    keywords: [score corruption, shadow variable, VariableListener, FULL_ASSERT, double lesson, incremental score, 分数计算]
    sources: [src/main/java/bellgrid/solver/EndSlotListener.java]
    answer: |
      The solver reported 0hard on a week that had two groups in one lab. `EndSlotListener` set `endSlot` on the second half of a double lesson without notifying the score director, so the incremental score drifted from the true one. Normal mode says nothing; only FULL_ASSERT throws `Score corruption`.

      In every listener and custom move:
      1. Wrap each setter in `beforeVariableChanged` and `afterVariableChanged`, for each entity touched, not only the one that triggered the call.
      2. Handle a null slot by clearing the shadow value, since undo moves unassign.
      3. Keep no caches in fields.

      Then run `mvn verify -Passert`, which solves the small school in FULL_ASSERT. That mode is about 80 times slower, so it stays out of the default config.
  - slug: option-blocks-pupil-clashes
    chat: 2
    title: Pupil clashes are worked out from membership, not from the form
    category: fact
    keywords: [option block, teaching group, form, electives, pupil clash, 走班, 选修]
    sources: [src/main/java/bellgrid/domain/TeachingGroup.java]
    answer: From year 10 pupils split into sets and option blocks, so `Lesson.form` is null there. Find a pupil's lessons through `TeachingGroup.members`, and test two groups with the precomputed `sharesPupilsWith`.
  - slug: solver-tests-step-limit
    chat: 4
    title: Solver tests stop on a step count, not on seconds
    category: lesson
    keywords: [flaky test, termination, stepCountLimit, random seed, CI, 测试不稳定]
    sources: [src/test/java/bellgrid/SolverFixtures.java]
    answer: Feasibility assertions failed only on CI, where the slower runners got through fewer moves in the 10 second limit. Build test solvers with `SolverFixtures.deterministic()` (seed 0, 4000 steps, one thread); don't raise the time limit.
  - slug: detach-before-solving
    chat: 5
    title: Never hand JPA entities to the solver
    category: lesson
    keywords: [LazyInitializationException, Hibernate, JPA, solver thread, mapper, 懒加载]
    sources: [src/main/java/bellgrid/solver/ProblemMapper.java]
    answer: A constraint that read `room.getFeatures()` threw `LazyInitializationException`, because solving runs on its own thread after the session has closed. Copy every field a constraint needs into the plain records in `ProblemMapper`. EAGER fetching was tried and made loading take 40 seconds.
  - slug: staff-code-reuse-on-import
    chat: 6
    title: Imports match staff on the MIS id because initials get reused
    category: decision
    keywords: [import, MIS, staff code, initials, matching, CSV, 导入, 教师编号]
    sources: [src/main/java/bellgrid/importer/StaffImporter.java]
    answer: Match teachers on `misId` only. Schools hand a leaver's three-letter code to a new starter, who would then inherit the leaver's days off and subjects. Rows with no id go to the review list.
  - slug: split-site-travel-gap
    chat: 7
    title: Changing site takes a break, lunch or a free period
    category: fact
    keywords: [split site, campus, travel time, annexe, room, 校区, 通勤]
    sources: [src/main/java/bellgrid/domain/Site.java]
    answer: Nobody, teacher or pupil, can be in rooms on different sites with less than 15 minutes between; it counts as a clash. The solver knows this, but manual edits and cover have to call `Site.reachable(from, to)` themselves.
  - slug: absence-reasons-stay-private
    chat: 7
    title: Why a teacher is away is shown to the office only
    category: preference
    keywords: [absence reason, privacy, unavailability, export, office role, 隐私, 请假原因]
    sources: [src/main/java/bellgrid/web/StaffView.java]
    answer: The `reason` on absences and unavailability often holds medical or family details. Outside the OFFICE role, every screen, printout, feed and log says just "Unavailable".
  tasks:
  - prompt: Teachers keep asking not to have more than four lessons back to back. Can you add that to the solver?
    needs: [teacher-availability-hard-vs-wishes, fortnight-slots-and-bell-times]
  - prompt: Build an iCal feed per pupil so parents can subscribe on their phones. Rest of the term is enough.
    needs: [fortnight-slots-and-bell-times, published-timetable-revisions, option-blocks-pupil-clashes]
  - prompt: need an endpoint for the staffroom TV - who's out today, why, and who is taking their classes
    needs: [absence-reasons-stay-private, published-timetable-revisions]
  - prompt: Write a custom move that swaps two whole days for one teacher, plus a test showing the small school still solves with it.
    needs: [shadow-listener-score-corruption, solver-tests-step-limit]
  direct:
  - {prompt: "what are we allowed to make a hard constraint again?", needs: teacher-availability-hard-vs-wishes}
  - {prompt: "how do I tell if a given date is week A or B", needs: fortnight-slots-and-bell-times}
  - {prompt: "which column does the staff import key on", needs: staff-code-reuse-on-import}
  - {prompt: "how long do we give people to get between campuses?", needs: split-site-travel-gap}
  indirect:
  - {prompt: "a chemistry teacher quit in November, can we just run it again with her replacement and overwrite what's there", needs: published-timetable-revisions}
  - {prompt: "the 11C printout is nearly blank but 8C's is fine", needs: option-blocks-pupil-clashes}
  - {prompt: "SmallSchoolTest is green on my laptop and red on about every third PR", needs: solver-tests-step-limit}
  - {prompt: "office dragged a French lesson into the building across town and the kids turned up halfway through. shouldn't the editor have complained?", needs: split-site-travel-gap}
  errors:
  - command: mvn verify -Passert
    output: |
      [INFO] Running bellgrid.solver.SmallSchoolIT
      [ERROR] Tests run: 1, Failures: 0, Errors: 1, Skipped: 0, Time elapsed: 14.2 s <<< FAILURE!
      java.lang.IllegalStateException: Score corruption (2hard): the workingScore (0hard/-3medium/-812soft) is not the uncorruptedScore (-2hard/-3medium/-812soft) after completedAction (Lesson-214 {D3P2 -> D7P5}):
      Score corruption analysis:
        The corrupted scoreDirector has 2 ConstraintMatch(s) which are missing:
          Room clash/[Lesson-215, Lesson-88]=-1hard
      [INFO] BUILD FAILURE
    needs: shadow-listener-score-corruption
  - command: mvn spring-boot:run
    output: |
      INFO  [pool-3-thread-1] Solving started: time spent (212), environment mode (REPRODUCIBLE)
      ERROR [pool-3-thread-1] Solving failed for problemId (17).
      org.hibernate.LazyInitializationException: failed to lazily initialize a collection of role: bellgrid.store.TeacherEntity.qualifications: could not initialize proxy - no Session
          at org.hibernate.collection.spi.PersistentSet.contains(PersistentSet.java:155)
          at bellgrid.score.TimetableConstraints.lambda$specialistTeacher$14(TimetableConstraints.java:231)
    needs: detach-before-solving
  - command: mvn -B test -Dtest=SixthFormTest
    output: |
      INFO  Solving ended: time spent (10003), best score (-1hard/0medium/-1440soft), move evaluation speed (2210/sec)
      [ERROR] Failures:
      [ERROR]   SixthFormTest.placesEverything:41 solution should be feasible ==> expected: <true> but was: <false>
      [ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 0
      Error: Process completed with exit code 1.
    needs: solver-tests-step-limit
  files:
  - {path: src/main/java/bellgrid/solver/EndSlotListener.java, needs: [shadow-listener-score-corruption]}
  - {path: src/main/java/bellgrid/importer/StaffImporter.java, needs: [staff-code-reuse-on-import]}
  unrelated:
    prompts: ["yep, go on", "make the subject colours on the timetable grid a bit paler", "rename RoomDto to RoomResponse everywhere", "is Stream.toList() unmodifiable?", "the teacher dropdown should close when you hit escape", "bump the maven wrapper"]
    errors:
    - command: mvn compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] src/main/java/bellgrid/web/SubjectController.java:[38,16] cannot find symbol
          symbol:   class Optional
          location: class bellgrid.web.SubjectController
        [INFO] 1 error
    - command: mvn spring-boot:run
      output: |
        ***************************
        APPLICATION FAILED TO START
        ***************************
        Description:
        Web server failed to start. Port 8080 was already in use.
    files: [src/main/java/bellgrid/web/HealthController.java, src/main/resources/static/login.css]

- name: held-city-builder-game
  language: en
  notes:
  - slug: sim-tick-determinism
    chat: 1
    title: The simulation runs on fixed ticks and must replay exactly
    category: decision
    keywords: [determinism, tick, SimRandom, deltaTime, replay, game speed, 确定性, 随机数]
    sources: [Assets/Scripts/Sim/SimLoop.cs, Assets/Scripts/Sim/SimRandom.cs]
    answer: |
      Bug reports and the weekly challenge are a seed plus a command log, so everything under `Sim/` has to give the same city on every machine.

      - Logic goes in `ISimSystem.Tick`, 10 ticks a second at normal speed and 600 to a game day. No `Update`, coroutines or `Time.deltaTime`.
      - Fast forward runs more ticks per frame and pause runs none. `Time.timeScale` stays at 1.
      - Roll dice with `SimRandom.Stream("name")`, one stream per system, never `UnityEngine.Random`. Cosmetic effects must not draw from these streams.
      - Use `Fix32` in place of float, and never iterate over a Dictionary or HashSet.

      The UI doesn't write to the city. It queues an `ICityCommand`, which is logged and applied at the start of the next tick.
  - slug: city-save-migrations
    chat: 2
    title: Every early access save must keep loading
    category: decision
    keywords: [save file, migration, MessagePack, backward compatibility, version, building id, 存档, 兼容]
    sources: [Assets/Scripts/Save/SaveMigrator.cs, Assets/Scripts/Save/CityState.cs]
    answer: |
      We promised on the store page that no update will cost anyone their city.

      Saved classes use MessagePack integer keys. Append new keys at the end; never reorder them or reuse a retired one. Any new saved field means bumping `SaveVersion.Current` and adding a step to `SaveMigrator` that gives old cities a sensible value, because zero is rarely harmless: in 0.6 every loaded building had 0 condition and fell down. Drop a save from the previous version into `Tests/GoldenSaves` in the same commit.

      Buildings are stored by their string `defId`. A def is never deleted or given a new id. To take one out of the game, tick `hiddenFromMenu`, so the ones already placed go on working.

      Derived data such as coverage maps and cached routes isn't saved; it is rebuilt on load.
  - slug: service-reach-by-road
    chat: 3
    title: Service coverage follows the roads, not a radius
    category: decision
    keywords: [coverage, service building, road distance, radius, capacity, overlay, 服务范围, 路网]
    sources: [Assets/Scripts/Sim/Services/CoverageField.cs]
    answer: |
      Playtesters hated seeing a fire station "protect" houses across a river, so the circles are gone.

      Any building that serves people (fire, police, clinics, schools, rubbish) registers with `CoverageField`. It floods outward from the building's driveway along the road graph, by travel time at the speed limit. One-way streets count; live congestion doesn't, because that made coverage flicker and whole districts move out at rush hour.

      Capacity is used up nearest first, so a full clinic reaches less far. Two buildings of one kind don't stack: a lot takes the better value. Parks, noise and pollution are the only effects that still use straight-line distance.

      The field refreshes one service per tick, so readers must put up with values about a second old.
  - slug: road-graph-edit-during-path-jobs
    chat: 4
    title: Road edits must wait for the pathfinding jobs
    category: lesson
    keywords: [Job System, NativeArray, road graph, pathfinding, InvalidOperationException, Burst, 寻路, 多线程]
    sources: [Assets/Scripts/Sim/Roads/RoadGraph.cs, Assets/Scripts/Sim/Roads/PathScheduler.cs]
    answer: |
      Bulldozing a street in heavy traffic threw `The previously scheduled job PathBatchJob reads from...` in the editor and crashed release builds to the desktop with no message, as safety checks are off there. Path jobs hold the graph's native arrays across several frames.

      Never write to `RoadGraph.Edges` or `Nodes` directly. Go through `RoadGraph.Defer(edit)`; the edits are applied together at the one sync point in `PathScheduler`, which then bumps `graphVersion` so that vehicles on stale routes ask again. That covers changes to speed, lanes and direction as well as adding and removing.

      Don't call `Complete()` on the spot, which cost 30 ms per segment while dragging. Don't silence it with `NativeDisableContainerSafetyRestriction` either.
  - slug: statics-survive-play-mode
    chat: 5
    title: Statics survive between Play sessions because domain reload is off
    category: lesson
    keywords: [domain reload, static event, MissingReferenceException, play mode, editor, 静态变量]
    sources: [Assets/Scripts/Core/CityEvents.cs]
    answer: The second press of Play threw `MissingReferenceException` from handlers left on static events by the first. Reset every static in a `[RuntimeInitializeOnLoadMethod(SubsystemRegistration)]` method and unsubscribe in `OnDisable`. Domain reload stays off; it takes 25 seconds.
  - slug: il2cpp-formatter-codegen
    chat: 2
    title: Player builds need the generated formatters refreshed
    category: lesson
    keywords: [IL2CPP, AOT, FormatterNotRegisteredException, code generation, player build, 打包, 序列化]
    sources: [Assets/Scripts/Save/GeneratedResolver.cs]
    answer: Saving worked in the editor but the IL2CPP build threw `FormatterNotRegisteredException`, since it can't emit code at run time. After adding or changing a saved type, run Tools > Regenerate Formatters and commit `GeneratedResolver.cs`.
  - slug: building-tint-instance-buffer
    chat: 6
    title: Tint buildings through the instance buffer
    category: lesson
    keywords: [draw calls, GPU instancing, material, tint, batching, frame rate, 合批, 材质]
    sources: [Assets/Scripts/View/BuildingRenderer.cs]
    answer: Setting `renderer.material.color` cloned a material per building and took a big city from 300 draw calls to 19,000. Colour and highlight them with `BuildingRenderer.SetTint(id, colour)`.
  - slug: treasury-posts-with-category
    chat: 3
    title: All money moves through Treasury.Post
    category: decision
    keywords: [treasury, budget, ledger, upkeep, cost, sandbox mode, 财政, 预算]
    sources: [Assets/Scripts/Sim/Economy/Treasury.cs]
    answer: Charge and pay with `Treasury.Post(amount, BudgetLine)` and never touch `Funds`. The budget screen is built from those posts, and sandbox mode's free building is handled in there too.
  - slug: overlay-colourblind-ramps
    chat: 6
    title: Info overlays use the shared blue to orange ramp
    category: preference
    keywords: [overlay, heatmap, colour blind, palette, accessibility, 色盲, 配色]
    sources: [Assets/Scripts/View/OverlayPalette.cs]
    answer: No red against green for good and bad, anywhere. Take colours from `OverlayPalette.Ramp`, which follows the accessibility setting, and give the worst band a hatch pattern as well.
  - slug: visible-citizens-are-a-sample
    chat: 7
    title: The people on the streets are a cosmetic sample
    category: fact
    keywords: [citizens, pedestrians, household, population, agent pool, 市民, 人口]
    sources: [Assets/Scripts/View/CrowdSpawner.cs]
    answer: The sim knows only households. Pedestrians are a pool of at most 1,500 spawned near the camera, with no home, job or lasting identity, so no statistic or rule may be based on them.
  tasks:
  - prompt: "Let's add earthquakes. One every few years, damages buildings around the epicentre and knocks out some of the streets."
    needs: [sim-tick-determinism, road-graph-edit-during-path-jobs]
  - prompt: Add a post office. Costs 400 a week to run, and homes it serves get a small happiness bump.
    needs: [service-reach-by-road, treasury-posts-with-category]
  - prompt: i want a view mode where every building is shaded by how much tax it brings in
    needs: [building-tint-instance-buffer, overlay-colourblind-ramps]
  - prompt: The old coal plant is ugly and nobody builds it. Get rid of it.
    needs: [city-save-migrations]
  direct:
  - {prompt: "ok to use Random.Range in the sim code?", needs: sim-tick-determinism}
  - {prompt: "what's the drill when I add a field to the save", needs: city-save-migrations}
  - {prompt: "does coverage from two police stations add up?", needs: service-reach-by-road}
  - {prompt: "which palette are the heatmaps supposed to use", needs: overlay-colourblind-ramps}
  indirect:
  - {prompt: "loaded the player's report and on my machine their downtown never burns. on theirs it does, every time", needs: sim-tick-determinism}
  - {prompt: "would be cute to click some guy on the sidewalk and follow him to work and back", needs: visible-citizens-are-a-sample}
  - {prompt: "screen says +2k a week but my cash keeps going down since the ferries went in", needs: treasury-posts-with-category}
  - {prompt: "game's a slideshow ever since we made abandoned houses go grey", needs: building-tint-instance-buffer}
  errors:
  - command: ./ci/unity-tests.sh PlayMode
    output: |
      RoundaboutToolTests.ReplacesJunction FAILED
      InvalidOperationException: The previously scheduled job PathBatchJob reads from the Unity.Collections.NativeList`1[Borough.Sim.RoadEdge] PathBatchJob.edges. You must call JobHandle.Complete() on the job PathBatchJob, before you can write to it safely.
        at Borough.Sim.PlaceRoundaboutCommand.Apply (Borough.Sim.City city) in Assets/Scripts/Sim/Commands/PlaceRoundaboutCommand.cs:57
      41 passed, 1 failed
    needs: road-graph-edit-during-path-jobs
  - command: tail -n 6 Builds/Win64/Player.log
    output: |
      Autosave starting (slot 2)
      MessagePackSerializationException: Failed to serialize Borough.Save.CityState value.
       ---> MessagePack.FormatterNotRegisteredException: Borough.Sim.TramLine is not registered in resolver: MessagePack.Resolvers.StaticCompositeResolver
        at Borough.Save.SaveWriter.Write (System.IO.Stream s) [0x00000] in <00000000000000000000000000000000>:0
        at Borough.Save.Autosave.Run () [0x00000] in <00000000000000000000000000000000>:0
    needs: il2cpp-formatter-codegen
  - command: tail -n 6 Logs/Editor.log
    output: |
      Entering Playmode with Reload Domain disabled.
      MissingReferenceException: The object of type 'MilestoneBanner' has been destroyed but you are still trying to access it.
      Your script should either check if it is null or you should not destroy the object.
      Borough.UI.MilestoneBanner.OnPopulationChanged (System.Int32 count) (at Assets/Scripts/UI/MilestoneBanner.cs:33)
      Borough.Core.CityEvents.RaisePopulationChanged (System.Int32 count) (at Assets/Scripts/Core/CityEvents.cs:48)
    needs: statics-survive-play-mode
  files:
  - {path: Assets/Scripts/Sim/Roads/RoadGraph.cs, needs: [road-graph-edit-during-path-jobs]}
  - {path: Assets/Scripts/Save/SaveMigrator.cs, needs: [city-save-migrations]}
  unrelated:
    prompts: ["nice, commit that", "camera zoom feels too twitchy on a trackpad", "give me 20 street names for a seaside town", "the Save button on the pause menu is 2px off centre", "add a volume slider for ambient sound", "what's the difference between a record and a struct in C#"]
    errors:
    - command: dotnet build Borough.UI.csproj
      output: |
        Assets/Scripts/UI/CreditsScroller.cs(27,42): error CS1002: ; expected
        Build FAILED.
            0 Warning(s)
            1 Error(s)
    - command: git push
      output: |
        ! [rejected]        road-icons -> road-icons (non-fast-forward)
        error: failed to push some refs to 'origin'
        hint: Updates were rejected because the tip of your current branch is behind
        hint: its remote counterpart.
    files: [Assets/Scripts/Audio/MusicPlaylist.cs, Assets/Scripts/UI/CreditsScroller.cs]

- name: held-ad-attribution-pipeline
  language: en
  notes:
  - slug: touch-credit-lookback-rules
    chat: 1
    title: Last click within 7 days wins, and views count only without a click
    category: decision
    keywords: [attribution window, lookback, last click, view-through, organic, credit, 归因窗口, 末次点击]
    sources: [jobs/attribute.py, lib/touch_rules.py]
    answer: |
      This is written into the advertisers' contracts:

      1. The latest click in the 7 days (168 hours, not calendar days) before the conversion gets all the credit.
      2. With no such click, the latest viewable impression in the previous 24 hours gets it. A view never beats a click, however recent.
      3. Otherwise the conversion is kept with `channel = 'organic'`. Direct visits are not touches.

      Ties go to the lowest `touch_id`, so that reruns agree. A touch stamped up to 90 seconds after the conversion still qualifies, to allow for device clocks.

      Any other model must take its candidates from `eligible_touches()`, write under its own `model` value and sum to exactly 1 per conversion. Invoices read `model = 'last_click'` only, and any other reader has to filter on one model too.
  - slug: late-conversions-and-month-close
    chat: 2
    title: Five days are restated nightly, and closed months never are
    category: decision
    keywords: [late data, restatement, backfill, month close, adjustments, provisional, 迟到数据, 回刷]
    sources: [dags/attribution_daily.py, lib/periods.py]
    answer: |
      Store sales and app postbacks turn up as much as four days late, so each nightly run recomputes its own date and the four before it. Those days carry `is_final = false` and may move in either direction. Anything sent outside the company must either wait for final days or be marked provisional.

      Finance closes a month on the 6th of the next one and invoices from it. From then on its partitions in `attributed_conversions` are never rewritten, even to fix our own bug. Run the job with `--as-adjustment`: it writes the difference to `attribution_adjustments`, dated in the open month.

      Every backfill has to check `periods.is_closed(date)` first. Clearing old tasks in the Airflow UI skips that check, so don't.
  - slug: consent-gated-identity-joins
    chat: 3
    title: User-level rows need consent, and only aggregates leave the lake
    category: decision
    keywords: [consent, GDPR, privacy, opt-out, threshold, export, 用户授权, 隐私]
    sources: [lib/consent.py, lib/export_guard.py]
    answer: |
      From the review with legal:

      Read events through `consented(df)` before any join on a person or a device. It uses the consent in force at the time of the event, treats a missing value as a no, and drops everybody on the erasure list. Conversions without consent still count in totals, as `channel = 'unmeasured'`, and are never matched by IP address or user agent.

      Nothing at user level goes to an advertiser, an agency or a dashboard, and a hashed email is still user level. Outbound tables pass through `export_guard`, which folds any row covering fewer than 50 distinct people into "Other". Totals stay the same.

      Raw identifiers expire after 90 days, scratch tables included, and must not be printed with `show()` in task logs.
  - slug: zeroed-device-id-skew
    chat: 4
    title: The join that never finished was the all-zero device id
    category: lesson
    keywords: [skew, join, executor OOM, device id, IDFA, shuffle, 数据倾斜, 内存溢出]
    sources: [lib/identity.py]
    answer: |
      The touch-to-conversion join sat at 1999 of 2000 tasks for three hours, then lost executors with `Container killed by YARN for exceeding physical memory limits`. Phones with tracking turned off all report `00000000-0000-0000-0000-000000000000`, about a third of iOS rows, and two networks send `unknown` or an empty string. They all hashed to one partition and matched each other.

      Pass any id column through `identity.null_placeholders()` before a join, window or groupBy, then split off the null rows and union them back afterwards as unmatched.

      More memory only delays the failure. Salting and AQE skew handling are worse: the job finishes, and credits strangers' purchases to each other's clicks. Add new junk values to `PLACEHOLDER_IDS`.
  - slug: static-overwrite-wiped-partitions
    chat: 2
    title: A plain overwrite wiped every partition
    category: lesson
    keywords: [partitionOverwriteMode, overwrite, parquet, data loss, dynamic partition, 分区覆盖]
    sources: [lib/io.py]
    answer: The cluster default is static partition overwrite, so `mode("overwrite")` for one day deleted 14 months of history. Write partitioned tables only with `io.replace_partitions(df, table)`, which sets dynamic mode and refuses an empty frame.
  - slug: dag-parse-no-network-calls
    chat: 5
    title: DAG files must not query anything at import
    category: lesson
    keywords: [DagBag import timeout, top-level code, Variable.get, scheduler, dynamic task mapping, 解析超时]
    sources: [dags/advertiser_exports.py]
    answer: Fetching the advertiser list at module level caused `DagBag import timeout`, and DAGs came and went in the UI. Look things up inside a task and fan out with `.expand()`; read Variables through templates.
  - slug: sensors-reschedule-mode
    chat: 5
    title: Poking sensors starved the pool
    category: lesson
    keywords: [sensor, reschedule, pool slots, deadlock, queued tasks, 传感器, 任务排队]
    sources: [dags/common/sensors.py]
    answer: Sixteen sensors waiting for partner files held all 16 slots of the `ingest` pool, and nothing else could start. Use `wait_for_drop()`, which sets `mode="reschedule"` and a six hour timeout.
  - slug: spend-in-micros-daily-fx
    chat: 6
    title: Money is integer micros in the account's currency
    category: fact
    keywords: [micros, currency, spend, revenue, exchange rate, ROAS, 汇率, 消耗]
    sources: [lib/money.py]
    answer: Spend and revenue columns are longs in millionths of the row's `currency`, and one advertiser can have several currencies. Convert with `money.to_usd()`, which uses the rate on the event date, before summing or dividing.
  - slug: advertiser-local-report-date
    chat: 6
    title: Reports use the advertiser's day, partitions use UTC
    category: fact
    keywords: [time zone, report_date, UTC, partition, daily totals, 时区, 报表日期]
    sources: [lib/dates.py]
    answer: "`dt` is the UTC date and is only for pruning. Group anything a client sees by `report_date`, which is in the account's time zone, and read one extra `dt` on each side."
  - slug: pixel-server-order-dedup
    chat: 7
    title: Purchases arrive twice and are deduplicated on order id
    category: decision
    keywords: [dedup, pixel, server-side, order_id, conversions, 去重, 重复转化]
    sources: [jobs/clean_conversions.py]
    answer: Most shops send each purchase from both the browser pixel and their server, with different `event_id`s. Keep one per `(advertiser_id, order_id)`, preferring the server's. Read `conversions_clean`, never `conversions_raw`.
  tasks:
  - prompt: An agency wants a CSV every morning with yesterday's conversions by campaign and postcode. Write the Spark job for it.
    needs: [consent-gated-identity-joins, advertiser-local-report-date, late-conversions-and-month-close]
  - prompt: Campaign mapping was wrong from January to March. It's fixed now, give me a script to redo those days.
    needs: [late-conversions-and-month-close, static-overwrite-wiped-partitions]
  - prompt: data science wants to try time decay next to what we have today, can you add it
    needs: [touch-credit-lookback-rules]
  - prompt: New DAG please. Each podcast network in the partners table drops a file in the bucket some time overnight; pick it up when it lands and call the existing loader.
    needs: [dag-parse-no-network-calls, sensors-reschedule-mode]
  direct:
  - {prompt: "how far back do we look for view-throughs?", needs: touch-credit-lookback-rules}
  - {prompt: "what unit is the spend column in", needs: spend-in-micros-daily-fx}
  - {prompt: "pixel and server both fire, which one do we keep?", needs: pixel-server-order-dedup}
  - {prompt: "what do we do with events where consent is null", needs: consent-gated-identity-joins}
  indirect:
  - {prompt: "client screenshotted 412 for Monday and today it says 431. they want to know which one is the lie", needs: late-conversions-and-month-close}
  - {prompt: "my notebook has the mattress shop at almost double the sales their own backend shows", needs: pixel-server-order-dedup}
  - {prompt: "the Sydney account's Saturday morning promo shows up under Friday in my chart", needs: advertiser-local-report-date}
  - {prompt: "according to the new frequency table one iPhone saw 90 million ads last week lol", needs: zeroed-device-id-skew}
  errors:
  - command: spark-submit jobs/assisted_installs.py --date 2025-05-12
    output: |
      [Stage 14:=====================================================>(1999 + 1) / 2000]
      WARN TaskSetManager: Lost task 1127.3 in stage 14.0 (TID 30981): ExecutorLostFailure (executor 41 exited caused by one of the running tasks) Reason: Container killed by YARN for exceeding physical memory limits. 18.4 GB of 18 GB physical memory used. Consider boosting spark.executor.memoryOverhead.
      ERROR TaskSetManager: Task 1127 in stage 14.0 failed 4 times; aborting job
      py4j.protocol.Py4JJavaError: An error occurred while calling o312.parquet.
    needs: zeroed-device-id-skew
  - command: airflow dags list-import-errors
    output: |
      filepath               | error
      =======================+==========================================================
      dags/creative_sync.py  | Traceback (most recent call last):
                             |   File "dags/creative_sync.py", line 19, in <module>
                             |     accounts = hook.get_records(ACTIVE_ACCOUNTS_SQL)
                             | airflow.exceptions.AirflowTaskTimeout: DagBag import timeout for dags/creative_sync.py after 30.0s.
    needs: dag-parse-no-network-calls
  - command: pytest tests/test_geo_rollup.py -q
    output: |
      F.
      ______________________ test_second_day_keeps_first ______________________
          run(spark, "2025-04-01", out)
          run(spark, "2025-04-02", out)
      >   assert list_partitions(out) == ["dt=2025-04-01", "dt=2025-04-02"]
      E   AssertionError: assert ['dt=2025-04-02'] == ['dt=2025-04-01', 'dt=2025-04-02']
      1 failed, 1 passed in 21.40s
    needs: static-overwrite-wiped-partitions
  files:
  - {path: lib/touch_rules.py, needs: [touch-credit-lookback-rules]}
  - {path: lib/export_guard.py, needs: [consent-gated-identity-joins]}
  unrelated:
    prompts: ["looks right, open the PR", "set the owner tag on the attribution DAG to growth-data", "what does CPM stand for again", "switch the job args from optparse to argparse", "the spark test fixture is too chatty, set its log level to WARN", "add a table of contents to the readme"]
    errors:
    - command: ruff check .
      output: |
        jobs/campaign_names.py:4:25: F401 [*] `pyspark.sql.Window` imported but unused
        Found 1 error.
        [*] 1 fixable with the `--fix` option.
    - command: pytest tests/test_slugify.py -q
      output: |
        JAVA_HOME is not set
        E   pyspark.errors.exceptions.base.PySparkRuntimeError: [JAVA_GATEWAY_EXITED] Java gateway process exited before sending its port number.
        1 error in 0.84s
    files: [lib/slack_format.py, .pre-commit-config.yaml]

- name: held-medical-image-annotation
  language: zh
  notes:
  - slug: annotation-lps-patient-coords
    chat: 1
    title: 标注一律存患者坐标系（LPS，毫米）
    category: decision
    keywords: [坐标系, LPS, RAS, 像素间距, 层序, NIfTI, affine, coordinates]
    sources: [server/geometry/transform.py, web/src/viewer/coords.ts]
    answer: |
      点、框、轮廓入库时都用 DICOM 患者坐标系（LPS，单位毫米），并带上 `FrameOfReferenceUID`。不存屏幕像素，也不存“第几层”，因为同一次检查的薄层和厚层重建要共用一份标注。

      - 层的顺序按 `ImagePositionPatient` 在法向量上的投影来排，`InstanceNumber` 有的设备是倒着编的。
      - 层间距取相邻两层的位置差，不能用 `SliceThickness`，重叠重建时两者能差一倍。
      - `PixelSpacing` 第一个值是行间距，别写反。
      - NIfTI 是 RAS，导入导出都要过 `lps_to_ras()` 或它的逆变换，否则左右、前后都会颠倒。

      长度和体积只在 `transform.py` 里算，前端不另写一套。
  - slug: dicom-deid-before-storage
    chat: 2
    title: 影像先脱敏再落盘，平台内不出现患者身份
    category: decision
    keywords: [脱敏, 患者隐私, DICOM 标签, 烧录文字, 伦理, PHI, de-identification]
    sources: [server/ingest/deid.py]
    answer: |
      伦理批件的要求：任何入口进来的影像，都先在内存里过 `deid.run()`，之后才能写对象存储，临时目录里也不许留原件。

      1. 标签按白名单保留，私有标签全部删除。姓名、住院号换成 `case_code`，对照表只留在医院的前置机上，平台查不到。
      2. 日期按患者整体平移一个固定天数，随访间隔不变，但界面上的日期不是真实日期。
      3. 各级 UID 用加盐哈希重新生成。
      4. 超声、内镜和二次截图常把姓名烧在画面里，一律进隔离区，遮盖并经人工确认后才能分配。

      原始文件名和文件夹名经常就是患者姓名，所以不入库、不打日志、不写进报错信息。
  - slug: double-blind-read-arbitration
    chat: 3
    title: 每例两人背靠背标注，不一致交仲裁
    category: decision
    keywords: [双盲, 仲裁, 一致性, Dice, 任务分配, 金标准, double reading]
    sources: [server/workflow/assign.py, server/workflow/consensus.py]
    answer: |
      每个病例分给两位不同的医生独立标注。仲裁结束前，两人互相看不到对方的结果、姓名和病灶个数，接口里也不能带出来，光在前端隐藏不算。

      两份都提交后自动比对：病灶数相同、类别相同、每个病灶 Dice 不低于 0.8 才算一致，取并集作为金标准；直径小于 5 毫米的改看中心距离，2 毫米以内算一致。其余的进仲裁，由副主任及以上职称的第三人裁定，仲裁人不能是前两位之一。

      转派任务时，必须排除已经看过这一例的人，前一个人的草稿也不带过去。只有状态为 `gold` 的病例能进训练集或对外交付，只有一人标完的不算。
  - slug: ct-rescale-hu-before-window
    chat: 4
    title: CT 像素值要先换算成 HU，不能直接用
    category: lesson
    keywords: [HU, 窗宽窗位, RescaleIntercept, 灰度, int16, pixel_array, CT 值]
    sources: [server/imaging/pixels.py]
    answer: |
      有一批胸部 CT 套上肺窗后整幅发白，阈值分割也什么都选不中。原因是直接用了 `ds.pixel_array`，那是存储值，没有乘 `RescaleSlope`、加 `RescaleIntercept`。之前没暴露，只是因为第一家医院的截距恰好是 0。

      读像素统一走 `pixels.load_hu()`：
      1. 先转 float32 再换算。在 uint16 上加 -1024 会回绕成六万多，新版 numpy 则直接抛 `OverflowError`。
      2. 斜率和截距逐层读取，同一序列里可能不同。
      3. 扫描视野外的填充值统一置为 -1024。

      窗宽窗位只用于显示，统计和算法都用换算后的值。MR 没有 HU，不要套 CT 的预设。
  - slug: mask-resample-nearest-only
    chat: 4
    title: 掩膜缩放只能用最近邻插值
    category: lesson
    keywords: [掩膜, 重采样, 最近邻, 插值, 标签值, mask, resample]
    sources: [server/imaging/resample.py]
    answer: 线性插值会在标签 0 和 4 的交界处插出 1、2、3，导出校验因此报 `unexpected label values`。掩膜的缩放、旋转都用 `resample_label()`，也不能存成 JPEG。
  - slug: jpeg-lossless-decode-worker
    chat: 5
    title: 压缩的 DICOM 只能在 imaging 队列里解码
    category: lesson
    keywords: [传输语法, JPEG Lossless, 解码, pydicom, GDCM, Celery 队列]
    sources: [server/tasks/routing.py]
    answer: 二院的片子是 JPEG Lossless 压缩的，在 API 容器里读像素会报 `Unable to decompress`。解码库只装在 imaging 镜像里，凡是读像素的逻辑都写成 Celery 任务并指定 `queue="imaging"`，不要往 API 镜像里加依赖。
  - slug: viewer-shared-webgl-context
    chat: 6
    title: 所有视口共用一个渲染引擎
    category: lesson
    keywords: [WebGL, 上下文丢失, 视口, 黑屏, RenderingEngine, 阅片器]
    sources: [web/src/viewer/engine.ts]
    answer: 每个视口各建一个 `RenderingEngine`，连续切换十几个病例后浏览器就报 `Too many active WebGL contexts`，最早的画面变黑。统一用 `getSharedEngine()`，组件卸载时调 `disableElement`。
  - slug: submitted-annotation-append-only
    chat: 3
    title: 已提交的标注只追加版本，不覆盖
    category: decision
    keywords: [标注版本, 留痕, 审计, 撤回, 软删除, revision]
    sources: [server/annotations/revisions.py]
    answer: 器械注册要求全程可追溯，提交过的标注不许 UPDATE 或 DELETE。修改、作废都调 `new_revision()`，写明操作人和原因；已发布的数据集锁定的是当时的版本号，不会跟着变。
  - slug: dataset-split-by-patient
    chat: 7
    title: 数据集按患者划分，不按序列或切片
    category: decision
    keywords: [训练集, 测试集, 数据划分, 数据泄漏, 随访, split]
    sources: [server/datasets/split.py]
    answer: 同一个人的多次随访和不同重建必须落在同一个集合里，否则指标虚高。用 `split_of(case_code)` 的哈希结果划分，不要随机打乱，这样追加数据后老病例也不会换集合。
  - slug: ai-prelabel-needs-confirmation
    chat: 7
    title: 模型预标注要医生逐个确认
    category: preference
    keywords: [预标注, AI 辅助, 逐个确认, 全部接受, 锚定偏倚, pre-label]
    sources: [web/src/panels/PrelabelPanel.vue]
    answer: 模型给的结果记为 `source=model`，用虚线显示，医生逐个点过才算标注。放射科明确不要“全部接受”之类的批量操作，测试集的病例则完全不显示预标注。
  tasks:
  - prompt: 算法组要一份肝脏项目的数据，nii.gz，统一成 1mm 体素，train/val 按八二分好。写个导出脚本。
    needs: [annotation-lps-patient-coords, mask-resample-nearest-only, dataset-split-by-patient]
  - prompt: 加个网页上传入口，让合作医院直接把超声的 zip 包拖进来，哪个文件失败了要列出来
    needs: [dicom-deid-before-storage]
  - prompt: 医生圈完一个结节，旁边显示它的体积和平均密度，先把后端做了
    needs: [ct-rescale-hu-before-window, annotation-lps-patient-coords, jpeg-lossless-decode-worker]
  - prompt: 有个医生要退出项目，给管理员做个功能：他没做完的一键转给别人，他交过的里面质量差的可以清掉。
    needs: [double-blind-read-arbitration, submitted-annotation-append-only]
  direct:
  - {prompt: "库里轮廓点存的是像素还是毫米？", needs: annotation-lps-patient-coords}
  - {prompt: "两个人标得差多少才会送去仲裁", needs: double-blind-read-arbitration}
  - {prompt: "mask resize 用哪种插值来着", needs: mask-resample-nearest-only}
  - {prompt: "脱敏的时候私有 tag 留不留", needs: dicom-deid-before-storage}
  indirect:
  - {prompt: "主任说这个片子明明是三月份拍的，系统里怎么写着去年十一月", needs: dicom-deid-before-storage}
  - {prompt: "内部评估 0.96，换一家医院就掉到 0.8，他们是把所有图 shuffle 完切的，会不会有问题", needs: dataset-split-by-patient}
  - {prompt: "医生反映连着看一上午，左边那格图就没了，刷新一下又好", needs: viewer-shared-webgl-context}
  - {prompt: "机器画的那些框一个个点太慢了，搞个快捷键一次全过吧", needs: ai-prelabel-needs-confirmation}
  errors:
  - command: docker compose logs api --tail 8
    output: |
      api-1  | INFO: "GET /series/8812/thumbnail HTTP/1.1" 500 Internal Server Error
      api-1  |   File "/app/server/api/thumbnails.py", line 31, in get_thumbnail
      api-1  |     img = load_hu(middle_slice)
      api-1  | RuntimeError: Unable to decompress 'JPEG Lossless, Non-Hierarchical, First-Order Prediction (Process 14 [Selection Value 1])' pixel data because all plugins are missing dependencies:
      api-1  |     gdcm - requires gdcm>=3.0.10
      api-1  |     pylibjpeg - requires pylibjpeg>=2.0 and pylibjpeg-libjpeg>=2.1
    needs: jpeg-lossless-decode-worker
  - command: python -m server.datasets.export --project kidney --size 256
    output: |
      导出中 3/420
      Traceback (most recent call last):
        File "server/datasets/export.py", line 118, in write_case
          check_labels(arr, allowed)
      server.datasets.errors.ExportCheckError: case K-0193: unexpected label values [1, 2, 3], allowed [0, 4]
    needs: mask-resample-nearest-only
  - command: pytest tests/test_histogram.py -q
    output: |
      F..
      ___________________ test_air_peak ___________________
          arr = ds.pixel_array
      >   arr = arr + int(ds.RescaleIntercept)
      E   OverflowError: Python integer -1024 out of bounds for uint16
      server/qc/histogram.py:22: OverflowError
      1 failed, 2 passed in 1.12s
    needs: ct-rescale-hu-before-window
  files:
  - {path: server/workflow/consensus.py, needs: [double-blind-read-arbitration]}
  - {path: web/src/viewer/engine.ts, needs: [viewer-shared-webgl-context]}
  unrelated:
    prompts: ["行，就这样提交吧", "标注工具栏的图标间距调大一点", "登录页加个显示密码的小眼睛", "CT 和 MR 的成像原理有啥区别，两句话说一下", "项目列表默认每页改成 50 条", "这个组件改成 script setup 写法"]
    errors:
    - command: pnpm build
      output: |
        src/pages/HelpCenter.vue:14:7 - error TS2322: Type 'string' is not assignable to type 'number'.
        14 const activeTab: number = route.query.tab as string
        Found 1 error in src/pages/HelpCenter.vue:14
        ELIFECYCLE  Command failed with exit code 2.
    - command: docker compose up -d
      output: |
        Cannot connect to the Docker daemon at unix:///var/run/docker.sock. Is the docker daemon running?
    files: [web/src/pages/HelpCenter.vue, server/api/announcements.py]

- name: held-restaurant-procurement
  language: zh
  notes:
  - slug: catch-weight-settle-on-receipt
    chat: 1
    title: 称重食材按实收净重结算，不按下单量
    category: decision
    keywords: [收货, 净重, 抄码, 计量单位, 换算, 超收, 结算, catch weight]
    sources: [internal/receiving/weigh.go, internal/item/unit.go]
    answer: |
      每个物料有订货单位（箱、袋、条）和基本单位（克、毫升、个），库里的数量都是基本单位的整数。换算率挂在供应商的规格上，同样是“一箱”，各家不一样，要用 `unit.ToBase(spec, qty)`。

      肉、水产、蔬菜是称重品，下单量只是估计。应付金额和入库数都以门店过秤的净重为准，也就是毛重减去筐重，冻品还要按规格上的比例扣冰衣。

      - 比下单量多 10% 以内照收，超出的部分要店长确认，不确认就不付钱。
      - 少送的直接关单，不留欠货，也不自动补送。
      - 标品按件点数，不允许超收。

      门店界面显示“斤”，供应商对账单显示“公斤”，只在展示层转换。
  - slug: store-order-cutoff-business-day
    chat: 2
    title: 22 点截单，营业日从凌晨 4 点算起
    category: decision
    keywords: [截单, 营业日, 要货单, 加急单, 到货日期, 汇总, cutoff]
    sources: [internal/ordering/cutoff.go, internal/bizday/bizday.go]
    answer: |
      门店每天 22:00 截单，22:10 按供应商汇总成采购单发出，次日早上送到。截单后要货单不能改也不能撤，因为供应商半夜已经去批发市场拿货了。

      过了点再提交的普通单自动顺延一个配送日。确实等不了的走加急单：单独成单，区域经理审批，每店每周最多两次，不能并进已经发出的采购单。

      夜宵店营业到凌晨，所以营业日在 04:00 切换，凌晨两点的收货、报损和销量都算前一天。按天统计一律用 `bizday.Of(t)`，不要写 `DATE(created_at)`。

      到货日用 `NextDelivery(store, supplier)` 算，不能直接加一天：干货和冻品每周只送两次，春节还有休市。
  - slug: supplier-quote-period-snapshot
    chat: 3
    title: 单价按到货日所在的报价期确定，并快照到明细
    category: decision
    keywords: [报价, 价格快照, 调价, 报价期, 协议价, 差价单, price]
    sources: [internal/pricing/quote.go]
    answer: |
      生鲜每旬报一次价（1 日、11 日、21 日生效），米面粮油按季度，都分城市。取价看的是到货日落在哪个报价期，不是下单日，所以 10 号晚上下的单用的是 11 号的新价。

      生成采购单时把含税单价、税率和 `quote_id` 写进明细，之后收货、退货、对账都只读这份快照，不许再去关联报价表。

      已生效的报价不能改，只能新建一条，最早次日生效。涨幅超过 8% 的要采购总监审批，批下来之前沿用上一期的价格。事后谈下来的降价开差价单，不回头改采购单。

      找不到有效报价的物料不能下单，不要拿 0 或者最近一次进价顶上。
  - slug: stock-rows-lock-order-deadlock
    chat: 4
    title: 早高峰收货死锁是加锁顺序不一致造成的
    category: lesson
    keywords: [死锁, 库存, 加锁顺序, MySQL 1213, 事务, 并发, deadlock]
    sources: [internal/stock/ledger.go]
    answer: |
      早上六七点中央仓一边收货一边给门店出库，频繁报 `Error 1213: Deadlock found when trying to get lock`。两个事务各按自己单据的行顺序更新 `stock_balance`，一个先锁土豆再锁洋葱，另一个正好相反。

      现在所有库存变动都交给 `ledger.Apply(tx, moves)`：它先合并重复的物料，按 `(warehouse_id, item_id)` 排序后加锁，再写流水和余额。一张单据只调一次，涉及两个仓的也要把出和入放进同一批，不要在循环里逐行调，更不要自己 UPDATE 余额表。

      推送和打印放到事务提交之后。只加重试没有用，试过，高峰期会把连接池占满。
  - slug: fefo-batch-picking
    chat: 4
    title: 出库先出最早到期的批次
    category: decision
    keywords: [批次, 保质期, 效期, 临期, 拣货, FEFO]
    sources: [internal/stock/batch.go]
    answer: 出库和调拨用 `batch.Pick()` 按到期日选批次，不按入库先后；批号和到期日要跟着货带到对方仓。剩余保质期不足三分之一的批次不能再发给门店，也不计入可用量。
  - slug: supplier-licence-expiry-block
    chat: 5
    title: 证照过期的供应商不能接新单
    category: fact
    keywords: [供应商资质, 食品经营许可证, 证照过期, 检疫证明, 索证索票, 食安]
    sources: [internal/supplier/eligibility.go]
    answer: 凡是选供应商、推荐供应商的地方都要过 `supplier.Eligible(到货日)`，只看 `status=active` 不够。许可证过期的会从可选列表里消失，订单自动落到备选供应商，品控不允许开白名单；已收货的照常付款。
  - slug: gorm-updates-skips-zero-qty
    chat: 6
    title: GORM 用结构体更新会跳过零值
    category: lesson
    keywords: [GORM, 零值, Updates, 更新不生效, 拒收, zero value]
    sources: [internal/receiving/repo.go]
    answer: 整行拒收时实收数填 0，`Updates(struct)` 把它跳过了，库里还是预填的下单量，结果多付了货款。更新数量、金额和布尔字段时必须用 `Select(...)` 点名，或者传 map。
  - slug: snowflake-id-json-string
    chat: 6
    title: 雪花 ID 给前端必须是字符串
    category: lesson
    keywords: [雪花 ID, 精度丢失, int64, JSON, 小程序, record not found]
    sources: [internal/types/id.go]
    answer: 19 位的 ID 到了小程序里末几位变成 0，再传回来就报 `record not found`。请求和响应里的 ID 字段都用 `types.ID`，它会序列化成字符串，不要直接写 int64。
  - slug: supplier-statement-26-to-25
    chat: 3
    title: 对账周期是上月 26 日到本月 25 日
    category: fact
    keywords: [对账单, 账期, 应付, 月结, 退货冲减, statement]
    sources: [internal/settlement/period.go]
    answer: 供应商对账按收货日归期，上月 26 日到本月 25 日为一期，不是自然月。对方确认后这一期就锁定，之后发生的退货和差价冲减下一期。
  - slug: franchise-hides-purchase-cost
    chat: 7
    title: 加盟店不能看到进价和供应商
    category: preference
    keywords: [加盟店, 直营店, 进价, 配送价, 数据权限, franchise]
    sources: [internal/view/price.go]
    answer: 加盟店只能看到总部的配送价，接口、导出和打印单里都不能出现采购进价和供应商名称。面向门店的金额统一经过 `view.PriceFor(store)`，直营店不受限制。
  tasks:
  - prompt: 做个门店之间借货的功能，A 店缺货可以从附近 B 店调一点过来，两边都能看到单据和金额。
    needs: [stock-rows-lock-order-deadlock, fefo-batch-picking, franchise-hides-purchase-cost]
  - prompt: 财务要一张表，每家供应商这个月该付多少钱，能点进去看明细
    needs: [supplier-statement-26-to-25, catch-weight-settle-on-receipt, supplier-quote-period-snapshot]
  - prompt: 店长老说漏点了东西，给已提交的要货单加个“追加商品”吧
    needs: [store-order-cutoff-business-day]
  - prompt: 汇总的时候，同一个菜有好几家能送的，自动挑最便宜的那家
    needs: [supplier-licence-expiry-block, supplier-quote-period-snapshot, catch-weight-settle-on-receipt]
  direct:
  - {prompt: "供应商多送了，最多能收多少？", needs: catch-weight-settle-on-receipt}
  - {prompt: "取价是看下单那天还是送到那天", needs: supplier-quote-period-snapshot}
  - {prompt: "咱们出库是先进先出吗", needs: fefo-batch-picking}
  - {prompt: "对账单从几号算到几号来着", needs: supplier-statement-26-to-25}
  indirect:
  - {prompt: "烧烤店周六凌晨一点扔了两箱生蚝，怎么记到周五头上了", needs: store-order-cutoff-business-day}
  - {prompt: "一直送豆腐的那家今天突然没单了，全跑到另一家去了，没人动过配置啊", needs: supplier-licence-expiry-block}
  - {prompt: "安全库存从 20 改成 5 能存上，改成 0 提示成功，刷新又变回去了", needs: gorm-updates-skips-zero-qty}
  - {prompt: "仓库里明明还堆着三十箱淡奶油，也没过期，门店要货却提示没货", needs: fefo-batch-picking}
  errors:
  - command: go test ./internal/stocktake/ -run TestConcurrentPost
    output: |
      --- FAIL: TestConcurrentPost (1.37s)
          post_test.go:74: 盘点过账失败: Error 1213 (40001): Deadlock found when trying to get lock; try restarting transaction
              [12.804ms] [rows:0] UPDATE `stock_balance` SET `qty`=qty-1500 WHERE warehouse_id = 3 AND item_id = 2087
      FAIL
      FAIL    caigou/internal/stocktake    1.902s
    needs: stock-rows-lock-order-deadlock
  - command: tail -n 5 logs/api.log
    output: |
      10:12:03 INFO  POST /mini/complaints 200 created id=1893427761530482731
      10:12:04 WARN  internal/complaint/repo.go:41 record not found
      [0.912ms] [rows:0] SELECT * FROM `complaints` WHERE id = 1893427761530482700 LIMIT 1
      10:12:04 INFO  GET /mini/complaints/1893427761530482700 404
    needs: snowflake-id-json-string
  - command: go test ./internal/returns/
    output: |
      --- FAIL: TestEditLine_ClearQty (0.06s)
          line_test.go:52: [1.204ms] [rows:1] UPDATE `return_lines` SET `updated_at`='2025-06-03 14:20:11' WHERE `id` = 7
          line_test.go:55:
              Error:      Not equal:
                          expected: 0
                          actual  : 12000
      FAIL    caigou/internal/returns    0.418s
    needs: gorm-updates-skips-zero-qty
  files:
  - {path: internal/pricing/quote.go, needs: [supplier-quote-period-snapshot]}
  - {path: internal/stock/ledger.go, needs: [stock-rows-lock-order-deadlock]}
  unrelated:
    prompts: ["可以，继续", "供应商列表页的搜索框挪到左边", "这几个 if else 改成 switch", "SKU 和 SPU 有什么区别", "食材图片加载不出来的时候显示一张默认图", "Makefile 里加个 lint 命令"]
    errors:
    - command: go build ./...
      output: |
        # caigou/internal/notice
        internal/notice/banner.go:8:2: "strings" imported and not used
        internal/notice/banner.go:31:2: declared and not used: title
    - command: go run ./cmd/api
      output: |
        panic: 读取配置失败: yaml: line 17: mapping values are not allowed in this context
        goroutine 1 [running]:
        main.main()
            cmd/api/main.go:24 +0x1c5
        exit status 2
    files: [internal/middleware/request_log.go, admin/src/layouts/Sidebar.vue]

- name: held-secondhand-marketplace
  language: en
  notes:
  - slug: escrow-release-window
    chat: 1
    title: Sellers are paid 48 hours after delivery unless the buyer reports a problem
    category: decision
    keywords: [escrow, payout, release, delivery, dispute, seller balance, 担保交易, 放款]
    sources: [src/Escrow/ReleasePolicy.php]
    answer: |
      The buyer's money stays in escrow until one of these happens:

      - The buyer taps "Everything is fine", which releases it at once.
      - 48 hours pass after the carrier's delivered scan. For lockers and pickup points the clock starts at collection, not when the parcel arrives there.
      - For an in-person handover, the seller enters the buyer's six-digit code. Those orders have no timer.

      A seller's first three sales always wait seven days, even if the buyer confirms; nearly all the empty-box fraud came from new accounts. An open dispute freezes everything. After release we never take money back from a seller, so later refunds come out of our goodwill budget. Ask `ReleasePolicy::releaseAt()` for the date instead of working it out again.
  - slug: order-workflow-transitions
    chat: 1
    title: Order status changes only through the purchase workflow
    category: preference
    keywords: [workflow, state machine, order status, transition, listener, 订单状态, 状态机]
    sources: [config/packages/workflow.yaml, src/Entity/Order.php]
    answer: Change an order with `$purchaseStateMachine->apply()`, never `setStatus()` or SQL. Refunds, relisting and notifications all hang off the transition listeners and are silently skipped otherwise.
  - slug: checkout-listing-hold
    chat: 2
    title: One item was sold to two buyers; checkout now takes a 12-minute hold
    category: lesson
    keywords: [reservation, hold, race condition, double sale, checkout, unique constraint, 锁定, 超卖]
    sources: [src/Checkout/HoldManager.php]
    answer: |
      Every listing is a single physical item. Two people paid for the same record player because both requests saw `isAvailable()` return true.

      Anything that leads to a payment must first call `HoldManager::acquire()`, which inserts into `listing_hold` and relies on the index `uniq_hold_listing` to pick the winner. Catch `AlreadyHeld` and answer 409. Do not persist a `ListingHold` through the ORM: the losing insert closes the EntityManager for the rest of the request.

      A hold lasts 12 minutes, enough for the bank's confirmation screen, and is never extended. While it exists other people see "Reserved" and the seller cannot edit or withdraw the listing. For several items use `acquireAll()`, which takes them in id order, all or none.
  - slug: offer-floor-and-expiry
    chat: 3
    title: Limits on offers and what accepting one means
    category: decision
    keywords: [offer, counter-offer, haggling, minimum, expiry, private price, 议价, 出价]
    sources: [src/Offer/OfferRules.php]
    answer: |
      Settled with product after the seller survey:

      1. An offer must be at least 60% of the current asking price. A buyer gets three per listing, and seller counter-offers don't count towards that.
      2. An unanswered offer lapses after 24 hours.
      3. Accepting does not reserve the item and does not touch `Listing::$price`. It creates an `AgreedPrice` for that one buyer, valid for another 24 hours. Anyone else can still buy at full price in the meantime, because a third of accepted offers were never paid.
      4. If the seller drops the asking price below an open or accepted offer, the buyer pays the lower figure.

      Anything that shows or charges a price to a signed-in user goes through `PriceResolver::forBuyer()`. Offer amounts are never shown to other buyers.
  - slug: buyer-protection-fee-display
    chat: 3
    title: The protection fee is per order and included in displayed prices
    category: fact
    keywords: [buyer protection, fee, commission, total price, 服务费, 手续费]
    sources: [src/Pricing/ProtectionFee.php]
    answer: Buyers pay 4% of the item total plus 0.60 once per order, shipping excluded; sellers pay nothing. Legal requires every price a buyer sees, emails included, to have the fee in it already, so render with the `price_with_fee` Twig filter.
  - slug: seller-location-privacy
    chat: 4
    title: A seller's real location never leaves the server
    category: decision
    keywords: [location, privacy, coordinates, distance, address, EXIF, 位置, 隐私]
    sources: [src/Geo/PublicPoint.php, src/Media/PhotoIngest.php]
    answer: |
      Most sellers list from home, and one had a stranger turn up at her door.

      - Maps, API responses and the search index only get `publicPoint`, the centre of the 1.5 km grid cell the address falls in. It is fixed, not random, so it cannot be averaged out.
      - Distances, sorting and radius filters are computed from that point too. Show whole kilometres, and "under 2 km" for anything closer.
      - All pictures, including chat attachments and imports, go through `PhotoIngest`, which applies the rotation and then strips EXIF. We keep no originals.
      - Shipping labels carry our returns depot as the sender.

      The street address is only revealed when the seller presses "Share address" on a paid handover order.
  - slug: messenger-ids-after-flush
    chat: 5
    title: Messages carry ids and are dispatched after the commit
    category: lesson
    keywords: [Messenger, async, detached entity, cascade persist, Doctrine, worker, 消息队列]
    sources: [config/packages/messenger.yaml]
    answer: Workers failed with `A new entity was found through the relationship` because a message held a serialized User. Put only ids in messages, reload in the handler and dispatch after the commit. Adding cascade persist as the error suggests creates duplicate users.
  - slug: turbo-form-422
    chat: 6
    title: Invalid forms must come back as 422 for Turbo
    category: lesson
    keywords: [Turbo, form, validation, "422", createView, 表单, 校验]
    sources: [src/Controller/SellController.php]
    answer: The sell form seemed to do nothing and the console said `Form responses must redirect to another location`. Pass `$form` itself to `render()`, not `$form->createView()`, so Symfony sets 422 on invalid input. Redirect with 303 on success.
  - slug: visible-listings-query
    chat: 7
    title: Public listing queries start from visibleTo()
    category: preference
    keywords: [visibility, repository, holiday mode, blocked users, moderation, 可见性, 下架]
    sources: [src/Repository/ListingRepository.php]
    answer: Start every buyer-facing query from `ListingRepository::visibleTo($viewer)`. Checking for the published status is not enough; it misses sellers on holiday mode, blocks in either direction and items awaiting moderation.
  - slug: chat-contact-masking
    chat: 4
    title: Contact details in chat are masked until the order is paid
    category: decision
    keywords: [chat, masking, phone number, IBAN, off-platform, scam, 私信, 屏蔽]
    sources: [src/Chat/ContactMasker.php]
    answer: Phone numbers, email addresses, IBANs and links are replaced by dots until the two people have a paid order. Mask on output with `ContactMasker`, in push and email previews as well; the stored text stays intact for the fraud team.
  tasks:
  - prompt: Let buyers pick several things from the same seller and pay for them in one go. Start with the service and the totals.
    needs: [checkout-listing-hold, buyer-protection-fee-display, offer-floor-and-expiry]
  - prompt: add a "Near you" row to the home page, 12 closest items with price and how far away they are
    needs: [seller-location-privacy, visible-listings-query, buyer-protection-fee-display]
  - prompt: Need a nightly command that cancels orders the seller hasn't shipped within 5 days.
    needs: [order-workflow-transitions]
  - prompt: When someone has an unread message for over an hour, email them the first couple of lines. Do it in the background.
    needs: [chat-contact-masking, messenger-ids-after-flush]
  direct:
  - {prompt: "when exactly does the seller get their money?", needs: escrow-release-window}
  - {prompt: "what's the lowest offer we let people make", needs: offer-floor-and-expiry}
  - {prompt: "how long is an item locked once somebody starts checking out", needs: checkout-listing-hold}
  - {prompt: "remind me what our cut is and who pays it", needs: buyer-protection-fee-display}
  indirect:
  - {prompt: "guy joined last week, sold a jacket, buyer left 5 stars on monday and his wallet still says 0.00", needs: escrow-release-window}
  - {prompt: "the pin for my own test sofa is in the middle of a lake, can we make it more accurate", needs: seller-location-privacy}
  - {prompt: "if I leave the postcode empty and hit Save nothing happens. no red text, nothing", needs: turbo-form-422}
  - {prompt: "she's away for three weeks and switched her shop off, but her dresses still come up in the new trending block", needs: visible-listings-query}
  errors:
  - command: php bin/console messenger:consume async -vv
    output: |
      14:02:11 INFO      [messenger] Received message App\Message\PriceDropped
      14:02:11 WARNING   [messenger] Error thrown while handling message App\Message\PriceDropped. Sending for retry #1 using 1000 ms delay.
      Error: "Handling "App\Message\PriceDropped" failed: A new entity was found through the relationship 'App\Entity\Notification#recipient' that was not configured to cascade persist operations for entity: App\Entity\User@1184."
    needs: messenger-ids-after-flush
  - command: php bin/phpunit tests/Checkout/ExpressBuyTest.php
    output: |
      .E.                                                                 3 / 3 (100%)
      There was 1 error:
      1) App\Tests\Checkout\ExpressBuyTest::testSecondBuyerIsTurnedAway
      Doctrine\DBAL\Exception\UniqueConstraintViolationException: An exception occurred while executing a query: SQLSTATE[23505]: Unique violation: 7 ERROR:  duplicate key value violates unique constraint "uniq_hold_listing"
      DETAIL:  Key (listing_id)=(5120) already exists.
      /app/src/Checkout/ExpressBuy.php:47
    needs: checkout-listing-hold
  - command: php bin/phpunit --testsuite e2e --filter ReportItem
    output: |
      1) App\Tests\E2e\ReportItemTest::testReasonIsRequired
      Facebook\WebDriver\Exception\NoSuchElementException: Element ".field-error" not found within 5 seconds.
      Browser log:
        SEVERE Error: Form responses must redirect to another location
            at FormSubmission.requestSucceededWithResponse (turbo.index.js:1042:21)
      Tests: 2, Assertions: 3, Errors: 1.
    needs: turbo-form-422
  files:
  - {path: src/Escrow/ReleasePolicy.php, needs: [escrow-release-window]}
  - {path: src/Media/PhotoIngest.php, needs: [seller-location-privacy]}
  unrelated:
    prompts: ["squash those into one commit", "listing cards need a bit more padding on mobile", "use constructor promotion in this class", "typo on the seller help page, 'recieve'", "what does #[Autowire] do again", "put the footer links in alphabetical order"]
    errors:
    - command: php bin/console lint:twig templates/
      output: |
        ERROR  in templates/help/index.html.twig (line 31)
        >> 31     {% endfro %}
        >> Unexpected "endfro" tag (expecting closing tag for the "for" tag defined near line 24).
        [WARNING] 86 Twig files have valid syntax and 1 contain errors.
    - command: vendor/bin/phpstan analyse
      output: |
        Line   src/Twig/BreadcrumbExtension.php
        19     Method App\Twig\BreadcrumbExtension::trail() return type has no value type specified in iterable type array.
        [ERROR] Found 1 error
    files: [templates/help/index.html.twig, .php-cs-fixer.dist.php]

- name: held-dns-filter-proxy
  language: en
  notes:
  - slug: blocked-answer-shape
    chat: 1
    title: Blocked names get a null address, not NXDOMAIN
    category: decision
    keywords: [block response, sinkhole, NXDOMAIN, NODATA, TTL, EDE, 拦截, 响应]
    sources: [src/filter/respond.rs]
    answer: |
      For a blocked name we answer NOERROR, with `0.0.0.0` for A and `::` for AAAA. Every other type, HTTPS and SVCB included, gets NODATA with our synthetic SOA; passing those through let browsers connect using the address hints.

      We tried NXDOMAIN and REFUSED first. Several TVs took either as a broken resolver and switched to their built-in one, bypassing us altogether.

      The TTL is 10 seconds so that unblocking is felt quickly. Attach Extended DNS Error 17 (Filtered) with the list's name when the query had EDNS, and always clear the AD bit. The only exception is the browsers' DoH canary names, which must get a real NXDOMAIN. Build all of these with `respond::blocked()`.
  - slug: filter-rule-precedence
    chat: 1
    title: Order in which allow and block rules win
    category: decision
    keywords: [precedence, allowlist, blocklist, subdomain, CNAME, client group, 优先级, 白名单]
    sources: [src/filter/decide.rs]
    answer: |
      The first tier with a match decides:

      1. Lists tagged `threat` (malware, phishing). Nothing overrides them, neither an allow rule nor any kind of pause.
      2. The client group's own rules.
      3. The admin's global rules.
      4. Subscribed lists.

      Within a tier the longest suffix wins, and allow beats block on a tie. A rule covers its subdomains and matches whole labels only, so `ads.example` does not catch `roads.example`.

      Every CNAME target in the upstream answer is put through the same tiers, since trackers hide behind first-party aliases; one blocked hop blocks the whole answer. If the name the client asked for is explicitly allowed, its targets are checked against tier 1 only.
  - slug: cache-before-policy
    chat: 2
    title: The cache holds only unfiltered upstream answers
    category: lesson
    keywords: [cache, cache key, per-client, leak, rewrite, DO bit, 缓存]
    sources: [src/cache.rs, src/pipeline.rs]
    answer: |
      Parents' laptops were intermittently getting the kids' restrictions. We were caching the final response, so whichever group asked first decided it for the whole house. `groups_are_isolated` now guards against that.

      The cache is shared and stores exactly what the upstream said, keyed by lowercased name, type, DO bit and upstream pool. Blocks, rewrites and anything else that depends on who is asking or on the time of day are applied to a clone after the lookup, hit or miss, and are never inserted.

      Don't solve such bugs by adding the group to the key; that halved the hit rate on the 256 MB boxes. It also follows that changing a rule never requires a flush.
  - slug: query-log-privacy
    chat: 3
    title: Where queried names and client addresses may be recorded
    category: decision
    keywords: [query log, privacy, retention, client IP, metrics labels, tracing, 日志, 隐私]
    sources: [src/querylog/mod.rs, src/metrics.rs]
    answer: |
      The README promises that we don't build a browsing history, so:

      - A queried name and a client identity appear together only in the in-memory ring, which keeps 20,000 entries or 6 hours, whichever is less, and is lost on restart by design.
      - On disk we keep hourly totals per group, and a top list of blocked names with no client attached, for 30 days. Allowed names are never written to disk, and that includes cache snapshots.
      - No names or client addresses in Prometheus labels, or in `tracing` events at any level, because people paste their logs into bug reports. Log the `query_id` instead.
      - Groups with `incognito = true` skip the ring and the totals too.

      Exports and the support bundle follow the same rules as the disk.
  - slug: ruleset-arcswap-reload
    chat: 4
    title: Compile rule sets off the runtime and swap them in
    category: preference
    keywords: [reload, ArcSwap, spawn_blocking, RwLock, latency, 热更新]
    sources: [src/filter/store.rs]
    answer: Build a whole new `RuleSet` in `spawn_blocking` and publish it with `ArcSwap::store`. Never mutate the live one or put a lock on the query path; compiling two million entries takes about four seconds and every lookup would wait.
  - slug: udp-1232-truncation
    chat: 5
    title: Oversized UDP replies must be truncated
    category: lesson
    keywords: [UDP, EDNS, truncation, TC bit, MTU, EMSGSIZE, 截断]
    sources: [src/server/udp.rs]
    answer: Large TXT and DNSKEY replies vanished over WireGuard, with `Message too long (os error 90)` on our side. Encode UDP replies with `encode_for_udp()`, which caps them at the smaller of 1232 and the client's EDNS size (512 without EDNS) and sets TC so the client retries over TCP.
  - slug: upstream-bootstrap-loop
    chat: 6
    title: Our own outbound HTTP must not use the system resolver
    category: lesson
    keywords: [bootstrap, reqwest, getaddrinfo, resolver loop, startup, DoH, 自举, 解析]
    sources: [src/net/client.rs]
    answer: On a real install the system resolver is this proxy, so a plain `reqwest::Client` dies at startup with `failed to lookup address information`. Get clients from `net::http_client()`, which resolves through the configured bootstrap IPs.
  - slug: private-zones-stay-local
    chat: 6
    title: Private names go to the router, never to a public upstream
    category: decision
    keywords: [conditional forwarding, PTR, home.arpa, LAN, private zones, 内网域名, 反向解析]
    sources: [src/upstream/route.rs]
    answer: Single-label names, `.lan`, `home.arpa` and reverse lookups for private ranges are sent only to `local_resolver`. If that is unset or down, answer NXDOMAIN ourselves with no fallback. Choose upstreams through `route::pool_for()`, which knows this.
  - slug: list-refresh-sanity
    chat: 4
    title: A suspicious list download keeps the previous copy
    category: decision
    keywords: [list update, download, last good, validation, stale, 订阅, 更新]
    sources: [src/lists/refresh.rs]
    answer: Reject a downloaded list if it has under half its previous entry count or more than 5% of its lines don't parse. Keep serving the last good copy and mark it stale; only `lists accept` on the CLI overrides this.
  - slug: config-old-files-load
    chat: 7
    title: Existing config files must keep loading
    category: preference
    keywords: [config, serde default, alias, backwards compatible, TOML, 配置, 兼容]
    sources: [src/config.rs]
    answer: Boxes upgrade unattended, and a config that fails to parse takes the household offline. Every new key gets `#[serde(default)]` preserving the old behaviour, and a renamed key keeps its old name as an `alias` for good.
  tasks:
  - prompt: Add a "pause for 10 minutes" endpoint that turns filtering off for just the calling device.
    needs: [filter-rule-precedence, cache-before-policy]
  - prompt: I want a dashboard page with each device's most visited sites over the last week. backend first
    needs: [query-log-privacy]
  - prompt: implement POST /api/lists - give it a URL, it fetches the thing and starts using it without a restart
    needs: [upstream-bootstrap-loop, ruleset-arcswap-reload]
  - prompt: Add an optional fallback upstream to the toml, used whenever a lookup times out.
    needs: [private-zones-stay-local, config-old-files-load]
  direct:
  - {prompt: "why do we hand back zeros instead of nxdomain", needs: blocked-answer-shape}
  - {prompt: "domain is on both the allowlist and a subscribed list, who wins?", needs: filter-rule-precedence}
  - {prompt: "what's the biggest UDP reply we'll send", needs: udp-1232-truncation}
  - {prompt: "does the client's group go into the cache key or not", needs: cache-before-policy}
  indirect:
  - {prompt: "user rebooted his box and now can't see what the tablet was doing last night, wants it back", needs: query-log-privacy}
  - {prompt: "the maintainer pruned loads of dead entries a week ago but we're still showing 180k for it", needs: list-refresh-sanity}
  - {prompt: "since moving to us people can't reach their NAS by typing its name, the IP works fine", needs: private-zones-stay-local}
  - {prompt: "img.shop.example isn't in any of my files, I grepped, and it still won't load", needs: filter-rule-precedence}
  errors:
  - command: journalctl -u sieved -b --no-pager | tail -4
    output: |
      sieved[412]:  INFO sieved: starting version=0.14.0
      sieved[412]: ERROR sieved::update_check: error sending request: client error (Connect)
      sieved[412]:   caused by: dns error: failed to lookup address information: Temporary failure in name resolution
      systemd[1]: sieved.service: Main process exited, code=exited, status=1/FAILURE
    needs: upstream-bootstrap-loop
  - command: cargo test --test netns stale_dnskey
    output: |
      running 1 test
      WARN sieved::stale: send_to failed query_id=7 len=1743 err=Os { code: 90, kind: Uncategorized, message: "Message too long" }
      thread 'stale_dnskey' panicked at tests/netns.rs:131:10:
      no reply within 2s: Elapsed(())
      test result: FAILED. 0 passed; 1 failed; 0 ignored; 8 filtered out
    needs: udp-1232-truncation
  - command: cargo test --test safesearch
    output: |
      test kids_get_restricted_host ... ok
      test adults_unaffected_after_kids_query ... FAILED
      DEBUG sieved::pipeline: answered query_id=2 group=adults cache=hit
      thread 'adults_unaffected_after_kids_query' panicked at tests/safesearch.rs:58:5:
      assertion `left == right` failed
        left: [CNAME("restricted.video.example.")]
       right: [A(192.0.2.44)]
    needs: cache-before-policy
  files:
  - {path: src/filter/respond.rs, needs: [blocked-answer-shape]}
  - {path: src/metrics.rs, needs: [query-log-privacy]}
  unrelated:
    prompts: ["looks good, carry on", "make --version print the git hash too", "rewrite that match as let-else", "the blocked counter on the dashboard needs thousands separators", "add zsh completions to the CLI", "what does the SOA acronym stand for"]
    errors:
    - command: cargo build
      output: |
        error[E0382]: borrow of moved value: `header`
          --> src/cli/table.rs:27:20
        24 |     rows.push(header);
           |               ------ value moved here
        27 |     let width = header.len();
           |                 ^^^^^^ value borrowed here after move
        error: could not compile `sieved` (bin "sieved") due to 1 previous error
    - command: cargo clippy -- -D warnings
      output: |
        error: unused import: `std::fmt::Write`
         --> src/cli/help.rs:3:5
          = note: `-D unused-imports` implied by `-D warnings`
        error: could not compile `sieved` (bin "sieved") due to 1 previous error
    files: [src/cli/table.rs, rustfmt.toml]

- name: held-university-ansible
  language: en
  notes:
  - slug: academic-calendar-freeze
    chat: 1
    title: When production hosts may be restarted
    category: decision
    keywords: [change freeze, maintenance window, exams, enrolment, reboot, 变更冻结, 维护窗口]
    sources: [group_vars/all/calendar.yml, roles/change_gate/tasks/main.yml]
    answer: |
      Agreed with the change board:

      - Anything that restarts a production service or reboots a host runs on Wednesdays between 05:30 and 07:30. Not evenings or weekends: Sunday night is the coursework deadline peak.
      - The groups `vle`, `sso` and `student_records` are frozen from a week before each exam period until marks are published, and throughout enrolment week. The dates are in `calendar.yml`.
      - `hpc` ignores the Wednesday slot. It is only touched in its quarterly outage, since jobs run for up to 14 days.

      Every disruptive play starts with the `change_gate` role, which enforces this. The only way past it is `-e emergency_change=<ticket>`, with a ticket approved by the duty manager; never put that variable in a file.
  - slug: sso-rolling-drain
    chat: 2
    title: Restarting all login nodes together took down campus sign-in
    category: lesson
    keywords: [serial, rolling restart, HAProxy, drain, handlers, outage, 滚动重启, 负载均衡]
    sources: [playbooks/sso.yml, roles/lb_member/tasks/drain.yml]
    answer: |
      A one-line template change notified the restart handler on all three identity provider nodes at once. Jetty needs about four minutes to load federation metadata, so HAProxy logged `backend has no server available` and nobody could sign in to anything.

      For every group behind the load balancer (`sso`, `vle`, `webfarm`):
      1. Use `serial: 1` and `max_fail_percentage: 0`.
      2. Include `lb_member/drain` and wait for the sessions to finish.
      3. Make the change, then `meta: flush_handlers`, or the restart happens after the node is back in the pool.
      4. Poll the application's own status page before `lb_member/enable`. An open port proves nothing; it opens minutes before the app is ready.
  - slug: vault-ids-per-environment
    chat: 3
    title: How secrets are stored and who can decrypt them
    category: decision
    keywords: [vault, secrets, vault-id, no_log, passwords, 密钥, 加密]
    sources: [ansible.cfg, inventories/prod/group_vars]
    answer: |
      There are three vault ids: `test`, `prod` and `records`. Student assistants hold only `test`; `records` is limited to the two staff cleared for student data. A value is never shared between ids.

      Secrets live in a fully encrypted `vault.yml` beside the narrowest group's `vars.yml`, named `vault_<name>` and referenced from there as `<name>`, so they can be found with grep. No inline `!vault` strings, as rekeying misses them, and nothing encrypted under `group_vars/all`, because then every run needs that password.

      Any task that handles a secret sets both `no_log: true` and `diff: false`. Job output is attached to change tickets, which the whole service desk can read.
  - slug: directory-accounts-only
    chat: 4
    title: People get access through directory groups, not local accounts
    category: decision
    keywords: [accounts, SSSD, LDAP, sudo, SSH keys, UID, 账号, 权限]
    sources: [roles/access/tasks/main.yml]
    answer: |
      We never create a local user or an `authorized_keys` entry for a person. Access has to end when HR or the registry closes the account, and the audit found 31 leavers who could still log in.

      List a directory group in `access_login_groups` or `access_sudo_groups` for the host. SSH keys come from the directory through SSSD. Visitors and vendors need a sponsored account from the identity team, good for 90 days at most. The `access` role removes any local user or sudoers file it doesn't know about on each nightly run.

      Service accounts are local, with a fixed UID from 600-899 recorded in `service_uids.yml`; automatically assigned ones differed between hosts and mixed up ownership on NFS. The single `breakglass` account is console only.
  - slug: cmdb-generated-inventory
    chat: 5
    title: The hosts file is generated from the CMDB
    category: fact
    keywords: [inventory, CMDB, generated, hosts.yml, new host, 主机清单]
    sources: [inventories/prod/hosts.yml, scripts/sync_cmdb.py]
    answer: '`inventories/prod/hosts.yml` is overwritten from the CMDB at 02:00 every night. Add hosts and group membership in the CMDB and run `make inventory`; only `host_vars` and `group_vars` are edited by hand.'
  - slug: noexec-tmp-installers
    chat: 6
    title: Installers fail in /tmp because it is mounted noexec
    category: lesson
    keywords: [noexec, tmp, permission denied, installer, hardening, 安装, 挂载]
    sources: [roles/baseline/tasks/mounts.yml]
    answer: A vendor installer gave `Permission denied` with rc 126 despite mode 0755, because the baseline mounts `/tmp` and `/var/tmp` noexec. Unpack and run such things in `{{ staging_dir }}` and point `TMPDIR` there. Don't remount.
  - slug: rhel8-python-interpreter
    chat: 6
    title: ansible-core stays on 2.16 while we have EL8 hosts
    category: lesson
    keywords: [ansible-core, version pin, Python 3.6, EL8, dnf, SyntaxError, 版本]
    sources: [requirements.txt]
    answer: With ansible-core 2.17 every module on the EL8 hosts failed with `future feature annotations is not defined`, as their platform Python is 3.6. Stay on 2.16 from the repo's venv. Pointing the interpreter at a newer Python doesn't help, since it lacks the dnf bindings.
  - slug: firewall-named-zones
    chat: 7
    title: Ports are opened through firewall_allow with named networks
    category: preference
    keywords: [firewall, nftables, ports, source network, campus, 防火墙, 端口]
    sources: [roles/firewall/templates/nftables.conf.j2]
    answer: Declare ports in the group's `firewall_allow` with a named source such as `net_staff`, `net_mgmt` or `net_monitoring`; rules added any other way are wiped. `net_campus` includes halls of residence and guest wifi, so treat it as the internet.
  - slug: tls-via-campus-acme
    chat: 7
    title: Certificates come from the campus ACME service
    category: decision
    keywords: [TLS, certificate, ACME, wildcard, renewal, 证书]
    sources: [roles/tls_cert/tasks/main.yml]
    answer: Get certificates with the `tls_cert` role, which enrols each host with the campus ACME service and generates the key on the host. No wildcards and no keys in the repo. Our CAA record rejects every other issuer.
  - slug: check-mode-drift-report
    chat: 5
    title: Roles must be accurate in check mode
    category: preference
    keywords: [check mode, drift, changed_when, idempotent, shell, 幂等, 配置漂移]
    sources: [playbooks/site.yml]
    answer: A nightly `--check` run opens a service desk ticket for each host that reports changed or failed. Give every `command` or `shell` task a `creates` or a real `changed_when`, set `check_mode` to false on read-only probes, and keep timestamps out of templates.
  tasks:
  - prompt: Write a playbook that installs the new kernel on the VLE web nodes and reboots them.
    needs: [academic-calendar-freeze, sso-rolling-drain]
  - prompt: The library's vendor needs ssh and sudo on the catalogue server for two weeks, they've emailed me a public key. Set it up please.
    needs: [directory-accounts-only]
  - prompt: new role for a Grafana box for Estates. https, only staff should be able to reach it, I'll give you the db password in a sec
    needs: [tls-via-campus-acme, firewall-named-zones, vault-ids-per-environment]
  - prompt: Roll out the backup agent to the file servers. It ships as a self-extracting .run file, no rpm.
    needs: [noexec-tmp-installers, check-mode-drift-report]
  direct:
  - {prompt: "when's our maintenance window again?", needs: academic-calendar-freeze}
  - {prompt: "is encrypt_string ok here or does it go in a separate vault file", needs: vault-ids-per-environment}
  - {prompt: "any reason we can't move to the latest ansible", needs: rhel8-python-interpreter}
  - {prompt: "where do we get our SSL certs from", needs: tls-via-campus-acme}
  indirect:
  - {prompt: "I added chem-lic02 yesterday and it ran fine, this morning it says no hosts matched", needs: cmdb-generated-inventory}
  - {prompt: "service desk is getting 60 tickets from us every morning since the motd thing was merged", needs: check-mode-drift-report}
  - {prompt: "I ran useradd for the new postdoc on that box twice now and she's gone again by the next day", needs: directory-accounts-only}
  - {prompt: "how did a first-year get to the printer admin page from his bedroom?", needs: firewall-named-zones}
  errors:
  - command: ansible-playbook -i inventories/test playbooks/licence_servers.yml
    output: |
      TASK [stats_licence : Run setup] ***********************************************
      fatal: [maths-lic01]: FAILED! => {"changed": true, "cmd": "/tmp/lmsetup/install.sh -silent", "msg": "non-zero return code", "rc": 126, "stderr": "/bin/sh: line 1: /tmp/lmsetup/install.sh: Permission denied", "stdout": ""}
      PLAY RECAP *********************************************************************
      maths-lic01 : ok=9 changed=2 unreachable=0 failed=1 skipped=1
    needs: noexec-tmp-installers
  - command: ansible -i inventories/test print_servers -m ping
    output: |
      print03 | SUCCESS => {"changed": false, "ping": "pong"}
      An exception occurred during task execution. To see the full traceback, use -vvv. The error was: SyntaxError: future feature annotations is not defined
      print01 | FAILED! => {
          "changed": false,
          "msg": "MODULE FAILURE\nSee stdout/stderr for the exact error",
          "rc": 1
      }
    needs: rhel8-python-interpreter
  - command: ansible-playbook -i inventories/test playbooks/php_tuning.yml
    output: |
      RUNNING HANDLER [php : Restart php-fpm] ****************************************
      changed: [vle-t1]
      changed: [vle-t2]
      changed: [vle-t3]
      TASK [Smoke test the front page] ***********************************************
      fatal: [vle-t1 -> localhost]: FAILED! => {"changed": false, "content": "<h1>503 Service Unavailable</h1>\nNo server is available to handle this request.", "msg": "Status code was 503 and not [200]", "status": 503}
    needs: sso-rolling-drain
  files:
  - {path: inventories/prod/hosts.yml, needs: [cmdb-generated-inventory]}
  - {path: roles/access/tasks/main.yml, needs: [directory-accounts-only]}
  unrelated:
    prompts: ["thanks, open the MR", "give the unnamed tasks in the chrony role proper names", "what's the jinja filter for joining a list with commas", "add a table of contents to the README", "change with_items to loop in this file", "the department is called Earth Sciences now, fix the role description"]
    errors:
    - command: yamllint roles/chrony
      output: |
        roles/chrony/defaults/main.yml
          7:24      error    trailing spaces  (trailing-spaces)
          12:1      error    too many blank lines (3 > 2)  (empty-lines)
    - command: ansible-playbook playbooks/time.yml --syntax-check
      output: |
        ERROR! the role 'chrnoy' was not found in /home/ops/infra/playbooks/roles:/home/ops/infra/roles
        The error appears to be in '/home/ops/infra/playbooks/time.yml': line 6, column 7
          roles:
            - chrnoy
              ^ here
    files: [.editorconfig, roles/chrony/README.md]

- name: held-video-meeting-client
  language: en
  notes:
  - slug: negotiation-single-queue
    chat: 1
    title: Only the Negotiator may create offers
    category: lesson
    keywords: [negotiation, glare, SDP, offer, signaling state, transceiver, 协商, 信令]
    sources: [src/lib/rtc/negotiator.ts]
    answer: |
      Starting a screen share just as someone joined threw `Called in wrong state: stable`, or left the m-lines in a different order, and that user's call froze. Our offer and the SFU's had crossed.

      Feature code never calls `createOffer`, `setLocalDescription` or `addTrack`. `Negotiator` owns them and handles one exchange at a time. The browser is always the polite side and rolls back on a collision, because the SFU cannot.

      Four send transceivers are created at join, in a fixed order: mic, camera, screen video, screen audio. To start, stop or change what is sent, use `replaceTrack` on the existing slot, which needs no new offer. Anything that does need one, such as codec preferences or an ICE restart, goes through `negotiator.enqueue()`.
  - slug: mute-and-camera-off
    chat: 2
    title: Camera off releases the device; mute does not
    category: decision
    keywords: [mute, camera off, track.stop, enabled, getUserMedia, privacy, 静音, 摄像头]
    sources: [src/lib/media/local.svelte.ts]
    answer: |
      The two buttons deliberately work differently.

      Camera off calls `stop()` on the capture track and on every clone or processed copy, so the hardware light goes out. Turning it on again is a fresh `getUserMedia`, and the half-second delay is accepted.

      Mute only sets `enabled = false` on the outgoing track. Reopening the mic makes Bluetooth headsets switch profile and swallows the first words, and the "you're muted" hint needs a live signal. Any replacement mic track must have the current mute state applied before it is attached, since new tracks start enabled.

      A host can mute someone or turn their camera off, but nothing except the user's own action may turn either on. `localMedia` is the only caller of `getUserMedia`.
  - slug: simulcast-tile-budget
    chat: 3
    title: Video quality is requested by tile size, within a fixed budget
    category: decision
    keywords: [simulcast, layers, subscription, tile size, bandwidth, CPU, 分辨率, 订阅]
    sources: [src/lib/rtc/subscriptions.ts]
    answer: |
      Cameras are published at 180p, 360p and 720p. The SFU sends no video until we ask for it, and we ask by rendered height: 180p below 240 px, 360p below 540 px, 720p above that.

      At most 16 videos are live on desktop and 6 on phones, and only one of them may be 720p. Everyone else gets an avatar. Those limits come from the cheap school laptops, which throttled within ten minutes above them.

      Any element that shows remote video must register with `use:videoDemand`; tiles that are scrolled away or unregistered are paused after two seconds. When the tab is hidden all video pauses, apart from elements registered with `keepAlive`. Screen shares always arrive at full resolution and don't count towards the budget.
  - slug: reconnect-grace-ladder
    chat: 4
    title: What happens when the connection drops
    category: decision
    keywords: [reconnect, ICE restart, disconnected, resume token, grace period, 重连, 断线]
    sources: [src/lib/rtc/recovery.ts]
    answer: |
      1. On `disconnected`, do nothing and show nothing for 3 seconds. Most wifi blips heal by themselves.
      2. After that, or at once on `failed`, show the banner and try an ICE restart, twice at most. Fetch new TURN credentials first, as they only last an hour.
      3. Then build a new peer connection and rejoin with the resume token, which lives in `sessionStorage`.

      The server keeps the seat for 45 seconds. During that time the others see a dimmed tile, no leave or join chime plays, and the person keeps their role, raised hand and breakout room. After it they go through the lobby like anyone new. Only the Leave button sends `bye`; closing or reloading the tab must not. Losing the signalling socket alone never tears down media.
  - slug: remote-audio-sink
    chat: 3
    title: All sound plays through the one AudioSink
    category: lesson
    keywords: [audio, autoplay, Safari, NotAllowedError, setSinkId, echo, 自动播放, 声音]
    sources: [src/lib/media/AudioSink.svelte]
    answer: Safari rejected `play()` with `NotAllowedError` on audio elements created after the Join click. Play voices and sound effects through `AudioSink`, which is unlocked by that click and follows the chosen speaker. Every `<video>` stays `muted playsinline`.
  - slug: ssr-browser-globals
    chat: 5
    title: Media modules must not touch browser APIs at import
    category: lesson
    keywords: [SSR, SvelteKit, ReferenceError, onMount, dynamic import, 服务端渲染]
    sources: ["src/routes/m/[code]/+page.svelte"]
    answer: The meeting route returned 500 with `RTCRtpSender is not defined` after a capability check was put at module level. Do such checks in `onMount` or behind a dynamic import. Don't turn SSR off for the route; invitation link previews depend on it.
  - slug: recording-consent-gate
    chat: 6
    title: Any capture of a meeting needs the consent flow
    category: decision
    keywords: [recording, consent, transcript, captions, indicator, legal, 录制, 同意]
    sources: [src/lib/meeting/consent.ts]
    answer: Anything that saves or transcribes other people's audio or video, even locally or as a still picture, must await `consent.request(kind)` and show the red indicator to everyone. People who decline or haven't answered yet are left out of the capture.
  - slug: room-state-over-socket
    chat: 4
    title: Lasting room state goes over the signalling socket
    category: decision
    keywords: [data channel, WebSocket, room state, late joiner, snapshot, 状态同步]
    sources: [src/lib/meeting/room.svelte.ts]
    answer: Whatever a late joiner must see goes through `room.dispatch()` on the signalling socket, where the server checks roles and adds it to the join snapshot. The data channel is lossy and unchecked, so it is only for emoji bursts and pointer positions.
  - slug: device-choice-by-label
    chat: 2
    title: Saved devices are matched by id, then label
    category: fact
    keywords: [deviceId, device picker, label, preference, devicechange, 设备选择]
    sources: [src/lib/media/devices.ts]
    answer: Device ids don't survive between visits in some browsers, so we save id and label and try them in that order before the system default. When a new device is plugged in mid-call we offer it in a toast and never switch automatically.
  - slug: diagnostics-scrub-sdp
    chat: 7
    title: Scrub diagnostics before they leave the browser
    category: preference
    keywords: [telemetry, getStats, SDP, IP address, redaction, error reports, 脱敏]
    sources: [src/lib/diag/scrub.ts]
    answer: Pass everything we upload for debugging through `scrub()`. SDP, candidates and raw stats contain IP addresses, device labels contain people's names, and the page URL contains the meeting code, which is enough to join.
  tasks:
  - prompt: Add background blur, with a toggle in the toolbar that works mid-call.
    needs: [negotiation-single-queue, mute-and-camera-off]
  - prompt: I'd like a little floating window with the active speaker when you switch to another tab
    needs: [simulcast-tile-budget]
  - prompt: Hosts want a countdown timer everybody can see, with a ding when it hits zero.
    needs: [room-state-over-socket, remote-audio-sink]
  - prompt: build a "report a problem" dialog that sends us the connection stats plus the last 10 seconds of call audio
    needs: [diagnostics-scrub-sdp, recording-consent-gate]
  direct:
  - {prompt: "how long do we wait before doing an ICE restart?", needs: reconnect-grace-ladder}
  - {prompt: "does muting stop the track or just disable it", needs: mute-and-camera-off}
  - {prompt: "which simulcast layer does a thumbnail get", needs: simulcast-tile-budget}
  - {prompt: "polls: datachannel or websocket?", needs: room-state-over-socket}
  indirect:
  - {prompt: "I closed the tab and my colleague says I hung around greyed out for most of a minute", needs: reconnect-grace-ladder}
  - {prompt: "customer had 25 people on a big monitor and a bunch were only initials, though they all swear their cams were on", needs: simulcast-tile-budget}
  - {prompt: "plugged in my headset halfway through standup and they still heard me through the laptop. intended?", needs: device-choice-by-label}
  - {prompt: "marketing would love a one-click group photo at the end of a call", needs: recording-consent-gate}
  errors:
  - command: npx playwright test e2e/second-camera.spec.ts --project=chromium
    output: |
      1) [chromium] › e2e/second-camera.spec.ts:22:1 › adds a document camera while a guest joins
         pageerror: InvalidStateError: Failed to execute 'setRemoteDescription' on 'RTCPeerConnection': Failed to set remote answer sdp: Called in wrong state: stable
             at publishDocCam (src/lib/features/doccam.ts:41:12)
         Test timeout of 30000ms exceeded.
      1 failed
    needs: negotiation-single-queue
  - command: npm run dev
    output: |
      VITE v5.4.8  ready in 812 ms
      [vite] Error when evaluating SSR module /src/lib/media/denoise.ts:
      ReferenceError: AudioWorkletNode is not defined
          at eval (src/lib/media/denoise.ts:6:34)
          at async instantiateModule (node_modules/vite/dist/node/chunks/dep.js:52904:5)
      [500] GET /m/plum-otter-42
    needs: ssr-browser-globals
  - command: npx playwright test e2e/lobby.spec.ts --project=webkit
    output: |
      1) [webkit] › e2e/lobby.spec.ts:48:1 › host hears a knock
         Unhandled Promise Rejection: NotAllowedError: The request is not allowed by the user agent or the platform in the current context, possibly because the user denied permission.
             play@[native code]
             onKnock@src/lib/lobby/Knock.svelte:17:32
      1 failed, 4 passed
    needs: remote-audio-sink
  files:
  - {path: src/lib/rtc/recovery.ts, needs: [reconnect-grace-ladder]}
  - {path: src/lib/media/local.svelte.ts, needs: [mute-and-camera-off]}
  unrelated:
    prompts: ["yep do that", "make the Leave button a darker red", "convert this component from export let to $props", "long meeting titles overflow the header, add an ellipsis", "the camera icon sits 2px too low in the toolbar", "add German strings for the login page"]
    errors:
    - command: npm run check
      output: |
        src/lib/ui/Badge.svelte:9:22
        Error: Type '"smal"' is not assignable to type '"small" | "large"'. Did you mean '"small"'? (ts)
        svelte-check found 1 error and 0 warnings in 1 file
    - command: npx vitest run src/lib/util
      output: |
        FAIL  src/lib/util/duration.test.ts > pads single-digit minutes
        AssertionError: expected '1:5:09' to be '1:05:09' // Object.is equality
         ❯ src/lib/util/duration.test.ts:14:32
        Tests  1 failed | 11 passed (12)
    files: [src/lib/ui/Tooltip.svelte, src/routes/pricing/+page.svelte]

- name: held-gov-appointment-queue
  language: zh
  notes:
  - slug: window-call-order
    chat: 1
    title: 叫号顺序：优待号优先，预约号与现场号二比一
    category: decision
    keywords: [叫号顺序, 预约号, 现场号, 优待, 过号, 队列, call order, priority]
    sources: [hall-queue/src/main/java/hall/queue/CallPolicy.java]
    answer: |
      和大厅管理科定下的规则：

      1. 优待号（70 岁以上老人、孕妇、残疾人、现役军人）最先叫，但同一窗口连叫两个后必须叫一个普通号。
      2. 普通号按两个预约号、一个现场号轮流叫，一边没人就叫另一边。不能让预约号绝对优先，试运行时现场群众等了三个多小时，被投诉到热线。
      3. 预约号签到后才进队列，所约时段没开始不参与轮转。
      4. 连叫三遍未到算过号，可回导办台激活一次，排在当前第三位之后；再次过号即作废。
      5. 转窗口的票保留原号码和原取号时间，不重新排队。

      顺序只在 `CallPolicy.next()` 里算。凡是要显示前面还有几人，都用 `CallPolicy.simulate()` 推演，不能按号码大小或取号时间去数。
  - slug: no-show-restriction
    chat: 2
    title: 爽约的认定和限制
    category: decision
    keywords: [爽约, 黑名单, 取消预约, 签到, 限制预约, 申诉, no-show]
    sources: [hall-booking/src/main/java/hall/booking/NoShowService.java]
    answer: |
      签到时间是时段开始前 30 分钟到开始后 15 分钟，超时未签到记一次爽约。开始前 1 小时以上取消不记；不足 1 小时取消或改约，也记一次。

      滚动 90 天内累计 3 次，暂停线上预约 30 天。次数记在办事人的证件上，不记在手机号或微信账号上，因为子女常用同一个账号替几位老人约。

      被限制的人仍然可以到大厅现场取号，法制科明确说过不能因此拒绝受理。页面和短信里不许出现“黑名单”，统一写“暂停线上预约”。

      因停电、系统故障、临时闭厅等我方原因取消的，取消原因必须填 `HALL_CAUSE`，不计次数，并给一次优先改约的机会。申诉通过后只把记录标为已撤销，不删除。
  - slug: slot-quota-oversell
    chat: 3
    title: 放号时超约，号源只能用条件更新扣减
    category: lesson
    keywords: [号源, 超约, 并发, 扣减, Redis, 放号, quota, oversell]
    sources: [hall-booking/src/main/java/hall/booking/QuotaService.java]
    answer: |
      不动产登记有个时段只有 20 个号，放号那一分钟约出去 27 个。原因是先读 Redis 里的余量再写库，并发请求读到了同一个数。

      现在以 MySQL 为准：占号一律调 `QuotaService.take()`，里面是一条带 `used < total` 条件的更新，影响行数为 0 就是约满，并且和插入预约单放在同一个事务里。Redis 的余量只供页面展示，不能拿来判断。表上加了约束 `chk_slot_used`，报这个约束就说明有代码绕过了它，不要删约束，也不要调大总数。

      改约必须先占新号再退旧号，否则可能两头落空。退回的号不立即放出，由 `release()` 随机延迟 5 到 20 分钟再回池，防止黄牛一边退一边用买家的身份抢。
  - slug: citizen-data-masking
    chat: 4
    title: 群众个人信息的存储、展示和导出
    category: decision
    keywords: [脱敏, 身份证号, 手机号, SM4, 大屏, 导出, 个人信息, masking]
    sources: [hall-common/src/main/java/hall/common/PiiCodec.java]
    answer: |
      按等保测评的整改意见执行：

      - 证件号和手机号用 SM4 加密入库，每次密文都不同。查询走 `id_hash`、`phone_hash` 两列，只支持完整号码精确匹配，不做模糊或尾号查询。算哈希前先把末位 x 转成大写。
      - 大屏、语音播报和对外公开的页面只出票号和窗口号，不出姓名，打了星号的也不行，也不出事项名称，离婚登记、低保申请这类被旁人看到过。
      - 窗口端只有叫到该号的工作人员能看完整信息，其余页面证件号留前一后一，手机号留前三后四。
      - 导出默认脱敏，并调用 `AuditTrail.record()` 记下操作人、用途和条数；要明文须科长在系统里审批。

      日志里只打预约单号，不要打印整个请求对象。
  - slug: workday-calendar-table
    chat: 2
    title: 是否办公以工作日历表为准
    category: fact
    keywords: [工作日, 节假日, 调休, 日历, 周六延时服务, workday]
    sources: [hall-common/src/main/java/hall/common/WorkCalendar.java]
    answer: 判断某天开不开门、计算几个工作日，都调 `WorkCalendar` 并传大厅编号，不要按星期几判断，调休和周六延时服务各厅不同。下一年的数据每年 12 月由管理员导入，没导入的日期一律按不办公处理。
  - slug: sms-registered-templates
    chat: 5
    title: 短信只能用已报备的模板
    category: lesson
    keywords: [短信, 模板, 报备, 变量长度, 短信网关, SMS]
    sources: [hall-notify/src/main/java/hall/notify/SmsSender.java]
    answer: 政务短信网关返回 `E4107 template mismatch`，是因为正文和报备的模板差了一个标点，单个变量超过 20 个字也报这个错。只能用 `SmsTemplate` 里已有的模板，事项名传 `shortName`；新增或改文案要先报备，约五个工作日。
  - slug: ticket-printer-gbk
    chat: 6
    title: 取号机打印机只认 GBK，生僻字要转成图片
    category: lesson
    keywords: [取号机, 小票, 打印, GBK, 生僻字, 编码, printer]
    sources: [hall-kiosk/src/main/java/hall/kiosk/TicketPrinter.java]
    answer: 姓名里有生僻字时打小票抛 `UnmappableCharacterException`，因为热敏打印机只有 GBK 字库。可变文字都走 `TicketPrinter.textOrBitmap()`，编不了的整行转成位图；不许换成问号或同音字，窗口要拿它和证件核对。
  - slug: intranet-no-external-assets
    chat: 6
    title: 大厅设备上不了互联网
    category: fact
    keywords: [政务外网, 离线, CDN, 静态资源, 语音合成, 字体, offline]
    sources: [hall-screen/vite.config.js]
    answer: 大屏、取号机和窗口电脑都在政务外网，访问不了互联网。脚本、字体、图标必须打进包里，语音用本地录音片段拼接，不能用 CDN、在线地图或云端语音合成。
  - slug: hall-scope-async-context
    chat: 7
    title: 定时任务和异步线程要显式指定大厅
    category: lesson
    keywords: [多大厅, 数据隔离, ThreadLocal, 定时任务, 异步, MyBatis, tenant]
    sources: [hall-common/src/main/java/hall/common/HallContext.java]
    answer: MyBatis 拦截器从 ThreadLocal 取大厅编号，定时任务和 `@Async` 线程里取不到，会报 `hallId not bound`。要逐个大厅用 `HallContext.runAs()` 包起来执行；不要加 `@InterceptorIgnore`，上次这么干把别的区的队列清空了。
  - slug: wait-time-metric
    chat: 7
    title: 等候时长的统计口径
    category: decision
    keywords: [等候时长, 统计口径, 报表, 考核, 首次呼叫, wait time]
    sources: [hall-report/src/main/resources/mapper/WaitStatMapper.xml]
    answer: 等候时长算到首次呼叫为止，现场号从取号起算，预约号从签到和时段开始两者中较晚的那个起算。午休时间要扣掉，过号的票不计入。市里按这个口径考核，所有报表统一取视图 `v_wait_stat`。
  tasks:
  - prompt: 小程序要加个改约功能，可以换到之后五个工作日里的其他时段，先把后端接口写了
    needs: [slot-quota-oversell, no-show-restriction, workday-calendar-table]
  - prompt: 二楼新装了一块电视，做个页面显示各窗口正在办的和接下来要叫的五位，带语音
    needs: [citizen-data-masking, window-call-order, intranet-no-external-assets]
  - prompt: 写个定时任务，每天下午五点给第二天要来办事的人发短信，提醒带齐材料
    needs: [sms-registered-templates, hall-scope-async-context]
  - prompt: 主任要一张月报，各窗口接待了多少人、群众平均等了多久，你写下查询
    needs: [wait-time-metric]
  direct:
  - {prompt: "爽约几次会被限制来着，限多久", needs: no-show-restriction}
  - {prompt: "预约的和现场取号的到底先叫谁？", needs: window-call-order}
  - {prompt: "身份证号在库里是怎么存的，能 like 吗", needs: citizen-data-masking}
  - {prompt: "扣号源是以 redis 为准还是数据库", needs: slot-quota-oversell}
  indirect:
  - {prompt: "元旦往后的日期全是灰的，一天都点不了，年前的都正常", needs: workday-calendar-table}
  - {prompt: "有人说他爱人刚把明早的退了，他马上刷新还是显示已满，是 bug 吗", needs: slot-quota-oversell}
  - {prompt: "我电脑上好好的，装到大厅那台机器上就转圈半分钟，图标全是方框", needs: intranet-no-external-assets}
  - {prompt: "大屏上光一个 A032 老人家反应不过来，能不能把“张大爷”这种也喊出来", needs: citizen-data-masking}
  errors:
  - command: mvn -pl hall-kiosk test -Dtest=ProxyReceiptTest
    output: |
      [ERROR] Tests run: 4, Failures: 0, Errors: 1, Skipped: 0
      [ERROR] hall.kiosk.ProxyReceiptTest.printsAgentName -- Time elapsed: 0.041 s <<< ERROR!
      java.nio.charset.UnmappableCharacterException: Input length = 2
          at java.base/java.nio.charset.CoderResult.throwException(CoderResult.java:275)
          at java.base/java.nio.charset.CharsetEncoder.encode(CharsetEncoder.java:820)
          at hall.kiosk.ProxyReceipt.writeLine(ProxyReceipt.java:52)
      [INFO] BUILD FAILURE
    needs: ticket-printer-gbk
  - command: tail -n 5 logs/hall-queue.log
    output: |
      18:30:00.014 ERROR [scheduling-1] o.s.s.s.TaskUtils$LoggingErrorHandler : Unexpected error occurred in scheduled task
      org.mybatis.spring.MyBatisSystemException: Error querying database.
      Caused by: java.lang.IllegalStateException: hallId not bound
          at hall.common.HallContext.require(HallContext.java:31)
          at hall.queue.job.CloseIdleWindowJob.run(CloseIdleWindowJob.java:24)
    needs: hall-scope-async-context
  - command: mvn -pl hall-booking test -Dtest=GroupBookingIT
    output: |
      [ERROR] hall.booking.GroupBookingIT.twoCompaniesSubmitTogether <<< ERROR!
      org.springframework.jdbc.UncategorizedSQLException:
      ### Error updating database.  Cause: java.sql.SQLException: Check constraint 'chk_slot_used' is violated.
      ### SQL: UPDATE time_slot SET used = used + ? WHERE id = ? AND hall_id = 3
      ; SQL state [HY000]; error code [3819]
      [ERROR] Tests run: 3, Failures: 0, Errors: 1, Skipped: 0
    needs: slot-quota-oversell
  files:
  - {path: hall-queue/src/main/java/hall/queue/CallPolicy.java, needs: [window-call-order]}
  - {path: hall-notify/src/main/java/hall/notify/SmsSender.java, needs: [sms-registered-templates]}
  unrelated:
    prompts: ["行，就这样提交吧", "这几个 if 嵌套太深了，改成提前 return", "预约成功页的按钮换成蓝色，圆角小一点", "后台菜单里“窗口管里”写错字了", "给这个 controller 补一下 swagger 注解", "Optional 的 orElse 和 orElseGet 有啥区别"]
    errors:
    - command: mvn -pl hall-admin compile
      output: |
        [ERROR] COMPILATION ERROR :
        [ERROR] /src/hall-admin/src/main/java/hall/admin/MenuController.java:[38,24] 找不到符号
          符号:   方法 getTitel()
          位置: 类型为hall.admin.MenuVO的变量 menu
        [INFO] BUILD FAILURE
    - command: npm run lint
      output: |
        /src/hall-admin-ui/src/views/About.vue
          12:7  error  'version' is assigned a value but never used  no-unused-vars
        ✖ 1 problem (1 error, 0 warnings)
    files: [hall-admin/src/main/java/hall/admin/MenuController.java, hall-admin-ui/src/styles/theme.scss]
