"""The built-in embedders. Nothing here downloads a model."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from graphbrain import GraphbrainError, InvalidInputError
from graphbrain.endpoints import embedders
from graphbrain.endpoints.embedders import LocalEmbedder, OpenAIEmbedder


def lengths_in_reverse(texts):
    data = [{"index": i, "embedding": [len(text), 1]} for i, text in enumerate(texts)]
    return json.dumps({"data": data[::-1]})


@pytest.fixture
def service(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    script = SimpleNamespace(answer=lengths_in_reverse, requests=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            script.requests.append(request)
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(script.answer(request["input"]).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        script.embedder = OpenAIEmbedder("m", base_url=f"http://127.0.0.1:{server.server_port}/v1")
        yield script
        server.shutdown()


def test_vectors_come_back_in_the_order_of_their_texts_across_requests(service):
    assert service.embedder(["x" * n for n in range(1, 41)]) == [[n, 1] for n in range(1, 41)]
    assert [(r["model"], len(r["input"])) for r in service.requests] == [("m", 32), ("m", 8)]
    assert service.embedder.name == "m"


def test_no_text_is_sent_empty_or_over_the_endpoints_limit(service):
    assert service.embedder([]) == []
    service.embedder(["", "語" * 32_000])
    assert [request["input"] for request in service.requests] == [[" ", "語" * (8_000 // 3)]]


@pytest.mark.parametrize("answer", ["<html>", "{}", '{"data": [{"index": 0, "embedding": [1]}]}'])
def test_an_answer_without_a_vector_for_each_text_is_an_error(service, answer):
    service.answer = lambda texts: answer
    with pytest.raises(GraphbrainError, match="one vector for each text"):
        service.embedder(["a", "b"])


def test_an_endpoint_must_be_named(monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL", raising=False)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    with pytest.raises(InvalidInputError, match="OpenAIEmbedder needs a base_url or an api_key"):
        OpenAIEmbedder()


def test_a_missing_extra_is_named_at_once(monkeypatch):
    monkeypatch.setattr(embedders, "find_spec", lambda name: None)
    with pytest.raises(GraphbrainError, match="extra `local`"):
        LocalEmbedder()


def test_a_model_in_a_folder_is_named_by_its_weights(monkeypatch, tmp_path):
    monkeypatch.setattr(embedders, "find_spec", lambda name: True)
    for folder, weights in (("a", b"one"), ("moved", b"one"), ("other", b"two")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "model.onnx").write_bytes(weights)
    a, moved, other = (LocalEmbedder(tmp_path / name).name for name in ("a", "moved", "other"))
    assert a == moved != other
    with pytest.raises(InvalidInputError, match="has no onnx/model"):
        LocalEmbedder(tmp_path)
    with pytest.raises(InvalidInputError, match="There is no folder"):
        LocalEmbedder(tmp_path / "missing")
