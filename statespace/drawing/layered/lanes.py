"""Places stations across their layers, once their order and their sizes are known."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from statespace.drawing.layered.stations import Station

ROUND_TRIPS = 3  # through the layers and back, for the stations to settle
PINNED, CARD_WEIGHT = 1e6, 3.0  # how firmly a station keeps its place, against a line's 1
LINE_SHARE = 0.25  # of the slack between two cards, for a passing line

Positions = dict[Station, float]
Seek = Callable[[Station, Positions], float]  # where a station would like to be


@dataclass(frozen=True)
class Run:
    """The stations of one layer in a lane.

    Attributes:
        steps: from each one's position to the next one's, when they are packed.
        before, after: the room that the first and the last need on their outer sides.
    """

    stations: list[Station]
    steps: list[float]
    before: float
    after: float

    def pitches(self, slack: float) -> list[float]:
        """The steps, with this much more between two cards."""
        return [
            step + slack * (LINE_SHARE if a.state is None or b.state is None else 1)
            for step, (a, b) in zip(self.steps, pairwise(self.stations))
        ]

    def breadth(self, slack: float = 0) -> float:
        return self.before + sum(self.pitches(slack)) + self.after

    def slack_within(self, breadth: float, slack: float) -> float:
        """As much of the slack as a breadth has room for."""
        packed, loose = self.breadth(), self.breadth(slack)
        if loose <= max(breadth, packed):
            return slack
        return slack * max(0, (breadth - packed) / (loose - packed))


@dataclass(frozen=True)
class Lane:
    """Runs that share a stretch across: a column of the figure, or the states that lie apart."""

    runs: list[Run]

    def breadth(self, straight: bool, slack: float = 0) -> float:
        """What it needs, with the pinned stations in a `straight` line or wherever they fall."""
        fullest = max(run.breadth(slack) for run in self.runs)
        return max(fullest, sum(self._around_pins(slack))) if straight else fullest

    def place(self, breadth: float, straight: bool, slack: float) -> tuple[Positions, float]:
        """The stations' positions, from 0, and how much of the breadth they take.

        Each seeks the middle of its neighbours; then chains are pulled straight. Pinned ones keep
        as near to a line as they can: the spine.
        """
        before, after = self._around_pins(slack)
        spine = (breadth + (before - after) * straight) / 2
        at = {station: spine for run in self.runs for station in run.stations}
        spaced = [(run, run.pitches(run.slack_within(breadth, slack))) for run in self.runs]

        def settle(run: Run, pitches: list[float], seek: Seek) -> None:
            wishes = [spine if station.pinned else seek(station, at) for station in run.stations]
            weights = list(map(_weight, run.stations))
            positions = spread(wishes, pitches, weights, run.before, breadth - run.after)
            at.update(zip(run.stations, positions))

        for run, pitches in (spaced + spaced[::-1]) * ROUND_TRIPS:
            settle(run, pitches, _between)
        for run, pitches in spaced:
            settle(run, pitches, _in_line)
        first = min(at[run.stations[0]] - run.before for run in self.runs)
        last = max(at[run.stations[-1]] + run.after for run in self.runs)
        return {station: position - first for station, position in at.items()}, last - first

    def _around_pins(self, slack: float) -> tuple[float, float]:
        """The most that any run reaches to each side of its pinned station."""
        before = after = 0.0
        for run in self.runs:
            positions = accumulate(run.pitches(slack), initial=run.before)
            for station, position in zip(run.stations, positions):
                if station.pinned:
                    before, after = max(before, position), max(after, run.breadth(slack) - position)
        return before, after


def _weight(station: Station) -> float:
    return PINNED if station.pinned else 1 if station.state is None else CARD_WEIGHT


def _between(station: Station, at: Positions) -> float:
    """Midway between the two sides, so that a parent is centred on its children."""
    sides = ([at[o] for o in side if o in at] for side in (station.earlier, station.later))
    middles = [sum(side) / len(side) for side in sides if side]
    return sum(middles) / len(middles) if middles else at[station]


def _in_line(station: Station, at: Positions) -> float:
    """A station follows the one before it, if neither has another line that way in its band."""
    before = station.earlier[0] if len(station.earlier) == 1 else station
    follows = [other for other in before.later if other.band == before.band] == [station]
    return at.get(before if follows else station, at[station])


def spread(
    wishes: Sequence[float],
    steps: Sequence[float],
    weights: Sequence[float],
    least: float,
    most: float,
) -> list[float]:
    """Positions as near to the wishes as can be: in order, these steps apart, and within bounds.

    Less their packed positions, they only have to be ascending: that is an isotonic regression.
    """
    packed = list(accumulate(steps, initial=0.0))
    slid = [wish - offset for wish, offset in zip(wishes, packed)]
    if any(a > b for a, b in pairwise(slid)):
        slid = _isotonic(slid, weights)
    most -= packed[-1]
    return [max(least, min(slide, most)) + offset for slide, offset in zip(slid, packed)]


def _isotonic(values: Sequence[float], weights: Sequence[float]) -> list[float]:
    """Neighbours that are out of order are pooled at their weighted mean.

    SciPy has this too, but importing `scipy.optimize` takes as long as drawing a figure.
    """
    pools: list[tuple[float, float, int]] = []  # the mean, weight and length of each
    for mean, weight in zip(values, weights):
        length = 1
        while pools and pools[-1][0] > mean:
            before, its_weight, its_length = pools.pop()
            mean = (before * its_weight + mean * weight) / (its_weight + weight)
            weight, length = weight + its_weight, length + its_length
        pools.append((mean, weight, length))
    return [mean for mean, _, length in pools for _ in range(length)]
