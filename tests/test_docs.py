"""Every example in the docs runs, in the order of its page.

A YAML block whose first line is `# NAME.yaml` is saved under that name, and must pass `check` unless the line goes on.
Any other YAML block is the body of a house rule for Safari. In a console block, `...` stands for any text.
"""

import doctest
import re
import runpy
import shlex
import shutil

import pytest

from support import EXAMPLES, ROOT, house_rule, problems, run, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def try_yaml(block):
    named = re.match(r"# (\S+\.yaml)(.*)", block)
    path = write(named[1], block) if named else house_rule(block)
    if not (named and named[2]):
        assert problems(path) == [], block
    if not named:
        assert run("play", path, "--seed", 1).exit_code == 0, block


def try_console(block):
    for call, shown in re.findall(r"^\$ tilewright (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        output = run(*shlex.split(call)).output
        assert doctest.OutputChecker().check_output(shown, output, FLAGS), f"{call}\n{output}"


def try_python(block):
    test = doctest.DocTestParser().get_doctest(block, {}, "docs", None, 0)
    assert doctest.DocTestRunner(optionflags=FLAGS).run(test).failed == 0


TRIALS = {"yaml": try_yaml, "console": try_console, "pycon": try_python}


def examples(page):
    return re.findall(
        rf"^```({'|'.join(TRIALS)})\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture(scope="module")
def compiled_engine():
    """The pages leave out the notice of the first compilation, so get that over with."""
    assert run("simulate", EXAMPLES / "ponds" / "rules.yaml", "--games", 1).exit_code == 0


@pytest.mark.slow
@pytest.mark.usefixtures("compiled_engine")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page):
    shutil.copytree(EXAMPLES, "examples")
    for language, block in examples(page):
        TRIALS[language](block)


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"(?<!\[)\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_generated_pages_are_up_to_date():
    for name, text in runpy.run_path(str(ROOT / "docs" / "generate.py"))["pages"]().items():
        assert (ROOT / "docs" / name).read_text(encoding="utf-8") == text, "run `make docs`"
