import pytest

from tweetspacy.testing.miners import brute_force, check_miner


def plain(job):
    found = brute_force(job.baskets, job.min_count, job.max_length)
    return [(tuple(items), count) for items, count in found.items()]


def drops_ties(job):
    return [(items, count) for items, count in plain(job) if count > job.min_count]


def omits_single_items(job):
    return [(items, count) for items, count in plain(job) if len(items) > 1]


def repeats_itself(job):
    return plain(job) * 2


@pytest.mark.parametrize("miner", ["fpgrowth", plain])
def test_an_exact_miner_passes(miner):
    assert check_miner(miner, rounds=10) is None


@pytest.mark.parametrize("miner", [drops_ties, omits_single_items, repeats_itself, lambda job: []])
def test_a_faulty_miner_fails(miner):
    with pytest.raises(AssertionError):
        check_miner(miner, rounds=0)
