# Model-written.
- story: "Benedek left his trowel on the scaffold and climbed down for lunch. The foreman, clearing up, dropped it into the wheelbarrow beside the mixer. {turn} Now the mortar is ready and Benedek needs the trowel."
  who: "Benedek"
  seemed: "the trowel is on the scaffold"
  is: "the foreman dropped the trowel into the wheelbarrow"
  turns: ["Benedek watched him do it over his sandwich.", "Benedek was in a cafe two streets away at the time."]
  asks:
  - ["Where will Benedek look for the trowel?", "In the wheelbarrow", "On the scaffold", "In the mixer", "In his lunch bag"]
  - ["Will Benedek climb the scaffold to get it?", "No", "Yes"]
- story: "The jar in the holiday cottage is labelled SUGAR, but the last tenants filled it with salt. Ifeoma, who arrived this morning, wants to sweeten her tea and takes it down. {turn}"
  who: "Ifeoma"
  seemed: "the jar is filled with sugar"
  is: "the last tenants filled the jar with salt"
  turns: ["She puts a few grains on her tongue.", "She admires the painted lid."]
  asks:
  - ["What does Ifeoma think is in the jar?", "Salt", "Sugar", "Tea", "Flour"]
  - ["What is really in the jar?", "Salt", "Salt", "Sugar"]
- story: "Wanting the window desk to himself, Corwin told the new clerk, Pilar, that the office would be shut on Friday. It would be open as usual. {turn} On Thursday night she made her plans."
  who: "Pilar"
  seemed: "the office will be shut on Friday, as Corwin said"
  is: "Corwin lied and the office will be open on Friday"
  turns: ["The manager later told her Corwin had made it up.", "Pilar had no reason to doubt him and thanked him warmly."]
  asks:
  - ["What does Pilar believe about Friday?", "She believes the office will be open.", "She believes the office will be shut."]
  - ["Does Pilar think Corwin told her the truth?", "No", "Yes"]
- story: "Grandpa Anselm kept his toffees in the clock case. While he was out in the garden, little Runa moved them to her boot. {turn} Runa never turned round, and she skipped off sure that nobody had spotted her."
  who: "Anselm"
  seemed: "the toffees are in the clock case"
  is: "Runa moved the toffees to her boot"
  turns: ["He followed the whole theft through the window behind her.", "He was bent over his beans behind the shed."]
  asks:
  - ["Where does Anselm think the toffees are?", "In the boot", "In the clock case", "In the shed", "Among the beans"]
  - ["Where does Runa expect Anselm to look for them?", "In the clock case", "In the clock case", "In the boot"]
- story: "At the bus station, a voice announced that the Tartu coach would leave from bay two. Kaisa noted it. Ten minutes later a second announcement changed it to bay nine. {turn} She picks up her rucksack."
  who: "Kaisa"
  seemed: "the Tartu coach leaves from bay two"
  is: "the Tartu coach now leaves from bay nine"
  turns: ["Kaisa heard that one as well.", "By then Kaisa had loud music in her headphones and missed it."]
  asks:
  - ["Where does Kaisa expect the coach to be?", "Bay nine", "Bay two", "Bay ten", "Out in the street"]
  - ["What would Kaisa tell another passenger for Tartu?", "Go to bay nine.", "Go to bay two."]
- story: "{turn} Meanwhile her apprentice took the good shears off the hook where she had hung them and shut them in the button drawer. Later Madame Sorel, the dressmaker, spread out a length of silk and needed to cut it."
  who: "Madame Sorel"
  seemed: "the shears are on the hook"
  is: "the apprentice shut the shears in the button drawer"
  turns: ["The dressmaker spent the morning supervising her apprentice's every move.", "The dressmaker spent the morning across town at a fitting."]
  asks:
  - ["Where does Madame Sorel think the shears are?", "She thinks they are in the drawer.", "She thinks they are on the hook."]
  - ["What will she do first?", "Open the button drawer", "Reach for the hook", "Buy new shears", "Feel under the silk"]
- story: "An actor in a full police uniform is taking a break round the corner from a film set. Mr Adeyemi, whose bicycle has just been stolen, comes down the street looking for help. {turn}"
  who: "Mr Adeyemi"
  seemed: "the man in uniform is a police officer"
  is: "the man in uniform is only an actor"
  turns: ["He recognises the man as his neighbour, who acts for a living.", "He has never met the man, and no cameras are in sight."]
  asks:
  - ["What does Mr Adeyemi take the man for?", "An actor", "A police officer", "A bicycle thief", "A postman"]
  - ["Does he think the man has the power to arrest the thief as an officer?", "No", "Yes"]
- story: "I parked our van behind the bakery at dawn. At noon my business partner drove it to the church square and left it there. {turn} Now my shift is over and I have the keys in my hand."
  who: "the narrator"
  seemed: "the van is parked behind the bakery"
  is: "the partner left the van in the church square"
  turns: ["I answered her text about it with a thumbs-up.", "Her text about it never reached my phone."]
  asks:
  - ["Where do I expect to find the van?", "In the church square", "Behind the bakery", "At my partner's house", "At the garage"]
  - ["Where does my partner think the van is?", "In the church square", "In the church square", "Behind the bakery"]
- story: "A horse dealer at the autumn fair of 1840 swore to Widow Thrale that the grey mare was five years old. The mare was fifteen. {turn} Then the widow went off to describe the animal to her son."
  who: "the widow"
  seemed: "the mare is young, five years old"
  is: "the mare is fifteen and the dealer lied"
  turns: ["The widow, an expert, read the true age from the teeth.", "The widow, who knew nothing of horses, took him at his word."]
  asks:
  - ["How old does the widow think the mare is?", "Fifteen", "Five", "Two", "Forty"]
  - ["What will she tell her son?", "The dealer tried to cheat me.", "The dealer has a nice young mare."]
- story: "Teuila and Marc stowed the flare gun in the bow locker together. Later Marc moved it under the helm seat, while Teuila lay in her bunk with the door shut. {turn} Marc is now thinking about the safety drill."
  who: "Teuila"
  seemed: "the flare gun is in the bow locker"
  is: "Marc moved the flare gun under the helm seat"
  turns: ["At supper he told her where it was now, and she nodded.", "Neither has mentioned it since."]
  asks:
  - ["Where does Marc think Teuila will look for the flare gun?", "Under the helm seat", "In the bow locker", "In her bunk", "In the galley"]
  - ["Do the two have the same place in mind for it?", "Yes", "No"]
- story: "Nurse Halloran sets her mug of coffee on the desk. A porter knocks it over and replaces it with an identical lidded mug of tea. {turn} She reaches for the mug without lifting the lid."
  who: "Halloran"
  seemed: "the mug on the desk holds coffee"
  is: "the porter replaced the mug with a mug of tea"
  turns: ["She has not left the desk, and holds the mop while he explains the swap.", "She returns from the ward to a spotless desk, with the porter long gone."]
  asks:
  - ["What does Halloran expect to taste?", "She expects to taste tea.", "She expects to taste coffee."]
  - ["Will the first sip surprise her?", "No", "Yes"]
- story: "Pranksters turned the signpost at the fork so that the arm marked LAKE pointed left, toward the quarry. The lake lay to the right. Dagny came along with her towel, wanting a swim. {turn}"
  who: "Dagny"
  seemed: "the lake lies to the left"
  is: "the lake lies to the right"
  turns: ["She had walked to that lake every summer for thirty years.", "It was her first day in the valley and she had no map."]
  asks:
  - ["Which way does Dagny think the lake is?", "To the right", "To the left", "Back the way she came", "Straight over the fence"]
  - ["Where will her chosen path take her?", "To the lake", "To the quarry", "To the station", "To a farm"]
- story: "Yusuf slid his passport into the blue suitcase. His wife decided it would be safer in her handbag and put it there. {turn} At the check-in desk, the agent asks him for it."
  who: "Yusuf"
  seemed: "the passport is in the blue suitcase"
  is: "his wife put the passport in her handbag"
  turns: ["Yusuf held the handbag open for her.", "Yusuf was downstairs hailing a taxi, and she forgot to say."]
  asks:
  - ["Where does Yusuf think his passport is?", "In the handbag", "In the blue suitcase", "In the taxi", "On the desk"]
  - ["Where is the passport really?", "In the handbag", "In the handbag", "In the blue suitcase"]
- story: "Six-year-old Nilo's big sister told him that the brown cow gave chocolate milk. It gave ordinary white milk, of course. {turn} The next day the farmer offered him a covered cup, fresh from that very cow."
  who: "Nilo"
  seemed: "the brown cow gives chocolate milk"
  is: "the brown cow gives ordinary white milk"
  turns: ["Nilo had milked that cow himself and just rolled his eyes.", "Nilo believed everything his sister said."]
  asks:
  - ["What does Nilo expect in the cup?", "He expects white milk.", "He expects chocolate milk."]
  - ["What does his sister think the cow gives?", "White milk", "White milk", "Chocolate milk"]
- story: "The cashier secretly moves the spare key from the till, where she and the owner always keep it, to a vase. The owner watches on a camera in his office. {turn} The cashier goes back to counting coins."
  who: "the cashier"
  seemed: "the owner believes the key is still in the till"
  is: "the owner saw the key moved to the vase"
  turns: ["He says over the intercom, 'The vase is a good spot.'", "She has no idea the shop has cameras."]
  asks:
  - ["Where does the cashier think the owner believes the key is?", "In the vase", "In the till", "In his office", "Under the mat"]
  - ["Where will the owner look for the key?", "In the vase", "In the vase", "In the till"]
- story: "The shepherd Ilko penned his ram in the stone fold. In the evening his brother led it over to the barn. {turn} At sunrise a buyer arrived, and Ilko set off to fetch the animal."
  who: "Ilko"
  seemed: "the ram is in the stone fold"
  is: "his brother led the ram over to the barn"
  turns: ["Ilko saw it go in and bolted the door behind it.", "Ilko was already snoring in the hut and did not see it go."]
  asks:
  - ["Where does Ilko believe the ram is?", "He believes it is in the barn.", "He believes it is in the fold."]
  - ["Where will he take the buyer?", "To the barn", "To the stone fold", "To the river", "To the market"]
- story: "On Professor Lindqvist's shelf stands a fat volume with 'Tax Law' on its spine. It is hollow and holds a flask of brandy. {turn} A colleague asks her student Amadou what is between those covers."
  who: "Amadou"
  seemed: "the volume is a book about tax law"
  is: "the volume is hollow and holds a flask of brandy"
  turns: ["Her student once took it down and opened it.", "Her student has often dusted it but never opened it."]
  asks:
  - ["What does Amadou think is inside the volume?", "A flask of brandy", "Pages about tax law", "Love letters", "Banknotes"]
  - ["Does Amadou think he could study from it?", "No", "Yes"]
- story: "A scout miscounted in the fog and reported to Captain Oyelaran that the enemy had three ships. There were twelve. {turn} The captain then sat down to write to the admiral with the enemy's strength."
  who: "the captain"
  seemed: "the enemy has three ships, as the scout reported"
  is: "the scout miscounted and the enemy has twelve ships"
  turns: ["The fog lifted, and the captain counted every one of them herself.", "The fog stayed thick, and the scout had never been wrong before."]
  asks:
  - ["How many ships does the captain think the enemy has?", "Twelve", "Three", "None", "Twenty"]
  - ["Does she think the scout's report was correct?", "No", "Yes"]
- story: "Hana is planning a surprise party for her father, who was expecting a quiet birthday evening. He overhears her ordering the cake and inviting the guests. {turn} She goes on hiding balloons in the garage."
  who: "Hana"
  seemed: "her father expects a quiet birthday evening"
  is: "her father overheard and expects a party"
  turns: ["He sneezes, and she finds him behind the door, grinning and confessing.", "He tiptoes away and never lets on."]
  asks:
  - ["What does Hana think her father expects?", "She thinks he expects a party.", "She thinks he expects a quiet evening."]
  - ["What does her father actually expect?", "A party", "A party", "A quiet evening"]
- story: "The cat had her kittens in the laundry basket. On Monday she carried them to the wardrobe while Efrain watched. On Tuesday she carried them under the stairs. {turn} On Wednesday he wants to show them to a friend."
  who: "Efrain"
  seemed: "the kittens are in the wardrobe"
  is: "the cat carried the kittens under the stairs"
  turns: ["Efrain crept along behind her that time too.", "Efrain has been away at camp since Monday night, with no news from home."]
  asks:
  - ["Where will Efrain look for the kittens?", "Under the stairs", "In the wardrobe", "In the laundry basket", "In the garden"]
  - ["Will he find them in the first place he tries?", "Yes", "No"]
- story: "Between rehearsals, the second oboist borrows Wen's pencil from her music stand and leaves it on the piano. {turn} When the conductor calls out a new marking, Wen needs to write it down."
  who: "Wen"
  seemed: "the pencil is on her music stand"
  is: "the oboist borrowed the pencil and left it on the piano"
  turns: ["Wen, who never left her chair, followed the pencil with her eyes the whole way.", "Wen, coming back from the canteen, notices only that someone has opened a window."]
  asks:
  - ["Where does Wen think her pencil is?", "On the piano", "On her music stand", "In the oboe case", "With the conductor"]
  - ["Does Wen know that the pencil was borrowed?", "Yes", "No"]
- story: "The pears in the hotel lobby's fruit bowl are made of wax, and are very well done. A hungry guest named Tiberiu has been waiting beside them for his room. {turn} His daughter asks if there is anything to eat."
  who: "Tiberiu"
  seemed: "the pears in the bowl are real fruit"
  is: "the pears are made of wax"
  turns: ["He has already scraped one with his thumbnail and found out what it is.", "He has been admiring their colour from his armchair."]
  asks:
  - ["What does Tiberiu think about the pears?", "He thinks they are made of wax.", "He thinks they are real fruit."]
  - ["Can the pears really be eaten?", "No", "No", "Yes"]
- story: "In a Lisbon print shop in 1755, Gaspar left the corrected proofs on the press. The master locked them in the oak chest for the night. {turn} Next morning Gaspar was first in and wanted to finish them."
  who: "Gaspar"
  seemed: "the proofs are on the press"
  is: "the master locked the proofs in the oak chest"
  turns: ["Gaspar held the candle for him as he did so.", "Gaspar had gone home an hour before."]
  asks:
  - ["Where does Gaspar expect the proofs to be?", "In the oak chest", "On the press", "In the stove", "At the master's house"]
  - ["Will Gaspar think he needs the key to the chest?", "Yes", "No"]
- story: "My flatmate told me he had spent Saturday at the library. In fact he had been at the races. {turn} When his mother rang and asked where he had been, I answered as honestly as I could."
  who: "the narrator"
  seemed: "the flatmate spent Saturday at the library"
  is: "the flatmate spent Saturday at the races"
  turns: ["I had spotted him live on television, cheering by the finishing post.", "He is a studious type, and I never questioned it."]
  asks:
  - ["Where do I think he spent Saturday?", "At the races", "At the library", "At his mother's", "In bed"]
  - ["What did I tell his mother?", "He was at the races.", "He was at the library."]
- story: "Two prospectors buried their gold under a pine. At night Jethro dug it up and hid it in the well, while Amaru watched from the tent. {turn} At breakfast both talked only about the weather."
  who: "Jethro"
  seemed: "Amaru slept and believes the gold is under the pine"
  is: "Amaru watched the gold being hidden in the well"
  turns: ["Their eyes met over the well, and Jethro knew he was caught.", "Amaru kept up a steady snore, which fooled Jethro completely."]
  asks:
  - ["Where does Jethro think Amaru believes the gold is?", "In the well", "Under the pine", "In the tent", "In the river"]
  - ["Does Jethro think his secret is safe?", "No", "Yes"]
- story: "Priyanka puts her samples in the upper freezer. That evening it starts to leak, and a technician transfers everything to the basement freezer. {turn} She comes in early the next day to run her tests."
  who: "Priyanka"
  seemed: "the samples are in the upper freezer"
  is: "a technician transferred the samples to the basement freezer"
  turns: ["She reads his email about it on the train home.", "His email about it sits unopened in her spam folder."]
  asks:
  - ["Where does Priyanka think her samples are?", "She thinks they are in the basement freezer.", "She thinks they are in the upper freezer."]
  - ["Where would the technician look for them?", "In the basement freezer", "In the basement freezer", "In the upper freezer"]
- story: "The sign on the barber's door still says CLOSED, because he forgot to flip it when he opened up. Lorcan, who badly needs a trim, stops across the road and reads it. {turn}"
  who: "Lorcan"
  seemed: "the barber's shop is closed"
  is: "the barber's shop is open"
  turns: ["Just then the barber leans out and shouts that there is a chair free.", "The blinds are down and the street is silent."]
  asks:
  - ["What does Lorcan believe about the shop?", "He believes it is open.", "He believes it is closed."]
  - ["Does Lorcan expect he can get a haircut there right now?", "Yes", "No"]
- story: "Before the match, Zsofia stood her own racket against the bench. A clubmate took it by mistake and left his own, the same model, in its place. {turn} She walks on court with the racket from the bench."
  who: "Zsofia"
  seemed: "the racket from the bench is her own"
  is: "the racket from the bench is her clubmate's"
  turns: ["She has found his name scratched on the handle.", "She had her back turned, and the two feel just alike."]
  asks:
  - ["Whose racket does Zsofia think she is holding?", "Her clubmate's", "Her own", "The umpire's", "Her coach's"]
  - ["What will she say if asked whether it is hers?", "No, this one is someone else's.", "Yes, this one is mine."]
- story: "For a joke, the old hands at the sawmill told young Eero that wages were handed out at the boiler house. They were paid at the front office. {turn} On payday he went to collect his money."
  who: "Eero"
  seemed: "wages are handed out at the boiler house"
  is: "wages are paid at the front office"
  turns: ["His aunt, the bookkeeper, had warned him of the joke and told him the right place.", "They kept such straight faces that he wrote it on his hand to be sure."]
  asks:
  - ["Where does Eero expect to be paid?", "At the front office", "At the boiler house", "At the bank", "In the log yard"]
  - ["Will the joke work on him?", "No", "Yes"]
- story: "Mrs Okonjo hides her son's birthday kite on top of the wardrobe. That afternoon the boy climbs on a chair and discovers it. {turn} At dinner he puts on a puzzled face and asks what he is getting."
  who: "Mrs Okonjo"
  seemed: "her son does not know what the present is"
  is: "her son has discovered that the present is a kite"
  turns: ["She glimpses him holding it, and slips away smiling.", "She is at work, and he leaves no trace."]
  asks:
  - ["What does Mrs Okonjo think about her son?", "She thinks he knows what the present is.", "She thinks he does not know what the present is."]
  - ["What does the boy expect to get?", "A kite", "A kite", "A chair", "A bicycle"]
- story: "The fishmonger priced his mackerel at eight coins in the morning, when Nasrin walked by and read the slate. At three he cut the price to five. {turn} At home that evening she counts out money for one."
  who: "Nasrin"
  seemed: "a mackerel costs eight coins"
  is: "the fishmonger cut the price to five coins"
  turns: ["She read the slate again at four.", "She took another road home and did not pass the stall again."]
  asks:
  - ["What does Nasrin think a mackerel costs?", "Five coins", "Eight coins", "Three coins", "Thirteen coins"]
  - ["What is the price now?", "Five coins", "Five coins", "Eight coins"]
- story: "Aboard the orbital station, Commander Ruiz clips her torque wrench to the galley wall. {turn} An engineer unclips it, uses it, and straps it inside the airlock. An hour later Ruiz has a bolt to tighten."
  who: "Ruiz"
  seemed: "the wrench is clipped to the galley wall"
  is: "an engineer strapped the wrench inside the airlock"
  turns: ["Then she spends the shift at the engineer's elbow, checking each thing he does.", "Then she seals herself in her sleep pod for a nap."]
  asks:
  - ["Where will Ruiz look for the wrench?", "Inside the airlock", "On the galley wall", "In the cockpit", "In the greenhouse"]
  - ["What would she tell a crewmate who wanted it?", "It is in the airlock.", "It is on the galley wall."]
- story: "Auntie Bisi keeps her frozen pepper stew in an old vanilla ice cream tub. Her nephew Tunde, visiting for the first time, finds the tub in the freezer on a hot afternoon. {turn}"
  who: "Tunde"
  seemed: "the tub holds vanilla ice cream"
  is: "the tub holds frozen pepper stew"
  turns: ["He prises up the lid and sniffs.", "He reads the lid and runs happily for a spoon."]
  asks:
  - ["What does Tunde think the tub holds?", "Pepper stew", "Vanilla ice cream", "Ice cubes", "Frozen peas"]
  - ["What does Auntie Bisi think the tub holds?", "Pepper stew", "Pepper stew", "Vanilla ice cream"]
- story: "Old Fenwick lays his spectacles on the arm of the sofa. His granddaughter, afraid they will be sat on, puts them on the mantelpiece. {turn} Then the newspaper drops through the door and he wants to read it."
  who: "Fenwick"
  seemed: "the spectacles are on the arm of the sofa"
  is: "his granddaughter put the spectacles on the mantelpiece"
  turns: ["He is not asleep at all, and thanks her for it.", "He is fast asleep, and wakes only after she has gone."]
  asks:
  - ["Where does Fenwick think his spectacles are?", "He thinks they are on the mantelpiece.", "He thinks they are on the sofa arm."]
  - ["Where will he reach first?", "To the mantelpiece", "To the sofa arm", "Into his pocket", "Under the newspaper"]
- story: "A caller tells Mrs Vasquez that he is from her bank and needs her card number. He is a swindler. {turn} She asks him to hold on, and her husband wants to know who is on the line."
  who: "Mrs Vasquez"
  seemed: "the caller is from her bank"
  is: "the caller is a swindler after her money"
  turns: ["She read about this very trick yesterday and recognises every word.", "He is so polite that no doubt enters her head."]
  asks:
  - ["Who does Mrs Vasquez think is calling?", "A swindler", "A bank employee", "Her nephew", "A doctor"]
  - ["What will she tell her husband?", "It is someone after our money.", "It is someone from the bank."]
- story: "The queen's cupbearer swapped her wine for plain grape juice, on the physician's secret orders. The queen observed it all in a mirror. {turn} He carried the goblet across the hall and bowed."
  who: "the cupbearer"
  seemed: "the queen expects wine in the goblet"
  is: "the queen observed the swap and expects grape juice"
  turns: ["She called out, 'Juice again, is it?' and he blushed.", "She gave no sign, and he thought himself very deft."]
  asks:
  - ["What does the cupbearer think the queen expects in the goblet?", "Grape juice", "Wine", "Water", "Milk"]
  - ["What does the queen expect in the goblet?", "Grape juice", "Grape juice", "Wine"]
- story: "Kofi chained his bicycle by the school gate. During lessons the caretaker, who had to paint the railings, unbolted the whole rack and wheeled everything behind the gym. {turn} The last bell has just rung."
  who: "Kofi"
  seemed: "the bicycle is chained by the school gate"
  is: "the caretaker wheeled the bicycle behind the gym"
  turns: ["Kofi watched the whole job from the science room.", "Kofi was sitting an exam in a room with no windows."]
  asks:
  - ["Where does Kofi expect his bicycle to be?", "Behind the gym", "By the gate", "At home", "In the car park"]
  - ["Is Kofi in for a shock when he goes to get it?", "No", "Yes"]
- story: "The owner of the Hotel Belvedere likes to weed the flower beds in torn overalls. A salesman, Mr Quist, arrives hoping to meet the owner and finds her kneeling in the mud. {turn}"
  who: "Mr Quist"
  seemed: "the woman in torn overalls is a gardener"
  is: "the woman in torn overalls is the owner"
  turns: ["He knows her face at once from the hotel brochure.", "He has no idea what the owner looks like, and asks her where her boss is."]
  asks:
  - ["Who does Mr Quist think the woman is?", "He thinks she is the owner.", "He thinks she is a gardener."]
  - ["Does he believe he has found the person he came for?", "Yes", "No"]
- story: "Marisol put the wedding rings in the top drawer of the vestry desk. The priest thought better of it and moved them to the safe. {turn} Now the organ has started and she hurries off to fetch them."
  who: "Marisol"
  seemed: "the rings are in the top drawer"
  is: "the priest moved the rings to the safe"
  turns: ["He whispered as much to her in the porch.", "She was outside pinning on buttonholes, and no one told her."]
  asks:
  - ["Where does Marisol think the rings are?", "In the safe", "In the top drawer", "On the organ", "On the altar"]
  - ["Where are the rings now?", "In the safe", "In the safe", "In the top drawer"]
- story: "The village paper printed by mistake that Ludmila's marrow had come second at the show. It had won. Her cousin Radek, who always trusts the paper, read the item. {turn} Now he is writing her a card."
  who: "Radek"
  seemed: "Ludmila's marrow came second at the show"
  is: "Ludmila's marrow won first place at the show"
  turns: ["But he had been one of the judges, and had handed her the cup himself.", "He has had no other news of the show."]
  asks:
  - ["Where does Radek think the marrow was placed?", "First", "Second", "Third", "Last"]
  - ["What will he write?", "Well done on being the winner.", "Well done on being runner-up."]
- story: "At cards, Ottavio holds four kings. When he turns to call the waiter, his opponent Greta takes a good look at his hand. {turn} He turns back to the table and considers his bet."
  who: "Ottavio"
  seemed: "Greta does not know his cards"
  is: "Greta looked at his hand and knows his cards"
  turns: ["He catches her at it in the polished coffee pot.", "He notices only that the waiter has a new moustache."]
  asks:
  - ["What does Ottavio believe about Greta?", "He believes she knows his cards.", "He believes she does not know his cards."]
  - ["What does Greta think he holds?", "Four kings", "Four kings", "Four aces", "Nothing of value"]
- story: "The coach rang round on Monday to move practice from five o'clock to six, and Sunniva took the call. On Tuesday he rang round again to make it seven. {turn} She is packing her kit."
  who: "Sunniva"
  seemed: "practice starts at six o'clock"
  is: "the coach moved practice to seven o'clock"
  turns: ["Her little brother answered that time and passed it straight on.", "Her little brother answered that time and never passed it on."]
  asks:
  - ["When does Sunniva think practice starts?", "At seven", "At six", "At five", "At eight"]
  - ["For what time will she aim to be there?", "Seven o'clock", "Six o'clock", "Five o'clock", "Noon"]
- story: "I am a beekeeper, and I left my smoker on the orchard wall. My neighbour borrowed it and afterwards put it in my greenhouse. {turn} This morning the bees are cross and I need it quickly."
  who: "the narrator"
  seemed: "the smoker is on the orchard wall"
  is: "the neighbour put the smoker in the greenhouse"
  turns: ["I was picking apples nearby and saw where he put it.", "I was at the dentist and saw none of this."]
  asks:
  - ["Where do I think the smoker is?", "In the greenhouse", "On the orchard wall", "At my neighbour's", "Beside the hives"]
  - ["Will I have to hunt around for it?", "No", "Yes"]
- story: "The clock in the waiting room stopped at ten past two. It is now three. Bashir, who has been dozing, wakes and looks up at it. {turn} A woman beside him asks the time."
  who: "Bashir"
  seemed: "the time is ten past two"
  is: "the clock has stopped and it is now three o'clock"
  turns: ["He then checks his own watch, which he knows is exact.", "He has no watch or phone, and assumes it is running."]
  asks:
  - ["What time does Bashir think it is?", "Three o'clock", "Ten past two", "Noon", "Half past four"]
  - ["Will he give the woman the right time?", "Yes", "No"]
- story: "In a caravan camp near Bukhara, the merchant Farrukh packed his saffron in the red saddlebag. His partner shifted it to the black one to balance the camel. {turn} At the next town a cook asked to buy some."
  who: "Farrukh"
  seemed: "the saffron is in the red saddlebag"
  is: "his partner shifted the saffron to the black saddlebag"
  turns: ["Farrukh helped him tie it in.", "Farrukh was away at the well, filling the waterskins."]
  asks:
  - ["Where does Farrukh believe the saffron is?", "He believes it is in the black bag.", "He believes it is in the red bag."]
  - ["What will he open for the cook?", "The black saddlebag", "The red saddlebag", "His purse", "A cooking pot"]
- story: "Imogen broke the lamp with a ball and told her father the dog had knocked it over. {turn} He swept up the pieces without a word, and later her mother asked him what had happened."
  who: "the father"
  seemed: "the dog knocked the lamp over"
  is: "Imogen broke the lamp with a ball"
  turns: ["He had been on the stairs, with a clear view of her throw.", "The dog was always bumping into things, so it made perfect sense to him."]
  asks:
  - ["Who does the father think broke the lamp?", "Imogen", "The dog", "Her mother", "The cleaner"]
  - ["Who really broke the lamp?", "Imogen", "Imogen", "The dog"]
- story: "A spy named Verhoeven knew that the courier expected the film to be under the park bench. He moved it to a hollow tree. The courier was watching from a rooftop. {turn} Verhoeven lit a cigarette and waited."
  who: "Verhoeven"
  seemed: "the courier expects the film under the park bench"
  is: "the courier saw the film moved to the hollow tree"
  turns: ["Verhoeven spotted her up there, her binoculars trained on the tree.", "Verhoeven was certain she was still on the night train."]
  asks:
  - ["Where does Verhoeven expect the courier to go for the film?", "To the hollow tree", "To the park bench", "To the embassy", "To the tobacconist"]
  - ["Where will the courier go for the film?", "To the hollow tree", "To the hollow tree", "To the park bench"]
- story: "Thandeka saves the budget in the folder called Drafts. Her colleague drags it into the folder called Final. {turn} Minutes before the meeting, the director asks Thandeka to bring the budget up on the screen."
  who: "Thandeka"
  seemed: "the budget is in the folder called Drafts"
  is: "her colleague dragged the budget into the folder called Final"
  turns: ["Thandeka is leaning over his shoulder and says, 'Yes, put it there.'", "Thandeka is out at lunch, and the system sends no alerts."]
  asks:
  - ["Which folder does Thandeka think holds the budget?", "Final", "Drafts", "Trash", "Downloads"]
  - ["Will she open the right folder first?", "Yes", "No"]
- story: "A crate stencilled BANANAS stands on the quay at Guayaquil. It is really packed with smuggled radios. {turn} The docker, Ignacio, heaves it onto his trolley, and the tally clerk asks him what he has there."
  who: "Ignacio"
  seemed: "the crate is packed with bananas"
  is: "the crate is packed with smuggled radios"
  turns: ["A slat has come loose, and the docker has had a good look inside.", "It is nailed tight and weighs the same as all the fruit crates."]
  asks:
  - ["What does Ignacio think he is moving?", "He thinks he is moving radios.", "He thinks he is moving bananas."]
  - ["If he answers honestly, what will he say?", "Radios", "Bananas", "Coffee", "Nails"]
- story: "At nursery, Mei tucked her toy rabbit into the doll's pram. Another child pulled it out and buried it in the sandpit. {turn} At home time, Mei's father told her to go and get her rabbit."
  who: "Mei"
  seemed: "the rabbit is in the doll's pram"
  is: "another child buried the rabbit in the sandpit"
  turns: ["Mei stood at the edge and howled at him for doing it.", "Mei was indoors washing paint off her hands."]
  asks:
  - ["Where will Mei look for the rabbit?", "In the sandpit", "In the pram", "In her father's car", "On the slide"]
  - ["Does Mei expect the rabbit to be sandy?", "Yes", "No"]
- story: "On the first of April, Joaquin tells his wife that it has snowed overnight. The morning is warm and dry. {turn} She sits on the bed, deciding what to put on her feet."
  who: "Joaquin's wife"
  seemed: "it has snowed overnight and the ground is snowy"
  is: "the morning is warm and the ground is dry"
  turns: ["She has already been out on the sunny balcony.", "The shutters are closed, she has forgotten the date, and she groans about shovelling."]
  asks:
  - ["What does his wife believe?", "She believes the ground is dry.", "She believes the ground is snowy."]
  - ["Does she think she needs snow boots?", "No", "Yes"]
- story: "Every night, a retired sailor secretly mends his neighbour Alma's fishing nets. She has always credited her son, as the sailor knows. Last night she spied the sailor at work from her attic. {turn}"
  who: "the sailor"
  seemed: "Alma credits her son with the mending"
  is: "Alma has found out that the sailor mends the nets"
  turns: ["This morning she took him a pie and thanked him for the mending.", "She has kept it to herself, and he never looked up."]
  asks:
  - ["Who does the sailor think Alma credits with the mending?", "The sailor himself", "Her son", "The harbour master", "Her sister"]
  - ["Does the sailor think he has been found out?", "Yes", "No"]
- story: "The museum's jade horse was moved from the lobby to the east gallery in May, and the guide Anouk helped carry it. In June it was moved to the vault. {turn} In July a friend asks her where it is."
  who: "Anouk"
  seemed: "the jade horse is in the east gallery"
  is: "the jade horse was moved to the vault"
  turns: ["She signed the form for that move too.", "She has been trekking abroad since late May, out of all contact."]
  asks:
  - ["Where does Anouk think the horse is?", "In the vault", "In the east gallery", "In the lobby", "In the gift shop"]
  - ["What will she tell her friend?", "It is down in the vault.", "It is in the east gallery."]
- story: "Chef Dimitriou leaves his stock cooling on the back stove. The dishwasher needs the space and carries the pot into the cold room. {turn} An order for risotto comes in, and the chef grabs a ladle."
  who: "the chef"
  seemed: "the stock is on the back stove"
  is: "the dishwasher carried the stock into the cold room"
  turns: ["The chef holds the cold room door for him.", "The chef is out in the alley, arguing with a supplier."]
  asks:
  - ["Where does the chef think the stock is?", "He thinks it is in the cold room.", "He thinks it is on the back stove."]
  - ["Where does the dishwasher think the stock is?", "In the cold room", "In the cold room", "On the back stove"]
- story: "A stage dagger with a soft rubber blade lies on the dressing table, painted to shine exactly like steel. The theatre's new cleaner, Oksana, comes in with her bucket and stops short. {turn}"
  who: "Oksana"
  seemed: "the dagger has a dangerous steel blade"
  is: "the dagger has a soft rubber blade"
  turns: ["She picks it up and bends the blade double.", "She backs off without touching it, muttering that someone could lose a finger."]
  asks:
  - ["What does Oksana think the blade is made of?", "Rubber", "Steel", "Glass", "Wood"]
  - ["Does she think it is dangerous?", "No", "Yes"]
- story: "Brother Aldric left his pot of blue ink on the scriptorium sill. Fearing frost, a novice set it by the kitchen hearth. {turn} After dawn prayers, Aldric went to get it so as to finish a capital letter."
  who: "Aldric"
  seemed: "the ink is on the scriptorium sill"
  is: "a novice set the ink by the kitchen hearth"
  turns: ["Aldric, warming his feet there, nodded his approval.", "Aldric had already retired to his cell, and the novice kept his vow of silence."]
  asks:
  - ["Where does Aldric expect to find the ink?", "By the hearth", "On the sill", "In the chapel", "In the cellar"]
  - ["Which room will he go to?", "The kitchen", "The scriptorium", "The library", "The infirmary"]
- story: "The landlord assures Farida that the brown patch on the ceiling is just spilled paint. It comes from a leaking pipe. {turn} That evening she describes the flat to her sister over the phone."
  who: "Farida"
  seemed: "the brown patch is just spilled paint"
  is: "the brown patch comes from a leaking pipe"
  turns: ["While he is downstairs, she climbs up and finds the pipe dripping on it.", "She finds him honest and turns her attention to the cupboards."]
  asks:
  - ["What does Farida think caused the patch?", "She thinks a leak caused it.", "She thinks paint caused it."]
  - ["What really caused the patch?", "A leaking pipe", "A leaking pipe", "Spilled paint", "Smoke"]
- story: "My brother and I agreed to keep our savings in the piano stool. One night, from the dark landing, I watched him move them into his guitar case. {turn} At breakfast he passed me the toast."
  who: "the brother"
  seemed: "the narrator believes the savings are in the piano stool"
  is: "the narrator watched the savings go into the guitar case"
  turns: ["I switched on the light and asked why he had chosen the guitar case.", "I did not make a sound, and he never looked my way."]
  asks:
  - ["Where does my brother think I believe the savings are?", "In the guitar case", "In the piano stool", "At the bank", "On the landing"]
  - ["Where do I believe the savings are?", "In the guitar case", "In the guitar case", "In the piano stool"]
- story: "{turn} During that time a hotel maid picked his watch up from the bedside table, where he had put it, and laid it in the wardrobe safe. Afterwards Mr Nakagawa began dressing for dinner and wanted it."
  who: "Mr Nakagawa"
  seemed: "the watch is on the bedside table"
  is: "a maid laid the watch in the wardrobe safe"
  turns: ["Mr Nakagawa stayed in his room all afternoon, keeping a close eye on the cleaning.", "Mr Nakagawa spent all afternoon at the beach."]
  asks:
  - ["Where does Mr Nakagawa think his watch is?", "In the safe", "On the bedside table", "In the bathroom", "At reception"]
  - ["What will he do to get it?", "He will open the safe.", "He will go to the bedside table."]
- story: "The plumber fitted the taps the wrong way round in the guest bathroom, so the red one runs cold and the blue one hot. Leocadia is staying there. {turn} Now she wants hot water to wash her face."
  who: "Leocadia"
  seemed: "the red tap runs hot"
  is: "the blue tap runs hot and the red one cold"
  turns: ["She has used both every day for a month.", "She has only just arrived and has touched neither."]
  asks:
  - ["Which tap does Leocadia expect to run hot?", "The blue one", "The red one", "Both of them", "Neither of them"]
  - ["What will come out of the tap she chooses?", "Hot water", "Cold water"]
- story: "Ranger Whitlock moored the canoe at the north jetty. Two students borrowed it and tied it up by the old mill. {turn} Toward dusk she gets a call about a stranded swimmer and runs for the canoe."
  who: "Whitlock"
  seemed: "the canoe is moored at the north jetty"
  is: "two students tied the canoe up by the old mill"
  turns: ["They radioed to say where it was, and she replied, 'Got it.'", "They radioed to say where it was, but her radio was switched off."]
  asks:
  - ["Where does Whitlock think the canoe is?", "She thinks it is by the old mill.", "She thinks it is at the north jetty."]
  - ["Where will she run?", "To the old mill", "To the north jetty", "To the campsite", "To the south beach"]
- story: "To get out of a spelling test, Arvid held the thermometer against the radiator and told his grandmother he had a fever. He was perfectly well. {turn} She went to telephone the school."
  who: "the grandmother"
  seemed: "Arvid is ill with a fever"
  is: "Arvid faked the fever and is perfectly well"
  turns: ["She had watched the radiator trick through the crack of the door.", "She had been down in the kitchen, and the reading frightened her."]
  asks:
  - ["What does the grandmother believe about Arvid?", "She believes he is well.", "She believes he is ill."]
  - ["Is she worried about his health?", "No", "Yes"]
- story: "Delphine has told her boss she is at the dentist, but she is at a job interview. Her boss, passing the glass-walled room, sees her being interviewed. {turn} Back at work, she hangs up her coat."
  who: "Delphine"
  seemed: "her boss believes she was at the dentist"
  is: "her boss saw her at the job interview"
  turns: ["He taps on the glass, and she looks up in horror.", "She has her back to the glass, and he walks on and says nothing."]
  asks:
  - ["Where does Delphine think her boss believes she was?", "At an interview", "At the dentist", "At the gym", "At home"]
  - ["Does she think her excuse has held?", "No", "Yes"]
- story: "The lighthouse keeper's hens got out on Sunday, and his daughter Signe shut them back in. While she was at supper, a gust opened the coop and they got out again. {turn} Her father asks where they are."
  who: "Signe"
  seemed: "the hens are shut in the coop"
  is: "the hens got out again and are loose outside"
  turns: ["She has just watched them file past the kitchen window.", "The curtains were drawn, and she heard only the sea."]
  asks:
  - ["Where does Signe think the hens are?", "Loose outside", "In the coop", "Up the lighthouse", "In the boat"]
  - ["Where are the hens really?", "Loose outside", "Loose outside", "In the coop"]
- story: "The magician Zoltan loads a dove into his top hat before the show. His assistant finds the bird unwell and puts a rabbit in instead. {turn} On stage, he rolls up his sleeve and reaches for the hat."
  who: "Zoltan"
  seemed: "a dove is in the top hat"
  is: "his assistant put a rabbit in the hat instead"
  turns: ["She tells him in the wings, and he changes his patter.", "The curtain rises before she can get word to him."]
  asks:
  - ["What does Zoltan expect to pull out?", "A rabbit", "A dove", "A scarf", "A bunch of flowers"]
  - ["What will he promise the audience?", "Here comes something with fur.", "Here comes something with feathers."]
- story: "At the garden centre, a packet printed with sunflowers was filled with pumpkin seeds by mistake. Mr Baptiste, who cannot tell one seed from another, bought it and sowed the lot. {turn} Nothing has come up yet."
  who: "Mr Baptiste"
  seemed: "the packet was filled with sunflower seeds"
  is: "the packet was filled with pumpkin seeds"
  turns: ["The shop has since rung him to explain the mix-up.", "He has heard nothing from the shop since."]
  asks:
  - ["What does Mr Baptiste expect to grow?", "Pumpkins", "Sunflowers", "Beans", "Roses"]
  - ["What will really grow?", "Pumpkins", "Pumpkins", "Sunflowers"]
- story: "On a night train to Lviv, Halyna put her boots under the lower berth. The attendant lifted them onto the luggage rack so that he could sweep. {turn} As the train slows for her stop, she needs them."
  who: "Halyna"
  seemed: "the boots are under the lower berth"
  is: "the attendant lifted the boots onto the luggage rack"
  turns: ["Halyna had not slept a wink and missed nothing he did.", "Halyna slept through it with a scarf over her eyes."]
  asks:
  - ["Where will Halyna look for her boots?", "On the luggage rack", "Under the lower berth", "In the corridor", "Under her pillow"]
  - ["Does she know the attendant handled her boots?", "Yes", "No"]
- story: "A herald bribed by the enemy told Lord Maurin that the bridge had fallen. It stood unharmed. The only other crossing was a slow ford. {turn} Maurin called for his horse, meaning to cross by the quickest way."
  who: "Maurin"
  seemed: "the bridge has fallen, leaving only the ford"
  is: "the bridge is standing unharmed"
  turns: ["Maurin had just looked down on the bridge from his tower, and knew a lie when he heard one.", "Maurin trusted the herald like a brother."]
  asks:
  - ["What does Maurin believe about the bridge?", "He believes it is standing.", "He believes it has fallen."]
  - ["Where will he ride?", "To the bridge", "To the ford", "To the abbey", "To the coast"]
- story: "Two students put a rubber spider in Ms Achterberg's desk, where she normally keeps only chalk. She watches them through the door pane. {turn} She walks in, and the two wait for her to open the drawer."
  who: "the pair of students"
  seemed: "Ms Achterberg expects only chalk in the drawer"
  is: "Ms Achterberg watched them put the rubber spider in her desk"
  turns: ["They both notice her face at the glass while the spider is still in their hands.", "They are too busy giggling to glance at the door."]
  asks:
  - ["What do the students think she expects in the drawer?", "They think she expects a rubber spider.", "They think she expects only chalk."]
  - ["Does Ms Achterberg know about the spider?", "Yes", "Yes", "No"]
- story: "Rustam, a taxi driver, keeps his change in the glovebox. Cleaning the cab on Sunday, his daughter moves it to the door pocket. {turn} On Monday his first passenger pays with a large note."
  who: "Rustam"
  seemed: "the change is in the glovebox"
  is: "his daughter moved the change to the door pocket"
  turns: ["Rustam is polishing the windscreen and sees her do it.", "Rustam is at the football and does not see her do it."]
  asks:
  - ["Where does Rustam think the change is?", "In the door pocket", "In the glovebox", "In the boot", "Under the seat"]
  - ["Where will he reach?", "Into the door pocket", "Into the glovebox", "Behind the sun visor", "Into his coat"]
- story: "The twins Ansa and Birte are identical, except that Ansa always wears a green scarf. Today Birte has borrowed it. The postman, who goes by the scarf, meets her at the gate. {turn}"
  who: "the postman"
  seemed: "the twin at the gate is Ansa"
  is: "the twin at the gate is Birte"
  turns: ["She tells him at once that she has her sister's scarf on.", "She just smiles and holds out her hand for the letters."]
  asks:
  - ["Who does the postman think he has met?", "He thinks he has met Birte.", "He thinks he has met Ansa."]
  - ["Who is really at the gate?", "Birte", "Birte", "Ansa"]
- story: "At the dig, Dr Mansour laid a bronze coin in tray four. A volunteer took it to be photographed and left it in the camera tent. {turn} Now a reporter has come, and Dr Mansour wants to show it off."
  who: "Dr Mansour"
  seemed: "the coin is in tray four"
  is: "a volunteer left the coin in the camera tent"
  turns: ["Dr Mansour went along too, and told him to leave it there.", "Dr Mansour was deep in the far trench and noticed only that the wind was rising."]
  asks:
  - ["Where does Dr Mansour think the coin is?", "In the camera tent", "In tray four", "In the jeep", "At the museum"]
  - ["Will she lead the reporter straight to the coin?", "Yes", "No"]
- story: "A stallholder told me the amber beads were ancient and real. They were plastic. {turn} I bought them anyway because I liked the colour, and that night I wrote down in my diary what I had got."
  who: "the narrator"
  seemed: "the beads are real ancient amber"
  is: "the beads are plastic fakes"
  turns: ["I am a jeweller, and one touch told me what they were.", "I believed every word and thought them a bargain."]
  asks:
  - ["What do I think the beads are made of?", "Plastic", "Amber", "Glass", "Bone"]
  - ["What did I write?", "Bought some pretty fakes today.", "Bought some real amber today."]
- story: "Ewan and his sister Catriona both left the ferry tickets on the dresser. Ewan later put them in his coat, alone in the room. Catriona saw him from the yard. {turn} Now it is time to leave."
  who: "Ewan"
  seemed: "Catriona mistakenly believes the tickets are on the dresser"
  is: "Catriona saw him put the tickets in his coat"
  turns: ["She called, 'Good, keep them in your coat,' and he waved.", "He had no notion she was out there."]
  asks:
  - ["Where does Ewan think Catriona believes the tickets are?", "In his coat", "On the dresser", "In the yard", "On the ferry"]
  - ["Does Ewan think she is mistaken about the tickets?", "No", "Yes"]
- story: "The bell at the mountain school rings once for lunch and once more, later, for home time. Pemba heard the first bell and ate. {turn} Now, just after the second bell, a visitor asks him whether the school day is over."
  who: "Pemba"
  seemed: "the bell has rung only once, for lunch"
  is: "the bell has rung twice, for lunch and home time"
  turns: ["He was in the yard when it rang again, and covered his ears at the din.", "He has no watch, and was far off by the roaring stream when it rang again."]
  asks:
  - ["How many times does Pemba think the bell has rung today?", "Twice", "Once", "Three times", "Not at all"]
  - ["How many times has it really rung?", "Twice", "Twice", "Once"]
- story: "Lucinda hung her red coat on the first peg at the dance hall. When the pegs filled up, the doorman carried it to the upstairs office. {turn} At midnight the band packed up and she went for her coat."
  who: "Lucinda"
  seemed: "the coat is on the first peg"
  is: "the doorman carried the coat to the upstairs office"
  turns: ["She passed him on the stairs and asked where he was taking it, and he told her.", "She was in the middle of a tango in the next room."]
  asks:
  - ["Where does Lucinda think her coat is?", "She thinks it is in the office.", "She thinks it is on the first peg."]
  - ["Will she go upstairs first?", "Yes", "No"]
- story: "Outside the farmhouse hangs a board reading BEWARE OF THE DOG. The dog died years ago, and the only animal there is a tortoise. A delivery driver called Sipho pulls up with a parcel. {turn}"
  who: "Sipho"
  seemed: "there is a dog behind the gate"
  is: "the only animal there is a tortoise"
  turns: ["He is the farmer's nephew and eats there every Sunday.", "He has never been there before, and reaches nervously for a stick."]
  asks:
  - ["What animal does Sipho expect behind the gate?", "A tortoise", "A dog", "A bull", "A goose"]
  - ["Is Sipho afraid of being bitten by a dog there?", "No", "Yes"]
- story: "Ines, a painter, leaves a jar of clean water by her easel. Her studio mate takes it and sets down a matching jar of clear spirit. {turn} Ines, whose nose is blocked with a cold, picks up her brush."
  who: "Ines"
  seemed: "the jar by her easel holds clean water"
  is: "the jar by her easel now holds clear spirit"
  turns: ["Ines watches him fill it from the spirit can and make the swap.", "Ines is out on the landing, signing for a parcel."]
  asks:
  - ["What does Ines think is in the jar by her easel?", "Spirit", "Water", "Glue", "Varnish"]
  - ["What does her studio mate think is in it?", "Spirit", "Spirit", "Water"]
- story: "A passer-by, honestly confused, tells Matthias that the consulate is on Linden Street. It is on Harbour Road. {turn} Matthias has twenty minutes before it closes, and he waves down a cab."
  who: "Matthias"
  seemed: "the consulate is on Linden Street"
  is: "the consulate is on Harbour Road"
  turns: ["Matthias then rings the consulate, which gives him the correct address.", "Matthias, a stranger in the city, gratefully writes it down."]
  asks:
  - ["Where does Matthias think the consulate is?", "He thinks it is on Harbour Road.", "He thinks it is on Linden Street."]
  - ["Where will he ask the driver to go?", "Harbour Road", "Linden Street", "The airport", "His hotel"]
- story: "Little Paloma has learned that it is her father who leaves coins under her pillow, not a fairy: she peeped last night. {turn} Tonight another tooth is out, and he is hunting for a coin."
  who: "the father"
  seemed: "Paloma expects a fairy to leave the coin"
  is: "Paloma has learned that her father leaves the coins"
  turns: ["At breakfast she told him flatly that she knew it was him.", "She has gone on chattering about the fairy, and he suspects nothing."]
  asks:
  - ["Who does the father think Paloma expects to bring the coin?", "Her father", "A fairy", "The dentist", "Her teacher"]
  - ["Who does Paloma expect to bring it?", "Her father", "Her father", "A fairy"]
- story: "In the fire station, Bronwen sets her helmet on the bench. The lieutenant, doing his inspection, puts it up in the cab of the engine. {turn} Moments later the alarm goes and she sprints for her helmet."
  who: "Bronwen"
  seemed: "the helmet is on the bench"
  is: "the lieutenant put the helmet in the cab"
  turns: ["Bronwen is sitting in that cab and takes it from his hands.", "Bronwen is upstairs in the shower."]
  asks:
  - ["Where does Bronwen think her helmet is?", "In the cab", "On the bench", "In her locker", "In the lieutenant's office"]
  - ["What would she shout if someone offered to grab it?", "It is in the cab!", "It is on the bench!"]
- story: "For the baking contest, Gulnara has made a cake that looks exactly like a leather boot, laces and all. She leaves it on the kitchen table. Her uncle comes in from the fields and finds it there. {turn}"
  who: "the uncle"
  seemed: "the thing on the table is a leather boot"
  is: "the thing on the table is a cake"
  turns: ["He spent last night helping her ice it.", "He knows nothing of the contest, and grumbles about footwear on the furniture."]
  asks:
  - ["What does the uncle think is on the table?", "He thinks it is a cake.", "He thinks it is a boot."]
  - ["Does he think it can be eaten?", "Yes", "No"]
- story: "In 1962, a switchboard operator named Doreen put her sandwich in the filing cabinet. The supervisor found it and moved it to the staff pantry. {turn} At one o'clock Doreen pulled off her headset, hungry."
  who: "Doreen"
  seemed: "the sandwich is in the filing cabinet"
  is: "the supervisor moved the sandwich to the staff pantry"
  turns: ["The supervisor told her sharply where it had gone.", "Doreen, facing her board, was busy with calls and missed the whole thing."]
  asks:
  - ["Where will Doreen look for her sandwich?", "In the pantry", "In the filing cabinet", "In her handbag", "Under the switchboard"]
  - ["Where is the sandwich?", "In the pantry", "In the pantry", "In the filing cabinet"]
- story: "An angler, wanting the best pool for himself, tells Tomasz that the trout are all below the weir. They are all above it. {turn} Tomasz shoulders his rod, keen to catch his supper."
  who: "Tomasz"
  seemed: "the trout are all below the weir"
  is: "the trout are all above the weir"
  turns: ["Tomasz has just counted dozens above the weir and none below, and knows the man for a fibber.", "Tomasz is new to the river and takes this for friendly advice."]
  asks:
  - ["Where does Tomasz think the trout are?", "He thinks they are above the weir.", "He thinks they are below the weir."]
  - ["Where will he fish?", "Above the weir", "Below the weir", "In the sea", "In the village pond"]
- story: "The night guard, Olamide, naps through his shift and reports that he has been patrolling. One night the manager comes in and finds him asleep. {turn} In the morning he hands her his usual report."
  who: "Olamide"
  seemed: "the manager believes he patrolled all night"
  is: "the manager came in and found him asleep"
  turns: ["He wakes to find her standing over him, arms folded.", "She leaves on tiptoe, and he wakes much later with nothing disturbed."]
  asks:
  - ["What does Olamide think the manager believes?", "He thinks she believes he was sleeping.", "He thinks she believes he patrolled all night."]
  - ["Does he expect the report to fool her?", "No", "Yes"]
- story: "The gym changed its door code from 1100 to 2468 in spring, and Renzo learned the new one. In autumn it was changed again, to 7531. {turn} Tonight he stands at the keypad."
  who: "Renzo"
  seemed: "the door code is 2468"
  is: "the door code was changed to 7531"
  turns: ["He got that notice too and memorised it.", "He has been away since summer, and the notice went to his old address."]
  asks:
  - ["What does Renzo think the code is?", "7531", "2468", "1100", "9999"]
  - ["Will the door open on his first try?", "Yes", "No"]
- story: "Achieng spread her maize to dry on the flat roof. Clouds gathered, and her mother-in-law swept it into sacks and stored it in the granary. {turn} Now Achieng needs a bowlful for grinding."
  who: "Achieng"
  seemed: "the maize is drying on the flat roof"
  is: "her mother-in-law stored the maize in the granary"
  turns: ["Achieng carried the last sack in herself.", "Achieng was at the market, and has come home without meeting anyone."]
  asks:
  - ["Where does Achieng think the maize is?", "In the granary", "On the roof", "At the mill", "In the field"]
  - ["What will she do with her bowl?", "She will take it to the granary.", "She will take it up to the roof."]
- story: "The library's back wall has a door painted on it so skilfully that even the handle seems to stand out. Behind the paint is solid brick. Casimir is looking for a way out. {turn}"
  who: "Casimir"
  seemed: "the back wall has a real door leading out"
  is: "the door is only a painting on solid brick"
  turns: ["He spots it and smiles, having painted it himself.", "He spots it from across the room on his first visit, and is relieved."]
  asks:
  - ["What does Casimir take it for?", "A painting", "A real door", "A window", "A mirror"]
  - ["Will he try to leave through it?", "No", "Yes"]
- story: "I left my crutches leaning on the piano at my cousin's party. Someone making room for dancing stood them in the hall closet. {turn} When my taxi came, I asked a boy to fetch them for me."
  who: "the narrator"
  seemed: "the crutches are leaning on the piano"
  is: "someone stood the crutches in the hall closet"
  turns: ["From the sofa I saw exactly where they went.", "I was out on the terrace with my back to the house and saw nothing."]
  asks:
  - ["Where do I believe my crutches are?", "In the hall closet", "By the piano", "In the taxi", "In the kitchen"]
  - ["Where will I send the boy?", "To the hall closet", "To the piano", "To the garage", "To the bedroom"]
- story: "The hospital desk mixed up two records and told Mr Petrosyan that his new grandchild was a boy. The baby is a girl. {turn} He stops at the gift shop to choose a card."
  who: "Mr Petrosyan"
  seemed: "his new grandchild is a boy"
  is: "his new grandchild is a girl"
  turns: ["His daughter rang a minute later and put him right.", "He has not spoken to anyone else yet."]
  asks:
  - ["What does Mr Petrosyan believe?", "He believes he has a granddaughter.", "He believes he has a grandson."]
  - ["What does the baby's mother believe she has had?", "A girl", "A girl", "A boy"]
- story: "A kitchen boy in a Kyoto inn chipped the best tea bowl and turned the chip to the wall. The innkeeper saw it happen through a gap in the screen. {turn} That evening she asked him to lay the table."
  who: "the boy"
  seemed: "the innkeeper believes the bowl is undamaged"
  is: "the innkeeper saw that the bowl got chipped"
  turns: ["She slid the screen open at once and asked to see the chip.", "She withdrew without a sound, and he believed he had been alone."]
  asks:
  - ["What does the boy think the innkeeper believes about the bowl?", "That it is chipped", "That it is undamaged", "That it is stolen", "That it is sold"]
  - ["Does the innkeeper know the bowl is chipped?", "Yes", "Yes", "No"]
- story: "Veterinarian Solveig put the ginger cat in cage one after its operation. Her assistant moved it to cage six, nearer the heater. {turn} The owner arrives, and Solveig leads him through to the cages."
  who: "Solveig"
  seemed: "the cat is in cage one"
  is: "her assistant moved the cat to cage six"
  turns: ["Solveig had not gone into surgery yet, and helped lift it across.", "Solveig was in surgery, and the chart was never updated."]
  asks:
  - ["Where does Solveig expect the cat to be?", "In cage six", "In cage one", "In cage three", "In the waiting room"]
  - ["What will she say to the owner?", "Your cat is in cage six.", "Your cat is in cage one."]
- story: "A king of old used to walk the market in a beggar's rags. One day he stopped at the stall of a baker named Idris and asked for a crust. {turn} Idris handed him a loaf."
  who: "Idris"
  seemed: "the man in rags is a poor beggar"
  is: "the man in rags is the king"
  turns: ["Idris had served ten years at the palace and knew that face instantly.", "Idris noticed only the holes in the poor fellow's shoes."]
  asks:
  - ["Who does Idris think he is feeding?", "The king", "A beggar", "Another baker", "A soldier"]
  - ["Does Idris believe the man is poor?", "No", "Yes"]
- story: "Noor's bookmark is at chapter twelve of the long novel she has just put down. Her flatmate borrows the book from the hammock and leaves it on the fridge. {turn} After supper Noor wants to read on."
  who: "Noor"
  seemed: "the novel is in the hammock"
  is: "her flatmate left the novel on the fridge"
  turns: ["Noor comes across it there while cooking, and lets it lie.", "Noor is out jogging, and eats supper at a friend's before coming home."]
  asks:
  - ["Where does Noor think the novel is?", "She thinks it is on the fridge.", "She thinks it is in the hammock."]
  - ["Where will she go for it?", "To the fridge", "To the hammock", "To the library", "To her flatmate's room"]
- story: "Hoping to be the only one at the audition, Lysander texts his rival Bao that it has been cancelled. It is going ahead. {turn} On the morning itself, Bao's alarm rings at seven."
  who: "Bao"
  seemed: "the audition has been cancelled"
  is: "the audition is going ahead"
  turns: ["Bao checks with the director, who says nothing has changed.", "Bao texts back, 'What a shame, thanks for saving me the trip.' He means it."]
  asks:
  - ["What does Bao believe about the audition?", "He believes it is going ahead.", "He believes it is cancelled."]
  - ["What does Lysander believe about the audition?", "That it is going ahead", "That it is going ahead", "That it is cancelled"]
- story: "Ravi pretends to his wife that he still cannot swim, while taking secret lessons to surprise her. One day she sees him from the pool's gallery, swimming a whole length. {turn} Their seaside holiday starts tomorrow."
  who: "Ravi"
  seemed: "his wife believes he still cannot swim"
  is: "his wife has seen that he can swim"
  turns: ["She cheers so loudly that he stops and waves to her.", "She slips out unnoticed and keeps quiet."]
  asks:
  - ["What does Ravi think his wife believes?", "He thinks she believes he can swim.", "He thinks she believes he cannot swim."]
  - ["Does he still expect his swimming to surprise her?", "No", "Yes"]
- story: "At the auction, a walnut desk was knocked down to a dentist while Philippa watched. The dentist could not pay, so it was offered again and sold to a bishop. {turn} Later a friend asks her who got it."
  who: "Philippa"
  seemed: "the desk was sold to the dentist"
  is: "the desk was offered again and sold to the bishop"
  turns: ["Philippa never left her seat until the very end.", "Philippa had left for her train right after the first sale."]
  asks:
  - ["Who does Philippa think got the desk?", "The bishop", "The dentist", "The auctioneer", "Her friend"]
  - ["Will her answer be correct?", "Yes", "No"]
- story: "At the polar base, Jorunn stores her chocolate in the radio hut. The cook comes upon it and locks it in the medical chest, away from the dogs. {turn} That night she badly wants a piece."
  who: "Jorunn"
  seemed: "the chocolate is in the radio hut"
  is: "the cook locked the chocolate in the medical chest"
  turns: ["Jorunn lends him her key to the chest for the purpose.", "Jorunn is forty kilometres out on the ice, and nobody mentions it on her return."]
  asks:
  - ["Where will Jorunn look for the chocolate?", "In the medical chest", "In the radio hut", "In the kennels", "On the sledge"]
  - ["Where would the cook say it is?", "In the medical chest", "In the medical chest", "In the radio hut"]
- story: "My grandfather's violin case has held no violin for years; he keeps his fishing reels in it. Yesterday he carried it onto the tram and sat beside a schoolgirl he had never met. {turn}"
  who: "the schoolgirl"
  seemed: "the case holds a violin"
  is: "the case holds fishing reels"
  turns: ["He opened it on his knees and showed her everything inside.", "He kept it shut on his knees, and she asked if he played in an orchestra."]
  asks:
  - ["What does the schoolgirl think is in the case?", "Fishing reels", "A violin", "Sandwiches", "Tram tickets"]
  - ["What will she tell her mother?", "I met a man with fishing gear.", "I met a man with a violin."]
- story: "Mechanic Dario puts the keys of the blue hatchback on the office hook. His boss takes the car round the block and drops the keys in the tool chest. {turn} The customer comes to collect it."
  who: "Dario"
  seemed: "the keys are on the office hook"
  is: "his boss dropped the keys in the tool chest"
  turns: ["Dario is sorting spanners in that chest and sees them land.", "Dario is under a lorry in the other bay and sees nothing of this."]
  asks:
  - ["Where does Dario think the keys are?", "He thinks they are in the tool chest.", "He thinks they are on the hook."]
  - ["Where will he go to get them?", "To the tool chest", "To the office hook", "To the hatchback", "To the customer"]
- story: "At camp, the older girls told Wilhelmina that the hooting in the woods was a ghost. It was an owl. {turn} That night it started up again, and her tent mate asked her what it was."
  who: "Wilhelmina"
  seemed: "the hooting in the woods is a ghost"
  is: "the hooting in the woods is an owl"
  turns: ["Wilhelmina had already found the bird with her torch and watched it hoot.", "Wilhelmina swallowed the story whole."]
  asks:
  - ["What does Wilhelmina think is hooting?", "An owl", "A ghost", "A train", "One of the older girls"]
  - ["What will she answer?", "It is only a bird.", "It is a ghost."]
- story: "The jeweller's clerk, Mattis, swaps a diamond in the window for glass. The jeweller sees him do it from a cafe opposite. {turn} When she comes back, Mattis is polishing the counter."
  who: "Mattis"
  seemed: "the jeweller believes a diamond is in the window"
  is: "the jeweller saw him put glass in the window"
  turns: ["Mattis looks up, glass in hand, straight into her furious stare.", "Mattis believes she is at the bank, far across town."]
  asks:
  - ["What does Mattis think the jeweller believes is in the window?", "A piece of glass", "A diamond", "A ruby", "Nothing at all"]
  - ["What does the jeweller believe is in the window?", "A piece of glass", "A piece of glass", "A diamond"]
- story: "On a Roman farm, the steward Felix left the wax tablets with the accounts in the olive store. The mistress sent a girl to put them in the dining room. {turn} At sundown he had a sale to enter."
  who: "Felix"
  seemed: "the tablets are in the olive store"
  is: "a girl moved the tablets to the dining room"
  turns: ["The girl met Felix on the way and told him her errand.", "Felix was out in the far vineyard all day and spoke to no one."]
  asks:
  - ["Where does Felix think the tablets are?", "In the dining room", "In the olive store", "In the stable", "In the bath house"]
  - ["Does Felix know that the tablets were moved?", "Yes", "No"]
- story: "The envelope on Quentin's mat is brown and stamped FINAL DEMAND, just like a real bill. His sister, a joker, has put concert tickets in it. He carries it into the kitchen. {turn}"
  who: "Quentin"
  seemed: "the envelope holds a real bill"
  is: "his sister put concert tickets in the envelope"
  turns: ["He slits it open and tips everything out on the table.", "He props it unopened against the kettle and frets about his bank balance."]
  asks:
  - ["What does Quentin think he has been sent?", "He thinks he has been sent tickets.", "He thinks he has been sent a bill."]
  - ["What was really in the envelope?", "Concert tickets", "Concert tickets", "A bill", "A birthday card"]
- story: "A spring in the desert is marked as sweet water on every map, but it turned salty last year. The surveyor Leilani reaches it with her map and two empty cans. {turn}"
  who: "Leilani"
  seemed: "the spring is sweet water, as the map says"
  is: "the spring has turned salty and the map is wrong"
  turns: ["She dips a finger, licks it and spits.", "She has not yet tasted it, and is delighted at how clear it looks."]
  asks:
  - ["What does Leilani think the water is like?", "Salty", "Sweet", "Boiling", "Frozen"]
  - ["Does she still trust what the map says about the spring?", "No", "Yes"]
- story: "The baby woke at midnight, and Henrike got up to feed him. He woke once more at four, and her husband saw to him. {turn} At breakfast, before the couple have talked, her mother rings to ask about the night."
  who: "Henrike"
  seemed: "the baby woke only once, at midnight"
  is: "the baby woke twice, at midnight and at four"
  turns: ["Henrike lay listening to the crying until it stopped.", "Henrike, in earplugs by then, never stirred."]
  asks:
  - ["How often does Henrike think the baby woke?", "Twice", "Once", "Four times", "Not at all"]
  - ["How often did the baby really wake?", "Twice", "Twice", "Once"]
- story: "Before the parade, drummer Kwabena leaves his sticks on the bandstand steps. A steward gathers them up and drops them in the lost property box. {turn} The leader blows her whistle for everyone to get ready."
  who: "Kwabena"
  seemed: "the sticks are on the bandstand steps"
  is: "a steward dropped the sticks in the lost property box"
  turns: ["Kwabena, stuck in the costume queue, sees where they end up.", "Kwabena, inside the costume tent, notices only that his hat is too tight."]
  asks:
  - ["Where will Kwabena look for his sticks?", "In the lost property box", "On the bandstand steps", "Inside his drum", "On the bus"]
  - ["What would he tell a friend sent to fetch them?", "Try the lost property box.", "Try the bandstand steps."]
- story: "Oriane tells her grandson that the patties on his plate are beef, because he refuses to eat vegetables. She made them from mushrooms. {turn} He clears the plate, and his father asks what he had for lunch."
  who: "the boy"
  seemed: "the patties are made from beef"
  is: "Oriane made the patties from mushrooms"
  turns: ["He watched her chop and shape them from under the table, and is not fooled.", "They taste just like beef to him, and he was out playing while she cooked."]
  asks:
  - ["What does the boy think he ate?", "Mushrooms", "Beef", "Fish", "Chicken"]
  - ["Has Oriane's fib worked?", "No", "Yes"]
- story: "Two climbers, Saskia and Temur, pack the stove in the yellow bag. While Temur is off fetching snow, Saskia repacks it in the grey bag. He sees this from the ridge. {turn} Later he offers to make tea."
  who: "Saskia"
  seemed: "Temur believes the stove is still in the yellow bag"
  is: "Temur saw the stove repacked in the grey bag"
  turns: ["He shouts down, 'Grey bag, good idea!' and she laughs.", "She never looks up, and supposes he is out of sight."]
  asks:
  - ["Which bag does Saskia expect Temur to open?", "She expects him to open the grey bag.", "She expects him to open the yellow bag."]
  - ["Does Saskia think she needs to tell him where the stove is?", "No", "Yes"]
- story: "A bottle in the boatyard shed still carries its lemonade label, though the owner has refilled it with rainwater for the battery. Yevgenia, hired this morning and very thirsty, spots it on the shelf. {turn}"
  who: "Yevgenia"
  seemed: "the bottle holds sweet lemonade"
  is: "the owner refilled the bottle with rainwater"
  turns: ["The owner calls over to tell her exactly what he put in it.", "Nobody is about, and she licks her lips at the picture of lemons."]
  asks:
  - ["What does Yevgenia think is in the bottle?", "Rainwater", "Lemonade", "Varnish", "Diesel"]
  - ["Does she expect it to taste sweet?", "No", "Yes"]
