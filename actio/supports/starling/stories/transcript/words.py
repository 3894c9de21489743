"""Which language a text is in, and the words that carry its meaning."""

import re
from typing import Literal

import Stemmer

from actio.text import script_of


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = word_set(
    """a about after again all also am an and any are as at be because been before being both but
    by can could d did do does doing don down during each else even for from had has have having he
    her here hers herself him himself his how i if in into is it its just ll m me might more most
    much must my myself no nor not now of off on only or other our out over own re really s same
    shall she should so some such t than that the their them themselves then there these they this
    those through to too up us ve very was we were what when where which while who whom whose why
    will with would yet you your didn doesn isn wasn aren won
    的 了 是 在 我 你 他 她 它 我们 你们 他们 她们 咱们 吗 呢 吧 啊 呀 哦 和 跟 与 也 都 就 还 又
    把 被 给 对 这 那 这个 那个 一个 什么 怎么 哪里 哪儿 哪 谁 有 没有 没 不 很 会 要 到 里 上 着
    过 得 地 个 是否 已经 现在 多少 几"""
)
_ENGLISH = (STOP_WORDS - word_set("a am d m t s me no so in on do was will an re as")) | word_set(
    "hi hey hello bye thanks yes okay back sorry see"
)
# Common words of the larger Latin-script languages that are not also English words.
_FOREIGN = word_set(
    """el la los las que es está una por para pero muy hola adiós gracias yo estoy del mi tengo en
    le les est je suis nous vous une des du et pas dans avec merci bonjour il ce moi oui de
    der das ist ich nicht und ein eine wir mit auf für danke hallo bin muss wieder ja im um
    não você uma eu com obrigado olá che sono non di è ciao grazie het een ik niet
    saya yang dan tidak ini bir ve bu için nie się jest jag och är att tôi không là"""
)
_LATIN_WORD = re.compile(r"[a-zà-ɏḀ-ỿ]+")
_TOKEN = re.compile(r"[a-zà-ɏ]+|\d+|[\u3400-\u9fff]+")
_STEMMER = Stemmer.Stemmer("english")


def language_of(text: str) -> Literal["english", "chinese", "other"]:
    script = script_of(text)
    if script != "latin":
        return script
    sample = text[:2000].lower()
    words = _LATIN_WORD.findall(sample)
    english = sum(word in _ENGLISH for word in words)
    foreign = sum(word in _FOREIGN for word in words)
    if foreign > english or (len(words) >= 12 and english * 15 < len(words)):
        return "other"
    accented = any(not word.isascii() for word in words)
    return "other" if accented and not english else "english"


def terms(text: str) -> list[str]:
    """The stems of the text's content words, in order."""
    words: list[str] = []
    for token in _TOKEN.findall(text.lower()):
        if token[0] < "\u3400":
            words.append(token)
        else:
            import rjieba  # Its dictionary loads on import, which English text need not wait for.

            words += rjieba.cut(token)
    stems: list[str] = _STEMMER.stemWords([word for word in words if word not in STOP_WORDS])
    return stems
