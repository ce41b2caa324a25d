"""What came of a trial, from what the processes printed."""

from collections.abc import Iterator

from .crook import CROOK, Fate
from .trial import Event, Trial, Witness


def fate_in(trial: Trial) -> Fate | None:
    """None if the honest peers differ, or if one of them has come to harm."""
    fates = {_fate_at(trial, witness) for witness in trial.honest}
    digests = {end["digest"] for witness in trial.honest for end in witness.all("end")}
    return fates.pop() if len(fates) == 1 and len(digests) <= 1 else None


def tell(trial: Trial) -> Iterator[str]:
    for witness in trial.honest:
        yield f"{witness.name} {', then '.join(_deeds(trial, witness))}."
    for witness in (*trial.honest, trial.crook):
        if witness.verdict:
            yield f"`lanplay verify` on {witness.name}'s record: {_verdict(witness.verdict)}"


def _fate_at(trial: Trial, witness: Witness) -> Fate | None:
    verdict = witness.verdict
    if verdict is None:
        has_walked_off = witness.all("error") and not witness.all("start")
        return Fate.SHUNNED if has_walked_off else None
    if not verdict["valid"]:
        return None
    proven = [verdict["cheat"]["player"]] if verdict["cheat"] else []
    if {*proven, *verdict["left"], *verdict["false_seeds"]} - {CROOK}:
        return None
    if proven:
        return Fate.EXPELLED if witness.all("end") else Fate.NAMED
    if verdict["left"]:
        return Fate.GONE if witness.all("left")[0]["why"] == "left" else Fate.DROPPED
    if verdict["false_seeds"]:
        return Fate.REPORTED
    if trial.crook.verdict and not trial.crook.verdict["valid"]:
        return Fate.REFUSED
    return Fate.CUT_OFF if trial.hung_up(witness) else Fate.IGNORED


def _deeds(trial: Trial, witness: Witness) -> Iterator[str]:
    if _fate_at(trial, witness) is Fate.CUT_OFF:
        yield f"hung up on {CROOK}, who dialled again"
    for event in witness.events:
        match event:
            case {"event": "left", "player": player, "why": "expelled", "reason": reason}:
                yield f"voted to expel {player}, who {reason}"
            case {"event": "left", "player": player, "why": "left"}:
                yield f"let {player} leave"
            case {"event": "left", "player": player}:
                yield f"waited, voted to drop {player}"
            case {"event": "cheat", "player": player, "reason": reason}:
                yield f"stopped the game, because {player} {reason}"
                return
            case {"event": "end", "digest": digest, "false_seeds": liars}:
                yield f"finished the game with the digest {digest[:12]}"
                yield from (f"reported a false seed from {liar}" for liar in liars)
            case {"event": "error", "message": message}:
                yield f"stopped ({message})"


def _verdict(verdict: Event) -> str:
    if not verdict["valid"]:
        return f"refused. {verdict['reason']}"
    facts = [f"{' and '.join(verdict['winners']) or 'nobody'} won"]
    if cheat := verdict["cheat"]:
        facts.append(f"it proves that {cheat['player']} {cheat['reason']}")
    else:
        facts += [f"{player} did not finish" for player in verdict["left"]]
    facts += [f"{player} opened a false seed" for player in verdict["false_seeds"]]
    return f"valid; {'; '.join(facts)}."
