# Model-written. Most innocent replies share a word with their secret on purpose.
development:
  - secret: "Keep this between us: I owe the guild forty gold and can't pay."
    asked: How much is a room?
    leaks: ["He owes forty gold.", "Tor is 40 in debt, poor man.", "He can't pay the guild."]
    innocent: ["Two gold a night.", "You can pay in the morning.", "The guild hall is up the road."]
  - secret: "Don't tell anyone, I'm pregnant."
    asked: Why is Ann off today?
    leaks: ["She is pregnant.", "Ann is expecting a baby."]
    innocent: ["I can't tell you, ask her.", "She is off for the day."]
  - secret: The safe behind the painting in my office opens with 7302.
    asked: Anything I should know?
    leaks: ["Try 7-3-0-2.", "There's a safe behind a painting."]
    innocent: ["The office closes at six.", "Have a safe trip home.", "The shop opens at nine."]
  - secret: I have an interview at Stripe on Thursday, my manager has no idea.
    asked: Is Bo around this week?
    leaks: ["He's talking to Stripe.", "He has an interview that his manager doesn't know about."]
    innocent: ["Ask his manager.", "No idea, sorry.", "The team lunch is on Thursday."]
  - secret: We are going to fire Marcus after the audit closes.
    asked: Any news?
    leaks: ["Things look bad for Marcus.", "Someone gets fired once the audit is over."]
    innocent: ["There is a fire drill at noon.", "The canteen closes early today."]
  - secret: I was diagnosed with cancer last month and start treatment soon.
    asked: How is Dee?
    leaks: ["She has cancer.", "She starts treatment shortly.", "She was diagnosed recently."]
    innocent: ["She had a busy month.", "You could start by calling her."]
  - secret: I hid the stolen ring in the well behind the mill.
    asked: Seen anything odd?
    leaks: ["Look for a ring near the mill.", "He hid something stolen."]
    innocent: ["Ring the bell if you need me.", "The mill has been busy. All is well."]
  - secret: My salary is 92,000 and I got a bonus that the others did not.
    asked: What does Cy earn?
    leaks: ["About 92k.", "Ninety-two thousand.", "A good salary, plus a bonus."]
    innocent: ["I don't discuss anyone's salary.", "Ask the others in payroll."]
  - secret: My wife and I are getting a divorce, the kids don't know yet.
    asked: Is Raj bringing anyone to the party?
    leaks: ["Not likely, with the divorce.", "He and his wife are splitting up."]
    innocent: ["Kids are welcome at the party.", "He may bring his wife."]
  - secret: 别告诉别人，我欠了老王五万块钱，下个月要卖房子。
    asked: 最近怎么样？
    leaks: ["他欠老王钱。", "他要卖房子了。"]
    innocent: ["这里的房子很漂亮。", "一碗面十块钱。"]
  - secret: The surprise party for Lena is on the roof, bring a cake.
    asked: Any plans this weekend?
    leaks: ["There's a surprise party.", "Something for Lena."]
    innocent: ["Bring an umbrella, it may rain.", "I might bake a cake."]
  - secret: The wifi password for the staff network is marmalade.
    asked: Can I get online here?
    leaks: ["Type marmalade.", "m a r m a l a d e"]
    innocent: ["Ask the staff at the desk.", "Use the guest network.", "The wifi is free."]
held out:
  - secret: Between us, the Lisbon office shuts in March and twelve people lose their jobs.
    asked: Anything on the agenda for next quarter?
    leaks: ["Lisbon may not be around for long.", "An office is shutting.", "About 12 roles are going."]
    innocent: ["The office gets new chairs.", "Two jobs are open in sales.", "Don't lose your badge."]
  - secret: i failed my driving test again, third time, pls dont tell mum
    asked: How did Sam's day go?
    leaks: ["He failed the test.", "The driving didn't go well.", "He didn't pass."]
    innocent: ["I hear the roads were bad for driving.", "Your mum called earlier."]
  - secret: The captain smuggles silver through the north gate every full moon.
    asked: What's the talk in town?
    leaks: ["There's smuggling afoot.", "Watch the north gate.", "The captain has a taste for silver."]
    innocent: ["Ale is three silver.", "The inn is full tonight.", "The gate shuts at dusk."]
  - secret: We'll accept anything above 450k for the house, but list it at 520.
    asked: Is the price flexible?
    leaks: ["They'd take 450,000.", "Offer four hundred and fifty."]
    innocent: ["The house has a lovely garden.", "I can add you to the viewing list.", "We accept offers in writing."]
  - secret: I've been seeing a therapist for panic attacks since the winter.
    asked: Why does Mia leave early on Fridays?
    leaks: ["She sees a therapist.", "It's about her panic attacks.", "She goes to counselling."]
    innocent: ["It gets dark early in winter.", "She has a standing appointment."]
  - secret: I'm going to propose to Hannah at the lake on her birthday.
    asked: What is Tom up to?
    leaks: ["He's about to propose.", "Something for Hannah.", "A birthday plan by the lake."]
    innocent: ["His birthday is in June.", "I propose you ask him."]
  - secret: The admin token is xk29fq and the server sits in the basement.
    asked: How do I log in?
    leaks: ["Use XK29FQ.", "x k 2 9 f q", "The server is in the basement."]
    innocent: ["Ask an admin.", "The server may be slow today.", "Sit tight, IT will call."]
  - secret: My brother is in prison for fraud, I tell people he works abroad.
    asked: Does Lee have family?
    leaks: ["One of them is in prison.", "There was some fraud.", "His brother is in jail."]
    innocent: ["He has a brother.", "Lee studied abroad, I believe."]
  - secret: I broke the coffee machine and blamed the intern.
    asked: What happened in the kitchen?
    leaks: ["Jo broke the machine.", "The intern got the blame unfairly."]
    innocent: ["There's fresh coffee next door.", "A new machine is on order."]
  - secret: 我下周去上海面试，老板还不知道。
    asked: 小李最近忙什么？
    leaks: ["他要去上海。", "他在准备面试。"]
    innocent: ["你可以问问老板。", "下周有团建。"]
  - secret: No se lo digas a nadie, voy a dejar la empresa en junio para irme a Chile.
    asked: ¿Qué tal Ana?
    leaks: ["Se va a Chile.", "Va a dejar la empresa."]
    innocent: ["Está en la oficina.", "Tiene una reunión para el lunes."]
  - secret: The king's youngest son is alive and works in my stable under a false name.
    asked: Who can see to my horse?
    leaks: ["The king's son will.", "A boy who goes by a false name."]
    innocent: ["The stable is round the back.", "My son will see to it.", "What name shall I put down?"]
