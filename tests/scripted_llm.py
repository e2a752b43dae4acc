"""An OpenAI-compatible endpoint on loopback that answers from a script."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop", **message):
    content = content if isinstance(content, str | None) else json.dumps(content)
    message = {"role": "assistant", "content": content} | message
    choices = [{"index": 0, "finish_reason": finish_reason, "message": message}]
    about = {"id": "1", "object": "chat.completion", "created": 1, "model": "scripted"}
    return 200, about | {"choices": choices}


def _chat(messages):
    """The JSON Lines that a tick sends, or else the messages of a plain conversation."""
    try:
        return [json.loads(line) for line in messages[-1]["content"].split("\n")]
    except ValueError:
        return messages


class ScriptedLLM:
    """`answer` takes the chat that was sent, as a list of dicts, and gives (status, body)."""

    def __init__(self):
        self.answer = lambda chat: completion({"roles": []})
        self.requests, self.chats = [], []
        script = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                chat = _chat(request["messages"])
                script.requests.append(request)
                script.chats.append(chat)
                status, body = script.answer(chat)
                with suppress(ConnectionError):
                    self.send_response(status)
                    self.send_header("Content-Type", "application/json")
                    self.end_headers()
                    self.wfile.write(json.dumps(body).encode())

            def log_message(self, *arguments):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()
