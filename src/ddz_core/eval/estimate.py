"""The fastest build of the evaluator that this CPU can run. All builds give the same values."""

from typing import TYPE_CHECKING

from ddz_core.base.cpu import has_avx2

if TYPE_CHECKING or not has_avx2():
    from ddz_core.eval.estimate_plain import estimate, estimate_rows
else:
    from ddz_core.eval.estimate_avx2 import estimate, estimate_rows

__all__ = ["estimate", "estimate_rows"]
