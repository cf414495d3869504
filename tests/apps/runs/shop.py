"""A user's own agent. Run as a script, it starts the run that its argument names."""

import os
import sys
import time
from pathlib import Path

from pydantic import BaseModel

from cogloop import Agent, Unclear, Workflow, skill


class Order(BaseModel):
    number: int


class Receipt(BaseModel):
    number: int


class Count(BaseModel):
    seen: list[Order] = []


counting = Workflow("counting", Count, done=lambda state: len(state.seen) == 2)


@counting.operation
def count(state: Count) -> None:
    state.seen.append(Order(number=len(state.seen)))


def agent(home):
    def write(line):
        with (home / "ledger").open("a") as ledger:
            ledger.write(f"{line}\n")

    def look_up_order(number: int, branch: str = "") -> Order:
        """Find an order by its number."""
        if number == 2 and not branch:
            raise Unclear("North or south?", "branch", ["north", "south"])
        while number == 3 and not (home / "go").exists():
            time.sleep(0.01)
        if number == 5:
            sys.exit(1)
        return Order(number=number)

    def refund(order: Order) -> Receipt:
        """Pay an order back."""
        write(f"paid {order.number}")
        if order.number == 4:
            raise KeyboardInterrupt
        return Receipt(number=order.number)

    paying = skill(refund, effect=True, undo=lambda order: write(f"took back {order.number}"))
    return Agent([look_up_order, paying], workflows=[counting], home=home)


homeless = Agent()

if __name__ == "__main__":
    print(
        agent(Path(os.environ["COGLOOP_HOME"]))
        .run(counting.goal(Count()) if sys.argv[1:] == [] else sys.argv[1])
        .run
    )
