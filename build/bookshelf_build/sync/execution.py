"""Carry out a plan. Every decision is the planner's; this only removes, records and stores."""

from .bookkeeping import record_step, record_survey
from .plan import Planner
from .steps import Step
from .store import Store
from .workers.pool import Pool


def execute(store: Store, planner: Planner, pool: Pool) -> list[Step]:
    """Plan and act until nothing is left to convert. Returns the steps done, then the last plan."""
    done: list[Step] = []
    record_survey(store.ledger, planner)
    while True:
        steps = planner.steps()
        removals = [step for step in steps if step.action == "remove"]
        store.remove([step.book for step in removals if step.book])
        done += removals
        for step in steps:
            if step.action in ("skip", "keep"):
                record_step(store, planner, step)
        if not (due := [step for step in steps if step.converts]):
            return [*done, *(step for step in steps if step.action != "remove")]
        from .storing import Round  # so that a build with nothing to convert starts quickly

        done += Round(store, planner, due).run(pool)
