"""Brown-style word clusters: their file format, and inducing them from a corpus."""

from tweetspacy.components.clusters.paths import Cluster, read_clusters, write_clusters

__all__ = ["Cluster", "read_clusters", "write_clusters"]
