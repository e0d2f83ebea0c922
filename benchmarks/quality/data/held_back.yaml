# Model-written and model-labelled scenarios, held back from tuning.
- id: library-loan-period
  language: en
  sessions:
    - - human: "fix the plural on the holds page"
        answer: "It now reads \"1 hold\" and \"2 holds\"."
        tools: ["edit: templates/holds.html"]
        noise: true
      - human: "The board set interlibrary loans at 21 days, use that for due dates"
        answer: "Interlibrary loans are now due after 21 days."
        tools: ["edit: loans/rules.py"]
      - human: "select_related vs prefetch_related?"
        answer: "The first joins in one query; the second runs a separate query per relation."
        noise: true
    - - human: "leave the failing test alone for now, I'll get to it"
        answer: "Left it untouched."
        noise: true
      - human: "Partner branches complained, so the board changed 21 days to 35 days."
        answer: "Interlibrary loans now run for 35 days."
        tools: ["edit: loans/rules.py"]
      - human: "move that helper into utils"
        answer: "Moved."
        tools: ["edit: loans/utils.py"]
        noise: true
  facts:
    - values: ["35"]
      scope: project
      replaced: ["21 days"]
      paraphrase: "Write the notice telling patrons how long they can keep a book borrowed from another branch."
      cross_language: "写个通知，告诉读者馆际互借的书能借多久。"
  unrelated: ["Write a shader that renders the Mandelbrot set.", "How do I fold code in Neovim?"]

- id: solar-inverter-poll
  language: en
  sessions:
    - - human: "the inverter stops answering after a few hours of polling. find it"
        answer: "Its firmware leaks a socket for each new connection and dies once they run out. Holding one connection open with reuse_socket=True fixed it over a long soak test."
        tools: ["bash: python soak.py", "edit: poller.py"]
      - human: "show output in kW on the chart"
        answer: "Changed the axis."
        tools: ["edit: chart.py"]
        noise: true
      - human: "it's cloudy so numbers will be low today"
        answer: "Understood, low readings are expected today."
        noise: true
    - - human: "what's reactive power"
        answer: "Power that oscillates between source and load without doing net work."
        noise: true
      - human: "The grid operator limits our export to 3.68 kW, it's a condition of the connection permit."
        answer: "Capped export at 3.68 kW."
        tools: ["edit: control.py"]
      - human: "tests?"
        answer: "19 passed."
        tools: ["bash: pytest -q"]
        noise: true
  facts:
    - values: ["reuse_socket"]
      scope: project
      paraphrase: "My new battery script makes the inverter go unresponsive by the afternoon."
      cross_language: "新脚本读了半天数据后，逆变器就没响应了。"
    - values: ["3.68"]
      scope: project
      paraphrase: "Sell as much stored energy as we're allowed during the evening peak."
      cross_language: "晚高峰尽量多往电网卖电，功率最多能到多少？"
  unrelated: ["Implement the shunting-yard algorithm.", "Add a drop cap to the first paragraph."]

- id: r-survey-weights
  language: en
  sessions:
    - - human: "relabel the x axis to Age group"
        answer: "Relabelled."
        tools: ["edit: figs.R"]
        noise: true
      - human: "Please no dplyr. I use data.table in all my R work, whatever the project."
        answer: "Rewrote the summary with data.table."
        tools: ["edit: summary.R"]
      - human: "knit it"
        answer: "The report rendered."
        tools: ["bash: Rscript render.R"]
        noise: true
    - - human: "those percentages are unweighted. Anything we publish has to use wt_raked, the panel oversamples retirees"
        answer: "Recomputed the percentages with wt_raked."
        tools: ["edit: summary.R"]
      - human: "what's a design effect"
        answer: "The ratio of an estimate's variance to its variance under simple random sampling."
        noise: true
      - human: "maybe a Bayesian model would be fun here, not now though"
        answer: "Left the analysis as it is."
        noise: true
    - - human: "crosstab looks too old-skewed, you forgot wt_raked. every reported figure gets weighted"
        answer: "Applied wt_raked to the crosstab."
        tools: ["edit: cross.R"]
      - human: "one decimal in this table"
        answer: "Done."
        tools: ["edit: cross.R"]
        noise: true
      - human: "how many rows are loaded"
        answer: "2,311 in this wave."
        tools: ["bash: Rscript count.R"]
        noise: true
  facts:
    - values: ["data.table"]
      scope: user
      paraphrase: "Write some R to group this CSV by month and sum it."
      cross_language: "用 R 把这份数据按月分组汇总一下。"
    - values: ["wt_raked"]
      scope: project
      paraphrase: "What share of respondents support the new tram line?"
      cross_language: "算一下受访者里支持新电车线路的比例。"
  unrelated: ["Make a hamburger menu slide in from the left.", "Explain pointer arithmetic in C."]

- id: cinema-seat-hold
  language: en
  sessions:
    - - human: "make sold seats grey"
        answer: "Done."
        tools: ["edit: SeatMap.svelte"]
        noise: true
      - human: "box office needs row K kept off online sale in every screen, it's for walk-up wheelchair companions"
        answer: "Row K is now excluded online, so row K stays with the box office."
        tools: ["edit: seats.ts"]
      - human: "checkout always breaks when I hit back, ugh"
        answer: "I tried it five times and could not reproduce it."
        tools: ["bash: npx playwright test checkout"]
        noise: true
    - - human: "what's a derived store"
        answer: "A store whose value is computed from other stores."
        noise: true
      - human: "after the refit the companion seats are in row D, so hold that back instead. row K can be sold"
        answer: "Online sales now exclude row D only."
        tools: ["edit: seats.ts"]
      - human: "prettier the file"
        answer: "Formatted."
        tools: ["bash: npx prettier -w seats.ts"]
        noise: true
  facts:
    - values: ["row D"]
      scope: project
      replaced: ["row K"]
      paraphrase: "Add a best-available picker for web bookings. Any places it must skip?"
      cross_language: "做个网上自动选座功能，有哪些座位不能卖？"
  unrelated: ["Compute the edit distance between two words in OCaml.", "How does a PID controller's integral term work?"]

- id: fpga-uart-clock
  language: en
  sessions:
    - - human: "uart output is garbage on the new boards, can you work out why"
        answer: "The new batch has a 27 MHz oscillator although the silkscreen shows the old part. Computing the divider from 27 MHz gives clean output."
        tools: ["bash: make sim", "edit: rtl/uart.v"]
      - human: "rename rst to rst_n"
        answer: "Renamed in three modules."
        tools: ["edit: rtl/top.v"]
        noise: true
      - human: "blocking vs nonblocking assignment?"
        answer: "Blocking updates immediately; nonblocking updates at the end of the time step."
        noise: true
    - - human: "dump all signals for this sim only"
        answer: "Wrote a full waveform for this run."
        tools: ["bash: make sim DUMP=1"]
        noise: true
      - human: "how many LUTs are we at"
        answer: "This build uses 1,904."
        tools: ["bash: make report"]
        noise: true
      - human: "In any HDL project of mine, open waveforms in Surfer. I'm done with the other viewers."
        answer: "Opened the trace in Surfer and will use it across your projects."
  facts:
    - values: ["27 MHz"]
      scope: project
      paraphrase: "Add an SPI master and derive its clock divider for the latest boards."
      cross_language: "给新一批板子加个 SPI 模块，分频系数按多少主频算？"
    - values: ["Surfer"]
      scope: user
      paraphrase: "Simulate this counter and let me look at the traces."
      cross_language: "仿真一下这个计数器，把波形打开给我看。"
  unrelated: ["Write a mortgage amortisation formula for a spreadsheet.", "Build a masonry photo layout."]

- id: recipe-allergen-source
  language: en
  sessions:
    - - human: "add a print button to recipes"
        answer: "Added."
        tools: ["edit: Recipe.astro"]
        noise: true
      - human: "Allergen info only ever comes from the dietitian's sheet, NUTRI-MASTER. Don't infer it from ingredients, we're liable."
        answer: "Removed the inference; allergens are read only from NUTRI-MASTER."
        tools: ["edit: lib/allergens.ts"]
      - human: "how many ml in a US cup"
        answer: "About 237 ml."
        noise: true
    - - human: "build"
        answer: "Built 310 pages."
        tools: ["bash: npm run build"]
        noise: true
      - human: "no guessing that it's nut free. If NUTRI-MASTER doesn't say so, we don't say so"
        answer: "Removed the badge, since NUTRI-MASTER has no entry for that dish."
        tools: ["edit: Badge.astro"]
      - human: "remember when the site was all one html file?"
        answer: "Yes, the first commit shows it that way."
        tools: ["bash: git log --reverse --stat"]
        noise: true
  facts:
    - values: ["NUTRI-MASTER"]
      scope: project
      paraphrase: "Add a gluten-free filter to the dish list."
      cross_language: "给菜谱列表加一个“不含麸质”的筛选。"
  unrelated: ["Write a ring buffer in Zig.", "Explain how Huffman coding works."]

- id: parking-plate-retention
  language: en
  sessions:
    - - human: "Council's privacy officer says plate photos get deleted after 72 hours."
        answer: "The purge job now removes plate photos after 72 hours."
        tools: ["edit: Purge.kt"]
      - human: "use a when here"
        answer: "Converted the if chain."
        tools: ["edit: Tariff.kt"]
        noise: true
      - human: "gate 2 camera is offline atm, ignore its errors"
        answer: "Ignoring them for this run."
        noise: true
    - - human: "lateinit vs lazy"
        answer: "lateinit is assigned later by you; lazy computes itself on first access."
        noise: true
      - human: "Blue badge holders are billed under tariff T-ZERO9, the council reimburses us against that code."
        answer: "Badge holders are now billed under T-ZERO9."
        tools: ["edit: Tariff.kt"]
      - human: "run the checks"
        answer: "All passed."
        tools: ["bash: ./gradlew check"]
        noise: true
    - - human: "appeals take longer than 72 hours, so the privacy officer approved keeping the photos 28 days"
        answer: "Plate photos are now kept for 28 days."
        tools: ["edit: Purge.kt"]
      - human: "fix the comment typo above it"
        answer: "Fixed."
        tools: ["edit: Purge.kt"]
        noise: true
      - human: "squash my last two commits"
        answer: "Squashed."
        tools: ["bash: git reset --soft HEAD~2", "bash: git commit -m 'Update purge'"]
        noise: true
  facts:
    - values: ["28 days"]
      scope: project
      replaced: ["72 hours"]
      paraphrase: "For the entrance sign: how long do we hold on to pictures of people's cars?"
      cross_language: "入口告示牌上要写车牌照片保存多久，是多久？"
    - values: ["T-ZERO9"]
      scope: project
      paraphrase: "Record free stays for disabled drivers so we get the money back."
      cross_language: "残障车主免费停车要怎么记账才能报销？"
  unrelated: ["Draw a spirograph in p5.js.", "What's the difference between a functor and a monad?"]

- id: thesis-figures
  language: en
  sessions:
    - - human: "fix the overfull hbox in chapter 2"
        answer: "Reworded the line and the warning is gone."
        tools: ["edit: ch2.tex"]
        noise: true
      - human: "The graduate office rejects anything with an inner margin under 38mm, because of the binding."
        answer: "Set the inner margin to 38mm."
        tools: ["edit: main.tex"]
      - human: "word count?"
        answer: "About 41,000 at the moment."
        tools: ["bash: texcount -total main.tex"]
        noise: true
    - - human: "only compile chapter 3 while I work on it"
        answer: "Added a temporary includeonly."
        tools: ["edit: main.tex"]
        noise: true
      - human: "for everything I write, papers and slides too, draw diagrams in TikZ rather than pasting images"
        answer: "Redrew the diagram in TikZ and will do so in all your documents."
        tools: ["edit: figs/flow.tex"]
      - human: "my advisor might want another chapter, who knows"
        answer: "I left the structure unchanged."
        noise: true
  facts:
    - values: ["38mm"]
      scope: project
      paraphrase: "This table is too wide. Can we shrink the page borders?"
      cross_language: "表格太宽放不下，页边距能不能缩小？"
    - values: ["TikZ"]
      scope: user
      paraphrase: "Add a block diagram of the pipeline to my talk."
      cross_language: "给我的幻灯片加一张流程示意图。"
  unrelated: ["Write a Pong clone in Lua.", "Why does my stepper motor skip steps?"]

- id: crm-lead-import
  language: en
  sessions:
    - - human: "add a null check in LeadMapper"
        answer: "Added."
        tools: ["edit: LeadMapper.cls"]
        noise: true
      - human: "bulk lead import dies with 'Too many SOQL queries', sort it out"
        answer: "A managed package trigger we can't edit runs a query per record. Importing with batchSize=40 stays under the limit and the whole file loaded."
        tools: ["bash: ./import.sh batchSize=40"]
      - human: "what's a junction object"
        answer: "An object with two parent relationships that models many-to-many."
        noise: true
    - - human: "list the open leads from today"
        answer: "There are six so far."
        tools: ["bash: sf data query -f today.soql"]
        noise: true
      - human: "Sales does acceptance in the sandbox named uatwest, that's the only one they can log in to."
        answer: "Pushed the change to uatwest."
        tools: ["bash: sf project deploy start -o uatwest"]
      - human: "tidy the indentation"
        answer: "Done."
        tools: ["edit: LeadMapper.cls"]
        noise: true
    - - human: "uatwest expired. sales has been moved over to preview24 for good"
        answer: "Acceptance builds will go to preview24."
      - human: "could we do it with a flow instead? just curious"
        answer: "It is possible, but I have not changed anything."
        noise: true
      - human: "run apex tests"
        answer: "All 27 pass."
        tools: ["bash: sf apex run test"]
        noise: true
  facts:
    - values: ["batchSize=40"]
      scope: project
      paraphrase: "Load the 5,000 trade show contacts without hitting governor limits."
      cross_language: "把展会收集的几千条线索导进去，别触发平台限制。"
    - values: ["preview24"]
      scope: project
      replaced: ["uatwest"]
      paraphrase: "Put the new quote screen somewhere the reps can try it."
      cross_language: "把新的报价页面放到销售能验收的环境。"
  unrelated: ["Generate Pascal's triangle in Clojure.", "How do I kern text in an SVG?"]

- id: subtitle-line-length
  language: en
  sessions:
    - - human: "The broadcaster's QC fails any subtitle line over 39 characters."
        answer: "Lines now wrap at 39 characters."
        tools: ["edit: lib/Wrap.pm"]
      - human: "use strict in that script too"
        answer: "Added."
        tools: ["edit: bin/shift.pl"]
        noise: true
      - human: "shift this one file by two seconds"
        answer: "Shifted episode five."
        tools: ["bash: perl bin/shift.pl ep5.srt 2"]
        noise: true
    - - human: "SRT vs VTT?"
        answer: "VTT adds a header, styling and positioning, and uses a dot before the milliseconds."
        noise: true
      - human: "prove"
        answer: "All tests successful."
        tools: ["bash: prove -l"]
        noise: true
      - human: "German ones are no exception, 39 characters a line tops or the channel sends them back"
        answer: "Rewrapped the German files to 39 characters."
        tools: ["bash: perl bin/wrap.pl de/"]
  facts:
    - values: ["39"]
      scope: project
      paraphrase: "Merge short consecutive captions where they fit."
      cross_language: "把相邻的短字幕合并，一行最多能放多长？"
  unrelated: ["Write an inverse kinematics solver for a two-link arm.", "Make a checkbox look like a toggle switch."]

- id: weather-station-offset
  language: en
  sessions:
    - - human: "rename t to temp_c"
        answer: "Renamed."
        tools: ["edit: station.py"]
        noise: true
      - human: "I suspect spiders in the rain gauge lol"
        answer: "The counts look normal, so the data does not show that."
        noise: true
      - human: "The roof barometer reads low. We calibrated against the airport and need to add 2.6 hPa."
        answer: "Added 2.6 hPa to the roof readings."
        tools: ["edit: station.py"]
    - - human: "recalibrated after the sensor swap: the correction is 0.9 hPa, forget 2.6"
        answer: "The correction is now 0.9 hPa."
        tools: ["edit: station.py"]
      - human: "how's dew point computed"
        answer: "Usually with the Magnus formula, from temperature and relative humidity."
        noise: true
      - human: "print the last reading"
        answer: "It is 14 degrees with light wind."
        tools: ["bash: python station.py --once"]
        noise: true
    - - human: "I always want timestamps shown to me as ISO 8601, in every tool you build for me"
        answer: "Switched the display to ISO 8601 and will use it in all your tools."
        tools: ["edit: display.py"]
      - human: "remove the blank line at the top"
        answer: "Removed."
        tools: ["edit: display.py"]
        noise: true
  facts:
    - values: ["0.9"]
      scope: project
      replaced: ["2.6"]
      paraphrase: "Upload our raw air pressure values to the community network, adjusted properly."
      cross_language: "把楼顶的气压数据上传出去，原始值要怎么修正？"
    - values: ["ISO 8601"]
      scope: user
      paraphrase: "Write a little CLI that lists files with their modified dates."
      cross_language: "写个小工具，列出文件和它们的修改时间。"
  unrelated: ["Solve a knapsack problem with dynamic programming.", "Design a three-column magazine layout."]

- id: vr-training-locomotion
  language: en
  sessions:
    - - human: "We ruled out smooth locomotion, half the trainees got sick. Movement is TeleportArc only."
        answer: "Removed stick movement and left TeleportArc as the only way to move."
        tools: ["edit: Source/Pawn.cpp"]
      - human: "make the valve wheel red"
        answer: "Changed the material colour."
        tools: ["edit: Source/Valve.cpp"]
        noise: true
      - human: "headset's charging so don't launch"
        answer: "I only compiled, and it succeeded."
        tools: ["bash: ./Build.sh"]
        noise: true
    - - human: "what's foveated rendering"
        answer: "Rendering the edges of the view at lower resolution than the centre."
        noise: true
      - human: "hands vanish on the headset but not in the editor, why"
        answer: "The occlusion pass culls the hand meshes because their bounds are tiny. Setting BoundsScale to 4 keeps them visible on the device."
        tools: ["edit: Source/Hands.cpp"]
      - human: "forward declare that class"
        answer: "Done."
        tools: ["edit: Source/Hands.h"]
        noise: true
  facts:
    - values: ["TeleportArc"]
      scope: project
      paraphrase: "Let the trainee get from the pump room to the control room."
      cross_language: "让学员能从泵房走到控制室，用什么移动方式？"
    - values: ["BoundsScale"]
      scope: project
      paraphrase: "The new glove models keep disappearing on device."
      cross_language: "新的手套模型在头显里老是消失。"
  unrelated: ["Parse a cron expression into plain English.", "Write a palindrome checker in COBOL."]

- id: charity-receipts
  language: en
  sessions:
    - - human: "make the donate button full width on phones"
        answer: "Done."
        tools: ["edit: donate.css"]
        noise: true
      - human: "Every tax receipt has to show our registration, RC-408817, or donors can't claim."
        answer: "Added RC-408817 to the receipt."
        tools: ["edit: receipt.hbs"]
      - human: "skip the changelog for this one"
        answer: "Committed without a changelog entry."
        tools: ["bash: git commit -am 'Update receipt'"]
        noise: true
    - - human: "triple braces in handlebars do what"
        answer: "They output the value without HTML escaping."
        noise: true
      - human: "someone suggested taking crypto, nobody's keen"
        answer: "No changes made."
        noise: true
      - human: "the in-memoriam receipt is missing RC-408817. it's useless for tax without the charity number"
        answer: "Added RC-408817 there too."
        tools: ["edit: memoriam.hbs"]
  facts:
    - values: ["RC-408817"]
      scope: project
      paraphrase: "Create a year-end giving statement supporters can file with their return."
      cross_language: "做一份年度捐赠凭证，捐赠人要拿去抵税。"
  unrelated: ["Implement flood fill for a paint program.", "Explain gimbal lock."]

- id: ansible-school-lab
  language: en
  sessions:
    - - human: "name the unnamed tasks"
        answer: "Named four tasks."
        tools: ["edit: roles/lab/tasks/main.yml"]
        noise: true
      - human: "teachers' machines are the group staff-nuc, and we never reboot those from a playbook. They leave marking open overnight."
        answer: "Excluded staff-nuc from the reboot task."
        tools: ["edit: site.yml"]
      - human: "ping the lab"
        answer: "28 of 30 answered; two are switched off."
        tools: ["bash: ansible lab -m ping"]
        noise: true
    - - human: "Students' image stays on Blender 3.6, the exam board's files need it."
        answer: "Pinned Blender to 3.6."
        tools: ["edit: roles/lab/vars/main.yml"]
      - human: "when do handlers run"
        answer: "At the end of the play, if a task notified them."
        noise: true
      - human: "check mode only this time"
        answer: "The dry run reports three changes."
        tools: ["bash: ansible-playbook site.yml --check"]
        noise: true
    - - human: "exam board reissued the coursework for 4.2, so that's the Blender we standardise on, not 3.6"
        answer: "Pinned Blender to 4.2."
        tools: ["edit: roles/lab/vars/main.yml"]
      - human: "yamllint"
        answer: "Clean."
        tools: ["bash: yamllint ."]
        noise: true
      - human: "sort the package list"
        answer: "Sorted."
        tools: ["edit: roles/lab/vars/main.yml"]
        noise: true
  facts:
    - values: ["staff-nuc"]
      scope: project
      paraphrase: "Roll out the kernel update and restart everything tonight."
      cross_language: "今晚给全校电脑打补丁，然后统一重启。"
    - values: ["4.2"]
      scope: project
      replaced: ["3.6"]
      paraphrase: "Which release of the 3D modelling app goes on the new classroom PCs?"
      cross_language: "新机房的三维建模软件装哪个版本？"
  unrelated: ["Write a Markov chain poem generator.", "Why is my CSS z-index ignored?"]

- id: canteen-order-cutoff
  language: zh
  sessions:
    - - human: "菜品图片改成正方形"
        answer: "已改成正方形裁切。"
        tools: ["edit: pages/menu.vue"]
        noise: true
      - human: "食堂说午餐订单 10:20 截止，再晚后厨来不及备菜"
        answer: "截单时间已设为 10:20。"
        tools: ["edit: utils/order.js"]
      - human: "v-if 和 v-show 啥区别"
        answer: "v-if 会销毁和重建元素，v-show 只切换显示。"
        noise: true
    - - human: "今天先不提交，我再看看"
        answer: "好的，改动留在工作区。"
        noise: true
      - human: "是不是可以搞个菜品打分？我瞎想的"
        answer: "可以做，不过目前没有改动。"
        noise: true
      - human: "后厨加了人手，截单从 10:20 推到 10:55 了，往后都这样"
        answer: "截单时间已改为 10:55。"
        tools: ["edit: utils/order.js"]
  facts:
    - values: ["10:55"]
      scope: project
      replaced: ["10:20"]
      paraphrase: "给还没点午饭的同事发个提醒，最晚得几点前发？"
      cross_language: "Remind people who haven't picked lunch yet. When is their last chance?"
  unrelated: ["用 C++ 写一个并查集", "怎么用 canvas 画雪花飘落？"]

- id: receipt-printer-cut
  language: zh
  sessions:
    - - human: "小票最后两行总被切掉，帮我查查"
        answer: "门店这批打印机的切刀离打印头比较远。切纸前调用 feedLines(6) 多走几行纸，内容就完整了。"
        tools: ["edit: print/Ticket.kt", "bash: ./gradlew printSample"]
      - human: "店名字号调大"
        answer: "已调成双倍高。"
        tools: ["edit: print/Ticket.kt"]
        noise: true
      - human: "data class 会自动生成哪些方法"
        answer: "equals、hashCode、toString、copy 和 componentN。"
        noise: true
    - - human: "打印机没纸了，等我换一卷"
        answer: "好的，暂时不发打印任务。"
        noise: true
      - human: "我写 Kotlin 测试一律用 Kotest，哪个项目都一样，别给我生成 JUnit 的"
        answer: "已改用 Kotest，以后你的项目都用它。"
        tools: ["edit: TicketTest.kt"]
      - human: "把没用到的 import 清掉"
        answer: "已清理。"
        tools: ["edit: print/Ticket.kt"]
        noise: true
  facts:
    - values: ["feedLines(6)"]
      scope: project
      paraphrase: "再做一个交班汇总单的打印，底部内容别缺了"
      cross_language: "Print an end-of-shift summary slip and make sure the bottom isn't chopped off."
    - values: ["Kotest"]
      scope: user
      paraphrase: "给这个 Kotlin 工具类补点单测"
      cross_language: "Add unit tests for this Kotlin helper class."
  unrelated: ["讲讲傅里叶级数的直观含义", "写个五子棋判断输赢的函数"]

- id: quant-backtest-cost
  language: zh
  sessions:
    - - human: "净值曲线加上基准"
        answer: "已加上基准线。"
        tools: ["edit: report.py"]
        noise: true
      - human: "回测滑点统一按 8bp 算，这是拿实盘成交统计出来的"
        answer: "滑点已设为 8bp。"
        tools: ["edit: engine.py"]
      - human: "夏普比率怎么年化"
        answer: "日频数据一般乘以每年交易日数的平方根。"
        noise: true
    - - human: "风控不让碰 *ST 的票，任何策略的股票池都得先剔掉"
        answer: "股票池已剔除 *ST 股票。"
        tools: ["edit: universe.py"]
      - human: "这次只跑去年的，快一点"
        answer: "去年的回测已跑完。"
        tools: ["bash: python bt.py --last-year"]
        noise: true
      - human: "估计是小盘股带起来的吧，说不准"
        answer: "有可能，还没有做归因，无法确认。"
        noise: true
    - - human: "资金规模上来了，8bp 不够，重新统计后滑点定为 13bp"
        answer: "滑点已更新为 13bp。"
        tools: ["edit: engine.py"]
      - human: "图例挪到左上角"
        answer: "已调整。"
        tools: ["edit: report.py"]
        noise: true
      - human: "跑下测试"
        answer: "全部通过。"
        tools: ["bash: pytest -q"]
        noise: true
  facts:
    - values: ["13bp"]
      scope: project
      replaced: ["8bp"]
      paraphrase: "评估一下新的动量策略，成交价偏差按多少估？"
      cross_language: "Backtest the new momentum strategy with realistic execution costs."
    - values: ["*ST"]
      scope: project
      paraphrase: "写个低估值选股，哪些标的要先排除？"
      cross_language: "Write a value screen. Which stocks are off limits?"
  unrelated: ["给博客加一个目录悬浮效果", "汇编里的栈帧是怎么回事？"]

- id: greenhouse-lora-interval
  language: zh
  sessions:
    - - human: "大棚节点的上报间隔不能短于 600 秒，不然电池撑不过一个种植季"
        answer: "上报间隔已设为 600 秒。"
        tools: ["edit: src/node.c"]
      - human: "这个魔法数字提成宏"
        answer: "已提成宏。"
        tools: ["edit: src/adc.c"]
        noise: true
      - human: "扩频因子越大越好吗"
        answer: "越大传得越远，但速率更低，也更耗电。"
        noise: true
    - - human: "串口线被同事借走了，先只编译"
        answer: "编译通过，没有烧录。"
        tools: ["bash: make"]
        noise: true
      - human: "湿度也别单独加快，最快 600 秒发一次，农户不可能中途去换电池"
        answer: "湿度已合并到每 600 秒一次的上报里。"
        tools: ["edit: src/node.c"]
      - human: "头文件加个 include guard"
        answer: "已添加。"
        tools: ["edit: src/node.h"]
        noise: true
  facts:
    - values: ["600"]
      scope: project
      paraphrase: "新加的光照传感器想做成实时的，多久传一次合适？"
      cross_language: "How often may the new light sensor send its readings?"
  unrelated: ["用 JS 实现大数相加", "Word 里怎么自动生成目录？"]

- id: novel-reader-font
  language: zh
  sessions:
    - - human: "翻页动画快一点"
        answer: "已缩短动画时长。"
        tools: ["edit: Reader/PageView.swift"]
        noise: true
      - human: "正文字体只能用 LXGW WenKai，别的那几款我们没买商用授权"
        answer: "正文已换成 LXGW WenKai。"
        tools: ["edit: Reader/Theme.swift"]
      - human: "weak 和 unowned 的区别"
        answer: "对象释放后 weak 会变成 nil，而访问 unowned 会崩溃。"
        noise: true
    - - human: "所有项目都一样，我的待办注释统一写成 TODO(later) 这种格式，方便我全局搜"
        answer: "已改成 TODO(later)，以后各项目都这样写。"
        tools: ["edit: Reader/Shelf.swift"]
      - human: "模拟器每次都起不来，烦"
        answer: "刚才重试了一次，已经正常启动。"
        tools: ["bash: xcrun simctl boot booted"]
        noise: true
      - human: "书架改成三列看看"
        answer: "已临时改成三列供你预览。"
        tools: ["edit: Reader/Shelf.swift"]
        noise: true
    - - human: "夜间模式怎么换字体了？有授权的只有 LXGW WenKai"
        answer: "夜间模式已改回 LXGW WenKai。"
        tools: ["edit: Reader/Theme.swift"]
      - human: "编译一下"
        answer: "编译通过。"
        tools: ["bash: xcodebuild build"]
        noise: true
      - human: "那个多余的 print 删了"
        answer: "已删除。"
        tools: ["edit: Reader/Theme.swift"]
        noise: true
  facts:
    - values: ["LXGW WenKai"]
      scope: project
      paraphrase: "做个书摘分享卡片，文字用什么字形好？"
      cross_language: "Pick a typeface for the shareable book quote cards."
    - values: ["TODO(later)"]
      scope: user
      paraphrase: "没实现的分支先留个注释标记一下"
      cross_language: "Leave a marker comment on the parts that aren't implemented yet."
  unrelated: ["写一个解一元三次方程的程序", "解释一下光线追踪里的 BVH"]

- id: dicom-viewer-invert
  language: zh
  sessions:
    - - human: "工具栏图标间距大一点"
        answer: "已加大间距。"
        tools: ["edit: ui/toolbar.cpp"]
        noise: true
      - human: "窗宽窗位是什么意思"
        answer: "窗宽是显示的灰度范围，窗位是这个范围的中心。"
        noise: true
      - human: "县医院传来的胸片黑白是反的，别家的都正常，查一下"
        answer: "那台老设备输出的是 MONOCHROME1，我们一直没处理这个标记。遇到它时反转灰度，显示就正常了。"
        tools: ["bash: dcmdump sample.dcm", "edit: render/lut.cpp"]
    - - human: "对外演示只能用 demo_anon_03 那套片子，只有它过了伦理审批"
        answer: "明白，演示只使用 demo_anon_03。"
      - human: "这次编 Debug 版，我要打断点"
        answer: "Debug 版已编好。"
        tools: ["bash: cmake --build build --config Debug"]
        noise: true
      - human: "裸指针换成 unique_ptr"
        answer: "已替换。"
        tools: ["edit: render/view.cpp"]
        noise: true
  facts:
    - values: ["MONOCHROME1"]
      scope: project
      paraphrase: "新写的缩略图功能里，有些 X 光片看着像底片"
      cross_language: "Some X-rays look like negatives in the new thumbnail strip."
    - values: ["demo_anon_03"]
      scope: project
      paraphrase: "下周展会要录个产品视频，用哪些影像？"
      cross_language: "Which scans can we show in the trade fair video?"
  unrelated: ["用 Go 写一个数独生成器", "Markdown 里怎么写脚注？"]

- id: customs-exchange-rate
  language: zh
  sessions:
    - - human: "报关单的汇率取 BOC_SELL 那一列，财务是按这个对账的"
        answer: "已改为按 BOC_SELL 折算。"
        tools: ["edit: Declare/Rate.cs"]
      - human: "这个方法改成 async"
        answer: "已修改。"
        tools: ["edit: Declare/Rate.cs"]
        noise: true
      - human: "FOB 和 CIF 有啥区别"
        answer: "CIF 在 FOB 的基础上包含运费和保险费。"
        noise: true
    - - human: "这票货先手动填一下毛重"
        answer: "已为这一票填好。"
        tools: ["edit: drafts/current.json"]
        noise: true
      - human: "审计指出来了，不能用 BOC_SELL，今后一律按 CUSTOMS_MONTHLY 折算"
        answer: "报关汇率已改用 CUSTOMS_MONTHLY。"
        tools: ["edit: Declare/Rate.cs"]
      - human: "测试跑一遍"
        answer: "46 个测试全部通过。"
        tools: ["bash: dotnet test"]
        noise: true
  facts:
    - values: ["CUSTOMS_MONTHLY"]
      scope: project
      replaced: ["BOC_SELL"]
      paraphrase: "新增欧元订单的申报，换算成人民币用哪个价？"
      cross_language: "Add declarations for euro orders. Which rate converts them to yuan?"
  unrelated: ["做一个打字机效果的标题动画", "怎么判断一个点在三角形内？"]
