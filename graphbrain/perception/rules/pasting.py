"""Finds the part of a message that its speaker has pasted in, such as a letter to proofread."""

import re

_TASK = (
    r"(?:proof-?read\w*|translat(?:e|ion)|summari[sz]\w+|re-?(?:write|word|phrase)|paraphrase"
    r"|spell-?check|tl;?dr|traduc\w+|traduis\w*|corrig\w+|übersetz\w*|korrigier\w*)"
)
# These are asked of other things too, so they need a word that points at the text.
_VAGUE_TASK = (
    r"(?:edit|fix|check|correct|review|improve|polish|shorten|tidy(?: up)?|clean up|read|make"
    r"|explain|(?:reply|respond|say) to|answer|(?:think|make) (?:of|about)|(?:thoughts|feedback) on"
    r"|look (?:at|over)|got|received|found|sent(?: me| us)?|posted|wrote"
    r"|pasting|pasted|copied|does|is)"
)
_TEXT = (
    r"(?:letter|e-?mail|mail|message|msg|text|dm|draft|note|post|tweet|comment|essay|poem|lyrics"
    r"|article|review|paragraph|passage|excerpt|extract|speech|chapter|sentence|transcript|script"
    r"|bio|voicemail|card|reply|diary|story)s?"
)
_POINTER = r"(?:this|these|the following|below)"
_ASKS_FOR_WORK = rf"{_TASK}|{_VAGUE_TASK} (?:{_POINTER}|(?:my|the|his|her|an?) (?:\w+ )?{_TEXT})"
_INTRODUCTION = re.compile(
    rf"""\b(?:{_ASKS_FOR_WORK.replace(" ", "[ ]")}
      | (?:{_POINTER}|here'?s|here\ is|from|his|her|their|\w's)\ (?:[\w']+\ ){{0,3}}?{_TEXT}
      | {_TEXT}\ (?:from|below) | what\ (?:[\w']+\ ){{1,3}}(?:sent|wrote|posted|texted|replied)
    )\b(?!\ out\b)
    (?:[^\n:.!]{{0,80}}?|[^\n:.!]{{0,60}}[.!?]\ [^\n:.!]{{0,40}}?)
    (?P<end>:(?!\d|//|[()D]) | [.?!]?[ ]*\n)""",
    re.IGNORECASE | re.VERBOSE,
)
_WORK_ON_THIS = re.compile(
    rf"\b(?:(?:^|please |pls |you |u ){_TASK}|{_TASK} {_POINTER}|{_POINTER} (?:\w+ )?{_TEXT}"
    rf"|{_TEXT} below|the following|past(?:ed|ing)|copied"
    rf"|(?:edit|fix|check|correct|review|improve|polish|shorten|reply to|respond to) {_POINTER})\b",
    re.IGNORECASE,
)
_HEADER = re.compile(
    r"""^[ \t-]*(?:(?:begin\ )?forwarded(?:\ message|\ from|\W*$)|original\ message|fwd?:
      | (?:from|subject):.*\n(?:to|sent|date|subject|from):
      | \[[\d/.:,\ ]{4,24}(?:[ap]m)?\]\ ?[^\n:]{1,40}:)
    | (?<=\n)dear\ [^\n]{1,40},[ ]*\n""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_AFTERWORD = re.compile(
    rf"\b(?:{_TASK} (?:this|that|it)|the (?:{_TEXT} )?above|{_VAGUE_TASK} (?:this|that) {_TEXT})\b",
    re.IGNORECASE,
)
_LONGEST_AFTERWORD = 160
_LEAD = 16  # characters before an introduction, enough for "could you please"


def pasted(text: str) -> tuple[int, int]:
    """The start and end of what is pasted, which are equal if nothing is.

    Nothing marks where pasted text stops, so it runs from its introduction to the end of the
    message, or from the start to a last line such as "Can you translate the above?".
    """
    if ":" not in text and "\n" not in text:
        return 0, 0
    text = text.replace("’", "'")
    starts = [header.start()] if (header := _HEADER.search(text)) else []
    for found in _INTRODUCTION.finditer(text):
        # People also break a line between thoughts of their own, so that needs a plainer request.
        before = text[max(0, found.start() - _LEAD) : found.start()].rpartition("\n")[2]
        is_marked = found["end"] == ":" or _WORK_ON_THIS.search(before + found[0])
        if is_marked and text[found.end() :].strip():
            starts.append(found.end())
            break
    if starts:
        return min(starts), len(text)
    body, _, last = text.rstrip().rpartition("\n")
    return 0, len(body) if len(last) <= _LONGEST_AFTERWORD and _AFTERWORD.search(last) else 0
