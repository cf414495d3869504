"""A shop's back office, and a fixed stream of requests to it. All of it is invented, and model-written.

The shop has skills and no vocabulary, so the grammar can read none of the requests.
"""

import random
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from cogloop.skills.skill import Skill, skill


class Order(BaseModel):
    number: int
    total: float
    status: str


class Customer(BaseModel):
    name: str
    phone: str


def _figure(*about: object) -> int:
    """An arbitrary number that is always the same for the same things."""
    return zlib.crc32(repr(about).casefold().encode()) % 9000 + 100


def find_order(number: int) -> Order:
    """Find an order by its number."""
    return Order(number=number, total=_figure(number) / 10, status="paid")


def find_customer(name: str) -> Customer:
    """Find a customer by name."""
    return Customer(name=name.title(), phone=f"555-{_figure(name):04}")


def orders_of(customer: Customer) -> list[Order]:
    """List the orders that a customer has placed."""
    return [find_order(_figure(customer.name, n)) for n in range(2 + _figure(customer.name) % 5)]


def stock_level(product: str) -> int:
    """Count the units of a product in stock."""
    return _figure("stock", product)


def price_of(product: str) -> float:
    """Get the price of a product."""
    return _figure("price", product) / 100


def track_parcel(code: str) -> str:
    """Say where a parcel is, by its tracking code."""
    return f"at depot {_figure(code)}"


def postage(kilograms: float, city: str) -> float:
    """Get the cost of posting a weight to a city."""
    return round(kilograms * _figure(city) / 1000, 2)


def opening_hours(branch: str) -> str:
    """Get the opening hours of a branch."""
    return f"8:{_figure(branch) % 60:02} to 17:{_figure(branch, 1) % 60:02}"


def refund(order: Order) -> None:
    """Pay an order back."""


def cancel_order(order: Order) -> None:
    """Cancel an order."""


def ship_order(order: Order) -> None:
    """Send an order out to its buyer."""


def apply_discount(order: Order, percent: int) -> None:
    """Take a percentage off an order."""


def set_price(product: str, price: float) -> None:
    """Change the price of a product."""


def restock(product: str, quantity: int) -> None:
    """Buy more units of a product from the supplier."""


def move_stock(product: str, quantity: int, branch: str) -> None:
    """Move units of a product to a branch."""


def give_points(customer: Customer, points: int) -> None:
    """Give loyalty points to a customer."""


def text_customer(customer: Customer, message: str) -> None:
    """Send a text message to a customer."""


def block_customer(customer: Customer) -> None:
    """Stop a customer from buying."""


def assign_ticket(ticket: int, colleague: str) -> None:
    """Hand a support ticket to a colleague."""


def close_ticket(ticket: int) -> None:
    """Mark a support ticket as solved."""


def skills() -> list[Skill]:
    reads: list[Callable[..., Any]] = [find_order, find_customer, orders_of, stock_level, price_of]
    reads += [track_parcel, postage, opening_hours]
    effects: list[Callable[..., Any]] = [refund, cancel_order, ship_order, apply_discount, set_price, restock]
    effects += [move_stock, give_points, text_customer, block_customer, assign_ticket, close_ticket]
    return [*map(skill, reads), *(skill(function, effect=True) for function in effects)]


@dataclass(frozen=True)
class Task:
    """A request, and what its author wants: an effect with these arguments, or else this answer."""

    kind: str
    text: str
    effect: tuple[Any, ...] | None
    answer: Any
    reworded: str
    """The same request in the kind's next wording, for when the first is misread."""


@dataclass(frozen=True)
class _Values:
    order: int
    ticket: int
    count: int
    percent: int
    price: float
    weight: float
    code: str
    name: str
    colleague: str
    product: str
    city: str
    message: str


# Each kind has what is wanted (an effect's arguments, or an answer) and four wordings.
_KINDS: dict[str, tuple[Callable[[_Values], Any], str]] = {
    "order total": (
        lambda v: find_order(v.order).total,
        "what is the total of order {order}? | how much did order {order} come to? | "
        "give me the total for order {order} | what was charged for order {order}?",
    ),
    "phone number": (
        lambda v: find_customer(v.name).phone,
        "what is the phone number of {name}? | get me {name}'s phone | "
        "how can I ring {name}? | look up the phone for customer {name}",
    ),
    "orders placed": (
        lambda v: len(orders_of(find_customer(v.name))),
        "how many orders has {name} placed? | count the orders of {name} | "
        "how many times has {name} bought from us? | number of orders from {name}",
    ),
    "stock": (
        lambda v: stock_level(v.product),
        "how many {product} are left? | check the stock of {product} | "
        "are we running low on {product}? | how many {product} do we have in the warehouse?",
    ),
    "price": (
        lambda v: price_of(v.product),
        "how much are {product}? | what do we charge for {product}? | "
        "tell me the price of {product} | what do {product} cost?",
    ),
    "parcel": (
        lambda v: track_parcel(v.code),
        "where is parcel {code}? | track {code} | has package {code} arrived yet? | "
        "find out where shipment {code} has got to",
    ),
    "postage": (
        lambda v: postage(v.weight, v.city),
        "what does it cost to post {weight} kg to {city}? | postage to {city} for {weight} kilos | "
        "quote me for mailing {weight} kg to {city} | how much is delivery to {city} for a {weight} kg box?",
    ),
    "hours": (
        lambda v: opening_hours(v.city),
        "when is the {city} branch open? | opening hours in {city} | "
        "what time does the {city} shop close? | how late can people visit our {city} store?",
    ),
    "refund": (
        lambda v: (find_order(v.order),),
        "give the money back for order {order} | reimburse order {order} | "
        "order {order} arrived broken, refund it | issue a refund on order {order}",
    ),
    "cancel_order": (
        lambda v: (find_order(v.order),),
        "call off order {order} | scrap order {order} | the buyer wants order {order} cancelled | "
        "void order {order}",
    ),
    "ship_order": (
        lambda v: (find_order(v.order),),
        "dispatch order {order} | get order {order} out the door | order {order} is packed, ship it | "
        "send order {order} on its way",
    ),
    "apply_discount": (
        lambda v: (find_order(v.order), v.percent),
        "knock {percent}% off order {order} | give order {order} a {percent} percent discount | "
        "reduce order {order} by {percent}% | make order {order} {percent} percent cheaper",
    ),
    "set_price": (
        lambda v: (v.product, v.price),
        "sell {product} at {price} from here on | reprice {product} to {price} | "
        "{product} should cost {price} | put a price of {price} on {product}",
    ),
    "restock": (
        lambda v: (v.product, v.count),
        "get {count} more {product} from the supplier | we need another {count} {product} | "
        "replenish {product} with {count} units | buy in {count} {product}",
    ),
    "move_stock": (
        lambda v: (v.product, v.count, v.city),
        "transfer {count} {product} to {city} | the {city} branch needs {count} of our {product} | "
        "move {count} {product} over to the {city} shop | shift {count} {product} to {city}",
    ),
    "give_points": (
        lambda v: (find_customer(v.name), v.count),
        "award {name} {count} points | credit {count} loyalty points to {name} | "
        "{name} has earned {count} points | reward {name} with {count} points",
    ),
    "text_customer": (
        lambda v: (find_customer(v.name), v.message),
        'text {name} "{message}" | let {name} know that {message} | '
        "send {name} an SMS saying {message} | message {name}: {message}",
    ),
    "block_customer": (
        lambda v: (find_customer(v.name),),
        "ban {name} | put {name} on the blocklist | bar {name} from the shop | suspend the account of {name}",
    ),
    "assign_ticket": (
        lambda v: (v.ticket, v.colleague),
        "pass ticket {ticket} to {colleague} | have {colleague} deal with ticket {ticket} | "
        "ticket {ticket} is one for {colleague} | put {colleague} on case {ticket}",
    ),
    "close_ticket": (
        lambda v: (v.ticket,),
        "ticket {ticket} is sorted | resolve ticket {ticket} | we are done with case {ticket} | "
        "wrap up ticket {ticket}",
    ),
}

_FIRST_NAMES = (
    "Amara",
    "Bruno",
    "Chiara",
    "Dmitri",
    "Esme",
    "Farid",
    "Greta",
    "Hiro",
    "Ines",
    "Jonas",
    "Kofi",
)
_LAST_NAMES = ("Abbott", "Brandt", "Costa", "Duval", "Eriksen", "Fontaine", "Gupta", "Haddad", "Ivanov")
_GOODS = ("kettles", "candles", "notebooks", "umbrellas", "towels", "mugs", "backpacks", "lamps", "scarves")
_SORTS = ("", "", "", "blue ", "travel ", "bamboo ", "vintage ")
_CITIES = ("Lisbon", "Oslo", "Leeds", "Turin", "Ghent", "Porto", "San Marino", "Lyon", "Graz", "New Haven")
_MESSAGES = (
    "your parcel has left the depot",
    "the lamp is ready for collection",
    "we have received the payment",
    "the replacement is on its way",
    "your voucher expires soon",
    "the repair took longer than planned",
)
_FRAMES = ("{}", "{}", "{}", "{}", "please {}", "hi, {}", "{} thanks", "ok, {}")


def stream(length: int = 240, seed: int = 0) -> list[Task]:
    """Rounds of all the kinds in shuffled order, each in a random wording with new values."""
    rng = random.Random(seed)
    tasks: dict[str, Task] = {}
    while len(tasks) < length:
        for kind in rng.sample(list(_KINDS), len(_KINDS)):
            task = next(task for task in _draw(kind, rng) if task.text.casefold() not in tasks)
            tasks[task.text.casefold()] = task
    return list(tasks.values())[:length]


def _draw(kind: str, rng: random.Random) -> Iterator[Task]:
    want, wordings = _KINDS[kind]
    while True:
        values = _Values(
            order=rng.randrange(1000, 9999),
            ticket=rng.randrange(100, 999),
            count=rng.randrange(2, 99),
            percent=rng.randrange(5, 55, 5),
            price=rng.randrange(3, 90) + rng.choice((0.25, 0.5, 0.99)),
            weight=rng.randrange(2, 60) / 2,
            code=f"{rng.choice(('PX', 'LT', 'QR'))}{rng.randrange(10000, 99999)}",
            name=f"{rng.choice(_FIRST_NAMES)} {rng.choice(_LAST_NAMES)}",
            colleague=rng.choice(_FIRST_NAMES),
            product=rng.choice(_SORTS) + rng.choice(_GOODS),
            city=rng.choice(_CITIES),
            message=rng.choice(_MESSAGES),
        )
        frame, choices = rng.choice(_FRAMES), [w.format(**vars(values)) for w in wordings.split(" | ")]
        said = rng.choice(choices)
        text, reworded = frame.format(said), choices[(choices.index(said) + 1) % len(choices)]
        wanted = want(values)
        if isinstance(wanted, tuple):
            yield Task(kind, text, (kind, *wanted), None, reworded)
        else:
            yield Task(kind, text, None, wanted, reworded)
