"""The report: one HTML page, made of sections that turn statistics into blocks and findings."""
