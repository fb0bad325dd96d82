"""What the full game adds to the core's frames and events: pages, labels, themes and keys."""
