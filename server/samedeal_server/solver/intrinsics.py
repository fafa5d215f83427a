"""Machine operations that numba has no name for. Only kernels can call them.

Each function takes its arguments' numba types, and returns a signature and the code to emit.
"""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic


def _operation(define: Callable[..., Any]) -> Callable[..., int]:
    return intrinsic(define)


@_operation
def bit_count(_typing: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, args: builder.ctpop(*args)


@_operation
def trailing_zeros(_typing: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _, args: builder.cttz(*args, cgutils.false_bit)


@_operation
def prefetch(_typing: Any, address: Any) -> Any:
    """Start reading an address into the processor's cache."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        read, keep_close, data = map(cgutils.int32_t, (0, 3, 1))
        pointer = builder.inttoptr(*args, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, *[cgutils.int32_t] * 3])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
        builder.call(function, [pointer, read, keep_close, data])

    return numba.void(address), emit


@_operation
def assign(_typing: Any, target: Any, source: Any) -> Any:
    """Copy one record over another. numba's own ``records[i] = record`` goes a byte at a time."""

    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        pointers = [builder.bitcast(record, cgutils.voidptr_t) for record in args]
        arguments = [*pointers, cgutils.intp_t(source.size)]
        move = builder.module.declare_intrinsic("llvm.memmove", [each.type for each in arguments])
        builder.call(move, [*arguments, cgutils.false_bit])

    return numba.void(target, source), emit
