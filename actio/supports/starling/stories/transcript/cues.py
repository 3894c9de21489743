"""What people say as they come and go, in English and Chinese. Patterns read lower-case text."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns))


_MUST = (
    r"(?:have to|(?:have |'ve )?got to|'ve to|gotta|need to|must|should|'d better|had better|better"
    r"|going to|gonna|'ll|will|about to|time to|time for me to|let me|have got|hate to|off to)"
    r"(?: (?:really|just|quickly|probably|now|actually|unfortunately|briefly|have to|need to)){0,2}"
)
_CLOSES = (
    r"(?= ?(?:$|[^\w ']|(?:now|for|and|to|but|so|as|soon|early|home|here|guys|folks|everyone|real"
    r"|right|a bit|because|since|though|unfortunately|sorry)\b))"
)
_OUT = (
    r"(?:(?:step|head|pop|duck|nip|slip|dash|run|hop|jump|drop|log|sign|bow|rush|dip|shoot|take"
    r"|scoot|check|peel|push|zip|tap)(?:[pg]?ing)? (?:out(?:side)?|off|away)"
    r"|(?:stepping|taking) (?:away|off))"
)

LEAVING = _any_of(
    rf"{_MUST} (?:go|leave|run|dash|split|bounce|bail|jet|scoot|fly|drop|depart|disconnect|head"
    rf"|be off|get going|be going|be leaving|get back to work|{_OUT}){_CLOSES}",
    rf"{_MUST} (?:{_OUT} (?:of )?|leave |exit )(?:you|(?:the|this|our)(?: \w+)? (?:chat|call|room"
    r"|conversation|discussion|meeting|group|party))\b",
    rf"(?:{_MUST} (?:go(?: to)?|get to|run to|head to|use|hit|visit)|i'm (?:going|heading) to)"
    r" (?:the |a |my )?(?:bathroom|restroom|toilet|loo|class|bed|(?:next|other) meeting)\b",
    r"\b(?:let me|i'm (?:just )?(?:going to|gonna)) (?:just )?(?:go|run)(?: and)? (?:grab|get|fetch"
    r"|check|pick)\b|(?:^|[.!,] |i'm )off to (?!a \w+ start)|\bthat's me (?:done|off)\b",
    rf"\bi(?:'m| am|m) (?:just )?(?:off|out|outta here|leaving|going now|{_OUT}){_CLOSES}",
    rf"(?:^|[.!,] )(?:leaving|{_OUT})(?<!check out)(?<!take off){_CLOSES}",
    r"\b(?:brb|bbl|bbiab|afk|g2g|gtg|ttyl)\b|\bbe right back\b|\bnature calls\b|\bduty calls\b",
    r"(?:^|[.!,-] |'ll be |will be )back (?:in (?:a|an|\d+|two|five|ten|half|just)|soon|shortly)\b",
    r"\bexcuse (?:myself|me (?:for|a|while|,? ?i (?:need|have|must)))|(?:please|'ll|to) excuse me",
    r"\bcut (?:[\w']+ ){1,4}short\b|\btake my leave\b|\b(?:on|ahead|continue) without me\b",
    rf"{_MUST} (?:take|answer) (?:this|a|the)(?: \w+)? call\b|{_MUST} take this{_CLOSES}",
    r"(?:^|[.!,] )(?:be back\b|later(?:s| all| guys)?[!.]?$)|\b(?:must|should|'ll) be on my way\b",
    r"\bi'll (?:be (?:outside|next door|in the other room)|let you (?:two|guys) (?:talk|chat))",
    r"(?:^|[.!,] |i'm )(?:just )?going (?:out|outside|for a (?:smoke|walk|run|coffee|break))\b",
    r"\bcalling it a (?:day|night)\b|\b(?:i'll|gonna|going to) call it a (?:day|night)\b",
    r"\bleave you (?:\w+ ){0,2}to it\b|\bhit the road\b|\bmake a move\b|\bmy cue to\b",
    r"我[^，。！？]{0,6}(?:先走|先撤|走了|走啦|撤了|下了|下线|告辞|离开一|出去一|得走|该走|要走|先下)",
    r"失陪|告辞|先走一步|马上回来|[会下]儿?就?回来|去去就[来回]|你们先?(?:继续)?聊|先(?:走|撤|下)了",
    r"我(?:先|得|要|出)*去[^，。！？]{0,3}(?:[个下趟]|一下)[^，。！？]{0,4}(?:$|[，。！])",
)
# These mean leaving only if the speaker then falls silent or is seen off.
ERRAND = _any_of(
    rf"(?:\bi ?|^|[.!,] )(?:[\w']+ )?{_MUST} (?:go|run|grab|get|fetch|pick|take care|attend|catch"
    r"|check|handle|deal|answer|make a|use the|finish|meet|call|feed|see to|move my|head|leave)\b",
    r"\b(?:just remembered|just realized|just realised|give me a (?:sec|min|moment|few)|one sec"
    r"|hold on|hang on|excuse me|running late|(?:is|are) (?:here|waiting|calling|ringing)"
    r"|one (?:moment|minute|min)|just a (?:sec|moment|minute)|give me (?:five|ten)|time for my"
    r"|(?:wants|needs) me|summoned|called away|'s (?:ringing|calling)|some (?:fresh )?air|refill"
    r"|at the door|my (?:ride|taxi|cab|bus|train|stop)|(?:grabbing|getting) (?:a|some))\b",
    r"我(?:先|得|要)+去|我(?:过去|下楼|上楼|去)|叫我|稍等|等我一下|有点?急?事|来电话",
)
# A departure that is planned, denied or only told of is not one yet.
NOT_NOW = _any_of(
    r"\b(?:tomorrow|next (?:week|month|year)|on \w+day|at \d|by \d|in an hour|some ?day|one day|if"
    r"(?! (?:you|that|it))|when(?:ever)?|sometimes|usually|often|always|used to|don't (?:have|need)"
    r"|said|told|says|before i (?:go|leave)|not (?:leaving|going)"
    r"|(?:you|he|she|they|people) (?:\w+ )?(?:have to"
    r"|has to|need|needs|should|must|gotta))\b",
    r"明天|下周|下个月|如果|要是|不走|不用走|昨天|点钟?[就得要]",
)
FAREWELL = _any_of(
    r"(?:^|[.!] )night\b(?=[,!.]| all)",
    r"(?<!say )(?<!said )(?<!saying )\b(?:(?:good)?bye+|good-bye|farewell|cya|ciao|cheerio"
    r"|good ?night|take care(?! of)|safe "
    r"(?:travels|trip|drive|journey)|drive safe\w*|take your time|hurry back|until next time)\b",
    r"(?<!to )(?<!i )\bsee (?:you|ya|u)(?: (?:all|guys|both|two))?(?= ?(?:$|[^\w ']|(?:later|in"
    r"|soon|around|tomorrow|next|then|when|shortly|at|on)\b))",
    r"\b(?:catch|talk|speak|chat)(?: up)?(?: (?:to|with))?(?: (?:you|ya|u))?(?: (?:all|guys|both))?"
    r" (?:later|soon|in a bit|next time|when you)\b|\bhave a (?:good|great|nice) (?:one|day|night"
    r"|evening|weekend)\b|\bwe'll (?:be here|wait|fill you in|catch you up)\b",
    r"再见|拜拜|慢走|回见|回头[见聊]|[天会次]儿?见|路上小心|晚安|[快你]去吧|去吧|你先?忙",
)
GOODBYE = _any_of(r"bye\b|再见|拜拜|慢走")
LEFT_ALONE = _any_of(r"\bjust (?:us|the (?:two|three) of us|you and (?:me|i))\b", r"就剩[我咱]")
# What else is said to someone on their way out.
SEND_OFF = _any_of(
    r"\b(?:no (?:problem|worries|issue|rush)|not a problem|don't worry|of course|sure|alright"
    r"|all right|ok|okay|k|go ahead|good luck|best of luck|understand\w*|understood|enjoy|later"
    r"|(?:nice|great|good|lovely|pleasure) (?:talking|chatting|to|meeting|seeing|having)|thanks?"
    r"|hope|np|will do|same here|you too|likewise|cheers)\b",
    r"^(?:好|行|嗯|没事|没问题|谢谢)",
)
ARRIVING = _any_of(
    r"\bi(?:'m| am|m) (?:\w+ )?back\b(?! (?:to|in|on|at) )|(?:^|[.!,] |and |ok |okay )back"
    r"(?= ?(?:$|[^\w ']|(?:now|again|from|with|guys|everyone)\b))|\b(?:good|glad|great) to be back",
    r"\b(?:what(?:'d| did| have)? i miss|(?:did|have) i miss|i (?:didn't|haven't) miss|i missed)",
    r"\b(?:sorry|apologies|apologi[sz]e)\b[^.!?]{0,25}\b(?:late|delay|wait|gone|away|so long"
    r"|step(?:ped|ping)? (?:out|away)|dropped|held up|stuck|disconnected)\b",
    r"\b(?:just|finally) (?:got (?:here|back|in)|arrived|joined|joining|walked in|came (?:in|back)"
    r"|made it|logged (?:in|on))\b|\bi(?:'ve| have) returned\b|\bi'm here\b(?! (?:to|for|if))",
    r"\b(?:mind if|may|can|could) i (?:re)?join\b|\b(?:hello|hi|hey) again\b|\broom for one more",
    r"\bcouldn't help (?:but )?(?:over)?(?:hear|notic|catch|eavesdrop)|\bi overheard\b",
    r"\bwhat(?:'re| are| were) (?:you|we|y'all)(?: \w+)? (?:talking|chatting|discussing|on about)",
    r"\b(?:catch me up|fill me in|where were we|i'm not interrupting|am i interrupting)\b",
    r"回来了|回来啦|我来了|我来啦|我到了|来晚|迟到|久等|刚到|刚进来|错过了?什么|在?[聊说讨论]+(?:什么|啥)呢?"
    r"|[聊说]到哪",
)
GREETING = _any_of(
    r"^\W{0,3}(?:(?:oh|well|ah|ok|okay|and),? )?(?:hi+|hey+|hello|hiya|howdy|yo|greetings"
    r"|(?:good )?(?:morning|afternoon|evening))\b|\b(?:nice|great|pleasure) (?:to )?meet",
    r"^(?:嗨|哈喽|嘿|早[啊上，。！]|大家[好早]|你们?好|各位好|[下中]午好|晚上好)",
)
# These mean arriving only after a silence.
RESUMING = _any_of(
    r"\bsorry (?:about|for) (?:that|the interruption)|\bsorry (?:to|for) (?:interrupt|barg|butt)",
    r"\b(?:that took|all (?:sorted|done)|false alarm|much better|ok,? here|what are we on"
    r"|what's (?:going on|up|new|the latest|happening))\b",
    r"不好意思|抱歉|打扰",
)
WELCOME = _any_of(
    r"(?<!'re )(?<!are )(?<!and )(?<!your )\bwelcome\b(?! (?:to (?!the (?:chat|call|conv))|change))"
    r"|\bwb\b|\byou(?:'re| are) (?:back|here|late|just in time)\b|\bthere you are\b|\blook who",
    r"\byou (?:made it|(?:could |to )?join(?:ed)? us|(?:just )?missed)\b|\b(?:have|see) you back\b",
    r"\bwe(?:'ve| were| have) (?:just |been |actually ){1,2}(?:talking|discuss|chatting|shar)",
    r"欢迎|你(?:可算|终于|总算)?(?:回来|来)[了啦]|我们(?:刚才?|正)在?[聊说讨]",
)
CHANGE = _any_of(
    r"\b(?:mov(?:ed?|ing)|chang(?:ed?|ing)|instead|actually|no longer|any ?more|took|put|pushed"
    r"|make (?:it|that)|switch\w*|wrong|now|after all|cancell?ed|scratch that)\b|^no\b",
    r"\b(?:it|they)(?:'s|'re| is| are| was| were)\b|\b(?:it|them) (?:in|on|at|to|under|by|with)\b",
    r"改|换|挪|拿|不是|不在|取消|它",
)

# What is said of a person, matched from just after the name.
_THEN = r"(?:(?:,| and|和|、) ?[^\s,]{1,20}){0,3}?(?: (?!and |as |while )\S{1,20}){0,2}? ?"
_VENUE = (
    r"(?:room|call|chat|meeting|group|channel|conversation|table|office|house|kitchen|building"
    r"|party|server)"
)
GOES = _any_of(
    _THEN + rf"\b(?:(?:leaves?|left|leaving)(?! (?:an?|his|her|their|it|some|the(?! {_VENUE}))\b)"
    r"|exits?|exited|quits?|departs?|departed|disconnect(?:s|ed)|gone|away|offline|absent"
    r"|was (?:removed|kicked)|hangs up|hung up"
    r"|(?:falls|fell) asleep|excus(?:es|ed) \w+self|(?:step|walk|head|go|went|slip"
    r"|storm|run|ran|pop|duck|drop|log|sign|wander|rush|hurr|nip|dash)\w* (?:out(?:side)?|off|away"
    r"|home|upstairs|downstairs)|(?:goes|went) to|puts on (?:\w+ )?headphones)\b",
    r"[^，。]{0,6}?(?:离开|走了|出去|走出|退出|离场|下线|掉线|出门|挂断|不在|离席|走开|去了|睡着)",
)
COMES = _any_of(
    _THEN + r"\b(?:(?:re-?)?(?:joins?|joined|enters?|entered|entering|joining)|return(?:s|ed|ing)?"
    r"|arrives?|arrived|arriving|reconnect(?:s|ed)|back|online|appears|(?:is|'s) here|was added"
    r"|wakes up|(?:walk|com|came|step|pop|dial|log|sign|wander|burst|rush|slip|run)\w* (?:in|into"
    r"|on|over)|(?:shows|showed|turns|turned) up|takes off (?:\w+ )?headphones)\b",
    r"[^，。]{0,6}?(?:回来|进来|走进|加入|进入|回到|上线|来了|到了|返回|入场|进门|醒了)",
)
# The same in a speaker's words, where a bare "left" or "back" is too often something else.
SAID_GONE = _any_of(
    r"(?:'s| is| has)? (?:just |already |now )?(?:gone|left|away|stepped (?:out|away)|dropped off"
    r"|out of (?:the room|earshot)|not here|offline)(?: (?:the (?:room|call|chat)|now|already))?"
    r"(?= ?(?:$|[^\w ']|(?:so|let's|i|we)\b))| isn't (?:here|around)\b",
    r"(?:已经|刚)?(?:走了|不在|出去了|离开了|掉线了)",
)
# The only directions that are known to leave everyone where they were.
GESTURE = _any_of(
    r"\W*(?:all |everyone )?(?:(?:laugh|chuckl|smil|grin|nod|sigh|shrug|frown|cough|paus|cheer|gasp"
    r"|clap|applau|silen|inaudible|crosstalk)\w*|[笑点叹沉].{0,2})(?: \w+ly)?\W*"
)
PRIVATELY = _any_of(
    r"whisper|privat|\baside\b|\bdm\b|under \w+ breath|悄悄|小声|低声|私聊|私下|耳语"
)
TO_ONESELF = _any_of(r"to (?:him|her|them)sel|\bthink(?:s|ing)\b|心想|内心|自言自语")
