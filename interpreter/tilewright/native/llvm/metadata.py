"""What LLVM is told beside the instructions, so that it may keep values in registers."""

from tilewright.native.fields import Field, Region


class Metadata:
    """Each field is a type of its own to LLVM's alias analysis, so a store to one is known to leave the others alone.

    The regions that grow, with their pointers and lengths, have one parent type. It is all that `grow` can change.
    """

    def __init__(self) -> None:
        self._nodes: dict[str, str] = {}
        self.invariant = f"!invariant.load {self._node('')}"
        self.unlikely = "!prof " + self._node('!"branch_weights", i32 1, i32 100000')
        self._memory = self._node('!"memory"')
        self._movable = self._type("all that grows", self._memory)
        self.growth = self._access(self._movable)
        self._home = self._access(self._type("where it is", self._movable))

    def home(self, region: Region) -> str:
        """For a load of its pointer or length."""
        return self._home if region.grows else self.invariant

    def field(self, field: Field) -> str:
        parent = self._movable if field.region and field.region.grows else self._memory
        return self._access(self._type(field.name, parent))

    def lines(self) -> list[str]:
        return [f"{name} = !{{{content}}}" for content, name in self._nodes.items()]

    def _node(self, content: str) -> str:
        return self._nodes.setdefault(content, f"!{len(self._nodes)}")

    def _type(self, name: str, parent: str) -> str:
        return self._node(f'!"{name}", {parent}, i64 0')

    def _access(self, type: str) -> str:
        return "!tbaa " + self._node(f"{type}, {type}, i64 0")
