"""Requests in plain English to keep a confidence, pass on, catch a newcomer up or forget."""

from graphbrain.perception.rules.requests.reading import stated_requests
from graphbrain.perception.rules.requests.sincerity import is_sincere

__all__ = ["is_sincere", "stated_requests"]
