"""The rules give everyone a stake, and do not reward dawdling. `simulation.py` has the club."""

from statistics import mean

import pytest

from tests.features.clubs.simulation import gains_from_dawdling, hundred_months

pytestmark = pytest.mark.standard


@pytest.mark.parametrize("new_club", [False, True])
def test_every_member_gets_an_honour_in_at_least_90_of_100_months(new_club):
    assert sum(all(earned.values()) for earned in hundred_months(new_club=new_club)) >= 90


@pytest.mark.parametrize(
    ("slow_days", "factor"), [((1, 2), 1.5), ((3, 4), 1.5), ((15, 16), 1.5), ((30, 31), 3)]
)
def test_playing_slowly_on_purpose_gains_the_slowest_member_nothing(slow_days, factor):
    honours, points = gains_from_dawdling("west", slow_days, factor, clubs=100)
    assert mean(honours) < 0
    assert mean(points) < 0
