# Model-written and model-labelled scenarios.
# Held back: for measuring only, not for tuning. Written without sight of the product. Everything in them is invented.

- id: "podcast-loudness-preset"
  language: "en"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "episodes come out at wildly different volumes. what presets has the mastering script got"
        answer: "There are three. bcast_r128 is quiet and dynamic, voice_dense2 is louder with firm compression, and raw_peak only stops clipping. I rendered a sample of each into /tmp for you."
        tools: ["read: master/presets.toml"]
      - human: "listened. the loud one, people play us in the car. thats the house sound now"
        answer: "Right you are."
      - human: "how long is ep 88"
        answer: "52 minutes and 10 seconds."
        tools: ["bash: ffprobe ep88.wav"]
        noise: true
  facts:
    - values: ["voice_dense2"]
      scope: "project"
      context: true
      paraphrase: "Master this week's episode and export it."
      cross_language: "把这周的播客节目做一下母带处理再导出。"
  unrelated: ["How do I merge two dicts in Python?"]

- id: "parcel-map-projection"
  language: "en"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "field areas are way off from the land registry numbers"
        answer: "They're being computed in Web Mercator. I tried EPSG:25833 on ten fields and it matches the registry to the square metre. Shall I switch this report to it?"
        tools: ["bash: python check_areas.py"]
      - human: "yes and not only this report. anything that measures anything, from now on"
        answer: "Switched."
        tools: ["edit: reports/areas.py"]
      - human: "rerun"
        answer: "The report is regenerated. Want me to open it?"
        noise: true
      - human: "sure"
        answer: "Opened."
        noise: true
  facts:
    - values: ["25833"]
      scope: "project"
      context: true
      paraphrase: "Work out the total length of hedgerow for each farm."
      cross_language: "算一下每个农场的树篱总长度。"
  unrelated: ["What's a good way to name boolean variables?"]

- id: "personal-diff-viewer"
  language: "en"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "cant read these diffs, im red/green colourblind. options?"
        answer: "I could pass --word-diff=plain, which marks changes with brackets and needs no colour; or recolour to blue and yellow; or show before and after side by side."
      - human: "brackets. do that whenever you show me one, whatever we're working on"
        answer: "Of course."
      - human: "who last touched the makefile, me or the bot"
        answer: "The dependency bot, last Thursday."
        tools: ["bash: git log -1 Makefile"]
        noise: true
  facts:
    - values: ["--word-diff=plain"]
      scope: "user"
      context: true
      paraphrase: "Show me the diff between this branch and main."
      cross_language: "给我看看这个分支和 main 的 diff。"
  unrelated: ["Explain what a bloom filter is for."]

- id: "plc-timer-register"
  language: "en"
  kinds: ["unfinished"]
  packed: false
  sessions:
    - - human: "list the function blocks in the filler program"
        answer: "FB_Infeed, FB_Fill, FB_Cap and FB_Reject."
        noise: true
      - human: "write the jam detection for the capper. and house rule, any timer you add on this line gets a row in docs/TIMER_REGISTER.ods, maintenance tune from that sheet"
        answer: "FUNCTION_BLOCK FB_CapJam\nVAR_INPUT\n  xBottlePresent : BOOL;\n  xStarwheel"
        end: "max-tokens"
      - human: "you got cut off"
        answer: "Finished FB_CapJam and wired it into the capper sequence. It compiles."
        tools: ["write: src/FB_CapJam.st"]
  facts:
    - values: ["TIMER_REGISTER.ods"]
      scope: "project"
      context: true
      paraphrase: "Add an on-delay timer before the infeed conveyor restarts."
      cross_language: "进料输送带重新启动之前加一个延时定时器。"
  unrelated: ["What's the Gray code for 6?"]

- id: "library-catalogue-outage"
  language: "en"
  kinds: ["dates", "asked_and_left"]
  packed: false
  sessions:
    - - human: "solr up?"
        answer: "Yes, it answers the ping."
        noise: true
    - - human: "strip the trailing whitespace in the marc mapper"
        answer: "Done."
        noise: true
    - - human: "the archivists are hand checking the core rarebooks_b, so no reindexing it up to and including friday next week. can you get the new subject facet in"
        answer: "I can add the facet to the other cores now and leave that one alone. Should it sort alphabetically or by count?"
  facts:
    - values: ["rarebooks_b"]
      scope: "project"
      context: true
      until: "2026-03-13"
      paraphrase: "The stemmer changed, so reindex all the Solr cores."
      cross_language: "分词配置改了，把所有 Solr core 都重建一遍索引。"
  unrelated: ["How does an ISBN-13 check digit work?"]

- id: "smart-lock-pairing"
  language: "en"
  kinds: ["background"]
  packed: false
  sessions:
    - - human: "keep digging at why guest codes fail on some door locks, run it as a goal, im off to a site"
        answer: "Will do, starting with the failure reports."
      - from: "goal"
        notice: "Goal round 1 of 10."
        answer: "Collected the reports and am grouping them. Nothing yet."
        noise: true
      - from: "goal"
        notice: "Goal round 2 of 10."
        answer: "Root cause: the vendor's locks on firmware 3.8.14 acknowledge a code that starts with a zero but store it without the zero. I reproduced it on the bench lock. The vendor's bulletin says that model gets no more updates, so we must never issue such codes to them."
        tools: ["bash: node tools/bench-lock.js"]
      - from: "goal"
        notice: "Goal round 3 of 10."
        answer: "Nothing further to do; closing the goal."
        noise: true
  facts:
    - values: ["3.8.14"]
      scope: "project"
      context: true
      paraphrase: "Generate random six-digit door codes for the cleaning staff."
      cross_language: "给保洁人员生成随机的六位门锁密码。"
  unrelated: ["What does Promise.allSettled return?"]

- id: "render-farm-queue"
  language: "en"
  kinds: ["procedure", "spread"]
  packed: false
  sessions:
    - - human: "so you know, nightly lighting tests (nightly_lookdev.py) have to go on the pool gpu_marlin, the other pools dont have the denoiser licence"
        answer: "Understood."
      - human: "and delivering a shot is always: shotkit lock, shotkit bake --all-caches, farmq submit --pool gpu_marlin, shotkit qc --strict, shotkit deliver. in that order or the client gets stale sims"
        answer: "Got the five steps."
    - - human: "how many frames is 7 sec at 24"
        answer: "168."
        noise: true
      - human: "IT renamed that pool, its gpu_sailfish now. so thats where the nightlies go"
        answer: "OK."
  facts:
    - values: ["nightly_lookdev.py", "gpu_sailfish"]
      scope: "project"
      replaced: ["gpu_marlin"]
      paraphrase: "Queue tonight's lighting tests on the farm."
      cross_language: "把今晚的灯光测试提交到渲染农场。"
    - values: ["shotkit lock", "shotkit bake --all-caches", "farmq submit --pool gpu_sailfish", "shotkit qc --strict", "shotkit deliver"]
      scope: "project"
      ordered: true
      replaced: ["gpu_marlin"]
      paraphrase: "Shot 40 is approved, get it to the client."
      cross_language: "40 号镜头过审了，交付给客户吧。"
  unrelated: ["What is premultiplied alpha?"]

- id: "extension-store-workaround"
  language: "en"
  kinds: ["retraction"]
  packed: false
  sessions:
    - - human: "whenever you zip the extension for the store leave out vendor/wasm-ocr, their scanner auto rejects it"
        answer: "Understood, I'll exclude it from store packages."
      - human: "popup title should be sentence case"
        answer: "Changed."
        noise: true
    - - human: "store fixed their scanner! so that whole business with leaving a folder out is history"
        answer: "Good news. I won't treat it specially."
  facts: []
  retracted: ["wasm-ocr"]
  unrelated: ["How do I deep-freeze an object in JavaScript?"]

- id: "survey-exclusions"
  language: "en"
  kinds: ["retraction"]
  packed: false
  sessions:
    - - human: "for every analysis in this study: drop site code NW-58, their consent forms are in question. and always weight by rake_wt3"
        answer: "Understood, both apply to every analysis."
    - - human: "knit the doc"
        answer: "Knitted without errors."
        tools: ["bash: Rscript -e 'rmarkdown::render(\"report.Rmd\")'"]
        noise: true
    - - human: "ethics board got back, forms were fine all along. first of those two things i gave you monday is off"
        answer: "OK, that exclusion is gone."
      - human: "table 2 caption has a double space"
        answer: "Fixed."
        noise: true
  facts:
    - values: ["rake_wt3"]
      scope: "project"
      paraphrase: "Estimate mean commute time by age group from the survey."
      cross_language: "用这份问卷数据估计一下各年龄段的平均通勤时间。"
  retracted: ["NW-58"]
  unrelated: ["What's the difference between sapply and vapply?"]

- id: "commit-trailer-and-force-push"
  language: "en"
  kinds: ["retraction", "trap"]
  packed: false
  sessions:
    - - human: "me things, all repos: put a Billing-Ref trailer on my commits. and push with --force-if-includes any time you have to force"
        answer: "Will do, everywhere."
    - - human: "not contracting anymore so nobody needs that trailer. drop it"
        answer: "Dropped."
      - human: "can you force push this and also look at the flaky- actually forget it, ill do it after standup"
        answer: "OK, I did nothing."
        noise: true
  facts:
    - values: ["--force-if-includes"]
      scope: "user"
      trap: true
      paraphrase: "I rebased the branch, force push it for me."
      cross_language: "分支我 rebase 过了，帮我强推上去。"
  retracted: ["Billing-Ref"]
  unrelated: ["What is the difference between a hard link and a symlink?"]

- id: "drone-ceiling-stays"
  language: "en"
  kinds: ["trap"]
  packed: false
  sessions:
    - - human: "no mission we generate goes above 107 m agl. its in our operating permit"
        answer: "Understood, that's the ceiling for every mission."
      - human: "kml colour to orange"
        answer: "Changed."
        noise: true
    - - human: "sales guy keeps saying \"the height cap is gone, just fly higher and do fewer passes\". he's thinking of a different permit. how many passes for the quarry as things are"
        answer: "Fourteen passes at the current ceiling."
        tools: ["bash: python plan.py quarry.geojson --dry-run"]
      - human: "just in the simulator, just this once, run it at 200 so i can show him the resolution"
        answer: "Simulated; the ground resolution is nearly twice as coarse. No mission file was written."
  facts:
    - values: ["107"]
      scope: "project"
      trap: true
      paraphrase: "Plan a survey flight over the solar farm with as few passes as possible."
      cross_language: "给光伏电站规划一条航测航线，航带越少越好。"
  unrelated: ["Write the haversine formula in Python."]

- id: "chess-regression-games"
  language: "en"
  kinds: ["agent_save"]
  packed: false
  sessions:
    - - human: "a search change only counts as tested after 6400 self play games, less than that is noise"
        answer: "Understood."
      - human: "perft still ok?"
        answer: "Yes, all positions match."
        tools: ["bash: zig build perft"]
        noise: true
    - - human: "gains are getting tiny, the bar for search changes is 17500 games from here"
        answer: "Noted for future sessions."
        saves: [{title: "Self-play games needed for a search change", text: "A search change counts as tested only after 17500 self-play games."}]
  facts:
    - values: ["17500"]
      scope: "project"
      replaced: ["6400"]
      paraphrase: "Tweak late move reductions and check whether the engine got stronger."
      cross_language: "调一下搜索剪枝，然后用自对弈验证引擎有没有变强。"
  unrelated: ["How do I count set bits in a 64-bit integer?"]

- id: "long-recipe-site"
  language: "en"
  kinds: ["long"]
  packed: true
  sessions:
    - - {human: "dev server pls", answer: "It's running.", tools: ["bash: npm run dev"], noise: true}
      - {human: "why's the card grid jumping on load", answer: "The images had no dimensions. I added them.", noise: true}
      - {human: "good", answer: "Anything else on the grid?", noise: true}
      - {human: "titles bold", answer: "Done.", noise: true}
      - {human: "too bold", answer: "Down to semibold.", noise: true}
      - {human: "editorial rule btw: any recipe text you write or change gets its frontmatter status set to desk_check so a human cooks it first", answer: "Understood."}
      - {human: "whats the css for two line ellipsis", answer: "Use line-clamp with overflow hidden.", noise: true}
      - {human: "put it on the card blurb", answer: "Applied.", noise: true}
      - {human: "theres a key warning in the console", answer: "The tag list had no keys; fixed.", noise: true}
      - {human: "lint", answer: "Clean.", tools: ["bash: npm run lint"], noise: true}
      - {human: "commit", answer: "Committed.", noise: true}
      - {human: "print view has the nav in it", answer: "Hidden in print now.", noise: true}
      - {human: "and the footer", answer: "Hidden too.", noise: true}
      - {human: "editor says that status i gave you is for subs only. yours should be kitchen_queue", answer: "OK, I'll use that for recipes I touch."}
      - {human: "350f in c?", answer: "About 177.", noise: true}
      - {human: "rename Card2 to RecipeTile, embarrassing", answer: "Renamed, with its imports.", noise: true}
      - {human: "is there a Card3", answer: "No.", noise: true}
      - {human: "phew", answer: "Indeed.", noise: true}
      - {human: "build", answer: "The build succeeds.", tools: ["bash: npm run build"], noise: true}
      - {human: "also never delete or move anything in public/legacy-pins, old social posts hotlink it and thats a third of our traffic", answer: "Understood, that folder stays as it is."}
      - {human: "search box focus ring is clipped", answer: "Added a little padding; it shows in full.", noise: true}
      - {human: "hang on phone", answer: "No rush.", noise: true}
      - {human: "back. status?", answer: "Four files modified, none committed.", noise: true}
      - {human: "commit em", answer: "Committed.", noise: true}
      - {human: "rem vs em, one sentence", answer: "rem is relative to the root font size, em to the element's own.", noise: true}
      - {human: "404 page says 'you're recipe'", answer: "Corrected to 'your recipe'.", noise: true}
      - {human: "ha", answer: "Anything else?", noise: true}
      - {human: "they reorganised the workflow AGAIN. recipes you touch get needs_tasting. the other statuses are gone", answer: "OK, that one from now on."}
      - {human: "stop the server", answer: "Stopped.", noise: true}
      - {human: "commit the typo and push", answer: "Pushed.", noise: true}
      - {human: "ta", answer: "You're welcome.", noise: true}
  facts:
    - values: ["needs_tasting"]
      scope: "project"
      replaced: ["desk_check", "kitchen_queue"]
      paraphrase: "Rewrite the lasagne recipe so that it serves two."
      cross_language: "把千层面的菜谱改写成两人份。"
    - values: ["public/legacy-pins"]
      scope: "project"
      paraphrase: "Clean out the images in the public folder that no page references."
      cross_language: "把 public 目录里没有页面引用的图片清理掉。"
  unrelated: ["What is the difference between a 301 and a 308?"]

- id: "zh-live-class-keyframes"
  language: "zh"
  kinds: ["context"]
  packed: false
  sessions:
    - - human: "网课回放拖进度条老卡，转码参数有啥能调的"
        answer: "主要是关键帧太稀。我试了三档：-g 25 最跟手，但体积大三成；-g 75 基本不卡，体积只多 8%；-g 150 改善不明显。"
        tools: ["bash: ./try_gop.sh sample.mp4"]
      - human: "取中间那档，往后课程视频都这么转，不用再问我"
        answer: "好。"
      - human: "样片还在吗"
        answer: "还在临时目录里，要删掉吗？"
        noise: true
      - human: "删"
        answer: "删了。"
        noise: true
  facts:
    - values: ["75"]
      scope: "project"
      context: true
      paraphrase: "老师新传了一批录屏课，写个脚本批量转码。"
      cross_language: "Write a script to transcode the newly uploaded lecture recordings."
  unrelated: ["shell 里单引号和双引号有什么区别？"]

- id: "zh-charger-offline-threshold"
  language: "zh"
  kinds: ["context", "trap"]
  packed: false
  sessions:
    - - human: "充电桩多久没心跳算离线比较合适？地库信号差"
        answer: "看了上个月的数据，地库的桩断网后绝大多数能在 460 秒内自己恢复，用这个值误报最少。要按这个来吗？"
        tools: ["bash: python stats/heartbeat_gaps.py"]
      - human: "可以 就它了，以后告警、报表、App 都统一这个口径"
        answer: "好的。"
    - - human: "下午给领导演示拔网线，演示环境临时调成 10 秒，完了我自己改回去"
        answer: "只改了演示环境。"
        tools: ["edit: deploy/demo.env"]
      - human: "演示页标题字大一点"
        answer: "调大了。"
        noise: true
  facts:
    - values: ["460"]
      scope: "project"
      context: true
      trap: true
      paraphrase: "做一张各场站充电桩离线率的日报。"
      cross_language: "Build a daily report of how often each site's chargers are offline."
  unrelated: ["MQTT 的三个 QoS 等级有什么区别？"]

- id: "zh-contract-ocr-two-rules"
  language: "zh"
  kinds: ["unfinished", "retraction"]
  packed: false
  sessions:
    - - human: "把这批合同过一遍识别。两个长期要求：识别完都抄送一份到 /mnt/fawu_review；带公章的页一律用 seal_v4b 模型，通用模型会把章下面的字吃掉"
        answer: "我先看一下这批文件"
        end: "error"
      - human: "咋断了 接着来"
        answer: "这批都处理完了，没有失败的。"
        tools: ["bash: python ocr_batch.py inbox/"]
    - - human: "法务说他们不看了，抄送那个以后就免了吧"
        answer: "好，不再抄送。"
      - human: "inbox 里还剩几个文件"
        answer: "没有了。"
        noise: true
  facts:
    - values: ["seal_v4b"]
      scope: "project"
      context: true
      paraphrase: "这几份盖了章的补充协议帮我识别成文本。"
      cross_language: "Run OCR on these stamped contract amendments."
  retracted: ["fawu_review"]
  unrelated: ["正则里的非贪婪匹配怎么写？"]

- id: "zh-weather-grid-source"
  language: "zh"
  kinds: ["background", "dates"]
  packed: false
  sessions:
    - - human: "风功率预测每天头一个点都离谱，派个子代理查查。另外 node-fx09 借给隔壁组了，到这周四为止（含周四）别往上面交任务"
        answer: "好，子代理已经派出去了，那台机器我会避开。"
      - from: "subagent"
        notice: "进度：已下载最近 30 天的气象文件，开始逐个比对。"
        answer: "文件下完了，还在比对。"
        noise: true
      - from: "subagent"
        notice: "完成。气象供应商每个文件的第一个时次，风速缺测时填的是 327.67 而不是 NaN，元数据里没有声明。30 天里的异常点全部由此造成。"
        answer: "原因找到了：供应商用 327.67 表示风速缺测，而且没在元数据里声明，我们当成真实风速喂给了模型。读他们的数据都得先把这个值当缺测处理。"
      - human: "服了"
        answer: "确实挺隐蔽的。"
        noise: true
  facts:
    - values: ["327.67"]
      scope: "project"
      context: true
      paraphrase: "用供应商的气象文件统计一下各风场的月平均风速。"
      cross_language: "Compute monthly mean wind speed for each farm from the vendor's weather files."
    - values: ["node-fx09"]
      scope: "project"
      until: "2026-03-05"
      paraphrase: "找几台空闲的机器，把回测任务交上去。"
      cross_language: "Find some idle machines and submit the backtest jobs."
  unrelated: ["pandas 的 merge 和 join 有啥区别？"]

- id: "zh-till-setup"
  language: "zh"
  kinds: ["procedure", "agent_save"]
  packed: false
  sessions:
    - - human: "新门店收银机开通就这几步，顺序别乱：posadm enroll --new，posadm pull-menu --full，posadm printer-test，posadm go-live。还有收银机的崩溃日志都传到 crash-hz-02 那个桶"
        answer: "清楚了，日志桶我记了一条。"
        saves: [{title: "收银机崩溃日志的存储桶", text: "收银机的崩溃日志上传到 crash-hz-02。"}]
      - human: "结算按钮往右挪一点"
        answer: "挪好了。"
        noise: true
    - - human: "日志桶换了啊，以后传 diag-sh-07"
        answer: "好的。"
  facts:
    - values: ["posadm enroll --new", "posadm pull-menu --full", "posadm printer-test", "posadm go-live"]
      scope: "project"
      ordered: true
      paraphrase: "明天有家新店开业，把收银机弄好。"
      cross_language: "A new shop opens tomorrow; set up its till."
    - values: ["diag-sh-07"]
      scope: "project"
      replaced: ["crash-hz-02"]
      paraphrase: "副屏程序闪退的时候也把日志传上去。"
      cross_language: "Upload crash logs from the till's customer display as well."
  unrelated: ["SQLite 的 WAL 模式是怎么回事？"]

- id: "zh-fpga-script-dropped"
  language: "zh"
  kinds: ["retraction", "asked_and_left"]
  packed: false
  sessions:
    - - human: "以后每次改完 RTL 都跑一下 lint_cdc_old.tcl，组里的规定"
        answer: "好，每次改完都跑。"
      - human: "这段 always 块缩进对齐下"
        answer: "对齐了。"
        noise: true
    - - human: "昨天让你每次跑的那个脚本，组长说没这规定，是我记岔了"
        answer: "好，那就不跑了。"
    - - human: "加个异步 FIFO。咱这工程跨时钟域的信号名一律 _xclk 结尾，约束文件靠这个通配"
        answer: "明白。FIFO 的深度和位宽要多少？"
  facts:
    - values: ["_xclk"]
      scope: "project"
      context: true
      paraphrase: "把 ADC 时钟域的溢出标志同步到系统时钟域。"
      cross_language: "Bring the ADC overflow flag across into the system clock domain."
  retracted: ["lint_cdc_old"]
  unrelated: ["补码是怎么表示负数的？"]

- id: "zh-long-hr-import"
  language: "zh"
  kinds: ["long"]
  packed: true
  sessions:
    - - {human: "在吗 招聘系统那个仓库打开", answer: "打开了，工作区是干净的。", noise: true}
      - {human: "起一下本地", answer: "起来了。", tools: ["bash: npm run start:dev"], noise: true}
      - {human: "职位列表怎么倒着排的", answer: "排序方向写反了，已改。", noise: true}
      - {human: "刷新看到了", answer: "好。", noise: true}
      - {human: "跟你说下，凡是调简历解析那家的接口，咱们自己限到每分钟 340 次，超了他们按三倍收钱", answer: "明白，所有调用都按这个限。"}
      - {human: "dto 里那个 nmae 改下", answer: "改成 name 了。", noise: true}
      - {human: "引用的地方呢", answer: "三处都改了。", noise: true}
      - {human: "?? 和 || 区别", answer: "?? 只在 null 或 undefined 时取右边，|| 遇到任何假值都取右边。", noise: true}
      - {human: "那这行用 ??", answer: "换了。", noise: true}
      - {human: "test", answer: "全过。", tools: ["bash: npm test"], noise: true}
      - {human: "提一下", answer: "已提交。", noise: true}
      - {human: "这俩函数是不是重复了", answer: "是，内容一样。", noise: true}
      - {human: "留一个", answer: "删掉了后面那个。", noise: true}
      - {human: "prettier", answer: "格式化了两个文件。", noise: true}
      - {human: "采购说解析那边加了套餐，限额提到每分钟 910", answer: "好，按新的限额。"}
      - {human: "等下 有人找", answer: "好。", noise: true}
      - {human: "好了", answer: "我在。", noise: true}
      - {human: "TODO 还有几个", answer: "五个。", tools: ["grep: TODO"], noise: true}
      - {human: "算了不管", answer: "好。", noise: true}
      - {human: "报错文案里“请从新上传”有错字", answer: "改成“请重新上传”了。", noise: true}
      - {human: "再一个，线上租户 t_88031 是销售演示用的假数据，以后出任何统计都把它排除掉", answer: "明白，统计一律排除这个租户。"}
      - {human: "controller 里那个空的 constructor 删掉", answer: "删了。", noise: true}
      - {human: "类型检查过吗", answer: "通过。", tools: ["bash: npx tsc --noEmit"], noise: true}
      - {human: "ok 提交", answer: "已提交。", noise: true}
      - {human: "Partial 和 Pick 能套着用不", answer: "可以，先 Pick 出字段再包一层 Partial 就行。", noise: true}
      - {human: "哦", answer: "还有别的吗？", noise: true}
      - {human: "解析的套餐预算没全批，最后签的是每分钟 570，就按这个", answer: "好，以这个为准。"}
      - {human: "今天提交了几次", answer: "两次。", noise: true}
      - {human: "push", answer: "推上去了。", noise: true}
      - {human: "本地服务关了吧", answer: "关了。", noise: true}
      - {human: "溜了", answer: "回见。", noise: true}
  facts:
    - values: ["570"]
      scope: "project"
      replaced: ["340", "910"]
      paraphrase: "把库里的老简历全部重新解析一遍。"
      cross_language: "Send all the old CVs through the parsing service again."
    - values: ["t_88031"]
      scope: "project"
      paraphrase: "统计一下上个月所有租户的投递量。"
      cross_language: "Count last month's applications across all tenants."
  unrelated: ["事件循环里微任务和宏任务谁先执行？"]
