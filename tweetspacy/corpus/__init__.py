"""The corpus run: files into the store, through the pipeline, and on to the miner."""
