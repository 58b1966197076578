from pathlib import Path

import pytest

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of outside data beside the checkout. Those files belong to others, so are not committed."""
    if not (SHARED / "SOURCES.tsv").exists():
        pytest.skip("needs the outside data in ../shared")
    return SHARED
