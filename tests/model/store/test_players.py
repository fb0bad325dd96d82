"""What the session tells a player about their own games."""


def test_practice_marks_outlive_the_program_in_their_order(start):
    session = start().session
    for position, solved in [("b", False), ("a", False), ("b", True)]:
        session.note_practice(position, solved)
    assert list(start().session.practice_marks().items()) == [("b", True), ("a", False)]


def test_a_first_game_is_first_and_a_new_best(start):
    player = start(seed=1)
    player.wander(20)
    session = player.session
    assert (session.place(), session.is_new_best) == (1, True)
    assert session.recent_games(5) == [session.game.id]
