"""The English phrases that name a date, and the signs that a phrase names none."""

import re

from graphbrain.perception.date_words import MONTHS, WEEKDAYS

DAYS_AWAY = {
    "day before yesterday": -2,
    "day after tomorrow": 2,
    **dict.fromkeys(("yesterday", "last night"), -1),
    **dict.fromkeys(("today", "tonight", "tonite"), 0),
    **dict.fromkeys(("this morning", "this afternoon", "this evening"), 0),
    **dict.fromkeys(("tomorrow", "tomorow", "tommorow", "tmrw", "tmr"), 1),
}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
COUNTS = {"a": 1, "a couple of": 2, "a couple": 2} | {w: n for n, w in enumerate(_NUMBERS, 1)}

_COUNT = "|".join([*COUNTS, "[0-9]{1,3}"])
_UNIT = "day|week|fortnight|month|year"
_WEEKDAY = "|".join([*WEEKDAYS, "mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun"])
_MONTH = "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)])
_WHICH = "this past|this coming|last|this|next"
_TH = "(?:st|nd|rd|th)"
_YEAR = "(?:19|20)[0-9]{2}"

PHRASE = re.compile(
    r"(?<![\w$€£#@/:.=-])(?P<since>since )?(?:"
    rf"(?:the (?=day))?(?P<named>{'|'.join(DAYS_AWAY)})"
    rf"|(?P<iso>{_YEAR}-[0-9]{{2}}-[0-9]{{2}})"
    rf"|(?:(?P<dated>{_WEEKDAY}),? )?(?:"
    rf"(?:the )?(?P<day>[0-9]{{1,2}}){_TH}? (?:of )?(?P<month>{_MONTH})"
    rf"|(?P<month_first>{_MONTH})\.? (?:the )?(?P<day_last>[0-9]{{1,2}}){_TH}?"
    rf")(?:,? (?P<year>{_YEAR}))?"
    rf"|(?:(?P<nth_weekday>{_WEEKDAY}) (?:the )?|the )(?P<nth>[0-9]{{1,2}}){_TH}"
    rf"|(?:(?P<month_lead>in|during|last|next|this) )?(?P<whole>{_MONTH})"
    rf"(?:,? (?:of )?(?P<whole_year>{_YEAR}))?"
    rf"|(?:(?P<week_before>last|this|next) week,? (?:on )?|(?P<which>{_WHICH}) )?"
    rf"(?P<weekday>{_WEEKDAY})(?: (?P<week_after>last|this|next) week)?"
    rf"|(?:the (?:last|past)|(?:last|past)(?= (?:{_COUNT}) )) "
    rf"(?:(?P<recent>{_COUNT}) )?(?P<recent_unit>{_UNIT})s?"
    rf"|(?:(?P<step>{_WHICH})|(?:on|at|over|for) the(?= weekend)|(?<=since )the(?= weekend)) "
    r"(?P<unit>weekend|week|month|year)"
    rf"|(?P<ago>{_COUNT}) (?P<ago_unit>{_UNIT})s? ago"
    rf"|in (?P<ahead>{_COUNT}) (?P<ahead_unit>{_UNIT})s?"
    r")(?![\w%/@=]|[:.,-][0-9]|[._-](?:com|org|md|txt|py)\b)"
)

# Patterns that end in $ are tried on the text before a phrase, and the others on the text after.
RECURRING = re.compile(
    rf"\b(?:every|each)(?: other| single)? (?:(?:{_WEEKDAY})(?:,? and|,? or|,| &|-| to)? )*$"
)
OWNED = re.compile(r"\b(?:the|a|an|my|your|his|her|our|their|its|that|one|first|any) $")
HOLIDAY = re.compile(r"\b(?:black|good|cyber|easter|palm|ash|shrove|usa) $")
LEAD = re.compile(r"\b(?:on|by|until|till|til|from|before|after|due) $")
RANK = re.compile(r"\b(?:in|finished|came|won|lost|take|took|prefer|like|pick|chose) $")
AIMED = re.compile(r"\b(?:to|for|by|until|till|about) $")
SHORT_DAY_LEAD = re.compile(r"\b(?:on|by|until|till|til|for|free|due|see (?:you|u|ya)) $")
TIME_OF_DAY = re.compile(
    r" (?:night|morning|afternoon|evening|(?:at )?[0-9]{1,2}(?::[0-9]{2}| ?[ap]m)|at [0-9]+\W*$)"
)
QUANTITY = re.compile(
    r" ?(?:[ap]\.?m|o'clock|%|(?:dollar|euro|pound|buck|mile|minute|min|hour|time|day|week)s?"
    r"|km|people)\b"
)
RELATIVE_TO_OTHER = re.compile(r" (?:of|before last|after next)\b")
CLAUSE_END = re.compile(
    r"\s*(?:$|[^\w\s'-])| (?:at|and|or|but|so|then|is|was|works|for|if|to|in|with|when|i|we|_)\b"
)
TENSE = re.compile(
    r"\b(?:(?P<past>did|didn'?t|was|wasn'?t|were|weren'?t|went|had|happened|said|saw|came|met"
    r"|told|took|got|ate|bought|sent|left|missed|built|made|wrote|ran|lost|won(?!')"
    r"|(?:i|we|you|he|she|they|who) [a-z]{2,}[^e\W]ed)"
    r"|will|won't|shall|is|are|isn't|aren't|i'm|gonna|coming|let'?s|see (?:you|u|ya)"
    r"|(?:i|we|you|he|she|they|it)'ll)\b"
)
UNDECIDED = re.compile(r"\b(?:was|were) (?:thinking|hoping|wondering|planning|going to)\b")
