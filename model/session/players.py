"""Changing who is playing, and renaming them."""

from model.session.session import Session
from model.store.names import as_known


def choose_player(session: Session, name: str, claim: bool = True) -> None:
    """Switch to a player, and resume their game.

    With `claim`, a new name is put on all the unnamed games, if the player had no name before.

    Raises:
        CannotOpenError: As `Session.resume` does.
    """
    store = session.store
    rules = session.history.rules
    known = [store.player, *store.players()]
    name = as_known(name, known)
    if name == store.player:
        return
    claims = claim and not store.player and name not in known
    was_playing = session.is_playing(rules)
    if claims:
        store.rename(name)  # if that cannot be saved, only this game gets the name
        session.game.nickname = name
    store.player = name
    store.remember("nickname", name)
    if was_playing and claims:
        session.save()
    elif was_playing:
        session.resume(rules)


def rename_player(session: Session, name: str) -> None:
    """Change the name on all the player's games. Raises `ValueError` if that is not possible."""
    store = session.store
    if not name:
        raise ValueError("a name needs at least one character")
    others = set(store.players()) - {store.player}
    known_name = as_known(name, others)
    if known_name in others:
        raise ValueError(f"{known_name} is another player")
    if not store.rename(name):
        raise ValueError(store.database.trouble)
    session.game.nickname = name
