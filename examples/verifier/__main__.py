"""python examples/verifier FILE"""

import argparse
import sys
from pathlib import Path

# Python runs a folder with that folder on its path; the package needs the one above.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from verifier.messages import Invalid
from verifier.record import RECORD_BYTES, Unfinished, verify


def report(verdict):
    summary = verdict.summary
    if summary.cheat:
        nobody_won = "" if summary.winners else " Nobody won."
        yield f"It proves that {summary.cheat} {verdict.offence}.{nobody_won}"
    remarks = dict.fromkeys(summary.left, " (left)") | dict.fromkeys(summary.winners, " (won)")
    remarks |= dict.fromkeys(summary.expelled, " (expelled)")
    for name, points in zip(summary.players, summary.points, strict=False):
        yield f"{points:5} {name}{remarks.get(name, '')}"
    if verdict.signed_by:
        yield f"Its end is signed by {', '.join(verdict.signed_by)}."
    if verdict.version == 1:
        yield "Its table played by version 1, which has weaker rules against liars."
    for name in verdict.rested:
        yield f"It has a rest by {name}, who gave dice values early."
    for doubt in verdict.doubts:
        yield f"Compare it with another player's: {doubt}."
    for name in verdict.missing_seeds:
        yield f"It has no seed from {name}, which changes nothing."
    for name in verdict.false_seeds:
        yield f"It has a false seed from {name}, which changes nothing."
    yield f"Digest: {summary.digest}"


def main():
    parser = argparse.ArgumentParser(
        "python examples/verifier", description="Check a record of Chouffe."
    )
    parser.add_argument("file", type=Path)
    path = parser.parse_args().file
    sys.stdout.reconfigure(errors="replace")
    try:
        if not path.is_file():
            sys.exit(f"{path} is not a file.")
        with path.open("rb") as file:
            verdict = verify(file.read(RECORD_BYTES + 1))
    except OSError as error:
        sys.exit(f"{path} cannot be read: {error.strerror}.")
    except Unfinished as reason:
        print(*report(reason.verdict), sep="\n")
        sys.exit(f"{path} is not a valid record of Chouffe: {reason}.")
    except Invalid as reason:
        sys.exit(f"{path} is not a valid record of Chouffe: {reason}.")
    print("This is a valid record of Chouffe.", *report(verdict), sep="\n")


if __name__ == "__main__":
    main()
