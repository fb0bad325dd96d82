"""The E key."""

from pathlib import Path

from model.files.record import read_record


def test_export_writes_a_new_file_each_time(start, home):
    player = start(seed=1)
    board = player.wander(12).board
    paths = [Path(player.press("e").status.removeprefix("Exported to ")) for _ in range(2)]
    assert paths[0] != paths[1]
    assert [(path.parent, read_record(path).board) for path in paths] == [
        (home / "records", board)
    ] * 2


def test_export_says_when_nothing_can_be_written(start, monkeypatch):
    def full(*arguments, **options):
        raise OSError(28, "No space left on device")

    player = start()
    monkeypatch.setattr("controller.screens.export.print", full, raising=False)
    assert player.press("e").status == "Cannot export: No space left on device"
    assert not list(Path.cwd().rglob("*.txt"))
