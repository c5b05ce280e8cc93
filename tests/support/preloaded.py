"""The work that is the same for every server, done in the process that they are forked from."""

import gc
from importlib import import_module

from app.cli.garbage import collect_garbage_rarely

collect_garbage_rarely()


def _preload():
    # multiprocessing runs the main script again in each fork, and pytest's imports pytest.
    for module in ("pytest", "app.cli.launch", "psycopg", "sqlalchemy.dialects.postgresql"):
        import_module(module)

    from app import dice
    from app.feature_list import FEATURES
    from app.web.pages import Pages
    from tests.support.compiled_templates import compile_templates_once

    compile_templates_once()
    Pages("", FEATURES).warm_up()
    dice.roll("d1", lambda sides: 1)
    gc.freeze()


_preload()
