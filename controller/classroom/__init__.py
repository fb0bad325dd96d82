"""The teachers' commands: write a handout, mark a class, and compare bots."""
