"""Writes an entry of the log as a sentence. Its English words are what is stored."""

import re

from app.models import AdminAction
from app.rules.messages import Message, PluralMessage

SENTENCES = {
    "renamed": Message("{who} renamed {name}"),
    "banned": Message("{who} banned {name}"),
    "unbanned": Message("{who} unbanned {name}"),
    "reset the password of": Message("{who} reset the password of {name}"),
    "deleted": Message("{who} deleted {name}"),
    "promoted": Message("{who} promoted {name}"),
    "demoted": Message("{who} demoted {name}"),
    "made a teacher of": Message("{who} made {name} a teacher"),
    "ended the teacher's role of": Message("{who} ended the teacher’s role of {name}"),
    "exported the data of": Message("{who} exported the data of {name}"),
    "removed a score of": Message("{who} removed a score of {name}"),
    "removed a picture of": Message("{who} removed a picture of {name}"),
    "removed a guest's picture": Message("{who} removed a guest’s picture"),
    "freed the name": Message("{who} freed the name {name}"),
    "freed the name of a deleted account": Message("{who} freed the name of a deleted account"),
    "became the first administrator": Message("{who} became the first administrator"),
    "downloaded a backup": Message("{who} downloaded a backup"),
    "made an invitation": Message("{who} made an invitation"),
    "withdrew an invitation": Message("{who} withdrew an invitation"),
    "opened sign-ups": Message("{who} opened sign-ups"),
    "closed sign-ups": Message("{who} closed sign-ups"),
    "let anyone host rooms": Message("{who} let anyone host rooms"),
    "let accounts host rooms": Message("{who} let accounts host rooms"),
    "let teachers host rooms": Message("{who} let teachers host rooms"),
    "let administrators host rooms": Message("{who} let administrators host rooms"),
    "turned the name filter on": Message("{who} turned the name filter on"),
    "turned the name filter off": Message("{who} turned the name filter off"),
    "added to the blocked words:": Message("{who} added to the blocked words: {name}"),
    "added to the allowed words:": Message("{who} added to the allowed words: {name}"),
    "removed from the blocked words:": Message("{who} removed from the blocked words: {name}"),
    "removed from the allowed words:": Message("{who} removed from the allowed words: {name}"),
    "ended the round in room": Message("{who} ended the round in room {name}"),
    "removed a member from room": Message("{who} removed a member from room {name}"),
    "deleted room": Message("{who} deleted room {name}"),
    "added the wall": Message("{who} added the wall {name}"),
    "removed the wall": Message("{who} removed the wall {name}"),
    "replaced the key of the wall": Message("{who} replaced the key of the wall {name}"),
    "made a poster of the wall": Message("{who} made a poster of the wall {name}"),
    "withdrew the poster of the wall": Message("{who} withdrew the poster of the wall {name}"),
    "paused the wall": Message("{who} paused the wall {name}"),
    "resumed the wall": Message("{who} resumed the wall {name}"),
    "blacked out the wall": Message("{who} blacked out the wall {name}"),
    "lit the wall": Message("{who} lit the wall {name}"),
    "set the longest streak at": Message("{who} set the longest streak at {name}"),
    "set the opening hours of": Message("{who} set the opening hours of {name}"),
    "set the games of": Message("{who} set the games of {name}"),
    "set the length of a turn at": Message("{who} set the length of a turn at {name}"),
    "removed a player at the wall": Message("{who} removed a player at the wall {name}"),
    "skipped a player at the wall": Message("{who} skipped a player at the wall {name}"),
}


def sentence(entry: AdminAction) -> Message:
    who = _name(entry.actor) if entry.actor else Message("A command")
    if found := re.fullmatch(r"deleted ([\d,]+) accounts?", entry.action):
        count = int(found[1].replace(",", ""))
        return PluralMessage(
            "{who} deleted {count} account", "{who} deleted {count} accounts", count, who=who
        )
    source = (
        SENTENCES[entry.action].source
        if entry.action in SENTENCES
        else f"{{who}} {entry.action} {{name}}"
    )
    return Message(source, who=who, name=_name(entry.subject))


def detail(entry: AdminAction) -> str:
    """Returns the new name or value, or the score that was removed."""
    if found := re.fullmatch(r"\(([\d,]+) in (.*)\)", entry.detail):
        return f"{found[2]}: {found[1]}"
    value = entry.detail.removeprefix("to ")
    if entry.action == "renamed":
        return value and Message("New name: {name}", name=value)
    if found := re.fullmatch(r"(\d+) seconds", value):
        return PluralMessage("{count} second", "{count} seconds", int(found[1]))
    words = {"any length": Message("No cap"), "all day": Message("Always open")}
    return words.get(value) or value.replace(" until ", "–")


def _name(stored: str) -> str:
    deleted = re.fullmatch(r"account (\d+)", stored)
    return Message("account {number}", number=deleted[1]) if deleted else stored
