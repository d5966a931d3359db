"""Every "Try it", in one module for each page."""

import importlib
import pkgutil
from functools import cache

from segmentation.ui.chapters.try_it import TryIt


@cache
def tries_by_page() -> dict[str, list[TryIt]]:
    pages = [module.name for module in pkgutil.iter_modules(__path__)]
    declared = {page: vars(importlib.import_module(f"{__name__}.{page}")) for page in pages}
    return {
        page: [each for each in names.values() if isinstance(each, TryIt)]
        for page, names in declared.items()
    }


def find_try(page: str, key: str) -> TryIt | None:
    return next((each for each in tries_by_page().get(page, ()) if each.key == key), None)
