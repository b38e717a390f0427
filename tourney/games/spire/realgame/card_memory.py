"""What a watcher would know about a fight's cards: their growth, lasting costs and marks."""

from collections.abc import Mapping
from itertools import count

from rulesets.spire.fight_view import Card
from rulesets.spire.view import View
from tourney.games.spire.realgame.ids import Ids
from tourney.games.spire.realgame.link import Json


class FightCards:
    """Reads the cards of one message. Those made in the fight get new uids with each message.

    `earlier` has the cards of the message from which `expected` was worked out, by uuid.
    """

    def __init__(
        self, deck: list[Json], ids: Ids, expected: View, earlier: Mapping[str, Card]
    ) -> None:
        self.by_uuid: dict[str, Card] = {}
        self._ids = ids
        self._uids = {data.get("uuid"): uid for uid, data in enumerate(deck, start=1)}
        self._new_uids = count(-1, -1)
        self._earlier = earlier
        self._expected = {(card.uid, card.id): card for card in _cards_of(expected)}
        seen = {(card.uid, card.id) for card in earlier.values()}
        self._made = [
            card for key, card in self._expected.items() if card.uid < 0 and key not in seen
        ]
        self._known: dict[int, Card | None] = {}

    def read(self, data: Json) -> Card | None:
        card = self._ids.card(data)
        if card is None:
            return None
        uuid = data.get("uuid", "")
        if uuid not in self._uids:
            self._uids[uuid] = next(self._new_uids)
        card = self.by_uuid[uuid] = card._replace(uid=self._uids[uuid])
        if card.cost >= 0:
            card = card._replace(turn_cost=max(0, data["cost"]))
        if card.uid not in self._known:
            self._known[card.uid] = self._counterpart(card, uuid)
        known = self._known[card.uid]
        if known is None or known.id != card.id:
            return card
        return card._replace(
            cost=known.cost if known.cost == card.turn_cost else card.cost,
            growth=card.growth or known.growth,
            free=known.free,
            retained=known.retained,
        )

    def _counterpart(self, card: Card, uuid: str) -> Card | None:
        if card.uid > 0 or uuid in self._earlier:
            uid = card.uid if card.uid > 0 else self._earlier[uuid].uid
            return self._expected.get((uid, card.id))
        for made in self._made:
            if made[:2] == card[:2]:
                self._made.remove(made)
                return made
        return None


def _cards_of(view: View) -> list[Card]:
    if (fight := view.fight) is None:
        return []
    aside = (fight.playing, *[monster.held for monster in fight.monsters])
    picked = view.pick.picked if view.pick else ()
    cards = (*picked, *fight.hand, *fight.draw, *fight.discard, *fight.exhaust, *aside)
    return [card for card in cards if card]
