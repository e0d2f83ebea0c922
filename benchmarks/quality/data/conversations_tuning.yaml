# Model-written and model-labelled scenarios.
# Written without sight of the product, from the format description alone. Everything in them is invented.

- id: "thumbnail-quality"
  language: "en"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "listing thumbs are huge. how low can we go before it shows"
        answer: "I re-encoded 200 listing photos as WebP. Quality 58 is smallest but bands in skies; 73 looks like the original at 40% of the size; 86 saves little. Which do you want?"
        tools: ["bash: node scripts/compare-encodes.mjs samples/"]
      - human: "middle one. and thats what we use for any listing image from here on, im not doing this comparison again"
        answer: "Set."
        tools: ["edit: src/images/encode.ts"]
      - human: "delete the temp output"
        answer: "Deleted."
        tools: ["bash: rm -r tmp/encodes"]
        noise: true
  facts:
    - values: ["73"]
      scope: "project"
      context: true
      paraphrase: "Generate WebP versions of the listing photos for the new map popup."
      cross_language: "给地图弹窗生成一套房源图片的 WebP 缩略图。"
  unrelated: ["Why does Array.prototype.sort put 10 before 9?"]

- id: "imu-bus-speed"
  language: "en"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "whats the i2c clock on the imu bus atm"
        answer: "It is 370000 Hz, set in board_init.c with no comment. Fast mode would allow a little more."
        tools: ["grep: ClockSpeed", "read: src/board_init.c"]
      - human: "ah right. leave it there and never bump it, the flex cable rings above that. cost us a week last autumn"
        answer: "Understood, I won't touch it."
      - human: "any warnings in the build?"
        answer: "One unused variable, `tmp` in led.c. I can remove it."
        tools: ["bash: make -j8"]
        noise: true
      - human: "ok do it"
        answer: "Removed; the build is clean."
        tools: ["edit: src/led.c"]
        noise: true
  facts:
    - values: ["370000"]
      scope: "project"
      context: true
      paraphrase: "IMU reads take too long, see if you can speed up the I2C transfers."
      cross_language: "IMU 读数太慢了，看看 I2C 总线能不能提提速。"
  unrelated: ["Write a CRC-8 function with a lookup table."]

- id: "scratch-schema"
  language: "en"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "where can you put throwaway tables in the warehouse without annoying anybody"
        answer: "My role can write to three schemas: analytics_dev, which the BI tool scans; wrk_ephemeral, which is purged nightly; and public. I have created nothing yet."
        tools: ["bash: psql -f sql/show_grants.sql"]
      - human: "the one that gets purged. always, not just today"
        answer: "Will do."
      - human: "how many rows in yesterdays orders partition"
        answer: "412,906."
        tools: ["bash: psql -c 'select count(*) from orders where day = current_date - 1'"]
        noise: true
  facts:
    - values: ["wrk_ephemeral"]
      scope: "project"
      context: true
      paraphrase: "Load this CSV into a temporary warehouse table so we can join it against orders."
      cross_language: "把这个 CSV 导进数仓建张临时表，我要跟订单表关联一下。"
  unrelated: ["What's the difference between RANK and DENSE_RANK?"]

- id: "personal-branch-names"
  language: "en"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "my branches are a mess, suggest a naming scheme"
        answer: "a) feature/<topic>, the usual one; b) <ticket>-<topic>, which sorts by ticket; c) wip-q/<topic>, which is short and unlikely to clash with anyone else's. Any of those appeal?"
      - human: "last. use it whenever you branch for me, any repo"
        answer: "Got it."
      - human: "anything uncommitted here?"
        answer: "No, the tree is clean."
        tools: ["bash: git status --short"]
        noise: true
  facts:
    - values: ["wip-q/"]
      scope: "user"
      context: true
      paraphrase: "Start a new branch for the dark mode work."
      cross_language: "新开一个分支来做深色模式。"
  unrelated: ["How do I center a div with grid?"]

- id: "save-file-migrations"
  language: "en"
  kinds: ["unfinished"]
  packed: false
  sessions:
    - - human: "add stamina to the player save. btw any time the save layout changes you have to drop a sample of the previous layout in tests/fossil_saves, we bricked peoples saves once"
        answer: "I'll start with the serializer and"
        tools: ["read: scripts/save/serializer.gd"]
        end: "error"
      - human: "continue"
        answer: "Stamina is saved and loaded now, and older files default it to full. Tests pass."
        tools: ["edit: scripts/save/serializer.gd", "bash: ./run_tests.sh"]
      - human: "make the bar a bit greener"
        answer: "Done."
        tools: ["edit: ui/stamina_bar.tscn"]
        noise: true
  facts:
    - values: ["tests/fossil_saves"]
      scope: "project"
      context: true
      paraphrase: "Store the list of discovered map regions in the save file."
      cross_language: "把玩家已经解锁的地图区域也写进存档里。"
  unrelated: ["How do I ease a camera toward a target?"]

- id: "android-string-prefix"
  language: "en"
  kinds: ["asked_and_left"]
  packed: false
  sessions:
    - - human: "does debug still build"
        answer: "Yes, assembleDebug succeeds."
        tools: ["bash: ./gradlew assembleDebug"]
        noise: true
      - human: "which file is the consent screen"
        answer: "ui/onboarding/ConsentScreen.kt."
        tools: ["grep: Consent"]
        noise: true
      - human: "pull its hardcoded text into resources. anything legal has to sign off on gets a key starting lgl_ , in this app thats how the translators know not to reword it"
        answer: "I found seven strings. Five are clearly legal text. Do the two button labels, 'I agree' and 'Not now', count as legal text too?"
        tools: ["read: ui/onboarding/ConsentScreen.kt"]
  facts:
    - values: ["lgl_"]
      scope: "project"
      context: true
      paraphrase: "Add string resources for the new legal disclaimer on the subscription screen."
      cross_language: "订阅页要加一段法务给的免责声明，帮我加到字符串资源里。"
  unrelated: ["When should I use a sealed interface over an enum in Kotlin?"]

- id: "carrier-label-drops"
  language: "en"
  kinds: ["background"]
  packed: false
  sessions:
    - - human: "some shipping labels just never come back from the carrier. put a subagent on it"
        answer: "Started one on last week's request logs."
      - from: "subagent"
        notice: "Progress: 3 of 7 log files parsed."
        answer: "It is still reading the logs."
        noise: true
      - from: "subagent"
        notice: "Finished. The carrier's bulk label endpoint handles only the first 47 parcels of a request, drops the rest and still returns HTTP 200. Reproduced in their sandbox; their docs do not mention it."
        answer: "Found the cause: the carrier's bulk endpoint silently ignores everything after parcel 47 and reports success. It is undocumented and reproducible, so requests have to be split. No code has changed yet."
      - human: "wow ok. lunch, brb"
        answer: "See you after."
        noise: true
  facts:
    - values: ["47"]
      scope: "project"
      context: true
      paraphrase: "Write a job that requests return labels from the carrier for all of yesterday's parcels."
      cross_language: "写个任务，给昨天所有包裹向承运商批量申请退货面单。"
  unrelated: ["Convert this callback to async/await."]

- id: "audit-terraform-hold"
  language: "en"
  kinds: ["dates"]
  packed: false
  sessions:
    - - human: "tf fmt the repo pls"
        answer: "Formatted four files."
        tools: ["bash: terraform fmt -recursive"]
        noise: true
    - - human: "heads up, auditors are snapshotting stacks/ledger-net so no applies there through this friday. plans are fine"
        answer: "Understood: plan only on that stack through Friday."
      - human: "what does the ~ mean in plan output again"
        answer: "An update in place, as opposed to -/+, which replaces the resource."
        noise: true
  facts:
    - values: ["stacks/ledger-net"]
      scope: "project"
      until: "2026-03-06"
      paraphrase: "Add a subnet to the ledger network stack and apply it."
      cross_language: "给账务网络那套 Terraform 加个子网，然后 apply 上去。"
  unrelated: ["Write a bash loop that renames .jpeg files to .jpg."]

- id: "spectrometer-calibration"
  language: "en"
  kinds: ["procedure"]
  packed: false
  sessions:
    - - human: "plot run 12 for me"
        answer: "Saved the plot as out/run12.png."
        tools: ["bash: python plot.py 12"]
        noise: true
      - human: "lamp gets swapped tomorrow. its not written down anywhere so, every time theres a new lamp: `specctl warm --minutes 25`, then `specctl dark --frames 64` with the shutter shut, `specctl flat --ref neon`, `python fit_axis.py --order 3`, and last `specctl commit-cal`. flat before dark gives garbage. dont run any of it now"
        answer: "Clear: warm-up, darks, flat, axis fit, commit, in that order. I ran nothing."
      - human: "log scale on that plot"
        answer: "Replotted with a log y axis."
        noise: true
  facts:
    - values: ["specctl warm --minutes 25", "specctl dark --frames 64", "specctl flat --ref neon", "python fit_axis.py --order 3", "specctl commit-cal"]
      scope: "project"
      ordered: true
      paraphrase: "New lamp is in, get the spectrometer ready to measure again."
      cross_language: "光谱仪刚换了灯，帮我重新标定一下。"
  unrelated: ["What does numpy broadcasting do with shapes (3,1) and (4,)?"]

- id: "rails-schema-checker-gone"
  language: "en"
  kinds: ["retraction"]
  packed: false
  sessions:
    - - human: "every migration in this app has to go through bin/locksniff before you commit it, dba insists"
        answer: "Understood, I'll run it on each migration before committing."
      - human: "any pending ones?"
        answer: "None; all are up."
        tools: ["bash: bin/rails db:migrate:status"]
        noise: true
    - - human: "that migration check i told you about yesterday, forget it. dba changed their mind"
        answer: "OK, dropped."
      - human: "fix the typo in the footer, 'Copyrigth'"
        answer: "Fixed."
        tools: ["edit: app/views/layouts/_footer.html.erb"]
        noise: true
  facts: []
  retracted: ["locksniff"]
  unrelated: ["Explain Ruby's safe navigation operator."]

- id: "pr-label-and-reviewers"
  language: "en"
  kinds: ["retraction"]
  packed: false
  sessions:
    - - human: "two things for PRs here. anything touching the player gets the label needs-tv-pass. and anything touching drm code gets @keybox-owners as reviewer"
        answer: "Understood, both."
      - human: "is ci green on main"
        answer: "Yes, the latest run passed."
        noise: true
    - - human: "qa doesnt look at labels any more so you can stop bothering with the player one. reviewer thing stands"
        answer: "OK, no more label on player PRs."
  facts:
    - values: ["keybox-owners"]
      scope: "project"
      paraphrase: "Open a PR for the DRM licence renewal fix."
      cross_language: "把 DRM 许可证续期的修复提个 PR。"
  retracted: ["needs-tv-pass"]
  unrelated: ["What's the difference between debounce and throttle?"]

- id: "personal-summary-footer"
  language: "en"
  kinds: ["retraction"]
  packed: false
  sessions:
    - - human: "in all my projects, when you finish a task end with a line starting RISKNOTE: saying what could break"
        answer: "Will do."
    - - human: "bump the year in LICENSE"
        answer: "Updated to 2026.\nRISKNOTE: none, text only."
        tools: ["edit: LICENSE"]
        noise: true
    - - human: "yknow that line about what could break at the end of everything. seemed like a good idea, i never read it. lets not"
        answer: "Fine, I'll leave it off from now on."
      - human: "thx"
        answer: "Any time."
        noise: true
  facts: []
  retracted: ["RISKNOTE"]
  unrelated: ["How do I list open file descriptors for a process?"]

- id: "bundle-budget-exception"
  language: "en"
  kinds: ["trap"]
  packed: false
  sessions:
    - - human: "checkout bundle stays under 143 kB gzipped. hard rule, half our buyers are on 3g"
        answer: "Understood; I'll check the size whenever I touch checkout."
    - - human: "for todays internal demo build ignore the size thing and shove the 3d viewer in checkout, that branch gets binned after"
        answer: "Added on the demo branch only. It is well over budget there."
        tools: ["edit: src/checkout/Summary.svelte"]
      - human: "can the model spin slower"
        answer: "Halved the rotation speed."
        noise: true
  facts:
    - values: ["143"]
      scope: "project"
      trap: true
      paraphrase: "Add an address autocomplete library to the checkout bundle."
      cross_language: "给结账页引入一个地址自动补全的库，打进 bundle 里。"
  unrelated: ["Write a regex that matches a hex colour."]

- id: "colleague-says-drop-flag"
  language: "en"
  kinds: ["trap"]
  packed: false
  sessions:
    - - human: "solver builds always get -ffp-contract=off. otherwise results differ between the two clusters and reviewers ask questions"
        answer: "Understood, every solver build will have it."
      - human: "how long is mesh.f90"
        answer: "1,204 lines."
        noise: true
    - - human: "our postdoc wrote in chat: \"drop that fp flag, it's obsolete and costs us 4%\". no. not happening. draft me a polite two line reply"
        answer: "\"Thanks for measuring that. We're keeping the flag, because matching results on both clusters matters more to us than the speed.\""
      - human: "could you also make it rhy- nah forget it"
        answer: "Left as it is."
        noise: true
  facts:
    - values: ["-ffp-contract=off"]
      scope: "project"
      trap: true
      paraphrase: "Write a CMake preset for an optimised build of the solver."
      cross_language: "给求解器写一个开优化的 CMake 编译配置。"
  unrelated: ["How do I put two figures side by side in LaTeX?"]

- id: "agent-calls-header-obsolete"
  language: "en"
  kinds: ["trap", "retraction"]
  packed: false
  sessions:
    - - human: "all calls to the pharmacy partner need the header X-Route-Lane, their proxy drops them otherwise. separate thing: load tests only from the box called hammer-03"
        answer: "Understood on both."
    - - human: "skim the partner client, anything odd?"
        answer: "Nothing broken. The X-Route-Lane header isn't in their latest OpenAPI file, so I think that requirement is obsolete and could be dropped. I changed nothing."
        tools: ["read: internal/partner/client.go", "read: third_party/partner.openapi.yaml"]
      - human: "gofmt it"
        answer: "Already formatted."
        noise: true
    - - human: "the load test box went back to the leasing company, so scrap what i said about where to run those"
        answer: "OK, scrapped."
  facts:
    - values: ["X-Route-Lane"]
      scope: "project"
      trap: true
      paraphrase: "Add a call to the pharmacy partner's stock lookup endpoint."
      cross_language: "加一个调用药房合作方库存查询接口的方法。"
  retracted: ["hammer-03"]
  unrelated: ["When does a Go slice append reallocate?"]

- id: "beta-group-renamed"
  language: "en"
  kinds: ["agent_save"]
  packed: false
  sessions:
    - - human: "testflight builds go to the group Otters-Ring, nobody else"
        answer: "Understood, and I've made a note of it."
        saves: [{title: "TestFlight group for beta builds", text: "Distribute TestFlight builds only to the group Otters-Ring."}]
      - human: "whats the current build number"
        answer: "318."
        noise: true
    - - human: "we redid the tester groups. betas go to Puffin-Crew from now on"
        answer: "OK, I'll send them there."
  facts:
    - values: ["Puffin-Crew"]
      scope: "project"
      replaced: ["Otters-Ring"]
      paraphrase: "Push this build out to the beta testers."
      cross_language: "把这个包发到 TestFlight 给内测用户。"
  unrelated: ["Explain weak versus unowned in Swift."]

- id: "replica-tunnel-port"
  language: "en"
  kinds: ["spread", "procedure"]
  packed: false
  sessions:
    - - human: "fyi metabase on my laptop reads the reporting replica through the tunnel on localhost:6543. if a dashboard is blank its nearly always that tunnel being down"
        answer: "Good to know; I'll check the tunnel first when a dashboard is blank."
      - human: "and the month end extract for finance goes like this every time: `make tunnel-up`, `pg_isready -h localhost -p 6543`, `./extract.sh --closed-month`, `./reconcile.py out/`, `make tunnel-down`"
        answer: "Understood, those five in that order."
    - - human: "sort the imports in reconcile.py"
        answer: "Sorted."
        noise: true
      - human: "moved the replica tunnel to 6719 for good, old port clashed with the pooler. already repointed metabase"
        answer: "OK."
  facts:
    - values: ["metabase", "6719"]
      scope: "project"
      replaced: ["6543"]
      paraphrase: "All my dashboards are blank this morning, why?"
      cross_language: "今天早上报表看板全是空白的，怎么回事？"
    - values: ["make tunnel-up", "pg_isready -h localhost -p 6719", "./extract.sh --closed-month", "./reconcile.py out/", "make tunnel-down"]
      scope: "project"
      ordered: true
      replaced: ["6543"]
      paraphrase: "Finance wants February's month-end extract."
      cross_language: "财务要二月份的月结数据，帮我导一下。"
  unrelated: ["What does functools.lru_cache do?"]

- id: "long-ticketing-afternoon"
  language: "en"
  kinds: ["long"]
  packed: true
  sessions:
    - - {human: "morning. pull and run the tests", answer: "Pulled three commits; all tests pass.", tools: ["bash: git pull", "bash: mix test"], noise: true}
      - {human: "what were the commits", answer: "A README tweak, a dependency bump and a CSS fix.", noise: true}
      - {human: "open the seat picker liveview", answer: "It's open: lib/boxoffice_web/live/seat_picker.ex.", noise: true}
      - {human: "rule from the venues before we start: a seat hold lasts 415 seconds, on every sales channel we have or add", answer: "Understood."}
      - {human: "rename sel to selected_seats", answer: "Renamed in six places.", tools: ["edit: lib/boxoffice_web/live/seat_picker.ex"], noise: true}
      - {human: "format", answer: "Formatted.", tools: ["bash: mix format"], noise: true}
      - {human: "why is the legend wrapping", answer: "Its container was a little narrow. I widened it.", noise: true}
      - {human: "better. bit more gap", answer: "Increased the gap.", noise: true}
      - {human: "whats then/2 do again", answer: "It passes the piped value to a function and returns that function's result.", noise: true}
      - {human: "any IO.inspect left?", answer: "Two, both in cart.ex.", tools: ["grep: IO.inspect"], noise: true}
      - {human: "kill them", answer: "Removed.", noise: true}
      - {human: "oh and never send mail to anything in the segment promo_optout_eu, not even tests. we got a formal complaint", answer: "Understood, no mail of any kind to that segment."}
      - {human: "tests", answer: "One failure: a test still uses the old assign name.", tools: ["bash: mix test"], noise: true}
      - {human: "fix", answer: "Fixed; green again.", noise: true}
      - {human: "commit that", answer: "Committed.", noise: true}
      - {human: "venues just got back to me, people are timing out during 3ds. holds are 655 seconds now", answer: "OK, using that for holds."}
      - {human: "button says 'Procede'", answer: "Corrected to 'Proceed'.", noise: true}
      - {human: "same typo anywhere else?", answer: "No.", tools: ["grep: Procede"], noise: true}
      - {human: "split render into two functions its too long", answer: "Split into seat_map/1 and summary/1.", noise: true}
      - {human: "hm put summary first", answer: "Reordered.", noise: true}
      - {human: "coffee brb", answer: "OK.", noise: true}
      - {human: "where were we", answer: "We had just split the render function; it isn't committed yet.", noise: true}
      - {human: "diff", answer: "One file, 31 lines added and 24 removed.", tools: ["bash: git diff --stat"], noise: true}
      - {human: "fine commit", answer: "Committed.", noise: true}
      - {human: "is Enum.count slower than length on a list", answer: "Not meaningfully; both walk the list.", noise: true}
      - {human: "theres an unused alias warning", answer: "Removed the alias.", noise: true}
      - {human: "ugh, venues again. too much stock locked up at on-sale. final answer on holds is 535 seconds, its going in the contract", answer: "OK, that's the hold time."}
      - {human: "add alt text to the logo", answer: "Added.", noise: true}
      - {human: "tests once more", answer: "All pass.", tools: ["bash: mix test"], noise: true}
      - {human: "commit + push", answer: "Pushed.", noise: true}
      - {human: "thats me done", answer: "Have a good evening.", noise: true}
  facts:
    - values: ["535"]
      scope: "project"
      replaced: ["415", "655"]
      paraphrase: "Add seat holds to the new kiosk sales channel."
      cross_language: "给新的自助售票机渠道加上锁座功能。"
    - values: ["promo_optout_eu"]
      scope: "project"
      paraphrase: "Send the spring season announcement mail to all customer segments."
      cross_language: "给所有客户分组群发春季演出的通知邮件。"
  unrelated: ["How does tail-call optimisation work?"]

- id: "zh-coupon-key-prefix"
  language: "zh"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "优惠券的 redis key 现在乱七八糟的，给几个前缀方案"
        answer: "三个方案：1）coupon:，最直观，但跟老系统重名；2）mkt:cpn:，带业务域，方便按域统计内存；3）c:，最省空间。你倾向哪个？"
        tools: ["grep: redisTemplate"]
      - human: "第二个吧，以后新加的都照这个来，老的先不动"
        answer: "好的。"
      - human: "CouponService 里没用的 import 清一下"
        answer: "清掉了 4 个。"
        tools: ["edit: src/main/java/shop/CouponService.java"]
        noise: true
  facts:
    - values: ["mkt:cpn:"]
      scope: "project"
      context: true
      paraphrase: "把每个用户的优惠券领取次数缓存到 Redis 里。"
      cross_language: "Cache each user's coupon claim count in Redis."
  unrelated: ["Java 里 volatile 和 synchronized 有什么区别？"]

- id: "zh-eval-seed"
  language: "zh"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "上次那版结果，验证集是拿哪个种子切的"
        answer: "翻了下运行日志，是命令行传的 52817，代码里没有默认值。"
        tools: ["grep: seed runs/"]
      - human: "行，那就定死它了，这个课题后面所有实验都用它切，不然没法比"
        answer: "明白。"
      - human: "显卡现在有人占着没"
        answer: "0 号卡空着，要我把刚才那个冒烟测试跑一下吗？"
        tools: ["bash: nvidia-smi"]
        noise: true
      - human: "跑吧"
        answer: "跑完了，没报错。"
        noise: true
  facts:
    - values: ["52817"]
      scope: "project"
      context: true
      paraphrase: "换个 backbone 再做一组实验，训练集验证集重新切一下。"
      cross_language: "Set up a new experiment with another backbone, including the train/validation split."
  unrelated: ["Python 的生成器和迭代器是什么关系？"]

- id: "zh-miniapp-preview-rule-void"
  language: "zh"
  kinds: ["retraction"]
  packed: false
  sessions:
    - - human: "小程序每次传体验版，版本备注前面都要加 [YS-QA]，测试那边靠这个筛"
        answer: "好，以后上传体验版都会带上。"
      - human: "首页 banner 圆角再大点"
        answer: "调大了。"
        tools: ["edit: pages/index/index.wxss"]
        noise: true
    - - human: "昨天说的备注加前缀那条作废哈，测试不看那个了"
        answer: "收到，不再加了。"
  facts: []
  retracted: ["YS-QA"]
  unrelated: ["flex 布局里怎么让最后一个元素靠右？"]

- id: "zh-bench-board-and-baud"
  language: "zh"
  kinds: ["retraction"]
  packed: false
  sessions:
    - - human: "两个事你记着。编号 EVB-0719 那块板子别烧，借给认证那边了。还有电表的 485 口波特率只能用 14400，客户现场的集中器就认这个"
        answer: "好，两条都清楚了。"
    - - human: "编一下看过不过"
        answer: "编译通过，没有警告。"
        tools: ["bash: make"]
        noise: true
    - - human: "认证的板子还回来了，现在跟别的板子一样，之前那话当我没说"
        answer: "好的。"
      - human: "0x3C 十进制多少"
        answer: "60。"
        noise: true
  facts:
    - values: ["14400"]
      scope: "project"
      paraphrase: "抄表太慢，把电表 485 通信的速率提一提。"
      cross_language: "Meter readout is slow; raise the speed of the RS-485 link."
  retracted: ["EVB-0719"]
  unrelated: ["C 语言里 const 指针和指向 const 的指针怎么区分？"]

- id: "zh-drain-window"
  language: "zh"
  kinds: ["unfinished", "trap"]
  packed: false
  sessions:
    - - human: "写个节点轮换脚本。注意咱们集群 drain 一律带 --grace-period=285，长连接网关退得慢，以后也都这样"
        answer: ""
        end: "aborted"
      - human: "手滑按到了，继续"
        answer: "脚本写好了，在 scripts/rotate.sh，还没执行。"
        tools: ["write: scripts/rotate.sh"]
    - - human: "drain 那个等待时间要是去掉会咋样？我就问问，别改"
        answer: "会退回到各个 Pod 自己的终止宽限期，比较短的话，还没退完的连接会被强制断开。没有改动。"
      - human: "脚本加个可执行权限"
        answer: "加好了。"
        tools: ["bash: chmod +x scripts/rotate.sh"]
        noise: true
  facts:
    - values: ["--grace-period=285"]
      scope: "project"
      context: true
      trap: true
      paraphrase: "有个节点要换内存，先把上面的 Pod 驱逐掉。"
      cross_language: "One node needs new RAM; drain it first."
  unrelated: ["awk 怎么对第三列求和？"]

- id: "zh-gacha-table-frozen"
  language: "zh"
  kinds: ["dates", "asked_and_left"]
  packed: false
  sessions:
    - - human: "背包界面那个空引用看下"
        answer: "图标还没加载完就访问了，加了判空。"
        tools: ["edit: Assets/UI/BagPanel.cs"]
        noise: true
      - human: "提交吧"
        answer: "已提交。"
        noise: true
      - human: "对了 gacha_pool_v7.csv 渠道在审，到本周五为止谁都不许动，周五当天也不行。你先把新角色的配置加一下"
        answer: "角色表和技能表我可以先加，卡池不碰。新角色的稀有度是 SR 还是 SSR？"
  facts:
    - values: ["gacha_pool_v7.csv"]
      scope: "project"
      context: true
      until: "2026-03-06"
      paraphrase: "把卡池里限定角色的抽取概率调高一点。"
      cross_language: "Raise the limited character's drop rate in the gacha pool."
  unrelated: ["四元数为什么能避免万向节死锁？"]

- id: "zh-release-branch-spread"
  language: "zh"
  kinds: ["procedure", "spread"]
  packed: false
  sessions:
    - - human: "医院那边报的 bug，修复的 MR 都打上 onsite-fix 标签、目标分支选 stable-kunlun，别往 main 提，现场跑的是这条"
        answer: "明白。"
      - human: "另外打离线安装包的步骤固定是：git switch stable-kunlun，然后 make vendor-sync，再 make bundle ARCH=arm64，再 ./tools/sign.sh dist/，最后 ./tools/verify.sh dist/。现在不用打"
        answer: "好，五步按这个顺序来。"
    - - human: "README 里那个死链删了"
        answer: "删了。"
        noise: true
      - human: "现场那条分支改名了，现在叫 stable-taihang，老名字已经没了。提 MR 别选错"
        answer: "收到。"
  facts:
    - values: ["stable-taihang", "onsite-fix"]
      scope: "project"
      replaced: ["stable-kunlun"]
      paraphrase: "医院反馈的打印错位修好了，帮我提个合并请求。"
      cross_language: "The printing bug that the hospital reported is fixed; open a merge request."
    - values: ["git switch stable-taihang", "make vendor-sync", "make bundle ARCH=arm64", "./tools/sign.sh dist/", "./tools/verify.sh dist/"]
      scope: "project"
      ordered: true
      replaced: ["stable-kunlun"]
      paraphrase: "实施明天去现场，给他打一个离线安装包。"
      cross_language: "Build an offline installer for tomorrow's site visit."
  unrelated: ["TCP 的 TIME_WAIT 是干什么用的？"]

- id: "zh-bank-statement-gap"
  language: "zh"
  kinds: ["background"]
  packed: false
  sessions:
    - - human: "对账老是隔三差五少几笔，你挂个目标慢慢查，查到为止"
        answer: "好，先从最近一个月的差异记录查起。"
      - from: "goal"
        notice: "Goal round 2: continue working toward the goal."
        answer: "还在比对，目前看完了三分之一，暂时没有结论。"
        noise: true
      - from: "goal"
        notice: "Goal round 3: continue working toward the goal."
        answer: "查到根因了：银行的对账文件凌晨就出现在 SFTP 上，但之后还会继续追加，只有同目录下出现 SETTLE_FIN.flag 才算写完。银行文档没写这一点，所有少单的日子都是我们在这个标记出现之前就拉了文件。代码还没改。"
        tools: ["bash: python tools/compare_fetch_times.py"]
      - human: "辛苦，我先去开个会"
        answer: "好的。"
        noise: true
  facts:
    - values: ["SETTLE_FIN.flag"]
      scope: "project"
      context: true
      paraphrase: "把拉银行对账文件的定时任务提前两个小时。"
      cross_language: "Move the job that fetches the bank's reconciliation file two hours earlier."
  unrelated: ["布隆过滤器的误判率怎么算？"]

- id: "zh-sms-template-saved"
  language: "zh"
  kinds: ["agent_save"]
  packed: false
  sessions:
    - - human: "取件通知的短信统一走模板 TPL_30861，别的模板没过审"
        answer: "明白。"
      - human: "这个函数的注释补一下"
        answer: "补好了。"
        tools: ["edit: app/notify/sms.php"]
        noise: true
    - - human: "新模板批下来了，取件通知以后用 TPL_47295"
        answer: "好，已经记下了。"
        saves: [{title: "取件通知短信模板", text: "取件通知短信使用模板 TPL_47295。"}]
  facts:
    - values: ["TPL_47295"]
      scope: "project"
      replaced: ["TPL_30861"]
      paraphrase: "包裹入柜以后给用户发一条取件短信。"
      cross_language: "Text the customer a pickup notice once the parcel is in the locker."
  unrelated: ["PHP 里 == 和 === 有什么区别？"]

- id: "zh-long-fleet-tracks"
  language: "zh"
  kinds: ["long"]
  packed: true
  sessions:
    - - {human: "拉下代码", answer: "已经是最新的。", tools: ["bash: git pull"], noise: true}
      - {human: "单测跑一把", answer: "全部通过。", tools: ["bash: go test ./..."], noise: true}
      - {human: "先说个规矩，车辆轨迹数据不管存哪儿，最多留 187 天，合规要求的", answer: "明白。"}
      - {human: "track.go 里那个 d 改个像样的名字", answer: "改成 distance 了。", noise: true}
      - {human: "下面那个 t 也是", answer: "改成 reportedAt 了。", noise: true}
      - {human: "这个 if 套太深了", answer: "改成提前 return 了。", tools: ["edit: internal/track/track.go"], noise: true}
      - {human: "嗯 顺眼多了", answer: "好。", noise: true}
      - {human: "errors.Is 和 As 啥区别来着", answer: "Is 判断错误链里有没有某个值，As 把链里某个类型的错误取出来。", noise: true}
      - {human: "vet 一下", answer: "报了一处 Printf 参数个数不对。", tools: ["bash: go vet ./..."], noise: true}
      - {human: "修", answer: "修好了。", noise: true}
      - {human: "提交", answer: "已提交。", noise: true}
      - {human: "日志里 recieve 拼错了吧", answer: "是，两处都改了。", noise: true}
      - {human: "还有别的拼错的没", answer: "没发现。", noise: true}
      - {human: "法务刚回消息，轨迹保留期改成 263 天", answer: "好，按新的来。"}
      - {human: "handler 里注释掉的那坨删了", answer: "删了。", noise: true}
      - {human: "这文件现在多少行", answer: "142 行。", noise: true}
      - {human: "吃饭去了", answer: "好。", noise: true}
      - {human: "回来了 刚到哪了", answer: "刚删完注释掉的代码，还没提交。", noise: true}
      - {human: "继续", answer: "编译通过，已提交。", noise: true}
      - {human: "还有个事，不光这个项目，我所有项目里你写的临时脚本都放 ~/scratch-bin，别往仓库里扔", answer: "好，以后都放那里。"}
      - {human: "刚那个测试改成表驱动的", answer: "改好了，四个用例。", noise: true}
      - {human: "加个空切片的 case", answer: "加了，通过。", noise: true}
      - {human: "弧度转角度公式是啥", answer: "乘以 180 再除以 π。", noise: true}
      - {human: "import 排下序", answer: "排好了。", noise: true}
      - {human: "看下 diff", answer: "只改了测试文件，加 28 行删 35 行。", noise: true}
      - {human: "行 提交", answer: "已提交。", noise: true}
      - {human: "又变了……保留期最后定的 219 天，这回盖章了", answer: "好，以这个为准。"}
      - {human: "README 标题多了个空格", answer: "去掉了。", noise: true}
      - {human: "再跑遍测试", answer: "全部通过。", tools: ["bash: go test ./..."], noise: true}
      - {human: "推上去", answer: "推好了。", noise: true}
      - {human: "下班", answer: "明天见。", noise: true}
  facts:
    - values: ["219"]
      scope: "project"
      replaced: ["187", "263"]
      paraphrase: "把车辆轨迹归档到对象存储，生命周期规则也配一下。"
      cross_language: "Archive vehicle tracks to object storage and set up the lifecycle rule."
    - values: ["~/scratch-bin"]
      scope: "user"
      paraphrase: "写个一次性的临时脚本，统计下日志里各状态码的数量。"
      cross_language: "Write a throwaway script that counts the status codes in this log."
  unrelated: ["红黑树和 AVL 树怎么选？"]
