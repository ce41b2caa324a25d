"""Seat a cheat with honest Lanplay processes on this machine, and see what becomes of it."""

import argparse
import shutil
import sys
import tempfile
import textwrap
from pathlib import Path

# Python runs a folder with that folder on its path; the package needs the one above.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from cheats.account import fate_in, tell
from cheats.crook import CROOK, Crook
from cheats.gallery import CHEATS
from cheats.trial import Mistrial, hold_trial, players_of
from lanplay.cli.output import abandon_stdout
from lanplay.system import interrupt_on_stop, is_closed_pipe

COMMAND = "python examples/cheats"


def main() -> int:
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument("name", nargs="*", help="a cheat, or `all`; without it, the list")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the records here")
    args = parser.parse_args()
    name = "-".join(" ".join(args.name).lower().replace("_", " ").split())
    if name not in ("", "all", *CHEATS):
        parser.error(f"there is no cheat called {name[:40]!a}: `{COMMAND}` lists them")
    interrupt_on_stop()
    try:
        if not name:
            list_cheats()
            return 0
        return show_each(list(CHEATS.values()) if name == "all" else [CHEATS[name]], args.keep)
    except Mistrial as trouble:
        sys.exit(f"The trial could not be held: {trouble}.")
    except OSError as error:
        if is_closed_pipe(error):
            abandon_stdout()
            return 1
        sys.exit(f"{error.filename or 'A file'} cannot be written: {error.strerror}.")
    except KeyboardInterrupt:
        sys.exit("Stopped.")


def show_each(cheats: list[type[Crook]], keep: Path | None) -> int:
    if keep:
        keep.mkdir(parents=True, exist_ok=True)
    stopped = sum(show(cheat, keep) for cheat in cheats)
    if len(cheats) > 1:
        print(f"{stopped} of {len(cheats)} cheats were stopped.", flush=True)
    return 0 if stopped == len(cheats) else 1


def list_cheats() -> None:
    width = max(map(len, CHEATS)) + 2
    for name, cheat in CHEATS.items():
        say(str(cheat.__doc__), lead=name.ljust(width))
    print(f"\n`{COMMAND} NAME` seats one with honest players, and `all` each in turn.", flush=True)


def show(cheat: type[Crook], keep: Path | None) -> bool:
    """Whether it met the fate that it should."""
    attempt = str(cheat.__doc__)
    honest, (_crook, *friends) = players_of(cheat)
    company = [*honest, *(f"its friend {name}" for name in friends)]
    say(f"{cheat.name}: {CROOK} sits down with {', '.join(company[:-1])} and {company[-1]}.", "")
    say(f"{CROOK} {attempt[0].lower()}{attempt[1:]}")
    with tempfile.TemporaryDirectory(prefix="lanplay-cheats-") as folder:
        trial = hold_trial(cheat, Path(folder))
        for sentence in tell(trial):
            say(sentence)
        for witness in (*trial.honest, trial.crook):
            if keep and witness.verdict and witness.record:
                copy = keep / f"{cheat.name}-{witness.name}{witness.record.suffix}"
                print(f"  Kept: {shutil.copy(witness.record, copy)}")
    is_stopped = fate_in(trial) is cheat.fate
    say(f"{cheat.fate.value}." if is_stopped else "THIS IS A FAULT IN LANPLAY.", lead="  => ")
    print(flush=True)
    return is_stopped


def say(sentence: str, lead: str = "  ") -> None:
    width = max(40, min(shutil.get_terminal_size().columns, 120) - 1)
    indent = " " * max(len(lead), 4)
    print(textwrap.fill(sentence, width, initial_indent=lead, subsequent_indent=indent), flush=True)


if __name__ == "__main__":
    sys.exit(main())
