"""The limit on work that grows exponentially with a node's degree."""

from allodag.errors import InputError

MAX_TESTS = 1e9
# Below this many tests, starting threads costs more than it saves.
WORTH_THREADS = 1e5


class BudgetError(InputError):
    """The graph is too dense to search."""


def over_budget(work: str, tests: float, max_tests: float, remedy: str) -> BudgetError:
    return BudgetError(
        None,
        f"{work} would take up to {tests:.1e} independence tests, and the budget is {max_tests:.1e}. "
        "The variables are densely correlated, as when one hidden factor drives them all.",
        f"{remedy}, choose a smaller alpha, or raise max_tests.",
    )
