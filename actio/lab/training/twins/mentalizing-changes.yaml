# Model-written.
- story: "Ngozi pegged out the sheets at dawn, and by noon they were bone dry. She left them hanging and went indoors. Then a short, fierce shower soaked them through. {turn} Now she wants to make the beds."
  who: "Ngozi"
  seemed: "the sheets are bone dry"
  is: "a shower has soaked the sheets through"
  turns: ["She watched it helplessly from the upstairs window.", "She napped through the whole thing."]
  asks:
  - ["What state does Ngozi think the sheets are in?", "Wet", "Dry", "Torn"]
  - ["Will Ngozi be surprised when she touches the sheets?", "No", "Yes"]
- story: "The night porter set the lobby thermostat to twenty-two degrees and started his crossword. At two, a software update put it back to sixteen. {turn} A minute later a guest rings down to ask about the setting."
  who: "the porter"
  seemed: "the thermostat is set to twenty-two degrees"
  is: "an update has put the thermostat back to sixteen"
  turns: ["The porter saw the new number flash up.", "The porter did not see the display change."]
  asks:
  - ["What does the porter believe about the thermostat?", "He believes it is set to sixteen.", "He believes it is set to twenty-two."]
  - ["What number will he give the guest?", "Sixteen", "Twenty-two", "Thirty", "Ten"]
- story: "Ilse counted twelve dumplings onto a tray and went to the far end of the garden for chives. {turn} The dachshund climbed onto a stool and ate four, one after another. Ilse is now walking back up the path."
  who: "Ilse"
  seemed: "there are twelve dumplings on the tray"
  is: "the dachshund has eaten four dumplings, leaving eight"
  turns: ["From there she watched the dog through the open kitchen door.", "A tall hedge stood between her and the house."]
  asks:
  - ["How many dumplings does Ilse expect to find?", "Eight", "Twelve"]
  - ["How many dumplings are really on the tray?", "Eight", "Eight", "Twelve"]
- story: "Captain Rourke tied his dinghy to the north jetty before lunch. To make room for a dredger, the harbour crew towed it round to the fuel dock. {turn} He pays his bill and sets off to row home."
  who: "Rourke"
  seemed: "the dinghy is tied to the north jetty"
  is: "the dinghy has been towed to the fuel dock"
  turns: ["The crew rang him to say where they had put it.", "The crew rang him, but only about his overdue fees."]
  asks:
  - ["Where does Rourke think his dinghy is?", "He thinks it is at the fuel dock.", "He thinks it is at the north jetty."]
  - ["Where will Rourke go first?", "He will go to the fuel dock.", "He will go to the north jetty.", "He will go to the repair shed."]
- story: "I charged my camera battery to full the night before the wedding. In the morning my nephew borrowed the camera and filmed his hamster until it died. {turn} Now the bride is arriving, and I reach into my bag."
  who: "the narrator"
  seemed: "the camera battery is fully charged"
  is: "the nephew has run the camera battery flat"
  turns: ["He confessed in the car, too late for me to recharge it.", "He slipped it back without a word to me."]
  asks:
  - ["What do I assume about the battery?", "It is flat.", "It is full."]
  - ["Do I expect the camera to switch on?", "No", "Yes"]
- story: "In 1840 a miller named Aldous rode to market over a sound wooden bridge. That afternoon a floating oak smashed its middle span. {turn} At dusk he starts home. He always takes the bridge if he can, since the ford is miles further."
  who: "Aldous"
  seemed: "the wooden bridge is sound"
  is: "a floating oak has smashed the bridge"
  turns: ["He heard the town crier announce the damage.", "No word of it had reached the market."]
  asks:
  - ["What does Aldous think of the bridge?", "He thinks it is broken.", "He thinks it is sound."]
  - ["Which way will he head?", "To the ford", "To the bridge", "To the coast"]
- story: "Priyamvada filled the office flask with coffee and went to a meeting. A colleague finished it, rinsed the flask and refilled it with mint tea. {turn} Afterwards a visitor points at the flask and asks her what it holds."
  who: "Priyamvada"
  seemed: "the flask is filled with coffee"
  is: "the flask has been refilled with mint tea"
  turns: ["She noticed him doing so through the glass wall.", "She noticed only that someone had wiped the counter."]
  asks:
  - ["What does Priyamvada think is in the flask?", "Mint tea", "Coffee", "Cocoa", "Nothing"]
  - ["What will she tell the visitor?", "She will say it holds mint tea.", "She will say it holds coffee."]
- story: "Old Baatar latched the goat pen and sat down to mend a saddle. {turn} The biggest goat worked the latch up with its horn, and the gate swung wide. His wife calls from the tent to ask about the gate."
  who: "Baatar"
  seemed: "the gate of the pen is latched shut"
  is: "a goat has worked the gate wide open"
  turns: ["He had the pen in full view and kept his eye on it.", "He was very deaf and had his back to the pen."]
  asks:
  - ["What does Baatar believe about the gate?", "He believes it is open.", "He believes it is shut."]
  - ["Will he tell his wife that the gate is shut?", "No", "Yes"]
- story: "Lucienne, a potter, left a finished vase on the rack in perfect condition. A passing lorry shook the wall, and the vase tipped over and cracked. {turn} A buyer is now on the phone, asking about it."
  who: "Lucienne"
  seemed: "the vase is in perfect condition"
  is: "the vase has tipped over and cracked"
  turns: ["Lucienne stood it up again and ran her thumb along the damage.", "Lucienne has been out all day and is unaware of this."]
  asks:
  - ["What condition does Lucienne think the vase is in?", "Cracked", "Flawless"]
  - ["How will she describe it, if she is honest?", "As damaged", "As undamaged", "As stolen"]
- story: "Tevita read on the departures board that his flight would leave from gate 6. While he was eating noodles, the agent, Marisol, moved it to gate 19. {turn} He wipes his chin and picks up his bag."
  who: "Tevita"
  seemed: "the flight leaves from gate 6"
  is: "the flight has been moved to gate 19"
  turns: ["He heard her announcement clearly.", "His headphones drowned out her announcement."]
  asks:
  - ["Which gate does Tevita think his flight leaves from?", "Gate 19", "Gate 6"]
  - ["Which gate does Marisol think it leaves from?", "Gate 19", "Gate 19", "Gate 6"]
- story: "Henrike banked up the stove in the mountain hut until it roared, then went out to the woodshed. Snow slid down the chimney and put the fire out. {turn} She trudges back with numb fingers."
  who: "Henrike"
  seemed: "the fire is roaring in the stove"
  is: "snow has put the fire out"
  turns: ["Her brother came to the shed to tell her it had gone out.", "She saw nothing but the logs she was stacking."]
  asks:
  - ["What does Henrike expect to find?", "She expects a dead fire.", "She expects a burning fire."]
  - ["How will she react on opening the stove?", "She will find it just as she expected.", "She will be taken aback."]
- story: "The programme that Mr Okabe bought last week names Vera Lindt as tonight's soloist. This afternoon she sprained her wrist, and Paulo Serra took her place. {turn} The lights dim, and the stage is still empty."
  who: "Mr Okabe"
  seemed: "Vera Lindt is tonight's soloist"
  is: "Paulo Serra has taken over as tonight's soloist"
  turns: ["Mr Okabe could not miss the huge notice about it in the foyer.", "Mr Okabe came in late and missed the notice about it."]
  asks:
  - ["Whom does Mr Okabe expect to play the solo?", "Paulo Serra", "Vera Lindt", "Nobody"]
  - ["Will the soloist's entrance puzzle him?", "No", "Yes"]
- story: "Six-year-old Wanjiru put her snowball in a bowl on the porch, sure it would keep. The day turned warm and it melted to water. {turn} At supper she promises to show her grandfather what is in the bowl."
  who: "Wanjiru"
  seemed: "the bowl holds a snowball"
  is: "the snowball has melted to water"
  turns: ["She poked a finger in the bowl just before supper.", "She has been in the windowless playroom since, and thinks it is still freezing out."]
  asks:
  - ["What does Wanjiru think the bowl holds?", "Water", "A snowball", "Milk"]
  - ["Does she expect to be able to throw a snowball from it?", "No", "Yes"]
- story: "Dmitri, an electrician, cut the power to the attic circuit and went to his van for cable. The homeowner, wanting light, switched it on again. {turn} Dmitri, who never knowingly touches a live wire, comes back in."
  who: "Dmitri"
  seemed: "the attic circuit is dead, with the power cut"
  is: "the attic circuit is switched on and live again"
  turns: ["She met him on the step and said what she had done.", "She met him on the step and offered him a biscuit, nothing more."]
  asks:
  - ["What does Dmitri believe about the attic circuit?", "He believes it is live.", "He believes it is dead."]
  - ["Does he think the power needs cutting again?", "Yes", "No"]
- story: "Amparo hung her spare key on a nail under the eaves. A jackdaw pulled it off and dropped it in the rain barrel. {turn} That evening she locks herself out and needs the spare."
  who: "Amparo"
  seemed: "the spare key is hanging on the nail"
  is: "a jackdaw has dropped the key in the rain barrel"
  turns: ["She saw it splash in and decided to fish it out some other day.", "She was at the dentist's at the time."]
  asks:
  - ["Where does Amparo think the spare key is?", "In the rain barrel", "On the nail", "Under the mat"]
  - ["What will she do first?", "She will reach into the barrel.", "She will reach up to the nail."]
- story: "The baker, Yusuf, put his loaves in a hot oven and set a timer for forty minutes. Five minutes in, the gas ran out, leaving the dough raw. {turn} Now the timer rings in the shop."
  who: "Yusuf"
  seemed: "the loaves have baked in a hot oven"
  is: "the gas has run out, leaving the loaves raw"
  turns: ["He found the oven cold and has been waiting for a new cylinder ever since.", "He has been serving at the front and has no idea."]
  asks:
  - ["What does Yusuf think about the loaves?", "He thinks they are raw.", "He thinks they are baked."]
  - ["What state are the loaves really in?", "They are raw.", "They are raw.", "They are baked."]
- story: "Signe checked her account on Monday and found ninety crowns. On Tuesday an unexpected tax refund brought it up to five thousand. {turn} On Wednesday she stands admiring a coat that costs eight hundred."
  who: "Signe"
  seemed: "the account holds only ninety crowns"
  is: "a refund has brought the account up to five thousand crowns"
  turns: ["She read the bank's message twice.", "The bank's message went to a phone she no longer owns."]
  asks:
  - ["How much does Signe think is in her account?", "Five thousand crowns", "Ninety crowns", "Eight hundred crowns"]
  - ["Does she think she has enough there for the coat?", "Yes", "No"]
- story: "{turn} Earlier that morning he had honed his best chisel until it could shave hair. Then the apprentice used it to scrape cement and left it blunt. Now Mateus needs a keen edge for a dovetail."
  who: "Mateus"
  seemed: "the best chisel is sharp enough to shave hair"
  is: "the apprentice has left the best chisel blunt"
  turns: ["Mateus the joiner had just scolded his apprentice for ruining a chisel, his best one.", "Mateus the joiner had just returned from three hours at the timber yard and spoken to nobody."]
  asks:
  - ["What does Mateus think of his best chisel?", "He thinks it is blunt.", "He thinks it is sharp."]
  - ["What does he plan to do with it first?", "Sharpen it", "Cut the joint", "Sell it"]
- story: "A legionary named Crispus filled his waterskin to the neck and strapped it to the mule. A thorn pierced it, and every drop ran out along the road. {turn} At the noon halt a comrade begs him for a drink."
  who: "Crispus"
  seemed: "the waterskin is full to the neck"
  is: "a thorn has pierced the waterskin and it is empty"
  turns: ["Crispus noticed the skin hanging flat and cursed.", "Crispus, marching far ahead, noticed only his blisters."]
  asks:
  - ["What does Crispus believe about the waterskin?", "It is empty.", "It is full."]
  - ["What will the generous Crispus say?", "Sorry, there is none left.", "Help yourself, there is plenty."]
- story: "We painted the park bench on Friday, and I knew it was dry by Sunday. On Monday morning my workmate gave it a second coat. {turn} An hour later a lady in white asks me whether she can sit there."
  who: "the narrator"
  seemed: "the paint on the bench is dry"
  is: "the bench is wet with a second coat of paint"
  turns: ["I held the tin for him.", "I was mowing on the other side of the hill and knew nothing of it."]
  asks:
  - ["What do I think about the paint?", "I think it is wet.", "I think it is dry."]
  - ["What will I tell the lady?", "To keep off it", "To go ahead and sit"]
- story: "Nurse Adaeze settled Mr Pell in room 3 and went on her break. When the ceiling began to drip, orderlies wheeled him to room 8. {turn} It is time to take him his tablets."
  who: "Adaeze"
  seemed: "Mr Pell is in room 3"
  is: "Mr Pell has been wheeled to room 8"
  turns: ["She cut her break short to push his drip stand for them.", "Nobody updated the chart or spoke to her."]
  asks:
  - ["Where does Adaeze think Mr Pell is?", "Room 8", "Room 3", "At home"]
  - ["Where will she carry the tablets?", "She will carry them to room 8.", "She will carry them to room 3."]
- story: "Farid had fresh milk in the fridge when he left for a week offshore. His flatmate, Joon, unplugged the fridge by mistake and later gagged at the sour bottle. {turn} Farid comes home hungry for cereal."
  who: "Farid"
  seemed: "the fridge has been running and the milk is fresh"
  is: "the fridge has been off and the milk is sour"
  turns: ["Joon texted him a warning, and he replied with a groan.", "Joon was too embarrassed to mention it."]
  asks:
  - ["What does Farid assume about the fridge?", "He assumes it has been off.", "He assumes it has been running."]
  - ["What does Joon think of the milk?", "It is sour.", "It is sour.", "It is fresh."]
- story: "Before the interval, Cosima tuned her harp perfectly. A stagehand, thinking the pegs looked untidy, twisted a dozen of them into line. {turn} The bell rings for the second half, and she walks towards the instrument."
  who: "Cosima"
  seemed: "the harp is perfectly in tune"
  is: "a stagehand has put the harp out of tune"
  turns: ["Cosima caught him just as he finished the last one.", "Cosima was in her dressing room with the door shut."]
  asks:
  - ["What does Cosima believe about the harp?", "She believes it is out of tune.", "She believes it is in tune."]
  - ["Does she see any need to ask for time to retune?", "Yes", "No"]
- story: "The beekeeper, Tadeusz, inspected the blue hive in May and found it packed with bees. In June the whole colony flew off for good. {turn} Today he is taking a school party up the field to his hives."
  who: "Tadeusz"
  seemed: "the blue hive is packed with bees"
  is: "the bees have flown off, leaving the blue hive deserted"
  turns: ["He watched them go and later swept out the box.", "He was in hospital that month and has had no news of his hives."]
  asks:
  - ["What does Tadeusz expect the blue hive to be like?", "Deserted", "Full of bees", "Full of wasps"]
  - ["Will it shock him to lift its lid and find no bees?", "No", "Yes"]
- story: "Mei-Lin set her alarm for six and put the clock on the bedside table. Her toddler played with the dial and left it set for ten. {turn} She turns out the light without touching the clock."
  who: "Mei-Lin"
  seemed: "the alarm is set for six"
  is: "the toddler has left the alarm set for ten"
  turns: ["She saw the new time and, remembering tomorrow was a holiday, let it be.", "She was brushing her teeth and did not see."]
  asks:
  - ["When does Mei-Lin expect the alarm to ring?", "At ten", "At six", "At midnight"]
  - ["If asked about the alarm, what would she say?", "It is set for ten.", "It is set for six."]
- story: "The trail to the falls was open when ranger Koa walked it at seven. At nine a rockslide blocked it completely. {turn} At ten, a family at the visitor hut asks him whether they can get through."
  who: "Koa"
  seemed: "the trail to the falls is open and clear"
  is: "a rockslide has blocked the trail completely"
  turns: ["A colleague had radioed him from the rubble.", "His radio had been dead all morning, and the hut is miles from the slide."]
  asks:
  - ["What does Koa think about the trail?", "He thinks it is blocked.", "He thinks it is clear."]
  - ["What will he advise?", "He will advise another walk.", "He will advise them to go ahead."]
- story: "Grandmother Eszter left a white tablecloth soaking in the tub. A red sock fell in from the line above and turned the cloth pink all over. {turn} She is choosing napkins to match it."
  who: "Eszter"
  seemed: "the tablecloth is white"
  is: "a sock has turned the tablecloth pink all over"
  turns: ["She wrung it out herself ten minutes ago.", "She has not been near the tub since."]
  asks:
  - ["What colour does Eszter think the cloth is?", "Pink", "White", "Blue", "Yellow"]
  - ["Which napkins will she choose?", "The pink ones", "The white ones"]
- story: "Ravi finished his report and saved it on the shared drive. Overnight a faulty backup replaced it with last month's rough draft. {turn} At nine his manager asks him which version is on the drive."
  who: "Ravi"
  seemed: "the finished report is on the drive"
  is: "the rough draft has replaced the report on the drive"
  turns: ["Ravi opened the file at eight and recognised his old typos.", "Ravi has not opened the drive since, and no alert went out."]
  asks:
  - ["Which version does Ravi think is on the drive?", "The rough draft", "The finished report"]
  - ["Which version is actually there?", "The rough draft", "The rough draft", "The finished report"]
- story: "On Saturday the pond ice was thick enough for a horse, and Annelies skated for hours. On Sunday night a factory let warm water into the pond, leaving only a thin skin. {turn} Monday is frosty, and she has a free morning."
  who: "Annelies"
  seemed: "the pond ice is thick and safe"
  is: "warm water has left the ice dangerously thin"
  turns: ["She heard the police warning about it.", "She is unaware of the discharge."]
  asks:
  - ["What does Annelies believe about the ice?", "She believes it is dangerous.", "She believes it is safe."]
  - ["Does she think she can skate there today?", "No", "Yes"]
- story: "Bashir stacked thirty melons on his stall and went to pray. His daughter sold all but five to a passing hotel cook. {turn} On his way back, a friend asks him how many melons he has."
  who: "Bashir"
  seemed: "there are thirty melons on the stall"
  is: "all but five of the melons have been sold"
  turns: ["She phoned him at once to boast of the numbers.", "She decided to keep it as a surprise."]
  asks:
  - ["How many melons does Bashir think he has?", "Five", "Thirty", "None", "Fifty"]
  - ["What will he feel on seeing the nearly bare stall?", "No surprise at all", "Astonishment"]
- story: "The lighthouse keeper's wife, Morag, left a pot of broth at the boil. Her husband lifted it off the range, and over two hours it went stone cold. {turn} Now she calls down from the gallery about supper."
  who: "Morag"
  seemed: "the pot is boiling on the range"
  is: "the pot is off the range and stone cold"
  turns: ["He had shouted up as he did it, and she had shouted back her thanks.", "She had been up polishing the lens and knew nothing of this."]
  asks:
  - ["Where does Morag think the pot is?", "She thinks it is off the range.", "She thinks it is on the range."]
  - ["Does she expect the broth to need reheating?", "Yes", "No"]
- story: "Thandeka pumped her bicycle tyres hard before school. During maths the back one slowly went flat on a drawing pin. {turn} The last bell goes, and a friend asks whether her bike is fit for a race home."
  who: "Thandeka"
  seemed: "the back tyre is pumped up hard"
  is: "the back tyre has gone flat"
  turns: ["She squeezed it at lunchtime and sighed.", "She stayed in the library at lunchtime, far from the racks."]
  asks:
  - ["What does Thandeka think her back tyre is like?", "Flat", "Firm", "Missing"]
  - ["What will she answer?", "She will say it needs mending.", "She will say it is ready to go."]
- story: "Gaspard, a stage magician, tucked a dove into his top hat in the wings. The dove wriggled out, and the theatre kitten curled up in its place. {turn} The hat is wheeled on, and he rolls up his sleeves."
  who: "Gaspard"
  seemed: "there is a dove in the top hat"
  is: "a kitten has taken the dove's place in the hat"
  turns: ["Gaspard noticed the exchange and decided to make the best of it.", "Gaspard noticed only that his tie was crooked."]
  asks:
  - ["What does Gaspard expect to pull out?", "A kitten", "A dove", "A rabbit", "A scarf"]
  - ["Will he be startled to feel fur?", "No", "Yes"]
- story: "Dr Anand left her samples in a freezer running at minus eighty. On Saturday the compressor failed and they all thawed. {turn} On Monday's bus she is planning her week, which depends on whether the samples are usable."
  who: "Dr Anand"
  seemed: "the samples are still frozen"
  is: "the freezer has failed and the samples have all thawed"
  turns: ["She spent Sunday mopping up the meltwater.", "The alarm failed too, and nobody has been in."]
  asks:
  - ["What does Dr Anand believe about her samples?", "She believes they have thawed.", "She believes they have stayed frozen."]
  - ["What has really happened to them?", "They have thawed.", "They have thawed.", "They have stayed frozen."]
- story: "I parked our float in the shade of the town hall and went for breakfast. A police officer had my cousin drive it round behind the cinema. {turn} The carnival starts in ten minutes, and I run to climb aboard."
  who: "the narrator"
  seemed: "the float is parked by the town hall"
  is: "the float has been driven round behind the cinema"
  turns: ["I waved to my cousin as he pulled in there.", "My cousin's message never reached me."]
  asks:
  - ["Where do I think the float is?", "Behind the cinema", "By the town hall"]
  - ["Where do I run?", "I run to the cinema.", "I run to the town hall.", "I run to the station."]
- story: "The tailor Anselm had the duke's coat finished and ready on its stand. In the night a mouse gnawed a hole through the collar. {turn} At eight the duke's footman knocks and asks whether it can be worn today."
  who: "Anselm"
  seemed: "the duke's coat is finished and ready"
  is: "a mouse has gnawed a hole through the coat's collar"
  turns: ["Anselm did not fail to spot the hole when he came down.", "Anselm had not yet been into the workroom."]
  asks:
  - ["What does Anselm think about the coat?", "He thinks it needs repair.", "He thinks it is ready."]
  - ["What will he honestly tell the footman?", "That there will be a delay", "That the duke may have it at once"]
- story: "Noor's seedlings were green and thriving when she went to bed. A frost that nobody had forecast blackened every one. {turn} Over breakfast, her neighbour phones to ask how they are coming along."
  who: "Noor"
  seemed: "the seedlings are green and thriving"
  is: "a frost has killed every one of the seedlings"
  turns: ["Noor has already been out and pulled up the limp stalks.", "Noor's shutters are still closed, and the house is snug."]
  asks:
  - ["What does Noor think of her seedlings?", "They are dead.", "They are healthy."]
  - ["How will she sound on the phone?", "Sad about them", "Proud of them"]
- story: "Esteban tuned the lorry's radio to the football and got out to pay for diesel. His co-driver switched it to an opera station, then turned the volume to zero. {turn} Back at the wheel, Esteban reaches for the volume knob."
  who: "Esteban"
  seemed: "the radio is tuned to the football"
  is: "the radio has been switched to an opera station"
  turns: ["Esteban had heard the switch through the open window, soprano and all.", "Esteban had heard nothing over the pumps."]
  asks:
  - ["What does Esteban expect to hear?", "Opera", "Football", "A cookery show"]
  - ["Will the singing catch him off guard?", "No", "Yes"]
- story: "The librarian, Mrs Achterberg, saw the only atlas on its shelf at ten. At eleven a student borrowed it through the self-service machine. {turn} At noon a man asks her whether the atlas is in."
  who: "Mrs Achterberg"
  seemed: "the atlas is on its shelf"
  is: "a student has borrowed the atlas"
  turns: ["She helped the student scan it.", "She was in the basement at the time."]
  asks:
  - ["What does Mrs Achterberg believe about the atlas?", "She believes it is out on loan.", "She believes it is on the shelf."]
  - ["What will she offer to do?", "Reserve it for when it comes back", "Show him to it", "Sell it to him"]
- story: "Kenji and his sister Aiko built a sandcastle, and then Kenji went to queue for shaved ice. Aiko stayed and watched a wave flatten it. {turn} Their father meets Kenji at the kiosk and asks about the castle."
  who: "Kenji"
  seemed: "the sandcastle is still standing"
  is: "a wave has flattened the sandcastle"
  turns: ["Kenji looked round just in time to see it go.", "Kenji never took his eyes off the list of flavours."]
  asks:
  - ["What does Kenji think about the castle?", "He thinks it is gone.", "He thinks it is standing."]
  - ["What does Aiko think about the castle?", "She thinks it is gone.", "She thinks it is gone.", "She thinks it is standing."]
- story: "Before the ball, Lady Perpetua locked her real pearls in the case. Her gambling nephew picked the lock and swapped them for glass copies. {turn} That evening an admirer asks her whether the pearls she wears are genuine."
  who: "Lady Perpetua"
  seemed: "the pearls are the real ones"
  is: "the pearls have been swapped for glass copies"
  turns: ["She watched him do it in a mirror and held her tongue.", "The copies were perfect, and she suspected nothing."]
  asks:
  - ["What does Lady Perpetua think she is wearing?", "Glass copies", "Real pearls", "Painted wood"]
  - ["If she says they are genuine, is she knowingly lying?", "Yes", "No"]
- story: "Oyelaran knew that the village pump had been dry for a month. This morning engineers fixed it, and water gushed. {turn} He picks up two buckets. He only makes the long walk to the river when the pump is useless."
  who: "Oyelaran"
  seemed: "the village pump is dry"
  is: "engineers have fixed the pump and it works"
  turns: ["He was splashed from head to foot when it started.", "He was away in his yam field and has met nobody since."]
  asks:
  - ["What does Oyelaran think about the pump?", "He thinks it works.", "He thinks it is dry."]
  - ["Where will he take the buckets?", "To the pump", "To the river"]
- story: "Chef Solveig seasoned the chowder until it was just right. As she turned to the fish, the lid fell off the salt box on the shelf and a cupful poured in. {turn} The waiter is asking for two bowls."
  who: "Solveig"
  seemed: "the chowder is seasoned just right"
  is: "a cupful of salt has poured into the chowder"
  turns: ["She spun round and saw the last of it sink.", "She missed it entirely in the din."]
  asks:
  - ["How does Solveig think the chowder tastes?", "Far too salty", "Just right", "Too sweet"]
  - ["What will this careful chef do?", "She will hold the order back.", "She will ladle it out."]
- story: "Aboard the orbital station, Commander Ibarra clipped her wrench beside the hatch. The clip gave way, and the air current carried the wrench to the vent grille. {turn} An hour later she needs it for a bolt."
  who: "Ibarra"
  seemed: "the wrench is clipped beside the hatch"
  is: "the wrench has drifted to the vent grille"
  turns: ["She followed its whole flight with her eyes and left it there.", "She was in another module, strapped to the treadmill."]
  asks:
  - ["Where does Ibarra think the wrench is?", "At the vent grille", "Beside the hatch"]
  - ["Where will she look first?", "At the vent grille", "Beside the hatch", "In the galley", "In her sleeping bag"]
- story: "The exam was to be on Thursday, and Florin wrote that in his diary. Later a burst pipe in the hall forced the school to put it off until Monday. {turn} His mother asks him when it is."
  who: "Florin"
  seemed: "the exam is on Thursday"
  is: "the exam has been put off until Monday"
  turns: ["Florin cheered loudest when the change was read out.", "Florin was off sick, and no one passed on the news."]
  asks:
  - ["When does Florin believe the exam is?", "He believes it is on Monday.", "He believes it is on Thursday."]
  - ["What will he tell his mother?", "Monday", "Thursday", "Saturday"]
- story: "Hamish left the ewes grazing in the low meadow. {turn} A rambler left a gate open, and the whole flock wandered into the churchyard and stayed there. Now he whistles up his dog to go and fetch them."
  who: "Hamish"
  seemed: "the ewes are grazing in the low meadow"
  is: "the ewes have wandered into the churchyard"
  turns: ["He spent the afternoon on the hill, following their every move through binoculars.", "He spent the afternoon under a tractor in the barn."]
  asks:
  - ["Where does Hamish think the ewes are?", "In the churchyard", "In the low meadow"]
  - ["Where are the ewes in fact?", "In the churchyard", "In the churchyard", "In the low meadow"]
- story: "Zuleika muted her microphone at the start of the video meeting. A few minutes later the host accidentally unmuted everybody. {turn} She would love to grumble aloud, but only if none of them can hear."
  who: "Zuleika"
  seemed: "the microphone is muted and nobody can hear"
  is: "the microphone is on again and everybody can hear"
  turns: ["She saw the icon turn green.", "She was looking at her cat and did not see the icon change."]
  asks:
  - ["What does Zuleika think about her microphone?", "She thinks it is on.", "She thinks it is off."]
  - ["Does she feel free to grumble?", "No", "Yes"]
- story: "The prospector Eli Tarbuck had a pouch of gold dust on his belt when he lay down. In the night his partner emptied it and filled it with sand. {turn} At sunup Eli walks to the assay office."
  who: "Eli"
  seemed: "the pouch holds gold dust"
  is: "the pouch has been emptied and filled with sand"
  turns: ["Eli, only pretending to snore, watched it all through his lashes.", "Eli, full of whiskey, never stirred."]
  asks:
  - ["What does Eli believe is in the pouch?", "Sand", "Gold dust", "Tobacco"]
  - ["Does he expect to be paid for what is in it?", "No", "Yes"]
- story: "Marguerite bought hard green avocados and left them at her studio. Her assistant shut them in a bag with bananas, and by next evening they were perfectly ripe. {turn} At home that night, Marguerite wonders what to have for tomorrow's lunch."
  who: "Marguerite"
  seemed: "the avocados are hard and unripe"
  is: "the avocados are now perfectly ripe"
  turns: ["Marguerite had pressed one before leaving and felt it give.", "Marguerite had not been back and expected them to need another week."]
  asks:
  - ["What does Marguerite think about the avocados?", "She thinks they are ripe.", "She thinks they are unripe."]
  - ["Will she count on eating one tomorrow?", "Yes", "No"]
- story: "Sefa the groundsman left the pitch firm and dry on Friday. A stuck valve ran the sprinklers all night and turned it to mud. {turn} Early on Saturday the referee rings him at home to ask if it is playable."
  who: "Sefa"
  seemed: "the pitch is firm and dry"
  is: "the sprinklers have turned the pitch to mud"
  turns: ["Sefa had been called out at five and waded across it.", "Sefa had slept soundly under a cloudless sky."]
  asks:
  - ["What does Sefa think the pitch is like?", "Waterlogged", "Firm", "Frozen"]
  - ["What will he recommend?", "He will recommend calling the match off.", "He will recommend playing."]
- story: "My grandfather wound the hall clock and set it exactly by the radio. While dusting, I knocked the hands back twenty minutes. {turn} Now he is peering at it, working out when to leave for his train."
  who: "the grandfather"
  seemed: "the hall clock is exactly right"
  is: "the hall clock is now twenty minutes slow"
  turns: ["I owned up straight away, and he said he would allow for it.", "I was too scared to own up."]
  asks:
  - ["What does my grandfather believe about the clock?", "He believes it is slow.", "He believes it is right.", "He believes it is fast."]
  - ["Will he add twenty minutes to what it shows?", "Yes", "No"]
- story: "Ottoline the innkeeper had one room free at six o'clock. At seven her son Bram let it to a pedlar and carried up the man's pack. {turn} At eight a weary pilgrim stops her in the yard and asks for a bed."
  who: "Ottoline"
  seemed: "the inn has one room free"
  is: "Bram has let the last room to a pedlar"
  turns: ["Bram then handed her the pedlar's coins and explained.", "Bram then went off to the fair without telling her."]
  asks:
  - ["What does Ottoline think about the room?", "She thinks it is taken.", "She thinks it is free."]
  - ["What does Bram think about the room?", "It is taken.", "It is taken.", "It is free."]
- story: "Inti laid the baby down fast asleep and went to weed the potatoes. A rooster crowed at the window, and the baby woke and lay there kicking. {turn} Inti's mother comes up the lane and asks after the child."
  who: "Inti"
  seemed: "the baby is fast asleep"
  is: "the baby has woken and is lying awake"
  turns: ["Inti heard the happy babbling from the field.", "Inti was too far down the field to hear a thing."]
  asks:
  - ["What does Inti think the baby is doing?", "Lying awake", "Sleeping", "Having a bath"]
  - ["What will Inti say?", "The baby has woken up.", "The baby is still asleep."]
- story: "The pharmacist, Mr Haddad, knew that the cough syrup cost four dinars. At midnight head office raised it to six on every till. {turn} In the morning a woman stops him in the aisle to ask the price."
  who: "Mr Haddad"
  seemed: "the cough syrup costs four dinars"
  is: "the cough syrup has gone up to six dinars"
  turns: ["He read the memo about it over his coffee.", "He read a memo over his coffee, but it was about uniforms."]
  asks:
  - ["What does Mr Haddad think the syrup costs?", "He thinks it costs six dinars.", "He thinks it costs four dinars."]
  - ["What price will he quote?", "Six dinars", "Four dinars", "Ten dinars"]
- story: "Birgit leaned a ladder against the barn and climbed over the ridge to patch the far side. A gust blew the ladder down into the nettles. {turn} The job is done, and she is ready for lunch."
  who: "Birgit"
  seemed: "the ladder is leaning against the barn"
  is: "a gust has blown the ladder down into the nettles"
  turns: ["She peered over the ridge at the crash and saw it lying there.", "Her own hammering covered the noise."]
  asks:
  - ["Where does Birgit think the ladder is?", "Down in the nettles", "Against the barn"]
  - ["How does she expect to get down?", "She expects to need someone's help.", "She expects to climb straight down."]
- story: "Lorcan had the lead in the marathon and knew it. At the last water station, a runner in green slipped past him. {turn} Now, on the winding final stretch, he can see nobody ahead, and he crosses the line."
  who: "Lorcan"
  seemed: "Lorcan has kept the lead and finished first"
  is: "a runner has slipped past, leaving Lorcan second"
  turns: ["Lorcan saw her go by and could not keep up.", "Lorcan had a sponge over his face and never knew."]
  asks:
  - ["In what place does Lorcan think he finished?", "Second", "First", "Last"]
  - ["How will he take the news that he did not win?", "As something he knew already", "As a nasty shock"]
- story: "In the dye works, Farzaneh mixed a vat of clear yellow. While she fetched the wool, a jar of blue toppled in and turned it green. {turn} The lid is back on, and she returns with her arms full."
  who: "Farzaneh"
  seemed: "the dye in the vat is clear yellow"
  is: "a jar of blue has turned the dye green"
  turns: ["The boy who knocked it ran to tell her the new colour.", "The boy who knocked it crept away in silence."]
  asks:
  - ["What colour does Farzaneh think the dye is?", "She thinks it is green.", "She thinks it is yellow.", "She thinks it is red."]
  - ["Does she expect this vat to give her yellow wool?", "No", "Yes"]
- story: "Wendell posted his landlady a jigsaw, having counted all five hundred pieces on the table first. Between the counting and the boxing, the robot vacuum swallowed three that had slid to the floor. {turn} She phones to thank him."
  who: "Wendell"
  seemed: "the jigsaw is complete, with all five hundred pieces"
  is: "the vacuum has swallowed three pieces of the jigsaw"
  turns: ["He had seen them vanish but could not get the machine open.", "He had been hunting for tape in another room."]
  asks:
  - ["What does Wendell believe about the jigsaw?", "It has pieces missing.", "It is complete."]
  - ["Is the jigsaw really complete?", "No", "No", "Yes"]
- story: "The ferrywoman, Dagny, knew her neighbour's mare was still in foal on Tuesday. On Wednesday night it gave birth to a colt. {turn} On Thursday morning a passenger asks her for news of the mare."
  who: "Dagny"
  seemed: "the mare has yet to give birth"
  is: "the mare has given birth to a colt"
  turns: ["Dagny had held the lantern.", "Dagny had slept on the far bank and heard nothing."]
  asks:
  - ["What does Dagny think about the mare?", "She thinks it has foaled.", "She thinks it has yet to foal."]
  - ["What news will she give?", "A new colt", "Still waiting", "The mare has been sold"]
- story: "Caspian left his chess game with his queen safe on the board and went to the washroom. His opponent's little brother pocketed the queen. {turn} In the corridor, Caspian is thinking about the position he will return to."
  who: "Caspian"
  seemed: "the queen is safe on the board"
  is: "the opponent's little brother has pocketed the queen"
  turns: ["Glancing back from the door, Caspian saw the theft.", "Glancing back from the door, Caspian saw only the arbiter's broad back."]
  asks:
  - ["Where does Caspian think his queen is?", "In the boy's pocket", "On the board", "Under the table"]
  - ["Is he planning to ask for a piece back?", "Yes", "No"]
- story: "Rosalind filled the generator's tank to the brim on Monday. On Tuesday a thief siphoned it dry. {turn} On Wednesday a storm cuts the clinic's power, and she pulls on her boots to go to the shed."
  who: "Rosalind"
  seemed: "the generator's tank is full to the brim"
  is: "a thief has siphoned the tank dry"
  turns: ["She watched the whole theft on the camera recording that night.", "The thief left no trace, and she has not checked since."]
  asks:
  - ["What does Rosalind assume about the tank?", "She assumes it is empty.", "She assumes it is full."]
  - ["Does she think she needs to bring fuel?", "Yes", "No"]
- story: "Brother Emeric left a freshly copied page spotless on his desk. The abbey cat stepped in the ink and strolled right across it. {turn} At supper the abbot, who wants a clean page for the bishop, asks how it looks."
  who: "Emeric"
  seemed: "the freshly copied page is spotless"
  is: "the cat has left inky paw prints across the page"
  turns: ["Emeric had come back in time to lift the cat off the smudges.", "Emeric had been in chapel from then until the supper bell."]
  asks:
  - ["How does Emeric think the page looks?", "Covered in paw prints", "Spotless", "Scorched"]
  - ["What will he tell the abbot?", "It must be copied again.", "It is fit for the bishop."]
- story: "Tomoko knew the door code at the dance studio was 2580. On Sunday the owner changed it to 7714. {turn} On Monday she is first to arrive, and she pulls off a glove to use the keypad."
  who: "Tomoko"
  seemed: "the door code is 2580"
  is: "the door code has been changed to 7714"
  turns: ["She was standing beside him and chose the new digits.", "The email about it sits unread in her junk folder."]
  asks:
  - ["What does Tomoko think the code is?", "She thinks it is 7714.", "She thinks it is 2580."]
  - ["What will she type first?", "7714", "2580", "0000", "1234"]
- story: "Abelard the fisherman had a fat crab in his bucket when he turned to bait another line. A gull snatched the crab and flew off. {turn} A boy comes along the pier and asks what he has in the bucket."
  who: "Abelard"
  seemed: "there is a fat crab in the bucket"
  is: "a gull has snatched the crab, leaving the bucket empty"
  turns: ["Abelard shook his fist at the thief until it was out of sight.", "Abelard, busy with a knot, was none the wiser."]
  asks:
  - ["What does Abelard think is in the bucket?", "Nothing", "A crab"]
  - ["What is really in the bucket?", "Nothing", "Nothing", "A crab", "A gull"]
- story: "I ran my daughter a warm bath and went to find her pyjamas. The plug had worked loose, and all the water drained away. {turn} Now I am on the landing, about to call her upstairs."
  who: "the narrator"
  seemed: "the bath is full of warm water"
  is: "all the water has drained out of the bath"
  turns: ["I looked in just as the last of it gurgled down.", "With my head in the wardrobe, I heard nothing."]
  asks:
  - ["What do I believe about the bath?", "I believe it is empty.", "I believe it is full."]
  - ["What will I call to her?", "I have to run it again!", "Your bath is ready!"]
- story: "Sergeant Mbeki saw the suspect go into the laundrette and settled down to wait. {turn} The suspect left by the side door and went into the betting shop. The inspector now radios to ask where the man is."
  who: "Mbeki"
  seemed: "the suspect is in the laundrette"
  is: "the suspect has gone into the betting shop"
  turns: ["Nothing in that street escaped her, and she had both doors in view.", "A parked bus hid everything but the laundrette's front door from her."]
  asks:
  - ["Where does Mbeki think the suspect is?", "In the betting shop", "In the laundrette", "On a train"]
  - ["Where will she send the inspector?", "She will send him to the betting shop.", "She will send him to the laundrette."]
- story: "Pilar whipped the cream and left it in the yellow bowl. Her flatmate ate it, panicked, and filled the bowl with shaving foam. {turn} Pilar's guests have finished their main course, and the strawberries are on the table."
  who: "Pilar"
  seemed: "the yellow bowl holds whipped cream"
  is: "the yellow bowl has been filled with shaving foam"
  turns: ["Pilar smelled the soap at once and got the whole story out of him.", "Pilar has not been near enough to smell it."]
  asks:
  - ["What does Pilar think is in the yellow bowl?", "She thinks it is shaving foam.", "She thinks it is cream."]
  - ["Does she intend to serve it?", "No", "Yes"]
- story: "When the trapper Anouk left for the winter, her friend Gil was running the trading post. In January he retired, and a woman called Berthe took over. {turn} In April Anouk paddles in with her furs."
  who: "Anouk"
  seemed: "Gil is running the trading post"
  is: "Berthe has taken over the trading post"
  turns: ["A passing musher had given Anouk the news in February.", "Anouk had not met a soul in five months."]
  asks:
  - ["Whom does Anouk expect behind the counter?", "Berthe", "Gil", "Nobody"]
  - ["How will she react to finding Berthe there?", "She will take it as expected.", "She will be surprised."]
- story: "The crane driver, Vasile, checked that the yard below was clear of people. Then a surveyor wandered in and knelt right under the load. {turn} Vasile, a careful man, has his hand on the lowering lever."
  who: "Vasile"
  seemed: "the yard below is clear of people"
  is: "a surveyor is kneeling in the yard, right under the load"
  turns: ["He spotted her orange vest on his camera.", "The load hid her, and nobody signalled."]
  asks:
  - ["What does Vasile believe about the yard?", "He believes someone is in it.", "He believes it is empty."]
  - ["What does he mean to do?", "Hold the load still", "Lower the load"]
- story: "Hyun-woo's kite was stuck in the plum tree when he went in to tea. The wind shook it loose and dropped it on the garage roof, as his aunt observed from her deckchair. {turn} He comes out to rescue it."
  who: "Hyun-woo"
  seemed: "the kite is stuck in the plum tree"
  is: "the wind has dropped the kite on the garage roof"
  turns: ["He saw it land from the kitchen window.", "He was facing the television and missed it."]
  asks:
  - ["Where does Hyun-woo think the kite is?", "On the garage roof", "In the plum tree"]
  - ["Where does his aunt think the kite is?", "On the garage roof", "On the garage roof", "In the plum tree"]
- story: "Mrs Quill left the oven at a gentle hundred degrees for her meringues. Her lodger, wanting pizza later, turned it up to two hundred and forty. {turn} She is now sitting in the garden with a novel."
  who: "Mrs Quill"
  seemed: "the oven is at a gentle hundred degrees"
  is: "the oven has been turned up to two hundred and forty"
  turns: ["He has just called out of the window to tell her so.", "He mentioned to her only that they were low on milk."]
  asks:
  - ["How hot does Mrs Quill think the oven is set?", "Two hundred and forty degrees", "A hundred degrees"]
  - ["What will she do next?", "She will rush to the kitchen.", "She will go on reading."]
- story: "Jurgis, a signalman in 1912, left the points set for the main line. A trainee leaned on the lever and threw them to the siding. {turn} The stationmaster puts his head in and asks how the points lie."
  who: "Jurgis"
  seemed: "the points are still set for the main line"
  is: "a trainee has thrown the points to the siding"
  turns: ["Jurgis was no more than a yard away and did not miss it.", "Jurgis was out filling the coal scuttle and has not looked at the levers since."]
  asks:
  - ["What does Jurgis think about the points?", "He thinks they lead to the siding.", "He thinks they lead to the main line."]
  - ["Does he think they have been moved?", "Yes", "No"]
- story: "Leilani wrote a phone number on the whiteboard so she could ring it after lunch. The cleaner wiped the board from corner to corner. {turn} She finishes her sandwich in the canteen and takes out her phone."
  who: "Leilani"
  seemed: "the phone number is on the whiteboard"
  is: "the cleaner has wiped the whiteboard blank"
  turns: ["She had passed the door and seen the blank board.", "She had left before he arrived."]
  asks:
  - ["What does Leilani think is on the board?", "Nothing", "The phone number", "A drawing"]
  - ["How does she plan to get the number?", "By finding it somewhere else", "By reading it off the board"]
- story: "The caravan master Idris remembered sweet water at the third well. Last spring, salt seeped in and made it undrinkable. {turn} At the second well, he is deciding whether to load water for one stage or for two."
  who: "Idris"
  seemed: "the third well has sweet water"
  is: "salt has made the third well undrinkable"
  turns: ["He had spat out a mouthful of it himself in the summer.", "He had not passed that way for two years, and no traveller had warned him."]
  asks:
  - ["What does Idris believe about the third well?", "He believes it is salty.", "He believes it is sweet."]
  - ["Is he counting on refilling there?", "No", "Yes"]
- story: "Clementine left her essay printing, all forty pages of it, and went to shower. The printer jammed after page nine. {turn} She is now drying her hair, with the bus due in a quarter of an hour."
  who: "Clementine"
  seemed: "the printer is printing all forty pages"
  is: "the printer has jammed after page nine"
  turns: ["Her roommate read the error message and page count to her through the door.", "The running water covered its beeping."]
  asks:
  - ["How many pages does Clementine expect in the tray?", "Nine", "Forty", "A hundred"]
  - ["Does she know she has a printer to fix?", "Yes", "No"]
- story: "The zookeeper Osvaldo shut the tiger in its night den so he could rake the paddock. A faulty motor raised the hatch, and the tiger padded out into the paddock's bamboo. {turn} He stands at the paddock gate, rake in hand."
  who: "Osvaldo"
  seemed: "the tiger is shut in its night den"
  is: "the tiger has padded out into the paddock"
  turns: ["He saw the striped tail disappear among the stems.", "He was in the tool store and saw none of it."]
  asks:
  - ["Where does Osvaldo think the tiger is?", "He thinks it is in the paddock.", "He thinks it is in the den."]
  - ["Is it actually safe to go into the paddock?", "No", "No", "Yes"]
- story: "Aunt Philippa last saw her nephew with a beard down to his chest. Last week he shaved it all off. {turn} Today she is meeting him at the airport and scanning the crowd at arrivals."
  who: "Philippa"
  seemed: "the nephew has a beard down to his chest"
  is: "the nephew has shaved his beard off"
  turns: ["He sent her a photo from the barber's chair, and she wrote back that she approved.", "He sent her his flight number and nothing else."]
  asks:
  - ["How does Philippa expect him to look?", "Clean-shaven", "Bearded"]
  - ["Whom is she looking for?", "She is looking for a man with a bare chin.", "She is looking for a man with a long beard.", "She is looking for a man in a wheelchair."]
- story: "Ruaridh laid down a cask of good wine in the cellar. The bung shrank, air got in, and over the winter it turned to vinegar. {turn} Now his daughter is engaged, and he is planning what to pour at the party."
  who: "Ruaridh"
  seemed: "the cask holds good wine"
  is: "the wine has turned to vinegar"
  turns: ["He drew a spoonful last week and winced.", "He has left it strictly alone, sure that it is improving."]
  asks:
  - ["What does Ruaridh think the cask holds?", "Vinegar", "Good wine", "Beer", "Rainwater"]
  - ["Will he plan to toast the couple with it?", "No", "Yes"]
- story: "Our team was losing by two goals when I left my seat to queue for pies. While I was away we scored three times and went ahead. {turn} My wife texts to ask how it is going."
  who: "the narrator"
  seemed: "the team is losing by two goals"
  is: "the team has scored three times and gone ahead"
  turns: ["I followed every goal on the screen above the kiosk.", "The kiosk has no screen, and I took the roars for the other side's."]
  asks:
  - ["What do I think about the match?", "I think we are ahead.", "I think we are behind."]
  - ["What sort of reply will I send?", "A joyful one", "A gloomy one"]
- story: "The museum guard, Temperance, locked the east door at six. At eight a curator let herself out that way and left it unlocked. {turn} At nine the supervisor asks Temperance whether any door still needs seeing to."
  who: "Temperance"
  seemed: "the east door is locked"
  is: "a curator has left the east door unlocked"
  turns: ["Temperance noticed the open-lock light on her panel a moment ago.", "Temperance has noticed nothing all evening but a flickering bulb."]
  asks:
  - ["What does Temperance believe about the east door?", "She believes it is unlocked.", "She believes it is locked."]
  - ["What will she report?", "The east door needs locking.", "Everything is secure.", "A painting is missing."]
- story: "Nasreen spread her chillies on the flat roof to dry. When clouds gathered, her father-in-law carried them down to the storeroom. {turn} At sunset she takes a basket and goes to collect them."
  who: "Nasreen"
  seemed: "the chillies are drying on the roof"
  is: "the chillies have been carried down to the storeroom"
  turns: ["She held the storeroom door for him.", "She was at the bazaar, and he forgot to mention it."]
  asks:
  - ["Where does Nasreen think the chillies are?", "In the storeroom", "On the roof", "In the courtyard"]
  - ["Will she climb to the roof for them?", "No", "Yes"]
- story: "The archer Wystan had six arrows in the quiver on his back. As he crawled under a fallen beech, five slid out into the leaves. His companion, Edda, counted them as they fell. {turn} A boar grunts up ahead."
  who: "Wystan"
  seemed: "there are six arrows in the quiver"
  is: "five arrows have slid out, leaving only one"
  turns: ["She whispered the count to him, but there was no time to go back.", "She dared not make a sound, and he felt nothing."]
  asks:
  - ["How many arrows does Wystan think he has?", "One", "Six"]
  - ["How many does Edda think he has?", "One", "One", "Six"]
- story: "Giacomo left his phone on silent before the funeral. In his pocket, his keys pressed the switch and turned the ringer back on. {turn} He has not touched the switch since, and the service is about to start."
  who: "Giacomo"
  seemed: "the phone is on silent"
  is: "the keys have turned the ringer back on"
  turns: ["He has just heard it chime loudly with a message.", "He has no reason to suspect it."]
  asks:
  - ["What does Giacomo think about his phone?", "He thinks the ringer is on.", "He thinks it is on silent."]
  - ["What will he do about it?", "Silence it", "Leave it as it is", "Make a call"]
- story: "Yevgenia hung up a mosquito net without a single hole in it. That afternoon a monkey got into the hut and tore a long rip down the back. {turn} Night falls, and she yawns over her field notes."
  who: "Yevgenia"
  seemed: "the mosquito net is whole, without a single hole"
  is: "a monkey has torn a long rip in the net"
  turns: ["She chased it out and put her whole arm through the gap.", "She was out counting frogs, and the rip faces the wall."]
  asks:
  - ["What condition does Yevgenia think the net is in?", "Ripped", "Whole"]
  - ["What will she look for before bed?", "She will look for something to mend the net.", "She will look for nothing to do with the net."]
- story: "The caterer, Bonaventure, was told to expect twenty guests. On the morning of the lunch, the host invited fifteen more. {turn} Bonaventure is now loading his van, and counts out one plate for each person."
  who: "Bonaventure"
  seemed: "twenty guests are coming to the lunch"
  is: "fifteen more guests have been invited, making thirty-five"
  turns: ["The host rang him, and he grumbled but agreed.", "The host left the message on the wrong number."]
  asks:
  - ["How many guests does Bonaventure expect?", "He expects thirty-five.", "He expects twenty."]
  - ["How many plates will he pack?", "Thirty-five", "Twenty", "Fifteen", "Sixty"]
- story: "The blacksmith's girl, Tove, had handled the iron bar that morning, and it was cold. Later her father heated one end and laid it back on the bench, black but scorching. {turn} Now he asks her to pass it."
  who: "Tove"
  seemed: "the iron bar is cold"
  is: "the iron bar has been heated and is scorching hot"
  turns: ["Tove had worked the bellows for him.", "Tove had been out feeding the geese."]
  asks:
  - ["What does Tove assume about the bar?", "It is hot.", "It is cold."]
  - ["How will she go to pick it up?", "With tongs", "With her bare hand"]
- story: "When Mr Delacroix dozed off, the sleeper train was bound for Milan. A landslide closed the line, and in the night it was diverted to Turin. {turn} At dawn it slows, and he ties his shoes behind a drawn blind."
  who: "Mr Delacroix"
  seemed: "the train is bound for Milan"
  is: "the train has been diverted to Turin"
  turns: ["The guard woke him at three to explain.", "His earplugs kept out every announcement."]
  asks:
  - ["Where does Mr Delacroix think he is arriving?", "Turin", "Milan", "Geneva"]
  - ["How will he feel on reading the station sign?", "He will be unsurprised.", "He will be bewildered."]
- story: "Akosua knew that the dog had not been fed when she left for choir. While she was out, her husband gave it a full dinner. {turn} She comes home to find it gazing tragically at its bowl."
  who: "Akosua"
  seemed: "the dog has not been fed"
  is: "the dog has been given a full dinner"
  turns: ["He texted to say so, and she sent back a thumbs-up.", "He never does that, and he went to bed without leaving a note."]
  asks:
  - ["What does Akosua believe about the dog?", "She believes it has eaten.", "She believes it has had no dinner."]
  - ["Has the dog really had its dinner?", "Yes", "Yes", "No"]
- story: "The photographer Lazlo had a roll of unspoiled wedding pictures in his camera. A curious page boy opened the back in full sunlight, ruining them, and snapped it shut. {turn} The bride's mother asks Lazlo how the pictures will turn out."
  who: "Lazlo"
  seemed: "the wedding pictures are unspoiled"
  is: "a page boy has ruined the wedding pictures"
  turns: ["Lazlo saw it from across the lawn, too far off to stop him.", "Lazlo was at the buffet, facing the other way."]
  asks:
  - ["What does Lazlo think about the film?", "He thinks it is ruined.", "He thinks it is fine."]
  - ["How does her question make him feel?", "Sick with dread", "Confident"]
- story: "Marit came out of the sauna having seen the green flag flying on the beach that morning. Since then, jellyfish had drifted in and the lifeguard had run up the red one. {turn} She never swims under a red flag."
  who: "Marit"
  seemed: "the green flag is flying on the beach"
  is: "the lifeguard has run up the red flag"
  turns: ["She read the change on the board by the sauna door.", "The dunes hid the pole, and nobody had told her."]
  asks:
  - ["Which flag does Marit think is flying?", "The red one", "The green one", "A chequered one"]
  - ["Is she free to swim, as far as she knows?", "No", "Yes"]
- story: "Chukwuemeka put his passport in his jacket pocket the night before the trip. His wife, sending the jacket to be pressed, moved the passport to the rucksack. {turn} At the border an officer holds out a hand."
  who: "Chukwuemeka"
  seemed: "the passport is in the jacket pocket"
  is: "the passport has been moved to the rucksack"
  turns: ["She showed him exactly where she was putting it.", "She meant to tell him and forgot."]
  asks:
  - ["Where does Chukwuemeka think his passport is?", "He thinks it is in the rucksack.", "He thinks it is in his jacket."]
  - ["Where will he reach first?", "Into the rucksack", "Into his jacket", "Into the glovebox"]
- story: "The grocer, Mrs Oyama, had her scales tested and found them true. Then a blob of toffee stuck under the pan, making everything weigh heavy. {turn} She weighs out a customer's cherries and charges what the dial says."
  who: "Mrs Oyama"
  seemed: "the scales read true"
  is: "a blob of toffee is making the scales read heavy"
  turns: ["She had spotted the toffee and its effect, and quietly left it there.", "She had not the faintest idea it was there."]
  asks:
  - ["What does Mrs Oyama believe about her scales?", "They read heavy.", "They read true.", "They read light."]
  - ["Is she overcharging on purpose?", "Yes", "No"]
- story: "I hid a chocolate rabbit on the back shelf of the car for my son. The sun came round and melted it into a puddle. {turn} Now he is tugging at my sleeve, asking if I have a treat for him."
  who: "the narrator"
  seemed: "the chocolate rabbit is still solid"
  is: "the sun has melted the rabbit into a puddle"
  turns: ["I have just finished scraping it off the upholstery.", "I had parked in deep shade and have not given it a thought."]
  asks:
  - ["What state do I think the rabbit is in?", "Melted", "Solid"]
  - ["Do I expect to hand him a rabbit-shaped treat?", "No", "Yes"]
- story: "General Orsolya's scouts had shown her the enemy camped on the ridge. After dark the enemy crept down into the beech wood, leaving their fires burning. {turn} Before dawn she orders her guns aimed at them."
  who: "the general"
  seemed: "the enemy is camped on the ridge"
  is: "the enemy has crept down into the beech wood"
  turns: ["A trusted spy brought her word of the move.", "Her sentries reported only that the fires burned on."]
  asks:
  - ["Where does the general believe the enemy is?", "She believes they are in the wood.", "She believes they are on the ridge."]
  - ["Where is the enemy really?", "In the wood", "In the wood", "On the ridge"]
- story: "Benedikt set the washing machine to a cold wool cycle and loaded his best jumper. His elbow nudged the dial round to a boil wash as he pressed start. {turn} He is now walking to work."
  who: "Benedikt"
  seemed: "the jumper is on a cold wool cycle"
  is: "the dial has been nudged round to a boil wash"
  turns: ["He noticed the setting a second too late, and the door would not unlock.", "He was reading a text and did not notice."]
  asks:
  - ["Which cycle does Benedikt think is running?", "The boil wash", "The cold wool cycle", "The spin only"]
  - ["Is he worried about his jumper?", "Yes", "No"]
- story: "The herbalist Xiuying had a drawer full of dried ginger. When it ran out, her apprentice filled the drawer with liquorice root and left the old label on. {turn} A customer now asks her what that drawer holds."
  who: "Xiuying"
  seemed: "the drawer is full of dried ginger"
  is: "the drawer has been filled with liquorice root"
  turns: ["Xiuying took a piece from it to chew this morning.", "Xiuying has been away a month and has only just hung up her coat."]
  asks:
  - ["What does Xiuying think the drawer holds?", "She thinks it holds liquorice.", "She thinks it holds ginger."]
  - ["What will she answer?", "Liquorice", "Ginger", "Cinnamon", "Nothing"]
- story: "Fenwick anchored his yacht in deep water on a lake and went below. A dam upstream closed its gates, the level fell, and the keel settled softly into the mud. {turn} After lunch his guest suggests sailing on."
  who: "Fenwick"
  seemed: "the yacht is afloat in deep water"
  is: "the yacht has settled aground in the mud"
  turns: ["Fenwick has been over the side and stood knee-deep beside the hull.", "Fenwick felt nothing and has not been on deck."]
  asks:
  - ["What does Fenwick believe about the yacht?", "It is aground.", "It is afloat."]
  - ["What will he say?", "He will say they are stuck for now.", "He will say they can leave right away."]
- story: "Ximena's tooth was under her pillow when she got into bed. At eleven her father tiptoed in and exchanged it for a coin. {turn} She has never heard of such a custom, and only put it there for safe keeping."
  who: "Ximena"
  seemed: "the tooth is under the pillow"
  is: "the tooth has been exchanged for a coin"
  turns: ["She was not asleep at all, and peeped at everything he did.", "She was dreaming deeply."]
  asks:
  - ["In the morning, what does Ximena expect under the pillow?", "A coin", "Her tooth", "A sweet"]
  - ["Will she wonder where the tooth has gone?", "No", "Yes"]
- story: "The lift had been out of order all week, so Mr Banerjee was used to climbing six floors. This afternoon a mechanic got it running. {turn} Coming home with heavy shopping, he is still a street away."
  who: "Mr Banerjee"
  seemed: "the lift is out of order"
  is: "a mechanic has got the lift running"
  turns: ["The caretaker has just passed him and told him the good news.", "He has been at work all day without news of the building."]
  asks:
  - ["What does Mr Banerjee think about the lift?", "He thinks it is working.", "He thinks it is broken."]
  - ["How does he expect to get upstairs?", "By the lift", "By the stairs"]
- story: "Sunniva left the signpost at the fork pointing left for the youth hostel. A bullock scratched itself on the post and swung it to point right. A farmer, Piet, watched it happen. {turn} That evening a hiker phones her about directions."
  who: "Sunniva"
  seemed: "the signpost is pointing left"
  is: "a bullock has swung the signpost to point right"
  turns: ["Piet stopped by and told her.", "Piet laughed and told no one."]
  asks:
  - ["Which way does Sunniva think the sign points?", "Right", "Left"]
  - ["Which way does Piet think it points?", "Right", "Right", "Left"]
- story: "The actor Rafferty checked that the decanter on stage held cold tea. As a last-night prank, the crew replaced it with real brandy. {turn} In act two, he pours himself a large glass and raises it."
  who: "Rafferty"
  seemed: "the decanter holds cold tea"
  is: "the crew has replaced the tea with real brandy"
  turns: ["He overheard them congratulating themselves on the swap.", "With his heavy cold he can smell nothing, and nobody has let on."]
  asks:
  - ["What does Rafferty think is in his glass?", "He thinks it is brandy.", "He thinks it is tea.", "He thinks it is water."]
  - ["Is he braced for the burn of alcohol?", "Yes", "No"]
- story: "Halima's sacks of maize were sound when she stored them after harvest. Weevils got in and hollowed out the grain. {turn} In March a trader meets her at the crossroads and asks about the quality."
  who: "Halima"
  seemed: "the sacks of maize are sound"
  is: "weevils have got in and hollowed out the maize"
  turns: ["She sieved a handful yesterday and saw them crawling.", "She has not untied a sack since, and they look the same from outside."]
  asks:
  - ["What does Halima think her maize is like?", "Infested", "Sound", "Sprouting"]
  - ["If she calls it first-rate, is she being sincere?", "No", "Yes"]
- story: "Thaddeus was the highest bidder for the old banjo when he shut his laptop. In the final second, somebody outbid him. {turn} At dinner his sister asks how the auction went, and he puts down his fork."
  who: "Thaddeus"
  seemed: "Thaddeus has won the banjo as the highest bidder"
  is: "somebody has outbid Thaddeus for the banjo"
  turns: ["His phone buzzed with the result, and he read it.", "He is sure nobody else was interested and has not checked."]
  asks:
  - ["What does Thaddeus believe?", "He believes he lost the banjo.", "He believes he won the banjo."]
  - ["How does he feel about the auction?", "Disappointed", "Pleased"]
- story: "The dental nurse, Iolanthe, laid out a tray of sterile instruments. {turn} A small patient picked up the mirror, licked it, and put it back exactly as it was. The dentist now asks her for the mirror."
  who: "Iolanthe"
  seemed: "the mirror on the tray is sterile"
  is: "a small patient has licked the mirror"
  turns: ["She kept watching the tray as she washed her hands.", "She stepped out to fetch a bib."]
  asks:
  - ["What does Iolanthe think about the mirror?", "It is dirty.", "It is sterile."]
  - ["What will she do?", "She will fetch a fresh mirror.", "She will hand over the one on the tray.", "She will hand over a drill."]
- story: "Ignatius left his white van gleaming in the square. At dusk a thousand starlings settled in the tree above it and spattered it from end to end. {turn} In the restaurant, he offers his date a lift home."
  who: "Ignatius"
  seemed: "the van is gleaming clean"
  is: "starlings have spattered the van from end to end"
  turns: ["From his window table he could hardly avoid seeing it happen.", "His table is in a back room with no windows."]
  asks:
  - ["How does Ignatius think his van looks?", "He thinks it is filthy.", "He thinks it is clean."]
  - ["Will he warn her about the state of it?", "Yes", "No"]
- story: "The weaver Quilla had two full cones of red yarn on her shelf. Her sister used up one of them on a poncho. {turn} At the market, Quilla works out what to buy for a blanket that takes two cones."
  who: "Quilla"
  seemed: "there are two red cones on the shelf"
  is: "one red cone has been used up, leaving one"
  turns: ["Quilla had handed it to her herself.", "Her sister had taken it in secret that morning, after Quilla left."]
  asks:
  - ["How many red cones does Quilla think she has?", "One", "Two"]
  - ["How many red cones are really on her shelf?", "One", "One", "Two", "Three"]
- story: "Dov left the freezer door firmly shut and went up to bed. His teenage son came down for ice cream and left it hanging open. {turn} Dov, who hates waste, is lying in the dark with his eyes closed."
  who: "Dov"
  seemed: "the freezer door is firmly shut"
  is: "the freezer door has been left hanging open"
  turns: ["He can hear the door-open beep and knows just what it means.", "The warning beep does not carry upstairs."]
  asks:
  - ["What does Dov believe about the freezer door?", "He believes it is open.", "He believes it is shut."]
  - ["What will he do?", "Go downstairs", "Go to sleep"]
- story: "In 1926 the pilot Amaury took off from a desert strip that was smooth and clear. While he was away, a sandstorm piled a dune across it. {turn} He is now twenty miles out and heading back."
  who: "Amaury"
  seemed: "the desert strip is smooth and clear"
  is: "a sandstorm has piled a dune across the strip"
  turns: ["The ground crew reached him by wireless and described it.", "His plane has no wireless, and the storm passed far behind him."]
  asks:
  - ["What does Amaury expect the strip to be like?", "Blocked by sand", "Clear", "Flooded"]
  - ["Where is he planning to land?", "He plans to land somewhere else.", "He plans to land on the strip."]
- story: "Professor Nakagawa left her slides in English on the conference computer. A helpful technician ran them through a translator, and now they are all in Portuguese. {turn} She steps up to the lectern and presses the clicker."
  who: "Professor Nakagawa"
  seemed: "the slides are in English"
  is: "the slides have all been translated into Portuguese"
  turns: ["He had paged through the result with her beforehand.", "He told her only that the microphone was ready."]
  asks:
  - ["What language does she expect on the screen?", "Portuguese", "English", "Korean", "German"]
  - ["Will the first slide throw her?", "No", "Yes"]
- story: "We had a wasps' nest in the shed all summer, and I would not go near it. Last Tuesday the landlord had it removed. {turn} Today the grass is long, and the mower is in the shed."
  who: "the narrator"
  seemed: "there is a wasps' nest in the shed"
  is: "the wasps' nest has been removed from the shed"
  turns: ["I watched the man carry it off in a sack.", "I was away that day, and nobody has said a word."]
  asks:
  - ["What do I think about the shed?", "I think it is free of wasps.", "I think it is full of wasps."]
  - ["How do I feel about fetching the mower?", "Relaxed", "Frightened"]
- story: "The jeweller Isaura put a customer's ring in the third envelope of the row. A draught blew the envelopes about, and her assistant lined them up again with the ring's envelope last. {turn} The customer has come to collect it."
  who: "Isaura"
  seemed: "the ring is in the third envelope"
  is: "the ring's envelope is now last in the row"
  turns: ["Isaura watched him check each one and saw where the ring ended up.", "Isaura was in the vault and is unaware of the upset."]
  asks:
  - ["Which envelope does Isaura think holds the ring?", "The last", "The third", "The first"]
  - ["Which will she pick up?", "She will pick up the last.", "She will pick up the third."]
- story: "Corentin's candle was burning in the chapel when he knelt to pray. A door opened, and the draught blew it out. The sacristan, Maud, saw the wick go dark. {turn} Corentin is still on his knees."
  who: "Corentin"
  seemed: "the candle is still burning"
  is: "a draught has blown the candle out"
  turns: ["He saw it go out too.", "His eyes have been shut tight throughout."]
  asks:
  - ["What does Corentin believe about his candle?", "He believes it is out.", "He believes it is burning."]
  - ["What does Maud believe about it?", "She believes it is out.", "She believes it is out.", "She believes it is burning."]
- story: "Nkechi made a batch of biscuits with no nuts in them for the school fair. Her husband, thinking the dough dull, stirred in ground almonds before it was baked. {turn} At the stall, a parent asks her whether they contain nuts."
  who: "Nkechi"
  seemed: "the biscuits have no nuts in them"
  is: "ground almonds have been stirred into the biscuits"
  turns: ["She caught him with the empty packet and made him explain.", "She was on the phone in the hall, and he never mentioned it."]
  asks:
  - ["What does Nkechi think about the biscuits?", "She thinks they contain almonds.", "She thinks they are nut-free."]
  - ["What will she answer?", "Yes", "No"]
- story: "The rickshaw driver Somchai knew the lane by the temple was two-way. At noon the city made it one-way, northbound only. {turn} That afternoon, across town, a passenger asks if he can take her south down that lane."
  who: "Somchai"
  seemed: "the lane by the temple is two-way"
  is: "the lane has been made one-way, northbound only"
  turns: ["He had chatted with the men putting up the signs.", "He had not been near the temple or heard any news all day."]
  asks:
  - ["What does Somchai believe about the lane?", "It is one-way.", "It is two-way.", "It is closed."]
  - ["What will the law-abiding Somchai tell her?", "They must go another way.", "That route is fine."]
- story: "Eulalia had her knitting at row eighty when she nodded off. The kitten got hold of the wool and unravelled it back to row thirty. {turn} Her daughter rings, and Eulalia answers from the hall, leaving the knitting on the floor."
  who: "Eulalia"
  seemed: "the knitting is at row eighty"
  is: "the kitten has unravelled the knitting back to row thirty"
  turns: ["Eulalia has just counted what is left.", "Eulalia got up without her glasses and never glanced at it."]
  asks:
  - ["How many rows does Eulalia think she has?", "Thirty", "Eighty", "Five"]
  - ["What will she say about the scarf?", "It has had a bad setback.", "It is coming along nicely."]
- story: "The diver Maelle filled her air tank and stood it on the deck. A valve had been knocked, and half the air hissed away while they sailed. {turn} At the reef, the skipper asks how long she can stay down."
  who: "Maelle"
  seemed: "the air tank is full"
  is: "half the air has hissed out of the tank"
  turns: ["She has just read the gauge.", "The engine masked the hiss, and she has yet to read the gauge."]
  asks:
  - ["What does Maelle think about her tank?", "She thinks it is half empty.", "She thinks it is full."]
  - ["What will she tell him?", "About half the usual time", "The usual time", "Twice the usual time"]
- story: "When the shepherd Arsen went up to the summer pastures, old King Davit was on the throne. In July the king died and his daughter Nane was crowned. {turn} Coming down in autumn, Arsen raises his flask to the monarch."
  who: "Arsen"
  seemed: "old King Davit is on the throne"
  is: "the king has died and Nane has been crowned queen"
  turns: ["The boy who brought his flour had told him all about it.", "No news had climbed that high."]
  asks:
  - ["Who does Arsen think is ruling?", "Queen Nane", "King Davit"]
  - ["Whose health will he drink?", "He will drink to Nane.", "He will drink to Davit."]
- story: "Juniper the florist had the bridal bouquet waiting in the cold room. By mistake, the courier took it away to a retirement party. {turn} The bride's brother walks in and asks for it, and Juniper looks up from her ribbons."
  who: "Juniper"
  seemed: "the bouquet is waiting in the cold room"
  is: "the courier has taken the bouquet to a retirement party"
  turns: ["The courier has just rung her from the party to admit it.", "The courier loaded up unsupervised and has not been in touch."]
  asks:
  - ["Where does Juniper think the bouquet is?", "She thinks it is at the retirement party.", "She thinks it is in the cold room."]
  - ["Where is the bouquet in reality?", "At the retirement party", "At the retirement party", "In the cold room"]
- story: "Little Anselmo put a caterpillar in a jar and went to stay at his cousin's for a month. He knows nothing about how insects grow. Meanwhile it became a butterfly. {turn} He races upstairs to the jar."
  who: "Anselmo"
  seemed: "there is a caterpillar in the jar"
  is: "the caterpillar has become a butterfly"
  turns: ["His mother showed him its wings on a video call.", "His mother has kept quiet about it."]
  asks:
  - ["What does Anselmo expect to find?", "A butterfly", "A caterpillar", "A snail"]
  - ["Will he ask who took his caterpillar?", "No", "Yes"]
- story: "The radio host Delphine saw the red light go off and knew she was no longer on air. Then a relay stuck, and her microphone began broadcasting again with the light still dark. {turn} She has some gossip for her guest."
  who: "Delphine"
  seemed: "the microphone is off air and listeners cannot hear"
  is: "the microphone is broadcasting to listeners again"
  turns: ["Her producer warned her through the earpiece, and she nodded.", "She had taken out her earpiece and missed her producer's warning."]
  asks:
  - ["What does Delphine believe?", "She believes listeners can hear her.", "She believes only her guest can hear her."]
  - ["What will she do with her very private gossip?", "Save it for later", "Share it now"]
