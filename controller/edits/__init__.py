"""Notice a student's edits to the core, so that the full game never ignores one in silence."""
