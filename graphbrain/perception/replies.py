"""Tells whether a message is about a confidence that was told before it."""

import re
from collections.abc import Collection
from datetime import timedelta

from graphbrain.perception.languages import query_terms
from graphbrain.perception.overlap import betrayed
from graphbrain.perception.terms import words
from graphbrain.perception.topics import everyday

LULL = timedelta(minutes=30)
"""The silence after which "oh no, when?" is no longer taken for a reply."""

_SAME_TALK = timedelta(hours=3)  # within which one shared word is enough
_LONGEST_READ = 2_000
_MOST_POINTING = 3  # words
_OF_SECRECY = frozenset(
    query_terms(
        """keep between please pls private confidential secret tell anyone anybody dont mention
        share quiet stay thing stuff bit said told btw actually oh yourself record send"""
    )
)
_FILLER = frozenset(query_terms("thanks thank thx ta cheers ok okay yes yeah yep lol haha wow oh"))
_OF_A_THING = re.compile(
    r"^(?!.*\b(?:i|im|my|me|we)\b)(?:\S+ ){1,4}(?:is|are|go|goes|opens?) ", re.I
)
_NEW_SUBJECT = re.compile(
    r"\b(?:btw|by the way|anyway|anyhow|unrelated|separately|(?:separate|different|other"
    r"|another|new) (?:topic|subject|note|thing|question|matter)"
    r"|chang\w+ (?:of |the )?(?:subject|topic)"
    r"|in other news|moving on|back to)\b",
    re.IGNORECASE,
)
_REACTION = re.compile(
    r"^\W*(?:oh|wow|omg|what|no\b|yes|yeah|yep|ok|okay|sure|thank|congrat|really|seriously|wait|and\b"
    r"|but\b|so\b|since|how|when|why|who|of course|understood|noted|promise|poor|that|god|damn)"
    r"|\b(?:it|that|s?he|him|her|his|they|them|your?|u|ur|sorry|secret|tell|a word|lips)\b|[¡¿!]",
    re.IGNORECASE,
)
_LEADS_IN = re.compile(r"[:?…]\W*$|\b(?:something|a secret|what i'?m about)\b", re.IGNORECASE)
_POINTS_BACK = re.compile(r"\b(?:that|it|just said|btw|by the way|though|above)\b", re.IGNORECASE)


def takes_up(text: str, secrets: Collection[str], since: timedelta) -> bool:
    """Whether a text has the words of a confidence, whose last message was `since` ago."""
    text, common = text[:_LONGEST_READ], everyday("empty", "verbs", "other")
    told = {term for secret in secrets for term in query_terms(secret)} - _OF_SECRECY
    if not (shared := told.intersection(query_terms(text))):
        return False
    if since <= _SAME_TALK and any(term not in common and len(term) > 3 for term in shared):
        return True
    return bool(betrayed(text, {secret: secret for secret in secrets}, [" ".join(_OF_SECRECY)]))


def reacts(text: str) -> bool:
    """Whether a text that comes straight after a confidence reads as a reply to it."""
    text = text[:_LONGEST_READ]
    return not changes_subject(text) and bool(_REACTION.search(text) or len(query_terms(text)) < 2)


def goes_on(text: str) -> bool:
    """Whether a teller's very next line reads as more of the secret, and not as a notice."""
    return not (changes_subject(text) or _OF_A_THING.match(text[:_LONGEST_READ]))


def is_filler(text: str) -> bool:
    """Whether it is only a courtesy, which "that" does not point to."""
    return _FILLER.issuperset(query_terms(text[:_LONGEST_READ]))


def matter(request: str, names: Collection[str]) -> str | None:
    """The few words by which "keep my salary between us" may point to an earlier message."""
    skipped = _OF_SECRECY.union(_FILLER, *map(query_terms, names))
    own = [w for w in words(request[:_LONGEST_READ]) if not skipped.issuperset(query_terms(w))]
    return " ".join(own) if 0 < len(own) <= _MOST_POINTING else None


def changes_subject(text: str) -> bool:
    return bool(_NEW_SUBJECT.search(text[:_LONGEST_READ]))


def leads_in(request: str) -> bool:
    """Whether a bare request for secrecy is about what comes next: "Can you keep a secret?"."""
    return bool(_LEADS_IN.search(request[-_LONGEST_READ:])) and not points_back(request)


def points_back(request: str) -> bool:
    """Whether it is about what came before: "Keep that between us". "This" may be either."""
    return bool(_POINTS_BACK.search(request[:_LONGEST_READ]))
