"""What the network says: clusters, stability, paths, rankings and agreement with experiments."""
