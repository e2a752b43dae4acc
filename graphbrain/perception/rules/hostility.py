"""Tells an English sentence that is sharp with its listener from one that is merely unhappy.

Sentiment alone cannot: "I'm so sorry your dog died" and "my boss is an idiot" are negative, and
neither is a quarrel. So a sentence must aim its blame at "you", or be an insult with no other
target.
"""

import re

_INSULT = (
    r"(?:idiots?|morons?|jerks?|liars?|fools?|losers?|cowards?|hypocrites?|traitors?|creeps?"
    r"|assholes?|arseholes?|bastards?|bitch|pigs?|brats?|imbeciles?|disgrace|disappointment)"
)
_FAULT = (
    r"(?:stupid|dumb|idiotic|selfish|useless|pathetic|worthless|incompetent|disgusting|cruel|rude"
    r"|lazy|arrogant|ungrateful|irresponsible|unfair|ridiculous|childish|nasty|annoying|careless"
    r"|insufferable|unbearable|impossible|unreasonable|inconsiderate|dishonest|horrible|awful"
    r"|terrible|vile|hateful|spiteful|thoughtless|unreliable|lying|worst|mean)"
)
# Intensifiers. Negations are left out, so that "you're not stupid" does not match.
_MORE = (
    r"(?:(?:so|such|an?|the|really|just|being|always|very|too|absolutely|completely|totally"
    r"|utterly|total|complete|absolute|utter|bloody|damn|fucking|big|little|still|most)\s+){0,4}"
)
_HARMED = (
    r"(?:ruin(?:ed|ing|s)?|wreck(?:ed)?|lied|lie to me|betray(?:ed)?|humiliat(?:ed?|ing)"
    r"|embarrassed me"
    r"|insulted|cheated|stole(?! my heart| the show)"
    r"|disgust me|hurt me|let (?:me|us) down|make me sick|suck"
    r"|(?:screwed|messed|fucked) (?:\w+ )?up|had no right"
    r"|(?:don't|never) (?:even )?(?:care|listen))"
)
_ANGRY = (
    r"(?:angry|furious|mad|annoyed|fed up|disgusted|disappointed|livid|upset|sick|tired|ashamed)"
)

_AIMED = re.compile(
    rf"""\b(?:
      (?:you're|youre|you\ are|you\ were|you've\ been|u\ r|are\ you)\ {_MORE}(?:{_FAULT}|{_INSULT})
        (?!\ at\b)
    | you\ {_MORE}(?:(?!mean){_FAULT}\ )?{_INSULT}
    | you(?:'ve|\ have|'re|\ are)?\ (?:(?:always|just|totally|completely|really)\ )?
        {_HARMED.replace(" ", "[ ]")}
    | (?:hate|despise|loathe|resent|can't\ stand|don't\ trust|never\ forgive)\ (?:you|u)\b(?!\ to\b)
    | (?:^|i'm\ |im\ |i\ am\ |i\ was\ |we're\ |we\ are\ ){_MORE}
        {_ANGRY.replace(" ", "[ ]")}\ (?:with|at|in|of)\ (?:you|your)
    | {_FAULT}\ of\ you
    | your\ (?:own\ )?fault | (?:i'm|i\ am)\ done\ with\ you\b(?!r) | you\ always\ do\ this
    | you\ never\ (?:help|think|do\ anything|keep|tell\ the\ truth|show\ up)
    | (?:that's|that\ is|that\ was|what)\ {_MORE}(?:stupid|dumb|idiotic|pathetic|ridiculous|cruel)
        \ (?:idea|plan|excuse|question|thing\ to\ say)
    | your\ (?:\w+\ )?(?:idea|plan|work|code|report|attitude|behaviou?r|excuses?|cooking)
        \ (?:is|was|are|were)\ {_MORE}(?:{_FAULT}|garbage|rubbish|trash|crap|a\ joke)
    | how\ dare\ you | shame\ on\ you | (?:screw|fuck|damn)\ you | (?:fuck|piss|back)\ off\W*$
    | what(?:\ the\ hell)?(?:'s|\ is)\ wrong\ with\ you | none\ of\ your\ business
    | how\ could\ you(?:\ do\ (?:this|that)|\ be\ so|\W*$)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_COMMAND = re.compile(
    r"(?:^|[,;:]\s*|\b(?:just|oh|and|so|now)\s+)(?:shut up|get lost|go to hell|go away"
    r"|leave me alone|stop (?:lying|yelling|shouting|nagging|blaming)|mind your own"
    r"|(?:don't|never) (?:ever )?(?:talk|speak) to me|get out of my)\b",
    re.IGNORECASE,
)
_BARE_INSULT = re.compile(rf"^\W*{_MORE}(?:{_FAULT} )?{_INSULT}\W*$", re.IGNORECASE)
# What comes earlier in the clause may deny, suppose or report what follows.
_DISOWNED = re.compile(
    r"\b(?:not|never|no one|nobody|\w+n't|dont|if|unless|whether|said|says|told|thinks|called)\b"
    r"[^,;:]*$|^[^\"“]*[\"“][^\"”]*$",
    re.IGNORECASE,
)
_PLAYFUL = re.compile(r"\b(?:lol|lmao|ha(?:ha)+|jk|kidding)\b|[😂🤣😜😘😉]|;\)", re.IGNORECASE)


def is_playful(text: str) -> bool:
    return _PLAYFUL.search(text) is not None


def is_sharp(sentence: str) -> bool:
    if _COMMAND.search(sentence) or _BARE_INSULT.match(sentence):
        return True
    for aimed in _AIMED.finditer(sentence):
        before = sentence[: aimed.start()].lower().replace("can't believe", "")
        if not _DISOWNED.search(before):
            return True
    return False
