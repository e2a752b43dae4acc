"""The ways of asking in English that something go no further."""

from graphbrain.perception.rules.requests.wording import (
    COURTESY,
    DONT,
    SUBJECT,
    YOU,
    one_of,
    pattern,
)

_FEW = r"(?:two|three|four|five|six|seven|eight|nine|ten|\d\d?)"
_US = rf"""(?:(?:just )?(?:us(?: {_FEW}| girls| guys| lot| only)?|ourselves
      |{YOU} (?:and|&|n) (?:me|i)
    |{YOU}, me(?= and the)|me (?:and|&|n) {YOU}
    |the {_FEW} of us)(?: and the (?:gatepost|bedpost|\w*wall\w*))?)\b"""
_BETWEEN = rf"(?:between|btwn|among(?:st)?) {_US}(?! and the (?!others))"
_IT = r"""(?:(?:all (?:of )?|any of )?(?:this|that|it)(?: (?:one|bit|part|info|news|all|last bit))?
    |(?:what|everything) i(?:'m about to| just|'ve)? (?:said|say|told you|tell you))"""
_HERE = r"(?:this|the|our) (?:chat|room|group|channel|thread|conversation|dm)"
_STRICTLY = r"(?:(?:strictly|just|only|very|highly|totally|completely|all|still|really|top) ){0,2}"
_PAUSE = rf"(?= ?(?:[^\w\s']|$)|\n| (?:{COURTESY}|but|for now|yet|until|btw|obviously|{SUBJECT})\b)"
_NOBODY = one_of(
    """me us you u it its that this these those an? i we s?he they what who the my to lies stories
    tales jokes yourself everything anything and or but so never ever just really still also"""
)
_SOMEONE = rf"""(?:(?:my|our|your|the|his|their) (?!truth|time|story|difference)(?:other |best )?\w+
    |(?!{_NOBODY}\b)\w+)(?![\w'])(?: else)?"""
_ANYONE = rf"(?:a soul|{_SOMEONE})"
_NEVER = rf"""(?:{DONT}(?: ever| {YOU} dare| go)?|never|{YOU} (?:can'?t|cannot|must not|mustn'?t)
    |promise(?: me)? (?:not to|{YOU} (?:won'?t|will not))
    |(?:i(?:'?d| would) )?(?:rather|prefer) {YOU} (?:didn'?t|not)
    |(?:can|could|would) {YOU} (?:please )?not|(?:please|pls|best) not to|no need to)"""

# Commands, which need the listener as their subject.
COMMAND = pattern(
    rf"""\b(?:keep(?:ing)? (?:{_IT}|(?:the|my) \w+(?: \w+)?) {_STRICTLY}
        (?:{_BETWEEN}|to (?:your|ur|our) ?sel(?:f|ves)|under (?:wraps|your hat)|confidential
          |(?:a |our (?:little )?)?secret|off the record|on the (?:down ?low|dl|qt)|hush(?:.hush)?
          |(?:in|within|inside|to) {_HERE}|in confidence)
      |keep(?:ing)? {_IT} {_STRICTLY}(?:private|(?<!\sit\s)quiet
        |quiet(?= (?:for now|until|till|tho))
          |in here{_PAUSE}|from {_ANYONE}{_PAUSE})
      |keep (?:quiet|mum|schtum) about {_IT}|keep a secret|tell (?:no ?-?one|nobody)
      |say nothing (?:about {_IT}|to {_ANYONE})
      |treat {_IT} as {_STRICTLY}(?:confidential|private)|take {_IT} to (?:the|your) grave
      |{_NEVER} (?:(?P<telling>tell(?:ing)? {_ANYONE})
        |(?:mention|repeat|share|spread|forward|reveal|disclose) {_IT}
            (?: around| (?:to|with|w) {_ANYONE}| outside {_HERE}|(?<!mention\sit){_PAUSE})
        |(?:mention|share|reveal) (?:the|my) (?:\w+ ){{1,3}}(?:to|with) {_ANYONE}
        |(?:mention|let on|let slip)(?: to {_ANYONE})?(?: that\b|(?= {SUBJECT}\b)(?! it\b))
        |pass {_IT} (?:on|along)|breathe a word|let {_IT} (?:get out|slip|go any further)
        |say (?:anything|a word)(?: about {_IT})? to {_ANYONE}(?! (?:him|her|them|me)\b)
        |say (?:anything|a word) about {_IT}
        |let {_ANYONE} (?:know|find out)))\b"""
)
# Statements, which hold wherever a clause can start.
STATEMENT = pattern(
    rf"""\b(?:(?:{_IT}(?:'?s| is| was| are)
      |{_IT} (?:(?:has|needs) to |must |should |can )?(?:stays?|remains?)
          |stays(?= between)|can {_IT} stay) {_STRICTLY}
        (?:{_BETWEEN}|off the record|(?:confidential|private|in confidence){_PAUSE}
          |(?:a|our little|our) secret{_PAUSE}|secret{_PAUSE}
          |for (?:your|ur) (?:ears|eyes)(?: only)?)
      |{_IT} (?:(?:has|needs) to |must |should )?stays? (?:(?:in|within|inside) {_HERE}|in here
        |here{_PAUSE})
      |(?:{_IT} )?(?:goes|(?:must|should|can) go) no further{_PAUSE}
      |{_IT} (?:doesn'?t|does not|can'?t|mustn'?t|must not|shouldn'?t)
        \x20(?:leave {_HERE}|go any further|get out{_PAUSE})
      |(?:{_IT}(?:'?s| is) not|{_IT} isn'?t|not)
        \x20(?:for (?:sharing|repeating|passing on)|to be (?:shared|repeated|passed on))
      |{_IT}(?:'?s| is) not (?:public|common knowledge)(?: yet)?{_PAUSE}
      |i'?(?:m| am) (?:only )?telling {YOU} (?:this )?in (?:strict )?confidence
      |(?:no ?one|nobody)(?: else)? (?:can|must|should|is to|needs to) (?:ever )?(?:know|find out)
        (?: about {_IT}| this| that)?{_PAUSE}
      |(?:(?!one\b){_SOMEONE}|s?he|they) (?:can(?:'?t|not| never)
        |must(?:n'?t| not| never))(?: ever)?
        \x20(?:know|find out)(?: about {_IT}| this)?{_PAUSE}
      |(?:i )?{DONT} want {_ANYONE} (?:to know|knowing|to find out|finding out)
        (?: about {_IT}| this)?{_PAUSE}
      |not a word (?:of this )?to {_ANYONE}|mum'?s the word|entre nous
      |{YOU} (?:didn'?t|did not|never) hear(?:d)? {_IT} from me
      |i(?:'?d like| would like| want| need|'?d prefer) {_IT} (?:to (?:stay|remain|be kept)|kept)
        \x20(?:{_BETWEEN}|private|confidential|secret|quiet))\b"""
)
# Labels, which are ordinary words anywhere but at the head or the tail of a clause.
LABEL = pattern(
    rf"""\b{_STRICTLY}(?:{_BETWEEN}|off the record|for (?:your|ur) (?:ears|eyes)(?: only)?
      |in (?:strict(?:est)? )?confidence{_PAUSE}|confidentially
      |(?:confidential|private|(?:our (?:little )?)?secret)(?=(?:, please)? ?(?::|[–—]|-\s))
      |confidential(?= ?[,.!])
      |(?:just|only) for {YOU}(?= ?:))"""
)
# After a request to pass something on, these too mark what is to stay behind.
HELD_BACK = pattern(
    rf"""\b(?:(?:{_IT}(?:'?s| is) )?(?:(?:just|only) for {YOU}|not for {_ANYONE}){_PAUSE}
      |{_NEVER} (?:mention|say|bring up|let on|include|add)(?! it\b)(?: that)?|leave out(?: that)?
      |keep {_IT} out of it|leave {_IT} out
      |(?:unrelated|separately|on another note)(?= ?[,:]| but))\b"""
)
