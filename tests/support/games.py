"""Throwaway games for tests: from one coroutine, in a file, or as an installed plug-in."""

from pathlib import Path

from lanplay import Game, Outcome, Script, play

EXAMPLES = Path(__file__).parents[2] / "examples"
RELEASED = Path(__file__).parents[1] / "fixtures/version-1/examples"
PIG = (EXAMPLES / "pig.py").read_text(encoding="utf-8")
SEATS = ("ann", "bob", "cy")


def game_of(body, **attributes):
    async def rules(self, table):
        return await body(table) or Outcome([])

    return type("Throwaway", (Game,), {"name": "throwaway", "play": rules, **attributes})


def run(body, seed=0, **script):
    """Play the coroutine at a table of three."""
    return play(game_of(body), dict.fromkeys(SEATS, "random"), seed=seed, script=Script(**script))


def write(folder, source, name="game.py"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return str(path)


def plug_in(folder, name, source, attribute="Pig"):
    """What an installer would leave in `folder`."""
    module = f"plugin_{name}_{len(list(folder.iterdir()))}"
    write(folder, source, f"{module}.py")
    info = folder / f"{module}-1.dist-info"
    write(info, f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n", "METADATA")
    write(info, f"[lanplay.games]\n{name} = {module}:{attribute}\n", "entry_points.txt")
    return module


def example_file(name):
    """An example, or the released copy of one that has since become an installed game."""
    return (RELEASED if name in ("coffee.py", "liars_dice.py") else EXAMPLES) / name
