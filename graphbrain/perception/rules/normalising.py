"""Spells out contractions and chat spellings, so that a rule needs to match only the full form.

The relation rules read one token at a time and call `spell_out_token`. The attitude rules read a
whole clause and call `spell_out_clause`. Both use one table, and a new entry applies to both unless
it is listed as an exception.
"""

import re

_FULL_FORMS = {
    "won't": "will not",
    "can't": "can not",
    "cannot": "can not",
    "isn't": "is not",
    "aren't": "are not",
    "n't": " not",  # a leading space marks an ending, which is split from the word before it
    "'m": " am",
    "'re": " are",
    "'ll": " will",
    "'ve": " have",
    "'d": " would",
    "it's": "it is",
    "that's": "that is",
    "im": "I am",
    "youre": "you are",
    "dont": "do not",
    "isnt": "is not",
    "u": "you",
    "r": "are",
    "ur": "your",
    "&": "and",
    "gonna": "going to",
    "gotta": "have to",
    "wanna": "want to",
    "anymore": "any more",
    "no longer": "not",
    "cuz": "because",
    **{f"{mark}cause": "because" for mark in "'‘`"},
    **{f"{stem}in'": f"{stem}ing" for stem in "gett go see dat break marry".split()},
}

# The relation rules match negations as written: "can't believe" asserts what follows it.
_KEPT_IN_TOKENS = frozenset("won't can't cannot n't dont".split())
# The attitude rules are written for clauses that still have these spellings. "Isn't" and "aren't"
# are left to the entry for "n't", which keeps their capital.
_KEPT_IN_CLAUSES = frozenset(
    """isn't aren't youre u r ur & gotta anymore cuz 'cause ‘cause `cause
    gettin' goin' seein' datin' breakin' marryin'""".split()
)
_SHORT_FORM = re.compile(
    "|".join(
        rf"{short}\b" if short == "n't" else rf"\b{re.escape(short)}\b"
        for short in _FULL_FORMS
        if short not in _KEPT_IN_CLAUSES
    ),
    re.IGNORECASE | re.ASCII,
)


def spell_out_token(token: str) -> list[str]:
    """The lower-case words that one token stands for: "Gonna" gives ["going", "to"]."""
    token = token.lower()
    full = token if token in _KEPT_IN_TOKENS else _FULL_FORMS.get(token, token)
    return full.lower().split()


def spell_out_clause(clause: str) -> str:
    """`clause` in full forms and with single spaces: "Mia won't go" gives "Mia will not go".

    Other words keep their capitals, because the rules recognise names by them.
    """
    return " ".join(_SHORT_FORM.sub(lambda short: _FULL_FORMS[short[0].lower()], clause).split())
