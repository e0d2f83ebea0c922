# Two friends over a year, in english.yaml's form. It was written after the ranking, and nothing is tuned on it.
- day: 2025-01-14
  turns:
    - "Nadia: Hey Owen! Long time no talk. I finally signed up for that climbing gym last week. >> Owen: Nadia, that's great! How did the first class go?"
    - "Nadia: My arms were jelly, but the instructor was so patient. What's new with you? >> Owen: I got laid off from the bank just before Christmas, so I'm rethinking everything."
    - "Nadia: Oh no, I'm so sorry. Any ideas? >> Owen: I keep dreaming of opening a little bakery. My grandmother taught me to make rye bread."
    - "Nadia: You'd be amazing at it. Your family must be supportive? >> Owen: My wife is, my dad thinks I've lost my mind."
    - "Nadia: Parents worry. Mine still ask when I'll get a real job, and I've been a nurse for nine years! >> Owen: Ha! Thanks, talking always helps."
  ask:
    - When did Nadia join a climbing gym?
    - When did Owen lose his job?
    - Who taught Owen to bake?
    - What does Nadia do for a living?
    - How does Owen's father feel about his plans?
- day: 2025-02-09
  turns:
    - "Owen: Hi Nadia! I've been baking every day, the kitchen is covered in flour. >> Nadia: Owen! I bet it smells wonderful. What are you working on?"
    - "Owen: Croissants. Three batches went in the bin before the butter behaved. >> Nadia: Practice is everything, same with climbing. I fell off the same wall eleven times."
    - "Owen: And how's work? >> Nadia: Night shifts all month. I've been listening to audiobooks to stay awake, mostly Agatha Christie."
    - "Owen: Love those. Any plans for the weekend? >> Nadia: I'm visiting a shelter with my sister. I'm only going to look, I swear."
    - "Owen: Famous last words. I'm taking the kids sledding. >> Nadia: Have fun, and send pictures!"
  ask:
    - Which pastry did Owen struggle with?
    - Which author does Nadia listen to?
    - What did Owen do with his children in February?
    - What shifts was Nadia working in February 2025?
- day: 2025-03-03
  turns:
    - "Nadia: Owen, guess what. I adopted a dog! Her name is Biscuit and she has three legs. >> Owen: I knew it! She's adorable. How is she settling in?"
    - "Nadia: She chewed my favourite boots, but she sleeps on my feet, so all is forgiven. >> Owen: Dogs are the best. We had a collie when I was growing up."
    - "Nadia: How's the bakery dream? >> Owen: I wrote a business plan, and the bank turned down my loan on Friday. My own old bank!"
    - "Nadia: That stings. Don't give up. >> Owen: I won't. I'm going to try a stall at the farmers market first."
    - "Nadia: Smart, start small. I'll be your first customer. >> Owen: Bring Biscuit, I'll bake her something too."
  ask:
    - When did Nadia adopt Biscuit?
    - What did Nadia's dog destroy?
    - What kind of dog did Owen have as a child?
    - What setback did Owen face on February 28, 2025?
- day: 2025-04-12
  turns:
    - "Owen: First market day done! I sold out of bread by eleven. >> Nadia: Owen, congratulations! Sorry I missed it, I was in the emergency room, as a patient for once."
    - "Owen: What happened?! >> Nadia: I twisted my ankle jumping off the bouldering wall. Six weeks with no climbing."
    - "Owen: Ouch. What will you do with yourself? >> Nadia: My sister lent me her watercolours. I painted Biscuit and she looks like a potato."
    - "Owen: A very good potato. The cardamom buns were the favourite, by the way. >> Nadia: Save me two next time."
    - "Owen: Will do. Even my dad came and carried crates. >> Nadia: See, he's coming around!"
  ask:
    - How did Nadia get injured?
    - What hobby did Nadia take up while recovering?
    - What was the most popular item at Owen's first market?
    - When did Owen first sell at the market?
- day: 2025-05-06
  turns:
    - "Nadia: Hi Owen! I've been painting nonstop. Yesterday I did the harbour at sunrise. >> Owen: That's beautiful, Nadia. The colours are so calm. What inspired you?"
    - "Nadia: My grandfather was a fisherman, and the boats remind me of him. >> Owen: It's lovely how art keeps people close. Baking does that for me."
    - "Nadia: How's the market? >> Owen: Busy. A café owner named Lucia wants forty loaves a week, and my oven can't cope."
    - "Nadia: Good problem to have! >> Owen: I'm renting a church kitchen at night. I barely see the kids, and I feel guilty."
    - "Nadia: Be kind to yourself. They'll be proud of you. >> Owen: Thanks, I needed that."
  ask:
    - What did Nadia paint in May 2025?
    - Why do boats matter to Nadia?
    - What did Owen say about his kids in May?
    - Who ordered bread from Owen every week?
    - When did Nadia paint the sunrise?
- day: 2025-06-17
  turns:
    - "Owen: Nadia! We just got back from camping by the lake. No phones for four days. >> Nadia: Sounds like what you needed. Did the kids love it?"
    - "Owen: My son caught his first fish, and my daughter counted shooting stars. >> Nadia: What a memory. I'm back on the wall, by the way, the ankle held up."
    - "Owen: Great news! Scared at all? >> Nadia: A bit. I met a guy there, Felix, who belays me and makes terrible puns."
    - "Owen: Oh? Tell me more. >> Nadia: We went for Ethiopian food on Saturday. Biscuit approves of him."
    - "Owen: That's the real test. >> Nadia: Exactly! How's the bread? Still at the church?"
  ask:
    - Where did Owen's family go in June?
    - What did Owen's son catch?
    - How did Nadia meet Felix?
    - What did Nadia and Felix eat on their date?
    - When did Nadia return to climbing?
- day: 2025-07-22
  turns:
    - "Nadia: Owen, I've had a rough week. A patient I'd looked after for months passed away. >> Owen: I'm so sorry, Nadia. How are you coping?"
    - "Nadia: Long walks with Biscuit, and I started seeing a counsellor. Painting helps too. >> Owen: I'm glad you have support. You give so much to people."
    - "Nadia: It made me think about studying to be a midwife. Beginnings instead of endings. >> Owen: You'd be wonderful."
    - "Nadia: Cheer me up, any news? >> Owen: We launched a crowdfunding campaign for the bakery, and it reached twelve thousand in nine days."
    - "Nadia: Wow! People believe in you. >> Owen: The biggest gift was anonymous. I think it was my dad."
  ask:
    - Why was Nadia upset in July?
    - What career change is Nadia considering?
    - How did Owen raise money for his bakery?
    - How does Nadia cope with grief?
- day: 2025-08-19
  turns:
    - "Owen: I signed a lease! It's an old barber shop on Mill Street. >> Nadia: Owen, that's huge! What does it look like?"
    - "Owen: Green tiles, a leaking roof, and lots of light. I'm painting the walls this weekend. >> Nadia: I'll help. I'm just back from the Dolomites with Felix."
    - "Owen: How was it? >> Nadia: My first outdoor climb! A thunderstorm trapped us in a hut and we played cards all night."
    - "Owen: What an adventure. Who had the dog? >> Nadia: My sister. Biscuit came home fatter."
    - "Owen: I need a name for the place. >> Nadia: Call it after your grandmother."
  ask:
    - What was Owen's shop before?
    - Where did Nadia travel in August 2025?
    - Who looked after Biscuit during the trip?
    - What did Nadia suggest for the bakery's name?
    - When did Owen sign the lease?
- day: 2025-09-24
  turns:
    - "Nadia: Hey Owen, how's the renovation? >> Owen: Slow. The oven was delivered and it didn't fit through the door. We took out a window."
    - "Nadia: Oh no! >> Owen: And the inspector wants a second sink, so opening moves to November. How are you?"
    - "Nadia: I got into the midwifery course! Classes start in January. >> Owen: Congratulations, Nadia! How did you celebrate?"
    - "Nadia: Felix took me to a jazz concert. And I ran a charity 10k for the hospice on Sunday. >> Owen: You never stop. I've only been reading, a book about sourdough science."
    - "Nadia: Of course you have. >> Owen: It's gripping, honestly."
  ask:
    - Why was the bakery's opening delayed?
    - When was Nadia accepted to study midwifery?
    - What cause did Nadia run for?
    - What book was Owen reading in September?
    - What music did Nadia hear live?
- day: 2025-10-15
  turns:
    - "Owen: Nadia, I hired my first employee. He's nineteen and never sleeps, perfect for a baker. >> Nadia: Look at you, a boss! What's his name?"
    - "Owen: Sami. I'm teaching him my grandmother's rye. >> Nadia: That's how it lives on. I have news too, the library is showing five of my paintings."
    - "Owen: That's fantastic! Which ones? >> Nadia: The harbour, the mountains, and three of Biscuit. She no longer looks like a potato."
    - "Owen: Can I buy the mountains for the bakery? >> Nadia: It's a gift. How's your dad?"
    - "Owen: He had a heart scare last week, but he's home now and complaining about the diet. >> Nadia: Complaining is a good sign. Give him my love."
  ask:
    - Who did Owen hire?
    - Where was Nadia's art exhibited?
    - What health problem did Owen's father have?
    - Which painting did Nadia give to Owen?
- day: 2025-11-10
  turns:
    - "Nadia: Owen! The opening on Saturday was magical. The queue went round the corner. >> Owen: I still can't believe it. Thank you for coming, and for the painting."
    - "Nadia: Edith's is the perfect name. Your dad's speech made me cry. >> Owen: Me too. He admitted the anonymous money was his."
    - "Nadia: I knew it! How do you feel? >> Owen: Exhausted and happy. The newspaper is sending a reviewer, which terrifies me."
    - "Nadia: They'll love it. Felix and I are looking for a flat with a garden, for Biscuit. >> Owen: Moving in together! Big step."
    - "Nadia: It feels right. >> Owen: I'll bring bread and salt when you do."
  ask:
    - When did Owen's bakery open?
    - What is the bakery called?
    - What did Owen's dad reveal in his speech?
    - What sort of home is Nadia looking for?
- day: 2025-12-20
  turns:
    - "Owen: Merry almost Christmas, Nadia! We've baked six hundred stollen this month. >> Nadia: Wow, Owen! And I saw the review, five stars!"
    - "Owen: It's framed by the till. We give what's left each night to the homeless shelter. >> Nadia: That's so like you. We moved last weekend, boxes everywhere."
    - "Owen: How's the new place? >> Nadia: Biscuit dug up the whole garden. I'm going to plant tomatoes in spring if she lets me."
    - "Owen: What a year. Any resolutions? >> Nadia: Pass my exams and learn Italian. You?"
    - "Owen: Take Mondays off for the kids, and maybe try climbing with you. >> Nadia: Deal! I'll hold you to it."
  ask:
    - What does Owen do with leftover bread?
    - When did Nadia move house?
    - Which language does Nadia want to learn?
    - What did Owen say about his kids in December?
    - What does Nadia plan to grow?
