"""Start the game, and give it the next key of a script whenever it waits for one."""

import dataclasses
import re
import sys
from collections.abc import Callable, Generator
from contextlib import suppress

from .clock import Clock
from .faults import describe_the_end, excuse_for
from .limits import MOST_LINES, EndlessLoop, Stop, attempt, run_traced
from .lines import CONTROLLER, MODEL
from .pretend import pretend_tkinter
from .pretend.desktop import ARROWS, Desktop
from .pretend.widgets import Anything
from .record import Call, Record, Step
from .recorder import Recorder
from .report import Findings
from .scratch import fresh_start
from .terminal import Terminal
from .variables import snapshot, variables_of

Script = Generator[str, None, None]
"""Yields keys. It goes on from each `yield` once the game has answered that key."""

MOST_STARTS = 4
"""How often the game is started for one script, if it keeps ending."""

MOST_POLLS = 3
"""How often the game may look for events, before a key that it has not taken counts as lost."""

COLOUR_ON_A_PAGE = re.compile(r"(?:color|background)\s*[:=][\s\"']*(\w+)")


class Player:
    """Presses the keys of scripts, and completes the record of each step.

    Attributes:
        recorder: Follows the game that is running now.
        desktop: Holds that game's pretend windows.
        bad_keys: The keys that ended the game. This script does not press them again.
        endless_keys: The keys that led to an endless loop. No script presses them again.
        in_the_window: True while the game is played through main.py.
        is_tampering: True while the game is in a state that play cannot reach.
        script_is_over: True once the script does not need the game to start again.
        last_ending: The way in which a game last went wrong, in words.
    """

    recorder: Recorder
    desktop: Desktop

    def __init__(self, record: Record, found: Findings) -> None:
        self.record = record
        self.found = found
        self.bad_keys: set[str] = set()
        self.endless_keys: set[str] = set()
        self.in_the_window = False
        self.is_tampering = False
        self.script_is_over = False
        self.last_ending = ""
        self._excuses: set[str] = set()
        self._usual_calls: dict[str, Call] = {}  # the call by which each key has changed the game

    @property
    def failed_to_start(self) -> bool:
        """True if the last game did not get as far as its first key."""
        return "" in self.bad_keys or "" in self.endless_keys

    def play(self, start: Callable[[], object], script: Script) -> None:
        """Run a script to its end. If the game ends first, start it again a few times."""
        self._script = script
        self._lines_left = MOST_LINES
        self.script_is_over = False
        self.bad_keys = set()
        for _ in range(MOST_STARTS):
            self._play_once(start)
            if self.script_is_over or not self.recorder.step.key:
                break
        script.close()

    def put(self, rows: list[list[int]]) -> bool:
        """Put a position on the board, as the handout's own tests do. Tell whether it is there."""
        with suppress(Exception):  # a student's Match may have no way to set its board
            match = self.recorder.match
            match.board = dataclasses.replace(match.board, matrix=rows)
            return True
        return False

    def blame(self, failure: str, excuse: str = "") -> None:
        """Note a failure of the game. It is only a remark if it may be the check's own doing."""
        if self._clock.has_held_a_thread:
            self.desktop.fake("a thread")
        if not excuse and self.desktop.faked:
            excuse = f"the game uses {self.desktop.faked[0]}, which the check only imitates"
        if not excuse:
            self.found.fault(failure)
        elif excuse not in self._excuses:  # one cause may make every key fail
            self._excuses.add(excuse)
            self.found.tell_the_teacher(f"{failure} This does not cap the mark, because {excuse}.")

    def next_key(self) -> str:
        """Finish the record of the last step, and start the next one. Return its key."""
        sys.settrace(None)  # what the player does is no part of the record
        recorder = self.recorder
        stack = recorder.stack
        recorder.stack = []
        if recorder.match:
            self._finish_step(recorder.step)
        avoided = self.bad_keys | self.endless_keys
        usable_keys = (key for key in self._script if key not in avoided)
        key = next(usable_keys, None)
        self._lines_left -= recorder.budget.lines
        if key is None or self._lines_left < 0:
            self.script_is_over = True
            raise Stop
        self._clock.sleep(1)
        self._polls = 0
        self.desktop.idle_polls = 0
        recorder.start_step(key)
        recorder.stack = stack
        recorder.step.is_a_key = not recorder.is_running("answer")
        sys.settrace(recorder.on_call)
        return key

    def _play_once(self, start: Callable[[], object]) -> None:
        self.recorder = Recorder(self.record)
        self._terminal = Terminal(self.recorder, self.found)
        self._clock = Clock(self.record.source)
        self._polls = 0
        self._match_before: object = None
        with fresh_start(self.record.source.folder, self._terminal), self._clock.installed():
            self.desktop = pretend_tkinter()
            self.desktop.on_update = self._on_update
            self.recorder.start_step("")
            error = run_traced(start, self.recorder.on_call)
            self.recorder.step.ended = True
            self._judge_the_end(error)
        key = self.recorder.step.key
        if isinstance(error, EndlessLoop):
            self.endless_keys.update(ARROWS if key in ARROWS else [key])
        elif not isinstance(error, Stop) and not self.script_is_over:
            self.bad_keys.add(key)

    def _judge_the_end(self, error: BaseException | None) -> None:
        failure = describe_the_end(error, self.recorder)
        if not failure or self.is_tampering:
            return
        self.last_ending = failure
        if self.in_the_window and isinstance(error, SyntaxError):
            source = self.record.source
            source.unreadable.add(source.name_of(error.filename or ""))
        is_news = isinstance(error, EndlessLoop) or not self.found.faults
        if self.in_the_window and is_news:
            self.blame(failure, excuse_for(error, self.recorder.step.key))

    def _on_update(self) -> None:
        """Press a key if the game is waiting for one. Otherwise let time pass."""
        step = self.recorder.step
        if not self.recorder.is_running("next_event"):
            if self.desktop.let_time_pass():
                step.is_a_key = False  # since the controller may hear both keys
            return
        self._polls += 1
        if step.heard or not step.is_a_key or self._polls > MOST_POLLS:
            self._press(self.next_key())
        else:
            self.desktop.run_timers()

    def _press(self, key: str) -> None:
        is_a_click = key.startswith("<")
        if is_a_click or not self.desktop.handlers(key):
            self.recorder.step.is_a_key = False
        self.desktop.press(key)

    def _finish_step(self, step: Step) -> None:
        recorder = self.recorder
        self._note_what_is_shown(step)
        is_the_start = not step.key
        step.game_changed = not is_the_start and snapshot(recorder.match) != self._match_before
        if len(step.heard) == 1:
            self._look_for_a_refusal(step, step.heard[0])
        self._match_before = snapshot(recorder.match)
        if step.game_changed or is_the_start:
            recorder.stores.find_variables(recorder.game, recorder.other_view, recorder.match)

    def _note_what_is_shown(self, step: Step) -> None:
        for name, value in variables_of(self.recorder.frame).items():
            if name not in ("board", "match"):
                step.frame_fields[name] = snapshot(value)
        texts = [str(value) for value in step.frame_fields.values()]
        texts += self.desktop.texts()
        for page in sorted(self.record.source.folder.glob("*.htm*")):
            texts.append(page.read_text(encoding="utf-8", errors="replace"))
        texts.append(self._terminal.take_text())
        step.shown = "\n".join(texts)
        colours_in_text = COLOUR_ON_A_PAGE.findall(step.shown)
        step.colours = self.desktop.colours().union(colours_in_text)

    def _look_for_a_refusal(self, step: Step, key: str) -> None:
        """Learn which call a key makes, or note that the controller did not make it this time."""
        usual = self._usual_calls.get(key)
        commands = [call for call in step.commands() if call.caller.layer == CONTROLLER]
        if commands:
            if commands[0].is_on_the_match:
                self._usual_calls.setdefault(key, commands[0])
        elif usual and not any(call.name == usual.name for call in step.calls):
            step.skipped = usual
            step.accepted_by = self._who_accepts(key, usual)

    def _who_accepts(self, key: str, call: Call) -> str | None:
        """Give a key that was refused to a new controller, and then its call to the match."""
        match = self.recorder.match
        game_class = type(self.recorder.game)
        event = sys.modules["view.frame"].Event(key)
        before = snapshot(match)

        def ask_a_new_controller() -> None:
            game = game_class(Anything(), match)
            game.answer(event)

        def ask_the_match() -> None:
            method = getattr(match, call.name)
            method(*call.values[1:])  # the first value is `self`

        attempt(ask_a_new_controller)
        if snapshot(match) != before:
            return CONTROLLER
        attempt(ask_the_match)
        return MODEL if snapshot(match) != before else None
