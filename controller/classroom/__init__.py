"""For teachers and students: the starter, its check, and the arena for bots."""
