"""The layout is the architecture: this reads every import in the package."""

import ast
import re
import subprocess
import sys
from collections import defaultdict
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import lanplay
from lanplay.games.catalogue import OURS, SHELF

PACKAGE = Path(__file__).parents[1] / "lanplay"
LAYERS = [
    {"__main__"},
    {"cli"},
    {"tui", "author"},
    {"web"},
    {"local"},
    {"net"},
    {"store"},
    {"system"},
    {"app"},
    {"party"},
    {"node"},
    {"log"},
    {"wire", "fair", "games"},
    {"engine"},
    {"text", "version"},
]
DEPTH = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
WORLDLY = {
    *("asyncio", "select", "selectors", "socket", "ssl", "zeroconf", "ifaddr", "http", "urllib"),
    *("os", "pathlib", "shutil", "tempfile", "glob", "mmap", "sqlite3", "logging"),
    *("subprocess", "multiprocessing", "signal", "prompt_toolkit"),
    *("time", "datetime", "secrets", "uuid"),
}
# These read code and catalogues, as an import does.
LOADERS = {"engine/fingerprint.py", "games/files.py", "text/messages.py"}
ONE_SYSTEM_ONLY = {
    *("fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "posix", "readline", "curses"),
    *("msvcrt", "winreg", "winsound"),
}
UNIX_CALLS = {
    *("add_signal_handler", "add_reader", "fdatasync", "fork", "killpg", "getuid", "fchmod"),
    *("SIGHUP", "SIGKILL", "SIGPIPE", "SIGALRM", "SIGWINCH", "setitimer", "AF_UNIX"),
    "platform",
}
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_bytes())
    for path in sorted(PACKAGE.rglob("*.py"))
}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def part_of(source):
    return source.split("/")[0].removesuffix(".py")


def test_imports_point_down():
    upward = [
        (source, ".".join(name))
        for source, tree in SOURCES.items()
        if source != "__init__.py"  # the public API, which names things in several layers
        for name in imports(tree)
        if name[0] == "lanplay"
        and name[1:]
        and name[1] != part_of(source)
        and not (source.startswith("games/") and name[1] in lanplay.__all__)
        and DEPTH.get(name[1], -1) <= DEPTH[part_of(source)]
    ]
    assert upward == []


def test_nothing_from_the_node_down_does_io_or_reads_a_clock():
    core = {
        source: tree
        for source, tree in SOURCES.items()
        if DEPTH.get(part_of(source), 0) >= DEPTH["party"] and source not in LOADERS
    }
    modules = [(s, name[0]) for s, t in core.items() for name in imports(t) if name[0] in WORLDLY]
    calls = [
        (source, node.func.id)
        for source, tree in core.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("open", "print", "input")
    ]
    assert core and modules + calls == []


def test_what_only_one_system_has_stays_in_one_package():
    def uses(tree):
        attributes = {node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)}
        return attributes & UNIX_CALLS | {name[0] for name in imports(tree)} & ONE_SYSTEM_ONLY

    users = {source: found for source, tree in SOURCES.items() if (found := uses(tree))}
    assert set(map(part_of, users)) == {"system"}, users


def test_no_imports_form_a_cycle():
    """Those inside functions and under `TYPE_CHECKING` count too."""

    def module(source):
        return (
            "lanplay",
            *source.removesuffix(".py").removesuffix("__init__").strip("/").split("/"),
        )

    modules = {tuple(filter(None, module(source))): tree for source, tree in SOURCES.items()}
    needs = {
        name: {
            next(known for known in (tuple(used), tuple(used[:-1])) if known in modules)
            for used in imports(tree)
            if used[0] == "lanplay"
        }
        for name, tree in modules.items()
    }
    assert len(list(TopologicalSorter(needs).static_order())) == len(SOURCES)


def type_names(tree):
    """Of every class, and of every alias, which is told from a constant by its spelling."""
    yield from (node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            yield from re.findall(r"^[A-Z]\w*[a-z]\w*$", ast.unparse(target))


def test_no_type_name_is_defined_twice():
    homes = defaultdict(list)
    for source, tree in SOURCES.items():
        for name in type_names(tree):
            homes[name].append(source)
    assert {name: sources for name, sources in homes.items() if sources[1:]} == {
        # Both are released names: one in docs/api.md, the other in protocol/.
        "Report": ["author/report.py", "wire/statements.py"],
    }


CHANGING = {
    *("add", "append", "appendleft", "extend", "insert", "setdefault", "update"),
    *("clear", "discard", "pop", "popleft", "remove"),
}


def changed_attributes(tree):
    """Each `x.name` that is assigned, deleted, or changed as a collection."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in CHANGING:
            node = node.func.value
        elif not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            continue
        while isinstance(node, ast.Subscript):
            node = node.value
        if isinstance(node, ast.Attribute):
            yield node


def is_own(attribute):
    return ast.unparse(attribute.value) == "self"


def field_names(tree):
    yield from (node.attr for node in changed_attributes(tree) if is_own(node))
    for each in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        yield from (line.target.id for line in each.body if isinstance(line, ast.AnnAssign))


def test_no_file_changes_a_field_that_only_another_file_declares():
    """It goes by names, not by types. A game's rules may change the state in the same folder."""

    def home(source):
        return source.rpartition("/")[0] if source.startswith("games/") else source

    homes = defaultdict(set)
    for source, tree in SOURCES.items():
        for name in field_names(tree):
            homes[name].add(home(source))
    assert [
        (source, ast.unparse(node))
        for source, tree in SOURCES.items()
        for node in changed_attributes(tree)
        if node.attr in homes and home(source) not in homes[node.attr]
        if ast.unparse(node.value) != "sys"
    ] == []


def test_neither_the_app_nor_a_front_end_names_a_game():
    fronts = ("app/", "local/", "tui/", "web/", "cli/jsonl/")
    folders = [target.partition(":")[0] for target in (OURS | SHELF).values()]
    words = {*OURS, *SHELF} - {"draw"}  # which is also what a screen does
    names = re.compile("|".join(map(re.escape, [*words, *folders])), re.IGNORECASE)
    sources = [source for source in SOURCES if source.startswith(fronts)]
    assert sources and [each for each in sources if names.search(ast.unparse(SOURCES[each]))] == []


WITHOUT_A_SYSTEM = """
import asyncio, importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["socket", "ssl", "fcntl", "threading"]))
import lanplay.app
for module in pkgutil.walk_packages(lanplay.app.__path__, "lanplay.app."):
    importlib.import_module(module.name)
print(*sys.modules)
"""


def test_the_app_imports_without_sockets_locks_or_threads():
    done = subprocess.run([sys.executable, "-c", WITHOUT_A_SYSTEM], capture_output=True, text=True)
    assert "lanplay.app.visit" in done.stdout.split(), done.stderr


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        ("--version", "numpy asyncio nacl prompt_toolkit zeroconf cryptography"),
        ("stats", "numpy asyncio prompt_toolkit zeroconf cryptography"),
        ("solo chouffe --json --auto plain", "numpy prompt_toolkit zeroconf cryptography"),
        ("host chouffe --json --auto plain --players 1 --interface 127.0.0.1", "numpy"),
    ],
)
def test_a_command_loads_no_heavy_library_that_it_does_not_need(words, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "lanplay", *words.split()]
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=90)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.returncode == 0 and "lanplay.cli" in loaded
    assert loaded & {*unwanted.split(), "lanplay.web", "segno", "websockets"} == set()
