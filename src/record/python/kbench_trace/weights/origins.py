"""Tells the making of a weight's first value, which the task replaces, from work done on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..memory import Memory, View, contiguous_view
from ..recorder import Message
from ..tape import Step, Tape

DRAWS = set(
    """rand randn randint randperm normal rand_like randn_like randint_like uniform_ normal_ random_
    bernoulli_ exponential_ cauchy_ log_normal_ geometric_""".split()
)
OVERWRITES = DRAWS | {"zero_", "fill_", "copy_"}
COPIES = {"clone", "to", "_to_copy", "copy_", "type_as"}
REARRANGEMENTS = COPIES | set(
    "contiguous reshape flatten flip roll index index_select gather cat stack repeat".split()
)


@dataclass(eq=False)
class Origin:
    """A tensor that may be one of the task's weights: a random draw, or a module's own constant."""

    view: View
    order: int
    is_drawn: bool = False
    level: float | None = None
    holder: str = ""  # "parameter", "buffer" or "attribute", once a module has it.
    names: list[str] = field(default_factory=list)
    parent: "Origin | None" = None  # What it was scaled or copied from.
    is_copy: bool = False
    has_heir: bool = False  # Its first copy, which takes its place in the order.
    in_inverse_transform: bool = False  # A truncated normal is drawn by arithmetic in place.
    uses: int = 0
    seal: Step | None = None  # Ends the steps that make its first value.
    is_changed: bool = False
    read_at: Message | None = None  # Where the host read something that depends on it.
    input: int | None = None

    @property
    def is_untouched(self) -> bool:
        return self.input is None and not self.uses and not self.is_changed


def sources_of(views: Iterable[View]) -> frozenset[Origin]:
    return frozenset().union(*(view.memory.sources for view in views))


class Origins:
    def __init__(self, tape: Tape) -> None:
        self.tape = tape
        self.all: list[Origin] = []
        self.missing: str | None = None  # A weight of the task that nothing matched.

    def begin(self, view: View, parent: Origin | None = None) -> Origin:
        memory = view.memory
        if not view.is_whole:
            view = contiguous_view(memory, view.dtype, (memory.size // view.dtype.itemsize,))
        origin = Origin(view, len(self.all), parent=parent)
        if parent:
            origin.is_drawn = parent.is_drawn
            if not parent.has_heir:
                origin.order, parent.has_heir = parent.order, True
        memory.origin, memory.sources = origin, frozenset([origin])
        self.all.append(origin)
        return origin

    def hold(self, view: View, holder: str) -> None:
        memory = view.memory
        if not memory.origin and (parent := memory.copy_of):
            parent.uses -= 1
            self.begin(view, parent).is_copy = True
        elif not memory.sources and memory.size:
            self.begin(view)
        if memory.origin and memory.origin.holder != "parameter":
            memory.origin.holder = holder

    def seal(self, origin: Origin) -> None:
        memory = origin.view.memory
        if origin.seal or not self.tape.is_deferring:
            return

        def send() -> None:
            is_in_steps = origin.uses or origin.is_changed or origin.has_heir
            if origin.seal is step and (is_in_steps or memory.address is not None):
                self.tape.recorder.ask("initialised", {}, storage=self.tape.address_of(memory, {}))

        step: Step = Step(send, [memory])
        step.supersedes = lambda: origin.seal is step and origin.input is not None
        origin.seal, origin.level = step, memory.level
        self.tape.add(step)

    def use(self, views: list[View]) -> frozenset[Origin]:
        sources = sources_of(views)
        for view in views:
            if origin := view.memory.origin:
                self.seal(origin)
                origin.uses += 1
        if self.missing and any(map(is_stray, sources)):
            self.tape.recorder.refuse(
                f"a random tensor that matches no weight of the task, whose {self.missing} "
                "has no match either"
            )
        return sources

    def expose(self, views: list[View]) -> frozenset[Origin]:
        """To C++, which may do anything with them."""
        sources = self.use(views)
        for view in views:
            memory = view.memory
            memory.values = memory.level = memory.copy_of = None
            memory.sources |= sources
            if memory.origin:
                memory.origin.is_changed = True
        self.tape.flush()
        return sources

    def before_step(
        self, name: str, reads: list[View], writes: list[View], made: list[View]
    ) -> None:
        sources = self.use(reads)
        for view in writes:
            self.note_write(name, view, reads, sources)
        sources |= sources_of(writes)
        for view in made:
            view.memory.sources = sources
            if name in DRAWS and not sources:
                self.begin(view).is_drawn = True
            elif name in COPIES:
                view.memory.copy_of = copied_origin(reads[0], view)
            elif name not in REARRANGEMENTS and (draw := scaled_draw(reads, view)):
                self.begin(view, draw)

    def note_write(
        self, name: str, view: View, reads: list[View], sources: frozenset[Origin]
    ) -> None:
        memory, origin = view.memory, view.memory.origin
        replaces_all = name in OVERWRITES and view.is_whole
        memory.copy_of = None
        if origin and origin.is_untouched and (name in DRAWS or not origin.has_heir):
            origin.in_inverse_transform |= name == "erfinv_"
            if not sources and (
                name in OVERWRITES or not origin.holder or origin.in_inverse_transform
            ):
                origin.seal, origin.is_copy = None, False
                if replaces_all:
                    origin.parent, origin.is_drawn = None, False
                origin.is_drawn |= name in DRAWS
                return
            if name == "copy_":  # It is only a place for other weights.
                memory.origin, memory.sources = None, memory.sources - {origin}
        if memory.origin:
            if name in DRAWS:
                self.tape.recorder.refuse("drawing a weight again after it has been used")
            self.seal(memory.origin)
            memory.origin.is_changed = True
        elif replaces_all:
            memory.sources = frozenset()
        memory.sources |= sources
        if name in DRAWS and not memory.sources:
            self.begin(view).is_drawn = True
        elif name == "copy_" and not memory.origin:
            memory.copy_of = copied_origin(reads[0], view)
            if origin and origin.holder:
                self.hold(view, origin.holder)

    def note_host_read(self, memory: Memory) -> bool:
        """Whether its values are what they would really be."""
        for origin in memory.sources:
            origin.read_at = origin.read_at or self.tape.recorder.place()
        return memory.values is not None and all(one.input is None for one in memory.sources)


def is_stray(origin: Origin) -> bool:
    """Random, and not computed from a weight of the task."""
    if origin.input is not None or not origin.is_drawn:
        return False
    return origin.parent is None or is_stray(origin.parent)


def copied_origin(source: View, target: View) -> Origin | None:
    origin = source.memory.origin or source.memory.copy_of
    is_exact = source.elements == target.elements and all(
        view.is_whole and view.is_contiguous for view in (source, target)
    )
    return origin if origin and is_exact and not origin.is_changed else None


def scaled_draw(reads: list[View], result: View) -> Origin | None:
    """As in `torch.randn(n) * 0.02`: arithmetic on one draw that no module has yet."""
    for view in reads:
        origin = view.memory.origin
        if origin and not origin.holder and result.memory.sources == {origin}:
            if view.is_whole and view.is_contiguous and view.shape == result.shape:
                return origin
    return None
