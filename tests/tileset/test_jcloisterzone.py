"""The files here are our own, in JCloisterZone's formats. CI also imports real ones."""

from pathlib import Path

import pytest
import yaml

from support import problems, run_json, write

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
