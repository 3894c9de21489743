"""Each line ends in `| initials` of those who heard it. The transcripts are model-written."""

import pytest

from actio.supports.starling.stories.transcript import read_transcript

TRANSCRIPTS = {
    "a goodbye and a return": """
        Ann: The key is in the drawer. | ABC
        Cy: Sorry, I have to run. | ABC
        Bo: Bye, Cy! | ABC
        Ann: I moved the key to the safe. | AB
        Cy: I'm back. What did I miss? | ABC""",
    "a farewell that goes on to other matters": """
        Cy: I'd better get going. | ABC
        Ann: See you, Cy. So, Bo, did you get the job? | AB
        Bo: I did. | AB""",
    "the leaver answers the farewells": """
        Cy: Gotta dash, folks. | ABC
        Ann: Take care, Cy. | ABC
        Cy: Thanks! | ABC
        Bo: The party is a surprise. | AB
        Ann: Good. | AB""",
    "only the farewell shows the going": """
        Ann: Nice work today. | ABC
        Cy: That's my bus pulling up. | ABC
        Bo: Bye Cy! | ABC
        Ann: We should get Cy a present. | AB
        Bo: A scarf, maybe. | AB""",
    "only the welcome shows the absence": """
        Cy: Hm, the oven. | ABC
        Ann: Bo, the budget was cut. | AB
        Bo: Ouch. | AB
        Cy: Crisis averted. | ABC
        Ann: Welcome back, Cy. | ABC""",
    "a quiet listener": """
        Cy: Go on, tell us. | ABC
        Ann: I met her in Rome. | ABC
        Bo: When? | ABC
        Ann: Last May. | ABC
        Bo: And then? | ABC
        Ann: We got lost. | ABC
        Bo: Typical. | ABC
        Cy: That is a lovely story. | ABC""",
    "a long silence is no absence": """
        Ann: Bo, how was Rome? | ABC
        Bo: Hot, Ann. | ABC
        Ann: And the food, Bo? | ABC
        Bo: Superb. | ABC
        Ann: I envy you, Bo. | ABC
        Bo: You should visit, Ann. | ABC
        Ann: Next year. | ABC
        Bo: Do, Ann. | ABC
        Cy: I preferred Naples. | ABC""",
    "a round of greetings": """
        Ann: Hi all. | ABC
        Bo: Morning! | ABC
        Cy: Hello, everyone. | ABC""",
    "a late arrival in a short talk": """
        Ann: The code is 4417. | AB
        Bo: Got it. | AB
        Cy: Hi guys! | ABC
        Ann: Hi Cy. | ABC""",
    "addressed before speaking": """
        Ann: Bo, Cy, thanks for coming. | ABC
        Bo: Sure. | ABC
        Ann: Sales are down. | ABC
        Bo: By how much? | ABC
        Ann: A third. | ABC
        Bo: That is bad. | ABC
        Ann: It is. | ABC
        Bo: Hm. | ABC
        Cy: We can recover. | ABC""",
    "greeted before speaking": """
        Ann: The cake is in the fridge. | AB
        Bo: Perfect. | AB
        Ann: Oh, hi Cy! | ABC
        Cy: Hello. | ABC""",
    "a departure that is only planned": """
        Cy: I have to leave at 5 tomorrow. | ABC
        Ann: Then we start early. | ABC
        Bo: Eight works for me. | ABC
        Cy: Fine. | ABC""",
    "a departure that is only told of": """
        Cy: My boss said I need to go to Berlin. I left my job instead. | ABC
        Ann: Brave. | ABC
        Bo: Very brave. | ABC
        Cy: We will see. | ABC""",
    "someone remarks on the absence": """
        Cy: That is all from me. | ABC
        Ann: Now that Cy's gone, the offer is 90k. | AB
        Bo: Wow. | AB""",
    "two leave in turn": """
        Cy: I'm off, see you all. | ABCD
        Dee: Me too. | ABCD
        Ann: The audit starts on Monday. | AB
        Bo: I know. | AB
        Dee: Back again, forgot my coat. | ABD""",
    "stage directions": """
        Ann: The ring is in the box. | AB
        (Bo leaves) | AB
        Ann: Now it goes in the vase. | A
        [Cy enters the room] | AC
        Cy: Nice vase. | AC
        Bo comes back. | ABC
        Bo: Nice day. | ABC""",
    "a silent person": """
        Ann: Are we alone? | AB
        Bo: Yes. | AB
        (Dee walks in) | ABD
        Ann: Lovely weather. | ABD""",
    "one direction for two people": """
        Ann: Ready? | AB
        Bo: Ready. | AB
        (Bo leaves and Cy enters) | ABC
        Cy: Is he gone? | AC""",
    "actions within a line": """
        Ann: Tea, anyone? | ABC
        Cy: I do. *leaves the room* | ABC
        Bo: He looks tired. | AB
        Cy (returning): Here it is. | ABC""",
    "a whisper": """
        Cy: What a view. | ABC
        Ann (whispering to Bo): I lost the tickets. | AB
        Bo (to Cy): It is lovely. | ABC""",
    "a chat log": """
        [10:01] ann: standup in 5, you two | ABC
        [10:02] cy: brb | ABC
        [10:02] bo: k | ABC
        [10:03] ann: the deploy is cancelled | AB
        [10:09] cy: back | ABC""",
    "an IRC log": """
        12:00 <ann> is the build green? | AB
        12:01 <bo> yes | AB
        12:02 *** bo has quit | AB
        12:03 <ann> I broke it | A""",
    "a phone export": """
        12/03/2024, 10:02 - Ann Lee: Are you coming? | AB
        12/03/2024, 10:03 - Bo Park: Yes. | AB
        12/03/2024, 10:04 - Cy joined using this group's invite link | ABC
        12/03/2024, 10:05 - Cy: Thanks for the link. | ABC""",
    "markdown": """
        **Ann:** The plan is simple. | ABC
        **Cy:** Hold that thought, I need to take this call. | ABC
        **Bo:** We sell in June. | AB
        **Cy:** Sorry about that. | ABC""",
    "a turn of several lines": """
        Cy: I must go. | ABC
        Ann: There are two things. | AB
        First, the rent is due. | AB
        Bo: And second? | AB""",
    "Chinese": """
        小明：钥匙在抽屉里。 | 明红刚
        小红：我去接个电话，你们先聊。 | 明红刚
        小刚：好的，你去吧。 | 明红刚
        小明：我把钥匙放到书包里了。 | 明刚
        小红：我回来了，你们在聊什么？ | 明红刚""",
    "Chinese, with directions and a late arrival": """
        小明：会议改到周五了。 | 明红
        小红：知道了。 | 明红
        （小红离开了房间） | 明红
        小刚：不好意思，我来晚了。 | 明刚
        小明：没关系。 | 明刚""",
}


def initial(name):
    return name[0].upper() if name.isascii() else name[-1]


@pytest.mark.parametrize("case", TRANSCRIPTS)
def test_each_line_has_exactly_its_hearers(case):
    rows = [row.strip().split(" | ") for row in TRANSCRIPTS[case].strip().splitlines()]
    reading = read_transcript("\n".join(line for line, _ in rows))
    heard = [(moment.text, set(map(initial, moment.witnesses))) for moment in reading.moments]
    assert heard == [(line, set(hearers)) for line, hearers in rows]


@pytest.mark.parametrize(
    "goodbye",
    [
        "I'm going to head out.",
        "Right, that's me done for today. Night, all!",
        "Excuse me a moment, someone's at the door.",
        "I'll be back in ten.",
        "Stepping away for a bit.",
        "I need to pick up the kids, catch you later.",
        "Let me go grab a coffee.",
        "I'm going to the bathroom.",
        "Signing off now.",
        "I have a dentist appointment, so I'll leave you two to it.",
        "My battery is dying, I've got to hop off.",
        "I'll go and check on the kids.",
        "Off to lunch!",
        "Be back in a sec",
        "Need some air, I'll be outside.",
        "I must be on my way.",
        "I have to get to class.",
    ],
)
def test_going_in_other_words(goodbye):
    text = f"Ann: Nice.\nCy: {goodbye}\nAnn: The code is 4417.\nBo: Noted.\nAnn: Remember it."
    assert read_transcript(text).moments[2].witnesses == {"Ann", "Bo"}


@pytest.mark.parametrize(
    "remark",
    [
        "I have to say, that is clever.",
        "I need to go over the numbers again.",
        "I'll go first.",
        "I should run more often.",
        "You have to leave room for error.",
        "I'm out of ideas.",
        "I see you have a new bike.",
        "I'll take care of the invoices.",
        "It was hard to say goodbye to my dog.",
        "We need to step out of our comfort zone.",
        "I'll go with the blue one.",
        "I need to finish the report this week.",
    ],
)
def test_talk_that_only_sounds_like_going(remark):
    text = f"Ann: Nice.\nCy: {remark}\nAnn: The code is 4417.\nBo: Noted.\nAnn: Remember it."
    assert read_transcript(text).moments[2].witnesses == {"Ann", "Bo", "Cy"}
