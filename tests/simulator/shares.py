"""That no hidden card can be opened with the shares that were sent."""

from lanplay.fair import group
from lanplay.fair.cards import CardKey
from lanplay.log.dealer.early import read_early
from lanplay.wire.statements import Play, Rest


class Shares:
    """Every 32 bytes that have been part of a play or a rest, and which cards they open."""

    def __init__(self, archive):
        self._values = set()
        self._checked_at = {}
        archive.listeners.append(self._hear)

    def _hear(self, sworn):
        match sworn.statement:
            case Play(body=body):
                self._values.update(body[at : at + 32] for at in range(0, len(body), 32))
            case Rest(body=body):
                self._values.update(share[:32] for share in read_early(body).shares.values())

    def open_a_hand(self, log, me):
        """Whenever somebody is to move. Between moves, a card may be on its way to being shown."""
        if not (log.dealer.has_cards and log.awaited and log.awaited.questions):
            return False
        if self._checked_at.get(me) == log.step:
            return False
        self._checked_at[me], decks = log.step, log.dealer.decks
        return any(
            group.times(decks._proofs.keys[me].secret, decks._held[card].lock) in self._values
            for card, seat in log.table._ledger.held.items()
            if card in decks._held and log.circle.peer_of(seat) == me
        )

    def open_a_stock(self, log, seeds):
        """Whether all who are active have given their share of a card that was never dealt."""
        if not log.dealer.has_cards:
            return False
        keys = [CardKey.from_seed(seeds[peer]) for peer in log.circle.active]
        return any(
            all(group.times(key.secret, cipher.lock) in self._values for key in keys)
            for deck, stock in log.dealer.decks._stocks.items()
            for cipher in (() if deck.locked else stock)
        )
