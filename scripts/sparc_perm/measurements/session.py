# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
"""What the sections of the page measure with."""
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from ..cache import Cache
from ..evaluate.build import Builder
from ..evaluate.manifest import Manifest
from ..evaluate.measure import Record
from ..evaluate.program import Program, prepare
from ..jobs import Jobs
from ..machine import Load, cores, processor
from ..tools import Tools


@dataclass
class Session:
    tools: Tools
    cache: Cache
    jobs: Jobs
    #: Tiny sizes, to try the command out.
    quick: bool
    #: Whether to take again the times that the cache holds.
    again: bool

    @cached_property
    def builder(self) -> Builder:
        return Builder(self.tools, self.cache)

    def programs(self, manifests: Sequence[Manifest]) -> list[Program]:
        return [prepare(self.cache, each) for each in manifests]

    def timed(self, key: object, measure: Callable[[], Record]) -> Record:
        """Figures that hold for this machine only, and its other load."""
        key = [key, self.quick, processor(), cores()]
        if self.again or self.cache.get("measured", key) is None:
            load = Load()
            figures = measure()
            self.cache.put("measured", key,
                           figures | {"busy_cores": load.busy_cores()})
        return dict(self.cache.get("measured", key))
