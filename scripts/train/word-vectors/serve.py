"""Serves a whole encoder as an OpenAI-compatible embeddings endpoint on loopback, to fit and measure the ranking."""

import json
import sys
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer

from encoder import Encoder

encoder_of = cache(Encoder)
known: dict[tuple[str, str], list[float]] = {}


class Embeddings(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        model, texts = request["model"], request["input"]
        new = [text for text in texts if (model, text) not in known]
        known.update(zip([(model, text) for text in new], encoder_of(model).encode(new).tolist()))
        data = [{"index": index, "embedding": known[model, text]} for index, text in enumerate(texts)]
        self.send_response(200)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps({"data": data}).encode())


if __name__ == "__main__":
    HTTPServer(("127.0.0.1", int(sys.argv[1])), Embeddings).serve_forever()
