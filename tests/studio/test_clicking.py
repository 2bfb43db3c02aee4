"""Every move of the built-in games can be made with the mouse, on a board that keeps it in view."""

import json

import pytest
from playwright.sync_api import expect

from browsing import centre_of, choices, click, logged_moves, press
from support import EXPANSIONS, loaded, write

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("browser")]

# For the moves that no built-in record makes.
RECORDS = {
    "buy": """
        rules: classic-bridges
        draws: {tiles: [bridges-6, U, V]}
        turns: ["place bridges-6 0,1 0; p2 auction U 1; bid 2; p2 buy"]
    """,
    "pick": """
        rules: classic-bridges
        set: {bazaar_auction: false}
        draws: {tiles: [bridges-6, U, V]}
        turns: ["place bridges-6 0,1 0; p2 pick V"]
    """,
    "discard": """
        rules: classic-bridges
        draws: {tiles: [A, A, X, B]}
        turns: ["place A 1,0 90", "place A -1,0 270", "discard; place B 0,1 0"]
    """,
    "put-fairy": """
        rules: classic-dragon
        set: {fairy_on_tile: true}
        draws: {tiles: [U, U, U]}
        turns: ["place U 1,0 0; claim 1,0:E", "place U -1,0 0", "place U 2,0 0; put-fairy 1,0"]
    """,
    "swap-prisoner": """
        rules: classic-tower+classic-inns
        draws: {tiles: [tower-3, B, B, B, U, U, U]}
        turns:
          - place tower-3 0,1 0; claim 0,1:monastery
          - place B 1,1 0; claim 1,1:monastery
          - place B -1,1 0; claim-big -1,1:monastery
          - place B 0,2 0; add-floor 0,1; capture 0,1:monastery meeple:p1
          - place U 1,0 0
          - place U -1,0 0; add-floor 0,1; capture -1,1:monastery big_meeple:p1
          - place U 2,0 0; add-floor 0,1; capture 1,1:monastery meeple:p2; swap-prisoner big_meeple:p1
    """,
}

ASK = """async ([question, details]) => (await import("/server.js")).ask(question, details)"""
TAKE_UP = """async (game) => {
  (await import("/storage.js")).allTabs.set("game", game);
  (await import("/files.js")).announce("play", {});
}"""
KEPT_MOVES = """async () => (await import("/storage.js")).allTabs.get("game").moves"""


def open_play(page):
    page.goto("/#play")
    press(page, "Cancel")


def take_up(page, rules, moves=(), **more):
    page.evaluate(TAKE_UP, {"rules": [rules], "seats": ["human"] * 2, "seed": "1", "moves": moves, **more})
    return choices(page)


def click_move(page, move):
    """On the action's button, and then on each argument that is asked for: on the board, if it has a mark there."""
    before = page.evaluate(KEPT_MOVES)
    action, *arguments = move
    for selector in [f"[data-action={action}]", *(f"[data-value={json.dumps(each)}]" for each in arguments)]:
        offered = page.locator(f"#play :is(.mark, .tray button:enabled){selector}")
        if offered.count() and page.evaluate(KEPT_MOVES) == before:
            offered.first.scroll_into_view_if_needed()
            click(page, centre_of(offered.first))
    assert [each.split() for each in page.evaluate(KEPT_MOVES)[len(before) :]] == [move]


def test_each_new_move_of_each_expansion_is_made_by_clicking(page, root):
    for name, text in RECORDS.items():
        write(root / f"{name}.yaml", f"\n        record: {name}{text}")
    open_play(page)
    listed = page.request.get("/_/files").json()["files"]
    records = [file["id"] for file in listed if file["id"].startswith(("rulebook/records/classic-", "my/"))]
    made = set(loaded("classic-inns")._subject.program.actions)
    for record in records:
        if record.endswith(("king.yaml", "river-2.yaml", "underpass.yaml")):
            continue  # they have no move of their own
        recorded = page.evaluate(ASK, ["record", {"file": record}])
        assert recorded["problems"] == []
        game = recorded["game"]
        for index, text in enumerate(game["moves"]):
            move = [word for word in text.split() if word not in ("p1", "p2", "p3")]
            sort = " ".join(move[:2]) if move[0] == "deploy" else move[0]
            # A meeple is deployed only through a portal or onto a tower, and both are to be tried.
            if sort not in {*made, "pass"} or sort == "deploy meeple":
                page.evaluate(TAKE_UP, {**game, "moves": game["moves"][:index]})
                choices(page)
                click_move(page, move)
                made |= {sort, move[0]}
    assert made >= set(loaded("+".join(EXPANSIONS))._subject.program.actions)
    assert made >= {f"deploy {kind}" for kind in ("abbot", "builder", "pig", "mayor", "wagon", "shepherd", "phantom")}


# On a board of its own, whose moves are noted and not made. The page says what is drawn under each mark's centre.
CLICK_EVERY_MARK = """async (game) => {
  const [{ Board }, { Chooser }, { ask }] = await Promise.all(
    ["board", "chooser", "server"].map((name) => import(`/${name}.js`)));
  const scene = await ask("game", game);
  if (scene.problems.length) throw new Error(scene.problems[0].message);
  const board = new Board();
  board.element.style = "position: fixed; inset: 0; z-index: 99";
  document.body.append(board.element);
  board.show(scene, {});
  let move;
  new Chooser(board, document.createElement("div"), (text) => { move = text; }).start(scene);
  const rings = [...board.marks.children].map((mark) => {
    const box = mark.querySelector(".line").getBoundingClientRect();
    return { mark, clientX: box.left + box.width / 2, clientY: box.top + box.height / 2, radius: box.width / 2 };
  });
  const nameOf = new Map(Object.entries(scene.values.segment).map(([name, { segment }]) => [segment, name]));
  return rings.map(({ mark, clientX, clientY, radius }) => {
    const spot = { clientX, clientY };
    document.elementFromPoint(clientX, clientY).dispatchEvent(new MouseEvent("click", { ...spot, bubbles: true }));
    const overlaps = (other) =>
      other.mark !== mark && Math.hypot(other.clientX - clientX, other.clientY - clientY) < other.radius + radius;
    const beneath = nameOf.get(board.regions.at(board.camera.spotOf(spot))?.segment);
    return { name: mark.dataset.value, move, beneath, overlaps: rings.some(overlaps) };
  });
}"""


@pytest.mark.parametrize(
    "rules", ["safari", "+".join(["classic-inns", "classic-river", *EXPANSIONS])], ids=lambda r: r[:7]
)
def test_a_click_at_the_centre_of_each_mark_of_each_face_chooses_what_lies_there(page, root, rules):
    program = loaded(rules)._subject.program
    tiles = {tile.face: tile for tile in program.tileset.tiles.values()}.values()
    body = f"""
    rulebook: Every face
    extends: {rules}
    bags:
      samples: '[{", ".join(f'tile("{tile.id}")' for tile in tiles)}]'
    actions:
      new point-at: {{choose: {{segment: s for at in laid for s in segments(at)}}, do: nothing}}
    rules:
      new show:
        when: game starts
        do: |
          for t in samples:
            let n = len(samples)
            lay t from samples on square(n % 18, 2 + n / 18) turned 90 * (n % 4)
          player must point-at
    """
    write(root / "faces.yaml", body)
    open_play(page)
    marks = page.evaluate(CLICK_EVERY_MARK, {"rules": ["my/faces.yaml"], "seats": ["human"] * 2, "moves": []})
    faces = [tile.face for tile in (*tiles, *program.tileset.start.values())]
    assert len(marks) == sum(segment.terrain in program.features for face in faces for segment in face.segments)
    expected = [
        {**mark, "move": f"point-at {mark['name']}", "beneath": mark["name"], "overlaps": False} for mark in marks
    ]
    assert marks == expected


def test_pointing_at_a_field_shades_its_extent_and_a_click_on_a_monastery_claims_that(page):
    """The road runs from the start tile into the monastery, so the fields on both sides of it are one."""
    open_play(page)
    take_up(page, "rulebook/classic.yaml", ["place A 1,0 90"], draws={"tiles": ["A"]})
    start, new = (page.locator("#play .seam").nth(index).bounding_box() for index in range(2))

    def shaded_when_pointing_at(tile, x, y):
        page.mouse.move(tile["x"] + x * tile["width"], tile["y"] + y * tile["height"])
        return page.locator("#play .pointed use").count()

    assert shaded_when_pointing_at(start, 0.5, 0.9) == 3  # the new tile's field, and both of the start tile's
    assert shaded_when_pointing_at(start, 0.5, 0.1) == 1  # its city
    assert shaded_when_pointing_at(start, 0.1, 0.5) == 2  # the road
    click(page, (new["x"] + new["width"] / 2, new["y"] + new["height"] / 2))
    expect(page.locator("#play .log")).to_contain_text("put a meeple on the monastery")
    assert logged_moves(page)[-1] == ["claim", "1,0:monastery"]


def test_the_board_has_most_of_a_small_screen_and_fits_itself_until_it_is_moved(page):
    def all_squares_are_in_view():
        return len(choices(page)) == page.locator("#play .mark").count() > 0

    def take_up_a_row(tiles):
        moves = [move for x in range(1, tiles + 1) for move in (f"place U {x},0 0", "pass")]
        take_up(page, "rulebook/classic.yaml", moves, draws={"tiles": ["U"] * tiles + ["B"]}, names=["Alexandra", "Bo"])

    open_play(page)
    for tiles, (width, height) in zip((2, 5, 8), ((820, 1180), (390, 720), (844, 390)), strict=True):
        page.set_viewport_size({"width": width, "height": height})
        take_up_a_row(tiles)
        for key in ["ArrowRight"] * tiles:
            page.keyboard.press(key)
        board = page.locator("#play .board").bounding_box()
        assert board["width"] * board["height"] > width * height / 2
        assert all_squares_are_in_view()
        name = page.locator("#play .seat .name").first
        assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth && name.clientHeight < 30")
    press(page, "Zoom in", clicks=2)
    take_up_a_row(7)
    assert not all_squares_are_in_view()
    press(page, "Fit")
    assert all_squares_are_in_view()
