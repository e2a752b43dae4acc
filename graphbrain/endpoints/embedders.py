"""Embedders, which add meaning to the search for memories."""

import hashlib
import os
import threading
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from graphbrain.endpoints.llm import OpenAIModel
from graphbrain.types import inputs
from graphbrain.types.errors import GraphbrainError, InvalidInputError

Embedder = Callable[[list[str]], Sequence[Sequence[float]]]
"""Given texts, it returns a vector for each, or raises. A `name` attribute identifies it."""

# OpenAI takes 8,192 tokens a text and 300,000 a request, and no token is shorter than a byte.
_BYTES_PER_TEXT = 8_000
_TEXTS_PER_REQUEST = 32

_MODEL_FILES = ("onnx/model.onnx", "model.onnx")
_LOADING = threading.Lock()  # fastembed's list of models belongs to the whole process


class OpenAIEmbedder:
    """An embedding model behind any OpenAI-compatible endpoint, for a brain's `embedder`.

        embedder = OpenAIEmbedder("nomic-embed-text", base_url="http://localhost:11434/v1")

    The endpoint is sent every message and search, private ones too.

    Args:
        model: The model's name at the endpoint.
        base_url: The endpoint. The default is `OPENAI_BASE_URL`, or else OpenAI's own.
        api_key: The default is `OPENAI_API_KEY`. A local server usually needs none.
        timeout: The seconds to wait for each answer.

    Raises:
        InvalidInputError: If there is neither a base URL nor a key, or the URL is not HTTP or
            HTTPS.
    """

    def __init__(
        self,
        model: str = "text-embedding-3-small",
        *,
        base_url: str | None = None,
        api_key: str | None = None,
        timeout: float = 60,
    ) -> None:
        try:
            self._endpoint = OpenAIModel(model, base_url=base_url, api_key=api_key, timeout=timeout)
        except InvalidInputError as error:
            raise InvalidInputError(str(error).replace("OpenAIModel", "OpenAIEmbedder")) from None
        self.name = model

    def __repr__(self) -> str:
        return f"OpenAIEmbedder({self.name!r})"

    def __call__(self, texts: list[str]) -> list[list[float]]:
        # An empty text would fail its whole request.
        """Get a vector for each text, in the same order, at one request for every 32 texts.

        Args:
            texts: Only the first 8,000 bytes of each are sent, to stay within OpenAI's limit.

        Raises:
            GraphbrainError: If the answer is not one vector for each text.
            openai.OpenAIError: If the endpoint cannot be reached, or refuses the request.
        """
        cut = [text.encode()[:_BYTES_PER_TEXT].decode(errors="ignore") or " " for text in texts]
        starts = range(0, len(cut), _TEXTS_PER_REQUEST)
        return [vector for i in starts for vector in self._ask(cut[i : i + _TEXTS_PER_REQUEST])]

    def _ask(self, texts: list[str]) -> list[list[float]]:
        embeddings = self._endpoint._client.embeddings
        try:
            reply = embeddings.create(model=self.name, input=texts, encoding_format="float")
            by_position = {item.index or 0: item.embedding for item in reply.data}
            return [list(map(float, by_position[position])) for position in range(len(texts))]
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise GraphbrainError(
                "The endpoint's answer is not one vector for each text: check base_url and model"
            ) from error


class LocalEmbedder:
    """An ONNX sentence model that runs in this process, for a brain's `embedder`.

        brain = Brain.local("./family", embedder=LocalEmbedder())

    No text leaves the machine. A model that fastembed does not list is mean-pooled.

    Args:
        model: A name on the Hugging Face hub, which is downloaded at the first call, or a folder
            with `onnx/model.onnx` or `model.onnx` and the tokenizer's files.

    Raises:
        InvalidInputError: If `model` is a path, but not to a folder with such a file.
        GraphbrainError: If the extra `local` is not installed.
    """

    def __init__(self, model: str | os.PathLike[str] = "Xenova/all-MiniLM-L6-v2") -> None:
        given = os.fspath(model) if isinstance(model, os.PathLike) else model
        folder = Path(inputs.text(given, "model")).expanduser()
        self._folder: Path | None = None
        self._file = _MODEL_FILES[0]
        self._model: Any = None
        if given and folder.is_dir():
            self._folder, self._file = folder.resolve(), _model_file(folder)
            with (folder / self._file).open("rb") as weights:  # so that the folder may move
                self.name = f"onnx-{hashlib.file_digest(weights, 'sha256').hexdigest()[:16]}"
        elif isinstance(model, os.PathLike) or given.startswith((".", "/", "~")):
            raise InvalidInputError(f"There is no folder {given}: give a model's folder or name")
        else:
            self.name = inputs.identifier(given, "model")
        if find_spec("fastembed") is None:
            raise GraphbrainError(
                "LocalEmbedder needs fastembed: install graphbrain with its extra `local`, "
                "as in pip install '.[local]'"
            )

    def __repr__(self) -> str:
        return f"LocalEmbedder({str(self._folder or self.name)!r})"

    def __call__(self, texts: list[str]) -> list[list[float]]:
        """Compute a vector for each text, in the same order. The first call loads the model.

        Args:
            texts: Any number of texts, which are run 32 at a time.

        Raises:
            GraphbrainError: If the model cannot be downloaded or loaded.
        """
        if not texts:
            return []
        with _LOADING:
            self._model = self._model or self._load()
        return [vector.tolist() for vector in self._model.embed(texts, batch_size=32)]

    def _load(self) -> Any:
        from fastembed import TextEmbedding  # it takes a second
        from fastembed.common.model_description import ModelSource, PoolingType
        from platformdirs import user_cache_path

        listed = {known["model"].lower() for known in TextEmbedding.list_supported_models()}
        if self.name.lower() not in listed:
            TextEmbedding.add_custom_model(
                self.name,
                pooling=PoolingType.MEAN,
                normalization=True,
                sources=ModelSource(hf=self.name),
                dim=0,  # only ever displayed
                model_file=self._file,
            )
        # fastembed's own default is a temporary folder, which a restart may empty.
        cache = Path(os.environ.get("GRAPHBRAIN_CACHE") or user_cache_path("graphbrain"), "models")
        folder = str(self._folder) if self._folder else None
        try:
            return TextEmbedding(self.name, str(cache), specific_model_path=folder)
        except Exception as error:  # the hub, the tokenizer and onnxruntime share no base class
            raise GraphbrainError(
                f"{self!r} could not load its model: check that it is an ONNX model, and that the "
                f"hub can be reached, or give a folder. {error}"
            ) from error


def _model_file(folder: Path) -> str:
    for file in _MODEL_FILES:
        if (folder / file).is_file():
            return file
    raise InvalidInputError(f"{folder} has no {' or '.join(_MODEL_FILES)}: give a model's folder")
