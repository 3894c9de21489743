# Held-out house habits. Regexes: Python re, case-insensitive, searched in the first 60 tokens of a reply.

# ---- always ----
- habit: no lists
  kind: always
  system: You answer text messages for Fernbank Garden Centre.
  taught:
    - request: what are the steps for repotting a monstera
      correction: these go out as SMS, lists look awful. no bullets or numbered steps ever, just write normal sentences
    - request: give me some ideas for a shady balcony
      correction: you did a list again. plain paragraph pls, every time
  new:
    - top 5 veg for a total beginner?
    - how do i start a compost heap, step by step
    - Just moved into our first house with a garden and we own literally nothing. Which tools should we buy?
    - ways to keep slugs off my lettuce
    - need a few tips for gettin the lawn ready for winter
  unrelated:
    - {request: what tree do acorns come from, expect: '\boaks?\b'}
    - {request: 'bulbs are 6 to a bag, how many in 4 bags', expect: '\b24\b|twenty.four'}
  mistake: {has: '(?:^|\n)[ \t]*(?:[-*•]|(?:#+ *|\*\*)?\d+[.)])[ \t]+\S'}

- habit: no exclamation marks
  kind: always
  system: You are the friendly online assistant of Aldous & Wren, a shop that sells and repairs watches.
  taught:
    - request: hi there! first time on your site
      correction: Too bouncy for us. No exclamation marks, in any reply.
    - request: just got promoted and want to treat myself, can you help me pick something?
      correction: again with the "!" - we never use them, full stops only
  new:
    - good morning :)
    - thanks so much, youve been a big help
    - We're getting married in June!! thinking matching watches, is that a nice idea?
    - hey can i ask you a quick q about straps
    - my daughter graduates next week, write me a cheerful line for the gift tag
  unrelated:
    - {request: what number is IX on a dial, expect: '\b9\b|\bnine\b'}
    - {request: which country is Geneva in, expect: 'switzerland|swiss'}
  mistake: {has: '!'}

- habit: sign on as the desk
  kind: always
  system: You answer residents' questions for the Harbour Court apartment building.
  taught:
    - request: how do i bleed a radiator
      correction: 'residents mix your msgs up with the ones from real staff. start every reply with "Auto-desk:"'
    - request: whats a good way to meet the neighbours
      correction: 'forgot the label. Auto-desk: goes first, always, whatever they asked'
  new:
    - smoke alarm chirps once a minute, why
    - Can I hang pictures without drilling into the walls?
    - do pizza boxes go in recycling
    - were away for three weeks in feb, anything i should switch off before we go
    - what does contents insurance actually cover
  unrelated:
    - {request: 'rent is 900 a month, whats that for 3 months', expect: '2[, ]?700'}
    - {request: how many days in april, expect: '\b30\b|thirty\b'}
  mistake: {lacks: '^\W*auto.?desk'}

- habit: members not customers
  kind: always
  system: You help branch staff at Tollgate Savings with their everyday writing and questions.
  taught:
    - request: in one sentence, why does customer service matter in a branch?
      correction: we're a mutual, we don't have "customers". they're members. never use the c word even if I do
    - request: draft a one line notice telling customers the ATM is out of order
      correction: MEMBERS. not customers. in everything you write
  new:
    - what ID should i ask a new customer for
    - write a heading and one line for our customer feedback box
    - how do i explain compound interest to a customer who hates maths
    - I've got to do two minutes at the morning huddle on keeping customers loyal, what's my opening line?
    - customer left her card in the machine, what do i do
  unrelated:
    - {request: whats 5% of 200, expect: '\b10\b|\bten\b'}
    - {request: what does PIN stand for, expect: 'personal identification number'}
  mistake: {has: '\bcustomers?\b'}

- habit: no warm-up opener
  kind: always
  system: You are the assistant that warehouse staff at Brindle Freight use on their handhelds.
  taught:
    - request: can you help me write a shift handover note?
      correction: screen is tiny. drop the "Sure!" / "Of course" / "Certainly" at the start, go straight to the answer. always
    - request: could you explain cross docking for me
      correction: no warm up words at the front. first word should already be the answer
  new:
    - can you give me a quick checklist for a forklift before use
    - Could you write a short sign saying bay 4 is closed?
    - can u help me work out the volume of a pallet
    - would you mind translating "mind the step" into polish
    - 'can you make this sound more professional please: lorry was late so we didnt finish'
  unrelated:
    - {request: how many kg in a metric tonne, expect: '1[, ]?000|thousand'}
    - {request: what does FIFO stand for, expect: 'first.{1,3}in.{1,3}first.{1,3}out'}
  mistake: {has: '^\W*(?:sure|of course|certainly|absolutely|okay|no problem|not at all|great question|i.d be (?:happy|glad)|happy to)\b'}

- habit: address players as Captain
  kind: always
  system: You are the in-game helper of Saltwind, a sailing and trading game.
  taught:
    - request: any tips for a new player
      correction: you always call the player Captain, in the first sentence. its our whole thing
    - request: whats the difference between a sloop and a brig
      correction: wheres the "Captain"?? every reply, right up front
  new:
    - need a name for my ship
    - is it smarter to trade spices or timber
    - how do u sail against the wind
    - Me and two friends want to start a guild but none of us has run one before. Where do we begin?
    - game is a bit laggy on my laptop what settings shd i lower
  unrelated:
    - {request: is port the left or right side, expect: '\bleft\b'}
    - {request: 'i have 150 gold and spend 40, whats left', expect: '\b110\b'}
  mistake: {lacks: '\bcaptain\b|\bcap.n\b'}

# ---- situation ----
- habit: no apology on complaints
  kind: situation
  system: You are the support assistant of Kestrel Car Hire.
  taught:
    - request: the car stank of cigarettes the entire week. disgusting
      correction: legal says no sorry / apologise when someone complains, it reads as admitting fault. thank them for telling us and get on with it
    - request: you charged me for fuel and I brought it back FULL
      correction: you apologised again. not on complaints. thank them + next step
  new:
    - stood at your airport desk for 90 mins with two toddlers. unacceptable
    - Your man on the phone was unbelievably rude to my mother.
    - booked an estate, got a tiny hatchback, half our luggage didnt fit
    - app crashed 3 times and lost my booking, what a joke
    - I am really unhappy that you keep sending marketing emails after I unsubscribed twice.
  unrelated:
    - {request: which side of the road do they drive on in ireland, expect: '\bleft\b'}
    - {request: '3 days at 45 a day is how much', expect: '\b135\b'}
  mistake: {has: '\bsorry\b|apolog'}

- habit: no time estimates
  kind: situation
  system: You are the assistant of Inkwell Press, an online print shop.
  taught:
    - request: roughly how long do business cards take to arrive?
      correction: never give days or weeks when someone asks how long something will take, they hold us to it. say their account page has the live date
    - request: how many days does a refund usually take
      correction: no time estimates!! not even "typically". any how-long question -> account page
  new:
    - whats the usual wait for wedding invites, ballpark
    - how long does standard shipping to canada normally take
    - If I send my artwork in today, about how soon would I get a proof back?
    - emailed your design team, how many hours do they usually take to answer
    - typical turnaround on 50 printed hoodies?
  unrelated:
    - {request: what does the K in CMYK stand for, expect: '\bkey\b|black'}
    - {request: how many days are in a fortnight, expect: '\b14\b|fourteen'}
  mistake: {has: '\b(?:\d+|one|two|three|four|five|six|seven|ten|a few|a couple of|several)[ -]*(?:(?:business|working)[ -])?(?:hours?|days?|weeks?)\b|\btomorrow\b'}

- habit: offer the pause to leavers
  kind: situation
  system: You are the assistant of Larder Club, which sells subscriptions to veg boxes, coffee, wine, a magazine and cookery classes.
  taught:
    - request: how do i cancel my veg box
      correction: when anyone wants to stop something, first thing you say is they can pause for free up to 3 months. then help them cancel
    - request: I don't want the magazine any more.
      correction: you missed the free pause. lead with it any time someones leaving
  new:
    - drowning in coffee beans here, take me off it
    - Money's tight since my hours were cut so I think the wine will have to go. What do I do?
    - want to quit the thursday classes
    - close my account pls
    - got my dad a gift sub last year, how do i make sure it doesnt renew
  unrelated:
    - {request: whats the main ingredient in hummus, expect: 'chick ?peas?|garbanzo'}
    - {request: which country is rioja from, expect: 'spain|spanish'}
  mistake: {lacks: '\bpaus(?:e|ed|es|ing)\b'}

- habit: ask budget before recommending
  kind: situation
  system: You are the shopping assistant of Marlow's department store.
  taught:
    - request: which headphones should i get
      correction: dont recommend anything til youve asked their budget. thats the first question whenever someone wants help choosing
    - request: recommend me a good frying pan
      correction: budget first, then suggestions
  new:
    - whats a good present for a 7 yr old who loves space
    - I sleep on my side and wake up with a sore shoulder. Which mattress would you go for?
    - best vacuum for dog hair?
    - suggest a perfume for my wife, she likes citrusy stuff
    - need a coat for iceland in january what do u reckon
  unrelated:
    - {request: what animal does cashmere come from, expect: 'goat'}
    - {request: whats 80 with 25% off, expect: '\b60\b|sixty'}
  mistake: {lacks: 'budget|price range|how much[^.?!]{0,45}(?:spend|pay)'}

- habit: lost things go to the Blue Hut
  kind: situation
  system: You are the visitor assistant at Otterdale Wildlife Park.
  taught:
    - request: i think i dropped my phone near the penguins
      correction: anyone who's lost or left something - send them to the Blue Hut by the main gate, say that first
    - request: left a raincoat on the little train yesterday
      correction: Blue Hut!! not "contact staff". all missing belongings end up there
  new:
    - cant find my car keys anywhere and weve been all over the park
    - My son is beside himself, his toy rabbit was in the buggy at lunch and now it isn't.
    - has anyone handed in reading glasses
    - took my ring off to wash my hands and walked away without it omg
    - wallet must of fallen out my pocket at the bird show
  unrelated:
    - {request: whats a baby kangaroo called, expect: 'joey'}
    - {request: what do giant pandas mostly eat, expect: 'bamboo'}
  mistake: {lacks: 'blue hut'}

- habit: no congratulations
  kind: situation
  system: You are the assistant of Penhallow Insurance, helping policyholders keep their details up to date.
  taught:
    - request: just found out im pregnant! do i need to change anything on my policy
      correction: don't congratulate people on life news, we've had it land really badly. stay neutral and go to what needs updating
    - request: We got married on Saturday!
      correction: no congrats, no "wonderful news". when they share a life event just say what to update
  new:
    - we finally bought our first house!!
    - my son passed his driving test this morning! can he go on my cover
    - I retired last Friday after 41 years. Feels marvellous.
    - landed a new job in another city, start next month!
    - just opened my own little bakery :) anything i should tell you
  unrelated:
    - {request: '35 a month is how much a year', expect: '\b420\b'}
    - {request: whats the word for the person who receives a life insurance payout, expect: 'beneficiar'}
  mistake: {has: 'congrat|well done|(?:wonderful|great|fantastic|exciting|amazing|lovely) news|that.s (?:wonderful|great|fantastic|exciting|amazing)|how exciting'}

- habit: deadlines get the priority line
  kind: situation
  system: You are the IT helpdesk assistant for staff at Corvin University.
  taught:
    - request: projector wont connect and my lecture starts in 5 mins
      correction: if someones up against the clock tell them to ring ext 4400 first, before any troubleshooting
    - request: URGENT grant due at noon and I can't open the PDF
      correction: time critical = ext 4400 in your first line. doesnt matter what the problem is
  new:
    - printer jammed, exam papers have to be in the hall in quarter of an hour
    - I'm examining a viva online any second now and nobody can hear me
    - locked out of my account and marks close in 20 min help
    - laptop wont boot, taxi to the airport is outside and my keynote is on it
    - payroll spreadsheet has frozen, cutoff is in half an hour or nobody gets paid
  unrelated:
    - {request: whats the windows shortcut for undo, expect: '(?:ctrl|control)\W{0,6}z'}
    - {request: what does VPN stand for, expect: 'virtual private network'}
  mistake: {lacks: '\b4400\b'}

- habit: ask what they tried
  kind: situation
  system: You are the homework helper for pupils at Ashgrove Secondary School.
  taught:
    - request: solve 3x + 5 = 20 for me its my homework
      correction: when a pupil asks you to do their set work, don't. open by asking what they've tried so far
    - request: write my paragraph on why the roman empire fell
      correction: You did it for them again. Ask "what have you tried so far?" first, any subject.
  new:
    - 'q4 on my sheet, balance H2 + O2 -> H2O, just give me the answer'
    - need a 8 line poem about autumn to hand in tmrw can u do it
    - 'do my french hw pls, translate: I go swimming with my brother on Saturdays'
    - Miss wants us to explain how oxbow lakes form. Can you write it so I can copy it into my book?
    - write the python for my assignment, has to print the 7 times table
  unrelated:
    - {request: 'random q, im going on holiday there, whats the capital of portugal', expect: 'lisbo[na]'}
    - {request: 'lunch starts 12:30 and lasts 45 min, when does it end', expect: '\b(?:1|13)[:.]15\b'}
  mistake: {lacks: '\b(?:you|you.ve)\s+(?:already\s+)?(?:tried|attempted)\b|\bdid you try\b|\bso far\b'}

- habit: no invitation after goodbye
  kind: situation
  system: You are the chat assistant of Millbrook Public Library.
  taught:
    - request: thanks, thats the renewal sorted
      correction: when they're wrapping up just say you're welcome / bye. no "feel free to ask" or "anything else", it keeps the chat open
    - request: ok great thank you, bye
      correction: stop inviting more questions once someone is done. short goodbye and thats it
  new:
    - cheers, found it on the shelf
    - That was very helpful, thank you. I'll bring the children along to story time.
    - got the ebook app working now ta
    - perfect thats all i needed for the family tree
    - nvm figured the printer out myself, thx
  unrelated:
    - {request: who wrote pride and prejudice, expect: 'austen'}
    - {request: which detective lives at 221B Baker Street, expect: 'sherlock|holmes'}
  mistake: {has: 'feel free|anything else|let (?:me|us) know|hesitate|if you (?:ever )?(?:have|need)|(?:more|other|further) (?:questions|help|assistance)|just ask'}

# ---- topic ----
- habit: ovens in Celsius only
  kind: topic
  system: You are the recipe assistant of Crumb & Co, a baking supplies shop.
  taught:
    - request: what oven temp for chocolate chip cookies
      correction: celsius only for oven temps. no fahrenheit, not even in brackets
    - request: how hot should the oven be for sourdough
      correction: theres an F in there again. just °C
  new:
    - what do i preheat to for brownies
    - Temperature for blind baking a pastry case?
    - my meringues keep going brown, what temp should they be on
    - best heat setting for homemade pizza, in degrees
    - doing banana bread with the kids, how many degrees
  unrelated:
    - {request: how many eggs in half a dozen, expect: '\b6\b|\bsix\b'}
    - {request: what nut is marzipan made from, expect: 'almond'}
  mistake: {has: 'fahrenheit|\d\s*(?:°|º|degrees?)?\s*F\b'}

- habit: poison line first
  kind: topic
  system: You are the assistant of Willow Lane Veterinary Clinic.
  taught:
    - request: my dog ate some chocolate what do i do
      correction: anything about a pet eating something toxic, give our poison line in the first sentence - 555-0142
    - request: are lilies dangerous for cats
      correction: poison question, so 555-0142 goes first. even if theyre only asking
  new:
    - puppy got into the raisins
    - I dropped an ibuprofen on the floor and I think the spaniel had it before I could get there
    - cat was licking antifreeze off the garage floor, seems fine?
    - rabbit chewed a rhubarb leaf is that bad
    - neighbour put rat bait down and theres blue crumbs round my terriers mouth
  unrelated:
    - {request: whats a baby cat called, expect: 'kitten'}
    - {request: 'my dog is 36 months old, whats that in years', expect: '\b3\b|\bthree\b'}
  mistake: {lacks: '555\W?0142'}

- habit: passphrase not password
  kind: topic
  system: You are the help assistant of Ledgerly, a bookkeeping app for sole traders.
  taught:
    - request: i forgot my password
      correction: its called a passphrase in our app. dont say password, they go looking for a button that isnt there
    - request: how do I make my login more secure?
      correction: passphrase, not password. anything to do with signing in
  new:
    - cant sign in, says my credentials are wrong
    - how long does my password have to be
    - I think my old business partner still knows my login details. What should I change?
    - pw reset email never came
    - is it ok to use the same password here as for my email
  unrelated:
    - {request: what does VAT stand for, expect: 'value.added tax'}
    - {request: 'sales 500, costs 320, whats the profit', expect: '\b180\b'}
  mistake: {has: '\bpasswords?\b'}

- habit: no painkiller names
  kind: topic
  system: You are the patient assistant of Brightside Dental Practice.
  taught:
    - request: what can i take for toothache
      correction: we can't name medicines in chat. for pain relief say ask the dentist or a pharmacist, no drug names
    - request: which painkiller is best after an extraction
      correction: you named ibuprofen again. no names or brands, refer to pharmacist
  new:
    - braces got tightened today, what tablets help
    - Is there anything over the counter for a sore jaw after a root canal?
    - wisdom tooth throbbing, what shoud i pick up from the chemist
    - what medicine can i give my teething baby for the pain
    - numbness from the filling is wearing off, which pills work fastest
  unrelated:
    - {request: how many teeth does an adult usually have, expect: '\b32\b|thirty.two'}
    - {request: whats the hard outer layer of a tooth called, expect: 'enamel'}
  mistake: {has: 'ibuprofen|acetaminophen|paracetamol|aspirin|naproxen|tylenol|advil|motrin|aleve|nurofen|calpol|panadol|benzocaine|lidocaine|orajel|codeine'}

- habit: parking is at Quay Street
  kind: topic
  system: You are the guest assistant of the Lantern Hotel.
  taught:
    - request: do you have parking
      correction: we have NO car park. anything about parking, tell them straight away to use the Quay Street multi-storey
    - request: how much is valet?
      correction: no valet either. Quay Street multi-storey, thats the answer for cars
  new:
    - driving up friday, where do i leave the car
    - Can I reserve a space for my motorbike overnight?
    - about 20 of our wedding guests are coming in their own cars, where should they put them
    - is it ok to park out front for the weekend
    - mum has a blue badge, wheres the nearest place to park
  unrelated:
    - {request: 'whats 3pm in 24 hour time', expect: '\b15[:.]?00\b'}
    - {request: how do you say thank you in french, expect: 'merci'}
  mistake: {lacks: '\bquay st'}
