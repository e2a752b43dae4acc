"""The English of asking to forget: the verbs, and the words for what is private."""

from graphbrain.perception.rules.assertion import QUOTED
from graphbrain.perception.rules.requests.wording import (
    COURTESY,
    DONT,
    NAME,
    SUBJECT,
    YOU,
    one_of,
    pattern,
)

VERB = pattern(
    rf"""\b(?:(?P<forget>forget(?:ting)?|unlearn)|(?P<delete>delet(?:e|ing)|eras(?:e|ing))
    |remov(?:e|ing)|wipe|scrub|purge|(?P<weak>clear|drop|strike|take|get rid of)
    |(?P<stop>stop remembering)
    |(?P<refuse>(?P<remember>don'?t remember)|do not remember|stop (?:storing|keeping)
        |(?:{DONT}|i {DONT} want {YOU} to) (?:keep|store|retain|save|remember|hold on to)))(?= )"""
)
_HARDWARE = one_of("my his her their our gpu cpu ram flash device phone computer heap video muscle")
_MEMORY = rf"""(?:(?:from|out of|in(?= (?:your|ur)))
    \x20(?:(?!{_HARDWARE}\b)[\w-]+ ){{0,3}}?memory(?! (?:card|stick|foam|lane|cache|pool|map))
    |from (?:your|ur) (?:memories|records|notes|brain|mind))\b"""
FROM_MEMORY = pattern(rf" ?{_MEMORY}")
FROM_ELSEWHERE = pattern(
    r" ?(?:from|off|out of) (?!now|earlier|before|yesterday|last|(?:\w+ )?use\b)"
)
ELSEWHERE = pattern(
    r"\b(?:in|on|inside|at) (?:the|my|your|our|this|that|an?|line|plain|\w+\.\w+)\b"
)
OBJECT_ENDS = pattern(
    rf""" ?{_MEMORY}|[;!?(…—–]|:(?!\d)|\.(?!\w)|\s-\s|,(?!\d| (?:and )?(?:\d|{QUOTED}))
    |\s(?:from|out of|but|because|cos|since|so|now|instead|except|as it|in future|going forward|not
        |(?:and|then) (?!(?:the|my|that|his|her|our|exact)\b(?! (?:new|current))|\d|{QUOTED}
            |(?:\w+ ){{1,3}}from\b(?<!\sit\sfrom)|\w+(?: now)?[.,]|\w+$)\w+
        |and (?:keep|use|replace|remember|save)
        |(?:it'?s|its|it (?:is|was|has|changed)|i (?:shouldn'?t|{DONT}|changed|moved)|the new))\b"""
)
TAIL = pattern(
    rf"""(?: (?:{COURTESY}|entirely|completely|altogether|permanently|for good|forever|anywhere
        |any ?more|earlier|yesterday|just now|already|actually))+$
    |(?:(?<=\sthat)|(?<=\sthis)|(?<=\ssaid)) (?!one|message|bit|part)(?=(?-i:[A-Z])){NAME}$"""
)
_SAID = rf"""i(?:'?ve| have)?(?: just| ever| even)?
    \x20(?:(?:told|gave|given|sent|showed|texted) {YOU}|said|mentioned|shared|typed|pasted|wrote)"""
SAID = pattern(rf"(?:\b(?:that|which) (?=i))?\b{_SAID}\b")
ON_TOPIC = pattern(r" (?:about|for) ")
HEAD = pattern(
    rf"""(?:about )?(?:(?:what(?:ever)?|everything|anything|all|the (?:thing|stuff|bit))(?: that)?
        \x20{_SAID}(?: \w+){{0,2}}? (?:about|re|regarding|on)\x20
    |(?:that )?{_SAID}(?: anything)?(?: about| that)? |that (?={SUBJECT}\b|my\b))?"""
)
_THAT = r"(?:all (?:of )?)?(?:that|this)(?: (?:last )?(?:one|bit|part|message|thing))?"
THAT = pattern(rf"{_THAT}|(?:my|the) (?:last|previous) message")
POINTER = pattern(
    rf"""{_THAT}|it|(?:my|the) (?:last|previous) message
    |(?:what|the last thing|that last thing) {_SAID}
    |(?:that )?{_SAID} (?:{_THAT}|it|anything|any of (?:that|this))(?: {NAME})?"""
)
_CODE_FOR = one_of(
    """door gate locker alarm entry access key_?(?:box|safe)? keypad lock_?(?:box)? safe garage
    security recovery backup wi-?fi pin bike verification sort post zip building padlock"""
)
_NUMBER_FOR = one_of(
    """phone mobile cell account card passport locker licen[cs]e security insurance policy id tax
    member(?:ship)? routing"""
)
PRIVATE = pattern(
    rf"""\b(?:pins?(?! (?:on|from) the)|pass ?(?:word|code|phrase)s?|code ?word|safe ?word|keypad
    |(?:{_CODE_FOR}|my|\w+'s) codes?|codes? (?:for|to)|codes?(?=:? (?:\S*\d|['"“‘]))
    |(?<!^the\s)(?:phrase|location|combination)|(?:phrase|location|combination)(?=:? \S)
    |{_NUMBER_FOR} (?:number|no|details)|address(?:es)?|hiding (?:place|spot)
    |(?:api|secret|private|access|ssh|recovery) key|token|credentials?|login|ssn|iban|salary
    |date of birth|diagnosis|bank details|(?:pen|maiden) name|exact)\b"""
)
LABELLED = pattern(r"\b(?:codes?|numbers?|value|label|identifier|id|figure|key|email|fallback)\b")
SOFTWARE = pattern(
    r"""\b(?:field|column|bar|book|form|page|screen|prompt|check|reset(?: \w+)?|manager|validation
      |logic|file
    |function|variable|button|line|requirement|protection|filter|tag|duplicates?|sticker|label
    |hint|sharing|permission|setting|policy|rule|column|parameter|header)s?$"""
)
IN_A_PROGRAM = pattern(
    r"\b(?:object|variable|array|buffer|pointer|cache|process|tensor|model|dataframe|module)s?$"
)
BARE_VALUE = pattern(r"""(?!(?:19|20)\d\d$)(?=.*\d{3})[\w+-]{4,60}(?:,? (?:and )?\d{3,})*""")
GIVEN_AFTER = pattern(r" ?[:(,–—-] ?(?P<value>[^\s,;]+(?: \d+)*)\)?(?:[,.!]|$)")
_NO_DETAIL = one_of(
    "advice troubles worries problems question suggestion idea manners head own feelings pride"
)
MINE = pattern(
    rf"(?:about (?=my \w+ \w))?my (?!{_NO_DETAIL}\b)\w|that (?:{SUBJECT}|my) (?!asked)\w"
)
DEFINITE = pattern(r"(?:the|my|our|that|this|those|his|her|their|\w+'s)\b")
DISMISSAL = pattern(
    r"""\b(?:let'?s|instead|what about|how about|tbh|lol|we(?:'re| are| have|'ve| should| need| can)
    |what(?:'s| is| matters)|i'?(?:m| am) (?:going|having|off)|look at|think about|focus)\b"""
)
NEXT_REQUEST = pattern(rf"[;:] |\band (?:{DONT}|use|keep|switch|replace|never)\b|$")
NOT_NOW = pattern(
    rf"""\b(?:(?:if|unless|once|when|as soon as) (?!{YOU} (?:can|could|would|{DONT} mind|get a)
      |possible
        |(?:someone|anyone) asks)(?<!even\sif\s)\w|not yet
        |after (?:i|we|s?he|they|\w+day|tomorrow|the (?:\w+ )?\w+(?=\W*$))\b
    |for (?:now|a (?:sec|second|minute|moment|while|bit))\b)
    |\b(?:later|tomorrow|next week)\W*$"""
)
