import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from smart_lib.data import downloads, splits
from smart_lib.data.downloads import Damaged, Unavailable, fetch

NAME, CONTENT = "toy/set.json", b"hello\n"


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path not in self.server.files:
            return self.send_error(404)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(self.server.files[self.path])
        return self.server.flowing.wait()

    def log_message(self, *_):
        pass


def publish(monkeypatch, name, address, content):
    monkeypatch.setitem(downloads.SOURCES.registry, name, hashlib.sha256(content).hexdigest())
    monkeypatch.setitem(downloads.SOURCES.urls, name, address)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Mirror)
    server.files, server.asked = {"/owner/repo/commit/set.json": CONTENT}, []
    server.flowing = threading.Event()
    server.flowing.set()
    threading.Thread(target=server.serve_forever, args=(0.01,)).start()
    monkeypatch.delenv("SMART_DATA", raising=False)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("SMART_CACHE", str(tmp_path))
    monkeypatch.setenv("SMART_DATA_URL", f"http://127.0.0.1:{server.server_port}/")
    publish(monkeypatch, NAME, "owner/repo/commit/set.json", CONTENT)
    yield server
    server.flowing.set()
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once(mirror):
    assert fetch(NAME).read_bytes() == fetch(NAME).read_bytes() == CONTENT
    assert len(mirror.asked) == 1


def test_a_damaged_download_is_named_and_not_kept(mirror, tmp_path):
    mirror.files["/owner/repo/commit/set.json"] = CONTENT[:3]
    with pytest.raises(Damaged, match=r"set\.json"):
        fetch(NAME)
    assert not list((tmp_path / "toy").iterdir())


def test_a_damaged_cache_is_named(mirror):
    fetch(NAME).write_bytes(b"other")
    with pytest.raises(Damaged, match=r"set\.json is damaged.*Delete"):
        fetch(NAME)


def test_a_stalled_download_times_out(mirror, monkeypatch):
    monkeypatch.setattr(downloads, "STALL_SECONDS", 0.1)
    mirror.flowing.clear()
    with pytest.raises(Unavailable, match=r"timed out.*SMART_DATA"):
        fetch(NAME)


@pytest.mark.parametrize("limit", ["MAX_BYTES", "TOTAL_SECONDS"])
def test_a_download_past_a_limit_is_ended(mirror, monkeypatch, limit):
    monkeypatch.setattr(downloads, limit, 0)
    with pytest.raises(Unavailable, match=r"too large, or too slow.*SMART_DATA"):
        fetch(NAME)


def test_a_mirror_without_the_data_makes_it_unavailable(mirror):
    assert not splits.available()
    assert mirror.asked[0].startswith("/evelinehong/SMART/72c1c74e")


def test_nothing_is_downloaded_when_a_folder_is_given(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("SMART_DATA", str(tmp_path))
    with pytest.raises(Unavailable, match="unset SMART_DATA"):
        fetch(NAME)
    assert not mirror.asked


def test_the_practice_set_is_rebuilt_from_its_source(mirror, monkeypatch):
    ids = [*(splits.PACKAGED / "practice_ids.txt").read_text().split(), "not listed"]
    content = "\n".join(json.dumps({"id": id, "original_text": "题", "ans": "1"}) for id in ids)
    mirror.files["/ape/valid.ape.json"] = content.encode()
    publish(monkeypatch, "ape210k/valid.ape.json", "ape/valid.ape.json", content.encode())
    assert [len(splits.load(f"practice-{part}")) for part in ("train", "held-out")] == [3614, 398]
