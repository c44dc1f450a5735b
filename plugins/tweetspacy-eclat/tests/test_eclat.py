import json
import random
import subprocess
import sys

from tweetspacy.testing import check_miner


def test_meets_the_miner_contract():
    check_miner("eclat")


def test_the_command_line_gives_the_same_results_as_fpgrowth(tmp_path):
    rng = random.Random(0)
    lines = [rng.sample("abcdefghijkl", 4) + ["wash", "hand"] * (n % 3 == 0) for n in range(200)]
    path = tmp_path / "baskets.txt"
    path.write_text("\n".join(map(" ".join, lines)), encoding="utf-8")

    def results(miner):
        words = ["mine", str(path), "--min-count", "5", "--miner", miner, "--json"]
        summary = json.loads(subprocess.check_output([sys.executable, "-m", "tweetspacy", *words]))
        assert summary.pop("settings")["miner"] == miner
        return summary

    found = results("eclat")
    assert found["top_rules"][0]["count"] == 67
    assert found == results("fpgrowth")
