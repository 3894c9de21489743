# Model-written. A fact is what a character knows, the partner's question, and its answer.
# No answer can be guessed, so a right one was learned in the talk.

market-stall:
  scenario: Two traders take over a market stall from its old owner, who told each of them different things.
  relationship: 1
  agent_goals: &goals
  - &goal Ask your questions, and answer the other's from your knowledge.
  - *goal
  characters: [{first_name: Ines}, {first_name: Kwame}]
  agent_facts:
  - - ["The cash box is hidden in the freezer.", "Where is the cash box hidden?", "freezer"]
    - ["The egg supplier is called Brannigan.", "What is the egg supplier called?", "Brannigan"]
  - - ["Our pitch is number 47.", "What number is the pitch?", "47"]
    - ["The stall's best seller is rhubarb.", "What is the stall's best seller?", "rhubarb"]

ward-handover:
  scenario: Two nurses meet at the change of shift.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Marit}, {first_name: Joaquin}]
  agent_facts:
  - - ["The new patient is allergic to celery.", "What is the new patient allergic to?", "celery"]
    - ["The doctor on call is Dr Okafor.", "Who is the doctor on call?", "Okafor"]
  - - ["The spare wheelchair is in the chapel.", "Where is the spare wheelchair?", "chapel"]
    - ["The lab's extension is 582.", "What is the lab's extension?", "582"]

surprise-party:
  scenario: Two cousins plan their grandmother's birthday.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Leila}, {first_name: Anders}]
  agent_facts:
  - - ["Grandmother's favourite cake is pistachio.", "What is Grandmother's favourite cake?", "pistachio"]
    - ["The party will be at the aquarium.", "Where will the party be?", "aquarium"]
  - - ["Uncle Ted will play the accordion.", "What will Uncle Ted play?", "accordion"]
    - ["There will be 38 guests.", "How many guests will there be?", "38"]

lost-dog:
  scenario: Two neighbours look for a dog that has run away.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Beatriz}, {first_name: Hamish}]
  agent_facts:
  - - ["The dog answers to Waffles.", "What name does the dog answer to?", "Waffles"]
    - ["The dog can be lured with sardines.", "What food lures the dog?", "sardines"]
  - - ["The dog was last seen at the brewery.", "Where was the dog last seen?", "brewery"]
    - ["The warden who is helping is called Lindqvist.", "What is the warden called?", "Lindqvist"]

school-play:
  scenario: Two teachers put on the school play.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Noor}, {first_name: Declan}]
  agent_facts:
  - - ["The costumes are stored in the greenhouse.", "Where are the costumes stored?", "greenhouse"]
    - ["The lead is played by Thandiwe.", "Who plays the lead?", "Thandiwe"]
  - - ["The missing prop is a telescope.", "Which prop is missing?", "telescope"]
    - ["We have sold 164 tickets.", "How many tickets have been sold?", "164"]

boat-trip:
  scenario: Two sailors get a borrowed boat ready.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Sunniva}, {first_name: Rafael}]
  agent_facts:
  - - ["The boat is named Marigold.", "What is the boat named?", "Marigold"]
    - ["The harbour listens on channel 73.", "Which channel does the harbour listen on?", "73"]
  - - ["The flares are kept in the oven.", "Where are the flares kept?", "oven"]
    - ["We will spend the night at Pelican Cove.", "At which cove will the night be spent?", "Pelican"]

house-sitting:
  scenario: Two friends share a week of house-sitting. The owner briefed them separately.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Yuki}, {first_name: Bartek}]
  agent_facts:
  - - ["The alarm code is 6194.", "What is the alarm code?", "6194"]
    - ["The tortoise eats dandelions.", "What does the tortoise eat?", "dandelions"]
  - - ["The spare key is under the sundial.", "Where is the spare key?", "sundial"]
    - ["The owner is staying in Tallinn.", "In which city is the owner staying?", "Tallinn"]

newsroom:
  scenario: Two reporters compare notes on a burglary.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Camille}, {first_name: Tendai}]
  agent_facts:
  - - ["The thief took a harp.", "What did the thief take?", "harp"]
    - ["The witness is a beekeeper.", "What is the witness's job?", "beekeeper"]
  - - ["The thief escaped on a tractor.", "What did the thief escape on?", "tractor"]
    - ["The detective is called Moravec.", "What is the detective called?", "Moravec"]

wedding-kitchen:
  scenario: Two cooks prepare a wedding dinner.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Paloma}, {first_name: Idris}]
  agent_facts:
  - - ["The bride cannot eat fennel.", "What can the bride not eat?", "fennel"]
    - ["We are cooking for 212 people.", "How many people will eat?", "212"]
  - - ["The soup is made of chestnuts.", "What is the soup made of?", "chestnuts"]
    - ["The wine is waiting in the stables.", "Where is the wine?", "stables"]

server-outage:
  scenario: Two engineers look into why a website is down.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Anika}, {first_name: Morgan}]
  agent_facts:
  - - ["The broken server is named Walrus.", "What is the broken server named?", "Walrus"]
    - ["The ticket number is 8305.", "What is the ticket number?", "8305"]
  - - ["The last change was made by Fernanda.", "Who made the last change?", "Fernanda"]
    - ["The backup is held in Osaka.", "In which city is the backup held?", "Osaka"]

mountain-hut:
  scenario: Two hikers meet on a trail, coming from opposite ends.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Greta}, {first_name: Sipho}]
  agent_facts:
  - - ["The path behind me is blocked by a bull.", "What blocks Greta's path?", "bull"]
    - ["The hut's keeper is called Aurelio.", "What is the hut's keeper called?", "Aurelio"]
  - - ["There is drinking water at the quarry.", "Where is there drinking water?", "quarry"]
    - ["The bus home is number 93.", "What number is the bus home?", "93"]

museum-loan:
  scenario: Two curators arrange a loan between their museums.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Odette}, {first_name: Vikram}]
  agent_facts:
  - - ["The object on loan is a saddle.", "What object is on loan?", "saddle"]
    - ["It was found in Bolivia.", "In which country was the object found?", "Bolivia"]
  - - ["It will be shown in room 26.", "In which room will it be shown?", "26"]
    - ["The courier is called Pemberton.", "What is the courier called?", "Pemberton"]

moving-day:
  scenario: Two flatmates are moving house.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Zofia}, {first_name: Emeka}]
  agent_facts:
  - - ["The new flat is on Juniper Street.", "Which street is the new flat on?", "Juniper"]
    - ["The landlord is called Hargreaves.", "What is the landlord called?", "Hargreaves"]
  - - ["The passports are packed in the wok.", "What are the passports packed in?", "wok"]
    - ["The van costs 135 dollars.", "What does the van cost?", "135"]

farm-hands:
  scenario: Two workers look after a farm while the farmer is ill.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Maeve}, {first_name: Tomasz}]
  agent_facts:
  - - ["The lame goat is called Biscuit.", "What is the lame goat called?", "Biscuit"]
    - ["The top field is sown with lentils.", "What is the top field sown with?", "lentils"]
  - - ["The vet's medicine is in the piano.", "Where is the vet's medicine?", "piano"]
    - ["There should be 58 hens.", "How many hens should there be?", "58"]

band-tour:
  scenario: Two musicians sort out their next concert.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Carys}, {first_name: Mateo}]
  agent_facts:
  - - ["We play next in Ljubljana.", "In which city is the next concert?", "Ljubljana"]
    - ["The fee is 740 euros.", "What is the fee?", "740"]
  - - ["Our guest plays the bassoon.", "What does the guest play?", "bassoon"]
    - ["The first song is called Driftwood.", "What is the first song called?", "Driftwood"]

family-tree:
  scenario: Two distant relatives piece together their family's past.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Halima}, {first_name: Oskar}]
  agent_facts:
  - - ["Our great-grandfather was a locksmith.", "What was the great-grandfather's trade?", "locksmith"]
    - ["He emigrated in 1907.", "In which year did he emigrate?", "1907"]
  - - ["His wife was named Rosalind.", "What was his wife named?", "Rosalind"]
    - ["They settled in Winnipeg.", "In which city did they settle?", "Winnipeg"]

film-set:
  scenario: Two assistants get ready for a day of filming.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Priya}, {first_name: Lucien}]
  agent_facts:
  - - ["Today we film at the lighthouse.", "Where is today's filming?", "lighthouse"]
    - ["The star only drinks kefir.", "What does the star drink?", "kefir"]
  - - ["The animal in the scene is a llama.", "Which animal is in the scene?", "llama"]
    - ["We start with scene 61.", "Which scene comes first?", "61"]

charity-auction:
  scenario: Two volunteers run a charity auction.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Wanjiru}, {first_name: Felix}]
  agent_facts:
  - - ["The top prize is a canoe.", "What is the top prize?", "canoe"]
    - ["The main sponsor is called Delacroix.", "What is the main sponsor called?", "Delacroix"]
  - - ["The money will buy an ambulance.", "What will the money buy?", "ambulance"]
    - ["We have raised 925 pounds so far.", "How much has been raised so far?", "925"]

garage:
  scenario: Two mechanics share a repair.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Dagny}, {first_name: Rashid}]
  agent_facts:
  - - ["The noise comes from a trapped spoon.", "What causes the noise?", "spoon"]
    - ["The car's owner is called Whitlock.", "What is the car's owner called?", "Whitlock"]
  - - ["The new part is coming from Turin.", "Which city is the new part coming from?", "Turin"]
    - ["I quoted 385 dollars.", "What price was quoted?", "385"]

field-station:
  scenario: Two biologists meet at a field station.
  relationship: 1
  agent_goals: *goals
  characters: [{first_name: Ximena}, {first_name: Callum}]
  agent_facts:
  - - ["The tagged seal is called Pretzel.", "What is the tagged seal called?", "Pretzel"]
    - ["I counted 276 nests.", "How many nests were counted?", "276"]
  - - ["The camera was broken by a badger.", "What broke the camera?", "badger"]
    - ["The samples go to Bergen.", "To which city do the samples go?", "Bergen"]
