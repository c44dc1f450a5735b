"""Text classifiers that fill `doc.cats`: a fast n-gram model, and the IPSH paper's ensemble."""
