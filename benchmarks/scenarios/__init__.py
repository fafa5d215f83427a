"""Everything but Golf moves, each timed through the interface that users call."""
