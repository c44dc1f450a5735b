import random

from tweetspacy.text.rewriting import Rewritten


def test_offsets_map_both_ways():
    rng = random.Random(0)
    for _ in range(200):
        old = ["x" * rng.randint(1, 3) for _ in range(6)]
        new = [rng.choice([part, "y" * rng.randint(1, 4)]) for part in old]
        here, there = (
            [(len("".join(parts[:i])), len("".join(parts[: i + 1]))) for i in range(6)]
            for parts in (old, new)
        )
        edits = [(*span, part) for span, part in zip(here, new, strict=True) if "y" in part]
        text = Rewritten("".join(old), edits)
        assert text.text == "".join(new)
        assert [text.from_original(*span) for span in here] == there
        assert [text.to_original(*span) for span in there] == here


def test_a_part_of_a_replacement_maps_to_all_that_it_replaced():
    text = Rewritten("ok idk lol", [(3, 6, "I do not know")])
    assert text.to_original(5, 7) == (3, 6)
    assert text.to_original(0, 4) == (0, 6)
