"""What one seat believes: what the card may be, and what each move promises."""

from collections.abc import Sequence
from functools import cache
from math import fsum
from operator import mul

from lanplay.engine import Move, View
from lanplay.games.rougaille.habits import Evidence, PastOffer, habits_of, unaware
from lanplay.games.rougaille.outlook import Chances, Spread, chances_with_hand, with_card
from lanplay.games.rougaille.state import TOO_MANY, RougailleState, Round


class Beliefs:
    """What one seat can work out. It is built for each move, from the history and its own cards."""

    def __init__(self, view: View[RougailleState]) -> None:
        assert view.you is not None
        self._view, self._game = view, view.game
        self._seats = {seat: index for index, seat in enumerate(view.seats)}
        self._faces = {name: index for index, name in enumerate(view.game.ingredients)}
        self._me = self._seats[view.you]
        self._round = view.game.rounds[-1]
        self._hand = [self._faces[str(view.face(card))] for card in view.hand(view.you)]
        self._shown = [
            tuple(view.game.collections[seat][name] for name in self._faces) for seat in view.seats
        ]
        self._unseen = [
            view.options["copies"] - sum(up) - self._hand.count(face)
            for face, up in enumerate(zip(*self._shown, strict=True))
        ]
        self.habits = habits_of(self._evidence())
        self._spread = self._spread_in(self._round, self._shown)
        self._outlook = cache(self._outlook_without)

    def promise(self, move: Move) -> float:
        """The seat's chance to win after this move, roughly. A claim plays no part in it."""
        seen_by = [self._seats[seat] for seat in self._round.seen_by]
        if "to" in move:
            card = self._round.card
            face = self._faces[str(self._view.face(card)) if card else move["offer"]]
            return self._offering(self._outlook(face), self._seats[move["to"]], seen_by)[face]
        after = self._outlook(None)
        match move["answer"]:
            case "accept":
                outcomes = after[self._me]
            case "refuse":
                outcomes = after[seen_by[-1]]
            case _:
                seen_by.append(self._me)
                targets = unaware(self._spread, seen_by)
                offers = [self._offering(after, to, seen_by) for to in targets] or [after[self._me]]
                outcomes = [max(ways) for ways in zip(*offers, strict=True)]
        return float(sum(map(mul, self.belief(), outcomes)))

    def belief(self) -> list[float]:
        """The chance of each face, for the card that is on offer to this seat."""
        odds: Sequence[float] = self._unseen
        for step in self._steps(self._round, self._spread):
            odds = list(map(mul, odds, self.habits[step.player].would_offer(step)))
        return [each / sum(odds) for each in odds]

    def _outlook_without(self, offered: int | None) -> Chances:
        kept = list(self._hand)
        if offered is not None:
            kept.remove(offered)
        hand = [[float(face == held) for face in self._faces.values()] for held in kept]
        if self._round.premier == self._view.you and self._game.stock:
            hand.append([count / sum(self._unseen) for count in self._unseen])
        rivals = unaware(self._spread, [self._me])
        # Squared, since counting on a habit that is not there costs more than overlooking one.
        readable = (fsum(self.habits[seat].readable for seat in rivals) / len(rivals)) ** 2
        return chances_with_hand(self._spread, self._me, hand, readable)

    def _offering(self, after: Chances, to: int, seen_by: Sequence[int]) -> list[float]:
        """For each face, what offering such a card to that player promises."""
        habits = self.habits[to]
        onward = [after[seat] for seat in unaware(self._spread, [*seen_by, to])]
        passes = habits.pass_rate if onward else 0.0
        accepts = habits.accept_rate(self._spread, self._me, to)
        back = 1 / 2 if len(onward) == 1 else 1 / 3  # that a card passed on is refused at once
        promises = []
        for face, accepted in enumerate(after[to]):
            answered = accepts * accepted + (1 - accepts) * after[self._me][face]
            further = sum(taken[face] for taken in onward) / max(len(onward), 1)
            promises.append(
                passes * (back * accepted + (1 - back) * further) + (1 - passes) * answered
            )
        return promises

    def _evidence(self) -> dict[int, Evidence]:
        """Take the cards back one by one, to see each round as its players saw it."""
        shown = list(self._shown)
        others = (seat for seat in self._seats.values() if seat != self._me)
        evidence = {seat: Evidence(len(self._faces)) for seat in others}
        for round in reversed(self._game.rounds):
            if round.face is None or round.taker is None or round.answer is None:
                continue
            face, taker = self._faces[round.face], self._seats[round.taker]
            shown[taker] = with_card(shown[taker], face, -1)
            steps = self._steps(round, self._spread_in(round, shown))
            for step in steps:
                if step.player != self._me:
                    evidence[step.player].saw_offer(step, face)
                if step.to != self._me:
                    answer = round.answer if step is steps[-1] else "pass"
                    evidence[step.to].saw_answer(step, answer)
        return evidence

    def _spread_in(self, round: Round, shown: Sequence[tuple[int, ...]]) -> Spread:
        """A leaver counts as in for just the rounds that they took part in."""
        gone = self._view.left and self._view.left - {round.premier, *(o.to for o in round.offers)}
        return tuple(
            None if TOO_MANY in cards or seat in gone else cards
            for seat, cards in zip(self._view.seats, shown, strict=True)
        )

    def _steps(self, round: Round, spread: Spread) -> list[PastOffer]:
        seen_by = tuple(self._seats[seat] for seat in round.seen_by)
        return [
            PastOffer(spread, seen_by[:count], self._seats[offer.to], self._faces[offer.claim])
            for count, offer in enumerate(round.offers, 1)
        ]
