from lanplay.app.replay import review_of
from lanplay.games.rougaille import Rougaille
from lanplay.log.playback import Playback
from lanplay.log.record import read_record
from lanplay.node.commands import Leave
from tests.node.tables import events, one_ending, table
from tests.simulator.stand_ins import stand_ins


def test_a_review_knows_who_left_and_still_points_at_the_right_events():
    with stand_ins():
        world, (ann, *others) = table(3, "rougaille")
        world.run(lambda: events(ann, "offer"))
        world.command(ann, Leave())
        [winner] = one_ending(world, others).outcome.winners
        playback = Playback(read_record(others[0].record), Rougaille)
    review = review_of(playback)
    assert review.race["ann"][-2:] == [0, 0] and review.race[winner][-1] == 100
    kinds = [playback.events[highlight.event]["event"] for highlight in review.highlights]
    assert kinds[0] == "flip" and set(kinds[1:]) <= {"offer"}
