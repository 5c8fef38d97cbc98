"""Practice deals that a browser fetches ahead, to play with no network.

Nothing is stored for such a deal, and it is nobody's, until a browser hands its ticket in. So a
visit makes no guest, and unplayed deals neither pile up nor expire.
"""

import functools
import random
from contextlib import suppress
from typing import Any, NamedTuple

from itsdangerous import BadData, URLSafeSerializer
from pydantic import Field
from typing_extensions import TypedDict

from app.catalogue import Game, current_games
from app.core import limits
from app.core.problems import invalid
from app.core.site import current_site, now_ms
from app.core.slicing import in_slices
from app.core.variants import VariantFields
from app.models import Play, Player
from app.pictures import storage
from app.plays import forking, log, practice, referee, starting
from app.plays.change import Change
from app.plays.deals import AlreadyDealt, Deal
from app.plays.documents import PlayDocument, is_deal_live, play_document
from app.plays.loading import find_play, load_own_play
from app.rules.contract import Moment, Rules
from app.rules.messages import Message

# Browsers share a few deals for a while, so that a whole class costs little more than one pupil.
POOL_SIZE = 24
POOL_MS = 600_000


class OfflineDeal(TypedDict):
    """A practice play that the server has not stored, and the ticket with which it will."""

    play: PlayDocument
    ticket: str


class NewOfflinePlay(starting.PictureChoice, VariantFields):
    ticket: str = Field(max_length=16_000)
    fork: forking.Fork | None = Field(
        default=None, description="A position to go on from, with the ticket's random numbers."
    )
    elapsed_ms: int = Field(default=0, ge=0, lt=2**31, description="The play's time so far.")


class Ticket(NamedTuple):
    """What is signed. It holds the opening, since a later release may deal differently."""

    play_id: str
    game: str
    mode: str
    rules_version: int
    seed: str
    opening: Any
    variant: str = ""


def deal_ahead(game: Game, modes: list[str]) -> list[OfflineDeal]:
    """Returns a deal in each of `modes`, no two alike."""
    numbers = random.sample(range(POOL_SIZE), len(modes))
    deals = (_deal_one(game, mode, number) for mode, number in zip(modes, numbers, strict=True))
    return [deal for part in in_slices(deals) for deal in part]


def read_ticket(text: str) -> Ticket:
    """Returns what a ticket says, or raises 422."""
    try:
        ticket = Ticket(*_signer().loads(text))
    except (BadData, UnicodeError):
        raise invalid(
            "ticket", Message("This site did not issue that ticket."), "bad_ticket"
        ) from None
    game = current_games.get(ticket.game)
    if game is None or not game.has_rules(ticket.mode, ticket.rules_version):
        raise invalid("ticket", Message("This site no longer has that deal's rules."), "bad_ticket")
    return ticket


def store_play(player: Player, ticket: Ticket, request: NewOfflinePlay) -> Play:
    """Stores a ticket's play as the player's, unless that was done before.

    With `fork`, it opens on that position instead, and only what comes later is the ticket's.
    With a variant, it is that variant of the ticket's mode, so one ticket serves for any.
    """
    if find_play(ticket.play_id) is None:
        starting.check_limits(player)
        game = current_games[ticket.game]
        rules, opening = game.rules_of(ticket.mode, ticket.rules_version), ticket.opening
        variant = ticket.variant
        if request.fork:
            position = _take_position(player, ticket, request.fork)
            rules, opening, variant = position.rules, position.state, position.variant
        elif request.wanted_variant:
            variant, content, _ = game.load_variant(ticket.mode, request.wanted_variant, player.id)
            opening = rules.deal(ticket.mode, Moment(0, _key(ticket.seed), variant=content))
        deal = Deal(game, rules, ticket.mode, _key(ticket.seed), opening)
        play = deal.play
        play.id, play.kind, play.variant = ticket.play_id, "practice", variant
        play.owner_id = play.seat1_id = player.id
        play.head_start_ms = request.elapsed_ms
        if game.takes_picture:
            play.built_in_picture = request.built_in_picture
            # A picture that has gone meanwhile must not cost the game.
            if request.picture is not None and storage.is_owner(request.picture, player):
                play.picture_id = request.picture
        practice.limit_unplayed(deal)
        with suppress(AlreadyDealt):
            deal.store()
    return load_own_play(ticket.play_id, player)


def _deal_one(game: Game, mode: str, number: int) -> OfflineDeal:
    seed = f"{game.id} {mode} {now_ms() // POOL_MS} {number}"
    key = _key(seed)
    rules, variant = game.rules_by_mode[mode], game.resolve_variant(mode, None)
    deal = Deal(game, rules, mode, key, _opening(game.id, rules, mode, key))
    deal.play.kind, deal.play.variant = "practice", variant
    ticket = Ticket(deal.play.id, game.id, mode, rules.version, seed, deal.opening, variant)
    document = play_document(deal.play, None)
    document["seats"] = [1]
    return {"play": document, "ticket": _signer().dumps(ticket)}


@functools.lru_cache(maxsize=1024)
def _opening(game_id: str, rules: Rules[Any], mode: str, key: bytes) -> Any:
    content = current_games[game_id].load_variant(mode, None).content
    return rules.deal(mode, Moment(0, key, variant=content))


def _take_position(player: Player, ticket: Ticket, fork: forking.Fork) -> Play:
    """Returns a play as it was at a turn, and ends that play if it is still ranked."""
    current_site.throttle.count_in_worker(limits.FORKS_PER_PLAYER, player.id)
    source = forking.load_source(fork, player)
    if (source.game, source.mode) != (ticket.game, ticket.mode):
        raise invalid(
            "fork.play",
            Message("That play is one of {game}, in {mode}.", game=source.game, mode=source.mode),
        )
    if is_deal_live(source):
        raise invalid("fork.play", Message("Others can still be ranked on that deal."))
    earlier = log.rewind(source)
    list(in_slices(forking.first_moves(earlier, source, fork.turn)))
    if earlier.status != "playing":
        raise invalid("fork.turn", Message("The game is over at that turn. Choose an earlier one."))
    referee.update_with_retry(source.id, Change.stop_if_ranked)
    return earlier


def _key(seed: str) -> bytes:
    return current_site.derive_key(f"offline deal {seed}")


def _signer() -> URLSafeSerializer:
    return URLSafeSerializer(current_site.derive_key("offline tickets"))
