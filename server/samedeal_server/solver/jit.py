"""How kernels are compiled, and where the compiled code is kept."""

import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

Ints: TypeAlias = NDArray[np.int64]
Records: TypeAlias = NDArray[np.void]
Record: TypeAlias = Any
"""One element of a structured array. Kernels reach its fields as attributes, in place."""

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _sources_hash() -> str:
    """numba notices an edit only in a kernel's own file, not in a file that the kernel calls."""
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


def _open_cache() -> bool:
    """Return False if there is nowhere to write, in which case every start compiles.

    numba renames each finished file into place, and a kernel has one signature and so one file
    name. Processes that compile at the same time therefore only repeat each other's work.
    """
    folder = user_cache_path("samedeal") / "kernels" / _sources_hash()
    vars(numba.config)["CACHE_DIR"] = str(folder)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)


_CACHED = _open_cache()
_KERNELS: list[Any] = []
# Kernels allocate nothing, so they can do without reference counts on every array they pass.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls."""
    _KERNELS.append(numba.njit(cache=_CACHED, nogil=True, **_OPTIONS)(function))
    return cast(_Function, _KERNELS[-1])


def step(function: _Function) -> _Function:
    """Compile a function that only kernels call. It is inlined, and cached as a part of them."""
    options: dict[str, Any] = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": True}
    return cast(_Function, numba.njit(**options)(function))


def just_cached() -> bool:
    """Whether this process compiled a kernel that the next one will only have to load."""
    return _CACHED and any(each.stats.cache_misses for each in _KERNELS)
