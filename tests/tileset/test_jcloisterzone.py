"""The files here are our own, in JCloisterZone's formats. CI also imports real ones."""

from pathlib import Path

import pytest
import yaml

from support import opened, problems, run_json, write

ALL_ROUND = "NL NR EL ER SL SR WL WR"


def imported(xml, *options):
    result = run_json("tiles", "import", write("in.xml", xml), "-o", "out.yaml", "--force", *options)
    if result["exit"]:
        return result
    assert [problem for problem in problems("out.yaml") if problem["severity"] == "error"] == []
    return result | yaml.safe_load(Path("out.yaml").read_text(encoding="utf-8"))


def messages(result):
    return " | ".join(problem["message"] for problem in result["problems"])


def one_tile(inside):
    return imported(f'<defs><tile id="T1" count="2">{inside}</tile></defs>')


@pytest.mark.parametrize(
    ("inside", "face"),
    [
        (f"<field>{ALL_ROUND}</field>", "field"),
        (f"<cloister/><road>W</road><farm>{ALL_ROUND}</farm>", "monastery; road W to monastery"),
        (f"<road>N</road><road>S</road><field>{ALL_ROUND}</field>", "road N; road S"),
        (
            "<road>N</road><road>E</road><field>NR EL</field><field>ER SL SR WL WR NL</field>",
            "road N to junction; road E to junction",
        ),
        (
            '<city pennant="yes">E</city><road>W</road><farm city="E">WR NL NR</farm><farm city="E">SL SR WL</farm>',
            "city E with pennant; road W to city",
        ),
        ('<city pennants="2" resource="wine">N E S W</city>', "city N-E-S-W with 2 pennant, wine"),
        ('<city cathedral="false" besieged="true">N E S W</city>', "city N-E-S-W with besieged"),
        (f'<tower height="2"/><field sheep="1">{ALL_ROUND}</field>', "tower with 2 height; field with sheep"),
        ('<city resource="wine cloth" besieged="false">N E S W</city>', "city N-E-S-W with wine, cloth"),
        ('<forest>N E</forest><field forest="N">SL SR WL WR</field>', "forest N-E"),
        ("<road>N S</road><river>E W</river>", "road N-S over river; river E-W"),
        ('<road tunnel="true">N S</road><city>E W</city>', "city E-W over road; road N-S with tunnel"),
        (f"<canal>N</canal><field>{ALL_ROUND}</field>", "canal N"),
        ("<forest>N E</forest><field>SL SR WL WR</field>", "forest N-E"),
        (
            '<city>E</city><field city="E">NL NR</field><field>SL SR WL WR</field>',
            "city E; field N beside E; field S-W",
        ),
        (
            '<city>N S</city><city>E W</city><farm city="S E">INNER_FARM</farm>',
            "city N-S; city E-W over city; field beside N-E",
        ),
    ],
)
def test_the_shortest_face_that_keeps_the_meaning(inside, face):
    result = one_tile(inside)
    assert (result["problems"], result["tiles"]) == ([], {"T1": f"2 x {face}"})


def test_an_unknown_word_with_sides_is_a_path_only_if_fields_lie_beside_it():
    terrains = one_tile("<canal>S</canal><forest>N</forest><field>EL ER SL SR WL WR</field>")["terrains"]
    assert (terrains["canal"], terrains["forest"]) == ("path", "area")


@pytest.mark.parametrize(
    ("inside", "said", "face"),
    [
        ("<city>N</city><farm>EL ER SL SR WL WR</farm>", "no field names the city", "city N"),
        ("<road>N S</road><farm>NR EL</farm><farm>SR WL WR NL</farm>", "nothing covers ESE and SSE", "road N-S"),
        (f'<farm city="N">{ALL_ROUND}</farm>', "a city on N, where there is none", "field"),
        (f"<feild>{ALL_ROUND}</feild>", "did you mean `field`?", "feild"),
        (f"<sea>{ALL_ROUND}</sea>", "will not match a field", "sea"),
        ('<city penant="1">N E S W</city>', "did you mean `pennant`?", "city N-E-S-W with penant"),
        ('<image src="a.jpg"/><road>N</road>', "`image` is left out", "road N"),
        ("<city>I</city>", "touches no side", "inner-city"),
    ],
)
def test_a_mistake_is_pointed_out_by_tile(inside, said, face):
    result = one_tile(inside)
    assert (result["tiles"], said in messages(result), "tile `T1`" in messages(result)) == (
        {"T1": f"2 x {face}"},
        True,
        True,
    )


SETS = """\
<?xml version="1.0" encoding="utf-8"?>
<defs>
  <tiles>
    <tile id="X/Rr"><road>N E</road></tile>
    <tile id="X/RR"><road>N</road><road>E</road></tile>
    <tile id="X/two roads" group="late"><road>N E</road><road>S W</road></tile>
    <tile id="X/bad"><city>N</city><road>N</road></tile>
    <tile id="X/Сад"><garden/></tile>
    <tile id="X/spare"><city>N</city></tile>
  </tiles>
  <sets>
    <tile-set id="one">
      <ref count="4" tile="X/Rr"/><ref count="2" tile="X/RR"/><ref tile="X/two roads"/>
      <ref count="1" tile="X/bad"/><ref count="1" tile="X/elsewhere"/>
    </tile-set>
    <tile-set id="two"><ref count="3" tile="X/Сад"/><ref count="1" tile="X/Rr"/></tile-set>
  </sets>
</defs>
"""


def counts(result):
    return {id: int(line.split()[0]) for id, line in result["tiles"].items()}


def test_nothing_is_dropped_silently():
    result = imported(SETS)
    assert (result["extends"], counts(result)) == ("classic", {"X/Rr": 4, "X/RR-2": 2, "X/two_roads": 1})
    assert [(problem["line"], problem["message"].split("`")[1]) for problem in result["problems"]] == [
        (5, "X/RR"),
        (6, "X/two roads"),
        (6, "X/two roads"),
        (7, "X/bad"),
        (9, "X/spare"),
        (14, "X/elsewhere"),
        (16, "two"),
    ]


def test_what_a_ref_or_a_tile_says_besides():
    xml = '<d><tile id="T1" author="A" hill="true" fog="no"/><tile-set><ref tile="T1" cuont="3"/></tile-set></d>'
    result = imported(xml)
    assert result["tiles"] == {"T1": "1 x hill"}
    assert "`author` is left out" in messages(result) and "`cuont` cannot be carried over" in messages(result)


def test_sets_add_up_and_a_count_includes_the_start_tile():
    result = imported(SETS, "--tile-set", "two", "--tile-set", "one", "--start", "X/Rr")
    assert (counts(result)["X/Rr"], counts(result)["X/Сад"], result["start"]) == (4, 3, {"0,0": "road N-E"})
    assert "extends" not in Path("out.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_however_it_was_saved(encoding):
    assert imported(("\n" + SETS).replace("\n", "\r\n").encode(encoding), "--tile-set", "two")["tiles"] == {
        "X/Сад": "3 x garden",
        "X/Rr": "1 x road N-E",
    }


@pytest.mark.parametrize(
    ("xml", "said"),
    [
        ("<defs>\n<tile></defs>", "mismatched tag"),
        ("", "not XML"),
        ("<html/>", "no `<tile>`"),
        ('<!DOCTYPE d [<!ENTITY a "b">]><d><tile id="&a;"/></d>', "entities"),
        ("<a>" * 60, "limit of 50"),
        ('<d><tile id="T1" count="2000"><city>N</city></tile></d>', "limit of 2,000"),
    ],
)
def test_a_file_that_cannot_be_imported_writes_nothing(xml, said):
    result = imported(xml)
    assert (result["exit"], said in messages(result), Path("out.yaml").exists()) == (1, True, False)


SPRING = f"<river>E</river><field>{ALL_ROUND}</field>"


@pytest.mark.parametrize(
    ("attribute", "copies", "said"),
    [
        ('max="1"', 1, ""),
        ('maxCount="2"', 2, ""),
        ('max="9"', 3, ""),
        ('max="few"', 3, "`few` is no count"),
        ('if-capability="game.RiverCapability"', 3, "the tile is in every game"),
        ('supply="true"', 0, "kept out of the deck"),
    ],
)
def test_bookkeeping_is_not_printed_on_the_tile(attribute, copies, said):
    result = imported(f'<d><tile id="T1" count="3" {attribute}>{SPRING}</tile></d>')
    assert result["tiles"] == {"T1": f"{copies} x river E"}
    assert said in messages(result) if said else result["problems"] == []


def test_an_unknown_attribute_does_not_become_a_site_unsaid():
    assert "`weight` is taken for a site" in messages(imported('<d><tile id="T1" weight="1"/></d>'))
    known = imported('<d><tile id="T1" trigger="volcano"/></d>')
    assert (known["tiles"], known["problems"]) == ({"T1": "1 x volcano"}, [])


RIVERS = f"""
<d>
  <tile id="source" max="1">{SPRING}</tile>
  <tile id="pool"><river>W</river></tile>
  <tile id="crater"><volcano/><river>W</river></tile>
  <tile id="reach"><river>E W</river></tile>
  <tile-set id="1"><ref tile="source"/><ref tile="pool"/><ref tile="reach" count="2"/></tile-set>
  <tile-set id="2"><remove tile="pool"/><ref tile="source"/><ref tile="crater"/><ref tile="reach"/></tile-set>
</d>
"""


@pytest.mark.parametrize("sets", ["12", "21"])
def test_two_rivers_have_one_spring_and_one_lake(sets):
    options = ["--tile-set", sets[0], "--tile-set", sets[1]]
    result = imported(RIVERS, *options)
    assert (counts(result), result["problems"]) == ({"source": 1, "crater": 1, "reach": 3}, [])
    assert counts(imported(RIVERS, *options, "--start", "source")) == {"crater": 1, "reach": 3}


def test_a_set_that_is_not_taken_removes_nothing():
    assert counts(imported(RIVERS)) == {"source": 1, "pool": 1, "reach": 2}


def test_a_supply_is_not_drawn():
    xml = """<d><tile id="hall"><city>N E S W</city></tile><tile id="lane"><road>N</road></tile>
        <tile-set id="s" supply="true" element="hall"><ref tile="hall"/></tile-set>
        <tile-set id="t"><ref tile="lane"/></tile-set></d>"""
    assert counts(imported(xml)) == {"lane": 1}
    result = imported(xml, "--tile-set", "s", "--tile-set", "t")
    assert counts(result) == {"hall": 0, "lane": 1}
    assert "kept out of the deck" in messages(result)
    assert "`element` cannot be carried over" in messages(result)


@pytest.mark.parametrize(
    ("inside", "said", "face"),
    [
        ('<city>N W</city><city multi-edge="N">E</city>', "also touches side N", "city N-W; city E"),
        ('<well road="S" field="Field/SR.WL">I</well><road>S</road>', 'link `road="S"`', "well; road S"),
        (f'<field well="I">{ALL_ROUND}</field><well>I</well>', 'link `well="I"`', "well"),
        ('<road wells="1" well="i">S</road><well>I</well>', 'link `well="i"`', "well; road S with well-mark"),
        (f'<field road="S">{ALL_ROUND}</field><road>S</road>', 'link `road="S"`', "road S"),
        ('<city gate="N E">N E</city>', 'link `gate="N E"`', "city N-E"),
        ('<garden if-capability="game.Garden"/>', "its `garden` is in every game", "garden"),
    ],
)
def test_a_link_or_a_condition_is_no_symbol(inside, said, face):
    result = one_tile(inside)
    assert result["tiles"] == {"T1": f"2 x {face}"}
    assert said in messages(result)
    assert {problem["code"] for problem in result["problems"]} == {"not-imported"}


def turned(inside, quarters):
    """The same tile's XML, turned clockwise."""
    sides = "NESW"
    return inside.translate(str.maketrans(sides, sides[quarters:] + sides[:quarters]))


def looks(tile):
    return sorted(repr(face.look) for face in tile.faces.values())


SOUTHERN_FIELDS = "<field>ER SL</field><field>SR WL</field>"
NORTHERN_FIELDS = '<field city="N">EL</field><field city="N">WR</field>'


@pytest.mark.parametrize("quarters", range(4))
@pytest.mark.parametrize(
    ("inside", "built_in"),
    [
        (f"<city>N</city><road>S</road><river>W E</river>{NORTHERN_FIELDS}{SOUTHERN_FIELDS}", "river-2"),
        (f"<river>W E</river><road>S</road><city>N</city>{NORTHERN_FIELDS}{SOUTHERN_FIELDS}", "river-2"),
        (f"<monastery/><road>S</road><river>W E</river><field>WR NL NR EL</field>{SOUTHERN_FIELDS}", "river-3"),
    ],
)
def test_a_road_bridges_a_river_on_its_way(inside, built_in, quarters):
    assert one_tile(turned(inside, quarters))["problems"] == []
    assert looks(opened("out.yaml").tiles["T1"]) == looks(opened("classic-river").tiles[built_in])


def with_base_tiles(entries, *options):
    xml = f'<d><tile id="T1"><road>N</road></tile><tile-set><ref tile="T1"/>{entries}</tile-set></d>'
    return imported(xml, *options)


def test_a_tile_of_the_base_game_comes_with_classic():
    assert messages(with_base_tiles('<ref tile="BA/CRr" count="3"/>')) == (
        "tile `BA/CRr` comes with `classic`, whose deck has 3 of it as `J`"
    )
    assert "add `J: 1`" in messages(with_base_tiles('<ref tile="BA/CRr" count="1"/>'))
    assert "is left out" in messages(with_base_tiles('<ref tile="BA/CRr"/>', "--start", "T1"))
    assert "is left out" in messages(with_base_tiles('<ref tile="BA/RrG"/>'))


def test_a_tile_of_the_base_game_can_be_removed():
    with_base_tiles('<remove tile="BA/RFr"/>')
    assert len(opened("out.yaml").deck) == 71 - 8 + 1
