"""The pages lead where they say, and name every command."""

import re
from pathlib import Path

import pytest

from lanplay.cli.dispatch import COMMANDS

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    *(p for d in ("docs", "protocol", "examples") for p in (ROOT / d).glob("*.md")),
]


def read(page):
    return page.read_text(encoding="utf-8")


MAP = read(ROOT / "docs/architecture.md")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), (path, anchor)


def paths_in(text):
    return re.findall(r"`([\w*/]+(?:\.py|\.js|/))`", text)


def test_every_path_on_the_map_exists():
    paths = paths_in(MAP)
    found = [any([*(ROOT / "lanplay").glob(path), *ROOT.glob(path)]) for path in paths]
    assert paths and [path for path, exists in zip(paths, found, strict=True) if not exists] == []


def test_every_source_file_is_on_the_map():
    package, tables = ROOT / "lanplay", MAP.partition("## The app and its front ends")[0]
    last_cells = [line.split("|")[-2] for line in tables.splitlines() if line.startswith("|")]
    named = {found for path in paths_in(" ".join(last_cells)) for found in package.glob(path)}
    sources = [*package.rglob("*.py"), *package.rglob("*.js")]
    missing = [each for each in sources if named.isdisjoint([each, *each.parents])]
    assert sources and [each for each in missing if each.name != "__init__.py"] == []


def test_each_row_of_the_map_has_files_for_each_of_its_subjects():
    section = MAP.partition("## Where to make a change")[2].partition("\n## ")[0]
    rows = [line.split("|")[1:3] for line in section.splitlines() if line.startswith("|")]
    assert rows and [row for row in rows if row[0].count(";") != row[1].count(";")] == []


def test_every_command_is_in_the_manual():
    assert [c for c in COMMANDS if f"| `lanplay {c}" not in read(ROOT / "docs/cli.md")] == []


def test_the_readme_shows_the_real_screen():
    assert read(ROOT / "docs/pictures/chouffe.txt") in read(ROOT / "README.md")
