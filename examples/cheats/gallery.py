"""Every cheat, by name."""

from pathlib import Path

from . import cards, dice, moves, questions, tables, votes
from .crook import Crook

EXAMPLES = Path(__file__).resolve().parents[1]

CHEATS: dict[str, type[Crook]] = {
    cheat.name: cheat
    for cheat in (
        dice.LoadedDice,
        dice.FalseReveal,
        dice.WithheldReveal,
        dice.FalseRest,
        dice.SwappedDie,
        moves.OutOfTurn,
        moves.IllegalMove,
        moves.BoxTwice,
        moves.TwoStories,
        moves.ChangedBid,
        moves.ForgedSender,
        moves.Replay,
        cards.RogueKey,
        cards.StackedDeck,
        cards.DuplicatedCard,
        cards.TwoDecks,
        cards.EarlyShare,
        cards.SwappedCard,
        cards.WrongShare,
        cards.FalseSeed,
        questions.FalseAnswer,
        questions.Revoke,
        questions.FalsePeek,
        questions.SpoiltBallot,
        questions.ChangedVote,
        questions.Overbid,
        questions.EscapeCodes,
        tables.TwoLobbies,
        tables.SwappedCharter,
        tables.ForgedAccusation,
        tables.ForgedRecord,
        votes.LoneVote,
        votes.FalseFarewell,
        votes.TakenAlong,
        votes.Outbid,
        votes.PartingShot,
        votes.LateConfession,
        votes.Minority,
    )
}


def game_of(cheat: type[Crook]) -> str:
    """As `lanplay` takes it: a name, or the path of one of the example games."""
    return str(EXAMPLES / cheat.game) if cheat.game.endswith(".py") else cheat.game
