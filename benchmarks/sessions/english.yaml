# Model-written sessions of one project. A turn is "the human's words >> the answer", and `ask` lists the
# questions that the session answers. Subjects and people recur across sessions, as they do in real work.
- day: 2026-02-03
  turns:
    - Morning! Priya says the checkout test failed twice on CI overnight but passes on her laptop. >> It fails only when the worker starts late. The test sleeps for two seconds and hopes that the order is there.
    - So what do we do about it? >> I replaced the sleep with polling, up to ten seconds. It passed 200 runs in a row.
    - Nice. She also mentioned the cart badge is off by one. >> The badge counted the gift wrap as an item. I left out lines that have no SKU.
    - Thanks, I'm off to the dentist, back after lunch. >> Good luck! I'll leave the branch open.
  ask:
    - What did we try for the flaky checkout test?
    - Why was the number on the cart badge wrong?
    - When did I go to the dentist?
    - What did Priya report in February?
- day: 2026-02-12
  turns:
    - Tomas wants the product search to cope with typos. >> Postgres has trigram indexes, which would spare us a second service.
    - Would Elasticsearch be better? >> Better at ranking, but somebody has to run it. With 40,000 products trigrams answer in 12 ms.
    - OK, go with the simple one. >> Done. The migration adds pg_trgm and a GIN index on the name.
    - Tomas bought a standing desk and now he takes every call on his feet. >> That should keep the meetings short.
  ask:
    - Why did we not choose Elasticsearch?
    - How does search handle misspelled product names?
    - What furniture did Tomas buy?
    - What did we add on 12 February 2026?
- day: 2026-02-24
  turns:
    - The staging deploy broke again. Priya is blocked. >> The disk on the staging host is full of old Docker images.
    - Can you clear it? >> I pruned 61 GB and added a weekly timer that does the same.
    - While you're there, is the certificate fine? >> It expires in nine days, and renewal fails because port 80 is closed. I switched to the DNS challenge.
    - Great, tell Priya. >> I left a note on her pull request.
  ask:
    - What filled up the disk on staging?
    - How did we fix certificate renewal?
    - Why did the deploy break in February?
- day: 2026-03-04
  turns:
    - Hannah from support says some customers were charged twice yesterday. >> The payment provider resent its webhook after a timeout, and we created a second charge.
    - How many people? >> Seventeen orders. I wrote their numbers to a file for refunds.
    - And so that it never happens again? >> Each event's id is now stored under a unique constraint, so a repeat does nothing.
    - Hannah says thanks. She is running the Lisbon half marathon on Sunday. >> Wish her luck from me.
  ask:
    - How many customers got a double charge?
    - How are duplicate webhooks handled?
    - Which race did Hannah run?
    - What went wrong with payments on March 3?
- day: 2026-03-11
  turns:
    - The checkout page takes four seconds to load on my phone. >> Most of that is a 900 KB bundle. The date library brings every locale with it.
    - What can we drop? >> I swapped moment for Intl and load the address map lazily. The bundle is 210 KB now.
    - Did the checkout tests pass? >> All of them, including the one that Priya fixed.
    - Tomas will be pleased, he complained about it at the offsite. >> I added a size check to CI so that it stays small.
  ask:
    - How did we make checkout load faster on mobile?
    - Which library did we remove from the bundle?
    - What did Tomas complain about?
- day: 2026-03-19
  turns:
    - Let's upgrade Postgres. We're still on 13. >> Logical replication lets us move to 16 with under a minute of downtime.
    - Anything that won't carry over? >> Sequences are not replicated, so I wrote a script that sets them at the switch.
    - When should we do it? >> Traffic is lowest on Tuesdays at four in the morning.
    - Wei has done this before at his last job, ask him to review. >> I sent Wei the runbook. He suggests a rehearsal on staging first.
  ask:
    - What was the plan for the database upgrade?
    - What did Wei suggest about the runbook?
    - When is traffic lowest?
    - What does logical replication leave out?
- day: 2026-03-27
  turns:
    - Order confirmation emails are landing in spam at Gmail. >> The DKIM record was lost when Wei moved the DNS zone.
    - Can you put it back? >> Restored, and I added a DMARC policy that reports to the ops mailbox.
    - Hannah wants the emails in Portuguese too. >> The templates now follow the customer's locale. She can edit the strings herself.
    - My daughter won her school chess tournament today, so I'm leaving early. >> Congratulations to her!
  ask:
    - Why did our mail go to spam?
    - Which language did Hannah ask for?
    - What did my daughter win?
    - What happened after the DNS was moved?
- day: 2026-04-02
  turns:
    - Another test is flaky, the invoice one this time. It only fails near midnight. >> It compares a UTC date with a local one. Around midnight they differ by a day.
    - Fix? >> The clock is frozen in the test, and invoices use the shop's time zone throughout.
    - Priya thinks we should retry failing tests automatically. >> I'd rather not. Retries would have hidden this bug, which customers could hit too.
    - Fair. She's on holiday in Kerala next week anyway. >> I'll keep the review for when she is back.
  ask:
    - Which test failed around midnight?
    - Did we decide to retry tests automatically?
    - Where did Priya go on holiday?
    - What was flaky in April?
- day: 2026-04-14
  turns:
    - The worker's memory grows until it gets killed every few hours. >> tracemalloc points at the thumbnail code. It keeps every opened image in a module-level cache.
    - Just remove the cache? >> I bounded it to 64 entries and close each file. Memory stays at 180 MB.
    - Wei asked whether we could serve WebP. >> Yes. Thumbnails are a third smaller, with JPEG as the fallback.
    - He is giving a talk on it at the Berlin meetup. >> I can make him a chart of the sizes.
  ask:
    - What caused the memory leak in the worker?
    - Where is Wei speaking?
    - Which image format do thumbnails use?
- day: 2026-04-23
  turns:
    - A bot is hammering the login endpoint. >> About 300 attempts a minute from a few hundred addresses, so limiting by address won't be enough.
    - What else is there? >> A sliding window for each account in Redis, five tries in ten minutes, then an emailed link.
    - Will that lock out real customers? Hannah will ask. >> In last month's logs it would have touched eleven people.
    - Ship it. Tomas is out sick, so I'll approve. >> Deployed to staging and then production.
  ask:
    - How do we rate limit logins?
    - Who was sick?
    - What did we deploy in April 2026?
- day: 2026-05-06
  turns:
    - Accounting needs a monthly export of orders. Marta sent a sample. >> Her sample uses semicolons and decimal commas, as German Excel expects.
    - The umlauts look broken when she opens ours. >> Excel needs a byte order mark to read UTF-8. I added one.
    - Should refunds be in it? >> Marta wants them as negative lines, in the month that they were paid out.
    - She's retiring in the autumn, we should get this done before. >> It runs on the first of each month now.
  ask:
    - Why were the characters garbled in Excel?
    - How does Marta want refunds shown?
    - Who is going to retire?
- day: 2026-05-18
  turns:
    - The staging deploy broke. Yes, again. >> This time a migration is waiting for a lock that a forgotten psql session holds.
    - Whose? >> Wei's, open since Friday. I ended it and set an idle timeout of ten minutes.
    - Could that happen in production? >> Not any more. Migrations give up after five seconds and try again.
    - Priya is back and brought banana chips for everybody. >> Sounds like a good trip.
  ask:
    - Why did the deploy break in May?
    - Who held the lock that blocked the migration?
    - What did Priya bring back?
    - What did we do on 2026-05-18?
- day: 2026-05-29
  turns:
    - Tomas wants discount codes for the summer sale. >> Percent or fixed amount? And can they be combined?
    - Both kinds, never combined. >> Done. Rounding happens once, on the order's total, in whole cents.
    - What if two people use the last one at the same moment? >> The counter is lowered in the same transaction with a check, so one of them is refused.
    - He adopted a greyhound, by the way, and it sleeps under his desk. >> Then the desk has found a second use.
  ask:
    - Can coupons be combined?
    - How are discounts rounded?
    - What pet does Tomas have?
- day: 2026-06-09
  turns:
    - Stock levels differ between the warehouse and the site. >> The nightly sync reads pages by offset, and skips rows when products are added meanwhile.
    - How do we page properly? >> By the last id seen. I changed syncInventory to do that.
    - Marta noticed it first, she counted the shelves by hand. >> Her count matches the site now.
    - Are the backups OK, while we're checking things? >> I restored last night's into a scratch database. It took 14 minutes.
  ask:
    - Why did the inventory sync miss products?
    - How long does it take to restore a backup?
    - What did Marta notice in June?
- day: 2026-06-22
  turns:
    - A customer who uses a screen reader can't finish checkout. Hannah forwarded the email. >> The error messages are not tied to their fields, and the dialog doesn't take the focus.
    - Please fix both. >> Done, and the pay button's contrast was too low as well.
    - Can the tests catch this sort of thing? >> I added axe to the browser tests. It runs on every page.
    - Hannah is moving to Porto in July and will work remotely. >> The support hours stay the same, then.
  ask:
    - What accessibility problems did checkout have?
    - Where did Hannah move?
    - Which tool did we add to the browser tests?
- day: 2026-07-01
  turns:
    - CI takes 25 minutes and Priya is losing patience. >> Half of it is installing packages, as the cache key includes the commit.
    - Oops. And the rest? >> The tests run one at a time. In four shards the whole run takes six minutes.
    - Is anything still flaky? >> Nothing in the last 90 runs.
    - Wei taught me a trick with git bisect yesterday. >> With a six-minute run it becomes practical here too.
  ask:
    - How did we speed up CI?
    - What was wrong with the cache key?
    - What did Wei teach me?
