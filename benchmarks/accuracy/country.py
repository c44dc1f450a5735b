"""Compare the country from a profile's location with the country of the tweet's own place.

    python benchmarks/accuracy/country.py DATA/covid/italy-new-york.jsonl.gz

The gazetteer's rules were worked out on the authors whose name has an even CRC-32, so only the
others are scored. A traveller's profile and place differ rightly, so agreement cannot reach 100%.
"""

import sys
from zlib import crc32

from tweetspacy.readers import read_tweets
from tweetspacy.readers.countries import country_of_profile


def main(paths: list[str]) -> None:
    print("| File | Unit | With both | Coverage | Agreement |\n|---|---|---|---|---|")
    for path in paths:
        tweets = [
            tweet
            for tweet in read_tweets(path)
            if tweet.country_source == "place" and crc32((tweet.author or "").encode()) % 2
        ]
        pairs = [(t.author, t.location, t.country) for t in tweets if t.location]
        for unit, rows in (("tweets", pairs), ("authors", {p[0]: p for p in pairs}.values())):
            guesses = [(country_of_profile(location), place) for _, location, place in rows]
            agreed = [guess == place for guess, place in guesses if guess]
            coverage, agreement = len(agreed) / len(guesses), sum(agreed) / len(agreed)
            print(f"| {path} | {unit} | {len(guesses):,} | {coverage:.1%} | {agreement:.1%} |")


if __name__ == "__main__":
    main(sys.argv[1:])
