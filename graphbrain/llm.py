"""The language model that `tick` may use."""

import json
import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from graphbrain import inputs
from graphbrain.errors import GraphbrainError, InvalidInputError

if TYPE_CHECKING:
    import openai

LLM = Callable[[str, str, dict[str, Any]], str]
"""Given instructions, a text and a JSON schema, it returns the reply or raises."""


class UnusableReplyError(GraphbrainError):
    """The model was reached, but this input got no answer that can be read."""


class OpenAIModel:
    """A model behind any OpenAI-compatible endpoint.

    `base_url` and `api_key` default to OPENAI_BASE_URL and OPENAI_API_KEY. `timeout` is in seconds.
    `options`, such as `temperature`, go into every request.
    """

    def __init__(
        self,
        model: str,
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        timeout: float = 60,
        **options: Any,
    ) -> None:
        self._model = inputs.identifier(model, "model")
        self._timeout = inputs.number(timeout, "timeout", 0.001, 86_400)
        self._options = options
        self._base_url = base_url or os.environ.get("OPENAI_BASE_URL")
        self._api_key = api_key or os.environ.get("OPENAI_API_KEY")
        if not (self._base_url or self._api_key):
            raise InvalidInputError("OpenAIModel needs a base_url or an api_key: give one of them")
        if self._base_url and not str(self._base_url).startswith(("http://", "https://")):
            raise InvalidInputError("base_url must begin with http:// or https://")

    def __repr__(self) -> str:
        return f"OpenAIModel({self._model!r})"

    def __call__(self, instructions: str, text: str, schema: dict[str, Any]) -> str:
        import openai  # it takes seconds

        shape = {"name": "reading", "strict": True, "schema": schema}
        try:
            try:
                return self._ask(
                    instructions,
                    text,
                    response_format={"type": "json_schema", "json_schema": shape},
                )
            except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
                if not any(word in str(error) for word in ("response_format", "schema")):
                    raise
                return self._ask(instructions, text)  # the instructions give the shape too
        except json.JSONDecodeError as error:
            raise GraphbrainError("The endpoint's answer is not JSON: check base_url") from error
        except openai.APIStatusError as error:
            if error.status_code in (400, 413, 422):  # too long, or filtered
                raise UnusableReplyError(f"The endpoint refused the request: {error}") from error
            raise

    def _ask(self, instructions: str, text: str, **more: Any) -> str:
        completion = self._client.chat.completions.create(
            model=self._model,
            messages=[
                {"role": "system", "content": instructions},
                {"role": "user", "content": text},
            ],
            **more | self._options,
        )
        if not getattr(completion, "choices", None):
            raise GraphbrainError("The endpoint's answer is no chat completion: check base_url")
        choice = completion.choices[0]
        if choice.finish_reason == "length":
            raise UnusableReplyError("The reply was cut off at the model's token limit")
        if choice.finish_reason == "content_filter" or choice.message.refusal:
            raise UnusableReplyError("The model refused to answer")
        return str(choice.message.content or "")

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai

        # The next tick is the retry. Local servers take any key, but the client insists on one.
        return openai.OpenAI(
            base_url=self._base_url,
            api_key=self._api_key or "none",
            timeout=self._timeout,
            max_retries=0,
        )
