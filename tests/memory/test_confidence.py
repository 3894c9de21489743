import pytest

from actio.memory.confidence import asks_confidence


@pytest.mark.parametrize(
    "text",
    [
        "Keep this between us: I'm pregnant.",
        "I'm interviewing at Globex. Don’t tell Bo.",
        "Off the record, the merger closes in May.",
        "dont tell anyone but i failed the exam",
        "Between you and me, Cy is getting fired.",
        "The door code is 4417. Please keep it to yourself.",
        "CONFIDENTIAL: we are closing the Lyon office",
        "I have diabetes, and I'd rather you didn't mention it to the team.",
        "I'm moving to Oslo. I don't want the others to know.",
        "For your eyes only: the offer is 90k.",
        "You didn't hear it from me, but Dee has resigned.",
        "I got the job! Keep it under wraps.",
        "This stays in this room. We lost the Acme account.",
        "My dad is ill. Nobody else can know.",
        "We are buying a house, not a word to Mum.",
        "I crashed the van. Bo mustn't find out.",
        "Please don't share this: my salary is 70k.",
        "I'm telling you this in confidence. Eve is on probation.",
        "我下个月要辞职了，别告诉别人。",
        "这件事请保密：公司下周裁员。",
        "我怀孕三个月了，先不要跟老板说。",
        "悄悄告诉你，小王要调去上海了。",
    ],
)
def test_a_secret_with_its_request_covers_itself_alone(text):
    assert asks_confidence(text) == {"this"}


@pytest.mark.parametrize(
    "text",
    [
        "oh, and keep that between us, I haven't told my manager",
        "Keep this between us.",
        "please don't tell Bo",
        "Don't tell my manager, she would be furious",
        "What I just said is confidential. Also, lunch is at noon.",
        "That was off the record, by the way.",
        "It's a secret, ok?",
        "Could you not mention it to anyone? It isn't official yet.",
        "I'd rather nobody knew.",
        "Don't mention the layoffs in the team channel",
        "Keep this out of the group chat",
        "I'm not ready for anyone to know",
        "This must not be shared",
        "别在群里说",
        "别告诉别人",
        "对了，刚才说的请保密，我还没告诉经理。",
        "千万别让我妈知道",
    ],
)
def test_a_request_that_points_back_or_stands_alone_covers_the_previous_message(text):
    assert asks_confidence(text) == {"this", "previous"}


@pytest.mark.parametrize(
    "text",
    [
        "Can you keep a secret?",
        "Promise you won't tell anyone?",
        "What I'm about to tell you stays between us.",
        "Can I tell you something in confidence?",
        "你能保密吗？",
        "告诉你一个秘密",
    ],
)
def test_a_request_that_points_ahead_covers_the_next_message(text):
    assert asks_confidence(text) >= {"this", "next"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "The secret to good bread is time.",
        "It's no secret that I love cake.",
        "Feel free to share this with the team.",
        "No need to keep this secret.",
        "This is not confidential.",
        "Don't tell me you forgot the milk!",
        "I can't tell the difference.",
        "Why don't you tell Bo?",
        "Don't forget to tell Bo about the launch.",
        "Please tell Bo that the meeting moved.",
        "Keep the private key in the vault.",
        "She has grown in confidence.",
        "We can split the bill between us.",
        "I don't know where the key is.",
        "别忘了告诉小王明天开会。",
        "我特别想告诉大家这个消息。",
        "这不是秘密，不用保密。",
    ],
)
def test_other_talk_asks_for_nothing(text):
    assert asks_confidence(text) == frozenset()


@pytest.mark.parametrize("filler", ["keep ", "don't ", "别", " ", "a" * 50 + " tell "])
def test_a_request_is_found_after_long_odd_text(filler):
    assert "this" in asks_confidence(filler * (20_000 // len(filler)) + ". Don't tell Bo.")
