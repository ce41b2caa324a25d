from collections import Counter

import pytest

from lanplay.engine.moves import IllegalMove
from lanplay.engine.seeded import Script, play
from lanplay.engine.simulate import simulate
from lanplay.games.rougaille import Rougaille
from lanplay.text import Problem
from tests.games.accounting import Accountant, play_and_count
from tests.games.lines import NAMES, narrated, offer, staged, told
from tests.support import rougaille_reader

ACCEPT, REFUSE, PASS = ({"answer": answer} for answer in ("accept", "refuse", "pass"))
TWO = "tomato onion", "garlic ginger", "chili chili"
THREE = "tomato onion garlic", "onion ginger", "onion chili", "tomato tomato"
BOB_GOES_OUT = [offer("onion", "bob"), ACCEPT, offer("onion", "cy"), REFUSE]


def test_each_starts_with_one_card_up_and_two_in_hand_from_a_deck_of_sixty():
    game = staged(*TWO)
    assert told(game)[:6] == [
        *("flip ann tomato", "flip bob onion"),
        *("draw ann garlic", "draw ann ginger", "draw bob chili", "draw bob chili"),
    ]
    ingredients = ["tomato", "onion", "garlic", "ginger", "chili"]
    assert Counter(game.game.stock.faces) == dict.fromkeys(ingredients, 12)


@pytest.mark.parametrize(("answer", "taker"), [("accept", "bob"), ("refuse", "ann")])
def test_the_card_lands_then_the_premier_draws_and_the_next_seat_begins(answer, taker):
    game = staged(*TWO, stock="onion", moves=[offer("garlic", "bob", "chili"), {"answer": answer}])
    assert told(game)[6:10] == [
        *("offer ann bob chili garlic", f"{answer} bob", f"flip {taker} garlic", "draw ann onion")
    ]
    assert told(game)[10].startswith("offer bob ann")


def test_a_refused_card_goes_to_the_passer_and_only_the_premier_draws():
    moves = [offer("ginger", "bob"), PASS, {"to": "cy", "claim": "chili"}, REFUSE]
    assert told(staged(*THREE, stock="chili", moves=moves))[10:15] == [
        *("pass bob ginger", "offer bob cy chili ginger", "refuse cy"),
        *("flip bob ginger", "draw ann chili"),
    ]


def test_a_hidden_card_is_told_only_to_those_who_have_seen_it():
    moves = [offer("ginger", "bob"), PASS, {"to": "cy", "claim": "chili"}, REFUSE]
    played = staged(*THREE, moves=moves).played
    sees = {seat: ["card" in e for e in played.events(seat)[9:12]] for seat in (*NAMES[:3], None)}
    assert sees == {
        "ann": [True, False, False],
        "bob": [False, True, True],
        "cy": [False] * 3,
        None: [False] * 3,
    }


def test_three_alike_put_a_player_out_and_the_opening_card_counts():
    game = staged(*THREE, moves=BOB_GOES_OUT)
    events = told(game)
    after = events[events.index("eliminated bob") + 1 :]
    assert after[0].startswith("offer cy ann"), "no draw for bob, and the next seat begins"
    assert not any("bob" in event for event in after)
    assert game.game.collections["bob"] == {"onion": 3}
    assert game.played.outcome.scores["bob"] == 1


def test_the_last_one_in_wins_and_nobody_draws_any_more():
    moves = [offer("onion", "bob"), ACCEPT, offer("onion", "ann"), REFUSE]
    game = staged("tomato onion", "onion chili", "onion chili", moves=moves)
    assert told(game)[-1] == "eliminated bob" and game.played.outcome.winners == ["ann"]


def test_a_refused_card_can_complete_a_collection_and_win_at_once():
    moves = [offer("onion", "bob"), REFUSE, offer("tomato", "ann"), ACCEPT]
    moves += [offer("garlic", "bob"), REFUSE]
    game = staged("tomato onion", "onion garlic", "tomato tomato", moves=moves, ingredients=3)
    assert told(game)[-2:] == ["refuse bob", "flip ann garlic"]
    assert game.played.outcome.winners == ["ann"]
    assert game.played.outcome.scores == {"ann": 3, "bob": 1}


def without_a_stock(takers):
    """Nine cards for three players. Each round's card ends before the player named for it."""
    hands = {"ann": ["tomato", "onion"], "bob": ["onion", "garlic"], "cy": ["garlic", "tomato"]}
    moves = []
    for round, taker in enumerate(takers.split()):
        premier = NAMES[round % 3]
        to = taker if taker != premier else NAMES[(round + 1) % 3]
        moves += [offer(hands[premier][round // 3], to), ACCEPT if to == taker else REFUSE]
    dealt = [" ".join(hand) for hand in hands.values()]
    return staged("tomato onion garlic", *dealt, moves=moves, ingredients=3, copies=3)


@pytest.mark.parametrize(
    ("takers", "winners"),
    [
        ("ann bob cy ann bob cy", ["ann", "bob", "cy"]),  # two kinds in three cards each
        ("ann bob bob ann bob cy", ["cy"]),  # two kinds each, and cy has the fewest cards
        ("ann ann bob ann bob ann", ["bob"]),  # ann goes out, and bob has more kinds than cy
    ],
)
def test_without_a_stock_play_goes_on_until_the_hands_are_empty(takers, winners):
    game = without_a_stock(takers)
    assert sum(event.startswith("draw") for event in told(game)) == 6
    assert game.played.outcome.winners == winners


def test_a_round_that_waits_for_a_leaver_is_void_and_ends_as_usual():
    game = staged(*THREE, stock="chili", moves=[offer("ginger", "bob")], leaves={"bob": 1})
    assert told(game)[10:13] == ["left bob", "void ann", "draw ann chili"]
    assert told(game)[13].startswith("offer cy ann")


@pytest.mark.parametrize("answers", [[], [REFUSE], [ACCEPT]])
def test_a_card_whose_holder_leaves_is_never_turned_up(answers):
    moves = [offer("ginger", "bob"), *answers]
    events = told(staged(*THREE, moves=moves, leaves={"ann": len(moves)}))
    at = events.index("left ann")
    assert events[at + 1] == "void ann" and events[at + 2].startswith("offer bob cy")


def test_a_rebuilt_stock_takes_in_every_card_that_is_neither_up_nor_held():
    up, *hands = THREE
    game = staged(f"{up} chili", *hands, "garlic garlic", moves=BOB_GOES_OUT, leaves={"di": 4})
    held = sum(len(game.table.hand(seat)) for seat in game.table.playing)
    shown = sum(cards.total() for cards in game.game.collections.values())
    went_out_later = 2 * len(set(game.game.eliminated) - {"bob"})
    assert 0 <= 60 - held - shown - len(game.game.stock) <= went_out_later


def test_the_stayer_wins_without_another_move():
    game = staged(*TWO, leaves={"bob": 0})
    assert game.played.outcome.winners == ["ann"] and not game.played.script.moves


def test_nobody_is_offered_a_move_that_a_departure_has_made_stale():
    asked = []

    def witness(view, moves, rng):
        asked.extend(move for move in moves if move.get("to") in view.left or move == PASS)
        return moves[0]

    script = Script(leaves={"cy": 0})
    play(Rougaille, dict.fromkeys(NAMES[:3], witness), script=script)
    assert not asked


class LeavesAtStep(Accountant):
    def _notice_leavers(self):
        super()._notice_leavers()
        if self.steps == self.leaving_step and self.leaver in self.table.playing:
            self._leaves = {self.leaver: 0}
            super()._notice_leavers()


@pytest.mark.parametrize("leaver", NAMES[:3])
def test_a_departure_at_any_step_leaves_a_sound_game(leaver):
    for step in range(1, 60):
        game = LeavesAtStep(Rougaille, dict.fromkeys(NAMES[:3], "random"), seed=step % 3)
        game.leaver, game.leaving_step = leaver, step
        game.played = game.run()
        rougaille_reader.check(game.lines("ann"))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([offer("chili", "bob")], "not in your hand"),
        ([offer("onion", "ann")], "to yourself"),
        ([offer("onion", "zed")], "Nobody has that name"),
        ([offer("onion", "bob", "thyme")], "Claim one of these"),
        ([ACCEPT], "You must offer a card"),
        ([offer("onion", "bob"), offer("chili", "cy")], "answer accept, refuse or pass"),
        ([offer("onion", "bob"), PASS, {"to": "ann", "claim": "onion"}], "ann has seen this card"),
        ([offer("onion", "bob"), PASS, REFUSE], "pass the card on"),
        ([offer("onion", "bob"), PASS, {"to": "cy", "claim": "onion"}, PASS], "accept or refuse"),
        ([*BOB_GOES_OUT, offer("tomato", "bob")], "bob is out"),
        ([*BOB_GOES_OUT, offer("tomato", "ann"), PASS], "accept or refuse"),
    ],
)
def test_a_wrong_move_is_refused_with_its_reason(moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        staged(*THREE, moves=moves)


@pytest.mark.parametrize(
    ("seats", "options", "reason"),
    [
        (1, {}, "2 to 8"),
        (4, {"ingredients": 3, "copies": 3}, "3 players"),
        (2, {"ingredients": 2}, "3 to 7"),
        (2, {"ingredients": 8}, "3 to 7"),
        (2, {"copies": 2}, "3 to 20"),
        (2, {"copies": 21}, "3 to 20"),
    ],
)
def test_options_that_cannot_make_a_game_are_refused(seats, options, reason):
    with pytest.raises(Problem, match=reason):
        narrated(Rougaille, ["plain"] * seats, options=options)


def test_every_card_is_accounted_for_and_a_second_reading_agrees():
    games = [play_and_count(seed) for seed in range(210)]
    assert all(game.steps for game in games if not game.table.left)
    assert any(game.table.left for game in games)
    assert any(not game.game.stock for game in games)


def test_plain_offers_what_is_shown_most_and_refuses_once_it_has_a_pair():
    moves = staged(
        "tomato onion garlic", "onion chili", "tomato chili", "onion ginger"
    ).played.script.moves
    assert [(move["offer"], move["to"]) for move in moves[0:6:2]] == [
        *(("onion", "bob"), ("tomato", "ann"), ("onion", "bob"))
    ]
    assert moves[1:6:2] == [ACCEPT, ACCEPT, REFUSE]


def test_plain_wins_its_usual_share_against_random():
    low, high = simulate(Rougaille, ["plain", *["random"] * 3], games=400)[0].win_interval
    assert low < 0.45 < high
