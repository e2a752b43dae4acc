"""Finds a person's phone numbers and mail addresses in text, however they are spaced."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

_PHONE = re.compile(r"(?:[a-z]+:)?(\+?[\d\s().-]{7,})(?:@[\w.]+)?", re.IGNORECASE)
_MAIL = re.compile(r"(?:mailto:)?([\w.+'-]+)@([\w.-]+)", re.IGNORECASE)
_DIGITS = re.compile(r"\+?\d+(?:[\s()./\u2010-\u2015-]{1,3}\d+)*")
_AT = r"(?:\s?@\s?|\s?[(\[]at[)\]]\s?|\sat\s)"
_DOT = r"(?:\s?\.\s?|\s?[(\[]dot[)\]]\s?|\sdot\s)"
_SHORTEST, _LONGEST, _COUNTRY_CODE = 7, 17, 3


def is_address(spelling: str) -> bool:
    return bool(_number(spelling) or _MAIL.fullmatch(spelling))


class Addresses:
    def __init__(self, spellings: Iterable[str]) -> None:
        """`spellings` are a person's ids, names and aliases, of which any may be an address."""
        spellings = list(spellings)
        self._numbers = set(filter(None, map(_number, spellings)))
        self._mails = [_mail(*found.groups()) for found in map(_MAIL.fullmatch, spellings) if found]

    def are_in(self, text: str) -> bool:
        if not (self._numbers or self._mails):
            return False
        text = unicodedata.normalize("NFKC", text)
        return any(mail.search(text) for mail in self._mails) or any(
            _is_same(own, written) for written in _numbers_in(text) for own in self._numbers
        )


def _mail(user: str, domain: str) -> re.Pattern[str]:
    user, domain = (_DOT.join(map(re.escape, part.split("."))) for part in (user, domain))
    return re.compile(rf"(?<![\w+-])(?<!\w\.){user}(?:\+\w+)?{_AT}{domain}(?![.-]?\w)", re.I)


def _number(spelling: str) -> str | None:
    """The number that an id such as "whatsapp:+44 7700 900123" holds."""
    found = _PHONE.fullmatch(spelling)
    number = _plain(found[1].replace("(0)", "")) if found else ""
    return number if len(number.lstrip("+")) >= _SHORTEST else None


def _plain(number: str) -> str:
    """Digits without leading zeros, after a plus sign if they begin with a country code."""
    digits = "".join(str(int(digit)) for digit in re.findall(r"\d", number))
    return "+" * (number.startswith("+") or digits.startswith("00")) + digits.lstrip("0")


def _numbers_in(text: str) -> Iterator[str]:
    """Every run of groups of digits, since another number may stand right beside a phone number."""
    for run in _DIGITS.findall(text.replace("(0)", " ")):
        groups = re.findall(r"\+?\d+", run)
        for first in range(len(groups)):
            if first == 1 and groups[0].startswith("+"):
                continue  # the rest of a number in some other country
            number = ""
            for group in groups[first : first + _LONGEST]:
                number += group
                if _SHORTEST <= len(number) <= _LONGEST:
                    yield _plain(number)


def _is_same(one: str, other: str) -> bool:
    """Whether two numbers are equal, but for a country code that one of them leaves out."""
    short, long = sorted((one, other), key=lambda number: len(number.lstrip("+")))
    digits, longer = short.lstrip("+"), long.lstrip("+")
    return digits == longer or (
        not short.startswith("+")
        and len(longer) >= 10
        and len(longer) - len(digits) <= _COUNTRY_CODE
        and longer.endswith(digits)
    )
