"""Reads one plain English clause, its contractions spelt out, as subject, attribute and value."""

import re
from collections.abc import Iterator

from actio.supports.starling.grammar.utterance.english.voice import LABEL, Voice, is_name
from actio.supports.starling.grammar.utterance.statement import Statement
from actio.supports.starling.grammar.utterance.times import ANYWHERE, is_time
from actio.supports.starling.grammar.utterance.words import STOP_WORDS

_FEELING = (
    "happy|sad|angry|upset|nervous|anxious|worried|scared|afraid|terrified|excited|thrilled|tired"
    "|exhausted|stressed(?: out)?|frustrated|annoyed|furious|lonely|proud|disappointed|relieved"
    "|overwhelmed|depressed|embarrassed|ashamed|jealous|bored|calm|grateful|heartbroken|hurt"
    "|miserable|guilty|confident|hopeful|burn(?:ed|t) out|devastated|delighted|mad"
)
_STATE = (
    "open|closed|shut|locked|unlocked|broken|fixed|repaired|working|down|offline|online|full|empty"
    "|cancell?ed|postponed|confirmed|approved|rejected|delayed|ready|done|finished|free|busy"
    "|available|unavailable|missing|sold out"
)
_TRAIT = (
    "vegan|vegetarian|pescatarian|pregnant|married|single|divorced|engaged|diabetic|retired"
    "|left-handed|colou?r-?blind|deaf|sick|ill|(?:lactose|gluten)[ -]intolerant|unemployed"
    "|on (?:leave|holiday|vacation)"
)
_IN = r"(?:in|inside|on|at|under|behind|beside|near|next to|into|onto|underneath)"
_BE = r"(?:am|is|are)"
_ADVERB = re.compile(
    r" (?:really|just|actually|also|still|definitely|absolutely|totally|now|currently|already"
    r"|very|so|quite|pretty|a bit|a little|kind of|super|severely|certainly|surely"
    r"|honestly|finally|always|much)(?= \w)",
    re.IGNORECASE,
)
_TAIL = re.compile(
    r"(?:,? (?:now|instead|any ?more|though|too|after all|again|btw|by the way|please|lol|a lot"
    r"|these days|very much|as well|actually|right|for now|yesterday|earlier))+$|[^\w)%$€£+#]+$",
    re.IGNORECASE,
)
_VERB = re.compile(
    r" (?=(?:am|is|are|was|were|has|have|had|do|does|did|will|would|can|no longer|never|got|put"
    r"|left|hid|placed|stored|parked|moved?|pushed|rescheduled|postponed|changed|set|cancell?ed"
    r"|decided|promised?|swear|(?:like|love|enjoy|adore|hate|dislike|prefer|want|hope|plan"
    r"|intend|feel|live|work|start|begin|cost|keep|leave|arrive|own)s?)\b)",
    re.IGNORECASE,
)
_NEGATION = re.compile(
    r"^(?:do|does) not |^(?:no longer|never) |(?<=\b(?:am|is)) (?:not|no longer)\b"
    r"|(?<=\bare) (?:not|no longer)\b|(?<=\bwill) (?:not|never)\b",
    re.IGNORECASE,
)


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# What a person's predicate says: its pattern, its attribute, and its attribute when negated.
_OF_A_PERSON = [
    (_pattern(pattern), attribute, negated)
    for pattern, attribute, negated in (
        (rf"{_BE} allergic to (.+)", "allergic to", "not allergic to"),
        (r"ha(?:ve|s) an? (\w+) allergy", "allergic to", "not allergic to"),
        (r"(?:promised?|swear)(?: you)?(?: that)? (?:not to|\w+ will not|never to) (.+)",
         "promised not to", None),
        (r"(?:promised?|swear)(?: \w+)??(?: that)? (?:to|\w+ will) (.+)", "promised to", None),
        (r"(?:would )?prefers? not to (.+)|would rather not (.+)", "does not want", None),
        (r"(?:would )?prefers? (.+)|would rather (?:have )?(.+)", "prefers", "does not prefer"),
        (r"(?:wants?|would (?:like|love)) (.+)|hopes? (to .+)", "wants", "does not want"),
        (rf"(?:like|love|enjoy|adore)s? (.+)|{_BE} a (?:big |huge )?fan of (.+)",
         "likes", "dislikes"),
        (r"(?:hates?(?! to)|dislikes?|can not stand) (.+)", "dislikes", None),
        (rf"(?:{_BE}(?: feeling)?|feels?) ((?:{_FEELING})(?: (?:about|with|at|of|for|by) .+)?)"
         r"(?: today| tonight| lately)?", "feeling", "feeling not"),
        (rf"(?:{_BE} feeling|feels?) (better|fine|great|good|awful|terrible|down)(?: today)?",
         "feeling", "feeling not"),
        (r"(?:ha(?:ve|s) )?decided not to (.+)", "does not plan to", None),
        (rf"{_BE} ((?:going|coming) to (?:the|a|my|(?-i:[A-Z]\w*))\b.*|(?:moving|flying) to .+"
         r"|(?:quitting|resigning|leaving)\b.+)", "plans to", "does not plan to"),
        (rf"(?:will|{_BE} (?:going|planning) to|plans? (?:to|on)|intends? to"
         r"|ha(?:ve|s) decided to) (?!(?:be|have to|need|see|say|admit|bet|try|continue|catch up"
         r"|look forward|keep (?:that|you)|take a look)\b)(.+)",
         "plans to", "does not plan to"),
        (r"lives? in (.+)|(?:have |has )?moved to ((?-i:[A-Z]).+)", "home", None),
        (r"works? (?:at|for) ((?-i:[A-Z]).+|(?:a|an|the) .+)", "employer", None),
        (r"works? as an? (.+)", "job", None),
        (rf"{_BE} an? ((?:\w+ )?(?:teacher|nurse|doctor|engineer|developer|designer|lawyer|student"
         r"|manager|chef|writer|accountant|scientist|driver|artist))", "job", None),
        (rf"{_BE} from ((?-i:[A-Z]).+)", "origin", None),
        (rf"{_BE} (\d{{1,2}})(?: years old)?", "age", None),
        (rf"{_BE} (?:a )?({_TRAIT})", "is", "is not"),
        (r"(?:do|does|can) not eat (.+)", "does not eat", None),
        (r"(?:have|has|owns?)(?: got)? ((?:an?|two|three|four|\d) (?:\w+ )?(?:dog|cat|pet|kid|son"
         r"|child|children|daughter|brother|sister|car|bike|house)s?\b.*|diabetes|asthma|cancer)",
         "has", "does not have"),
    )
]  # fmt: skip
_INFINITIVES = {
    "going": "go", "coming": "come", "moving": "move", "flying": "fly", "quitting": "quit",
    "resigning": "resign", "leaving": "leave",
}  # fmt: skip
_PUT = _pattern(
    rf"(?:ha(?:ve|s) )?(?:put|left|hid|hidden|placed|stored|parked|keeps?|moved) (.+?) ({_IN} .+)"
)
_MOVE = r"(?:moved|pushed|rescheduled|postponed|changed|set|brought forward)"
_MOVES = _pattern(
    rf"(?:ha(?:ve|s) )?({_MOVE}) (.+?)(?: back| up)?(?: from .+?)? (?:to|until|for) (.+)"
)
_MOVED = _pattern(
    rf"(?:(?:is|are|was|were|has|have|got) )?(?:been )?({_MOVE})(?: back| up)?(?: from .+?)?"
    r" (?:to|until|for) (.+)"
)
_CANCELS = _pattern(r"(?:ha(?:ve|s) )?(cancell?ed) (.+)")
_HAPPENS = _pattern(
    r"(?:is|are|will be|starts?|begins?|leaves|arrives)(?: due| scheduled| happening| held)? (.+)"
)
_IN_STATE = _pattern(rf"(?:is|are|(?:has|have) been|was(?= cancel)|got) ({_STATE})(?: today)?")
_PLACE = _pattern(rf"{_IN} (?:(?:the|my|our|his|her|a|room|gate|\w+'s) .+|(?-i:[A-Z]).*|home|work)")
_FIGURATIVE = _pattern(
    r"\b(?:way|mood|middle|same page|fence|process|loop|dark|right|wrong|mind|end|past|air|works"
    r"|point|hurry|line|rise|hook|details|verge|case|weather)(?: (?:of|to|for|about)\b|$)"
)
_INSTEAD = _pattern(r"(.+?)(?:,? rather than|,? instead of|, not) (.+)")
_OVER = _pattern(r"(?!to )(.+?) (?:to|over|than) (.+)")
_POINTS_ELSEWHERE = _pattern(
    r"(?:to )?(?:(?:do|have|get|take|think about|look into|check) )?(?:it|that|this|those|these"
    r"|them|you|your|him|her|how|what|when|where|the way|the idea|one|so|to)\b(?<!^to )"
    r"(?<!^to)|to$|to (?-i:[A-Z])\w+$|let you know|to (?:say|thank|add|hear|go$)"
)


def statements(voice: Voice, clause: str) -> Iterator[Statement]:
    clause = _TAIL.sub("", _TAIL.sub("", _ADVERB.sub("", clause)))
    if '"' in clause or "“" in clause:
        return
    # A noun can look like a verb ("the work laptop is..."), so each split is tried in turn.
    for verb in list(_VERB.finditer(clause, 0, 80))[:3]:
        head, predicate = clause[: verb.start()], clause[verb.end() :]
        person, thing = voice.person(head), voice.subject(head)
        if is_name(head) and _PLURAL_VERB.match(predicate):
            person = None  # "Sounds like a plan" has a capital only because it opens a sentence.
        found = list(_of_an_action(voice, predicate)) if person or thing else []
        if not found and thing:
            found = list(_of_a_thing(thing, predicate))
        if not found and (who := person or (thing if _KIN.search(head) else None)):
            found = list(_of_a_person(who, predicate))
        if found:
            yield from (s for s in found if len(s.value.split()) <= 12)
            return


_PLURAL_VERB = _pattern(
    r"(?:are|were|have|do|like|love|enjoy|hate|prefer|want|hope|plan|feel|live|work)\b"
)
_KIN = _pattern(
    r"\b(?:wife|husband|partner|son|daughter|mum|mom|mother|dad|father|brother|sister|boss|manager"
    r"|friend|girlfriend|boyfriend|kid|dog|cat|client)s?$"
)


def _of_a_person(person: str, predicate: str) -> Iterator[Statement]:
    affirmed, negations = _NEGATION.subn("", predicate, count=1)
    for pattern, attribute, negated in _OF_A_PERSON:
        if attribute == "does not eat":
            match, opposite = pattern.fullmatch(predicate), False
        else:
            match, opposite = pattern.fullmatch(affirmed), bool(negations)
        if not match:
            continue
        value = match[match.lastindex or 0]
        if _POINTS_ELSEWHERE.match(value) and not is_time(value):
            return
        verb, space, rest = value.partition(" ")
        if attribute == "plans to" and verb in _INFINITIVES:
            value = f"{_INFINITIVES[verb]}{space}{rest}"
        if not opposite:
            yield from _each(person, attribute, value)
        elif negated == "feeling not":
            yield Statement(person, "feeling", f"not {value}")
        elif negated:
            yield from _each(person, negated, value)
        return
    if not negations and (match := _HAPPENS.fullmatch(predicate)) and _is_place(match[1]):
        yield Statement(person, "location", _place(match[1]))


def _each(person: str, attribute: str, value: str) -> Iterator[Statement]:
    """One statement for each item of a list, and one against what a choice was made over."""
    against = {"prefers": "does not prefer", "wants": "does not want"}.get(attribute)
    choice = _INSTEAD.fullmatch(value) or (attribute == "prefers" and _OVER.fullmatch(value))
    if against and choice:
        yield Statement(person, against, choice[2])
        yield Statement(person, attribute, choice[1])
        return
    items = re.split(r",? (?:and|or) |, ", value)
    is_list = attribute.endswith(("likes", "allergic to", "eat")) and all(
        len(item.split()) <= 2 for item in items
    )
    for item in items if is_list else [value.partition(", ")[0]]:
        yield Statement(person, attribute, item)


def _of_an_action(voice: Voice, predicate: str) -> Iterator[Statement]:
    if (match := _MOVES.fullmatch(predicate)) and (thing := voice.subject(match[2])):
        yield from _changed(thing, match[1], match[3])
    elif (match := _PUT.fullmatch(predicate)) and (thing := voice.subject(match[1])):
        if _is_place(match[2]):
            yield Statement(thing, "location", _place(match[2]))
    elif (match := _CANCELS.fullmatch(predicate)) and (thing := voice.subject(match[2])):
        yield Statement(thing, "is", match[1])


def _of_a_thing(thing: str, predicate: str) -> Iterator[Statement]:
    affirmed, negations = _NEGATION.subn("", predicate, count=1)
    if match := _IN_STATE.fullmatch(affirmed):
        yield Statement(thing, "is not" if negations else "is", match[1])
    elif negations:
        return
    elif match := _MOVED.fullmatch(predicate):
        yield from _changed(thing, match[1], match[2])
    elif match := re.fullmatch(r"costs? (\W?\d.*)", predicate):
        yield Statement(thing, "price", match[1])
    elif match := _HAPPENS.fullmatch(predicate):
        yield from _described(thing, re.split(r",? not |, (?!\d)", match[1])[0])


def _described(thing: str, rest: str) -> Iterator[Statement]:
    owner, _, noun = thing.rpartition("'s ")
    if owner and noun.startswith(("favorite ", "favourite ")):
        yield Statement(owner, noun, rest)
    elif LABEL.search(thing) and not _is_place(rest):
        words = rest.split()
        if len(words) <= 5 and words[0] not in STOP_WORDS and not _JUDGEMENT.fullmatch(words[0]):
            yield Statement(thing, "value", rest)
    elif is_time(rest):
        yield from _when_and_where(thing, rest)
    elif _is_place(rest):
        yield Statement(thing, "location", _place(rest))
        if (when := ANYWHERE.search(rest)) and when.start() > 3:
            yield Statement(thing, "time", _without_preposition(rest[when.start() :]))
    elif re.fullmatch(r"[$€£]?\d[\d,.]*\w?(?: \w+)?", rest):
        yield Statement(thing, "value", rest)


_JUDGEMENT = _pattern(
    r"\w+(?:ing|ed|ful|ous|ible|able)|wrong|bad|good|great|fine|tight|high|low|hard|easy|long|short"
    r"|slow|nice|weak|clean|ugly|invalid|incorrect|correct|secret|private|confidential|important"
)


def _changed(thing: str, verb: str, target: str) -> Iterator[Statement]:
    target = target.partition(", ")[0]
    if LABEL.search(thing):
        yield Statement(thing, "value", target)
    elif is_time(target, bare_hour=True):
        yield from _when_and_where(thing, target)
    elif verb.lower() == "moved" and _is_place(f"in {target}"):
        yield Statement(thing, "location", _place(f"in {target}"))


def _when_and_where(thing: str, rest: str) -> Iterator[Statement]:
    for preposition in re.finditer(r" (?=(?:in|at) )", rest):
        tail = rest[preposition.end() :]
        if _is_place(tail):
            yield Statement(thing, "time", _without_preposition(rest[: preposition.start()]))
            yield Statement(thing, "location", _place(tail))
            return
    yield Statement(thing, "time", _without_preposition(rest))


def _is_place(words: str) -> bool:
    return bool(_PLACE.fullmatch(words)) and not is_time(words) and not _FIGURATIVE.search(words)


def _place(words: str) -> str:
    """As in a story, "in the drawer" is "drawer". Other prepositions stay: "under the mat"."""
    when = ANYWHERE.search(words, 4)
    place = re.split(r", | (?:and|for|before|after|when|while|so) ", words[: when and when.start()])
    return re.sub(r"^(?:in|inside|into|on|onto|at) (?:the )?", "", place[0].strip())


def _without_preposition(words: str) -> str:
    return re.sub(r"^(?:at|on|in|for) ", "", words)
