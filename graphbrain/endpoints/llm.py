"""The language model that `tick` may use, and that drafts a turn's reply."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from graphbrain.types import inputs
from graphbrain.types.errors import GraphbrainError, InvalidInputError

if TYPE_CHECKING:
    import openai

LLM = Callable[[str, str, dict[str, Any]], str]
"""Given instructions, a text and a JSON schema, it returns the reply or raises."""


class UnusableReplyError(GraphbrainError):
    """The model was reached, but this input got no answer that can be read."""


class OpenAIModel:
    """A language model behind any OpenAI-compatible endpoint, such as Ollama's.

        llm = OpenAIModel("llama3.2", base_url="http://localhost:11434/v1", temperature=0)

    Give it to a brain as `llm`, or to `PreparedTurn.ask`. Making one sends no request. A request
    that fails is not retried, since the next tick takes its work up again.

    Args:
        model: The model's name at the endpoint.
        base_url: The endpoint. The default is `OPENAI_BASE_URL`, or else OpenAI's own.
        api_key: The default is `OPENAI_API_KEY`. A local server usually needs none.
        timeout: The seconds to wait for each answer.
        **options: Further arguments for every request, such as `temperature`.

    Raises:
        InvalidInputError: If there is neither a base URL nor a key, or the URL is not HTTP or
            HTTPS.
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
        """Ask for a reply in JSON. A brain calls this, and any `llm` of your own must fit it.

        Args:
            instructions: The system message.
            text: The user message.
            schema: The JSON schema of the reply. If the endpoint rejects schemas, it is asked again
                without one.

        Returns:
            The reply's text, which is not checked against the schema.

        Raises:
            GraphbrainError: If the reply is cut off, refused or no chat completion, or the endpoint
                rejects this particular text.
            openai.OpenAIError: If the endpoint cannot be reached, or fails in another way.
        """
        import openai  # it takes seconds

        shape = {"name": "reading", "strict": True, "schema": schema}
        try:
            return self._read(instructions, text, shape)
        except openai.APIStatusError as error:
            # A 400 may as well be about the account or a setting. Then any request gets one.
            if error.status_code == 413 or (error.status_code in (400, 422) and self._answers()):
                raise UnusableReplyError(f"The endpoint refused the request: {error}") from error
            raise

    def _read(self, instructions: str, text: str, shape: dict[str, Any]) -> str:
        import openai

        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        try:
            return self._ask(
                messages, response_format={"type": "json_schema", "json_schema": shape}
            )
        except (openai.BadRequestError, openai.UnprocessableEntityError) as error:
            if not any(word in str(error) for word in ("response_format", "schema")):
                raise
            return self._ask(messages)  # the instructions give the shape too

    def _answers(self) -> bool:
        """Whether the endpoint takes a request that nobody's text could have spoiled."""
        import openai

        try:
            with suppress(UnusableReplyError):
                self._ask([{"role": "user", "content": "Say OK."}])
        except openai.OpenAIError:
            return False
        return True

    def chat(self, messages: Iterable[Mapping[str, str]]) -> str:
        """Get a plain reply to a conversation, with no tools.

            reply = llm.chat([{"role": "user", "content": "Say hello"}])

        Args:
            messages: The conversation, each message with a `role` and a `content`.

        Raises:
            GraphbrainError: If the endpoint fails or times out, or the reply is cut off or refused.
        """
        return str(self._converse(list(messages), [])["content"] or "")

    def _converse(
        self, messages: list[Any], tools: list[dict[str, Any]], *, may_call: bool = True
    ) -> dict[str, Any]:
        """The assistant's message, with any `tool_calls`. A model may refuse `tools`."""
        import openai

        offer: dict[str, Any] = {"tools": tools} if tools else {}
        try:
            try:
                return self._reply(
                    messages, **offer | ({} if may_call or not offer else {"tool_choice": "none"})
                )
            except (
                openai.BadRequestError,
                openai.UnprocessableEntityError,
                openai.InternalServerError,
            ) as error:
                if not (offer and "tool" in str(error).lower()) or messages[-1]["role"] == "tool":
                    raise
                # Not remembered: a server says much the same of one call that it could not parse.
                return self._reply(messages)
        except openai.APITimeoutError as error:
            raise GraphbrainError(
                f"The endpoint gave no answer in {self._timeout:g} seconds: try again"
            ) from error
        except openai.APIConnectionError as error:
            raise GraphbrainError(
                "The endpoint cannot be reached: check base_url, and that its server is running"
            ) from error
        except openai.OpenAIError as error:
            raise GraphbrainError(f"The endpoint refused the request: {error!s:.300}") from error

    def _ask(self, messages: list[Any], **more: Any) -> str:
        return str(self._reply(messages, **more)["content"] or "")

    def _reply(self, messages: list[Any], **more: Any) -> dict[str, Any]:
        try:
            completion = self._client.chat.completions.create(
                model=self._model, messages=messages, **more | self._options
            )
        except json.JSONDecodeError as error:
            raise GraphbrainError("The endpoint's answer is not JSON: check base_url") from error
        choices = getattr(completion, "choices", None)
        choice: Any = choices[0] if choices and isinstance(choices, list) else None
        if not hasattr(getattr(choice, "message", None), "content"):
            raise GraphbrainError("The endpoint's answer is no chat completion: check base_url")
        if choice.finish_reason == "length":
            raise UnusableReplyError("The reply was cut off at the model's token limit")
        if choice.finish_reason == "content_filter" or choice.message.refusal:
            raise UnusableReplyError("The model refused to answer")
        reply = {"role": "assistant", "content": _text(choice.message.content)}
        calls = [call.to_dict() for call in choice.message.tool_calls or () if call.function]
        return reply | {"tool_calls": calls} if calls else reply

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


def _text(content: object) -> object:
    """Some servers give a list of parts, with the model's thinking among them."""
    if not isinstance(content, list):
        return content
    parts = (part for part in content if isinstance(part, dict) and part.get("type") == "text")
    return "".join(str(part.get("text") or "") for part in parts)
