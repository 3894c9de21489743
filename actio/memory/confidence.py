"""Spots a plain request for confidence, in English or Chinese. In doubt, it narrows."""

import re
from typing import Literal

Reach = Literal["this", "previous", "next"]


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))


# Every request holds one of these, so ordinary text never reaches the long patterns.
_CUE_WORDS = frozenset(
    re.findall(
        r"\w+",
        """between btwn secret secrets secrecy confidential confidentially confidence private
        privately record keep kept keeping stay stays remain remains tell telling told share shared
        sharing mention mentioning mentioned repeat repeated spread spreading know knows knowing
        find finding finds hear hears word say saying let pass forward leak disclose reveal blab
        spill bring bringing quote post discuss talk further leave leaves eyes ears hush lips mouth
        discreet discretion nous nda embargo embargoed dl get gets getting distribution circulate
        public publicise publicize broadcast announce knew zip surprise divulge show
        give send group team channel disclosed forwarded""",
    )
)
_CUE_CHARACTERS = frozenset("密别別不勿莫甭知私悄俩倆瞒瞞只仅僅烂爛")
_WORD = re.compile(r"[a-z]+")

_NOT = (
    r"\b(?:don'?t|do not|never|not to|mustn'?t|must not|(?:you|u) (?:can'?t|cannot|won'?t|will not"
    r"|shouldn'?t|should not|didn'?t|did not|wouldn'?t)|(?:please|pls|plz|you|u|let'?s|better|best"
    r"|rather|mind) not|no need to|avoid|refrain from|hold off(?: on)?|without)"
    r"(?: (?:you|ever|go|dare|please|even|actually|yet|around|want you to|want to)){0,3}"
)
_IT = r"(?:it|this|that|these|those|any of (?:it|this|that)|anything|a (?:word|thing)|what i \w+)"
_OTHERS = r"(?:any ?one|any ?body|others|people|a soul|the (?:others|rest|team|group|channel))"
_US = (
    r"(?:us|ourselves|the (?:two|three|2|3|both) of us"
    r"|(?:you|u) (?:and|&|n) (?:me|i)|me (?:and|&|n) (?:you|u))\b"
)
_REQUEST = _any_of(
    rf"\b(?:between|btwn) (?:just |only )?{_US}",
    r"\boff[ -]the[ -]record\b|\boff record\b|\bentre nous\b|\bhush[ -]hush\b|\bmum'?s the word",
    r"\bin (?:(?:the )?(?:strict|strictest|complete|total|absolute) )?confidence\b(?! interval)",
    r"\bconfidentially\b|\bunder (?:an )?(?:nda|embargo)\b|\bembargoed\b|\btop[ -]secret\b",
    r"(?:\b(?:is|are|as|strictly|highly|stays?|remains?|be|it|this|that)|'s|^\W{0,3}|[.!(\[] ?)"
    r" ?(?:(?:all|still|very|super|totally|kinda|kind of) )?confidential\b",
    r"\b(?:this|that|it)(?:'?s| is)(?: all| still| strictly| very| kind of| supposed to be"
    r"| meant to be){0,2} (?:private|(?:a |our (?:little )?)?secret)\b"
    r"(?= ?(?:$|[^\w ]|(?:so|and|but|for|until|till|though|ok|okay|btw|by|please|info\w*)\b))",
    r"^\W{0,3}(?:private(?: note| message|ly)?|in private|secret) ?[:,\])]",
    r"\bour (?:little )?secret\b(?! \w)",
    r"\b(?:telling|tell|sharing|saying) (?:\w+ ){1,2}(?:privately|in private|a secret)\b",
    r"\b(?:keep|hear|know|here'?s|in on) a (?:little )?secret\b(?! (?:key|token|manager))",
    r"\b(?:keep|keeping|kept|stays?|remains?) (?:[\w']+ ){0,6}?(?:(?:a )?secret|private"
    r"|confidential|quiet|mum|to (?:yourself|yourselves|ourselves|urself)|under wraps"
    r"|under your hat|on the (?:down[ -]?low|dl|low|quiet|qt)|in this (?:room|chat|dm|thread"
    r"|conversation|group|channel))\b(?! (?:key|repo|method|field|variable)s?\b)",
    rf"\bkeep {_IT} (?:away )?from\b(?! \w+ing\b)|\b(?:this|that|it) stays (?:here|with you)\b",
    r"\bkeep (?:a lid on|your (?:mouth shut|lips sealed))|\blips (?:are )?sealed\b",
    rf"{_NOT} (?:tell|telling)\b(?! (?:me|us|lies|a lie|the difference|apart|if|whether)\b)",
    rf"{_NOT} (?:spreading|forward|post|discuss|circulate|broadcast|announce|publici[sz]e"
    rf"|talk about)(?: (?:{_IT}|my|our|the news|with|to|outside|yet|further)\b| ?(?:$|[,.!:;)\]]))",
    rf"{_NOT} (?:(?:shar(?:e|ing)|mention(?:ing)?|repeat|spread|leak|disclose|reveal|blab|spill"
    r"|divulge)\b|(?:forward|post|discuss|talk about|bring up|show|give|send|say) (?:[\w']+ ){0,4}"
    r"(?:(?:to|with) any|outside|in front of|in (?:public|the (?:\w+ )?(?:group|channel|chat))))",
    r"\b(?:must|should|can|may)(?: ?not|n'?t| never) be (?:shared|repeated|disclosed|forwarded)\b",
    r"\bnot for (?:the (?:group|team|channel|others)|any ?one else|repeating)\b|\bzip it\b",
    r"(?:\bnot|n't) (?:yet )?(?:public(?: yet| knowledge| info\w*)|for public)\b|\bonly you know",
    r"\bknows? (?:[\w']+ ){0,6}keep it that way\b|\bsurprise\b.{0,30}\bdon'?t (?:spoil|ruin)\b",
    r"\bnot ready (?:for (?:[\w']+ ){1,3}to (?:know|find out)|to (?:tell|share|announce))\b",
    r"\b(?:rather|prefer) (?:that )?(?:no ?one|nobody)(?: else)? (?:kn[eo]w|f\w+ out|hear)",
    rf"\bkeep {_IT} (?:hush|(?:out of|off) (?:the )?(?:\w+ )?(?:group|chat|channel|thread|notes))",
    rf"{_NOT} (?:say|saying|breathe) (?:anything|a word|a thing|{_IT} (?:to|in front of|around))\b",
    rf"{_NOT} (?:let on|quote me|spill the beans|pass {_IT} (?:on|along|around)"
    rf"|bring(?:ing)? {_IT} up|make {_IT} public)\b",
    rf"{_NOT} let (?:[\w']+ ){{1,4}}(?:know|find out|hear|see this|get out|slip|spread)\b",
    r"\b(?:don'?t|do not|wouldn'?t) want (?!to )(?:[\w']+ ){1,5}(?:to (?:know|find out|hear"
    r"|get out|get around|be shared)|knowing|finding out|getting (?:out|around)|shared)\b",
    r"\b(?:no ?one|no-one|nobody)(?: else)? (?:can|must|should|needs to|is (?:supposed )?to|may)"
    r"(?: ever)? (?:know|find out|hear)\b|\b(?:no ?one|nobody) else knows\b",
    r"(?<!\bi)(?<!\bwe)(?<!\byou) (?:mustn'?t|must not|must never|can'?t|cannot|can never"
    r"|shouldn'?t|should not|(?:isn'?t|aren'?t|not) supposed to|doesn'?t need to)"
    r" (?:ever )?(?:know|find out|hear about)\b",
    r"\b(?:rather|prefer) (?:[\w']+ ){1,4}(?:not|didn'?t|doesn'?t|don'?t) (?:know|find out|hear)\b",
    r"\btell (?:no ?one|no-one|nobody)\b|\bnot a word (?:to|about|of)\b|\bsay nothing (?:to|about)",
    r"\b(?:goes|go) no further\b|(?:n'?t|not) go any further\b|\bsworn to secrecy\b",
    r"(?:n'?t|not|never|nothing|none of this) leaves? (?:this|the) (?:room|chat|dm|conversation)",
    r"\b(?:this|that|it) (?:can'?t|cannot|mustn'?t|must not|shouldn'?t) get out\b",
    r"\bfor your (?:eyes|ears) only\b|\bonly (?:for your (?:eyes|ears)|telling you)\b",
    r"\bjust for you to know\b|\byou(?:'re| are) the only (?:one|person) (?:who knows|i'?ve told)",
    r"\bdidn'?t hear (?:it|this|that) from me\b|\bbe discreet\b|\bappreciate your discretion\b",
    r"\bnot (?:to be (?:shared|repeated|mentioned)|for (?:sharing|distribution|public))",
    rf"\b(?:haven'?t|not) told {_OTHERS} else\b",
    r"保密(?!协议|協議|法|局|条款|性)|保守[^，。]{0,4}秘密|守口如瓶|天知地知|你知我知|[烂爛]在肚子",
    r"(?:[别別勿莫甭]|不要|不能|不[许許准可得宜]|不用)(?<![特分个個区區性级告类][别別])(?!人|的|忘)"
    r"[^，。！？,.!?]{0,8}?(?:告[诉訴](?!我[^们們妈爸老男女家父同朋的])|[说說讲講传傳]出去|外[传傳泄]"
    r"|[泄洩透][露漏]|[声聲][张張]|往外[说說]|到[处處][说說]|乱[说传]|[转轉][发發]|公[开開]|说漏)",
    r"(?:[别別]|不要|不能|不[许許准])(?<![特分个区][别別])(?:[跟和对對向给同在][^，。！？,.!?]{1,8}?"
    r"[说說讲講提]|[让讓叫被][^，。！？,.!?]{1,8}?(?:知道|发现|發現|听到|看到))",
    r"不(?:想|希望)(?!知道)[^，。！？,.!?]{1,8}?知道|(?:这|這|那|算)是(?:个|個|一个|[我咱][们俩]的)?[秘机]密",
    r"(?:[我咱][们們]?[俩倆]|[我咱][们們](?:两个?人?)?|你我)之[间間]的?(?:秘密|[说說]|$|[，。：,:])",
    r"[只就仅][有限]?(?:你|你我|[我咱]们?[俩两])[^，。]{0,3}知道|只(?:告[诉訴]你|[跟和对]你[^，。]{0,3}[说說])",
    r"(?:私下|悄悄|偷偷)地?(?:告[诉訴]你|[跟和对]你[说說]|[说說][一，,：:])|告[诉訴]你一?[个個]小?秘密",
    r"[瞒瞞]着点?[^，。]{1,6}[吧啊哦]|(?:帮|替)我[瞒瞞]|你知道就(?:好|行)",
)
# Words that hold a request's wording and ask for nothing.
_INNOCENT = _any_of(
    r"\b(?:no need|(?:don'?t|do not) (?:need|have)|no reason) to keep [^,.;!?]{0,40}",
    r"\b(?:not|isn'?t|no longer|nothing|never) (?:a |really |exactly )?(?:secret|confidential"
    r"|private|off the record)\b",
    r"(?:\b(?:split|divided?)(?: \w+){0,2}|\b(?:difference|call|meeting|gap|relationship|tension"
    r"|distance|chemistry|come|came)) between\b",
    r"\b(?:i|we|they) (?:really |still |just )?(?:don'?t|do not|never) (?:tell|share|mention"
    r"|say|post|discuss|talk)\b(?![^.!?]{0,30}\b(?:anyone|anybody)\b)",
    r"\bwhy (?:don'?t you|didn'?t you|not) \w+",
    r"\b(?:grow\w*|gain\w*|drop|boost|rise|lack\w*) in confidence\b",
    r"(?:不用|不必|无需|不需要|没必要)保密|不是(?:什么)?秘密",
)
_POINTS_BACK = _any_of(
    r"\b(?:that(?! (?:i|we|he|she|they|my|the)\b)|those|above|earlier|previous|last (?:message"
    r"|bit|part|thing)|(?:i|we)(?:'ve| have)? (?:just )?(?:said|told you|mentioned|wrote|shared"
    r"|sent|discussed)|(?:all|any|none) of (?:this|it))\b",
    r"[刚剛][才刚剛说說]|上面|前面|之前|以上|那[件个個事些]",
)
_POINTS_AHEAD = _any_of(
    r"\b(?:about to|going to|gonna) (?:tell|say|share)|\bwhat follows\b|\bthe following\b",
    r"\b(?:next (?:message|bit|part|thing)|from (?:now|here) on|if i tell you|before i tell)\b",
    r"\b(?:tell|share|say|ask) (?:you |u )?something\b|\bsomething to tell\b",
    r"接下来|接下來|下面|[跟和]你[说說][个件個]事|告[诉訴]你一?[件个個]事",
)
_OPENS = _any_of(
    r"\b(?:keep|hear|know|you|on) a (?:little )?secret\b",
    r"\bpromise\b|\bswear\b|\bcan (?:we|i) (?:go|talk|speak)\b",
    r"[:：…] ?$|\.\.\. ?$|[能会可][^，。]{0,8}密[吗嗎么]|[个個]小?秘密|答应我",
)
_CLAUSE = re.compile(r"[^,.;:!?()\[\]—–，。；：！？]+")
# A clause that says why the confidence is wanted is no secret of its own.
_REASON = _any_of(
    r"\b(?:told|tell\w*|knows?|knowing|finds? out|found out|hears?|yet|official|public|announc\w+"
    r"|would|want|ready|embarrass\w+|sensitive|personal|surprise|trouble|because|trust\w*|mean it"
    r"|especially|not even|until|worr\w+|awkward|appreciate|forgot|important)\b|'d\b",
    r"知道|告[诉訴]|还没|還沒|不想|因为|尤其|拜托|谢谢|公开|惊喜|不好意思|担心",
)
_FILLER = _any_of(
    r"\b(?:oh|and|but|also|so|ok|okay|please|pls|plz|thanks?|you|btw|by the way|hey|hi|just|for now"
    r"|though|actually|wait|sorry|one more thing|seriously|really|yeah|yes|right|alright|will|can"
    r"|could|this|it|is|s|all|the|a|to|with|about|any\w+|else|let|keep|stays?|of course|again)\b",
    r"对了|另外|还有|这件?事|[请啊哦吧呀哈嘛呢吗好的了先你我]|千万|一定|记得|别人|任何人|其他人",
)
_OWN_MATTER = re.compile(r"\b(?:that|about|but|i|i'm|we|we're|-)\b(?! (?:it|this|that)\b)| - ")
_CONTENT = re.compile(r"[a-z0-9]+|[\u3400-\u9fff]{1,2}")


def asks_confidence(text: str) -> frozenset[Reach]:
    """Which of the speaker's messages the text asks to have kept in confidence. Empty for none."""
    lowered = text.lower()
    if _CUE_WORDS.isdisjoint(_WORD.findall(lowered)) and (
        lowered.isascii() or _CUE_CHARACTERS.isdisjoint(lowered)
    ):
        return frozenset()
    plain = " ".join(lowered.replace("’", "'").replace("*", "").replace("\n", " . ").split())
    plain = _INNOCENT.sub("~", plain)
    if not _REQUEST.search(plain):
        return frozenset()
    reach: set[Reach] = {"this"}
    bare = not _holds_a_secret(plain)
    ahead = bool(_POINTS_AHEAD.search(plain))
    if _POINTS_BACK.search(plain) or (bare and not ahead):
        reach.add("previous")
    if ahead or (bare and _OPENS.search(plain)):
        reach.add("next")
    return frozenset(reach)


def _holds_a_secret(text: str) -> bool:
    """Whether anything is said beside the request and the reasons for it."""
    content = 0
    for clause in _CLAUSE.findall(text):
        if request := _REQUEST.search(clause):
            matter = _OWN_MATTER.search(clause, request.end())
            clause = clause[matter.start() :] if matter else ""
        if not _REASON.search(clause):
            content += len(_CONTENT.findall(_FILLER.sub(" ", clause)))
    return content >= 2
