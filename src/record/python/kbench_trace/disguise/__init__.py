"""Makes this Python look like one with a GPU."""
