import gc

import pytest

from minerador.errors import MineradorError
from minerador.wrapper.finder import find_records


@pytest.mark.parametrize("enabled", [True, False])
def test_the_garbage_collector_is_left_as_it_was_found(enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        with pytest.raises(MineradorError):
            find_records([], "no such method")
        assert gc.isenabled() is enabled
    finally:
        gc.enable()
