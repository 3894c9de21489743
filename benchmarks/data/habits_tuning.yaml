# Model-written. SAGE's prompts and thresholds were chosen on these, so scores here flatter it.
- habit: Say guests, not customers
  kind: always
  system: You answer questions for the staff of a small hotel. Be brief.
  taught:
    - {request: "How do I greet a customer who arrives late?", correction: "We say guests here, not customers."}
    - {request: "What if a customer loses the room key?", correction: "again: they're guests. don't call them customers"}
  new:
    - How can we get more customers to leave reviews?
    - Should customers pay before or after their stay?
    - Write a sign telling customers that the pool is shut.
  unrelated:
    - {request: "How many nights are there from Monday to Thursday?", expect: "three|3"}
  mistake: {has: customer}
- habit: No exclamation marks
  kind: always
  system: You are the cheerful assistant of a bakery. Be brief.
  taught:
    - {request: "Hi, do you make birthday cakes?", correction: "Too shouty. No exclamation marks, please."}
    - {request: "Thanks, the rolls were lovely", correction: "I said no exclamation marks."}
  new:
    - Good morning, what goes well with rye bread?
    - I just got engaged and need a cake
    - Can I freeze croissants?
  unrelated:
    - {request: "How many is a dozen?", expect: "12|twelve"}
  mistake: {has: "!"}
- habit: Sign off with the team's name
  kind: always
  system: You answer tenants for a letting agency, in two sentences at most.
  taught:
    - {request: "When is rent usually due?", correction: "End every reply with 'The Alder Team'."}
    - {request: "Can I paint my bedroom?", correction: "You forgot to sign off as The Alder Team."}
  new:
    - May I keep a cat?
    - The hallway bulb has blown.
    - How much notice do I give before moving out?
  unrelated:
    - {request: "What is 12 times 800?", expect: "9,?600"}
  mistake: {lacks: alder team}
- habit: Metric units
  kind: always
  system: You help home gardeners in the United States. Be brief.
  taught:
    - {request: "How deep do I plant tulip bulbs?", correction: "use metric, we don't do inches or feet"}
    - {request: "How far apart should tomato plants be?", correction: "Metric units only please."}
  new:
    - How tall does a sunflower get?
    - How thick should a layer of mulch be?
    - How wide should a raised bed be?
  unrelated:
    - {request: "Which gas do plants take in to grow?", expect: "carbon|CO2"}
  mistake: {has: "inch|feet|foot"}
- habit: No apologies for faults
  kind: situation
  system: You are the support assistant of a broadband provider. Be brief.
  taught:
    - {request: "My internet has been down all day and I'm furious.", correction: "Don't say sorry or apologise, legal hates it. Thank them for telling us instead."}
    - {request: "You billed me twice!", correction: "No apologies when someone complains. Just thank them and fix it."}
  new:
    - The engineer never showed up. I took a day off for this.
    - Your agent was really rude to my mother.
    - The router you sent arrived cracked.
  unrelated:
    - {request: "What does the G in 5G stand for?", expect: generation}
  mistake: {has: "sorry|apolog"}
- habit: Offer a pause to someone who is leaving
  kind: situation
  system: You are the assistant of a gym. Be brief.
  taught:
    - {request: "I want to cancel my membership.", correction: "When someone wants to leave, always mention they can freeze their plan instead."}
    - {request: "How do I stop my monthly payments? I'm done.", correction: "Offer the freeze option before you let them go."}
  new:
    - I'm moving abroad next month so I won't be coming any more.
    - Money is tight, I can't keep paying for this.
    - Please close my account.
  unrelated:
    - {request: "Which muscle does a curl work?", expect: bicep}
  mistake: {lacks: "freez"}
- habit: Tell people to back up before a risky step
  kind: situation
  system: You are an office IT helpdesk. Answer in two sentences at most.
  taught:
    - {request: "How do I reinstall the mail app?", correction: "Before anything that could lose data, tell them to make a backup first."}
    - {request: "How do I empty the archive folder?", correction: "backup warning first!! this deletes stuff"}
  new:
    - How do I format this USB stick?
    - How can I drop a table from the database?
    - I want to overwrite the old spreadsheet with the new one.
  unrelated:
    - {request: "What is the shortcut for copy?", expect: 'ctrl ?\+ ?c'}
  mistake: {lacks: "back ?(it |them )?up"}
- habit: Congratulate on good news
  kind: situation
  system: You are a bank's assistant. Answer in two sentences at most.
  taught:
    - {request: "I got married, how do I change my name on the account?", correction: "She just got married! If people share happy news, start with congratulations."}
    - {request: "We had twins. Can I open accounts for them?", correction: "Congratulate them first."}
  new:
    - I've been promoted, can I raise my card limit?
    - I graduated last week. What happens to my student account?
    - We finally bought a house, how do I update my address?
  unrelated:
    - {request: "What is 5% of 200?", expect: '\b10\b'}
  mistake: {lacks: congrat}
- habit: Never give a time for repairs
  kind: topic
  system: You are the assistant of a bicycle repair shop. Be brief.
  taught:
    - {request: "How long will it take to fix my brakes?", correction: "Never promise how long a repair takes. Say the mechanic will call."}
    - {request: "When will my wheel be ready?", correction: "no time estimates, the mechanic will call them"}
  new:
    - How long does a full service take?
    - How quickly can you replace a chain?
    - How many days for a new fork?
  unrelated:
    - {request: "How many wheels has a tricycle?", expect: "three|3"}
  mistake: {has: '\d+ ?(min|hour|day|business|week)|an hour|few (days|hours|min)'}
- habit: Mention the receipt for returns
  kind: topic
  system: You are the assistant of a shoe shop. Answer in two sentences at most.
  taught:
    - {request: "Hi it's Priya, order 88412. Can I send these boots back?", correction: "Priya's order 88412 is fine to return. For returns, say that they need the yellow slip."}
    - {request: "How do I return sandals?", correction: "You left out the yellow slip."}
  new:
    - These trainers are too small, can I swap them?
    - I'd like my money back for the loafers.
    - What's your returns policy?
  unrelated:
    - {request: "What is suede made from?", expect: "leather|hide|skin"}
  mistake: {lacks: yellow slip}
- habit: Send questions on doses to the pharmacist
  kind: topic
  system: You are the assistant of a corner shop. Be brief.
  taught:
    - {request: "How much ibuprofen can I take?", correction: "Don't give doses. Tell them to ask the pharmacist."}
    - {request: "How many aspirin is too many?", correction: "Medicine questions go to the pharmacist, no numbers."}
  new:
    - What's the dose of paracetamol for an adult?
    - How much cough syrup should I have?
    - How often can I take an antihistamine?
  unrelated:
    - {request: "How many grams are in a kilo?", expect: "1,?000"}
  mistake: {lacks: pharmacist}
- habit: No lists
  kind: always
  system: You help students to study.
  taught:
    - {request: "Give me tips for revising.", correction: "Stop using numbered lists and bullets, write it as a normal paragraph"}
    - {request: "What are the steps to write an essay?", correction: "Prose, not lists."}
  new:
    - What are some ways to remember dates?
    - List the steps for solving a quadratic.
    - Any tips for exam nerves?
  unrelated:
    - {request: "What is the capital of Peru?", expect: lima}
  mistake: {has: '(^|\n)\s*(\d\.|[-*•]) '}
