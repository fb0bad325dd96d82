"""What the check has found, in sentences."""

from .lines import Line


class Findings:
    """The breaches of each layer, the faults and the remarks.

    Attributes:
        faults: The crashes, and the keys that no longer work.
        remarks: What a teacher may want to look at.
        unchecked: For each layer that the student's own fault kept from being checked, why.
        fails_to_start: True if, by the student's own fault, the game never got to its first key.
    """

    def __init__(self) -> None:
        self._breaches: dict[tuple[str, str], str] = {}  # by the layer and the line
        self.faults: list[str] = []
        self.remarks: list[str] = []
        self.unchecked: dict[str, str] = {}
        self.fails_to_start = False

    def breach(self, line: Line, what: str, advice: str) -> None:
        """Note a breach by the layer of a line. Each line is accused only once."""
        self._breaches.setdefault((line.layer, str(line)), f"{line}, {what}: {advice}.")

    def against(self, layer: str) -> list[str]:
        """Return every reason why a layer earns nothing."""
        sentences = [sentence for (where, _), sentence in self._breaches.items() if where == layer]
        if layer in self.unchecked:
            sentences.append(f"The {layer} could not be checked. {self.unchecked[layer]}")
        return sentences

    def fault(self, sentence: str) -> None:
        """Note a way in which the game no longer plays."""
        if sentence not in self.faults:
            self.faults.append(sentence)

    def remark(self, line: Line, what: str) -> None:
        """Note a suspicious line, unless it is already a breach."""
        is_a_breach = (line.layer, str(line)) in self._breaches
        if not is_a_breach:
            self.tell_the_teacher(f"{line}, {what}.")

    def give_up(self, error: BaseException) -> None:
        """Note that the check itself has failed, on a design that it cannot follow."""
        self.tell_the_teacher(f"The layers were only partly checked, because of {error!r}.")

    def tell_the_teacher(self, sentence: str) -> None:
        """Note something that costs nothing."""
        if sentence not in self.remarks:
            self.remarks.append(sentence)
