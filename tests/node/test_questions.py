"""Questions about hidden cards, blanks and closed hands, at tables of real nodes."""

from lanplay.log.playback import Playback
from lanplay.log.record import read_record
from tests.node.tables import events, one_ending, table
from tests.support.questions import Fold, Quiz


def test_every_question_is_answered_alike_at_every_peer():
    world, laptops = table(3, Quiz)
    one_ending(world, laptops)
    hands = {e["player"]: e["cards"] for each in laptops for e in events(each) if "cards" in e}
    votes = [e["card"] for each in laptops for e in events(each, "vote") if "card" in e]
    for laptop in laptops:
        [peek] = [event for event in events(laptop, "peek") if "card" in event]
        assert (peek["player"], peek["card"]) == (laptop.name, hands[peek["at"]][0])
        assert sorted(events(laptop, "count")[0]["votes"]) == sorted(votes)
        assert events(laptop, "words") == events(laptops[0], "words")


def test_closed_hands_are_not_in_the_record_and_nobody_is_reported():
    world, laptops = table(3, Fold)
    ended = one_ending(world, laptops)
    assert not ended.missing_seeds and not ended.false_seeds
    for laptop in laptops:
        playback = Playback(read_record(laptop.record), Fold)
        assert not playback.verdict.missing_seeds and not playback.verdict.doubts
        assert [set(event) for event in playback.events] == [{"event", "player"}] * 3
