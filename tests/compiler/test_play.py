"""The playground's server: its answers, whom it answers, and what it reads and writes."""

import codecs
import json
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from building import command, run
from morphc.play import server, worker
from morphc.reading.files import shipped_source

GRAMMAR = "lexicon Root\n    cat\n"


def send(playground, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", playground.port, timeout=60)
    try:
        connection.request(method, path, body, {"X-Token": playground.token, **headers})
        response = connection.getresponse()
        return response, response.read()
    finally:
        connection.close()


def ask(playground, kind, **request):
    response, body = send(playground, "POST", f"/api/{kind}", json.dumps({"grammar": 0, **request}))
    return {**json.loads(body), "status": response.status}


def save(playground, change, name="main.morph"):
    file = ask(playground, "load", name=name)
    return ask(playground, "save", name=name, text=change(file["text"]), version=file["version"])


@pytest.fixture
def main(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "private.morph").write_text("confidential words\n")
    (path := tmp_path / "own" / "main.morph").write_text(GRAMMAR)
    return path


def test_every_example_compiles_and_has_something_to_try(serve):
    playground = serve()
    titles = [each["title"] for each in ask(playground, "grammars")["grammars"]]
    assert titles[0] == "english.morph" and "plurals.lexc + plurals.twol" in titles
    for number, title in enumerate(titles):
        checked = ask(playground, "check", grammar=number)
        assert checked["errors"] == 0, title
        assert ask(playground, "explain", grammar=number, item=checked["samples"][0])["works"], (
            title
        )
    forms = ask(playground, "paradigm", item="spies")["forms"]
    assert forms == [["spy+Noun+Pl", "spies"], ["spy+Noun+Sg", "spy"]]
    assert "download" in save(playground, str, "english.morph")["error"]


def test_a_lexd_grammar_answers_from_unsaved_text(serve, tmp_path):
    (path := tmp_path / "x.lexd").write_text(text := "PATTERNS\nStem\nLEXICON Stem\ncat<n>:cat\n")
    reply = ask(serve(path), "explain", item="dog", texts={"x.lexd": text + "dog<n>:dog\n"})
    [reading] = reply["readings"]
    assert reading["analysis"] == "dog<n>"
    assert reading["entries"][-1]["place"]["file"] == "x.lexd"


def test_only_its_own_page_is_answered(serve, main):
    playground = serve(main)
    assert playground.server_address[0] == "127.0.0.1"
    page, _ = send(playground, "GET", "/")
    assert "default-src 'none'" in page.getheader("Content-Security-Policy")
    own = f"http://127.0.0.1:{playground.port}"
    assert send(playground, "POST", "/api/grammars", "{}", Origin=own)[0].status == 200
    for headers in (
        {"Host": f"elsewhere.test:{playground.port}"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"X-Token": "é"},
        {"X-Token": ""},
    ):
        assert send(playground, "POST", "/api/grammars", "{}", **headers)[0].status == 403
    assert send(playground, "GET", "/", Host="elsewhere.test")[0].status == 403
    assert send(playground, "GET", "/../server.py")[0].status == 404


def test_bad_requests_are_refused(serve, main):
    playground = serve(main)
    large = {"Content-Length": str(server.MAX_REQUEST_BYTES + 1)}
    assert send(playground, "POST", "/api/check", **large)[0].status == 413
    for body in "", "[]", "[" * 100_000, '{"grammar": 7}', '{"grammar": 0, "name": 1}':
        assert send(playground, "POST", "/api/load", body)[0].status == 400


def test_nothing_outside_the_folder_is_read_or_shown(serve, main):
    (main.parent / "link.morph").symlink_to("../other/private.morph")
    playground, private = serve(main), main.parents[1] / "other" / "private.morph"
    for name in (
        "../other/private.morph",
        "../other/privat.morph",
        "../other",
        private,
        "link.morph",
    ):
        reply = ask(playground, "check", texts={"main.morph": f'include "{name}"\n{GRAMMAR}'})
        [problem] = reply["problems"]
        assert (problem["message"], problem["label"]) == (
            "this file is outside the grammar's folder",
            "",
        )
        assert [each["file"] for each in reply["files"]] == ["main.morph"]
        assert "outside" in ask(playground, "load", name=str(name))["error"]
        assert "outside" in ask(playground, "save", name=str(name), text="", version="")["error"]
        assert ask(playground, "versions", names=[str(name)])["versions"] == [None]


def test_what_was_included_at_the_start_may_be_edited(serve, main):
    (stems := main.parents[1] / "other" / "stems.morph").write_text(GRAMMAR)
    main.write_text('include "../other/stems.morph"\n')
    playground = serve(main.parent)
    assert ask(playground, "explain", item="cat")["works"]
    assert (
        save(playground, lambda text: text + "    dog\n", "../other/stems.morph")["status"] == 200
    )
    assert stems.read_text() == GRAMMAR + "    dog\n"
    stems.unlink()
    assert ask(playground, "check")["problems"][0]["label"] == ""


def test_a_shipped_grammar_is_read_but_not_edited(serve, main):
    playground, name = serve(main), str(shipped_source("en"))
    assert ask(playground, "load", name=name)["editable"] is False
    assert "cannot be edited" in ask(playground, "check", texts={name: ""})["error"]


@pytest.mark.parametrize(
    ("mark", "codec", "encoding", "end"),
    [
        (b"", "utf-8", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "utf-8", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "utf-8", "\r\n"),
        (b"", "cp1254", "windows-1254", "\r"),
    ],
)
def test_saving_keeps_the_spelling_of_the_file(serve, main, mark, codec, encoding, end):
    before = f"# one\nlexicon Root{end}    kış{end}"
    main.write_bytes(mark + before.encode(codec))
    main.chmod(0o640)
    assert save(serve(main, encoding=encoding), lambda text: text + "    dağ\n")["status"] == 200
    assert main.read_bytes() == mark + f"{before}    dağ{end}".encode(codec)
    assert (main.stat().st_mode & 0o777, os.listdir(main.parent)) == (0o640, ["main.morph"])


def test_saving_loses_no_character(serve, main):
    reply = save(serve(main, encoding="windows-1254"), lambda text: text + "    кот\n")
    assert reply["error"] == "line 3 has 'к', which windows-1254 lacks"
    main.write_bytes(before := b"lexicon Root\n    k\xfd\xfe\n")
    assert "--encoding" in save(serve(main), str)["error"]
    assert main.read_bytes() == before


def test_a_file_that_changed_on_disk_is_not_overwritten(serve, main):
    def meanwhile(text):
        main.write_text("# theirs\n")
        return "# mine\n"

    assert save(serve(main), meanwhile)["status"] == 409
    assert main.read_text() == "# theirs\n"


@pytest.fixture
def endless(main):
    """A text whose compile never ends, since it includes a pipe that nobody writes to."""
    os.mkfifo(main.parent / "pipe.morph")
    return {"main.morph": 'include "pipe.morph"\n'}


def test_a_runaway_compile_is_stopped_and_the_next_one_works(serve, main, endless):
    playground = serve(main, seconds=1)
    assert "stopped after 1 s" in ask(playground, "check", texts=endless)["error"]
    playground.worker.seconds = 60
    assert ask(playground, "explain", item="cat")["works"]


def test_newer_text_takes_the_place_of_a_runaway(serve, main, endless, monkeypatch):
    monkeypatch.setattr(worker, "_LEAST_PATIENCE", 0.1)
    playground = serve(main)
    with ThreadPoolExecutor() as pool:
        first = pool.submit(ask, playground, "check", texts=endless)
        with open(main.parent / "pipe.morph", "w"):  # opens once the compiler reads it
            assert ask(playground, "check")["errors"] == 0
            assert first.result()["superseded"]


def test_a_compile_that_needs_too_much_memory_is_stopped(serve, main):
    playground = serve(main, max_states=1 << 30)
    playground.worker.memory = 500 << 20
    texts = {"main.morph": f'rule "r"\n    x:y <=> a {"? " * 30} _\n'}
    assert "MAX_MEMORY_BYTES" in ask(playground, "check", texts=texts)["error"]
    playground.worker.memory = worker.MAX_MEMORY_BYTES
    assert ask(playground, "explain", item="cat")["works"]


def test_the_command_prints_its_address_and_stops_cleanly(main):
    (main.parent / "json.py").write_text("raise SystemExit")  # the folder is not on Python's path
    arguments = command("morphc", "play", ".", "--port", 0, "--no-browser")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, cwd=main.parent) as process:
        try:
            url = urlsplit(process.stdout.readline().strip())
            started = SimpleNamespace(port=url.port, token=url.fragment)
            assert ask(started, "explain", item="cat")["works"]
            taken = run("morphc", "play", "--port", url.port, "--no-browser")
            assert f"cannot listen on port {url.port}" in taken.stderr
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert "cannot read" in run("morphc", "play", main.parent / "none.morph").stderr
