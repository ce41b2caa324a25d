"""Random games of Rougaille in which every card is counted at every step."""

from collections import Counter
from random import Random

from lanplay.engine.seeded import Script
from lanplay.games.rougaille import Rougaille
from tests.games.lines import NAMES, Narrator
from tests.support import rougaille_reader


class Accountant(Narrator):
    """Holds the stock, the hands and the collections against the deck, at every dealer call."""

    steps = 0

    def _notice_leavers(self):
        self.count_cards()
        super()._notice_leavers()

    def count_cards(self):
        deck = self.game.stock
        if deck is None:
            return
        self.steps += 1
        view = self.table.view(self.game, None)
        held = [card for seat in self.table.seats for card in self.table.hand(seat)]
        up = [card for card in deck.out if view.face(card)]
        assert len(set(deck.out)) == len(deck.out) and set(held) <= set(deck.out) - set(up)
        shown = Counter(
            face for cards in self.game.collections.values() for face in cards.elements()
        )
        assert Counter(map(self.faces.get, up)) == shown
        out = [self.faces[card] for card in deck.out]
        if deck.locked:  # until it is rebuilt, the stock is whatever is not out
            assert Counter(out) <= Counter(deck.faces)
        else:
            assert sorted(out + self.stocks[deck]) == sorted(deck.faces)
        aside = len(deck.out) - len(up) - len(held)
        assert aside <= 2 * len(self.game.eliminated) + 3 * len(self.table.left)


def play_and_count(seed, kinds=("plain", "random")):
    """One game, at a table whose size, options, bots and leavers come from the seed."""
    rng = Random(seed)
    names = NAMES[: 2 + seed % 7]
    options = {}
    if rng.random() < 0.5:
        ingredients = rng.randint(3, 7)
        enough = max(3, -(-3 * len(names) // ingredients))
        options = {"ingredients": ingredients, "copies": rng.choice([enough, enough + 1, 20])}
    leavers = rng.sample(names, rng.choice([0, 0, 0, 1, 2]))
    script = Script(leaves={name: rng.randrange(8 * len(names)) for name in leavers})
    game = Accountant(Rougaille, {n: rng.choice(kinds) for n in names}, seed, options, script)
    game.played = game.run()
    game.count_cards()
    rougaille_reader.check(game.lines(rng.choice([None, *names])))
    return game
