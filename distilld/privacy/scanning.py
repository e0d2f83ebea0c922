"""Finding spans in linear time and in short steps.

`re` holds the GIL for as long as one call takes. So text is searched a window at a time, and only for cues: short
literals such as `sk-` or `pass`. A finder is then asked about each place where one of its cues stands.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from itertools import groupby

WINDOW = 32_768

Span = tuple[int, int]
# Given the text, and where a cue starts in it.
Finder = Callable[[str, int], Iterable[Span]]
# Called between windows, so that the caller can let more urgent work go first.
Pause = Callable[[], object]


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """At first use, as most commands meet no cue. In ASCII mode, `\\b` also stands between a key and Chinese."""
    return re.compile(pattern, re.ASCII)


def windows(text: str, pause: Pause) -> Iterator[int]:
    for start in range(0, len(text), WINDOW):
        if start:
            pause()
        yield start


class Scanner:
    def __init__(self, finders: Iterable[tuple[Iterable[str], Finder]]) -> None:
        """Each finder comes with its cues, in lower case."""
        self._pairs = [(cue, finder) for cues, finder in finders for cue in cues]
        self._longest_cue = max(len(cue) for cue, _ in self._pairs)

    def spans(self, text: str, pause: Pause) -> Iterator[Span]:
        # A finder is not asked again inside what it has just found, which could take quadratic time.
        latest: dict[Finder, Span] = {}
        for offset in windows(text, pause):
            # İ is the one letter that is longer in lower case, which would shift every position after it.
            lowered = text[offset : offset + WINDOW + self._longest_cue].replace("İ", "I").lower()
            cue = self._any_cue.search(lowered)
            while cue and cue.start() < WINDOW:
                position = offset + cue.start()
                for finder in self._finders[cue[0]]:
                    start, end = latest.get(finder, (0, 0))
                    if not start <= position < end:
                        for span in finder(text, position):
                            latest[finder] = span
                            yield span
                cue = self._any_cue.search(lowered, cue.start() + 1)

    @cached_property
    def _finders(self) -> dict[str, list[Finder]]:
        """Only the longest cue at a place is matched, so it stands for those that it starts with too."""
        return {cue: [finder for own, finder in self._pairs if cue.startswith(own)] for cue, _ in self._pairs}

    @cached_property
    def _any_cue(self) -> re.Pattern[str]:
        # Grouped by first letter, as `re` tries the branches one by one.
        cues = sorted(self._finders, key=lambda cue: (cue[0], -len(cue)))
        branches = (
            f"{re.escape(first)}(?:{'|'.join(re.escape(cue[1:]) for cue in group)})"
            for first, group in groupby(cues, key=lambda cue: cue[0])
        )
        return re.compile("|".join(branches))
