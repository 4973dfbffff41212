"""Fetching BERT from a hub on this machine, and refusing a vocabulary that is not its own."""

import socket
import time
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from huggingface_hub import constants, hf_hub_url

from smart_lib.neural import pretrained
from smart_lib.neural.pretrained import FILES, NAME, REVISION, find_bert, read_vocabulary

TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "多", "少"]


class Hub(BaseHTTPRequestHandler):
    """Serves each file with its own name as its content."""

    def do_HEAD(self):
        self.body = self.path.rpartition("/")[2].encode()
        self.send_response(200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", f'"{sha256(self.body).hexdigest()}"')
        self.send_header("Content-Length", str(len(self.body)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub_at(monkeypatch, tmp_path):
    monkeypatch.delenv("SMART_ENCODER", raising=False)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)

    def point(port):
        hub = f"http://127.0.0.1:{port}"
        assert hf_hub_url(NAME, FILES[0], endpoint=hub).startswith(hub)  # and nowhere else
        monkeypatch.setenv("HF_ENDPOINT", hub)

    return point


def test_the_download_says_what_it_fetches_and_happens_once(hub_at, capsys):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        hub_at(server.server_port)
        folder = find_bert()
        server.shutdown()
    assert [(folder / name).read_text() for name in FILES] == list(FILES)
    assert f"Downloading {NAME} (412 MB, once) from http://127.0.0.1" in capsys.readouterr().err
    assert find_bert() == folder
    assert capsys.readouterr().err == ""


def test_a_silent_hub_times_out_and_the_remedies_are_named(hub_at, monkeypatch):
    monkeypatch.setattr(pretrained, "TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        hub_at(silent.getsockname()[1])
        start = time.monotonic()
        with pytest.raises(OSError, match=r"Timeout.*HF_ENDPOINT.*--encoder FOLDER.*--model small"):
            find_bert()
    assert time.monotonic() - start < 8


@pytest.fixture
def vocabulary(monkeypatch, tmp_path):
    pinned = sha256("\n".join(TOKENS).encode()).hexdigest()
    monkeypatch.setitem(pretrained.VOCABULARIES, "known", pinned)

    def read(content, weights):
        (tmp_path / "vocab.txt").write_bytes(content)
        return read_vocabulary(tmp_path, len(TOKENS), weights)

    return read


def test_a_vocabulary_that_windows_saved_is_still_the_same(vocabulary):
    assert vocabulary(("\r\n".join(TOKENS) + "\r\n").encode("utf-8-sig"), "known") == TOKENS


def test_known_weights_need_their_own_vocabulary(vocabulary):
    swapped = [*TOKENS[:4], "少", "多"]
    assert vocabulary("\n".join(swapped).encode(), "unknown") == swapped
    for content in ("\n".join(swapped).encode(), "\n".join(TOKENS).encode("gbk")):
        with pytest.raises(ValueError, match=r"vocab\.txt .* does not belong"):
            vocabulary(content, "known")


@pytest.mark.parametrize("tokens", [[*TOKENS, "几"], TOKENS[2:], []])
def test_any_vocabulary_must_fit_its_weights(vocabulary, tokens):
    with pytest.raises(ValueError, match="does not belong"):
        vocabulary("\n".join(tokens).encode(), "unknown")
