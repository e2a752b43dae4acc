"""Tells words that state something from those that only frame a request."""

from graphbrain.perception.rules.requests.wording import (
    AUXILIARY,
    COURTESY,
    DONT,
    FILLER,
    SUBJECT,
    VOCATIVE,
    YOU,
    one_of,
    pattern,
)

_VERB = one_of(
    f"""{AUXILIARY} got went came left broke took made said sent won lost found paid sold bought ran
    fell quit ate put gave met told forgot says needs? starts? ends? arrives? lands? wants? comes?
    goes opens? closes? leaves? begins? works? looks? gets? loves? likes? lives? costs? moves?"""
)
_CLAUSE = pattern(
    rf"""{SUBJECT} \S|(?:that|this)(?:'?s| is) \S|me and \w
    |(?!(?:{_VERB}|\w+ly|really|just|never|always|still|what|how|why|where|when|who|which|whether
        |if|an? (?:\w+ )?(?:joke|story|lie|tale|poem|riddle)|(?:some|any|every)thing|about)\b)
     (?:\S+ ){{0,5}}?(?:\w+'(?:s|ll|re|ve) \S|\S+ (?:{_VERB}|\w{{2,}}ed)\b
       |\w+s (?:at|on|off|ready)\b)"""
)
_FRAME = pattern(
    rf"""(?:[\W_]|(?:{FILLER}|{COURTESY}|for now|yet|at all|ever|promise|i mean it|i beg {YOU}|no
        |(?:about )?(?:this|that|it)|any of (?:this|that)|lol|haha|i (?:said|told {YOU})
        |i trust {YOU}|whatever {YOU} do|by the way|remember)\b)*+"""
)
_VOCATIVE = pattern(VOCATIVE)
_REMARK = pattern(
    rf"""(?:i )?(?:{DONT} want|shouldn'?t have|should not have|didn'?t mean|(?:would|'d) rather)\b
    |i(?:'?d| would) (?:rather|hate|be|die)\b|(?:s?he|they)(?:'d|'ll| would| will| might) \w
    |(?:it|that|this)(?:'?s| is| was) (?:(?:a bit|a|so|too|really|kind of|pretty|very) )?
        (?:surprise(?! party)|embarrassing|personal|private|rude|mean|wrong|a mistake|stupid|silly
          |tmi|much
          |unfair|harsh|unkind|sensitive|out of line)\b
    |(?:no ?one|nobody)(?: else)? knows|(?:s?he|they) (?:doesn'?t|{DONT}) know(?: yet)?\W*$
    |wrong (?:chat|window|group)|i want to tell\b|(?:until|till|before) """
)


def is_clause(words: str) -> bool:
    """Whether `words` open with a subject and a verb: "dinner is at 7", but not "a joke"."""
    return bool(_CLAUSE.match(words))


def says_something(words: str) -> bool:
    """Whether `words` hold more than fillers, a vocative or a comment such as "that was rude"."""
    frame = _FRAME.match(words)
    rest = words[frame.end() :] if frame else words
    if name := _VOCATIVE.match(rest):
        after = rest[name.end() :]
        if _FRAME.fullmatch(after) and not is_clause(rest):
            return False
    return bool(rest) and not (_REMARK.match(words) or _REMARK.match(rest))
