"""The game in play and its player, kept in step with the saves."""
