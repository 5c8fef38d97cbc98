"""A mode's variants, such as a song at a level. Each has leaderboards of its own."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from app.core.i18n import gettext, pgettext, translate
from app.core.problems import invalid
from app.rules.messages import Message

MAX_VARIANT_LENGTH = 48


class Variant(NamedTuple):
    name: str
    """A value for each part, with slashes between, such as `ode-to-joy/easy`."""
    content: Any
    """What the rules deal from, as `Moment.variant`."""
    is_ranked: bool = True


class Variants:
    """The variants of one mode. Each part maps its values to their labels, the default first."""

    def __init__(self, **parts: Mapping[str, str]) -> None:
        self._parts = parts

    @property
    def parts(self) -> Mapping[str, Mapping[str, str]]:
        return self._parts

    def resolve(self, wanted: str | None) -> str:
        """Returns the name of a ranked variant, with defaults for empty parts, or raises 422."""
        given = (wanted or "").split("/", len(self.parts) - 1) + [""] * len(self.parts)
        values = []
        for (part, labels), value in zip(self.parts.items(), given, strict=False):
            if value and value not in labels:
                detail = Message(
                    "{part}: it must be one of {labels}.", part=part, labels=", ".join(labels)
                )
                raise invalid(part, detail, f"unknown_{part}")
            values.append(value or next(iter(labels)))
        return "/".join(values)

    def load(self, wanted: str | None, player_id: int | None) -> Variant:
        """Returns a variant for a player to be dealt, or raises 422."""
        name = self.resolve(wanted)
        return Variant(name, name)

    def label(self, name: str) -> str:
        """Returns a variant's name for people. A part that has no label is left out."""
        labels = map(Mapping.get, self.parts.values(), name.split("/"))
        return " · ".join(translate(label) for label in labels if label)


def part_name(part: str) -> str:
    """Returns what people call a part of a variant."""
    names = {"song": gettext("Song"), "level": pgettext("difficulty", "Level")}
    return names.get(part) or part.replace("-", " ").capitalize()


class VariantFields(BaseModel):
    """How a request names a variant: whole, or for a song by its two parts."""

    variant: str | None = Field(
        default=None, max_length=MAX_VARIANT_LENGTH, description="For a mode that has variants."
    )
    song: str | None = Field(
        default=None, max_length=MAX_VARIANT_LENGTH, pattern="^[^/]*$", description="A song's id."
    )
    level: str | None = Field(
        default=None, max_length=MAX_VARIANT_LENGTH, description="A song's level."
    )

    @property
    def wanted_variant(self) -> str | None:
        if self.song is None and self.level is None:
            return self.variant
        if self.variant is not None:
            raise invalid("variant", Message("Send either `variant`, or `song` and `level`."))
        return f"{self.song or ''}/{self.level or ''}"
