"""What several tools need, and the core does not."""
