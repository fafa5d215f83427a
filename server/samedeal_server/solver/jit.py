"""How kernels are compiled, and where the compiled code is kept."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints: TypeAlias = NDArray[np.int64]
Record: TypeAlias = Any
"""One element of a structured array, whose fields numba reads as attributes."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _count_bits(_context: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, args: builder.ctpop(args[0])


bit_count: Callable[[int], int] = intrinsic(_count_bits)
trailing_zeros: Callable[[int], int] = numbers.trailing_zeros


def _sources_hash() -> str:
    """numba notices an edit only in a kernel's own file, not in a file that the kernel calls."""
    sources = (Path(__file__), *sorted(Path(__file__).with_name("games").rglob("*.py")))
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


# numba renames each finished file into place, and every kernel has one signature and so one file
# name. Processes that compile at the same time therefore only repeat each other's work.
vars(numba.config)["CACHE_DIR"] = str(user_cache_path("samedeal") / "kernels" / _sources_hash())

# Kernels allocate nothing, so they can do without reference counts on every array they pass.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls."""
    return cast(_Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))


def step(function: _Function) -> _Function:
    """Compile a function that only kernels call. It is cached as a part of them."""
    return cast(
        _Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    )


def routine(function: _Function) -> _Function:
    return cast(_Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))
