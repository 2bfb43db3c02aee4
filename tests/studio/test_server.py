"""The guards, against a real server on loopback."""

import base64
import http.client
import io
import json
import os
import re
import socket
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

import psutil
import pytest
from PIL import Image

import tilewright
from browsing import studio, studio_process, with_startup_code
from support import PONDS, problems, run, write
from tilewright.studio import design_questions, play_questions

SECRET = "rulebook: Hush-hush\nextends: safari\n"


class Client:
    def __init__(self, address, root):
        self.port, self.root = urlsplit(address).port, root

    def send(self, method, path, details=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        named = {"content-type": "application/json", **{key.replace("_", "-"): text for key, text in headers.items()}}
        connection.request(method, path, None if details is None else json.dumps(details), named)
        response = connection.getresponse()
        body = response.read().decode()
        connection.close()
        return response.status, json.loads(body) if body.startswith("{") else body

    def read(self, id):
        return self.send("GET", f"/_/file?id={quote(id)}")

    def save(self, id, text, version=None):
        return self.send("PUT", "/_/file", {"id": id, "text": text, "version": version})

    def ask(self, question, **details):
        status, answer = self.send("POST", f"/_/ask/{question}", details)
        assert status == 200, answer
        return answer

    def game(self, rules, moves=(), **more):
        return self.ask("game", **{"rules": [rules], "seats": ["human"] * 2, "seed": "1", "moves": moves, **more})


@pytest.fixture(scope="module")
def client(tmp_path_factory, own_cache):
    outside = tmp_path_factory.mktemp("outside").resolve()
    root = outside / "mine"
    write(outside / "secret.yaml", SECRET)
    write(outside / "records" / "secret.yaml", "record: Hush-hush [")
    write(root / "notes.txt", SECRET)
    write(root / "rule.yaml", "rulebook: Mine\nextends: safari\n")
    if os.name != "nt":
        (root / "link.yaml").symlink_to(outside / "secret.yaml")
        (root / "text.yaml").symlink_to(root / "notes.txt")
        (root / "up").symlink_to(outside, target_is_directory=True)
    with studio(root) as address:
        yield Client(address, root)


LINKS = ["link.yaml", "text.yaml", "up/secret.yaml", "up/new.yaml"] * (os.name != "nt")
OUTSIDE = ["../secret.yaml", "a/../../secret.yaml", "..\\secret.yaml", "notes.txt", *LINKS]


@pytest.mark.parametrize("id", [*(f"my/{name}" for name in (*OUTSIDE, "/etc/x.yaml", "a\0.yaml")), "", "/x.yaml"])
def test_a_path_outside_the_folder_is_refused(client, id):
    statuses = client.read(id)[0], client.save(id, "x: 1")[0], client.send("POST", "/_/ask/check", {"file": id})[0]
    assert statuses == (403, 403, 403)
    assert (client.root.parent / "secret.yaml").read_text() == (client.root / "notes.txt").read_text() == SECRET
    assert not (client.root.parent / "new.yaml").exists()


@pytest.mark.parametrize("key", ["rulebook: X\nextends", "rulebook: X\nextends: safari\ntiles", "record: X\nrules"])
def test_a_file_cannot_name_one_outside_or_learn_what_is_there(client, key):
    for name in (*OUTSIDE, "../secrte.yaml", "../absent/x.yaml", str(client.root.parent / "secret.yaml")):
        found = client.ask("check", file="my/rule.yaml", drafts={"my/rule.yaml": f"{key}: {name}\n"})["problems"]
        assert [each["code"] for each in found] == ["outside-folder"], name


@pytest.mark.slow
def test_nothing_outside_is_listed_served_or_verified(client):
    assert "Hush-hush" not in json.dumps(client.send("GET", "/_/files"))
    assert {client.send("GET", path)[0] for path in ("/../server.py", "/%2e%2e/server.py", "/rule.yaml")} == {404}
    before = set(client.root.rglob("*"))
    drafts = {"my/rule.yaml": "rulebook: X\nextends: safari\ninvariants: {early: turn_number < 2}\n"}
    found = client.ask("verify", file="my/rule.yaml", games=100, drafts=drafts)
    assert ([each["property"] for each in found["failures"]], found["problems"]) == (["early"], [])
    assert found["inconclusive"] is False
    assert set(client.root.rglob("*")) == before


def test_an_icon_is_read_only_from_a_picture_inside_the_folder(client):
    picture = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    write(client.root / "own.svg", picture)
    write(client.root.parent / "outside.svg", picture)

    def codes(name):
        drafts = {"my/rule.yaml": f"tileset: X\nextends: safari\nicons: {{lion: {name}}}\n"}
        return [each["code"] for each in client.ask("check", file="my/rule.yaml", drafts=drafts)["problems"]]

    assert codes("./own.svg") == []
    for name in ("../outside.svg", "../absent.svg", "notes.txt", *["up/outside.svg"] * bool(LINKS)):
        assert codes(name) == ["icon-not-read"], name


def test_an_uploaded_picture_is_drawn_afresh_inside_the_folder(client):
    def upload(data):
        return client.send("POST", "/_/ask/icon", {"name": "../../Fox", "picture": base64.b64encode(data).decode()})

    def png(size):
        Image.new("1", size, 1).save(saved := io.BytesIO(), "PNG")
        return saved.getvalue()

    assert [upload(data)[0] for data in (b"<svg onload='x()'/>", png((9, 9))[:45], png((5000, 1)))] == [400] * 3
    name = upload(png((20, 10)) + b"<script>")[1]["uploaded"]
    (kept,) = (client.root / "icons").iterdir()
    assert (kept.name, Image.open(kept).size, b"script" in kept.read_bytes()) == (name, (256, 256), False)


@pytest.mark.parametrize("id", [*(f"my/{name}" for name in OUTSIDE), "rulebook/safari.yaml"])
def test_no_file_but_the_users_is_changed_moved_or_deleted(client, id):
    details = {"file": id, "title": "New", "kept_as": "x.yaml", "change": {"type": "reset number", "name": "x"}}
    for question in ("change", "rename", "duplicate", "delete", "restore"):
        assert client.send("POST", f"/_/ask/{question}", details)[0] == 403, question
    for question, more in [("rename", {"to": id}), ("restore", {"kept_as": "../../secret.yaml"})]:
        assert client.send("POST", f"/_/ask/{question}", details | {"file": "my/rule.yaml", **more})[0] == 403


def test_a_file_keeps_its_line_endings(client):
    write(client.root / "windows.yaml", b"rulebook: A\r\n")
    client.save("my/windows.yaml", "rulebook: B\nextends: safari\n", client.read("my/windows.yaml")[1]["version"])
    assert (client.root / "windows.yaml").read_bytes() == b"rulebook: B\r\nextends: safari\r\n"


def test_the_manual_links_to_itself_and_has_each_section_that_the_help_names(client):
    pages = {page["name"]: page["html"] for page in client.ask("manual")["pages"]}
    assert 'href="#manual/language/actions"' in pages["language"]
    assert 'href="#edit/rulebook/safari.yaml"' in pages["language"]
    links = {each["page"] for each in client.ask("language")["glossary"].values()}
    for name, _, anchor in (link.partition("/") for link in links):
        assert f'data-anchor="{anchor}' in pages[name], (name, anchor)
    assert not re.search("<script|<img", "".join(pages.values()))


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "rebound.example"},
        {"host": "127.0.0.1:1"},
        {"origin": "http://elsewhere.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
        {"sec_fetch_site": "cross-site"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(client, headers):
    saving = client.send("PUT", "/_/file", {"id": "my/planted.yaml", "text": "x"}, **headers)
    assert (client.send("GET", "/_/files", **headers)[0], saving[0]) == (403, 403)
    assert not (client.root / "planted.yaml").exists()


def test_its_own_page_is_answered_and_a_plain_form_is_not(client):
    own = f"localhost:{client.port}"
    assert client.send("GET", "/_/files", host=own, origin=f"http://{own}")[0] == 200
    assert client.send("POST", "/_/ask/language", {}, content_type="text/plain")[0] == 400


def test_a_file_that_changed_on_disk_is_not_overwritten(client):
    version = client.save("my/deep/saved.yaml", "one")[1]["version"]
    assert client.save("my/deep/saved.yaml", "new again")[0] == 409
    path = Path(write(client.root / "deep" / "saved.yaml", "another program's"))
    assert client.save("my/deep/saved.yaml", "two", version) == (409, {"error": "saved.yaml has changed on disk."})
    assert path.read_text() == "another program's"
    assert client.save("my/deep/saved.yaml", "two", client.read("my/deep/saved.yaml")[1]["version"])[0] == 200
    assert [each.read_text() for each in path.parent.iterdir()] == ["two"]
    assert client.save("rulebook/safari.yaml", "x", client.read("rulebook/safari.yaml")[1]["version"])[0] == 403


@pytest.mark.parametrize(
    "start", ["rulebook/classic.yaml", "tiles/safari.yaml", "my/rule.yaml", "priced-market", "hippos"]
)
def test_a_new_file_works_with_the_commands_too(client, start):
    title = f"From: {start} #1"
    id = client.ask("new", file=start if "/" in start else f"examples/house-rules/{start}.yaml", title=title)["file"]
    assert problems(client.root / id.removeprefix("my/")) == []
    assert json.dumps(title) in client.read(id)[1]["text"]


@pytest.mark.slow
def test_a_slow_rule_holds_up_nothing_else_and_can_be_stopped(client):
    crawl = "repeat 900000 times: player scores 0 * len(features)"
    slow = f"rules:\n  new crawl:\n    when: after place\n    do: |\n      {crawl}"
    drafts = {"my/rule.yaml": f"rulebook: Slow\nextends: safari\n{slow}"}
    move = "place " + " ".join(client.game("my/rule.yaml", drafts=drafts)["offers"][0]["moves"][0])
    details = {"rules": ["my/rule.yaml"], "seats": ["human"] * 2, "seed": "1", "moves": [move], "drafts": drafts}
    answers = []
    asking = threading.Thread(target=lambda: answers.append(client.send("POST", "/_/ask/game", details)))
    asking.start()
    assert client.ask("check", file="my/rule.yaml")["problems"] == []
    while asking.is_alive():
        client.send("POST", "/_/cancel/game", {})
        time.sleep(0.05)
    assert answers == [(409, {"error": "Cancelled."})]
    assert client.game("my/rule.yaml", [move])["tiles"][-1]["id"] == move.split()[1]


def test_a_hidden_hand_is_not_sent_and_the_tiles_left_do_not_give_it_away(client):
    scene = client.game("examples/house-rules/hand-of-three.yaml", open=["tiles"])
    own, other = (seat["hands"][0] for seat in scene["seats"])
    assert (len(own["things"]), other["things"], other["face_down"]) == (3, [], 3)
    assert (scene["bags"][0]["count"], sum(each["count"] for each in scene["bags"][0]["things"])) == (66, 69)


@pytest.mark.parametrize("bots", [["random", "random"], ["greedy:0.5", "random"]])
def test_bots_play_a_deal_as_they_do_in_the_command(client, bots):
    write(client.root / "short.yaml", "rulebook: Short\nextends: classic\ngame: {over: turn_number == 6}")
    moves, chances = [], {}
    while made := (scene := client.game("my/short.yaml", moves, seats=bots, bots=True, chances=chances))["made"]:
        moves, chances = moves + made, scene["chances"]
    played = tilewright.play(client.root / "short.yaml", bots=bots, seed=1).game
    assert len(scene["tiles"]) == 1 + 6
    assert {(tile["x"], tile["y"]): tile["id"] for tile in scene["tiles"]} == {
        square: id for square, (id, _) in played.tiles.items()
    }
    assert tuple(seat["score"] for seat in scene["seats"]) == played.scores


def test_squares_that_no_tile_left_fits(client):
    """With only savanna left, the four squares that face the start's bush and trails are dead."""
    drafts = {"my/rule.yaml": 'rulebook: X\nextends: safari\nbags:\n  tiles: copies(2, tile("baobab"))'}
    assert sorted(client.game("my/rule.yaml", drafts=drafts)["unfillable"]) == [[0, 1], [1, 1], [2, -1], [3, 0]]


def test_a_wrong_request_is_told_why(client):
    game = {"rules": ["rulebook/safari.yaml"], "seats": ["human"] * 2}
    for wrong in ({"rules": []}, {"seats": ["human", "nobody"]}, {"seed": "-1"}, {"moves": 5}):
        assert client.send("POST", "/_/ask/game", game | wrong)[0] == 400
    assert client.ask("game", **game | {"seats": ["human"] * 7})["problems"][0]["code"] == "player-count"
    assert client.game("rulebook/safari.yaml", ["claim 9,9:N"])["problems"][0]["code"] == "illegal-move"


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("studio", Path(PONDS).parent, "--port", taken.getsockname()[1])
    assert (result.exit_code, "cannot be used" in result.output) == (2, True)


def test_saving_is_no_conflict_where_nothing_would_be_lost(client):
    first = client.save("my/twice.yaml", "one")[1]["version"]
    assert [client.save("my/twice.yaml", "two", first)[0] for _ in range(2)] == [200, 200]
    (client.root / "twice.yaml").unlink()
    assert client.save("my/twice.yaml", "three", first)[0] == 200
    assert (client.root / "twice.yaml").read_text() == "three"


def test_content_types_do_not_come_from_the_registry(folder):
    """On Windows, `mimetypes` fills its table from the registry, where other programs leave such entries."""
    registry = "import mimetypes\nfor end in '.js .css .html .svg'.split(): mimetypes.add_type('text/plain', end)"
    expected = {"": "text/html", "main.js": "text/javascript", "studio.css": "text/css", "icon.svg": "image/svg+xml"}
    with studio(folder, env=with_startup_code(folder / "startup", registry)) as address:
        for name, content_type in expected.items():
            with urlopen(address + name) as response:
                assert response.headers.get_content_type() == content_type


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.slow
@pytest.mark.parametrize("question", ["verify", "compare"])
def test_no_worker_outlives_a_killed_studio(folder, question):
    def ask_until_killed():
        details = {"file": "rulebook/safari.yaml", "games": 1_000_000}
        with suppress(OSError):
            other = {"against": "rulebook/classic.yaml", "bots": "greedy"} if question == "compare" else {}
            client.send("POST", f"/_/ask/{question}", details | other)

    with studio_process(folder) as (process, address):
        client = Client(address, folder)
        asking = threading.Thread(target=ask_until_killed)
        asking.start()
        while not client.send("GET", f"/_/progress/{question}")[1]["share"]:
            assert asking.is_alive()
            time.sleep(0.1)
        workers = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        asking.join()
    deadline = time.monotonic() + 30
    while (left := list(filter(is_running, workers))) and time.monotonic() < deadline:
        time.sleep(0.1)
    for worker in left:
        worker.kill()
    assert len(workers) >= 4
    assert left == []


@pytest.mark.slow
def test_breaking_a_claim_of_the_base_game_is_a_question_and_no_fault(client):
    drafts = {"my/rule.yaml": "rulebook: X\nextends: safari\nturn: {tidy: remove}\n"}
    (found,) = client.ask("verify", file="my/rule.yaml", games=100, drafts=drafts)["failures"]
    assert (found["is_fault"], found["message"][:34]) == (False, "In the base game, no meeple stays ")


def test_no_question_is_in_both_tables():
    assert not design_questions.QUESTIONS.keys() & play_questions.QUESTIONS.keys()
