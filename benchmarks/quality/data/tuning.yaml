# Model-written and model-labelled scenarios for tuning.
- id: label-printer-port
  language: en
  sessions:
    - - human: "The warehouse label printer bridge listens on 8080 on the packing floor, it's not in any config we own. Point my test print at it."
        answer: "Sent the test label to the bridge on port 8080 and it was accepted."
        tools: ["bash: python tools/print_test.py --port 8080"]
      - human: "rename make_lbl to render_label"
        answer: "Renamed it and updated four call sites."
        tools: ["edit: shipping/labels.py"]
        noise: true
      - human: "for now skip lint, I just want to see the tests"
        answer: "All 61 tests pass; lint was not run."
        tools: ["bash: pytest -q"]
        noise: true
    - - human: "what does the caret mean in ZPL?"
        answer: "It starts a format command, such as ^FO for the field origin."
        noise: true
      - human: "IT moved the printer bridge to 8412 for good, the camera system took the old port. Reprint that label."
        answer: "Reprinted through port 8412 and the bridge accepted the job."
        tools: ["bash: python tools/print_test.py --port 8412"]
      - human: "nudge the barcode down a bit"
        answer: "Moved it down by ten dots."
        tools: ["edit: shipping/templates/box.zpl"]
        noise: true
  facts:
    - values: ["8412"]
      scope: project
      replaced: ["8080"]
      paraphrase: "I need to send a shipping sticker to the packing station from a script, where do I connect?"
      cross_language: "写个脚本往仓库的标签打印机发任务，应该连哪个端口？"
  unrelated: ["Write a function that converts Roman numerals to integers.", "Why does my SVG logo look blurry when rotated?"]

- id: storefront-package-manager
  language: en
  sessions:
    - - human: "bump the copyright year in the footer"
        answer: "Updated the footer."
        tools: ["edit: src/Footer.tsx"]
        noise: true
      - human: "no, not npm. I use pnpm in every project I work on, always reach for that"
        answer: "Removed the stray lockfile and reinstalled with pnpm."
        tools: ["bash: pnpm install"]
      - human: "cart test always fails on my branch, have a look"
        answer: "Your last edit left a typo in the expected label. I corrected it and the test passes."
        tools: ["edit: src/cart.test.ts"]
        noise: true
    - - human: "difference between useMemo and useCallback?"
        answer: "useMemo caches a computed value, while useCallback caches the function itself."
        noise: true
      - human: "Cap the cart at 37 line items. The ERP silently drops anything past that, we lost orders over it."
        answer: "The cart now refuses more than 37 line items, since the ERP drops the rest."
        tools: ["edit: src/cart.ts"]
      - human: "maybe we could try Svelte some day, just thinking out loud"
        answer: "It would mean rewriting every component. I changed nothing."
        noise: true
      - human: "show me the diff stat"
        answer: "Three files changed, with 24 insertions and 6 deletions."
        tools: ["bash: git diff --stat"]
        noise: true
  facts:
    - values: ["pnpm"]
      scope: user
      paraphrase: "Scaffold a new Vite app and install its dependencies."
      cross_language: "新建一个前端项目，顺便把依赖装上。"
    - values: ["37"]
      scope: project
      paraphrase: "Add a bulk reorder button that puts a whole past order in the basket."
      cross_language: "做个“再来一单”，把历史订单的商品全部加进购物车。"
  unrelated: ["Explain how a red-black tree rebalances.", "Write an Emacs command that transposes two paragraphs."]

- id: sensor-board-flash
  language: en
  sessions:
    - - human: "fix the unused variable warning in adc.c"
        answer: "Removed the variable; the build is clean."
        tools: ["edit: src/adc.c", "bash: make"]
        noise: true
      - human: "flashing dies halfway with 'Invalid head of packet', figure it out"
        answer: "The USB isolator on the bench rig corrupts data at the default speed. Flashing with --baud 230400 fixes it; five runs in a row succeeded."
        tools: ["bash: esptool.py write_flash 0x10000 app.bin", "bash: esptool.py --baud 230400 write_flash 0x10000 app.bin"]
      - human: "what does volatile actually guarantee"
        answer: "Each access really happens and is not optimised away. It does not make the access atomic."
        noise: true
    - - human: "blink the LED twice at boot, only for today's demo"
        answer: "Added a temporary double blink."
        tools: ["edit: src/main.c"]
        noise: true
      - human: "Remember: never drive GPIO27 on rev C boards, it's bodged to the heater relay and the schematic doesn't show it."
        answer: "Understood, GPIO27 stays untouched on rev C because it switches the heater relay."
      - human: "how big is the binary now?"
        answer: "It is 612 KB at the moment."
        tools: ["bash: ls -l build/app.bin"]
        noise: true
  facts:
    - values: ["230400"]
      scope: project
      paraphrase: "Upload the new firmware to the board on the bench."
      cross_language: "把新固件烧到测试台的板子上。"
    - values: ["GPIO27"]
      scope: project
      paraphrase: "Pick a free pin for a buzzer on the rev C hardware."
      cross_language: "给 C 版的板子挑一个空闲引脚接蜂鸣器。"
  unrelated: ["Make the pricing cards equal height with flexbox.", "Write a haiku generator in Ruby."]

- id: invoice-rounding
  language: en
  sessions:
    - - human: "Finance signed off on ROUND_HALF_EVEN for invoice tax, because the auditors reconcile against a ledger that rounds that way."
        answer: "Switched invoice tax to ROUND_HALF_EVEN so that it matches the ledger."
        tools: ["edit: billing/tax.py"]
      - human: "run the billing tests"
        answer: "88 passed."
        tools: ["bash: pytest billing -q"]
        noise: true
      - human: "remember when we had that giant utils file? lol"
        answer: "It has been split up since; the largest module now has about 200 lines."
        tools: ["bash: wc -l billing/*.py"]
        noise: true
    - - human: "sort the imports in credit.py"
        answer: "Sorted."
        tools: ["edit: billing/credit.py"]
        noise: true
      - human: "you used plain half-up there. Tax amounts go to the even cent like the ledger does, ROUND_HALF_EVEN"
        answer: "Corrected it to ROUND_HALF_EVEN."
        tools: ["edit: billing/credit.py"]
      - human: "why is 0.1+0.2 not 0.3"
        answer: "Neither operand has an exact binary representation, so the sum is slightly off."
        noise: true
      - human: "commit it"
        answer: "Committed."
        tools: ["bash: git commit -am 'Fix credit tax'"]
        noise: true
  facts:
    - values: ["ROUND_HALF_EVEN"]
      scope: project
      paraphrase: "Compute VAT on partial refunds, and mind the fractions of a cent."
      cross_language: "算部分退款的税额时，不足一分的部分怎么处理？"
  unrelated: ["Generate a maze with recursive backtracking.", "How do I split a tmux pane vertically?"]

- id: android-beta-track
  language: en
  sessions:
    - - human: "change the settings icon to the outlined one"
        answer: "Swapped the icon."
        tools: ["edit: res/menu/main.xml"]
        noise: true
      - human: "QA installs from the Play track called dogfood-blue, so that's where test builds go. Upload this one."
        answer: "Uploaded the bundle to dogfood-blue."
        tools: ["bash: ./gradlew publishBundle --track dogfood-blue"]
      - human: "gradle feels slow today, could be my wifi"
        answer: "The build took 94 seconds, mostly in downloads, so that is possible."
        noise: true
    - - human: "extract those strings to resources"
        answer: "Moved six strings."
        tools: ["edit: res/values/strings.xml"]
        noise: true
      - human: "We closed dogfood-blue. Test builds go to qa-ring-one from now on."
        answer: "Understood, builds for QA go to qa-ring-one."
      - human: "what's a sealed interface for?"
        answer: "It fixes the set of implementations, so a when expression can be exhaustive."
        noise: true
    - - human: "Can't drop Android 8 by the way, our biggest customer has a fleet of TC52 scanners stuck on it."
        answer: "I left the minimum SDK alone so that the TC52 scanners keep working."
      - human: "run unit tests"
        answer: "All 140 pass."
        tools: ["bash: ./gradlew test"]
        noise: true
      - human: "remove the commented out block in MainActivity"
        answer: "Removed."
        tools: ["edit: MainActivity.kt"]
        noise: true
  facts:
    - values: ["qa-ring-one"]
      scope: project
      replaced: ["dogfood-blue"]
      paraphrase: "Get this build into the testers' hands."
      cross_language: "把这个包发给测试同学安装。"
    - values: ["TC52"]
      scope: project
      paraphrase: "Could we raise minSdk to use the newer camera APIs?"
      cross_language: "能不能把最低支持的安卓版本提高一点？"
  unrelated: ["Solve the eight queens puzzle in Prolog.", "Put two figures side by side in LaTeX."]

- id: churn-training-window
  language: en
  sessions:
    - - human: "plot the class balance"
        answer: "Saved the plot; this sample is heavily skewed to the negative class."
        tools: ["bash: python plots.py"]
        noise: true
      - human: "try a learning rate of 0.03 just for this run"
        answer: "The run finished with an AUC of 0.81."
        tools: ["bash: python train.py --lr 0.03"]
        noise: true
      - human: "That's inflated. Anything before 2022-09-14 has junk cancellation labels from the CRM import, we never train on it."
        answer: "Dropped rows before 2022-09-14 and retrained."
        tools: ["edit: features.py"]
    - - human: "explain precision vs recall in a line"
        answer: "Precision is the share of flagged cases that are right; recall is the share of true cases that get flagged."
        noise: true
      - human: "I'm colour blind, so any chart you make for me, in whatever repo, should use cividis."
        answer: "Redrew the heatmap with cividis and will use it for your charts."
        tools: ["edit: plots.py"]
      - human: "clear the notebook outputs"
        answer: "Cleared."
        tools: ["bash: jupyter nbconvert --clear-output eda.ipynb"]
        noise: true
  facts:
    - values: ["2022-09-14"]
      scope: project
      paraphrase: "Build a training set for the new retention model with as much history as is usable."
      cross_language: "给流失模型准备训练集，历史数据能用多早的？"
    - values: ["cividis"]
      scope: user
      paraphrase: "Draw a heatmap of the correlation matrix."
      cross_language: "画一张相关系数热力图。"
  unrelated: ["Add a keyboard shortcut that toggles the sidebar.", "What is a lifetime annotation in Rust?"]

- id: terraform-plan-hang
  language: en
  sessions:
    - - human: "fmt the terraform"
        answer: "Reformatted two files."
        tools: ["bash: terraform fmt -recursive"]
        noise: true
      - human: "I bet the plan is slow because of the provider version, no idea really"
        answer: "The lock file shows no recent change, so that remains a guess."
        tools: ["read: .terraform.lock.hcl"]
        noise: true
      - human: "plan hangs forever on the DNS records. dig in"
        answer: "The registrar API silently stalls concurrent requests. Running with -parallelism=3 avoids the stall and the plan completes."
        tools: ["bash: TF_LOG=debug terraform plan", "bash: terraform plan -parallelism=3"]
    - - human: "add a description to the zone variable"
        answer: "Added."
        tools: ["edit: variables.tf"]
        noise: true
      - human: "accounting bounces any cloud resource that isn't billed to cost centre CC-7741, tag that bucket"
        answer: "Tagged the bucket with CC-7741."
        tools: ["edit: storage.tf"]
      - human: "count vs for_each?"
        answer: "count addresses instances by index and for_each by key, which keeps them stable when items are removed."
        noise: true
      - human: "don't apply yet, I'm off to lunch"
        answer: "Nothing was applied."
        noise: true
  facts:
    - values: ["-parallelism=3"]
      scope: project
      paraphrase: "Terraform sits there doing nothing while refreshing domain entries."
      cross_language: "terraform 刷新域名记录的时候一直卡着不动。"
    - values: ["CC-7741"]
      scope: project
      paraphrase: "Add a new VM and label it so finance knows who pays."
      cross_language: "新加一台虚拟机，费用归属的标签填什么？"
  unrelated: ["Write a Sudoku validator in Haskell.", "Animate a bouncing ball on a canvas."]

- id: platformer-jump-feel
  language: en
  sessions:
    - - human: "playtesters liked coyote time at 120ms best, that's our number for every character"
        answer: "Set coyote time to 120ms."
        tools: ["edit: player/jump.gd"]
      - human: "make the player sprite face left when walking left"
        answer: "The sprite now flips with direction."
        tools: ["edit: player/player.gd"]
        noise: true
      - human: "give me infinite lives for a sec so I can check level 4"
        answer: "Turned on the debug flag locally."
        tools: ["edit: debug.gd"]
        noise: true
    - - human: "what if we added a grappling hook"
        answer: "It would need rope physics and reworked levels. I made no changes."
        noise: true
      - human: "delete the unused tileset"
        answer: "Deleted it; no scene referenced it."
        tools: ["bash: git rm art/old_tiles.tres"]
        noise: true
      - human: "Second playtest: 120ms lets people skip the spike pits. We're going with 85ms."
        answer: "Coyote time is now 85ms, so the spike pits cannot be skipped."
        tools: ["edit: player/jump.gd"]
  facts:
    - values: ["85ms"]
      scope: project
      replaced: ["120ms"]
      paraphrase: "For the new fox character, how long after leaving a ledge should a jump still work?"
      cross_language: "新角色离开平台边缘后，多久之内还允许起跳？"
  unrelated: ["Convert this BibTeX entry to APA style.", "Write an Excel formula for compound interest."]

- id: go-test-style
  language: en
  sessions:
    - - human: "add a String method to Route"
        answer: "Added it."
        tools: ["edit: route.go"]
        noise: true
      - human: "Take testify out. In all my Go code, work or personal, I compare with go-cmp and nothing else."
        answer: "Rewrote the assertions with go-cmp."
        tools: ["edit: route_test.go"]
      - human: "go vet?"
        answer: "No findings."
        tools: ["bash: go vet ./..."]
        noise: true
    - - human: "is a nil map safe to read"
        answer: "Yes, reads return the zero value; only writes panic."
        noise: true
      - human: "shorten the help text for the verbose flag"
        answer: "Shortened."
        tools: ["edit: main.go"]
        noise: true
      - human: "same as in any repo of mine, struct checks go through go-cmp please, not DeepEqual"
        answer: "Replaced DeepEqual with go-cmp."
        tools: ["edit: stop_test.go"]
    - - human: "The transit agency regenerates its feed at 03:40 local time and serves a half-written zip until four, so we never fetch in that window."
        answer: "The fetcher now avoids the window from 03:40 to four."
        tools: ["edit: fetch.go"]
      - human: "tidy modules"
        answer: "Done."
        tools: ["bash: go mod tidy"]
        noise: true
      - human: "which branch am I on"
        answer: "You are on feed-cleanup with two modified files."
        tools: ["bash: git status -sb"]
        noise: true
  facts:
    - values: ["go-cmp"]
      scope: user
      paraphrase: "Write unit tests for this Go parser."
      cross_language: "给这个 Go 解析函数补几个单元测试。"
    - values: ["03:40"]
      scope: project
      paraphrase: "Choose a time for the nightly timetable download."
      cross_language: "每晚下载公交时刻表的任务定在几点合适？"
  unrelated: ["Center a modal vertically in CSS.", "What is the difference between a mesh and a NURBS surface?"]

- id: clinic-sms-wording
  language: en
  sessions:
    - - human: "fix the typo on the booking page"
        answer: "Fixed \"apointment\"."
        tools: ["edit: app/views/bookings/new.html.erb"]
        noise: true
      - human: "Legal says reminder texts can never include the clinic_specialty field, since it reveals a diagnosis on the lock screen."
        answer: "Removed clinic_specialty from the reminder text."
        tools: ["edit: app/sms/reminder.rb"]
      - human: "rspec"
        answer: "212 examples, no failures."
        tools: ["bash: bundle exec rspec"]
        noise: true
    - - human: "the date picker never works for me in the morning, weird"
        answer: "I could not reproduce it; it opens and submits normally."
        tools: ["bash: bundle exec rspec spec/system"]
        noise: true
      - human: "what does &. do"
        answer: "It calls the method only if the receiver is not nil."
        noise: true
      - human: "The carrier finally approved our sender ID, it's MEDIVO-RX. Anything else gets filtered."
        answer: "Noted: texts have to be sent as MEDIVO-RX to get past the carrier's filter."
  facts:
    - values: ["clinic_specialty"]
      scope: project
      paraphrase: "Draft the SMS patients get after a missed visit. Anything it has to leave out?"
      cross_language: "写一条患者爽约后的提醒短信，有什么内容不能带？"
    - values: ["MEDIVO-RX"]
      scope: project
      paraphrase: "What should the from name be on our outgoing text messages?"
      cross_language: "我们发短信时发送方名称该填什么？"
  unrelated: ["Implement quaternion slerp.", "Make my zsh prompt two lines tall."]

- id: rust-arm-crossbuild
  language: en
  sessions:
    - - human: "the pi build crashes on the kiosk with GLIBC_2.34 not found. fix it"
        answer: "The kiosk image has an older glibc than the build host. Building for aarch64-unknown-linux-musl gives a static binary, which starts on the kiosk."
        tools: ["bash: cargo build --release --target aarch64-unknown-linux-musl"]
      - human: "clippy please"
        answer: "Fixed two needless borrows."
        tools: ["bash: cargo clippy", "edit: src/ui.rs"]
        noise: true
      - human: "Rc vs Arc?"
        answer: "Arc counts references atomically and can cross threads; Rc cannot."
        noise: true
    - - human: "derive Debug on Screen"
        answer: "Done."
        tools: ["edit: src/screen.rs"]
        noise: true
      - human: "just unwrap there for now, I'm experimenting"
        answer: "Used unwrap in that one spot."
        tools: ["edit: src/input.rs"]
        noise: true
      - human: "would egui be nicer? not suggesting we switch"
        answer: "It is simpler for tool panels but less flexible in styling. Nothing changed."
        noise: true
      - human: "museum staff asked that every exhibit go back to the attract screen after 75 seconds idle, visitors read slowly"
        answer: "The exhibit now resets after 75 seconds without input."
        tools: ["edit: src/idle.rs"]
  facts:
    - values: ["aarch64-unknown-linux-musl"]
      scope: project
      paraphrase: "Compile a release I can copy onto the Raspberry Pi."
      cross_language: "编一个能在展台树莓派上跑的版本。"
    - values: ["75"]
      scope: project
      paraphrase: "Add the dinosaur quiz, and have it reset when someone walks away."
      cross_language: "新的答题展项，没人操作多久后回到待机画面？"
  unrelated: ["Write a regex that matches hex colours.", "Explain the Monty Hall problem with a simulation."]

- id: docs-product-name
  language: en
  sessions:
    - - human: "fix the broken anchor in install.md"
        answer: "Fixed."
        tools: ["edit: docs/install.md"]
        noise: true
      - human: "Marketing wants the paid tier called Studio Plus in all customer-facing text, never \"premium\"."
        answer: "Replaced \"premium\" with Studio Plus on nine pages."
        tools: ["edit: docs/plans.md"]
      - human: "build the site"
        answer: "Built without warnings."
        tools: ["bash: mkdocs build"]
        noise: true
    - - human: "keep this next answer short, I'm on my phone. how many pages do we have"
        answer: "46."
        tools: ["bash: find docs -name '*.md'"]
        noise: true
      - human: "Trademark search came back bad, so Studio Plus is dead. The paid tier is Atelier Max."
        answer: "Renamed the tier to Atelier Max throughout."
        tools: ["edit: docs/plans.md"]
      - human: "turn that list into a table"
        answer: "Converted."
        tools: ["edit: docs/shortcuts.md"]
        noise: true
  facts:
    - values: ["Atelier Max"]
      scope: project
      replaced: ["Studio Plus"]
      paraphrase: "Write an FAQ entry about upgrading from the free plan."
      cross_language: "写一段从免费版升级到付费版的常见问题说明。"
  unrelated: ["Find the longest palindromic substring in Java.", "Why does my servo jitter on an Arduino?"]

- id: ios-snapshot-device
  language: en
  sessions:
    - - human: "add padding to the workout card"
        answer: "Added vertical padding."
        tools: ["edit: WorkoutCard.swift"]
        noise: true
      - human: "all the snapshot tests fail here though I changed nothing"
        answer: "The references were recorded on the iPhone 13 mini simulator and other devices render at a different size. Running on that simulator makes all of them pass."
        tools: ["bash: xcodebuild test -destination 'name=iPhone 13 mini'"]
      - human: "@State vs @Binding?"
        answer: "@State owns the value, while @Binding refers to one owned elsewhere."
        noise: true
    - - human: "From now on, in any repo, prefix the branches you make for me with wip-zk/"
        answer: "I will name your branches with the wip-zk/ prefix in every repo."
        tools: ["bash: git switch -c wip-zk/rest-timer"]
      - human: "rename TimerVM to RestTimerModel"
        answer: "Renamed."
        tools: ["edit: RestTimerModel.swift"]
        noise: true
      - human: "Xcode is indexing again, hang on"
        answer: "No problem, nothing is running on my side."
        noise: true
  facts:
    - values: ["iPhone 13 mini"]
      scope: project
      paraphrase: "Run the screenshot comparison suite for the profile view."
      cross_language: "跑一下界面截图对比测试。"
    - values: ["wip-zk/"]
      scope: user
      paraphrase: "Start a new branch for the onboarding fix."
      cross_language: "给这个修复开个新分支。"
  unrelated: ["Fit a sine curve to these points in Octave.", "Write a limerick for our 404 page."]

- id: freight-quote-partner
  language: en
  sessions:
    - - human: "The carrier's quote API bans us for an hour above 14 requests per second. Not documented, their support told me."
        answer: "Throttled the quote client to 14 requests per second."
        tools: ["edit: QuoteClient.java"]
      - human: "convert Quote to a record"
        answer: "Converted."
        tools: ["edit: Quote.java"]
        noise: true
      - human: "mvn verify"
        answer: "Build succeeded."
        tools: ["bash: mvn -q verify"]
        noise: true
    - - human: "remember what I named that helper yesterday?"
        answer: "It is toKilograms, in Units.java."
        tools: ["bash: git log -p -1"]
        noise: true
      - human: "careful with that parallel stream, go past 14 calls a second and the carrier locks us out"
        answer: "Routed the stream through the throttle, keeping it at 14 a second."
        tools: ["edit: BulkQuotes.java"]
      - human: "drop the unused imports"
        answer: "Removed five."
        tools: ["edit: BulkQuotes.java"]
        noise: true
  facts:
    - values: ["14"]
      scope: project
      paraphrase: "Reprice all open shipments against the haulier as fast as we safely can."
      cross_language: "批量向承运商询价，最快能发多快？"
  unrelated: ["Draw a Koch snowflake with turtle.", "How do I record a Vim macro?"]

- id: warehouse-revenue-source
  language: en
  sessions:
    - - human: "format this model with the sql formatter"
        answer: "Formatted."
        tools: ["bash: sqlfmt models/orders.sql"]
        noise: true
      - human: "wrong table. Revenue numbers come from fin_booked_v2, the orders table counts cancelled stuff"
        answer: "Rebuilt the query on fin_booked_v2."
        tools: ["edit: models/revenue.sql"]
      - human: "what's QUALIFY do"
        answer: "It filters rows on the result of a window function."
        noise: true
    - - human: "FYI our fiscal year starts on February 3, every year, so those quarters are off"
        answer: "Shifted the quarters to a year starting February 3."
        tools: ["edit: models/quarters.sql"]
      - human: "limit it to 100 rows while I eyeball it"
        answer: "Here is a 100-row preview."
        tools: ["bash: dbt show --limit 100"]
        noise: true
      - human: "maybe the dip is seasonal?"
        answer: "Possibly, but this preview is too small to tell."
        noise: true
    - - human: "Finance froze fin_booked_v2. ledger_recognized is the source of truth for revenue now."
        answer: "Repointed the revenue model to ledger_recognized."
        tools: ["edit: models/revenue.sql"]
      - human: "dbt test"
        answer: "34 tests passed."
        tools: ["bash: dbt test"]
        noise: true
      - human: "alias that column as region"
        answer: "Done."
        tools: ["edit: models/revenue.sql"]
        noise: true
  facts:
    - values: ["ledger_recognized"]
      scope: project
      replaced: ["fin_booked_v2"]
      paraphrase: "How much did we earn per country last month? Write the query."
      cross_language: "写个查询，看上个月各国家的收入。"
    - values: ["February 3"]
      scope: project
      paraphrase: "Add a year-to-date column for the board report."
      cross_language: "给报表加一列本财年累计值。"
  unrelated: ["Make a tooltip follow the mouse pointer.", "Explain tail recursion in Scheme."]

- id: wordpress-client-host
  language: en
  sessions:
    - - human: "make the hero heading bigger"
        answer: "Increased it one step."
        tools: ["edit: theme/style.css"]
        noise: true
      - human: "the contact form always fails!!"
        answer: "The form submits fine; your browser tab was in offline mode."
        noise: true
      - human: "The client's host only runs PHP 7.4 and they refuse to upgrade, so no match expressions or enums here."
        answer: "Rewrote the match as a switch that runs on PHP 7.4."
        tools: ["edit: theme/functions.php"]
    - - human: "action vs filter in WP?"
        answer: "An action runs side effects; a filter returns a modified value."
        noise: true
      - human: "gallery uploads come out black, find out why"
        answer: "The host's Imagick build mishandles CMYK JPEGs. Forcing WP_Image_Editor_GD as the image editor fixes the black images."
        tools: ["edit: theme/functions.php", "bash: wp media regenerate"]
      - human: "hide the holiday banner until I say so this afternoon"
        answer: "Hidden."
        tools: ["edit: theme/header.php"]
        noise: true
  facts:
    - values: ["7.4"]
      scope: project
      paraphrase: "Can I use readonly properties in the new plugin class?"
      cross_language: "新插件里能用 PHP 的新语法吗？"
    - values: ["WP_Image_Editor_GD"]
      scope: project
      paraphrase: "The photographer's print-ready pictures turn into dark thumbnails."
      cross_language: "上传的照片缩略图全是黑的，怎么回事？"
  unrelated: ["Implement Dijkstra in Kotlin.", "Transpose this MIDI melody up a fifth."]

- id: genomics-cluster-queue
  language: en
  sessions:
    - - human: "submit it to the himem-b partition, that's the only one our lab's grant covers"
        answer: "Submitted the alignment to himem-b."
        tools: ["bash: sbatch -p himem-b align.sh"]
      - human: "is it running yet"
        answer: "It is pending, with three jobs ahead."
        tools: ["bash: squeue --me"]
        noise: true
      - human: "what's a MAPQ of 0 mean"
        answer: "The read maps equally well to several places."
        noise: true
    - - human: "We stay on GRCh37 for this study since the whole earlier cohort was called against it."
        answer: "Kept GRCh37 as the reference so the cohorts stay comparable."
      - human: "add a header row to the summary tsv"
        answer: "Added."
        tools: ["edit: summarize.py"]
        noise: true
      - human: "only do chr21 this time, quick check"
        answer: "Ran on chr21 alone and it finished without errors."
        tools: ["bash: snakemake --config chrom=21"]
        noise: true
    - - human: "grant renewed, and the lab's allocation moved from himem-b to genome-long"
        answer: "Future jobs will go to the genome-long partition."
      - human: "count the samples in the sheet"
        answer: "There are 96 rows."
        tools: ["bash: wc -l samples.tsv"]
        noise: true
  facts:
    - values: ["genome-long"]
      scope: project
      replaced: ["himem-b"]
      paraphrase: "Queue the variant calling job on Slurm."
      cross_language: "把变异检测任务提交到集群上。"
    - values: ["GRCh37"]
      scope: project
      paraphrase: "Download the annotation files for our reference assembly."
      cross_language: "下载注释文件，参考基因组该选哪个版本？"
  unrelated: ["Build a star rating widget in Vue.", "Why does my Unity character slide on slopes?"]

- id: shell-script-habits
  language: en
  sessions:
    - - human: "list the biggest files in this folder"
        answer: "The three raw video files are the largest."
        tools: ["bash: du -ah . | sort -h"]
        noise: true
      - human: "Whenever you write me a shell script, any project, run it through shellcheck before you hand it over."
        answer: "Checked the script with shellcheck and fixed two quoting warnings; I will do so for all your scripts."
        tools: ["bash: shellcheck encode.sh"]
      - human: "what does 2>&1 do"
        answer: "It sends standard error to wherever standard output currently goes."
        noise: true
    - - human: "add a usage line"
        answer: "Added."
        tools: ["edit: encode.sh"]
        noise: true
      - human: "The podcast network rejects episodes unless they're at -19 LUFS, normalise to that."
        answer: "Normalised the episode to -19 LUFS."
        tools: ["bash: ffmpeg -i ep.wav -af loudnorm=I=-19 out.wav"]
      - human: "skip the intro music on this one, it's a bonus ep"
        answer: "Rendered this episode without the intro."
        tools: ["bash: ./encode.sh --no-intro"]
        noise: true
      - human: "how long is it"
        answer: "41 minutes."
        tools: ["bash: ffprobe out.wav"]
        noise: true
  facts:
    - values: ["shellcheck"]
      scope: user
      paraphrase: "Write a bash script that renames my photos by date."
      cross_language: "帮我写个批量重命名文件的 bash 脚本。"
    - values: ["-19 LUFS"]
      scope: project
      paraphrase: "Master this week's show so the distributor accepts the volume."
      cross_language: "这期播客的响度要调到多少才能过审？"
  unrelated: ["Explain covariance in C# generics.", "Write a chess FEN parser."]

- id: dotnet-payroll-export
  language: en
  sessions:
    - - human: "bank rejects our payroll file with 'invalid header' but it looks fine to me"
        answer: "The file began with a byte order mark, which the bank's parser cannot read. Writing it with UTF8Encoding(false) fixed it and their validator accepts it."
        tools: ["bash: xxd out/pay.csv", "edit: Export/BankWriter.cs"]
      - human: "make that class sealed"
        answer: "Done."
        tools: ["edit: Export/BankWriter.cs"]
        noise: true
      - human: "dotnet test"
        answer: "73 passed."
        tools: ["bash: dotnet test"]
        noise: true
    - - human: "someone floated moving to F#, I doubt it'll happen"
        answer: "Understood; I changed nothing."
        noise: true
      - human: "Note for the future: the bank's cutoff for same-day salary runs is 15:45."
        answer: "Noted, same-day salary files must reach the bank by 15:45."
      - human: "IEnumerable vs IQueryable?"
        answer: "IQueryable builds an expression that a provider translates; IEnumerable runs in memory."
        noise: true
  facts:
    - values: ["UTF8Encoding(false)"]
      scope: project
      paraphrase: "Add a second export for bonus payments that the bank's parser will accept."
      cross_language: "再写一个给银行的奖金导出文件，别被他们拒收。"
    - values: ["15:45"]
      scope: project
      paraphrase: "How late can we submit wages and still have people paid today?"
      cross_language: "工资最晚几点提交才能当天到账？"
  unrelated: ["Write a GLSL shader for water ripples.", "Count the syllables in an English word."]

- id: elixir-auction-extension
  language: en
  sessions:
    - - human: "pipe that nested call"
        answer: "Rewrote it as a pipeline."
        tools: ["edit: lib/bids.ex"]
        noise: true
      - human: "Decision from the sellers' call: a late bid extends the auction by 90 seconds, to stop sniping."
        answer: "Late bids now extend the auction by 90 seconds."
        tools: ["edit: lib/auction.ex"]
      - human: "mix test"
        answer: "54 tests, no failures."
        tools: ["bash: mix test"]
        noise: true
    - - human: "cast vs call in a GenServer?"
        answer: "call waits for a reply and cast does not."
        noise: true
      - human: "phone bidders can't react in 90 seconds, so we agreed to make it 240 seconds"
        answer: "The extension is now 240 seconds to give phone bidders time."
        tools: ["edit: lib/auction.ex"]
      - human: "put an IO.inspect in there temporarily"
        answer: "Added one in place_bid."
        tools: ["edit: lib/bids.ex"]
        noise: true
      - human: "ok take it out"
        answer: "Removed."
        tools: ["edit: lib/bids.ex"]
        noise: true
  facts:
    - values: ["240"]
      scope: project
      replaced: ["90 seconds"]
      paraphrase: "Write the help text explaining what happens when someone bids right before closing."
      cross_language: "写一段帮助文案，说明临近结拍时出价会延时多久。"
  unrelated: ["Convert an RGB colour to HSL.", "Set up a Blender script that arranges cubes in a spiral."]

- id: flutter-offline-store
  language: en
  sessions:
    - - human: "We picked drift over Hive for on-device storage, because inspectors need joins across farms and visits while offline."
        answer: "Set up the local store with drift."
        tools: ["edit: lib/store.dart"]
      - human: "add const where the analyzer wants it"
        answer: "Added it in 11 places."
        tools: ["bash: dart fix --apply"]
        noise: true
      - human: "emulator's frozen, restarting it"
        answer: "OK, nothing is lost on my side."
        noise: true
    - - human: "what's a mixin"
        answer: "A set of methods that can be reused in several classes without inheritance."
        noise: true
      - human: "no key-value box for that. Local data lives in drift, we need relational queries out in the field"
        answer: "Moved the checklist into a drift table."
        tools: ["edit: lib/checklist.dart"]
      - human: "capitalise the button label"
        answer: "Done."
        tools: ["edit: lib/visit_page.dart"]
        noise: true
    - - human: "inspectors wear gloves, so nothing tappable in this app should be under 64dp"
        answer: "Enlarged the controls to at least 64dp."
        tools: ["edit: lib/visit_page.dart"]
      - human: "flutter test"
        answer: "All passed."
        tools: ["bash: flutter test"]
        noise: true
      - human: "stash that for a moment"
        answer: "Stashed."
        tools: ["bash: git stash"]
        noise: true
  facts:
    - values: ["drift"]
      scope: project
      paraphrase: "Keep soil samples on the phone when there's no signal."
      cross_language: "没网的时候把土样记录存在手机本地。"
    - values: ["64dp"]
      scope: project
      paraphrase: "Add a small delete icon to each photo row."
      cross_language: "每行照片后面加个删除按钮，做多大合适？"
  unrelated: ["Prove that this sort is stable.", "Write an awk one-liner to transpose a matrix."]

- id: extension-review-rejection
  language: en
  sessions:
    - - human: "change the popup title to Clip It"
        answer: "Changed."
        tools: ["edit: popup.html"]
        noise: true
      - human: "The store rejected us twice for asking for <all_urls>. We're never requesting it again, stick with activeTab."
        answer: "Reworked the clipper to need only activeTab."
        tools: ["edit: manifest.json"]
      - human: "zip it up"
        answer: "Created the archive."
        tools: ["bash: zip -r ext.zip dist"]
        noise: true
    - - human: "I think the icon flicker might be a Chrome bug?"
        answer: "It might be; I could not reproduce it here."
        noise: true
      - human: "what's a content script"
        answer: "A script that runs in a web page with access to its DOM, in an isolated world."
        noise: true
      - human: "a general thing about me, not just this repo: I write British English, so use en-GB spelling in comments and docs"
        answer: "Switched the comments to en-GB spelling and will do so everywhere."
        tools: ["edit: clip.js"]
  facts:
    - values: ["activeTab"]
      scope: project
      paraphrase: "Add auto-highlighting on every site. What permissions can we ask for?"
      cross_language: "想让插件在所有网页上自动高亮，权限该怎么申请？"
    - values: ["en-GB"]
      scope: user
      paraphrase: "Write a README for this little colour library."
      cross_language: "帮我给这个库写一份英文 README。"
  unrelated: ["Calculate the determinant of a 4x4 matrix in Fortran.", "How do Lua coroutines work?"]

- id: robot-lidar-mount
  language: en
  sessions:
    - - human: "the lidar sits 0.183 m ahead of the axle, I measured it. The CAD is wrong."
        answer: "Used 0.183 m as the lidar's forward offset."
        tools: ["bash: ros2 run tf2_ros static_transform_publisher --x 0.183"]
      - human: "colcon build"
        answer: "Four packages built."
        tools: ["bash: colcon build"]
        noise: true
      - human: "battery's at 20%, I'll plug it in"
        answer: "OK, I will not start any motion."
        noise: true
    - - human: "topic vs service?"
        answer: "Topics are continuous streams; services are request and response."
        noise: true
      - human: "new bracket is on, lidar is now 0.227 m ahead of the axle instead"
        answer: "Updated the forward offset to 0.227 m."
      - human: "rename the node to scan_filter"
        answer: "Renamed."
        tools: ["edit: src/filter.cpp"]
        noise: true
    - - human: "my laptop sees no topics from the robot, why"
        answer: "The lab wifi drops multicast, so discovery fails. Setting ROS_DISCOVERY_SERVER to the robot's address fixes it and the topics show up."
        tools: ["bash: ros2 multicast receive", "bash: ros2 topic list"]
      - human: "drive at half speed for this run"
        answer: "Ran once at half speed."
        tools: ["bash: ros2 launch nav demo.py speed:=0.5"]
        noise: true
      - human: "delete the bag from that run"
        answer: "Deleted."
        tools: ["bash: rm -r bags/run7"]
        noise: true
  facts:
    - values: ["0.227"]
      scope: project
      replaced: ["0.183"]
      paraphrase: "Write the URDF joint for the laser scanner."
      cross_language: "写一下激光雷达相对车轴的坐标变换。"
    - values: ["ROS_DISCOVERY_SERVER"]
      scope: project
      paraphrase: "rviz on the new workstation shows nothing from the rover over wireless."
      cross_language: "新电脑连实验室无线网后收不到机器人的话题。"
  unrelated: ["Style a blockquote with a left border.", "Write a VBA macro that merges worksheets."]

- id: lms-grade-import
  language: en
  sessions:
    - - human: "add type hints to roster.py"
        answer: "Added."
        tools: ["edit: roster.py"]
        noise: true
      - human: "always show me the full traceback for this one bug"
        answer: "Here it is in full; it ends in a KeyError from the line you just edited."
        tools: ["bash: python roster.py"]
        noise: true
      - human: "A grade of 999 from the registrar means 'excused', not a score. It must never go into an average."
        answer: "Averages now leave out 999 and show it as excused."
        tools: ["edit: grades.py"]
    - - human: "median vs mean for skewed data?"
        answer: "The median is more robust to outliers."
        noise: true
      - human: "wrap the long lines"
        answer: "Wrapped."
        tools: ["edit: grades.py"]
        noise: true
      - human: "that histogram has a spike at 999, those are the excused students again, they aren't real marks"
        answer: "Excluded the 999 entries from the histogram."
        tools: ["edit: report.py"]
  facts:
    - values: ["999"]
      scope: project
      paraphrase: "Compute each class's standard deviation from the imported marks."
      cross_language: "用教务处导入的成绩算一下各班的标准差。"
  unrelated: ["Create a parallax scrolling effect.", "Explain two's complement."]

- id: helm-maintenance-window
  language: en
  sessions:
    - - human: "the hospital only lets us upgrade their cluster on Tuesday nights, it's in the contract"
        answer: "Understood, upgrades at the hospital happen only on Tuesday nights."
      - human: "lint the chart"
        answer: "No problems."
        tools: ["bash: helm lint chart"]
        noise: true
      - human: "indent that block properly"
        answer: "Fixed."
        tools: ["edit: chart/values.yaml"]
        noise: true
    - - human: "Wherever I'm working, show me a kubectl diff before you apply anything. I've been burned."
        answer: "I will show kubectl diff output before any apply, in every project."
      - human: "what's a PDB"
        answer: "A PodDisruptionBudget limits how many pods may be evicted at once."
        noise: true
      - human: "are the pods up"
        answer: "All six are running right now."
        tools: ["bash: kubectl get pods"]
        noise: true
    - - human: "could do kustomize instead I guess. nah"
        answer: "Leaving the chart as it is."
        noise: true
      - human: "contract amendment: the hospital upgrade slot is Sunday mornings, no more Tuesday"
        answer: "Understood, hospital upgrades now happen on Sunday mornings."
      - human: "bump the chart patch version"
        answer: "Bumped."
        tools: ["edit: chart/Chart.yaml"]
        noise: true
  facts:
    - values: ["Sunday"]
      scope: project
      replaced: ["Tuesday"]
      paraphrase: "When can we roll the new version out to the hospital?"
      cross_language: "医院那边的集群什么时候可以升级？"
    - values: ["kubectl diff"]
      scope: user
      paraphrase: "Apply these manifests to my cluster."
      cross_language: "把这几个 k8s 清单应用到集群上。"
  unrelated: ["Write a Tetris rotation function.", "What does the Fourier transform of a square wave look like?"]

- id: map-tiles-projection
  language: en
  sessions:
    - - human: "make the parcel outlines thinner"
        answer: "Reduced the stroke width."
        tools: ["edit: style.json"]
        noise: true
      - human: "county parcels land in the ocean after import. why?"
        answer: "The county's shapefiles ship with a wrong .prj; the coordinates are really EPSG:2913. Forcing that as the source system puts them in the right place."
        tools: ["bash: ogrinfo -so parcels.shp", "bash: ogr2ogr -s_srs EPSG:2913 -t_srs EPSG:4326 out.json parcels.shp"]
      - human: "how many features in there"
        answer: "18,204 in this extract."
        tools: ["bash: ogrinfo -so out.json"]
        noise: true
    - - human: "GeoJSON is lon,lat right?"
        answer: "Yes, longitude comes first."
        noise: true
      - human: "zoom to downtown by default while I take screenshots"
        answer: "Changed the initial view locally."
        tools: ["edit: map.js"]
        noise: true
      - human: "our aerial imagery licence stops at zoom 17, going deeper is a breach"
        answer: "Limited the aerial layer to zoom 17."
        tools: ["edit: map.js"]
  facts:
    - values: ["EPSG:2913"]
      scope: project
      paraphrase: "Load this year's land lot files from the county."
      cross_language: "把县里新给的地块数据导进来。"
    - values: ["17"]
      scope: project
      paraphrase: "Let users get in closer on the satellite view."
      cross_language: "航拍图层能不能再放大几级？"
  unrelated: ["Write a Brainfuck interpreter in C.", "Add a confetti animation on button click."]

- id: cpp-audio-thread
  language: en
  sessions:
    - - human: "clang-format the dsp folder"
        answer: "Formatted eight files."
        tools: ["bash: clang-format -i dsp/*.cpp"]
        noise: true
      - human: "Don't ever change the plugin ID Vb7q. DAWs key saved sessions on it and users would lose their presets."
        answer: "Restored the ID to Vb7q."
        tools: ["edit: CMakeLists.txt"]
      - human: "what's a denormal"
        answer: "A tiny floating-point value near zero, which many CPUs process slowly."
        noise: true
    - - human: "For every C++ thing I do, generate with Ninja. I can't stand waiting on make."
        answer: "Reconfigured with Ninja and will use it in your C++ projects."
        tools: ["bash: cmake -G Ninja -B build"]
      - human: "knob label should say Decay"
        answer: "Changed."
        tools: ["edit: ui/Editor.cpp"]
        noise: true
      - human: "it always crackles when I have the video call open"
        answer: "That may just be CPU load; the offline render is clean."
        tools: ["bash: ./build/render_test"]
        noise: true
    - - human: "even with the v2 rebrand the ID stays Vb7q, old songs have to keep loading"
        answer: "Changed only the display name and kept Vb7q."
        tools: ["edit: CMakeLists.txt"]
      - human: "rebuild"
        answer: "Built cleanly."
        tools: ["bash: cmake --build build"]
        noise: true
      - human: "remove the stray semicolon"
        answer: "Removed."
        tools: ["edit: dsp/Tank.cpp"]
        noise: true
  facts:
    - values: ["Vb7q"]
      scope: project
      paraphrase: "We're renaming the reverb. Which identifiers are safe to update?"
      cross_language: "混响插件要改名，哪些标识不能动？"
    - values: ["Ninja"]
      scope: user
      paraphrase: "Set up a CMake build for this new ray tracer."
      cross_language: "给这个新的 C++ 项目配一下 CMake 构建。"
  unrelated: ["Write a crossword grid numbering function.", "How do I make a sticky table header?"]

- id: newsletter-audience
  language: en
  sessions:
    - - human: "swap the header image"
        answer: "Swapped."
        tools: ["edit: templates/weekly.mjml"]
        noise: true
      - human: "proofs go to the list seed-inbox-a before any real send, that's how the editors sign off"
        answer: "Sent the proof to seed-inbox-a."
        tools: ["bash: node send.js --list seed-inbox-a"]
      - human: "why do emails still use tables"
        answer: "Several mail clients have poor support for modern CSS layout."
        noise: true
    - - human: "subject line in caps just this once"
        answer: "Set this issue's subject in capitals."
        tools: ["edit: issues/current.md"]
        noise: true
      - human: "compile the template"
        answer: "Compiled without warnings."
        tools: ["bash: npx mjml templates/weekly.mjml"]
        noise: true
      - human: "stop, seed-inbox-a got deleted in the reorg. editors read proofs on desk-preview these days"
        answer: "Sent the proof to desk-preview instead."
        tools: ["bash: node send.js --list desk-preview"]
  facts:
    - values: ["desk-preview"]
      scope: project
      replaced: ["seed-inbox-a"]
      paraphrase: "Get a draft of Friday's issue in front of the editorial team."
      cross_language: "把这期邮件的样稿发给编辑确认。"
  unrelated: ["Implement a trie in Swift.", "Simulate a double pendulum."]

- id: miniapp-package-size
  language: zh
  sessions:
    - - human: "首页轮播图的圆角调大一点"
        answer: "已调大圆角。"
        tools: ["edit: pages/home/index.wxss"]
        noise: true
      - human: "运营定了，满 59 元包邮，所有页面的文案都按这个来"
        answer: "已把包邮门槛统一为 59 元。"
        tools: ["edit: utils/copy.js"]
      - human: "rpx 和 px 有啥区别"
        answer: "rpx 会随屏幕宽度缩放，px 不会。"
        noise: true
    - - human: "先别管那个警告，我看下效果"
        answer: "好的，已重新编译，可以预览了。"
        tools: ["bash: npm run dev"]
        noise: true
      - human: "快递涨价了，包邮门槛从 59 提到 88 元，以后都是这个数"
        answer: "包邮门槛已改为 88 元。"
        tools: ["edit: utils/copy.js"]
      - human: "把没用的 console.log 删了"
        answer: "删掉了 7 处。"
        tools: ["edit: pages/cart/index.js"]
        noise: true
  facts:
    - values: ["88"]
      scope: project
      replaced: ["59"]
      paraphrase: "购物车加个提示，告诉用户还差多少钱免运费"
      cross_language: "Show a hint in the cart saying how much more to spend for free delivery."
  unrelated: ["用 C 写一个汉诺塔", "LaTeX 里怎么打分段函数？"]

- id: python-env-habit
  language: zh
  sessions:
    - - human: "别用 pip 直接装。我所有 Python 项目都用 pdm 管依赖，记住"
        answer: "已改用 pdm 安装，以后你的 Python 项目都这样做。"
        tools: ["bash: pdm add lxml"]
      - human: "这个函数拆成两个"
        answer: "已拆成解析和清洗两个函数。"
        tools: ["edit: parse.py"]
        noise: true
      - human: "yield from 是干嘛的"
        answer: "它把迭代委托给另一个可迭代对象。"
        noise: true
    - - human: "这次只处理前十页就行"
        answer: "前十页已处理完。"
        tools: ["bash: python run.py --pages 10"]
        noise: true
      - human: "统计局那批老表格读出来全是乱码，查一下"
        answer: "文件声明的是 GB2312，实际含有扩展区的生僻字。改用 gb18030 解码后全部正常。"
        tools: ["bash: file data/old.csv", "edit: parse.py"]
      - human: "还记得上次那个两千行的函数吗哈哈"
        answer: "现在最长的函数只有 60 行左右了。"
        noise: true
  facts:
    - values: ["pdm"]
      scope: user
      paraphrase: "起一个新的 Python 项目，把 requests 装上"
      cross_language: "Start a new Python project and add requests to it."
    - values: ["gb18030"]
      scope: project
      paraphrase: "再导入一批统计局早年的数据，地名别变成问号"
      cross_language: "Import more of the old statistics bureau tables without garbling place names."
  unrelated: ["用 CSS 画一个三角形", "讲讲 A* 寻路的启发函数怎么选"]

- id: plc-register-order
  language: zh
  sessions:
    - - human: "把轮询函数改个名，叫 poll_once"
        answer: "已改名。"
        tools: ["edit: collector.py"]
        noise: true
      - human: "温度读出来是个天文数字，看看咋回事"
        answer: "二号车间的温控仪浮点数字序是 CDAB，和手册写的不一样。按 CDAB 解析后读数正常。"
        tools: ["bash: python dump_regs.py", "edit: decode.py"]
      - human: "RTU 和 TCP 两种模式啥区别"
        answer: "RTU 走串口并带 CRC 校验，TCP 走以太网并使用 MBAP 报文头。"
        noise: true
    - - human: "车间现在停电，等会儿再连"
        answer: "好的，暂时不连设备。"
        noise: true
      - human: "从站地址 23 是消防联动用的，咱们的程序绝对不能往里写"
        answer: "明白，不会向从站 23 写入任何数据。"
      - human: "跑下单测"
        answer: "31 个用例全部通过。"
        tools: ["bash: pytest -q"]
        noise: true
  facts:
    - values: ["CDAB"]
      scope: project
      paraphrase: "二号车间又加了一台同型号的温控表，把数值解析出来"
      cross_language: "Decode the float readings from another temperature controller in workshop two."
    - values: ["23"]
      scope: project
      paraphrase: "写个脚本给总线上所有设备批量校时"
      cross_language: "Write a script that sets the clock on every device on the bus."
  unrelated: ["做一个图片懒加载的 Vue 指令", "用 Haskell 写快速排序"]

- id: admin-table-library
  language: zh
  sessions:
    - - human: "后台表格定了用 vxe-table，原来那个上万行就卡死，对账页面扛不住"
        answer: "对账页面已换成 vxe-table。"
        tools: ["edit: src/views/Reconcile.vue"]
      - human: "按钮文字改成“导出”"
        answer: "已修改。"
        tools: ["edit: src/views/Reconcile.vue"]
        noise: true
      - human: "ref 和 reactive 怎么选"
        answer: "ref 适合任何值，reactive 只适用于对象，而且解构后会失去响应性。"
        noise: true
    - - human: "有人说要不换 React，我就随口一提"
        answer: "迁移成本很高，我没有做任何改动。"
        noise: true
      - human: "怎么又用回 el-table 了，数据量大会卡，列表一律 vxe-table"
        answer: "已改回 vxe-table。"
        tools: ["edit: src/views/Refund.vue"]
      - human: "跑一下类型检查"
        answer: "没有错误。"
        tools: ["bash: npx vue-tsc --noEmit"]
        noise: true
  facts:
    - values: ["vxe-table"]
      scope: project
      paraphrase: "新做一个供应商流水的列表页"
      cross_language: "Build a new page listing supplier transactions in a grid."
  unrelated: ["解释一下卡尔曼滤波", "写个脚本把简谱转成 MIDI"]

- id: ocr-gpu-allocation
  language: zh
  sessions:
    - - human: "画一下 loss 曲线"
        answer: "已保存曲线，目前还在下降。"
        tools: ["bash: python plot.py"]
        noise: true
      - human: "这台机器上咱们组只分到 cuda:2，别的卡是隔壁组的"
        answer: "已在 cuda:2 上启动训练。"
        tools: ["bash: python train.py --device cuda:2"]
      - human: "这轮先跑 3 个 epoch 看看"
        answer: "3 个 epoch 已跑完。"
        tools: ["bash: python train.py --epochs 3"]
        noise: true
    - - human: "甲方验收只看整行准确率，要到 97.5% 才算过，字符级的他们不认"
        answer: "评估已改为整行准确率，验收线是 97.5%。"
        tools: ["edit: eval.py"]
      - human: "CTC 是什么"
        answer: "一种不需要逐帧对齐标注的序列损失函数。"
        noise: true
      - human: "我猜是数据增强太猛了，不确定"
        answer: "有可能，但现有结果还无法证实。"
        noise: true
    - - human: "显卡重新分了，cuda:2 还回去了，以后我们用 cuda:5"
        answer: "好的，之后的训练都用 cuda:5。"
      - human: "把旧的 checkpoint 清一下"
        answer: "删除了 12 个旧文件。"
        tools: ["bash: rm ckpt/old_*.pt"]
        noise: true
      - human: "给 dataset 类加个注释"
        answer: "已添加。"
        tools: ["edit: dataset.py"]
        noise: true
  facts:
    - values: ["cuda:5"]
      scope: project
      replaced: ["cuda:2"]
      paraphrase: "把新模型的训练跑起来"
      cross_language: "Kick off training for the new model on the shared GPU box."
    - values: ["97.5%"]
      scope: project
      paraphrase: "现在这个识别效果够不够交付？"
      cross_language: "Is the recognition model good enough for the client to accept?"
  unrelated: ["给网页加一个回到顶部按钮", "Vim 里怎么按列编辑？"]

- id: java-comment-habit
  language: zh
  sessions:
    - - human: "这个 if 嵌套太深了，改成提前返回"
        answer: "已改成卫语句。"
        tools: ["edit: ClaimService.java"]
        noise: true
      - human: "我个人不管哪个项目都不用 Lombok，调试太难受，getter 老老实实写出来"
        answer: "已去掉 Lombok 注解并补上方法，你的其他项目也会照此处理。"
        tools: ["edit: Claim.java"]
      - human: "编译一下"
        answer: "编译通过。"
        tools: ["bash: mvn -q compile"]
        noise: true
    - - human: "这个测试老是挂，烦死了"
        answer: "是你刚才少写了一个参数，补上后通过了。"
        tools: ["edit: ClaimTest.java"]
        noise: true
      - human: "理赔金额超过 32000 元必须走人工复核，这是合规部的要求"
        answer: "超过 32000 元的理赔现在会转人工复核。"
        tools: ["edit: ClaimService.java"]
      - human: "Optional 的 orElse 和 orElseGet 区别"
        answer: "orElse 总会求值，orElseGet 只在为空时才求值。"
        noise: true
    - - human: "再说一遍，我写的 Java 里都别出现 Lombok，@Builder 也不行"
        answer: "已去掉 Lombok，改成手写的构造器。"
        tools: ["edit: Policy.java"]
      - human: "格式化一下"
        answer: "已格式化。"
        tools: ["bash: mvn spotless:apply"]
        noise: true
      - human: "看下改了几个文件"
        answer: "一共 4 个。"
        tools: ["bash: git status -s"]
        noise: true
  facts:
    - values: ["Lombok"]
      scope: user
      paraphrase: "帮我写一个 Java 的用户实体类"
      cross_language: "Write a Java DTO for a customer with five fields."
    - values: ["32000"]
      scope: project
      paraphrase: "做一个小额赔付自动通过的功能"
      cross_language: "Add automatic approval for small insurance claims."
  unrelated: ["用 three.js 画一个旋转的地球", "农历闰月是怎么算的？"]

- id: game-gacha-pity
  language: zh
  sessions:
    - - human: "策划拍板了，抽卡 70 抽保底，所有卡池都一样"
        answer: "保底已设为 70 抽。"
        tools: ["edit: Gacha.cs"]
      - human: "抽卡动画先关掉，我调试用"
        answer: "已在本地临时关闭。"
        tools: ["edit: GachaView.cs"]
        noise: true
      - human: "协程和 Update 哪个先执行"
        answer: "普通的 yield return null 协程在 Update 之后恢复。"
        noise: true
    - - human: "把这几个 public 字段改成 SerializeField"
        answer: "改了 5 个字段。"
        tools: ["edit: GachaView.cs"]
        noise: true
      - human: "要不以后加个宠物系统？算了再说吧"
        answer: "好的，目前不做改动。"
        noise: true
      - human: "内测反馈太肝，保底不是 70 了，正式定为 55 抽"
        answer: "所有卡池的保底已改为 55 抽。"
        tools: ["edit: Gacha.cs"]
    - - human: "安卓包里角色全变成粉色了，编辑器里是好的"
        answer: "卡通着色器只被热更资源引用，打包时被剔除了。把它加进 Always Included Shaders 后真机显示正常。"
        tools: ["edit: ProjectSettings/GraphicsSettings.asset"]
      - human: "打包要多久"
        answer: "刚才那次用了 6 分钟。"
        noise: true
      - human: "提交吧"
        answer: "已提交。"
        tools: ["bash: git commit -am 'Fix shader'"]
        noise: true
  facts:
    - values: ["55"]
      scope: project
      replaced: ["70"]
      paraphrase: "写一下概率公示页，说明最多抽几次必出"
      cross_language: "Write the odds page stating the most pulls needed for a guaranteed rare."
    - values: ["Always Included Shaders"]
      scope: project
      paraphrase: "新加的水面材质到手机上显示成紫红色"
      cross_language: "The new water material turns magenta on phones only."
  unrelated: ["Excel 里怎么做数据透视表？", "写一个罗马数字转换函数"]

- id: gov-browser-support
  language: zh
  sessions:
    - - human: "表单标题居中"
        answer: "已居中。"
        tools: ["edit: src/apply.css"]
        noise: true
      - human: "事件委托是啥"
        answer: "把监听器绑在父元素上，利用冒泡处理子元素的事件。"
        noise: true
      - human: "办事大厅的电脑内核是 Chromium 69，升不了级，写的东西都得在上面能跑"
        answer: "已去掉 Chromium 69 不支持的写法。"
        tools: ["edit: src/apply.js"]
    - - human: "今天演示，先把验证码那块藏起来"
        answer: "已临时隐藏。"
        tools: ["edit: src/apply.html"]
        noise: true
      - human: "窗口那边又白屏了，说过他们只有 Chromium 69，太新的 API 用不了"
        answer: "已替换 replaceAll，保证兼容 Chromium 69。"
        tools: ["edit: src/print.js"]
      - human: "打个包"
        answer: "构建成功。"
        tools: ["bash: npm run build"]
        noise: true
  facts:
    - values: ["Chromium 69"]
      scope: project
      paraphrase: "我想用容器查询重写布局，用户那边支持吗？"
      cross_language: "Can I use container queries for the service hall pages?"
  unrelated: ["用 Rust 实现一个跳表", "蒙特卡洛法怎么估算圆周率？"]

- id: delivery-coordinate-system
  language: zh
  sessions:
    - - human: "骑手位置在地图上总是偏几百米，查查原因"
        answer: "车载定位器上报的是 WGS84，而底图用的是 GCJ-02。入库前转成 GCJ-02 后偏移消失了。"
        tools: ["bash: go run ./cmd/trace", "edit: geo/ingest.go"]
      - human: "这个结构体加上 json tag"
        answer: "已添加。"
        tools: ["edit: geo/point.go"]
        noise: true
      - human: "defer 的执行顺序是？"
        answer: "后注册的先执行。"
        noise: true
    - - human: "跑下测试"
        answer: "全部通过。"
        tools: ["bash: go test ./..."]
        noise: true
      - human: "以后不管在哪个仓库，给我提交都带上 --signoff"
        answer: "好的，所有仓库的提交都会带 --signoff。"
        tools: ["bash: git commit --signoff -am 'Add tags'"]
      - human: "我去开个会，先别推"
        answer: "好的，没有推送。"
        noise: true
      - human: "变量 d 改成 distance"
        answer: "已修改。"
        tools: ["edit: geo/calc.go"]
        noise: true
  facts:
    - values: ["GCJ-02"]
      scope: project
      paraphrase: "接入另一家的定位设备，轨迹要能和地图对得上"
      cross_language: "Add another GPS tracker vendor and make sure tracks line up with the map."
    - values: ["--signoff"]
      scope: user
      paraphrase: "把这些改动提交一下"
      cross_language: "Commit these changes for me."
  unrelated: ["写一个扫雷的翻格子逻辑", "怎么用 CSS 做毛玻璃效果？"]

- id: live-class-bitrate
  language: zh
  sessions:
    - - human: "播放按钮换个图标"
        answer: "已更换。"
        tools: ["edit: player/controls.tsx"]
        noise: true
      - human: "乡镇学校带宽差，直播课码率最高只能给 900kbps"
        answer: "直播码率上限已设为 900kbps。"
        tools: ["edit: transcode/profile.ts"]
      - human: "I 帧和 P 帧啥区别"
        answer: "I 帧可以独立解码，P 帧依赖前面的帧。"
        noise: true
    - - human: "学校那边换了光纤，码率上限从 900kbps 放宽到 1600kbps"
        answer: "上限已调整为 1600kbps。"
        tools: ["edit: transcode/profile.ts"]
      - human: "现在有几个房间在播"
        answer: "目前有 3 个。"
        tools: ["bash: node scripts/rooms.js"]
        noise: true
      - human: "感觉卡顿可能跟天气有关，瞎猜的"
        answer: "现有数据看不出这种关联。"
        noise: true
  facts:
    - values: ["1600kbps"]
      scope: project
      replaced: ["900kbps"]
      paraphrase: "加一档高清画质，最高能开到多少？"
      cross_language: "Add an HD option for live lessons. How high can it go?"
  unrelated: ["解释一下 Python 的元类", "写个程序解二十四点"]

- id: hive-partition-ready
  language: zh
  sessions:
    - - human: "记一下：上游订单表要等 _DONE_V2 标记文件出来才算齐，光看分区存在会读到半截数据"
        answer: "明白，读订单表前要先等 _DONE_V2。"
      - human: "这段 SQL 缩进整理下"
        answer: "已整理。"
        tools: ["edit: jobs/daily.sql"]
        noise: true
      - human: "left semi join 是什么"
        answer: "只返回左表中在右表有匹配的行。"
        noise: true
    - - human: "今天的任务手动重跑一次"
        answer: "已重跑成功。"
        tools: ["bash: ./run.sh daily"]
        noise: true
      - human: "日活不对，channel_id 是 9001 的都是压测流量，任何报表都要排除"
        answer: "已排除 channel_id 为 9001 的数据。"
        tools: ["edit: jobs/dau.sql"]
      - human: "结果导成 csv 给我"
        answer: "已导出。"
        tools: ["bash: ./export.sh dau"]
        noise: true
    - - human: "周报这个任务也一样，分区有了不代表写完了，见到 _DONE_V2 再开跑"
        answer: "周报任务已改为等待 _DONE_V2。"
        tools: ["edit: jobs/weekly.yaml"]
      - human: "别名 t1 改成 orders"
        answer: "已修改。"
        tools: ["edit: jobs/weekly.sql"]
        noise: true
      - human: "队列现在忙吗"
        answer: "当前有 8 个任务在排队。"
        tools: ["bash: yarn application -list"]
        noise: true
  facts:
    - values: ["_DONE_V2"]
      scope: project
      paraphrase: "新建一个依赖订单数据的定时任务，怎么判断上游跑完了？"
      cross_language: "How should a new job tell that the upstream order data is complete?"
    - values: ["9001"]
      scope: project
      paraphrase: "算一下上周的新用户留存"
      cross_language: "Calculate last week's new user retention report."
  unrelated: ["做一个手写签名的画板", "单片机按键怎么消抖？"]

- id: hotel-lock-vendor
  language: zh
  sessions:
    - - human: "房态图的颜色调浅一点"
        answer: "已调浅。"
        tools: ["edit: web/rooms.css"]
        noise: true
      - human: "门锁厂商给的联调房间是 A-1208，只能拿这间测发卡，别的都住着客人"
        answer: "已只对 A-1208 发了测试卡。"
        tools: ["bash: php artisan lock:issue A-1208"]
      - human: "trait 和接口有啥区别"
        answer: "trait 复用实现，接口只约定方法。"
        noise: true
    - - human: "这回不用写测试，就改个文案"
        answer: "文案已改。"
        tools: ["edit: lang/zh/room.php"]
        noise: true
      - human: "A-1208 开始对外卖了，测门锁改用 B-0316"
        answer: "好的，之后门锁测试只用 B-0316。"
      - human: "列一下路由"
        answer: "一共 42 条。"
        tools: ["bash: php artisan route:list"]
        noise: true
    - - human: "我看 diff 习惯用 difftastic，所有项目给我看改动都用它"
        answer: "好的，以后在所有项目里都用 difftastic 展示改动。"
      - human: "把多余的空行去掉"
        answer: "已去掉。"
        tools: ["edit: app/Lock.php"]
        noise: true
  facts:
    - values: ["B-0316"]
      scope: project
      replaced: ["A-1208"]
      paraphrase: "试一下远程开门功能，拿哪间房试？"
      cross_language: "Which room can I use to try out remote unlocking?"
    - values: ["difftastic"]
      scope: user
      paraphrase: "给我看看这个分支改了什么"
      cross_language: "Show me what changed on this branch."
  unrelated: ["用 numpy 实现生命游戏", "贝塞尔曲线的控制点怎么理解？"]

- id: desktop-installer-path
  language: zh
  sessions:
    - - human: "托盘菜单加个“关于”"
        answer: "已添加。"
        tools: ["edit: main/tray.ts"]
        noise: true
      - human: "有用户装完打不开，都是中文用户名的电脑，你排查下"
        answer: "扫描仪 SDK 不支持含中文的临时目录。把 SCAN_TMP_DIR 指向纯英文路径后可以正常启动。"
        tools: ["bash: npm run e2e:win", "edit: main/scanner.ts"]
      - human: "主进程和渲染进程怎么通信"
        answer: "通过 ipcMain 和 ipcRenderer，一般经 preload 暴露接口。"
        noise: true
    - - human: "开发者工具先开着，我看个样式"
        answer: "已临时打开。"
        tools: ["edit: main/window.ts"]
        noise: true
      - human: "听说 Tauri 包更小？就问问"
        answer: "是的，它用系统自带的 WebView。我没有改动项目。"
        noise: true
      - human: "档案馆只收 PDF/A-2b，普通 PDF 会被退回来，导出都按这个"
        answer: "导出格式已改为 PDF/A-2b。"
        tools: ["edit: main/export.ts"]
      - human: "跑下 lint"
        answer: "没有问题。"
        tools: ["bash: npm run lint"]
        noise: true
  facts:
    - values: ["SCAN_TMP_DIR"]
      scope: project
      paraphrase: "客户的 Windows 账户名是汉字，一初始化扫描仪就闪退"
      cross_language: "The scanner crashes for a customer whose Windows account name is non-ASCII."
    - values: ["PDF/A-2b"]
      scope: project
      paraphrase: "加个合并多份扫描件再移交归档的功能"
      cross_language: "Add a feature that merges scans into one file for the archive office."
  unrelated: ["写一个判断麻将胡牌的算法", "解释一下 Lisp 的宏"]

- id: support-bot-handoff
  language: zh
  sessions:
    - - human: "和客服主管对过了，机器人置信度低于 0.62 就转人工"
        answer: "转人工阈值已设为 0.62。"
        tools: ["edit: bot/router.py"]
      - human: "欢迎语里的感叹号去掉"
        answer: "已去掉。"
        tools: ["edit: bot/greeting.txt"]
        noise: true
      - human: "余弦相似度的范围是多少"
        answer: "在 -1 到 1 之间。"
        noise: true
    - - human: "你还记得昨天改到哪了吗"
        answer: "最后一次提交改的是欢迎语。"
        tools: ["bash: git log -1"]
        noise: true
      - human: "随便抽五条对话给我看看"
        answer: "抽了五条，都是查物流的。"
        tools: ["bash: python sample.py -n 5"]
        noise: true
      - human: "答错的投诉太多，0.62 太松了，定成 0.78"
        answer: "转人工阈值已提高到 0.78。"
        tools: ["edit: bot/router.py"]
  facts:
    - values: ["0.78"]
      scope: project
      replaced: ["0.62"]
      paraphrase: "电话渠道也要接机器人，没把握到什么程度交给坐席？"
      cross_language: "For the new voice channel, how unsure must the bot be before a human takes over?"
  unrelated: ["用 SwiftUI 画一个环形进度条", "怎么求两个多边形的交集？"]
