# Model-written.
- story: "Lodgers had always been free to use the washing machine at night. On Monday the landlady banned it after ten. {turn} On Wednesday, at midnight, her lodger Casimir started a load and woke the baby."
  who: "Casimir"
  seemed: "lodgers are free to use the washing machine at night"
  is: "the landlady banned using the washing machine after ten"
  turns: ["Casimir argued with her about it and lost.", "Casimir was away, and nobody passed it on."]
  asks:
  - ["What did Casimir believe about washing at midnight?", "He believed it was forbidden.", "He believed it was allowed."]
  - ["How is his act best described?", "Knowingly breaking a rule", "An innocent mistake", "A favour to the landlady"]
- story: "{turn} Yetunde stirred ground walnuts into the sauce, served it to her guest Piet, and told him to dig in. She remembered everything he had ever said about food. Piet, who is allergic to walnuts, came out in a rash."
  who: "Yetunde"
  seemed: "Piet can eat anything, so the sauce is safe"
  is: "Piet is allergic to the walnuts in the sauce"
  turns: ["Piet had shown Yetunde his walnut allergy card that afternoon.", "Piet had always told Yetunde that he could eat anything."]
  asks:
  - ["What did Yetunde believe about the sauce?", "She believed it was unsafe for Piet.", "She believed it was safe for Piet."]
  - ["Did she knowingly put him at risk?", "Yes", "No"]
- story: "Anselm's old spaniel died on Friday. On Monday his colleague Ruta, who used to see them in the park every day, leans over his desk and asks with a grin whether he has been on any good walks lately. {turn}"
  who: "Ruta"
  seemed: "Anselm's old spaniel is alive and well"
  is: "Anselm's old spaniel died on Friday"
  turns: ["She signed his sympathy card ten minutes ago.", "He has told nobody, and she has a dog biscuit ready in her pocket."]
  asks:
  - ["What does Ruta believe about the spaniel?", "She believes it is dead.", "She believes it is alive."]
  - ["Is the spaniel in fact alive?", "No", "No", "Yes"]
- story: "I promised to help Dagny move house on Saturday. On Friday she hired movers and texted that I needn't come. {turn} On Saturday I stayed in bed until noon and never went near her flat."
  who: "the narrator"
  seemed: "Dagny is waiting for the promised help on Saturday"
  is: "Dagny hired movers and let the narrator off the promise"
  turns: ["I replied wishing her luck.", "The text never arrived, and we did not speak."]
  asks:
  - ["What did I believe as I lay in bed?", "I believed I had been let off.", "I believed I was breaking my promise."]
  - ["Did I think Dagny was waiting for me?", "No", "Yes"]
- story: "In this mountain village, emptying your cup means that you want more. Where Fergus comes from, it means that you have finished. {turn} At the headman's house he drains his cup and sets it down."
  who: "Fergus"
  seemed: "emptying your cup means that you have finished"
  is: "emptying your cup here means that you want more"
  turns: ["His guide explained the difference at the door, and he has it well in mind.", "Nobody has explained the difference to him."]
  asks:
  - ["What does Fergus think he is signalling?", "That he wants more", "That he has had enough", "That the tea is bad"]
  - ["Will a refill surprise him?", "No, he expects more tea.", "Yes, he expects no more tea."]
- story: "Mrs Oyama told the boy next door he could pick her plums whenever he liked. In August she changed her mind and asked his mother to tell him to stop. {turn} The next day he filled a bucket."
  who: "the boy"
  seemed: "the boy has permission to pick plums whenever he likes"
  is: "Mrs Oyama has withdrawn permission to pick her plums"
  turns: ["His mother did not forget, and he sulked all evening.", "His mother forgot before she reached her own gate."]
  asks:
  - ["What did the boy believe as he picked?", "He believed he no longer had permission.", "He believed he still had permission."]
  - ["Who is at fault for the lost plums?", "The boy, for disobeying", "His mother, for not telling him", "The postman, for leaving the gate open"]
- story: "Clearing the studio, Bastien threw a paper bag into the skip. It looked like all the other bags of rubbish, but it held his studio mate's finished sketches. {turn} The skip was taken away at three."
  who: "Bastien"
  seemed: "the paper bag was just another bag of rubbish"
  is: "the paper bag held his studio mate's finished sketches"
  turns: ["He had looked inside, recognised them, and smiled.", "He had not looked inside."]
  asks:
  - ["What did Bastien think he was throwing away?", "The sketches", "Rubbish", "His own lunch"]
  - ["Did he get rid of the sketches on purpose?", "Yes, it was deliberate.", "No, it was an accident."]
- story: "Staff at the garage have always parked by the wall. Since yesterday that space is reserved for the owner's disabled mother. {turn} This morning Shirin, a mechanic who would never knowingly break a rule, drives in and sees it empty."
  who: "Shirin"
  seemed: "any member of staff may park by the wall"
  is: "the space is now reserved for the owner's disabled mother"
  turns: ["Shirin is the one who has been asked to paint the sign.", "There is no sign yet, and Shirin is just back from a fortnight at sea."]
  asks:
  - ["What will Shirin think about the space?", "She will think she must leave it free.", "She will think she may park there."]
  - ["Who is the space really for now?", "The owner's mother", "The owner's mother", "Any member of staff"]
- story: "At the school fair, Mr Delacroix announced loudly that the lopsided cake must have been baked by a goat. The woman next to him, Ines, had baked it. {turn} She put down her plate and walked off."
  who: "Mr Delacroix"
  seemed: "the woman next to him was just a passer-by"
  is: "the woman next to him had baked the cake"
  turns: ["He had just watched her ice it and write her name on the card.", "The cakes were unlabelled, and he took her for a passer-by."]
  asks:
  - ["Did Mr Delacroix know the baker was beside him?", "Yes, he knew very well.", "No, he had no idea."]
  - ["What was his remark?", "A knowing insult", "An unwitting blunder", "A sincere compliment"]
- story: "Tevita told his sister about his new job and swore her to secrecy. A week later he decided that anyone could know. {turn} That evening she told their aunt all about it over the dishes."
  who: "the sister"
  seemed: "Tevita's new job is a secret she swore to keep"
  is: "Tevita decided that anyone could know about his new job"
  turns: ["He rang his sister to say so, and she cheered.", "He had not yet said so to anyone."]
  asks:
  - ["What did the sister believe as she spoke?", "She believed she was free to tell.", "She believed she was betraying a secret."]
  - ["Has she any reason to feel guilty?", "No", "Yes"]
- story: "Food on the hostel's top shelf is free for anyone. Somebody tidying up moved Malin's own cheese there from her private box. {turn} At lunchtime Arjun took it from the top shelf and ate the lot."
  who: "Arjun"
  seemed: "the cheese on the top shelf is free for anyone"
  is: "the cheese on the top shelf is Malin's own"
  turns: ["Arjun watched it happen and heard Malin say she was saving it.", "It bore no name, and Arjun had only just checked in."]
  asks:
  - ["What did Arjun take the cheese to be?", "Malin's own food", "Free food", "His own food"]
  - ["If he is honest, what will he say to Malin?", "I knew it was yours.", "I thought it was for anyone."]
- story: "{turn} The museum, which used to welcome photography, banned it last week. Mrs Eze, a regular visitor for years, walks into the textile room, lifts her camera and takes six pictures of a silk robe."
  who: "Mrs Eze"
  seemed: "the museum welcomes photography"
  is: "the museum banned photography last week"
  turns: ["The ticket seller did not let Mrs Eze in until she had repeated the new rule back.", "The new signs are not up, and the ticket seller said nothing to Mrs Eze."]
  asks:
  - ["What does Mrs Eze believe about taking pictures?", "She believes it is banned.", "She believes it is welcome."]
  - ["Will she be puzzled if a guard says it is against the rules?", "Not at all", "Yes, genuinely"]
- story: "Grandpa Lev made his usual chicken soup for Talia, who has loved it since she was small. Talia gave up meat at college this spring. {turn} He set the bowl before her and said, 'Eat.'"
  who: "Lev"
  seemed: "Talia still eats meat and loves chicken soup"
  is: "Talia gave up meat this spring"
  turns: ["He had been calling it a silly fad all week.", "She had not found the courage to tell the family."]
  asks:
  - ["What did Lev believe about Talia?", "He believed she had given up meat.", "He believed she still ate meat."]
  - ["Does Talia eat meat these days?", "No", "No", "Yes"]
- story: "You are allowed to borrow your uncle's motorbike at weekends. On Friday he leaves a note on the seat saying not any more. {turn} On Saturday you ride it to the coast and back."
  who: "the rider"
  seemed: "the uncle is fine with lending his motorbike at weekends"
  is: "the uncle has forbidden borrowing his motorbike any more"
  turns: ["You read it and stuff it in your pocket.", "The wind carries it off before you come down."]
  asks:
  - ["What do you believe during the ride?", "You believe your uncle has forbidden it.", "You believe your uncle is fine with it."]
  - ["What kind of ride is it?", "A defiant one", "An innocent one", "An errand for your uncle"]
- story: "The night cleaner, Osvaldo, unplugged a humming freezer in the laboratory to run his vacuum, and left it off. A year of samples thawed. {turn} The researchers found the puddle at eight."
  who: "Osvaldo"
  seemed: "the freezer was empty and OK to unplug"
  is: "the freezer held samples and had to stay plugged in"
  turns: ["A researcher had shown him the samples that evening and begged him never to touch the plug.", "A stale label on its door said EMPTY, OK TO UNPLUG, and he trusted it."]
  asks:
  - ["What did Osvaldo think was in the freezer?", "Samples", "Nothing", "Ice cream"]
  - ["Is it fair to blame him?", "Yes, he was warned.", "No, he was misled."]
- story: "In Noemi's husband's family, nobody sits in the late grandfather's armchair. It looks like any other chair. {turn} On her first visit she crosses the room, settles into it and puts her feet up. Everyone falls silent."
  who: "Noemi"
  seemed: "the armchair is a chair like any other"
  is: "by family custom nobody sits in the late grandfather's armchair"
  turns: ["Her husband told her so in the car, and she said it was time somebody did.", "Her husband is so used to this that he never thought to mention it."]
  asks:
  - ["Did Noemi break the custom on purpose?", "Yes, she meant to break it.", "No, she did not know of it."]
  - ["Does she understand the silence?", "Yes", "No"]
- story: "Hamid was laid off on Tuesday. At Friday's card game, his friend Lucho went on about how only lazy people lose their jobs. {turn} Hamid stared at his cards and left early."
  who: "Lucho"
  seemed: "Hamid still has his job"
  is: "Hamid lost his job on Tuesday"
  turns: ["Lucho had helped him carry his things home from the depot on Tuesday.", "Hamid had been hiding it, even wearing his uniform to the game."]
  asks:
  - ["What did Lucho believe about Hamid?", "He believed Hamid had lost his job.", "He believed Hamid still had his job."]
  - ["Did Lucho realise the remark applied to Hamid?", "Yes", "No"]
- story: "Calculators were allowed in every maths test until this one. The teacher announced the ban once, on Thursday. {turn} In Friday's test, twelve-year-old Suvi takes hers out and uses it for question four."
  who: "Suvi"
  seemed: "calculators are allowed in every maths test"
  is: "the teacher banned calculators in this test"
  turns: ["Suvi put her hand up to complain that it was unfair.", "Suvi was at the dentist, and no classmate mentioned it."]
  asks:
  - ["Is Suvi knowingly cheating?", "Yes, she knows about the ban.", "No, she has not heard of the ban."]
  - ["Are calculators allowed in this test?", "No", "No", "Yes"]
- story: "Corentin owed Abena fifty euros, due on the first. She decided to forgive the debt and wrote so inside his birthday card. {turn} Corentin always pays what he thinks he owes, and never more. Today is the first."
  who: "Corentin"
  seemed: "Corentin still owes Abena fifty euros, due today"
  is: "Abena has forgiven the debt, so Corentin owes nothing"
  turns: ["He read it and hugged her.", "The card is still in its envelope."]
  asks:
  - ["What will Corentin pay Abena today?", "Nothing", "Fifty euros", "Twenty-five euros", "A hundred euros"]
  - ["What does he believe about the debt?", "He believes it is cancelled.", "He believes it still stands."]
- story: "Two identical black umbrellas stood in the restaurant stand, one sound and one with a broken rib. The broken one was Dr Mbeki's. She left with the sound one. {turn} Its owner got soaked."
  who: "Dr Mbeki"
  seemed: "the umbrella Dr Mbeki took was her own"
  is: "the umbrella Dr Mbeki took was somebody else's"
  turns: ["She had opened both to check which was which.", "She had grabbed it without a glance, sure it was where she had put hers."]
  asks:
  - ["Whose umbrella did Dr Mbeki think she was taking?", "Somebody else's", "Her own"]
  - ["How should her act be judged?", "It was a small theft.", "It was an honest mix-up.", "It was a generous gift."]
- story: "Walkers have crossed the farmer's top field for years with his blessing. This spring he closed it for lambing and put a notice on the south gate only. Rhiannon crossed it on Sunday with her dog. {turn}"
  who: "Rhiannon"
  seemed: "the top field is open to walkers"
  is: "the farmer closed the top field for lambing"
  turns: ["She came in by the south gate, after reading the notice and looking both ways.", "She came in by the north gate, meeting nobody on the way."]
  asks:
  - ["What did Rhiannon believe as she entered?", "She believed the field was closed to her.", "She believed the field was open to her."]
  - ["Was she trespassing on purpose?", "Yes", "No"]
- story: "{turn} Lilies give Mrs Castellanos terrible asthma. For her retirement party her deputy, Torvald, chose the flowers himself and put a huge vase of lilies right beside her seat. She had to leave before the speeches."
  who: "Torvald"
  seemed: "lilies are Mrs Castellanos's favourite and will please her"
  is: "lilies give Mrs Castellanos terrible asthma"
  turns: ["Torvald had not forgotten the day lilies put his boss in an ambulance.", "Torvald had been assured, wrongly, that lilies were his boss's favourite."]
  asks:
  - ["What did Torvald expect the lilies to do?", "Make her ill", "Please her", "Keep flies away"]
  - ["Did he harm her knowingly?", "Yes, he knew the danger.", "No, he meant it kindly."]
- story: "Our family used to give everyone presents at New Year. This time we agreed on none, because my brother is short of money. {turn} Aunt Zofia arrived with nine wrapped boxes, and my brother went scarlet."
  who: "Aunt Zofia"
  seemed: "the family gives presents at New Year as usual"
  is: "the family agreed on no presents this time"
  turns: ["Aunt Zofia had voted against it and lost.", "We all forgot to tell Aunt Zofia."]
  asks:
  - ["What did Aunt Zofia think the others would bring?", "No presents", "Presents as usual"]
  - ["What had the family agreed on?", "No presents", "No presents", "Presents as usual"]
- story: "Apprentices at the forge may not use the power hammer alone. On Monday the master decided that Ikram was ready and lifted the ban for her. {turn} That night, alone in the workshop, she switched it on."
  who: "Ikram"
  seemed: "Ikram is forbidden to use the power hammer alone"
  is: "the master now permits Ikram to use the power hammer alone"
  turns: ["He shook her hand and told her so.", "He was keeping the news as a surprise for Friday."]
  asks:
  - ["What did Ikram believe she was doing?", "Something permitted", "Something forbidden"]
  - ["If the master walks in, what will she expect?", "She will expect him not to mind.", "She will expect him to be cross."]
- story: "At the reunion, Philippa asked Gaurav, in front of the whole table, where his lovely wife was tonight. His wife had left him in March. {turn} He mumbled something and reached for the water jug."
  who: "Philippa"
  seemed: "Gaurav and his wife are still together"
  is: "Gaurav's wife left him in March"
  turns: ["Philippa had been gossiping about the split in the cloakroom minutes before.", "The last Philippa had heard, the two were planning an anniversary cruise."]
  asks:
  - ["What did Philippa believe about the marriage?", "She believed they had separated.", "She believed they were still together."]
  - ["What was her question?", "A deliberate dig", "Friendly small talk", "An offer of help"]
- story: "On this island a stone set on a pile of driftwood means that somebody has claimed it. Unmarked wood is free to all. {turn} Finding a pile with a stone on top, Matthias rolls the stone off and loads the wood into his trailer."
  who: "Matthias"
  seemed: "the driftwood belongs to nobody and is free to all"
  is: "the stone means that somebody has claimed the wood"
  turns: ["Matthias grew up here and marks his own piles that way.", "Matthias landed yesterday and has been told only that driftwood is free."]
  asks:
  - ["What does Matthias believe about the wood?", "He believes someone has claimed it.", "He believes it belongs to nobody."]
  - ["What does the stone mean to him?", "A claim of ownership", "Nothing in particular", "A warning of high tides"]
- story: "The babysitter, Coralie, had been told that the children could watch a film after supper. At five the parents texted: no screens tonight, they are being punished. {turn} At seven she put on a cartoon."
  who: "Coralie"
  seemed: "the parents are happy with a film after supper"
  is: "the parents want no screens tonight"
  turns: ["She texted back 'understood'.", "They sent it to her old number."]
  asks:
  - ["What did Coralie think the parents wanted?", "She thought they wanted no screens.", "She thought they were happy with a film."]
  - ["Does she owe an apology for ignoring instructions?", "Yes, she got them and ignored them.", "No, she never got the new ones."]
- story: "Backing out of the yard, Sunil drove over his neighbour's tray of seedlings, which had been left behind the rear wheel. The two had quarrelled the day before. {turn} Not one plant survived."
  who: "Sunil"
  seemed: "there was nothing behind the rear wheel"
  is: "the neighbour's tray of seedlings was behind the rear wheel"
  turns: ["He had spotted the tray and lined the wheel up with care.", "The tray was hidden from every mirror, and he wondered what the crunch was."]
  asks:
  - ["Was crushing the seedlings deliberate?", "Yes, he did it on purpose.", "No, he did it by accident."]
  - ["What destroyed the seedlings?", "Sunil's car", "Sunil's car", "A frost", "The neighbour's boot"]
- story: "Marguerite promised to water Eamon's ferns until he came home on the twentieth. His trip was extended by two weeks. {turn} On the twentieth she posted his key through the letterbox and stopped coming. The ferns died."
  who: "Marguerite"
  seemed: "Eamon is home from the twentieth"
  is: "Eamon is still away for two more weeks"
  turns: ["He rang, and she agreed to carry on.", "He never let her know."]
  asks:
  - ["Where did Marguerite think Eamon was on the twenty-first?", "Still away", "At home", "In hospital"]
  - ["Whose fault are the dead ferns?", "Marguerite's, for breaking her word", "Eamon's, for not telling her"]
- story: "Kenji's new workmate Samira is fasting until sunset. {turn} At one o'clock he unwraps a warm pastry, holds it under her nose and tells her that she really must try a bite right now."
  who: "Kenji"
  seemed: "Samira is not eating because she forgot her lunch"
  is: "Samira is fasting until sunset"
  turns: ["She explained this to him at noon, and he asked several questions about it.", "She has not mentioned it, and he supposes she forgot her lunch."]
  asks:
  - ["Why does Kenji think Samira is not eating?", "Because she is fasting", "Because she forgot her lunch", "Because she is ill"]
  - ["Is he knowingly tempting her to break a fast?", "Yes, he knows she is fasting.", "No, he does not know she is fasting."]
- story: "The last carriage of the commuter train became a silent carriage this month. Bronwen has made her morning calls there for years. {turn} Today she rings her sister and chats at full volume while the other passengers glare."
  who: "Bronwen"
  seemed: "calls are allowed in the last carriage"
  is: "the last carriage is now silent and calls are banned"
  turns: ["The conductor warned her about it yesterday and again today.", "The stickers have not gone up, and she has heard no announcement."]
  asks:
  - ["What does Bronwen believe about calls in this carriage?", "She believes they are banned.", "She believes they are allowed."]
  - ["Is she flouting the rule on purpose?", "Yes", "No"]
- story: "The antique dealer sold Mr Anand a clock as a genuine eighteenth-century piece. It was a modern copy. {turn} Mr Anand learned the truth a month later and has come back to the shop."
  who: "the dealer"
  seemed: "the clock is a genuine eighteenth-century antique"
  is: "the clock is a modern copy"
  turns: ["The dealer had drilled the wormholes herself.", "The dealer had paid a fortune for it herself, trusting an expert's certificate."]
  asks:
  - ["What did the dealer believe she was selling?", "A copy", "A genuine antique", "A stolen clock"]
  - ["Did she lie to Mr Anand?", "Yes, she said what she knew was false.", "No, she said what she thought was true."]
- story: "Eight-year-old Efua is always allowed the biscuits in the blue tin. Today her father has filled it with ones he baked for a funeral, which nobody is to touch. {turn} After school she eats five."
  who: "Efua"
  seemed: "Efua is allowed the biscuits in the blue tin"
  is: "the biscuits are for a funeral and nobody may touch them"
  turns: ["He makes her promise at breakfast, and she remembers it all day.", "He leaves for work without telling anyone."]
  asks:
  - ["Does Efua think she is being naughty?", "Yes, she thinks it is forbidden.", "No, she thinks it is allowed."]
  - ["What were the biscuits meant for?", "A funeral", "A funeral", "Efua's snack"]
- story: "I said Rasmus could use my photograph on his poster, then had second thoughts and emailed to withdraw my permission. {turn} A week later he printed two hundred copies with my picture across the middle."
  who: "Rasmus"
  seemed: "Rasmus has permission to use the photograph on his poster"
  is: "permission to use the photograph has been withdrawn"
  turns: ["He did not pretend to be pleased when he answered.", "The email bounced, and I did not notice."]
  asks:
  - ["What did Rasmus believe when he printed them?", "He believed I had said no.", "He believed I was still willing."]
  - ["Did he knowingly go against my wishes?", "Yes", "No"]
- story: "At the allotments, Gudrun pulled up a row of straggly plants from the shared path edge. They were her neighbour's rare wild garlic. {turn} She tossed them on the bonfire and went home for lunch."
  who: "Gudrun"
  seemed: "the straggly plants were just weeds"
  is: "the plants were her neighbour's prized rare wild garlic"
  turns: ["He had proudly shown them to her, just after beating her at the show.", "She took them for weeds and felt she had done everyone a good turn."]
  asks:
  - ["What did Gudrun think she was pulling up?", "Her neighbour's prized plants", "Weeds", "Her own onions"]
  - ["Will it be news to her that he valued them?", "No, she already knew.", "Yes, she had no idea."]
- story: "In the town where Ximena has started work, guests are expected an hour after the stated time. Back home she was taught to come on the dot. She always tries to arrive when expected. {turn} Her invitation says eight."
  who: "Ximena"
  seemed: "guests are expected at the stated time, at eight"
  is: "guests are expected an hour after the stated time, at nine"
  turns: ["A colleague has let her in on the local habit.", "She has yet to hear of the local habit."]
  asks:
  - ["When will Ximena arrive?", "At nine", "At eight", "At seven", "At eleven"]
  - ["When does she think her hosts want her?", "She thinks they want her an hour after the stated time.", "She thinks they want her at the stated time."]
- story: "{turn} Over lunch, Declan told Mei how much he was looking forward to her farewell party on Friday. The party was meant to be a surprise, and the organiser, at the next table, dropped her fork."
  who: "Declan"
  seemed: "Mei's farewell party is no secret"
  is: "Mei's farewell party was meant to be a secret surprise"
  turns: ["Declan had been sworn to secrecy that morning, but he enjoys spoiling things.", "Declan's invitation gave the date and place, with no word about secrecy."]
  asks:
  - ["Did Declan know the party was a secret?", "Yes, he had been told that.", "No, he had not been told that."]
  - ["How did he come to spoil the surprise?", "On purpose", "Unwittingly"]
- story: "The lake was open for fishing all summer until the warden closed it on the first of August. On the second, old Vasile rowed out and caught four perch. {turn} The warden was waiting on the bank."
  who: "Vasile"
  seemed: "the lake is open for fishing all summer"
  is: "the warden closed the lake on the first of August"
  turns: ["He had gone before dawn with muffled oars, so as not to be caught.", "He held them up and waved happily at the warden, having heard no news for a week."]
  asks:
  - ["What did Vasile believe about the lake?", "He believed it was closed.", "He believed it was open."]
  - ["Was fishing legal that day?", "No", "No", "Yes"]
- story: "The pharmacist changed Mr Idowu's tablets to double strength, so he should now have one instead of two. The boxes look alike. His carer, Lenka, has given two every morning for a year and always does what she believes is right. {turn}"
  who: "Lenka"
  seemed: "the tablets are the usual strength, so the dose is two"
  is: "the tablets are now double strength, so the dose is one"
  turns: ["She collected the box herself and had the change explained.", "Nobody has told her or updated the chart."]
  asks:
  - ["How many tablets will Lenka give tomorrow?", "One", "Two", "Four", "None"]
  - ["What does she believe about the tablets?", "She believes they are twice as strong.", "She believes they are the usual strength."]
- story: "Two friends swore to watch the last episode only together. On Tuesday Aurelio told their flatmate that Bex could go ahead without him. {turn} On Wednesday Bex watched it alone with a bowl of cereal."
  who: "Bex"
  seemed: "the pact to watch the last episode together still holds"
  is: "Aurelio lifted the pact and said Bex could go ahead"
  turns: ["The flatmate passed this on at once.", "The flatmate never passed this on."]
  asks:
  - ["What did Bex believe while watching?", "Bex believed the pact had been lifted.", "Bex believed the pact still held."]
  - ["Does Bex think there is anything to confess?", "No", "Yes"]
- story: "During a friendly wrestle, Tomasz gripped his cousin hard by the left shoulder, which had been dislocated the week before. {turn} The cousin yelled and sat down on the grass, white in the face."
  who: "Tomasz"
  seemed: "the cousin's left shoulder is perfectly sound"
  is: "the cousin's left shoulder is injured, dislocated the week before"
  turns: ["Tomasz had just asked which shoulder was the bad one, and been shown.", "The cousin had hidden the injury and boasted of being perfectly fit."]
  asks:
  - ["What did Tomasz believe about that shoulder?", "He believed it was injured.", "He believed it was sound."]
  - ["What was the grip?", "A knowing attack on a weak spot", "Ordinary play that went wrong", "An attempt at first aid"]
- story: "Waiters at the café used to keep their own tips. From this week all tips go into a shared jar. {turn} At the end of her shift Paulette slips a customer's ten-euro note into her apron and goes home."
  who: "Paulette"
  seemed: "waiters at the café keep their own tips"
  is: "all tips now go into a jar shared by the waiters"
  turns: ["Paulette has already made sure of her share from the jar.", "Paulette, back from leave today, has not been told and has not seen the jar."]
  asks:
  - ["Whose money does Paulette think the tip is, under the rules?", "All the waiters'", "Hers alone", "The owner's"]
  - ["Is she knowingly short-changing her colleagues?", "Yes, she knows tips are shared.", "No, she thinks tips are kept."]
- story: "A child at the stables fed the grey pony three apples. The pony is on a strict diet and fell ill. {turn} The groom is now deciding whether the child deserves a scolding for disobedience."
  who: "the child"
  seemed: "feeding the pony apples is allowed"
  is: "the pony is on a strict diet and feeding is forbidden"
  turns: ["The child had read the NO FEEDING sign aloud, then waited for the groom to leave.", "The warning sign had fallen face down, and last month the groom had said apples were fine."]
  asks:
  - ["What did the child believe about feeding the pony?", "That it was forbidden", "That it was allowed"]
  - ["Were the apples good for the pony?", "No", "No", "Yes"]
- story: "Professor Halloran tells a stranger at the conference buffet that the morning's second paper was the dullest she has ever read. The stranger wrote it. {turn} He thanks her stiffly and moves towards the salad."
  who: "the professor"
  seemed: "the stranger is one of the caterers"
  is: "the stranger is the author of the paper"
  turns: ["She has just checked his badge against the author's name and found a match.", "His badge is turned backwards, and she assumes he is with the caterers."]
  asks:
  - ["Who does the professor think she is talking to?", "The paper's author", "One of the caterers", "An old student"]
  - ["Did she mean to criticise the author to his face?", "Yes, she knew who he was.", "No, she mistook who he was."]
- story: "Nasrin's flatmate usually welcomes her piano practice in the afternoons. Today he has come home early with a migraine and is lying in the dark. {turn} At three she begins the loudest piece she knows."
  who: "Nasrin"
  seemed: "Nasrin's flatmate is at the office"
  is: "Nasrin's flatmate is at home with a migraine"
  turns: ["She fetched him the ice pack herself and heard him beg for quiet.", "He crept in unseen, and she supposes he is at the office."]
  asks:
  - ["Where does Nasrin think her flatmate is?", "At home, unwell", "At the office", "On holiday"]
  - ["Is she being inconsiderate?", "Yes, she knows she is disturbing him.", "No, she cannot know she is disturbing him."]
- story: "The monastery lets guests talk at supper, except on one feast day a year, when all keep silent. Today is that day. {turn} Oren, a guest who would hate to offend, sits down first and wants the bread from the far end."
  who: "Oren"
  seemed: "guests are allowed to talk at supper"
  is: "today is the feast day when all must keep silent"
  turns: ["The guest master did not neglect to warn Oren.", "The guest master neglected to warn Oren, who chatted happily here last night."]
  asks:
  - ["What does Oren believe about speaking tonight?", "He believes it is not allowed.", "He believes it is allowed."]
  - ["Does he see any reason not to ask aloud?", "Yes", "No"]
- story: "Wilhelmina found an envelope on the hall table, slit it open and read the hospital results inside. They were her grown son's. {turn} He came in just as she was folding the page."
  who: "Wilhelmina"
  seemed: "the letter held Wilhelmina's own hospital results"
  is: "the letter held her son's hospital results"
  turns: ["It bore his full name, which she had studied for a good minute first.", "It was addressed only to 'W. Brandt', which is her name too, and she was awaiting results herself."]
  asks:
  - ["Whose letter did Wilhelmina think she was opening?", "Her son's", "Her own"]
  - ["Whose results were they?", "Her son's", "Her son's", "Her own"]
- story: "The foreman let the crew take offcuts home, until head office stopped it in May. In June, Bartek loaded a sack of oak ends into his van. {turn} Now the foreman has to decide what to say to him."
  who: "Bartek"
  seemed: "the crew are allowed to take offcuts home"
  is: "head office made taking offcuts home against the rules"
  turns: ["He hid it under a tarpaulin, remembering the memo he had signed.", "He had been on another site when the memo came, and nobody had mentioned it."]
  asks:
  - ["What did Bartek believe about taking the wood?", "He believed it was against the rules.", "He believed it was still a perk."]
  - ["What would be a fair response?", "A reprimand for knowingly breaking the rule", "Simply telling him the new rule", "A reward for following the new rule"]
- story: "Amaru gave his host a bunch of white chrysanthemums for her birthday. In her country they are only for graves. In his they mean long life. {turn} She took them with a frozen smile."
  who: "Amaru"
  seemed: "white chrysanthemums mean long life"
  is: "in his host's country white chrysanthemums are only for graves"
  turns: ["The florist had told him what they mean here, and he had said, 'Perfect.'", "The florist had wrapped them without comment, and he knew only his own custom."]
  asks:
  - ["What did Amaru think the flowers would suggest to her?", "A funeral", "Long life", "An apology"]
  - ["Did he know the gift could offend?", "Yes, he had been warned.", "No, he expected it to please."]
- story: "Josefa had agreed to save the seat beside her for Linnea. Then Linnea, delayed, messaged that she should give it up. {turn} When a handsome stranger asked whether it was free, Josefa moved her coat."
  who: "Josefa"
  seemed: "Linnea still wants the seat saved for her"
  is: "Linnea is delayed and said to give up the seat"
  turns: ["Josefa had just answered 'shame, ok'.", "Josefa's phone was switched off, and she expected Linnea any minute."]
  asks:
  - ["Did Josefa think she was letting Linnea down?", "No, she knew she had been released.", "Yes, she thought the promise still stood."]
  - ["Did Linnea still want the seat saved?", "No", "No", "Yes"]
