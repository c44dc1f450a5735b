"""Networks of accounts and of hashtags: their measures, communities, layout and files."""
