"""`lanplay verify`: check a record, and say what that shows and what it does not."""

import argparse
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import asdict

from lanplay.cli import output, reading
from lanplay.cli.usage import Usage
from lanplay.engine import Game, Outcome
from lanplay.engine.setup import title_of
from lanplay.log.playback import Verdict, verify
from lanplay.log.record import Incomplete, Record
from lanplay.text import Problem, _, ngettext
from lanplay.text.names import harmless


def add_arguments(parser: argparse.ArgumentParser) -> None:
    reading.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    try:
        with output.stdout_reserved():
            record, rules = reading.open_record(args)
            verdict = verify(record, rules)
    except Problem as problem:
        if isinstance(problem, Usage) or not args.json:
            raise
        refusal = {"event": "verdict", "valid": False, "reason": problem.message.english}
        output.emit([refusal | {"incomplete": isinstance(problem, Incomplete)}])
        output.report(problem, as_json=False)
        return 1
    if args.json:
        output.emit([_as_object(record, verdict)])
    else:
        print("\n".join(_account(record, rules, verdict)))
    return 0


def _as_object(record: Record, verdict: Verdict) -> dict[str, object]:
    outcome, cheat = verdict.outcome or Outcome([], {}), verdict.cheat
    return {
        "event": "verdict",
        "valid": True,
        "winners": list(outcome.winners),
        "scores": dict(outcome.scores),
        "digest": verdict.digest,
        "game": record.setup.game,
        "players": list(verdict.players),
        "peers": len(record.charter.members),
        "left": list(verdict.left),
        "cheat": cheat and {"player": cheat.player, "reason": cheat.reason.english},
        "false_seeds": list(verdict.false_seeds),
        "missing_seeds": list(verdict.missing_seeds),
        "checked": asdict(verdict.counts),
    }


def _account(record: Record, rules: type[Game], verdict: Verdict) -> Iterator[str]:
    game, table = title_of(rules), harmless(record.setup.table)
    yield _('This record of {game}, at the table "{table}", is valid.', game=game, table=table)
    yield ""
    yield from _result(verdict)
    yield _("Digest: {digest}", digest=verdict.digest)
    yield from _part(_("What it shows:"), _shown(record, verdict))
    yield from _part(_("What it does not show:"), _not_shown(record, verdict))


def _part(heading: str, sentences: Iterable[str]) -> Iterator[str]:
    width = max(20, min(shutil.get_terminal_size().columns, 100) - 1)
    yield ""
    yield heading
    for sentence in sentences:
        yield textwrap.fill(sentence, width, initial_indent="- ", subsequent_indent="  ")


def _result(verdict: Verdict) -> Iterator[str]:
    if verdict.cheat is not None:
        yield _(
            "It proves that {player} cheated, which ended the game: {reason}",
            player=verdict.cheat.player,
            reason=verdict.cheat.reason,
        )
    elif (outcome := verdict.outcome) is not None:
        notes = dict.fromkeys(verdict.left, _("left")) | dict.fromkeys(outcome.winners, _("won"))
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
    if verdict.missing_seeds and verdict.counts.shuffles:
        yield ngettext(
            "Cards that only {names} saw: that player's seed was not opened.",
            "Cards that only {names} saw: those players' seeds were not opened.",
            len(verdict.missing_seeds),
            names=", ".join(verdict.missing_seeds),
        )
    yield _("That the cryptography is flawless: it has had no outside audit.")
