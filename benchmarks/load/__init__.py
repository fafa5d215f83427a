"""A load generator light enough to drive 15,000 players from a core that it shares. Linux only."""
