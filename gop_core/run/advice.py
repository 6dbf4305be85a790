"""A word for whoever has picked a picture on which nothing can live."""

import numpy as np
from numpy.typing import ArrayLike

from gop_core import step
from gop_core.run.plan import Plan
from gop_core.run.reporter import Reporter


def advise(plan: Plan, cells: ArrayLike, reporter: Reporter) -> None:
    """Suggest another threshold if the cells, as `setup` seeded them, will die at once."""
    options, seeded = plan.options, np.asarray(cells)
    if options.threshold in (None, "auto") or options.pattern or plan.checks.moments or plan.edits:
        return
    if not plan.moves and seeded.dtype == bool and seeded.ndim == 2:
        soon = step(seeded, 4, rule=options.rule or "life", edges="mirror")
        if np.count_nonzero(soon) <= soon.size // 10_000:
            shade = "bright" if np.count_nonzero(seeded) > seeded.size / 2 else "dark"
            reporter.note(
                f"{plan.source.name} is so {shade} that next to nothing lives; try --threshold auto"
            )
