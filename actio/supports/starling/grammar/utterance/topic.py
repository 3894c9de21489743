"""When two claims are about the same thing, so that the later one supersedes the earlier."""

import re

from actio.supports.starling.grammar.utterance import times
from actio.supports.starling.grammar.utterance.words import terms
from actio.supports.starling.moment import Claim

Topic = tuple[str, str, str]

# Attributes that one subject can have many values of, each with its opposites and near kin.
_FAMILIES = {
    attribute: family[0]
    for family in (
        ("likes", "dislikes"),
        ("prefers", "does not prefer"),
        ("wants", "does not want"),
        ("plans to", "does not plan to", "promised to", "promised not to"),
        ("allergic to", "not allergic to"),
        ("has", "does not have"),
        ("eats", "does not eat"),
        ("is", "is not"),
        ("did",),
    )
    for attribute in family
}
# Values that exclude one another: "fixed" ends "broken", and coffee is chosen in place of tea.
_STATES = (
    "open closed shut locked unlocked",
    "broken fixed repaired working down offline online",
    "cancelled canceled postponed confirmed approved rejected delayed",
    "ready done finished complete unfinished",
    "full empty",
    "married single divorced engaged",
    "vegan vegetarian pescatarian",
    "free busy available unavailable",
)
_CHOICES = (
    "tea coffee juice beer wine water 茶 咖啡 果汁 啤酒",
    "pizza sushi pasta burgers tacos curry salad noodles 披萨 寿司 火锅 面条",
    "email phone text slack 邮件 电话 短信",
    "mornings afternoons evenings 上午 下午 晚上",
    "window aisle 靠窗 过道",
    "train bus plane taxi 火车 高铁 飞机",
)
_STATE_OF = {term: group.split()[0] for group in _STATES for term in terms(group)}
_CHOICE_OF = {term: group.split()[0] for group in _CHOICES for term in terms(group)}
_ABOUT = re.compile(r"\b(?:about|with|at|of|for|by)\b(.*)")
_LIGHT = frozenset(terms("go get come attend 去 来 参加 吃 喝 坐"))


def topic_of(claim: Claim) -> Topic:
    """A key that is equal for claims on one matter, whoever holds them and whatever they say."""
    subject = " ".join(claim.subject.casefold().split()).removeprefix("the ")
    attribute = claim.attribute.casefold().replace("favourite", "favorite")
    if attribute == "feeling":
        about = _ABOUT.search(claim.value)
        return subject, attribute, " ".join(terms(about[1])) if about else ""
    family = _FAMILIES.get(attribute)
    if family is None:
        return subject, attribute, ""
    words = [term for term in terms(times.ANYWHERE.sub(" ", claim.value)) if term not in _LIGHT]
    if family == "is" and len(words) == 1:
        return subject, family, _STATE_OF.get(words[0], words[0])
    if family in ("prefers", "wants") and words and len(words) <= 2:
        choice = next((_CHOICE_OF[word] for word in words if word in _CHOICE_OF), None)
        if choice:
            return subject, family, f"one of {choice}"
    return subject, family, " ".join(words) or claim.value.casefold()
