"""The full game's window: sliding tiles, buttons and tables, all stamped by turtles."""
