"""Tests crowds."""

import numpy as np
import pytest

from wayfare import Crowd, Error, Grid

WEST, EAST = (0.5, 1.5), (8.5, 1.5)


@pytest.fixture
def rooms():
    return Grid.from_text("....#....\n.........\n....#....")


def test_two_agents_pass_at_a_door_and_so_do_their_copies(rooms):
    crowd = Crowd(rooms)
    one, other = crowd.add(WEST), crowd.add(EAST, speed=2)
    crowd.set_goal(one, EAST)
    crowd.order(crowd.ids[1:], WEST)
    crowd.tick(0.2)
    assert tuple(crowd.route(one)[-1]) == crowd.agent(one).goal == EAST
    copies = [crowd.copy(), Crowd(rooms, threads=2, saved=crowd.save())]
    for each in [crowd, *copies]:
        each.tick(15)
    assert np.allclose(crowd.positions, [EAST, WEST], atol=0.2)
    assert all(np.array_equal(copy.positions, crowd.positions) for copy in copies)
    assert (crowd.states == "arrived").all()
    assert not crowd.velocities.any()
    crowd.remove(one)
    assert list(crowd.ids) == [other]


def test_an_agent_says_why_it_cannot_arrive_and_waits_on_a_link(rooms):
    crowd = Crowd(rooms)
    rooms.set([(4, 1)], "w")
    agent = crowd.add(WEST, cost={"w": "blocked"})
    crowd.set_goal(agent, EAST)
    crowd.tick(1)
    assert crowd.events[-1] == (agent, "no_path", "unreachable")
    crowd.set_options(agent, manual_links=True)
    rooms.link((3, 0), (5, 0), 2, id="ladder")
    crowd.tick(9)
    assert crowd.link(agent).id == "ladder"
    crowd.finish_link(agent)
    crowd.tick(9)
    assert (crowd.link(agent), crowd.agent(agent).state) == (None, "arrived")


def test_a_restored_crowd_keeps_its_planning_budget(rooms):
    crowd = Crowd(rooms, planning_budget=0)
    crowd.set_goal(crowd.add(WEST), (8.5, 0.5))
    restored = Crowd(rooms, saved=crowd.save())
    restored.tick(1)
    assert restored.agent(0).state == "planning"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda crowd: crowd.add(WEST, radius=-1), "radius"),
        (lambda crowd: crowd.add((np.nan, 1)), "NaN"),
        (lambda crowd: crowd.stop(7), "no agent"),
        (lambda crowd: crowd.tick(-1), "seconds"),
        (lambda crowd: crowd.set_positions([WEST, EAST]), "agent"),
    ],
)
def test_bad_input_changes_nothing(rooms, call, words):
    crowd = Crowd(rooms)
    crowd.add(WEST)
    before = crowd.save()
    with pytest.raises(Error, match=words):
        call(crowd)
    assert crowd.save() == before
