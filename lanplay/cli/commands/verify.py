"""`lanplay verify`: check a record, and say what that shows and what it does not."""

import argparse
import shutil
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass

from lanplay.cli import flags, output, reading
from lanplay.cli.usage import Usage
from lanplay.engine import Game, Outcome, guard
from lanplay.engine.live_board import LiveBoard
from lanplay.engine.setup import title_of
from lanplay.log.comparison import Comparison, compare
from lanplay.log.membership import Cause
from lanplay.log.playback import examine, lack_of_result
from lanplay.log.record import Incomplete, Record
from lanplay.log.state import State
from lanplay.log.verdict import Verdict
from lanplay.text import Problem, _, ngettext
from lanplay.text.names import harmless

MOST_RECORDS = 32


@dataclass(frozen=True)
class _Checked:
    """A record that passed every check, finished or not."""

    record: Record
    rules: type[Game]
    state: State
    verdict: Verdict


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help=_("a record, from any player of the game; several are compared"),
    )
    flags.add_game_file(parser)


def run(args: argparse.Namespace) -> int:
    if len(args.files) > MOST_RECORDS:
        raise Usage("At most {limit} records can be compared at once.", limit=MOST_RECORDS)
    outcomes = [_check(file, args) for file in args.files]
    checked = [each for each in outcomes if each is not None]
    agree = len(args.files) == 1 or _compare(checked, len(args.files), as_json=args.json)
    are_valid = all(each is not None and each.verdict.standstill is None for each in outcomes)
    return 0 if are_valid and agree else 1


def _check(file: str, args: argparse.Namespace) -> _Checked | None:
    """Tell the verdict on one file. An unfinished record is not valid, but it can be compared."""
    is_one_of_several, line = len(args.files) > 1, {"event": "verdict", "file": file}
    if is_one_of_several and not args.json:
        print(f"\n== {harmless(file)}", flush=True)
    try:
        with output.stdout_reserved():
            record, rules = reading.open_record(file, args)
            checked = _Checked(record, rules, *examine(record, rules))
    except Usage:
        raise
    except Problem as problem:
        if args.json:
            output.emit([line | _refusal(problem, unfinished=False)])
        output.report(problem, as_json=False)
        return None
    unfinished = lack_of_result(checked.verdict)
    if args.json:
        validity = _refusal(unfinished, unfinished=True) if unfinished else {"valid": True}
        output.emit([line | validity | _as_object(record, checked.verdict)])
    else:
        print("\n".join(_account(checked)), flush=True)
    if unfinished:
        output.report(unfinished, as_json=False)
    return checked


def _compare(checked: Sequence[_Checked], given: int, *, as_json: bool) -> bool:
    obstacle = None
    try:
        found = compare([(each.record, each.state) for each in checked])
    except Problem as problem:
        found, obstacle = Comparison(False, []), problem
    if obstacle is None and len(checked) < given:
        obstacle = Problem("Not every record could be checked, so they cannot all be compared.")
    agree, names = found.agree and obstacle is None, list(found.signed_both)
    if as_json:
        line = {"event": "comparison", "agree": agree, "signed_both": names}
        output.emit([line | {"reason": obstacle.message.english} if obstacle else line])
        return agree
    print()
    if obstacle is not None:
        print(obstacle)
    else:
        print(_("These records agree.") if agree else _("These records contradict each other."))
    if names:
        print(_("Signed two things that cannot both be true: {names}.", names=", ".join(names)))
    return agree


def _refusal(problem: Problem, *, unfinished: bool) -> dict[str, object]:
    return {
        "valid": False,
        "reason": problem.message.english,
        "incomplete": isinstance(problem, Incomplete),
        "unfinished": unfinished,
    }


def _as_object(record: Record, verdict: Verdict) -> dict[str, object]:
    outcome, cheat = verdict.outcome or Outcome([], {}), verdict.cheat
    return {
        "winners": list(outcome.winners),
        "scores": dict(outcome.scores),
        "digest": verdict.digest,
        "game": record.setup.game,
        "protocol": verdict.protocol,
        "players": list(verdict.players),
        "peers": len(record.charter.members),
        "signed_by": list(verdict.signed_by),
        "left": list(verdict.left),
        "expelled": list(verdict.expelled),
        "rested": list(verdict.rested),
        "cheat": cheat and {"player": cheat.player, "reason": cheat.reason.english},
        "doubts": [doubt.english for doubt in verdict.doubts],
        "false_seeds": list(verdict.false_seeds),
        "missing_seeds": list(verdict.missing_seeds),
        "awaited": list(verdict.standstill.awaited) if verdict.standstill else [],
        "checked": asdict(verdict.counts),
    }


def _account(checked: _Checked) -> Iterator[str]:
    record, rules, verdict, log = checked.record, checked.rules, checked.verdict, checked.state.log
    game, table = title_of(rules), harmless(record.setup.table)
    if verdict.standstill is None:
        yield _('This record of {game}, at the table "{table}", is valid.', game=game, table=table)
    else:
        yield _(
            'This record of {game}, at the table "{table}", is unfinished.', game=game, table=table
        )
    yield ""
    yield from _result(verdict)
    if verdict.standstill and not verdict.standstill.unsigned and log.table and log.game:
        yield from filter(None, [guard.progress(log.game)])
        yield from LiveBoard(log.table.view(log.game, None)).board.summary
    yield _("Digest: {digest}", digest=verdict.digest)
    if verdict.signed_by:
        yield _("Signed by: {names}", names=", ".join(verdict.signed_by))
    if verdict.doubts:
        yield from _part(_("What is doubtful in it:"), map(str, verdict.doubts))
    yield from _part(_("What it shows:"), _shown(record, verdict))
    yield from _part(_("What it does not show:"), _not_shown(record, verdict))


def _part(heading: str, sentences: Iterable[str]) -> Iterator[str]:
    width = max(20, min(shutil.get_terminal_size().columns, 100) - 1)
    yield ""
    yield heading
    for sentence in sentences:
        yield textwrap.fill(sentence, width, initial_indent="- ", subsequent_indent="  ")


def _result(verdict: Verdict) -> Iterator[str]:
    outcome = verdict.standstill.unsigned if verdict.standstill else verdict.outcome
    if verdict.cheat is not None and not (outcome or verdict.standstill):
        yield _(
            "It proves that {player} cheated, which ended the game: {reason}",
            player=verdict.cheat.player,
            reason=verdict.cheat.reason,
        )
    elif outcome is not None:
        notes = dict.fromkeys(verdict.left, _("left")) | dict.fromkeys(
            verdict.expelled, _("expelled")
        )
        if verdict.standstill is None:
            notes |= dict.fromkeys(outcome.winners, _("won"))
        ranked = sorted(outcome.scores.items(), key=lambda item: -item[1])
        rows = [["", player, str(score), notes.get(player, "")] for player, score in ranked]
        yield from output.columns(rows, right=[2])


def _shown(record: Record, verdict: Verdict) -> Iterator[str]:
    counts, shared = verdict.counts, len(record.charter.members) > 1
    yield _(
        "Not a byte has changed since it was written, and every message is signed by its author "
        "(signatures checked: {count}).",
        count=counts.signatures,
    )
    yield _("Every move that counted was legal (moves checked: {count}).", count=counts.moves)
    if counts.throws and shared:
        yield _(
            "Nobody could choose or foresee a die: each throw mixes a secret from every peer, "
            "promised beforehand (throws checked: {count}).",
            count=counts.throws,
        )
    if (counts.shuffles or counts.card_proofs) and shared:
        yield _(
            "Nobody could stack the deck or swap a card: every peer shuffled it, and proved that "
            "it kept the same cards (shuffles checked: {shuffles}, other card proofs: {proofs}).",
            shuffles=counts.shuffles,
            proofs=counts.card_proofs,
        )
    if verdict.left:
        yield _(
            "These players left, or were dropped by a vote that was checked: {names}.",
            names=", ".join(verdict.left),
        )
    for parting in verdict.partings:
        if parting.cause is Cause.DROPPED:
            yield _(
                "{player} was dropped by {count} of {voters} voters: {names}.",
                player=parting.player,
                count=len(parting.decided_by),
                voters=parting.voters,
                names=", ".join(parting.decided_by),
            )
    for cheat in (each for each in verdict.partings if each.cause is Cause.EXPELLED):
        yield _(
            "{player} is expelled: their computer {reason}.",
            player=cheat.player,
            reason=cheat.reason,
        )
    if verdict.cheat and verdict.outcome and verdict.cheat.player not in verdict.expelled:
        yield _(
            "{player} cheated, and the record proves it: {reason}",
            player=verdict.cheat.player,
            reason=verdict.cheat.reason,
        )
    if verdict.false_seeds:
        yield _(
            "After the game, these players showed a seed that is not the one they promised: "
            "{names}. The result stands.",
            names=", ".join(verdict.false_seeds),
        )


def _not_shown(record: Record, verdict: Verdict) -> Iterator[str]:
    if len(record.charter.members) == 1:
        yield _(
            "That the luck was real: one computer held every seat, and could have picked its "
            "dice and cards."
        )
    else:
        yield _(
            "That nobody talked, used a solver, looked at their own bot's cards or held several "
            "seats: it proves keys, not people. Compare the digest with another player's."
        )
    if verdict.left:
        yield _(
            "Why a player left: the last to reveal can give up the game to force one new throw."
        )
    if verdict.rested:
        yield _(
            "That the luck was fair to those who rested ({names}): they gave their part early, and "
            "trusted the player to move and the next one not to conspire.",
            names=", ".join(verdict.rested),
        )
    if verdict.protocol == 1 and len(record.charter.members) > 2:
        yield _(
            "That no minority has forged it: the table played by version 1 of the protocol, which "
            "cannot rule that out. Give `lanplay verify` another player's record as well."
        )
    elif verdict.protocol == 1 and len(record.charter.members) == 2:
        yield _("What version 2 of the protocol adds: this table played by version 1.")
    if verdict.missing_seeds and verdict.counts.shuffles:
        yield ngettext(
            "Cards that only {names} saw: that player's seed was not opened.",
            "Cards that only {names} saw: those players' seeds were not opened.",
            len(verdict.missing_seeds),
            names=", ".join(verdict.missing_seeds),
        )
    yield _("That the cryptography is flawless: it has had no outside audit.")
