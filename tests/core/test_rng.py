from itertools import permutations

import pytest

from fairgen import Rng
from tests.support import is_uniform


def test_the_stream_is_splitmix64():
    """These are the published first outputs for the seed 1234567."""
    outputs = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    rng = Rng(0)
    rng.state = 1234567
    assert [rng.below(2**32) for _ in outputs] == [output >> 32 for output in outputs]
    assert [Rng(1234567, attempt).state for attempt in range(3)] == outputs


def test_below_is_uniform_even_where_plain_scaling_is_not():
    rng = Rng(1)
    assert is_uniform((rng.below(3 * 2**30) % 3 for _ in range(3000)), range(3))


def test_every_order_is_equally_likely():
    rng = Rng(2)
    assert is_uniform((tuple(rng.shuffled("abcd")) for _ in range(5000)), list(permutations("abcd")))


@pytest.mark.parametrize("n", [0, -1, 2**32 + 1])
def test_a_range_that_cannot_be_drawn_is_refused(n):
    with pytest.raises(ValueError, match="from 1 to"):
        Rng(1).below(n)
