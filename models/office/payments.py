"""Payments to contestants. None is ever changed or deleted: a mistake is cancelled by a reversal."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, select

from games.refusal import BadInput, Refusal
from models.clock import wall_time
from models.database.settings import note_in_journal
from models.database.tables import payments, seats
from models.office.dates import first_pay_day
from models.office.history import day_text


class Payment(NamedTuple):
    id: int
    amount: int  # below zero for money that came back
    paid_on: str
    reference: str
    entered_at: int | None
    reverses: int | None
    reversed: bool

    @property
    def kind(self) -> Literal["payment", "return", "reversal"]:
        return "reversal" if self.reverses else "payment" if self.amount > 0 else "return"

    @property
    def stands(self) -> bool:
        return not (self.reverses or self.reversed)


def payments_by_seat(connection: Connection, episode_ids: Iterable[int] | None) -> dict[tuple[int, int], list[Payment]]:
    """Of these episodes, or of all, by episode and seat, in the order that they were entered."""
    wanted = select(*payments.c["episode_id", "seat", *Payment._fields[:-1]]).order_by(payments.c.id)
    if episode_ids is not None:
        wanted = wanted.where(payments.c.episode_id.in_(list(episode_ids)))
    rows = connection.execute(wanted).all()
    cancelled = {row.reverses for row in rows}
    found = defaultdict(list)
    for row in rows:
        found[row.episode_id, row.seat].append(Payment._make((*row[2:], row.id in cancelled)))
    return found


def payments_of(connection: Connection, line: Row[Any]) -> list[Payment]:
    return payments_by_seat(connection, [line.id])[line.id, line.seat]


def pay(connection: Connection, line: Row[Any], amount: int, day: date, reference: str, by: str) -> None:
    """Records all or part of a ledger line's balance as paid. An `amount` below zero is money returned."""
    if not line.balance:
        raise Refusal("nothing_due", "Nothing is due on that line. It may have been marked paid already.")
    if not amount:
        raise BadInput("malformed", "The amount cannot be 0.")
    if not (0 < amount <= line.balance or line.balance <= amount < 0):
        due = "to pay" if line.balance > 0 else "to come back"
        raise Refusal("balance_changed", f"That is not within the balance: {abs(line.balance):,} is {due}.")
    if day > date.today():
        raise BadInput(
            "paid_in_future", f"{day_text(day.isoformat())} is in the future. Enter a payment once it is made."
        )
    if day.isoformat() < first_pay_day(line.tape_date, line.started_at):
        taped = f"the episode was taped, on {day_text(line.tape_date)}"
        raise BadInput("paid_before_taping", f"{day_text(day.isoformat())} is before {taped}.")
    _enter(connection, line, amount=amount, paid_on=day.isoformat(), reference=reference)
    verb, way = ("Paid", "to") if amount > 0 else ("Got back", "from")
    note_in_journal(connection, by, f"{verb} {abs(amount)} {line.currency} {way} {_payee(line)}")


def reverse(connection: Connection, line: Row[Any], payment: int | None, reason: str, by: str) -> None:
    """Cancels a payment that was entered by mistake: this one, or else the last that stands."""
    standing = [made for made in payments_of(connection, line) if made.stands and payment in (None, made.id)]
    if not standing:
        raise Refusal("balance_changed", "There is no such payment to reverse. It may have been reversed already.")
    wrong = standing[-1]
    if wrong.amount > line.paid:
        raise Refusal("returned_since", "Some of that payment has come back since. Reverse the return first.")
    # It takes the payment's own date, so that the mistake counts in no year's totals.
    _enter(connection, line, amount=-wrong.amount, paid_on=wrong.paid_on, reference=reason, reverses=wrong.id)
    note_in_journal(connection, by, f"Reversed the {wrong.kind} of {abs(wrong.amount)} {line.currency}: {_payee(line)}")


def _enter(connection: Connection, line: Row[Any], amount: int, **details: object) -> None:
    place = {"episode_id": line.id, "seat": line.seat}
    connection.execute(payments.insert().values(amount=amount, entered_at=wall_time(), **place, **details))
    connection.execute(seats.update().filter_by(**place).values(paid=seats.c.paid + amount))


def _payee(line: Row[Any]) -> str:
    return f"{line.name} (contestant {line.contestant_id}), for episode {line.number} of {line.show}"
