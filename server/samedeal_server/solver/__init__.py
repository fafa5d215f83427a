"""The solver. Only its worker processes import numba; everything exported here is light."""

from .jobs import Solution
from .pool import SolverPool

__all__ = ["Solution", "SolverPool"]
