"""The words of a mail's own writer: not what it quotes or forwards, and not its signature.

mail-parser-reply, email-reply-parser and quotequail are not used, because each keeps quoted mail
under a header in a language that it has no table for, which would give one person another's words.
"""

import re
from email.message import Message as Mail
from html.parser import HTMLParser
from itertools import pairwise

import chardet
from chardet.registry import lookup_encoding

_WROTE = (
    r"wrote|writes|schrieb|a écrit|escribió|escreveu|ha scritto|schreef|skrev|napisał|napsal"
    r"|kirjoitti|yazdı|писал|пишет|写道|寫道|작성"
)
_SAYS_WROTE = re.compile(_WROTE, re.I)
_OPENS_ATTRIBUTION = re.compile(r"(On|Am|Le|El|Em|Il|Op|Den) .*\d")
_DATED_OR_ADDRESSED = re.compile(r"\d[:.]\d\d.*\d{4}|\d{4}.*\d[:.]\d\d|<\S+@\S+>")
_FROM = r"\*?(From|Von|De|Da|Van|Från|Fra|Od|От|发件人|差出人) ?[:：]"
_LABEL = r"[^\W\d]+( \w+)? ?[:：]"
# Nothing after one of these is the writer's own.
_END = re.compile(
    r"^(-- +$"
    r"|--\n(?=(.*\n){0,6}.*\Z)"
    r"| ?-{2,} ?[^-\n]{0,30}(original|forwarded|ursprüngl|weitergeleit|origine|transféré|reenviado"
    r"|encaminhada|inoltrato|oorspronkelijk|doorgestuurd|пересыл|исходное|next part)"
    r"[^\n]{0,80}-{2,} *$"
    r"|(Begin forwarded message|Anfang der weitergeleiteten Nachricht"
    r"|Début du message réexpédié ?|Inicio del mensaje reenviado):"
    rf"|(_{{10,}}\n+)?{_FROM}.+\n(.*\n)?\*?[^\W\d]+( \w+)? ?[:：].+\n\*?[^\W\d]+ ?[:：]"
    rf"|-{{4,}}[^-\n]{{2,40}}-{{4,}} *\n+{_LABEL}.*\S@\S"  # the same in any other language
    rf"|(_{{10,}}\n+)?{_LABEL}.*<\S+@\S+> *\n{_LABEL}.*\d{{4}}.*\n{_LABEL}"
    r"|_{10,}\n.*mailing list"
    r"|(Sent from my \w+( \w+)?|Get Outlook for \w+.*|Von meinem \w+ gesendet)"
    r" *$(?=\s*(\Z|^>|^On )))",
    re.I | re.M,
)
_FIELD = re.compile(r"\*?[^\s\d:：>*][^\d:：.,!?]{0,28}[:：]\*? *(.*)")
_RULE = re.compile(r"[-_=—]{4,}.*")
_TIMED = re.compile(r"\d[:.h]\d\d.*\d{4}|\d{4}.*\d[:.h]\d\d|\d[./-]\d\d?[./-]\d\d,? .*\d:\d\d")
_ADDRESS = re.compile(r"[<(\[] ?[^\s@]+@[^\s@]+ ?[>)\]]")
_PREFIXES = re.compile(r"^(\[[^]]*\] *|\w{1,8} ?[:：] *)+")
_DIRECTIONS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_BLOCKS = frozenset("p div br li tr h1 h2 h3 h4 h5 h6 table hr pre".split())
_UNSAID = frozenset("style script title blockquote".split())
_UNSAID_CLASSES = re.compile(
    "gmail_quote|gmail_signature|moz-cite-prefix|moz-signature|yahoo_quoted"
)
_VOID = frozenset("br hr img meta link input".split())
# Mail programs put these labels on UTF-8 and on Windows-1252 alike, so they settle nothing.
_DEFAULT_LABELS = (None, "ascii", "iso8859-1", "cp1252", "utf-8")
# What mail programs mean by these.
_SUPERSETS = {
    "big5hkscs": "cp950",
    "shift_jis_2004": "cp932",
    "euc_kr": "cp949",
    "tis-620": "cp874",
    "iso8859-9": "cp1254",
}


def decoded(raw: bytes, charset: str | None = None) -> str:
    """The text of a part or a header. Its `charset` may be missing, unknown or just a default."""
    named = lookup_encoding(charset or "")
    codec = _SUPERSETS.get(named or "", named)
    if named in _DEFAULT_LABELS:
        # chardet names nothing for a lone sign, and allows a cut letter only at the very end.
        sample = b"the text " + raw.rstrip()
        codec = chardet.detect(
            sample,
            max_bytes=len(sample),
            include_encodings=("utf-8", "cp1252"),
            no_match_encoding=None,
        )["encoding"]
    # UTF-7 can spell half of a surrogate pair, which cannot be stored.
    return raw.decode(codec or "utf-8", "replace").encode(errors="replace").decode()


def has_attachments(mail: Mail) -> bool:
    return any(p.get_filename() or p.get_content_maintype() == "message" for p in mail.walk())


def own_words(mail: Mail, subject: str, *, is_answer: bool) -> tuple[str, bool]:
    """The writer's words, and whether the body has more."""
    text = "\n".join(_texts(mail)).replace("\r\n", "\n").replace("\xa0", " ").replace("\0", "")
    whole = text = text.rstrip()
    lines = text.split("\n")
    text = "\n".join(lines[: _quoted_header(lines, subject, is_answer)]).rstrip()
    if end := _END.search(text):
        text = text[: end.start()]
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(_unquoted(text.split("\n")))).strip()
    return text, text.split() != whole.split()


def _quoted_header(lines: list[str], subject: str, is_answer: bool) -> int | None:
    """Where the header of a quoted mail starts, in any language.

    It is three or more lines of `label: value`, with a time after the first. An invitation may look
    like that too, so it must also repeat the subject, open with an address or follow a rule.
    """
    filled = [(n, text) for n, line in enumerate(lines) if (text := _bare(line))]
    fields = [_FIELD.fullmatch(text) for _, text in filled]
    topic = _PREFIXES.sub("", subject)
    for index, first in enumerate(fields):
        if not first or not first[1]:
            continue
        # A list of recipients may wrap, so one line that is no field does not end the header.
        block = [first[1]]
        for previous, field in pairwise(fields[index : index + 8]):
            if not (previous or field):
                break
            block += [field[1]] if field else []
        if len(block) < 3 or not any(map(_TIMED.search, block[1:4])) or _TIMED.search(block[0]):
            continue
        # The writer's own last line may have a colon too, and then a gap follows it.
        gaps = [b[0] - a[0] for a, b in pairwise(filled[index : index + 3])]
        if gaps[0] > gaps[1] or not fields[index + 1]:
            continue
        is_ruled = index > 0 and _RULE.fullmatch(filled[index - 1][1]) is not None
        repeats = topic and topic in (_PREFIXES.sub("", value) for value in block[1:])
        if repeats or (is_answer and (is_ruled or "@" in block[0])):
            return filled[index - is_ruled][0]
    return None


def _bare(line: str) -> str:
    """Without the invisible marks that surround right-to-left text."""
    return _DIRECTIONS.sub("", line).strip()


def _texts(part: Mail) -> list[str]:
    """The texts of the body, less attachments and enclosed mail."""
    kind, payload = part.get_content_type(), part.get_payload()
    if part.get_content_disposition() == "attachment" or kind.startswith("message/"):
        return []
    if isinstance(payload, list):
        parts = [inner for inner in payload if isinstance(inner, Mail)]
        if kind == "multipart/alternative":
            parts.sort(key=lambda inner: inner.get_content_type() != "text/plain")
            return next(filter(None, map(_texts, parts)), [])
        return [text for inner in parts for text in _texts(inner)]
    raw = part.get_payload(decode=True)
    if kind not in ("text/plain", "text/html") or part.get_filename() or not isinstance(raw, bytes):
        return []
    text = decoded(raw, part.get_content_charset())
    if kind == "text/html":
        text = _Page.text_of(text)
    elif str(part.get_param("format")).lower() == "flowed":
        joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
        text = re.sub(r"(?m)^(?!>|-- \r?$)(.*) \r?\n(?=[^>\r\n])", rf"\1{joint}", text)
    return [text] if text.strip() else []


def _unquoted(lines: list[str]) -> list[str]:
    lines = [line.rstrip() for line in lines]
    kept: list[str] = []
    for index, line in enumerate(lines):
        if line.lstrip().startswith(">"):
            continue
        has_colon = _bare(line).endswith((":", "："))
        if has_colon or (_TIMED.search(line) and _ADDRESS.search(line)):
            before = kept[-1] if kept and not lines[index - 1].lstrip().startswith(">") else ""
            wraps = bool(_OPENS_ATTRIBUTION.match(before)) and not _OPENS_ATTRIBUTION.match(line)
            if _TIMED.search(before) and not _TIMED.search(line):
                wraps |= bool(_ADDRESS.search(f"{before} {line}"))
            whole = f"{before} {line}" if wraps else line
            following = next(filter(None, lines[index + 1 : index + 6]), ">").lstrip()
            wrote, dated = _SAYS_WROTE.search(whole), _DATED_OR_ADDRESSED.search(whole)
            quotes = following.startswith(">")
            signed = _TIMED.search(whole) and _ADDRESS.search(whole)
            opens = has_colon and (signed or (wrote and dated))
            if opens or (quotes and (wrote or dated or _TIMED.search(whole))):
                del kept[len(kept) - wraps :]
                if quotes:
                    continue
                break  # what it quotes is not marked, so all the rest may be
        kept.append(line)
    return kept


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._unsaid: list[str] = []
        """The tag that began what is being left out, once for each that is open."""

    @classmethod
    def text_of(cls, html: str) -> str:
        page = cls()
        page.feed(re.sub(r"<!\[[^>]*>", "", html))  # Outlook's conditions upset the parser
        page.close()
        return re.sub(r"(?m)^ +", "", "".join(page._pieces))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        marked = tag not in _VOID and _UNSAID_CLASSES.search(dict(attrs).get("class") or "")
        if dict(attrs).get("id") == "divRplyFwdMsg":  # Outlook's quote runs to the end
            self._pieces.append("\n>\n")
            self._unsaid = ["the rest"]
        elif self._unsaid:
            self._unsaid += [tag] * (tag == self._unsaid[0])
        elif tag in _UNSAID or marked:
            self._unsaid.append(tag)
            self._pieces.append("\n>\n" if tag == "blockquote" else "")
        elif tag in _BLOCKS:
            self._pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if self._unsaid[-1:] == [tag]:
            self._unsaid.pop()
        elif tag == "p" and not self._unsaid:
            self._pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._unsaid:
            self._pieces.append(re.sub(r"\s+", " ", data))
