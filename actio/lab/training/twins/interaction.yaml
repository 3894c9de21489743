# Model-written.
- story: "Bisi: five a side is 7 tonight, usual pitch\nKoen: grand, see u at 7\n{turn}\nBisi: ugh double booked. we're on at 8 now\nRafa: fine by me\n(Nobody contacts Koen outside this chat.)"
  who: "Koen"
  seemed: "the game starts at seven tonight"
  is: "the game has been moved to the new time of eight"
  turns: ["Koen: stuck on a bus, reading everything as it comes in lol", "(Koen left the group)"]
  asks:
  - ["What time does Koen expect the game to start?", "Eight", "Seven", "Six", "Nine"]
  - ["Does Koen still need telling about the new time?", "No, he has heard.", "Yes, he has not heard."]
- story: "The choir has always rehearsed in the crypt. When it flooded, the conductor moved Thursday's rehearsal to the school gym and announced this only by postcard. {turn} On Thursday evening Mrs Achterberg picks up her music and sets off."
  who: "Mrs Achterberg"
  seemed: "the choir rehearses in its usual place, the crypt"
  is: "the conductor moved the rehearsal to the school gym"
  turns: ["Mrs Achterberg read hers over breakfast.", "Mrs Achterberg's slid under the doormat, where it still lies."]
  asks:
  - ["Where is Mrs Achterberg heading?", "To the school gym", "To the crypt"]
  - ["What does she believe about the rehearsal?", "She believes it has been moved.", "She believes it is in the usual place."]
- story: "Noor: ok surprise picnic for Teo on sunday, he thinks we're just going to buy shelves\nWim: ill bring the cake\nWim: wait which chat is this\n{turn}\nWim: right. well. lemon or chocolate"
  who: "Teo"
  seemed: "Sunday is just a trip to buy shelves"
  is: "there is a picnic for Teo on Sunday"
  turns: ["Noor: the family one. oh no. Teo just put a heart on it", "Noor: just you and me, relax"]
  asks:
  - ["What does Teo expect on Sunday?", "A picnic", "Shopping for shelves"]
  - ["Will the picnic surprise Teo?", "No, he has found out.", "Yes, he is still in the dark."]
- story: "{turn} At the noon meeting, the cooperative raised its price for a sack of maize from forty to fifty cedis. Kwabena, who has sold at forty all year, has spoken to nobody since noon. Now a buyer stops at his stall."
  who: "Kwabena"
  seemed: "the cooperative's price for maize is forty cedis"
  is: "the cooperative raised its price to fifty cedis"
  turns: ["Kwabena took the minutes today.", "Kwabena spent the whole day alone by the roadside."]
  asks:
  - ["What does Kwabena think the cooperative's price is?", "Fifty cedis", "Forty cedis"]
  - ["What is the cooperative's price now?", "Fifty cedis", "Fifty cedis", "Forty cedis"]
- story: "Chef: Ilse you're on salads tomorrow\nIlse: ok chef\n(Ilse goes out to the bins)\nChef: actually no, Ilse on grill, Duc on salads. Duc tell her\n(later, at closing)\nChef: did you tell her?\n{turn}"
  who: "Ilse"
  seemed: "Ilse is on salads tomorrow"
  is: "the chef swapped Ilse to the grill for tomorrow"
  turns: ["Duc: didnt need to, she heard it all thru the window", "Duc: totally forgot. and shes gone home"]
  asks:
  - ["Which job does Ilse think she has tomorrow?", "Grill", "Salads", "Desserts"]
  - ["Does anyone need to ring Ilse about the swap?", "No, she already knows of it.", "Yes, it would be news to her."]
- story: "My grandfather expected me on the Friday ferry. I had to rebook for Saturday, so I left a message on his answering machine, my only way of reaching him. {turn} He always meets me at the pier."
  who: "the grandfather"
  seemed: "his grandchild is taking the Friday ferry"
  is: "his grandchild has rebooked for the Saturday ferry"
  turns: ["He played it twice and reached for his calendar.", "A power cut wiped it before he got home."]
  asks:
  - ["On which day does my grandfather plan to go to the pier?", "Saturday", "Friday", "Sunday"]
  - ["Which ferry does he think I am taking?", "He thinks I am taking the Saturday one.", "He thinks I am taking the Friday one."]
- story: "Yuna: gate 14, meet u there\nPetr: k. getting noodles first\nYuna: GATE CHANGE its 31. not on the boards yet, the steward told me\n{turn}\n(Petr finishes eating and picks up his bag.)"
  who: "Petr"
  seemed: "the flight leaves from gate 14"
  is: "the gate has changed to gate 31"
  turns: ["Petr: thats miles away!! fine", "(Not delivered: Petr's phone is off)"]
  asks:
  - ["Which gate will Petr walk to?", "Gate 31", "Gate 14"]
  - ["What does Petr believe about the gate?", "He believes it has changed.", "He believes it is unchanged."]
- story: "In the stockroom, the two owners agree to sell the bookshop, though they have told the staff it will stay in the family. Their assistant, Marisol, is just behind the thin partition. {turn} The owners come out smiling and say nothing."
  who: "Marisol"
  seemed: "the bookshop will stay in the family"
  is: "the owners have agreed to sell the bookshop"
  turns: ["Not a word escapes her.", "Not a word gets through her headphones."]
  asks:
  - ["What does Marisol think will happen to the shop?", "It will be sold.", "It will stay in the family."]
  - ["What have the owners actually decided?", "To sell", "To sell", "To keep the shop"]
- story: "Landlord: plumber comes tues, someone be in pls\nAnouk: i'll stay home for him\nFemi: ta\n(next day, privately to Femi)\nLandlord: make that weds. dont have time to tell the others\n{turn}"
  who: "Anouk"
  seemed: "the plumber comes on Tuesday"
  is: "the landlord moved the plumber's visit to Wednesday"
  turns: ["Femi: forwarded to Anouk, she says no prob", "Femi: ok will tell Anouk when i see her, havent yet"]
  asks:
  - ["Which day does Anouk now plan to stay home?", "Wednesday", "Tuesday"]
  - ["Which tenant still needs telling?", "Neither of them", "Anouk", "Femi"]
- story: "The shearers were told to start at the north shed. Overnight the manager switched them to the river shed and pinned a note in the cookhouse, telling nobody aloud. Hemi drove off alone at dawn. {turn}"
  who: "Hemi"
  seemed: "the manager wants the shearers at the north shed"
  is: "the manager switched the shearers to the river shed"
  turns: ["He had grumbled about the note all through his porridge.", "He had skipped breakfast and never entered the cookhouse."]
  asks:
  - ["Where is Hemi driving?", "To the river shed", "To the north shed", "To town"]
  - ["Where does Hemi think the manager wants him?", "He thinks he is wanted at the river shed.", "He thinks he is wanted at the north shed."]
- story: "Mum: dont forget its pirate costumes for Zeki's party\nDad: on it, making the hat\nMum: his mother just rang me, theme's now SPACE\n{turn}\n(Dad gets out the cardboard and glue.)"
  who: "Dad"
  seemed: "the theme of Zeki's party is pirates"
  is: "the theme of Zeki's party is now space"
  turns: ["Dad: u have got to be kidding. ok", "(Dad muted the chat before this and has not looked since)"]
  asks:
  - ["What is Dad about to make?", "A space helmet", "A pirate hat", "A crown", "Rabbit ears"]
  - ["What does Dad think the theme is?", "He thinks it is space.", "He thinks it is pirates."]
- story: "Ottilie had told her nephew he could stay until June. Now she wants the room back in April, but only remarks how many nice flats come free that month. {turn} They finish their tea and talk about the garden."
  who: "the nephew"
  seemed: "Ottilie is happy for her nephew to stay until June"
  is: "Ottilie wants the room back in April"
  turns: ["'Understood, Auntie, I'll be out by then,' he says.", "'Lucky for people who need one,' he says, sincerely glad that he doesn't."]
  asks:
  - ["When does the nephew think Ottilie wants him to leave?", "April", "June"]
  - ["When does Ottilie really want the room back?", "April", "April", "June"]
- story: "(video call)\nSunita: so the report's due friday\nLars: friday, noted\n{turn}\nSunita: oh hang on, client wants it thursday. thursday everyone\n(The call ends. No notes are sent round.)\nLars: (to himself) right, into the diary"
  who: "Lars"
  seemed: "the report is due on Friday"
  is: "the report's deadline has moved to Thursday"
  turns: ["Lars: camera's off but i can hear you fine", "(Lars lost connection and did not rejoin)"]
  asks:
  - ["Which deadline does Lars write down?", "Thursday", "Friday"]
  - ["Should Sunita follow up to tell Lars the deadline?", "No, he has the right day.", "Yes, he has the wrong day."]
- story: "Two men called Haddad live in our building. The clinic wrote to the one upstairs, moving his appointment from the third to the tenth, and the postman gave the letter to the one downstairs. {turn} The clinic sent no reminder."
  who: "the upstairs Mr Haddad"
  seemed: "the appointment is on the third, as first booked"
  is: "the clinic put the appointment back a week, to the tenth"
  turns: ["He carried it up, and his neighbour read it on the landing.", "He put it in a drawer and forgot it."]
  asks:
  - ["When will the upstairs Mr Haddad go to the clinic?", "On the tenth", "On the third"]
  - ["What does the upstairs Mr Haddad believe about his appointment?", "He believes it has been put back a week.", "He believes it stands as first booked."]
- story: "Gio: tickets 25 each, cash at the door\nMaeve: bringing exactly 25 then. bye, off camping, no signal\nGio: update they went up to 30\n(three days later)\n{turn}\nGio: hurry we're nearly in"
  who: "Maeve"
  seemed: "tickets cost 25 each at the door"
  is: "the ticket price went up to 30"
  turns: ["Maeve: back! read the backlog, daylight robbery. omw", "Maeve: back! not reading the backlog sorry. omw"]
  asks:
  - ["How much does Maeve expect to pay?", "30", "25", "Nothing"]
  - ["Will the price at the door surprise Maeve?", "No, she expects the new price.", "Yes, she expects the old price."]
- story: "The porters were to leave camp at six. Fearing snow, the guide brought it forward to four and went from tent to tent, waking people to tell them. Dawa and Pemba slept in separate tents. {turn} Nobody else stirred outside that night."
  who: "Dawa"
  seemed: "the porters leave camp at six"
  is: "the guide brought the departure forward to four"
  turns: ["The guide missed neither of them.", "The guide told Pemba but missed Dawa altogether."]
  asks:
  - ["When does Dawa think they leave?", "At four", "At six"]
  - ["When does Pemba think they leave?", "At four", "At four", "At six"]
- story: "Ros: between us, ive resigned. everyone here thinks im staying for years\nKamal: wow. does Edda know??\nRos: only person i told is you\n{turn}\nRos: ok. shes coming over to plan next year's rota"
  who: "Edda"
  seemed: "Ros is staying for years"
  is: "Ros has resigned and is leaving"
  turns: ["Kamal: um. she was reading over my shoulder just now. sorry", "Kamal: then she wont get it from me. deleting this"]
  asks:
  - ["What does Edda believe about Ros?", "She believes Ros is leaving.", "She believes Ros is staying."]
  - ["Who besides Ros knows of the resignation?", "Kamal and Edda", "Kamal but not Edda", "Edda but not Kamal"]
- story: "You agreed to meet your cousin Inès at the fountain. Finding it fenced off, you text her to come to the tram stop instead. {turn} She is now five minutes away and walking fast."
  who: "Inès"
  seemed: "the meeting place is the fountain"
  is: "her cousin now wants to meet at the tram stop"
  turns: ["She sends back a little picture of a tram.", "You do not notice that the text went to your dentist."]
  asks:
  - ["Where is Inès going?", "To the tram stop", "To the fountain", "To the dentist"]
  - ["Where does Inès think you want to meet?", "She thinks you want to meet at the tram stop.", "She thinks you want to meet at the fountain."]
- story: "Coach: white shirts saturday\nTariq: 👍\nBo: 👍\nCoach: scrap that, other lot wear white. bring RED\nBo: red ok\n{turn}\n(Tariq packs one shirt, without talking to anyone on the team.)"
  who: "Tariq"
  seemed: "the team wears white shirts on Saturday"
  is: "the coach changed Saturday's shirts to red"
  turns: ["(Last two messages seen by: Bo, Coach, Tariq)", "(Last two messages seen by: Bo, Coach)"]
  asks:
  - ["Which shirt does Tariq pack?", "The red one", "The white one"]
  - ["Which player has yet to learn of the change?", "Neither player", "Tariq", "Bo"]
- story: "{turn} That morning the station loudspeaker announced, in Hungarian only, that the Vienna train would leave from platform nine instead of two. The screens were dead. Mr Okonjo, travelling alone with a ticket marked platform two, heard it clearly and lifted his suitcase."
  who: "Mr Okonjo"
  seemed: "the Vienna train leaves from platform two"
  is: "the Vienna train has been changed to platform nine"
  turns: ["Mr Okonjo had taught in Hungarian for twenty years.", "Mr Okonjo did not know a word of Hungarian."]
  asks:
  - ["Which platform does Mr Okonjo think his train leaves from?", "Nine", "Two"]
  - ["Did the announcement inform him of the change?", "Yes, he understood it.", "No, it meant nothing to him."]
- story: "Lupe: I'm doing dessert for the potluck, right?\nHarun: Right.\n(Lupe goes to look for her coat)\nHarun: Hm, four desserts. Lupe had better do rice.\n{turn}\n(Harun forgets all about it and never raises it again.)"
  who: "Lupe"
  seemed: "Harun wants Lupe to bring dessert"
  is: "Harun now wants Lupe to bring rice"
  turns: ["Lupe: (from the hall) I'm not deaf, you know! Will do!", "Lupe: (coming back) Didn't catch that, tell me some other time. Bye!"]
  asks:
  - ["What will Lupe bring?", "Rice", "Dessert", "Bread", "Drinks"]
  - ["What does Lupe think Harun wants from her?", "She thinks he wants rice.", "She thinks he wants dessert."]
- story: "The director promised the part of the ghost to Sindre, then changed her mind and made him the king. She asked the stage manager to break the news. {turn} Tonight Sindre sits down to learn his lines."
  who: "Sindre"
  seemed: "Sindre has the part of the ghost"
  is: "the director changed her mind and made Sindre the king"
  turns: ["The stage manager did not put it off for a minute.", "The stage manager is still putting it off."]
  asks:
  - ["Whose lines will Sindre study?", "The king's", "The ghost's"]
  - ["Which part has the director settled on for him?", "The king", "The king", "The ghost"]
- story: "Asha: exam's in room 12 yeah?\nMilo: yep\n(Milo goes offline)\nAsha: just met the prof, moved to the library!! no email going out\n(an hour later Milo rings Asha)\n{turn}\nAsha: (hangs up) good luck to us"
  who: "Milo"
  seemed: "the exam is in room 12"
  is: "the exam has moved to the library"
  turns: ["Milo: saw what u wrote, lifesaver, bye", "Milo: cant open the chat, just wanted to say... battery dying, dont talk, bye"]
  asks:
  - ["Where will Milo go for the exam?", "The library", "Room 12"]
  - ["What does Milo believe about the room?", "He believes the exam has moved.", "He believes nothing has changed."]
- story: "The harbour master told every skipper that the lock would open at dawn. Later he radioed, on channel twelve only, that repairs would keep it shut until noon. Alone on her barge, Griet was mending a rope. {turn}"
  who: "Griet"
  seemed: "the lock will open at dawn"
  is: "repairs will keep the lock shut until noon"
  turns: ["She swore at the radio and turned off her early alarm.", "Her radio had been on channel six all day."]
  asks:
  - ["When does Griet expect the lock to open?", "At noon", "At dawn", "At midnight"]
  - ["Does the harbour master still need to reach Griet?", "No, she got the news.", "Yes, she missed the news."]
- story: "Vik: Gran's lunch is at the Thai place, she has it on her fridge\nSela: they're shut, i booked the pizzeria. shes not on here so someone phone her\n{turn}\nSela: noted. she's making her own way by taxi"
  who: "Gran"
  seemed: "lunch is at the Thai place"
  is: "lunch is now booked at the pizzeria"
  turns: ["Vik: done, she says she hopes they do anchovies", "Vik: rang 3 times, no answer"]
  asks:
  - ["Where does Gran think lunch is?", "At the pizzeria", "At the Thai place"]
  - ["Where is the table booked?", "At the pizzeria", "At the pizzeria", "At the Thai place"]
- story: "Six-year-old Pia has been told that the big box in the garage holds a new boiler. At night her parents talk in the kitchen about the bicycle that is really inside it. {turn} Next morning her friend asks about the box."
  who: "Pia"
  seemed: "the big box holds a new boiler"
  is: "the big box really holds a bicycle"
  turns: ["Pia sits on the stairs in her pyjamas, grinning wider at every word.", "Pia is fast asleep two floors up."]
  asks:
  - ["What does Pia think is in the box?", "A bicycle", "A boiler", "A puppy"]
  - ["Is the parents' secret safe from Pia?", "No, she has overheard it.", "Yes, she has not heard it."]
- story: "Dispatch: Ren, pallets go to the Leeds depot\nRen: on my way\nDispatch: correction, York. Leeds is full\n{turn}\nDispatch: going to lunch, back in an hr\n(Ren reaches the junction where the two routes divide.)"
  who: "Ren"
  seemed: "the Leeds depot is taking the pallets"
  is: "Leeds is full, so the pallets go to York"
  turns: ["Ren: (by voice) copy that, rerouting", "(Auto-reply: I am driving and will see messages when I stop)"]
  asks:
  - ["Which road does Ren take?", "The road to York", "The road to Leeds"]
  - ["What does Ren believe about the Leeds depot?", "Ren believes it has no room.", "Ren believes it can take the pallets."]
- story: "Farida had been quoted two hundred for the wedding flowers. The florist later emailed that it would be two hundred and sixty. {turn} Today she is going to collect them, with the exact money in an envelope."
  who: "Farida"
  seemed: "the flowers cost two hundred, as quoted"
  is: "the price has gone up to two hundred and sixty"
  turns: ["Farida did not dispute it, though she winced as she read.", "The email is still sitting unopened among her spam."]
  asks:
  - ["How much is in the envelope?", "Two hundred and sixty", "Two hundred", "Sixty"]
  - ["What does Farida believe about the quote?", "She believes it has gone up.", "She believes it still holds."]
- story: "Jory: hike's ON for tomorrow, 9 at the car park\nNell: yesss\nAbe: in\nJory: storm warning. cancelled, sorry all\nAbe: boo. Nell's phone broke right after her yesss btw\n{turn}"
  who: "Nell"
  seemed: "the hike is on for tomorrow, from the car park"
  is: "the hike is cancelled because of a storm warning"
  turns: ["Abe: but shes next to me and read it off mine", "Abe: and i've no way to get hold of her"]
  asks:
  - ["Does Nell think the hike is happening?", "No, she thinks it is off.", "Yes, she thinks it is on."]
  - ["Who is likely to turn up at the car park?", "Nobody", "Nell", "Abe", "Jory"]
- story: "In 1911 a merchant in Izmir sent his agent abroad with orders to buy cotton. A week later he wired: BUY WOOL INSTEAD. {turn} On Monday the agent, who always obeyed his latest orders, walked into the exchange."
  who: "the agent"
  seemed: "the merchant's orders are to buy cotton"
  is: "the merchant now wants the agent to buy wool"
  turns: ["The wire followed the agent through three hotels and caught him on Sunday.", "The wire reached a hotel the agent had already left, and stayed there."]
  asks:
  - ["What will the agent buy?", "Wool", "Cotton"]
  - ["What does the merchant want him to buy?", "Wool", "Wool", "Cotton"]
- story: "Tomo: door code for the studio is 4410\nTomo: changed it, now 7782\n(Wren joined the group)\nWren: hi! Tomo gave me 4410 last week, coming by tonight\n{turn}\n(Nobody replies before Wren arrives.)"
  who: "Wren"
  seemed: "the door code for the studio is 4410"
  is: "Tomo changed the door code to 7782"
  turns: ["Wren: oh nvm, just scrolled up", "(New members cannot see earlier messages)"]
  asks:
  - ["Which code will Wren try first?", "7782", "4410"]
  - ["Does Wren need to be given the new code?", "No, Wren has already found it.", "Yes, Wren has only the old one."]
- story: "{turn} At the morning handover, the ward sister said that Mr Lindqvist had been moved from bed three to bed eight overnight. It was not yet written anywhere. Nurse Adaeze, who settled him in bed three yesterday, now goes to take him his tea."
  who: "Adaeze"
  seemed: "Mr Lindqvist is in bed three, where Adaeze left him"
  is: "Mr Lindqvist was moved to bed eight overnight"
  turns: ["Nurse Adaeze was early today and missed nothing.", "Nurse Adaeze was late today and has only just walked in."]
  asks:
  - ["Which bed will Adaeze go to?", "Bed eight", "Bed three", "Bed one"]
  - ["Where does Adaeze believe Mr Lindqvist is?", "She believes he is in a new bed.", "She believes he is where she left him."]
- story: "Cass: so you're driving me to the airport? or was it Dov\nEli: me\n(later, in a chat without Cass)\nEli: car died. Dov can u take her\nDov: sure. have u told her\n{turn}"
  who: "Cass"
  seemed: "Eli is driving Cass to the airport"
  is: "Dov is now driving Cass to the airport instead"
  turns: ["Eli: yep shes looking out for ur van", "Eli: nope, thought u would"]
  asks:
  - ["Who does Cass expect to pick her up?", "Dov", "Eli", "A taxi driver"]
  - ["Does Dov need to let Cass know about the swap?", "No, she has been told.", "Yes, she has not been told."]
- story: "Our neighbour Mr Baptiste believes we love his midnight trumpet, because we once politely said so. Yesterday my wife mentioned to him how thin the walls are, hoping he would see that it bothers us. {turn}"
  who: "Mr Baptiste"
  seemed: "the neighbours love his midnight trumpet"
  is: "his midnight trumpet bothers the neighbours"
  turns: ["He went red and asked where he could buy a mute.", "He beamed and said he was glad we never missed a note."]
  asks:
  - ["How does Mr Baptiste now think we feel about his playing?", "He thinks it disturbs us.", "He thinks we enjoy it."]
  - ["Did he take the hint?", "Yes", "No"]
- story: "Oksana: book club is reading the lighthouse novel, everyone got it?\nPru: got it\nOksana: (voice note, 4 min, ending: so forget the lighthouse, we're doing the poems)\n{turn}\nPru: starting my reading tonight anyway"
  who: "Pru"
  seemed: "the book club is reading the lighthouse novel"
  is: "Oksana switched the book club to the poems"
  turns: ["Pru: listened to the bitter end, no objections", "Pru: only played the first minute, assume the rest is about ur cat"]
  asks:
  - ["What will Pru start reading?", "The poems", "The lighthouse novel"]
  - ["What does Oksana want the club to read?", "The poems", "The poems", "The lighthouse novel"]
- story: "The village water truck has always come on Mondays. The driver tells the headman that from now on it will be Wednesdays, and a boy is sent round the houses with the news. Old Rukmini lives alone beyond the last field. {turn}"
  who: "Rukmini"
  seemed: "the water truck comes on Mondays, as always"
  is: "the water truck's day has changed to Wednesday"
  turns: ["The boy does not skip her house, and stays to repeat it twice.", "The boy decides that is too far, and nobody else visits her."]
  asks:
  - ["On which day will Rukmini put out her cans?", "Wednesday", "Monday", "Friday"]
  - ["What does Rukmini believe about the truck?", "She believes its day has changed.", "She believes its day is the same as ever."]
- story: "Zed: raid plan, we go in by the east gate\nmoth: east, k\n{turn}\nZed: nvm east is swarming. tunnel instead\n(Zed clears the chat log)\nZed: everyone ready? GO\nmoth: going!!"
  who: "moth"
  seemed: "the plan is to go in by the east gate"
  is: "Zed changed the plan to going in through the tunnel"
  turns: ["moth: not going anywhere, eyes on chat", "moth: afk 2 min, doorbell"]
  asks:
  - ["Which way does moth go in?", "Through the tunnel", "By the east gate"]
  - ["Is moth following Zed's latest plan?", "Yes, moth saw the new plan.", "No, moth saw only the old plan."]
- story: "Benedikt thinks his sister is still engaged. She broke it off last week and has told only their mother, who promised silence. On Sunday the mother and Benedikt spent three hours in a car together. {turn} Now he is choosing a card for his sister."
  who: "Benedikt"
  seemed: "Benedikt's sister is still engaged"
  is: "Benedikt's sister broke off her engagement last week"
  turns: ["Her promise did not survive the first traffic light.", "Her promise survived the journey."]
  asks:
  - ["What does Benedikt now believe about the engagement?", "He believes it is over.", "He believes it is still on."]
  - ["Who has heard about the break-up?", "Both the mother and Benedikt", "The mother but not Benedikt", "Benedikt but not the mother"]
- story: "School office: Pickup today is 3.30 as usual\nSchool office: Heating has failed, pickup now 1.00\nHye-jin: got it. Marco's collecting ours, he only gets what i send him\n{turn}\nHye-jin: going into surgery now, phone off"
  who: "Marco"
  seemed: "school pickup is at 3.30 as usual"
  is: "the school is closing early and pickup is now 1.00"
  turns: ["Hye-jin: forwarded both, he's seen both", "Hye-jin: he's seen the first one, thats the only one i forwarded"]
  asks:
  - ["When will Marco aim to be at the school?", "1.00", "3.30", "2.15"]
  - ["Should the office call Marco about the early closing?", "No, he is aware of it.", "Yes, he is unaware of it."]
- story: "I tell the painter, Joaquim, to do the hall in green. That evening I change my mind and tape a note saying 'yellow, please' to the tin. Both colours are in the shed. {turn} He starts while I am at work."
  who: "Joaquim"
  seemed: "the hall is to be painted green"
  is: "the hall is now to be painted yellow"
  turns: ["In the morning he peels it off, reads it and shrugs.", "In the night it drops behind the shelf, out of sight."]
  asks:
  - ["Which colour does Joaquim use?", "Yellow", "Green"]
  - ["Which colour do I want now?", "Yellow", "Yellow", "Green"]
- story: "Ama: Tell Yusuf we're broke and there's no bonus this year. I want to surprise him.\nClerk: Told him already. He believed it. How much is it really?\nAma: A month's pay.\n{turn}\nAma: Well. Back to work."
  who: "Yusuf"
  seemed: "there is no bonus this year"
  is: "Yusuf is getting a bonus of a month's pay"
  turns: ["Clerk: Er, your elbow's on the intercom. He's cheering in the workshop.", "Clerk: Good thing he's out on deliveries till five."]
  asks:
  - ["What bonus does Yusuf expect?", "A month's pay", "None at all", "A week's pay"]
  - ["Can Ama still surprise him with it?", "No, he has heard about it.", "Yes, he has heard nothing of it."]
- story: "The funeral was announced for eleven. When the priest was delayed, the family moved it to two and divided up the list of mourners to telephone. {turn} Uncle Stavros, who hears news from nobody else, is brushing his black coat."
  who: "Stavros"
  seemed: "the funeral begins at eleven"
  is: "the family moved the funeral to two"
  turns: ["By mistake, both daughters rang and spoke to Uncle Stavros.", "Each daughter assumed the other had rung Uncle Stavros."]
  asks:
  - ["When does Stavros think the funeral begins?", "At two", "At eleven"]
  - ["What will happen when he reaches the church?", "He will be about on time.", "He will be hours early.", "He will be hours late."]
- story: "Lio: selling the sofa to u for 80, ok?\nBrit: deal\nLio: actually just take it, free, i need it gone\n{turn}\n(That evening Brit borrows a van and drives over to collect it.)"
  who: "Brit"
  seemed: "Lio is selling Brit the sofa for 80"
  is: "Lio is now offering Brit the sofa for free"
  turns: ["Brit: no way!! ur an angel", "(Lio's last message failed to send)"]
  asks:
  - ["What does Brit expect to pay?", "Nothing", "80", "40"]
  - ["Does Brit know about Lio's latest offer?", "Yes, it reached Brit.", "No, it never reached Brit."]
- story: "At the dig, students had been told to work in trench A. Over supper the professor said that it was unsafe and everyone should go to trench C tomorrow. {turn} Next morning Tupaq is first up and walks out alone with his trowel."
  who: "Tupaq"
  seemed: "the students are to work in trench A"
  is: "trench A is unsafe and everyone should go to trench C"
  turns: ["Tupaq, passing her the salt, asked what was wrong with it.", "Tupaq had gone to bed with a headache before the meal."]
  asks:
  - ["Which trench is Tupaq going to?", "Trench C", "Trench A", "Trench B"]
  - ["Does Tupaq need to be warned?", "No, he knows of the danger.", "Yes, he does not know of the danger."]
- story: "Dilys: Mr Sato chairs on Monday, as I told you both.\nArno: Good.\nFen: Fine.\n(Fen leaves for the lift)\nDilys: Oh, a text. Sato's ill, so Ms Varga chairs.\n{turn}\nDilys: Right. Lights off, please."
  who: "Fen"
  seemed: "Mr Sato chairs on Monday"
  is: "Mr Sato is ill, so Ms Varga chairs"
  turns: ["Arno: (returning, out of breath) Caught Fen at the lift and passed it on.", "Arno: (returning, out of breath) The lift doors shut before I got there."]
  asks:
  - ["Who does Fen think will chair?", "Ms Varga", "Mr Sato"]
  - ["Who does Arno think will chair?", "Ms Varga", "Ms Varga", "Mr Sato"]
- story: "Thandeka's bakery order was for thirty rolls. She rang to make it ninety, and the Saturday boy took the call. {turn} At four in the morning the baker, who goes only by the order book, reads it and weighs out flour."
  who: "the baker"
  seemed: "Thandeka's order is for thirty rolls"
  is: "Thandeka changed her order to ninety rolls"
  turns: ["He crossed out the figure in the book and wrote in the new one.", "He wrote it on his hand and went swimming."]
  asks:
  - ["How many rolls will the baker make for Thandeka?", "Ninety", "Thirty", "Sixty"]
  - ["What does the baker believe Thandeka wants?", "He believes she wants ninety rolls.", "He believes she wants thirty rolls."]
- story: "Ivo: picking u up at 6 for bowling!\nSaga: mm. long day. my sofa is looking SO good rn\n(Saga is hoping he will call it off)\n{turn}\nSaga: ok"
  who: "Ivo"
  seemed: "Saga is keen to go bowling tonight"
  is: "Saga wants to stay home and call off the bowling"
  turns: ["Ivo: say no more, another week. rest up", "Ivo: haha it is a great sofa. glad ur as keen as me, shoes on!"]
  asks:
  - ["What does Ivo think Saga wants tonight?", "He thinks she wants to stay home.", "He thinks she wants to go bowling."]
  - ["Will Ivo come to her door at six?", "No", "Yes"]
- story: "{turn} The residents' newsletter, and nothing else, reported that the Saturday market had moved from the square to the old tram shed. On Saturday Mr Quiroga, who has shopped in the square for decades, takes down his basket."
  who: "Mr Quiroga"
  seemed: "the market is in the square, where it always was"
  is: "the market has moved to the old tram shed"
  turns: ["Mr Quiroga never leaves a line of the newsletter unread.", "Mr Quiroga never reads a line of the newsletter."]
  asks:
  - ["Where will Mr Quiroga go first?", "To the tram shed", "To the square"]
  - ["What does he believe about the market?", "He believes it has a new home.", "He believes it is where it always was."]
- story: "Kit: we open the set with the slow one\nDrummer: yep\n(on stage, crowd roaring)\nKit: CHANGE OF PLAN, FAST ONE FIRST\nBassist: GOT IT\n{turn}\n(Kit turns to the crowd, and the drummer lifts her sticks.)"
  who: "the drummer"
  seemed: "the set opens with the slow one"
  is: "Kit changed the plan to open with the fast one"
  turns: ["Drummer: FAST? GOOD, ABOUT TIME", "Drummer: (bent over a pedal, earplugs in, noticing nothing) la la la"]
  asks:
  - ["Which song will the drummer start?", "The fast one", "The slow one"]
  - ["Who has missed the change?", "Nobody in the band", "The drummer", "The bassist"]
- story: "Leilani was told that she had not got the scholarship. Then the winner withdrew, and the college wrote to award it to her. The letter went to her father's house, and he put it by the clock. {turn} Today a friend asks how it went."
  who: "Leilani"
  seemed: "Leilani was turned down for the scholarship"
  is: "the college has awarded Leilani the scholarship"
  turns: ["That night he opened it and read it to her down the phone.", "It is there still, sealed and unmentioned."]
  asks:
  - ["What will Leilani tell her friend?", "That she got the scholarship", "That she was turned down"]
  - ["Has the college in fact awarded it to her?", "Yes", "Yes", "No"]
- story: "Manager: Oyelaran, you're off on sunday\nOyelaran: lovely\n(two days later)\nManager: sorry, need you in on sunday after all\n{turn}\n(The manager puts the phone away and does nothing more about it.)"
  who: "Oyelaran"
  seemed: "Oyelaran has the day off on Sunday"
  is: "Oyelaran is needed at work on Sunday after all"
  turns: ["Oyelaran: cant say im thrilled but ok", "Unknown: think u have the wrong number mate"]
  asks:
  - ["What does Oyelaran believe about Sunday?", "He believes it is a working day.", "He believes it is a day off."]
  - ["Will Oyelaran come in on Sunday?", "Yes", "No"]
- story: "The twins tell their grandmother they are going to the library. Then, right in front of her, they agree in sign language to go to the river instead. She watches their hands over her knitting. {turn} Later their father asks her where they are."
  who: "the grandmother"
  seemed: "the twins are going to the library"
  is: "the twins agreed to go to the river instead"
  turns: ["They have no idea she interpreted for a deaf school for years.", "She takes it for a clapping game."]
  asks:
  - ["Where does the grandmother think the twins are?", "At the river", "At the library", "At school"]
  - ["Did the twins keep their plan from her?", "No, she understood it.", "Yes, she did not understand it."]
- story: "Hana: dinner for 4 tonight, Radek ur cooking\nRadek: 4 portions, on it\nHana: my cousins are coming too so 7\n{turn}\n(Radek starts counting out the fish, one for each person.)"
  who: "Radek"
  seemed: "dinner tonight is for four people"
  is: "Hana's cousins are coming too, so dinner is for seven"
  turns: ["Radek: SEVEN. good thing i overbought", "(Hana deleted her last message by accident before anyone saw it)"]
  asks:
  - ["How many fish does Radek count out?", "Seven", "Four", "Three", "Eleven"]
  - ["Does Radek expect the cousins?", "Yes, he knows they are coming.", "No, he has no idea they are coming."]
- story: "We were all to sail from the west jetty. The captain changed it to the fuel dock and told me to pass it on to Einar and Moana, who were lodging at opposite ends of town. I told Moana at once. {turn}"
  who: "Einar"
  seemed: "the boat sails from the west jetty"
  is: "the captain changed the departure to the fuel dock"
  turns: ["Then I cycled over and told Einar, who thanked me.", "Then I fell asleep, and that was as far as the news got."]
  asks:
  - ["Where will Einar wait for the boat?", "At the fuel dock", "At the west jetty"]
  - ["Which of the two still needs telling?", "Neither", "Einar", "Moana"]
- story: "Editor: keep it to 1000 words\nCyrus: will do\n(Editor leaves a comment in the shared draft: 'lost a page, make it 600')\nEditor: how's it going\n{turn}\nEditor: great, speak tmrw"
  who: "Cyrus"
  seemed: "the editor needs 1000 words"
  is: "the editor lost a page and now needs 600 words"
  turns: ["Cyrus: fine, no hard feelings about the lost page", "Cyrus: fine, writing on paper, havent opened the draft all week"]
  asks:
  - ["What length is Cyrus aiming for?", "600 words", "1000 words"]
  - ["What length does the editor need?", "600 words", "600 words", "1000 words"]
- story: "The care home's outing is listed as a trip to the seaside. Because of the wind, the staff switch it to the aquarium, discussing it beside Mr Pellerin's armchair and telling no residents. {turn} At ten he climbs aboard the minibus."
  who: "Mr Pellerin"
  seemed: "the outing is a trip to the seaside"
  is: "the staff switched the outing to the aquarium"
  turns: ["His eyes are shut, but he is not asleep, and his hearing is excellent.", "His eyes are shut, and he sleeps soundly through it all."]
  asks:
  - ["Where does Mr Pellerin think the minibus is going?", "To the aquarium", "To the seaside", "To the hospital"]
  - ["Will the destination surprise him?", "No, he overheard the change.", "Yes, he missed the change."]
- story: "Nadia: our call is at 5 your time, Baba\nBaba: I WILL BE AT THE COMPUTER\nNadia: sorry, need to make it 7\nBrother: he's put his tablet away for the day\n{turn}\nNadia: ok"
  who: "Baba"
  seemed: "the call with Nadia is at 5"
  is: "Nadia moved the call to 7"
  turns: ["Brother: but i shouted it up the stairs and he shouted back fine", "Brother: and im out of town so cant tell him"]
  asks:
  - ["When does Baba expect the call?", "At 7", "At 5"]
  - ["Will Baba be left waiting for two hours?", "No, he knows the new time.", "Yes, he knows only the old time."]
- story: "Ignatius lent his ladder to the Moreaus. They passed it on to the vicar and pushed a note through Ignatius's door to say so. {turn} Now his gutter is blocked, and he goes out to fetch the ladder back."
  who: "Ignatius"
  seemed: "the Moreaus have the ladder"
  is: "the ladder has been passed on to the vicar"
  turns: ["He rescued it from his terrier and could still make out every word.", "His terrier ate it while he was out."]
  asks:
  - ["Whose door will Ignatius knock on first?", "The vicar's", "The Moreaus'"]
  - ["Who does Ignatius think has the ladder?", "He thinks the vicar has it.", "He thinks the Moreaus have it."]
- story: "Tess: gift for Olu = the teapot. Jun is buying it today\nJun: at the shop in 10\nPaloma: STOP she already has that teapot, get the scarf\n{turn}\n(Jun goes up to the counter.)"
  who: "Jun"
  seemed: "the gift to buy for Olu is the teapot"
  is: "Olu already has the teapot, so the gift is the scarf"
  turns: ["Jun: phew just in time", "(Jun's phone is lying at home on the bed, where he left it after his last message)"]
  asks:
  - ["What will Jun buy?", "The scarf", "The teapot", "A candle"]
  - ["Does Jun know that Olu already has the teapot?", "Yes, he has seen the warning.", "No, he has not seen the warning."]
- story: "The union called a strike for Tuesday, and Wanjiru planned to stay home. Late on Monday a deal was reached and work was to go on as normal. {turn} She never misses a shift except for a strike."
  who: "Wanjiru"
  seemed: "there is a strike on Tuesday"
  is: "the strike is off and Tuesday's work goes on as normal"
  turns: ["Wanjiru was one of those who signed it.", "Wanjiru was already asleep, phone off, and has heard nothing since."]
  asks:
  - ["What will Wanjiru do on Tuesday morning?", "She will go to work.", "She will stay at home."]
  - ["Is there really a strike on Tuesday?", "No", "No", "Yes"]
