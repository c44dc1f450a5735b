"""The plain values that layers hand to each other: tweets, fields, results and baskets."""
